//! Where each side's men are, sorted for looking up. Every seat of a step asks the same questions of
//! the same table, so the answers are kept until somebody moves.

use std::sync::{Arc, OnceLock};

use sandtable_engine::Side;
use sandtable_table::Buckets;

use super::Alamo;
use super::battle::Battle;
use super::bots::{Headcount, Plans};

#[derive(Clone, Default)]
pub(crate) struct Census {
    targets: [OnceLock<Arc<Buckets>>; 2],
    headcounts: [OnceLock<Headcount>; 2],
    pub(super) plans: Plans,
}

impl Census {
    #[inline]
    pub(super) fn forget(&mut self, side: Side) {
        self.targets[side.index()].take();
        self.headcounts[side.index()].take();
    }
}

impl Alamo {
    /// A side's figures that fire can hit.
    pub(super) fn targets<'a>(&self, battle: &'a Battle, side: Side) -> &'a Arc<Buckets> {
        battle.census.targets[side.index()].get_or_init(|| {
            let mut men = Vec::with_capacity(battle.figures.len());
            let hittable = self.army(battle, side).filter(|&(id, _)| !self.is_in_bed(battle, id));
            hittable.for_each(|(id, spot)| men.push((id.0, spot)));
            Arc::new(Buckets::new(&self.map.ground, &men))
        })
    }

    pub(super) fn headcount<'a>(&self, battle: &'a Battle, side: Side) -> &'a Headcount {
        battle.census.headcounts[side.index()].get_or_init(|| Headcount::of(self, battle, side))
    }
}
