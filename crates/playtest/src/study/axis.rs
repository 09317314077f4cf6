//! The values that a sweep gives to a setting.

use std::str::FromStr;

use sandtable_dice::Setting;
use sandtable_text::Diagnostic;
use sandtable_text::typography::length;
use sandtable_text::words::inches;

use super::{MOST_POINTS, combinations};

/// A setting and its values: a list, in which any item may be a range with a step.
///
/// ```
/// let axis: sandtable_playtest::Axis = "garrison=150,200..300:50".parse()?;
/// assert_eq!(axis.values(), ["150", "200", "250", "300"]);
/// let axis: sandtable_playtest::Axis = "range=7..20.32cm:0.5".parse()?;
/// assert_eq!(axis.values(), ["7", "7.5", "8"]);
/// # Ok::<(), sandtable_dice::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The const's name.
    pub(crate) setting: String,
    values: Vec<String>,
}

impl Axis {
    /// Its values, which are checked when the rules are loaded.
    pub fn values(&self) -> &[String] {
        &self.values
    }
}

impl FromStr for Axis {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::read(text, MOST_POINTS)?.ok_or_else(too_many)
    }
}

impl Axis {
    /// It gives nothing if there are more than `most` values.
    pub(crate) fn read(text: &str, most: usize) -> Result<Option<Self>, Diagnostic> {
        let example = "write a list such as `range=6,8,12`, or a range such as `range=6..12:2`";
        let Setting { name, value } = text.parse().map_err(|it: Diagnostic| it.help(example))?;
        let mut values = Vec::new();
        for item in value.replace("...", "..").split(',').map(str::trim) {
            match item.split_once("..") {
                Some((from, rest)) => values.extend(range(item, from, rest, most)?),
                None if item.is_empty() => {
                    let error = Diagnostic::new(format!("the list `{value}` has a gap in it"));
                    return Err(error.help("put one comma between values, and no spaces"));
                }
                None => values.push(single(item)?),
            }
            if values.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(Self { setting: name, values }))
    }
}

fn single(item: &str) -> Result<String, Diagnostic> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    match item.split_once('-').filter(|&(low, high)| is_number(low) && is_number(high)) {
        Some((low, high)) => {
            Err(Diagnostic::new(format!("`{item}` is neither a number nor a range"))
                .help(format!("a range is written `{low}..{high}`")))
        }
        None => Ok(item.to_owned()),
    }
}

fn range(item: &str, from: &str, rest: &str, most: usize) -> Result<Vec<String>, Diagnostic> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let refuse = |fault: &str| Diagnostic::new(format!("the range `{item}` {fault}"));
    // If any of the three is a length, all are counted in thousandths of an inch.
    let as_length =
        |text: &str| length(text.trim()).filter(|it| it.0 == text.trim().len()).map(|it| it.1);
    let is_of_lengths = [from, to, step].into_iter().any(|it| as_length(it).is_some());
    let unit = if is_of_lengths { 1000 } else { 1 };
    let number =
        |text: &str| as_length(text).or_else(|| text.trim().parse::<i64>().ok()?.checked_mul(unit));
    let (Some(low), Some(high)) = (number(from), number(to)) else {
        return Err(refuse("needs a number at each end").help("an example is `6..12:2`"));
    };
    if low > high {
        return Err(refuse("runs backwards").help(format!(
            "write `{}..{}`",
            to.trim(),
            from.trim()
        )));
    }
    let step = number(step).and_then(|step| usize::try_from(step).ok()).filter(|&step| step > 0);
    let step = step.ok_or_else(|| refuse("needs a step that is above 0"))?;
    // Centimetres are rounded to thousandths of an inch, which must not lose the last value.
    let slack = if is_of_lengths { step as i64 / 100 } else { 0 };
    let values =
        (low..=high.saturating_add(slack)).step_by(step).take(most + 1).map(|it| it.min(high));
    Ok(values.map(|it| if is_of_lengths { inches(it) } else { it.to_string() }).collect())
}

fn too_many() -> Diagnostic {
    Diagnostic::new(format!("this sweep has more than the limit of {MOST_POINTS} points"))
        .help("take longer steps, as in `100..300:25`, and then sweep again near the best")
}

/// The settings of each point.
pub(super) fn grid(axes: &[Axis]) -> Result<Vec<Vec<Setting>>, Diagnostic> {
    match axes {
        [first, second] if first.setting == second.setting => {
            let error = Diagnostic::new(format!("`{}` is swept twice", first.setting));
            return Err(error.help("give all its values in one list, with commas between"));
        }
        [_] | [_, _] => {}
        _ => return Err(Diagnostic::new("a sweep takes one setting or two")),
    }
    let settings =
        |axis: &Axis| axis.values.iter().map(|it| Setting::new(&axis.setting, it)).collect();
    let points = combinations(axes.iter().map(settings));
    if points.len() > MOST_POINTS { Err(too_many()) } else { Ok(points) }
}
