//! Values given from outside a file, as `name=value`.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Enum, Kind};

/// A value for a const or a parameter, still as text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setting {
    /// The const or parameter.
    pub name: String,
    /// A whole number, `true`, `false` or an enum value's name.
    pub value: String,
}

impl Setting {
    /// Pairs a name with a value.
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// Reads the value as one of the given kind.
    pub(crate) fn read(&self, kind: Kind, enums: &[Enum]) -> Result<i64, Diagnostic> {
        let text = self.value.trim();
        let refuse = |wanted: &str| {
            Diagnostic::new(format!("`{}` must be {wanted}, not `{text}`", self.name))
        };
        match kind {
            Kind::Number => {
                text.replace(['−', '–'], "-").parse::<i64>().map_err(|error| match error.kind() {
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                        refuse("a number that fits in 64 bits")
                    }
                    _ => refuse("a whole number"),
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
        match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            Some((name, value)) if !name.is_empty() && !value.is_empty() => {
                Ok(Self::new(name, value))
            }
            _ => Err(Diagnostic::new(format!("`{text}` is not of the form name=value"))),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}
