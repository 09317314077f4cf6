//! The ground that a piece can see, for a player to be shown.

use sandtable_kit::clamped;
use sandtable_table::{Angle, Length};

use crate::book::Book;
use crate::kinds::pack;
use crate::machine::Machine;

const RAYS: i64 = 72;
/// Sight is not shown further than so many inches.
const FURTHEST: i64 = 60;

impl Book {
    /// Whether anything on the table can hide one piece from another.
    pub(super) fn has_dead_ground(&self, machine: &Machine) -> bool {
        self.insight.heeds_sight && machine.land().areas().iter().any(|it| it.high || it.hides())
    }

    /// Tries the rule `sees` on a point at each inch of each ray.
    pub(super) fn in_sight(
        &self,
        machine: &mut Machine,
        piece: usize,
        range: Length,
    ) -> Vec<Vec<u16>> {
        let Some(sees) = self.rules.sees else { return Vec::new() };
        let (from, size) = (machine.centre(piece), machine.land().size());
        let most = i64::from(range.whole_inches()).min(FURTHEST);
        let ray = |nth: i64| {
            let (way, mut ends) = (Angle::degrees(nth * 360 / RAYS), Vec::new());
            machine.renew();
            for far in 0..=most {
                let at = from.ahead(way, Length::inches(far) + Length::INCH / 2);
                let is_seen = far < most
                    && clamped(at, size) == at
                    && machine.work_out(sees, &[piece as i64, pack(at)]) != 0;
                ends.extend((is_seen == ends.len().is_multiple_of(2)).then_some(far as u16));
            }
            ends
        };
        (0..RAYS).map(ray).collect()
    }
}
