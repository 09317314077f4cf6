//! Lengths, points and shapes, as every game's `scenario.toml` writes them.

use std::fmt;

use sandtable_table::{Length, Point, Polygon};
use sandtable_text::typography::{Takes, amount, doubtful_number, inch_mark, plain_value};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Measure;

/// A length as a scenario writes it: in its own unit, as in `12.5` or `12½`, or with one, as in `30cm`.
#[derive(Clone, Copy, Debug)]
pub struct Inches(pub Length);

fn of_inches<E: de::Error>(inches: f64) -> Result<Inches, E> {
    if (-10_000.0..=10_000.0).contains(&inches) {
        Ok(Inches(Length::mils((inches * 1000.0).round() as i32)))
    } else {
        Err(E::custom(format!("{inches} inches is beyond any table")))
    }
}

struct InchesVisitor;

impl Visitor<'_> for InchesVisitor {
    type Value = Inches;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of inches")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Inches, E> {
        of_inches(number / Measure::being_read().per_inch())
    }

    fn visit_i64<E: de::Error>(self, inches: i64) -> Result<Inches, E> {
        self.visit_f64(inches as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Inches, E> {
        if let Some((length, number)) = amount(text.trim()) {
            let (unit, scale) = (text.trim()[length..].trim_start(), Measure::being_read().scale);
            let to_the_inch = match unit {
                "" => return self.visit_f64(number),
                "cm" => Some(2.54),
                "mm" => Some(25.4),
                _ => (inch_mark(unit) == unit.len() || ["in", "inch", "inches"].contains(&unit))
                    .then_some(1.0),
            };
            if let Some(to_the_inch) = to_the_inch {
                return of_inches(number / to_the_inch / scale);
            }
        }
        let plain = plain_value(text);
        match (plain.parse(), doubtful_number(plain.trim_start_matches('-'), Takes::SomeDecimals)) {
            (Ok(inches), _) => self.visit_f64(inches),
            (_, Some((_, doubt))) => {
                Err(E::custom(format!("{}: {}", doubt.message(), doubt.advice().concat())))
            }
            _ => Err(E::custom(format!("`{text}` is not a number of inches, such as 12.5"))),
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
