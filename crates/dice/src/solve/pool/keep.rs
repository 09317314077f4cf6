//! The total of the highest or lowest few of a pool of like dice.
//!
//! Say the worst die kept shows some face, and `j` dice beat it. The total is that face for each
//! die kept, plus the margins of those `j`, which are independent. So the total's law is a sum over
//! `j` of powers of one margin's law, and Horner's rule gives it with one small product for each.

use super::tracker::{Roots, window};
use crate::code::End;
use crate::solve::algebra::{Table, Weight, any_of};
use crate::solve::meter::Solved;
use crate::solve::plan::{Query, Question, Stage};
use crate::solve::run::Solver;

/// Faces further apart than this, on average, are left to the sweep.
const WIDEST_GAP: u64 = 16;

/// How many dice the question totals and from which end, if that is all that it asks.
fn kept(question: &Question, params: &[i64], root: usize, size: i64) -> Option<(i64, End)> {
    let [ask] = question.asks[..] else { return None };
    if !matches!(ask.query, Query::Total(1)) || ask.view != question.views.len() - 1 {
        return None;
    }
    let (mut from, mut to) = (0, size);
    for (view, parent) in question.views[root + 1..].iter().zip(root..) {
        let (Stage::Keep { end, count, drop }, true) = (&view.stage, view.parent == Some(parent))
        else {
            return None;
        };
        let (first, last) = window(*end, params[*count], *drop, End::High, to - from);
        (from, to) = (from + first, from + last.min(to - from));
    }
    match (from, size - to) {
        _ if from == to => None,
        (0, _) => Some((to, End::High)),
        (_, 0) => Some((to - from, End::Low)),
        _ => None,
    }
}

/// The ways of choosing 0, 1, 2... of some dice, up to one fewer than `limit`.
fn choices<W: Weight>(dice: u64, limit: usize) -> Vec<W> {
    let mut ways = vec![W::one()];
    for count in 1..limit as u64 {
        let mut next = ways[ways.len() - 1].times(&W::of(dice + 1 - count));
        next.divide(&W::of(count));
        ways.push(next);
    }
    ways
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn total_of_kept(
        &mut self,
        question: &Question,
        params: &[i64],
        roots: &Roots<W>,
    ) -> Solved<Option<Table<W>>> {
        let [(root, heap)] = roots else { return Ok(None) };
        let (Some(die), [], [(law, dice)]) = (&heap.die, &heap.shown[..], &heap.unseen[..]) else {
            return Ok(None);
        };
        let Some((keep, end)) = kept(question, params, *root, *dice as i64) else {
            return Ok(None);
        };
        let mut faces: Vec<(i64, &W)> =
            law.rows().map(|(face, weight)| (die.value(face[0])[0], weight)).collect();
        if end == End::High {
            faces.reverse();
        }
        let (Some(&(best, _)), Some(&(worst, _))) = (faces.first(), faces.last()) else {
            return Ok(None);
        };
        let fits = best.checked_mul(keep).is_some() && worst.checked_mul(keep).is_some();
        if !fits || best.abs_diff(worst) > WIDEST_GAP * faces.len() as u64 {
            return Ok(None);
        }
        let faces: Vec<_> = faces
            .into_iter()
            .map(|(value, weight)| (best.abs_diff(value) as usize, weight))
            .collect();
        let (scale, cut) = (law.scale.pow(*dice), any_of(*dice, law.cut));
        let (length, limbs) =
            (keep as f64 * best.abs_diff(worst) as f64, self.algebra.limbs(&scale));
        self.algebra.make_room(3.0 * length, 1, limbs)?;
        let steps = length * (keep - 1) as f64 * (faces.len() as f64).powi(2) / 8.0;
        self.algebra.meter.foresee(
            if keep > 2 { steps * W::cost(limbs as usize / 4, 1) as f64 / 4.0 } else { 0.0 },
            0.0,
        )?;
        let mut totals = self.shortfalls(&faces, *dice, keep as usize)?;
        totals.iter_mut().for_each(|weight| weight.discount(1.0 - cut));
        let step = if end == End::High { -1 } else { 1 };
        let table = self.algebra.polynomial(
            totals,
            |shortfall| best * keep + step * shortfall as i64,
            scale,
        )?;
        Ok(Some(table.with_cut(cut)))
    }

    /// The weight of each shortfall from the best total. Faces come best first, each with its own.
    fn shortfalls(&self, faces: &[(usize, &W)], dice: u64, keep: usize) -> Solved<Vec<W>> {
        let meter = &self.algebra.meter;
        let mut from = vec![W::zero(); faces.len() + 1];
        for (index, face) in faces.iter().enumerate().rev() {
            from[index] = W::sum([&from[index + 1], face.1]);
        }
        let mut totals = vec![W::zero(); keep * faces[faces.len() - 1].0 + 1];
        let mut better = W::zero();
        for (index, &(shortfall, hit)) in faces.iter().enumerate() {
            let mut margins = vec![W::zero(); shortfall + 1];
            for &(own, weight) in &faces[..index] {
                margins[shortfall - own] = weight.among(&better);
            }
            let beating = match index {
                0 => vec![W::one()],
                // Whole numbers get the weight of the better faces from the margins.
                _ if W::EXACT => choices(dice, keep),
                _ => W::deal(dice, &better, &from[index], keep as u64, meter)?,
            };
            let filling =
                W::all_but(dice - keep as u64, keep as u64, [hit, &from[index + 1]], meter)?;
            let mut sum = Vec::new();
            for (count, ways) in beating.iter().enumerate().take(keep).rev() {
                if sum.is_empty() {
                    sum.push(W::zero());
                } else {
                    W::convolve_in_place(&mut sum, &margins, meter)?;
                }
                sum[0].add_product(ways, &filling[keep - count - 1]);
            }
            for (margin, weight) in sum.iter().enumerate() {
                totals[keep * shortfall - margin].add(weight);
            }
            meter.spend(20 * (sum.len() + margins.len()))?;
            better.add(hit);
        }
        Ok(totals)
    }
}
