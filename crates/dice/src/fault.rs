//! Errors of value, worded once so that the roller and the solver agree.

use sandtable_text::Span;

use crate::{Diagnostic, Param, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Overflow,
    DivideByZero,
    Clamp(i64, i64),
    Sides(i64),
    NoArm(i64),
    EmptyPool,
    /// The thing that may not be negative, and its value.
    Negative(&'static str, i64),
    PoolTooLarge,
    EndlessReroll,
    EndlessExplosion,
    EndlessLoop,
    /// The place asked for, and the list's size.
    NoItem(i64, i64),
    /// How many are drawn, and how many there are.
    ShortDeck(i64, i64),
    NoDie,
    /// The ends of what may be chosen.
    NoOption(i64, i64),
    NothingOffered,
    TooManyOptions,
    NoAim,
    NeverGiven,
}

impl Fault {
    #[cold]
    pub(crate) fn at(self, source: &Source, span: Span) -> Diagnostic {
        let (message, help) = match self {
            Fault::Overflow => (
                "this number overflows".into(),
                "numbers are 64-bit, so they stay within about 9 million million million of zero",
            ),
            Fault::DivideByZero => {
                ("this divides by zero".into(), "guard it with `if`, or divide by `max(1, ...)`")
            }
            Fault::Clamp(lo, hi) => (
                format!("`clamp` has its lower end, {lo}, above its upper end, {hi}"),
                "the order is `clamp(value, lowest, highest)`",
            ),
            Fault::Sides(sides) => {
                (format!("a die cannot have {sides} sides"), "a die needs at least 1 side")
            }
            Fault::NoArm(value) => (
                format!("this `match` has no arm for {value}"),
                "add an arm for it, or end with `_ => ...` for everything else",
            ),
            Fault::EmptyPool => (
                "this pool is empty, so it has no highest or lowest die".into(),
                "test `size(pool) > 0` first; `highest` and `lowest` total 0 for an empty pool",
            ),
            Fault::Negative(what, value) => (
                format!("{what} is {value}, which is below zero"),
                "write `max(0, ...)` if fewer than none should mean none",
            ),
            Fault::PoolTooLarge => (
                "this pool has more than the limit of 100,000 dice".into(),
                "throw fewer dice, or give `explode` a limit if it is what adds them",
            ),
            Fault::EndlessReroll => (
                "this reroll can never end, since every face is thrown again".into(),
                "narrow the test, or use `ro` to reroll once",
            ),
            Fault::EndlessExplosion => (
                "this can never end, since every face explodes".into(),
                "narrow the test, or give a limit: `explode(pool, test, 3)`",
            ),
            Fault::EndlessLoop => (
                "this loop can come to a point from which it can never end".into(),
                "check that the condition can become false, whatever has been thrown so far",
            ),
            Fault::NoItem(place, size) => (
                format!("this list of {size} has no item {place}"),
                "the first item is `list[1]`, and the last `list[size(list)]`",
            ),
            Fault::ShortDeck(wanted, size) => (
                format!("this takes {wanted} from a list that has {size} left"),
                "test its `size` first",
            ),
            Fault::NoDie => (
                "this item was not thrown as a die, so it cannot be thrown again".into(),
                "take it out and add a new die, as in `dice - chosen + size(chosen) of d6`",
            ),
            Fault::NoOption(low, high) => (
                format!("nobody can choose from {low} to {high}"),
                "ask only if there is something to choose",
            ),
            Fault::NothingOffered => {
                ("nobody can choose from an empty list".into(), "ask only if its `size` is above 0")
            }
            Fault::TooManyOptions => (
                "this question has more than the limit of 100,000 answers".into(),
                "ask how many, as in `ask me for 0..size(dice)`, and take the highest or lowest",
            ),
            Fault::NoAim => (
                "the roll does not say what this player wants".into(),
                "begin it with a line for each, such as `red wants most result`",
            ),
            Fault::NeverGiven => (
                "what this roll is given can never be so".into(),
                "check the condition after `given`",
            ),
        };
        source.error(span, message).help(help)
    }
}

pub(crate) const DICE_COUNT: &str = "the number of dice";
pub(crate) const KEEP_COUNT: &str = "the number of dice to keep";
pub(crate) const EXPLODE_LIMIT: &str = "the limit on extra dice";
pub(crate) const ITEM_COUNT: &str = "the number of items";
pub(crate) const REROLL_COUNT: &str = "the number of dice to reroll";
pub(crate) const REPEAT_COUNT: &str = "the number of repeats";

pub(crate) fn not_negative(what: &'static str, value: i64) -> Result<i64, Fault> {
    if value < 0 { Err(Fault::Negative(what, value)) } else { Ok(value) }
}

pub(crate) fn pool_size(count: i64) -> Result<usize, Fault> {
    if not_negative(DICE_COUNT, count)? > crate::limits::POOL_DICE {
        return Err(Fault::PoolTooLarge);
    }
    Ok(count as usize)
}

#[cold]
pub(crate) fn out_of_range<T: std::fmt::Display>(
    name: &str,
    value: T,
    (lo, hi): (T, T),
) -> Diagnostic {
    Diagnostic::new(format!("`{name}` must be from {lo} to {hi}, but is {value}"))
}

#[cold]
pub(crate) fn bad_argument(source: &Source, span: Span, param: &Param, value: i64) -> Diagnostic {
    out_of_range(&param.name, value, param.bounds).at(source, span.range())
}
