//! Words, numbers and bars for people to read.

use std::io;

pub(crate) use sandtable_text::words::decimal;
use sandtable_text::words::percent_to;

use super::Out;

/// How wide running text may be. It is fixed, so that output never depends on the terminal.
pub(super) const PAGE_WIDTH: usize = 100;

const BAR_WIDTH: f64 = 32.0;

/// Text from a user's file, without the control codes that would drive a terminal.
pub(super) fn printable(words: &str) -> String {
    words.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Writes wrapped text, its first line after `lead` and the rest indented to match.
pub(crate) fn paragraph(out: Out, lead: &str, words: &str) -> io::Result<()> {
    hanging(out, lead, lead.chars().count(), words)
}

/// Writes wrapped text, its first line after `lead` and the rest after `indent` spaces.
pub(crate) fn hanging(out: Out, lead: &str, indent: usize, words: &str) -> io::Result<()> {
    if words.is_empty() {
        return Ok(());
    }
    let rest = " ".repeat(indent);
    let layout = textwrap::Options::new(PAGE_WIDTH).break_words(false);
    let layout = layout.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let layout = layout.initial_indent(lead).subsequent_indent(&rest);
    writeln!(out, "{}", textwrap::fill(&printable(words), layout))
}

/// Writes a blank line and then a heading.
pub(crate) fn heading(out: Out, words: &str) -> io::Result<()> {
    writeln!(out)?;
    paragraph(out, "", words)
}

/// A bar whose length is `value` as a share of `longest`, to an eighth of a letter.
pub(crate) fn bar(value: f64, longest: f64) -> String {
    let eighths = (value / longest * BAR_WIDTH * 8.0).round() as usize;
    let eighths = eighths.max(usize::from(value > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Exact odds are worth two places.
pub(crate) fn percent(chance: f64) -> String {
    percent_to(chance, 2)
}

pub(crate) fn band_name((low, high): (i64, i64)) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

#[cfg(test)]
mod tests {
    use sandtable_playtest::scale::Bands;

    use super::*;

    #[test]
    fn a_chance_is_not_rounded_to_never_or_always() {
        let shown = [0.0, 1e-9, 0.125, 0.999_99, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.01%", "12.50%", ">99.99%", "100%"]);
    }

    #[test]
    fn bands_cover_the_range_and_break_at_round_numbers() {
        let bands = |low, high, most| Vec::from_iter(Bands::new(low, high, most).ends());
        assert_eq!(bands(3, 5, 10), [(3, 3), (4, 4), (5, 5)]);
        assert_eq!(bands(-7, 11, 4), [(-10, -6), (-5, -1), (0, 4), (5, 9), (10, 14)]);
        let widest = bands(i64::MIN, i64::MAX, 20);
        assert_eq!((widest[0].0, widest[widest.len() - 1].1), (i64::MIN, i64::MAX));
    }

    #[test]
    fn a_bar_shows_the_smallest_chance_and_nothing_for_none() {
        assert_eq!([bar(0.0, 1.0), bar(1e-9, 1.0), bar(0.0, 0.0)], ["", "▏", ""]);
        assert_eq!(bar(0.5, 0.5).chars().count(), 32);
    }

    #[test]
    fn a_half_rounds_the_same_way_whichever_side_a_float_fell() {
        for error in [-1e-13, 0.0, 1e-13] {
            assert_eq!([3.0, 21.0].map(|ways| percent(ways / 32.0 + error)), ["9.38%", "65.63%"]);
            assert_eq!(decimal(-0.0625 + error, 3), "-0.063");
        }
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!([decimal(-1e-17, 2), decimal(-0.5, 2)], ["0.00", "-0.50"]);
    }
}
