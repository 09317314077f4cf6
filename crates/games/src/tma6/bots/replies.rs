//! The lesser choices: targets, the answer to a charge, a general's change to a retreat, pursuit.

use std::cmp::Reverse;

use itertools::Itertools;
use sandtable_table::{Edge, Length};

use super::Sketch;
use crate::tma6::agenda::{Onset, Retreat};
use crate::tma6::battle::UnitId;
use crate::tma6::charges::Answer;
use crate::tma6::melee::foes;
use crate::tma6::odds::Spread;
use crate::tma6::shooting::Shot;

impl Sketch<'_> {
    /// Each unit shoots where it adds most to the shots before it, so fire is massed on a unit that
    /// it may rout, and not wasted on one that is as good as gone. Those with least choice go first.
    pub(super) fn shots(&self) -> Vec<Shot> {
        let (game, battle) = (self.game, &self.battle);
        let choices = battle.army(self.seat).map(|unit| game.shots_of(battle, unit).collect());
        let mut hits = vec![Spread::nothing(); battle.units.len()];
        let mut shots = Vec::new();
        for choice in choices.sorted_by_key(Vec::<Shot>::len) {
            let weighed = choice.into_iter().map(|shot| {
                let before = &hits[usize::from(shot.at.0)];
                let after = before.plus(game.shot_odds(battle, shot));
                let gain = self.mean_loss(shot.at, &after) - self.mean_loss(shot.at, before);
                let distance = battle.place_of(shot.by).distance(battle.place_of(shot.at));
                ((gain, Reverse(distance)), shot, after)
            });
            if let Some((_, shot, after)) = weighed.max_by_key(|(worth, ..)| *worth) {
                hits[usize::from(shot.at.0)] = after;
                shots.push(shot);
            }
        }
        shots
    }

    /// Whichever is worse for the attacker. A zealous style will give a little to come to blows.
    pub(super) fn answer(&mut self, onset: Onset) -> Answer {
        let fire = self.answer_worth(onset, Answer::StandAndFire);
        let melee = self.answer_worth(onset, Answer::Countercharge) - self.style.zeal.max(0) / 4;
        if melee < fire { Answer::Countercharge } else { Answer::StandAndFire }
    }

    /// The change that costs least. Of those, it stays near an enemy whom it would gladly fight
    /// again, and otherwise gets as far from pursuit as it can.
    pub(super) fn retreat_change(&self, retreat: Retreat) -> i64 {
        let unit = retreat.unit;
        let is_game = self.round_worth(unit) > 0
            && foes(&self.battle, unit).iter().all(|it| it.1 == Edge::Front);
        let choices = self.game.retreat_choices(&self.battle, retreat).into_iter();
        let harm = |&(change, flight): &(i64, _)| {
            (self.flight_cost(unit, flight), if is_game { change } else { -change })
        };
        choices.min_by_key(harm).map_or(0, |(change, _)| change)
    }

    /// Whether a winner goes on: into a fight that is worth it, or to ground that is no worse.
    pub(super) fn pursues(&mut self, unit: UnitId) -> bool {
        let (game, enemies) = (self.game, self.enemies_of(unit));
        let staying = -self.danger(unit, &enemies) * self.caution() / 100;
        let pursuit = game.pursuit(&self.battle, unit, Length::MAX, self.pace(unit));
        if let Some(onset) = pursuit.onset {
            return self.onset_worth(onset, &enemies) > staying;
        }
        let gap = self.gap_to_enemy(unit);
        game.travel(&mut self.battle, unit, &pursuit.trek);
        let is_nearer = self.gap_to_enemy(unit) < gap && self.range(unit) == Length::ZERO;
        let gain = if is_nearer { self.time_worth(unit, pursuit.trek.spent) } else { 0 };
        gain - self.danger(unit, &enemies) * self.caution() / 100 > staying
    }
}
