//! Terrain that is generated round the objectives, to look like a real place.
//!
//! The country is planned in straight lines, in the order in which real country comes about: the
//! [`ways`], the [`plots`] between them, the [`homes`] beside them, what the [`land`] grows, and its
//! [`boundaries`]. Each thing has a plot to itself, so nothing overlaps. The whole plan is then
//! [bent](bend), which makes its lines curves and keeps neighbours together.

mod bend;
mod blob;
mod boundaries;
mod chance;
mod cover;
mod hills;
mod homes;
mod land;
mod paving;
mod plots;
mod shapes;
#[cfg(test)]
mod tests;
mod theatre;
mod ways;

use sandtable_engine::scene::{Surface, Terrain};
use sandtable_table::{Length, Point, Polygon};
use serde::{Deserialize, Serialize};

use bend::Bend;
use chance::Chance;
pub use cover::gives_cover;
use plots::Plot;
pub use theatre::{Theatre, theatres};

/// A table with a side shorter than this has no room for a road.
const SMALLEST: Length = Length::inches(12);
/// Nothing is laid further out than this, which is the longest length that a scenario can write.
const LARGEST: Length = Length::inches(10_000);

/// What is painted over what, from the ground up.
const LAYERS: [Surface; 16] = {
    use Surface::*;
    [
        Grass, Field, Yard, Hill, Marsh, Rough, Water, Road, Ford, Bridge, Fence, LowWall, Hedge,
        Orchard, Trees, Building,
    ]
};

/// A generated table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landscape {
    /// Shapes, to be painted in this order.
    pub terrain: Vec<Terrain>,
    /// What each objective stands on.
    pub landmarks: Vec<Landmark>,
}

/// A notable feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    /// A house or a farm.
    Building,
    /// A road or a lane.
    Road,
    /// A hill.
    HighGround,
    /// A bridge.
    Bridge,
}

impl Landmark {
    /// Such as "a bridge".
    pub fn name(self) -> &'static str {
        match self {
            Self::Building => "a building",
            Self::Road => "a road",
            Self::HighGround => "high ground",
            Self::Bridge => "a bridge",
        }
    }

    fn surface(self) -> Surface {
        match self {
            Self::Building => Surface::Building,
            Self::Road => Surface::Road,
            Self::HighGround => Surface::Hill,
            Self::Bridge => Surface::Bridge,
        }
    }
}

/// The same arguments always give the same table.
pub fn generate(size: Point, theatre: &Theatre, objectives: &[Point], seed: u64) -> Landscape {
    let mut survey = Survey::new(size, theatre, objectives, seed);
    if size.x.min(size.y) >= SMALLEST {
        let ways = ways::lay(&mut survey);
        paving::pave(&mut survey, &ways);
        let mut plots = plots::divide(&mut survey, &ways);
        homes::settle(&mut survey, &ways, &mut plots);
        land::plant(&mut survey, &mut plots);
        boundaries::enclose(&mut survey, &plots);
        cover::fill_gaps(&mut survey, &plots);
    }
    // A hill can rise anywhere, so it serves each objective that has been given nothing else.
    let landmarks: Vec<_> = survey
        .sites
        .iter()
        .map(|site| survey.built_at(site.at).unwrap_or(Landmark::HighGround))
        .collect();
    let on_hills = survey
        .sites
        .iter()
        .zip(&landmarks)
        .filter(|(_, landmark)| **landmark == Landmark::HighGround);
    let summits: Vec<_> = on_hills.map(|(site, _)| site.at).collect();
    hills::raise(&mut survey, &summits);
    Landscape { terrain: survey.in_layers(), landmarks }
}

/// An objective.
#[derive(Clone, Copy)]
struct Site {
    /// Where it is on the table.
    at: Point,
    /// Where it is on the plan.
    planned: Point,
    /// What it will stand on, if there proves to be room.
    wish: Landmark,
}

/// What every step works from, and what they have laid so far.
struct Survey<'a> {
    size: Point,
    theatre: &'a Theatre,
    sites: Vec<Site>,
    bend: Bend,
    chance: Chance,
    terrain: Vec<Terrain>,
}

impl<'a> Survey<'a> {
    fn new(size: Point, theatre: &'a Theatre, objectives: &[Point], seed: u64) -> Self {
        let size = shapes::clamped(size, Point::new(LARGEST, LARGEST));
        let mut chance = Chance::new(seed);
        let bend = Bend::new(size, theatre.winding.0, &mut chance);
        let site = |(index, &at): (usize, &Point)| {
            let at = shapes::clamped(at, size);
            // Only the main road is sure of a bridge, and it goes to the first objective.
            let wish = chance.by_share(&[
                (Landmark::Building, if theatre.houses.0 + theatre.farms.0 > 0 { 50 } else { 0 }),
                (Landmark::Road, 15),
                (Landmark::HighGround, 6 * theatre.hills.0),
                (Landmark::Bridge, if index == 0 { theatre.stream.0 / 2 } else { 0 }),
            ]);
            Site { at, planned: bend.undo(at), wish }
        };
        let sites = objectives.iter().enumerate().map(site).collect();
        Self { size, theatre, sites, bend, chance, terrain: Vec::new() }
    }

    /// How many of something this table has, if one of 72" by 48" has `usual`.
    fn count(&self, usual: i32) -> usize {
        const USUAL_AREA: i64 = 72 * 48;
        let area = i64::from(self.size.x.whole_inches()) * i64::from(self.size.y.whole_inches());
        ((i64::from(usual) * area.min(4 * USUAL_AREA) + USUAL_AREA / 2) / USUAL_AREA) as usize
    }

    fn has_objective(&self, plot: &Plot) -> bool {
        self.sites.iter().any(|site| plot.depth_of(site.planned) >= Length::ZERO)
    }

    /// Lays a shape on the table, unless trimming has left nothing of it.
    fn put(&mut self, surface: Surface, mut outline: Vec<Point>) {
        outline.dedup();
        if outline.len() >= 3 {
            self.terrain.push(Terrain { surface, outline: Polygon::new(outline) });
        }
    }

    fn built_at(&self, at: Point) -> Option<Landmark> {
        [Landmark::Bridge, Landmark::Building, Landmark::Road].into_iter().find(|landmark| {
            self.terrain
                .iter()
                .any(|shape| shape.surface == landmark.surface() && shape.outline.contains(at))
        })
    }

    fn in_layers(mut self) -> Vec<Terrain> {
        let layer = |shape: &Terrain| LAYERS.iter().position(|&surface| surface == shape.surface);
        self.terrain.sort_by_key(|shape| layer(shape).unwrap_or(LAYERS.len()));
        let outline = Polygon::rectangle(Point::default(), self.size);
        self.terrain.insert(0, Terrain { surface: self.theatre.ground.surface(), outline });
        self.terrain
    }
}
