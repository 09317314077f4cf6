//! From a player's acts to what the machine is told, and back.

use crate::migration;
use sandtable_engine::{Act, Filling, Refusal, Seat, refuse};
use sandtable_text::words::counted;
use serde_json::Value;

use crate::book::Book;
use crate::code::{Manner, Question, RoutineId, Sort};
use crate::kinds::{Stated, Ty, pack, unpack};
use crate::machine::{Choices, Logged, Machine, Pause};
use crate::words::{one_of, spaced};
use crate::world::World;

/// The action that stands for passing, where that follows other acts.
pub(crate) const PASS: &str = "pass";

/// Where only some points may be given, one that is so near to any is taken to mean the nearest.
const SNAP: sandtable_table::Length = sandtable_table::Length::inches(3);
/// The most orders in one answer are these, and two for each piece.
const MOST_ORDERS: usize = 200;

/// An action with all its arguments.
#[derive(Clone)]
pub(crate) struct Chosen {
    pub(crate) action: RoutineId,
    pub(crate) args: Vec<Stated>,
}

/// An answer that has been found legal.
pub(crate) struct Plan {
    pub(super) seat: Seat,
    pub(crate) answer: Answer,
}

pub(crate) enum Answer {
    /// The answers to this question and to any that it leads straight to. Nothing is a pass.
    Steps(Vec<Option<Chosen>>),
    /// With what must still be ordered, if they may not stop there.
    Orders {
        acts: Vec<Act>,
        chosen: Vec<Chosen>,
        lack: Option<String>,
        is_sealed: bool,
    },
    Anytime(Chosen),
}

impl Machine<'_> {
    pub(crate) fn take_in(&mut self, args: &[Stated]) -> Vec<i64> {
        args.iter().map(|arg| self.world.take_in(arg)).collect()
    }

    pub(crate) fn chosen(&self, action: RoutineId, args: &[i64]) -> Chosen {
        let params = &self.rules.routines[action].params;
        Chosen {
            action,
            args: params
                .iter()
                .zip(args)
                .map(|(param, &arg)| self.world.stated(arg, &param.ty))
                .collect(),
        }
    }

    /// An order as the rules hold it, to be carried out later.
    pub(crate) fn held_order(&mut self, Chosen { action, args }: &Chosen, side: i64) -> i64 {
        let args = self.take_in(args);
        self.world.list([*action as i64, side].into_iter().chain(args))
    }

    /// Answers a question for one action.
    pub(crate) fn take_step(&mut self, step: Option<&Chosen>, side: i64) {
        match step {
            Some(Chosen { action, args }) => {
                let args = self.take_in(args);
                self.begin(*action, side, &args);
            }
            None => self.answer(0),
        }
    }

    pub(crate) fn most_orders(&self) -> usize {
        let is_single = self.question().is_some_and(|it| it.is_single);
        if is_single { 1 } else { MOST_ORDERS + 2 * self.world.pieces(self.table).len() }
    }
}

impl Book {
    /// A machine at the question, as a seat has it.
    pub(crate) fn at_question(&self, world: World, seat: Seat) -> Machine<'_> {
        let mut machine = self.machine(world);
        if self.table.seats.len() > self.table.sides.len()
            && machine.question().is_some_and(|it| it.manner != Manner::One && !it.is_single)
        {
            machine.seat = Some(seat.0.into());
        }
        machine
    }

    pub(crate) fn choice_key(&self, world: &World, value: i64, ty: &Ty) -> String {
        match self.write_value(world, value, ty) {
            Value::String(word) => word,
            other => other.to_string(),
        }
    }

    pub(crate) fn filling(
        &self,
        machine: &Machine,
        action: RoutineId,
        at: usize,
        value: i64,
    ) -> Filling {
        let param = &self.rules.routines[action].params[at];
        let is_listed = matches!(param.domain, crate::code::Domain::Among(_));
        match &param.ty {
            Ty::Piece(_) if value != 0 => Filling::Piece(self.table.piece_id(value as usize)),
            Ty::List(_) => Filling::Pieces(
                machine
                    .world
                    .items(value)
                    .iter()
                    .map(|&it| self.table.piece_id(it as usize))
                    .collect(),
            ),
            Ty::Point if value != 0 => Filling::Point(unpack(value)),
            Ty::Facing if !is_listed => Filling::Facing(crate::kinds::facing(value)),
            Ty::Number if !is_listed => Filling::Number(value),
            ty => Filling::Choice(self.choice_key(&machine.world, value, ty)),
        }
    }

    /// The act that does an action, of whose arguments so many were `given` by the question.
    pub(crate) fn act(
        &self,
        machine: &Machine,
        action: RoutineId,
        given: usize,
        args: &[i64],
    ) -> Act {
        let with = args
            .iter()
            .enumerate()
            .skip(given)
            .map(|(at, &value)| self.filling(machine, action, at, value));
        Act::Do { action: self.rules.routines[action].name.clone(), with: with.collect() }
    }

    pub(crate) fn act_for(
        &self,
        machine: &Machine,
        question: &Question,
        action: RoutineId,
        args: &[i64],
    ) -> Act {
        let given =
            question.options.iter().find(|it| it.action == action).map_or(0, |it| it.given.len());
        self.act(machine, action, given, args)
    }

    fn argument(
        &self,
        machine: &mut Machine,
        (action, side): (RoutineId, i64),
        args: &[i64],
        filling: &Filling,
    ) -> Option<i64> {
        let (ty, world) = (&self.rules.routines[action].params[args.len()].ty, &mut machine.world);
        let domain = &self.rules.routines[action].params[args.len()].domain;
        let is_listed = matches!(domain, crate::code::Domain::Among(_));
        let piece = |id| self.table.piece_row(world, id).map(|row| row as i64);
        match (filling, ty) {
            (Filling::Piece(id), Ty::Piece(_)) => piece(*id),
            (Filling::Pieces(ids), Ty::List(_)) if ids.len() <= crate::table::MOST_PIECES => {
                let group = ids.iter().map(|&id| piece(id)).collect::<Option<Vec<_>>>()?;
                Some(world.list(group))
            }
            (Filling::Point(point), Ty::Point) if is_listed => {
                let Choices::Listed(spots) = machine.choices(action, side, args) else {
                    return None;
                };
                let gap = |spot: &i64| unpack(*spot).distance(unpack(pack(*point)));
                let nearest = spots.into_iter().filter(|&it| it != 0).min_by_key(gap);
                nearest.filter(|it| gap(it) <= SNAP).or(Some(pack(*point)))
            }
            (Filling::Point(point), Ty::Point) => Some(pack(*point)),
            (Filling::Facing(Some(facing)), Ty::Facing) => Some(i64::from(*facing)),
            // If it is not told, it faces the usual way, or the next that is allowed.
            (Filling::Facing(None), Ty::Facing) => {
                let allowed = machine.complete(action, side, args.to_vec());
                Some(
                    allowed.map_or_else(|| machine.usual_facing(action, args), |it| it[args.len()]),
                )
            }
            (Filling::Number(number), Ty::Number) => Some(*number),
            (Filling::Choice(key), _) if !ty.is_long() => {
                let is_a_word = !matches!(
                    ty,
                    Ty::Number | Ty::Length | Ty::Die | Ty::Line(..) | Ty::Facing | Ty::Point
                );
                let value =
                    if is_a_word { Value::from(&**key) } else { serde_json::from_str(key).ok()? };
                self.read_value(world, world.pieces(&self.table).len(), &value, ty).ok()
            }
            _ => None,
        }
    }

    /// Reads an act as one of some actions, each with the arguments that it is given, and checks it.
    fn read_act(
        &self,
        machine: &mut Machine,
        mut options: Vec<(RoutineId, Vec<i64>)>,
        side: i64,
        act: &Act,
    ) -> Result<(RoutineId, Vec<i64>), Refusal> {
        let name = |action: RoutineId| &self.rules.routines[action].name;
        let found = if let Act::Do { action, with } = act {
            options.iter().position(|it| name(it.0) == action).zip(Some(with))
        } else {
            None
        };
        let Some((at, with)) = found else {
            refuse!(
                "That cannot be done now. You may {}.",
                one_of(&Vec::from_iter(options.iter().map(|it| spaced(name(it.0)))))
            );
        };
        let (action, mut args) = options.swap_remove(at);
        let params = &self.rules.routines[action].params;
        if args.len() + with.len() != params.len() {
            let names = Vec::from_iter(params[args.len()..].iter().map(|it| spaced(&it.name)));
            refuse!(
                "To {} takes {}.",
                spaced(name(action)),
                if names.is_empty() { "nothing more".to_owned() } else { names.join(", ") }
            );
        }
        for filling in with {
            let Some(value) = self.argument(machine, (action, side), &args, filling) else {
                refuse!(
                    "That is no choice of {} for {}.",
                    spaced(&params[args.len()].name),
                    spaced(name(action))
                );
            };
            args.push(value);
        }
        match machine.check(action, side, &args) {
            Ok(()) => Ok((action, args)),
            Err(why) => Err(Refusal::new(machine.why_not(action, side, &args, why))),
        }
    }

    fn read_answer<'a>(
        &self,
        machine: &mut Machine<'a>,
        question: &'a Question,
        side: i64,
        act: &Act,
    ) -> Result<(RoutineId, Vec<i64>), Refusal> {
        let is_named = |it: &&crate::code::Offered| matches!(act, Act::Do { action, .. } if *action == self.rules.routines[it.action].name);
        let named = question
            .options
            .iter()
            .find(is_named)
            .map_or(&question.options[..], std::slice::from_ref);
        let options = named.iter().map(|it| (it.action, machine.given(it))).collect();
        self.read_act(machine, options, side, act)
    }

    pub(crate) fn plan(
        &self,
        world: World,
        seat: Seat,
        is_asked: bool,
        acts: Vec<Act>,
    ) -> Result<Plan, Refusal> {
        let (mut machine, side) = (self.at_question(world, seat), self.table.side_of(seat));
        let Some(question) = machine.question() else { refuse!("The game is over.") };
        let is_named = |action: RoutineId| matches!(&acts[..], [Act::Do { action: name, .. }] if *name == self.rules.routines[action].name);
        let is_anytime = self.rules.anytime.iter().any(|&it| is_named(it))
            && !(is_asked && question.options.iter().any(|it| is_named(it.action)));
        let answer = match question.manner {
            _ if is_anytime && self.is_at_rest(&machine.world) => {
                let options =
                    self.rules.anytime.iter().map(|&action| (action, Vec::new())).collect();
                let (action, args) = self.read_act(&mut machine, options, side, &acts[0])?;
                Answer::Anytime(machine.chosen(action, &args))
            }
            _ if !is_asked && acts.is_empty() => Answer::Steps(Vec::new()),
            _ if !is_asked => refuse!("The game is not waiting for that from you."),
            _ if let Some(chosen) = migration::orders(self, &mut machine, side, &acts) => {
                match question.manner {
                    Manner::One => Answer::Steps(vec![chosen?.pop()]),
                    _ => Answer::Orders { acts, chosen: chosen?, lack: None, is_sealed: false },
                }
            }
            Manner::One => Answer::Steps(self.steps(&mut machine, seat, &acts)?),
            _ => {
                let chosen = self.orders(&mut machine, question, side, &acts, Err)?;
                let next = (!question.may_pass && chosen.len() < machine.most_orders())
                    .then(|| machine.first_legal(question, side))
                    .flatten();
                if question.is_single && next.is_some() {
                    refuse!("You must choose something.");
                }
                let lack = next.map(|(action, args)| {
                    format!(
                        "There are more orders to give, such as {}.",
                        machine.action_in_words(action, &args)
                    )
                });
                Answer::Orders { acts, chosen, lack, is_sealed: question.manner == Manner::Sealed }
            }
        };
        Ok(Plan { seat, answer })
    }

    /// Whether no action is half done.
    pub(crate) fn is_at_rest(&self, world: &World) -> bool {
        world.frames.iter().all(|frame| {
            !matches!(self.rules.routines[frame.routine].sort, Sort::Action)
                && !self.rules.routines[frame.routine].is_a_trigger
        })
    }

    fn steps<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        seat: Seat,
        acts: &[Act],
    ) -> Result<Vec<Option<Chosen>>, Refusal> {
        let (side, mut steps) = (self.table.side_of(seat), Vec::<Option<Chosen>>::new());
        for act in acts.iter().map(Some).chain(acts.is_empty().then_some(None)) {
            if steps.last().is_some_and(|last| !self.leads_on(machine, last.as_ref(), seat)) {
                refuse!("Give that order first: what may follow it is not yet known.");
            }
            let Some(question) = machine.question() else { refuse!("The game is over.") };
            let is_a_pass = |act: &Act| matches!(act, Act::Do { action, with } if action == PASS && with.is_empty());
            steps.push(match act.filter(|act| !is_a_pass(act)) {
                Some(act) => Some(
                    self.read_answer(machine, question, side, act)
                        .map(|(action, args)| machine.chosen(action, &args))?,
                ),
                None if question.may_pass || machine.first_legal(question, side).is_none() => None,
                None => refuse!("You must choose something."),
            });
        }
        Ok(steps)
    }

    /// Takes a step, and says whether it leads straight to a question about it for the same seat, with
    /// nothing thrown or revealed on the way.
    pub(crate) fn leads_on<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        step: Option<&Chosen>,
        seat: Seat,
    ) -> bool {
        let floor = machine.world.frames.len();
        if !step.is_some_and(|it| self.may_lead[it.action]) {
            return false;
        }
        machine.log = Some(Vec::new());
        machine.take_step(step, self.table.side_of(seat));
        let is_asked = matches!(machine.run(floor), Pause::Ask)
            && machine.question().is_some_and(|it| it.manner == Manner::One);
        let has_revealed =
            machine.log.take().into_iter().flatten().any(|it| matches!(it, Logged::Reveal));
        is_asked && !has_revealed && self.seats_asked(machine) == 1 << seat.0
    }

    /// As [`Self::leads_on`], where the question must offer actions.
    pub(crate) fn leads_to_actions<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        step: &Chosen,
        seat: Seat,
    ) -> bool {
        let is_of_actions = |it: &Question| {
            it.options.iter().all(|it| self.rules.routines[it.action].sort == Sort::Action)
        };
        self.leads_on(machine, Some(step), seat) && machine.question().is_some_and(is_of_actions)
    }

    /// Checks each order on a rehearsal of those before it, and leaves the machine after the last.
    pub(super) fn orders<'a>(
        &self,
        machine: &mut Machine<'a>,
        question: &'a Question,
        side: i64,
        acts: &[Act],
        refused: impl Fn(Refusal) -> Result<(), Refusal>,
    ) -> Result<Vec<Chosen>, Refusal> {
        if acts.len() > machine.most_orders() {
            let most = counted(machine.most_orders() as u64, "order");
            refuse!("That is more than the limit of {most} at once.");
        }
        let mut chosen = Vec::new();
        for act in acts {
            match self.read_answer(machine, question, side, act) {
                Ok((action, args)) => {
                    chosen.push(machine.chosen(action, &args));
                    machine.is_vouched_for = true;
                    self.rehearse(machine, action, side, &args);
                }
                Err(refusal) => refused(refusal)?,
            }
        }
        Ok(chosen)
    }

    /// The orders on a desk. Any that the game master has since made illegal are dropped.
    pub(super) fn handed_in(&self, world: &World, seat: Seat, acts: &[Act]) -> Vec<Chosen> {
        let mut machine = self.at_question(world.clone(), seat);
        let orders = machine.question().map(|question| {
            self.orders(&mut machine, question, self.table.side_of(seat), acts, |_| Ok(()))
        });
        orders.and_then(Result::ok).unwrap_or_default()
    }
}
