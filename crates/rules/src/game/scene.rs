//! What there is to draw, from the fields that are `shown`.

use sandtable_engine::scene::{
    Backdrop, Counter, Guide, Held, Holding, Notice, Piece, Scene, Shape, Stands, Surface, Symbol,
    Terrain, Tone,
};
use sandtable_engine::{FieldOfFire, Seat};
use sandtable_kit::Form;
use sandtable_table::Length;
use sandtable_table::{Angle, Point, Polygon};
use sandtable_text::words::capital;

use crate::book::Book;
use crate::code::Class;
use crate::kinds::{self, Field, Ty, length, row, unpack};
use crate::machine::Machine;
use crate::words::{spaced, title};
use crate::world::World;

impl Book {
    pub(super) fn backdrop(&self) -> Backdrop {
        let (size, open) =
            (self.table.land.size(), self.rules.kinds[0].surface.unwrap_or(Surface::Grass));
        let painted = self.table.land.areas().iter().filter_map(|area| {
            Some(Terrain {
                surface: self.rules.kinds[area.kind].surface?,
                outline: area.outline.clone(),
            })
        });
        let open = Terrain { surface: open, outline: Polygon::rectangle(Point::default(), size) };
        Backdrop {
            size,
            terrain: [open].into_iter().chain(painted).collect(),
            labels: self.table.labels.clone(),
        }
    }

    /// `knows` says whether the viewer has a team's secrets.
    pub(super) fn scene(&self, world: World, knows: impl Fn(usize) -> bool) -> Scene {
        let (mut machine, mut scene) = (self.machine(world), Scene::default());
        let mut reserves = vec![Vec::new(); self.table.seats.len()];
        for piece in machine.world.pieces(&self.table) {
            let (is_known, values) =
                (knows(self.keeper(&machine.world, piece)), &machine.world.values[piece..]);
            let lairs = self
                .rules
                .fields_of(Class::Piece)
                .filter(|it| it.is_secret && it.ty == Ty::Point && is_known);
            let lair = lairs.map(|field| values[field.offset]).find(|&at| at != 0);
            let (status, is_unit) =
                (values[row::STATUS], !self.rules.kinds[values[row::KIND] as usize].is_marker);
            match (status, lair) {
                (row::ON_TABLE, _) => scene.pieces.push(self.piece(&mut machine, piece, is_known)),
                (row::IN_RESERVE, Some(at)) => scene.pieces.push(Piece {
                    at: unpack(at).into(),
                    hidden: true,
                    ..self.piece(&mut machine, piece, true)
                }),
                (row::IN_RESERVE, None) if is_unit => {
                    let shown = self.piece(&mut machine, piece, is_known);
                    reserves[shown.seat.index()].push(shown);
                }
                _ => {}
            }
        }
        for at in
            [Class::Table, Class::Side].into_iter().flat_map(|class| self.table.rows(class, 0))
        {
            let is_known = knows(self.keeper(&machine.world, at));
            let fields = self
                .rules
                .fields_of(self.table.class_of(at))
                .filter(|it| it.is_shown || it.is_secret && at != 0);
            fields.for_each(|field| self.show_field(&machine, at, field, is_known, &mut scene));
        }
        let waiting = (0..)
            .map(Seat)
            .zip(reserves)
            .filter(|(_, pieces)| !pieces.is_empty() && machine.world.turn > 0);
        scene.holdings.extend(waiting.map(|(seat, pieces)| Holding {
            label: "Reserves".to_owned(),
            seat: Some(seat),
            held: Held::Reserves { pieces },
        }));
        scene.guides = self.guides(&machine);
        scene.terrain = machine.world.country.shapes().to_vec();
        if !scene.terrain.is_empty() {
            scene.terrain.extend(self.backdrop().terrain.into_iter().skip(1));
        }
        scene
    }

    /// The key by which the game master sets a field.
    pub(super) fn counter_key(&self, at: usize, field: &Field) -> String {
        match self.table.class_of(at) {
            Class::Piece => format!("{}.{}", field.name, self.table.piece_id(at).0),
            Class::Side => format!("{}.{}", field.name, self.table.side(at as i64).key),
            _ => field.name.clone(),
        }
    }

    fn counter(&self, world: &World, at: usize, field: &Field, seat: Option<Seat>) -> Counter {
        Counter {
            key: self.counter_key(at, field),
            label: title(&field.name),
            seat,
            value: world.values[at + field.offset],
            goals: Vec::new(),
        }
    }

    fn show_field(
        &self,
        machine: &Machine,
        at: usize,
        field: &Field,
        is_known: bool,
        scene: &mut Scene,
    ) {
        let (value, seat) = (
            machine.world.values[at + field.offset],
            (at != 0).then(|| self.table.side(at as i64).seat),
        );
        let (label, is_hidden) = (title(&field.name), field.is_secret && !is_known);
        let items = if field.ty.is_long() { machine.world.items(value) } else { &[] };
        let held = match &field.ty {
            Ty::List(_) if field.is_sealed && items.is_empty() => return,
            Ty::List(_) if is_hidden => {
                Held::Cards { names: Vec::new(), face_down: items.len() as u32 }
            }
            _ if is_hidden => return,
            Ty::List(item) if **item == Ty::Die => {
                Held::Dice { faces: items.iter().map(|&face| face.clamp(0, 255) as u8).collect() }
            }
            Ty::List(item) => Held::Cards {
                names: items.iter().map(|&it| capital(&machine.show(it, item))).collect(),
                face_down: 0,
            },
            Ty::Facing => Held::Arrow { toward: Angle::degrees(value) },
            Ty::Number => {
                return scene.counters.push(self.counter(&machine.world, at, field, seat));
            }
            ty if value == 0 && (*ty == Ty::Truth || ty.may_be_nothing()) => return,
            Ty::Profile(_) if !self.table.profile(value).about.is_empty() => {
                let profile = self.table.profile(value);
                let (title, text) = (format!("{label}: {}", profile.name), profile.about.clone());
                return scene.notices.push(Notice {
                    title,
                    text,
                    dice: Vec::new(),
                    seat,
                    prominent: machine.world.turn == 0,
                });
            }
            ty => {
                return scene.notices.push(Notice {
                    title: label,
                    text: capital(&machine.show(value, ty)),
                    dice: Vec::new(),
                    seat,
                    prominent: true,
                });
            }
        };
        scene.holdings.push(Holding { label, seat, held });
    }

    /// The sides' zones while they deploy, any others, and the reach of each objective.
    fn guides(&self, machine: &Machine) -> Vec<Guide> {
        let owner = |area: i64| {
            self.table
                .rows(Class::Side, 0)
                .find(|side| machine.world.values[side + row::ZONE] == area)
        };
        let chalked =
            self.table.rows(Class::Area, 0).skip(self.table.painted().len()).filter_map(|area| {
                let (patch, seat) = (
                    self.table.patch(area as i64),
                    owner(area as i64).map(|side| self.table.side(side as i64).seat),
                );
                let shape = Shape::Area { outline: patch.outline.clone() };
                (seat.is_none() || machine.world.turn == 0).then(|| Guide {
                    text: capital(&patch.name),
                    shape,
                    tone: Tone::Plain,
                    seat,
                })
            });
        let rings = machine.world.pieces(&self.table).filter_map(|piece| {
            let values = &machine.world.values[piece..];
            let reach = self.rules.kinds[values[row::KIND] as usize]
                .goal
                .filter(|_| values[row::STATUS] == row::ON_TABLE && values[row::HOST] == 0)?;
            let shape = Shape::Ring {
                centre: machine.centre(piece),
                radius: reach + length(values[row::WIDTH] / 2),
            };
            Some(Guide {
                text: String::new(),
                shape,
                tone: Tone::Plain,
                seat: (values[row::SIDE] != 0).then(|| Seat(values[row::SEAT] as u8)),
            })
        });
        // A piece's `shown` point is where it looks or aims.
        let aims = self
            .rules
            .fields_of(Class::Piece)
            .filter(|it| it.is_shown && !it.is_secret && it.ty == Ty::Point);
        let aims = aims.flat_map(|field| {
            machine.world.pieces(&self.table).filter_map(|piece| {
                let own = &machine.world.values[piece..];
                let to = Some(own[field.offset])
                    .filter(|&it| it != 0 && own[row::STATUS] == row::ON_TABLE)?;
                Some(super::prompt::path(
                    vec![machine.centre(piece), unpack(to)],
                    Seat(own[row::SEAT] as u8),
                ))
            })
        });
        chalked.chain(rings).chain(aims).collect()
    }

    pub(super) fn piece(&self, machine: &mut Machine, piece: usize, is_known: bool) -> Piece {
        let (dimensions, base) = (machine.dimensions(piece), machine.base_of(piece));
        let values = &machine.world.values[piece..];
        let (kind, troop) = (
            &self.rules.kinds[values[row::KIND] as usize],
            &self.table.troops[values[row::TROOP] as usize - 1],
        );
        let usual = match base.form {
            _ if kind.is_marker => Symbol::Marker,
            Form::Round => Symbol::Soldier,
            Form::Formed => Symbol::Foot,
            Form::Hull => Symbol::Ship,
        };
        let (seat, is_placed) =
            (Seat(values[row::SEAT] as u8), values[row::STATUS] == row::ON_TABLE);
        let (at, size) = match values[row::HOST] {
            _ if !is_placed => (Point::default(), [base.block.width, base.block.depth]),
            0 => (base.block.centre, [base.block.width, base.block.depth]),
            host => self.behind(machine, piece, host as usize),
        };
        let is_foe = |other: usize| {
            let theirs = &machine.world.values[other..];
            let team = |side: i64| self.table.side(side).team;
            theirs[row::STATUS] == row::ON_TABLE
                && !self.rules.kinds[theirs[row::KIND] as usize].is_marker
                && team(theirs[row::SIDE]) != team(values[row::SIDE])
        };
        let touches = |other: usize| {
            is_foe(other) && machine.base_of(other).is_within(&base, sandtable_kit::Base::TOUCH)
        };
        let mut shown = Piece {
            facing: (base.form == Form::Hull
                || !kind.is_marker && (base.form != Form::Round || self.insight.heeds_facing))
                .then_some(base.block.facing),
            width: size[0],
            depth: size[1],
            engaged: is_placed && !kind.is_marker && machine.world.pieces(&self.table).any(touches),
            is_neutral: values[row::SIDE] == 0,
            ..Piece::new(
                self.table.piece_id(piece),
                machine.name(piece),
                seat,
                troop.symbol.or(kind.symbol).unwrap_or(usual),
                at,
            )
        };
        match dimensions {
            Some((kinds::Shape::Figures, [men, ..])) => shown.figures = Some(men.min(200) as u16),
            Some((kinds::Shape::Stands, [files, ranks, ..])) if !kind.is_marker => {
                shown.stands =
                    Some(Stands { files: files.min(60) as u8, ranks: ranks.min(60) as u8 })
            }
            _ => {}
        }
        let fields = self
            .rules
            .fields_of(Class::Piece)
            .filter(|it| (is_known || !it.is_secret) && it.declared(troop.kind).is_some());
        let (states, profile): (Vec<_>, Vec<_>) =
            fields.partition(|it| it.is_changed || it.is_shown);
        states
            .into_iter()
            .chain(profile)
            .for_each(|field| self.note(machine, piece, field, &mut shown));
        let host = Some(values[row::HOST] as usize).filter(|&host| host != 0);
        shown.notes.extend(host.map(|host| format!("With {}", machine.name(host))));
        shown
    }

    /// Those that ride on a piece are drawn in a row behind it, and markers a little smaller.
    fn behind(&self, machine: &Machine, rider: usize, host: usize) -> (Point, [Length; 2]) {
        let (values, own, block) =
            (&machine.world.values, machine.base_of(rider).block, machine.base_of(host).block);
        let riders =
            machine.world.pieces(&self.table).filter(|it| values[it + row::HOST] == host as i64);
        let (count, nth) =
            (riders.clone().count() as i32, riders.filter(|&it| it < rider).count() as i32);
        let is_marker = self.rules.kinds[values[rider + row::KIND] as usize].is_marker;
        let size = [own.width, own.depth].map(|it| if is_marker { it * 4 / 5 } else { it });
        let at = block.point(size[0] * (2 * nth + 1 - count) / 2, -(block.depth + size[1]) / 2);
        (sandtable_kit::clamped(at, self.table.land.size()), size)
    }

    /// A field that is `shown` is a mark while it is not as it began. One that no rule changes is part
    /// of the piece's profile.
    fn note(&self, machine: &Machine, piece: usize, field: &Field, shown: &mut Piece) {
        let (value, name) = (machine.world.values[piece + field.offset], spaced(&field.name));
        let words = match &field.ty {
            Ty::Truth | Ty::Point => name,
            Ty::Roll(_) => return,
            Ty::Profile(_) => machine.show(value, &field.ty),
            Ty::Enum(id) if self.is_self_explaining(*id) => machine.show(value, &field.ty),
            ty => format!("{name} {}", machine.show(value, ty)),
        };
        if self.is_set_by_hand(field) && field.ty == Ty::Number {
            shown.counters.push(self.counter(&machine.world, piece, field, Some(shown.seat)));
        }
        let is_first =
            self.table.first_value(&self.rules, &machine.world, piece, field) == Some(value);
        let is_nothing = value == 0 && !matches!(field.ty, Ty::Enum(_));
        if field.is_shown
            && !is_nothing
            && !(field.reshapes && field.ty == Ty::Number)
            && (!is_first || field.ty == Ty::Truth)
        {
            shown.marks.push(words.clone());
        }
        // What its kind is needs no saying.
        let own = &machine.world.values[piece..];
        let is_plain = match field.ty {
            Ty::Enum(id) => !self.is_self_explaining(id),
            _ => field.ty == Ty::Truth && !field.is_shown,
        };
        let is_of_its_kind = is_plain
            && is_first
            && field
                .declared(own[row::KIND] as usize)
                .is_some_and(|it| it.value == kinds::Stated::One(value));
        if !is_nothing
            && !is_of_its_kind
            && (field.is_shown || !field.is_changed || field.reshapes)
            && field.ty != Ty::Point
        {
            shown.notes.push(capital(&words));
        }
    }

    /// Whether an enum's values say what they are of, as `square` does. Those of a scale, which has a
    /// `none` or an `average`, do not.
    fn is_self_explaining(&self, id: sandtable_dice::EnumId) -> bool {
        !self.rules.program.enumeration(id).values.iter().any(|it| it == "none" || it == "average")
    }

    /// Whether the game master may set it.
    pub(super) fn is_set_by_hand(&self, field: &Field) -> bool {
        let is_strength = || {
            self.insight
                .strength_fields
                .iter()
                .any(|&it| std::ptr::eq(&self.rules.fields[it], field))
        };
        !field.is_secret
            && !field.is_built_in
            && (field.is_shown || field.is_changed && is_strength())
    }

    /// A length called `range`, and a number called `arc`, are drawn round a piece that has them, itself
    /// or by a profile such as its weapon.
    pub(super) fn fields_of_fire(&self, world: &World, seat: Seat) -> Vec<FieldOfFire> {
        let read = |at: usize, name: &str, ty: Ty| {
            let mut fields = self.rules.fields_of(self.table.class_of(at));
            let kind = world.values[at + row::KIND] as usize;
            let field = fields.find(|it| {
                it.name == name && it.ty == ty && !it.is_secret && it.declared(kind).is_some()
            });
            Some(world.values[at + field?.offset])
        };
        let mut machine = self.machine(world.clone());
        let shows_sight = self.insight.formed.is_none() && self.has_dead_ground(&machine);
        let of = |piece: usize| {
            let profiles = self
                .rules
                .fields_of(Class::Piece)
                .filter(|it| matches!(it.ty, Ty::Profile(_)) && !it.is_secret);
            let rows =
                profiles.map(|it| world.values[piece + it.offset] as usize).filter(|&at| at != 0);
            let ranged = |at| Some((at, read(at, "range", Ty::Length).filter(|&it| it > 0)?));
            let (at, range) = [piece].into_iter().chain(rows).find_map(ranged)?;
            let arc = read(at, "arc", Ty::Number).map(|half| 2 * half.clamp(0, 180) as u16);
            let pieces = vec![self.table.piece_id(piece)];
            Some(FieldOfFire {
                pieces,
                range: length(range),
                arc: arc.filter(|arc| (1..360).contains(arc)),
                in_sight: if shows_sight {
                    self.in_sight(&mut machine, piece, length(range))
                } else {
                    Vec::new()
                },
            })
        };
        let is_own = |piece: &usize| {
            world.values[piece + row::SIDE] == self.table.side_of(seat)
                && world.values[piece + row::STATUS] == row::ON_TABLE
        };
        world.pieces(&self.table).filter(is_own).filter_map(of).collect()
    }
}
