//! The army lists, set out on the table.

use std::ops::Range;

use sandtable_dice::Diagnostic;
use sandtable_engine::{ScenarioFile, Seat};
use sandtable_table::Block;

use super::file::{ArmyEntry, File, UnitEntry};
use super::troops::Kind;
use crate::tma6::Tma6;
use crate::tma6::battle::{Leader, SIDES, Unit};
use crate::tma6::words::{numbered, side_name};

/// The most units, and the most generals and casters, in one army.
const MOST_IN_ARMY: usize = 60;

/// What has been set down so far, to check the next piece against.
struct Deployment<'a> {
    source: &'a ScenarioFile,
    placed: Vec<(String, Seat, Block)>,
}

impl Tma6 {
    pub(super) fn deploy(&mut self, source: &ScenarioFile, file: &File) -> Result<(), Diagnostic> {
        let mut deployment = Deployment { source, placed: Vec::new() };
        for (seat, army) in SIDES.into_iter().zip([&file.red, &file.blue]) {
            self.deploy_units(&mut deployment, file, seat, army)?;
            self.deploy_leaders(&mut deployment, file, seat, army)?;
        }
        Ok(())
    }

    fn deploy_units(
        &mut self,
        deployment: &mut Deployment,
        file: &File,
        seat: Seat,
        army: &ArmyEntry,
    ) -> Result<(), Diagnostic> {
        let (source, entries) = (deployment.source, army.units.get_ref());
        if let Some(extra) = entries.get(MOST_IN_ARMY) {
            let message = format!("an army may have at most {MOST_IN_ARMY} units");
            return Err(source.blame(extra.span(), message));
        }
        let troop = |entry: &UnitEntry| source.find("troop type", &entry.troop, file.troops.keys());
        let troops = entries.iter().map(|it| troop(it.get_ref())).collect::<Result<Vec<_>, _>>()?;
        if troops.iter().all(|&troop| self.troops[troop].kind == Kind::Monster) {
            let message = "an army needs at least one unit that is not a monster";
            return Err(source.blame(army.units.span(), message));
        }
        let names = entries.iter().zip(&troops).map(|(entry, &troop)| {
            entry.get_ref().name.clone().unwrap_or_else(|| self.troops[troop].name.clone())
        });
        for ((entry, &troop), name) in entries.iter().zip(&troops).zip(numbered(names.collect())) {
            let (span, entry) = (entry.span(), entry.get_ref());
            if entry.column && !self.troops[troop].forms_column {
                let error = source.blame(span, format!("{} cannot form column", entry.troop));
                return Err(error.help("give the troop type `forms_column = true`"));
            }
            let fresh = self.raise(seat, troop, entry.at.0, entry.facing.unwrap_or(army.facing));
            let (skill, armour) =
                (entry.skill.unwrap_or(fresh.skill), entry.armour.unwrap_or(fresh.armour));
            let mut unit = Unit { skill, armour, column: entry.column, ..fresh };
            unit.block = self.footprint(&unit);
            self.place(deployment, span, &name, seat, unit.block)?;
            self.start.units.push(unit);
            self.unit_names.push(name);
        }
        Ok(())
    }

    fn deploy_leaders(
        &mut self,
        deployment: &mut Deployment,
        file: &File,
        seat: Seat,
        army: &ArmyEntry,
    ) -> Result<(), Diagnostic> {
        let (mut entries, mut names) = (Vec::new(), Vec::new());
        for general in army.generals.iter().filter(|_| self.settings.generals[seat.index()]) {
            entries.push((general.span(), general.get_ref().at.0, None));
            names.push(general.get_ref().name.clone().unwrap_or_else(|| "General".to_owned()));
        }
        for mage in &army.casters {
            let (span, mage) = (mage.span(), mage.get_ref());
            let caster =
                deployment.source.find("kind of caster", &mage.caster, file.casters.keys())?;
            if self.settings.casters[seat.index()] {
                entries.push((span, mage.at.0, Some(caster)));
                names.push(mage.name.clone().unwrap_or_else(|| self.casters[caster].name.clone()));
            }
        }
        if let Some((span, ..)) = entries.get(MOST_IN_ARMY) {
            let message = format!("an army may have at most {MOST_IN_ARMY} generals and casters");
            return Err(deployment.source.blame(span.clone(), message));
        }
        for ((span, at, caster), name) in entries.into_iter().zip(numbered(names)) {
            self.place(deployment, span, &name, seat, self.stand_at(seat, at))?;
            let points = caster.map_or(0, |caster| self.casters[caster].points);
            let leader =
                Leader { seat, caster, at, with: None, points, fought: false, gone: false };
            self.start.leaders.push(leader);
            self.leader_names.push(name);
        }
        Ok(())
    }

    fn place(
        &self,
        deployment: &mut Deployment,
        span: Range<usize>,
        name: &str,
        seat: Seat,
        block: Block,
    ) -> Result<(), Diagnostic> {
        let (name, keep_off) = (format!("{} {name}", side_name(seat)), self.settings.keep_off);
        let mut others = deployment.placed.iter();
        let problem = if !block.is_on(self.ground.size) {
            "is not wholly on the table".to_owned()
        } else if self.is_in_river(&block) {
            "stands in a river".to_owned()
        } else if let Some((other, _, at)) = others.clone().find(|it| it.2.overlaps(&block)) {
            format!("overlaps {other}, which is at {}", at.centre)
        } else if let Some(it) = others.find(|it| it.1 != seat && it.2.crowds(&block, keep_off)) {
            format!("is within {keep_off}\" of the enemy's {}, which is at {}", it.0, it.2.centre)
        } else {
            deployment.placed.push((name, seat, block));
            return Ok(());
        };
        let size = format!("`at` is its middle, and it is {}\" by {}\"", block.width, block.depth);
        Err(deployment.source.blame(span, format!("{name} {problem}")).help(size))
    }
}
