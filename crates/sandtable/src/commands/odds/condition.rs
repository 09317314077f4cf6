//! Reads the condition of `--chance`.

use sandtable_dice::Condition;
use sandtable_text::Diagnostic;
use sandtable_text::typography::{plain_value, unquoted};

use crate::target::{RESULT, Target};

/// Gives the condition written out in full, and checked.
pub(super) fn read(target: &Target, text: &str) -> Result<(String, Condition), Diagnostic> {
    let text = unquoted(text);
    let text = match (bare_test(text), &target.fields()[..]) {
        (None, _) => text.to_owned(),
        (Some(test), [field]) => format!("{} {test}", target.label(field)),
        (Some(test), fields) => {
            let message =
                format!("`{text}` does not say which field of `{}` it tests", target.name);
            let first = fields.first().map_or(RESULT, |field| &field.name);
            return Err(Diagnostic::new(message).help(format!("name one, as in `{first} {test}`")));
        }
    };
    let condition = target.program.condition(target.roll, &text)?;
    Ok((text, condition))
}

/// The comparison that a test with no left side makes: `>= 7` for both `>= 7` and `7+`.
fn bare_test(text: &str) -> Option<String> {
    if text.starts_with(['<', '>', '=', '!', '≤', '≥', '≠', '⩽', '⩾']) {
        return Some(text.to_owned());
    }
    let least: i64 = plain_value(text).strip_suffix('+')?.parse().ok()?;
    Some(format!(">= {least}"))
}
