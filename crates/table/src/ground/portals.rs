//! The ways between regions: the layout's openings, and every place where a ladder could stand.

use serde::{Deserialize, Serialize};

use super::sight::Mass;
use super::{BASE, Ground, RegionId, STEPS, Spot};
use crate::{Angle, Layout, LayoutError, Length, Level, Opening, Place};

const MOST_PORTALS: usize = 3_000;

/// The thickest low wall that a ladder reaches over, in squares.
const THICKEST_LOW_WALL: i32 = 2;

/// Counts [`Ground::portals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PortalId(pub u16);

impl PortalId {
    /// Its position in [`Ground::portals`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The two spots that face each other through a portal: outer or lower first.
pub type Lane = [Spot; 2];

/// An inch or less of an opening, or a place for a ladder.
#[derive(Clone, Debug)]
pub struct Portal {
    /// Which of the layout's openings it is part of; none for a ladder's place.
    pub opening: Option<usize>,
    /// One or two lanes abreast. Routes are measured to the first.
    pub lanes: Vec<Lane>,
}

/// A portal as seen from a spot at one end of it.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The portal.
    pub portal: PortalId,
    /// The spot at the other end of the lane.
    pub far: Spot,
    /// Whether that is the inner or upper end.
    pub inward: bool,
}

impl Ground {
    /// The portals of each opening in turn, and then the places for ladders.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// The lanes that end at a spot.
    #[inline]
    pub fn crossings(&self, spot: Spot) -> &[Crossing] {
        let cell = &self.cells[spot.index()];
        &self.crossings[usize::from(cell.first_crossing)..][..usize::from(cell.crossing_count)]
    }

    /// Whether any lane ends at a spot.
    #[inline]
    pub fn is_mouth(&self, spot: Spot) -> bool {
        self.cells[spot.index()].crossing_count > 0
    }

    pub(super) fn add_portals(&mut self, layout: &Layout) -> Result<(), LayoutError> {
        for (index, opening) in layout.openings.iter().enumerate() {
            let lanes = self.lanes(index, opening)?;
            let portal = |lanes: &[Lane]| Portal { opening: Some(index), lanes: lanes.to_vec() };
            self.portals.extend(lanes.chunks(2).map(portal));
        }
        if let Some(spacing) = layout.ladder_spacing {
            self.add_ladder_places(layout, spacing);
        }
        if self.portals.len() > MOST_PORTALS {
            return Err(LayoutError::TooIntricate);
        }
        self.index_crossings()
    }

    /// A lane for each base's width of the opening that has somewhere to stand at both ends.
    fn lanes(&self, index: usize, opening: &Opening) -> Result<Vec<Lane>, LayoutError> {
        let middle = |end: Place| self.spot_at(end).ok_or(LayoutError::BlindOpening(index, end));
        let middles = [middle(opening.from)?, middle(opening.to)?];
        if self.region(middles[0]) == self.region(middles[1]) {
            return Err(LayoutError::PointlessOpening(index));
        }
        let bearing = Angle::bearing(opening.from.point, opening.to.point);
        let across = Angle::degrees(i64::from(bearing.as_degrees()) + 90);
        let count = (opening.width.as_mils() / BASE.as_mils()).clamp(1, self.width + self.height);
        let mut lanes: Vec<Lane> = Vec::new();
        for lane in 0..count {
            let shift = BASE * (2 * lane + 1 - count) / 2;
            let end = |place: Place, middle: Spot| {
                let (x, y) = self.square_of(place.point.ahead(across, shift));
                let square = self.square(self.is_top(middle), x, y)?;
                let mut near = self.around(square, BASE).map(|(spot, _)| spot);
                near.find(|&spot| self.region(spot) == self.region(middle))
            };
            if let (Some(from), Some(to)) =
                (end(opening.from, middles[0]), end(opening.to, middles[1]))
                && lanes.iter().all(|lane| lane[0] != from && lane[1] != to)
            {
                lanes.push([from, to]);
            }
        }
        Ok(if lanes.is_empty() { vec![middles] } else { lanes })
    }

    /// Takes the places in turn, the open field's first, skipping any too near a portal.
    fn add_ladder_places(&mut self, layout: &Layout, spacing: Length) {
        let mut outdoors: Vec<_> =
            self.regions().filter(|&region| self.level(region) == Level::Ground).collect();
        outdoors.sort_by_key(|&region| self.area(region));
        let mut crowded = vec![false; self.cells.len()];
        let mark = |crowded: &mut [bool], ground: &Self, lane: Lane| {
            let near =
                lane.into_iter().flat_map(|end| ground.around(end, spacing - Length::mils(1)));
            near.for_each(|(spot, _)| crowded[spot.index()] = true);
        };
        for lane in self.portals.iter().flat_map(|portal| &portal.lanes) {
            mark(&mut crowded, self, *lane);
        }
        let feet: Vec<_> =
            outdoors.iter().flat_map(|&region| self.spots(region).to_vec()).collect();
        for (foot, &step) in
            feet.into_iter().flat_map(|foot| STEPS[..4].iter().map(move |s| (foot, s)))
        {
            let Some(top) = self.ladder_top(foot, step) else { continue };
            let scalable = self.area(self.region(top)).is_some_and(|at| layout.areas[at].scalable);
            if scalable && !crowded[foot.index()] && !crowded[top.index()] {
                mark(&mut crowded, self, [foot, top]);
                self.portals.push(Portal { opening: None, lanes: vec![[foot, top]] });
            }
        }
    }

    /// Where a ladder would lead: to the top of the wall, or else over it if it is low.
    fn ladder_top(&self, foot: Spot, (dx, dy): (i32, i32)) -> Option<Spot> {
        let wall = self.step_from(foot, (dx, dy))?;
        let screen = self.screens[wall.index()];
        if screen.mass == Mass::None || self.screens[foot.index()].roofed {
            return None;
        }
        if screen.roofed {
            return Some(Spot(wall.0 + self.storey()));
        }
        let beyond = (1..=THICKEST_LOW_WALL + 1)
            .map_while(|depth| self.step_from(foot, (dx * depth, dy * depth)))
            .find(|square| self.screens[square.index()].mass != Mass::Low)?;
        let other = ![RegionId::NONE, self.region(foot)].contains(&self.region(beyond));
        (other && self.screens[beyond.index()].mass == Mass::None).then_some(beyond)
    }

    fn index_crossings(&mut self) -> Result<(), LayoutError> {
        let mut ends = Vec::new();
        for (index, portal) in self.portals.iter().enumerate() {
            for &[outer, inner] in &portal.lanes {
                let portal = PortalId(index as u16);
                ends.push((outer, Crossing { portal, far: inner, inward: true }));
                ends.push((inner, Crossing { portal, far: outer, inward: false }));
            }
        }
        ends.sort_by_key(|&(spot, _)| spot);
        for (index, (spot, crossing)) in ends.into_iter().enumerate() {
            let cell = &mut self.cells[spot.index()];
            if cell.crossing_count == 0 {
                cell.first_crossing = index as u16;
            }
            cell.crossing_count =
                cell.crossing_count.checked_add(1).ok_or(LayoutError::TooIntricate)?;
            self.crossings.push(crossing);
        }
        Ok(())
    }
}
