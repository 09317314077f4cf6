//! One mission on the printed sheet: its own words, and what its keys say.

use std::ops::RangeInclusive;

use itertools::Itertools;
use sandtable_engine::sheet::{Draft, quoted};
use sandtable_table::Length;

use crate::missions::scenario::{Home, Layout, Mission, Tie, When};
use crate::missions::words::count_of;
use crate::missions::{Role, Umpire};
use sandtable_kit::zone::{Edge, Zone};

impl Umpire {
    /// Where there are several missions, there is room for only the ground beside their own words.
    pub(super) fn mission_lines(&self, draft: &Draft, at: usize) -> Vec<String> {
        let (mission, is_alone) = (&self.missions[at], self.missions.len() == 1);
        let number = if is_alone { String::new() } else { format!("{}. ", at + 1) };
        let mut lines = vec![format!("# {number}{}", quoted(&mission.name))];
        let has_words = !mission.rules.is_empty() && !mission.has_outrun_its_words;
        let in_full = is_alone || !has_words;
        if mission.has_outrun_its_words {
            lines.push("H ^Changed^ from the built-in mission, and played as follows.".to_owned());
        }
        if has_words {
            lines.push(Draft::rules(&mission.rules));
            let stale = rolls(mission).into_iter().filter(|it| draft.is_rewritten(it.1));
            lines.extend(stale.map(|(what, roll)| format!("- Instead, for {what}: [{roll}:].")));
            lines.extend(is_alone.then(|| "# Setting out".to_owned()));
        }
        lines.extend(mission.layouts.iter().map(|it| self.ground_line(mission, it, in_full)));
        if in_full {
            lines.extend(Role::BOTH.map(|role| side_line(draft, mission, role)));
        }
        lines
    }

    fn ground_line(&self, mission: &Mission, layout: &Layout, in_full: bool) -> String {
        let side = |role: Role| format!("{role} {}", self.home_words(&layout.homes[role], in_full));
        let way = if layout.along { "Along" } else { "Across" };
        let mut line = format!(
            "H *{way},* markers start: {}; {}.",
            side(Role::Attacker),
            side(Role::Defender)
        );
        let objectives = mission.objectives;
        if in_full && objectives.count > 0 {
            let zone = self.zone_words(layout.objective_zone);
            line += &format!(" {}: {zone}", count_of(objectives.count, "objective"));
            if objectives.count > 1 && objectives.apart > Length::ZERO {
                line += &format!(", and at least {}\" apart", objectives.apart);
            }
            line += if objectives.notable { ", on notable features." } else { "." };
        }
        for role in Role::BOTH.into_iter().filter(|_| in_full) {
            if let Some(roll) = &layout.homes[role].free_moves {
                line += &format!(" The {role}’s free moves: {}.", free_moves(&roll.name));
            }
        }
        line
    }

    fn home_words(&self, home: &Home, in_full: bool) -> String {
        let mut words = home.edges.iter().map(|it| it.name()).join(" and ");
        let on_edges = home.edges.iter().map(|&edge| self.table.side(edge));
        if !on_edges.eq(home.starts.iter().copied()) {
            let starts = home.starts.iter().map(|&it| self.zone_words(it)).join(", and ");
            words += &match home.edges[..] {
                [edge] => format!(", {}", starts.replace(edge.name(), "that edge")),
                _ => format!(", {starts}"),
            };
        }
        if home.has_line && in_full {
            words += &format!(", with his line {}\" in", self.inset(home.bounds, home.edges[0]));
        }
        words
    }

    /// From an edge of the table to the near side of a zone.
    fn inset(&self, zone: Zone, edge: Edge) -> Length {
        match edge {
            Edge::North => zone.low.y - self.table.low.y,
            Edge::East => self.table.high.x - zone.high.x,
            Edge::South => self.table.high.y - zone.high.y,
            Edge::West => zone.low.x - self.table.low.x,
        }
    }

    fn zone_words(&self, zone: Zone) -> String {
        let axes =
            [(Edge::North, zone.high.y - zone.low.y), (Edge::West, zone.high.x - zone.low.x)];
        let bands = axes.into_iter().filter_map(|(edge, depth)| {
            let [one, other] = [edge, edge.opposite()].map(|it| (self.inset(zone, it), it.name()));
            let (near, name) = one.min(other);
            Some(match (near == Length::ZERO, one.0 == other.0, depth == Length::ZERO) {
                (true, true, _) => return None,
                (false, true, false) => format!("{near}\" or more from {} and {}", one.1, other.1),
                (true, _, true) => format!("on {name}"),
                (true, _, false) => format!("within {depth}\" of {name}"),
                (false, _, true) => format!("{near}\" from {name}"),
                (false, _, false) => format!("{near}\" to {}\" from {name}", near + depth),
            })
        });
        let words = Vec::from_iter(bands).join(", ");
        if words.is_empty() { "anywhere".to_owned() } else { words }
    }
}

/// The rolls that a mission's own words may tell of.
fn rolls(mission: &Mission) -> Vec<(&'static str, &str)> {
    let mut rolls = Vec::new();
    for role in Role::BOTH {
        rolls.extend(mission.forces[role].points.iter().map(|it| ("the CoC points", &*it.name)));
        let free = mission.layouts.iter().filter_map(|it| it.homes[role].free_moves.as_ref());
        rolls.extend(free.map(|it| ("the free moves", &*it.name)));
    }
    rolls.extend(matches!(mission.tie, Tie::Dice).then_some(("a tie", "tie_break")));
    rolls.extend((mission.layouts.len() > 1).then_some(("the way to play", "played_along")));
    rolls.into_iter().sorted().dedup().collect()
}

fn free_moves(roll: &str) -> String {
    let words = match roll {
        "delaying_free_moves" => "one on 1 or 2, or else two",
        "objective_free_moves" => "one on 1 to 3, or else two",
        _ => return format!("{{={roll}}}"),
    };
    format!("[{roll}:{words}]")
}

/// How many markers a chain may have.
pub(super) fn markers(draft: &Draft, allowed: &RangeInclusive<usize>) -> String {
    let markers = match (allowed.start(), allowed.end()) {
        (least, most) if least < most => format!("{least} to {most}"),
        (count, _) => count.to_string(),
    };
    draft.figure(markers, &["fewest_markers", "most_markers"])
}

fn side_line(draft: &Draft, mission: &Mission, role: Role) -> String {
    let force = &mission.forces[role];
    let markers = markers(draft, &force.markers);
    let chains = mission.layouts.iter().map(|it| it.homes[role].starts.len()).max();
    let mut facts = vec![match chains {
        Some(2..) => format!("{markers} markers in each chain"),
        _ => format!("{markers} markers in a chain"),
    }];
    facts.extend(force.points.iter().map(|it| format!("{{={}}} CoC points", it.name)));
    facts.extend(force.support.iter().map(|it| quoted(it)));
    match (mission.first, mission.tie, role) {
        (Some(first), ..) if first == role => facts.push("moves first".to_owned()),
        (None, Tie::Defender, Role::Defender) => facts.push("first on a tie".to_owned()),
        (None, Tie::Dice, _) => facts.push("{=tie_break} for a tie".to_owned()),
        _ => {}
    }
    if mission.breakthrough && role == Role::Attacker {
        facts.push("wins by getting a unit to the Defender’s edge".to_owned());
    }
    if mission.objectives.jump_off && role == Role::Defender {
        facts.push("his last Jump-Off Point is the objective".to_owned());
    }
    facts.extend(mission.conditions(role).map(|when| {
        let occasion = match when {
            When::ObjectiveCaptured => "once an objective has been captured".to_owned(),
            When::HoldsObjective => "while he holds an objective".to_owned(),
            When::HoldsAtEndOfTurn(turn) => format!("if he holds the objective as Turn {turn} ends"),
            When::EnemyHasLostADie => "once the enemy has lost a Command Die".to_owned(),
            When::ClosesTurns(count) => {
                let turns = count_of(count, "Turn");
                return format!("must close the Turn with each CoC die, and starts the Final Countdown after {turns}");
            }
        };
        format!("may start the Final Countdown {occasion}")
    }));
    format!("H *{role}:* {}.", facts.join("; "))
}
