//! What rulebooks print that arithmetic would read otherwise: `2-5`, `1/2D6`, `10d6 >= 4`.
//!
//! Each is given its meaning if it can have only one, and is refused if it can have two. A
//! [literal](crate::Source::literal) text is read as arithmetic.

use sandtable_text::Span;

use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Dice, Expr, Form, MANY_DICE, Name, Pattern, Sides, Suffix};
use crate::Diagnostic;
use crate::arithmetic::{Binary, Compare};

impl<'s> Parser<'s> {
    fn between(&self, left: &Expr<'s>, right: &Expr<'s>) -> &'s str {
        &self.source.whole()[left.span.range().end..right.span.range().start]
    }

    fn is_tight(&self, left: &Expr<'s>, right: &Expr<'s>) -> bool {
        !self.between(left, right).contains(char::is_whitespace)
    }

    /// The rest of `1/2D6`, whose 1 has been read. It is rounded up, as a D3 is.
    pub(super) fn half_die(&mut self, one: Span) -> Parsed<Option<Form<'s>>> {
        let (dice, tokens) = match (self.peek_ahead(1), self.peek_ahead(2)) {
            (Tok::Dice(dice), _) if dice.count == Some(2) => (dice, 2),
            (Tok::Number(2), Tok::Dice(dice)) if dice.count.is_none() => (dice, 3),
            _ => return Ok(None),
        };
        if !self.is("/") || !dice.suffixes.is_empty() || self.source.is_literal() {
            return Ok(None);
        }
        let die = self.take_as(tokens, Form::Dice(Dice { count: None, ..Dice::clone(dice) }))?;
        let argument = |form| {
            let value = self.node(one, form)?;
            Ok(Arg { name: None, test: None, span: value.span, value })
        };
        let args = [die, Form::Number(2)].into_iter().map(argument).collect::<Parsed<_>>()?;
        Ok(Some(Form::Call(Name { text: "div_up", span: one }, args)))
    }

    /// Two values with an operator between them.
    pub(super) fn joined(&self, op: Binary, left: Expr<'s>, right: Expr<'s>) -> Parsed<Form<'s>> {
        if self.source.is_literal() {
            return Ok(Form::Binary(op, left, right));
        }
        let doubt = match op {
            Binary::Compare(compare) => match counted(&left, compare, &right) {
                Some(dice) => return Ok(Form::Dice(dice)),
                None => None,
            },
            Binary::Divide => {
                self.fraction(&left, &right).or_else(|| self.dice_count(&left, &right))
            }
            Binary::Remainder => self.percentage(&left, &right),
            Binary::Add | Binary::Subtract if self.is_tight(&left, &right) => {
                let faces = (op == Binary::Subtract).then(|| self.suffix_range(&left, &right));
                faces.flatten().or_else(|| self.dice_count(&left, &right))
            }
            _ => None,
        };
        match doubt {
            Some(doubt) => Err(doubt.at(self.source, left.span.to(right.span).range())),
            None => Ok(Form::Binary(op, left, right)),
        }
    }

    /// `2/3 * men` and `1/3D6`, whose fractions would be rounded away.
    fn fraction(&self, left: &Expr<'s>, right: &Expr<'s>) -> Option<Diagnostic> {
        let Form::Number(top @ 1..) = *left.form else { return None };
        let (bottom, whole) = match right.unbracketed()? {
            &Form::Number(bottom @ 1..) if top % bottom != 0 => {
                let next = self.peek_ahead(self.is(")").into());
                let is_share = top < bottom
                    || matches!(next, Tok::Sign("*" | "of"))
                    || self.is(")") && self.is_tight(left, right);
                (is_share.then_some(bottom)?, "x".to_owned())
            }
            Form::Dice(Dice { count: Some(bottom), sides: Sides::Plain(sides), .. })
                if top < *bottom =>
            {
                (*bottom, format!("d{sides}"))
            }
            Form::Of(count, whole) => {
                (count.number().filter(|&it| top < it)?, self.source.slice(whole.span).to_owned())
            }
            _ => return None,
        };
        let times = if top == 1 { whole } else { format!("{whole} * {top}") };
        let error =
            Diagnostic::new(format!("numbers are whole, so `{top}/{bottom}` is no fraction"));
        let error = error.help(format!(
            "divide last: `{times} / {bottom}` rounds down, and `div_up({times}, {bottom})` rounds up"
        ));
        Some(match self.is("=>") || self.is("|") {
            true => {
                error.help(format!("for either face, a row of a `match` is `{top} | {bottom}`"))
            }
            false => error,
        })
    }

    /// `men/2 of d6` and `n+1 of d6`, in which `of` would take only the last number.
    fn dice_count(&self, left: &Expr<'s>, right: &Expr<'s>) -> Option<Diagnostic> {
        let Form::Of(count, die) = right.unbracketed()? else { return None };
        count.number().filter(|_| self.between(count, die).contains("of"))?;
        let [before, many, die, pool] = [left.span, left.span.to(count.span), die.span, right.span]
            .map(|span| self.source.slice(span));
        let error = Diagnostic::new("it is not clear how many dice this is");
        Some(error.help(format!(
            "write `({many}) of {die}` to work out how many, or else `{before}{}({pool})`",
            self.between(left, right)
        )))
    }

    /// `30% - 10` and `50% d6`.
    fn percentage(&self, left: &Expr<'s>, right: &Expr<'s>) -> Option<Diagnostic> {
        let sign = self.between(left, right);
        let is_signed = matches!(*right.form, Form::Unary(..));
        let share =
            left.number().filter(|_| sign.starts_with('%') && (sign != "%" || is_signed))?;
        let error = Diagnostic::new("`%` gives a remainder, and is no percentage");
        Some(error.help(format!(
            "for a chance write `d100 <= {share}`, and for a share `x * {share} / 100`"
        )))
    }

    /// `10d6cs5-6` and `4d6ro1-2`.
    fn suffix_range(&self, left: &Expr<'s>, right: &Expr<'s>) -> Option<Diagnostic> {
        use Suffix::{Count, RerollOnce, RerollUntil};
        let Form::Dice(Dice { sides: Sides::Plain(sides), suffixes, .. }) = &*left.form else {
            return None;
        };
        let &(Count(Compare::Equal, low)
        | RerollOnce(Compare::Equal, low)
        | RerollUntil(Compare::Equal, low)) = suffixes.last()?
        else {
            return None;
        };
        let high = right.number().filter(|high| low < *high && high <= sides)?;
        let written = self.source.slice(left.span);
        let dice = written.strip_suffix(&low.to_string())?.trim_end_matches('=');
        let faces = if low == 1 { format!("{dice}<={high}") } else { format!("{dice}>={low}") };
        let error = Diagnostic::new(format!("`{low}-{high}` may be some faces, or a subtraction"));
        let error = error.help(format!("to subtract, leave spaces: `{written} - {high}`"));
        Some(match low == 1 || high == *sides {
            true => error.help(format!("for those faces, write `{faces}`")),
            false => error,
        })
    }

    /// Refuses a range where one value is wanted, as in `d6 == 5-6` or `const reach = 6-12`.
    pub(super) fn refuse_range(&self, value: &Expr<'s>, is_compared: bool) -> Parsed<()> {
        let Some(Form::Binary(Binary::Subtract, left, right)) = value.unbracketed() else {
            return Ok(());
        };
        let (Some(low @ 1..), Some(high)) = (left.number(), right.number()) else { return Ok(()) };
        if low >= high || !(is_compared || self.is_tight(left, right)) {
            return Ok(());
        }
        let message = format!("this looks like a range, but here it would be {low} minus {high}");
        let error = self.source.error(value.span, message);
        let error = match is_compared {
            true => error.help(format!("test one end, with `>= {low}` or `<= {high}`")).help(
                format!("for both ends, write `match x {{ {low}-{high} => true, _ => false }}`"),
            ),
            false => error.help(format!(
                "give one number; for any of them by chance, a roll may throw `d({}) + {}`",
                high - low + 1,
                low - 1
            )),
        };
        self.source.doubt(error.help(format!("to subtract, write `({low} - {high})`")))
    }

    /// A row of a chart that has no `..` in it. Percentile dice show 100 as `00`.
    pub(super) fn row(&self, value: Expr<'s>) -> Parsed<Pattern<'s>> {
        if self.source.is_literal() {
            return Ok(Pattern::Value(value));
        }
        let is_hundred = |it: &Expr<'s>| self.source.slice(it.span) == "00";
        let number = |value, span| Expr { form: Box::new(Form::Number(value)), span, height: 0 };
        if is_hundred(&value) {
            return Ok(Pattern::Value(number(100, value.span)));
        }
        let Some(Form::Binary(Binary::Subtract, left, right)) = value.unbracketed() else {
            return Ok(Pattern::Value(value));
        };
        let (Some(low), Some(high)) = (left.number(), right.number()) else {
            return Ok(Pattern::Value(value));
        };
        let high = if is_hundred(right) { 100 } else { high };
        if is_hundred(left) {
            let error = self.source.error(value.span, "`00` may be 0 or 100");
            return Err(error.help(format!("write `0-{high}`, and throw `d100 - 1` for 0 to 99")));
        }
        if low > high {
            let error = self.source.error(value.span, "this range runs backwards");
            return Err(error.help(match high {
                0 => format!("if the 0 is a d10's ten, write `{low}-10`; or else `0-{low}`"),
                _ => format!("write the lower end first: `{high}-{low}`"),
            }));
        }
        Ok(Pattern::Range(number(low, left.span), number(high, right.span)))
    }
}

/// `10d6 >= 4` as `10d6cs>=4`, if the total would settle the comparison before a die was thrown.
fn counted(left: &Expr<'_>, compare: Compare, right: &Expr<'_>) -> Option<Dice> {
    let mut dice = match &*left.form {
        Form::Dice(dice) => dice.clone(),
        Form::Of(count, die) => match &*die.form {
            Form::Dice(die @ Dice { count: None, .. }) if die.suffixes.is_empty() => {
                Dice { count: count.number(), ..die.clone() }
            }
            _ => return None,
        },
        _ => return None,
    };
    let (least, face) = (dice.count?, right.number()?);
    let Sides::Plain(sides) = dice.sides else { return None };
    let is_reroll = |it: &Suffix| matches!(it, Suffix::RerollOnce(..) | Suffix::RerollUntil(..));
    let is_settled =
        face < least || face == least && matches!(compare, Compare::AtLeast | Compare::Less);
    let counts = least >= MANY_DICE
        && is_settled
        && (1..=sides).contains(&face)
        && dice.suffixes.iter().all(is_reroll);
    dice.suffixes.push(Suffix::Count(compare, face));
    counts.then_some(dice)
}
