//! Errors that point at the text and suggest a fix.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Source;

/// Something wrong with a text, or with throwing or solving it. `Display` gives the whole report:
/// the file, line and column, the line itself with the place marked, and any help.
#[derive(Clone)]
pub struct Diagnostic(Box<Report>);

#[derive(Clone)]
struct Report {
    message: String,
    place: Option<(Source, Range<usize>)>,
    help: Vec<String>,
    over_budget: bool,
}

impl Diagnostic {
    /// An error with no place yet.
    pub fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Report { message, place: None, help: Vec::new(), over_budget: false }))
    }

    /// Points at a range of bytes, which is trimmed to fit the text.
    #[must_use]
    pub fn at(mut self, source: &Source, span: Range<usize>) -> Self {
        if let Some(used) = source.used_at(span.start) {
            let start = used.span.range().start;
            return self.at(&used.source, span.start - start..span.end.saturating_sub(start));
        }
        let snap = |at| source.text().floor_char_boundary(at);
        self.0.place = Some((source.clone(), snap(span.start)..snap(span.end.max(span.start))));
        self
    }

    /// Adds a line of advice.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.0.help.push(text.into());
        self
    }

    /// What is wrong, in one sentence with no place and no help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The lines of advice.
    pub fn advice(&self) -> &[String] {
        &self.0.help
    }

    /// The text and the bytes of it that are at fault.
    pub fn place(&self) -> Option<(&Source, Range<usize>)> {
        self.0.place.as_ref().map(|(source, span)| (source, span.clone()))
    }

    /// Whether the work was refused for its size alone, so that a larger budget might admit it.
    pub fn is_over_budget(&self) -> bool {
        self.0.over_budget
    }

    /// Marks it as a refusal for size alone.
    #[must_use]
    pub fn over_budget(mut self) -> Self {
        self.0.over_budget = true;
        self
    }

    /// Suggests the nearest candidate, or else lists them if they are few.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let mut candidates: Vec<&str> = candidates.into_iter().collect();
        if let Some(near) = closest(word, candidates.iter().copied()) {
            return self.help(format!("did you mean `{near}`?"));
        }
        candidates.dedup();
        match candidates.len() {
            1..=16 => self.help(format!("the choices are `{}`", candidates.join("`, `"))),
            _ => self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.message()));
        if let Some((source, span)) = &self.0.place {
            let (number, line) = line_around(source.text(), span.start);
            let marked = span.start.min(line.end) - line.start..span.end.min(line.end) - line.start;
            group = group.element(
                Snippet::source(&source.text()[line])
                    .line_start(number)
                    .path(source.name())
                    .annotation(AnnotationKind::Primary.span(marked)),
            );
        }
        group = group.elements(self.0.help.iter().map(|help| Level::HELP.message(help)));
        // A report quotes the user's text, which must not drive the terminal that shows it.
        let report = Renderer::plain().render(&[group]);
        f.write_str(&report.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// The number and extent of the line that holds a byte. Lines end with LF, CRLF or CR.
fn line_around(text: &str, at: usize) -> (usize, Range<usize>) {
    let inside_crlf = text[..at].ends_with('\r') && text[at..].starts_with('\n');
    let at = at - usize::from(inside_crlf);
    let before = &text[..at];
    let start = before.rfind(['\n', '\r']).map_or(0, |i| i + 1);
    let end = text[at..].find(['\n', '\r']).map_or(text.len(), |i| at + i);
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    (breaks + 1, start..end)
}

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
///
/// ```
/// assert_eq!(sandtable_text::closest("garison", ["ladders", "garrison"]), Some("garrison"));
/// assert_eq!(sandtable_text::closest("cannon", ["ladders", "garrison"]), None);
/// ```
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let allowed = ((length + 1) / 3).min(length.saturating_sub(1)).min(4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Help for a word that is not among those known: the [`closest`], or else all of them.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the choices are: {}", known.join(", ")),
    }
}
