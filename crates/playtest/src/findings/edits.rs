//! How a comparison's variant is written differently from its baseline.

use sandtable_text::Source;
use sandtable_text::words::{counted, listed};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use crate::Version;

/// Matching up more lines than this could take very long, so they are all taken to differ.
const MOST_LINES_MATCHED: usize = 10_000;

pub(crate) struct Edits<'a> {
    /// Each const that has another value, with its two values.
    pub(crate) consts: Vec<(&'a str, [String; 2])>,
    /// Each file that differs, with the lines that do.
    pub(crate) files: Vec<(&'static str, Vec<Line<'a>>)>,
}

pub(crate) struct Line<'a> {
    /// Whether it is the variant's, and not the baseline's.
    pub(crate) is_new: bool,
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> Edits<'a> {
    pub(super) fn between(versions: [&'a Version; 2]) -> Self {
        let scenarios = versions.map(|version| version.texts());
        let changed = |name: &'a str| {
            let [before, after] = versions.map(|version| version.value_of(name));
            Some((name, [before?, after?])).filter(|(_, [before, after])| before != after)
        };
        let consts = scenarios[0].program().consts().iter().filter_map(|it| changed(&it.name));
        let mut files = vec![
            ("rules.dice", changed_lines(scenarios.map(|it| it.program().source()))),
            ("scenario.toml", changed_lines(scenarios.map(|it| it.source()))),
        ];
        files.retain(|(_, lines)| !lines.is_empty());
        Self { consts: consts.collect(), files }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.consts.is_empty() && self.files.is_empty()
    }

    /// Such as "range=12 in place of 8 and 2 lines edited in rules.dice".
    pub(super) fn in_words(&self) -> String {
        let consts = self.consts.iter();
        let consts =
            consts.map(|(name, [before, after])| format!("{name}={after} in place of {before}"));
        let files = self.files.iter().map(|(file, lines)| {
            let new = lines.iter().filter(|line| line.is_new).count();
            format!("{} edited in {file}", counted(new.max(lines.len() - new) as u64, "line"))
        });
        listed(files.chain(consts), 6)
    }
}

/// Blank lines, lines of comment and indentation change no rule.
fn changed_lines<'a>(sources: [&'a Source; 2]) -> Vec<Line<'a>> {
    let [(old_numbers, old), (new_numbers, new)] =
        sources.map(|source| -> (Vec<usize>, Vec<&str>) {
            let lines = (1..).zip(source.text().lines().map(str::trim));
            lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')).unzip()
        });
    let alike = |(a, b): &(&&str, &&str)| a == b;
    let head = old.iter().zip(&new).take_while(alike).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(alike).count();
    let (old, new) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let steps = match old.len() + new.len() {
        ..=MOST_LINES_MATCHED => capture_diff_slices(Algorithm::Myers, old, new),
        _ => vec![DiffOp::Replace {
            old_index: 0,
            old_len: old.len(),
            new_index: 0,
            new_len: new.len(),
        }],
    };
    let steps = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    let lines = steps.flat_map(|step| {
        let gone = step.old_range().map(|at| (false, old_numbers[head + at], old[at]));
        gone.chain(step.new_range().map(|at| (true, new_numbers[head + at], new[at])))
    });
    lines.map(|(is_new, number, text)| Line { is_new, number, text }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(old: &str, new: &str) -> Vec<String> {
        let sources = [old, new].map(|text| Source::new("rules.dice", text));
        let told =
            |it: &Line| format!("{}{} {}", if it.is_new { '+' } else { '-' }, it.number, it.text);
        changed_lines(sources.each_ref()).iter().map(told).collect()
    }

    #[test]
    fn lines_are_numbered_as_in_their_own_files_and_layout_is_no_edit() {
        assert_eq!(changes("a\nb\nc\nd\ne", "# Mine\na\nB\nc\n\ne"), ["-2 b", "+3 B", "-4 d"]);
        assert_eq!(changes("a\nb\n", "  a\r\n\r\n# Mine\r\nb"), [""; 0]);
        assert_eq!(changes("a\na", "a"), ["-2 a"]);
    }

    #[test]
    fn files_that_are_long_and_unlike_differ_throughout() {
        let [old, new] = ["a\n", "b\n"].map(|line| line.repeat(100_000));
        assert_eq!(changes(&old, &new).len(), 200_000);
    }
}
