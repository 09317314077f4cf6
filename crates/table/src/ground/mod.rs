//! Built-up ground for single figures, who stand on spots a base apart.
//!
//! Spots make overlap and contact exact and cheap. Distances between them are still true ones, at
//! any angle, and a figure walks in straight lines from corner to corner.

mod build;
mod line;
mod memo;
mod portals;
mod route;
mod sight;
mod walking;

use serde::{Deserialize, Serialize};

pub use portals::{Crossing, Lane, Portal, PortalId};
pub use route::{Exit, Route};
pub use walking::Straight;

use crate::{Length, Level, Place, Point};

/// The width of a figure's base, and so the distance between neighbouring spots.
pub const BASE: Length = Length::mils(500);

/// The furthest that [`Ground::around`] looks.
pub const NEARBY: Length = Length::inches(6);

/// Where one figure can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Spot(u32);

impl Spot {
    /// Less than [`Ground::spot_count`], for tables that hold something about each spot.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Spots that a figure can walk between without using a portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RegionId(u16);

impl RegionId {
    const NONE: Self = Self(u16::MAX);

    /// Less than the number of [`Ground::regions`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The eight neighbours of a spot, sides first.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// What [`Ground::rows_round`] gives for each set of neighbours.
static ROWS: [[u32; 3]; 256] = {
    let (mut all, mut at) = ([[0, 1 << 8, 0]; 256], 0);
    while at < 256 * STEPS.len() {
        let (set, step) = (at / STEPS.len(), at % STEPS.len());
        let (dx, dy) = STEPS[step];
        all[set][(dy + 1) as usize] |= (set as u32 >> step & 1) << (8 * (dx + 1));
        at += 1;
    }
    all
};

/// One square of one layer: the lower layer holds the ground and the rooms, the upper the tops.
#[derive(Clone, Copy)]
struct Cell {
    x: u16,
    y: u16,
    region: RegionId,
    /// A bit for each of [`STEPS`] that stays in the region without cutting a corner.
    neighbours: u8,
    /// The number of steps to the nearest square outside the region.
    clearance: u8,
    outlook: sight::Outlook,
    crossing_count: u8,
    first_crossing: u16,
}

struct Region {
    /// Which of the layout's areas it is part of; none for the open field.
    area: Option<usize>,
    level: Level,
    spots: Vec<Spot>,
    corners: walking::Corners,
    mouths: route::Mouths,
}

/// A table with walls, rooms and roofs, and all that can be worked out about it beforehand.
pub struct Ground {
    width: i32,
    height: i32,
    /// Each row is followed by a blank as long as itself, and so is the lower layer. Two squares'
    /// numbers then differ by an amount that tells how far apart they are, and a step off the table
    /// lands on a blank or outside the list.
    cells: Vec<Cell>,
    regions: Vec<Region>,
    screens: Vec<sight::Screen>,
    portals: Vec<Portal>,
    /// The ends of each portal's first lane, one portal after another.
    mouths: Vec<Spot>,
    crossings: Vec<Crossing>,
    /// The distance between two squares, by the difference of their numbers.
    distances: Vec<Length>,
    /// The differences that lead to the squares within [`NEARBY`], nearest first.
    rings: Vec<i32>,
    /// How many of those are within each number of thousandths.
    rings_within: Vec<u16>,
    corners_seen: Vec<walking::CornersSeen>,
    walks: memo::Memo<18>,
    sights: memo::Memo<16>,
}

impl Ground {
    /// One more than the greatest [`Spot::index`].
    pub fn spot_count(&self) -> usize {
        self.cells.len()
    }

    /// Whether a figure can stand there. Only a spot read from a file can fail this.
    pub fn has(&self, spot: Spot) -> bool {
        self.cells.get(spot.index()).is_some_and(|cell| cell.region != RegionId::NONE)
    }

    /// The spot that holds a place, if a figure can stand there. Ground and indoors are not told
    /// apart, since no point is both.
    pub fn spot_at(&self, place: Place) -> Option<Spot> {
        let (x, y) = self.square_of(place.point);
        self.square(place.level == Level::Top, x, y).filter(|&spot| self.has(spot))
    }

    /// The spot nearest a place on its level or, failing that within an inch, on any.
    pub fn nearest_spot(&self, place: Place) -> Option<Spot> {
        let (x, y) = self.square_of(place.point);
        let find = |top: bool, reach: Length| {
            let centre =
                self.square(top, x.clamp(0, self.width - 1), y.clamp(0, self.height - 1))?;
            self.around(centre, reach).map(|(spot, _)| spot).next()
        };
        let top = place.level == Level::Top;
        find(top, Length::INCH).or_else(|| find(!top, NEARBY)).or_else(|| find(top, NEARBY))
    }

    /// The middle of a spot.
    #[inline]
    pub fn point(&self, spot: Spot) -> Point {
        let (x, y) = self.xy(spot);
        centre(x, y)
    }

    /// The middle of a spot, and its level.
    pub fn place(&self, spot: Spot) -> Place {
        Place { point: self.point(spot), level: self.level(self.region(spot)) }
    }

    /// The region that a spot is in.
    #[inline]
    pub fn region(&self, spot: Spot) -> RegionId {
        self.cells[spot.index()].region
    }

    /// Every region.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = RegionId> + use<> {
        (0..self.regions.len() as u16).map(RegionId)
    }

    /// Which of the layout's areas a region is part of; none for the open field.
    #[inline]
    pub fn area(&self, region: RegionId) -> Option<usize> {
        self.regions[region.index()].area
    }

    /// How high a region is.
    #[inline]
    pub fn level(&self, region: RegionId) -> Level {
        self.regions[region.index()].level
    }

    /// A region's spots, row by row.
    pub fn spots(&self, region: RegionId) -> &[Spot] {
        &self.regions[region.index()].spots
    }

    /// The distance between the middles of two spots, seen from above.
    #[inline]
    pub fn distance(&self, a: Spot, b: Spot) -> Length {
        self.distances[(a.0.wrapping_sub(b.0) as i32).unsigned_abs() as usize]
    }

    /// The spots of its region whose bases touch this one's, at a side or a corner.
    #[inline]
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        let (mut left, stride) = (self.cells[spot.index()].neighbours, self.stride());
        std::iter::from_fn(move || {
            let (dx, dy) = STEPS.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(Spot(spot.0.wrapping_add_signed(dy * stride + dx)))
        })
    }

    /// The spots of any region in the same layer within `reach`, which is at most [`NEARBY`], and
    /// how far each is. They come nearest first, starting with `spot` itself.
    #[inline]
    pub fn around(&self, spot: Spot, reach: Length) -> impl Iterator<Item = (Spot, Length)> {
        let spots = self.squares_around(spot, reach).filter(|&near| self.has(near));
        spots.map(move |near| (near, self.distance(spot, near)))
    }

    /// The spots of its own region within `reach`, which is at most [`NEARBY`], nearest first.
    #[inline]
    pub fn beside(&self, spot: Spot, reach: Length) -> impl Iterator<Item = Spot> {
        let region = self.region(spot);
        let joins = move |cell: &Cell| cell.region == region;
        self.squares_around(spot, reach)
            .filter(move |near| self.cells.get(near.index()).is_some_and(joins))
    }

    /// Some of these may be blanks, or outside the list of squares.
    #[inline]
    pub(crate) fn squares_around(&self, spot: Spot, reach: Length) -> impl Iterator<Item = Spot> {
        let count = self.rings_within.get(reach.min(NEARBY).as_mils() as usize);
        let steps = self.rings[..count.map_or(0, |&count| count.into())].iter();
        steps.map(move |&step| Spot(spot.0.wrapping_add_signed(step)))
    }

    /// Where each of the three rows round a spot begins, with a byte of 1 for each square of it that is the spot
    /// or a neighbour, lowest first. Gives nothing at the table's north edge.
    #[inline]
    pub(crate) fn rows_round(&self, spot: Spot) -> Option<[(usize, u32); 3]> {
        let (stride, rows) =
            (self.stride() as usize, ROWS[usize::from(self.cells[spot.index()].neighbours)]);
        let first = spot.index().checked_sub(stride + 1)?;
        Some(std::array::from_fn(|row| (first + row * stride, rows[row])))
    }

    /// A region's spots in order of steps from `start`, for setting down a crowd of any size.
    pub fn spread(&self, start: Spot) -> impl Iterator<Item = Spot> {
        let mut seen = vec![false; self.cells.len()];
        seen[start.index()] = true;
        let mut queue = std::collections::VecDeque::from([start]);
        std::iter::from_fn(move || {
            let spot = queue.pop_front()?;
            let fresh = |near: &Spot| !std::mem::replace(&mut seen[near.index()], true);
            queue.extend(self.neighbours(spot).filter(fresh));
            Some(spot)
        })
    }

    /// How many bases east and south of the table's corner a spot is.
    #[inline]
    pub fn column_and_row(&self, spot: Spot) -> (usize, usize) {
        let cell = &self.cells[spot.index()];
        (cell.x.into(), cell.y.into())
    }

    #[inline]
    pub(crate) fn xy(&self, spot: Spot) -> (i32, i32) {
        let (x, y) = self.column_and_row(spot);
        (x as i32, y as i32)
    }

    /// What a step south adds to a square's number.
    #[inline]
    fn stride(&self) -> i32 {
        2 * self.width
    }

    /// What a step up to the tops adds to it.
    #[inline]
    fn storey(&self) -> u32 {
        (2 * self.height * self.stride()) as u32
    }

    /// Every square of the table in one layer, row by row.
    fn layer(&self, top: bool) -> impl DoubleEndedIterator<Item = Spot> + use<> {
        let (first, stride, width) = (u32::from(top) * self.storey(), self.stride(), self.width);
        let row = move |y| (0..width).map(move |x| Spot(first + (y * stride + x) as u32));
        (0..self.height).flat_map(row)
    }

    pub(crate) fn squares(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    fn square_of(&self, point: Point) -> (i32, i32) {
        let square = |length: Length| length.as_mils().div_euclid(BASE.as_mils());
        (square(point.x), square(point.y))
    }

    #[inline]
    fn on_table(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    /// A square, which need not be one that can be stood on.
    fn square(&self, top: bool, x: i32, y: i32) -> Option<Spot> {
        let first = u32::from(top) * self.storey();
        self.on_table(x, y).then(|| Spot(first + (y * self.stride() + x) as u32))
    }

    fn is_top(&self, spot: Spot) -> bool {
        spot.0 >= self.storey()
    }
}

fn centre(x: i32, y: i32) -> Point {
    let base = BASE.as_mils();
    Point::mils(x * base + base / 2, y * base + base / 2)
}
