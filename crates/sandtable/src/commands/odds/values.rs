//! Reads an argument that is a range or a list, such as `firers=1,5..20:5`.

use sandtable_dice::Setting;
use sandtable_text::Diagnostic;

use crate::target::Target;

/// The most cells in all the grids of one command.
pub(super) const MOST_CELLS: usize = 10_000;

pub(super) fn is_several(text: &str) -> bool {
    text.contains(',') || text.contains("..") || hyphenated(text).is_some()
}

/// The ends of `5-20`, which may be a range or a subtraction, and so is neither.
fn hyphenated(text: &str) -> Option<(u64, u64)> {
    let (low, high) = text.split_once('-')?;
    low.parse().ok().zip(high.parse().ok())
}

pub(super) fn too_many_cells() -> Diagnostic {
    Diagnostic::new("this grid has more than the limit of 10,000 cells")
        .help("narrow the ranges, or take longer steps, as in `10..200:10`")
}

/// The values that `text` gives to the target's parameter number `param`.
pub(super) fn read(target: &Target, param: usize, text: &str) -> Result<Vec<i64>, Diagnostic> {
    let mut values = Vec::new();
    for part in text.replace("...", "..").split(',').map(str::trim) {
        if let Some((low, high)) = hyphenated(part) {
            let error = Diagnostic::new(format!("`{part}` is neither a number nor a range"));
            return Err(error.help(format!("a range is written `{low}..{high}`")));
        }
        if part.is_empty() {
            let error = Diagnostic::new(format!("the list `{text}` has a gap in it"));
            return Err(error.help("put one comma between values, and no spaces"));
        }
        match part.split_once("..") {
            Some((from, rest)) => values.extend(range(target, param, part, from, rest)?),
            None => values.push(one(target, param, part)?),
        }
        if values.len() > MOST_CELLS {
            return Err(too_many_cells());
        }
    }
    Ok(values)
}

/// An end that is left out is the parameter's own.
fn range(
    target: &Target,
    param: usize,
    whole: &str,
    from: &str,
    rest: &str,
) -> Result<impl Iterator<Item = i64> + use<>, Diagnostic> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (lowest, highest) = target.signature().params[param].bounds;
    let end =
        |text: &str, own| if text.trim().is_empty() { Ok(own) } else { one(target, param, text) };
    let (low, high) = (end(from, lowest)?, end(to, highest)?);
    if low > high {
        let error = Diagnostic::new(format!("the range `{whole}` runs backwards"));
        return Err(error.help(format!("write `{to}..{from}`")));
    }
    let step = step.trim().parse().ok().filter(|&step: &usize| step > 0).ok_or_else(|| {
        Diagnostic::new(format!("the step in `{whole}` must be a whole number above 0"))
    })?;
    Ok((low..=high).step_by(step).take(MOST_CELLS + 1))
}

/// Has the language read and check the value, with any legal value for each other parameter.
fn one(target: &Target, param: usize, text: &str) -> Result<i64, Diagnostic> {
    let params = target.signature().params.iter();
    let mut given: Vec<Setting> =
        params.map(|it| Setting::new(&it.name, target.program.example(it))).collect();
    given[param].value = text.to_owned();
    Ok(target.arguments(&given)?[param])
}
