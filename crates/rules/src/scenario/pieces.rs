//! Sets out the units and markers that scenario.toml lists.

use sandtable_engine::{At, Spanned};
use sandtable_kit::{Form, clamped};
use sandtable_table::{Angle, Point};
use sandtable_text::{Diagnostic, Span};

use super::entry::{Entry, Reader};
use crate::code::Class;
use crate::kinds::{Ty, row};
use crate::machine::Machine;
use crate::table::{MOST_PIECES, Table};

impl Reader<'_> {
    /// `listed` is the kind that the name of its list gives it.
    fn troop_of(
        &self,
        entry: &Entry,
        table: &Table,
        listed: Option<usize>,
        is_marker: bool,
    ) -> Result<usize, Diagnostic> {
        let is_such = |kind: &crate::kinds::Kind| match listed {
            Some(listed) => self.rules.kinds[listed].family & kind.family == kind.family,
            None => kind.class == Class::Piece && kind.is_marker == is_marker,
        };
        if let Some(listed) =
            listed.filter(|_| !["type", "kind"].iter().any(|&key| entry.keys.contains_key(key)))
        {
            return Ok(listed);
        }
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
            troops.iter().map(|&it| table.troops[it].key.trim_end_matches('*')),
        )?])
    }

    /// Adds a side's piece, or with no side a marker, as many times as its `count`.
    pub(super) fn pieces(
        &mut self,
        entry: &Entry,
        (side, listed): (Option<usize>, Option<usize>),
        is_mirrored: bool,
        table: &mut Table,
    ) -> Result<(), Diagnostic> {
        const OWN: [&str; 8] = ["type", "kind", "name", "at", "facing", "count", "seat", "side"];
        self.refuse_strange_keys(entry, Class::Piece, &OWN)?;
        let troop = self.troop_of(entry, table, listed, side.is_none())?;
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
                let Some(at) = at else { continue };
                let has_room = machine.place(piece, at, None, 0, Span::default())
                    && machine.centre(piece) == at;
                // A line of battle is drawn up to the inch, so a block is not quietly set down elsewhere.
                let sandtable_kit::Base { block, form } = machine.base_of(piece);
                if !has_room && count == 1 && form == Form::Formed {
                    let size = format!(
                        "`at` is its middle, and it is {}\" by {}\"",
                        block.width, block.depth
                    );
                    return Some(
                        self.file
                            .blame(entry.span.clone(), why_no_room(machine, piece, at))
                            .help(size),
                    );
                }
            }
            machine.fault.take()
        });
        fault.map_or(Ok(()), Err)
    }
}

/// Why a block could not be set down at a point.
fn why_no_room(machine: &Machine, piece: usize, at: Point) -> String {
    let base = machine.base_of(piece).at(at);
    let is_under = |&other: &usize| {
        let own = &machine.world.values[other..];
        let is_solid = own[row::STATUS] == row::ON_TABLE
            && !machine.rules.kinds[own[row::KIND] as usize].is_marker;
        other != piece && is_solid && machine.base_of(other).overlaps(&base)
    };
    let problem = match machine.world.pieces(machine.table).find(is_under) {
        Some(other) => {
            format!("overlaps {}, which is at {}", machine.full_name(other), machine.centre(other))
        }
        None if base.margin(machine.land().size()) < -sandtable_table::Block::SLACK => {
            "is not wholly on the table".to_owned()
        }
        None => format!(
            "stands in {}, which it cannot enter",
            machine.table.patch(machine.ground(at)).name
        ),
    };
    format!("{} {problem}", machine.full_name(piece))
}
