//! Tries an order out with set dice and no reactions, to see what may follow it.

use crate::code::{Question, Sort};
use sandtable_engine::CERTAIN;

use crate::book::Book;
use crate::code::{Class, RoutineId};
use crate::kinds::{Ty, is_point, row};
use crate::machine::{Machine, Pause};
use crate::world::World;

/// A loop that the set dice never end is left after so many throws.
const MOST_THROWS: usize = 200;

/// How well the dice fall: the share of throws, in millionths, that they do as well as.
pub(crate) const BEST: i64 = CERTAIN;
pub(crate) const MIDDLING: i64 = CERTAIN / 2;

impl Book {
    /// Plays on from an action that has begun, until there are only `floor` frames, or someone
    /// must answer.
    pub(crate) fn play_through(&self, machine: &mut Machine, floor: usize, luck: i64) {
        for _ in 0..MOST_THROWS {
            match machine.run(floor) {
                Pause::Throw(_) => match machine.outcomes() {
                    Some(outcomes) => machine.thrown(outcomes.at(luck).unwrap_or_default()),
                    None => return,
                },
                Pause::Deal { .. } => machine.thrown(&[1]),
                Pause::Ask
                    if machine
                        .question()
                        .is_some_and(|it| machine.may_go_unanswered(it, floor)) =>
                {
                    machine.answer(0)
                }
                _ => return,
            }
        }
    }

    /// Drops the pieces whose rows begin at `end` or later, and every link to them.
    fn forget_made(&self, world: &mut World, end: usize) {
        world.values.resize(end);
        for field in self
            .rules
            .fields
            .iter()
            .filter(|field| matches!(field.ty.item(), Ty::Piece(_) | Ty::Place | Ty::Order))
        {
            for at in self.table.rows(field.class, end).map(|row| row + field.offset) {
                let is_kept = |value: &i64| {
                    *field.ty.item() != Ty::Order && (is_point(*value) || (*value as usize) < end)
                };
                world.values[at] = match field.ty {
                    Ty::List(_) => world.list(Vec::from_iter(
                        world.items(world.values[at]).iter().copied().filter(is_kept),
                    )),
                    _ => Some(world.values[at]).filter(is_kept).unwrap_or(0),
                };
            }
        }
    }

    /// Carries an order out, and leaves the machine at its question again. The enemy is left as he
    /// was, so that a second order may be given against a unit that the first could destroy.
    pub(crate) fn rehearse(
        &self,
        machine: &mut Machine,
        action: RoutineId,
        side: i64,
        args: &[i64],
    ) {
        machine.world.values.mark_once();
        let mut before = World { values: std::mem::take(&mut machine.spare), ..World::default() };
        before.copy(&machine.world);
        let was_a_trial = std::mem::replace(&mut machine.is_a_trial, true);
        if machine.enter(action, side, args) {
            self.play_through(machine, before.frames.len(), BEST);
        }
        let mut after = machine.swap(World::default());
        // A piece that is made can be given no order until it is really there.
        if after.values.len() > before.values.len() {
            self.forget_made(&mut after, before.values.len());
        }
        let team = |side: i64| before.values[side as usize + row::TEAM];
        let rows = [Class::Side, Class::Piece].into_iter().flat_map(|class| {
            self.table
                .rows(class, before.values.len())
                .map(move |row| row..row + self.table.width(class))
        });

        for row in rows {
            let owner = before.values[row.start + row::SIDE];
            if owner != 0
                && team(owner) != team(side)
                && after.values.differs(&before.values, row.clone())
            {
                after.values[row.clone()].copy_from_slice(&before.values[row]);
            }
        }
        machine.spare = before.values;
        machine.swap(World { values: after.values, lists: after.lists, ..before });
        machine.is_a_trial = was_a_trial;
        machine.renew();
    }
}

impl<'a> Machine<'a> {
    /// Whether a question may be passed, or is for the enemy to react to what began above `floor`.
    fn may_go_unanswered(&mut self, question: &'a Question, floor: usize) -> bool {
        let is_of_actions = self.rules.routines[question.options[0].action].sort == Sort::Action;
        let actor = self.world.frames.get(floor).map_or(0, |frame| frame.me);
        question.may_pass || is_of_actions && !self.asked_sides(question).contains(&actor)
    }
}
