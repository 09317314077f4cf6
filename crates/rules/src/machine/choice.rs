//! Rolls that take lists, and rolls that stop for a choice.

use sandtable_dice::{Choice, History, Param, RollId};

use super::Machine;
use crate::code::{Class, Question, RoutineId, Throw};
use crate::kinds::Ty;

/// The slots after the values of a roll that has choices: who is asked, how many options he has, or 0
/// if it has ended, the best of them, the letters of the question and of each, and the throw so far.
pub(crate) const SIDE: usize = 0;
pub(crate) const COUNT: usize = 1;
pub(crate) const BEST: usize = 2;
pub(crate) const LINES: usize = 3;
pub(crate) const HISTORY: usize = 4;

impl<'a> Machine<'a> {
    /// Writes out the lists among the arguments in hand, and any history, as the dice crate takes them.
    /// Unless it is told to [stop](Self::stop_at_choices), the throw makes its choices in the best way.
    pub(super) fn spell_arguments(&mut self, roll: RollId, throw: &Throw) {
        let (program, signature) = (&self.rules.program, self.rules.program.signature(roll));
        let history = self.args.split_off(signature.params.len().min(self.args.len())).pop();
        for (at, param) in signature.params.iter().enumerate().filter(|it| it.1.items.is_some()) {
            if Some(self.args[at]) != param.default {
                let items = self.world.items(self.args[at]);
                Param::give_items(&mut self.args, at, items.iter().copied());
            }
        }
        if let Some(history) = history.filter(|_| program.has_choices(roll)) {
            self.world.stack[self.base + throw.into + signature.result.width() + COUNT] = 0;
            if history != 0 {
                History(self.world.items(history).to_vec()).add_to(&mut self.args, false);
            }
        }
    }

    pub(crate) fn stop_at_choices(&mut self, roll: RollId, throw: &'a Throw) {
        let is_asked = self.rules.program.has_choices(roll);
        let Some(history) = throw.args.last().filter(|_| is_asked) else { return };
        let history = self.eval(history);
        let history = History(self.world.items(history).to_vec());
        // It is there already, with its length and its mark, unless it is empty.
        self.args
            .truncate(self.args.len() - if history.0.is_empty() { 0 } else { history.0.len() + 2 });
        history.add_to(&mut self.args, true);
    }

    /// What the slots after a roll's values hold when it has stopped. A player is the side of that name;
    /// failing that, the first is whoever throws, and any other is his first enemy.
    pub(crate) fn stopped_at(&mut self, choice: &Choice, history: History, by: i64) -> [i64; 5] {
        let (table, own) = (self.table, self.side_of(by));
        let named = table.sides.iter().position(|side| side.key == choice.player);
        let enemy = || {
            table
                .sides
                .iter()
                .position(|side| choice.place > 0 && side.team != table.side(own).team)
        };
        let side = named.or_else(enemy).map_or(own, |side| table.row(Class::Side, side) as i64);
        let lines = [&choice.words].into_iter().chain(&choice.options);
        let letters = lines
            .flat_map(|line| line.chars().chain(['\n']))
            .map(|letter| i64::from(u32::from(letter)));
        [
            side,
            choice.options.len() as i64,
            choice.answer as i64 + 1,
            self.world.list(letters),
            self.world.list(history.0),
        ]
    }

    fn slot_in(&self, routine: RoutineId, slot: usize) -> Option<i64> {
        let frame = self.world.frames.iter().rfind(|frame| frame.routine == routine)?;
        self.world.stack.get(frame.base + slot).copied()
    }

    /// The question of a roll, which is line 0, or one of its options.
    pub(super) fn line(&self, routine: RoutineId, slot: usize, line: i64) -> String {
        let letters = self.world.items(self.slot_in(routine, slot).unwrap_or(0)).iter();
        let text = String::from_iter(letters.filter_map(|&it| char::from_u32(it as u32)));
        text.lines().nth(line as usize).map_or_else(|| line.to_string(), crate::words::spaced)
    }

    /// The best answer, if the question is one that a roll has put.
    pub(crate) fn best_answer(&mut self, question: &'a Question) -> Option<(RoutineId, Vec<i64>)> {
        let offered = question.options.first()?;
        let Ty::Line(routine, lines) = self.rules.routines[offered.action].gives else {
            return None;
        };
        let best = self.slot_in(routine, lines - LINES + BEST)?;
        Some((offered.action, self.given(offered).into_iter().chain([best]).collect()))
    }
}
