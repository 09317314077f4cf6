/** Small battles of Throw Me a 6, with the armies drawn up within reach of each other. */

/** Red wins the roll-off of this seed, so nothing has moved when he is first asked. */
export const RED_FIRST = { seed: 3 };

function battle(troops: string): string {
  return `
table = [48, 32]
terrain = [{ kind = "woods", shape = [[1, 1], [7, 1], [6, 4], [1, 5]] }]

[scenario]
format = 1
game = "tma6"
title = "Close quarters"
summary = "A small battle."
${troops}`;
}

/** For the rules of `tma6-fantasy`. */
export const HOSTS = battle(`
[weapons.bows]
range = "bow_range"
roll = "bows"

[troops.levy]
kind = "heavy_foot"
move = "heavy_foot_move"

[troops.archers]
kind = "loose_foot"
move = "loose_foot_move"
symbol = "archers"
weapon = "bows"

[casters.wizard]
spells = ["fireball", "slow"]

[spells.fireball]
cost = "fireball_cost"
most_cost = "fireball_most_cost"
target = "enemy"
roll = "fireball_hits"
effects = ["hits"]

[spells.slow]
cost = "slow_cost"
target = "enemy"
roll = "slow_inches"
effects = ["slower"]

[red]
facing = 0
units = [
  { type = "levy", at = [6, 24] },
  { type = "levy", at = [15, 24] },
  { type = "levy", at = [24, 22] },
  { type = "archers", at = [34, 24] },
]
casters = [{ type = "wizard", at = [42, 24] }]

[blue]
facing = 180
units = [
  { type = "levy", at = [12, 8] },
  { type = "levy", at = [24, 17] },
  { type = "levy", at = [29, 13] },
  { type = "levy", at = [35, 16] },
  { type = "levy", at = [43, 15] },
]
`);

/** For the rules of `tma6-musket`. */
export const REGIMENTS = battle(`
[weapons.muskets]
range = "musket_range"
roll = "volley"
pierces_armour = true

[troops.foot]
kind = "heavy_foot"
move = "line_move"
weapon = "muskets"
forms_column = true

[troops.horse]
kind = "heavy_horse"
move = "heavy_horse_move"

[red]
facing = 0
units = [
  { type = "foot", at = [6, 25] },
  { type = "foot", at = [17, 25] },
  { type = "foot", at = [23, 25] },
  { type = "horse", at = [38, 20] },
]
generals = [{ at = [30, 28] }]

[blue]
facing = 180
units = [{ type = "foot", at = [20, 6] }, { type = "foot", at = [38, 12] }]
`);
