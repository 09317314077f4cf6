//! The types of values, and the kinds of thing that have fields.
//!
//! Every value is one whole number. A side, a piece or a piece of terrain is the place where its row
//! of fields begins, so 0 is free to mean nothing.

use sandtable_dice::{EnumId, RollId};
use sandtable_engine::scene::{Surface, Symbol};
use sandtable_kit::Form;
use sandtable_table::{Angle, Length, Point};
use sandtable_text::Span;

use crate::code::RoutineId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ty {
    Number,
    #[default]
    Truth,
    /// In thousandths of an inch.
    Length,
    /// A number of degrees, which a player gives by turning a piece.
    Facing,
    /// A number that is shown as a die.
    Die,
    Enum(EnumId),
    /// With a bit for each kind that it may be.
    Piece(u64),
    Area(u64),
    /// An entry of a table in scenario.toml, such as a weapon.
    Profile(u64),
    Side,
    Point,
    /// A piece, a point or a piece of terrain.
    Place,
    /// A line of the words that a roll has stopped with, which are in that slot of that routine.
    Line(crate::code::RoutineId, usize),
    /// A troop type, counted from 1.
    Troop,
    /// An action with its side and arguments.
    Order,
    /// Any roll that gives what this one does.
    Roll(RollId),
    List(Box<Ty>),
    /// What a roll gave, in a slot for each field.
    Record(Vec<(String, Ty)>),
    Nothing,
}

impl Ty {
    pub(crate) fn list_of(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Number | Self::Truth | Self::Facing | Self::Die)
    }

    pub(crate) fn may_be_nothing(&self) -> bool {
        use Ty::{Area, Nothing, Order, Piece, Place, Point, Profile, Side, Troop};
        matches!(
            self,
            Piece(_) | Area(_) | Profile(_) | Side | Point | Place | Troop | Order | Nothing
        )
    }

    /// Whether its values are kept among the lists.
    pub(crate) fn is_long(&self) -> bool {
        matches!(self, Self::List(_) | Self::Order)
    }

    /// The type of a list's items; of anything else, its own.
    pub(crate) fn item(&self) -> &Self {
        if let Self::List(item) = self { item } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Table,
    Profile,
    Side,
    Area,
    Piece,
}

impl Class {
    /// In the order that their rows lie in a world.
    pub(crate) const ALL: [Self; 5] =
        [Self::Table, Self::Profile, Self::Side, Self::Area, Self::Piece];

    /// Whether each row begins with its kind.
    pub(crate) fn has_kinds(self) -> bool {
        !matches!(self, Self::Table | Self::Side)
    }
}

/// The values with which each row begins. Its fields follow.
pub(crate) mod row {
    /// Of a piece, a piece of terrain or a profile.
    pub(crate) const KIND: usize = 0;
    /// Of a piece. A side has itself here, so that either is asked for its side in the same way.
    pub(crate) const SIDE: usize = 1;
    /// Of a piece or a side.
    pub(crate) const FACING: usize = 2;
    pub(crate) const STATUS: usize = 3;
    pub(crate) const AT: usize = 4;
    pub(crate) const WIDTH: usize = 5;
    pub(crate) const DEPTH: usize = 6;
    pub(crate) const TROOP: usize = 7;
    /// The piece that it is attached to.
    pub(crate) const HOST: usize = 8;
    pub(crate) const SEAT: usize = 9;
    /// Of a side.
    pub(crate) const TEAM: usize = 0;
    pub(crate) const ZONE: usize = 3;

    pub(crate) const IN_RESERVE: i64 = 0;
    pub(crate) const ON_TABLE: i64 = 1;
    pub(crate) const GONE: i64 = 2;
}

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) class: Class,
    pub(crate) offset: usize,
    pub(crate) ty: Ty,
    /// The kinds that have it.
    pub(crate) kinds: u64,
    /// What each kind starts with, and the range that it keeps to. Later entries count first.
    pub(crate) declared: Vec<Declared>,
    pub(crate) is_built_in: bool,
    pub(crate) is_shown: bool,
    pub(crate) is_secret: bool,
    /// Whether it is a secret list whose size is secret too.
    pub(crate) is_sealed: bool,
    /// Whether a piece's size depends on it.
    pub(crate) reshapes: bool,
    /// Whether any rule changes it.
    pub(crate) is_changed: bool,
    /// Whether the `victory` reads it.
    pub(crate) decides: bool,
    /// The value that a turn or a phase puts it back to.
    pub(crate) refreshed_to: Option<i64>,
}

#[derive(Clone)]
pub(crate) struct Declared {
    pub(crate) kinds: u64,
    pub(crate) value: Stated,
    pub(crate) bounds: Option<(i64, i64)>,
    /// Whether each entry of scenario.toml must give it.
    pub(crate) is_required: bool,
}

impl Field {
    /// One that no kind has yet.
    pub(crate) fn new(name: &str, class: Class, ty: Ty) -> Self {
        Self {
            name: name.to_owned(),
            class,
            offset: 0,
            ty,
            kinds: 0,
            declared: Vec::new(),
            is_built_in: false,
            is_shown: false,
            is_secret: false,
            is_sealed: false,
            reshapes: false,
            is_changed: false,
            decides: false,
            refreshed_to: None,
        }
    }

    pub(crate) fn declared(&self, kind: usize) -> Option<&Declared> {
        self.declared.iter().rfind(|it| it.kinds & 1 << kind != 0)
    }

    pub(crate) fn bounds(&self, kind: usize) -> Option<(i64, i64)> {
        self.declared.iter().rev().filter(|it| it.kinds & 1 << kind != 0).find_map(|it| it.bounds)
    }
}

/// A value apart from any game in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stated {
    One(i64),
    List(Vec<i64>),
}

/// A kind of unit, marker, terrain or profile.
pub(crate) struct Kind {
    pub(crate) name: String,
    /// The name of the list of them, such as `squads`.
    pub(crate) plural: String,
    pub(crate) class: Class,
    pub(crate) is_marker: bool,
    /// A bit for itself, and for each kind that is a sort of it.
    pub(crate) family: u64,
    pub(crate) span: Span,
    pub(crate) shape: Option<(Shape, Vec<RoutineId>)>,
    pub(crate) strength: Option<RoutineId>,
    pub(crate) symbol: Option<Symbol>,
    /// Terrain that has none is only chalked on the table.
    pub(crate) surface: Option<Surface>,
    /// How near to it bots try to get.
    pub(crate) goal: Option<Length>,
    /// Whether only those of its own side's team do.
    pub(crate) is_own_goal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// So many men in a loose group.
    Figures,
    /// So wide.
    Circle,
    /// So many files and ranks, of stands that are so wide and deep.
    Stands,
    /// So long, and so wide.
    Hull,
}

impl Kind {
    /// The type of one of it, or of any sort of it.
    pub(crate) fn ty(&self) -> Ty {
        match self.class {
            Class::Area => Ty::Area(self.family),
            Class::Profile => Ty::Profile(self.family),
            _ => Ty::Piece(self.family),
        }
    }

    pub(crate) fn form(&self) -> Form {
        match self.shape {
            Some((Shape::Stands, _)) => Form::Formed,
            Some((Shape::Hull, _)) => Form::Hull,
            _ => Form::Round,
        }
    }
}

/// Keeps both halves of a point above zero.
const BIAS: i64 = 1 << 30;

/// No point is further from the table than this, in thousandths of an inch.
const FURTHEST: i64 = 10_000_000;

#[inline]
pub(crate) fn pack(point: Point) -> i64 {
    let part = |length: Length| i64::from(length.as_mils()).clamp(-FURTHEST, FURTHEST) + BIAS;
    part(point.x) << 32 | part(point.y)
}

#[inline]
pub(crate) fn unpack(value: i64) -> Point {
    Point::mils(((value >> 32) - BIAS) as i32, ((value & 0xFFFF_FFFF) - BIAS) as i32)
}

/// How far apart two packed points are, east or south, whichever is more.
#[inline]
pub(crate) fn apart(a: i64, b: i64) -> i64 {
    ((a >> 32) - (b >> 32)).abs().max(((a & 0xFFFF_FFFF) - (b & 0xFFFF_FFFF)).abs())
}

#[inline]
pub(crate) fn is_point(place: i64) -> bool {
    place >> 32 != 0
}

#[inline]
pub(crate) fn length(value: i64) -> Length {
    Length::mils(value.clamp(-FURTHEST, FURTHEST) as i32)
}

#[inline]
pub(crate) fn mils(length: Length) -> i64 {
    length.as_mils().into()
}

/// Stands for a facing that is left to the way that a piece goes.
pub(crate) const ANY_FACING: i64 = -1_000_000;

pub(crate) fn facing(value: i64) -> Option<Angle> {
    (value != ANY_FACING).then(|| Angle::degrees(value))
}
