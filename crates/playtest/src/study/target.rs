//! What a sweep or a balance is looking for.

use std::str::FromStr;

use sandtable_dice::Setting;
use sandtable_text::Diagnostic;

use super::Version;
use crate::Measure;

/// A metric's mean or an outcome's share, and the value wanted for it: `markers=60`, `draw=10%`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    key: String,
    number: f64,
    is_percentage: bool,
}

/// A target that has been found in the scenario.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub(crate) measure: Measure,
    pub(crate) value: f64,
}

impl FromStr for Target {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let example = "a target is a metric's mean, `turns=12`, or an outcome's share, `draw=10%`";
        let Setting { name, value } = text.parse().map_err(|it: Diagnostic| it.help(example))?;
        let digits = value.strip_suffix('%').unwrap_or(&value).trim();
        let number = digits.parse().ok().filter(|number: &f64| number.abs() <= i64::MAX as f64);
        let number = number.ok_or_else(|| {
            Diagnostic::new(format!("`{value}` is not a number that can be aimed at")).help(example)
        })?;
        Ok(Self { key: name, number, is_percentage: value.ends_with('%') })
    }
}

impl Target {
    pub(crate) fn aim(&self, versions: &[Version]) -> Result<Aim, Diagnostic> {
        let (measure, key) = (Measure::find(&self.key, versions)?, &self.key);
        let value = if self.is_percentage { self.number / 100.0 } else { self.number };
        if measure.is_share() && !(0.0..=1.0).contains(&value) {
            let message = format!("`{key}` is a share of the games, from 0% to 100%");
            return Err(Diagnostic::new(message).help(format!("for half, write `{key}=50%`")));
        }
        if self.is_percentage && !measure.is_share() {
            let message = format!("`{key}` is a number in each game, not a share of the games");
            return Err(Diagnostic::new(message).help("leave out the `%`"));
        }
        Ok(Aim { measure, value })
    }
}
