//! Turns a layout's outlines into squares and regions.

use super::memo::Memo;
use super::sight::{Mass, Outlook, Screen};
use super::{BASE, Cell, Ground, NEARBY, Region, RegionId, STEPS, Spot, centre};
use crate::{Layout, LayoutError, Length, Level, Point, Polygon};

const SIDE: std::ops::RangeInclusive<Length> = Length::inches(6)..=Length::inches(300);
const MOST_SHAPES: usize = 2_000;

/// What has been painted on a square.
#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Nothing,
    Field,
    Area(usize),
}

impl Ground {
    /// Builds the ground, and works out its corners, distances and ladder places.
    pub fn new(layout: &Layout) -> Result<Self, LayoutError> {
        if !SIDE.contains(&layout.size.x) || !SIDE.contains(&layout.size.y) {
            return Err(LayoutError::Size);
        }
        if layout.walls.len() + layout.areas.len() + layout.openings.len() > MOST_SHAPES {
            return Err(LayoutError::TooIntricate);
        }
        let mut ground = Self::blank(layout.size);
        let paint = ground.paint(layout);
        ground.find_regions(layout, &paint)?;
        ground.find_neighbours();
        ground.find_corners()?;
        ground.add_portals(layout)?;
        ground.measure_between_mouths();
        ground.survey_sight(layout);
        Ok(ground)
    }

    fn blank(size: Point) -> Self {
        let (width, height) =
            (size.x.as_mils() / BASE.as_mils(), size.y.as_mils() / BASE.as_mils());
        let cell = Cell {
            x: 0,
            y: 0,
            region: RegionId::NONE,
            neighbours: 0,
            clearance: 0,
            outlook: Outlook::Sheltered,
            crossing_count: 0,
            first_crossing: 0,
        };
        let layer = (2 * width * height) as usize;
        let mut ground = Self {
            width,
            height,
            cells: vec![cell; 3 * layer],
            regions: Vec::new(),
            screens: vec![Screen::default(); layer],
            portals: Vec::new(),
            mouths: Vec::new(),
            crossings: Vec::new(),
            distances: vec![Length::ZERO; 3 * layer],
            rings: Vec::new(),
            rings_within: Vec::new(),
            corners_seen: vec![Default::default(); 3 * layer],
            walks: Memo::new(),
            sights: Memo::new(),
        };
        ground.number_squares();
        ground.find_rings();
        ground
    }

    /// Tells each square where it is, and measures the distance that each difference stands for.
    fn number_squares(&mut self) {
        let (stride, storey) = (self.stride(), self.storey() as i32);
        for (x, y) in (0..self.height).flat_map(|y| (0..stride / 2).map(move |x| (x, y))) {
            let distance = across(x, y);
            for up in [0, storey] {
                let cell = &mut self.cells[(up + y * stride + x) as usize];
                (cell.x, cell.y) = (x as u16, y as u16);
                for (dx, dy) in [(x, y), (-x, y), (x, -y), (-x, -y)] {
                    self.distances[(up + dy * stride + dx).unsigned_abs() as usize] = distance;
                }
            }
        }
    }

    fn find_rings(&mut self) {
        let (reach, stride) = (NEARBY.as_mils() / BASE.as_mils(), self.stride());
        let mut rings: Vec<_> = (-reach..=reach)
            .flat_map(|dy| (-reach..=reach).map(move |dx| (across(dx, dy), dy * stride + dx)))
            .filter(|ring| ring.0 <= NEARBY)
            .collect();
        rings.sort_by_key(|ring| ring.0);
        let within = |mils| rings.partition_point(|ring| ring.0 <= Length::mils(mils)) as u16;
        self.rings_within = (0..=NEARBY.as_mils()).map(within).collect();
        self.rings = rings.into_iter().map(|(_, step)| step).collect();
    }

    fn squares_in(&self, outline: &Polygon, top: bool) -> Vec<Spot> {
        let (low, high) = outline.bounds();
        let (low, high) = (self.square_of(low), self.square_of(high));
        let columns = low.0.max(0)..=high.0.min(self.width - 1);
        (low.1.max(0)..=high.1.min(self.height - 1))
            .flat_map(|y| columns.clone().map(move |x| (x, y)))
            .filter(|&(x, y)| outline.contains(centre(x, y)))
            .filter_map(|(x, y)| self.square(top, x, y))
            .collect()
    }

    fn paint(&mut self, layout: &Layout) -> Vec<Paint> {
        let mut paint = vec![Paint::Nothing; self.cells.len()];
        self.layer(false).for_each(|square| paint[square.index()] = Paint::Field);
        for wall in &layout.walls {
            for square in self.squares_in(&wall.outline, false) {
                paint[square.index()] = Paint::Nothing;
                self.screens[square.index()].mass = if wall.low { Mass::Low } else { Mass::High };
            }
        }
        for (index, area) in layout.areas.iter().enumerate() {
            for square in self.squares_in(&area.outline, area.level == Level::Top) {
                paint[square.index()] = Paint::Area(index);
                let below = square.0 % self.storey();
                let screen = &mut self.screens[below as usize];
                match area.level {
                    Level::Ground => screen.mass = Mass::None,
                    Level::Indoors => screen.mass = Mass::High,
                    Level::Top => screen.roofed = true,
                }
            }
        }
        paint
    }

    /// Makes a region of each connected patch of one paint.
    fn find_regions(&mut self, layout: &Layout, paint: &[Paint]) -> Result<(), LayoutError> {
        for (index, &colour) in paint.iter().enumerate() {
            if colour == Paint::Nothing || self.cells[index].region != RegionId::NONE {
                continue;
            }
            if self.regions.len() == MOST_SHAPES {
                return Err(LayoutError::TooIntricate);
            }
            let area = if let Paint::Area(area) = colour { Some(area) } else { None };
            let level = area.map_or(Level::Ground, |area| layout.areas[area].level);
            let spots = self.flood(Spot(index as u32), paint);
            let (corners, mouths) = Default::default();
            self.regions.push(Region { area, level, spots, corners, mouths });
        }
        let empty = |&area: &usize| self.regions.iter().all(|region| region.area != Some(area));
        (0..layout.areas.len()).find(empty).map_or(Ok(()), |at| Err(LayoutError::EmptyArea(at)))
    }

    fn flood(&mut self, start: Spot, paint: &[Paint]) -> Vec<Spot> {
        let region = RegionId(self.regions.len() as u16);
        self.cells[start.index()].region = region;
        let (mut spots, mut done) = (vec![start], 0);
        while let Some(&spot) = spots.get(done) {
            done += 1;
            for &step in &STEPS[..4] {
                let Some(next) = self.step_from(spot, step) else { continue };
                if paint[next.index()] == paint[start.index()] && self.region(next) != region {
                    self.cells[next.index()].region = region;
                    spots.push(next);
                }
            }
        }
        spots.sort_unstable();
        spots
    }

    /// The square a step away in the same layer.
    pub(super) fn step_from(&self, spot: Spot, (dx, dy): (i32, i32)) -> Option<Spot> {
        let (x, y) = self.xy(spot);
        self.square(self.is_top(spot), x + dx, y + dy)
    }

    /// Whether the square a step away is in the same region.
    pub(super) fn joins(&self, spot: Spot, step: (i32, i32)) -> bool {
        self.step_from(spot, step).is_some_and(|next| self.region(next) == self.region(spot))
    }

    fn find_neighbours(&mut self) {
        let spots: Vec<_> = self.regions.iter().flat_map(|region| region.spots.clone()).collect();
        let mut edge = vec![true; self.cells.len()];
        for &spot in &spots {
            let joins = |step| self.joins(spot, step);
            let open = |(dx, dy)| joins((dx, dy)) && joins((dx, 0)) && joins((0, dy));
            let bits = STEPS.iter().enumerate().map(|(bit, &step)| u8::from(open(step)) << bit);
            let neighbours = bits.sum();
            self.cells[spot.index()].neighbours = neighbours;
            edge[spot.index()] = neighbours != u8::MAX;
        }
        let steps = self.steps_from(&edge);
        for spot in spots {
            self.cells[spot.index()].clearance = steps[spot.index()].saturating_add(1);
        }
    }

    /// How many steps each square is from the nearest marked one in its layer.
    pub(super) fn steps_from(&self, marked: &[bool]) -> Vec<u8> {
        let mut steps: Vec<_> = marked.iter().map(|&mark| if mark { 0 } else { u8::MAX }).collect();
        // One sweep forward and one back are enough, each looking at the squares already swept.
        let squares = || {
            let all = self.layer(false).chain(self.layer(true)).map(Spot::index);
            all.filter(|&index| marked.get(index) == Some(&false))
        };
        let forward = squares().map(|index| (index, -1));
        for (index, side) in forward.chain(squares().rev().map(|index| (index, 1))) {
            for step in [(side, 0), (-1, side), (0, side), (1, side)] {
                if let Some(other) = self.step_from(Spot(index as u32), step) {
                    steps[index] = steps[index].min(steps[other.index()].saturating_add(1));
                }
            }
        }
        steps
    }
}

fn across(dx: i32, dy: i32) -> Length {
    centre(0, 0).distance(centre(dx, dy))
}
