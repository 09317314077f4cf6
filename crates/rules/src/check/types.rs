//! Which types may stand where, and how to say so when they may not.

use sandtable_dice::syntax::Binary;
use sandtable_dice::{EnumId, Kind};
use sandtable_text::Span;

use super::{Checked, Checker, Typed};
use crate::code::{Class, Node, Whose};
use crate::kinds::{ANY_FACING, Ty, row};
use crate::native::Query;
use crate::syntax::tree::{Expr, Name, TypeName};

const PLAIN: [(&str, Ty); 12] = [
    ("number", Ty::Number),
    ("bool", Ty::Truth),
    ("length", Ty::Length),
    ("facing", Ty::Facing),
    ("die", Ty::Die),
    ("point", Ty::Point),
    ("place", Ty::Place),
    ("troop", Ty::Troop),
    ("order", Ty::Order),
    ("Side", Ty::Side),
    ("Piece", Ty::Piece(u64::MAX)),
    ("Terrain", Ty::Area(u64::MAX)),
];

pub(crate) fn of_kind(kind: Kind) -> Ty {
    match kind {
        Kind::Number => Ty::Number,
        Kind::Length => Ty::Length,
        Kind::Truth => Ty::Truth,
        Kind::Enum(id) => Ty::Enum(id),
    }
}

/// Folds constants. A fault is left for the game that comes to it.
pub(super) fn binary(op: Binary, left: Node, right: Node, span: Span) -> Node {
    match (op, &left, &right) {
        (_, Node::Const(a), Node::Const(b)) if let Some(value) = op.checked(*a, *b) => {
            Node::Const(value)
        }
        (Binary::Compare(compare), ..) => Node::Compare(compare, Box::new([left, right])),
        _ => Node::Binary(op, Box::new([left, right]), span),
    }
}

/// Whether one type serves for another with no change to its value.
fn serves(found: &Ty, wanted: &Ty) -> bool {
    match (found, wanted) {
        (Ty::Piece(a), Ty::Piece(b))
        | (Ty::Area(a), Ty::Area(b))
        | (Ty::Profile(a), Ty::Profile(b)) => a & b != 0 || *a == 0 || *b == 0,
        (Ty::List(a), Ty::List(b)) => **a == Ty::Nothing || serves(a, b),
        (Ty::Piece(_) | Ty::Area(_) | Ty::Point, Ty::Place) => true,
        (Ty::Nothing, _) => wanted.may_be_nothing(),
        (_, Ty::Number | Ty::Die | Ty::Facing) => found.is_number(),
        _ => found == wanted,
    }
}

impl<'s> Checker<'s, '_> {
    pub(super) fn kinds_where(&self, test: impl Fn(&crate::kinds::Kind) -> bool) -> u64 {
        let kinds = self.rules.kinds.iter().enumerate();
        kinds.filter(|(_, kind)| test(kind)).map(|(index, _)| 1 << index).sum()
    }

    pub(super) fn units(&self) -> u64 {
        self.kinds_where(|kind| kind.class == Class::Piece && !kind.is_marker)
    }

    pub(super) fn find_enum(&self, name: &str) -> Option<EnumId> {
        self.program()
            .enum_named(name)
            .or_else(|| self.program().enum_named(&format!("basics.{name}")))
    }

    pub(super) fn find_type(&self, name: &str) -> Option<Ty> {
        let kind =
            self.rules.kinds.iter().find(|kind| kind.name == name).map(crate::kinds::Kind::ty);
        kind.or_else(|| self.find_enum(name).map(Ty::Enum)).or_else(|| match name {
            "Unit" => Some(Ty::Piece(self.units())),
            "Marker" => Some(Ty::Piece(self.kinds_where(|kind| kind.is_marker))),
            _ => PLAIN.into_iter().find(|plain| plain.0 == name).map(|plain| plain.1),
        })
    }

    pub(super) fn named_type(&self, Name { text, span }: Name<'_>) -> Checked<Ty> {
        self.find_type(text).ok_or_else(|| {
            let kinds = self.rules.kinds.iter().map(|kind| &*kind.name);
            let enums = self.program().enumerations().iter().map(|it| &*it.name);
            let names = kinds.chain(enums).chain(PLAIN.map(|it| it.0)).chain(["Unit", "Marker"]);
            self.error(span, format!("there is no type called `{text}`")).suggest(text, names)
        })
    }

    /// The type, and whose it must be.
    pub(super) fn type_name(&mut self, name: &TypeName<'s>) -> Checked<(Ty, Whose)> {
        match name {
            TypeName::Named(whose, name) => match self.named_type(*name)? {
                ty if *whose == Whose::Anyones || matches!(ty, Ty::Piece(_) | Ty::Side) => {
                    Ok((ty, *whose))
                }
                _ => Err(self.error(name.span, "only a piece or a side can be anyone's")),
            },
            TypeName::Range(low, high) => {
                let is_length =
                    |end: &Expr| matches!(*end.form, crate::syntax::tree::Form::Length(_));
                Ok((
                    if is_length(low) || is_length(high) { Ty::Length } else { Ty::Number },
                    Whose::Anyones,
                ))
            }
            TypeName::List(item) => match (self.type_name(item)?, &**item) {
                ((Ty::List(_), _), TypeName::List(inner)) => {
                    Err(self.error(span_of(inner), "a list cannot hold lists"))
                }
                ((ty, whose), _) => Ok((Ty::list_of(ty), whose)),
            },
        }
    }

    pub(super) fn in_words(&self, ty: &Ty) -> String {
        let kind = |kinds: u64, otherwise: &str| match self
            .rules
            .kinds
            .get(kinds.trailing_zeros() as usize)
        {
            Some(kind) if kinds.is_power_of_two() => format!("a `{}`", kind.name),
            _ => otherwise.to_owned(),
        };
        match ty {
            Ty::Number | Ty::Die | Ty::Line(..) => "a number".into(),
            Ty::Truth => "a truth".into(),
            Ty::Length => "a length".into(),
            Ty::Facing => "a facing".into(),
            Ty::Enum(id) => format!("a value of `{}`", self.program().enumeration(*id).name),
            Ty::Piece(kinds) => kind(*kinds, "a piece"),
            Ty::Area(kinds) => kind(*kinds, "terrain"),
            Ty::Profile(kinds) => kind(*kinds, "a profile"),
            Ty::Side => "a side".into(),
            Ty::Point => "a point".into(),
            Ty::Place => "a piece, a point or some terrain".into(),
            Ty::Troop => "a troop type".into(),
            Ty::Order => "an order".into(),
            Ty::Roll(_) => "a roll".into(),
            Ty::List(item) if **item == Ty::Nothing => "an empty list".into(),
            Ty::List(item) => format!("a list (of which each is {})", self.in_words(item)),
            Ty::Record(_) => "a roll's whole result".into(),
            Ty::Nothing => "nothing".into(),
        }
    }

    pub(super) fn fit(&self, value: Typed, wanted: &Ty, span: Span) -> Checked<Node> {
        let Typed { node, ty } = value;
        match (&ty, wanted) {
            (Ty::Nothing, Ty::Facing) => Ok(Node::Const(ANY_FACING)),
            _ if serves(&ty, wanted) => Ok(node),
            (_, Ty::Length) if ty.is_number() => {
                Ok(binary(Binary::Multiply, node, Node::Const(1000), span))
            }
            (Ty::Piece(_) | Ty::Area(_) | Ty::Place, Ty::Point) => {
                Ok(Node::Query(Query::Middle, [node].into(), span))
            }
            (Ty::Roll(_), Ty::Roll(_)) => Ok(node),
            _ => Err(self.mismatch(&ty, wanted, span)),
        }
    }

    #[cold]
    pub(super) fn mismatch(
        &self,
        found: &Ty,
        wanted: &Ty,
        span: Span,
    ) -> sandtable_text::Diagnostic {
        let message =
            format!("this is {}, but {} is wanted", self.in_words(found), self.in_words(wanted));
        let (error, written) = (self.error(span, message), self.source.slice(span));
        match (found, wanted) {
            (Ty::Length, Ty::Number) if written.parse::<f64>().is_ok() => error.help(
                "numbers are whole: for a half write `/ 2`, and for three quarters `* 3 / 4`",
            ),
            (Ty::Troop, Ty::List(_)) => {
                let kind = self.rules.kinds.iter().find(|it| it.name == written);
                kind.into_iter()
                    .fold(error, |error, kind| error.help(format!("write `{}`", kind.plural)))
            }
            (Ty::Length, Ty::Number) => {
                error.help(format!("for whole inches, write `inches({written})`"))
            }
            (Ty::Number | Ty::Length, Ty::Truth) => {
                error.help(format!("compare it, as in `{written} > 0`"))
            }
            (Ty::Piece(_), Ty::Side) => error.help(format!("write `{written}.side`")),
            (Ty::List(_), Ty::Truth) => error.help(format!("write `size({written}) > 0`")),
            (Ty::Record(fields), _) => {
                error.help(format!("read one field, as in `.{}`", fields[0].0))
            }
            (_, Ty::Truth) if found.may_be_nothing() => {
                error.help(format!("write `{written} != nothing`"))
            }
            _ => error,
        }
    }

    pub(super) fn as_type(&mut self, expr: &Expr<'s>, wanted: &Ty) -> Checked<Node> {
        let value = self.expression(expr, Some(wanted))?;
        self.fit(value, wanted, expr.span)
    }

    /// A side, or the side of a piece.
    pub(super) fn as_side(&self, value: Typed, span: Span) -> Checked<Node> {
        match value.ty {
            Ty::Piece(_) => Ok(Node::Field(Box::new(value.node), row::SIDE, span)),
            _ => self.fit(value, &Ty::Side, span),
        }
    }

    /// The one type that will do for two values.
    pub(super) fn common(&self, a: &Ty, b: &Ty, span: Span) -> Checked<Ty> {
        Ok(match (a, b) {
            (Ty::Record(_), _) => return Err(self.mismatch(a, &Ty::Number, span)),
            (Ty::Piece(a), Ty::Piece(b)) => Ty::Piece(a | b),
            (Ty::Area(a), Ty::Area(b)) => Ty::Area(a | b),
            (Ty::List(a), Ty::List(b)) if **a == Ty::Nothing => Ty::List(b.clone()),
            (Ty::List(a), Ty::List(b))
                if matches!(
                    (&**a, &**b),
                    (Ty::Piece(_), Ty::Piece(_)) | (Ty::Area(_), Ty::Area(_))
                ) =>
            {
                Ty::list_of(self.common(a, b, span)?)
            }
            _ if a == b => a.clone(),
            (Ty::Facing, Ty::Nothing) | (Ty::Roll(_), Ty::Roll(_)) => a.clone(),
            (Ty::Length, other) | (other, Ty::Length) if other.is_number() => Ty::Length,
            (Ty::Point, Ty::Piece(_) | Ty::Area(_)) | (Ty::Piece(_) | Ty::Area(_), Ty::Point) => {
                Ty::Point
            }
            _ if a.is_number() && b.is_number() => Ty::Number,
            _ if serves(b, a) => a.clone(),
            _ if serves(a, b) => b.clone(),
            _ => return Err(self.mismatch(b, a, span)),
        })
    }
}

fn span_of(name: &TypeName<'_>) -> Span {
    match name {
        TypeName::Named(_, name) => name.span,
        TypeName::Range(low, _) => low.span,
        TypeName::List(item) => span_of(item),
    }
}
