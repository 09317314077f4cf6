//! A game as it is written. Its expressions are those of the dice language.

use sandtable_dice::syntax::Binary;
pub(crate) use sandtable_dice::syntax::tree::{Arg, Binder, Doc, Each, Expr, Form, Name, Pattern};
use sandtable_text::Span;

use crate::code::{Class, Manner, Sort, Whose};

/// The items of all the texts of a game, each text after those that it builds on.
#[derive(Default)]
pub(crate) struct Text<'s> {
    pub(crate) sides: Vec<Name<'s>>,
    pub(crate) kinds: Vec<KindItem<'s>>,
    pub(crate) routines: Vec<RoutineItem<'s>>,
    pub(crate) changes: Vec<Change<'s>>,
    pub(crate) triggers: Vec<Trigger<'s>>,
    pub(crate) styles: Vec<StyleItem<'s>>,
    /// Each heading of the rulebook, with any words that stand under it by themselves.
    pub(crate) chapters: Vec<(Name<'s>, Doc)>,
    /// Each const, roll and enum where it is declared, by the word that declares it.
    pub(crate) declared: Vec<(&'s str, Name<'s>)>,
}

/// `unit Squad { ... }`, `side { ... }` or `extend Squad { ... }`.
pub(crate) struct KindItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    /// What it declares, and whether that is a marker; nothing if it adds to what is there.
    pub(crate) declares: Option<(Class, bool)>,
    /// The kind that it is one sort of.
    pub(crate) parent: Option<Name<'s>>,
    pub(crate) fields: Vec<FieldItem<'s>>,
    /// Such as `shape figures(men)`.
    pub(crate) clauses: Vec<(Name<'s>, Expr<'s>)>,
}

pub(crate) struct FieldItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) shown: bool,
    pub(crate) secret: bool,
    /// Whether even its size is secret.
    pub(crate) sealed: bool,
    pub(crate) ty: Option<TypeName<'s>>,
    pub(crate) default: Option<Expr<'s>>,
}

pub(crate) enum TypeName<'s> {
    Named(Whose, Name<'s>),
    Range(Expr<'s>, Expr<'s>),
    List(Box<TypeName<'s>>),
}

pub(crate) struct ParamItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) ty: TypeName<'s>,
    /// What follows `in`, or the place that follows `within`.
    pub(crate) among: Option<Expr<'s>>,
    pub(crate) within: Option<Expr<'s>>,
    pub(crate) default: Option<Expr<'s>>,
}

/// An action, a phase, a rule or anything else that is a name and a body.
pub(crate) struct RoutineItem<'s> {
    pub(crate) sort: Sort,
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) is_open: bool,
    pub(crate) is_anytime: bool,
    pub(crate) params: Vec<ParamItem<'s>>,
    pub(crate) gives: Option<TypeName<'s>>,
    pub(crate) joins: Option<Name<'s>>,
    pub(crate) body: Block<'s>,
    pub(crate) otherwise: Option<Block<'s>>,
}

/// A change to a rule from outside it.
pub(crate) struct Change<'s> {
    pub(crate) target: Name<'s>,
    pub(crate) doc: Doc,
    /// Its own names for the rule's parameters, if it has any.
    pub(crate) params: Vec<Name<'s>>,
    pub(crate) condition: Option<Expr<'s>>,
    pub(crate) how: How<'s>,
}

pub(crate) enum How<'s> {
    Extend(Block<'s>),
    Before(Block<'s>),
    After(Block<'s>),
    Replace(Block<'s>),
    Modify(Binary, Expr<'s>),
}

/// `during move(u), g in enemies(u) where ... { ... }`.
pub(crate) struct Trigger<'s> {
    pub(crate) doc: Doc,
    pub(crate) mover: Name<'s>,
    /// With none, the unit watches itself, as for a mine.
    pub(crate) watcher: Option<Binder<'s>>,
    pub(crate) filter: Option<Expr<'s>>,
    pub(crate) body: Block<'s>,
}

pub(crate) struct StyleItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) weights: Vec<(Name<'s>, Expr<'s>)>,
}

pub(crate) type Block<'s> = Vec<Stmt<'s>>;

pub(crate) struct Stmt<'s> {
    pub(crate) does: Does<'s>,
    pub(crate) span: Span,
}

pub(crate) enum Does<'s> {
    Let(Name<'s>, Option<TypeName<'s>>, Value<'s>),
    /// With `+` or `-` if it is `+=` or `-=`.
    Assign(Expr<'s>, Option<Binary>, Value<'s>, Option<Until<'s>>),
    If(Vec<(Value<'s>, Block<'s>)>, Block<'s>),
    Match(Expr<'s>, Vec<(Vec<Pattern<'s>>, Block<'s>)>),
    For {
        binders: Vec<Binder<'s>>,
        filter: Option<Expr<'s>>,
        body: Block<'s>,
        together: bool,
    },
    While(Value<'s>, Block<'s>),
    Repeat(Expr<'s>, Block<'s>),
    Needs(Expr<'s>, Option<Expr<'s>>),
    Say {
        to: Option<Expr<'s>>,
        words: Expr<'s>,
        is_headline: bool,
    },
    Win {
        who: Option<Expr<'s>>,
        result: Option<Name<'s>>,
        words: Option<Expr<'s>>,
    },
    /// Names a result whose chance a preview gives.
    Odds(Expr<'s>),
    Stop(Name<'s>),
    Return(Option<Expr<'s>>),
    Work(Value<'s>),
    /// This and those below are only in examples.
    Dice(Vec<Expr<'s>>),
    /// With nothing for a pass.
    Answer(Option<Expr<'s>>),
    Expect(Expr<'s>),
}

/// `until end of play_turn`.
pub(crate) struct Until<'s> {
    pub(crate) at_end: bool,
    pub(crate) of: Name<'s>,
}

pub(crate) enum Value<'s> {
    Of(Expr<'s>),
    Ask(Box<Ask<'s>>),
    /// `not ask ...`
    Denied(Box<Ask<'s>>),
}

pub(crate) struct Ask<'s> {
    pub(crate) who: Expr<'s>,
    pub(crate) asks: Asks<'s>,
    pub(crate) usually: Option<Expr<'s>>,
    pub(crate) words: Option<Expr<'s>>,
    pub(crate) span: Span,
}

pub(crate) enum Asks<'s> {
    Actions { manner: Manner, options: Vec<Expr<'s>>, may_pass: bool, is_single: bool },
    Whether,
    OneOf(Expr<'s>),
    Number(Expr<'s>, Expr<'s>),
}
