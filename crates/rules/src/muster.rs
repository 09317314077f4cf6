//! A scenario's troop types, and its table with other armies on it.

use sandtable_engine::{Post, Recruit, Side, TroopType, Troops};
use sandtable_text::Span;

use crate::bans::Ban;
use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Stated, Ty, row, unpack};
use crate::machine::Machine;
use crate::table::Values;
use crate::world::World;

impl Book {
    fn is_a_unit(&self, kind: usize) -> bool {
        self.rules.kinds[kind].class == Class::Piece && !self.rules.kinds[kind].is_marker
    }

    /// The rows of the scenario's units, and those of its markers.
    fn units_and_markers(&self) -> (Vec<&[i64]>, Vec<&[i64]>) {
        let (world, width) = (&self.table.world, self.table.width(Class::Piece));
        let rows = world.pieces(&self.table).map(|piece| &world.values[piece..piece + width]);
        rows.partition(|it| self.is_a_unit(it[row::KIND] as usize) && it[row::SIDE] != 0)
    }

    /// Those that the scenario declares, and any kind that it fields as it is.
    fn unit_types(&self, units: &[&[i64]]) -> Vec<usize> {
        let is_offered = |&troop: &usize| {
            let is_fielded = units.iter().any(|it| troop_of(it) == troop);
            self.is_a_unit(self.table.troops[troop].kind)
                && (troop >= self.rules.kinds.len() || is_fielded)
        };
        (0..self.table.troops.len()).filter(is_offered).collect()
    }

    pub(crate) fn troops(&self) -> Troops {
        let (units, mut machine) =
            (self.units_and_markers().0, self.machine(self.table.world.clone()));
        let types = self.unit_types(&units);
        let cost =
            self.rules.fields_of(Class::Piece).find(|it| it.name == "cost" && it.ty == Ty::Number);
        let describe = |&troop: &usize| {
            let piece = machine.add_piece(troop, 0, &Values::new());
            let (key, name) = (&self.table.troops[troop].key, &self.table.troops[troop].name);
            let cost = cost.map_or(0, |it| machine.world.values[piece + it.offset]);
            TroopType { key: key.clone(), name: name.clone(), cost }
        };
        let post = |unit: &&[i64]| Post {
            side: Side(self.table.side(unit[row::SIDE]).team as u8),
            troop: types.partition_point(|&it| it < troop_of(unit)),
        };
        let is_a_spell = |ban: &Ban| matches!(ban, Ban::Value(ty, _) if !matches!(ty, Ty::Enum(_)));
        let spells = self.bannable.iter().filter(|it| is_a_spell(&it.1));
        Troops {
            types: types.iter().map(describe).collect(),
            posts: units.iter().map(post).collect(),
            spells: spells.map(|it| it.0.key.clone()).collect(),
            lengths: self
                .rules
                .fields
                .iter()
                .filter(|it| matches!(it.ty.item(), Ty::Length | Ty::Point))
                .map(|it| it.name.clone())
                .collect(),
        }
    }

    /// The world that games begin with, with these units and no others.
    pub(crate) fn mustered(&self, recruits: &[Recruit]) -> World {
        let ((units, markers), mut machine) =
            (self.units_and_markers(), self.machine(self.table.world.clone()));
        let (types, mut is_taken) = (self.unit_types(&units), vec![false; units.len()]);
        machine.world.values.resize(self.table.row(Class::Piece, 0));
        for recruit in recruits {
            let (Some(post), Some(&troop)) = (units.get(recruit.post), types.get(recruit.troop))
            else {
                continue;
            };
            let mut own = self.own_values(post, troop);
            // Only the first to take a leader's place leads, but all are of his nation.
            if std::mem::replace(&mut is_taken[recruit.post], true) {
                own.retain(|(field, _)| is_usual(&units, post, self.rules.fields[*field].offset));
            }
            take_post(&mut machine, post, troop, &own);
        }
        let (markers, end) = (markers.concat(), machine.world.values.len());
        machine.world.values.resize(end + markers.len());
        machine.world.values[end..end + markers.len()].copy_from_slice(&markers);
        machine.world
    }

    /// What the scenario gives a unit beyond its type, as far as one of another type can have it.
    fn own_values(&self, unit: &[i64], troop: usize) -> Values {
        let (is_another, troop) = (troop != troop_of(unit), &self.table.troops[troop]);
        let fields = self.rules.fields.iter().enumerate().filter(|(index, field)| {
            let is_of_its_type = is_another && troop.values.iter().any(|it| it.0 == *index);
            field.class == Class::Piece
                && !field.is_built_in
                && !is_of_its_type
                && field.declared(troop.kind).is_some()
                && self
                    .table
                    .usual_value(&self.rules, unit, field)
                    .is_some_and(|it| it != unit[field.offset])
        });
        fields.map(|(index, field)| (index, Stated::One(unit[field.offset]))).collect()
    }
}

fn troop_of(unit: &[i64]) -> usize {
    unit[row::TROOP] as usize - 1
}

/// Whether most of a unit's side have the value that it has.
fn is_usual(units: &[&[i64]], unit: &[i64], offset: usize) -> bool {
    let friends = units.iter().filter(|it| it[row::SIDE] == unit[row::SIDE]);
    let alike = friends.clone().filter(|it| it[offset] == unit[offset]).count();
    alike > 1 && 2 * alike > friends.count()
}

fn take_post(machine: &mut Machine, post: &[i64], troop: usize, own: &Values) {
    let piece = machine.add_piece(troop, post[row::SIDE], own);
    for offset in [row::SEAT, row::FACING] {
        machine.world.values[piece + offset] = post[offset];
    }
    if post[row::STATUS] == row::ON_TABLE {
        machine.place(piece, unpack(post[row::AT]), None, 0, Span::default());
    }
}
