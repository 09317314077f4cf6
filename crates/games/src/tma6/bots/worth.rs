//! What hits, volleys, melees and charges are worth, by the solved odds of the scenario's rolls.

use sandtable_engine::CERTAIN;
use sandtable_table::Edge;

use super::Sketch;
use crate::tma6::agenda::{Onset, Retreat};
use crate::tma6::battle::{Contact, UnitId};
use crate::tma6::charges::Answer;
use crate::tma6::melee::{foes, melee_of};
use crate::tma6::odds::Spread;
use crate::tma6::retreat::Flight;
use crate::tma6::scenario::Kind;

/// Every worth is in thousandths of a hit.
pub(super) const HIT: i64 = 1000;

/// A monster is no part of an army's size, so a hit on one does nothing to win the battle.
const MONSTER_HIT: i64 = 600;

/// What the hit that routs a unit is worth above any other.
const ROUT: i64 = 1000;

/// A melee is fought in both sides' turns, so it has two rounds for each volley.
pub(super) const ROUNDS: i64 = 2;

/// The mean worth of a roll's results.
pub(super) fn mean(odds: &Spread, mut worth: impl FnMut(i64) -> i64) -> i64 {
    odds.chances().map(|(number, chance)| chance * worth(number)).sum::<i64>() / CERTAIN
}

impl Sketch<'_> {
    /// What so many more hits on a unit cost its side.
    pub(super) fn loss(&self, unit: UnitId, hits: i64) -> i64 {
        let unit = &self.battle[unit];
        let left = self.game.hits_to_rout(unit);
        match self.game.kind(unit) {
            Kind::Monster => hits.min(left) * MONSTER_HIT,
            _ => hits.min(left) * HIT + if hits >= left { ROUT } else { 0 },
        }
    }

    pub(super) fn mean_loss(&self, unit: UnitId, hits: &Spread) -> i64 {
        mean(hits, |hits| self.loss(unit, hits))
    }

    /// One volley, supposing that it can be fired.
    pub(super) fn volley_worth(&self, by: UnitId, at: UnitId) -> i64 {
        self.mean_loss(at, self.game.shot_odds(&self.battle, self.game.shot(&self.battle, by, at)))
    }

    /// The volley that it would fire in a turn in which it stood still.
    pub(super) fn steady_volley_worth(&mut self, by: UnitId, at: UnitId) -> i64 {
        let moved = std::mem::replace(&mut self.battle[by].moved, false);
        let worth = self.volley_worth(by, at);
        self.battle[by].moved = moved;
        worth
    }

    /// One round of the unit's melee, if it is in one, to its side.
    pub(super) fn round_worth(&self, unit: UnitId) -> i64 {
        let (game, battle) = (self.game, &self.battle);
        let blow = |by: UnitId, on: UnitId, dice: i64| {
            let loss = self.mean_loss(on, game.lore.melee(dice, battle[on].armour));
            if battle[by].seat == battle[unit].seat { loss } else { -loss }
        };
        let Some(foe) = battle.contacts.iter().find_map(|it| it.foe_of(unit)) else { return 0 };
        // Most melees are of two units, whose dice need no dealing out.
        if [unit, foe].iter().all(|&it| battle.contacts_of(it).count() == 1) {
            let strike = |by, on| blow(by, on, game.melee_dice(battle, by));
            return strike(unit, foe) + strike(foe, unit);
        }
        let blows = |by| game.split_dice(battle, by).into_iter().map(move |it| (by, it.0, it.1));
        melee_of(battle, unit).into_iter().flat_map(blows).map(|it| blow(it.0, it.1, it.2)).sum()
    }

    /// What the attacker's side gains by its being in melee at that edge, wherever it now is.
    pub(super) fn melee_worth(&mut self, attacker: UnitId, defender: UnitId, edge: Edge) -> i64 {
        let before = -self.round_worth(defender);
        self.battle.contacts.push(Contact { attacker, defender, edge, fresh: true, met: false });
        let after = self.round_worth(attacker);
        self.battle.contacts.pop();
        (after - before) * ROUNDS
    }

    /// A quick reckoning of a charge whose way has not been found, with the defender's fire.
    pub(super) fn threat_worth(&mut self, attacker: UnitId, defender: UnitId, edge: Edge) -> i64 {
        let melee = self.melee_worth(attacker, defender, edge);
        let onset = Onset { attacker, defender, edge, contact: self.battle[attacker].block };
        // By the time of the charge, a new turn will have let it fire again.
        let fired = std::mem::replace(&mut self.battle[defender].fired, false);
        let may_fire = self.game.has_choice(&self.battle, &onset);
        self.battle[defender].fired = fired;
        if may_fire { melee.min(self.under_fire(&onset, melee)) } else { melee }
    }

    /// A charge that reaches, against the defender's better answer.
    pub(super) fn charge_worth(&mut self, onset: Onset) -> i64 {
        if !self.game.has_choice(&self.battle, &onset) {
            return self.fight_worth(onset, false);
        }
        let fire = self.answer_worth(onset, Answer::StandAndFire);
        fire.min(self.answer_worth(onset, Answer::Countercharge))
    }

    /// What a charge is worth to the attacker if it gets that answer.
    pub(super) fn answer_worth(&mut self, onset: Onset, answer: Answer) -> i64 {
        match answer {
            Answer::Countercharge => self.fight_worth(onset, true),
            Answer::StandAndFire => self.under_fire(&onset, self.fight_worth(onset, false)),
        }
    }

    /// To the attacker: the defender's volley, and then the melee, return fire or nothing.
    fn under_fire(&mut self, onset: &Onset, melee: i64) -> i64 {
        let (game, Onset { attacker, defender, .. }) = (self.game, *onset);
        let stopped_by = game.hits_to_stop(&self.battle, attacker);
        let broken_by = game.settings.break_hits.min(game.hits_to_rout(&self.battle[attacker]));
        mean(game.shot_odds(&self.battle, game.defensive_fire(onset)), |hits| {
            let sequel = if hits < stopped_by {
                melee
            } else if hits < broken_by && !self.battle[attacker].fired {
                let before = self.battle[attacker].clone();
                (self.battle[attacker].hits, self.battle[attacker].moved) =
                    (before.hits + hits, true);
                let volley = self.volley_worth(attacker, defender);
                self.battle[attacker] = before;
                volley
            } else {
                0
            };
            sequel - self.loss(attacker, hits)
        })
    }

    /// To the attacker: the melee where it would be fought, with the retreat and pursuit after it.
    fn fight_worth(&self, onset: Onset, met: bool) -> i64 {
        let (mut fight, Onset { attacker, defender, .. }) = (self.clone(), onset);
        let onset = if met { self.game.meet(&mut fight.battle, onset, None) } else { onset };
        self.game.engage(&mut fight.battle, onset, met);
        let round = fight.round_worth(attacker);
        let (wins, loses) = self.game.prospects(&fight.battle, attacker);
        let (wins, loses) = (wins.parts(), loses.parts());
        let victory = fight.retreat_cost(defender) + fight.pursuit_worth(attacker, defender, round);
        let pursued = if met { fight.pursuit_worth(defender, attacker, -round) } else { 0 };
        let defeat = fight.retreat_cost(attacker) + pursued;
        (round + self.round_worth(defender)) * ROUNDS + (wins * victory - loses * defeat) / CERTAIN
    }

    /// The right to follow a beaten enemy, who by then has a die fewer, and to fight him again.
    fn pursuit_worth(&self, winner: UnitId, loser: UnitId, round: i64) -> i64 {
        let game = self.game;
        let reach = game.pursuit_allowance(game.pace(&self.battle[winner]).usual).whole_inches();
        let escapes = self.retreat_odds(loser).at_least(i64::from(reach) + 1);
        let die = self.mean_loss(winner, game.lore.melee(1, self.battle[winner].armour));
        (round + die).max(0) * ROUNDS * (CERTAIN - escapes) / CERTAIN
    }

    pub(super) fn retreat_odds(&self, unit: UnitId) -> &Spread {
        self.game.lore.retreat(self.game.kind(&self.battle[unit]).is_mounted())
    }

    /// What a unit stands to lose by being blocked, or by leaving the table, if it must retreat.
    /// A short roll and a long one stand for them all.
    pub(super) fn retreat_cost(&self, unit: UnitId) -> i64 {
        let away = foes(&self.battle, unit).first().map_or(Edge::Rear, |it| it.1.opposite());
        let odds = self.retreat_odds(unit);
        let cost = |quarters: i64| {
            let rolls = odds.chances().map(|(inches, _)| inches);
            let inches = rolls.filter(|&it| odds.at_least(it) >= CERTAIN / 4 * quarters).last();
            let retreat = Retreat { unit, away, inches: inches.unwrap_or(0) };
            self.flight_cost(unit, self.game.flight(&self.battle, retreat))
        };
        (cost(3) + cost(1)) / 2
    }

    pub(super) fn flight_cost(&self, unit: UnitId, flight: Flight) -> i64 {
        match flight {
            Flight::Clear(_) => 0,
            Flight::Blocked => self.loss(unit, self.game.settings.blocked_stands),
            Flight::OffTable => self.loss(unit, self.game.settings.rout_hits),
        }
    }
}
