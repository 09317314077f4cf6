//! What was done to the rules, so that a saved report speaks for itself.

use maud::{Markup, html};
use sandtable_text::words::counted;

use crate::Findings;

/// Of each file. More than this is a new scenario and not a house rule.
const MOST_LINES: usize = 40;

pub(super) fn section(findings: &Findings) -> Option<Markup> {
    let edits = findings.edits().filter(|edits| !edits.files.is_empty())?;
    Some(html! {
        p.aside { "The baseline's lines are struck out, and the variant's follow. Comments are left out." }
        @for (file, lines) in &edits.files {
            h3 { (file) }
            @for line in lines.iter().take(MOST_LINES) {
                p.edit {
                    small { (line.number) }
                    @if line.is_new { ins { code { (line.text) } } } @else { del { code { (line.text) } } }
                }
            }
            @if lines.len() > MOST_LINES {
                p.aside { "And " (counted((lines.len() - MOST_LINES) as u64, "more line")) "." }
            }
        }
    })
}
