//! The casters, and a table of what each spell does.

use sandtable_dice::Setting;
use sandtable_engine::sheet::{Draft, quoted};

use crate::tma6::Tma6;
use crate::tma6::scenario::{Aim, Effect, MOST_ROLLED, Names, Spell};
use crate::tma6::words::counted;

/// A spell with more prices has rows for only the least and the most.
const MOST_PRICES: usize = 4;

/// So many steps take skill or armour from one end to the other.
const ALL_STEPS: i64 = 3;

/// A spell's roll, as it is made for one price and one result of the casting.
struct Power<'a> {
    roll: &'a str,
    /// What it gives, if that is certain.
    fixed: Option<i64>,
    /// Markup for the dice that it throws.
    dice: String,
}

impl Tma6 {
    pub(super) fn write_magic(&self, draft: &mut Draft, names: &Names) {
        let is_present = |at: &usize| self.start.leaders.iter().any(|it| it.caster == Some(*at));
        let casters: Vec<_> = (0..self.casters.len()).filter(is_present).collect();
        let line = |&at: &usize| {
            let caster = &self.casters[at];
            let spells = Vec::from_iter(caster.spells.iter().map(|&it| &*self.spells[it].name));
            let points = draft.figure(caster.points, &[&names.casters[at]]);
            format!(
                "H *{},* {points} points: {}.",
                quoted(&caster.name),
                quoted(&spells.join(", "))
            )
        };
        draft.fill_lines("casters", Vec::from_iter(casters.iter().map(line)));
        let is_known = |at: &usize| casters.iter().any(|&it| self.casters[it].spells.contains(at));
        let known = (0..self.spells.len()).filter(is_known);
        let rows = known.flat_map(|at| self.spell_rows(draft, &self.spells[at], &names.spells[at]));
        draft.fill_lines("spells", Vec::from_iter(rows));
    }

    fn spell_rows(
        &self,
        draft: &Draft,
        spell: &Spell,
        from: &([String; 2], String),
    ) -> Vec<String> {
        let ([least, most], roll) = from;
        let mut prices: Vec<_> = spell.cost.clone().collect();
        if prices.len() > MOST_PRICES {
            prices = vec![*spell.cost.start(), *spell.cost.end()];
        }
        let target = match spell.aim {
            Aim::Enemy => "enemy",
            Aim::Friend => "friend",
            Aim::Summoned => "creature",
        };
        let row = |points: i64| {
            let effects = [false, true].map(|critical| {
                let args = [("points", points.to_string()), ("critical", critical.to_string())];
                let fixed = draft.fixed(roll, &args.map(|(name, value)| Setting::new(name, value)));
                let dice = format!("{{={roll} points={points} critical={critical}}}");
                let power = Power { roll, fixed: fixed.map(|it| it.clamp(0, MOST_ROLLED)), dice };
                let each =
                    spell.effects.iter().filter_map(|&it| self.effect(draft, spell, it, &power));
                Some(Vec::from_iter(each).join(", ")).filter(|it| !it.is_empty())
            });
            let [works, critical] = effects.map(|it| it.unwrap_or_else(|| "nothing".to_owned()));
            let (name, cost) = (quoted(&spell.name), draft.figure(points, &[least, most]));
            // The row has the mark of the spell, unless its price is less well attested.
            let (sign, mark) = super::marked_by(least);
            format!("{sign} | {name}{{:{roll}}}{mark} | {cost} | {target} | {works} | {critical}")
        };
        prices.into_iter().map(row).collect()
    }

    /// Nothing, if at that power it does nothing.
    fn effect(
        &self,
        draft: &Draft,
        spell: &Spell,
        effect: Effect,
        power: &Power,
    ) -> Option<String> {
        let Power { roll, fixed, dice } = power;
        let flagged = |words: &str| match draft.figure(words, &[roll]) {
            changed if changed.starts_with('^') => changed,
            _ => quoted(words),
        };
        let shift = |what: &str, sign: char, end: &str| match *fixed {
            Some(ALL_STEPS..) => flagged(&format!("{end} {what}")),
            _ => format!("{what}\u{a0}{sign}{dice}"),
        };
        Some(match (effect, *fixed) {
            (Effect::Retreat, _) => "retreats".to_owned(),
            (Effect::SecondMove, _) => "moves twice".to_owned(),
            (_, Some(0)) => return None,
            (Effect::Hits, Some(hits)) => flagged(&counted(hits, "hit")),
            (Effect::Hits, None) => format!("hits: {dice}"),
            (Effect::Faster, _) => format!("each +{dice}\""),
            (Effect::Slower, Some(MOST_ROLLED)) => flagged("cannot move"),
            (Effect::Slower, _) => format!("next move −{dice}\""),
            (Effect::Summon, Some(power)) => {
                flagged(&self.troops[Self::called(spell, power)?].name.to_lowercase())
            }
            (Effect::Summon, None) => {
                let each = spell.summons.iter().map(|&it| &self.troops[it].name).zip(1..);
                let each = Vec::from_iter(each.map(|(name, nth)| format!("{nth} {name}")));
                format!("by {dice}: {}", quoted(&each.join(", ")))
            }
            (Effect::Destroy, Some(_)) => flagged("destroyed"),
            (Effect::Destroy, None) => format!("destroyed: {dice}"),
            (Effect::ArmourUp, _) => shift("armour", '+', "heavy"),
            (Effect::ArmourDown, _) => shift("armour", '−', "no"),
            (Effect::SkillUp, _) => shift("skill", '+', "superior"),
            (Effect::SkillDown, _) => shift("skill", '−', "inferior"),
        })
    }
}
