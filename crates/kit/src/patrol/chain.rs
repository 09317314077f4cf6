//! A chain of markers, and where one of them stops when it is sent toward a place.

use sandtable_table::{Length, Point};

use crate::plane::nearest_along;

/// A chain may hold, break and hold again along a line, so the line is searched in steps this long.
const STEP: Length = Length::mils(250);

/// Markers that must stay joined, each within a link of another.
pub struct Chain {
    /// Where each is.
    pub markers: Vec<Point>,
    /// The longest link.
    pub link: Length,
}

/// Why a marker goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It is where it was sent.
    Arrived,
    /// Its move is spent.
    Reach,
    /// It has come as near to an enemy as it may.
    Lock,
    /// Its chain would break.
    Chain,
}

impl Chain {
    /// Whether a run of links joins every marker to the first.
    pub fn is_whole(&self) -> bool {
        let (mut left, mut joined) = (self.markers.clone(), Vec::new());
        joined.extend(left.pop());
        while let Some(last) = joined.pop() {
            joined.extend(left.extract_if(.., |it| it.distance(last) <= self.link));
        }
        left.is_empty()
    }

    /// Where a marker ends that goes at most `reach` toward a goal, and stops at `lock` from any enemy.
    pub fn course(
        mut self,
        marker: usize,
        (goal, reach): (Point, Length),
        (enemies, lock): (&[Point], Length),
    ) -> (Point, Stop) {
        let from = self.markers[marker];
        let at = |gone: Length| from.toward(goal, gone);
        let (mut gone, mut stop) = (from.distance(goal), Stop::Arrived);
        if gone > reach {
            (gone, stop) = (reach, Stop::Reach);
        }
        for &enemy in enemies {
            let locks = |gone| at(gone).distance(enemy) <= lock;
            let nearest = nearest_along(from, goal, enemy).min(gone);
            if let Some(locked) = [nearest, gone].into_iter().find(|&gone| locks(gone)) {
                (gone, stop) = (boundary(locked, Length::ZERO, locks), Stop::Lock);
            }
        }
        let mut holds = |gone| {
            self.markers[marker] = at(gone);
            self.is_whole()
        };
        while gone > Length::ZERO && !holds(gone) {
            let back = (gone - STEP).max(Length::ZERO);
            gone = if holds(back) { boundary(back, gone, &mut holds) } else { back };
            stop = Stop::Chain;
        }
        (at(gone), stop)
    }
}

/// The last length that passes the test, on the way from one that does to one that does not.
fn boundary(mut passes: Length, mut fails: Length, mut test: impl FnMut(Length) -> bool) -> Length {
    while (passes - fails).as_mils().abs() > 1 {
        let middle = (passes + fails) / 2;
        *(if test(middle) { &mut passes } else { &mut fails }) = middle;
    }
    passes
}
