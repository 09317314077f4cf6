//! The casters, and a table of what each spell does.

use sandtable_dice::Setting;
use sandtable_engine::sheet::{Draft, quoted};

use crate::tma6::Tma6;
use crate::tma6::scenario::{Aim, Effect, MOST_ROLLED, Names, Spell};
use crate::tma6::words::counted;

/// A spell with more prices that are worth paying has rows for only the least and the most.
const MOST_PRICES: usize = 4;

/// How many of a spell's prices are looked into, besides the highest.
const MOST_TRIED: usize = 20;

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

fn arguments(points: i64, critical: bool) -> [Setting; 2] {
    [Setting::new("points", points.to_string()), Setting::new("critical", critical.to_string())]
}

impl Tma6 {
    pub(super) fn write_magic(&self, draft: &mut Draft, names: &Names) {
        let is_present = |at: &usize| self.start.leaders.iter().any(|it| it.caster == Some(*at));
        let casters: Vec<_> = (0..self.casters.len()).filter(is_present).collect();
        let line = |&at: &usize| {
            let caster = &self.casters[at];
            let spells = Vec::from_iter(caster.spells.iter().map(|&it| &*self.spells[it].name));
            let points = draft.figure(caster.points, &[&names.casters[at]]);
            format!("*{},* {points} points: {}.", quoted(&caster.name), quoted(&spells.join(", ")))
        };
        if !casters.is_empty() {
            draft.fill("casters", Vec::from_iter(casters.iter().map(line)).join(" "));
        }
        let is_known = |at: &usize| casters.iter().any(|&it| self.casters[it].spells.contains(at));
        let known = (0..self.spells.len()).filter(is_known);
        let (mut rows, mut notes) = (Vec::new(), Vec::new());
        for (spell, from) in known.map(|at| (&self.spells[at], &names.spells[at])) {
            let mut own = self.spell_rows(draft, spell, from);
            if own.len() > MOST_PRICES {
                own.drain(1..own.len() - 1);
                let name = quoted(&spell.name);
                notes.push(format!("H {name} may also be cast for any cost between those."));
            }
            rows.extend(own);
        }
        draft.fill_lines("spells", rows);
        draft.fill_lines("prices", notes);
    }

    /// A row for each price that buys more than the last.
    fn spell_rows(
        &self,
        draft: &Draft,
        spell: &Spell,
        from: &([String; 2], String),
    ) -> Vec<String> {
        let ([least, most], roll) = from;
        let mut prices = Vec::from_iter(spell.cost.clone().take(MOST_TRIED));
        prices.push(*spell.cost.end());
        let target = match spell.aim {
            Aim::Enemy => "enemy",
            Aim::Friend => "friend",
            Aim::Summoned => "creature",
        };
        let effects = |points: i64| {
            let effects = [false, true].map(|critical| {
                let fixed = draft.fixed(roll, &arguments(points, critical));
                let dice = format!("{{={roll} points={points} critical={critical}}}");
                let power = Power { roll, fixed: fixed.map(|it| it.clamp(0, MOST_ROLLED)), dice };
                let each =
                    spell.effects.iter().filter_map(|&it| self.effect(draft, spell, it, &power));
                Some(Vec::from_iter(each).join(", ")).filter(|it| !it.is_empty())
            });
            (points, effects.map(|it| it.unwrap_or_else(|| "nothing".to_owned())))
        };
        let odds = |points: i64| {
            [false, true].map(|critical| draft.gist(roll, &arguments(points, critical)))
        };
        prices.dedup_by(|dearer, cheaper| {
            let bought = odds(*dearer);
            dearer == cheaper || bought.iter().all(Option::is_some) && bought == odds(*cheaper)
        });
        let row = |(points, [works, critical]): (i64, [String; 2])| {
            let (name, cost) = (quoted(&spell.name), draft.figure(points, &[least, most]));
            // The row has the mark of the spell, unless its price is less well attested.
            let (sign, mark) = super::marked_by(least);
            format!("{sign} | {name}{{:{roll}}}{mark} | {cost} | {target} | {works} | {critical}")
        };
        prices.into_iter().map(effects).map(row).collect()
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
