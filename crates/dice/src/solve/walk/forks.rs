//! The ways on from a point of chance or choice, and how likely each is.

use std::rc::Rc;

use smallvec::smallvec;

use super::Walks;
use super::bag::{Bag, Faces, Group, NO_URN, Range};
use super::machine::Machine;
use super::route::{Do, Reg, Regs, Step};
use crate::arithmetic::{self, Binary, Compare};
use crate::code::Place;
use crate::fault::{self, Fault};
use crate::list::{List, Origin, Run, Value};
use crate::natural::Natural;
use crate::solve::algebra::{Row, Scale, Table, Weight, any_of};
use crate::solve::meter::Solved;
use crate::solve::plan::Routine;
use crate::solve::run::{Law, Solver};

/// The outcomes of a fork. Those of a choice have no weights.
pub(super) struct Odds<W> {
    /// For each outcome, a value for each register that it sets.
    pub(super) values: Vec<i64>,
    pub(super) weights: Vec<W>,
    /// What the weights and the cut add up to.
    pub(super) total: W,
    /// The ways of whatever is thrown or dealt here. Looking at that later adds none.
    pub(super) fresh: Scale,
    pub(super) cut: f64,
}

/// How one die is thrown.
#[derive(Clone)]
pub(super) struct Die<W> {
    law: Rc<Table<W>>,
    faces: u32,
}

impl<W: Weight> Odds<W> {
    pub(super) fn certain(values: Vec<i64>) -> Self {
        Self { values, weights: vec![W::one()], total: W::one(), fresh: Scale::default(), cut: 0.0 }
    }

    /// Outcomes with so many ways each.
    fn counted(values: Vec<i64>, ways: Vec<Natural>) -> Self {
        let total = Natural::sum(&ways);
        let weight = |ways: Natural| {
            let mut weight = W::one();
            weight.discount(if W::EXACT { 1.0 } else { ways.over(&total) });
            if W::EXACT { W::from_exact(ways) } else { weight }
        };
        let weights = ways.into_iter().map(weight).collect();
        Self {
            weights,
            total: if W::EXACT { W::from_exact(total) } else { W::one() },
            ..Self::certain(values)
        }
    }
}

/// The ways of choosing 0, 1, 2... of some cards, up to `most`.
fn choices(cards: i64, most: i64) -> Vec<Natural> {
    let mut ways = vec![Natural::from(1)];
    for taken in 0..most.min(cards) {
        ways.push(ways[ways.len() - 1].scaled((cards - taken) as u64, taken as u64 + 1));
    }
    ways
}

impl<'p, W: Weight> Machine<'_, 'p, W> {
    /// Solves something else meanwhile, which may walk with the same bags.
    fn apart<T>(&mut self, solve: impl FnOnce(&mut Solver<'p, W>) -> T) -> T {
        let spare = Box::new(Walks::new(&self.solver.algebra.meter));
        self.solver.walks = Some(std::mem::replace(&mut self.walks, spare));
        let solved = solve(self.solver);
        self.walks = self.solver.walks.take().expect("every walk gives the bags back");
        solved
    }

    fn remembered(
        &mut self,
        key: Row,
        work_out: impl FnOnce(&mut Self) -> Solved<Odds<W>>,
    ) -> Solved<u32> {
        self.solver.spend(40)?;
        if let Some(&number) = self.walks.odds_numbers.get(&key) {
            return Ok(number);
        }
        let odds = work_out(self)?;
        let weights: usize = odds.weights.iter().map(|it| W::bytes(it.limbs())).sum();
        self.walks.bags.room.grow(400 + 8 * odds.values.len() + weights)?;
        self.solver.spend(300 + weights / 2)?;
        self.walks.odds.push(odds);
        self.walks.odds_numbers.insert(key, self.walks.odds.len() as u32 - 1);
        Ok(self.walks.odds.len() as u32 - 1)
    }

    /// The registers that a step of chance or choice sets, and the number of its odds.
    pub(super) fn fork(&mut self, at: usize) -> Solved<(Regs, u32)> {
        let step = &self.route.steps[at];
        let mut outs = Regs::from_iter(step.to..step.to + step.width());
        let mut key: Row = smallvec![self.route.number << 32 | at as i64];
        key.extend(step.ins.iter().map(|&reg| self.regs[reg]));
        if let Do::Draw | Do::Deal = step.op {
            outs.push(step.ins[0]);
        }
        if let Do::Deal = step.op {
            key.push(self.free_urn(at).into());
        }
        let given = Row::from_slice(&key[1..]);
        let number = self.remembered(key, |machine| machine.outcomes(step, &given));
        number.map(|number| (outs, number)).map_err(|stop| stop.at(step.span))
    }

    fn outcomes(&mut self, step: &Step, given: &[i64]) -> Solved<Odds<W>> {
        let mut odds = match step.op {
            Do::Face => {
                return self.solver.algebra.die(given[0]).and_then(|die| self.of_table(&die));
            }
            Do::Solve(routine, _) => {
                let table = self.apart(|solver| {
                    solver.routine(routine, given).and_then(|law| solver.summed(&law))
                })?;
                return self.of_table(&table);
            }
            Do::Throw { die, remembers, is_seen } => {
                let (count, origin) =
                    (fault::pool_size(given[0])? as i64, self.origin(die, &given[1..]));
                if is_seen && count == 1 {
                    return self.one_die(origin, remembers);
                }
                return self.throw(&List::from_iter([Run { value: 0, origin, count }]), remembers);
            }
            Do::Total(_, width) if given[0] == 0 => return Ok(Odds::certain(vec![0; width])),
            Do::Total(die, _) => {
                let (count, origin) = (fault::pool_size(given[0])?, self.origin(die, &given[1..]));
                let one = self.die(&origin)?.law;
                return self
                    .solver
                    .algebra
                    .power(&one, count as u64)
                    .and_then(|all| self.of_table(&all));
            }
            Do::Again => return self.throw(&dice_of(self.walks.bags.get(given[0])), true),
            Do::Ask(index) => return self.options(index, given),
            Do::Sum => return self.scored(given[0], Ok),
            Do::Score(ref tests) => {
                let test = |(&(compare, times), ends): (&(Compare, i64), &[i64])| {
                    (Range::of(compare, ends[0], Some(ends[1])), times)
                };
                let tests = Vec::from_iter(tests.iter().zip(given[1..].chunks(2)).map(test));
                return self.scored(given[0], |value| {
                    arithmetic::total(tests.iter().filter(|it| it.0.passes(value)).map(|it| it.1))
                });
            }
            Do::Deal => self.deal(given[0], given[1], given[2] as u32)?,
            _ => self.one_card(given[0], matches!(step.op, Do::Draw))?,
        };
        odds.fresh = self.solver.algebra.reciprocal(&odds.total)?.scale;
        Ok(odds)
    }

    fn of_table(&self, table: &Table<W>) -> Solved<Odds<W>> {
        let (values, weights, total) =
            (table.values.clone(), table.weights.clone(), self.solver.algebra.whole(&table.scale)?);
        Ok(Odds { values, weights, total, fresh: table.scale.clone(), cut: table.cut })
    }

    fn options(&mut self, index: u32, given: &[i64]) -> Solved<Odds<W>> {
        let offered = given.get(3).map(|&handle| self.walks.bags.get(handle).clone());
        let ask = &self.solver.program.code.asks[index as usize];
        let options = ask.options(offered.as_ref().map(|bag| &bag.known), given[1], given[2])?;
        let values =
            options.into_iter().map(|option| self.walks.hold(option)).collect::<Solved<_>>()?;
        Ok(Odds { weights: Vec::new(), ..Odds::certain(values) })
    }

    fn origin(&self, die: u32, inputs: &[i64]) -> Origin {
        let code = &self.solver.program.code;
        code.origin(die, || {
            let places = code.inputs(code.dice[die as usize].body).into_iter().zip(inputs);
            places.map(|(place, &it)| self.walks.value(place, it)).collect()
        })
    }

    fn die(&mut self, origin: &Origin) -> Solved<Die<W>> {
        if let Some(die) = self.walks.dice.get(origin) {
            return Ok(die.clone());
        }
        let law = match origin {
            Origin::NoDie => return Err(Fault::NoDie.into()),
            Origin::Sides(sides) => self.solver.algebra.die(*sides)?,
            Origin::Special(die) => {
                let code = &self.solver.program.code;
                let body = code.dice[die.0 as usize].body;
                let args = die
                    .1
                    .iter()
                    .map(|input| self.walks.hold(input.clone()))
                    .collect::<Solved<Vec<_>>>()?;
                let is_planned = !code[body].listed
                    && code.inputs(body).iter().all(|it| matches!(it, Place::Number(_)));
                let table = self.apart(|solver| {
                    let routine = Routine::Value(body);
                    let law = if is_planned {
                        solver.routine(routine, &args)
                    } else {
                        solver.walk(routine, &args).map(Law::of)
                    };
                    solver.summed(&law?)
                })?;
                self.solver.algebra.select(&table, &table.order())?
            }
        };
        let faces =
            Faces { values: law.values.clone(), weights: law.weights.clone(), cards: Vec::new() };
        let die = Die { faces: self.walks.bags.number_faces(faces)?, law: Rc::new(law) };
        self.walks.dice.insert(origin.clone(), die.clone());
        Ok(die)
    }

    /// Fresh dice, unseen, one for each item. There is one outcome, less whatever their laws leave open.
    pub(super) fn throw(&mut self, dice: &List, remembers: bool) -> Solved<Odds<W>> {
        let (mut odds, mut bag) = (Odds::<W>::certain(Vec::new()), Bag::default());
        for Run { origin, count, .. } in dice.runs() {
            let (Die { law, faces }, count) = (self.die(origin)?, *count);
            if law.len() == 0 {
                return Ok(Odds { weights: Vec::new(), cut: 1.0, ..Odds::certain(Vec::new()) });
            }
            let scale = law.scale.pow(count as u64);
            if law.cut > 0.0 {
                odds.total.multiply(&self.solver.algebra.whole(&scale)?);
                odds.weights[0].multiply(&law.mass().weight.pow(count as u64));
                odds.cut += (1.0 - odds.cut) * any_of(count as u64, law.cut);
            }
            odds.fresh.multiply(&scale);
            let origin = if remembers { origin.clone() } else { Origin::NoDie };
            bag.hidden.push(Group { urn: NO_URN, faces, origin, count });
        }
        Ok(Odds { values: vec![self.walks.bags.handle(bag)?], ..odds })
    }

    /// A bag for each face of a die.
    fn one_die(&mut self, origin: Origin, remembers: bool) -> Solved<Odds<W>> {
        let mut odds = self.die(&origin).and_then(|die| self.of_table(&die.law))?;
        let origin = if remembers { origin } else { Origin::NoDie };
        for value in &mut odds.values {
            *value = self.walks.bags.list(List::from_iter([Run {
                value: *value,
                origin: origin.clone(),
                count: 1,
            }]))?;
        }
        Ok(odds)
    }

    /// Whether a wave of an explosion is so far on that the rest can be left open.
    pub(super) fn is_too_deep(&mut self, step: &Step) -> Solved<bool> {
        let (test, waves) = (self.test(step), self.regs[step.ins[step.ins.len() - 1]]);
        let mut likeliest = 0.0_f64;
        for run in dice_of(self.walks.bags.get(self.regs[step.ins[0]])).runs() {
            let law = self.die(&run.origin)?.law;
            self.solver.spend(100 + 5 * law.len())?;
            let passing = || law.rows().filter(|row| test.passes(row.0[0])).map(|row| row.1);
            if passing().count() == law.len() && law.cut == 0.0 {
                return Err(Fault::EndlessExplosion.into());
            }
            likeliest =
                likeliest.max(W::sum(passing()).over(&self.solver.algebra.whole(&law.scale)?));
        }
        Ok(likeliest > 0.0 && likeliest.powf(waves as f64) < self.solver.tolerance)
    }

    /// Any item of a known list and, if it is `taken`, what is left. Until that is wanted, its place is
    /// held by the complement of the list's handle.
    fn one_card(&self, handle: i64, taken: bool) -> Solved<Odds<W>> {
        let deck = self.walks.bags.get(handle);
        let mut values = Vec::with_capacity(2 * deck.known.runs().len());
        for run in deck.known.runs() {
            values.push(run.value);
            values.extend(taken.then_some(!handle));
        }
        if values.is_empty() {
            return Err(Fault::ShortDeck(1, 0).into());
        }
        Ok(Odds::counted(
            values,
            deck.known.runs().iter().map(|run| (run.count as u64).into()).collect(),
        ))
    }

    /// Puts what is left of a deck in its register, if a step still needs it.
    pub(super) fn take_card_out(&mut self, at: usize) -> Solved<()> {
        let Some((reg, odds, outcome)) = self.owed.take().filter(|it| self.route.is_live(at, it.0))
        else {
            return Ok(());
        };
        let left = self.walks.bags.get(!self.regs[reg]).known.less_one_of(outcome);
        self.regs[reg] = self.walks.bags.list(left)?;
        self.walks.odds[odds as usize].values[2 * outcome + 1] = self.regs[reg];
        Ok(())
    }

    /// What a bag's items come to, if each counts by its value.
    fn scored(&mut self, bag: i64, score: impl Fn(i64) -> Result<i64, Fault>) -> Solved<Odds<W>> {
        let (bags, algebra) = (&self.walks.bags, &mut self.solver.algebra);
        let known = bags.get(bag).known.runs().iter().try_fold(0, |total, run| {
            Binary::Add.apply(total, Binary::Multiply.apply(score(run.value)?, run.count)?)
        })?;
        let mut all = algebra.point(&[known])?;
        for group in &bags.get(bag).hidden {
            let Faces { values, weights, .. } = bags.faces_of(group);
            let (each, mut one) =
                (algebra.reciprocal(&W::sum(weights))?, algebra.tally(1, values.len()));
            for (&value, weight) in values.iter().zip(weights) {
                one.add_product(&[score(value)?], weight, &each.weight)?;
            }
            let dice =
                algebra.power(&Rc::new(one.finish(each.scale)?.sorted()), group.count as u64)?;
            all = algebra.sum(&all, &dice)?;
        }
        // Their ways were counted when they were thrown.
        Ok(Odds { fresh: Scale::default(), ..self.of_table(&all)? })
    }

    /// An urn from which no card in use has come.
    fn free_urn(&self, at: usize) -> u32 {
        let groups =
            || self.route.live_bags(at).flat_map(|reg| &self.walks.bags.get(self.regs[reg]).hidden);
        (1..).find(|&urn| groups().all(|group| group.urn != urn)).unwrap_or(NO_URN)
    }

    /// Cards dealt face down. All that is settled is how many come from each group of the deck; those
    /// that were known are shuffled into a new urn.
    fn deal(&mut self, deck: i64, count: i64, urn: u32) -> Solved<Odds<W>> {
        let deck = self.walks.bags.get(deck).clone();
        let mut groups = deck.hidden.clone();
        if deck.known.size() > 0 {
            let (values, cards) =
                deck.known.runs().iter().map(|run| (run.value, run.count)).unzip();
            let faces =
                self.walks.bags.number_faces(Faces { values, weights: Vec::new(), cards })?;
            groups.push(Group { urn, faces, origin: Origin::NoDie, count: deck.known.size() });
        }
        let (mut deals, mut to_come) = (vec![(Row::new(), count, Natural::from(1))], deck.size());
        for group in &groups {
            to_come -= group.count;
            let ways = self.choices(group.count, count)?;
            self.solver.algebra.meter.foresee(0.0, 200.0 * (deals.len() * ways.len()) as f64)?;
            let more = |(taken, owed, so_far): &(Row, i64, Natural)| {
                let counts = (owed - to_come).max(0)..=group.count.min(*owed);
                Vec::from_iter(counts.map(|n| {
                    (
                        taken.iter().copied().chain([n]).collect(),
                        owed - n,
                        so_far.times(&ways[n as usize]),
                    )
                }))
            };
            deals = deals.iter().flat_map(more).collect();
        }
        let mut values = Vec::with_capacity(2 * deals.len());
        for (taken, ..) in &deals {
            for is_hand in [true, false] {
                let part = |(group, &n): (&Group, &i64)| Group {
                    count: if is_hand { n } else { group.count - n },
                    ..group.clone()
                };
                let hidden = groups.iter().zip(taken).map(part).collect();
                values.push(self.walks.bags.handle(Bag { known: List::default(), hidden })?);
            }
        }
        Ok(Odds::counted(values, deals.into_iter().map(|deal| deal.2).collect()))
    }

    fn choices(&self, cards: i64, most: i64) -> Solved<Vec<Natural>> {
        let length = cards.min(most) as usize + 1;
        self.solver.algebra.meter.foresee(0.0, 3.0 * (length * length) as f64)?;
        self.solver.spend(50 + length * (20 + length / 4)).map(|()| choices(cards, most))
    }

    /// Finds how many of a group pass a test. Gives the registers that this changes: for cards, every
    /// bag that holds some from the same urn.
    pub(super) fn split(
        &mut self,
        at: usize,
        reg: Reg,
        group: usize,
        test: Range,
    ) -> Solved<(Regs, u32)> {
        let Group { urn, faces, .. } = self.walks.bags.get(self.regs[reg]).hidden[group];
        let is_kin = |it: &Group| (it.urn, it.faces) == (urn, faces);
        let holds_some = |&reg: &Reg| self.walks.bags.get(self.regs[reg]).hidden.iter().any(is_kin);
        let outs: Regs = if urn == NO_URN {
            smallvec![reg]
        } else {
            // The largest hand comes last, since it may be the deck, which takes all that is left.
            let mut hands = Regs::from_iter(self.route.live_bags(at).filter(holds_some));
            hands.sort_by_key(|&reg| self.walks.bags.size(self.regs[reg]));
            hands
        };
        let which =
            if urn == NO_URN { group as i64 } else { i64::from(urn) << 32 | i64::from(faces) };
        let mut key: Row = smallvec![-1, which, test.low, test.high];
        key.extend(outs.iter().map(|&reg| self.regs[reg]));
        let handles = Row::from_slice(&key[4..]);
        let number = self.remembered(key, |machine| {
            let halves = machine.halves(faces, Range { inside: true, ..test })?;
            match urn {
                NO_URN => machine.split_dice(handles[0], group, halves),
                _ => machine.split_cards(&handles, &is_kin, halves),
            }
        });
        number.map(|number| (outs, number)).map_err(|stop| stop.at(self.route.steps[at].span))
    }

    /// The faces that pass a test and those that fail, each with its weight.
    fn halves(&mut self, faces: u32, test: Range) -> Solved<[(u32, W); 2]> {
        if let Some(halves) = self.walks.halves.get(&(faces, test)) {
            return Ok(halves.clone());
        }
        let [passing, failing] = self.walks.bags.halves(faces, test).map(|half| {
            let weight = W::sum(&half.weights);
            self.walks.bags.number_faces(half).map(|number| (number, weight))
        });
        let halves = [passing?, failing?];
        self.walks.halves.insert((faces, test), halves.clone());
        Ok(halves)
    }

    /// A bag in which so many of a group have turned out to be in the first of two halves.
    fn divided(
        &mut self,
        bag: &Bag,
        group: usize,
        passing: i64,
        halves: &[(u32, W); 2],
    ) -> Solved<i64> {
        let mut hidden = Vec::with_capacity(bag.hidden.len() + 1);
        hidden.extend_from_slice(&bag.hidden);
        hidden.push(Group { faces: halves[0].0, count: passing, ..hidden[group].clone() });
        (hidden[group].faces, hidden[group].count) = (halves[1].0, hidden[group].count - passing);
        let mut known = List::with_room(bag.known.runs().len() + 2);
        known.append(&bag.known);
        self.walks.bags.handle(Bag { known, hidden })
    }

    fn split_dice(&mut self, handle: i64, group: usize, halves: [(u32, W); 2]) -> Solved<Odds<W>> {
        let bag = self.walks.bags.get(handle).clone();
        let (count, faces) = (bag.hidden[group].count, [&halves[0].1, &halves[1].1]);
        let (mut weights, mut room) =
            (Vec::with_capacity(count as usize + 1), self.solver.algebra.meter.empty_lease());
        W::binomial(count as u64, faces, &W::one(), &self.solver.algebra.meter, |ways| {
            room.grow(W::bytes(ways.limbs())).map(|()| weights.push(ways))
        })?;
        let values = (0..=count)
            .map(|passing| self.divided(&bag, group, passing, &halves))
            .collect::<Solved<_>>()?;
        let total = if W::EXACT { W::sum(&weights) } else { W::one() };
        Ok(Odds { weights, total, ..Odds::certain(values) })
    }

    /// Each hand in turn takes some of the cards that pass, and some of the others.
    fn split_cards(
        &mut self,
        hands: &[i64],
        is_kin: &dyn Fn(&Group) -> bool,
        halves: [(u32, W); 2],
    ) -> Solved<Odds<W>> {
        let cards = [0, 1]
            .map(|half| self.walks.bags.faces[halves[half].0 as usize].cards.iter().sum::<i64>());
        let mut deals = vec![(Row::new(), cards, Natural::from(1))];
        for &hand in hands {
            let bag = self.walks.bags.get(hand).clone();
            let group = bag.hidden.iter().position(is_kin).expect("only such hands are split");
            let (size, mut further) = (bag.hidden[group].count, Vec::new());
            for (handles, [passing, failing], so_far) in &deals {
                if size == passing + failing {
                    let all = self.divided(&bag, group, *passing, &halves)?;
                    further.push((
                        handles.iter().copied().chain([all]).collect(),
                        [0, 0],
                        so_far.clone(),
                    ));
                    continue;
                }
                let ways = [self.choices(*passing, size)?, self.choices(*failing, size)?];
                for taken in (size - failing).max(0)..=size.min(*passing) {
                    let handles =
                        handles.iter().copied().chain([self.divided(&bag, group, taken, &halves)?]);
                    let ways = so_far
                        .times(&ways[0][taken as usize])
                        .times(&ways[1][(size - taken) as usize]);
                    further.push((
                        handles.collect(),
                        [passing - taken, failing - (size - taken)],
                        ways,
                    ));
                }
                self.solver.algebra.meter.foresee(0.0, 300.0 * further.len() as f64)?;
            }
            deals = further;
        }
        let values = deals.iter().flat_map(|deal| deal.0.iter().copied()).collect();
        Ok(Odds::counted(values, deals.into_iter().map(|deal| deal.2).collect()))
    }
}

/// How many of a bag's items came from each die.
fn dice_of(bag: &Bag) -> List {
    let known = bag.known.runs().iter().map(|run| (&run.origin, run.count));
    let all = known.chain(bag.hidden.iter().map(|group| (&group.origin, group.count)));
    List::from_iter(all.map(|(origin, count)| Run { value: 0, origin: origin.clone(), count }))
        .sorted()
}

impl<W: Weight> Walks<W> {
    /// What a register holds for a value.
    pub(super) fn hold(&mut self, value: Value) -> Solved<i64> {
        match value {
            Value::Number(number) => Ok(number),
            Value::List(list) => self.bags.list(list),
        }
    }

    /// The reverse, for a register whose items are all known.
    pub(super) fn value(&self, place: Place, held: i64) -> Value {
        match place {
            Place::Number(_) => Value::Number(held),
            _ => Value::List(self.bags.get(held).known.clone()),
        }
    }
}
