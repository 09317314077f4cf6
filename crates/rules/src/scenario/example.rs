//! The table on which a game's examples are played.

use sandtable_engine::Seat;
use sandtable_table::{Angle, Point, Polygon};

use crate::code::Rules;
use crate::kinds::Ty;
use crate::table::{Layout, Patch, SideInfo, Table, Troop, Values};
use crate::words::{snake, title};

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
            theatre: None,
            patches: laid.iter().map(patch).collect(),
            teams: sides.iter().map(|it| (it.key.clone(), it.name.clone())).collect(),
            seats: sides.iter().map(|it| (it.key.clone(), it.name.clone(), it.team)).collect(),
            sides,
            troops: like.troops.iter().map(troop).collect(),
            profiles: like.profiles.clone(),
            values: Values::new(),
        },
    );
    table.named_troops.clone_from(&like.named_troops);
    table.named_profiles.clone_from(&like.named_profiles);
    table
}
