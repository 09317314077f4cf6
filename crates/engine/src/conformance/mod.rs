//! The one suite that every game must pass. It knows a game only as a [`Scenario`].
//!
//! ```
//! use sandtable_engine::Scenario;
//! use sandtable_engine::conformance::{Failure, Suite};
//!
//! fn conforms(scenario: &Scenario) -> Result<(), Failure> {
//!     (1..=3).try_for_each(|seed| Suite::new(scenario).seed(seed).check_all())
//! }
//! ```

mod legality;
mod offers;
mod playthrough;
mod repeatability;
mod saves;
mod trial;
mod wild;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use derive_more::Display;

use crate::dice::{DiceStreams, Purpose};
use crate::{Luck, Play, Scenario};

/// What went wrong, as a sentence.
type Verdict<T = ()> = Result<T, String>;

/// One promise that a game makes.
///
/// Every check also fails on a panic, a dead end, a failed audit or a prompt id used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Every bot style gives legal orders, and a result fits the game's [`About`](crate::About).
    Bots,
    /// Every prompt's default is legal.
    Defaults,
    /// Whatever a prompt offers is accepted, to the corners of its zones and the ends of its ranges.
    /// So is every edit that the game master is offered.
    Offers,
    /// Any order at all is taken or refused, as its preview said. A refused one changes nothing.
    WildOrders,
    /// Any edit at all is made or refused, and play goes on. A refused one changes nothing.
    WildEdits,
    /// A seed gives one game, narrated or not.
    SameSeed,
    /// When several seats are waited for, it does not matter who answers first.
    AnyoneFirst,
    /// A saved game resumes to the same game.
    Resuming,
    /// A damaged save is an error, or plays on.
    DamagedSaves,
    /// Typing in the seeded game's dice gives the seeded game, even if it is saved between throws.
    RealDice,
}

impl Check {
    /// Every check.
    pub const ALL: &[Self] = &[
        Self::Bots,
        Self::Defaults,
        Self::Offers,
        Self::WildOrders,
        Self::WildEdits,
        Self::SameSeed,
        Self::AnyoneFirst,
        Self::Resuming,
        Self::DamagedSaves,
        Self::RealDice,
    ];
}

/// A broken promise. The same check with the same seed breaks it again.
#[derive(Clone, Display)]
#[display("the check {check:?} failed with seed {seed}: {why}")]
pub struct Failure {
    /// The check that failed.
    pub check: Check,
    /// The suite's seed.
    pub seed: u64,
    /// What went wrong, and where in the game.
    pub why: String,
}

/// As `Display`, since a test shows a failure by unwrapping it.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

/// The checks, ready to be run on one scenario.
#[derive(Clone, Copy)]
pub struct Suite<'a> {
    scenario: &'a Scenario,
    seed: u64,
    most_orders: usize,
}

impl<'a> Suite<'a> {
    /// With seed 1, following each game for up to 2,000 orders.
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, seed: 1, most_orders: 2_000 }
    }

    /// Another seed, for other dice, other bots in the seats and other wild orders.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Leaves each game after this many orders, if it has not ended or passed its turn limit.
    pub fn most_orders(self, most_orders: usize) -> Self {
        Self { most_orders, ..self }
    }

    /// Runs one check.
    pub fn check(self, check: Check) -> Result<(), Failure> {
        let run = match check {
            Check::Bots => legality::bots,
            Check::Defaults => legality::defaults,
            Check::Offers => offers::offers,
            Check::WildOrders => legality::wild_orders,
            Check::WildEdits => legality::wild_edits,
            Check::SameSeed => repeatability::same_seed,
            Check::AnyoneFirst => repeatability::anyone_first,
            Check::Resuming => saves::resuming,
            Check::DamagedSaves => saves::damaged,
            Check::RealDice => repeatability::real_dice,
        };
        unpanicked(|| run(self)).map_err(|why| Failure { check, seed: self.seed, why })
    }

    /// Runs every check, and stops at the first that fails.
    pub fn check_all(self) -> Result<(), Failure> {
        Check::ALL.iter().try_for_each(|&check| self.check(check))
    }

    /// Runs [`Check::Offers`] on one position, which a test has arranged.
    pub fn check_offers_in(self, play: &dyn Play) -> Result<(), Failure> {
        let (table, mut luck) = (self.scenario.backdrop().size, self.luck());
        let verdict = offers::prompts_hold(play, table, &mut luck)
            .and_then(|_| offers::edits_hold(play, table, &mut luck));
        verdict.map_err(|why| Failure { check: Check::Offers, seed: self.seed, why })
    }

    /// A game between the default bots, as text to keep in a golden file. The first `full_turns`
    /// turns show every prompt, order and die; later ones show their headlines.
    pub fn playthrough(self, full_turns: u32) -> Result<String, Failure> {
        let text = unpanicked(|| playthrough::write(self, full_turns));
        text.map_err(|why| Failure { check: Check::Bots, seed: self.seed, why })
    }

    /// The suite's own whims, from a game number that no trial plays.
    fn luck(self) -> Luck {
        Luck::new(DiceStreams::new(self.seed, u64::MAX, Vec::new()).key(Purpose::Bots), 0)
    }
}

/// Turns a panic into a verdict. Whatever the work touched is dropped, so none of it is seen torn.
fn unpanicked<T>(work: impl FnOnce() -> Verdict<T>) -> Verdict<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(format!("it panicked: {}", text.unwrap_or("with no message")))
    })
}
