//! Lists and pools that are constants: a parameter's default, or an argument that has been typed.

use sandtable_text::Span;

use super::{Checked, Checker};
use crate::arithmetic::Binary;
use crate::code::{Id, Op};
use crate::limits::POOL_DICE;
use crate::signature::Lot;
use crate::syntax::tree::{Dice, Expr, Form, Sides};
use crate::{Diagnostic, Kind, Param, Program, Source, syntax};

/// Reads an argument such as `[1,3,6]`, `1,3,6` or `3d6+2d8`.
pub(crate) fn read_lots(program: &Program, param: &Param, text: &str) -> Checked<Vec<Lot>> {
    let read = |text: &str| {
        let source = Source::new(&*param.name, text);
        let expr = syntax::parse_expression(&source, &[])?;
        let mut checker = Checker::new(&source);
        checker.import(program);
        checker.lots(&expr, param)
    };
    read(text).or_else(|error| match text.contains('[') {
        true => Err(error),
        false => read(&format!("[{text}]")).map_err(|_| error),
    })
}

impl<'s> Checker<'s> {
    pub(super) fn lots(&mut self, expr: &Expr<'s>, param: &Param) -> Checked<Vec<Lot>> {
        let mut lots = Vec::new();
        self.add_lots(expr, param, &mut lots)?;
        param.check_lots(&lots).map_err(|error| error.at(self.source, expr.span.range()))?;
        Ok(lots)
    }

    fn add_lots(&mut self, expr: &Expr<'s>, param: &Param, lots: &mut Vec<Lot>) -> Checked<()> {
        let (times, each) = match &*expr.form {
            Form::Binary(Binary::Add, left, right) => {
                return [left, right].into_iter().try_for_each(|it| self.add_lots(it, param, lots));
            }
            Form::List(items) => {
                return items.iter().try_for_each(|it| self.add_item(it, param, lots));
            }
            Form::Call(name, _) if name.text == "numbers" => {
                return self.add_item(expr, param, lots);
            }
            Form::Of(count, die) => (self.times(count)?, die),
            _ => (1, expr),
        };
        let (count, sides) = match &*each.form {
            Form::Dice(Dice { count, sides: Sides::Plain(sides), suffixes })
                if suffixes.is_empty() && (times == 1 || count.is_none()) =>
            {
                (count.unwrap_or(times), *sides)
            }
            Form::Sided(sides) => (times, self.constant_value(sides, Kind::Number)?),
            _ => return Err(self.not_lots(expr.span, param)),
        };
        if param.kind != Kind::Number || sides < 1 {
            return Err(self.not_lots(expr.span, param));
        }
        lots.push(Lot { count, sides, value: 0 });
        Ok(())
    }

    fn times(&mut self, count: &Expr<'s>) -> Checked<i64> {
        let times = self.constant_value(count, Kind::Number)?;
        let is_allowed = (0..=POOL_DICE).contains(&times);
        is_allowed
            .then_some(times)
            .ok_or_else(|| self.error(count.span, "this must be from 0 to 100,000"))
    }

    fn add_item(&mut self, item: &Expr<'s>, param: &Param, lots: &mut Vec<Lot>) -> Checked<()> {
        let (count, each) = match &*item.form {
            Form::Of(count, each) => (self.times(count)?, each),
            _ => (1, item),
        };
        let (low, high) = match &*each.form {
            Form::Call(name, args) if let ("numbers", [low, high]) = (name.text, &args[..]) => (
                self.constant_value(&low.value, param.kind)?,
                self.constant_value(&high.value, param.kind)?,
            ),
            _ => self.constant_value(each, param.kind).map(|value| (value, value))?,
        };
        let length = high.saturating_sub(low).saturating_add(1).saturating_mul(count);
        if length.saturating_add(lots.len() as i64) > POOL_DICE {
            return Err(self.error(item.span, "this list has more than the limit of 100,000 items"));
        }
        match low == high {
            true => lots.push(Lot { count, sides: 0, value: low }),
            false => lots.extend((0..count).flat_map(|_| low..=high).map(|value| Lot {
                count: 1,
                sides: 0,
                value,
            })),
        }
        Ok(())
    }

    #[cold]
    fn not_lots(&self, span: Span, param: &Param) -> Diagnostic {
        let error = self.error(span, format!("`{}` takes a list, or plain dice", param.name));
        error.help("write a list as `[1, 2, 3 of 6]`, and dice as `3d6 + d8`")
    }

    /// An expression that throws or lists the lots.
    pub(super) fn listed_lots(&mut self, lots: &[Lot], span: Span) -> Checked<Id> {
        let mut parts = Vec::with_capacity(lots.len());
        for lot in lots {
            let (count, value) = (self.constant(lot.count, span), self.constant(lot.value, span));
            parts.push(match lot.sides {
                0 => self
                    .push(Op::Item(value), 1, span)
                    .and_then(|it| self.push(Op::Repeated(count, it), 1, span))?,
                sides => {
                    let die = |it: &mut Self| {
                        it.face(sides, span).map(|id| super::Typed::scalar(id, Kind::Number))
                    };
                    self.pool_of(count, span, die)?.id
                }
            });
        }
        self.push(Op::Join(parts.into()), 1, span)
    }
}
