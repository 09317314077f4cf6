//! Playing in earnest: the dice are the engine's, and what happens is logged.

use sandtable_dice::Shape;
use sandtable_engine::{Context, DiceWanted, Halt, KeyedThrow, Seat, Side, State, ThrowId, Weight};
use sandtable_text::words::capital;

use super::TextGame;
use super::order::{Answer, Chosen, Plan};
use crate::book::Book;
use crate::code::{Class, Manner, Sort, Throw};
use crate::kinds::row;
use crate::machine::{Logged, Machine, Pause};
use crate::words::spaced;

/// Larger armies are allowed more. A turn with so many questions is taken to have no end.
const MOST_QUESTIONS_IN_A_TURN: usize = 10_000;

struct Live<'a, 'c, 'x> {
    book: &'a Book,
    machine: Machine<'a>,
    cx: &'c mut Context<'x>,
    /// The last throw, until something is said of it: its id, who may see it, and what to say if nothing is.
    untold: Option<(ThrowId, Option<Side>, String)>,
    /// The real dice that the parts of a `together` have asked for.
    wanted: Vec<DiceWanted>,
}

impl TextGame {
    /// Starts the game or, with a plan, goes on from an answer.
    pub(super) fn play(
        &self,
        state: &mut State<Self>,
        plan: Option<Plan>,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let position = &mut state.open.now;
        let turn = position.world.turn;
        if let Some(Plan { seat, answer: Answer::Orders { acts, chosen, is_sealed, .. } }) = &plan {
            // The count is open, and must not tell how many orders were sealed.
            position.decisions += if *is_sealed { 1 } else { chosen.len().max(1) as u32 };
            (position.waiting, position.answered) =
                (position.waiting & !(1 << seat.0), position.answered | 1 << seat.0);
            if position.waiting != 0 {
                state.desks[seat.index()].clone_from(acts);
                return Ok(());
            }
        }
        let mut machine = self.0.machine(self.open_up(state));
        (machine.log, machine.narrates) = (Some(Vec::new()), cx.is_narrated());
        let mut live = Live { book: &self.0, machine, cx, untold: None, wanted: Vec::new() };
        match plan {
            None => _ = live.machine.enter(self.0.rules.game, 0, &[]),
            Some(plan) => live.take(plan, state)?,
        }
        live.play_on()?;
        let position = &mut state.open.now;
        (position.asked, position.answered) = (position.asked + 1, 0);
        if live.machine.world.turn != turn {
            position.turn_began = position.asked;
        }
        let most = MOST_QUESTIONS_IN_A_TURN + live.machine.world.values.len();
        if let Some(step) = live.machine.waiting_at()
            && position.asked.saturating_sub(position.turn_began) as usize > most
        {
            let help = "make sure that the loop round it ends, as by marking each unit that acts";
            live.machine.fail(
                step.span,
                "this is asked again and again, and the turn never ends",
                help,
            );
        }
        position.waiting = self.0.seats_asked(&mut live.machine);
        live.machine.fault.take().map_or(Ok(()), |fault| Err(Halt::Fault(fault)))?;
        self.put_away(live.machine.world, state);
        Ok(())
    }
}

impl Book {
    /// A question about a piece is for the seat that commands it. Orders are asked of each seat that
    /// has any to give, and anything else of a side's first seat.
    pub(crate) fn seats_asked<'a>(&'a self, machine: &mut Machine<'a>) -> u32 {
        let Some(question) = machine.question() else { return 0 };
        let (sides, mut seats) = (machine.asked_sides(question), 0);
        if question.manner == Manner::One {
            let Some(&side) = sides.first().filter(|&&side| side != 0) else { return 0 };
            let given = if self.table.seats.len() > self.table.sides.len() {
                machine.given(&question.options[0])
            } else {
                Vec::new()
            };
            let own = machine
                .actor(question.options[0].action, &given)
                .filter(|piece| machine.world.values[piece + row::SIDE] == side);
            return 1
                << own.map_or(self.table.side(side).seat.0.into(), |piece| {
                    machine.world.values[piece + row::SEAT]
                });
        }
        for seat in (0..self.table.seats.len() as u8)
            .map(Seat)
            .filter(|&seat| sides.contains(&self.table.side_of(seat)))
        {
            let side = self.table.side_of(seat);
            machine.seat = (!question.is_single).then_some(seat.0.into());
            let may_answer = !question.is_single || self.table.side(side).seat == seat;
            seats |= u32::from(may_answer && machine.is_worth_asking(question, side)) << seat.0;
        }
        machine.seat = None;
        // What only several seats' units can do together is nobody's to order, so the first passes.
        if seats == 0 {
            sides
                .iter()
                .filter(|&&side| side != 0)
                .take(1)
                .map(|&side| 1 << self.table.side(side).seat.0)
                .sum()
        } else {
            seats
        }
    }
}

impl<'a> Live<'a, '_, '_> {
    fn take(
        &mut self,
        Plan { seat, answer }: Plan,
        state: &mut State<TextGame>,
    ) -> Result<(), Halt> {
        let side = self.book.table.side_of(seat);
        match answer {
            Answer::Anytime(Chosen { action, args }) => {
                let args = self.machine.take_in(&args);
                self.machine.enter(action, side, &args);
            }
            Answer::Steps(steps) => {
                for (nth, step) in steps.iter().enumerate() {
                    if nth > 0 {
                        self.play_on()?;
                    }
                    self.machine.take_step(step.as_ref(), side);
                    state.open.now.decisions += 1;
                }
            }
            Answer::Orders { mut chosen, .. } => {
                let mut orders = Vec::new();
                for other in (0..state.desks.len() as u8)
                    .map(Seat)
                    .filter(|it| state.open.now.answered & 1 << it.0 != 0)
                {
                    let acts = std::mem::take(&mut state.desks[other.index()]);
                    let chosen = if other == seat {
                        std::mem::take(&mut chosen)
                    } else {
                        self.book.handed_in(&self.machine.world, other, &acts)
                    };
                    let side = self.book.table.side_of(other);
                    orders.extend(chosen.iter().map(|it| self.machine.held_order(it, side)));
                }
                if state.open.now.answered.count_ones() > 1 {
                    self.cx.reveal();
                }
                let orders = self.machine.world.list(orders);
                self.machine.answer(orders);
            }
        }
        Ok(())
    }

    fn play_on(&mut self) -> Result<(), Halt> {
        let mut values = Vec::new();
        loop {
            let pause = self.machine.run(0);
            if self.wanted.is_empty() {
                self.pass_on_the_log();
            }
            match pause {
                Pause::Throw(throw) => self.throw(throw, &mut values)?,
                Pause::Deal { count, by, key } => {
                    let card = self.cx.deal(self.seat_of(by), self.key(key, by), count);
                    self.machine.thrown(&[card as i64 + 1]);
                }
                _ if !self.wanted.is_empty() => {
                    return Err(Halt::Dice(std::mem::take(&mut self.wanted)));
                }
                Pause::Fault => {
                    return self
                        .machine
                        .fault
                        .take()
                        .map_or(Ok(()), |fault| Err(Halt::Fault(fault)));
                }
                _ => break,
            }
        }
        self.tell_the_untold();
        if let Some(outcome) =
            self.cx.is_narrated().then(|| self.book.outcome(&self.machine.world)).flatten()
        {
            self.cx.tell(Weight::Headline, || outcome.text);
        }
        Ok(())
    }

    fn seat_of(&self, owner: i64) -> Seat {
        let (table, values) = (&self.book.table, &self.machine.world.values);
        match table.class_of(owner as usize) {
            Class::Piece if values[owner as usize + row::SIDE] != 0 => {
                Seat(values[owner as usize + row::SEAT] as u8)
            }
            _ => table.side(self.machine.side_of(owner)).seat,
        }
    }

    /// Goes by a piece's number and not by its row, which moves when a house rule adds a field.
    fn key(&self, rule: u32, thrower: i64) -> u32 {
        let table = &self.book.table;
        let piece = if table.class_of(thrower as usize) == Class::Piece {
            100 + table.index(Class::Piece, thrower as usize)
        } else {
            self.seat_of(thrower).index()
        };
        (rule ^ (piece as u32) << 12 ^ self.machine.part.0).wrapping_mul(0x9E37_79B1)
    }

    fn throw(&mut self, throw: &'a Throw, values: &mut Vec<i64>) -> Result<(), Halt> {
        let (Some(roll), by) = (self.machine.roll, self.machine.eval(&throw.by)) else {
            return Ok(());
        };
        self.tell_the_untold();
        let (seat, key) = (self.seat_of(by), self.key(throw.key, by));
        self.machine.stop_at_choices(roll, throw);
        let thrown =
            self.cx.throw_keyed(KeyedThrow { roll, args: &self.machine.args, seat, key }, values);
        let stop = self
            .cx
            .choice_waiting()
            .map(|(choice, history)| self.machine.stopped_at(&choice, history, by));
        values.extend(stop.into_iter().flatten());
        match thrown {
            Ok(id) if self.machine.narrates => {
                let only = throw.is_secret.then(|| Side(self.book.table.team_of(seat) as u8));
                self.untold = Some((
                    id,
                    only,
                    match stop {
                        Some(_) => format!("{}.", self.purpose(by)),
                        None => format!("{}: {}.", self.purpose(by), self.result(roll, values)),
                    },
                ));
            }
            Ok(_) => {}
            Err(Halt::Fault(fault)) => return Err(Halt::Fault(self.machine.blame_throw(fault))),
            Err(Halt::Dice(wanted)) => {
                let purpose = Some(self.purpose(by));
                self.wanted.extend(
                    wanted.into_iter().map(|it| DiceWanted { purpose: purpose.clone(), ..it }),
                );
                return if self.machine.skip_part() {
                    Ok(())
                } else {
                    Err(Halt::Dice(std::mem::take(&mut self.wanted)))
                };
            }
        }
        self.machine.thrown(values);
        Ok(())
    }

    /// Such as "Red Rifles, fire".
    fn purpose(&self, by: i64) -> String {
        let routines = self
            .machine
            .world
            .frames
            .iter()
            .rev()
            .map(|frame| &self.book.rules.routines[frame.routine]);
        let is_named = |it: &&crate::code::Routine| {
            it.sort != Sort::Rule || !["previous", "otherwise", "during"].contains(&&*it.name)
        };
        let rule = routines.into_iter().find(is_named).map_or(String::new(), |it| spaced(&it.name));
        let who = if by == 0 { self.machine.side_of(by) } else { by };
        capital(&format!("{}, {rule}", self.machine.show(who, &crate::kinds::Ty::Place)))
    }

    fn result(&self, roll: sandtable_dice::RollId, values: &[i64]) -> String {
        let (rules, shape) = (&self.book.rules, &self.book.rules.program.signature(roll).result);
        let show =
            |kind, value| rules.plain(value, &crate::check::of_kind(kind)).unwrap_or_default();
        match shape {
            Shape::Scalar(kind) => show(*kind, values[0]),
            Shape::Record(fields) => {
                let shown =
                    fields.iter().zip(values).filter(|(_, value)| fields.len() < 4 || **value != 0);
                Vec::from_iter(shown.map(|(field, &value)| {
                    format!("{} {}", spaced(&field.name), show(field.kind, value))
                }))
                .join(", ")
            }
        }
    }

    fn tell_the_untold(&mut self) {
        if let Some((id, only, text)) = self.untold.take() {
            self.cx.tell_dice(Weight::Detail, only, Some(id), || text);
        }
    }

    fn pass_on_the_log(&mut self) {
        let Some(mut log) = self.machine.log.take() else { return };
        for logged in log.drain(..) {
            match logged {
                Logged::Turn(turn) => {
                    self.tell_the_untold();
                    self.cx.begin_step(turn, 0);
                }
                Logged::Note { clause, side, at } => {
                    let seat = self.seat_of(side);
                    self.book.counted[clause]
                        .into_iter()
                        .for_each(|rule| self.cx.note(rule, seat, at));
                }
                Logged::Said { text, to, is_headline } => {
                    let only = (to != 0).then(|| Side(self.book.table.side(to).team as u8));
                    let dice =
                        self.untold.take_if(|untold| untold.1 == only).map(|untold| untold.0);
                    self.tell_the_untold();
                    self.cx.tell_dice(
                        if is_headline { Weight::Headline } else { Weight::Story },
                        only,
                        dice,
                        || text,
                    );
                }
                Logged::Reveal => self.cx.reveal(),
            }
        }
        self.machine.log = Some(log);
    }
}
