//! Taking the dead.

use sandtable_engine::{Choice, Context, Refusal, Weight, refuse};
use sandtable_text::words::{counted_as, in_a_list, those_counted};

use super::counts::{Column, Counts};
use super::forms::{Form, numbers};
use super::{Plan, TEXIANS, Tally, seat_of};
use crate::alamo::reserves::Dead;

const DEAD: &str = "Dead";

/// The most men, and the most Officers or Sappers, in one report.
const MOST_MEN: usize = 30;
const MOST_LEADERS: usize = 5;

/// Such as "7 men, 1 Officer and 2 Sappers".
fn losses(dead: Dead, sappers: usize) -> String {
    let words = those_counted(&[
        (dead.men, "man", "men"),
        (dead.officers, "Officer", "Officers"),
        (sappers, "Sapper", "Sappers"),
    ]);
    if words.is_empty() { "no men".to_owned() } else { in_a_list(&words) }
}

impl Tally {
    /// None offers more dead than there are figures on the table.
    pub(super) fn dead_forms(&self, now: &Counts) -> Vec<Form> {
        let form = |(column, counts): (usize, &Column)| {
            let key = format!("dead.{}", self.roster.columns[column].key);
            let pile = counts.dead.men + counts.dead.officers;
            let text = format!("{}: {pile} dead", self.column_name(column));
            let report = move |men, leaders: &[usize]| {
                let (dead, sappers) = (Dead { men, officers: leaders[0] }, leaders[1]);
                Plan::Dead { column, dead, sappers }
            };
            let left = self.on_the_table(column, counts);
            let mut men = numbers(1..=left.men.min(MOST_MEN));
            men.push((0, Choice::new("0", "No men")));
            let sappers = self.roster.strengths[column].sappers.saturating_sub(counts.dead_sappers);
            let last = match left.men {
                MOST_MEN.. => "Men just killed, besides those".to_owned(),
                few => format!(
                    "Men just killed, besides those. The tally has {few} on the table; if that is \
                     wrong, correct the column's counters."
                ),
            };
            let leaders = |left: usize| numbers(0..=left.min(MOST_LEADERS));
            Form::new(DEAD, key, text, report)
                .about(seat_of(column))
                .allowing("officers", "Officers just killed", leaders(left.officers))
                .allowing("sappers", "Sappers just killed", leaders(sappers))
                .sent_by(last, men)
        };
        let most = self.texians_besides_heroes(now).min(MOST_MEN);
        let texians =
            Form::new(DEAD, "texian_dead", "Texians: optional", |men, _| Plan::TexianDead(men))
                .about(TEXIANS)
                .sent_by("Men just killed, besides Heroes", numbers(1..=most));
        now.columns.iter().enumerate().map(form).chain([texians]).collect()
    }

    /// The most of each that a column can lose. Promotion turns men into Officers, and dead
    /// Officers into men, so with it any figure may be either.
    fn on_the_table(&self, column: usize, counts: &Column) -> Dead {
        let (units, size) = (counts.units.saturating_sub(counts.waiting), self.settings.unit_men);
        let Dead { men, officers } = counts.dead;
        let strength = self.roster.strengths[column];
        let regulars = units * size + strength.regulars - strength.units * size;
        if self.settings.promote_officers {
            let figures = (regulars + units).saturating_sub(men + officers);
            return Dead { men: figures, officers: figures };
        }
        Dead { men: regulars.saturating_sub(men), officers: units.saturating_sub(officers) }
    }

    /// With promotion, men and Officers who are each on offer may be too many together.
    pub(super) fn check_dead(&self, now: &Counts, plan: &Plan) -> Result<(), Refusal> {
        let Plan::Dead { column, dead, .. } = *plan else { return Ok(()) };
        let left = self.on_the_table(column, &now.columns[column]).men;
        if self.settings.promote_officers && dead.men + dead.officers > left {
            let (name, left) = (self.column_name(column), counted_as(left, "figure", "figures"));
            refuse!("By the tally, {name} has only {left} on the table.");
        }
        Ok(())
    }

    pub(super) fn texians_besides_heroes(&self, now: &Counts) -> usize {
        (self.settings.garrison - now.heroes.len()).saturating_sub(now.texian_dead)
    }

    pub(super) fn take_dead(
        &self,
        now: &mut Counts,
        column: usize,
        dead: Dead,
        sappers: usize,
        cx: &mut Context,
    ) -> String {
        let counts = &mut now.columns[column];
        counts.dead.men += dead.men;
        counts.dead.officers += dead.officers;
        counts.dead_sappers += sappers;
        if dead.men + dead.officers + sappers > 0 {
            now.quiet_turns = 0;
        }
        let (name, losses) = (self.column_name(column), losses(dead, sappers));
        now.announce(cx, Weight::Story, seat_of(column), format!("{name} loses {losses}."));
        format!("{name}'s {losses}")
    }
}

pub(super) fn take_texian_dead(now: &mut Counts, men: usize, cx: &mut Context) -> String {
    (now.texian_dead, now.quiet_turns) = (now.texian_dead + men, 0);
    let men = counted_as(men, "man", "men");
    now.announce(cx, Weight::Story, TEXIANS, format!("The Texians lose {men}."));
    format!("the Texians' {men}")
}
