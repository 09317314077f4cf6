//! Denominators by number, so that a state's costs one word, and combining two costs one look-up.

use rustc_hash::FxHashMap;

use super::forks::Odds;
use crate::solve::algebra::{Algebra, Scale, Weight};
use crate::solve::meter::{Lease, Solved};

/// The number of the denominator 1, which is the only one with floats.
pub(super) const ONE: u32 = 0;

pub(super) struct Scales<W> {
    all: Vec<Scale>,
    numbers: FxHashMap<Scale, u32>,
    covers: FxHashMap<(u32, u32), u32>,
    products: FxHashMap<(u32, u32), u32>,
    lifts: FxHashMap<(u32, u32), W>,
    /// Those of the odds that have been met, by their numbers.
    of_odds: Vec<Option<u32>>,
    room: Lease,
}

impl<W: Weight> Scales<W> {
    pub(super) fn new(algebra: &Algebra<W>) -> Self {
        let (covers, products, lifts, of_odds) = Default::default();
        let (all, room) = (vec![Scale::default()], algebra.meter.empty_lease());
        Self {
            all,
            numbers: FxHashMap::from_iter([(Scale::default(), ONE)]),
            covers,
            products,
            lifts,
            of_odds,
            room,
        }
    }

    pub(super) fn get(&self, number: u32) -> &Scale {
        &self.all[number as usize]
    }

    pub(super) fn number(&mut self, scale: Scale) -> Solved<u32> {
        self.room.grow(60 + 32 * scale.bases())?;
        self.room.meter.spend(100 + 20 * scale.bases())?;
        Ok(*self.numbers.entry(scale).or_insert_with_key(|scale| {
            self.all.push(scale.clone());
            self.all.len() as u32 - 1
        }))
    }

    /// What some odds divide by: all their ways, or only those that are `fresh`.
    #[inline]
    pub(super) fn of_odds(
        &mut self,
        all: &[Odds<W>],
        odds: u32,
        fresh: bool,
        algebra: &mut Algebra<W>,
    ) -> Solved<u32> {
        self.of_odds.resize(all.len(), None);
        if let Some(number) = self.of_odds[odds as usize] {
            return Ok(number);
        }
        let own = &all[odds as usize];
        let scale = if fresh { own.fresh.clone() } else { algebra.reciprocal(&own.total)?.scale };
        let number = if scale.is_one() { ONE } else { self.number(scale)? };
        self.of_odds[odds as usize] = Some(number);
        Ok(number)
    }

    /// A multiple of both.
    #[inline(always)]
    pub(super) fn cover(&mut self, a: u32, b: u32) -> Solved<u32> {
        if a == b || a.min(b) == ONE { Ok(a.max(b)) } else { self.cover_unlike(a, b) }
    }

    fn cover_unlike(&mut self, a: u32, b: u32) -> Solved<u32> {
        if let Some(&both) = self.covers.get(&(a, b)) {
            return Ok(both);
        }
        let mut both = self.get(a).clone();
        both.cover(self.get(b));
        self.number(both).inspect(|&both| _ = self.covers.insert((a, b), both))
    }

    #[inline]
    pub(super) fn times(&mut self, a: u32, b: u32) -> Solved<u32> {
        if a.min(b) == ONE {
            return Ok(a.max(b));
        }
        if let Some(&product) = self.products.get(&(a, b)) {
            return Ok(product);
        }
        self.number(self.get(a).times(self.get(b)))
            .inspect(|&it| _ = self.products.insert((a, b), it))
    }

    /// A weight over one denominator, as one over a multiple of it.
    #[inline]
    pub(super) fn lifted(
        &mut self,
        weight: &W,
        from: u32,
        to: u32,
        algebra: &Algebra<W>,
    ) -> Solved<W> {
        if from == to {
            return Ok(weight.clone());
        }
        if !self.lifts.contains_key(&(from, to)) {
            let lift = algebra.lift(self.get(from), self.get(to))?;
            self.room.grow(30 + W::bytes(lift.limbs()))?;
            self.lifts.insert((from, to), lift);
        }
        let lift = &self.lifts[&(from, to)];
        self.room.meter.spend(20 + W::cost(weight.limbs(), lift.limbs()))?;
        Ok(weight.times(lift))
    }
}
