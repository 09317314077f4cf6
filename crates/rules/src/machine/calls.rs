//! Beginning and leaving routines, and ending the game.

use sandtable_text::Span;

use super::{Logged, Machine};
use crate::code::{Node, Op, RoutineId, Sort};
use crate::kinds::{Ty, row};
use crate::world::{Ending, Frame, NOWHERE, extent};

const MOST_FRAMES: usize = 100;

impl<'a> Machine<'a> {
    /// Works out some arguments on to the stack, and says where they begin.
    #[inline]
    pub(super) fn push_all(&mut self, args: &'a [Node]) -> usize {
        let base = self.world.stack.len();
        for arg in args {
            let value = self.eval(arg);
            self.world.stack.push(value);
        }
        base
    }

    /// Whose action it is, if nobody has been asked for it: its first argument's.
    pub(super) fn owner(&self, routine: RoutineId, first: Option<&i64>) -> i64 {
        match (self.rules.routines[routine].params.first().map(|it| &it.ty), first) {
            (Some(Ty::Piece(_) | Ty::Side), Some(&first @ 1..)) => {
                self.world.values[first as usize + row::SIDE]
            }
            (Some(Ty::List(item)), Some(&group @ 1..)) if matches!(**item, Ty::Piece(_)) => {
                match self.world.items(group)[0] {
                    0 => self.me,
                    leader => self.world.values[leader as usize + row::SIDE],
                }
            }
            _ => self.me,
        }
    }

    /// In an example, an action that is nobody's is the first side's.
    #[inline]
    pub(super) fn or_the_first(&self, side: i64) -> i64 {
        if side == 0 && self.in_example {
            self.table.row(crate::code::Class::Side, 0) as i64
        } else {
            side
        }
    }

    /// Begins a routine whose arguments are on the stack, and says whether it could.
    pub(super) fn call(
        &mut self,
        id: RoutineId,
        base: usize,
        side: Option<i64>,
        into: usize,
        span: Span,
    ) -> bool {
        let (routine, is_vouched_for) =
            (&self.rules.routines[id], std::mem::take(&mut self.is_vouched_for));
        if self.world.frames.len() >= MOST_FRAMES {
            let help = "a rule that calls itself must come to a case in which it does not";
            self.fail(
                span,
                format!("rules call each other more than {MOST_FRAMES} deep here"),
                help,
            );
        }
        if self.spend(4, span) {
            return false;
        }
        let is_action = matches!(routine.sort, Sort::Action | Sort::Answer);
        let me = side.unwrap_or_else(|| {
            if is_action || self.me == 0 {
                self.owner(id, self.world.stack.get(base))
            } else {
                self.me
            }
        });
        let me = if is_action { self.or_the_first(me) } else { me };
        self.world.stack.resize(base + routine.slots.len(), 0);
        let first = if is_action { routine.checks[routine.params.len()] } else { 0 };
        let conditions = &routine.steps[..first];
        if is_vouched_for
            && conditions.iter().all(|it| matches!(it.op, Op::Needs { .. } | Op::Set(..)))
        {
            self.as_side(me, base, |machine| {
                for step in conditions {
                    if let Op::Set(slot, node) = &step.op {
                        machine.world.stack[base + slot] = machine.eval(node);
                    }
                }
            });
        } else if is_action && let Err(why) = self.test(id, me, base, routine.params.len()) {
            // Only what the example itself calls or answers must be allowed.
            let is_the_examples =
                self.in_example && (self.world.frames.len() == 1 || side.is_some());
            self.refused = is_the_examples.then(|| self.refusal(id, me, base, why));
            self.world.stack.truncate(base);
            self.world.stack.get_mut(into).into_iter().for_each(|slot| *slot = 0);
            return false;
        }
        self.world.frames.push(Frame {
            routine: id,
            step: first,
            base,
            me,
            into,
            together: self.world.together,
        });
        (self.base, self.me) = (base, me);
        if routine.sort == Sort::Turn {
            (self.world.turn, self.world.is_judged) = (self.world.turn + 1, false);
            self.tell(Logged::Turn(self.world.turn));
        }
        if routine.sort.is_moment() {
            self.expire(id, false, span);
        }
        if self.narrates && routine.sort == Sort::Action {
            self.announce_action(id);
        }
        true
    }

    /// Begins a routine that nothing has called, such as the game itself.
    pub(crate) fn enter(&mut self, routine: RoutineId, side: i64, args: &[i64]) -> bool {
        let base = self.world.stack.len();
        self.world.stack.extend(args);
        self.call(routine, base, Some(side), NOWHERE, self.rules.routines[routine].span)
    }

    pub(super) fn carry_out(&mut self, order: i64, into: usize, span: Span) {
        let &[action, side, ..] = self.world.items(order) else {
            self.fail(span, "this is nothing, and no order", "");
            return;
        };
        let (base, args) = (self.world.stack.len(), extent(order).start + 2..extent(order).end);
        self.world.stack.extend_from_slice(&self.world.lists[args.clone()]);
        if !self.call(action as usize, base, Some(side), into, span) {
            if self.narrates {
                let given = self.world.lists[args.clone()].to_vec();
                self.announce_lapse(action as usize, side, &given);
            }
            if let Some(otherwise) = self.rules.routines[action as usize].otherwise {
                self.world.stack.extend_from_slice(&self.world.lists[args]);
                self.call(otherwise, base, Some(side), NOWHERE, span);
            }
        }
    }

    pub(super) fn leave(&mut self, value: i64) {
        let Some(frame) = self.world.frames.pop() else { return };
        let routine = &self.rules.routines[frame.routine];
        self.world.stack.truncate(frame.base);
        self.world.stack.get_mut(frame.into).into_iter().for_each(|slot| *slot = value);
        self.resume();
        self.refused = None;
        if self.narrates {
            self.tell_the_untold(self.world.frames.len());
        }
        if self.world.together > frame.together {
            self.close_together(frame.together, routine.span);
        }
        if routine.sort.is_moment() {
            self.expire(frame.routine, true, routine.span);
            if !self.puts_off_victory {
                self.judge();
            }
        }
        if routine.sort == Sort::Game && self.world.ending.is_none() {
            self.end(Ending { winners: 0, result: 0, words: String::new() });
        }
    }

    pub(super) fn stop(&mut self, routine: RoutineId, span: Span) {
        match self.world.frames.iter().rposition(|frame| frame.routine == routine) {
            Some(depth) => {
                while self.world.frames.len() > depth {
                    self.leave(0);
                }
            }
            // A bot tries an attack out with nothing round it.
            None if self.stage.is_some() => self.world.frames.clear(),
            None => {
                let message = format!(
                    "`{}` is not being played, so it cannot be stopped",
                    self.rules.routines[routine].name
                );
                self.fail(span, message, "");
            }
        }
    }

    /// Gives up the part of a `together` that is in hand, and says whether there was one.
    pub(crate) fn skip_part(&mut self) -> bool {
        let Some((depth, next)) = self.part.1.filter(|_| self.world.together > 0) else {
            return false;
        };
        if let Some(frame) = self.world.frames.get(depth) {
            self.world.stack.truncate(frame.base);
        }
        self.world.frames.truncate(depth);
        (self.world.together, self.stops_together) = (1, true);
        self.go_to(next);
        true
    }

    /// Whether the game's `forecast` is of such a piece.
    pub(crate) fn has_a_forecast(&self, piece: usize) -> bool {
        let (own, rule) =
            (&self.world.values[piece..], self.rules.forecast.map(|it| &self.rules.routines[it]));
        let is_such = |it: &crate::code::Routine| matches!(it.params[0].ty, Ty::Piece(kinds) if kinds & 1 << own[row::KIND] != 0);
        own[row::STATUS] == row::ON_TABLE && rule.is_some_and(is_such)
    }

    /// Looks for victory, if it is time to and anything has happened that may bring it.
    #[inline]
    pub(crate) fn judge(&mut self) {
        if !self.world.is_judged && self.world.together == 0 && !self.in_example && !self.is_a_trial
        {
            self.look_for_victory();
        }
    }

    pub(crate) fn look_for_victory(&mut self) {
        if let Some(victory) = self
            .rules
            .victory
            .filter(|_| self.world.ending.is_none() && (self.world.turn > 0 || self.in_example))
        {
            self.work_out(victory, &[]);
            self.world.is_judged = true;
        }
    }

    pub(super) fn win(
        &mut self,
        who: &'a Node,
        result: usize,
        words: Option<&'a [crate::code::Phrase]>,
    ) {
        let (sides, words) =
            (self.eval(who), words.map(|it| self.spoken(it, true)).unwrap_or_default());
        let sides = self.world.items(sides).iter().filter(|&&side| side != 0);
        let winners =
            sides.fold(0, |teams, &side| teams | 1 << self.world.values[side as usize + row::TEAM]);
        self.end(Ending { winners, result, words });
    }

    fn end(&mut self, ending: Ending) {
        if self.fault.is_some() {
            return;
        }
        let kept = usize::from(self.in_example);
        self.tell_the_untold(0);
        self.close_together(0, Span::default());
        self.world.ending = Some(Box::new(ending));
        if let Some(frame) = self.world.frames.get(kept) {
            self.world.stack.truncate(frame.base);
        }
        self.world.frames.truncate(kept);
        self.resume();
    }
}
