//! The troops and weapons of the printed sheet, and which of its rules apply.

mod packing;
mod spells;

use sandtable_dice::{Diagnostic, Mark};
use sandtable_engine::sheet::{Draft, Wording, quoted};

use super::Tma6;
use super::about::Rule;
use super::scenario::{Armour, Kind, Names, Skill, TerrainKind};
use super::words::{capital, listed, side_name};

pub(super) const WORDING: Wording = Wording::new(
    include_str!("sheet.txt"),
    &[
        include_str!("../../../examples/folders/tma6-ancients/rules.dice"),
        include_str!("../../../examples/folders/tma6-musket/rules.dice"),
        include_str!("../../../examples/folders/tma6-fantasy/rules.dice"),
    ],
);

/// A whole unit in line, with nothing for or against it.
const PLAIN_VOLLEY: &str = "platoon_fire=false moved=false stands_lost=0 column=false cover=false";

/// Markup that gives a line the mark of a const. A plain number is a house rule.
fn marked_by(name: &str) -> (char, String) {
    if name.is_empty() { ('H', String::new()) } else { ('-', format!("{{:{name}}}")) }
}

fn skill(skill: Skill) -> &'static str {
    skill.words().trim_end_matches(" skill")
}

fn armour(armour: Armour) -> &'static str {
    if armour == Armour::None { "–" } else { armour.words().trim_end_matches(" armour") }
}

impl Tma6 {
    pub(super) fn write_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        let names = Names::read(draft.file())?;
        let arises = |rule| self.noted.iter().any(|it| it.0 == rule);
        let fields = |kind| self.fielded().any(|troop| troop.kind == kind);
        let (magic, generals) = (arises(Rule::Fizzle), arises(Rule::GeneralRisked));
        let conditions = [
            ("magic", magic),
            ("generals", generals),
            ("shooting", arises(Rule::Volley)),
            ("platoon_fire", arises(Rule::PlatoonFire)),
            ("columns", arises(Rule::Reform)),
            ("rivers", names.terrain.contains(&TerrainKind::River)),
            ("guns", fields(Kind::Guns)),
            ("monsters", fields(Kind::Monster)),
        ];
        conditions.iter().filter(|it| it.1).for_each(|(fact, _)| draft.fill(fact, ""));
        draft.fill("magic_step", if magic { "Magic | " } else { "" });
        draft.fill("risk_step", if generals { " | Risk to generals" } else { "" });
        draft.fill("risk_timing", self.risk_timing());
        draft.fill("tables", if magic { "2" } else { "1" });
        let troops = self.fielded_types().map(|at| self.troop_row(draft, &names, at));
        draft.fill_lines("troops", Vec::from_iter(troops));
        self.write_weapons(draft, &names);
        self.write_exceptions(draft);
        self.write_magic(draft, &names);
        draft.fill_lines("packing", self.packing_list(draft, &names));
        Ok(())
    }

    /// Where each of the fielded troop types stands in the scenario's list.
    fn fielded_types(&self) -> impl Iterator<Item = usize> {
        let is_fielded = |at: &usize| self.fielded().any(|it| std::ptr::eq(it, &self.troops[*at]));
        (0..self.troops.len()).filter(is_fielded)
    }

    /// With its army's, if it is one army's own and another type has the same name.
    fn type_name(&self, at: usize) -> String {
        let name = &self.troops[at].name;
        let is_shared = self.fielded_types().any(|it| it != at && self.troops[it].name == *name);
        let mut seats = self.start.units.iter().filter(|it| it.troop == at).map(|it| it.seat);
        match seats.next().filter(|&first| is_shared && seats.all(|it| it == first)) {
            Some(seat) => format!("{} {name}", side_name(seat)),
            None => name.clone(),
        }
    }

    fn troop_row(&self, draft: &Draft, names: &Names, at: usize) -> String {
        let (troop, from) = (&self.troops[at], &names.troops[at]);
        let pace = match troop.pace.roll {
            Some(_) => format!("{{={}}}", from.rolled_move),
            None => draft.figure(format_args!("{}\"", troop.pace.usual), &[&from.pace]),
        };
        let weapon =
            troop.weapon.map_or("–".to_owned(), |it| self.weapons[it].name.to_lowercase());
        let cells = [
            quoted(&self.type_name(at)),
            troop.kind.words().replace("-order", "").replace("a monster", "monster"),
            pace,
            draft.figure(troop.melee_dice, &[&from.melee_dice]),
            skill(troop.skill).to_owned(),
            armour(troop.armour).to_owned(),
            quoted(&weapon) + if troop.platoon_fire { ", platoon fire" } else { "" },
        ];
        format!("H | {}", cells.join(" | "))
    }

    fn write_weapons(&self, draft: &mut Draft, names: &Names) {
        let is_carried = |at: &usize| self.fielded().any(|troop| troop.weapon == Some(*at));
        let carried: Vec<_> = (0..self.weapons.len()).filter(is_carried).collect();
        let row = |&at: &usize| {
            let (weapon, (range, roll)) = (&self.weapons[at], &names.weapons[at]);
            let (sign, mark) = marked_by(range);
            let reach = draft.figure(format_args!("{}\"", weapon.range), &[range]);
            let save = if weapon.pierces_armour { ", no save" } else { "" };
            let name = quoted(&weapon.name);
            format!("{sign} | {name}{mark} | {reach} | {{={roll} {PLAIN_VOLLEY}}}{save}")
        };
        draft.fill_lines("weapons", Vec::from_iter(carried.iter().map(row)));
        // A roll of the scenario's own may do anything with lost stands, so is pointed to.
        let (own, usual): (Vec<usize>, Vec<usize>) =
            carried.iter().partition(|&&at| draft.is_rewritten(&names.weapons[at].1));
        let called = |at: &usize| quoted(&self.weapons[*at].name.to_lowercase());
        let pointer = |at| format!("H {}: [{}:].", capital(&called(at)), names.weapons[*at].1);
        // Only a weapon that is the designer's own loses its dice by his rule.
        let (printed, ours): (Vec<usize>, Vec<usize>) =
            usual.iter().partition(|&&at| self.weapons[at].roll.mark == Mark::Printed);
        let groups = [("- {:stands}", printed), ("H ", ours)];
        let lost = groups.into_iter().filter(|it| !it.1.is_empty()).map(|(mark, weapons)| {
            format!(
                "{mark}Each lost stand takes a die from {}.",
                listed(weapons.iter().map(called))
            )
        });
        draft.fill_lines("lost_stands", lost.chain(own.iter().map(pointer)));
    }

    /// The units that the army lists make better or worse than their type.
    fn write_exceptions(&self, draft: &mut Draft) {
        let units = self.start.units.iter().zip(&self.unit_names).filter_map(|(unit, name)| {
            let troop = &self.troops[unit.troop];
            let skill = (unit.skill != troop.skill).then(|| unit.skill.words().to_owned());
            let armour = (unit.armour != troop.armour).then(|| unit.armour.words().to_owned());
            let differences = listed(skill.into_iter().chain(armour));
            (!differences.is_empty())
                .then(|| format!("{} {} ({})", side_name(unit.seat), quoted(name), differences))
        });
        let units = listed(units);
        if !units.is_empty() {
            draft.fill("exceptions", format!("H Unlike their type: {units}."));
        }
    }
}
