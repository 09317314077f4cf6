//! Lists, and pools of unlike dice, as the roller and the solver both hold them.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::code::End;
use crate::fault::{self, Fault};
use crate::limits::OPTIONS;

/// How an item was thrown, so that it can be thrown again.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Origin {
    #[default]
    NoDie,
    Sides(i64),
    /// Any other die of the program, with the values that its body reads.
    Special(Arc<(u32, Vec<Value>)>),
}

/// Items that are alike and side by side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Run {
    pub(crate) value: i64,
    pub(crate) origin: Origin,
    pub(crate) count: i64,
}

/// No run is empty or like its neighbour, so equal lists are written alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct List(Vec<Run>);

/// As words are put in order, item by item.
impl Ord for List {
    fn cmp(&self, other: &Self) -> Ordering {
        let [own, other] = [self, other].map(|list| {
            list.0
                .iter()
                .flat_map(|run| std::iter::repeat_n((run.value, &run.origin), run.count as usize))
        });
        own.cmp(other)
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An argument, an answer, or what a name holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    Number(i64),
    List(List),
}

impl Run {
    pub(crate) fn plain(value: i64, count: i64) -> Self {
        Self { value, origin: Origin::NoDie, count }
    }

    #[inline(always)]
    fn with_count(&self, count: i64) -> Self {
        Self { count, ..self.clone() }
    }

    #[inline(always)]
    fn is_like(&self, other: &Self) -> bool {
        self.value == other.value && self.origin == other.origin
    }
}

impl FromIterator<Run> for List {
    fn from_iter<I: IntoIterator<Item = Run>>(runs: I) -> Self {
        let runs = runs.into_iter();
        let mut list = Self::with_room(runs.size_hint().1.unwrap_or(0));
        runs.for_each(|run| list.push(run));
        list
    }
}

impl List {
    pub(crate) fn with_room(runs: usize) -> Self {
        Self(Vec::with_capacity(runs))
    }

    pub(crate) fn numbers(low: i64, high: i64) -> Result<Self, Fault> {
        fault::pool_size(high.saturating_sub(low).saturating_add(1).max(0))?;
        Ok((low..=high).map(|value| Run::plain(value, 1)).collect())
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.0
    }

    pub(crate) fn size(&self) -> i64 {
        self.0.iter().map(|run| run.count).sum()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|run| std::iter::repeat_n(run.value, run.count as usize))
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, run: Run) {
        match self.0.last_mut() {
            _ if run.count == 0 => {}
            Some(last) if last.is_like(&run) => last.count += run.count,
            _ => self.0.push(run),
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        other.0.iter().for_each(|run| self.push(run.clone()));
    }

    pub(crate) fn is_sorted(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.value < b.value || a <= b)
    }

    /// Lowest first; of equal values, the smaller die first.
    pub(crate) fn sorted(mut self) -> Self {
        if self.0.is_sorted_by(|a, b| a.value < b.value) {
            return self;
        }
        self.0.sort_unstable();
        self.0.dedup_by(|later, kept| {
            kept.is_like(later).then(|| kept.count += later.count).is_some()
        });
        self
    }

    /// The same values, with no memory of their dice.
    pub(crate) fn plain(&self) -> Self {
        self.0.iter().map(|run| Run::plain(run.value, run.count)).collect()
    }

    pub(crate) fn repeated(&self, times: i64) -> Result<Self, Fault> {
        fault::not_negative(fault::ITEM_COUNT, times)?;
        fault::pool_size(times.saturating_mul(self.size()))?;
        Ok(match &self.0[..] {
            [] => Self::default(),
            [run] => [run.with_count(run.count * times)].into_iter().collect(),
            runs => (0..times).flat_map(|_| runs).cloned().collect(),
        })
    }

    /// The items that pass a test, and the others.
    pub(crate) fn part(&self, passes: impl Fn(i64) -> bool) -> [Self; 2] {
        [true, false]
            .map(|side| self.0.iter().filter(|run| passes(run.value) == side).cloned().collect())
    }

    /// The first so many items, and the rest.
    fn split_at(&self, mut count: i64) -> [Self; 2] {
        let [mut first, mut rest] = [Self::default(), Self::default()];
        for run in &self.0 {
            let taken = run.count.min(count);
            first.push(run.with_count(taken));
            rest.push(run.with_count(run.count - taken));
            count -= taken;
        }
        [first, rest]
    }

    /// So many items from one end of a sorted list, and the others.
    pub(crate) fn keep(&self, end: End, count: i64) -> [Self; 2] {
        if end == End::Low {
            return self.split_at(count);
        }
        let [rest, kept] = self.split_at((self.size() - count).max(0));
        [kept, rest]
    }

    /// The item at a place, counting from 1.
    pub(crate) fn at(&self, place: i64) -> Result<i64, Fault> {
        let mut ends = self.0.iter().scan(0, |end, run| {
            *end += run.count;
            Some((*end, run.value))
        });
        let found = ends.find(|it| place >= 1 && place <= it.0);
        found.map(|it| it.1).ok_or_else(|| Fault::NoItem(place, self.size()))
    }

    /// Without the item at a place, counting from 1, which it must have.
    pub(crate) fn without_place(&self, mut place: i64) -> Self {
        let run = self.0.iter().position(|run| {
            place -= run.count;
            place <= 0
        });
        run.map_or_else(|| self.clone(), |run| self.less_one_of(run))
    }

    /// Without one item of a run.
    pub(crate) fn less_one_of(&self, run: usize) -> Self {
        let mut less = self.clone();
        less.0[run].count -= 1;
        if less.0[run].count == 0 { less.0.into_iter().collect() } else { less }
    }

    /// With a value put in after so many items.
    pub(crate) fn with(&self, after: i64, value: i64) -> Self {
        let [mut first, rest] = self.split_at(after);
        first.push(Run::plain(value, 1));
        first.append(&rest);
        first
    }

    /// Takes one item out for each of the others, and gives those taken and those left. The very
    /// same die is taken if it is there, and otherwise the first with its value.
    pub(crate) fn take(&self, others: &Self) -> [Self; 2] {
        let mut left: smallvec::SmallVec<[i64; 16]> = self.0.iter().map(|run| run.count).collect();
        for other in &others.0 {
            let mut owed = other.count;
            for exactly in [true, false] {
                if owed == 0 {
                    break;
                }
                for (run, left) in self.0.iter().zip(&mut left) {
                    if run.value == other.value && (!exactly || run.origin == other.origin) {
                        let taken = owed.min(*left);
                        (*left, owed) = (*left - taken, owed - taken);
                    }
                }
            }
        }
        let runs = || self.0.iter().zip(&left);
        [
            runs().map(|(run, left)| run.with_count(run.count - left)).collect(),
            runs().map(|(run, &left)| run.with_count(left)).collect(),
        ]
    }

    /// Every different handful of a sorted list, the smallest first. If it has fewer items than the
    /// fewest asked for, there is one handful, of them all.
    pub(crate) fn handfuls(&self, fewest: i64, most: i64) -> Result<Vec<Self>, Fault> {
        if most < fewest.max(0) {
            return Err(Fault::NoOption(fewest, most));
        }
        let (mut found, size) = (Vec::new(), self.size());
        let mut counts = vec![0; self.0.len()];
        for wanted in fewest.clamp(0, size)..=most.min(size) {
            let mut refill = Some((0, wanted));
            while let Some((from, mut owed)) = refill {
                for (count, run) in counts.iter_mut().zip(&self.0).skip(from) {
                    *count = owed.min(run.count);
                    owed -= *count;
                }
                found.push(self.0.iter().zip(&counts).map(|(run, &n)| run.with_count(n)).collect());
                if found.len() > OPTIONS || found.len() * counts.len() > 20 * OPTIONS {
                    return Err(Fault::TooManyOptions);
                }
                // The last run that can hand an item on to the runs after it does so.
                let (mut taken, mut room) = (0, 0);
                refill = (0..counts.len()).rev().find_map(|at| {
                    if counts[at] > 0 && room > taken {
                        counts[at] -= 1;
                        return Some((at + 1, taken + 1));
                    }
                    (taken, room) = (taken + counts[at], room + self.0[at].count);
                    None
                });
            }
        }
        Ok(found)
    }
}
