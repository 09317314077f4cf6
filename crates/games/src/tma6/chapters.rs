//! The rules in words for the lobby: the game's, and the scenario's own troops and spells.

use sandtable_dice::Mark;
use sandtable_engine::{Chapter, Clause, Rulebook};

use super::Tma6;
use super::scenario::{Caster, Spell, Troop};
use super::words::{counted, dice, listed};

const HOW_TO_PLAY: &str = include_str!("how_to_play.txt");

/// One page serves three scenarios. So a rule is left out if it names a const that this scenario
/// lacks, and is a house rule if the first const that it names is one here.
fn fitted(item: &str, rules: &Rulebook) -> String {
    let (rule, rest) = item.split_at(item.find("\n\n").unwrap_or(item.len()));
    let names = rule
        .split("<!--")
        .skip(1)
        .filter(|tag| tag.starts_with(char::is_alphabetic))
        .filter_map(|tag| tag.split(['-', '/']).next()?.split(' ').next_back());
    let consts = rules.program().consts();
    let named: Option<Vec<_>> =
        names.map(|name| consts.iter().find(|it| it.name == name)).collect();
    match named.as_deref() {
        None => rest.to_owned(),
        Some([first, ..]) if first.mark == Some(Mark::House) => {
            format!("\n- {}", item.replacen("**P** ", "**H** ", 1))
        }
        Some(_) => format!("\n- {item}"),
    }
}

impl Tma6 {
    pub(super) fn rules_in_words(&self, rules: &Rulebook) -> Vec<Chapter> {
        let page: String = HOW_TO_PLAY.split("\n- ").map(|item| fitted(item, rules)).collect();
        let house = |text| Clause { text, mark: Mark::House };
        let troops = self.fielded().map(|troop| house(self.troop_in_words(troop)));
        let spells =
            self.spells.iter().map(|it| Clause { text: described(it), mark: it.roll.mark });
        let casters = self.casters.iter().map(|caster| house(self.caster_in_words(caster)));
        let own = [
            ("Troop types", troops.collect()),
            ("Casters and spells", casters.chain(spells).collect()),
        ];
        let own = own.map(|(title, clauses)| Chapter { title: title.to_owned(), clauses });
        let mut chapters = rules.chapters(&page);
        if let Some(generals) = chapters.iter_mut().find(|it| it.title == "Generals") {
            generals.clauses.push(house(self.risk_timing().to_owned()));
        }
        chapters.into_iter().chain(own).filter(|it| !it.clauses.is_empty()).collect()
    }

    pub(super) fn risk_timing(&self) -> &'static str {
        match self.settings.risk_once_a_round {
            true => "The roll for his life comes once a round, when both sides have played.",
            false => "The roll for his life comes after each side’s turn, so up to twice a round.",
        }
    }

    fn troop_in_words(&self, troop: &Troop) -> String {
        let mut facts = vec![
            troop.kind.words().to_owned(),
            troop.pace.roll.map_or(format!("a move of {}\"", troop.pace.usual), |_| {
                "a rolled move".to_owned()
            }),
            troop.skill.words().to_owned(),
            troop.armour.words().to_owned(),
            format!("{} in melee", dice(troop.melee_dice)),
        ];
        let weapon = troop.weapon.map(|weapon| &self.weapons[weapon]);
        facts.extend(
            weapon.map(|it| format!("{} with a range of {}\"", it.name.to_lowercase(), it.range)),
        );
        facts.extend(troop.platoon_fire.then(|| "platoon fire".to_owned()));
        format!("{}: {}.", troop.name, listed(facts))
    }

    fn caster_in_words(&self, caster: &Caster) -> String {
        let priced = |&spell: &usize| {
            let Spell { name, cost, .. } = &self.spells[spell];
            match (cost.start(), cost.end()) {
                (least, most) if least < most => format!("{name} ({least} to {most})"),
                (cost, _) => format!("{name} ({cost})"),
            }
        };
        let spells = listed(caster.spells.iter().map(priced));
        format!("{}: {}, for {spells}.", caster.name, counted(caster.points, "point"))
    }
}

/// What a spell does is told in the words over its roll, if there are any.
fn described(spell: &Spell) -> String {
    match spell.roll.doc.as_str() {
        "" => format!("{}: {}.", spell.name, spell.gist()),
        doc => format!("{}. {doc}", spell.name),
    }
}
