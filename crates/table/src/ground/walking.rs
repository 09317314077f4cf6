//! The shortest walk inside one region: straight if it can be, otherwise from corner to corner.

use std::sync::OnceLock;

use super::line::Line;
use super::{Ground, RegionId, STEPS, Spot};
use crate::{BASE, LayoutError, Length};

const MOST_CORNERS: usize = 600;
/// The bits of a remembered walk that hold its first corner.
const CORNER: u32 = MOST_CORNERS.ilog2() + 1;

/// The spots of a region that a shortest walk may turn at.
#[derive(Default)]
pub(super) struct Corners {
    spots: Vec<Spot>,
    /// The length of the walk between each pair.
    between: Vec<Length>,
}

/// The corners that can be walked to straight from a spot, once that has been asked.
pub(super) type CornersSeen = OnceLock<Box<[(u16, Length)]>>;

/// A straight walk, by steps from square to square.
pub struct Straight<'a> {
    ground: &'a Ground,
    line: Line,
    /// The last step that the distance allows.
    last: i32,
}

impl Straight<'_> {
    /// The square that is so many steps along.
    #[inline]
    pub fn spot(&self, step: i32) -> Spot {
        self.line.at(step)
    }

    /// A step further on than one that has been reached, and its spot, unless a wall or the distance
    /// ends the walk. In the open it is up to `most` steps further.
    #[inline]
    pub fn leap(&self, (step, spot): (i32, Spot), most: u8) -> Option<(i32, Spot)> {
        let cell = self.ground.cells.get(spot.index()).filter(|_| step < self.last)?;
        let step = self.last.min(step + i32::from((cell.clearance - 1).min(most).max(1)));
        let next = self.line.at(step);
        (cell.clearance > 1 || self.ground.can_step(&self.line, cell.region, spot, next))
            .then_some((step, next))
    }
}

impl Ground {
    /// Whether a figure can walk straight from one spot to the other.
    #[inline]
    pub fn is_clear(&self, from: Spot, to: Spot) -> bool {
        let region = self.region(from);
        if self.region(to) != region {
            return false;
        }
        let line = Line::new(self, from, to);
        // Everything nearer than a spot's clearance is in the region, so it can be leapt.
        let leap_from = |spot: Spot| i32::from(self.cells[spot.index()].clearance) - 1;
        let (mut step, mut spot, last) = (0, from, line.steps - leap_from(to));
        while step < last {
            let leap = leap_from(spot);
            step += leap.max(1);
            let next = line.at(step.min(line.steps));
            if leap == 0 && !self.can_step(&line, region, spot, next) {
                return false;
            }
            spot = next;
        }
        true
    }

    /// Whether a spot is at most so many steps from another, with nothing but its region so near.
    #[inline]
    pub fn is_a_leap(&self, from: Spot, to: Spot, most: u8) -> bool {
        let steps = self.cells[from.index()].clearance.min(most.saturating_add(1));
        self.distance(from, to).as_mils() < BASE.as_mils() * i32::from(steps)
    }

    /// A step may brush one corner, but not squeeze between two.
    #[inline]
    fn can_step(&self, line: &Line, region: RegionId, from: Spot, to: Spot) -> bool {
        let inside = |spot: Spot| self.region(spot) == region;
        inside(to) && line.flanks(from, to).into_iter().any(inside)
    }

    /// The walk straight from `from` toward `to`, which may be in another layer, for `most` at most.
    #[inline(always)]
    pub fn straight(&self, from: Spot, to: Spot, most: Length) -> Straight<'_> {
        let (line, whole) = (Line::new(self, from, to), self.distance(from, to));
        let mut last = line.steps;
        if whole > most.max(Length::ZERO) {
            // Squares lie off the true line, so the share of the steps may be one short.
            last = last.min(last * most.as_mils().max(0) / whole.as_mils() + 1);
            while last > 0 && self.distance(from, line.at(last)) > most {
                last -= 1;
            }
        }
        Straight { ground: self, line, last }
    }

    /// The length of the shortest walk between two spots of one region, and the spot at which it
    /// first turns, or `to` if it is straight.
    ///
    /// # Panics
    /// If the spots are in different regions.
    #[inline(always)]
    pub fn walk(&self, from: Spot, to: Spot) -> (Length, Spot) {
        assert_eq!(self.region(from), self.region(to), "a walk stays in one region");
        let corners = &self.regions[self.region(from).index()].corners;
        if corners.spots.is_empty() {
            return (self.distance(from, to), to);
        }
        let walk = self.walks.recall(from, to, || {
            let (length, turn) = self.measure(corners, from, to);
            (length.as_mils() as u64) << CORNER | u64::from(turn)
        });
        let turn = corners.spots.get(walk as usize % (1 << CORNER));
        (Length::mils((walk >> CORNER) as i32), turn.copied().unwrap_or(to))
    }

    /// The length of a walk, and which of the corners is its first; one past them if it is straight.
    #[inline(never)]
    fn measure(&self, corners: &Corners, from: Spot, to: Spot) -> (Length, u16) {
        let count = corners.spots.len();
        if self.is_clear(from, to) {
            return (self.distance(from, to), count as u16);
        }
        let lasts = self.corners_seen(corners, to);
        // Unsigned, so that the sums need no check even where there is no way between two corners.
        let mils = |length: Length| length.as_mils() as u32;
        let mut best = (mils(Length::MAX), count as u16);
        for &(first, lead) in self.corners_seen(corners, from) {
            let turn = corners.spots[usize::from(first)];
            if turn == from || mils(lead) + mils(self.distance(turn, to)) >= best.0 {
                continue;
            }
            let onward = &corners.between[usize::from(first) * count..][..count];
            let rest =
                lasts.iter().map(|&(last, tail)| mils(onward[usize::from(last)]) + mils(tail));
            let length = mils(lead) + rest.fold(mils(Length::MAX), u32::min);
            if length < best.0 {
                best = (length, first);
            }
        }
        (Length::mils(best.0 as i32), best.1)
    }

    fn corners_seen(&self, corners: &Corners, spot: Spot) -> &[(u16, Length)] {
        self.corners_seen[spot.index()].get_or_init(|| {
            let seen =
                (0..).zip(&corners.spots).filter(|(_, corner)| self.is_clear(spot, **corner));
            seen.map(|(index, &corner)| (index, self.distance(spot, corner))).collect()
        })
    }

    pub(super) fn find_corners(&mut self) -> Result<(), LayoutError> {
        for region in 0..self.regions.len() {
            let all = self.regions[region].spots.iter().copied();
            let spots: Vec<_> = all.filter(|&spot| self.is_corner(spot)).collect();
            if spots.len() > MOST_CORNERS {
                return Err(LayoutError::TooIntricate);
            }
            let between = self.walks_between(&spots);
            self.regions[region].corners = Corners { spots, between };
        }
        Ok(())
    }

    /// Whether something juts out at one of the spot's diagonals.
    fn is_corner(&self, spot: Spot) -> bool {
        let joins = |step| self.joins(spot, step);
        self.cells[spot.index()].neighbours != u8::MAX
            && STEPS[4..]
                .iter()
                .any(|&(dx, dy)| !joins((dx, dy)) && joins((dx, 0)) && joins((0, dy)))
    }

    /// Floyd and Warshall's method, over the straight walks between corners.
    fn walks_between(&self, corners: &[Spot]) -> Vec<Length> {
        let straight = |a, b| if self.is_clear(a, b) { self.distance(a, b) } else { Length::MAX };
        let mut between: Vec<_> =
            corners.iter().flat_map(|&a| corners.iter().map(move |&b| straight(a, b))).collect();
        let count = corners.len();
        for via in 0..count {
            for a in 0..count {
                for b in 0..count {
                    let length = between[a * count + via] + between[via * count + b];
                    between[a * count + b] = between[a * count + b].min(length);
                }
            }
        }
        between
    }
}
