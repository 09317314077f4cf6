//! What a scenario fixes for a whole game: the ground, the sides and the troop types.

use crate::memo::Memo;
use sandtable_engine::scene::{Label, Surface, Symbol};
use sandtable_engine::{PieceId, Seat};
use sandtable_kit::landscape::Theatre;
use sandtable_kit::{Area, Land};
use sandtable_table::{Angle, Length, Point, Polygon};
use std::sync::Arc;

use crate::code::{Class, Rules};
use crate::kinds::{Field, Stated, length, row};
use crate::machine::Machine;
use crate::world::World;

/// More pieces than this are refused, in a scenario or in play.
pub(crate) const MOST_PIECES: usize = 2000;

pub(crate) struct Table {
    pub(crate) land: Land,
    /// A table of open ground, on which bots try attacks out.
    pub(crate) blank: Land,
    /// What an inch of each kind of terrain costs, in thousandths; 0 if it is impassable.
    pub(crate) costs: Vec<i64>,
    /// The same for pieces that have their own, by a key for all that those rest on.
    pub(crate) own_costs: Memo<Arc<[i64]>>,
    /// Open ground, then the land's terrain, one for each kind that may be generated, and what is only chalked.
    pub(crate) patches: Vec<Patch>,
    /// What its generated terrain is like, if it has any.
    pub(crate) theatre: Option<Theatre>,
    /// For each kind that may be generated: its look, its patch, and any area of it.
    pub(crate) generated: Vec<(Surface, usize, Area)>,
    pub(crate) labels: Vec<Label>,
    pub(crate) sides: Vec<SideInfo>,
    /// The key and the name of each team. A side that is in none is a team by itself.
    pub(crate) teams: Vec<(String, String)>,
    /// The key and the name of each seat, and its side.
    pub(crate) seats: Vec<(String, String, usize)>,
    /// One for each kind, and then the scenario's own.
    pub(crate) troops: Vec<Troop>,
    pub(crate) profiles: Vec<Profile>,
    /// The pieces' own names, as far as they have any.
    pub(crate) names: Vec<Option<String>>,
    /// The values of the sides, the troop types and the profiles that the rules name.
    pub(crate) named_sides: Vec<i64>,
    pub(crate) named_troops: Vec<i64>,
    pub(crate) named_profiles: Vec<i64>,
    /// Where the rows of each [`Class`] begin, and how long each is.
    starts: [usize; 5],
    widths: [usize; 5],
    /// The table before any die is thrown.
    pub(crate) world: World,
}

/// A field's place among the rules' fields, and a value for it.
pub(crate) type Values = Vec<(usize, Stated)>;

/// A piece of terrain, or a zone.
pub(crate) struct Patch {
    pub(crate) name: String,
    pub(crate) kind: usize,
    pub(crate) outline: Polygon,
    pub(crate) middle: Point,
    pub(crate) values: Values,
    /// Whether it is the mirror image of another.
    pub(crate) is_an_image: bool,
    /// Whether it stands for all that is generated of its kind, and so has no outline of its own.
    pub(crate) is_generated: bool,
}

impl Patch {
    pub(crate) fn new(name: String, kind: usize, outline: Polygon) -> Self {
        let (low, high) = outline.bounds();
        let middle = Point::new((low.x + high.x) / 2, (low.y + high.y) / 2);
        Self {
            name,
            kind,
            outline,

            middle,
            values: Values::new(),
            is_an_image: false,
            is_generated: false,
        }
    }
}

pub(crate) struct SideInfo {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) team: usize,
    /// Its first seat.
    pub(crate) seat: Seat,
    pub(crate) facing: Angle,
    /// Where it deploys, if not anywhere.
    pub(crate) zone: Option<Polygon>,
    pub(crate) values: Values,
}

pub(crate) struct Troop {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) kind: usize,
    pub(crate) symbol: Option<Symbol>,
    /// Those that are not its kind's.
    pub(crate) values: Values,
}

/// An entry of one of the scenario's own tables, such as a weapon or a spell.
#[derive(Clone)]
pub(crate) struct Profile {
    /// What it is, in the scenario's words. It may be empty.
    pub(crate) about: String,
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) kind: usize,
    pub(crate) values: Values,
}

/// What a table is laid from.
pub(crate) struct Layout {
    pub(crate) size: Point,
    pub(crate) theatre: Option<Theatre>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) sides: Vec<SideInfo>,
    pub(crate) teams: Vec<(String, String)>,
    pub(crate) seats: Vec<(String, String, usize)>,
    pub(crate) troops: Vec<Troop>,
    pub(crate) profiles: Vec<Profile>,
    pub(crate) values: Values,
}

impl Troop {
    pub(crate) fn of_each_kind(rules: &Rules) -> Vec<Self> {
        let troop = |(kind, it): (usize, &crate::kinds::Kind)| {
            let key = crate::words::snake(&it.name);
            Self { name: crate::words::title(&key), key, kind, symbol: None, values: Values::new() }
        };
        rules.kinds.iter().enumerate().map(troop).collect()
    }
}

impl Table {
    /// A table with no piece on it yet.
    pub(crate) fn new(rules: &Rules, layout: Layout) -> Self {
        let Layout { size, theatre, mut patches, sides, teams, seats, troops, profiles, values } =
            layout;
        let of_kind = |kind: usize, name: &str| {
            let field = rules.fields_of(Class::Area).find(|field| field.name == name);
            if let Some(Stated::One(value)) = field.and_then(|it| Some(&it.declared(kind)?.value)) {
                *value
            } else {
                0
            }
        };
        let zone_kind = rules.kinds.iter().position(|kind| kind.name == "Zone").unwrap_or(0);
        for (at, kind) in rules.kinds.iter().enumerate().skip(1) {
            if theatre.is_some() && kind.surface.is_some() {
                let name =
                    format!("the {}", crate::words::spaced(&crate::words::snake(&kind.name)));
                patches
                    .push(Patch { is_generated: true, ..Patch::new(name, at, Polygon::default()) });
            }
        }
        patches.sort_by_key(|it| {
            (rules.kinds[it.kind].surface.is_none(), it.is_generated, of_kind(it.kind, "layer"))
        });
        patches.insert(
            0,
            Patch::new("open ground".to_owned(), 0, Polygon::rectangle(Point::default(), size)),
        );
        let mut zones = Vec::new();
        for side in &sides {
            zones.push(if side.zone.is_some() { patches.len() } else { 0 });
            patches.extend(
                side.zone
                    .clone()
                    .map(|zone| Patch::new(format!("{}'s zone", side.name), zone_kind, zone)),
            );
        }
        let (widths, counts) = (rules.widths, [1, profiles.len(), sides.len(), patches.len(), 0]);
        let starts = [0, 1, 2, 3, 4]
            .map(|class| (0..class).map(|before| widths[before] * counts[before]).sum::<usize>());
        let mut world = World::default();
        add_row(&mut world, rules, Class::Table, 0, &values);
        for profile in &profiles {
            add_row(&mut world, rules, Class::Profile, profile.kind, &profile.values);
        }
        for (side, zone) in sides.iter().zip(zones) {
            let at = add_row(&mut world, rules, Class::Side, 0, &side.values);
            let zone = starts[Class::Area as usize] + zone * widths[Class::Area as usize];
            world.values[at..at + row::ZONE + 1].copy_from_slice(&[
                side.team as i64,
                at as i64,
                side.facing.into(),
                zone as i64,
            ]);
        }
        for patch in &patches {
            add_row(&mut world, rules, Class::Area, patch.kind, &patch.values);
        }
        let cost = |kind| {
            if of_kind(kind, "impassable") == 0 {
                of_kind(kind, "going").clamp(0, 1_000_000)
            } else {
                0
            }
        };
        let painted = patches.iter().filter(|patch| {
            rules.kinds[patch.kind].surface.is_some() && patch.kind != 0 && !patch.is_generated
        });
        let area = |patch: &Patch| Area {
            outline: patch.outline.clone(),
            kind: patch.kind,
            sight: Some(length(of_kind(patch.kind, "sight")))
                .filter(|sight| *sight < Length::inches(1000)),
            screen: Some(length(of_kind(patch.kind, "seen_over_from")))
                .filter(|it| *it > Length::ZERO),
            high: of_kind(patch.kind, "high") != 0,
            approach: (of_kind(patch.kind, "crossing") != 0)
                .then(|| length(of_kind(patch.kind, "approach"))),
            is_an_image: patch.is_an_image,
        };
        let generated = patches.iter().enumerate().filter(|it| it.1.is_generated);
        let generated =
            generated.filter_map(|(at, it)| Some((rules.kinds[it.kind].surface?, at, area(it))));
        Self {
            theatre,
            generated: generated.collect(),
            land: Land::new(size, painted.map(area).collect()),
            blank: Land::bare(Point::new(Length::inches(200), Length::inches(200))),
            costs: (0..rules.kinds.len()).map(cost).collect(),
            own_costs: Memo::default(),
            named_sides: (0..sides.len())
                .map(|side| {
                    (starts[Class::Side as usize] + side * widths[Class::Side as usize]) as i64
                })
                .collect(),
            patches,
            sides,
            teams,
            seats,
            troops,
            profiles,
            starts,
            widths,
            world,
            labels: Vec::new(),
            names: Vec::new(),
            named_troops: Vec::new(),
            named_profiles: Vec::new(),
        }
    }

    /// Works on the world that games begin with.
    pub(crate) fn arrange<T>(&mut self, rules: &Rules, work: impl FnOnce(&mut Machine) -> T) -> T {
        let world = std::mem::take(&mut self.world);
        let mut machine = Machine::new(rules, self, world);
        let done = work(&mut machine);
        self.world = machine.world;
        done
    }

    /// Where each row of a class begins, in a world with so many values.
    #[inline]
    pub(crate) fn rows(
        &self,
        class: Class,
        values: usize,
    ) -> std::iter::StepBy<std::ops::Range<usize>> {
        self.extent(class, values).step_by(self.widths[class as usize])
    }

    /// The values of all the rows of a class.
    #[inline]
    pub(crate) fn extent(&self, class: Class, values: usize) -> std::ops::Range<usize> {
        self.starts[class as usize]..self.starts.get(class as usize + 1).copied().unwrap_or(values)
    }

    #[inline]
    pub(crate) fn width(&self, class: Class) -> usize {
        self.widths[class as usize]
    }

    #[inline]
    pub(crate) fn row(&self, class: Class, index: usize) -> usize {
        self.starts[class as usize] + index * self.widths[class as usize]
    }

    #[inline]
    pub(crate) fn index(&self, class: Class, row: usize) -> usize {
        (row - self.starts[class as usize]) / self.widths[class as usize]
    }

    #[inline]
    pub(crate) fn class_of(&self, row: usize) -> Class {
        Class::ALL
            .into_iter()
            .rfind(|&class| row >= self.starts[class as usize])
            .unwrap_or(Class::Table)
    }

    /// What a piece's troop type has for a field that holds one value.
    pub(crate) fn usual_value(&self, rules: &Rules, piece: &[i64], field: &Field) -> Option<i64> {
        let troop = &self.troops[piece[row::TROOP] as usize - 1];
        let given = troop.values.iter().rfind(|it| std::ptr::eq(&rules.fields[it.0], field));
        match given.map(|it| &it.1).or(field.declared(troop.kind).map(|it| &it.value))? {
            Stated::One(value) => Some(*value),
            Stated::List(_) => None,
        }
    }

    /// What a piece began with: in the scenario or, if it was made in play, as its troop type.
    pub(crate) fn first_value(
        &self,
        rules: &Rules,
        world: &World,
        piece: usize,
        field: &Field,
    ) -> Option<i64> {
        let usual = self.usual_value(rules, &world.values[piece..], field)?;
        Some(self.world.values.get(piece + field.offset).copied().unwrap_or(usual))
    }

    pub(crate) fn piece_id(&self, row: usize) -> PieceId {
        PieceId(self.index(Class::Piece, row) as u16)
    }

    pub(crate) fn piece_row(&self, world: &World, id: PieceId) -> Option<usize> {
        Some(self.row(Class::Piece, id.index())).filter(|&row| row < world.values.len())
    }

    pub(crate) fn side(&self, side: i64) -> &SideInfo {
        &self.sides[self.index(Class::Side, side as usize)]
    }

    pub(crate) fn profile(&self, row: i64) -> &Profile {
        &self.profiles[self.index(Class::Profile, row as usize)]
    }

    /// The profiles of some kinds, each with its row.
    pub(crate) fn profiles_of(&self, kinds: u64) -> impl Iterator<Item = (i64, &Profile)> {
        let rows = self.rows(Class::Profile, 0).map(|row| row as i64);
        rows.zip(&self.profiles).filter(move |(_, it)| kinds & 1 << it.kind != 0)
    }

    pub(crate) fn patch(&self, area: i64) -> &Patch {
        &self.patches[self.index(Class::Area, area as usize)]
    }

    /// Open ground, and every patch that is more than chalk.
    pub(crate) fn painted(&self) -> &[Patch] {
        &self.patches[..=self.land.areas().len() + self.generated.len()]
    }

    /// The side that a seat plays.
    pub(crate) fn side_of(&self, seat: Seat) -> i64 {
        self.row(Class::Side, self.seats[seat.index()].2) as i64
    }

    pub(crate) fn team_of(&self, seat: Seat) -> usize {
        self.sides[self.seats[seat.index()].2].team
    }
}

/// Adds a row with its kind's fields, and then these, and says where it begins.
pub(crate) fn add_row(
    world: &mut World,
    rules: &Rules,
    class: Class,
    kind: usize,
    values: &Values,
) -> usize {
    let at = world.values.len();
    world.values.resize(at + rules.widths[class as usize]);
    world.values[at + row::KIND] = kind as i64;
    let declared =
        rules.fields_of(class).filter_map(|field| Some((field, &field.declared(kind)?.value)));
    for (field, value) in
        declared.chain(values.iter().map(|(field, value)| (&rules.fields[*field], value)))
    {
        world.values[at + field.offset] = world.take_in(value);
    }
    at
}
