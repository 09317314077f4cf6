//! Which kinds of value may stand where, and how to say so when they may not.

use itertools::Itertools;
use sandtable_text::Span;
use sandtable_text::typography::is_name_part;

use super::{Checked, Checker, Typed};
use crate::code::{Id, Op};
use crate::syntax::tree::{Expr, Form};
use crate::{Diagnostic, Enum, EnumId, Field, Kind, Shape};

/// Whether a value of one kind may stand where another is wanted.
fn serves(found: Kind, wanted: Kind) -> bool {
    found == wanted || (found, wanted) == (Kind::Truth, Kind::Number)
}

/// The kind that a value is compared with: truths count as numbers.
pub(super) fn comparable(kind: Kind) -> Kind {
    if kind == Kind::Truth { Kind::Number } else { kind }
}

impl<'s> Checker<'s> {
    pub(super) fn enumeration(&self, id: EnumId) -> &Enum {
        &self.items.enums[id.0 as usize]
    }

    fn kind_in_words(&self, kind: Kind) -> String {
        match kind {
            Kind::Number => "a number".into(),
            Kind::Length => "a length".into(),
            Kind::Truth => "a truth".into(),
            Kind::Enum(id) => format!("a value of `{}`", self.enumeration(id).name),
        }
    }

    pub(super) fn in_words(&self, shape: &Shape) -> String {
        match shape {
            Shape::Scalar(kind) => self.kind_in_words(*kind),
            Shape::Record(fields) => {
                let field = |f: &Field| format!("{}: {}", f.name, self.kind_in_words(f.kind));
                format!("a record {{ {} }}", fields.iter().map(field).join(", "))
            }
        }
    }

    #[cold]
    fn mismatch(&self, span: Span, found: &Shape, wanted: &Shape) -> Diagnostic {
        let (found_words, wanted_words) = (self.in_words(found), self.in_words(wanted));
        let error =
            self.error(span, format!("this is {found_words}, but {wanted_words} is wanted"));
        match (found, wanted) {
            (Shape::Scalar(Kind::Number), Shape::Scalar(Kind::Truth)) => {
                let number = self.source.slice(span);
                let number =
                    if number.chars().all(is_name_part) { number } else { &format!("({number})") };
                error.help(format!("a number is never a truth; compare it, as in `{number} > 0`"))
            }
            (Shape::Scalar(Kind::Truth), Shape::Scalar(Kind::Number)) => {
                error.help("to make a truth into a number, write `if c then 1 else 0`")
            }
            (Shape::Scalar(Kind::Enum(_)), Shape::Scalar(Kind::Number)) => {
                error.help("use `match` to give each value a number")
            }
            (Shape::Scalar(_), &Shape::Scalar(Kind::Enum(id))) => {
                error.suggest("", self.enumeration(id).values.iter().map(String::as_str))
            }
            (Shape::Record(fields), Shape::Scalar(_)) => {
                error.help(format!("read one field, as in `.{}`", fields[0].name))
            }
            _ => error,
        }
    }

    /// Checks an expression where no pool is asked for.
    pub(super) fn single(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        let value = self.expression(expr)?;
        self.total(value)
    }

    pub(super) fn scalar(&mut self, expr: &Expr<'s>) -> Checked<(Id, Kind)> {
        let value = self.expression(expr)?;
        self.as_scalar(value, expr.span)
    }

    pub(super) fn as_scalar(&mut self, value: Typed, span: Span) -> Checked<(Id, Kind)> {
        let value = self.total(value)?;
        match &value.shape {
            Shape::Scalar(kind) => Ok((value.id, *kind)),
            Shape::Record(fields) => Err(self
                .error(span, "this is a record, but a single value is wanted")
                .help(format!("read one field, as in `.{}`", fields[0].name))),
        }
    }

    pub(super) fn of_kind(&mut self, expr: &Expr<'s>, kind: Kind) -> Checked<Id> {
        // A module's enum values are known by the kind that is wanted.
        if let (Form::Global(name), Kind::Enum(id)) = (&*expr.form, kind)
            && !self.items.globals.contains_key(name)
            && let Some(&value) = self.items.enum_values.get(&(id, *name))
        {
            return Ok(self.constant(value, expr.span));
        }
        let value = self.single(expr)?;
        self.convert(value, &Shape::Scalar(kind), serves)
    }

    pub(super) fn number(&mut self, expr: &Expr<'s>) -> Checked<Id> {
        self.of_kind(expr, Kind::Number)
    }

    pub(super) fn truth(&mut self, expr: &Expr<'s>) -> Checked<Id> {
        self.of_kind(expr, Kind::Truth)
    }

    /// Fits a value to a name that already has a shape.
    pub(super) fn assignable(&mut self, value: Typed, wanted: &Shape) -> Checked<Id> {
        self.convert(value, wanted, serves)
    }

    /// Fits a value to the shape of the branches or `return`s before it.
    pub(super) fn alike(&mut self, value: Typed, wanted: &Shape) -> Checked<Id> {
        self.convert(value, wanted, |found, wanted| found == wanted)
    }

    /// Records may list the same fields in another order.
    fn convert(
        &mut self,
        value: Typed,
        wanted: &Shape,
        fits: fn(Kind, Kind) -> bool,
    ) -> Checked<Id> {
        let span = self.code[value.id].span;
        match (&value.shape, wanted) {
            (found, wanted) if found == wanted => return Ok(value.id),
            (&Shape::Scalar(found), &Shape::Scalar(wanted)) if fits(found, wanted) => {
                return self.refuse_as_count(value.id).map(|()| value.id);
            }
            (Shape::Record(found), Shape::Record(wanted)) if found.len() == wanted.len() => {
                let place = |field: &Field| {
                    let same = |f: &Field| f.name == field.name && fits(f.kind, field.kind);
                    found.iter().position(same).map(|index| index as u32)
                };
                let order: Option<Box<[u32]>> = wanted.iter().map(place).collect();
                if let Some(order) = order.filter(|_| !value.pool) {
                    return self.push(Op::Select(value.id, order), wanted.len(), span);
                }
            }
            _ => {}
        }
        Err(self.mismatch(span, &value.shape, wanted))
    }

    /// Brings branches to one kind. They stay pools only if all of them are pools.
    pub(super) fn branches(&mut self, mut branches: Vec<Typed>) -> Checked<(Vec<Id>, Shape, bool)> {
        let reordered = |branch: &Typed| {
            matches!(branch.shape, Shape::Record(_)) && branch.shape != branches[0].shape
        };
        let pool = branches.iter().all(|branch| branch.pool && !reordered(branch));
        if !pool {
            branches = branches.into_iter().map(|b| self.total(b)).collect::<Checked<_>>()?;
        }
        let shape = branches[0].shape.clone();
        let ids = branches.into_iter().map(|branch| {
            self.alike(branch, &shape).map_err(|error| {
                error.help("the branches of an `if`, `match` or `pick` are all of one kind")
            })
        });
        Ok((ids.collect::<Checked<_>>()?, shape, pool))
    }

    /// A pool's total, or any other value as it is.
    pub(super) fn total(&mut self, value: Typed) -> Checked<Typed> {
        if !value.pool {
            return Ok(value);
        }
        if self.is_list(&value) {
            let error = self
                .error(self.code[value.id].span, "this is a list, but a single value is wanted");
            return Err(error.help(
                "take its `sum(...)`, `size(...)` or `top(...)`, or one item with `pick(...)`",
            ));
        }
        self.add_up(value)
    }

    pub(super) fn add_up(&mut self, Typed { id, mut shape, .. }: Typed) -> Checked<Typed> {
        let span = self.code[id].span;
        let kinds: smallvec::SmallVec<[_; 2]> = match &mut shape {
            Shape::Scalar(kind) => smallvec::smallvec![kind],
            Shape::Record(fields) => fields.iter_mut().map(|field| &mut field.kind).collect(),
        };
        for kind in kinds {
            if let Kind::Enum(id) = *kind {
                let Enum { name, values, .. } = self.enumeration(id);
                return Err(self
                    .error(span, format!("this pool holds values of `{name}`, which have no total"))
                    .help(format!("try `count(pool, == {})`, or `top(pool)`", values[0])));
            }
            *kind = Kind::Number;
        }
        let id = match self.code[id].op {
            Op::Of { count, die } if self.code.constant(count) == Some(1) => {
                let body = self.code.dice[die as usize].body;
                self.code.nodes[body.0 as usize].span = span;
                body
            }
            Op::Sided { sides, .. } => self.push(Op::Face(sides), 1, span)?,
            _ => self.push(Op::Total(id), shape.width(), span)?,
        };
        Ok(Typed { id, shape, pool: false })
    }
}
