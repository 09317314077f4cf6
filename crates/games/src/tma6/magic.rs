//! The magic step: who can cast what, and what spells do.

use sandtable_engine::{Context, Halt, Seat, Throw, Weight};
use sandtable_table::{Block, Edge, Length};

use super::Tma6;
use super::about::Rule;
use super::agenda::{Cast, Task};
use super::battle::{Battle, FIRST_LEADER, LeaderId, UnitId, Who};
use super::melee::foes;
use super::scenario::{Aim, Armour, Casting, Effect, MOST_ROLLED, Skill, Spell};
use super::words::{counted, listed};

/// Spells add no more than this to a move, and take no more from one.
pub(super) const MOST_CHANGE: Length = Length::inches(MOST_ROLLED);

/// A quality moved some steps up or down its scale. A spell first undoes an opposite one.
fn shifted<T: Copy + Ord>(scale: [T; 3], (own, now): (T, T), steps: i64) -> T {
    let place = |quality| scale.iter().position(|it| *it == quality).unwrap_or(0) as i64;
    let undoes = (place(now) - place(own)).signum() * steps.signum() < 0;
    let to = if undoes { place(own) + steps - steps.signum() } else { place(now) + steps };
    scale[to.clamp(0, 2) as usize]
}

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
        let rolled = cx.throw(Throw::new(casting, seat, []))?;
        let result = Casting::ALL[rolled.value() as usize];
        cx.tell_throw(Weight::Story, &rolled, || {
            let on = match target {
                Who::Unit(unit) => format!(" on {}", self.name(battle, unit)),
                Who::Leader(_) => String::new(),
            };
            let how = ["it fizzles", "it works", "a critical success"][result as usize];
            let (caster, cost) = (self.name(battle, caster), counted(points, "point"));
            format!("{caster} casts {}{on} for {cost}: {how}.", spell.name)
        });
        match result {
            Casting::Fizzles => self.note(cx, Rule::Fizzle, battle, caster),
            Casting::Critical => self.note(cx, Rule::Critical, battle, caster),
            Casting::Works => {}
        }
        if result == Casting::Fizzles {
            return Ok(());
        }
        let rolled =
            cx.throw(spell.roll.throw(seat, &[points, (result == Casting::Critical).into()]))?;
        let power = rolled.value().clamp(0, MOST_ROLLED);
        if let (Who::Unit(unit), false) = (target, spell.effects == [Effect::Summon]) {
            cx.tell_throw(Weight::Story, &rolled, || {
                format!(
                    "{} {}.",
                    self.name(battle, unit),
                    self.spell_in_words(battle, spell, unit, power)
                )
            });
        } else {
            cx.tell_throw(Weight::Detail, &rolled, || {
                format!("The summons has a power of {power}.")
            });
        }
        for &effect in &spell.effects {
            match (effect, target) {
                (Effect::Summon, _) => self.summon(battle, seat, (spell, power), target, cx),
                (_, Who::Unit(unit)) if !battle[unit].gone => {
                    self.bewitch(battle, unit, effect, power, cx)
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The skill and armour that an effect would leave a unit with.
    pub(crate) fn quality_after(
        &self,
        battle: &Battle,
        unit: UnitId,
        effect: Effect,
        power: i64,
    ) -> (Skill, Armour) {
        let ((own_skill, own_armour), now) = (self.own_quality(battle, unit), &battle[unit]);
        let skill = |steps| (shifted(Skill::ALL, (own_skill, now.skill), steps), now.armour);
        let armour = |steps| (now.skill, shifted(Armour::ALL, (own_armour, now.armour), steps));
        match effect {
            Effect::SkillUp => skill(power),
            Effect::SkillDown => skill(-power),
            Effect::ArmourUp => armour(power),
            Effect::ArmourDown => armour(-power),
            _ => (now.skill, now.armour),
        }
    }

    fn bewitch(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        effect: Effect,
        power: i64,
        cx: &mut Context,
    ) {
        let more = |length: Length| (length + Length::inches(power)).min(MOST_CHANGE);
        match effect {
            Effect::Hits => {
                battle.tally.hits_by_magic.raise(power);
                self.strike(battle, unit, power, cx);
            }
            Effect::Retreat => {
                let away =
                    foes(battle, unit).first().map_or(Edge::Rear, |(_, edge)| edge.opposite());
                battle.agenda.push_front(Task::Retreat { unit, away });
            }
            Effect::SecondMove => battle[unit].hasted = true,
            Effect::Faster => battle[unit].faster = more(battle[unit].faster),
            Effect::Slower => battle[unit].slower = more(battle[unit].slower),
            Effect::Destroy if power > 0 => self.rout(battle, unit, "is gone from the field", cx),
            Effect::Destroy | Effect::Summon => {}
            Effect::ArmourUp | Effect::ArmourDown | Effect::SkillUp | Effect::SkillDown => {
                (battle[unit].skill, battle[unit].armour) =
                    self.quality_after(battle, unit, effect, power);
            }
        }
    }

    /// The troop type that a summons of that power calls.
    pub(crate) fn called(spell: &Spell, power: i64) -> Option<usize> {
        let nth = (power as usize).min(spell.summons.len()).checked_sub(1)?;
        Some(spell.summons[nth])
    }

    /// Where a creature would appear: just ahead of the target, or as near that as there is room.
    pub(crate) fn summoning_place(
        &self,
        battle: &Battle,
        troop: usize,
        target: Who,
    ) -> Option<Block> {
        let (seat, by) = (battle.seat_of(target), self.block_of(battle, target));
        let block = self.raise(seat, troop, by.centre, by.facing).block;
        let ahead = block.advanced((by.depth + block.depth + self.settings.stand_size) / 2);
        let room = self.room_near(ahead, |block| self.is_vacant(battle, seat, None, block));
        room.filter(|_| battle.units.len() < usize::from(FIRST_LEADER))
    }

    fn summon(
        &self,
        battle: &mut Battle,
        seat: Seat,
        (spell, power): (&Spell, i64),
        target: Who,
        cx: &mut Context,
    ) {
        let Some(troop) = Self::called(spell, power) else {
            return cx.tell(Weight::Story, || "Nothing answers the summons.".to_owned());
        };
        let Some(block) = self.summoning_place(battle, troop, target) else {
            return cx
                .tell(Weight::Story, || "There is no room for a creature to appear.".to_owned());
        };
        let unit = UnitId(battle.units.len() as u16);
        battle.units.push(self.raise(seat, troop, block.centre, block.facing));
        cx.tell(Weight::Headline, || format!("{} appears.", self.name(battle, unit)));
    }

    /// What a spell of that power does to a unit, to follow its name.
    pub(super) fn spell_in_words(
        &self,
        battle: &Battle,
        spell: &Spell,
        unit: UnitId,
        power: i64,
    ) -> String {
        let words = |&effect: &Effect| {
            let (skill, armour) = self.quality_after(battle, unit, effect, power);
            let stays_or = |same: bool, words| {
                format!("{} {words}", if same { "still has" } else { "now has" })
            };
            Some(match effect {
                Effect::Retreat => "must retreat".to_owned(),
                Effect::SecondMove => "may move twice".to_owned(),
                Effect::Summon => {
                    format!("is joined by a {}", self.troops[Self::called(spell, power)?].name)
                }
                _ if power == 0 => return None,
                Effect::Hits => format!("takes {}", counted(power, "hit")),
                Effect::Faster => format!("goes {power}\" further on each move"),
                Effect::Slower if Length::inches(power) >= self.reach(&battle[unit]) => {
                    "cannot make its next move".to_owned()
                }
                Effect::Slower => format!("loses {power}\" of its next move"),
                Effect::Destroy => "is destroyed".to_owned(),
                Effect::ArmourUp | Effect::ArmourDown => {
                    stays_or(armour == battle[unit].armour, armour.words())
                }
                Effect::SkillUp | Effect::SkillDown => {
                    stays_or(skill == battle[unit].skill, skill.words())
                }
            })
        };
        let all = listed(spell.effects.iter().filter_map(words));
        if all.is_empty() { "is untouched".to_owned() } else { all }
    }
}
