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
    AheadOf,
    RightOf,
    ClearRun,
    InTheWay,
    HasRoom,
    SquareUp,
    CanRunAt,
    StandsInReach,
    NearestStand,
    NearestPoint,
    DepthIn,
    ChainStop,
    Wedge,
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
    /// The most that a roll can give. It has the roll, the one that that stands in for, and the arguments.
    AtBest,
}

impl Query {
    /// Whether it may depend on where pieces stand.
    pub(crate) fn is_of_the_ground(self) -> bool {
        use Query::{
            Abs, AreEnemies, AreSame, AtBest, Holds, Index, Joined, Next, Numbers, Size, Without,
        };
        !matches!(
            self,
            Abs | AreEnemies
                | AreSame
                | AtBest
                | Holds
                | Index
                | Joined
                | Next
                | Numbers
                | Size
                | Without
        )
    }
}

/// Something that changes the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Stride,
    Slide,
    Rush,
    Manoeuvre,
    RunAt,
    Put,
    Place,
    Lift,
    Remove,
    Make,
    Attach,
    Generate,
    /// Only an example may.
    SetTurn,
}

impl Effect {
    /// Whether it sends a piece toward a point.
    pub(crate) fn is_a_move(self) -> bool {
        matches!(self, Self::Stride | Self::Slide | Self::Manoeuvre)
    }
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
    Points,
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
            Self::Points => Ty::list_of(Ty::Point),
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
    to_edge(place: Place, way: Facing = ANY_FACING) -> Length = Query::ToEdge;
    depth_in(ground: Areas, from: Point, to: Point) -> Length = Query::DepthIn;
    ahead_of(unit: Piece, place: Point) -> Length = Query::AheadOf;
    right_of(unit: Piece, place: Point) -> Length = Query::RightOf;
    clear_run(unit: Piece, way: Facing, far: Length, reach: Length = 1_000_000, keep: Length = 0, through: Pieces = 0) -> Length = Query::ClearRun;
    in_the_way(unit: Piece, way: Facing, far: Length) -> Pieces = Query::InTheWay;
    has_room(piece: Piece, at: Point, facing: Facing = ANY_FACING, keep: Length = 0, markers: Truth = 0, through: Pieces = 0) -> Truth = Query::HasRoom;
    square_up(unit: Piece, target: Piece, facing: Facing) -> Point = Query::SquareUp;
    can_run_at(unit: Piece, target: Piece, reach: Length, turns_freely: Truth = 0) -> Truth = Query::CanRunAt;
    stands_in_reach(unit: Piece, target: Piece, range: Length, degrees: Number = 180) -> Points = Query::StandsInReach;
    nearest_point(piece: Piece, place: Point) -> Point = Query::NearestPoint;
    nearest_stand(unit: Piece, place: Point) -> Point = Query::NearestStand;
    angle_between(a: Facing, b: Facing) -> Number = Query::AngleBetween;
    turn_toward(from: Facing, to: Facing, degrees: Number) -> Facing = Query::TurnToward;
    can_charge(unit: Piece, target: Piece, reach: Length) -> Truth = Query::CanCharge;
    chain_stop(marker: Piece, to: Point, chain: Pieces, link: Length, enemies: Pieces = 0, lock: Length = 0) -> Point = Query::ChainStop;
    wedge_behind(marker: Piece, enemies: Pieces, back: Length, cover: Areas, line: Length = 0) -> Points = Query::Wedge;
    way_to(unit: Piece, goal: Point) -> Point = Query::WayTo;
    next(side: Side) -> Side = Query::Next;
    are_enemies(a: Owner, b: Owner) -> Truth = Query::AreEnemies;
    numbers(from: Number, to: Number) -> Numbers = Query::Numbers;
    far_corner() -> Point = Query::Corner;
    winner() -> Side = Query::Winner;
    stride(unit: Piece, to: Point, reach: Length, facing: Facing = ANY_FACING, keep: Length = 1000) -> Truth = Effect::Stride;
    slide(unit: Piece, to: Point, reach: Length, keep: Length = 0) -> Length = Effect::Slide;
    rush(unit: Piece, target: Piece, reach: Length) -> Truth = Effect::Rush;
    drill(
        unit: Piece, to: Point, reach: Length, facing: Facing, keep: Length, about: Length, sidestep: Number,
        turns_freely: Truth, through: Pieces, road: Areas, road_reach: Length, bends: Truth
    ) -> Length = Effect::Manoeuvre;
    run_at(unit: Piece, target: Piece, reach: Length, turns_freely: Truth = 0) -> Truth = Effect::RunAt;
    put(piece: Piece, at: Point, facing: Facing = ANY_FACING) -> Truth = Effect::Put;
    place(piece: Piece, at: Point, facing: Facing = ANY_FACING, inside: Area = 0) -> Truth = Effect::Place;
    lift(piece: Piece) -> Truth = Effect::Lift;
    remove(piece: Piece) -> Truth = Effect::Remove;
    make(troop: Troop, side: Side = 0, at: Point = 0, facing: Facing = ANY_FACING) -> Piece = Effect::Make;
    generate(number: Number, sites: Points = 0) -> Truth = Effect::Generate;
    attach(piece: Piece, host: Piece) -> Truth = Effect::Attach;
}
