//! A named text, and places in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::{Diagnostic, decoding, typography};

/// The most that a file may hold.
const FILE_BYTES: usize = 1 << 20;

/// A text with the name that messages call it by, and any other texts that it uses. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    texts: Arc<Texts>,
    is_literal: bool,
    code_page: Option<&'static str>,
}

#[derive(Debug, PartialEq, Eq)]
struct Texts {
    name: String,
    /// Its own text and then each that it uses, so that one [`Span`] can point into any of them.
    whole: String,
    own: usize,
    used: Vec<Used>,
}

/// A text that another uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Used {
    /// What follows `use`.
    pub key: String,
    /// The text by itself.
    pub source: Source,
    /// Where it lies in the [whole](Source::whole).
    pub span: Span,
}

impl Source {
    /// Names a text. Accents are joined to their letters, and characters of no width are dropped,
    /// so that names which look the same are the same.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if let Cow::Owned(tidied) = typography::tidy(&text) {
            text = tidied;
        }
        let texts = Texts { name: name.into(), own: text.len(), whole: text, used: Vec::new() };
        Self { texts: Arc::new(texts), is_literal: false, code_page: None }
    }

    /// The same text with these others, each under its key, in place of any that it used.
    #[must_use]
    pub fn using(&self, others: impl IntoIterator<Item = (String, Source)>) -> Self {
        let (mut whole, mut used) = (self.text().to_owned(), Vec::new());
        for (key, source) in others {
            whole.push('\n');
            let start = whole.len();
            whole.push_str(source.text());
            used.push(Used { key, source, span: Span::new(start, whole.len()) });
        }
        let texts = Texts { name: self.name().to_owned(), whole, own: self.texts.own, used };
        Self { texts: Arc::new(texts), ..self.clone() }
    }

    /// The texts that it uses, each after those that it builds on.
    pub fn used(&self) -> &[Used] {
        &self.texts.used
    }

    /// The used text that a byte of the [whole](Self::whole) is in, unless it is in its own.
    pub fn used_at(&self, byte: usize) -> Option<&Used> {
        self.used().iter().rfind(|used| used.span.range().start <= byte)
    }

    /// Its own text, followed by those that it uses.
    pub fn whole(&self) -> &str {
        &self.texts.whole
    }

    /// The same text, to be taken at its word: `2-5` is -3, and nothing is refused for seeming to
    /// be a slip. This is for a game that has begun, whose rules nobody can edit.
    #[must_use]
    pub fn literal(self) -> Self {
        Self { is_literal: true, ..self }
    }

    /// Whether it is to be [taken at its word](Self::literal).
    pub fn is_literal(&self) -> bool {
        self.is_literal
    }

    /// Refuses what may be a slip, unless the text is literal.
    pub fn doubt(&self, error: Diagnostic) -> Result<(), Diagnostic> {
        if self.is_literal { Ok(()) } else { Err(error) }
    }

    /// Reads a file as editors really save it: UTF-8, UTF-16 with its byte-order mark, or a
    /// Windows code page, and with any line ends. Refuses more than 1 MB, and what is not text.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let name = name.into();
        if bytes.len() > FILE_BYTES {
            return Err(too_large(&name));
        }
        let (text, code_page) = decoding::decode(&name, bytes)?;
        Ok(Self { code_page, ..Self::new(name, text) })
    }

    /// What to tell the owner of a file that is not in Unicode, since its code page is a guess.
    pub fn encoding_note(&self) -> Option<String> {
        let (name, code_page) = (self.name(), self.code_page?);
        let (number, line) = (1..).zip(self.text().lines()).find(|it| !it.1.is_ascii())?;
        let word = line.split([' ', '\t', '"']).find(|word| !word.is_ascii())?;
        let word = String::from_iter(word.chars().filter(|it| !it.is_control()).take(40));
        Some(format!(
            "{name} is not in UTF-8, and was read as {code_page}, so line {number} has `{word}`; \
             if any letters are wrong, save it as UTF-8"
        ))
    }

    /// What messages call this text: usually its path.
    pub fn name(&self) -> &str {
        &self.texts.name
    }

    /// The text itself.
    pub fn text(&self) -> &str {
        &self.texts.whole[..self.texts.own]
    }

    /// Refuses a text that no file within the limit of 1 MB could hold. It counts characters, since
    /// a file may grow when it is decoded.
    pub fn check_size(&self) -> Result<(), Diagnostic> {
        let text = self.text();
        if text.len() > FILE_BYTES && text.chars().count() > FILE_BYTES {
            return Err(too_large(self.name()));
        }
        Ok(())
    }

    /// An error at a place in it.
    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self, span.range())
    }

    /// What is written at a place in it.
    pub fn slice(&self, span: Span) -> &str {
        &self.whole()[span.range()]
    }
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::new(format!("{name} is larger than the limit of 1 MB"))
}

/// A range of bytes in a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// From one byte up to another.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From its start to the end of a later one.
    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Its bytes.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
