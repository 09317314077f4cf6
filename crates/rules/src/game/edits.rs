//! The game master's changes by hand, which are made only where no action is half done.

use crate::machine::Pause;
use sandtable_engine::{CounterRange, Edit, EditOffers, LostPiece, PieceId, Refusal, Seat, refuse};
use sandtable_text::Span;

use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Ty, row};
use crate::machine::Machine;
use crate::words::spaced;
use crate::world::{Change, World};

const NOT_AT_REST: &str = "An action is half done. Edits can be made when it is over.";

/// A number that has no range of its own can be set within this.
const USUAL_RANGE: (i64, i64) = (-999, 999);

impl Book {
    /// Each number that can be set: its row, its field, and its range.
    fn settable(&self, world: &World) -> Vec<(usize, usize, CounterRange)> {
        let fields = self.rules.fields.iter().enumerate().filter(|(_, it)| {
            it.ty == Ty::Number
                && !matches!(it.class, Class::Area | Class::Profile)
                && self.is_set_by_hand(it)
        });
        let each = fields.flat_map(|(index, field)| {
            self.table.rows(field.class, world.values.len()).filter_map(move |at| {
                let is_piece = field.class == Class::Piece;
                let kind = if is_piece { world.values[at + row::KIND] as usize } else { 0 };
                field
                    .declared(kind)
                    .filter(|_| !is_piece || world.values[at + row::STATUS] == row::ON_TABLE)?;
                let (min, max) = field.bounds(kind).unwrap_or(USUAL_RANGE);
                Some((at, index, CounterRange::new(self.counter_key(at, field), min..=max)))
            })
        });
        each.collect()
    }

    pub(super) fn edit_offers(&self, world: &World) -> EditOffers {
        if !self.is_at_rest(world) {
            return EditOffers { wait: Some(NOT_AT_REST.to_owned()), ..EditOffers::default() };
        }
        let machine = self.machine(world.clone());
        let with = |status| {
            world
                .pieces(&self.table)
                .filter(move |piece| world.values[piece + row::STATUS] == status)
        };
        let placed = Vec::from_iter(with(row::ON_TABLE).map(|piece| self.table.piece_id(piece)));
        let lost = |piece: usize| LostPiece {
            id: self.table.piece_id(piece),
            name: machine.name(piece),
            seat: Seat(world.values[piece + row::SEAT] as u8),
        };
        let counters = self.settable(world).into_iter().map(|it| it.2).collect();
        EditOffers {
            movable: placed.clone(),
            removable: placed,
            restorable: with(row::GONE).map(lost).collect(),
            counters,
            wait: None,
        }
    }

    fn piece_with(&self, machine: &Machine, id: PieceId, status: i64) -> Result<usize, Refusal> {
        match self.table.piece_row(&machine.world, id) {
            Some(piece) if machine.world.values[piece + row::STATUS] == status => Ok(piece),
            Some(piece) if status == row::GONE => {
                refuse!("{} has not been lost.", machine.full_name(piece))
            }
            Some(piece) => refuse!("{} is not on the table.", machine.full_name(piece)),
            None => refuse!("There is no such piece."),
        }
    }

    pub(super) fn edit(&self, machine: &mut Machine, edit: &Edit) -> Result<String, Refusal> {
        if !self.is_at_rest(&machine.world) {
            refuse!("{NOT_AT_REST}");
        }
        let nowhere = Span::default();
        let (done, changed) = match edit {
            Edit::Move { piece, to: at } | Edit::Restore { piece, at } => {
                let is_lost = matches!(edit, Edit::Restore { .. });
                let piece = self.piece_with(
                    machine,
                    *piece,
                    if is_lost { row::GONE } else { row::ON_TABLE },
                )?;
                if is_lost {
                    self.mend(machine, piece);
                }
                if !machine.place(piece, at.point, None, 0, nowhere) {
                    refuse!("There is no room for {} there.", machine.full_name(piece));
                }
                (
                    format!(
                        "{} {}",
                        if is_lost { "puts back" } else { "moves" },
                        machine.full_name(piece)
                    ),
                    Some(piece),
                )
            }
            Edit::Remove { piece } => {
                let piece = self.piece_with(machine, *piece, row::ON_TABLE)?;
                machine.take_off(piece, row::GONE, nowhere);
                (format!("removes {}", machine.full_name(piece)), Some(piece))
            }
            Edit::SetCounter { key, value } => {
                let found = self.settable(&machine.world).into_iter().find(|it| it.2.key == *key);
                let Some((at, field, CounterRange { min, max, .. })) = found else {
                    refuse!("There is no such counter.")
                };
                if !(min..=max).contains(value) {
                    refuse!("That must be from {min} to {max}.");
                }
                machine
                    .change(Change { row: at, field: Ok(field), sign: 0, value: *value }, nowhere);
                let whose = if at == 0 {
                    String::new()
                } else {
                    format!(" for {}", machine.show(at as i64, &Ty::Place))
                };
                (
                    format!("sets {} to {value}{whose}", spaced(&self.rules.fields[field].name)),
                    Some(at).filter(|&at| self.table.class_of(at) == Class::Piece),
                )
            }
        };
        if let Some((rule, piece)) = self.rules.set_by_hand.zip(changed) {
            let floor = machine.world.frames.len();
            machine.enter(rule, 0, &[piece as i64]);
            if !matches!(machine.run(floor), Pause::Done | Pause::Fault) {
                let span = machine.waiting_at().map_or(nowhere, |step| step.span);
                machine.fail(span, "what follows an edit cannot throw dice or ask", "");
            }
        }
        machine.look_for_victory();
        match machine.fault.take() {
            Some(fault) => refuse!("The scenario's rules have a fault.\n{fault}"),
            None => Ok(format!("The game master {done}.")),
        }
    }

    /// A piece that is put back has the strength that it began with.
    fn mend(&self, machine: &mut Machine, piece: usize) {
        for &index in &self.insight.strength_fields {
            let field = &self.rules.fields[index];
            let is_its_own = field.class == Class::Piece && !field.is_built_in;
            let first = is_its_own
                .then(|| self.table.first_value(&self.rules, &machine.world, piece, field));
            if let Some(value) = first.flatten() {
                machine.change(
                    Change { row: piece, field: Ok(index), sign: 0, value },
                    Span::default(),
                );
            }
        }
    }
}
