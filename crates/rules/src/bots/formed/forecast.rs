//! What a change to the table does to the melees that are still to be fought, by the game's `forecast`.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::touch;
use crate::book::Book;
use crate::bots::appraisal::Seen;
use crate::bots::mind::{Judge, Mind};
use crate::code::Class;
use crate::kinds::row;
use crate::machine::Stage;
use crate::world::World;

/// The forecasts that one decision has worked out, by a hash of the pieces in each.
#[derive(Default)]
pub(super) struct Melees {
    known: FxHashMap<u64, i64>,
    spare: Vec<World>,
}

impl Book {
    /// What the forecast of the first of some pieces adds to their worth. Each counts by a percentage.
    /// The room of `spare` worlds is used, and they are left there.
    pub(in crate::bots) fn forecast_worth(
        &self,
        world: &World,
        stage: Option<Stage>,
        stakes: Vec<(usize, i64)>,
        spare: &mut Vec<World>,
    ) -> i64 {
        let (piece, mut still) = (stakes[0].0, spare.pop().unwrap_or_default());
        still.copy_the_table(world);
        let mut machine = self.machine(still);
        let Some(forecast) = self.rules.forecast.filter(|_| machine.has_a_forecast(piece)) else {
            return 0;
        };
        (machine.stage, machine.is_a_trial) = (stage, true);
        let (side, judge) =
            (world.values[piece + row::SIDE], Judge::stakes(self, &mut machine, stakes, 0));
        machine.enter(forecast, side, &[piece as i64]);
        let mut mind = Mind::new(self, machine, side, judge, 0);
        mind.spare = std::mem::take(spare);
        let worth = mind.try_out(&[]);
        *spare = mind.spare;
        spare.push(mind.machine.world);
        worth
    }
}

impl Melees {
    /// The worth to a team of every melee that any of some pieces is in, or is with a unit in.
    pub(super) fn worth(
        &mut self,
        book: &Book,
        (world, seen): (&World, &[Seen]),
        pieces: &[usize],
        (team, caution): (usize, i64),
    ) -> i64 {
        let (mut done, mut worth, row) =
            (Vec::new(), 0, |it: usize| book.table.row(Class::Piece, it));
        for first in
            pieces.iter().map(|&it| seen[it].host.unwrap_or(it)).filter(|&it| seen[it].is_engaged)
        {
            let start = done.len();
            done.extend((!done.contains(&first)).then_some(first));
            let mut at = start;
            while let Some(&link) = done.get(at) {
                for other in seen.iter().filter(|it| it.is_engaged && touch(it, &seen[link])) {
                    done.extend((!done.contains(&other.index)).then_some(other.index));
                }
                at += 1;
            }
            if start == done.len() {
                continue;
            }
            let (melee, mut hasher) = (&mut done[start..], FxHasher::default());
            melee.sort_unstable();
            for piece in seen.iter().filter(|it| melee.contains(&it.host.unwrap_or(it.index))) {
                world.values[row(piece.index)..row(piece.index + 1)].hash(&mut hasher);
            }
            let stakes = melee
                .iter()
                .map(|&it| (row(it), if seen[it].team == team { caution } else { -100 }));
            worth += *self.known.entry(hasher.finish()).or_insert_with(|| {
                book.forecast_worth(world, None, stakes.collect(), &mut self.spare)
            });
        }
        worth
    }
}
