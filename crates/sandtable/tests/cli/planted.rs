//! Small quick games whose truth is known, for the tools to find.

use std::env;
use std::ops::Range;

use serde_json::Value;

use crate::desk::Desk;

/// Two sides throw for points, and the sides are even. To `shout` is always worse than to `strike`.
/// The `prize` and the `bonus` go to both alike, so neither changes who wins.
const DUEL: &str = "
sides red, blue
const rounds: 1..20 = 4
const prize: 0..20 = 8
const bonus: 0..20 = 4
side { points = 0; guarded = false; score points }
game {
    for s in sides { s.points += prize + bonus }
    repeat rounds { play() }
    win most(s in sides: s.points)
}
turn play() { for s in sides { ask s to strike() or feint() or shout() } }
open action strike() { me.points += d6 }
open action feint() { me.points += d6 }
open action shout() { me.points -= 1 }
metric points(s: Side) = s.points
";

/// Each unit throws its dice once, and the greater total wins. So a unit is worth its dice.
const MUSTER: &str = "
const red_levy: 0..30 = 4
unit Band { throws = 1 }
side { points = 0; score points }
game { play(); win most(s in sides: s.points) }
turn play() {
    for u in reserves(sides[1]) { throw_for(u) }
    for u in reserves(sides[2]) { throw_for(u) }
    for s in sides { ask s to pray() or pass }
}
rule throw_for(u: Band) { repeat u.throws { u.side.points += d6 } }
action pray() { me.points += d6 + d6 + d6 }
";

const ARMIES: &str = "
[troops.levy]
cost = 10
[troops.pair]
cost = 10
throws = 2
[troops.giant]
cost = 40
throws = 4
[sides.red]
units = [{ type = 'levy', count = 'red_levy' }, { type = 'pair', count = 2 }, { type = 'giant' }]
[sides.blue]
units = [{ type = 'levy', count = 4 }, { type = 'pair', count = 2 }, { type = 'giant' }]
";

fn with_game(rules: &str, forces: &str) -> Desk {
    let (desk, header) = (
        Desk::new(),
        "table = [24, 24]\n[scenario]\nformat = 1\ngame = 'rules.dice'\ntitle = 'Planted'\n",
    );
    std::fs::create_dir(desk.path("game")).unwrap();
    desk.write("game/rules.dice", rules);
    desk.write("game/scenario.toml", format!("{header}{forces}"));
    desk
}

/// A desk whose folder `game` is the duel, with more rules.
pub(crate) fn duel(more: &str) -> Desk {
    with_game(&format!("{DUEL}{more}\n"), "[sides.red]\n[sides.blue]\n")
}

/// One whose `game` is the muster.
pub(crate) fn muster() -> Desk {
    with_game(MUSTER, ARMIES)
}

/// Seeds that nothing was tuned on. `RUNS=200` takes more of them than a quick test does.
pub(crate) fn seeds(usual: u64) -> Range<u64> {
    7000..7000 + env::var("RUNS").map_or(usual, |runs| runs.parse().unwrap())
}

/// Whether an estimate's interval holds a value.
pub(crate) fn covers(estimate: &Value, value: f64) -> bool {
    let [low, high] = [0, 1].map(|end| estimate["ci95"][end].as_f64().unwrap());
    (low..=high).contains(&value)
}
