use derive_more::Display;

use crate::{Length, Level, Place, Point, Polygon};

/// What a [`Ground`](crate::Ground) is built from. The table starts as open field; the walls are
/// painted on it in order, and then the areas are carved out of them or laid on top.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The table's south-east corner.
    pub size: Point,
    /// Solid masses: a building's wall is whatever its rooms leave of it.
    pub walls: Vec<Wall>,
    /// Yards, rooms and roofs.
    pub areas: Vec<Area>,
    /// Doors, stairs and other ways between areas.
    pub openings: Vec<Opening>,
    /// How far apart ladders must stand; none if there are no ladders.
    pub ladder_spacing: Option<Length>,
}

/// A solid mass.
#[derive(Clone, Debug)]
pub struct Wall {
    /// Its outline.
    pub outline: Polygon,
    /// Whether a man standing against it sees over it.
    pub low: bool,
}

/// Somewhere to stand. Figures go from one area to another only by an opening or a ladder.
#[derive(Clone, Debug)]
pub struct Area {
    /// Its outline.
    pub outline: Polygon,
    /// How high it is.
    pub level: Level,
    /// Whether a ladder may lead to it.
    pub scalable: bool,
}

/// A way between two areas.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The middle of its outer or lower end.
    pub from: Place,
    /// The middle of its inner or upper end.
    pub to: Place,
    /// How wide it is.
    pub width: Length,
    /// Whether a man indoors at it sees and is seen as if he stood just outside.
    pub window: bool,
}

/// Why a layout cannot be built. Numbers count the layout's own lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum LayoutError {
    /// The table is too small or too large.
    #[display("each side of the table must be from 6 to 300 inches")]
    Size,
    /// There are more areas, corners or ways than can be worked with.
    #[display("the ground has too many areas, corners or ways")]
    TooIntricate,
    /// No figure could stand in this area.
    #[display("no figure can stand in this area: it is too thin, off the table or covered over")]
    EmptyArea(usize),
    /// This opening has an end where nobody can stand.
    #[display("nobody can stand at {}, where this passage ends", _1.point)]
    BlindOpening(usize, Place),
    /// This opening has both ends in the same area.
    #[display("both ends of this passage are in one area")]
    PointlessOpening(usize),
}

impl std::error::Error for LayoutError {}
