//! Questions about order, by a sweep over the faces.
//!
//! The faces are taken one by one from the highest, dealing each some of the dice that are left.
//! All that need be carried along is how many are left and what the questions have noted, so the
//! work grows as a small power of the number of dice (Liu, "Icepool", AIIDE 2022).

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Heap;
use super::tracker::{Roots, Tracker};
use crate::solve::algebra::{Row, Scale, Table, TableBuilder, Weight, any_of, either};
use crate::solve::meter::{Meter, Solved};
use crate::solve::plan::Question;
use crate::solve::run::Solver;

/// One face's turn at one group of dice.
struct Turn<'a, W> {
    value: &'a [i64],
    root: usize,
    /// The view that the root starts from.
    view: usize,
    face: i64,
    dice: Dice<'a, W>,
}

enum Dice<'a, W> {
    Shown(i64),
    /// The column that counts the dice left, this face's weight, and that of the faces to come.
    Unseen {
        column: usize,
        hit: &'a W,
        rest: W,
    },
}

struct Sweep<'a, 'p, W> {
    solver: &'a mut Solver<'p, W>,
    tracker: Tracker<'a>,
    /// The number of groups of unseen dice, whose counts are the first columns.
    groups: usize,
    /// The face of each root for the value in hand.
    faces: Vec<i64>,
    /// Whether a row is complete once its unseen dice have all been dealt.
    can_finish_early: bool,
    answers: TableBuilder<W>,
}

fn turns<'a, W: Weight>(roots: &'a Roots<W>, tracker: &Tracker<'_>) -> Vec<Turn<'a, W>> {
    let (mut turns, mut column) = (Vec::new(), 0);
    for (root, &(view, ref heap)) in roots.iter().enumerate() {
        let Some(die) = &heap.die else { continue };
        let mut turn =
            |face, dice| turns.push(Turn { value: die.value(face), root, view, face, dice });
        heap.shown.iter().for_each(|&(face, count)| turn(face, Dice::Shown(count as i64)));
        for (law, _) in &heap.unseen {
            let mut rest = W::zero();
            for index in 0..law.len() {
                let row = if tracker.rising { law.len() - 1 - index } else { index };
                let hit = &law.weights[row];
                turn(law.values[row], Dice::Unseen { column, hit, rest: rest.clone() });
                rest.add(hit);
            }
            column += 1;
        }
    }
    let last = tracker.last_root();
    turns.sort_by(|a, b| {
        let by_value = if tracker.rising { a.value.cmp(b.value) } else { b.value.cmp(a.value) };
        by_value.then((Some(a.root) == last).cmp(&(Some(b.root) == last)))
    });
    turns
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn sweep(
        &mut self,
        question: &Question,
        params: &[i64],
        roots: Vec<(usize, Heap<W>)>,
    ) -> Solved<Table<W>> {
        let unseen = || roots.iter().flat_map(|root| &root.1.unseen);
        let (mut scale, mut cut) = (Scale::default(), 0.0);
        for (law, count) in unseen() {
            scale.multiply(&law.scale.pow(*count));
            cut = either(cut, any_of(*count, law.cut));
        }
        if unseen().any(|group| group.0.len() == 0) {
            return Ok(self.algebra.tally(question.width(), 0).finish(scale)?.with_cut(1.0));
        }
        let groups = unseen().count();
        let tracker = Tracker::new(question, params, &roots, groups);
        let mut first = tracker.first_row(&roots, &mut self.pool_cache)?;
        first.iter_mut().zip(unseen()).for_each(|(left, group)| *left = group.1 as i64);
        let turns = turns(&roots, &tracker);
        self.spend(100 * turns.len())?;

        let mut rows = self.algebra.point(&first)?;
        let (answers, faces) = (self.algebra.tally(question.width(), 0), vec![0; roots.len()]);
        let can_finish_early = roots.iter().all(|root| root.1.shown.is_empty());
        let mut sweep = Sweep { solver: self, tracker, groups, faces, can_finish_early, answers };
        for same_value in turns.chunk_by(|a, b| a.value == b.value) {
            for (index, turn) in same_value.iter().enumerate() {
                sweep.faces[turn.root] = turn.face;
                rows = sweep.take_turn(&rows, turn, index + 1 == same_value.len())?;
            }
        }
        for (row, weight) in rows.rows() {
            sweep.answers.add(&sweep.tracker.answers(row), weight)?;
        }
        let mut table = sweep.answers.finish(scale)?.with_cut(cut);
        table.weights.iter_mut().for_each(|weight| weight.discount(1.0 - cut));
        Ok(table)
    }
}

impl<W: Weight> Sweep<'_, '_, W> {
    /// `last` says that no more dice of this value are to come.
    fn take_turn(&mut self, rows: &Table<W>, turn: &Turn<'_, W>, last: bool) -> Solved<Table<W>> {
        let meter = self.solver.algebra.meter.clone();
        let (mut next, mut room) =
            (self.solver.algebra.tally(rows.width, 2 * rows.len()), meter.empty_lease());
        let (mut deals, certain) = (FxHashMap::<(i64, i64), Vec<W>>::default(), [W::one()]);
        let mut key = Row::from_elem(0, rows.width);
        let key = &mut key[..];
        for (row, weight) in rows.rows() {
            let (counts, ways, enough) = match &turn.dice {
                Dice::Shown(count) => (*count, &certain[..], i64::MAX),
                Dice::Unseen { column, hit, rest } => {
                    let left = row[*column];
                    let enough = self.tracker.enough(turn.view, turn.value[0], row).min(left + 1);
                    let ways = match deals.entry((left, enough)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => {
                            let ways = deal(left as u64, *hit, rest, enough as u64, &meter)?;
                            room.grow(ways.iter().map(|ways| W::bytes(ways.limbs())).sum())?;
                            new.insert(ways)
                        }
                    };
                    (if rest.is_zero() { left } else { 0 }, &ways[..], enough)
                }
            };
            meter.spend(30 + ways.len() * (20 + 4 * rows.width))?;
            for (count, ways) in (counts..).zip(ways) {
                key.copy_from_slice(row);
                if let Dice::Unseen { column, .. } = turn.dice {
                    key[column] = if count >= enough { 0 } else { key[column] - count };
                }
                self.tracker.place(turn.view, turn.value, count, key)?;
                if last {
                    self.tracker.end_value(&self.faces, key, &mut self.solver.pool_cache)?;
                }
                if last && self.can_finish_early && key[..self.groups].iter().all(|&left| left == 0)
                {
                    self.answers.add_product(&self.tracker.answers(key), weight, ways)?;
                } else {
                    next.add_product(key, weight, ways)?;
                }
            }
        }
        next.finish(Scale::default())
    }
}

/// As `Weight::deal`, except that the last face takes all the dice, and so has one entry.
fn deal<W: Weight>(dice: u64, hit: &W, rest: &W, enough: u64, meter: &Meter) -> Solved<Vec<W>> {
    if !rest.is_zero() {
        return W::deal(dice, hit, rest, enough, meter);
    }
    let limbs = hit.exact().map_or(0.0, |hit| hit.log2() * dice as f64 / 64.0) as usize;
    meter.spend(40 + W::cost(limbs, limbs))?;
    Ok(vec![if W::EXACT { hit.pow(dice) } else { W::one() }])
}
