//! Who is asked, and which step's rules answer for each prompt and order.

use sandtable_engine::{Act, Context, Ending, Halt, Preview, Prompt, Refusal, refuse};
use sandtable_table::Point;

use super::battle::{CounterOrders, Report};
use super::buttons::{self, Group};
use super::patrol::{Course, Siting};
use super::pieces::Thing;
use super::situation::{Clock, Marker, Matter, Situation, Step};
use super::terrain::Landscaping;
use super::{Role, Umpire};

/// An order that has been found legal.
#[derive(derive_more::From)]
pub(crate) enum Plan {
    /// A place for every objective.
    Objectives(Vec<Point>),
    #[from]
    Terrain(Landscaping),
    /// This many markers in each chain.
    MarkerCount(usize),
    Markers(Vec<Marker>),
    Patrol(Course),
    Pass,
    JumpOff(Siting),
    #[from]
    Report(Report),
    /// Which Jump-Off Point goes where.
    Shift(usize, Point),
    Counters(CounterOrders),
}

impl Situation {
    pub(super) fn step_name(&self) -> &'static str {
        match (self.step, self.battle.clock) {
            _ if self.end.is_some() => "Game over",
            (Step::Briefing, _) => "Briefing",
            (Step::Objectives, _) => "Objectives",
            (Step::Terrain, _) => "Terrain",
            (Step::Markers, _) => "Patrol markers",
            (Step::Patrol, _) => "Patrol phase",
            (Step::JumpOff | Step::LastJumpOff, _) => "Jump-Off Points",
            (Step::Battle, Clock::Stopped | Clock::Called(_)) => "Battle",
            (Step::Battle, Clock::Countdown(_)) => "Final Countdown",
            (Step::Battle, Clock::SuddenDeath) => "Sudden Death",
        }
    }

    /// What must be settled before play goes on.
    pub(super) fn matter(&self) -> Option<Matter> {
        self.battle.matters.front().copied()
    }

    pub(super) fn waits_for(&self, role: Role) -> bool {
        match (self.step, self.matter()) {
            _ if self.end.is_some() => false,
            (Step::Briefing, _) => false,
            (Step::Terrain, _) => !self.agreed[role],
            (Step::Patrol, _) => self.mover() == role,
            (_, Some(matter)) => matter.decider() == Some(role),
            (_, None) => self.active == role,
        }
    }

    /// The side whose phase it is not may still report, spend and move.
    pub(super) fn listens_to(&self, role: Role) -> bool {
        let playing = self.step == Step::Battle && self.end.is_none() && self.matter().is_none();
        playing && self.active != role
    }
}

impl Umpire {
    pub(super) fn ask(&self, now: &Situation, role: Role) -> Prompt {
        match now.step {
            Step::Briefing | Step::Objectives | Step::LastJumpOff => self.ask_objectives(now),
            Step::Terrain => self.ask_terrain(now),
            Step::Markers => self.ask_markers(now, role),
            Step::Patrol => self.ask_patrol(now, role),
            Step::JumpOff => self.ask_jump_off(now, role),
            Step::Battle => self.ask_in_battle(now, role),
        }
    }

    fn buttons(&self, now: &Situation, role: Role) -> Vec<Group> {
        match now.step {
            Step::Terrain => self.terrain_buttons(),
            Step::Markers => self.marker_buttons(now, role),
            Step::Patrol => now.patrol_buttons(),
            Step::Battle => self.battle_buttons(now, role),
            Step::Briefing | Step::Objectives | Step::JumpOff | Step::LastJumpOff => Vec::new(),
        }
    }

    pub(super) fn check(&self, now: &Situation, role: Role, acts: &[Act]) -> Result<Plan, Refusal> {
        if let [Act::Choose { key, option }] = acts {
            return buttons::press(self.buttons(now, role), key, option);
        }
        if acts.iter().any(|act| matches!(act, Act::Choose { .. })) {
            refuse!("A button is an order by itself. Confirm or undo the rest first.");
        }
        match now.step {
            Step::Briefing | Step::Objectives | Step::LastJumpOff => {
                self.check_objectives(now, acts).map(Plan::Objectives)
            }
            Step::Terrain => self.check_drawing(now, acts).map(Plan::Terrain),
            Step::Markers => self.check_markers(now, role, acts).map(Plan::Markers),
            Step::Patrol if acts.is_empty() => Ok(Plan::Pass),
            Step::Patrol => self.check_patrol_move(now, role, acts).map(Plan::Patrol),
            Step::JumpOff => self.check_jump_off(now, role, acts).map(Plan::JumpOff),
            Step::Battle => match now.matter() {
                Some(Matter::Shift(_)) => self.check_shift(now, role, acts),
                Some(_) => refuse!("Choose one of the buttons first."),
                None => self.check_counters(now, role, acts).map(Plan::Counters),
            },
        }
    }

    pub(super) fn foresee(&self, now: &Situation, role: Role, plan: &Plan) -> Preview {
        match plan {
            Plan::Objectives(places) => {
                ending_at(places.iter().enumerate().map(|(nth, &at)| (Thing::Objective(nth), at)))
            }
            Plan::Markers(markers) => self.foresee_markers(role, markers),
            Plan::Patrol(course) => self.foresee_course(now, role, course),
            Plan::JumpOff(siting) => self.foresee_jump_off(now, role, siting),
            Plan::Shift(nth, to) => ending_at([(Thing::JumpOff(role, *nth), *to)]),
            Plan::Counters(orders) => self.foresee_counters(now, orders),
            Plan::Terrain(_) | Plan::MarkerCount(_) | Plan::Pass | Plan::Report(_) => {
                Preview::default()
            }
        }
    }

    pub(super) fn carry_out(
        &self,
        now: &mut Situation,
        role: Role,
        plan: Plan,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        now.ask_again(role);
        match plan {
            Plan::Objectives(places) => self.place_objectives(now, &places, cx)?,
            Plan::Terrain(change) => self.landscape(now, role, change, cx)?,
            Plan::MarkerCount(count) => now.forces[role].markers = self.line_up(now, role, count),
            Plan::Markers(markers) => self.place_markers(now, role, markers, cx)?,
            Plan::Patrol(course) => self.patrol(now, role, Some(course), cx)?,
            Plan::Pass => self.patrol(now, role, None, cx)?,
            Plan::JumpOff(siting) => self.place_jump_off(now, role, siting, cx)?,
            Plan::Report(report) => self.take_report(now, role, report, cx)?,
            Plan::Shift(nth, to) => self.shift(now, role, nth, to, cx)?,
            Plan::Counters(orders) => self.move_counters(now, role, orders, cx),
        }
        Ok(())
    }
}

/// A preview that shows where these things would be.
pub(super) fn ending_at(places: impl IntoIterator<Item = (Thing, Point)>) -> Preview {
    let ends = places.into_iter().map(|(thing, at)| Ending::new(thing.id(), at, None));
    Preview { ends: ends.collect(), ..Preview::default() }
}
