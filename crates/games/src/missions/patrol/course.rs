//! Where a marker stops when it is sent toward a place.

use sandtable_kit::patrol::Stop;
use sandtable_table::Point;

use crate::missions::situation::Situation;
use crate::missions::{Role, Umpire};

/// One move of one marker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub marker: usize,
    pub from: Point,
    pub to: Point,
    pub stop: Stop,
}

impl Umpire {
    /// The course of a marker that is not locked, toward a goal on the table.
    pub(crate) fn course(&self, now: &Situation, role: Role, marker: usize, goal: Point) -> Course {
        let (markers, own) = (&now.forces[role].markers, now.forces[role].markers[marker]);
        let nth = markers[..marker].iter().filter(|it| it.group == own.group).count();
        let enemies = Vec::from_iter(now.forces[role.enemy()].markers.iter().map(|it| it.at));
        let (to, stop) = self.chain_of(markers, own).course(
            nth,
            (goal, self.settings.patrol_move),
            (&enemies, self.settings.lock_distance),
        );
        Course { marker, from: own.at, to, stop }
    }
}
