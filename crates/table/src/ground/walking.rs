//! The shortest walk inside one region: straight if it can be, otherwise from corner to corner.

use super::line::Line;
use super::{Ground, RegionId, STEPS, Spot};
use crate::{LayoutError, Length};

const MOST_CORNERS: usize = 600;

/// The spots of a region that a shortest walk may turn at.
#[derive(Default)]
pub(super) struct Corners {
    spots: Vec<Spot>,
    /// The length of the walk between each pair.
    between: Vec<Length>,
}

/// For each spot, the corners that can be walked to straight from it.
#[derive(Default)]
pub(super) struct CornersSeen {
    starts: Vec<u32>,
    corners: Vec<(u16, Length)>,
}

impl CornersSeen {
    fn from(&self, spot: Spot) -> &[(u16, Length)] {
        &self.corners[self.starts[spot.index()] as usize..self.starts[spot.index() + 1] as usize]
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

    /// A step may brush one corner, but not squeeze between two.
    #[inline]
    fn can_step(&self, line: &Line, region: RegionId, from: Spot, to: Spot) -> bool {
        let inside = |spot: Spot| self.region(spot) == region;
        inside(to) && line.flanks(from, to).into_iter().any(inside)
    }

    /// The spots passed in walking straight from `from` toward `to`, which may be in another
    /// layer. They end at the last one before a wall, and do not include `from`.
    #[inline]
    pub fn straight(&self, from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
        let (line, region) = (Line::new(self, from, to), self.region(from));
        line.squares(from).scan(from, move |spot, next| {
            let before = std::mem::replace(spot, next);
            let open = self.cells[before.index()].clearance > 1;
            (open || self.can_step(&line, region, before, *spot)).then_some(*spot)
        })
    }

    /// The length of the shortest walk between two spots of one region, and the spot at which it
    /// first turns, or `to` if it is straight.
    ///
    /// # Panics
    /// If the spots are in different regions.
    pub fn walk(&self, from: Spot, to: Spot) -> (Length, Spot) {
        assert_eq!(self.region(from), self.region(to), "a walk stays in one region");
        let corners = &self.regions[self.region(from).index()].corners;
        if corners.spots.is_empty() || self.is_clear(from, to) {
            return (self.distance(from, to), to);
        }
        let (count, lasts) = (corners.spots.len(), self.corners_seen.from(to));
        // Unsigned, so that the sums need no check even where there is no way between two corners.
        let mils = |length: Length| length.as_mils() as u32;
        let mut best = (mils(Length::MAX), to);
        for &(first, lead) in self.corners_seen.from(from) {
            let turn = corners.spots[usize::from(first)];
            if turn == from || mils(lead) + mils(self.distance(turn, to)) >= best.0 {
                continue;
            }
            let onward = &corners.between[usize::from(first) * count..][..count];
            let rest =
                lasts.iter().map(|&(last, tail)| mils(onward[usize::from(last)]) + mils(tail));
            let length = mils(lead) + rest.fold(mils(Length::MAX), u32::min);
            if length < best.0 {
                best = (length, turn);
            }
        }
        (Length::mils(best.0 as i32), best.1)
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
        let mut seen = CornersSeen { starts: vec![0], corners: Vec::new() };
        for spot in (0..self.cells.len() as u32).map(Spot) {
            let region = self.regions.get(self.region(spot).index());
            for (index, &corner) in region.iter().flat_map(|r| &r.corners.spots).enumerate() {
                if self.is_clear(spot, corner) {
                    seen.corners.push((index as u16, self.distance(spot, corner)));
                }
            }
            seen.starts.push(seen.corners.len() as u32);
        }
        self.corners_seen = seen;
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
