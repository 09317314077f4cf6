//! Chains and locks. Both follow from where the markers stand, so neither is stored.

use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_table::Point;

use crate::missions::scene::guide;
use crate::missions::situation::{Marker, Situation};
use crate::missions::{Role, Umpire};

impl Umpire {
    fn linked(&self, a: Marker, b: Marker) -> bool {
        a.group == b.group && a.at.distance(b.at) <= self.settings.chain_link
    }

    /// A marker that no run of links joins to the first of its group.
    pub(crate) fn stray(&self, markers: &[Marker]) -> Option<usize> {
        let all = || 0..markers.len();
        let leads = |&nth: &usize| markers[..nth].iter().all(|it| it.group != markers[nth].group);
        let mut joined: u32 = all().filter(leads).map(|nth| 1 << nth).sum();
        loop {
            let has = |nth: &usize| joined >> nth & 1 == 1;
            let joins = |&a: &usize| all().filter(has).any(|b| self.linked(markers[a], markers[b]));
            match all().filter(|nth| !has(nth)).find(joins) {
                Some(nth) => joined |= 1 << nth,
                None => return all().find(|nth| !has(nth)),
            }
        }
    }

    /// Whether a marker of this side is locked, or would be, at that place.
    pub(crate) fn locked_at(&self, now: &Situation, role: Role, at: Point) -> bool {
        let mut enemies = now.forces[role.enemy()].markers.iter();
        enemies.any(|enemy| enemy.at.distance(at) <= self.settings.lock_distance)
    }

    /// The markers that can still move.
    pub(crate) fn unlocked(&self, now: &Situation, role: Role) -> Vec<usize> {
        let markers = &now.forces[role].markers;
        (0..markers.len()).filter(|&nth| !self.locked_at(now, role, markers[nth].at)).collect()
    }

    pub(crate) fn links(&self, role: Role, markers: &[Marker]) -> Vec<Guide> {
        let pairs = markers.iter().enumerate();
        let pairs = pairs.flat_map(|(nth, &a)| markers[..nth].iter().map(move |&b| (a, b)));
        let link = |(a, b): (Marker, Marker)| {
            guide("", Shape::Line { points: vec![a.at, b.at] }, Tone::Plain, role)
        };
        pairs.filter(|&(a, b)| self.linked(a, b)).map(link).collect()
    }
}
