//! Solves a real cycle, by taking its states out one at a time.
//!
//! Each move into the state taken out is replaced by moves to wherever that state leads. The pivot
//! is the sum of the state's ways out, not one minus its way back, so nothing is ever subtracted and
//! floats stay accurate (Grassmann, Taksar and Heyman). Whole numbers stay small because each step
//! can be divided exactly by the pivot before (Bareiss).

use super::{Algebra, Weight};
use crate::solve::meter::{Cause, Lease, Solved};

/// The most visits that floats are trusted to count.
const MOST_VISITS: f64 = 1e250;

/// One state's moves, by the rank of their target. The rank after the last is the way out, and any
/// after that are what the state gains by leaving.
struct Line<W> {
    moves: Vec<(u32, W)>,
    /// How many states had been taken out when it was last scaled.
    age: usize,
    room: Lease,
}

/// The last line is what flows in from outside.
pub(in crate::solve) struct Elimination<'a, W> {
    algebra: &'a mut Algebra<W>,
    lines: Vec<Line<W>>,
    /// What lines are scaled by after each number of steps. With floats, always one.
    scalings: Vec<W>,
    /// For each state taken out: its pivot, and the lines that then led into it.
    taken: Vec<(W, Vec<(usize, W)>)>,
    room: Lease,
}

fn bytes<K, W: Weight>(entries: &[(K, W)]) -> usize {
    entries.iter().map(|entry| 8 + W::bytes(entry.1.limbs())).sum()
}

impl<'a, W: Weight> Elimination<'a, W> {
    /// Takes every state out, in order. No line has a move to itself. The moves onward from each state
    /// are kept only `for_worths`.
    pub(in crate::solve) fn of(
        algebra: &'a mut Algebra<W>,
        lines: Vec<Vec<(u32, W)>>,
        for_worths: bool,
    ) -> Solved<Self> {
        let line = |mut moves: Vec<(u32, W)>| -> Solved<Line<W>> {
            algebra.meter.spend(100 + 30 * moves.len())?;
            moves.retain(|entry| !entry.1.is_zero());
            moves.sort_unstable_by_key(|entry| entry.0);
            moves.dedup_by(|later, kept| {
                (later.0 == kept.0).then(|| kept.1.add(&later.1)).is_some()
            });
            Ok(Line { room: algebra.meter.lease(bytes(&moves))?, moves, age: 0 })
        };
        let (lines, room) =
            (lines.into_iter().map(line).collect::<Solved<_>>()?, algebra.meter.empty_lease());
        let mut elimination =
            Self { algebra, lines, scalings: vec![W::one()], taken: Vec::new(), room };
        elimination.take_all_out(for_worths).map(|()| elimination)
    }

    fn take_all_out(&mut self, keeps_lines: bool) -> Solved<()> {
        let count = self.lines.len() - 1;
        // Each line waits on its first move, which is the next of its targets to be taken out.
        let mut waiting = vec![Vec::new(); count + 1];
        let first =
            |line: &Line<W>| line.moves.first().map_or(count, |entry| count.min(entry.0 as usize));
        self.lines.iter().enumerate().for_each(|(index, line)| waiting[first(line)].push(index));
        for state in 0..count {
            self.bring_up_to_date(state)?;
            let mut onward = std::mem::take(&mut self.lines[state].moves);
            let pivot = W::sum(
                onward.iter().filter(|entry| entry.0 as usize <= count).map(|entry| &entry.1),
            );
            if !W::EXACT {
                let share = self.algebra.reciprocal(&pivot)?;
                onward.iter_mut().for_each(|entry| entry.1.multiply(&share.weight));
            }
            let (scaling, mut sources) =
                (if W::EXACT { pivot.clone() } else { W::one() }, Vec::new());
            for source in
                std::mem::take(&mut waiting[state]).into_iter().filter(|&line| line > state)
            {
                self.bring_up_to_date(source)?;
                sources.push((source, self.reroute(source, &onward, &scaling)?));
                waiting[first(&self.lines[source])].push(source);
            }
            match keeps_lines {
                true => self.lines[state].moves = onward,
                false => self.lines[state].room.resize(0)?,
            }
            self.room.grow(bytes(&sources) + 2 * W::bytes(pivot.limbs()))?;
            self.taken.push((pivot, sources));
            self.scalings.push(scaling);
        }
        Ok(())
    }

    /// Lines that a step does not touch are only scaled by it, which can wait until they are used.
    fn bring_up_to_date(&mut self, index: usize) -> Solved<()> {
        let (line, now) = (&mut self.lines[index], self.taken.len());
        if W::EXACT && line.age < now {
            let (then, scaling) = (&self.scalings[line.age], &self.scalings[now]);
            for (_, weight) in &mut line.moves {
                self.algebra
                    .meter
                    .spend(40 + 3 * W::cost(weight.limbs() + then.limbs(), scaling.limbs()))?;
                weight.multiply(scaling);
                weight.divide(then);
            }
        }
        line.age = now;
        Ok(())
    }

    /// Replaces a line's first move by the moves onward from its target, and gives its weight.
    fn reroute(&mut self, index: usize, onward: &[(u32, W)], scaling: &W) -> Solved<W> {
        let (line, before) = (&mut self.lines[index], &self.scalings[self.taken.len()]);
        let mut own = std::mem::take(&mut line.moves).into_iter().peekable();
        let inward = own.next().map_or_else(W::zero, |entry| entry.1);
        let each = if W::EXACT { 60 + 4 * W::cost(inward.limbs(), scaling.limbs()) } else { 4 };
        self.algebra.meter.spend(60 + (own.len() + onward.len()) * each)?;
        line.moves.reserve(own.len().max(onward.len()) + 2);
        let scaled = |(target, mut weight): (u32, W)| {
            weight.multiply(scaling);
            (target, weight)
        };
        for (target, weight) in onward.iter().filter(|entry| entry.0 as usize != index) {
            while let Some(entry) = own.next_if(|entry| entry.0 < *target) {
                line.moves.push(scaled(entry));
            }
            let mut entry =
                own.next_if(|entry| entry.0 == *target).map_or((*target, W::zero()), scaled);
            entry.1.add_product(&inward, weight);
            line.moves.push(entry);
        }
        line.moves.extend(own.map(scaled));
        if W::EXACT {
            line.moves.iter_mut().for_each(|entry| entry.1.divide(before));
        }
        line.age += 1;
        line.room.resize(bytes(&line.moves))?;
        Ok(inward)
    }

    /// The mean of each of so many gains from each state on, and what they are all over.
    pub(in crate::solve) fn worths(mut self, gains: usize) -> Solved<(Vec<W>, W)> {
        let count = self.taken.len();
        let (mut worths, whole) = (vec![W::zero(); count * gains], &self.scalings[count]);
        for (state, gain) in
            (0..count).rev().flat_map(|state| (0..gains).map(move |gain| (state, gain)))
        {
            let mut total = W::zero();
            for (target, weight) in &self.lines[state].moves {
                let worth = match *target as usize {
                    target if target < count => &worths[target * gains + gain],
                    target if target == count + 1 + gain => whole,
                    _ => continue,
                };
                self.algebra.meter.spend(3 * W::cost(worth.limbs(), weight.limbs()))?;
                total.add_product(worth, weight);
            }
            if W::EXACT {
                total.divide(&self.taken[state].0);
            }
            self.room.grow(W::bytes(total.limbs()))?;
            worths[state * gains + gain] = total;
        }
        Ok((worths, whole.clone()))
    }

    /// Puts the states back, last first. Gives each one's visits, and what they are over.
    pub(in crate::solve) fn visits(mut self) -> Solved<(Vec<W>, W)> {
        let count = self.taken.len();
        let mut visits = vec![W::zero(); count + 1];
        visits[count] = self.scalings[count].clone();
        for (state, (pivot, sources)) in self.taken.iter().enumerate().rev() {
            let mut total = W::zero();
            for (source, weight) in sources {
                self.algebra.meter.spend(W::cost(visits[*source].limbs(), weight.limbs()))?;
                total.add_product(&visits[*source], weight);
            }
            self.algebra.meter.spend(2 * W::cost(total.limbs(), pivot.limbs()))?;
            total.divide(pivot);
            if !W::EXACT && total.over(&W::one()) > MOST_VISITS {
                return Err(Cause::Imprecise.stop());
            }
            self.room.grow(W::bytes(total.limbs()))?;
            visits[state] = total;
        }
        let divisor = visits.remove(count);
        Ok((visits, divisor))
    }
}
