//! Charges, and the two answers to one.

use sandtable_engine::{Context, Halt, Weight};
use sandtable_table::{Edge, Length};

use super::Tma6;
use super::about::Rule;
use super::agenda::{Onset, Question, Task};
use super::battle::{Battle, UnitId, Who};
use super::contact::Attack;
use super::march::{Leg, Mover, Trek};
use super::scenario::Kind;
use super::shooting::Shot;
use super::words::{edge_name, inches};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    StandAndFire,
    Countercharge,
}

impl Tma6 {
    pub(crate) fn can_charge(&self, battle: &Battle, unit: UnitId) -> bool {
        self.kind(&battle[unit]) != Kind::Guns
    }

    /// What a side may charge: the enemy's units, and his lone generals and casters.
    pub(crate) fn quarry(&self, battle: &Battle) -> impl Iterator<Item = Who> {
        let pieces = battle.standing().map(Who::Unit).chain(battle.lone().map(Who::Leader));
        pieces.filter(|&who| battle.seat_of(who) != battle.active)
    }

    /// The charge, if it can reach at all: with variable movement, on the best roll.
    pub(crate) fn best_attack(
        &self,
        battle: &Battle,
        unit: UnitId,
        target: Who,
        share: i32,
    ) -> Option<Attack> {
        let allowance = self.allowance(&battle[unit], self.best_rate(&battle[unit]), share);
        self.find_attack(battle, unit, target, allowance)
    }

    pub(super) fn charge(
        &self,
        battle: &mut Battle,
        (unit, target): (UnitId, Who),
        share: i32,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let names = |battle: &Battle| (self.name(battle, unit), self.name(battle, target));
        if !self.quarry(battle).any(|who| who == target) {
            cx.tell(Weight::Story, || format!("{} had nobody left to charge.", names(battle).0));
            return Ok(());
        }
        let rate = self.roll_unit_rate(battle, unit, cx)?;
        let allowance = self.allowance(&battle[unit], rate, share);
        if let Some(attack) = self.find_attack(battle, unit, target, allowance) {
            self.launch(battle, unit, &attack, "charged", cx);
            return Ok(());
        }
        let trek = self.fall_short(battle, (unit, target), rate, share);
        self.note(cx, Rule::ChargeFallsShort, battle, unit);
        cx.tell(Weight::Story, || {
            let (attacker, target) = names(battle);
            format!("{attacker} set out to charge {target}, but could not reach.")
        });
        self.make_move(battle, unit, &trek, cx);
        Ok(())
    }

    /// A charge that cannot reach is a plain move toward its target.
    pub(super) fn fall_short(
        &self,
        battle: &Battle,
        (unit, target): (UnitId, Who),
        rate: Length,
        share: i32,
    ) -> Trek {
        self.mover(battle, unit, rate, share).toward(battle.place_of(target), None)
    }

    /// Sends in a charge or a pursuit that reaches. The defender may then have a choice to make.
    pub(super) fn launch(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        attack: &Attack,
        verb: &str,
        cx: &mut Context,
    ) {
        (battle[unit].moved, battle[unit].charged) = (true, true);
        let fled = self.ride_down(battle, unit, &attack.trek);
        let Some(onset) = attack.onset else {
            cx.tell(Weight::Story, || format!("{} {verb}.", self.name(battle, unit)));
            self.tell_flights(battle, &fled, cx);
            return self.make_move(battle, unit, &attack.trek, cx);
        };
        self.note_trek(battle, unit, &attack.trek, cx);
        battle.tally.charges.raise(1);
        self.note_at(cx, Rule::Charge, battle[unit].seat, onset.contact.front());
        if onset.edge != Edge::Front {
            battle.tally.flank_charges.raise(1);
            self.note_at(cx, Rule::FlankCharge, battle[unit].seat, onset.contact.front());
        }
        cx.tell(Weight::Story, || {
            let (attacker, defender) = (self.name(battle, unit), self.name(battle, onset.defender));
            format!("{attacker} {verb} the {} of {defender}.", edge_name(onset.edge))
        });
        self.tell_flights(battle, &fled, cx);
        if self.has_choice(battle, &onset) {
            battle.question = Some(Question::Charged(onset));
        } else {
            self.strike_home(battle, onset, false, cx);
        }
    }

    /// Whether the defender may stand and fire, and so may countercharge in place of that.
    pub(crate) fn has_choice(&self, battle: &Battle, onset: &Onset) -> bool {
        let defender = &battle[onset.defender];
        self.kind(defender).is_infantry()
            && self.troop(defender).weapon.is_some()
            && onset.edge == Edge::Front
            && !defender.fired
            && !battle.is_engaged(onset.defender)
    }

    fn strike_home(&self, battle: &mut Battle, onset: Onset, met: bool, cx: &mut Context) {
        let fled = self.engage(battle, onset, met);
        self.tell_flights(battle, &fled, cx);
    }

    /// Brings the defender forward to meet the charge halfway, or as far as there is room for
    /// both. Gives the onset there.
    pub(crate) fn meet(
        &self,
        battle: &mut Battle,
        onset: Onset,
        cx: Option<&mut Context>,
    ) -> Onset {
        let (defender, start) = (onset.defender, battle[onset.defender].block);
        let halfway = battle[onset.attacker].block.gap(&start) / 2;
        let mover = Mover::charging(self, battle, defender, halfway * self.settings.rough_cost);
        let meeting = [1, 2, 4].into_iter().find_map(|part| {
            let trek = mover.follow(&[Leg::Go(Edge::Front, halfway / part)]);
            let contact = onset.contact.advanced(-start.locate(trek.block.centre).1);
            self.has_room(battle, Some(onset.attacker), &contact).then_some((trek, contact))
        });
        let Some((trek, contact)) = meeting else { return onset };
        let mut fled = self.ride_down(battle, defender, &trek);
        fled.extend(self.travel(battle, defender, &trek));
        if let Some(cx) = cx {
            self.tell_flights(battle, &fled, cx);
        }
        Onset { contact, ..onset }
    }

    pub(super) fn countercharge(&self, battle: &mut Battle, onset: Onset, cx: &mut Context) {
        battle.tally.countercharges.raise(1);
        self.note(cx, Rule::Countercharge, battle, onset.defender);
        cx.tell(Weight::Story, || format!("{} countercharged.", self.name(battle, onset.defender)));
        let onset = self.meet(battle, onset, Some(cx));
        self.strike_home(battle, onset, true, cx);
    }

    /// The defender's volley, at the attacker as it arrives.
    pub(crate) fn defensive_fire(&self, onset: &Onset) -> Shot {
        Shot { by: onset.defender, at: onset.attacker, cover: self.is_cover(&onset.contact) }
    }

    /// The fewest hits that keep a charge from striking home.
    pub(crate) fn hits_to_stop(&self, battle: &Battle, attacker: UnitId) -> i64 {
        let stopping = self.settings.halt_hits.min(self.settings.break_hits);
        stopping.min(self.hits_to_rout(&battle[attacker]))
    }

    pub(super) fn stand_and_fire(
        &self,
        battle: &mut Battle,
        onset: Onset,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let Onset { attacker, defender, .. } = onset;
        battle.tally.stands_and_fires.raise(1);
        self.note(cx, Rule::StandAndFire, battle, defender);
        let hits = self.fire(battle, &[self.defensive_fire(&onset)], "stood and fired at", cx)?[0];
        if hits < self.hits_to_stop(battle, attacker) {
            self.strike_home(battle, onset, false, cx);
            self.strike(battle, attacker, hits, cx);
            return Ok(());
        }
        let short = onset.contact.advanced(-self.settings.halt_gap);
        if self.has_room(battle, Some(attacker), &short) {
            let fled = self.put(battle, attacker, short);
            self.tell_flights(battle, &fled, cx);
        }
        self.strike(battle, attacker, hits, cx);
        if battle[attacker].gone {
            return Ok(());
        }
        if hits < self.settings.break_hits {
            return self.halt_short(battle, onset, cx);
        }
        battle.tally.charges_broken.raise(1);
        self.note(cx, Rule::ChargeBroken, battle, attacker);
        cx.tell(Weight::Story, || format!("The charge of {} broke.", self.name(battle, attacker)));
        battle.agenda.push_front(Task::Retreat { unit: attacker, away: Edge::Rear });
        Ok(())
    }

    fn halt_short(&self, battle: &mut Battle, onset: Onset, cx: &mut Context) -> Result<(), Halt> {
        let Onset { attacker, defender, .. } = onset;
        battle.tally.charges_halted.raise(1);
        self.note(cx, Rule::ChargeHalted, battle, attacker);
        cx.tell(Weight::Story, || {
            let gap: Length = battle[attacker].block.gap(&battle[defender].block);
            format!("{} halted {} short.", self.name(battle, attacker), inches(gap))
        });
        if self.troop(&battle[attacker]).weapon.is_some() && !battle[attacker].fired {
            self.note(cx, Rule::ReturnFire, battle, attacker);
            let shot = self.shot(battle, attacker, defender);
            let hits = self.fire(battle, &[shot], "returned fire at", cx)?[0];
            self.strike(battle, defender, hits, cx);
        }
        Ok(())
    }
}
