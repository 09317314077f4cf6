//! Generals and casters among the units: making way, fleeing, and the risk to a general.

use sandtable_engine::{Context, Halt, Seat, Throw, Weight};
use sandtable_table::{Block, Length, Point};

use super::Tma6;
use super::about::Rule;
use super::battle::{Battle, LeaderId, UnitId, Who, enemy_of};
use super::march::Trek;

/// Room for one stand is looked for in this many rings, half a stand apart.
const RINGS: i32 = 12;

impl Tma6 {
    /// The ground that a piece covers. A leader with a unit is counted as standing at its flag.
    pub(crate) fn block_of(&self, battle: &Battle, who: Who) -> Block {
        match who {
            Who::Unit(unit) => battle[unit].block,
            Who::Leader(leader) => self.stand_at(battle[leader].seat, battle[leader].at),
        }
    }

    /// Whether the block could be set down, on no piece but `lifted` and not too near an enemy.
    pub(crate) fn is_vacant(
        &self,
        battle: &Battle,
        seat: Seat,
        lifted: Option<Who>,
        block: &Block,
    ) -> bool {
        let mut leaders = battle.lone().map(Who::Leader).filter(|&who| Some(who) != lifted);
        let unit = lifted.and_then(Who::unit);
        leaders.all(|who| !self.block_of(battle, who).crowds(block, Length::ZERO))
            && self.has_room(battle, unit, block)
            && self.keeps_off(battle, seat, block)
    }

    /// The nearest place that fits the block, looking behind it first.
    pub(crate) fn room_near(&self, block: Block, fits: impl Fn(&Block) -> bool) -> Option<Block> {
        let ring = |nth: i32| {
            let turns = [180, 150, 210, 120, 240, 90, 270, 60, 300, 30, 330, 0].into_iter();
            let out = self.settings.stand_size / 2 * nth;
            turns
                .map(move |turn| Block { centre: block.turned(turn).advanced(out).centre, ..block })
        };
        [block].into_iter().chain((1..=RINGS).flat_map(ring)).find(fits)
    }

    /// Sets a unit down, with those who have joined it. Its own lone generals and casters make way,
    /// and the enemy's flee. Gives those who fled.
    pub(crate) fn put(&self, battle: &mut Battle, unit: UnitId, block: Block) -> Vec<LeaderId> {
        battle[unit].block = block;
        for leader in battle.leaders.iter_mut().filter(|leader| leader.with == Some(unit)) {
            leader.at = block.centre;
        }
        let fled = self.scatter(battle, unit, &block);
        let in_the_way =
            |&it: &LeaderId| self.block_of(battle, it.into()).crowds(&block, Length::ZERO);
        for leader in battle.lone().filter(in_the_way).collect::<Vec<_>>() {
            let fits =
                |it: &Block| self.is_vacant(battle, battle[leader].seat, Some(leader.into()), it);
            match self.room_near(self.block_of(battle, leader.into()), fits) {
                Some(room) => battle[leader].at = room.centre,
                None => join(battle, leader, unit),
            }
        }
        fled
    }

    /// The unit's lone enemies who touch that ground flee. Gives them.
    pub(super) fn scatter(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        ground: &Block,
    ) -> Vec<LeaderId> {
        let touched = |&leader: &LeaderId| {
            battle[leader].seat != battle[unit].seat
                && self.block_of(battle, leader.into()).is_within(ground, Block::SLACK)
        };
        let fled: Vec<_> = battle.lone().filter(touched).collect();
        fled.iter().for_each(|&leader| flee(battle, leader));
        fled
    }

    /// The same, for all the ground that a charge passes over.
    pub(super) fn ride_down(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        trek: &Trek,
    ) -> Vec<LeaderId> {
        trek.lanes().flat_map(|lane| self.scatter(battle, unit, &lane)).collect()
    }

    /// Takes a unit off the table, and gives those who fled from it.
    pub(super) fn take_off(&self, battle: &mut Battle, unit: UnitId) -> Vec<LeaderId> {
        battle[unit].gone = true;
        battle.disengage(unit);
        let fled: Vec<_> = battle.living().filter(|&it| battle[it].with == Some(unit)).collect();
        fled.iter().for_each(|&leader| flee(battle, leader));
        fled
    }

    pub(super) fn tell_flights(&self, battle: &Battle, fled: &[LeaderId], cx: &mut Context) {
        for &leader in fled {
            self.note(cx, Rule::LeaderFlees, battle, leader);
            cx.tell(Weight::Story, || match battle[leader].with {
                Some(unit) => format!(
                    "{} fled, and joined {}.",
                    self.name(battle, leader),
                    self.name(battle, unit)
                ),
                None => format!("{} fled the field.", self.name(battle, leader)),
            });
        }
    }

    /// The enemy rolls for each general who has been in a melee.
    pub(super) fn risk_generals(&self, battle: &mut Battle, cx: &mut Context) -> Result<(), Halt> {
        let staff = [battle.active, enemy_of(battle.active)]
            .into_iter()
            .flat_map(|seat| battle.staff(seat));
        let at_risk: Vec<_> =
            staff.filter(|&it| battle[it].fought && battle[it].caster.is_none()).collect();
        let throw =
            |&it: &LeaderId| Throw::new(self.rolls.general_killed, enemy_of(battle[it].seat), []);
        let rolls =
            cx.throw_all_for(at_risk.iter().map(throw), |nth| self.name(battle, at_risk[nth]))?;
        for (general, rolled) in at_risk.into_iter().zip(rolls) {
            self.note(cx, Rule::GeneralRisked, battle, general);
            let (weight, fate) = match rolled.is_true() {
                true => (Weight::Headline, "fell in the melee"),
                false => (Weight::Story, "came through the melee unhurt"),
            };
            cx.tell_throw(weight, &rolled, || format!("{} {fate}.", self.name(battle, general)));
            if rolled.is_true() {
                self.note(cx, Rule::GeneralKilled, battle, general);
                battle.tally.generals_killed.raise(1);
                (battle[general].gone, battle[general].with) = (true, None);
            }
        }
        Ok(())
    }
}

pub(super) fn join(battle: &mut Battle, leader: LeaderId, unit: UnitId) {
    (battle[leader].with, battle[leader].at) = (Some(unit), battle.place_of(unit));
}

/// To the nearest friendly unit, or off the table if there is none.
fn flee(battle: &mut Battle, leader: LeaderId) {
    let at: Point = battle[leader].at;
    match battle.army(battle[leader].seat).min_by_key(|&unit| battle[unit].block.distance_to(at)) {
        Some(unit) => join(battle, leader, unit),
        None => (battle[leader].gone, battle[leader].with) = (true, None),
    }
}
