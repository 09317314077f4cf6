//! Where a marker stops when it is sent toward a place.

use sandtable_table::{Length, Point};

use crate::missions::geometry::nearest_along;
use crate::missions::situation::Situation;
use crate::missions::{Role, Umpire};

/// A chain may hold, break and hold again along a line, so the line is searched in steps this long.
const STEP: Length = Length::mils(250);

/// One move of one marker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub marker: usize,
    pub from: Point,
    pub to: Point,
    pub stop: Stop,
}

/// Why a marker goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Arrived,
    Reach,
    Lock,
    Chain,
}

impl Umpire {
    /// The course of a marker that is not locked, toward a goal on the table.
    pub(crate) fn course(&self, now: &Situation, role: Role, marker: usize, goal: Point) -> Course {
        let mut markers = now.forces[role].markers.clone();
        let from = markers[marker].at;
        let at = |gone: Length| from.toward(goal, gone);
        let (mut gone, mut stop) = (from.distance(goal), Stop::Arrived);
        if gone > self.settings.patrol_move {
            (gone, stop) = (self.settings.patrol_move, Stop::Reach);
        }
        for enemy in &now.forces[role.enemy()].markers {
            let locks = |gone| at(gone).distance(enemy.at) <= self.settings.lock_distance;
            let nearest = nearest_along(from, goal, enemy.at).min(gone);
            if let Some(locked) = [nearest, gone].into_iter().find(|&gone| locks(gone)) {
                (gone, stop) = (boundary(locked, Length::ZERO, locks), Stop::Lock);
            }
        }
        let mut holds = |gone| {
            markers[marker].at = at(gone);
            self.stray(&markers).is_none()
        };
        while gone > Length::ZERO && !holds(gone) {
            let back = (gone - STEP).max(Length::ZERO);
            gone = if holds(back) { boundary(back, gone, &mut holds) } else { back };
            stop = Stop::Chain;
        }
        Course { marker, from, to: at(gone), stop }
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
