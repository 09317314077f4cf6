//! The magic step: who can cast what, and the casting roll.

use sandtable_engine::{Context, Halt, Throw, Weight};
use sandtable_table::Block;

use super::Tma6;
use super::about::Rule;
use super::agenda::Cast;
use super::battle::{Battle, LeaderId, Who};
use super::scenario::{Aim, Casting, Effect, Spell};
use super::words::counted;

impl Tma6 {
    pub(super) fn spells_known(
        &self,
        battle: &Battle,
        leader: LeaderId,
    ) -> impl Iterator<Item = usize> {
        let known = battle[leader].caster.map_or(&[][..], |caster| &self.casters[caster].spells);
        let lacking = self.lacking[battle[leader].seat.index()];
        known.iter().copied().filter(move |&spell| Some(spell) != lacking)
    }

    /// The spells that he knows and has the points for.
    pub(crate) fn spells_of(
        &self,
        battle: &Battle,
        leader: LeaderId,
    ) -> impl Iterator<Item = usize> {
        let points = battle[leader].points;
        self.spells_known(battle, leader)
            .filter(move |&spell| *self.spells[spell].cost.start() <= points)
    }

    /// Whether the spell is for such a target. One that only summons may be cast on the caster.
    pub(crate) fn suits(
        &self,
        battle: &Battle,
        caster: LeaderId,
        spell: &Spell,
        target: Who,
    ) -> bool {
        let Who::Unit(unit) = target else {
            return target == caster.into() && spell.effects == [Effect::Summon];
        };
        let is_friend = battle[unit].seat == battle[caster].seat;
        match spell.aim {
            Aim::Friend => is_friend,
            Aim::Enemy => !is_friend,
            Aim::Summoned => !is_friend && self.is_summoned(unit),
        }
    }

    pub(crate) fn is_in_spell_range(
        &self,
        battle: &Battle,
        caster: LeaderId,
        mark: &Block,
    ) -> bool {
        self.block_of(battle, caster.into())
            .is_within(mark, self.settings.spell_range + Block::SLACK)
    }

    /// Whether a stand of the target is in his range and his sight, which is all round.
    pub(crate) fn reaches(&self, battle: &Battle, caster: LeaderId, target: Who) -> bool {
        let Who::Unit(unit) = target else { return target == caster.into() };
        let (mark, stand, own) =
            (battle[unit].block, self.settings.stand_size, battle[caster].with);
        let is_seen = |centre| {
            self.is_in_spell_range(
                battle,
                caster,
                &Block { centre, width: stand, depth: stand, ..mark },
            ) && self.sees(battle, battle[caster].at, centre, [own, Some(unit)])
        };
        own == Some(unit)
            || (self.is_in_spell_range(battle, caster, &mark) && self.stands_of(&mark).any(is_seen))
    }

    /// Everything that he could cast a spell on now.
    pub(crate) fn spell_targets(
        &self,
        battle: &Battle,
        caster: LeaderId,
    ) -> impl Iterator<Item = Who> {
        let pieces = [caster.into()].into_iter().chain(battle.standing().map(Who::Unit));
        pieces.filter(move |&target| {
            self.spells_of(battle, caster)
                .any(|it| self.suits(battle, caster, &self.spells[it], target))
                && self.reaches(battle, caster, target)
        })
    }

    pub(super) fn cast(
        &self,
        battle: &mut Battle,
        cast: Cast,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let (Cast { caster, points, target, .. }, spell) = (cast, &self.spells[cast.spell]);
        let (seat, Some(casting)) = (battle[caster].seat, self.rolls.casting) else {
            return Ok(());
        };
        battle[caster].points = (battle[caster].points - points).max(0);
        battle.tally.casts[cast.spell].raise(1);
        self.note_at(cx, Rule::Spell(cast.spell), seat, battle.place_of(target));
        let purpose = || format!("{} from {}", spell.name, self.name(battle, caster));
        let rolled = cx.throw_for(Throw::new(casting, seat, []), purpose)?;
        let result = Casting::ALL[rolled.value() as usize];
        cx.tell_throw(Weight::Story, &rolled, || {
            let on = match target {
                Who::Unit(unit) => format!(" on {}", self.name(battle, unit)),
                Who::Leader(_) => String::new(),
            };
            let how = ["it fizzled", "it worked", "a critical success"][result as usize];
            let (caster, cost) = (self.name(battle, caster), counted(points, "point"));
            format!("{caster} cast {}{on} for {cost}: {how}.", spell.name)
        });
        match result {
            Casting::Fizzles => self.note(cx, Rule::Fizzle, battle, caster),
            Casting::Critical => self.note(cx, Rule::Critical, battle, caster),
            Casting::Works => {}
        }
        if result != Casting::Fizzles {
            let facts = [points, (result == Casting::Critical).into()];
            let rolled = cx.throw_for(spell.roll.throw(seat, &facts), purpose)?;
            self.take_effect(battle, cast, &rolled, cx);
        }
        Ok(())
    }
}
