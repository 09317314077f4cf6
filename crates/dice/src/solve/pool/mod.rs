//! Answers questions about pools without listing their dice.
//!
//! Counts and totals are sums over the dice, so `additive` works them out for one die. Questions
//! about order go to `sweep`, once `again` has done any rerolls and explosions, and the commonest
//! of them, the total of the best few, to `keep`.

mod additive;
mod again;
mod keep;
mod sweep;
mod tracker;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::algebra::{Keys, Row, Share, Table, Weight, either};
use super::meter::{Cause, Lease, Meter, Solved};
use super::plan::{Question, Routine, Stage, Test};
use super::run::Solver;
use crate::fault;

/// A way of throwing one die. Its faces are numbered in rising order.
struct Die<W> {
    number: i64,
    /// The value of each face.
    values: Table<W>,
    /// The chance of each face's number.
    faces: Rc<Table<W>>,
}

impl<W: Weight> Die<W> {
    fn value(&self, face: i64) -> &[i64] {
        self.values.row(face as usize)
    }
}

/// A test of one die's faces.
struct FaceTest<'a, W> {
    die: &'a Die<W>,
    test: Test,
    params: &'a [i64],
}

impl<W: Weight> FaceTest<'_, W> {
    fn passes(&self, face: i64) -> bool {
        self.test.passes(self.die.value(face)[0], self.params)
    }

    /// The rows of a law over faces that pass, and those that fail.
    fn split(&self, law: &Table<W>) -> (Vec<usize>, Vec<usize>) {
        (0..law.len()).partition(|&row| self.passes(law.values[row]))
    }
}

/// A pool as far as it is known: some dice that show given faces, and some still to be looked at.
#[derive(Clone)]
struct Heap<W> {
    /// None if the pool was thrown with no dice.
    die: Option<Rc<Die<W>>>,
    /// Faces, with how many dice show each.
    shown: Vec<(i64, u64)>,
    /// Laws over faces, with how many dice follow each.
    unseen: Vec<(Rc<Table<W>>, u64)>,
}

impl<W: Weight> Heap<W> {
    fn of(die: Option<Rc<Die<W>>>) -> Self {
        Self { die, shown: Vec::new(), unseen: Vec::new() }
    }

    fn size(&self) -> u64 {
        self.shown.iter().map(|group| group.1).chain(self.unseen.iter().map(|group| group.1)).sum()
    }

    fn add_unseen(&mut self, law: &Rc<Table<W>>, count: u64) {
        match self.unseen.iter_mut().find(|group| Rc::ptr_eq(&group.0, law)) {
            Some(group) => group.1 += count,
            None if count > 0 => self.unseen.push((law.clone(), count)),
            None => {}
        }
    }
}

/// The dice met so far, and the pools that have had to be listed.
pub(super) struct PoolCache<W> {
    dice: Vec<Rc<Die<W>>>,
    numbers: FxHashMap<Row, usize>,
    /// A list is a shorter list, a face and how many dice show it; an empty list is -1 and its die.
    /// A list's number is its handle, so equal pools have equal handles.
    lists: Keys,
    room: Lease,
}

impl<W: Weight> PoolCache<W> {
    pub(super) fn new(meter: &Meter) -> Self {
        Self {
            dice: Vec::new(),
            numbers: FxHashMap::default(),
            lists: Keys::new(3),
            room: meter.empty_lease(),
        }
    }

    fn list(&mut self, shorter: i64, face: i64, count: i64) -> Solved<i64> {
        self.room.meter.spend(self.lists.cost())?;
        let known = self.lists.len();
        let handle = self.lists.intern(&[shorter, face, count]);
        self.room.grow(if handle == known { self.lists.row_bytes() } else { 0 })?;
        Ok(handle as i64)
    }

    fn empty_list(&mut self, heap: &Heap<W>) -> Solved<i64> {
        self.list(-1, heap.die.as_ref().map_or(-1, |die| die.number), 0)
    }

    fn heap(&self, mut handle: i64) -> Heap<W> {
        let mut shown = Vec::new();
        loop {
            let row = self.lists.row(handle as usize);
            if row[0] < 0 {
                let die = usize::try_from(row[1]).ok().map(|number| self.dice[number].clone());
                return Heap { shown, ..Heap::of(die) };
            }
            shown.push((row[1], row[2] as u64));
            handle = row[0];
        }
    }
}

impl<W: Weight> Solver<'_, W> {
    /// The joint law of all the answers.
    pub(super) fn answer(&mut self, question: &Question, params: &[i64]) -> Solved<Table<W>> {
        self.spend(
            1000 + 10 * question.views.len() * (question.views.len() + question.asks.len()),
        )?;
        if question.additive {
            let heap = self.heap(question, 0, params)?;
            return self.add_up(question, params, &heap);
        }
        // Each root is taken through its rerolls and explosions, which may give several heaps.
        let (mut cases, mut cut) = (vec![(Share::certain(), Vec::new())], 0.0);
        for root in (0..question.views.len()).filter(|&view| question.views[view].parent.is_none())
        {
            let heap = self.heap(question, root, params)?;
            let thrown = self.throw_again(question, root, params, heap)?;
            cut = either(cut, thrown.cut);
            self.algebra.make_room((cases.len() * thrown.heaps.len()) as f64, 64, 1.0)?;
            let with = |(share, roots): &(Share<W>, Vec<_>),
                        (chance, heap): &(Share<W>, Heap<W>)| {
                let mut share = share.clone();
                share.multiply(chance);
                (share, [&roots[..], &[(thrown.view, heap.clone())]].concat())
            };
            cases = cases
                .iter()
                .flat_map(|case| thrown.heaps.iter().map(|heap| with(case, heap)))
                .collect();
        }
        let mut parts = Vec::with_capacity(cases.len());
        for (share, roots) in cases {
            let table = match self.total_of_kept(question, params, &roots)? {
                Some(table) => table,
                None => self.sweep(question, params, roots)?,
            };
            parts.push((share, table));
        }
        let table = match &parts[..] {
            [(share, _)] if share.is_certain() => parts.swap_remove(0).1,
            _ => self.algebra.mix(question.width(), &parts)?,
        };
        cut += table.cut;
        Ok(table.with_cut(cut))
    }

    fn heap(&mut self, question: &Question, root: usize, params: &[i64]) -> Solved<Heap<W>> {
        let view = &question.views[root];
        let (count, die, args) = match &view.stage {
            Stage::Thrown { count, die, args } => {
                (count.map_or(1, |count| params[count]), *die, args)
            }
            Stage::Held(handle) => return Ok(self.pool_cache.heap(params[*handle])),
            _ => unreachable!("a root is thrown or held"),
        };
        let count =
            fault::pool_size(count).map_err(|fault| Cause::Fault(fault).stop().at(view.span))?;
        if count == 0 {
            return Ok(Heap::of(None));
        }
        let die = self.die(die, &params[args.clone()])?;
        Ok(Heap { unseen: vec![(die.faces.clone(), count as u64)], ..Heap::of(Some(die)) })
    }

    fn die(&mut self, die: u32, args: &[i64]) -> Solved<Rc<Die<W>>> {
        let mut key = Row::from_slice(args);
        key.push(die.into());
        if let Some(&number) = self.pool_cache.numbers.get(&key) {
            return Ok(self.pool_cache.dice[number].clone());
        }
        let law = self.routine(Routine::Value(self.program.code.dice[die as usize].body), args)?;
        let table = self.summed(&law)?;
        let values = self.algebra.select(&table, &table.order())?;
        let numbers = (0..values.len() as i64).collect();
        let faces = self.algebra.table(1, numbers, values.weights.clone(), values.scale.clone())?;
        let (number, faces) = (self.pool_cache.dice.len(), Rc::new(faces.with_cut(values.cut)));
        self.pool_cache.numbers.insert(key, number);
        self.pool_cache.dice.push(Rc::new(Die { number: number as i64, values, faces }));
        Ok(self.pool_cache.dice[number].clone())
    }
}
