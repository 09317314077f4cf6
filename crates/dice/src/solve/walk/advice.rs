//! Says what the best play is: as a strategy for the roller, and as tables for a player.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::machine::Machine;
use super::route::Do;
use crate::choice::Strategy;
use crate::list::Value;
use crate::solve::algebra::Weight;
use crate::solve::meter::Solved;
use crate::{Kind, PlayTable, Program};

/// The answers that are best, for each question and player.
#[derive(Default)]
pub(in crate::solve) struct Answers(BTreeMap<(u32, String), Cases>);

/// The places in the question's names of those that matter, and each case with its answer.
type Cases = (Vec<usize>, BTreeSet<(Vec<Value>, String)>);

/// What the names that matter hold, and the answer.
type Case<'a> = (Vec<&'a Value>, &'a str);

impl<W: Weight> Machine<'_, '_, W> {
    /// Loads a state, and gives the number of its question if it is a real choice.
    fn question_at(&mut self, graph: &Graph, state: u32) -> Option<(usize, u32, u16, u32)> {
        let (player, way) = graph.fork(state).choice.filter(|_| graph.ways(state).len() > 1)?;
        let at = graph.load(self, state as usize);
        let Do::Ask(index) = self.route.steps[at].op else { return None };
        Some((at, index, player, way))
    }

    pub(super) fn strategy(&mut self, graph: &Graph) -> Solved<Strategy> {
        let (route, mut strategy) = (self.route, Strategy::default());
        for state in 0..graph.forks.len() as u32 {
            let Some((at, index, _, way)) = self.question_at(graph, state) else { continue };
            let seen = strategy.seen.entry(index).or_insert_with(|| {
                let live = route.places.iter().filter(|it| route.is_live(at, *it.1));
                live.map(|(&place, &reg)| (place, route.registers[reg].is_ordered)).collect()
            });
            let values =
                seen.iter().map(|it| self.walks.value(it.0, self.regs[route.places[&it.0]]));
            let values = Vec::from_iter(values);
            self.walks.bags.room.grow(bytes(&values))?;
            strategy.best.insert((index, values), way);
        }
        Ok(strategy)
    }

    /// Notes each case that a player can meet if he plays his best, whatever any other does.
    pub(super) fn note_answers(&mut self, graph: &Graph) -> Solved<()> {
        let (route, program) = (self.route, self.solver.program);
        let Some(roll) = route.roll else { return Ok(()) };
        for (player, place) in program.code.rolls[roll.index()].players.iter().zip(0..) {
            let (mut seen, mut open) = (vec![false; graph.states.len()], vec![0]);
            while let Some(state) = open.pop() {
                if seen.get_mut(state as usize).is_none_or(|seen| std::mem::replace(seen, true)) {
                    continue;
                }
                let Some((at, index, _, way)) =
                    self.question_at(graph, state).filter(|it| it.2 == place)
                else {
                    open.extend(graph.ways(state));
                    continue;
                };
                open.push(graph.ways(state)[way as usize]);
                let ask = &program.code.asks[index as usize];
                let matters = |&name: &usize| {
                    let reg = route.places.get(&ask.names[name].1);
                    reg.is_some_and(|&reg| {
                        route.is_live(at, reg)
                            || route.params.contains(&reg) && !route.registers[reg].varies
                    })
                };
                let names = Vec::from_iter((0..ask.names.len()).filter(matters));
                let held = |place| self.walks.value(place, self.regs[route.places[&place]]);
                let case = Vec::from_iter(names.iter().map(|&name| held(ask.names[name].1)));
                let answer = self.walks.odds[graph.fork(state).odds as usize].values[way as usize];
                let offered = route.steps[at]
                    .ins
                    .get(3)
                    .map(|&reg| Value::List(self.walks.bags.get(self.regs[reg]).known.clone()));
                let answer = program.tell_answer(
                    ask,
                    &self.walks.value(ask.answer, answer),
                    offered.as_ref(),
                );
                self.walks.bags.room.grow(4 * bytes(&case))?;
                self.solver.spend(2000 * (1 + case.len()))?;
                let cases = self
                    .walks
                    .answers
                    .0
                    .entry((index, player.name.clone()))
                    .or_insert((names, BTreeSet::new()));
                cases.1.insert((case, answer));
            }
        }
        Ok(())
    }
}

fn bytes(values: &[Value]) -> usize {
    let runs = |value: &Value| if let Value::List(list) = value { list.runs().len() } else { 0 };
    80 + values.iter().map(|value| 48 + 32 * runs(value)).sum::<usize>()
}

impl Answers {
    pub(in crate::solve) fn tables(self, program: &Program) -> Vec<PlayTable> {
        let table = |((index, player), (names, cases)): ((u32, String), Cases)| {
            let ask = &program.code.asks[index as usize];
            let kept = deciding(&cases, names.len());
            let columns = Vec::from_iter(kept.iter().map(|&column| &ask.names[names[column]]));
            let cases = cases
                .iter()
                .map(|(case, answer)| (kept.iter().map(|&it| &case[it]).collect(), &**answer));
            let cases = Vec::from_iter(BTreeSet::<(Vec<_>, _)>::from_iter(cases));
            let kinds = Vec::from_iter(columns.iter().map(|column| column.2));
            let folds =
                (0..kinds.len()).rev().map(|column| rows(program, &cases, &kinds, Some(column)));
            let rows =
                folds.min_by_key(Vec::len).unwrap_or_else(|| rows(program, &cases, &kinds, None));
            let columns = columns.iter().map(|column| column.0.clone()).collect();
            PlayTable { player, words: ask.words.clone(), columns, rows }
        };
        self.0.into_iter().map(table).collect()
    }
}

/// The columns without which the answer could not be told. Earlier ones are dropped by preference.
fn deciding(cases: &BTreeSet<(Vec<Value>, String)>, count: usize) -> Vec<usize> {
    let mut kept = Vec::from_iter(0..count);
    for column in 0..count {
        let mut answers = FxHashMap::default();
        let is_needless = cases.iter().all(|(case, answer)| {
            let rest = Vec::from_iter(kept.iter().filter(|&&it| it != column).map(|&it| &case[it]));
            *answers.entry(rest).or_insert(answer) == answer
        });
        kept.retain(|&it| it != column || !is_needless);
    }
    kept
}

/// The cases in words. Those that differ only in the `folded` column, and lie side by side in it with
/// the same answer, are one row with a range.
fn rows(
    program: &Program,
    cases: &[Case],
    kinds: &[Kind],
    folded: Option<usize>,
) -> Vec<Vec<String>> {
    let is_ranged = |&column: &usize| {
        kinds[column] == Kind::Number && matches!(cases[0].0[column], Value::Number(_))
    };
    let folded = folded.filter(is_ranged);
    let others = |case: &[&'_ Value]| {
        Vec::from_iter((0..case.len()).filter(|&it| Some(it) != folded).map(|it| case[it].clone()))
    };
    let ordered = Vec::from_iter(cases.iter().map(|case| (others(&case.0), case)).sorted());
    let row = |alike: &[(Vec<Value>, &Case)]| {
        let (first, last) = (alike[0].1, alike[alike.len() - 1].1);
        let cells =
            first.0.iter().zip(&last.0).zip(kinds).map(|((low, high), &kind)| match low == high {
                true => program.tell(kind, low),
                false => format!("{} to {}", program.tell(kind, low), program.tell(kind, high)),
            });
        cells.chain([first.1.to_owned()]).collect()
    };
    ordered.chunk_by(|a, b| a.0 == b.0 && a.1.1 == b.1.1).map(row).collect()
}
