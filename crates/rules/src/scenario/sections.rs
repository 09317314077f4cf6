//! Sorts the tables of scenario.toml into sides, troop types and profiles.
//!
//! A kind's plural names a table of its troop types or its profiles, and in a side, a list of its pieces.

use sandtable_engine::{ScenarioFile, Spanned};
use sandtable_text::Diagnostic;

use super::entry::{Entry, Keys};
use super::tree::{Branches, Tree, in_order, keys};
use crate::code::{Class, Rules};

/// The keys that every scenario may have.
const FIXED: [&str; 11] = [
    "scenario", "table", "mirrored", "country", "theatre", "terrain", "markers", "labels", "state",
    "troops", "sides",
];

/// A table that has a key of its own, such as `[troops.archers]`.
pub(super) struct Section {
    pub(super) key: Spanned<String>,
    pub(super) keys: Keys,
    /// The kind that the name of the table it is in gives it.
    pub(super) kind: Option<usize>,
    /// For a side, each of its pieces, with the kind that the name of its list gives it.
    pub(super) pieces: Vec<(Option<usize>, Spanned<Keys>)>,
}

impl Section {
    pub(super) fn entry(&self) -> Entry<'_> {
        Entry { keys: &self.keys, span: self.key.span() }
    }
}

#[derive(Default)]
pub(super) struct Sections {
    pub(super) sides: Vec<Section>,
    pub(super) troops: Vec<Section>,
    pub(super) profiles: Vec<Section>,
}

struct Sorter<'a> {
    file: &'a ScenarioFile,
    rules: &'a Rules,
}

pub(super) fn read(file: &ScenarioFile, rules: &Rules) -> Result<Sections, Diagnostic> {
    let (top, sorter, mut all) =
        (file.read::<Branches>()?, Sorter { file, rules }, Sections::default());
    for (key, part) in in_order(&top) {
        let (name, kind) = (key.get_ref().as_str(), sorter.kind_named(key.get_ref()));
        match (name, part.get_ref()) {
            ("sides", _) => {
                for (key, side) in in_order(sorter.table(key, part)?) {
                    all.sides.push(sorter.side(key, side)?);
                }
            }
            ("troops", _) => all.troops.extend(sorter.sections(key, part, None)?),
            _ if FIXED.contains(&name) => {}
            _ if let Some(kind) = kind => {
                let is_a_profile = rules.kinds[kind].class == Class::Profile;
                if is_a_profile { &mut all.profiles } else { &mut all.troops }
                    .extend(sorter.sections(key, part, Some(kind))?);
            }
            // Red sits first, wherever it is written.
            (_, Tree::Table(side))
                if side.contains_key("units") || ["red", "blue"].contains(&name) =>
            {
                all.sides.insert(
                    if name == "red" { 0 } else { all.sides.len() },
                    sorter.side(key, part)?,
                );
            }
            _ => {
                let own = rules
                    .kinds
                    .iter()
                    .filter(|it| {
                        it.class == Class::Profile || it.is_marker && !FIXED.contains(&&*it.plural)
                    })
                    .map(|it| &*it.plural);
                let error = file.find("key", key, FIXED.into_iter().chain(own)).err();
                let error =
                    error.unwrap_or_else(|| file.blame(key.span(), "this key has a stray space"));
                let is_a_slip = error.advice().iter().any(|it| it.starts_with("did you mean"));
                let is_a_table = matches!(part.get_ref(), Tree::Table(_)) && !is_a_slip;
                return Err(if is_a_table {
                    error.help("if it is a side, give it `units`")
                } else {
                    error
                });
            }
        }
    }
    Ok(all)
}

impl Sorter<'_> {
    fn kind_named(&self, plural: &str) -> Option<usize> {
        self.rules.kinds.iter().position(|it| it.class != Class::Area && it.plural == plural)
    }

    fn table<'t>(
        &self,
        key: &Spanned<String>,
        part: &'t Spanned<Tree>,
    ) -> Result<&'t Branches, Diagnostic> {
        match part.get_ref() {
            Tree::Table(table) => Ok(table),
            _ => Err(self
                .file
                .blame(part.span(), format!("a table of keys is wanted here, for `{key}`"))),
        }
    }

    fn sections(
        &self,
        key: &Spanned<String>,
        part: &Spanned<Tree>,
        kind: Option<usize>,
    ) -> Result<Vec<Section>, Diagnostic> {
        let section = |(key, part): (&Spanned<String>, _)| {
            Ok(Section {
                key: key.clone(),
                keys: keys(self.table(key, part)?),
                kind,
                pieces: Vec::new(),
            })
        };
        in_order(self.table(key, part)?).into_iter().map(section).collect()
    }

    fn side(&self, key: &Spanned<String>, part: &Spanned<Tree>) -> Result<Section, Diagnostic> {
        let table = self.table(key, part)?;
        let mut side =
            Section { key: key.clone(), keys: keys(table), kind: None, pieces: Vec::new() };
        let is_a_field = |name: &str| self.rules.fields_of(Class::Side).any(|it| it.name == name);
        let kinds = self.rules.kinds.iter().enumerate();
        let kinds = kinds.filter(|(_, it)| {
            it.class == Class::Piece && it.plural != "units" && !is_a_field(&it.plural)
        });
        let lists = Vec::from_iter(
            [(None, "units")].into_iter().chain(kinds.map(|(at, it)| (Some(at), &*it.plural))),
        );
        for (key, part) in table {
            let is_of_pieces = matches!(part.get_ref(), Tree::List(all) if all.iter().any(|it| matches!(it.get_ref(), Tree::Table(_))));
            if is_of_pieces {
                self.file.find("key", key, lists.iter().map(|it| it.1))?;
            }
        }
        for (kind, name) in lists {
            let Some((key, list)) = table.get_key_value(name) else { continue };
            let Tree::List(pieces) = list.get_ref() else {
                return Err(self
                    .file
                    .blame(list.span(), format!("`{name}` is a list, in square brackets")));
            };
            for piece in pieces {
                side.pieces.push((kind, Spanned::new(piece.span(), keys(self.table(key, piece)?))));
            }
            side.keys.remove(name);
        }
        Ok(side)
    }
}
