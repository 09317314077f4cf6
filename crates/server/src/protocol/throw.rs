//! A player's own throws, which the game does not act on.

use sandtable_dice::Setting;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a player throws into the log.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Handful {
    /// An expression, such as `3d6`.
    Expression {
        /// Up to 200 characters, with no comment.
        text: String,
    },
    /// One of the rolls of a `.dice` file.
    Roll {
        /// The file.
        book: Book,
        /// The roll's name.
        roll: String,
        /// Its arguments. Those left out take their defaults.
        #[serde(default)]
        arguments: Vec<Setting>,
    },
}

/// A `.dice` file that a player can throw from.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Book {
    /// This game's own rules, with its settings.
    Game,
    /// A shooting system of the library.
    System {
        /// Its name.
        name: String,
    },
    /// The rules of a scenario of the library.
    Scenario {
        /// Its name.
        name: String,
    },
}
