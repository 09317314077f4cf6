//! A bot's style is a few weights.

use std::ops::RangeInclusive;

use sandtable_dice::{Program, Setting};
use sandtable_text::{Diagnostic, Source};

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $usual:expr,)*) => {
        /// What each thing is worth to a bot, in hundredths of an average unit unless it says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Weights {
            $($(#[$doc])* pub $name: i64,)*
        }

        impl Weights {
            /// The name of each, as a `style` gives it.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            const USUAL: Self = Self { $($name: $usual),* };

            /// The one that has this name.
            pub fn named(&mut self, name: &str) -> Option<&mut i64> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

weights! {
    /// A point of a side's `score`.
    score = 30,
    /// Its own losses, as a percentage of the enemy's.
    caution = 100,
    /// The harm that its units could do next, as a percentage of harm done.
    threat = 45,
    /// The harm that the enemy's could do, likewise.
    danger = 30,
    /// Having the nearest unit to a `goal`.
    goal = 50,
    /// Each unit's nearness to a fight, or to a goal.
    advance = 15,
    /// Each unit that has a friend within three inches.
    cohesion = 0,
    /// Each point or card that it has yet to spend.
    in_hand = 1,
    /// Being the next to be asked.
    initiative = 0,
    /// How much more `goal` and `advance` count by the last turn, as a percentage.
    lateness = 100,
    /// For `expert` alone: the most questions that it plays an answer on for.
    foresight = 200,
    /// Of blocks: a shot that one can take later in this turn, as a percentage of harm done.
    next_step = 120,
    /// Of blocks: the game's `forecast` of a melee, as a percentage.
    melee = 230,
    /// Of blocks: the best attack that each could make in its next turn, as a percentage of harm done.
    opening = 12,
    /// The same for the enemy's.
    exposure = 55,
    /// Each of their other attacks, as a percentage of what it would count as the best.
    choice = 5,
    /// Of blocks: each marker with a `strength` that is with a unit in the front.
    escort = 10,
/// Of blocks: having no friend close behind one that is near the enemy.
    room = 14,
    /// Of blocks: being where a retreat would leave the table, as a percentage of the unit.
    edge = 40,
}

impl Weights {
    /// What a weight may be.
    pub const RANGE: RangeInclusive<i64> = -1000..=1000;
}

#[derive(Clone)]
pub(crate) struct Style {
    pub(crate) name: String,
    pub(crate) words: String,
    pub(crate) weights: Weights,
}

impl Style {
    pub(crate) fn steady() -> Self {
        Self {
            name: "steady".to_owned(),
            words: "takes the best odds to the end of each action".to_owned(),
            weights: Weights::USUAL,
        }
    }

    pub(crate) fn expert(weights: Weights) -> Self {
        let words =
            "plays its best few choices on to the end of the next turn, and is slow".to_owned();
        Self { name: sandtable_engine::EXPERT_STYLE.to_owned(), words, weights }
    }
}

/// The weights of a text game's `steady` bot.
pub fn weights_of(rules: &Source, settings: &[Setting]) -> Result<Weights, Diagnostic> {
    let source = crate::gather::as_game(rules, crate::GAME)?;
    let text = crate::syntax::parse(&source)?;
    Ok(crate::check::check(&source, &text, &Program::compile(&source, settings)?)?.styles[0]
        .weights)
}
