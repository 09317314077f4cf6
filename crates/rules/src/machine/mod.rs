//! Runs a game's rules until dice must be thrown or someone must be asked.
//!
//! A fault is kept, and not returned: whatever is being worked out goes on with zeros until the next
//! step, where play stops. So the common path never tests for one.

mod asking;
mod calls;
pub(crate) mod choice;
mod choices;
mod drill;
mod effect;
mod eval;
mod folds;
mod ground;
mod patrol;
mod query;
mod store;
mod wording;

use crate::code::Phrase;
use crate::outcomes::Outcomes;
use sandtable_dice::RollId;
use sandtable_kit::{March, Obstacle};
use sandtable_table::Length;
use std::cell::Cell;
use std::sync::Arc;

use sandtable_dice::syntax::Binary;
use sandtable_kit::Other;
use sandtable_table::Point;
use sandtable_text::{Diagnostic, Span};

use crate::bans::Bans;
use crate::code::{Class, Node, Op, RoutineId, Rules, Step, Throw};
use crate::kinds::{Ty, row};
use crate::shared::Shared;
use crate::table::Table;
use crate::world::{World, extent};
pub(crate) use asking::{Failure, Sampler};
pub(crate) use choices::{Choices, Region};

/// Loops and calls between one question and the next. Larger armies are allowed more.
const MOST_STEPS: u64 = 2_000_000;
const STEPS_FOR_EACH_VALUE: u64 = 500;

/// What a throw or a line of the log counts as.
const LONG_STEP: u64 = 50;

/// Why the machine has stopped.
#[derive(Clone, Copy)]
pub(crate) enum Pause<'a> {
    /// Its roll and arguments are in [`Machine::roll`] and [`Machine::args`]. Answer with [`Machine::thrown`].
    Throw(&'a Throw),
    /// One of so many is to be chosen by the seed. Answer with [`Machine::thrown`], counting from 1.
    Deal {
        count: usize,
        by: i64,
        key: u32,
    },
    Ask,
    /// A step that only an example has. Whoever runs the example carries it out.
    Script(&'a Step),
    Done,
    Fault,
}

/// Something that has happened, for whoever plays the game in earnest.
pub(crate) enum Logged {
    Turn(u32),
    Note { clause: usize, side: i64, at: Option<Point> },
    Said { text: String, to: i64, is_headline: bool },
    Reveal,
}

/// A total as it was made up.
pub(crate) struct Itemised {
    pub(crate) total: RoutineId,
    /// The piece that it is first given, if it is given one.
    pub(crate) of: Option<usize>,
    pub(crate) start: i64,
    /// Each modifier, with its clause and the place where its amount is written.
    pub(crate) items: Vec<(Binary, i64, Option<usize>)>,
    pub(crate) value: i64,
}

/// Open ground with two pieces on it, each given as its point, the terrain under it and that before it.
pub(crate) type Stage = [(i64, i64, i64); 2];

/// The first piece to have moved.
pub(crate) struct FirstMove {
    pub(crate) piece: usize,
    /// How far it was allowed.
    pub(crate) reach: Length,
    /// What it spent and where it turned, if it did not go straight.
    pub(crate) march: Option<March>,
}

pub(crate) struct Machine<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) table: &'a Table,
    pub(crate) world: World,
    pub(crate) fault: Option<Diagnostic>,
    /// The roll and the arguments of the throw that it waits for.
    pub(crate) roll: Option<RollId>,
    pub(crate) args: Vec<i64>,
    pub(crate) log: Option<Vec<Logged>>,
    /// Whether what is said is put into words.
    pub(crate) narrates: bool,
    pub(crate) totals: Option<Vec<Itemised>>,
    /// Where each named result is written and its words, if they are wanted. A world has a bit for each.
    pub(crate) named_results: Option<Vec<(usize, String)>>,
    pub(crate) first_move: Option<FirstMove>,

    /// Whether play ends there, before the piece has moved.
    pub(crate) stops_at_a_move: bool,
    /// Whether nobody reacts to moves, and then whether anyone might have.
    pub(crate) unwatched: Option<bool>,
    /// The seat whose pieces alone count as `my`, if a side has several.
    pub(crate) seat: Option<i64>,
    /// What a bot's search for answers leaves out.
    pub(crate) bans: Bans,
    /// Stands in for the ground, while a bot tries an attack out.
    pub(crate) stage: Option<Stage>,
    /// Whether the ground under the first of the stage's pieces has been looked at.
    pub(crate) has_looked_down: Cell<bool>,
    /// In an example: victory is not looked for, and a result leaves the example running.
    pub(crate) in_example: bool,
    /// Whether victory goes unlooked for, as when an order is only tried out.
    pub(crate) is_a_trial: bool,
    /// Whether it is looked for only when it is asked for.
    pub(crate) puts_off_victory: bool,
    /// Whether the next action to be called has just been found legal, and need not be tested again.
    pub(crate) is_vouched_for: bool,
    /// Why the last action to be called was not done.
    pub(crate) refused: Option<String>,
    /// Whether it stops where the open `together` ends.
    pub(crate) stops_together: bool,
    /// How many parts of the open `together` have begun, and the frames and the step of the next.
    pub(crate) part: (u32, Option<(usize, usize)>),
    /// The steps that have been taken, and how many may be.
    pub(crate) steps: u64,
    limit: u64,
    /// Where the slots of the routine in hand begin, and whose action it is.
    base: usize,
    me: i64,
    nesting: u8,
    last_loop: Option<Span>,
    /// The last question to have had no answer, and how many have had none.
    unanswered: (Span, u32),
    /// The plain words for each action that nothing has been said of, with how many frames it has.
    untold: Vec<(usize, String)>,
    /// Values that are no longer needed, kept for their room.
    pub(crate) spare: Shared,
    others: Vec<Other>,
    obstacles: Vec<Obstacle>,
    /// The costs of the last piece to have had its own, with their key.
    costs: (u64, Arc<[i64]>),
}

impl<'a> Machine<'a> {
    pub(crate) fn new(rules: &'a Rules, table: &'a Table, world: World) -> Self {
        let mut machine = Self {
            rules,
            table,
            world,
            fault: None,
            roll: None,
            args: Vec::new(),
            log: None,
            narrates: false,
            totals: None,
            named_results: None,
            first_move: None,

            stops_at_a_move: false,
            unwatched: None,
            seat: None,
            bans: Bans::default(),
            stage: None,
            has_looked_down: Cell::new(false),
            in_example: false,
            is_a_trial: false,
            puts_off_victory: false,
            is_vouched_for: false,
            refused: None,
            stops_together: false,
            part: (0, None),
            steps: 0,
            limit: 0,
            base: 0,
            me: 0,
            nesting: 0,
            last_loop: None,
            unanswered: (Span::default(), 0),
            untold: Vec::new(),
            spare: Shared::default(),
            others: Vec::new(),
            obstacles: Vec::new(),
            costs: Default::default(),
        };
        machine.renew();
        machine
    }

    /// Forgets any fault, and starts its allowance of steps afresh.
    pub(crate) fn renew(&mut self) {
        self.limit =
            self.steps + MOST_STEPS + STEPS_FOR_EACH_VALUE * self.world.values.len() as u64;
        (self.fault, self.last_loop, self.unanswered.1) = (None, None, 0);
        self.resume();
    }

    /// Takes up another world, and gives back the one that it had.
    pub(crate) fn swap(&mut self, world: World) -> World {
        let old = std::mem::replace(&mut self.world, world);
        self.resume();
        old
    }

    /// Takes up a copy of a world, in the room that the last one had.
    pub(crate) fn copy(&mut self, world: &World) {
        self.world.copy(world);
        self.resume();
    }

    #[inline]
    fn resume(&mut self) {
        (self.base, self.me) =
            self.world.frames.last().map_or((0, 0), |frame| (frame.base, frame.me));
    }

    #[cold]
    pub(crate) fn fail(&mut self, span: Span, message: impl Into<String>, help: &str) -> i64 {
        if self.fault.is_none() {
            let error = self.rules.error(span, message);
            self.fault = Some(if help.is_empty() { error } else { error.help(help) });
        }
        0
    }

    /// Counts some work, and says whether play must stop.
    #[inline]
    fn spend(&mut self, steps: u64, span: Span) -> bool {
        self.steps += steps;
        if self.steps > self.limit {
            self.overspend(span);
        }
        self.fault.is_some()
    }

    #[cold]
    fn overspend(&mut self, span: Span) {
        match (self.unanswered, self.last_loop) {
            ((question, 1000..), _) => self.fail(
                question,
                "nobody can answer this question, and it is asked again and again",
                "make sure that some action is legal, or that the loop ends when none is",
            ),
            (_, Some(span)) => self.fail(
                span,
                "this loop does not end",
                "check that its condition can become false",
            ),
            _ => self.fail(
                span,
                "this takes too long to work out",
                "go through fewer lists, or shorter ones",
            ),
        };
    }

    /// Runs the steps that only look at the table, and gives the first that is of any other sort, or
    /// is a condition that fails, or is at `end`.
    fn plain(&mut self, steps: &'a [Step], mut at: usize, end: usize) -> usize {
        while at != end {
            let Step { op, span } = &steps[at];
            at = match op {
                Op::Set(slot, node) => {
                    self.world.stack[self.base + slot] = self.eval(node);
                    at + 1
                }
                Op::Unless(node, to) => {
                    if self.eval(node) == 0 {
                        *to
                    } else {
                        at + 1
                    }
                }
                Op::Jump(to) if *to > at => *to,
                Op::Jump(to) => {
                    if !matches!(steps[*to].op, Op::Next { .. }) {
                        self.last_loop = Some(*span);
                    }
                    if self.spend(1, *span) {
                        return at;
                    }
                    *to
                }
                Op::Next { list, item, done, skips_gone } => {
                    if self.spend(1, *span) {
                        return at;
                    }
                    if self.next_item(*list, *item, *skips_gone) { at + 1 } else { *done }
                }
                Op::Adjust { slot, op, by, total, clause } => {
                    self.adjust(*slot, *op, by, (*total, *clause), *span);
                    at + 1
                }
                Op::Needs { is_of_sides: true, .. } if self.stage.is_some() => at + 1,
                Op::Needs { condition, .. } if self.eval(condition) != 0 => at + 1,
                _ => return at,
            };
        }
        at
    }

    fn next_item(&mut self, list: usize, item: usize, skips_gone: bool) -> bool {
        let World { stack, lists, values, .. } = &mut self.world;
        let (items, done) = (&lists[extent(stack[self.base + list])], self.base + list + 1);
        while let Some(&next) = items.get(stack[done] as usize) {
            stack[done] += 1;
            if !skips_gone || values.get(next as usize + row::STATUS) == Some(&row::ON_TABLE) {
                stack[self.base + item] = next;
                return true;
            }
        }
        false
    }

    fn adjust(
        &mut self,
        slot: usize,
        op: Option<Binary>,
        by: &'a Node,
        (total, clause): (RoutineId, Option<usize>),
        span: Span,
    ) {
        let (by, old) = (self.eval(by), self.world.stack[self.base + slot]);
        let value = op.map_or(by, |op| self.apply(op, old, by, span));
        self.world.stack[self.base + slot] = value;
        if let Some(totals) = &mut self.totals {
            match (op, totals.iter_mut().rfind(|it| it.total == total)) {
                (Some(op), Some(open)) if value != old => {
                    open.items.push((op, by, clause));
                    open.value = value;
                }
                (Some(_), _) => {}
                (None, _) => {
                    let is_of_a_piece = self.rules.routines[total]
                        .params
                        .first()
                        .is_some_and(|it| matches!(it.ty, Ty::Piece(_)));
                    let of = Some(self.world.stack[self.base] as usize)
                        .filter(|&it| is_of_a_piece && it != 0);
                    totals.push(Itemised { total, of, start: value, items: Vec::new(), value })
                }
            }
        }
        if let Some(clause) = clause.filter(|_| value != old) {
            self.note(clause);
        }
    }

    #[inline]
    fn note(&mut self, clause: usize) {
        if self.log.is_some() {
            self.log_note(clause);
        }
    }

    fn log_note(&mut self, clause: usize) {
        let first = self.world.frames.last().filter(|frame| {
            matches!(
                self.rules.routines[frame.routine].slots.first().map(|slot| &slot.ty),
                Some(Ty::Piece(_))
            )
        });
        let piece =
            first.map(|frame| self.world.stack[frame.base] as usize).filter(|&piece| piece != 0);
        let placed = piece.filter(|piece| self.world.values[piece + row::STATUS] == row::ON_TABLE);
        let (side, at) = (self.me, placed.map(|piece| self.centre(piece)));
        self.tell(Logged::Note { clause, side, at });
    }

    fn tell(&mut self, logged: Logged) {
        if let Some(log) = &mut self.log {
            log.push(logged);
        }
    }

    /// Plays on until there are no more than `floor` frames, or something is wanted.
    pub(crate) fn run(&mut self, floor: usize) -> Pause<'a> {
        loop {
            if self.fault.is_some() {
                return Pause::Fault;
            }
            let Some(&frame) = self.world.frames.last().filter(|_| self.world.frames.len() > floor)
            else {
                return Pause::Done;
            };
            (self.base, self.me) = (frame.base, frame.me);
            let steps = &self.rules.routines[frame.routine].steps;
            let at = match steps[frame.step].op {
                Op::Return(_) | Op::Store(_) | Op::Call { .. } | Op::Note(_) => frame.step,
                _ => self.plain(steps, frame.step, usize::MAX),
            };
            if self.fault.is_some() {
                return Pause::Fault;
            }
            self.go_to(at + 1);
            if let Some(pause) = self.step(&steps[at]) {
                if matches!(pause, Pause::Throw(_) | Pause::Deal { .. } | Pause::Ask) {
                    self.go_to(at);
                }
                return if self.fault.is_some() { Pause::Fault } else { pause };
            }
        }
    }

    #[inline]
    fn go_to(&mut self, step: usize) {
        if let Some(frame) = self.world.frames.last_mut() {
            frame.step = step;
        }
    }

    fn step(&mut self, step: &'a Step) -> Option<Pause<'a>> {
        let span = step.span;
        match &step.op {
            Op::Return(node) => {
                let value = self.eval(node);
                self.leave(value);
            }
            Op::Note(clause) => self.note(*clause),
            Op::Store(store) => self.store(store, span),
            Op::Call { routine, args, into } => {
                let (base, into) = (self.push_all(args), self.base + into);
                self.call(*routine, base, None, into, span);
            }
            Op::CarryOut { order, into } => {
                let order = self.eval(order);
                self.carry_out(order, self.base + into, span);
            }
            Op::Stop(routine) => self.stop(*routine, span),
            Op::Effect { effect, args, into } => {
                self.world.stack[self.base + into] = self.effect(*effect, args, span)
            }
            Op::Win { who, result, words } => self.win(who, *result, words.as_deref()),
            Op::Throw(throw) => {
                let start = self.push_all(&throw.args);
                self.args.clear();
                self.args.extend(self.world.stack.drain(start..));
                self.roll = throw.roll;
                if let Some((usual, instead)) = throw.roll.zip(throw.instead.as_ref()) {
                    let value = self.eval(instead);
                    self.roll = self.rules.roll(value);
                    self.roll.inspect(|&roll| self.rules.pass_on(&mut self.args, usual, roll));
                } else if let Some(roll) = throw.roll {
                    self.spell_arguments(roll, throw);
                }
                self.spend(LONG_STEP, span);
                return Some(Pause::Throw(throw));
            }
            Op::Deal { count, by, key, .. } => {
                let (count, by) = (self.eval(count) as usize, self.eval(by));
                if count == 0 {
                    self.fail(
                        span,
                        "there is nothing left to choose from",
                        "test first that the list's `size` is more than 0",
                    );
                }
                self.spend(LONG_STEP, span);
                return Some(Pause::Deal { count, by, key: *key });
            }
            Op::Ask(question) if self.is_to_be_asked(question, span) => {
                if self.narrates {
                    self.tell_the_untold(0);
                }
                return Some(Pause::Ask);
            }
            Op::Say { .. } if self.log.is_none() && !self.in_example => {
                _ = self.spend(LONG_STEP, span)
            }
            Op::Say { to, words, is_headline } => {
                // Words are worked out even if nobody listens, so that a playtest finds their faults.
                let (to, text) =
                    (to.as_ref().map_or(0, |to| self.eval(to)), self.spoken(words, self.narrates));
                self.spend(LONG_STEP, span);
                if self.narrates {
                    self.untold.clear();
                    self.tell(Logged::Said { text, to, is_headline: *is_headline });
                }
            }
            // Whoever only looks ahead cannot know what a secret trap would do, and leaves it out.
            Op::Reveal if self.log.is_none() && !self.in_example && self.is_in_a_trigger() => {
                self.leave(0)
            }
            Op::Reveal => self.tell(Logged::Reveal),
            Op::Odds(words) if self.named_results.is_some() => self.name_result(words, span),
            Op::Together(true) => self.world.together = self.world.together.saturating_add(1),
            Op::Together(false) if self.stops_together && self.world.together == 1 => {
                return Some(Pause::Done);
            }
            Op::Together(false) => self.close_together(self.world.together.saturating_sub(1), span),
            Op::Part(next) if self.world.together == 1 => {
                self.part = (self.part.0 + 1, Some((self.world.frames.len(), *next)))
            }
            Op::Dice(_) | Op::Answer(_) | Op::Expect(..) | Op::WasAllowed => {
                return Some(Pause::Script(step));
            }
            // An action's conditions have been tested before it begins, and the rest are plain.
            _ => {}
        }
        None
    }

    fn name_result(&mut self, words: &'a [Phrase], span: Span) {
        let words = self.spoken(words, true);
        let Some(known) = &mut self.named_results else { return };
        let at = known.iter().position(|it| it.1 == words).unwrap_or(known.len());
        if at < u64::BITS as usize {
            known.extend((at == known.len()).then_some((span.range().start, words)));
            self.world.named_results |= 1 << at;
        }
    }

    /// The odds of the throw that it waits for.
    pub(crate) fn outcomes(&mut self) -> Option<Arc<Outcomes>> {
        self.rules.outcomes(self.roll?, &mut self.args)
    }

    fn is_in_a_trigger(&self) -> bool {
        self.world
            .frames
            .last()
            .is_some_and(|frame| self.rules.routines[frame.routine].is_a_trigger)
    }

    /// Gives the throw or the deal that it waits for its result.
    pub(crate) fn thrown(&mut self, values: &[i64]) {
        let Some(frame) = self.world.frames.last_mut() else { return };
        if let Op::Throw(Throw { into, .. }) | Op::Deal { into, .. } =
            &self.rules.routines[frame.routine].steps[frame.step].op
        {
            self.world.stack[frame.base + into..][..values.len()].copy_from_slice(values);
            frame.step += 1;
        }
    }

    /// The step that it waits at.
    pub(crate) fn waiting_at(&self) -> Option<&'a Step> {
        let frame = self.world.frames.last()?;
        self.rules.routines[frame.routine].steps.get(frame.step)
    }

    /// A fault in a roll that is not the game's own is shown where the game throws it.
    pub(crate) fn blame_throw(&self, fault: Diagnostic) -> Diagnostic {
        let source = self.rules.program.source();
        let is_own = fault.place().is_some_and(|(place, _)| place.text() == source.text());
        match self.waiting_at().filter(|_| !is_own) {
            Some(step) => fault.at(source, step.span.range()),
            None => fault,
        }
    }

    /// The side of a piece or of a side; for nothing, that whose action it is, or else the first.
    pub(crate) fn side_of(&self, owner: i64) -> i64 {
        let side = if owner == 0 { 0 } else { self.world.values[owner as usize + row::SIDE] };
        [side, self.me]
            .into_iter()
            .find(|&side| side != 0)
            .unwrap_or(self.table.row(Class::Side, 0) as i64)
    }
}
