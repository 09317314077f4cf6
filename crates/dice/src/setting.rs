//! Values given from outside a file, as `name=value`.

use std::num::IntErrorKind;
use std::str::FromStr;

use derive_more::Display;
use sandtable_text::typography::{
    Takes, doubtful_number, has_thousands_comma, length, plain_value, tidy, unquoted,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Diagnostic, Enum, Kind};

/// A value for a const or a parameter, still as text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, TS)]
#[serde(from = "Typed")]
#[display("{name}={value}")]
pub struct Setting {
    /// The const or parameter.
    pub name: String,
    /// A number, a length, `true`, `false` or an enum value's name.
    pub value: String,
}

#[derive(Deserialize)]
struct Typed {
    name: String,
    value: String,
}

impl From<Typed> for Setting {
    fn from(Typed { name, value }: Typed) -> Self {
        Self::new(name, value)
    }
}

impl Setting {
    /// Pairs a name with a value, each in its plain form: `12"` is kept as `12`, and `−1` as `-1`.
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: tidy(&name.into()).trim().to_owned(), value: plain_value(&value.into()) }
    }

    /// Reads the value as one of the given kind.
    pub(crate) fn read(&self, kind: Kind, enums: &[Enum]) -> Result<i64, Diagnostic> {
        let text = self.value.trim();
        let refuse = |wanted: &str| {
            Diagnostic::new(format!("`{}` must be {wanted}, not `{text}`", self.name))
        };
        let explained = |error: Diagnostic, takes| match doubtful_number(
            text.trim_start_matches(['-', '+']),
            takes,
        ) {
            Some((_, doubt)) => error.help(doubt.message()).help(doubt.advice().concat()),
            None => error,
        };
        match kind {
            Kind::Number => text.parse::<i64>().map_err(|error| {
                if matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) {
                    return refuse("a number that fits in 64 bits");
                }
                explained(refuse("a whole number"), Takes::WholeNumbers)
            }),
            Kind::Length => {
                let exact = length(text).filter(|it| it.0 == text.len()).map(|it| it.1);
                let inches = || text.parse::<i32>().ok().map(|inches| i64::from(inches) * 1000);
                exact.or_else(inches).ok_or_else(|| {
                    explained(refuse("a length, such as 12, 7.5 or 20cm"), Takes::SomeDecimals)
                })
            }
            Kind::Truth => match text {
                "true" => Ok(1),
                "false" => Ok(0),
                _ => Err(refuse("`true` or `false`")),
            },
            Kind::Enum(id) => {
                let Enum { name, values, .. } = &enums[id.0 as usize];
                let bare = text.strip_prefix(name).and_then(|rest| rest.strip_prefix('.'));
                let bare = bare.unwrap_or(text);
                let index = values.iter().position(|value| value == bare).ok_or_else(|| {
                    refuse(&format!("a value of `{name}`"))
                        .suggest(bare, values.iter().map(String::as_str))
                })?;
                Ok(index as i64)
            }
        }
    }
}

impl FromStr for Setting {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let setting = unquoted(text).split_once('=').map(|(name, value)| Self::new(name, value));
        let Some(setting) = setting.filter(|it| !it.name.is_empty() && !it.value.is_empty()) else {
            return Err(Diagnostic::new(format!("`{text}` is not of the form name=value")));
        };
        // Where a list is allowed, `1,000` would otherwise pass for 1 and 0.
        let value = &setting.value;
        let after_signs = value.match_indices([',', '.', '-', ':', ' ']).map(|(at, _)| at + 1);
        let mut numbers = [0].into_iter().chain(after_signs).map(|at| &value[at..]);
        match numbers
            .find(|it| has_thousands_comma(it))
            .and_then(|it| doubtful_number(it, Takes::WholeNumbers))
        {
            Some((_, doubt)) => Err(doubt),
            None => Ok(setting),
        }
    }
}
