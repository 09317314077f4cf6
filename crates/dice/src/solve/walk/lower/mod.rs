//! From the checked form to a route: its statements and its numbers.

mod bags;
mod fusion;
mod scores;
mod sweeps;

use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_text::Span;
use smallvec::smallvec;

use super::route::{Do, Reg, Register, Regs, Route, Rule, Step};
use crate::arithmetic::{Binary, Compare};
use crate::code::{Arm, Body, Code, Id, Op, Place, PoolSlot, Stmt};
use crate::solve::meter::{Meter, Solved};
use crate::solve::plan::Routine;
use crate::{Program, RollId, fault};

/// A place to jump to, which may not have been reached yet.
#[derive(Clone, Copy)]
struct Label(usize);

struct Lowering<'p> {
    program: &'p Program,
    code: &'p Code,
    route: Route,
    labels: Vec<usize>,
    constants: FxHashMap<i64, Reg>,
    /// The text that new steps answer for.
    span: Span,
    /// The roll itself, unless it is an expression that is lowered.
    body: Option<&'p Body>,
    width: usize,
    /// Within a roll that is written out in place of a call, where its result goes and what follows.
    call: Option<(Reg, Label)>,
    /// Names that only stand for some view of other pools, which is worked out where they are used.
    aliases: FxHashMap<PoolSlot, Id>,
    /// The places that change after they are first set.
    changing: FxHashSet<Place>,
    /// The loops over the faces that have been run already, beside an earlier one.
    fused: Vec<Id>,
    /// A `draw` whose card has been dealt already, and where that is.
    dealt: Option<(Id, Reg)>,
    /// A pool of records is only ever totalled or counted, so this holds its size and then its total.
    record_pools: FxHashMap<PoolSlot, Reg>,
}

pub(super) fn lower(program: &Program, routine: Routine, meter: &Meter) -> Solved<Route> {
    let mut lowering = Lowering::new(program, routine, meter)?;
    match routine {
        Routine::Roll(roll) => {
            let body = &program.code.rolls[roll.index()];
            let params = 0..program.signature(roll).params.len() as u32;
            lowering.take_arguments(params.map(|index| body.param(index)));
            lowering.block(&body.block)?;
        }
        Routine::Value(id) => {
            lowering.take_arguments(program.code.inputs(id).into_iter());
            lowering.result(id)?;
        }
    }
    let Lowering { mut route, labels, .. } = lowering;
    route.steps.iter_mut().for_each(|step| step.jump = step.jump.map(|label| labels[label]));
    route.analyse(meter).map(|()| route)
}

impl<'p> Lowering<'p> {
    fn new(program: &'p Program, routine: Routine, meter: &Meter) -> Solved<Self> {
        let code = &program.code;
        let (body, width) = match routine {
            Routine::Roll(roll) => {
                (Some(&code.rolls[roll.index()]), program.signature(roll).result.width())
            }
            Routine::Value(id) => (None, code[id].width as usize),
        };
        meter.spend(2000 + 5 * code.nodes.len())?;
        let roll = if let Routine::Roll(roll) = routine { Some(roll) } else { None };
        let (steps, registers, places, params, live, written_out) = Default::default();
        let (rethrows, room) = (body.is_none_or(|body| body.rethrows), meter.empty_lease());
        let route = Route {
            number: 0,
            roll,
            written_out,
            steps,
            registers,
            places,
            params,
            rethrows,
            live,
            quick: Vec::new(),
            room,
        };
        let (labels, constants, aliases, record_pools) = Default::default();
        let (span, changing) = (Span::new(0, 0), bags::changing_places(program));
        Ok(Self {
            program,
            code,
            route,
            labels,
            constants,
            span,
            body,
            width,
            call: None,
            fused: Vec::new(),
            dealt: None,
            aliases,
            changing,
            record_pools,
        })
    }

    fn take_arguments(&mut self, places: impl Iterator<Item = Place>) {
        for place in places {
            let own = self.place(place);
            if let Place::Number(_) = place {
                self.route.params.push(own);
                continue;
            }
            let given = self.new_bags(1);
            self.route.params.push(given);
            // It comes in any order.
            self.route.registers[given].is_ordered = true;
            let given = if self.route.rethrows { given } else { self.make(Do::Plain, &[given]) };
            self.emit(Do::Copy, &[given], own);
        }
    }

    fn new_registers(&mut self, count: usize, is_bag: bool) -> Reg {
        let first = self.route.registers.len();
        self.route.registers.resize(first + count, Register { is_bag, ..Register::default() });
        first
    }

    fn new_bags(&mut self, count: usize) -> Reg {
        self.new_registers(count, true)
    }

    fn constant(&mut self, first: i64) -> Reg {
        *self.constants.entry(first).or_insert_with(|| {
            self.route.registers.push(Register { first, ..Register::default() });
            self.route.registers.len() - 1
        })
    }

    fn place(&mut self, place: Place) -> Reg {
        if let Some(&reg) = self.route.places.get(&place) {
            return reg;
        }
        let reg = self.new_registers(1, !matches!(place, Place::Number(_)));
        self.route.places.insert(place, reg);
        reg
    }

    fn emit(&mut self, op: Do, ins: &[Reg], to: Reg) {
        self.route.steps.push(Step {
            op,
            ins: Regs::from_slice(ins),
            to,
            jump: None,
            span: self.span,
        });
    }

    /// Makes the last step one that may jump.
    fn or_to(&mut self, label: Label) {
        self.route.steps.last_mut().expect("a step has been made").jump = Some(label.0);
    }

    /// A step that gives a number.
    fn work(&mut self, op: Do, ins: &[Reg]) -> Reg {
        let to = self.new_registers(1, false);
        self.emit(op, ins, to);
        to
    }

    fn apply(&mut self, op: Binary, left: Reg, right: Reg) -> Reg {
        self.work(Do::Binary(op), &[left, right])
    }

    fn update(&mut self, reg: Reg, op: Binary, by: Reg) {
        self.emit(Do::Binary(op), &[reg, by], reg);
    }

    /// A register that starts at a constant, and then changes.
    fn variable(&mut self, first: i64) -> Reg {
        let first = self.constant(first);
        self.work(Do::Move, &[first])
    }

    fn check(&mut self, rule: Rule, value: Reg) {
        self.emit(Do::Check(rule), &[value], 0);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    fn land(&mut self, label: Label) {
        self.labels[label.0] = self.route.steps.len();
    }

    fn jump(&mut self, label: Label) {
        self.emit(Do::Jump, &[], 0);
        self.or_to(label);
    }

    fn unless(&mut self, truth: Reg, label: Label) {
        self.emit(Do::Unless, &[truth], 0);
        self.or_to(label);
    }

    /// A loop, whose round is told where its end is.
    fn go_round(&mut self, round: impl FnOnce(&mut Self, Label) -> Solved<()>) -> Solved<()> {
        let (start, end, span) = (self.label(), self.label(), self.span);
        self.land(start);
        self.scoped(|lowering| round(lowering, end))?;
        self.span = span;
        self.jump(start);
        self.land(end);
        Ok(())
    }

    fn repeat(&mut self, times: Reg, round: impl FnOnce(&mut Self) -> Solved<()>) -> Solved<()> {
        let (left, one) = (self.work(Do::Move, &[times]), self.constant(1));
        self.go_round(|lowering, end| {
            lowering.unless(left, end);
            lowering.update(left, Binary::Subtract, one);
            round(lowering)
        })
    }

    /// Lowers an expression with its text in hand.
    fn within<T>(&mut self, id: Id, lower: impl FnOnce(&mut Self) -> Solved<T>) -> Solved<T> {
        self.route.room.grow(400)?;
        self.route.room.meter.spend(200)?;
        let outer = std::mem::replace(&mut self.span, self.code[id].span);
        let lowered = lower(self);
        self.span = outer;
        lowered
    }

    fn block(&mut self, block: &'p [Stmt]) -> Solved<()> {
        self.scoped(|lowering| block.iter().try_for_each(|statement| lowering.statement(statement)))
    }

    fn statement(&mut self, statement: &'p Stmt) -> Solved<()> {
        statement.operands(&mut |id| self.span = self.code[id].span);
        match *statement {
            Stmt::Set(first, value) => {
                let mut values = self.value(value)?;
                // The fields of a record may change places.
                if values.len() > 1 {
                    values.iter_mut().for_each(|reg| *reg = self.work(Do::Move, &[*reg]));
                }
                for (slot, value) in (first..).zip(values) {
                    let to = self.place(Place::Number(slot));
                    self.emit(Do::Move, &[value], to);
                }
            }
            Stmt::Hold(slot, pool) if self.code[pool].width > 1 => {
                let summary = self.summary(pool)?;
                self.record_pools.insert(slot, summary);
            }
            Stmt::Hold(slot, pool)
                if matches!(self.code[pool].op, Op::Of { .. } | Op::Sided { .. })
                    && bags::is_only_totalled(self.code, slot) =>
            {
                self.route.room.meter.spend(10 * self.code.nodes.len())?;
                let (bag, to) = (
                    self.within(pool, |it| it.throw(pool, false, true))?,
                    self.place(Place::Pool(slot)),
                );
                self.emit(Do::Copy, &[bag], to);
            }
            Stmt::Hold(slot, pool) => self.store(Place::Pool(slot), slot, pool)?,
            Stmt::Store(slot, list) => self.store(Place::List(slot), slot, list)?,
            Stmt::If(ref rungs, ref otherwise) => {
                let (end, mut sure) = (self.label(), None);
                for (condition, block) in rungs {
                    let (truth, next) = (self.number(*condition)?, self.label());
                    sure.get_or_insert(self.fused.len());
                    self.unless(truth, next);
                    self.block(block)?;
                    self.jump(end);
                    self.land(next);
                }
                self.block(otherwise)?;
                self.fused.truncate(sure.unwrap_or(usize::MAX));
                self.land(end);
            }
            Stmt::Repeat(count, ref body) => {
                let times = self.not_negative(count, fault::REPEAT_COUNT)?;
                if !self.deal_at_once(times, body)? {
                    self.repeat(times, |lowering| lowering.block(body))?;
                }
            }
            Stmt::While(condition, ref body) => self.go_round(|lowering, end| {
                let truth = lowering.number(condition)?;
                lowering.unless(truth, end);
                lowering.block(body)
            })?,
            Stmt::For { slot, list, ref body, in_any_order } => {
                let item = self.place(Place::Number(slot));
                self.go_through(item, list, body, in_any_order)?;
            }
            Stmt::Require(condition, ref message) => {
                let truth = self.number(condition)?;
                self.check(Rule::Required(message.clone()), truth);
            }
            Stmt::Given(condition) => self.given(condition)?,
            Stmt::Ask(index) => self.ask(index)?,
            Stmt::Return(value) => self.result(value)?,
        }
        Ok(())
    }

    fn not_negative(&mut self, id: Id, what: &'static str) -> Solved<Reg> {
        self.within(id, |lowering| {
            lowering.number(id).inspect(|&it| lowering.check(Rule::NotNegative(what), it))
        })
    }

    fn aims(&self) -> impl Iterator<Item = Id> + use<'p> {
        self.body
            .into_iter()
            .flat_map(|body| &body.players)
            .flat_map(|it| &it.aims)
            .map(|aim| aim.1)
    }

    fn given(&mut self, condition: Id) -> Solved<()> {
        let (truth, holds) = (self.number(condition)?, self.label());
        self.emit(Do::Within(1, 1), &[truth], 0);
        self.or_to(holds);
        let nothing = vec![self.constant(0); self.width + 1 + self.aims().count()];
        self.emit(Do::Return, &nothing, 0);
        self.land(holds);
        Ok(())
    }

    fn ask(&mut self, index: u32) -> Solved<()> {
        let ask = &self.code.asks[index as usize];
        let mut ins: Regs =
            smallvec![self.number(ask.who)?, self.number(ask.low)?, self.number(ask.high)?];
        if let Some(&Op::Listed(slot)) = ask.among.map(|list| &self.code[list].op) {
            ins.push(self.place(Place::List(slot)));
        }
        let to = self.place(ask.answer);
        self.span = self.code[ask.who].span;
        self.emit(Do::Ask(index), &ins, to);
        Ok(())
    }

    fn result(&mut self, value: Id) -> Solved<()> {
        let mut values = self.value(value)?;
        if let Some((first, after)) = self.call {
            (first..).zip(values).for_each(|(to, value)| self.emit(Do::Move, &[value], to));
            self.jump(after);
            return Ok(());
        }
        if let Some(body) = self.body {
            for (slot, &value) in (body.result..).zip(&values).filter(|_| !body.players.is_empty())
            {
                let to = self.place(Place::Number(slot));
                self.emit(Do::Move, &[value], to);
            }
            values.extend(body.conditional.then(|| self.constant(1)));
            for aim in self.aims() {
                values.push(self.number(aim)?);
            }
        }
        self.emit(Do::Return, &values, 0);
        Ok(())
    }

    fn number(&mut self, id: Id) -> Solved<Reg> {
        Ok(self.value(id)?[0])
    }

    fn numbers(&mut self, ids: &[Id]) -> Solved<Regs> {
        ids.iter().map(|&id| self.number(id)).collect()
    }

    fn value(&mut self, id: Id) -> Solved<Regs> {
        self.within(id, |lowering| lowering.operate(id))
    }

    fn operate(&mut self, id: Id) -> Solved<Regs> {
        let (code, width) = (self.code, self.code[id].width as usize);
        let (op, ins) = match code[id].op {
            Op::Const(value) => return Ok(smallvec![self.constant(value)]),
            Op::Draw(_) if let Some((_, card)) = self.dealt.filter(|it| it.0 == id) => {
                return Ok(smallvec![card]);
            }
            Op::Load(first) => {
                return Ok((first..first + width as u32)
                    .map(|it| self.place(Place::Number(it)))
                    .collect());
            }
            Op::Record(ref fields) => return self.numbers(fields),
            Op::Select(record, ref fields) => {
                return self
                    .value(record)
                    .map(|all| fields.iter().map(|&it| all[it as usize]).collect());
            }
            Op::Block(ref block, value) => {
                return self.fold(id, block).and_then(|()| self.value(value));
            }
            Op::Call(roll, ref args) => return self.call(roll, args, width),
            Op::Face(sides) => (Do::Face, self.numbers(&[sides])?),
            _ if let Some(inputs) = self.own_inputs(id) => {
                return Ok(self.solve(Routine::Value(id), &inputs, width));
            }
            Op::Unary(op, a) => (Do::Unary(op), self.numbers(&[a])?),
            Op::Binary(Binary::Compare(compare), a, b)
                if self.dealt.is_none()
                    && let Op::Draw(deck) = code[a].op =>
            {
                return self.test_a_card(deck, compare, b).map(|truth| smallvec![truth]);
            }
            Op::Binary(Binary::Add | Binary::Subtract, ..)
                if let Some(total) = self.score(id)? =>
            {
                return Ok(smallvec![total]);
            }
            Op::Binary(op, a, b) => (Do::Binary(op), self.numbers(&[a, b])?),
            Op::Clamp(ref operands) => (Do::Clamp, self.numbers(operands)?),
            Op::If(..) | Op::Match(..) | Op::Pick(_) => {
                let first = self.new_registers(width, false);
                self.branch(id, |lowering, branch| {
                    let values = lowering.value(branch)?;
                    (first..)
                        .zip(values)
                        .for_each(|(to, value)| lowering.emit(Do::Move, &[value], to));
                    Ok(())
                })?;
                return Ok((first..first + width).collect());
            }
            Op::Index(list, place) => (Do::Index, smallvec![self.bag(list)?, self.number(place)?]),
            Op::Same(a, b) => (Do::Same, smallvec![self.bag(a)?, self.bag(b)?]),
            Op::AnyOf(list) => (Do::Pick, smallvec![self.bag(list)?]),
            Op::Draw(deck) => (Do::Draw, smallvec![self.place(Place::List(deck))]),
            _ => return self.question(id),
        };
        Ok(smallvec![self.work(op, &ins)])
    }

    /// The numbers that some dice depend on, if they can be planned and solved on their own.
    fn own_inputs(&mut self, id: Id) -> Option<Regs> {
        let inputs =
            (self.code[id].chance && !self.code[id].listed).then(|| self.code.inputs(id))?;
        let is_question = !matches!(
            self.code[id].op,
            Op::Unary(..)
                | Op::Binary(..)
                | Op::Clamp(_)
                | Op::If(..)
                | Op::Match(..)
                | Op::Pick(_)
        );
        // Arithmetic on names is quicker here than in a plan for each of their values.
        let is_apart = inputs.iter().all(|it| is_question && matches!(it, Place::Number(_)));
        is_apart.then(|| inputs.into_iter().map(|place| self.place(place)).collect())
    }

    fn solve(&mut self, routine: Routine, args: &[Reg], width: usize) -> Regs {
        let first = self.new_registers(width, false);
        self.emit(Do::Solve(routine, width), args, first);
        (first..first + width).collect()
    }

    /// Lowers each branch of an `if`, `match` or `pick`, to be run if it is the one taken.
    fn branch(&mut self, id: Id, mut lower: impl FnMut(&mut Self, Id) -> Solved<()>) -> Solved<()> {
        let arm = |face: i64, value: Id| Arm { ranges: [(face, face)].into(), value };
        let (subject, arms) = match &self.code[id].op {
            &Op::If(truth, yes, no) => {
                let (truth, otherwise, end) = (self.number(truth)?, self.label(), self.label());
                self.unless(truth, otherwise);
                self.scoped(|lowering| lower(lowering, yes))?;
                self.jump(end);
                self.land(otherwise);
                return self.scoped(|lowering| lower(lowering, no)).map(|()| self.land(end));
            }
            Op::Match(subject, arms) => (self.number(*subject)?, arms.to_vec()),
            Op::Pick(faces) => {
                let sides = self.constant(faces.len() as i64);
                (
                    self.work(Do::Face, &[sides]),
                    (1..).zip(faces).map(|(face, &it)| arm(face, it)).collect(),
                )
            }
            _ => unreachable!("only choices have branches"),
        };
        let (labels, end) = (Vec::from_iter(arms.iter().map(|_| self.label())), self.label());
        for (arm, &label) in arms.iter().zip(&labels) {
            for &(low, high) in &arm.ranges {
                self.emit(Do::Within(low, high), &[subject], 0);
                self.or_to(label);
            }
        }
        self.check(Rule::NoArm, subject);
        for (arm, label) in arms.iter().zip(labels) {
            self.land(label);
            self.scoped(|lowering| lower(lowering, arm.value))?;
            self.jump(end);
        }
        self.land(end);
        Ok(())
    }

    /// A roll that is given dice is written out in place, so that they can stay unseen. One with aims
    /// or a condition of its own has to be solved on its own.
    fn call(&mut self, roll: RollId, args: &[(u32, Id)], width: usize) -> Solved<Regs> {
        let body = &self.code.rolls[roll.index()];
        let in_place = !body.lists.is_empty() && body.players.is_empty() && !body.conditional;
        let draws = args.iter().any(|arg| self.code[arg.1].draws);
        let (mut given, mut aliases) = (Regs::from_elem(0, args.len()), Vec::new());
        for &(index, arg) in args {
            let place = body.param(index);
            given[index as usize] = self.within(arg, |lowering| match place {
                Place::List(slot) if in_place && !draws && lowering.can_alias(slot, arg, true) => {
                    aliases.push((slot, arg));
                    lowering
                        .view(arg)
                        .map(|view| lowering.check_items(&view, roll, index))?
                        .map(|()| 0)
                }
                Place::List(_) => {
                    let bag = lowering.bag(arg)?;
                    lowering.check_items(&sweeps::View::Bag(bag), roll, index).map(|()| bag)
                }
                _ => lowering
                    .number(arg)
                    .inspect(|&it| lowering.check(Rule::Argument(roll, index), it)),
            })?;
        }
        if !in_place {
            return Ok(self.solve(Routine::Roll(roll), &given, width));
        }
        body.lists.iter().for_each(|list| _ = self.aliases.remove(&list.1));
        self.aliases.extend(aliases);
        self.route.written_out.push(roll);
        for (index, from) in (0..).zip(given) {
            let (place, to) = (body.param(index), self.place(body.param(index)));
            match place {
                Place::List(slot) if self.aliases.contains_key(&slot) => {}
                Place::List(_) => self.emit(Do::Copy, &[from], to),
                _ => self.emit(Do::Move, &[from], to),
            }
        }
        let (first, after) = (self.new_registers(width, false), self.label());
        let outer = self.call.replace((first, after));
        self.block(&body.block)?;
        self.call = outer;
        self.land(after);
        Ok((first..first + width).collect())
    }

    fn is(&mut self, value: Reg, compare: Compare, constant: i64) -> Reg {
        let constant = self.constant(constant);
        self.apply(Binary::Compare(compare), value, constant)
    }
}
