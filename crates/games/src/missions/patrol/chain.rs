//! Chains, locks and wedges. All follow from where the markers stand, so none is stored.

use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_kit::landscape::gives_cover;
use sandtable_kit::patrol::{Chain, Ground, Rear};
use sandtable_table::Point;

use crate::missions::scenario::Home;
use crate::missions::scene::guide;
use crate::missions::situation::{Marker, Situation};
use crate::missions::{Role, Umpire};

impl Umpire {
    fn linked(&self, a: Marker, b: Marker) -> bool {
        a.group == b.group && a.at.distance(b.at) <= self.settings.chain_link
    }

    pub(super) fn chain_of(&self, markers: &[Marker], one: Marker) -> Chain {
        let own = markers.iter().filter(|it| it.group == one.group);
        Chain { markers: own.map(|it| it.at).collect(), link: self.settings.chain_link }
    }

    pub(crate) fn is_broken(&self, markers: &[Marker]) -> bool {
        markers.iter().any(|&one| !self.chain_of(markers, one).is_whole())
    }

    /// The ground that a marker of this side gives for a Jump-Off Point, or would give, from that place.
    pub(crate) fn ground<'a>(&self, now: &'a Situation, role: Role, marker: Point) -> Ground<'a> {
        let Home { edges, bounds, has_line, .. } = self.home(now, role);
        let enemies = now.forces[role.enemy()].markers.iter().map(|it| it.at).collect();
        let cover = now.terrain.iter().filter(|shape| gives_cover(shape.surface));
        let rear = Rear { edges, bounds: *bounds, has_line: *has_line };
        Ground::new(
            marker,
            enemies,
            self.settings.jump_off_back,
            &rear,
            cover.map(|it| &it.outline),
        )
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
