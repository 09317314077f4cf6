//! A named text, and places in it.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Diagnostic, limits};

/// A text with the name that messages call it by. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source(Arc<(String, String)>);

impl Source {
    /// Names a text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Arc::new((name.into(), text.into())))
    }

    /// Reads a file as editors really save it: UTF-8 or UTF-16, with or without a byte order mark,
    /// or else Windows-1252. Refuses more than 1 MB, and anything that is not text.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let name = name.into();
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large(&name));
        }
        let (text, _, _) = guess_encoding(bytes).decode(bytes);
        if text.contains('\0') || text.starts_with("{\\rtf") {
            return Err(Diagnostic::new(format!("{name} is not a plain text file"))
                .help("save it as plain text (UTF-8), not as a word processor's document"));
        }
        Ok(Self::new(name, text))
    }

    /// What messages call this text: usually its path.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// The text itself.
    pub fn text(&self) -> &str {
        &self.0.1
    }

    /// Counts characters, since a file within the limit may grow when it is decoded.
    pub(crate) fn check_size(&self) -> Result<(), Diagnostic> {
        let text = self.text();
        if text.len() > limits::FILE_BYTES && text.chars().count() > limits::FILE_BYTES {
            return Err(too_large(self.name()));
        }
        Ok(())
    }

    pub(crate) fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self, span.range())
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text()[span.range()]
    }
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::new(format!("{name} is larger than the limit of 1 MB"))
}

/// A byte order mark overrides this guess when the text is decoded.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// A range of bytes in a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub(crate) fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
