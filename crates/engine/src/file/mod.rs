//! Reading `scenario.toml`, with errors that point into it.

mod typography;

use std::fmt;
use std::ops::Range;

use sandtable_dice::{Diagnostic, Source, closest};
use sandtable_table::{Length, Point, Polygon};
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer};
pub use toml::Spanned;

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
    pub(crate) real_dice: bool,
}

/// A scenario's `scenario.toml`.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub(crate) source: Source,
    pub(crate) header: Header,
}

impl ScenarioFile {
    /// Reads the `[scenario]` table; the rest is for the game.
    pub fn new(source: Source) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Top<T> {
            scenario: T,
        }
        #[derive(Deserialize)]
        struct Version {
            format: Spanned<i64>,
        }
        // The version is read alone, since a later format may have keys that this one lacks.
        let format = parse::<Top<Version>>(&source)?.scenario.format;
        if !(1..=FORMAT).contains(format.get_ref()) {
            let message = format!("this Sandtable reads scenario format {FORMAT}, not {format}");
            let error = Diagnostic::new(message).at(&source, format.span());
            return Err(error.help("a scenario from a newer Sandtable needs that version"));
        }
        let header = parse::<Top<Header>>(&source)?.scenario;
        Ok(Self { source, header })
    }

    /// Which game it is a scenario of.
    pub fn game(&self) -> &Spanned<String> {
        &self.header.game
    }

    /// The whole file as the game's own type, which must allow the key `scenario`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        parse(&self.source)
    }

    /// An error that points at part of the file.
    pub fn blame(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message.into()).at(&self.source, span)
    }

    /// Where `name` stands among `known`, or an error that suggests the nearest.
    pub fn find<'a>(
        &self,
        what: &str,
        name: &Spanned<String>,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Result<usize, Diagnostic> {
        let known: Vec<_> = known.into_iter().collect();
        known.iter().position(|known| known == name.get_ref()).ok_or_else(|| {
            self.blame(name.span(), format!("there is no {what} called `{name}`"))
                .help(suggestion(name.get_ref(), &known))
        })
    }
}

fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the choices are: {}", known.join(", ")),
    }
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, Diagnostic> {
    toml::from_str(&typography::straightened(source.text())).map_err(|error| {
        let message = error.message();
        let at =
            |message: String| Diagnostic::new(message).at(source, error.span().unwrap_or(0..0));
        // Serde puts the unknown word in backquotes, and then each word that it expected.
        let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
        match (message.split(" `").next(), &quoted[..]) {
            (Some("unknown field"), [word, known @ ..]) => {
                at(format!("`{word}` is not a key here")).help(suggestion(word, known))
            }
            (Some("unknown variant"), [word, known @ ..]) => {
                at(format!("`{word}` is not a choice here")).help(suggestion(word, known))
            }
            (Some("missing field"), [word]) => at(format!("`{word}` is missing here")),
            _ => at(in_plain_words(message, source.text(), error.span().unwrap_or(0..0))),
        }
    })
}

/// The TOML reader speaks to programmers, and guesses at a bare word from its first letter.
fn in_plain_words(message: &str, text: &str, span: Range<usize>) -> String {
    let word = text.get(span.clone()).unwrap_or_default().trim();
    let is_number = |word: &str| word.parse::<f64>().is_ok_and(f64::is_finite);
    let unread = ["must be quoted", "invalid boolean", "invalid float"]
        .iter()
        .any(|it| message.contains(it));
    if unread && word.contains(' ') && word.split_whitespace().all(is_number) {
        return "a comma is missing between these numbers".to_owned();
    }
    if unread && word.starts_with(char::is_alphabetic) {
        return format!("text goes in quotes, as in \"{word}\"");
    }
    let line = text.get(..span.start).and_then(|before| before.lines().last()).unwrap_or_default();
    if message.contains("basic string") && line.contains(['“', '”']) {
        return "this text begins with a straight quote, and must end with one".to_owned();
    }
    match message.rsplit_once("expected ") {
        Some((found, "i32" | "i64")) => format!("{found}expected a whole number"),
        Some((found, "u8" | "u16" | "u32" | "u64" | "usize")) => {
            format!("{found}expected a whole number from 0 up")
        }
        _ => message.to_owned(),
    }
}

/// A length as a scenario writes it: inches, as a number or as text such as `'12"'`.
#[derive(Clone, Copy, Debug)]
pub struct Inches(pub Length);

struct InchesVisitor;

impl Visitor<'_> for InchesVisitor {
    type Value = Inches;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of inches")
    }

    fn visit_f64<E: de::Error>(self, inches: f64) -> Result<Inches, E> {
        if (-10_000.0..=10_000.0).contains(&inches) {
            Ok(Inches(Length::mils((inches * 1000.0).round() as i32)))
        } else {
            Err(E::custom(format!("{inches} inches is beyond any table")))
        }
    }

    fn visit_i64<E: de::Error>(self, inches: i64) -> Result<Inches, E> {
        self.visit_f64(inches as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Inches, E> {
        match text.trim().trim_end_matches(['"', '”', '″']).trim_end().parse() {
            Ok(inches) => self.visit_f64(inches),
            Err(_) => Err(E::custom(format!("`{text}` is not a number of inches, such as 12.5"))),
        }
    }
}

impl<'de> Deserialize<'de> for Inches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(InchesVisitor)
    }
}

/// A point as a scenario writes it: `[east, south]`, in inches.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<Inches>")]
pub struct At(pub Point);

impl TryFrom<Vec<Inches>> for At {
    type Error = &'static str;

    fn try_from(numbers: Vec<Inches>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [Inches(x), Inches(y)] => Ok(Self(Point::new(x, y))),
            _ => Err("a point is two numbers: [inches east, inches south]"),
        }
    }
}

/// A shape as a scenario writes it: two opposite corners of a rectangle, or each corner in turn.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<At>")]
pub struct Outline(pub Polygon);

impl TryFrom<Vec<At>> for Outline {
    type Error = &'static str;

    fn try_from(corners: Vec<At>) -> Result<Self, Self::Error> {
        match corners[..] {
            [] | [_] => Err("a shape is two opposite corners, or three or more corners in turn"),
            [At(a), At(b)] => Ok(Self(Polygon::rectangle(a, b))),
            _ if corners.len() > 200 => Err("a shape may have at most 200 corners"),
            _ => Ok(Self(Polygon::new(corners.into_iter().map(|At(point)| point).collect()))),
        }
    }
}
