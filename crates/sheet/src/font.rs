//! The type: Source Sans 3, which has the Latin, Greek and Cyrillic alphabets.

use sandtable_text::Diagnostic;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use ttf_parser::Face;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

pub(crate) struct Font {
    pub(crate) name: &'static str,
    pub(crate) file: &'static [u8],
    pub(crate) face: Face<'static>,
    widths: RefCell<BTreeMap<char, Option<f32>>>,
}

impl Font {
    fn new(name: &'static str, file: &'static [u8]) -> Result<Self, Diagnostic> {
        let face = Face::parse(file, 0).map_err(|error| broken(name, error))?;
        Ok(Self { name, file, face, widths: RefCell::default() })
    }

    /// In ems, if the font has the character.
    fn advance(&self, letter: char) -> Option<f32> {
        *self.widths.borrow_mut().entry(letter).or_insert_with(|| {
            let units = self.face.glyph_hor_advance(self.face.glyph_index(letter)?)?;
            Some(f32::from(units) / f32::from(self.face.units_per_em()))
        })
    }

    /// In ems.
    pub(crate) fn width(&self, letter: char) -> f32 {
        self.advance(letter).unwrap_or_default()
    }
}

pub(crate) fn broken(font: &str, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the font {font} is damaged in this build of Sandtable: {error}"))
}

pub(crate) struct Fonts {
    fonts: [Font; 2],
    missing: RefCell<BTreeSet<char>>,
}

impl Fonts {
    pub(crate) fn new() -> Result<Self, Diagnostic> {
        let fonts = [
            Font::new("SourceSans3-Regular", include_bytes!("../fonts/SourceSans3-Regular.ttf"))?,
            Font::new("SourceSans3-Bold", include_bytes!("../fonts/SourceSans3-Bold.ttf"))?,
        ];
        Ok(Self { fonts, missing: RefCell::default() })
    }

    pub(crate) fn of(&self, weight: Weight) -> &Font {
        &self.fonts[weight as usize]
    }

    /// The text in characters that the font has. Any other that should be seen becomes its code.
    pub(crate) fn printable(&self, text: &str, weight: Weight) -> String {
        let mut printable = String::new();
        for letter in text.nfc().filter(|&letter| !is_invisible(letter)) {
            if letter.is_whitespace() && letter != '\u{a0}' {
                printable.push(' ');
            } else if !letter.is_control() && self.of(weight).advance(letter).is_some() {
                printable.push(letter);
            } else {
                self.missing.borrow_mut().insert(letter);
                printable.push_str(&format!("[U+{:04X}]", u32::from(letter)));
            }
        }
        printable
    }

    /// The characters that have been asked for and are lacking.
    pub(crate) fn missing(&self) -> Vec<char> {
        self.missing.borrow().iter().copied().collect()
    }
}

/// Soft hyphens, joiners and the like, which have no shape of their own.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
