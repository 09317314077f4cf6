//! A tally's `scenario.toml`: the names of what is on the table.

use sandtable_engine::{Rulebook, ScenarioFile, Spanned};
use sandtable_text::Diagnostic;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::alamo::in_play::{InPlay, OF_ANY_FORT};
use crate::alamo::scenario::{
    Amount, Amounts, Calibre, MOST_SEATS_A_SIDE, Settings, Stated, Strength, check_keys,
};
use crate::alamo::sheet::{Kit, MARKSMAN};

pub(super) const TEXIANS_KEY: &str = "texians";
pub(super) const MASTER_KEY: &str = "master";

/// Each entry of a list is a button on a phone.
const MOST_IN_A_LIST: usize = 40;

type List<T> = Spanned<Vec<Spanned<T>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "scenario")]
    _header: IgnoredAny,
    columns: List<Column>,
    flags: List<Flag>,
    heroes: Option<List<Hero>>,
    rooms: Option<List<String>>,
    guns: Option<List<Gun>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Column {
    pub key: Spanned<String>,
    pub name: String,
    units: Stated,
    figures: Stated,
    sappers: Stated,
    ladders: Stated,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a flag is a name, or has a `name` and `points`"
)]
enum Flag {
    Named(String),
    Worth { name: String, points: Amount },
}

impl Flag {
    fn name(&self) -> &String {
        let (Self::Named(name) | Self::Worth { name, .. }) = self;
        name
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hero {
    name: String,
    #[serde(default)]
    may_be_ill: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gun {
    pub name: String,
    pub kind: Calibre,
}

pub(super) struct Roster {
    pub columns: Vec<Column>,
    pub strengths: Vec<Strength>,
    pub flags: Vec<String>,
    pub flag_points: Vec<i64>,
    pub heroes: Vec<String>,
    /// The Hero who may be bedridden.
    pub patient: Option<usize>,
    pub rooms: Vec<String>,
    pub guns: Vec<Gun>,
    /// Whether it is the Alamo itself, and no other stand by its rules.
    is_the_mission: bool,
}

impl Roster {
    pub(super) fn read(
        source: &ScenarioFile,
        settings: &Settings,
        rules: &Rulebook,
    ) -> Result<Self, Diagnostic> {
        let file: File = source.read()?;
        check_columns(source, &file.columns)?;
        if file.flags.get_ref().is_empty() {
            return Err(source.blame(file.flags.span(), "there must be a flag to fight for"));
        }
        let patient = find_patient(source, file.heroes.as_ref())?;
        let heroes = named(source, "Heroes", file.heroes, |hero| &hero.name)?;
        settings.plain_texians(heroes.len(), rules)?;
        let (amounts, columns) = (
            Amounts { source, settings, rules },
            file.columns.get_ref().iter().map(Spanned::get_ref),
        );
        let points = |flag: &Spanned<Flag>| {
            amounts.flag_points(&match flag.get_ref() {
                Flag::Named(_) => None,
                Flag::Worth { points, .. } => Some(Spanned::new(flag.span(), points.clone())),
            })
        };
        Ok(Self {
            strengths: amounts.strengths(
                columns.map(|it| [&it.units, &it.figures, &it.sappers, &it.ladders]),
                0,
            )?,
            flag_points: file.flags.get_ref().iter().map(points).collect::<Result<_, _>>()?,
            is_the_mission: !source.has_names(),
            columns: named(source, "columns", Some(file.columns), |column| &column.name)?,
            flags: named(source, "flags", Some(file.flags), Flag::name)?
                .iter()
                .map(|it| it.name().clone())
                .collect(),
            heroes: heroes.into_iter().map(|hero| hero.name).collect(),
            patient,
            rooms: named(source, "rooms", file.rooms, |name| name)?,
            guns: named(source, "guns", file.guns, |gun| &gun.name)?,
        })
    }

    pub(super) fn kit<'a>(&'a self, settings: &'a Settings) -> Kit<'a> {
        Kit {
            settings,
            heroes: self.heroes.clone(),
            patient: self.patient,
            columns: self.columns.iter().map(|column| column.name.clone()).collect(),
            guns: self.guns.iter().map(|gun| gun.kind).collect(),
            flags: self.flags.clone(),
            flag_points: self.flag_points.clone(),
            strengths: &self.strengths,
            marksmen: self.heroes.iter().filter(|it| *it == MARKSMAN).cloned().collect(),
            riflemen: Vec::new(),
        }
    }

    pub(super) fn in_play(&self, settings: &Settings) -> InPlay {
        let mut in_play = self.kit(settings).in_play(true);
        in_play.extend(OF_ANY_FORT.into_iter().chain(self.is_the_mission.then_some("mission")));
        in_play
    }

    /// The guns whose full shots are counted.
    pub(super) fn big_guns(&self) -> impl Iterator<Item = &str> {
        let big = self.guns.iter().filter(|gun| gun.kind == Calibre::EighteenPounder);
        big.map(|gun| gun.name.as_str())
    }
}

fn check_columns(source: &ScenarioFile, columns: &List<Column>) -> Result<(), Diagnostic> {
    let keys: Vec<_> = columns.get_ref().iter().map(|column| &column.get_ref().key).collect();
    if !(1..=MOST_SEATS_A_SIDE).contains(&keys.len()) {
        let message = format!("there must be from 1 to {MOST_SEATS_A_SIDE} columns");
        return Err(source.blame(columns.span(), message));
    }
    match keys.iter().find(|key| [TEXIANS_KEY, MASTER_KEY].contains(&key.get_ref().as_str())) {
        Some(key) => Err(source.blame(key.span(), format!("`{key}` is the key of another seat"))),
        None => check_keys(source, &keys),
    }
}

fn find_patient(
    source: &ScenarioFile,
    heroes: Option<&List<Hero>>,
) -> Result<Option<usize>, Diagnostic> {
    let heroes = heroes.into_iter().flat_map(Spanned::get_ref).enumerate();
    let mut frail = heroes.filter(|(_, hero)| hero.get_ref().may_be_ill);
    match (frail.next(), frail.next()) {
        (_, Some((_, second))) => Err(source.blame(second.span(), "only one Hero may be ill")),
        (first, None) => Ok(first.map(|(hero, _)| hero)),
    }
}

/// The entries of a list, which the game master must be able to tell apart by name.
fn named<T>(
    source: &ScenarioFile,
    what: &str,
    list: Option<List<T>>,
    name_of: impl Fn(&T) -> &String,
) -> Result<Vec<T>, Diagnostic> {
    let entries = list.map(Spanned::into_inner).unwrap_or_default();
    for (at, entry) in entries.iter().enumerate() {
        let name = name_of(entry.get_ref());
        let fault = if at == MOST_IN_A_LIST {
            format!("there may be at most {MOST_IN_A_LIST} {what}")
        } else if name.trim().is_empty() {
            "this needs a name".to_owned()
        } else if entries[..at].iter().any(|earlier| name_of(earlier.get_ref()) == name) {
            format!("two {what} are called `{name}`")
        } else {
            continue;
        };
        return Err(source.blame(entry.span(), fault));
    }
    Ok(entries.into_iter().map(Spanned::into_inner).collect())
}
