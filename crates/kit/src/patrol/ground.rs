//! The legal ground for the Jump-Off Point of one marker. There is always some.

use sandtable_engine::Seat;
use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_table::{Length, Point, Polygon};

use super::wedge::{SLACK, Wedge, inward};
use crate::plane::{paces, sides, touches};
use crate::zone::{Edge, Zone};

/// What lies behind a side.
pub struct Rear<'a> {
    /// Its own edges of the table.
    pub edges: &'a [Edge],
    /// Where its points may be: the table, less what is behind its line.
    pub bounds: Zone,
    /// Whether it has a line, which then stands in for the table's edge.
    pub has_line: bool,
}

/// What a point stands on, from the best that a wedge can offer to the last resort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Any of the cover.
    Cover,
    /// The table's edge; for a side that has a line, that line.
    Edge,
    /// The spot on its own edge or line that is nearest to the marker.
    Home,
}

/// The ground behind a marker, between the lines that are drawn through it from the two nearest enemies.
pub struct Ground<'a> {
    wedge: Wedge,
    /// What its places are on.
    pub footing: Footing,
    patches: Vec<Patch<'a>>,
}

/// A piece of cover, a stretch of edge or a spot.
struct Patch<'a> {
    /// The corners of its part in the wedge.
    corners: Vec<Point>,
    /// The whole piece of cover.
    cover: Option<&'a Polygon>,
}

impl<'a> Ground<'a> {
    /// No place of it is nearer to the marker than `back`.
    pub fn new(
        marker: Point,
        mut enemies: Vec<Point>,
        back: Length,
        home: &Rear,
        cover: impl Iterator<Item = &'a Polygon>,
    ) -> Self {
        let nearest = home.edges.iter().min_by_key(|&&it| home.bounds.side(it).distance(marker));
        let rear = nearest.copied().unwrap_or(Edge::North);
        enemies.sort_by_key(|enemy| enemy.distance(marker));
        let enemies = [0, 1].map(|nth| *enemies.get(nth).or(enemies.first()).unwrap_or(&marker));
        let wedge = Wedge::new(marker, enemies, inward(rear.opposite()), back, home.bounds);

        let cover = cover.filter_map(|outline| {
            Some(Patch { corners: wedge.clip(outline.corners())?, cover: Some(outline) })
        });
        let cover = cover.filter(|patch| patch.corners.iter().any(|&at| patch.allows(&wedge, at)));
        let patches: Vec<_> = cover.collect();
        if !patches.is_empty() {
            return Ground { wedge, footing: Footing::Cover, patches };
        }

        let edges = if home.has_line { home.edges } else { &Edge::ALL[..] };
        let stretches = edges.iter().filter_map(|&edge| {
            let Zone { low, high } = home.bounds.side(edge);
            Some(Patch { corners: wedge.clip(&[low, high])?, cover: None })
        });
        let patches: Vec<_> = stretches.collect();
        if !patches.is_empty() {
            return Ground { wedge, footing: Footing::Edge, patches };
        }

        let spot = Patch { corners: vec![home.bounds.side(rear).nearest(marker)], cover: None };
        Ground { wedge, footing: Footing::Home, patches: vec![spot] }
    }
}

impl Patch<'_> {
    /// The rectangle round it, which for a stretch of edge or a spot is the thing itself.
    fn extent(&self) -> Zone {
        let (low, high) = Polygon::new(self.corners.clone()).bounds();
        Zone { low, high }
    }

    fn allows(&self, wedge: &Wedge, at: Point) -> bool {
        wedge.holds(at)
            && match self.cover {
                Some(outline) => touches(outline, at, SLACK),
                None => self.extent().holds(at),
            }
    }
}

impl Ground<'_> {
    /// Whether a place is between the wedge's lines.
    pub fn is_between_lines(&self, at: Point) -> bool {
        self.wedge.is_between_lines(at)
    }

    /// Whether a place is far enough from the marker.
    pub fn is_far_enough(&self, at: Point) -> bool {
        self.wedge.is_far_enough(at)
    }

    /// Whether a point may go there.
    pub fn allows(&self, at: Point) -> bool {
        match self.footing {
            Footing::Home => self.patches.iter().any(|patch| patch.corners == [at]),
            _ => self.patches.iter().any(|patch| patch.allows(&self.wedge, at)),
        }
    }

    /// Legal places `step` apart round the rim of the ground. There is at least one.
    pub fn spots(&self, step: Length) -> Vec<Point> {
        let mut spots = Vec::new();
        for patch in &self.patches {
            let rim = sides(&patch.corners).flat_map(|(from, to)| paces(from, to, step));
            let home = self.footing == Footing::Home;
            spots.extend(rim.filter(|&at| home || patch.allows(&self.wedge, at)));
        }
        spots.extend(self.wedge.arc().filter(|&at| self.allows(at)));
        spots
    }

    /// The legal place that is nearest to this one, to a quarter of an inch.
    pub fn nearest(&self, wanted: Point) -> Option<Point> {
        let square_on = self.patches.iter().map(|patch| patch.extent().nearest(wanted));
        let exact = [wanted, self.wedge.pushed_back(wanted)].into_iter().chain(square_on);
        let places = exact.filter(|&at| self.allows(at)).chain(self.spots(Length::INCH / 4));
        places.min_by_key(|at| at.distance(wanted))
    }

    /// The legal part of each patch. A stretch of edge or a spot has no breadth.
    pub fn outlines(&self) -> impl Iterator<Item = Polygon> {
        self.patches.iter().map(|patch| match self.footing {
            Footing::Cover => self.wedge.shading(&patch.corners),
            Footing::Edge => {
                let Zone { low, high } = patch.extent();
                let points = paces(low, high, Length::INCH / 4).chain([high]);
                let (low, high) =
                    Polygon::new(points.filter(|&at| self.allows(at)).collect()).bounds();
                Polygon::rectangle(low, high)
            }
            Footing::Home => patch.extent().outline(),
        })
    }

    /// The outline of winding cover may take in some open ground, where a tap must still be taken.
    pub fn is_lit(&self, at: Point) -> bool {
        self.outlines().any(|outline| touches(&outline, at, SLACK))
    }

    /// The wedge with its lines, and the legal ground for a point that is so wide.
    pub fn guides(&self, seat: Seat, table: Zone, width: Length) -> Vec<Guide> {
        let guide = |shape, tone| Guide { text: String::new(), shape, tone, seat: Some(seat) };
        let whole = self.wedge.clip(table.outline().corners());
        let whole = whole.map(|corners| Shape::Area { outline: self.wedge.shading(&corners) });
        let legal = self.outlines().map(|outline| {
            let (low, high) = outline.bounds();
            match self.footing {
                Footing::Cover => Shape::Area { outline },
                Footing::Edge => Zone { low, high }.shape(),
                Footing::Home => Shape::Ring { centre: low, radius: width / 2 },
            }
        });
        let lines = self.wedge.construction().map(|points| Shape::Line { points });
        let plain = whole.into_iter().chain(lines).map(|shape| guide(shape, Tone::Plain));
        plain.chain(legal.map(|shape| guide(shape, Tone::Allowed))).collect()
    }
}
