use std::borrow::Cow;

use sandtable_dice::Mark;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Chapter, Seat, Side};

/// The bot style that every side of every game has. It gives legal orders with no thought.
pub const RANDOM_STYLE: &str = "random";

/// The bot style that searches, in a game that has one. It is stronger than the others, and far slower.
pub const EXPERT_STYLE: &str = "expert";

impl SideInfo {
    /// One of its styles that are quick enough to play many games, counting round from the first.
    pub fn quick_style(&self, nth: usize) -> usize {
        let quick = (0..self.styles.len()).filter(|&at| self.styles[at].key != EXPERT_STYLE);
        quick.clone().nth(nth % quick.count().max(1)).unwrap_or(0)
    }
}

/// What a loaded scenario has to offer: its seats, results, bots and rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct About {
    /// The teams.
    pub sides: Vec<SideInfo>,
    /// The commands.
    pub seats: Vec<SeatInfo>,
    /// The ways that a game can end.
    pub outcomes: Vec<Term>,
    /// What is measured in each game. The first is the one that matters most.
    pub metrics: Vec<Term>,
    /// What a playtest may [ban](crate::Setup::banning) a side's bots from doing: an action, or one
    /// way of doing it, such as a spell.
    #[serde(default)]
    pub actions: Vec<Term>,
    /// How it is played.
    #[serde(default)]
    pub chapters: Vec<Chapter>,
    /// The rules whose use is noted.
    pub rules: Vec<RuleInfo>,
    /// A playtest game that has not ended after this turn is counted as unfinished.
    pub turn_limit: u32,
    /// What a playtest leaves out, in a sentence or two, if it does not play the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playtest_scope: Option<String>,
    /// What its bots do not do, in a sentence or two, if they are no opponent for a whole game.
    /// People then take every seat, unless they choose otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot_limits: Option<String>,
    /// If the game is fought on a real table and has no map, how its score is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scorekeeper: Option<Scorekeeper>,
}

/// How the score is kept of a game that has no map. Bots cannot playtest it, since it knows only
/// what it is told; [`About::playtest_scope`] says what to playtest instead.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Scorekeeper {
    /// The seat that calls the steps and reports what happens. It is no player's.
    pub seat: Seat,
    /// The steps of a turn, in order, as [`Stage::step`] names them.
    pub steps: Vec<String>,
}

impl About {
    /// Every seat, in order.
    pub fn all_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len()).map(|seat| Seat(seat as u8))
    }
}

/// A name for scripts, and its meaning for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Term {
    /// The name in commands, JSON and CSV.
    pub key: String,
    /// What it means.
    pub text: String,
}

impl Term {
    /// The term `key`, which means `text`.
    pub fn new(key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key: key.into(), text: text.into() }
    }
}

/// A team.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SideInfo {
    /// The name in commands.
    pub key: String,
    /// The name for people.
    pub name: String,
    /// Its bots, the default first. The engine adds [`RANDOM_STYLE`] at the end.
    pub styles: Vec<Term>,
}

/// A command.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SeatInfo {
    /// The name in commands and metrics.
    pub key: String,
    /// The name for people.
    pub name: String,
    /// Its team.
    pub side: Side,
}

/// A rule whose use is noted.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RuleInfo {
    /// The name in JSON.
    pub key: String,
    /// What happened when it is noted.
    pub text: String,
    /// Where the rule comes from.
    pub mark: Mark,
    /// Whether the places of its notes are worth a heat map.
    #[serde(default)]
    pub mapped: bool,
    /// Whether this scenario lacks what the rule is about, so that it is not reported on.
    #[serde(default)]
    pub idle: bool,
}

/// Where a game has got to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Stage {
    /// The turn, from 1; 0 while setting up.
    pub turn: u32,
    /// The name of the step.
    pub step: Cow<'static, str>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Outcome {
    /// Which of [`About::outcomes`] it was.
    pub kind: usize,
    /// The result in a sentence or two.
    pub text: String,
    /// The seats that won.
    pub winners: Vec<Seat>,
    /// Each seat's points.
    pub points: Vec<i64>,
}
