//! Reads a text game's scenario.toml: the ground, the troop types and the forces.

mod entry;
mod example;
mod pieces;
mod sections;
mod theatre;
mod tree;

use crate::kinds::Field;
use crate::table::Profile;
use sandtable_dice::RollId;

use sandtable_engine::scene::{Label, Surface, Symbol};
use sandtable_engine::{At, Inches, Outline, ScenarioFile, Seat, Spanned};
use sandtable_kit::{Drawn, mirrored};
use sandtable_table::{Angle, Length, Point, Polygon};
use sandtable_text::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

use crate::code::{Class, Rules};
use crate::table::{Layout, Patch, SideInfo, Table, Troop};
use crate::words::{snake, title};
use entry::{Entry, Keys, Reader};

pub(crate) use example::for_example;
use sections::{Section, Sections};

const MOST_SIDES: usize = 8;
const MOST_SEATS: usize = 24;
const MOST_TERRAIN: usize = 2000;
const MOST_TROOPS: usize = 300;

#[derive(Deserialize)]
struct File {
    table: Spanned<At>,
    #[serde(default)]
    mirrored: bool,
    country: Option<Spanned<String>>,
    #[serde(default)]
    theatre: Vec<sandtable_kit::landscape::Theatre>,
    #[serde(default)]
    terrain: Vec<Spanned<Keys>>,
    #[serde(default)]
    markers: Vec<Spanned<Keys>>,
    #[serde(default)]
    labels: Vec<LabelEntry>,
    #[serde(default)]
    state: Keys,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LabelEntry {
    text: String,
    at: At,
    #[serde(default)]
    turned: Angle,
}

/// A symbol or a surface, by the name that it has in JSON.
pub(crate) fn look_named<T: Copy + Serialize>(name: &str, all: &[T]) -> Result<T, Diagnostic> {
    let names = Vec::from_iter(
        all.iter().map(|it| serde_json::to_string(it).unwrap_or_default().replace('"', "")),
    );
    names.iter().position(|it| it == name).map(|at| all[at]).ok_or_else(|| {
        Diagnostic::new(format!("there is no look called `{name}`"))
            .help(format!("the choices are: {}", names.join(", ")))
    })
}

fn listed(entry: &Spanned<Keys>) -> Entry<'_> {
    Entry { keys: entry.get_ref(), span: entry.span() }
}

/// What scenario.toml names of the rules.
#[derive(Default)]
pub(crate) struct Named {
    pub(crate) consts: Vec<usize>,
    /// Each roll, with the one that it stands in for.
    pub(crate) rolls: Vec<(RollId, RollId)>,
}

pub(crate) fn read(source: &ScenarioFile, rules: &Rules) -> Result<(Table, Named), Diagnostic> {
    let Sections { sides, troops: own_troops, profiles } = sections::read(source, rules)?;
    let file: File = source.read()?;
    let size = file.table.get_ref().0;
    if [size.x, size.y].iter().any(|side| !(Length::inches(6)..=Length::inches(300)).contains(side))
    {
        return Err(
            source.blame(file.table.span(), "each side of the table must be from 6 to 300 inches")
        );
    }
    let mut troops = Troop::of_each_kind(rules);
    let excess = [
        (sides.get(MOST_SIDES).map(|it| it.key.span()), MOST_SIDES, "sides"),
        (own_troops.get(MOST_TROOPS).map(|it| it.key.span()), MOST_TROOPS, "troop types"),
        (profiles.get(MOST_TROOPS).map(|it| it.key.span()), MOST_TROOPS, "profiles"),
        (file.terrain.get(MOST_TERRAIN).map(Spanned::span), MOST_TERRAIN, "pieces of terrain"),
    ];
    if let Some((span, most, what)) =
        excess.into_iter().find_map(|(span, most, what)| Some((span?, most, what)))
    {
        return Err(source.blame(span, format!("a scenario may have at most {most} {what}")));
    }
    // A troop type hides the kind that has its name.
    let is_own = |key: &str| own_troops.iter().any(|it| it.key.get_ref() == key);
    let hidden = troops
        .iter_mut()
        .filter(|it| rules.kinds[it.kind].class != Class::Piece || is_own(&it.key));
    hidden.for_each(|it| it.key.insert(0, '_'));
    let key_of = |section: &Section| section.key.get_ref().clone();
    let mut reader = Reader {
        file: source,
        rules,
        sides: sides.iter().map(key_of).collect(),
        troops: troops
            .iter()
            .map(|it| it.key.clone())
            .chain(own_troops.iter().map(key_of))
            .collect(),
        profiles: profiles.iter().map(|it| (key_of(it), it.kind.unwrap_or(0))).collect(),
        named: Named::default(),
    };
    for section in &own_troops {
        let mut troop = reader.troop(section)?;
        // Two tables may each have a type of one name, which a saved game must tell apart.
        while troops.iter().any(|it| it.key == troop.key) {
            troop.key.push('*');
        }
        troops.push(troop);
    }
    let profiles = profiles.iter().map(|it| reader.profile(it)).collect::<Result<_, _>>()?;
    let values = reader.values(&Entry { keys: &file.state, span: 0..0 }, Class::Table, 0, &[])?;
    let mut layout = Layout {
        size,
        theatre: reader.theatre(file.country, file.theatre)?,
        patches: Vec::new(),
        sides: Vec::new(),
        teams: Vec::new(),
        seats: Vec::new(),
        troops,
        profiles,
        values,
    };
    sides.iter().try_for_each(|it| reader.side(it.key.get_ref(), &it.entry(), &mut layout))?;
    if layout.teams.len() < 2 {
        let error = source.blame(
            sides.first().map_or(0..0, |it| it.key.span()),
            "a game needs two sides that are not in one team",
        );
        return Err(error.help("give each a table, such as `[sides.red]`"));
    }
    for entry in &file.terrain {
        let patch = reader.patch(&listed(entry), size)?;
        let image = Patch::new(patch.name.clone(), patch.kind, mirrored(&patch.outline, size));
        let is_its_own_image = image.middle == patch.middle
            && image.outline.corners().iter().all(|it| patch.outline.corners().contains(it));
        layout.patches.extend(
            (file.mirrored && !is_its_own_image)
                .then(|| Patch { values: patch.values.clone(), is_an_image: true, ..image })
                .into_iter()
                .chain([patch]),
        );
    }
    let mut table = Table::new(rules, layout);
    table.labels = file
        .labels
        .into_iter()
        .map(|it| Label { text: it.text, at: it.at.0, turned: it.turned, leads_to: None })
        .collect();
    reader.bind_names(&mut table)?;
    // Every side's units come before any side's other pieces.
    for is_a_unit in [true, false] {
        for (side, section) in sides.iter().enumerate() {
            for (kind, piece) in section.pieces.iter().filter(|it| it.0.is_none() == is_a_unit) {
                reader.pieces(&listed(piece), (Some(side), *kind), false, &mut table)?;
            }
        }
    }
    file.markers.iter().try_for_each(|marker| {
        reader.pieces(&listed(marker), (None, None), file.mirrored, &mut table)
    })?;
    Ok((table, reader.named))
}

impl Reader<'_> {
    /// The kind that an entry names, among those that pass a test. If only one does, it need not.
    pub(super) fn kind(
        &self,
        entry: &Entry,
        what: &str,
        is_such: impl Fn(&crate::kinds::Kind) -> bool,
    ) -> Result<usize, Diagnostic> {
        let kinds = Vec::from_iter(
            (1..self.rules.kinds.len()).filter(|&kind| is_such(&self.rules.kinds[kind])),
        );
        let names = Vec::from_iter(kinds.iter().map(|&kind| snake(&self.rules.kinds[kind].name)));
        let units = Vec::from_iter(kinds.iter().filter(|&&kind| {
            self.rules.kinds[kind].class == Class::Piece && !self.rules.kinds[kind].is_marker
        }));
        match (self.get::<String>(entry, "kind")?, &kinds[..], &units[..]) {
            (Some(name), ..) => {
                let name = Spanned::new(name.span(), snake(name.get_ref()));
                Ok(kinds[self.file.find(what, &name, names.iter().map(String::as_str))?])
            }
            (None, &[only], _) | (None, _, &[&only]) => Ok(only),
            _ => Err(self
                .file
                .blame(entry.span.clone(), "`kind` is missing here")
                .help(format!("the choices are: {}", names.join(", ")))),
        }
    }

    fn profile(&mut self, section: &Section) -> Result<Profile, Diagnostic> {
        let (key, entry, kind) =
            (section.key.get_ref(), &section.entry(), section.kind.unwrap_or(0));
        let has_a_field = self.rules.fields_of(Class::Profile).any(|it| it.name == "about");
        let own = &["name", "about"][..2 - usize::from(has_a_field)];
        let values = self.values(entry, Class::Profile, kind, own)?;
        let is_missing = |(index, field): &(usize, &Field)| {
            field.class == Class::Profile
                && field.declared(kind).is_some_and(|it| it.is_required)
                && values.iter().all(|it| it.0 != *index)
        };
        if let Some((_, field)) = self.rules.fields.iter().enumerate().find(is_missing) {
            return Err(self
                .file
                .blame(entry.span.clone(), format!("`{}` is missing here", field.name)));
        }
        if key.is_empty()
            || !key.chars().all(|it| it.is_alphanumeric() || it == '_')
                && self.rules.measures_each(kind)
        {
            let error = self.file.blame(
                entry.span.clone(),
                "this key names a metric, so it takes only letters, digits and _",
            );
            return Err(error.help("any words may go in `name`"));
        }
        let name = self.plain(entry, "name")?.unwrap_or_else(|| title(key));
        let about = if has_a_field { None } else { self.plain(entry, "about")? };
        Ok(Profile { key: key.clone(), name, about: about.unwrap_or_default(), kind, values })
    }

    fn troop(&mut self, section: &Section) -> Result<Troop, Diagnostic> {
        const OWN: [&str; 4] = ["kind", "name", "look", "symbol"];
        let (key, entry) = (section.key.get_ref(), &section.entry());
        self.refuse_strange_keys(entry, Class::Piece, &OWN)?;
        let kind = match section.kind.filter(|_| !entry.keys.contains_key("kind")) {
            Some(kind) => kind,
            None => self.kind(entry, "kind of unit", |kind| kind.class == Class::Piece)?,
        };
        let look = |name: Spanned<String>| {
            look_named(name.get_ref(), Symbol::ALL).map_err(|why| {
                self.file.blame(name.span(), why.message()).help(why.advice().concat())
            })
        };
        Ok(Troop {
            key: key.to_owned(),
            name: self.plain(entry, "name")?.unwrap_or_else(|| title(key)),
            kind,
            symbol: self
                .get(entry, "look")?
                .or(self.get(entry, "symbol")?)
                .map(look)
                .transpose()?,
            values: self.values(entry, Class::Piece, kind, &OWN)?,
        })
    }

    fn side(&mut self, key: &str, entry: &Entry, layout: &mut Layout) -> Result<(), Diagnostic> {
        let name = self.plain(entry, "name")?.unwrap_or_else(|| title(key));
        let (team_key, team_name) = self
            .plain::<String>(entry, "team")?
            .map_or((key.to_owned(), name.clone()), |team| (team.clone(), title(&team)));
        let team =
            layout.teams.iter().position(|it| it.0 == team_key).unwrap_or(layout.teams.len());
        layout.teams.extend((team == layout.teams.len()).then_some((team_key, team_name)));
        let (seat, side) = (Seat(layout.seats.len() as u8), layout.sides.len());
        match self.plain::<Vec<String>>(entry, "seats")?.filter(|seats| !seats.is_empty()) {
            Some(seats) => {
                layout.seats.extend(seats.into_iter().map(|key| (key.clone(), title(&key), side)))
            }
            None => layout.seats.push((key.to_owned(), name.clone(), side)),
        }
        let is_twice = |at: usize| layout.seats[..at].iter().any(|it| it.0 == layout.seats[at].0);
        if layout.seats.len() > MOST_SEATS
            || (0..layout.seats.len()).any(is_twice)
            || layout.teams[team].0 == "draw"
        {
            let message = format!(
                "a scenario has at most {MOST_SEATS} seats, each with a name of its own, and no side is called `draw`"
            );
            return Err(self.file.blame(entry.span.clone(), message));
        }
        let zone = self.get::<Outline>(entry, "zone")?.map(|zone| {
            let drawn = Drawn {
                shape: Some(zone.get_ref().0.clone()),
                line: None,
                width: None,
                natural: false,
            };
            let outline = drawn.outline(layout.size).and_then(|it| {
                Some(it).filter(has_room).ok_or("a zone is at least an inch each way".to_owned())
            });
            outline.map_err(|why| self.file.blame(zone.span(), why))
        });
        let (zone, middle) = (zone.transpose()?, Point::new(layout.size.x / 2, layout.size.y / 2));
        let inward = zone.clone().map(|zone| {
            i64::from(Angle::bearing(Patch::new(String::new(), 0, zone).middle, middle))
        });
        let facing = self.plain(entry, "facing")?.unwrap_or(Angle::degrees(inward.unwrap_or(0)));
        let values = self.values(
            entry,
            Class::Side,
            0,
            &["name", "team", "seats", "zone", "facing", "units"],
        )?;
        layout.sides.push(SideInfo { key: key.to_owned(), name, team, seat, facing, zone, values });
        Ok(())
    }

    fn patch(&mut self, entry: &Entry, size: Point) -> Result<Patch, Diagnostic> {
        use Surface::{Hill, Marsh, Rough, Sand, Trees, Water};
        const OWN: [&str; 5] = ["kind", "name", "shape", "line", "width"];
        self.refuse_strange_keys(entry, Class::Area, &OWN)?;
        let kind = self.kind(entry, "kind of terrain", |kind| kind.class == Class::Area)?;
        let drawn = Drawn {
            shape: self.plain(entry, "shape")?.map(|Outline(shape)| shape),
            line: self
                .plain::<Vec<At>>(entry, "line")?
                .map(|line| line.iter().map(|at| at.0).collect()),
            width: self.plain(entry, "width")?.map(|Inches(width)| width),
            natural: matches!(
                self.rules.kinds[kind].surface,
                Some(Hill | Marsh | Rough | Sand | Trees | Water)
            ),
        };
        let outline =
            drawn.outline(size).map_err(|why| self.file.blame(entry.span.clone(), why))?;
        let name = self.plain(entry, "name")?.unwrap_or_else(|| {
            format!("the {}", snake(&self.rules.kinds[kind].name).replace('_', " "))
        });
        let values = self.values(entry, Class::Area, kind, &OWN)?;
        Ok(Patch { values, ..Patch::new(name, kind, outline) })
    }

    /// Finds the sides, the troop types and the profiles that the rules name.
    fn bind_names(&self, table: &mut Table) -> Result<(), Diagnostic> {
        let find = |(name, span): &(String, Span), what: &str, known: &[String]| {
            known.iter().position(|it| it == name).ok_or_else(|| {
                let known = known.iter().map(String::as_str).filter(|it| !it.starts_with('_'));
                self.rules
                    .error(*span, format!("scenario.toml has no {what} called `{name}`"))
                    .suggest(name, known)
            })
        };
        let sides = self.rules.sides.iter().map(|name| {
            find(name, "side", &self.sides).map(|side| table.row(Class::Side, side) as i64)
        });
        table.named_sides = sides.collect::<Result<_, _>>()?;
        let troops = self
            .rules
            .troops
            .iter()
            .map(|name| find(name, "troop type", &self.troops).map(|troop| troop as i64 + 1));
        table.named_troops = troops.collect::<Result<_, _>>()?;
        let profile = |(name, kinds, span): &(String, u64, Span)| {
            let (rows, keys): (Vec<_>, Vec<_>) =
                table.profiles_of(*kinds).map(|it| (it.0, it.1.key.clone())).unzip();
            let what =
                snake(&self.rules.kinds[kinds.trailing_zeros() as usize].name).replace('_', " ");
            find(&(name.clone(), *span), &what, &keys).map(|at| rows[at])
        };
        table.named_profiles = self.rules.profiles.iter().map(profile).collect::<Result<_, _>>()?;
        Ok(())
    }
}

fn has_room(zone: &Polygon) -> bool {
    let (low, high) = zone.bounds();
    (high.x - low.x).min(high.y - low.y) >= Length::INCH
}
