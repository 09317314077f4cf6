//! What a sweep must remember about the dice that it has dealt so far, as one row of numbers.

use smallvec::SmallVec;

use super::{Heap, PoolCache};
use crate::arithmetic::Binary;
use crate::code::End;
use crate::solve::algebra::{Row, Weight};
use crate::solve::meter::Solved;
use crate::solve::plan::{Query, Question, Stage};

pub(super) const UNBOUNDED: i64 = i64::MAX;

/// The views that the sweep starts from, with their dice.
pub(super) type Roots<W> = [(usize, Heap<W>)];

pub(super) struct Tracker<'a> {
    params: &'a [i64],
    question: &'a Question,
    /// Whether the sweep goes from the lowest face up.
    pub(super) rising: bool,
    views: Vec<Watch>,
    /// The first column of each ask.
    columns: Vec<usize>,
    pub(super) width: usize,
}

#[derive(Clone, Default)]
struct Watch {
    /// The index of its root.
    root: usize,
    children: SmallVec<[usize; 2]>,
    /// The asks that look at it.
    asks: SmallVec<[usize; 2]>,
    /// For keeping: the ranks in the parent that get through, and the column that counts them.
    window: (i64, i64),
    column: usize,
}

/// The ranks that a `highest` or `lowest` lets through, counted from the `start` end.
pub(super) fn window(end: End, count: i64, drop: bool, start: End, size: i64) -> (i64, i64) {
    let count = count.clamp(0, size);
    match (end == start, drop) {
        (true, false) => (0, count),
        (true, true) => (count, UNBOUNDED),
        (false, false) => (size - count, UNBOUNDED),
        (false, true) => (0, size - count),
    }
}

/// Starting from the low end helps if that is where the dice that matter are. Pairing off, lists
/// and keeping from a pool of unknown size all count from the top.
fn is_best_rising(question: &Question) -> bool {
    let stages = || question.views.iter().map(|view| &view.stage);
    let first_keep = stages().find_map(|stage| match stage {
        Stage::Keep { end, drop, .. } => Some((*end == End::Low) != *drop),
        _ => None,
    });
    let asks = || question.asks.iter().map(|ask| ask.query);
    match first_keep {
        _ if asks().any(|query| matches!(query, Query::Beats(_) | Query::Hold)) => false,
        Some(low) => low && !stages().any(|stage| matches!(stage, Stage::Only(_))),
        None => asks().all(|query| matches!(query, Query::Extreme(End::Low))),
    }
}

impl<'a> Tracker<'a> {
    /// The columns before `first` are the sweep's own.
    pub(super) fn new<W: Weight>(
        question: &'a Question,
        params: &'a [i64],
        roots: &Roots<W>,
        first: usize,
    ) -> Self {
        let (rising, views) =
            (is_best_rising(question), vec![Watch::default(); question.views.len()]);
        let mut tracker =
            Self { params, question, rising, views, columns: Vec::new(), width: first };
        for (root, (view, heap)) in roots.iter().enumerate() {
            tracker.watch(*view, root, heap.size() as i64);
        }
        for (index, ask) in question.asks.iter().enumerate() {
            tracker.views[ask.view].asks.push(index);
            tracker.columns.push(tracker.width);
            tracker.width += match ask.query {
                Query::Beats(other) => {
                    tracker.views[other].asks.extend((other != ask.view).then_some(index));
                    3
                }
                Query::LargestSet | Query::Hold => 2,
                query => query.width(),
            };
        }
        tracker
    }

    /// `size` is only an upper bound below an `only`, where nothing counts from the far end.
    fn watch(&mut self, view: usize, root: usize, mut size: i64) {
        if let Stage::Keep { end, count, drop } = self.question.views[view].stage {
            let (from, to) = window(end, self.params[count], drop, self.start(), size);
            (self.views[view].window, self.views[view].column) = ((from, to), self.width);
            self.width += 1;
            size = to.min(size) - from;
        }
        self.views[view].root = root;
        for child in self.question.children(view) {
            self.views[view].children.push(child);
            self.watch(child, root, size);
        }
    }

    fn start(&self) -> End {
        if self.rising { End::Low } else { End::High }
    }

    pub(super) fn first_row<W: Weight>(
        &self,
        roots: &Roots<W>,
        pool_cache: &mut PoolCache<W>,
    ) -> Solved<Row> {
        let mut row = Row::from_elem(0, self.width);
        for (ask, &column) in self.question.asks.iter().zip(&self.columns) {
            if let Query::Hold = ask.query {
                row[column] = pool_cache.empty_list(&roots[self.views[ask.view].root].1)?;
            }
        }
        Ok(row)
    }

    /// The root whose dice of one value are best dealt last, since they then need no remembering.
    pub(super) fn last_root(&self) -> Option<usize> {
        let beats = self.question.asks.iter().find(|ask| matches!(ask.query, Query::Beats(_)))?;
        Some(self.views[beats.view].root)
    }

    /// How many dice of this value would leave nothing below a view wanting any more dice.
    pub(super) fn enough(&self, view: usize, value: i64, row: &[i64]) -> i64 {
        let watch = &self.views[view];
        let asks = watch.asks.iter().map(|&ask| match self.question.asks[ask].query {
            Query::Extreme(end) if end == self.start() => 1 - row[self.columns[ask] + 1],
            _ => UNBOUNDED,
        });
        let children = watch.children.iter().map(|&child| {
            let Watch { window: (from, to), column, .. } = self.views[child];
            match (self.enough(child, value, row), &self.question.views[child].stage) {
                (0, _) => 0,
                (_, Stage::Only(test)) if !test.passes(value, self.params) => UNBOUNDED,
                (wanted, Stage::Keep { .. }) => {
                    let to_window_end = if to == UNBOUNDED { to } else { to - row[column] };
                    wanted.saturating_add((from - row[column]).max(0)).min(to_window_end)
                }
                (wanted, _) => wanted,
            }
        });
        asks.chain(children).max().unwrap_or(0)
    }

    /// Notes that some dice of one value enter a view.
    #[inline]
    pub(super) fn place(
        &self,
        view: usize,
        value: &[i64],
        count: i64,
        row: &mut [i64],
    ) -> Solved<()> {
        if count == 0 {
            return Ok(());
        }
        let watch = &self.views[view];
        for &ask in &watch.asks {
            self.note(ask, view, value, count, &mut row[self.columns[ask]..])?;
        }
        if watch.children.is_empty() { Ok(()) } else { self.pass_down(watch, value, count, row) }
    }

    /// Places those of a view's new dice that reach each view below it.
    fn pass_down(&self, watch: &Watch, value: &[i64], count: i64, row: &mut [i64]) -> Solved<()> {
        for &child in &watch.children {
            let through = match self.question.views[child].stage {
                Stage::Only(test) if test.passes(value[0], self.params) => count,
                Stage::Only(_) => 0,
                _ => {
                    let Watch { window: (from, to), column, .. } = self.views[child];
                    let (before, after) = (row[column], row[column] + count);
                    row[column] = after.min(if to == UNBOUNDED { from } else { to });
                    (after.min(to) - before.max(from)).max(0)
                }
            };
            self.place(child, value, through, row)?;
        }
        Ok(())
    }

    #[inline]
    fn note(
        &self,
        ask: usize,
        view: usize,
        value: &[i64],
        count: i64,
        cells: &mut [i64],
    ) -> Solved<()> {
        let ask = self.question.asks[ask];
        match ask.query {
            Query::Total(_) => {
                for (total, &value) in cells.iter_mut().zip(value) {
                    *total = Binary::Add.apply(*total, Binary::Multiply.apply(value, count)?)?;
                }
            }
            Query::Size => cells[0] += count,
            Query::Count(test) => cells[0] += count * i64::from(test.passes(value[0], self.params)),
            Query::Extreme(end) if cells[1] == 0 || end != self.start() => {
                (cells[0], cells[1]) = (value[0], 1)
            }
            Query::Extreme(_) => {}
            Query::LargestSet | Query::Hold => cells[1] += count,
            // The cells are the wins, the lead in strictly higher dice, and own dice of this value.
            Query::Beats(other) => {
                if view == other {
                    cells[0] += cells[1].clamp(0, count);
                    cells[1] -= count;
                }
                if view == ask.view {
                    cells[2] += count;
                }
            }
        }
        Ok(())
    }

    /// Notes that all the dice of one value have been dealt. `faces` has each root's face for it.
    #[inline]
    pub(super) fn end_value<W: Weight>(
        &self,
        faces: &[i64],
        row: &mut [i64],
        pool_cache: &mut PoolCache<W>,
    ) -> Solved<()> {
        for (ask, &column) in self.question.asks.iter().zip(&self.columns) {
            let cells = &mut row[column..];
            match ask.query {
                Query::LargestSet => cells[0] = cells[0].max(std::mem::take(&mut cells[1])),
                Query::Beats(_) => cells[1] += std::mem::take(&mut cells[2]),
                Query::Hold if cells[1] > 0 => {
                    let face = faces[self.views[ask.view].root];
                    cells[0] = pool_cache.list(cells[0], face, std::mem::take(&mut cells[1]))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn answers(&self, row: &[i64]) -> Row {
        let asks = self.question.asks.iter().zip(&self.columns);
        asks.flat_map(|(ask, &column)| &row[column..column + ask.query.width()]).copied().collect()
    }
}
