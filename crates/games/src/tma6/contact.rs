//! How a charge gets to its target, and squares up to it.

use sandtable_table::{Block, Edge, Length};

use super::Tma6;
use super::agenda::Onset;
use super::battle::{Battle, Contact, LeaderId, UnitId, Who};
use super::march::{Leg, Mover, Stop, Trek};

/// A charge's way to its target.
#[derive(Clone, Debug)]
pub(crate) struct Attack {
    /// As far as the first touch.
    pub trek: Trek,
    /// None if the target is a lone general or caster.
    pub onset: Option<Onset>,
}

impl Tma6 {
    /// A charge is measured between the nearest points, so a free turn gains light troops nothing.
    pub(super) fn is_in_charge_reach(
        &self,
        battle: &Battle,
        unit: UnitId,
        target: Who,
        allowance: Length,
    ) -> bool {
        battle[unit].block.is_within(&self.block_of(battle, target), allowance + Block::SLACK)
    }

    /// The cheapest charge that reaches: a wheel, and then straight ahead.
    pub(crate) fn find_attack(
        &self,
        battle: &Battle,
        unit: UnitId,
        target: Who,
        allowance: Length,
    ) -> Option<Attack> {
        let (start, mark) = (battle[unit].block, self.block_of(battle, target));
        if !self.is_in_charge_reach(battle, unit, target, allowance) {
            return None;
        }
        let mover = Mover::charging(self, battle, unit, allowance);
        let edge = mark.edge_toward(start.centre);
        let mut turns = vec![Leg::Wheel(0)];
        let square = mover.face(mark.faced(edge).turned(180).facing);
        let aims = [mover.aim(mark.nearest(start.centre)), mover.aim(mark.centre), Some(square)];
        for turn in aims.into_iter().flatten() {
            let is_needless = start.is_within(&mark, Block::SLACK) || turns.contains(&turn);
            if !is_needless {
                turns.push(turn);
            }
        }
        let attacks = turns.into_iter().filter_map(|turn| {
            let trek = self.run_at(&mover, turn, &mark)?;
            let Who::Unit(defender) = target else { return Some(Attack { trek, onset: None }) };
            let onset = self.onset(battle, (unit, trek.block), defender, edge)?;
            Some(Attack { trek, onset: Some(onset) })
        });
        attacks.min_by_key(|attack| attack.trek.spent)
    }

    /// Turns, and runs until it touches the mark. A line is seldom dressed exactly, so a charge
    /// that another unit stops within a quarter of a stand has arrived.
    fn run_at(&self, mover: &Mover, turn: Leg, mark: &Block) -> Option<Trek> {
        let turned = mover.follow(&[turn]);
        let run = turned.block.clear_run(mark, Length::ZERO, turned.allowance + Length::INCH);
        let trek = match turned.stop {
            Some(_) if matches!(turn, Leg::Pivot(_)) => return None,
            Some(_) => turned,
            None => mover.follow(&[turn, Leg::Go(Edge::Front, run)]),
        };
        let is_checked = matches!(trek.stop, Some(Stop::Piece(_)));
        let near = if is_checked { self.settings.stand_size / 4 } else { Block::SLACK };
        trek.block.is_within(mark, near).then_some(trek)
    }

    /// Squares the attacker up to an edge, from where it touched. Its flag goes against the edge
    /// if there is room, and otherwise it slides as little as it can while a stand still touches.
    pub(super) fn onset(
        &self,
        battle: &Battle,
        (attacker, touching): (UnitId, Block),
        defender: UnitId,
        edge: Edge,
    ) -> Option<Onset> {
        let (wall, stand) = (battle[defender].block.faced(edge), self.settings.stand_size);
        let wanted = wall.locate(touching.front()).0.clamp(-wall.width / 2, wall.width / 2);
        let widest = (wall.width + touching.width) / 2 - stand;
        let slides = 0..=(widest * 2 + stand).as_mils() / (stand / 4).as_mils() * 2;
        let offsets = slides.map(|nth| stand / 4 * ((nth + 1) / 2) * (1 - nth % 2 * 2));
        let squared = |slide: Length| Block {
            centre: wall
                .point((wanted + slide).clamp(-widest, widest), (wall.depth + touching.depth) / 2),
            facing: wall.turned(180).facing,
            ..touching
        };
        let contact = offsets.map(squared).find(|it| self.has_room(battle, Some(attacker), it))?;
        Some(Onset { attacker, defender, edge, contact })
    }

    /// Puts the attacker in contact, and gives the generals and casters who fled from it.
    pub(crate) fn engage(&self, battle: &mut Battle, onset: Onset, met: bool) -> Vec<LeaderId> {
        let Onset { attacker, defender, edge, contact } = onset;
        battle.contacts.push(Contact { attacker, defender, edge, fresh: true, met });
        self.put(battle, attacker, contact)
    }

    /// After a unit has lost a stand, attackers step up to close any gap that it left.
    pub(super) fn close_up(&self, battle: &mut Battle, unit: UnitId) -> Vec<LeaderId> {
        let mut fled = Vec::new();
        for contact in battle.contacts_of(unit).copied().collect::<Vec<_>>() {
            let Contact { attacker, defender, edge, .. } = contact;
            let block = battle[attacker].block;
            let has_gap = !block.is_within(&battle[defender].block, Block::SLACK);
            let is_free = battle.contacts_of(attacker).count() == 1;
            if has_gap
                && is_free
                && let Some(onset) = self.onset(battle, (attacker, block), defender, edge)
            {
                fled.extend(self.put(battle, attacker, onset.contact));
            }
        }
        fled
    }
}
