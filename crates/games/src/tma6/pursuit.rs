//! A winning attacker's advance after combat.

use sandtable_engine::{Context, Halt, Weight};
use sandtable_table::{Block, Edge, Length};

use super::Tma6;
use super::about::Rule;
use super::battle::{Battle, UnitId, Who};
use super::contact::Attack;
use super::march::{Leg, Mover, Stop, Trek};
use super::words::Tense;

impl Tma6 {
    /// How far a winner may advance at that rate. Spells touch only the movement step.
    pub(crate) fn pursuit_allowance(&self, rate: Length) -> Length {
        rate * self.settings.pursuit_percent / 100
    }

    /// Straight ahead for `distance`. It is a charge if it meets an enemy unit that it can square
    /// up to, and otherwise keeps its distance from the enemy as any move does.
    pub(crate) fn pursuit(
        &self,
        battle: &Battle,
        unit: UnitId,
        distance: Length,
        rate: Length,
    ) -> Attack {
        let allowance = self.pursuit_allowance(rate);
        // Going a little further than is meant finds an enemy that the advance just touches.
        let ahead = |mover: Mover, extra| {
            mover.follow(&[Leg::Go(Edge::Front, distance.min(allowance) + extra)])
        };
        let touch = Block::SLACK;
        let trek = ahead(Mover::charging(self, battle, unit, allowance + touch), touch);
        if let Some(Stop::Piece(Who::Unit(defender))) = trek.stop
            && battle[defender].seat != battle[unit].seat
        {
            let edge = battle[defender].block.edge_toward(battle.place_of(unit));
            if let Some(onset) = self.onset(battle, (unit, trek.block), defender, edge) {
                let trek = Trek { allowance, stop: None, ..trek };
                return Attack { trek, onset: Some(onset) };
            }
        }
        let trek = ahead(Mover::marching(self, battle, unit, (allowance, rate)), Length::ZERO);
        Attack { trek, onset: None }
    }

    /// The whole advance, on the best roll if movement is variable.
    pub(crate) fn best_pursuit(&self, battle: &Battle, unit: UnitId) -> Attack {
        self.pursuit(battle, unit, Length::MAX, self.best_rate(&battle[unit]))
    }

    pub(super) fn may_pursue(&self, battle: &Battle, unit: UnitId) -> bool {
        !battle.is_engaged(unit) && !self.best_pursuit(battle, unit).trek.legs.is_empty()
    }

    pub(super) fn pursue(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        distance: Length,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        if distance == Length::ZERO {
            cx.tell(Weight::Story, || format!("{} did not pursue.", self.name(battle, unit)));
            return Ok(());
        }
        let rate = self.roll_unit_rate(battle, unit, cx)?;
        let attack = self.pursuit(battle, unit, distance, rate);
        self.note(cx, Rule::Advance, battle, unit);
        if attack.onset.is_some() {
            battle.tally.pursuits.raise(1);
            self.note(cx, Rule::PursuitContact, battle, unit);
            self.launch(battle, unit, &attack, "pursued into", cx);
        } else {
            cx.tell(Weight::Story, || self.trek_in_words(battle, unit, &attack.trek, Tense::Did));
            self.make_move(battle, unit, &attack.trek, cx);
        }
        Ok(())
    }
}
