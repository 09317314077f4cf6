//! Taking the dead.

use sandtable_engine::{Choice, Context, Refusal, Weight, refuse};

use super::forms::{Form, numbers};
use super::ledger::{Column, Ledger};
use super::reports::Report;
use super::turn::announce;
use super::{Deed, TEXIANS, Tally, seat_of};
use crate::alamo::about::{counted, in_a_list};
use crate::alamo::reserves::Dead;

const DEAD: &str = "Dead";

/// The most men, and the most Officers or Sappers, in one report.
const MOST_MEN: usize = 30;
const MOST_LEADERS: usize = 5;

/// Such as "7 men, 1 Officer and 2 Sappers".
fn losses(dead: Dead, sappers: usize) -> String {
    let all = [
        (dead.men, "man", "men"),
        (dead.officers, "Officer", "Officers"),
        (sappers, "Sapper", "Sappers"),
    ];
    let some = all.into_iter().filter(|it| it.0 > 0);
    let words: Vec<_> = some.map(|(count, one, many)| counted(count, one, many)).collect();
    in_a_list(&words)
}

impl Tally {
    pub(super) fn dead_forms(&self, now: &Ledger) -> Vec<Form> {
        let form = |(column, counts): (usize, &Column)| {
            let key = format!("dead.{}", self.roster.columns[column].key);
            let pile = counts.dead.men + counts.dead.officers;
            let text = format!("{}: {pile} dead", self.column_name(column));
            let report = move |men, leaders: &[usize]| {
                let (dead, sappers) = (Dead { men, officers: leaders[0] }, leaders[1]);
                Deed::Report(Report::Dead { column, dead, sappers })
            };
            let mut men = numbers(1..=MOST_MEN);
            men.push((0, Choice::new("0", "No men")));
            let sappers = self.settings.sappers_per_column.min(MOST_LEADERS);
            Form::new(DEAD, key, text, report)
                .about(seat_of(column))
                .allowing("officers", "Officers just killed", numbers(0..=MOST_LEADERS))
                .allowing("sappers", "Sappers just killed", numbers(0..=sappers))
                .sent_by("Men just killed, besides those", men)
        };
        let texians = |men, _: &[usize]| Deed::Report(Report::TexianDead(men));
        let texians = Form::new(DEAD, "texian_dead", "Texians: optional", texians)
            .about(TEXIANS)
            .sent_by("Men just killed, besides Heroes", numbers(1..=MOST_MEN));
        now.columns.iter().enumerate().map(form).chain([texians]).collect()
    }

    /// Refuses more dead than there are figures on the table.
    pub(super) fn check_report(&self, now: &Ledger, report: Report) -> Result<(), Refusal> {
        match report {
            Report::Dead { column, dead, sappers } => {
                if dead.men + dead.officers + sappers == 0 {
                    refuse!("That is nobody. Choose an Officer, a Sapper or some men.");
                }
                self.check_dead(&now.columns[column], self.column_name(column), dead, sappers)
            }
            Report::TexianDead(men) => {
                let left = self.texians_besides_heroes(now);
                if men > left {
                    refuse!("The Texians have only {} left.", counted(left, "man", "men"));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_dead(
        &self,
        counts: &Column,
        name: &str,
        dead: Dead,
        sappers: usize,
    ) -> Result<(), Refusal> {
        let sappers_left = self.settings.sappers_per_column.saturating_sub(counts.dead_sappers);
        if sappers > sappers_left {
            refuse!("{name} has only {} on the table.", counted(sappers_left, "Sapper", "Sappers"));
        }
        let (units, size) = (counts.units.saturating_sub(counts.waiting), self.settings.unit_men);
        let fits = |killed: usize, all: usize, off: usize, one, many| {
            let left = all.saturating_sub(off);
            if killed > left {
                refuse!(
                    "By the tally, {name} has only {} on the table. If the column has more than \
                     {}, the game master can correct its counters.",
                    counted(left, one, many),
                    counted(counts.units, "unit", "units"),
                );
            }
            Ok(())
        };
        // Promotion turns men into Officers, and dead Officers into men.
        if self.settings.promote_officers {
            let off = counts.dead.men + counts.dead.officers;
            return fits(dead.men + dead.officers, units * (size + 1), off, "figure", "figures");
        }
        fits(dead.men, units * size, counts.dead.men, "man", "men")?;
        fits(dead.officers, units, counts.dead.officers, "Officer", "Officers")
    }

    pub(super) fn texians_besides_heroes(&self, now: &Ledger) -> usize {
        (self.settings.garrison - now.heroes.len()).saturating_sub(now.texian_dead)
    }

    pub(super) fn take_dead(
        &self,
        now: &mut Ledger,
        column: usize,
        dead: Dead,
        sappers: usize,
        cx: &mut Context,
    ) -> String {
        let counts = &mut now.columns[column];
        counts.dead.men += dead.men;
        counts.dead.officers += dead.officers;
        counts.dead_sappers += sappers;
        now.quiet_turns = 0;
        let (name, losses) = (self.column_name(column), losses(dead, sappers));
        announce(now, cx, Weight::Story, seat_of(column), format!("{name} loses {losses}."));
        format!("{name}'s {losses}")
    }
}

pub(super) fn take_texian_dead(now: &mut Ledger, men: usize, cx: &mut Context) -> String {
    (now.texian_dead, now.quiet_turns) = (now.texian_dead + men, 0);
    let men = counted(men, "man", "men");
    announce(now, cx, Weight::Story, TEXIANS, format!("The Texians lose {men}."));
    format!("the Texians' {men}")
}
