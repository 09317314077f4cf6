//! Terrain: what lies where, and what can be seen through it.

use sandtable_table::{Length, Point, Polygon};

use crate::cells::{CELL, Cells, Steps};
use crate::{Base, Form};

/// A piece of terrain.
#[derive(Clone, Debug)]
pub struct Area {
    /// Its edge.
    pub outline: Polygon,
    /// Which of a game's kinds of terrain it is. Open ground is 0.
    pub kind: usize,
    /// If it hides things: how far one sees into it, and out of it. Nobody sees through it.
    pub sight: Option<Length>,
    /// Whether it is a hill, which hides what lies beyond it from all who are not on it.
    pub high: bool,
}

/// The topmost area, counted from 1, and whether there is a hill beneath it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cell(u16);

const HIGH: u16 = 1 << 15;

/// A stretch of a line that lies on one ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The topmost area, if it is not open ground.
    pub area: Option<usize>,
    /// Whether it is on a hill.
    pub high: bool,
    /// How long it is.
    pub length: Length,
}

/// A table with its terrain.
pub struct Land {
    size: Point,
    areas: Vec<Area>,
    cells: Cells<Cell>,
    hides_anything: bool,
}

impl Land {
    /// A table with that south-east corner. Later areas lie on top of earlier ones.
    pub fn new(size: Point, areas: Vec<Area>) -> Self {
        let mut cells = Cells::new(size);
        for (number, Area { outline, high, .. }) in (1..HIGH).zip(&areas) {
            let painted = |Cell(old)| Cell(number | if *high { HIGH } else { old & HIGH });
            cells.paint(outline.bounds(), false, |at| outline.contains(at), painted);
        }
        cells.heed(|cell, before| before != [cell; 2]);
        let hides_anything = areas.iter().any(|area| area.high || area.sight.is_some());
        Self { size, areas, cells, hides_anything }
    }

    /// A table of open ground, which takes no room however large it is.
    pub fn bare(size: Point) -> Self {
        Self { size, ..Self::new(Point::default(), Vec::new()) }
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
        usize::from(self.cells.at(point).0 & !HIGH).checked_sub(1)
    }

    /// Whether a point is on a hill.
    pub fn is_high(&self, point: Point) -> bool {
        self.cells.at(point).0 & HIGH != 0
    }

    /// The stretches of a line, in order. It strides over ground that is known to be all alike.
    pub fn runs(&self, from: Point, to: Point) -> impl Iterator<Item = Run> {
        let (line, mut step) = (Steps::new(from, to), 0);
        let first = || {
            if self.areas.is_empty() {
                (Cell(0), line.count)
            } else {
                self.cells.look(line.middle(0))
            }
        };
        let mut next = (line.count > 0).then(first);
        std::iter::from_fn(move || {
            let (start, (cell, _)) = (step, next?);
            while let Some((_, clear)) = next.filter(|it| it.0 == cell) {
                step = line.count.min(step + 1 + clear);
                next = (step < line.count).then(|| self.cells.look(line.middle(step)));
            }
            let covered = |steps: i64| i64::from(line.length.as_mils()) * steps / line.count;
            Some(Run {
                area: usize::from(cell.0 & !HIGH).checked_sub(1),
                high: cell.0 & HIGH != 0,
                length: Length::mils((covered(step) - covered(start)) as i32),
            })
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
        if !self.hides_anything {
            return true;
        }
        let (from, to) = if (a.x, a.y) < (b.x, b.y) { (a, b) } else { (b, a) };
        let ends = [self.area_at(from), self.area_at(to)];
        let (mut been_low, mut rose, mut depths) = (!self.is_high(from), false, [Length::ZERO; 2]);
        for Run { area, high, length } in self.runs(from, to) {
            match high {
                true => rose = been_low,
                false if rose => return false,
                false => been_low = true,
            }
            let Some(sight) = area.and_then(|area| self.areas[area].sight) else { continue };
            let is_hidden = match ends.iter().position(|end| *end == area) {
                Some(end) => {
                    depths[end] += length;
                    depths[end] > sight
                }
                // A line that only grazes a corner passes it.
                None => length > CELL + CELL / 2,
            };
            if is_hidden {
                return false;
            }
        }
        !rose || self.is_high(to)
    }
}
