//! Solves a roll by walking through its states, looking at each pool no further than it must.
//!
//! This is for what a plan cannot do well or at all: questions about each face of a pool, lists and
//! decks, unlike dice, and choices. `lower` turns the roll into a `route`. The `machine` runs that from
//! one of its `forks` to the next, `needs` forgets what can no longer be asked, and equal states
//! become one in the `graph`. Then `best` makes the choices, and `flow` gives the odds.

mod advice;
mod bag;
mod best;
mod cycle;
mod flow;
mod forks;
mod glance;
mod graph;
mod lower;
mod machine;
mod needs;
mod quick;
mod route;
mod scales;
mod spans;
mod states;
mod totals;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::algebra::{Row, Scale, Table, Weight};
use super::meter::{Cause, Meter, Solved};
use super::plan::{Routine, has_open_loop};
use super::run::Solver;
use crate::choice::Strategy;
use crate::fault::Fault;
use crate::list::{List, Origin, Run, Value};
use crate::signature::Lot;
use crate::{PlayTable, RollId};
use advice::Answers;
use bag::{Bag, Bags, Range};
use flow::Hitch;
use forks::{Die, Odds};
use graph::Graph;
use machine::Machine;
use route::{Do, Route};

/// A loop that may have no end is followed for at least this many forks, and some more for each unit
/// of the largest number that the roll knows.
const LEAST_DEPTH: usize = 128;
const DEPTH_FOR_A_UNIT: usize = 8;

/// Or as far as this many states, if it has gone some way by then.
const MANY_STATES: usize = 400_000;

/// What all the walks of one solve share. A bag that is an argument is passed by its handle.
pub(super) struct Walks<W> {
    bags: Bags<W>,
    routes: FxHashMap<Routine, Rc<Route>>,
    odds: Vec<Odds<W>>,
    odds_numbers: FxHashMap<Row, u32>,
    /// What each step has made of what it was given.
    made: FxHashMap<[i64; 4], [u32; 2]>,
    dice: FxHashMap<Origin, Die<W>>,
    halves: FxHashMap<(u32, Range), [(u32, W); 2]>,
    answers: Answers,
}

impl<W: Weight> Walks<W> {
    fn new(meter: &Meter) -> Self {
        let (routes, odds_numbers, made, dice, halves, answers) = Default::default();
        let unexplored = Odds { weights: Vec::new(), cut: 1.0, ..Odds::certain(Vec::new()) };
        let odds = vec![Odds::certain(Vec::new()), unexplored];
        Self { bags: Bags::new(meter), routes, odds, odds_numbers, made, dice, halves, answers }
    }
}

impl<'p, W: Weight> Solver<'p, W> {
    /// Lends the bags to a machine for a routine, and takes them back whatever happens.
    fn with_machine<T>(
        &mut self,
        routine: Routine,
        run: impl FnOnce(&mut Machine<W>) -> Solved<T>,
    ) -> Solved<T> {
        let meter = &self.algebra.meter;
        let routes = &mut self.walks.get_or_insert_with(|| Box::new(Walks::new(meter))).routes;
        if !routes.contains_key(&routine) {
            let route = Route {
                number: routes.len() as i64,
                ..lower::lower(self.program, routine, meter)?
            };
            routes.insert(routine, Rc::new(route));
        }
        let route = routes[&routine].clone();
        meter.spend(3000 + 20 * route.steps.len())?;
        let (walks, regs) = (
            self.walks.take().expect("it has been made"),
            route.registers.iter().map(|it| it.first).collect(),
        );
        let mut machine = Machine { solver: self, walks, route: &route, regs, owed: None };
        let result = run(&mut machine);
        self.walks = Some(machine.walks);
        result
    }

    /// The law of a routine's result and, if it has a `given`, of whether that was so.
    pub(super) fn walk(&mut self, routine: Routine, args: &[i64]) -> Solved<Table<W>> {
        self.with_machine(routine, |machine| {
            let (graph, table) = machine.solve(routine, args)?;
            if machine.solver.notes_play {
                machine.note_answers(&graph)?;
            }
            Ok(table)
        })
    }

    /// The arguments of a roll that has lists, with a handle for each of those.
    pub(super) fn handles(&mut self, roll: RollId, args: &[i64]) -> Solved<Vec<i64>> {
        let params = &self.program.signature(roll).params;
        self.with_machine(Routine::Roll(roll), |machine| {
            let handle = |(param, &arg): (&crate::Param, &i64)| match param.items {
                Some(_) => {
                    machine.of_lots(&param.lots(arg, args).map_err(|it| Cause::Failed(it).stop())?)
                }
                None => Ok(arg),
            };
            params.iter().zip(args).map(handle).collect()
        })
    }

    pub(super) fn strategy(&mut self, roll: RollId, args: &[Value]) -> Solved<Strategy> {
        self.with_machine(Routine::Roll(roll), |machine| {
            let args = args
                .iter()
                .map(|arg| machine.walks.hold(arg.clone()))
                .collect::<Solved<Vec<_>>>()?;
            let (graph, _) = machine.solve(Routine::Roll(roll), &args)?;
            machine.strategy(&graph)
        })
    }

    pub(super) fn play_tables(&mut self) -> Vec<PlayTable> {
        self.walks
            .as_mut()
            .map_or_else(Vec::new, |it| std::mem::take(&mut it.answers).tables(self.program))
    }
}

impl<W: Weight> Machine<'_, '_, W> {
    /// Dice among the lots are left unseen.
    fn of_lots(&mut self, lots: &[Lot]) -> Solved<i64> {
        let known =
            lots.iter().filter(|lot| lot.sides == 0).map(|lot| Run::plain(lot.value, lot.count));
        let dice = lots.iter().filter(|lot| lot.sides > 0);
        let dice =
            dice.map(|lot| Run { value: 0, origin: Origin::Sides(lot.sides), count: lot.count });
        let thrown = self.throw(&List::from_iter(dice), true)?.values[0];
        let mut bag = Bag::clone(self.walks.bags.get(thrown));
        bag.known.append(&known.collect());
        self.walks.bags.handle(bag)
    }

    /// The ways of the unseen dice among the arguments.
    fn take_arguments(&mut self, args: &[i64]) -> Solved<Scale> {
        let mut ways = Scale::default();
        self.regs.iter_mut().zip(&self.route.registers).for_each(|(reg, it)| *reg = it.first);
        for (&reg, &arg) in self.route.params.iter().zip(args) {
            self.regs[reg] = arg;
            if self.route.registers[reg].is_bag {
                for group in &self.walks.bags.get(arg).hidden {
                    let faces = W::sum(&self.walks.bags.faces_of(group).weights);
                    ways.multiply(
                        &self.solver.algebra.reciprocal(&faces)?.scale.pow(group.count as u64),
                    );
                }
            }
        }
        Ok(ways)
    }

    /// How many forks deep to go before asking whether the rest can be left open. There is no limit
    /// if every loop must end.
    fn horizon(&self, args: &[i64]) -> Option<usize> {
        let code = &self.solver.program.code;
        let mut rolls = self.route.roll.iter().chain(&self.route.written_out);
        rolls.any(|roll| has_open_loop(code, &code.rolls[roll.index()].block)).then(|| {
            let constants =
                self.route.registers.iter().map(|it| it.first).chain(args.iter().copied());
            let ranges = self
                .route
                .steps
                .iter()
                .filter_map(|it| if let Do::Within(low, _) = it.op { Some(low) } else { None });
            let largest =
                constants.chain(ranges).map(i64::unsigned_abs).filter(|&it| it < 1 << 20).max();
            LEAST_DEPTH + DEPTH_FOR_A_UNIT * largest.unwrap_or(0) as usize
        })
    }

    fn solve(&mut self, routine: Routine, args: &[i64]) -> Solved<(Graph, Table<W>)> {
        let program = self.solver.program;
        let (players, width) = match routine {
            Routine::Roll(roll) => {
                let body = &program.code.rolls[roll.index()];
                (
                    &body.players[..],
                    program.signature(roll).result.width() + usize::from(body.conditional),
                )
            }
            Routine::Value(id) => (&[][..], program.code[id].width as usize),
        };
        let given = self.take_arguments(args)?;
        let mut limits = self.horizon(args).map(|depth| (depth, MANY_STATES));
        let flag = self
            .route
            .roll
            .filter(|roll| program.code.rolls[roll.index()].conditional)
            .map(|_| width - 1);
        let totals = if players.is_empty() {
            totals::find(self.route, flag, &self.solver.algebra.meter)?
        } else {
            None
        };
        let (mut graph, mut earlier) = (Graph::new(self, totals), Vec::new());
        loop {
            let is_far = |graph: &Graph| {
                limits.is_some_and(|(depth, states)| {
                    graph.depth >= depth
                        || graph.states.len() >= states && graph.depth >= LEAST_DEPTH / 2
                })
            };
            while !graph.is_whole() && !is_far(&graph) {
                graph.deepen(self)?;
            }
            let (odds, algebra) = (&self.walks.odds, &mut self.solver.algebra);
            let worths = if players.is_empty() {
                Vec::new()
            } else {
                best::choose(&mut graph, odds, algebra, players, width)?
            };
            let flow = match graph.has_gains() && !graph.is_whole() {
                true => Err(Hitch::Totals),
                false => flow::outcomes(&graph, odds, algebra, &given, width)?,
            };
            let (table, unexplored) = match flow {
                Ok(flow) => flow,
                Err(Hitch::Totals) => {
                    self.take_arguments(args)?;
                    graph = Graph::new(self, None);
                    continue;
                }
                Err(Hitch::Endless(state)) => {
                    let at = graph.states.step(state as usize);
                    return Err(Cause::Fault(Fault::EndlessLoop)
                        .stop()
                        .at(self.route.loop_round(at)));
                }
            };
            // What lies beyond is taken as the worst, so the play is trusted only if looking further has changed nothing.
            let is_near =
                |(a, b): (&f64, &f64)| (a - b).abs() <= self.solver.tolerance * (1.0 + a.abs());
            let is_steady =
                worths.len() == earlier.len() && worths.iter().zip(&earlier).all(is_near);
            if graph.is_whole() || is_steady && unexplored < self.solver.tolerance {
                return Ok((graph, table));
            }
            (limits, earlier) =
                (Some((2 * graph.depth, 2 * graph.states.len().max(MANY_STATES / 2))), worths);
        }
    }
}
