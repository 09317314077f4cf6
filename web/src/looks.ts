// Generated from crates/engine/src/looks.rs. To make it afresh:
// UPDATE_PROTOCOL=1 cargo test -p sandtable-server typescript

export const SURFACES = {
  "masonry": {"name":"Wall","fill":"#8f7c66","edge":"#3d3126"},
  "low_wall": {"name":"Low wall","fill":"#bfae92","edge":"#6f5e4b"},
  "timber": {"name":"Timber","fill":"#5e3d1e","edge":"#3d2712"},
  "yard": {"name":"Yard","fill":"#f0e3bf","edge":"#6f5e4b"},
  "floor": {"name":"Room","fill":"#f4ead6","edge":"#3d3126"},
  "roof": {"name":"Roof or wall top","fill":"#c4703f","edge":"#5c3118"},
  "ditch": {"name":"Ditch","fill":"#b79f6c","edge":"#76603a"},
  "abatis": {"name":"Abatis","fill":"#cfc68f","edge":"#8b8a52"},
  "road": {"name":"Road","fill":"#d9c08e","edge":"none"},
  "water": {"name":"Water","fill":"#9cc3cf","edge":"#5f93a3"},
  "trees": {"name":"Trees","fill":"#a9b478","edge":"#7c8b55"},
  "fixture": {"name":"Scenery","fill":"#b3a58f","edge":"#5d5142"},
  "hill": {"name":"Hill","fill":"#d2b26a","edge":"#8a6630"},
  "rough": {"name":"Rough ground","fill":"#b9ac82","edge":"#857650"},
  "marsh": {"name":"Marsh","fill":"#9bb59a","edge":"#6f9480"},
  "bridge": {"name":"Bridge","fill":"#c9a871","edge":"#47341f"},
  "ford": {"name":"Ford","fill":"#c3d9d0","edge":"none"},
  "building": {"name":"Building","fill":"#bd6244","edge":"#47341f"},
  "hedge": {"name":"Hedge","fill":"#5a763c","edge":"#3f5529"},
  "fence": {"name":"Fence","fill":"#8a6438","edge":"#4f3519"},
  "field": {"name":"Field","fill":"#dcc97c","edge":"#a38c4c"},
  "orchard": {"name":"Orchard","fill":"#a3b672","edge":"#7c8b55"},
  "grass": {"name":"Grass","fill":"#bcc88a","edge":"none"},
  "sand": {"name":"Sand","fill":"#e6d3a3","edge":"none"},
  "snow": {"name":"Snow","fill":"#f3f6f7","edge":"none"},
} as const;

export const SYMBOLS = {
  "soldier": {"name":"Soldier","body":"figure","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "marksman": {"name":"Marksman","body":"figure","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "officer": {"name":"Officer","body":"figure","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "engineer": {"name":"Engineer","body":"figure","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "hero": {"name":"Hero","body":"figure","layer":1,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "gun": {"name":"Gun","body":"model","layer":0,"sign":["M-290-60V280M290-60V280M-290 110H290M-40-280V250M40-280V250",110]},
  "block": {"name":"Unit","body":"model","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "marker": {"name":"Marker","body":"model","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "foot": {"name":"Close-order foot","body":"troops","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "skirmishers": {"name":"Loose-order foot","body":"troops","layer":0,"sign":["M0-170h1M-220 200h1M220 200h1",250]},
  "archers": {"name":"Archers","body":"troops","layer":0,"sign":["M-310 130Q0-370 310 130M0-280V320",110]},
  "horse": {"name":"Heavy horse","body":"troops","layer":0,"sign":["M370-350V370H-370Z",0]},
  "light_horse": {"name":"Light horse","body":"troops","layer":0,"sign":["M290-270L-290 310",140]},
  "general": {"name":"General","body":"leader","layer":1,"sign":["M0-430L126-174L409-133L204 66L253 348L0 215L-253 348L-204 66L-409-133L-126-174Z",0]},
  "caster": {"name":"Caster","body":"leader","layer":1,"sign":["M0-400Q50-50 400 0Q50 50 0 400Q-50 50-400 0Q-50-50 0-400Z",0]},
  "monster": {"name":"Monster","body":"troops","layer":0,"sign":["M-360-360L-130-140H130L360-360L300 60L0 380L-300 60ZM-210-30l30 140l130-70ZM210-30l-160 70l130 70Z",0]},
  "patrol": {"name":"Patrol marker","body":"token","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "jump_off": {"name":"Jump-Off Point","body":"token","layer":-1,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "objective": {"name":"Objective","body":"token","layer":-2,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "counter": {"name":"Troops","body":"token","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "vehicle": {"name":"Vehicle","body":"token","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "rider": {"name":"Rider","body":"figure","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "tank": {"name":"Armour","body":"model","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "ship": {"name":"Ship","body":"model","layer":0,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "loot": {"name":"Loot","body":"token","layer":-2,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "smoke": {"name":"Smoke","body":"model","layer":2,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "wire": {"name":"Wire","body":"model","layer":-2,"sign":["M-270-250L270 290M270-250L-270 290",120]},
  "mines": {"name":"Minefield","body":"model","layer":-2,"sign":["M-270-250L270 290M270-250L-270 290",120]},
} as const;

export const FEATURES = {
  "door": {"name":"Door","tall":false},
  "gate": {"name":"Gate","tall":false},
  "breach": {"name":"Breach or gap","tall":false},
  "window": {"name":"Window","tall":false},
  "stairs": {"name":"Stairs","tall":false},
  "ramp": {"name":"Ramp","tall":false},
  "ladder": {"name":"Ladder","tall":false},
  "flag": {"name":"Flag flying","tall":true},
  "fallen_flag": {"name":"Flag taken","tall":true},
  "casualty": {"name":"Casualty marker","tall":false},
} as const;

export const BASES = ["M-235 0a235 235 0 1 0 470 0a235 235 0 1 0-470 0Z","M-215-215H215V215H-215Z","M0-280L280 0L0 280L-280 0Z","M-250 0L-125-220H125L250 0L125 220H-125Z"] as const;

export const FLAGS = ["M0-1250h800v620H0Z","M0-1250h950l-240 310l240 310H0Z"] as const;

export const COLOURS = [["blue",["#1d5fae","#0f7f86","#25306f","#3b7d34","#5a55c4","#36566b"]],["red",["#c2271d","#c96200","#701224","#b02d80","#7d4a12","#d0505c"]],["green",["#3f6b1c","#7a7410","#1f4d38","#5c8442","#4c4a1a","#2b8062"]],["purple",["#5b2d86","#444444","#8a4fa8","#171717","#6d6480","#3a1c55"]]] as const;

export const NOBODY = "#6b6258" as const;

export const ALLOWED = "#1f7a44" as const;

export const BARRED = "#b3261a" as const;
