//! Chances and means as players read them. Each knows how it was found, and its words say so.

use std::fmt;

/// The chance of a certainty. Chances and means are in these parts.
pub const CERTAIN: i64 = 1_000_000;

/// Chances are sums of rounded parts, so a certainty may be this many parts out.
const ROUNDING: i64 = 20;

/// How some odds were found. What is worked out from several has the greatest of their bases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// They are exact.
    #[default]
    Solved,
    /// The roll is too big to solve, so they are the shares of some trial throws.
    Sampled,
    /// The roll can fail, so it has no odds.
    Unknown,
}

/// How likely something is. It is shown to a whole percent, or with `{:.1}` to a tenth.
///
/// Nothing in doubt is called certain or impossible, and nothing sampled is called exact.
///
/// ```
/// use sandtable_engine::{Basis, Chance};
/// let shown = |parts, basis| format!("{:.1}", Chance::new(parts, basis));
/// assert_eq!(shown(421_300, Basis::Solved), "42.1%");
/// assert_eq!(shown(421_300, Basis::Sampled), "about 42%");
/// assert_eq!(shown(0, Basis::Sampled), "under 1%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    parts: i64,
    basis: Basis,
    /// Whether it can fail to happen, however its parts were rounded.
    pub(crate) may_fail: bool,
}

impl Chance {
    /// So many parts of [`CERTAIN`], worked out from odds of that basis.
    pub fn new(parts: i64, basis: Basis) -> Self {
        Self { parts, basis, may_fail: parts < CERTAIN - ROUNDING }
    }

    /// In parts of [`CERTAIN`], to reckon with. What a player reads is made from the chance itself.
    pub fn parts(self) -> i64 {
        self.parts
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (parts, is_exact) = (self.parts, self.basis == Basis::Solved);
        let step = if is_exact && f.precision().is_some() { 1 } else { 10 };
        let tenths = (parts * 1000 / step + CERTAIN / 2) / CERTAIN * step;
        let (hedge, tenths) = match tenths {
            _ if self.basis == Basis::Unknown => return f.write_str("?%"),
            ..=0 if parts > 0 || !is_exact => ("under ", step),
            1000.. if self.may_fail || !is_exact => ("over ", 1000 - step),
            _ => (if is_exact { "" } else { "about " }, tenths),
        };
        match tenths % 10 {
            0 => write!(f, "{hedge}{}%", tenths / 10),
            tenth => write!(f, "{hedge}{}.{tenth}%", tenths / 10),
        }
    }
}

/// What a roll gives on average. It is shown to a tenth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mean {
    pub(crate) parts: i64,
    pub(crate) basis: Basis,
}

impl Mean {
    /// So many parts of [`CERTAIN`], worked out from odds of that basis.
    pub fn new(parts: i64, basis: Basis) -> Self {
        Self { parts, basis }
    }

    /// In parts of [`CERTAIN`], to reckon with. What a player reads is made from the mean itself.
    pub fn parts(self) -> i64 {
        self.parts
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hedge = match self.basis {
            Basis::Solved => "",
            Basis::Sampled => "about ",
            Basis::Unknown => return f.write_str("?"),
        };
        let tenths = self.parts.saturating_abs().saturating_add(CERTAIN / 20) / (CERTAIN / 10);
        let sign = if self.parts < 0 && tenths > 0 { "−" } else { "" };
        write!(f, "{hedge}{sign}{}.{}", tenths / 10, tenths % 10)
    }
}
