//! What must be true between orders. A saved game is held to the same, so nothing here trusts it.

use sandtable_table::Length;

use super::battle::MOST_COUNTERS;
use super::scenario::MOST_PIECES;
use super::situation::{Clock, MOST, Matter, Situation, Step};
use super::{Role, Umpire};

/// How far terrain may overhang the table.
const OVERHANG: Length = Length::inches(100);

type Finding = Result<(), String>;

fn ensure(truth: bool, otherwise: &str) -> Finding {
    if truth { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Umpire {
    pub(super) fn inspect(&self, now: &Situation) -> Finding {
        let mission = self.missions.get(now.mission);
        let known = mission.is_some_and(|mission| now.layout < mission.layouts.len());
        ensure(known, "its mission is not one of the scenario's")?;
        if now.step == Step::Briefing {
            return ensure(now.things().is_empty(), "there are pieces before the briefing");
        }
        let mut corners = now.terrain.iter().flat_map(|shape| shape.outline.corners());
        ensure(
            corners.all(|&at| self.table.grown(OVERHANG).holds(at)),
            "terrain is off the table",
        )?;
        let mut places = now.things().into_iter().filter_map(|thing| now.place_of(thing));
        ensure(places.all(|at| self.table.holds(at)), "a piece is off the table")?;
        self.inspect_objectives(now)?;
        for role in Role::BOTH {
            self.inspect_markers(now, role)?;
            self.inspect_force(now, role)?;
        }
        self.inspect_battle(now)
    }

    fn inspect_objectives(&self, now: &Situation) -> Finding {
        let (rules, places) = (self.mission(now).objectives, now.objective_places());
        let due = if rules.jump_off && now.step < Step::LastJumpOff { 0 } else { rules.count };
        ensure(places.len() == due, "the objectives are not the mission's")?;
        let placing = if rules.jump_off { Step::LastJumpOff } else { Step::Objectives };
        let asked = matches!(now.step, Step::Objectives | Step::LastJumpOff);
        ensure(!asked || (now.step == placing && due > 0), "there is no objective to place")?;
        let zone = self.layout(now).objective_zone;
        ensure(places.iter().all(|&at| zone.holds(at)), "an objective is outside its zone")?;
        ensure(rules.crowding(&places).is_none(), "two objectives are too near each other")?;
        let settled = now.step <= Step::Terrain || self.bare_objectives(now).count() == 0;
        ensure(settled, "an objective is on no notable feature")
    }

    fn inspect_markers(&self, now: &Situation, role: Role) -> Finding {
        let (markers, starts) = (&now.forces[role].markers, &self.home(now, role).starts);
        let first = now.patrol.first;
        let set_out = now.step > Step::Markers
            || (now.step == Step::Markers && (role == first || now.active != first));
        if !set_out {
            return ensure(markers.is_empty(), "markers are set out too early");
        }
        let each = markers.len() / starts.len();
        let groups = (0..starts.len()).flat_map(|group| std::iter::repeat_n(group, each));
        let fits = self.mission(now).forces[role].markers.contains(&each)
            && markers.iter().map(|marker| marker.group).eq(groups);
        ensure(fits, "a side's markers are not those that its mission allows")?;
        let zone = |group| if now.step == Step::Markers { starts[group] } else { self.table };
        ensure(markers.iter().all(|it| zone(it.group).holds(it.at)), "a marker is out of place")?;
        ensure(!self.is_broken(markers), "a chain is broken")
    }

    fn inspect_force(&self, now: &Situation, role: Role) -> Finding {
        let force = &now.forces[role];
        let counts = [force.morale, force.points, force.free_moves];
        ensure(counts.iter().all(|count| (0..=MOST).contains(count)), "a count is out of range")?;
        ensure(force.morale > 0 || now.end.is_some(), "a side with no Force Morale fights on")?;
        let (placed, due) = (force.jump_offs.len(), self.mission(now).forces[role].jump_offs);
        let asked = now.step == Step::JumpOff && now.waits_for(role);
        let fits = match now.step {
            Step::JumpOff => placed + usize::from(asked) <= due,
            Step::LastJumpOff | Step::Battle => placed == due,
            _ => placed == 0,
        };
        ensure(fits && placed <= MOST_PIECES, "a side has the wrong number of Jump-Off Points")?;
        let bounds = self.home(now, role).bounds;
        let legal = force.jump_offs.iter().all(|point| bounds.holds(point.at));
        ensure(legal, "a Jump-Off Point is behind its side's line")?;
        ensure(!asked || now.spare_markers(role).next().is_some(), "no marker is left for a point")
    }

    fn inspect_battle(&self, now: &Situation) -> Finding {
        let battle = &now.battle;
        ensure(now.patrol.passes <= self.settings.passes_to_end, "there were too many passes")?;
        ensure(battle.counters.len() <= 2 * MOST_COUNTERS, "there are too many counters")?;
        let early = battle.matters.is_empty() && battle.counters.is_empty() && battle.turn == 0;
        ensure(now.step == Step::Battle || early, "the battle has begun before its time")?;
        ensure(now.matter() != Some(Matter::NextPhase), "a phase has ended, and none has begun")?;
        if let Clock::Called(phases) | Clock::Countdown(phases) = battle.clock {
            ensure((1..=MOST).contains(&phases), "the Final Countdown is out of range")?;
        }
        let thrown = battle.dice.is_some();
        let waiting = matches!(battle.clock, Clock::Countdown(_) | Clock::SuddenDeath);
        ensure(now.step < Step::Battle || thrown || waiting, "a phase has no Command Dice")?;
        let mut faces = battle.dice.iter().flat_map(|dice| &dice.faces);
        ensure(faces.all(|face| (1..=6).contains(face)), "a Command Die shows no face of a d6")
    }
}
