//! Counts, sizes and totals: what one first die, and all that it leads to, adds to each answer.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Die, FaceTest, Heap};
use crate::arithmetic::Binary;
use crate::solve::algebra::{Row, Share, Table, TableBuilder, Weight};
use crate::solve::meter::Solved;
use crate::solve::plan::{Query, Question, Stage};
use crate::solve::run::Solver;

/// The views at which one face causes more dice to be thrown.
type Triggers = SmallVec<[usize; 4]>;

struct Adder<'a, 'p, W> {
    solver: &'a mut Solver<'p, W>,
    question: &'a Question,
    params: &'a [i64],
    die: &'a Die<W>,
    width: usize,
    /// For each view that throws again, what the dice that it throws for one trigger add.
    fresh: Vec<Option<Rc<Table<W>>>>,
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn add_up(
        &mut self,
        question: &Question,
        params: &[i64],
        heap: &Heap<W>,
    ) -> Solved<Table<W>> {
        let width = question.width();
        let Some(die) = &heap.die else { return self.algebra.point(&vec![0; width]) };
        let fresh = vec![None; question.views.len()];
        let mut adder = Adder { solver: self, question, params, die, width, fresh };
        match &heap.unseen[..] {
            [(law, _)] => adder.spread(0, law),
            _ => adder.shown(&heap.shown),
        }
    }
}

impl<W: Weight> Adder<'_, '_, W> {
    /// Adds what a face gives for certain at a view and below it, and notes what it sets off.
    fn follow(&self, view: usize, face: i64, sum: &mut [i64], triggers: &mut Triggers) {
        let (value, mut column) = (self.die.value(face), 0);
        for ask in &self.question.asks {
            match ask.query {
                _ if ask.view != view => {}
                Query::Total(width) => sum[column..column + width].copy_from_slice(value),
                Query::Count(test) => sum[column] = test.passes(value[0], self.params).into(),
                _ => sum[column] = 1,
            }
            column += ask.query.width();
        }
        for child in self.question.children(view) {
            let stays = match self.question.views[child].stage {
                Stage::Only(test) => test.passes(value[0], self.params),
                ref stage @ (Stage::Reroll(test, _) | Stage::Explode(test, _))
                    if test.passes(value[0], self.params) =>
                {
                    triggers.push(child);
                    matches!(stage, Stage::Explode(..))
                }
                _ => true,
            };
            if stays {
                self.follow(child, face, sum, triggers);
            }
        }
    }

    fn face(&self, view: usize, face: i64) -> Solved<(Row, Triggers)> {
        let (views, asks) = (self.question.views.len(), self.question.asks.len());
        self.solver.spend(20 + 3 * views * (views + asks))?;
        let (mut sum, mut triggers) = (Row::from_elem(0, self.width), Triggers::new());
        self.follow(view, face, &mut sum, &mut triggers);
        Ok((sum, triggers))
    }

    /// What a die that enters a view adds, given a law over its faces, or part of one.
    fn spread(&mut self, view: usize, law: &Table<W>) -> Solved<Table<W>> {
        let mut kinds: Vec<(Triggers, TableBuilder<W>)> = Vec::new();
        for (face, weight) in law.rows() {
            let (sum, triggers) = self.face(view, face[0])?;
            let kind = kinds.iter().position(|kind| kind.0 == triggers).unwrap_or_else(|| {
                kinds.push((triggers, self.solver.algebra.tally(self.width, law.len())));
                kinds.len() - 1
            });
            kinds[kind].1.add(&sum, weight)?;
        }
        let mut parts = Vec::with_capacity(kinds.len());
        for (triggers, tally) in kinds {
            let mut part = tally.finish(law.scale.clone())?;
            let mass = part.mass();
            for trigger in triggers {
                let fresh = self.fresh(trigger)?;
                part = self.solver.algebra.sum(&part, &fresh)?;
            }
            if part.cut > 0.0 {
                part.cut *= self.solver.algebra.probability(&mass)?;
            }
            parts.push((Share::certain(), part));
        }
        let mut table = match parts.len() {
            1 => parts.swap_remove(0).1,
            _ => self.solver.algebra.mix(self.width, &parts)?,
        };
        table.cut += law.cut;
        Ok(table)
    }

    /// What dice whose faces are known add.
    fn shown(&mut self, shown: &[(i64, u64)]) -> Solved<Table<W>> {
        let (mut total, mut throws) = (vec![0; self.width], vec![0; self.question.views.len()]);
        for &(face, count) in shown {
            let (sum, triggers) = self.face(0, face)?;
            for (total, value) in total.iter_mut().zip(sum) {
                *total = Binary::Add.apply(*total, Binary::Multiply.apply(value, count as i64)?)?;
            }
            triggers.into_iter().for_each(|view| throws[view] += count);
        }
        let mut table = self.solver.algebra.point(&total)?;
        for (view, count) in throws.into_iter().enumerate().filter(|throw| throw.1 > 0) {
            let fresh = self.fresh(view)?;
            let all = self.solver.algebra.power(&fresh, count)?;
            table = self.solver.algebra.sum(&table, &all)?;
        }
        Ok(table)
    }

    fn fresh(&mut self, view: usize) -> Solved<Rc<Table<W>>> {
        if let Some(table) = &self.fresh[view] {
            return Ok(table.clone());
        }
        let span = self.question.views[view].span;
        let table = Rc::new(self.throw(view).map_err(|stop| stop.at(span))?);
        Ok(self.fresh[view].insert(table).clone())
    }

    fn throw(&mut self, view: usize) -> Solved<Table<W>> {
        let (die, params) = (self.die, self.params);
        match self.question.views[view].stage {
            Stage::Reroll(test, again) => {
                let law = self.solver.rerolled(&FaceTest { die, test, params }, again)?;
                self.spread(view, &law)
            }
            Stage::Explode(test, limit) => {
                let (passing, failing) = FaceTest { die, test, params }.split(&die.faces);
                let mut part = |rows: &[usize]| {
                    let law = self.solver.algebra.select(&die.faces, rows)?.with_cut(0.0);
                    self.spread(view, &law)
                };
                let limit = limit.map(|limit| params[limit]);
                if limit.is_some_and(|limit| limit <= 0) {
                    return self.solver.algebra.point(&vec![0; self.width]);
                }
                let (passing, failing) = (part(&passing)?, part(&failing)?);
                self.solver.explosion(&passing, &failing, die.faces.cut, limit)
            }
            _ => unreachable!("only rerolls and explosions are triggered"),
        }
    }
}
