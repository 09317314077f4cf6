//! The game master's changes by hand.

use sandtable_engine::{CounterRange, Edit, EditOffers, LostPiece, Refusal, refuse};
use sandtable_table::{Block, Point};

use super::Tma6;
use super::agenda::Question;
use super::battle::{Battle, LeaderId, Unit, UnitId, Who, piece};
use super::scenario::MOST_POINTS;
use super::scene::{hits_key, points_key};

const UNSETTLED: &str = "Wait until the charge, retreat or advance has been settled.";

impl Tma6 {
    pub(super) fn offer_edits(&self, battle: &Battle) -> EditOffers {
        let casters = battle.living().filter(|&it| battle[it].caster.is_some());
        let counters = casters.map(|it| CounterRange::new(points_key(it), 0..=MOST_POINTS));
        let mut offers = EditOffers { counters: counters.collect(), ..EditOffers::default() };
        if battle.question != Some(Question::Orders) {
            return EditOffers { wait: Some(UNSETTLED.to_owned()), ..offers };
        }
        offers.counters.extend(battle.standing().map(|unit| self.hits_range(battle, unit)));
        let units = (0..battle.units.len() as u16).map(|it| Who::Unit(UnitId(it)));
        let leaders = (0..battle.leaders.len() as u16).map(|it| Who::Leader(LeaderId(it)));
        for who in units.chain(leaders) {
            if battle.is_gone(who) {
                let (name, seat) = (self.short_name(battle, who), battle.seat_of(who));
                offers.restorable.push(LostPiece { id: piece(who), name, seat });
            } else {
                offers.movable.push(piece(who));
            }
        }
        EditOffers { removable: offers.movable.clone(), ..offers }
    }

    /// Hits can be taken off only as far as there is room for the stands that come back.
    fn hits_range(&self, battle: &Battle, unit: UnitId) -> CounterRange {
        let fits = |&hits: &i64| self.set_hits(&mut battle.clone(), unit, hits).is_ok();
        let least = (0..battle[unit].hits).find(fits).unwrap_or(battle[unit].hits);
        CounterRange::new(hits_key(unit), least..=self.settings.rout_hits - 1)
    }

    pub(super) fn edit_by_hand(&self, battle: &mut Battle, edit: &Edit) -> Result<String, Refusal> {
        let (deed, who) = match *edit {
            Edit::SetCounter { ref key, value } => {
                let unit = battle.standing().find(|&unit| hits_key(unit) == *key);
                return match unit {
                    Some(unit) => self.set_hits(battle, unit, value),
                    None => self.set_points(battle, key, value),
                };
            }
            _ if battle.question != Some(Question::Orders) => refuse!("{UNSETTLED}"),
            Edit::Move { piece, to } => {
                let who = self.on_table(battle, piece)?;
                self.put_by_hand(battle, who, to.point)?;
                ("moves", who)
            }
            Edit::Remove { piece } => {
                let who = self.on_table(battle, piece)?;
                match who {
                    Who::Unit(unit) => drop(self.take_off(battle, unit)),
                    Who::Leader(leader) => {
                        (battle[leader].gone, battle[leader].with) = (true, None)
                    }
                }
                ("removes", who)
            }
            Edit::Restore { piece, at } => {
                let Some(who) = battle.find(piece).filter(|&who| battle.is_gone(who)) else {
                    refuse!("Only a piece that has left the table can be restored.");
                };
                self.restore(battle, who, at.point)?;
                ("restores", who)
            }
        };
        let end = if self.end_if_decided(battle) { " That ends the battle." } else { "" };
        Ok(format!("The game master {deed} {}.{end}", self.name(battle, who)))
    }

    /// A unit comes back with all its stands.
    fn restore(&self, battle: &mut Battle, who: Who, at: Point) -> Result<(), Refusal> {
        match who {
            Who::Unit(unit) => {
                (battle[unit].gone, battle[unit].hits) = (false, 0);
                battle[unit].block = self.footprint(&battle[unit]);
            }
            Who::Leader(leader) => battle[leader].gone = false,
        }
        self.put_by_hand(battle, who, at)
    }

    /// Sets a piece down out of any melee, as near the place as there is room.
    fn put_by_hand(&self, battle: &mut Battle, who: Who, centre: Point) -> Result<(), Refusal> {
        let fits = |block: &Block| self.is_vacant(battle, battle.seat_of(who), Some(who), block);
        let Some(block) = self.room_near(Block { centre, ..self.block_of(battle, who) }, fits)
        else {
            refuse!("There is no room there for {}.", self.name(battle, who));
        };
        match who {
            Who::Unit(unit) => {
                battle.disengage(unit);
                self.put(battle, unit, block);
            }
            Who::Leader(leader) => (battle[leader].at, battle[leader].with) = (block.centre, None),
        }
        Ok(())
    }

    /// Stands that come back need room, so such a unit is set down afresh.
    fn set_hits(&self, battle: &mut Battle, unit: UnitId, hits: i64) -> Result<String, Refusal> {
        let (name, most) = (self.name(battle, unit), self.settings.rout_hits - 1);
        let grows = self.stands_left(&Unit { hits: hits.clamp(0, most), ..battle[unit] })
            > self.stands_left(&battle[unit]);
        if battle.question != Some(Question::Orders) {
            refuse!("{UNSETTLED}");
        } else if !(0..=most).contains(&hits) {
            refuse!("A unit may have from 0 to {most} hits. To rout it, remove it.");
        } else if grows && battle.is_engaged(unit) {
            refuse!("{name} cannot take back a stand in a melee. Move it out first.");
        }
        battle[unit].hits = hits;
        battle[unit].block = self.footprint(&battle[unit]);
        if grows {
            self.put_by_hand(battle, unit.into(), battle[unit].block.centre)?;
        } else {
            self.close_up(battle, unit);
        }
        Ok(format!("The game master sets the hits of {name} to {hits}."))
    }

    fn set_points(&self, battle: &mut Battle, key: &str, points: i64) -> Result<String, Refusal> {
        let Some(caster) =
            battle.living().find(|&it| battle[it].caster.is_some() && points_key(it) == key)
        else {
            refuse!(
                "Only a unit's hits and a caster's points can be set. To change an army's losses, remove or restore a unit."
            );
        };
        if !(0..=MOST_POINTS).contains(&points) {
            refuse!("A caster may have from 0 to {MOST_POINTS} points.");
        }
        battle[caster].points = points;
        Ok(format!("The game master sets the points of {} to {points}.", self.name(battle, caster)))
    }
}
