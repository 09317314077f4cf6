//! What a spell does once it has worked.

use sandtable_engine::{Context, Rolled, Seat, Weight};
use sandtable_table::{Block, Edge, Length};

use super::Tma6;
use super::agenda::{Cast, Task};
use super::battle::{Battle, FIRST_LEADER, UnitId, Who};
use super::melee::foes;
use super::scenario::{Armour, Effect, MOST_ROLLED, Skill, Spell};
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
    /// `rolled` is the spell's own roll, which gives its power.
    pub(super) fn take_effect(
        &self,
        battle: &mut Battle,
        cast: Cast,
        rolled: &Rolled,
        cx: &mut Context,
    ) {
        let (spell, power) = (&self.spells[cast.spell], rolled.value().clamp(0, MOST_ROLLED));
        cx.tell_throw(Weight::Story, rolled, || match (cast.target, Self::called(spell, power)) {
            (Who::Unit(unit), _) if spell.effects != [Effect::Summon] => {
                format!(
                    "{} on {}: the unit {}.",
                    spell.name,
                    self.name(battle, unit),
                    self.spell_in_words(battle, spell, unit, power)
                )
            }
            (_, Some(_)) => "A creature answered the summons.".to_owned(),
            (_, None) => "Nothing answered the summons.".to_owned(),
        });
        for &effect in &spell.effects {
            match (effect, cast.target, Self::called(spell, power)) {
                (Effect::Summon, target, Some(troop)) => {
                    self.summon(battle, battle[cast.caster].seat, troop, target, cx)
                }
                (_, Who::Unit(unit), _) if !battle[unit].gone => {
                    self.bewitch(battle, unit, effect, power, cx)
                }
                _ => {}
            }
        }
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
            Effect::Destroy if power > 0 => self.rout(battle, unit, "vanished from the field", cx),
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

    fn summon(&self, battle: &mut Battle, seat: Seat, troop: usize, target: Who, cx: &mut Context) {
        let Some(block) = self.summoning_place(battle, troop, target) else {
            return cx
                .tell(Weight::Story, || "There was no room for a creature to appear.".to_owned());
        };
        let unit = UnitId(battle.units.len() as u16);
        battle.units.push(self.raise(seat, troop, block.centre, block.facing));
        cx.tell(Weight::Story, || format!("{} appeared.", self.name(battle, unit)));
    }

    /// What a spell of that power does to a unit, to follow "it" or "the unit".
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
                    format!("is joined by {}", self.troops[Self::called(spell, power)?].name)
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
