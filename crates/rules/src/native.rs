//! The functions that are built in: their names, and what they take and give.

use crate::kinds::{ANY_FACING, Ty};

/// Something that is only worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Distance,
    ClearLine,
    Bearing,
    Ahead,
    Toward,
    At,
    Ground,
    IsHigh,
    InArc,
    EdgeOf,
    Touching,
    Overlapping,
    IsCrowded,
    Between,
    TerrainBetween,
    ToEdge,
    AngleBetween,
    TurnToward,
    CanCharge,
    Next,
    AreEnemies,
    Numbers,
    WayTo,
    Corner,
    Winner,
    // The rest have no name of their own.
    Turn,
    Middle,
    East,
    South,
    Inside,
    InsideAny,
    Abs,
    Size,
    Index,
    Holds,
    Joined,
    AreSame,
    Without,
    WithoutNth,
    Repeated,
    Order,
    OrderSide,
    OrderUnit,
    OrderTarget,
    OrderPoint,
    CanCarryOut,
    HoldsOrder,
    WithoutOrders,
    /// Whether a test of a mover and a watcher may hold anywhere within a length of where the mover
    /// is. It is put in other words once a text has been checked.
    MayComeTrue,
    /// Those of a list of watchers that are heeded.
    Watching,
}

impl Query {
    /// Whether it may depend on where pieces stand.
    pub(crate) fn is_of_the_ground(self) -> bool {
        use Query::{Abs, AreEnemies, AreSame, Holds, Index, Joined, Next, Numbers, Size, Without};
        !matches!(
            self,
            Abs | AreEnemies | AreSame | Holds | Index | Joined | Next | Numbers | Size | Without
        )
    }
}

/// Something that changes the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Stride,
    Slide,
    Rush,
    Put,
    Place,
    Lift,
    Remove,
    Make,
    Attach,
    /// Only an example may.
    SetTurn,
}

#[derive(Clone, Copy)]
pub(crate) enum Native {
    Query(Query),
    Effect(Effect),
}

/// What a built-in function takes or gives.
#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Number,
    Truth,
    Length,
    Facing,
    Piece,
    Side,
    /// A side, or a piece for its side.
    Owner,
    Area,
    Point,
    Place,
    Troop,
    Edge,
    Pieces,
    Areas,
    Numbers,
}

impl Takes {
    pub(crate) fn ty(self, edge: &Ty) -> Ty {
        match self {
            Self::Number => Ty::Number,
            Self::Truth => Ty::Truth,
            Self::Length => Ty::Length,
            Self::Facing => Ty::Facing,
            Self::Piece => Ty::Piece(u64::MAX),
            Self::Side | Self::Owner => Ty::Side,
            Self::Area => Ty::Area(u64::MAX),
            Self::Point => Ty::Point,
            Self::Place => Ty::Place,
            Self::Troop => Ty::Troop,
            Self::Edge => edge.clone(),
            Self::Pieces => Ty::list_of(Ty::Piece(u64::MAX)),
            Self::Areas => Ty::list_of(Ty::Area(u64::MAX)),
            Self::Numbers => Ty::list_of(Ty::Number),
        }
    }
}

pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) native: Native,
    /// Each parameter, with its default.
    pub(crate) params: &'static [(&'static str, Takes, Option<i64>)],
    pub(crate) gives: Takes,
}

macro_rules! functions {
    ($($name:ident($($param:ident: $takes:ident $(= $default:expr)?),*) -> $gives:ident = $sort:ident::$native:ident;)*) => {
        pub(crate) const FUNCTIONS: &[Function] = &[$(Function {
            name: stringify!($name),
            native: Native::$sort($sort::$native),
            params: &[$((stringify!($param), Takes::$takes, functions!(@default $($default)?))),*],
            gives: Takes::$gives,
        }),*];
    };
    (@default) => { None };
    (@default $default:expr) => { Some($default) };
}

functions! {
    distance(a: Place, b: Place) -> Length = Query::Distance;
    clear_line(a: Place, b: Place) -> Truth = Query::ClearLine;
    bearing(from: Point, to: Point) -> Facing = Query::Bearing;
    ahead(from: Point, way: Facing, distance: Length) -> Point = Query::Ahead;
    toward(from: Point, to: Point, distance: Length) -> Point = Query::Toward;
    at(east: Length, south: Length) -> Point = Query::At;
    ground(place: Point) -> Area = Query::Ground;
    is_high(place: Point) -> Truth = Query::IsHigh;
    in_arc(unit: Piece, target: Place, degrees: Number = 45, edge: Edge = 0) -> Truth = Query::InArc;
    edge_of(unit: Piece, other: Point) -> Edge = Query::EdgeOf;
    touching(a: Piece, b: Piece) -> Truth = Query::Touching;
    overlapping(a: Piece, b: Piece) -> Truth = Query::Overlapping;
    is_crowded(unit: Piece) -> Truth = Query::IsCrowded;
    between(a: Place, b: Place) -> Pieces = Query::Between;
    terrain_between(a: Point, b: Point) -> Areas = Query::TerrainBetween;
    to_edge(place: Place) -> Length = Query::ToEdge;
    angle_between(a: Facing, b: Facing) -> Number = Query::AngleBetween;
    turn_toward(from: Facing, to: Facing, degrees: Number) -> Facing = Query::TurnToward;
    can_charge(unit: Piece, target: Piece, reach: Length) -> Truth = Query::CanCharge;
    way_to(unit: Piece, goal: Point) -> Point = Query::WayTo;
    next(side: Side) -> Side = Query::Next;
    are_enemies(a: Owner, b: Owner) -> Truth = Query::AreEnemies;
    numbers(from: Number, to: Number) -> Numbers = Query::Numbers;
    far_corner() -> Point = Query::Corner;
    winner() -> Side = Query::Winner;
    stride(unit: Piece, to: Point, reach: Length, facing: Facing = ANY_FACING, keep: Length = 1000) -> Truth = Effect::Stride;
    slide(unit: Piece, to: Point, reach: Length, keep: Length = 0) -> Length = Effect::Slide;
    rush(unit: Piece, target: Piece, reach: Length) -> Truth = Effect::Rush;
    put(piece: Piece, at: Point, facing: Facing = ANY_FACING) -> Truth = Effect::Put;
    place(piece: Piece, at: Point, facing: Facing = ANY_FACING, inside: Area = 0) -> Truth = Effect::Place;
    lift(piece: Piece) -> Truth = Effect::Lift;
    remove(piece: Piece) -> Truth = Effect::Remove;
    make(troop: Troop, side: Side = 0, at: Point = 0, facing: Facing = ANY_FACING) -> Piece = Effect::Make;
    attach(piece: Piece, host: Piece) -> Truth = Effect::Attach;
}
