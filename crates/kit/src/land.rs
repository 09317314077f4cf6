//! Terrain: what lies where, and what can be seen through it.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxBuildHasher;
use sandtable_table::{Length, Point, Polygon};

use crate::cells::{CELL, Cells, steps};
use crate::{Base, Form, mirrored};

/// A piece of terrain.
#[derive(Clone, Debug, Default)]
pub struct Area {
    /// Its edge.
    pub outline: Polygon,
    /// Which of a game's kinds of terrain it is. Open ground is 0.
    pub kind: usize,
    /// If it hides things: how far one sees into it, and out of it. Nobody sees through it.
    pub sight: Option<Length>,
    /// If it is a hedge or the like: one sees over it only from so near it, or from a hill.
    pub screen: Option<Length>,
    /// Whether it is a hill, which hides what lies beyond it from all who are not on it.
    pub high: bool,
    /// If it is a bridge or a ford: how near to it a block's middle must be for its wings to overhang.
    pub approach: Option<Length>,
    /// Whether it is another's image across the middle of the table, and so must cover just the same cells there.
    pub is_an_image: bool,
}

impl Area {
    /// Whether a sight line must heed it.
    pub fn hides(&self) -> bool {
        self.sight.is_some() || self.screen.is_some()
    }

    /// Tells whether a point is in it. One on the very edge is in an image if its own image is in the original.
    fn inside(&self, table: Point) -> impl Fn(Point) -> bool + use<> {
        let is_an_image = self.is_an_image;
        let original =
            if is_an_image { mirrored(&self.outline, table) } else { self.outline.clone() };
        move |at| {
            original.contains(if is_an_image {
                Point::new(table.x - at.x, table.y - at.y)
            } else {
                at
            })
        }
    }
}

/// The topmost area, counted from 1, and whether there is a hill beneath it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cell(u16);

const HIGH: u16 = 1 << 15;
/// The layer of the ground that is near a bridge or a ford.
const APPROACH: u64 = 1 << 63;

impl Cell {
    #[inline]
    fn area(self) -> Option<usize> {
        usize::from(self.0 & !HIGH).checked_sub(1)
    }

    #[inline]
    fn is_high(self) -> bool {
        self.0 & HIGH != 0
    }
}

/// A stretch of a line that lies on one ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The topmost area, if it is not open ground.
    pub area: Option<usize>,
    /// How long it is.
    pub length: Length,
}

/// A line on a table, and whether one can see along it.
type SightLine = ((u64, Point, Point), bool);

const MOST_KEPT: usize = 2048;

thread_local! {
    /// Rules and bots ask about the same few lines again and again, so the last ones are kept.
    static SIGHT_LINES: Vec<std::cell::Cell<SightLine>> = vec![Default::default(); MOST_KEPT];
}

static LAST_ID: AtomicU64 = AtomicU64::new(0);

/// A table with its terrain.
pub struct Land {
    /// Tells its sight lines from those of any other.
    id: u64,
    size: Point,
    areas: Vec<Area>,
    /// The kind of each, and its north-west and south-east corners.
    extents: Vec<(usize, (Point, Point))>,
    cells: Cells<Cell>,
    /// The same with only what hides things, if anything does. Sight lines stride over the rest.
    hiding: Option<Cells<Cell>>,
    /// A bit for each kind of terrain in each cell, on top or not. Few games ask for it.
    layers: OnceLock<Cells<u64>>,
}

impl Land {
    /// A table with that south-east corner. Later areas lie on top of earlier ones.
    pub fn new(size: Point, areas: Vec<Area>) -> Self {
        let mut cells = Cells::new(size);
        for (number, area @ Area { outline, high, .. }) in (1..HIGH).zip(&areas) {
            let painted = |Cell(old)| Cell(number | if *high { HIGH } else { old & HIGH });
            cells.paint(outline, area.inside(size), painted);
        }
        cells.heed(|cell, before| before != [cell; 2]);
        let hides_anything = areas.iter().any(|area| area.high || area.hides());
        let hiding = hides_anything.then(|| {
            let hides = |cell: Cell| cell.area().is_some_and(|area| areas[area].hides());
            let mut hiding = cells.map(|cell| if hides(cell) { cell } else { Cell(cell.0 & HIGH) });
            hiding.heed(|cell, before| before != [cell; 2]);
            hiding
        });
        Self {
            id: LAST_ID.fetch_add(1, Ordering::Relaxed) + 1,
            size,
            extents: areas.iter().map(|it| (it.kind, it.outline.bounds())).collect(),
            areas,
            cells,
            hiding,
            layers: OnceLock::new(),
        }
    }

    /// A table of open ground, which takes no room however large it is.
    pub fn bare(size: Point) -> Self {
        Self { size, ..Self::new(Point::default(), Vec::new()) }
    }

    /// Tells it from any other.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its south-east corner.
    #[inline]
    pub fn size(&self) -> Point {
        self.size
    }

    /// Its terrain, from the bottom up.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// The topmost area at a point, if it is not open ground.
    #[inline]
    pub fn area_at(&self, point: Point) -> Option<usize> {
        self.cells.at(point).area()
    }

    /// Whether any of some kinds of terrain is at a point, even beneath other terrain.
    #[inline]
    pub fn has(&self, kinds: u64, point: Point) -> bool {
        self.layers().at(point) & kinds != 0
    }

    /// How much of a line lies in some kinds of terrain.
    pub fn depth_in(&self, kinds: u64, from: Point, to: Point) -> Length {
        let (mut depth, mut taken) = (0, 0);
        for (layers, step) in self.layers().strides(from, to, steps(from.distance(to))) {
            depth += if layers & kinds == 0 { 0 } else { step - taken };
            taken = step;
        }
        CELL * depth as i32
    }

    /// Whether any of some kinds of terrain may be within an inch of the rectangle that two points span.
    pub fn may_lie_between(&self, kinds: u64, a: Point, b: Point) -> bool {
        let spans = |a: Length, b: Length, low: Length, high: Length| {
            a.min(b) - Length::INCH <= high && a.max(b) + Length::INCH >= low
        };
        self.extents.iter().any(|&(kind, (low, high))| {
            kinds >> kind & 1 != 0
                && spans(a.x, b.x, low.x, high.x)
                && spans(a.y, b.y, low.y, high.y)
        })
    }

    /// The kind of each area, and its north-west and south-east corners.
    pub fn extents(&self) -> &[(usize, (Point, Point))] {
        &self.extents
    }

    pub(crate) fn is_an_approach(&self, point: Point) -> bool {
        self.has(APPROACH, point)
    }

    fn layers(&self) -> &Cells<u64> {
        self.layers.get_or_init(|| {
            let mut cells =
                Cells::new(if self.areas.is_empty() { Point::default() } else { self.size });
            for area @ Area { outline, kind, approach, .. } in &self.areas {
                let (low, high) = outline.bounds();
                cells.paint(outline, area.inside(self.size), |old| old | 1 << kind);
                if let Some(reach) = *approach {
                    let grown = |at: Point, by: Length| Point::new(at.x + by, at.y + by);
                    let near = Polygon::rectangle(grown(low, -reach), grown(high, reach));
                    cells.paint(&near, |_| true, |old| old | APPROACH);
                }
            }
            cells.heed(|cell, before| before != [cell; 2]);
            cells
        })
    }

    /// Whether a point is on a hill.
    pub fn is_high(&self, point: Point) -> bool {
        self.cells.at(point).is_high()
    }

    /// The ground is sure to be all alike within this distance of a point.
    #[inline]
    pub fn leeway(&self, point: Point) -> Length {
        self.cells.leeway(point)
    }

    /// The stretches of a line, in order. It strides over ground that is known to be all alike.
    pub fn runs(&self, from: Point, to: Point) -> impl Iterator<Item = Run> {
        let length = from.distance(to);
        // Open ground is crossed in one step, however wide it is.
        let count = steps(length).min(if self.areas.is_empty() { 1 } else { i64::MAX });
        let mut strides = self.cells.strides(from, to, count);
        let (mut next, mut covered) = (strides.next(), Length::ZERO);
        std::iter::from_fn(move || {
            let (cell, mut step) = next.take()?;
            for stride in strides.by_ref() {
                if stride.0 != cell {
                    next = Some(stride);
                    break;
                }
                step = stride.1;
            }
            let end = Length::mils((i64::from(length.as_mils()) * step / count) as i32);
            Some(Run { area: cell.area(), length: end - std::mem::replace(&mut covered, end) })
        })
    }

    /// Whether the terrain lets one piece be seen from another: middle to middle or, since a block
    /// may be long, between their nearest points.
    pub fn lets_see_base(&self, a: &Base, b: &Base) -> bool {
        let (from, to) = (a.block.centre, b.block.centre);
        let is_long = a.form != Form::Round || b.form != Form::Round;
        self.lets_see(from, to) || is_long && self.lets_see(a.nearest(to), b.nearest(from))
    }

    /// Whether the terrain lets one point be seen from another. It is the same both ways.
    pub fn lets_see(&self, a: Point, b: Point) -> bool {
        let Some(hiding) = &self.hiding else { return true };
        let (from, to) = if (a.x, a.y) < (b.x, b.y) { (a, b) } else { (b, a) };
        let line = (self.id, from, to);
        SIGHT_LINES.with(|kept| {
            let place = &kept[FxBuildHasher.hash_one(line) as usize % MOST_KEPT];
            if place.get().0 != line {
                place.set((line, self.trace(hiding, from, to)));
            }
            place.get().1
        })
    }

    #[inline(never)]
    fn trace(&self, hiding: &Cells<Cell>, from: Point, to: Point) -> bool {
        let (length, ends) = (from.distance(to), [hiding.at(from), hiding.at(to)]);
        let count = steps(length);
        let exceeds = |steps: i64, limit: Length| {
            steps * i64::from(length.as_mils()) > count * i64::from(limit.as_mils())
        };
        let (mut been_low, mut rose) = (!ends[0].is_high(), false);
        // The steps taken in the terrain at each end, and in any other since it was entered.
        let (mut depths, mut last, mut taken) = ([0; 3], Cell(0), 0);
        for (cell, step) in hiding.strides(from, to, count) {
            let (stride, is_new) = (step - taken, cell != last);
            (last, taken) = (cell, step);
            if cell == Cell(0) && been_low && !rose {
                continue;
            }
            match cell.is_high() {
                true => rose = been_low,
                false if rose => return false,
                false => been_low = true,
            }
            let Some(area) = cell.area() else { continue };
            if let Some(beside) = self.areas[area].screen {
                let is_above = !cell.is_high() && ends.iter().any(|end| end.is_high());
                if !is_above && exceeds((step - 1).min(count - step), beside) {
                    return false;
                }
                continue;
            }
            let end = ends.iter().position(|end| end.area() == Some(area));
            let depth = &mut depths[end.unwrap_or(2)];
            *depth = stride + if is_new && end.is_none() { 0 } else { *depth };
            // A line that only grazes a corner passes it.
            let limit = self.areas[area].sight.filter(|_| end.is_some());
            if exceeds(*depth, limit.unwrap_or(CELL + CELL / 2)) {
                return false;
            }
        }
        !rose || ends[1].is_high()
    }
}
