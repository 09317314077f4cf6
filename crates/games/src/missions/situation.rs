//! All that there is to know about a game. Nothing in it is secret but the names of counters that
//! have never been on the table, which only their owner's prompts and log lines may show.

use std::collections::VecDeque;

use sandtable_engine::scene::Terrain;
use sandtable_table::Point;
use serde::{Deserialize, Serialize};

use super::battle::Setback;
use super::role::{Each, Role};

/// The most Force Morale, Chain of Command points or free moves that a side can have.
pub(super) const MOST: i64 = 99;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Situation {
    /// Whether the game stops when the Jump-Off Points are placed.
    pub playtest: bool,
    /// Counts the scenario's missions.
    pub mission: usize,
    /// Counts that mission's layouts.
    pub layout: usize,
    pub step: Step,
    /// Whose move, placing or phase it is.
    pub active: Role,
    /// Each side's own count of prompts, so that one side's report never spoils the other's order.
    pub prompts: Each<u32>,
    pub terrain: Vec<Terrain>,
    /// Who has agreed to the terrain as it stands.
    pub agreed: Each<bool>,
    pub objectives: Vec<Objective>,
    pub forces: Each<Force>,
    pub patrol: Patrol,
    pub battle: Battle,
    pub end: Option<End>,
}

impl Situation {
    /// Makes whatever either side was last asked out of date.
    pub(super) fn ask_anew(&mut self) {
        Role::BOTH.into_iter().for_each(|role| self.ask_again(role));
    }

    pub(super) fn ask_again(&mut self, role: Role) {
        self.prompts[role] = self.prompts[role].wrapping_add(1);
    }

    pub(super) fn begin(&mut self, step: Step, active: Role) {
        (self.step, self.active) = (step, active);
        self.ask_anew();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    /// The opening dice have yet to be thrown.
    #[default]
    Briefing,
    Objectives,
    Terrain,
    Markers,
    Patrol,
    JumpOff,
    /// The Defender places the Jump-Off Point that is also the objective.
    LastJumpOff,
    Battle,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Force {
    pub morale: i64,
    /// Chain of Command points, those that make up whole dice included.
    pub points: i64,
    pub free_moves: i64,
    pub markers: Vec<Marker>,
    pub jump_offs: Vec<JumpOff>,
    /// Whether it held the objective at the end of the Turn that its mission names.
    pub held_in_time: bool,
    /// The Turns that it has had to close with a Chain of Command die.
    pub turns_closed: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Marker {
    /// Which of its side's chains it is in.
    pub group: usize,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct JumpOff {
    pub at: Point,
    /// A bit for each marker that could have given it that place.
    pub markers: u32,
    pub state: Holding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holding {
    Own,
    Captured,
    Removed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Objective {
    pub at: Point,
    pub holder: Role,
    /// Whether it has ever been captured, which sets its Ticking Clock going.
    pub changed_hands: bool,
}

impl Objective {
    pub(super) fn new(at: Point) -> Self {
        Self { at, holder: Role::Defender, changed_hands: false }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Patrol {
    /// Who moves first, free moves aside.
    pub first: Role,
    /// How many passes have been made running.
    pub passes: u32,
    pub moves: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub turn: u32,
    /// Counts the phases of the whole battle.
    pub phase: u32,
    /// This phase's, once they are thrown.
    pub dice: Option<CommandDice>,
    /// Whether the Turn ends after this phase.
    pub turn_ends: bool,
    /// The side whose mission made it close the Turn.
    pub closed_by: Option<Role>,
    pub clock: Clock,
    /// What must be settled before play goes on. The first is waiting for a player.
    pub matters: VecDeque<Matter>,
    /// Whether the players use counters on this table.
    pub with_counters: bool,
    pub counters: Vec<Counter>,
    /// The setbacks of this phase and the last, but for those that both players have reported.
    #[serde(default)]
    pub setbacks: Vec<ReportedSetback>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReportedSetback {
    /// The player who reported it.
    pub by: Role,
    /// The side that suffered it.
    pub side: Role,
    pub setback: Setback,
    pub phase: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CommandDice {
    pub faces: Vec<u8>,
    pub fives: i64,
    pub sixes: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Clock {
    #[default]
    Stopped,
    /// A Final Countdown of this many phases begins with the next.
    Called(i64),
    /// This many phases are left, the present one included.
    Countdown(i64),
    SuddenDeath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Matter {
    /// A Force Morale test, which a side with a Chain of Command die may skip.
    Test(Role, Setback),
    /// The player has reported what his opponent already has, and says whether it happened twice.
    SecondReport(ReportedSetback),
    /// This side chooses the Jump-Off Point that its enemy loses.
    Forfeit(Role),
    /// This side says where a Jump-Off Point is to go.
    Shift(Role),
    /// This side may start the Final Countdown before the next phase.
    Countdown(Role),
    /// This side says whether it truly withdraws.
    Withdrawal(Role),
    /// This side says whether the unit that it has reported is truly through.
    Breakthrough(Role),
    NextPhase,
}

impl Matter {
    pub(super) fn decider(self) -> Option<Role> {
        match self {
            Self::Test(role, _)
            | Self::Forfeit(role)
            | Self::Shift(role)
            | Self::Countdown(role)
            | Self::Withdrawal(role)
            | Self::Breakthrough(role) => Some(role),
            Self::SecondReport(report) => Some(report.by),
            Self::NextPhase => None,
        }
    }
}

/// A unit, leader or vehicle, in a game that is played on this table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub name: String,
    pub owner: Role,
    pub post: Post,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Post {
    Waiting,
    At(Point),
    Lost,
    /// Taken off before it was ever deployed.
    Withheld,
}

impl Post {
    pub(super) fn is_in_play(self) -> bool {
        matches!(self, Self::Waiting | Self::At(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum End {
    /// A playtest has placed its Jump-Off Points.
    Deployed,
    Won(Role, Victory),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Victory {
    /// The 6s ended the game.
    Time,
    Breakthrough,
    Morale,
    Withdrawal,
}
