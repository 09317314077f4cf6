//! Rerolls and explosions.

use std::rc::Rc;

use super::{FaceTest, Heap};
use crate::code::Again;
use crate::fault::Fault;
use crate::limits::POOL_DICE;
use crate::solve::algebra::{Scale, Share, Table, Weight, either};
use crate::solve::meter::Solved;
use crate::solve::plan::{Question, Stage};
use crate::solve::run::Solver;

/// A limit up to this is followed to its end. A higher one is treated as none, unless it comes first.
const FOLLOWED_LIMIT: i64 = 1000;

/// A pool with all its throwing done.
pub(super) struct Thrown<W> {
    /// The last view that threw dice.
    pub(super) view: usize,
    /// What it may be, since an explosion changes how many dice there are.
    pub(super) heaps: Vec<(Share<W>, Heap<W>)>,
    pub(super) cut: f64,
}

/// The laws of a die that is known to pass a test, and of one known to fail it.
type Sides<W> = [Rc<Table<W>>; 2];

impl<W: Weight> Solver<'_, W> {
    /// Some rows of a law, scaled up to be the whole.
    fn given(&mut self, law: &Table<W>, rows: &[usize]) -> Solved<Rc<Table<W>>> {
        let mut part = self.algebra.select(law, rows)?.with_cut(0.0);
        if !rows.is_empty() {
            let Share { weight, scale } = self.algebra.reciprocal(&W::sum(&part.weights))?;
            part.weights.iter_mut().for_each(|own| own.multiply(&weight));
            part.scale = scale;
            self.algebra.reduce(&mut part.weights, &mut part.scale);
        }
        Ok(Rc::new(part))
    }

    /// The law of the face that takes a rerolled die's place.
    pub(super) fn rerolled(&mut self, test: &FaceTest<W>, again: Again) -> Solved<Rc<Table<W>>> {
        let faces = &test.die.faces;
        match again {
            Again::Once => Ok(faces.clone()),
            Again::Until => self.given(faces, &test.split(faces).1),
            Again::ForEver => Err(Fault::EndlessReroll.into()),
        }
    }

    /// What all the extra dice from one explosion add. `passing` and `failing` are the two parts of
    /// what one of them adds, and `die_cut` is what its own law leaves open.
    pub(super) fn explosion(
        &mut self,
        passing: &Table<W>,
        failing: &Table<W>,
        die_cut: f64,
        limit: Option<i64>,
    ) -> Solved<Table<W>> {
        let chance = |part: &Table<W>| self.algebra.probability(&part.mass());
        let (goes_on, stops) = (chance(passing)?, chance(failing)?);
        let lost = die_cut + passing.cut + failing.cut;
        let needed = (self.tolerance.ln() / (-(stops + lost).min(1.0)).ln_1p()).min(1e18) as i64;
        let (depth, ends) = match limit {
            _ if passing.len() == 0 => (limit.map_or(1, |limit| limit.min(1)), true),
            Some(limit) if limit <= FOLLOWED_LIMIT.max(needed) || failing.len() == 0 => {
                (limit, true)
            }
            None if failing.len() == 0 && lost == 0.0 => return Err(Fault::EndlessExplosion.into()),
            _ => (needed, false),
        };
        if depth >= POOL_DICE {
            return Err(Fault::PoolTooLarge.into());
        }
        let mut chain = match ends {
            true => self.algebra.point(&vec![0; passing.width])?,
            false => {
                self.algebra.table(passing.width, vec![], vec![], Scale::default())?.with_cut(1.0)
            }
        };
        for _ in 0..depth {
            let longer = self.algebra.sum(passing, &chain)?;
            let parts = [(Share::certain(), failing), (Share::certain(), &longer)];
            chain = self.algebra.mix(passing.width, &parts)?.with_cut(lost + goes_on * chain.cut);
        }
        Ok(chain)
    }

    /// Takes a root through the rerolls and explosions that follow it.
    pub(super) fn throw_again(
        &mut self,
        question: &Question,
        root: usize,
        params: &[i64],
        heap: Heap<W>,
    ) -> Solved<Thrown<W>> {
        let die = heap.die.clone();
        let mut thrown = Thrown { view: root, heaps: vec![(Share::certain(), heap)], cut: 0.0 };
        while let Some(child) =
            question.children(thrown.view).find(|&c| question.views[c].stage.throws_again())
        {
            thrown.view = child;
            let Some(die) = &die else { continue };
            let view = &question.views[child];
            match view.stage {
                Stage::Reroll(test, again) => {
                    let test = FaceTest { die, test, params };
                    thrown
                        .heaps
                        .iter_mut()
                        .try_for_each(|(_, heap)| self.reroll(heap, &test, again))
                }
                Stage::Explode(test, limit) => {
                    let test = FaceTest { die, test, params };
                    self.explode_all(&mut thrown, &test, limit.map(|limit| params[limit]))
                }
                _ => Ok(()),
            }
            .map_err(|stop| stop.at(view.span))?;
        }
        Ok(thrown)
    }

    fn reroll(&mut self, heap: &mut Heap<W>, test: &FaceTest<W>, again: Again) -> Solved<()> {
        for (law, _) in &mut heap.unseen {
            let (passing, failing) = test.split(law);
            if !passing.is_empty() {
                let fresh =
                    (self.algebra.select(law, &passing)?.mass(), self.rerolled(test, again)?);
                let kept = (Share::certain(), Rc::new(self.algebra.select(law, &failing)?));
                let mut mixed = self.algebra.mix(1, &[kept, fresh])?.sorted();
                self.algebra.reduce(&mut mixed.weights, &mut mixed.scale);
                *law = Rc::new(mixed);
            }
        }
        let passes = |group: &mut (i64, u64)| test.passes(group.0);
        let count: u64 = heap.shown.extract_if(.., passes).map(|group| group.1).sum();
        if count > 0 {
            heap.add_unseen(&self.rerolled(test, again)?, count);
        }
        Ok(())
    }

    fn sides(&mut self, test: &FaceTest<W>, law: &Table<W>) -> Solved<(Sides<W>, [Table<W>; 2])> {
        let (passing, failing) = test.split(law);
        let counted = |rows: &[usize], counts: [i64; 2]| {
            let weight = W::sum(rows.iter().map(|&row| &law.weights[row]));
            let (values, weights) =
                if rows.is_empty() { (vec![], vec![]) } else { (counts.into(), vec![weight]) };
            self.algebra.table(2, values, weights, law.scale.clone())
        };
        let counts = [counted(&passing, [1, 0])?, counted(&failing, [0, 1])?];
        Ok(([self.given(law, &passing)?, self.given(law, &failing)?], counts))
    }

    /// Once it is known how many dice pass and how many fail, the dice of each sort are alike and
    /// independent again. So an exploded pool is a mixture over those numbers.
    fn explode_all(
        &mut self,
        thrown: &mut Thrown<W>,
        test: &FaceTest<W>,
        limit: Option<i64>,
    ) -> Solved<()> {
        let (die, passes) = (test.die, |face| test.passes(face));
        let can_explode = |heap: &Heap<W>| {
            heap.shown.iter().any(|group| passes(group.0))
                || heap.unseen.iter().any(|group| group.0.column(0).any(passes))
        };
        if limit.is_some_and(|limit| limit <= 0)
            || !thrown.heaps.iter().any(|case| can_explode(&case.1))
        {
            return Ok(());
        }
        let (extras, [passing, failing]) = self.sides(test, &die.faces)?;
        let chain = Rc::new(self.explosion(&passing, &failing, die.faces.cut, limit)?);
        for (share, heap) in std::mem::take(&mut thrown.heaps) {
            let chains =
                heap.shown.iter().filter(|group| passes(group.0)).map(|group| group.1).sum();
            let mut sorts = vec![(extras.to_vec(), self.algebra.power(&chain, chains)?)];
            for (law, count) in &heap.unseen {
                let (own, counts) = self.sides(test, law)?;
                let alike = Rc::ptr_eq(law, &die.faces);
                let laws = if alike { extras.to_vec() } else { [own, extras.clone()].concat() };
                let one = Rc::new(self.first_die(counts, &chain, alike, law.cut)?);
                sorts.push((laws, self.algebra.power(&one, *count)?));
            }
            self.add_cases(thrown, share, Heap { unseen: Vec::new(), ..heap }, &sorts)?;
        }
        Ok(())
    }

    /// How many passing and failing dice one first die leads to. Unless it is `alike` with the
    /// extra dice, it has two columns of its own before theirs.
    fn first_die(
        &self,
        [passing, failing]: [Table<W>; 2],
        chain: &Table<W>,
        alike: bool,
        cut: f64,
    ) -> Solved<Table<W>> {
        let (exploded, failing) = if alike {
            (self.algebra.sum(&passing, chain)?, failing)
        } else {
            (
                self.algebra.join(&passing, chain)?,
                self.algebra.join(&failing, &self.algebra.point(&[0, 0])?)?,
            )
        };
        let lost = chain.cut * self.algebra.probability(&passing.mass())?;
        let parts = [(Share::certain(), exploded), (Share::certain(), failing)];
        Ok(self.algebra.mix(parts[0].1.width, &parts)?.with_cut(cut + lost))
    }

    /// Adds a heap for each way that the numbers of dice may fall. Each sort has a table of how many
    /// dice follow each of some laws. Where that has no end, the least likely rows join the cut.
    fn add_cases(
        &mut self,
        thrown: &mut Thrown<W>,
        share: Share<W>,
        shown: Heap<W>,
        sorts: &[Sort<W>],
    ) -> Solved<()> {
        let mut counts = self.algebra.point(&[])?;
        for (_, table) in sorts {
            counts = self.algebra.join(&counts, table)?;
        }
        let (whole, chance) =
            (self.algebra.whole(&counts.scale)?, self.algebra.probability(&share)?);
        let endless = sorts.iter().fold(0.0, |cut, sort| either(cut, sort.1.cut));
        let negligible = if endless > 0.0 { self.tolerance / counts.len() as f64 } else { 0.0 };
        thrown.cut += chance * endless;
        self.algebra.make_room(
            (thrown.heaps.len() + counts.len()) as f64,
            64,
            counts.limbs() as f64,
        )?;
        self.spend(300 * counts.len())?;
        for (row, weight) in counts.rows() {
            if weight.over(&whole) < negligible {
                thrown.cut += chance * weight.over(&whole);
                continue;
            }
            let (mut share, mut heap) = (share.clone(), shown.clone());
            share.multiply(&Share { weight: weight.clone(), scale: counts.scale.clone() });
            for (law, &count) in sorts.iter().flat_map(|sort| &sort.0).zip(row) {
                heap.add_unseen(law, count as u64);
            }
            thrown.heaps.push((share, heap));
        }
        Ok(())
    }
}

type Sort<W> = (Vec<Rc<Table<W>>>, Rc<Table<W>>);
