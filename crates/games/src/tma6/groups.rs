//! Units that go straight ahead together.

use sandtable_engine::{Context, Halt, Weight};
use sandtable_table::{Block, Edge, Length};

use super::Tma6;
use super::about::Rule;
use super::agenda::WHOLE;
use super::battle::{Battle, UnitId};
use super::march::{Leg, Trek};
use super::words::{inches, listed};

impl Tma6 {
    /// Whether the units may go straight ahead together: few enough, facing one way, and each near
    /// the next.
    pub(crate) fn is_group(&self, battle: &Battle, units: &[UnitId]) -> bool {
        if !(2..=self.settings.group_size).contains(&units.len()) {
            return false;
        }
        let near = |a: UnitId, b: UnitId| {
            let (a, b) = (&battle[a].block, &battle[b].block);
            a.facing == b.facing && a.is_within(b, self.settings.group_gap + Block::SLACK)
        };
        let (mut chain, mut rest) = (vec![units[0]], units[1..].to_vec());
        while let Some(at) = rest.iter().position(|&a| chain.iter().any(|&b| near(a, b))) {
            chain.push(rest.remove(at));
        }
        rest.is_empty()
    }

    pub(crate) fn slowest(&self, battle: &Battle, units: &[UnitId]) -> Option<UnitId> {
        units.iter().copied().min_by_key(|&unit| self.pace(&battle[unit]).usual)
    }

    /// A group goes only as far as each of its units can.
    pub(crate) fn group_route(
        &self,
        battle: &Battle,
        units: &[UnitId],
        distance: Length,
        rate: Length,
    ) -> Vec<(UnitId, Trek)> {
        let ahead = |unit, distance| {
            let mover = self.mover(battle, unit, rate, WHOLE).ignoring(units);
            mover.follow(&[Leg::Go(Edge::Front, distance)])
        };
        let (mut shared, mut stop) = (distance, None);
        for &unit in units {
            let trek = ahead(unit, shared);
            if trek.stop.is_some() {
                (shared, stop) = (battle[unit].block.locate(trek.block.centre).1, trek.stop);
            }
        }
        units.iter().map(|&unit| (unit, Trek { stop, ..ahead(unit, shared) })).collect()
    }

    pub(super) fn march_together(
        &self,
        battle: &mut Battle,
        units: &[UnitId],
        distance: Length,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let Some(slowest) = self.slowest(battle, units) else { return Ok(()) };
        let rate = self.roll_unit_rate(battle, slowest, cx)?;
        let treks = self.group_route(battle, units, distance, rate);
        self.note(cx, Rule::GroupMove, battle, slowest);
        cx.tell(Weight::Story, || {
            let names = listed(units.iter().map(|&unit| self.name(battle, unit)));
            let gone = battle.place_of(treks[0].0).distance(treks[0].1.block.centre);
            format!("{names} advanced {} together.", inches(gone))
        });
        treks.iter().for_each(|(unit, trek)| self.make_move(battle, *unit, trek, cx));
        Ok(())
    }
}
