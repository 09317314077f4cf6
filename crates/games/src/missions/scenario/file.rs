//! `scenario.toml` as it is written. `docs/writing-missions.md` says what each key means.

use sandtable_engine::{At, Inches, Spanned};
use sandtable_table::Length;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::mission::{CountdownRule, Tie};
use crate::missions::role::Role;
use sandtable_kit::landscape::Theatre;
use sandtable_kit::zone::Edge;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "scenario")]
    _header: IgnoredAny,
    pub table: Spanned<At>,
    pub missions: Spanned<Vec<MissionEntry>>,
    #[serde(default)]
    pub theatre: Vec<Spanned<Theatre>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MissionEntry {
    pub name: Spanned<String>,
    pub briefing: String,
    pub rules: Option<Spanned<String>>,
    pub first: Option<Role>,
    #[serde(default)]
    pub tie: Tie,
    #[serde(default)]
    pub attacker: ForceEntry,
    #[serde(default)]
    pub defender: ForceEntry,
    pub objectives: Option<ObjectivesEntry>,
    #[serde(default)]
    pub breakthrough: bool,
    #[serde(default)]
    pub countdown: Vec<Spanned<CountdownRule>>,
    pub across: Option<LayoutEntry>,
    pub along: Option<LayoutEntry>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ForceEntry {
    pub points: Option<Spanned<String>>,
    pub markers: Option<Spanned<usize>>,
    pub support: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ObjectivesEntry {
    pub count: Spanned<usize>,
    pub apart: Option<Width>,
    #[serde(default)]
    pub notable: bool,
    #[serde(default)]
    pub jump_off: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayoutEntry {
    pub attacker: HomeEntry,
    pub defender: HomeEntry,
    pub objectives: Option<Spanned<ZoneEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HomeEntry {
    pub edges: Spanned<Vec<Edge>>,
    pub start: Option<Spanned<Vec<Spanned<ZoneEntry>>>>,
    pub line: Option<Spanned<Inches>>,
    pub free_moves: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ZoneEntry {
    pub north: Option<Band>,
    pub east: Option<Band>,
    pub south: Option<Band>,
    pub west: Option<Band>,
    pub margin: Option<Width>,
    pub middle: Option<Width>,
}

/// A length that is not less than nothing.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Inches")]
pub(super) struct Width(pub Length);

impl TryFrom<Inches> for Width {
    type Error = &'static str;

    fn try_from(Inches(length): Inches) -> Result<Self, Self::Error> {
        if length < Length::ZERO {
            Err("this cannot be less than 0 inches")
        } else {
            Ok(Self(length))
        }
    }
}

/// The least and the most distance from an edge.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Inches>")]
pub(super) struct Band(pub Inches, pub Inches);

impl TryFrom<Vec<Inches>> for Band {
    type Error = &'static str;

    fn try_from(numbers: Vec<Inches>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [near, far] if near.0.as_mils() >= 0 && near.0 <= far.0 => Ok(Self(near, far)),
            _ => Err("give the least and then the most inches from that edge, as in [12, 18]"),
        }
    }
}
