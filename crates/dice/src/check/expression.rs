//! Names, operators, records and choices.

use sandtable_text::Span;

use super::kinds::comparable;
use super::{Checked, Checker, Global, Place, Typed};
use crate::arithmetic::{Binary, Unary};
use crate::code::{Arm, Id, Op};
use crate::limits::RECORD_FIELDS;
use crate::syntax::tree::{self, Expr, Form, Name, Pattern};
use crate::{Const, Diagnostic, EnumId, Field, Kind, Part, Shape};

const LENGTHS: &str = "work one length out from another in a rule: `rule half_range() = range / 2`";

impl<'s> Checker<'s> {
    pub(super) fn expression(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        let span = expr.span;
        match &*expr.form {
            Form::Number(value) => self.literal(*value, Kind::Number, span),
            Form::Truth(value) => self.literal(i64::from(*value), Kind::Truth, span),
            Form::Local(name, _) | Form::Global(name)
                if let Some(part) = self.part_of_result(name, span) =>
            {
                part
            }
            Form::Local(name, local) => self.local(name, *local, span),
            Form::Global(name) => self.global(name, span),
            Form::Dice(dice) => self.dice(dice, span),
            Form::Sided(sides) => self.sided(sides, span),
            Form::Of(count, die) => self.of(count, die, span),
            Form::Unary(op, operand) => self.prefix(*op, operand, span),
            Form::Binary(op, left, right) => self.infix(*op, left, right, span),
            Form::And(left, right) => self.logic(left, right, false, span),
            Form::Or(left, right) => self.logic(left, right, true, span),
            Form::If(parts) => self.choice(parts, Self::expression, span),
            Form::Match(subject, arms) => self.arms(subject, arms, span),
            Form::Call(name, args) => self.call(*name, args, span),
            Form::Record(fields) => self.record(fields, span),
            Form::Field(record, name) => self.field(record, *name, span),
            Form::List(items) => self.list(items, None, span),
            Form::Index(list, place) => self.index(list, place, span),
            Form::In(item, list) => self.membership(item, list, span),
            Form::Each(each) => self.each(each, span),
            _ => {
                Err(self.error(span, "a length must be the whole of a const's value").help(LENGTHS))
            }
        }
    }

    fn literal(&mut self, value: i64, kind: Kind, span: Span) -> Checked<Typed> {
        Ok(Typed::scalar(self.constant(value, span), kind))
    }

    fn local(&mut self, name: &str, local: usize, span: Span) -> Checked<Typed> {
        if self.current.constant {
            return Err(self
                .error(span, format!("this must be a constant, but `{name}` is not one"))
                .help("to compare with a value that varies, use `if`"));
        }
        let local = &self.current.locals[local];
        let (shape, width) = (local.shape.clone(), local.shape.width());
        match local.place {
            Place::Value(slot) => {
                if local.changed {
                    self.current.changeable_reads.extend(slot..slot + width as u32);
                }
                let doubt = local.first.and_then(|it| self.current.maybe_counts.get(&it)).cloned();
                let id = self.push(Op::Load(slot), width, span)?;
                self.current.maybe_counts.extend(doubt.map(|doubt| (id, doubt)));
                Ok(Typed { id, shape, pool: false })
            }
            Place::Pool(slot, thrown) => {
                let id = self.push(Op::Named(slot), width, span)?;
                // Rerolling it goes as deep as throwing it did.
                self.code.nodes[id.0 as usize].depth = self.code[thrown].depth;
                Ok(Typed { id, shape, pool: true })
            }
            Place::List { slot, is_pool } => {
                let list = self.push(Op::Listed(slot), 1, span)?;
                let id = if is_pool { self.push(Op::Mixed(list), 1, span)? } else { list };
                Ok(Typed { id, shape, pool: true })
            }
        }
    }

    fn global(&mut self, name: &'s str, span: Span) -> Checked<Typed> {
        match self.items.globals.get(name) {
            Some(&Global::Value(id, value)) => self.literal(value, Kind::Enum(id), span),
            Some(&Global::Const(index)) => self.const_value(index, name, span),
            Some(Global::Shared) => {
                let owners = self.items.enums.iter().filter(|e| e.values.iter().any(|v| v == name));
                let choices: Vec<_> = owners.map(|e| format!("`{}.{name}`", e.name)).collect();
                Err(self
                    .error(span, format!("more than one enum has a value called `{name}`"))
                    .help(format!("write {}", choices.join(" or "))))
            }
            None => Err(self.unknown_name(name, span)),
        }
    }

    /// A roll of a game reads a length as a tape does, in whole inches rounded up.
    fn const_value(&mut self, index: usize, name: &str, span: Span) -> Checked<Typed> {
        let Some(item) = &self.items.consts[index] else {
            return Err(self.unknown_name(name, span));
        };
        self.current.uses.push(Part::Const(index));
        match item.kind {
            Kind::Length if self.source.used().is_empty() && item.value % 1000 != 0 => {
                let error = || {
                    self.error(span, format!("`{name}` must be a whole number, to be used here"))
                };
                Err(crate::syntax::doubt(self.source, item.value_span.start).unwrap_or_else(error))
            }
            Kind::Length if self.current.constant && item.value % 1000 != 0 => Err(self
                .error(span, format!("`{name}` is a length, so it would be rounded here"))
                .help(LENGTHS)),
            Kind::Length => {
                self.literal(item.value.saturating_add(999).div_euclid(1000), Kind::Number, span)
            }
            kind => self.literal(item.value, kind, span),
        }
    }

    #[cold]
    pub(super) fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let error = self.error(span, format!("there is nothing called `{name}` here"));
        let locals = &self.current.locals;
        if self.items.roll_names.contains_key(name) || super::call::is_function(name) {
            return error.help(format!("to use it, give it brackets: `{name}(...)`"));
        }
        if let Some(&id) = self.items.enum_names.get(name) {
            let first = &self.enumeration(id).values[0];
            return error.help(format!("name one of its values, as in `{name}.{first}`"));
        }
        if locals.iter().any(|local| local.name == name) {
            return error.help("a name made by `let` lasts only until its block ends");
        }
        let visible = locals.iter().filter(|local| local.in_scope).map(|local| local.name);
        let known: Vec<&str> = visible.chain(self.items.globals.keys().copied()).collect();
        if let Some((count, sides)) = name.rsplit_once(['d', 'D'])
            && sides.parse::<u32>().is_ok()
            && (known.contains(&count) || count.len() == 1)
        {
            return error.help(format!("for that many dice, write `{count} of d{sides}`"));
        }
        match sandtable_text::closest(name, known.into_iter().chain(["true", "false"])) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None if self.current.constant => {
                error.help("only consts and enum values can be used here")
            }
            None => error,
        }
    }

    /// Folds constants. A fault is left for the throw that reaches it.
    pub(super) fn unary(&mut self, op: Unary, operand: Id, span: Span) -> Checked<Id> {
        let folded = self.code.constant(operand).and_then(|value| op.apply(value).ok());
        self.push(folded.map_or(Op::Unary(op, operand), Op::Const), 1, span)
    }

    pub(super) fn binary(&mut self, op: Binary, left: Id, right: Id, span: Span) -> Checked<Id> {
        let operands = self.code.constant(left).zip(self.code.constant(right));
        let folded = operands.and_then(|(left, right)| op.apply(left, right).ok());
        self.push(folded.map_or(Op::Binary(op, left, right), Op::Const), 1, span)
    }

    fn prefix(&mut self, op: Unary, operand: &Expr<'s>, span: Span) -> Checked<Typed> {
        let kind = if op == Unary::Not { Kind::Truth } else { Kind::Number };
        let operand = self.of_kind(operand, kind)?;
        Ok(Typed::scalar(self.unary(op, operand, span)?, kind))
    }

    fn infix(
        &mut self,
        op: Binary,
        left: &Expr<'s>,
        right: &Expr<'s>,
        span: Span,
    ) -> Checked<Typed> {
        if let Binary::Compare(_) = op {
            return self.comparison(op, [left, right], span);
        }
        if matches!(op, Binary::Add | Binary::Subtract) {
            let left = (self.expression(left)?, left);
            return self.sum_or_join(op, left, right, false, span);
        }
        let (left, right) = (self.number(left)?, self.number(right)?);
        Ok(Typed::scalar(self.binary(op, left, right, span)?, Kind::Number))
    }

    fn comparison(&mut self, op: Binary, sides: [&Expr<'s>; 2], span: Span) -> Checked<Typed> {
        let left = self.expression(sides[0])?;
        if self.is_list(&left) {
            return self.same_lists(op, &left, sides[1], span);
        }
        let ((left, kind), right) = (self.as_scalar(left, sides[0].span)?, self.single(sides[1])?);
        let right = if (kind, &right.shape) == (Kind::Truth, &Shape::Scalar(Kind::Truth)) {
            right.id
        } else {
            self.refuse_as_count(left)?;
            self.assignable(right, &Shape::Scalar(comparable(kind)))?
        };
        let id = self.binary(op, left, right, span)?;
        self.watch_comparison(sides, right, id)?;
        Ok(Typed::scalar(id, Kind::Truth))
    }

    /// `and` and `or` are choices; `settled` is the left side that makes the right needless.
    fn logic(
        &mut self,
        left: &Expr<'s>,
        right: &Expr<'s>,
        settled: bool,
        span: Span,
    ) -> Checked<Typed> {
        let (left, right) = (self.truth(left)?, self.truth(right)?);
        let answer = self.constant(i64::from(settled), span);
        let op = if settled { Op::If(left, answer, right) } else { Op::If(left, right, answer) };
        Ok(Typed::scalar(self.push(op, 1, span)?, Kind::Truth))
    }

    pub(super) fn choice(
        &mut self,
        [condition, yes, no]: &[Expr<'s>; 3],
        check: fn(&mut Self, &Expr<'s>) -> Checked<Typed>,
        span: Span,
    ) -> Checked<Typed> {
        let condition = self.truth(condition)?;
        let branches = vec![check(self, yes)?, check(self, no)?];
        let (ids, shape, pool) = self.branches(branches)?;
        let id = self.push(Op::If(condition, ids[0], ids[1]), shape.width(), span)?;
        Ok(Typed { id, shape, pool })
    }

    fn arms(&mut self, subject: &Expr<'s>, arms: &[tree::Arm<'s>], span: Span) -> Checked<Typed> {
        let (subject, kind) = self.scalar(subject)?;
        if arms.is_empty() {
            return Err(self.error(span, "a `match` needs at least one arm"));
        }
        let (mut patterns, mut branches) = (Vec::new(), Vec::new());
        for arm in arms {
            let ranges = arm.patterns.iter().map(|pattern| self.pattern(pattern, kind));
            patterns.push(ranges.collect::<Checked<Box<[_]>>>()?);
            branches.push(self.expression(&arm.value)?);
        }
        self.check_cover(kind, patterns.concat(), span)?;
        let (ids, shape, pool) = self.branches(branches)?;
        let arms = patterns.into_iter().zip(ids).map(|(ranges, value)| Arm { ranges, value });
        let id = self.push(Op::Match(subject, arms.collect()), shape.width(), span)?;
        Ok(Typed { id, shape, pool })
    }

    fn pattern(&mut self, pattern: &Pattern<'s>, kind: Kind) -> Checked<(i64, i64)> {
        match pattern {
            Pattern::Anything => Ok((i64::MIN, i64::MAX)),
            Pattern::Value(row) => {
                let value = self.constant_value(row, kind)?;
                self.refuse_dashed_row(row).map(|()| (value, value))
            }
            Pattern::OrMore(low) => self.constant_value(low, kind).map(|low| (low, i64::MAX)),
            Pattern::Range(low, high) => {
                let (lo, hi) = (self.constant_value(low, kind)?, self.constant_value(high, kind)?);
                // A range built on consts may fairly be empty under some settings.
                if lo > hi
                    && matches!((&*low.form, &*high.form), (Form::Number(_), Form::Number(_)))
                {
                    let error = self.error(low.span.to(high.span), "this range has nothing in it");
                    return Err(error.help(format!("write the lower end first: `{hi}..{lo}`")));
                }
                Ok((lo, hi))
            }
        }
    }

    fn check_cover(&self, kind: Kind, mut ranges: Vec<(i64, i64)>, span: Span) -> Checked<()> {
        ranges.sort_unstable();
        let past = |next: i64, &(lo, hi): &(i64, i64)| {
            if lo <= next { next.max(hi.saturating_add(1)) } else { next }
        };
        let first_missing = ranges.iter().fold(0, past);
        let index = usize::try_from(first_missing).unwrap_or(usize::MAX);
        let missing = match kind {
            Kind::Number | Kind::Length => None,
            Kind::Truth => ["false", "true"].get(index).copied(),
            Kind::Enum(id) => self.enumeration(id).values.get(index).map(String::as_str),
        };
        missing.map_or(Ok(()), |value| {
            Err(self
                .error(span, format!("this `match` has no arm for `{value}`"))
                .help(format!("add `{value} => ...`, or `_ => ...` for everything else")))
        })
    }

    fn record(&mut self, written: &[(Name<'s>, Expr<'s>)], span: Span) -> Checked<Typed> {
        if !(1..=RECORD_FIELDS).contains(&written.len()) {
            return Err(self.error(span, "a record has from 1 to 200 fields"));
        }
        let (mut fields, mut ids) = (Vec::<Field>::new(), Vec::new());
        for (name, value) in written {
            if fields.iter().any(|field| field.name == name.text) {
                return Err(self.twice(*name, "a field"));
            }
            let (id, kind) = self.scalar(value)?;
            fields.push(Field { name: name.text.into(), kind });
            ids.push(id);
        }
        let id = self.push(Op::Record(ids.into()), fields.len(), span)?;
        Ok(Typed { id, shape: Shape::Record(fields), pool: false })
    }

    fn field(&mut self, record: &Expr<'s>, name: Name<'s>, span: Span) -> Checked<Typed> {
        if let Form::Global(owner) = *record.form
            && let Some(&id) = self.items.enum_names.get(owner)
        {
            return self.enum_value(id, name, span);
        }
        if matches!(*record.form, Form::Global(_)) {
            let whole = self.source.slice(span);
            let is_it = |it: &Option<Const>| it.as_ref().is_some_and(|it| it.name == whole);
            if let Some(index) = self.items.consts.iter().position(is_it) {
                return self.const_value(index, whole, span);
            }
        }
        let value = self.single(record).map_err(|error| self.suggest_enum(record, error))?;
        let Shape::Record(fields) = &value.shape else {
            // A local may share its enum's name, and has no fields to be confused with its values.
            if let Form::Local(owner, _) = *record.form
                && let Some(&id) = self.items.enum_names.get(owner)
            {
                return self.enum_value(id, name, span);
            }
            let message = format!("this is {}, which has no fields", self.in_words(&value.shape));
            return Err(self.error(record.span, message));
        };
        let Some(index) = fields.iter().position(|field| field.name == name.text) else {
            return Err(self
                .error(name.span, format!("this record has no field called `{}`", name.text))
                .suggest(name.text, fields.iter().map(|field| field.name.as_str())));
        };
        let op = match self.code[value.id].op {
            Op::Load(slot) => Op::Load(slot + index as u32),
            _ => Op::Select(value.id, [index as u32].into()),
        };
        Ok(Typed::scalar(self.push(op, 1, span)?, fields[index].kind))
    }

    #[cold]
    fn suggest_enum(&self, owner: &Expr<'s>, error: Diagnostic) -> Diagnostic {
        let Form::Global(owner) = *owner.form else { return error };
        match sandtable_text::closest(owner, self.items.enum_names.keys().copied()) {
            Some(near) => error.help(format!("did you mean the enum `{near}`?")),
            None => error,
        }
    }

    fn enum_value(&mut self, id: EnumId, name: Name<'s>, span: Span) -> Checked<Typed> {
        if let Some(&value) = self.items.enum_values.get(&(id, name.text)) {
            return self.literal(value, Kind::Enum(id), span);
        }
        let owner = self.enumeration(id);
        Err(self
            .error(name.span, format!("`{}` has no value called `{}`", owner.name, name.text))
            .suggest(name.text, owner.values.iter().map(String::as_str)))
    }
}
