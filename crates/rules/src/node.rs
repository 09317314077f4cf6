//! Whatever is worked out within one step. It throws no dice, asks nothing and changes nothing.

use sandtable_dice::syntax::{Binary, Compare};
use sandtable_text::Span;

use crate::code::{Class, RoutineId, Slot, Whose};
use crate::native::Query;

/// The ranges that an arm of a `match` takes, and its value.
pub(crate) type Arm = (Vec<(i64, i64)>, Node);

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Node {
    Const(i64),
    Local(Slot),
    /// A [`Self::Field`] of a [`Self::Local`]. This and the next three are only shorter ways, which
    /// are put in once a text has been checked.
    Own(Slot, usize, Span),
    /// Whether a value is one of some rows.
    IsOneOf(Box<Rows>, Box<Node>),
    Distance(Box<[Node; 2]>, Span),
    /// Whether two places are no further apart than a length.
    Within(Box<[Node; 3]>, Span),
    /// A field of the table.
    Global(usize),
    /// The side whose action it is.
    Me,
    /// One of the sides, troop types or profiles that the text names.
    Side(usize),
    Troop(usize),
    Profile(usize),
    /// The value so far into a row.
    Field(Box<Node>, usize, Span),
    Binary(Binary, Box<[Node; 2]>, Span),
    Compare(Compare, Box<[Node; 2]>),
    Not(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    /// Which of some sets of ranges a value is in, and what each gives.
    Match(Box<Node>, Box<[Arm]>, Span),
    Call(RoutineId, Box<[Node]>, Span),
    /// Whether an action could be done.
    Allowed(RoutineId, Box<[Node]>),
    Query(Query, Box<[Node]>, Span),
    List(Box<[Node]>),
    Rows(Box<Rows>),
    Each(Box<Each>),
}

impl Node {
    /// The nodes directly inside it.
    pub(crate) fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Const(_) | Self::Local(_) | Self::Own(..) | Self::Global(_) | Self::Me => vec![],
            Self::Side(_) | Self::Troop(_) | Self::Profile(_) => vec![],
            Self::Field(of, ..) | Self::Not(of) => vec![of],
            Self::IsOneOf(rows, value) => vec![&mut rows.of, value],
            Self::Rows(rows) => vec![&mut rows.of],
            Self::Distance(two, _)
            | Self::Binary(_, two, _)
            | Self::Compare(_, two)
            | Self::And(two)
            | Self::Or(two) => two.iter_mut().collect(),
            Self::Within(three, _) => three.iter_mut().collect(),
            Self::Match(subject, arms, _) => {
                arms.iter_mut().map(|arm| &mut arm.1).chain([&mut **subject]).collect()
            }
            Self::Call(_, args, _)
            | Self::Allowed(_, args)
            | Self::Query(_, args, _)
            | Self::List(args) => args.iter_mut().collect(),
            Self::Each(each) => {
                let Each { binders, filter, value, .. } = &mut **each;
                binders.iter_mut().map(|it| &mut it.1).chain(filter).chain([value]).collect()
            }
        }
    }

    /// How many nodes it has, itself among them, that pass a test.
    pub(crate) fn count(&mut self, test: &impl Fn(&Self) -> bool) -> usize {
        usize::from(test(self))
            + self.parts_mut().into_iter().map(|it| it.count(test)).sum::<usize>()
    }
}

/// The pieces, sides or terrain of some kinds.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub(crate) class: Class,
    pub(crate) kinds: u64,
    /// For pieces, where they are.
    pub(crate) status: i64,
    pub(crate) whose: Whose,
    /// The side or piece that `whose` is said of. A piece is never among its own friends.
    pub(crate) of: Node,
}

#[derive(Clone, Debug)]
pub(crate) struct Each {
    pub(crate) fold: Fold,
    pub(crate) binders: Vec<(Slot, Node)>,
    pub(crate) filter: Option<Node>,
    pub(crate) value: Node,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Any,
    All,
    Sum,
    Min,
    Max,
    /// The item with the greatest value. A tie between sides gives nothing.
    Most {
        ties_fail: bool,
        sign: i64,
    },
    First,
    Sorted,
    List,
}
