//! Draws afresh whatever a bot may not know, so that it plays against one way that things might be.

use sandtable_engine::Luck;
use sandtable_table::Length;

use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Field, Ty, pack, row};
use crate::machine::{Machine, Region};

pub(super) fn guess(book: &Book, machine: &mut Machine, team: usize, luck: &mut Luck) {
    let mut unseen = Vec::<(&Ty, Vec<i64>)>::new();
    for (at, index) in Vec::from_iter(book.secret_places(&machine.world)) {
        let field = &book.rules.fields[index];
        if book.keeper(&machine.world, at) == team {
            continue;
        }
        let known = machine.world.values[at + field.offset];
        let guessed = match &field.ty {
            Ty::List(_) if field.is_sealed => Some(0),
            Ty::List(item) => {
                let pool = unseen.iter().position(|it| it.0 == &field.ty).unwrap_or_else(|| {
                    unseen.push((&field.ty, unseen_items(book, machine, team, &field.ty)));
                    unseen.len() - 1
                });
                let pool = &mut unseen[pool].1;
                let drawn = machine.world.items(known).iter().map(|_| match pool.len() {
                    0 => book.rules.range_of(item).map_or(0, |range| any_of(range, luck)),
                    count => pool.swap_remove(luck.below(count)),
                });
                let drawn = Vec::from_iter(drawn);
                Some(machine.world.list(drawn))
            }
            _ => any_value(book, machine, at, field, luck),
        };
        machine.world.values[at + field.offset] = guessed.unwrap_or(known);
    }
}

fn any_of((low, high): (i64, i64), luck: &mut Luck) -> i64 {
    low + luck.below(high.abs_diff(low).min(1000) as usize + 1) as i64
}

/// The cards that the lists of a type begin with, less those that a team can see.
fn unseen_items(book: &Book, machine: &Machine, team: usize, ty: &Ty) -> Vec<i64> {
    let (first, now, mut pool) = (&book.table.world, &machine.world, Vec::new());
    let fields = book.rules.fields.iter().filter(|it| it.ty == *ty && it.is_changed);
    for field in fields.clone() {
        let rows = book.table.rows(field.class, first.values.len());
        pool.extend(rows.flat_map(|at| first.items(first.values[at + field.offset])));
    }
    for field in fields {
        let rows = book.table.rows(field.class, now.values.len());
        let seen = rows.filter(|&at| !field.is_secret || book.keeper(now, at) == team);
        for item in seen.flat_map(|at| now.items(now.values[at + field.offset])) {
            pool.iter()
                .position(|it| it == item)
                .into_iter()
                .for_each(|at| _ = pool.swap_remove(at));
        }
    }
    pool
}

/// Any value that the field can have, if those are known. A point is taken to be in its side's half.
fn any_value(
    book: &Book,
    machine: &Machine,
    at: usize,
    field: &Field,
    luck: &mut Luck,
) -> Option<i64> {
    let values = &machine.world.values;
    let kind = if field.class == Class::Piece { values[at + row::KIND] as usize } else { 0 };
    if field.ty != Ty::Point {
        return field
            .bounds(kind)
            .or(book.rules.range_of(&field.ty))
            .map(|range| any_of(range, luck));
    }
    let side = Some(values[at + row::SIDE] as usize).filter(|&side| at != 0 && side != 0)?;
    let (home, size) = (machine.middle(values[side + row::ZONE]), book.table.land.size());
    let reach = (size.x.min(size.y) / 2).max(Length::INCH);
    let points = machine.spread(&Region::Within(reach, pack(home)), 7, 5);
    luck.pick(&points).map(|&point| pack(point))
}
