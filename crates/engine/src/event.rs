use derive_more::Display;
use sandtable_table::Point;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{RuleId, Seat, Side, ThrowRank};

/// A line of the game's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Event {
    /// The turn; 0 while setting up.
    pub turn: u32,
    /// How much it matters.
    pub weight: Weight,
    /// The only side that may be told, if it is a secret.
    pub only: Option<Side>,
    /// What happened, in plain words.
    pub text: String,
    /// The dice that decided it.
    pub dice: Option<Thrown>,
}

/// How much an event matters.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Weight {
    /// One roll among many, for whoever wants to see every die.
    Detail,
    /// Part of the story of the turn.
    Story,
    /// Part of the story of the battle.
    Headline,
}

/// One throw, as it fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Thrown {
    /// Which throw of the game it was.
    pub id: ThrowId,
    /// The roll's name in the rules.
    pub roll: String,
    /// Its arguments, in the order that the rules declare them.
    pub args: Vec<i64>,
    /// Who threw.
    pub seat: Seat,
    /// The faces, in the order that the roll read them. There are none if only a result was typed.
    pub faces: Vec<u64>,
    /// Its value, or that of each of its fields.
    #[serde(default)]
    pub result: Vec<i64>,
    /// Whether they were typed in from real dice.
    pub real: bool,
    /// Whether a player threw them for himself, and the rules never heard of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
    /// How lucky it was, once [`Scenario::ranking`](crate::Scenario::ranking) has been asked.
    #[serde(rename = "fortune", default, skip_serializing_if = "Option::is_none")]
    pub ranking: Option<ThrowRank>,
}

impl Thrown {
    /// A throw by the rules that gave this result, with no faces yet.
    pub fn new(id: ThrowId, roll: &str, args: Vec<i64>, result: &[i64]) -> Self {
        let (roll, seat, faces, result) = (roll.to_owned(), id.seat, Vec::new(), result.to_vec());
        Self { id, roll, args, seat, faces, result, real: false, aside: false, ranking: None }
    }
}

/// Names a throw by turn, step, seat and count, so that one seat's throws never shift another's.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS, Display,
)]
#[display("{turn}.{step}.{}.{nth}{}", seat.0, key.map_or(String::new(), |key| format!(".{key}")))]
pub struct ThrowId {
    pub(crate) turn: u32,
    pub(crate) step: u8,
    pub(crate) seat: Seat,
    pub(crate) nth: u32,
    /// Stands for the rule and the piece, in a game that counts its throws by those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(crate) key: Option<u32>,
}

impl ThrowId {
    /// Names a throw that a player makes for himself. No game has so many steps.
    pub fn aside(turn: u32, seat: Seat, nth: u32) -> Self {
        Self { turn, step: u8::MAX, seat, nth, key: None }
    }

    /// Distinct for the first 16 million turns, and as many throws by a seat in one step.
    pub(crate) fn stream(self) -> u64 {
        u64::from(self.turn) << 40
            | u64::from(self.step) << 32
            | u64::from(self.seat.0) << 24
            | u64::from(self.nth & 0xFF_FFFF)
    }
}

/// One use of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// The rule.
    pub rule: RuleId,
    /// The seat that it was used by, or on.
    pub seat: Seat,
    /// Where, if it happened at a place.
    pub at: Option<Point>,
    /// The turn.
    pub turn: u32,
}
