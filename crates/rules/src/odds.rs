//! The odds of an action: each solved result of its dice is followed through its body, on a copy of
//! the state, and states that are equal are merged.

use rustc_hash::FxHashMap;
use sandtable_engine::{Basis, CERTAIN};

use crate::book::Book;
use crate::code::{Manner, Question, RoutineId, Sort};
use crate::kinds::Ty;
use crate::machine::{Choices, Itemised, Machine, Pause};
use crate::outcomes::Outcomes;
use crate::world::World;

/// Past so many states at once, or so many followed in all, the odds are sampled.
const MOST_STATES: usize = 2000;
const MOST_FOLLOWED: usize = 40_000;

/// Once the odds are sampled, only so many states are followed further.
const SAMPLE: usize = 400;

/// A loop with no end to its chances is followed for so many throws.
const MOST_THROWS: usize = 300;

/// The states of a large game are fewer, so that they take no more room than this many values.
const ROOM: usize = 4_000_000;

/// How an action can end.
#[derive(Default)]
pub(crate) struct Endings {
    /// Each state, and its chance. Those that are not at the action's end wait at a question.
    pub(crate) states: Vec<(World, f64)>,
    pub(crate) basis: Basis,
    /// The first of each total to have been worked out.
    pub(crate) totals: Vec<Itemised>,
    /// Where each result that the rules name is written, and its words. A state has a bit for each.
    pub(crate) named_results: Vec<(usize, String)>,
    /// The side that is first asked to react, and what it may answer.
    pub(crate) answers: Option<(i64, Vec<String>)>,
}

/// One way to answer a question, and what it is called.
type Reply = (String, Option<(RoutineId, Vec<i64>)>);

impl Book {
    /// Follows a machine until it has only `floor` frames. Any other side than `asker` answers as
    /// `policy` is called, where it can, and otherwise in the first way that it may.
    pub(crate) fn follow<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        floor: usize,
        asker: i64,
        policy: Option<&str>,
    ) -> Endings {
        let (mut endings, mut followed) = (Endings::default(), 0);
        let most = MOST_STATES.min(ROOM / machine.world.values.len());
        let mut open = vec![(machine.world.clone(), Vec::new(), 1.0)];
        let mut ended = Merged::default();
        machine.named_results = Some(Vec::new());
        for _ in 0..MOST_THROWS {
            let mut next = Merged::default();
            for (world, thrown, chance) in open.drain(..) {
                machine.copy(&world);
                machine.renew();
                if !thrown.is_empty() {
                    machine.thrown(&thrown);
                }
                let is_over = self.run_to_dice(machine, floor, (asker, policy), &mut endings);
                let mut world = machine.world.clone();
                world.tidy(&self.rules, &self.table);
                if is_over { &mut ended } else { &mut next }.add(world, chance);
            }
            let mut branches = Vec::new();
            for (at, (world, chance)) in next.states.iter().enumerate() {
                machine.copy(world);
                let Some(outcomes) = Self::outcomes_at(machine, floor) else {
                    endings.basis = Basis::Unknown;
                    continue;
                };
                endings.basis = endings.basis.max(outcomes.basis);
                branches.extend(outcomes.each.iter().map(|(values, parts)| {
                    (at, values.clone(), chance * *parts as f64 / CERTAIN as f64)
                }));
            }
            branches.retain(|branch| branch.2 > 1e-9);
            followed += branches.len();
            if branches.len() > most || followed > MOST_FOLLOWED {
                endings.basis = endings.basis.max(Basis::Sampled);
                branches = sampled(
                    branches,
                    if followed > MOST_FOLLOWED { most.min(SAMPLE) } else { most },
                );
            }
            open.extend(
                branches
                    .into_iter()
                    .map(|(at, values, chance)| (next.states[at].0.clone(), values, chance)),
            );
            if open.is_empty() || ended.states.len() > 5 * most {
                break;
            }
        }
        if open.iter().map(|it| it.2).sum::<f64>() > 1e-4 {
            endings.basis = Basis::Unknown;
        }
        Endings {
            states: ended.states,
            named_results: machine.named_results.take().unwrap_or_default(),
            ..endings
        }
    }

    fn outcomes_at(machine: &mut Machine, floor: usize) -> Option<std::sync::Arc<Outcomes>> {
        match machine.run(floor) {
            Pause::Throw(_) => machine.outcomes(),
            Pause::Deal { count, .. } => Some(Outcomes::of_a_deal(count).into()),
            _ => None,
        }
    }

    /// Runs until dice are wanted, or else says that there is no more to follow.
    fn run_to_dice<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        floor: usize,
        (asker, policy): (i64, Option<&str>),
        endings: &mut Endings,
    ) -> bool {
        loop {
            machine.totals = Some(Vec::new());
            let pause = machine.run(floor);
            for total in machine.totals.take().into_iter().flatten() {
                if endings
                    .totals
                    .iter()
                    .all(|known| (known.total, known.of) != (total.total, total.of))
                {
                    endings.totals.push(total);
                }
            }
            let question = match pause {
                Pause::Throw(_) | Pause::Deal { .. } => return false,
                Pause::Ask => machine.question(),
                Pause::Fault => {
                    endings.basis = Basis::Unknown;
                    None
                }
                _ => None,
            };
            let Some((question, side)) = question.map(|it| (it, machine.asked_sides(it)[0])) else {
                return true;
            };
            if side == asker || question.manner != Manner::One {
                return true;
            }
            let replies = self.replies(machine, question, side);
            let names = Vec::from_iter(replies.iter().map(|reply| reply.0.clone()));
            endings.answers.get_or_insert((side, names));
            match replies.iter().find(|reply| Some(&*reply.0) == policy).or(replies.first()) {
                Some((_, Some((action, args)))) => _ = machine.begin(*action, side, args),
                _ => machine.answer(0),
            }
        }
    }

    /// What rests on the answerer's secrets cannot be foreseen, and is left out.
    fn replies<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        question: &'a Question,
        side: i64,
    ) -> Vec<Reply> {
        let mut replies = Vec::new();
        for offered in question.options.iter().filter(|it| !self.rules.routines[it.action].peeks) {
            let (routine, given) = (&self.rules.routines[offered.action], machine.given(offered));
            if routine.sort != Sort::Answer {
                replies.extend(
                    machine
                        .complete(offered.action, side, given)
                        .map(|args| (routine.title(), Some((offered.action, args)))),
                );
                continue;
            }
            let named = match machine.choices(offered.action, side, &given) {
                Choices::Range(low, high) if routine.gives == Ty::Number => {
                    vec![("the fewest".to_owned(), low), ("the most".to_owned(), high)]
                }
                choices => machine
                    .plain_values(offered.action, &given, choices)
                    .into_iter()
                    .take(4)
                    .map(|it| (machine.show(it, &routine.gives), it))
                    .collect(),
            };
            replies.extend(named.into_iter().map(|(name, value)| {
                (name, Some((offered.action, [&given[..], &[value]].concat())))
            }));
        }
        replies
            .extend((question.may_pass || replies.is_empty()).then(|| ("Pass".to_owned(), None)));
        replies
    }
}

/// States in the order first met, each once.
#[derive(Default)]
struct Merged {
    states: Vec<(World, f64)>,
    places: FxHashMap<u64, Vec<usize>>,
}

impl Merged {
    fn add(&mut self, world: World, chance: f64) {
        let alike = self
            .places
            .entry(std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &world))
            .or_default();
        match alike.iter().find(|&&at| self.states[at].0 == world) {
            Some(&at) => self.states[at].1 += chance,
            None => {
                alike.push(self.states.len());
                self.states.push((world, chance));
            }
        }
    }
}

/// Keeps the branches that evenly spaced points of their whole chance fall in.
fn sampled<T>(branches: Vec<(usize, T, f64)>, count: usize) -> Vec<(usize, T, f64)> {
    let (step, mut passed) = (branches.iter().map(|it| it.2).sum::<f64>() / count as f64, 0.0);
    let kept = branches.into_iter().filter_map(|(at, values, chance)| {
        let points = ((passed + chance) / step + 0.5).floor() - (passed / step + 0.5).floor();
        passed += chance;
        (points > 0.0).then_some((at, values, points * step))
    });
    kept.collect()
}
