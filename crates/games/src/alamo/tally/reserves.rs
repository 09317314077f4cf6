//! What the reserves do to the tally, and what each column's player is told to do about it.

use sandtable_engine::{Context, Halt};
use sandtable_text::words::counted_as;

use super::counts::{Counts, News};
use super::forms::Form;
use super::reports::REPORT;
use super::{Plan, Tally, seat_of};
use crate::alamo::reserves::{self, Columns, Dead};
use crate::alamo::victory::Score;

const BRING_ON: &str = "Bring on";

impl Tally {
    pub(super) fn bring_reserves(&self, now: &mut Counts, cx: &mut Context) -> Result<(), Halt> {
        let instructions = vec![Instructions::default(); now.columns.len()];
        let mut columns = TallyColumns { tally: self, now, instructions };
        for column in
            reserves::ready_reserves(&mut columns, &self.settings, self.rolls.reserves, cx)?
        {
            reserves::enter(&mut columns, column, cx);
        }
        let news: Vec<_> = (0..columns.count()).filter_map(|column| columns.news(column)).collect();
        now.show(news);
        Ok(())
    }

    /// Units nearly always come on, so the tally takes it that they do until it is told otherwise.
    pub(super) fn holding_form(&self, now: &Counts) -> Form {
        let mut columns = self.column_options();
        columns.retain(|&(column, _)| now.columns[column].just_on.is_some());
        Form::new(REPORT, "hold_back", "Hold back: fresh units", |it, _| Plan::HoldBack(it))
            .sent_by("Whose units wait, and do not come on?", columns)
    }

    pub(super) fn hold_back(&self, now: &mut Counts, column: usize, cx: &mut Context) -> String {
        let (name, counts) = (self.column_name(column), &mut now.columns[column]);
        let (units, sappers) = counts.just_on.take().unwrap_or_default();
        counts.waiting += units;
        counts.dead_sappers += sappers;
        for news in now.news.iter_mut().filter(|news| news.seat == seat_of(column)) {
            if let Some((instructions, _)) = news.text.rsplit_once(BRING_ON) {
                let waiting = counted_as(units, "unit waits", "units wait");
                news.text = format!("{instructions}Held back: {waiting}.");
            }
        }
        reserves::tell_of_holding_back(name, units, cx);
        format!("{name}'s holding back")
    }
}

struct TallyColumns<'a> {
    tally: &'a Tally,
    now: &'a mut Counts,
    instructions: Vec<Instructions>,
}

/// What is to be done on the table for one column.
#[derive(Clone, Default)]
struct Instructions {
    withdrawn: usize,
    markers: usize,
    /// The dice of its reserve roll, if it made one.
    roll: Option<Vec<u64>>,
}

impl TallyColumns<'_> {
    fn news(&self, column: usize) -> Option<News> {
        let (instructions, counts) = (&self.instructions[column], &self.now.columns[column]);
        let waiting = counted_as(counts.waiting, "unit waits", "units wait");
        let mut lines = Vec::new();
        match instructions.withdrawn {
            0 => {}
            1 => lines.push("Take off the Officer nearest the corner.".to_owned()),
            many => lines.push(format!("Take off the {many} Officers nearest the corner.")),
        }
        if instructions.markers > 0 {
            lines.push(format!("Place {}.", counted_as(instructions.markers, "marker", "markers")));
        }
        if let Some((units @ 1.., sappers)) = counts.just_on {
            let sappers = match sappers {
                0 => String::new(),
                some => format!(" and {}", counted_as(some, "Sapper", "Sappers")),
            };
            lines.push(format!("{BRING_ON} {}{sappers}.", counted_as(units, "unit", "units")));
        } else if instructions.roll.is_some() {
            lines.push(format!("The roll fails: {waiting}."));
        } else if instructions.markers > 0 {
            lines.push(format!("{waiting}."));
        }
        let text = format!("{}: {}", self.tally.column_name(column), lines.join(" "));
        let faces = instructions.roll.as_deref().unwrap_or_default();
        (!lines.is_empty()).then(|| News::new(seat_of(column), text, faces))
    }
}

impl Columns for TallyColumns<'_> {
    fn count(&self) -> usize {
        self.now.columns.len()
    }

    fn score(&self, column: usize) -> Score<'_> {
        self.tally.score_of(self.now, column)
    }

    fn dead(&self, column: usize) -> Dead {
        self.now.columns[column].dead
    }

    fn withdraw_officer(&mut self, column: usize, _: &mut Context) -> bool {
        let counts = &mut self.now.columns[column];
        if counts.waiting + counts.dead.officers >= counts.units {
            return false;
        }
        counts.dead.officers += 1;
        self.instructions[column].withdrawn += 1;
        true
    }

    fn form_unit(&mut self, column: usize, of: Dead, _: &mut Context) {
        let counts = &mut self.now.columns[column];
        counts.dead.men -= of.men;
        counts.dead.officers -= of.officers;
        (counts.markers, counts.waiting) = (counts.markers + 1, counts.waiting + 1);
        self.instructions[column].markers += 1;
    }

    fn has_rolled(&mut self, column: usize, faces: &[u64], _: &mut Context) {
        self.now.quiet_turns = 0;
        self.instructions[column].roll = Some(faces.to_vec());
    }

    fn bring_on(&mut self, column: usize) -> bool {
        let counts = &mut self.now.columns[column];
        counts.just_on = Some((counts.waiting, counts.dead_sappers));
        (counts.waiting, counts.dead_sappers) = (0, 0);
        true
    }
}
