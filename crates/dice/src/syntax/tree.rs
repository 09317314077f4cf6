//! A file as written. Local names are already resolved; all others are still text.

use sandtable_text::Span;

use crate::arithmetic::{Binary, Compare, Unary};
use crate::code::End;
use crate::{Mark, Setting};

/// Games add up two or three dice. This many or more they mostly read one by one.
pub(crate) const MANY_DICE: i64 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(crate) struct File<'s> {
    /// What its names begin with elsewhere, if it has a scope of its own.
    pub(crate) module: Option<&'s str>,
    /// Its values for the consts of modules, as in `const broadside.needs = 4`.
    pub(crate) settings: Vec<Setting>,
    pub(crate) enums: Vec<EnumItem<'s>>,
    pub(crate) consts: Vec<ConstItem<'s>>,
    pub(crate) rolls: Vec<RollItem<'s>>,
}

#[derive(Clone, Debug, Default)]
pub struct Doc {
    pub text: String,
    pub mark: Option<Mark>,
    /// In a game's rules, how much text there is before each `source` line, and its mark.
    pub marks: Vec<(usize, Mark)>,
}

/// A mention of another item, which must be checked first.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mention<'s> {
    Value(Name<'s>),
    Call(Name<'s>),
}

#[derive(Debug)]
pub(crate) struct EnumItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) values: Vec<Name<'s>>,
    /// Whether it is in a text that another is laid over, whose own names then come first.
    pub(crate) is_beneath: bool,
}

#[derive(Debug)]
pub(crate) struct ConstItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) ty: Option<TypeName<'s>>,
    pub(crate) value: Expr<'s>,
    /// With any brackets round it.
    pub(crate) value_span: Span,
    pub(crate) mentions: Vec<Mention<'s>>,
}

#[derive(Debug)]
pub(crate) struct RollItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) params: Vec<ParamItem<'s>>,
    pub(crate) wishes: Vec<Wish<'s>>,
    pub(crate) body: Vec<Stmt<'s>>,
    /// The closing brace.
    pub(crate) end: Span,
    /// For each local name, parameters first, whether it is ever changed.
    pub(crate) changed: Vec<bool>,
    pub(crate) mentions: Vec<Mention<'s>>,
}

/// `red wants most kills, least losses`.
#[derive(Debug)]
pub(crate) struct Wish<'s> {
    pub(crate) player: Name<'s>,
    pub(crate) aims: Vec<(Option<End>, Expr<'s>)>,
}

#[derive(Debug)]
pub(crate) struct ParamItem<'s> {
    pub(crate) name: Name<'s>,
    pub(crate) doc: Doc,
    pub(crate) ty: TypeName<'s>,
    pub(crate) default: Option<Expr<'s>>,
}

#[derive(Debug)]
pub(crate) enum TypeName<'s> {
    Range(Expr<'s>, Expr<'s>),
    Named(Name<'s>),
    /// `list of Card`.
    List(Box<TypeName<'s>>, Span),
}

#[derive(Debug)]
pub(crate) enum Stmt<'s> {
    /// Declares the local name with that number.
    Let(Name<'s>, usize, Option<Box<TypeName<'s>>>, Asked<'s>),
    /// With an operator for `+=` or `-=`.
    Assign(Name<'s>, Option<usize>, Option<Binary>, Asked<'s>),
    If(Vec<(Asked<'s>, Vec<Stmt<'s>>)>, Vec<Stmt<'s>>),
    Repeat(Expr<'s>, Vec<Stmt<'s>>),
    While(Asked<'s>, Vec<Stmt<'s>>),
    For(Box<Each<'s>>, Vec<Stmt<'s>>),
    Require(Expr<'s>, &'s str),
    Given(Expr<'s>),
    /// A draw whose card is not looked at.
    Discard(Expr<'s>),
    Return(Asked<'s>),
}

/// What stands where a question may.
#[derive(Debug)]
pub(crate) enum Asked<'s> {
    No(Expr<'s>),
    Yes(Box<Question<'s>>),
}

#[derive(Debug)]
pub(crate) struct Question<'s> {
    pub(crate) who: Expr<'s>,
    pub(crate) about: About<'s>,
    pub(crate) words: &'s str,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum About<'s> {
    /// If `denied`, there is a `not` before it.
    Whether {
        denied: bool,
    },
    Number(Expr<'s>, Expr<'s>),
    OneOf(Expr<'s>),
    /// At least so many items, and at most so many.
    Some(Option<Expr<'s>>, Option<Expr<'s>>, Expr<'s>),
    Exactly(Expr<'s>, Expr<'s>),
}

#[derive(Debug)]
pub struct Expr<'s> {
    pub form: Box<Form<'s>>,
    pub span: Span,
    /// How many levels lie below it.
    pub(crate) height: u32,
}

impl<'s> Expr<'s> {
    /// Its value, if it is written in digits, with or without a minus.
    pub(crate) fn number(&self) -> Option<i64> {
        match &*self.form {
            Form::Number(value) => Some(*value),
            Form::Unary(Unary::Negate, value) => value.number()?.checked_neg(),
            _ => None,
        }
    }

    /// Its form, unless it is an operator with brackets round it.
    pub(crate) fn unbracketed(&self) -> Option<&Form<'s>> {
        match &*self.form {
            Form::Binary(_, first, _) | Form::Of(first, _)
                if first.span.range().start > self.span.range().start =>
            {
                None
            }
            form => Some(form),
        }
    }

    /// Whether it plainly throws no dice.
    fn is_fixed(&self) -> bool {
        match &*self.form {
            Form::Number(_) | Form::Truth(_) | Form::Local(..) | Form::Global(_) => true,
            Form::Unary(_, part) | Form::Field(part, _) => part.is_fixed(),
            Form::Binary(_, left, right) => left.is_fixed() && right.is_fixed(),
            Form::Record(fields) => fields.iter().all(|field| field.1.is_fixed()),
            _ => false,
        }
    }
}

/// Whether a `pick` says how many of each face it has, as `pick(3 of 1, 5 of 0)` does.
pub(crate) fn counts_faces(args: &[Arg<'_>]) -> bool {
    args.iter().any(|arg| matches!(&*arg.value.form, Form::Of(_, face) if face.is_fixed()))
}

#[derive(Debug)]
pub enum Form<'s> {
    Number(i64),
    Truth(bool),
    Local(&'s str, usize),
    Global(&'s str),
    Dice(Dice),
    /// `d(expr)`.
    Sided(Expr<'s>),
    Of(Expr<'s>, Expr<'s>),
    Unary(Unary, Expr<'s>),
    Binary(Binary, Expr<'s>, Expr<'s>),
    And(Expr<'s>, Expr<'s>),
    Or(Expr<'s>, Expr<'s>),
    /// The condition and the two cases, boxed so that every other form stays small.
    If(Box<[Expr<'s>; 3]>),
    Match(Expr<'s>, Vec<Arm<'s>>),
    Call(Name<'s>, Vec<Arg<'s>>),
    Record(Vec<(Name<'s>, Expr<'s>)>),
    Field(Expr<'s>, Name<'s>),
    /// `3..5`, as a test.
    Range(Expr<'s>, Expr<'s>),
    /// In thousandths of an inch. This form and the next two are only in games.
    Length(i64),
    /// So many inches, as in `2d6"`.
    Inches(Expr<'s>),
    /// Words, without their quotes.
    Text(Span),
    List(Vec<Expr<'s>>),
    Index(Expr<'s>, Expr<'s>),
    In(Expr<'s>, Expr<'s>),
    Each(Box<Each<'s>>),
}

/// `any(u in squads where u.pinned: u.men > 3)`.
#[derive(Debug)]
pub struct Each<'s> {
    pub function: &'s str,
    pub binders: Vec<Binder<'s>>,
    pub filter: Option<Expr<'s>>,
    pub value: Option<Expr<'s>>,
    /// In a roll, the number of each binder's name.
    pub(crate) locals: Vec<usize>,
}

/// `u in squads`.
#[derive(Debug)]
pub struct Binder<'s> {
    pub name: Name<'s>,
    pub list: Expr<'s>,
}

#[derive(Debug)]
pub struct Arg<'s> {
    pub name: Option<Name<'s>>,
    /// The comparison, if the argument is a test.
    pub test: Option<Compare>,
    pub value: Expr<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Arm<'s> {
    pub patterns: Vec<Pattern<'s>>,
    pub value: Expr<'s>,
}

#[derive(Debug)]
pub enum Pattern<'s> {
    Anything,
    Value(Expr<'s>),
    Range(Expr<'s>, Expr<'s>),
    /// `7+`.
    OrMore(Expr<'s>),
}

/// Dice in the usual notation, such as `4d6kh3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    pub count: Option<i64>,
    pub sides: Sides,
    pub suffixes: Vec<Suffix>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sides {
    Plain(i64),
    /// A d6 for each of so many digits: `d66`, `d666`.
    Digits(u32),
}

impl Sides {
    /// The lowest and highest face.
    pub(crate) fn ends(self) -> (i64, i64) {
        match self {
            Self::Plain(sides) => (1, sides),
            Self::Digits(digits) => {
                let ones = (0..digits).fold(0, |ones, _| ones * 10 + 1);
                (ones, 6 * ones)
            }
        }
    }

    pub(crate) fn has_face(self, value: i64) -> bool {
        let (lowest, highest) = self.ends();
        let has_digits = || value.to_string().bytes().all(|digit| (b'1'..=b'6').contains(&digit));
        (lowest..=highest).contains(&value) && (matches!(self, Self::Plain(_)) || has_digits())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suffix {
    Keep(End, i64),
    Drop(End, i64),
    Explode,
    RerollOnce(Compare, i64),
    RerollUntil(Compare, i64),
    Count(Compare, i64),
}
