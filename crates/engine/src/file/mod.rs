//! Reading `scenario.toml`, with errors that point into it.

mod plain;
mod quotes;
mod values;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use sandtable_text::typography::{MINUSES, SINGLE_QUOTES, is_space};
use sandtable_text::{Diagnostic, Source, closest, suggestion};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
pub use toml::Spanned;

use crate::phrasing::Phrasing;
use crate::{Measure, Unit};
use plain::{Keeping, Plain};
pub use values::{At, Inches, Outline};

/// The newest version of `scenario.toml` that this build reads.
const FORMAT: i64 = 1;

/// The `[scenario]` table, which is the same for every game.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    #[serde(rename = "format")]
    _format: i64,
    pub(crate) game: Spanned<String>,
    pub(crate) title: String,
    #[serde(default)]
    pub(crate) summary: String,
    #[serde(default)]
    pub(crate) credit: String,
    #[serde(default)]
    pub(crate) group: String,
    #[serde(default)]
    pub(crate) real_dice: bool,
    #[serde(default)]
    unit: Unit,
    scale: Option<Spanned<f64>>,
    #[serde(default)]
    names: BTreeMap<Spanned<String>, String>,
}

/// A scenario's `scenario.toml`.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub(crate) source: Source,
    pub(crate) header: Header,
    plain: Plain,
}

impl ScenarioFile {
    /// Reads the `[scenario]` table; the rest is for the game.
    pub fn new(source: Source) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Top<T> {
            scenario: Option<T>,
        }
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<i64>>,
        }
        source.check_size()?;
        let plain = Plain::of(&source, Keeping::default())?;
        // The version is read alone, since a later format may have keys that this one lacks.
        let format = plain.parse::<Top<Version>>()?.scenario.and_then(|it| it.format);
        if let Some(format) = format.filter(|it| !(1..=FORMAT).contains(it.get_ref())) {
            let message = format!("this Sandtable reads scenario format {FORMAT}, not {format}");
            let error = plain.place(Diagnostic::new(message), format.span());
            return Err(error.help("a scenario from a newer Sandtable needs that version"));
        }
        let header = plain.parse::<Top<Header>>()?.scenario.ok_or_else(|| no_header(&plain))?;
        let marks = header.unit != Unit::Inches;
        let plain =
            if marks { Plain::of(&source, Keeping { marks, comments: false })? } else { plain };
        let file = Self { source, header, plain };
        if let Some(scale) =
            file.header.scale.as_ref().filter(|it| !(0.1..=4.0).contains(it.get_ref()))
        {
            return Err(file.blame(scale.span(), "`scale` must be from 0.1 to 4"));
        }
        if let Some(name) =
            file.header.names.keys().find(|it| !it.get_ref().starts_with(char::is_alphabetic))
        {
            return Err(file.blame(name.span(), "only a word can be replaced"));
        }
        Ok(file)
    }

    /// How its lengths are typed and shown.
    pub fn measure(&self) -> Measure {
        Measure {
            unit: self.header.unit,
            scale: self.header.scale.as_ref().map_or(1.0, |it| *it.get_ref()),
        }
    }

    /// Whether it has `names` of its own for the game's words.
    pub fn has_names(&self) -> bool {
        !self.header.names.is_empty()
    }

    /// Refuses a name that is a slip for a word of `said`, which is most of what the game says.
    pub(crate) fn check_names(&self, said: impl FnOnce() -> String) -> Result<(), Diagnostic> {
        if !self.has_names() {
            return Ok(());
        }
        let (said, is_a_gap) = (said(), |it: char| !it.is_alphabetic());
        let words = BTreeSet::from_iter(said.split(is_a_gap));
        for name in self.header.names.keys() {
            let is_said = |word: &str| {
                let forms = [word, &format!("{word}s")];
                words.iter().any(|it| forms.iter().any(|form| it.eq_ignore_ascii_case(form)))
            };
            let unsaid = name.get_ref().split(is_a_gap).find(|it| !is_said(it));
            if let Some((word, near)) =
                unsaid.and_then(|it| Some((it, closest(it, words.iter().copied())?)))
            {
                let error = self.blame(name.span(), format!("the game never says `{word}`"));
                return Err(
                    error.help(format!("did you mean `{}`?", name.get_ref().replace(word, near)))
                );
            }
        }
        Ok(())
    }

    pub(crate) fn phrasing(&self) -> Phrasing {
        let names = self.header.names.iter().map(|it| (it.0.get_ref().clone(), it.1.clone()));
        Phrasing::new(self.measure(), names.collect())
    }

    /// A scenario's text as strict TOML, with its comments.
    pub fn strict(source: &Source) -> Result<String, Diagnostic> {
        let marks = Self::new(source.clone()).is_ok_and(|it| it.header.unit != Unit::Inches);
        let plain = Plain::of(source, Keeping { marks, comments: true })?;
        plain.parse::<IgnoredAny>()?;
        Ok(plain.into_text())
    }

    /// The bytes of the text that something was read from, given its span.
    pub fn written(&self, span: Range<usize>) -> Range<usize> {
        self.plain.written(span)
    }

    /// Which game it is a scenario of.
    pub fn game(&self) -> &Spanned<String> {
        &self.header.game
    }

    /// The whole file as the game's own type, which must allow the key `scenario`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        self.plain.parse()
    }

    /// An error that points at part of the file, given the span of something that was read.
    pub fn blame(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        self.plain.place(Diagnostic::new(message), span)
    }

    /// Where `name` stands among `known`, or an error that suggests the nearest.
    pub fn find<'a>(
        &self,
        what: &str,
        name: &Spanned<String>,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Result<usize, Diagnostic> {
        let known: Vec<_> = known.into_iter().collect();
        let alike = || {
            let wanted = look(name.get_ref());
            known.iter().position(|known| look(known) == wanted)
        };
        known.iter().position(|known| known == name.get_ref()).or_else(alike).ok_or_else(|| {
            self.blame(name.span(), format!("there is no {what} called `{name}`"))
                .help(suggestion(name.get_ref(), &known))
        })
    }
}

fn no_header(plain: &Plain) -> Diagnostic {
    let keys: BTreeMap<Spanned<String>, IgnoredAny> = plain.parse().unwrap_or_default();
    match keys.keys().find(|key| closest(key.get_ref(), ["scenario"]).is_some()) {
        Some(key) => plain.place(wording::unknown_key(key.get_ref(), &["scenario"]), key.span()),
        None => plain.place(Diagnostic::new("`scenario` is missing here"), 0..0).help(
            "every scenario.toml has a `[scenario]` table, with `format`, `game` and `title`",
        ),
    }
}

/// A name with every kind of space, dash and apostrophe made the same.
fn look(name: &str) -> String {
    let plain = |c| match c {
        _ if is_space(c) => ' ',
        _ if MINUSES.contains(&c) => '-',
        _ if SINGLE_QUOTES.contains(&c) => '\'',
        _ => c,
    };
    name.trim().chars().map(plain).collect()
}
