//! Real dice, and luck.

use sandtable_dice::Handful;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A throw that the game waits for. Everyone may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Call {
    /// Tells it from the game's other calls, and stays the same through a restart.
    pub id: String,
    /// The roll's name in the rules.
    pub roll: String,
    /// What it is for, in the game's words, or else its arguments. It may be empty.
    pub purpose: String,
    /// The faces that have been entered already, if the roll is thrown in stages.
    pub thrown: Vec<u64>,
    /// What to throw now. There is at least one.
    pub dice: Vec<Handful>,
    /// The fields of its result. There are none if only faces can be taken.
    pub result: Vec<CalledField>,
    /// How many more throws the seat is known to owe after it.
    pub more: u32,
}

/// One field of a roll's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CalledField {
    /// Its name; `value` if it is the only one.
    pub name: String,
    /// The least that it can be.
    pub least: i64,
    /// The most.
    pub most: i64,
    /// Each value that it can have, with its words, unless it is a number with many.
    pub choices: Vec<(i64, String)>,
}

/// The answer to a [`Call`].
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Fall {
    /// What the dice show.
    Faces {
        /// A face for each die, in the order of the call's `dice`.
        faces: Vec<u64>,
    },
    /// Only what they come to.
    Result {
        /// A value for each of the call's `result`.
        values: Vec<i64>,
    },
    /// The server is to throw these, and the seat's other dice until the next order is given.
    Server,
}

/// How lucky one side has been, leaving out what has been rewound.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct SideLuck {
    /// Over all its rolls.
    pub all: Streak,
    /// For each roll, by name.
    pub rolls: Vec<RollLuck>,
}

/// Some throws, against their odds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Streak {
    /// How many there were.
    pub throws: u32,
    /// How many of them were of real dice.
    pub real: u32,
    /// Of a hundred players who made them, about how many would do worse: 50 is even luck.
    pub luckier_than: u8,
}

/// One side's throws of one roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RollLuck {
    /// The roll's name in the rules.
    pub roll: String,
    /// Its throws.
    pub streak: Streak,
    /// What is counted in them.
    pub counts: String,
    /// How many of that they gave.
    pub got: i64,
    /// How many they give on average.
    pub expected: f64,
}
