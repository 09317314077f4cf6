//! Reads a text game's scenario.toml: the ground, the troop types and the forces.

mod entry;

use std::collections::BTreeMap;

use sandtable_engine::scene::{Label, Surface, Symbol};
use sandtable_engine::{At, Inches, Outline, ScenarioFile, Seat, Spanned};
use sandtable_kit::{Drawn, clamped, mirrored};
use sandtable_table::{Angle, Length, Point, Polygon};
use sandtable_text::{Diagnostic, Span};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::code::{Class, Rules};
use crate::kinds::{Ty, row};
use crate::table::{Layout, MOST_PIECES, Patch, SideInfo, Table, Troop, Values};
use crate::words::{snake, title};
use entry::{Entry, Keys, Reader};

const MOST_SIDES: usize = 8;
const MOST_SEATS: usize = 24;
const MOST_TERRAIN: usize = 300;
const MOST_TROOPS: usize = 300;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "scenario")]
    _header: IgnoredAny,
    table: Spanned<At>,
    #[serde(default)]
    mirrored: bool,
    #[serde(default)]
    terrain: Vec<Spanned<Keys>>,
    #[serde(default)]
    markers: Vec<Spanned<Keys>>,
    #[serde(default)]
    labels: Vec<LabelEntry>,
    #[serde(default)]
    state: Keys,
    #[serde(default)]
    troops: BTreeMap<Spanned<String>, Keys>,
    sides: BTreeMap<Spanned<String>, Keys>,
}

/// The same file again, for the places of its units.
#[derive(Deserialize)]
struct Forces {
    sides: BTreeMap<String, Force>,
}

#[derive(Deserialize)]
struct Force {
    #[serde(default)]
    units: Vec<Spanned<Keys>>,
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

fn in_order(tables: &BTreeMap<Spanned<String>, Keys>) -> Vec<(&Spanned<String>, Entry<'_>)> {
    let mut entries =
        Vec::from_iter(tables.iter().map(|(key, keys)| (key, Entry { keys, span: key.span() })));
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn listed(entry: &Spanned<Keys>) -> Entry<'_> {
    Entry { keys: entry.get_ref(), span: entry.span() }
}

/// The table, and the consts that the file names.
pub(crate) fn read(
    source: &ScenarioFile,
    rules: &Rules,
) -> Result<(Table, Vec<usize>), Diagnostic> {
    let (file, forces): (File, Forces) = (source.read()?, source.read()?);
    let size = file.table.get_ref().0;
    if [size.x, size.y].iter().any(|side| !(Length::inches(6)..=Length::inches(300)).contains(side))
    {
        return Err(
            source.blame(file.table.span(), "each side of the table must be from 6 to 300 inches")
        );
    }
    let (sides, own_troops, mut troops) =
        (in_order(&file.sides), in_order(&file.troops), Troop::of_each_kind(rules));
    let excess = [
        (sides.get(MOST_SIDES).map(|it| it.0.span()), MOST_SIDES, "sides"),
        (own_troops.get(MOST_TROOPS).map(|it| it.0.span()), MOST_TROOPS, "troop types"),
        (file.terrain.get(MOST_TERRAIN).map(Spanned::span), MOST_TERRAIN, "pieces of terrain"),
    ];
    if let Some((span, most, what)) =
        excess.into_iter().find_map(|(span, most, what)| Some((span?, most, what)))
    {
        return Err(source.blame(span, format!("a scenario may have at most {most} {what}")));
    }
    // A troop type hides the kind that has its name.
    troops
        .iter_mut()
        .filter(|it| {
            rules.kinds[it.kind].class != Class::Piece || file.troops.contains_key(&*it.key)
        })
        .for_each(|it| it.key.insert(0, '_'));
    let troop_keys = troops
        .iter()
        .map(|it| it.key.clone())
        .chain(own_troops.iter().map(|it| it.0.get_ref().clone()))
        .collect();
    let side_keys = sides.iter().map(|it| it.0.get_ref().clone()).collect();
    let mut reader =
        Reader { file: source, rules, sides: side_keys, troops: troop_keys, consts: Vec::new() };
    for (key, entry) in &own_troops {
        troops.push(reader.troop(key.get_ref(), entry)?);
    }
    let values = reader.values(&Entry { keys: &file.state, span: 0..0 }, Class::Table, 0, &[])?;
    let mut layout = Layout {
        size,
        patches: Vec::new(),
        sides: Vec::new(),
        teams: Vec::new(),
        seats: Vec::new(),
        troops,
        values,
    };
    sides.iter().try_for_each(|(key, entry)| reader.side(key.get_ref(), entry, &mut layout))?;
    if layout.teams.len() < 2 {
        let error = source.blame(
            sides.first().map_or(0..0, |it| it.0.span()),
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
                .then(|| Patch { values: patch.values.clone(), ..image })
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
    for (side, (key, _)) in sides.iter().enumerate() {
        let units = forces.sides.get(key.get_ref()).map_or(&[][..], |force| &force.units);
        units
            .iter()
            .try_for_each(|unit| reader.pieces(&listed(unit), Some(side), false, &mut table))?;
    }
    file.markers
        .iter()
        .try_for_each(|marker| reader.pieces(&listed(marker), None, file.mirrored, &mut table))?;
    Ok((table, reader.consts))
}

impl Reader<'_> {
    /// The kind that an entry names, among those that pass a test. If only one does, it need not.
    fn kind(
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

    fn troop(&mut self, key: &str, entry: &Entry) -> Result<Troop, Diagnostic> {
        const OWN: [&str; 3] = ["kind", "name", "look"];
        self.refuse_strange_keys(entry, Class::Piece, &OWN)?;
        let kind = self.kind(entry, "kind of unit", |kind| kind.class == Class::Piece)?;
        let look = |name: Spanned<String>| {
            look_named(name.get_ref(), Symbol::ALL).map_err(|why| {
                self.file.blame(name.span(), why.message()).help(why.advice().concat())
            })
        };
        Ok(Troop {
            key: key.to_owned(),
            name: self.plain(entry, "name")?.unwrap_or_else(|| title(key)),
            kind,
            symbol: self.get(entry, "look")?.map(look).transpose()?,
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

    /// Finds the sides and the troop types that the rules name.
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
        Ok(())
    }

    fn troop_of(&self, entry: &Entry, table: &Table, is_marker: bool) -> Result<usize, Diagnostic> {
        let is_such =
            |kind: &crate::kinds::Kind| kind.class == Class::Piece && kind.is_marker == is_marker;
        let Some(name) = self.get::<String>(entry, "type")? else {
            return self.kind(
                entry,
                if is_marker { "kind of marker" } else { "kind of unit" },
                is_such,
            );
        };
        let troops = Vec::from_iter(
            (0..table.troops.len()).filter(|&it| is_such(&self.rules.kinds[table.troops[it].kind])),
        );
        Ok(troops[self.file.find(
            "troop type",
            &name,
            troops.iter().map(|&it| &*table.troops[it].key),
        )?])
    }

    /// Adds a side's unit, or with no side a marker, as many times as its `count`.
    fn pieces(
        &mut self,
        entry: &Entry,
        side: Option<usize>,
        is_mirrored: bool,
        table: &mut Table,
    ) -> Result<(), Diagnostic> {
        const OWN: [&str; 8] = ["type", "kind", "name", "at", "facing", "count", "seat", "side"];
        self.refuse_strange_keys(entry, Class::Piece, &OWN)?;
        let troop = self.troop_of(entry, table, side.is_none())?;
        let values = self.values(
            entry,
            Class::Piece,
            table.troops[troop].kind,
            &OWN[..if side.is_some() { 7 } else { 8 }],
        )?;
        let owner = entry.keys.get("side").map(|it| self.one(it, &Ty::Side)).transpose()?;
        let owner = side.map_or(owner.unwrap_or(0), |side| table.row(Class::Side, side) as i64);
        let seats = table.seats.iter().enumerate().filter(|(_, seat)| Some(seat.2) == side);
        let seat = self.get::<String>(entry, "seat")?.map(|name| {
            self.file.find("seat of this side", &name, seats.clone().map(|it| &*it.1.0))
        });
        let seat = seat.transpose()?.and_then(|nth| seats.clone().nth(nth)).map(|it| it.0);
        let count = entry.keys.get("count").map_or(Ok(1), |count| self.one(count, &Ty::Number))?;
        let (size, at) = (table.land.size(), self.get::<At>(entry, "at")?);
        if let Some(at) = at.as_ref().filter(|at| clamped(at.get_ref().0, size) != at.get_ref().0) {
            return Err(self.file.blame(
                at.span(),
                format!("this is off the table, which is {} by {}", size.x, size.y),
            ));
        }
        let at = at.map(|at| at.into_inner().0);
        let image = at
            .map(|at| Point::new(size.x - at.x, size.y - at.y))
            .filter(|image| is_mirrored && Some(*image) != at);
        if count < 0
            || count as u64
                > ((MOST_PIECES - table.names.len()) / (1 + usize::from(image.is_some()))) as u64
        {
            let span = entry.keys.get("count").map_or(entry.span.clone(), Spanned::span);
            return Err(self
                .file
                .blame(span, format!("a scenario has from 0 to {MOST_PIECES} pieces in all")));
        }
        let (name, facing) = (self.plain::<String>(entry, "name")?, self.plain(entry, "facing")?);
        let places =
            Vec::from_iter((0..count).flat_map(|_| [at].into_iter().chain(image.map(Some))));
        let numbered = |nth| {
            name.clone().map(|name| if places.len() == 1 { name } else { format!("{name} {nth}") })
        };
        table.names.extend((1..=places.len()).map(numbered));
        let fault = table.arrange(self.rules, |machine| {
            for at in places {
                // The image of one side's marker is the next side's, and faces the other way.
                let is_an_image = at.is_some() && at == image;
                let sides = machine.table.rows(Class::Side, 0).map(|side| side as i64);
                let next = sides.clone().chain(sides).skip_while(|&side| side != owner).nth(1);
                let facing = facing
                    .map(|it: Angle| Angle::degrees(i64::from(it) + 180 * i64::from(is_an_image)));
                let piece = machine.add_piece(
                    troop,
                    next.filter(|_| is_an_image).unwrap_or(owner),
                    &values,
                );
                seat.inspect(|&seat| machine.world.values[piece + row::SEAT] = seat as i64);
                facing.inspect(|&facing: &Angle| {
                    machine.world.values[piece + row::FACING] = facing.into()
                });
                at.inspect(|&at| _ = machine.place(piece, at, None, 0, Span::default()));
            }
            machine.fault.take()
        });
        fault.map_or(Ok(()), Err)
    }
}

fn has_room(zone: &Polygon) -> bool {
    let (low, high) = zone.bounds();
    (high.x - low.x).min(high.y - low.y) >= Length::INCH
}

/// A bare table, 72 inches by 48, with the sides and the troop types that an example may name.
pub(crate) fn for_example(rules: &Rules, like: &Table, laid: &[(usize, [i64; 4])]) -> Table {
    let point = |x, y| Point::new(crate::kinds::length(x), crate::kinds::length(y));
    let keys = rules
        .sides
        .iter()
        .map(|it| &*it.0)
        .chain(["red", "blue"].into_iter().skip(rules.sides.len()));
    let side = |(team, key): (usize, &str)| {
        let zone = Some(Polygon::rectangle(
            point(0, 36_000 * (1 - team as i64 % 2)),
            point(72_000, 48_000 - 36_000 * (team as i64 % 2)),
        ));
        SideInfo {
            key: key.to_owned(),
            name: title(key),
            team,
            seat: Seat(team as u8),
            facing: Angle::degrees(180 * team as i64),
            zone,
            values: Values::new(),
        }
    };
    let sides = Vec::from_iter(keys.enumerate().map(side));
    let patch = |&(kind, [a, b, c, d]): &(usize, [i64; 4])| {
        Patch::new(
            snake(&rules.kinds[kind].name),
            kind,
            Polygon::rectangle(point(a, b), point(c, d)),
        )
    };
    let is_plain = |(field, _): &&(usize, _)| *rules.fields[*field].ty.item() != Ty::Side;
    let troop = |it: &Troop| Troop {
        key: it.key.clone(),
        name: it.name.clone(),
        values: it.values.iter().filter(is_plain).cloned().collect(),
        ..*it
    };
    let mut table = Table::new(
        rules,
        Layout {
            size: point(72_000, 48_000),
            patches: laid.iter().map(patch).collect(),
            teams: sides.iter().map(|it| (it.key.clone(), it.name.clone())).collect(),
            seats: sides.iter().map(|it| (it.key.clone(), it.name.clone(), it.team)).collect(),
            sides,
            troops: like.troops.iter().map(troop).collect(),
            values: Values::new(),
        },
    );
    table.named_troops.clone_from(&like.named_troops);
    table
}
