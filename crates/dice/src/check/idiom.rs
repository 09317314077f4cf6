//! What rulebooks print that can be told from arithmetic only once names are known:
//! `highest(d20, d20)`, `pick(3 of 1, 5 of 0)`, `firers of d6 >= 4`.
//!
//! Each is given its meaning if it can have only one, and is refused if it can have two. A
//! [literal](crate::Source::literal) text is read as arithmetic.

use sandtable_text::Span;

use super::{Checked, Checker, Typed};
use crate::arithmetic::Binary;
use crate::code::{Arm, Id, Op};
use crate::syntax::tree::{Arg, Expr, Form, MANY_DICE, Sides, Suffix};
use crate::{Diagnostic, Shape};

/// No larger number is taken for a modifier to each die.
const LARGEST_MODIFIER: i64 = 3;

/// A pool of plain dice, as far as its text tells. No setting can change any of it.
#[derive(Clone, Copy)]
pub(super) struct Written {
    dice: Option<i64>,
    sides: Option<i64>,
    explodes: bool,
}

/// The dice of `2d6 + 1` or `d20 - penalty`.
fn unmodified<'e, 's>(expr: &'e Expr<'s>) -> &'e Expr<'s> {
    match &*expr.form {
        Form::Binary(Binary::Add | Binary::Subtract, left, _) => unmodified(left),
        _ => expr,
    }
}

/// Whether it ends as `2d6 + 1` does.
fn is_modified(expr: &Expr<'_>) -> bool {
    matches!(&*expr.form, Form::Binary(_, _, by) if by.number().is_some())
}

impl<'s> Checker<'s> {
    pub(super) fn written(&self, expr: &Expr<'s>) -> Option<Written> {
        match &*expr.form {
            Form::Dice(dice) => {
                let mut count = dice.count.unwrap_or(1);
                for suffix in &dice.suffixes {
                    match *suffix {
                        Suffix::Keep(_, kept) => count = count.min(kept),
                        Suffix::Drop(_, dropped) => count = count.saturating_sub(dropped),
                        Suffix::Count(..) => return None,
                        _ => {}
                    }
                }
                let sides = if let Sides::Plain(sides) = dice.sides { Some(sides) } else { None };
                let explodes = dice.suffixes.contains(&Suffix::Explode);
                Some(Written { dice: Some(count), sides, explodes })
            }
            Form::Sided(_) => Some(Written { dice: Some(1), sides: None, explodes: false }),
            Form::Of(count, die) => {
                let die = self.written(unmodified(die)).filter(|die| die.dice == Some(1))?;
                Some(Written { dice: count.number(), ..die })
            }
            Form::Call(name, args) if matches!(name.text, "reroll" | "explode") => {
                let pool = self.written(&args.first()?.value)?;
                Some(Written { explodes: pool.explodes || name.text == "explode", ..pool })
            }
            Form::Local(_, local) => self.current.locals.get(*local)?.written,
            _ => None,
        }
    }

    /// `highest(d20, d20)`, as a pool of the one better die. None if `n` is how many to keep.
    pub(super) fn better_of(
        &mut self,
        name: &str,
        args: &[Arg<'s>],
        span: Span,
    ) -> Checked<Option<Typed>> {
        let [first, Arg { name: None, value: second, .. }] = args else {
            return self.refuse_best_of_totals(name, args, span).map(|()| None);
        };
        let (op, other) =
            if name == "highest" { (Binary::Max, "max") } else { (Binary::Min, "min") };
        let [a, b] = [first.value.span, second.span].map(|span| self.source.slice(span));
        let of_scores = format!("for the {name} of the two scores, write `{other}({a}, {b})`");
        let pool = match (self.written(&first.value), self.written(unmodified(&first.value))) {
            (Some(pool), _) if !self.source.is_literal() => pool,
            (None, Some(_))
                if self.written(unmodified(second)).is_none() && !is_modified(&first.value) =>
            {
                return Ok(None);
            }
            (None, Some(_)) => {
                let error = self.error(first.value.span, "this is a score, but a pool is wanted");
                return Err(error.help(of_scores));
            }
            _ => return Ok(None),
        };
        let is_one_die = pool.dice == Some(1) && !pool.explodes;
        let could_be_kept = match self.written(unmodified(second)) {
            Some(_) if is_one_die => {
                let one = self.constant(1, span);
                return self.pool_of(one, span, |it| it.extreme(op, args, span)).map(Some);
            }
            Some(Written { dice: Some(dice), sides: Some(sides), .. }) => {
                pool.dice.map_or(dice == 1, |most| dice.saturating_mul(sides) <= most)
            }
            Some(_) => false,
            None => !is_one_die || second.number().is_some_and(|count| count <= 1),
        };
        if could_be_kept {
            return Ok(None);
        }
        Err(self
            .error(span, format!("`{b}` may be how many dice to keep, or another score"))
            .help(of_scores)
            .help(format!("to keep that many dice, write `{name}({a}, n: {b})`")))
    }

    /// `highest(2 of 3d6)`, which reads as the highest two of three dice.
    fn refuse_best_of_totals(&self, name: &str, args: &[Arg<'s>], span: Span) -> Checked<()> {
        let [only] = args else { return Ok(()) };
        let Form::Of(count, pool) = &*only.value.form else { return Ok(()) };
        let dice = self.written(pool).and_then(|pool| pool.dice);
        let Some((kept, _)) = count.number().zip(dice).filter(|(kept, dice)| kept < dice) else {
            return Ok(());
        };
        let pool = self.source.slice(pool.span);
        let error =
            self.error(span, format!("this may keep {kept} of the dice, or one of {kept} totals"));
        self.source.doubt(error.help(format!(
            "write `{name}({pool}, {kept})` for the dice, or `{name}({kept} of {pool}, 1)` for the totals"
        )))
    }

    /// `pick(3 of 1, 5 of 0)`, as a die of eight faces.
    pub(super) fn weighted_pick(&mut self, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        let (mut counts, mut faces) = (Vec::new(), Vec::new());
        for Arg { value, .. } in args {
            let (count, face) = match &*value.form {
                Form::Of(count, face) => (self.number(count)?, face),
                _ => (self.constant(1, value.span), value),
            };
            counts.push(count);
            faces.push(self.single(face)?);
        }
        let (ids, shape, _) = self.branches(faces)?;
        let Some(fixed) =
            counts.iter().map(|&it| self.code.constant(it)).collect::<Option<Vec<_>>>()
        else {
            return self.varying_pick(&counts, ids, shape, span);
        };
        let (mut sides, mut arms) = (0_i64, Vec::new());
        for ((count, written), value) in fixed.into_iter().zip(counts).zip(ids) {
            if count < 0 {
                return Err(
                    self.error(self.code[written].span, "a number of faces must be from 0 up")
                );
            }
            let last = sides.checked_add(count).filter(|&last| last < i64::MAX);
            let last = last.ok_or_else(|| self.error(span, "this die has too many faces"))?;
            arms.push(Arm { ranges: [(sides + 1, last)].into(), value });
            sides = last;
        }
        let op = Op::Match(self.face(sides, span)?, arms.into());
        Ok(Typed { id: self.push(op, shape.width(), span)?, shape, pool: false })
    }

    /// Where the numbers of faces vary, which face comes up is a pick from a list.
    fn varying_pick(
        &mut self,
        counts: &[Id],
        faces: Vec<Id>,
        shape: Shape,
        span: Span,
    ) -> Checked<Typed> {
        let mut parts = Vec::with_capacity(counts.len());
        for (&count, place) in counts.iter().zip(0..) {
            let place = self.constant(place, span);
            let place = self.push(Op::Item(place), 1, span)?;
            parts.push(self.push(Op::Repeated(count, place), 1, self.code[count].span)?);
        }
        let list = self.push(Op::Join(parts.into()), 1, span)?;
        let arms =
            (0..).zip(faces).map(|(place, value)| Arm { ranges: [(place, place)].into(), value });
        let op = Op::Match(self.push(Op::AnyOf(list), 1, span)?, arms.collect());
        Ok(Typed { id: self.push(op, shape.width(), span)?, shape, pool: false })
    }

    /// `pick(3d6)`, which would be their total.
    pub(super) fn refuse_pick_of_pool(&self, args: &[Arg<'s>], span: Span) -> Checked<()> {
        match args {
            [only] if self.written(&only.value).is_some_and(|pool| pool.dice != Some(1)) => {
                let pool = self.source.slice(only.value.span);
                let error =
                    self.error(span, "`pick` chooses among a list, not among a pool's dice");
                self.source.doubt(error.help(format!(
                    "write `top({pool})` for the best die, or `sum({pool})` for the total"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A row such as `needs-6`, if it could be a range as well as a subtraction.
    pub(super) fn refuse_dashed_row(&mut self, row: &Expr<'s>) -> Checked<()> {
        let Some(Form::Binary(Binary::Subtract, left, right)) = row.unbracketed() else {
            return Ok(());
        };
        let kind = crate::Kind::Number;
        let (low, high) = (self.constant_value(left, kind)?, self.constant_value(right, kind)?);
        if low > high || high <= 1 {
            return Ok(());
        }
        let [low, high] = [left.span, right.span].map(|span| self.source.slice(span));
        let error = self.error(row.span, "this may be a range, or a subtraction");
        self.source.doubt(error.help(format!("write `{low}..{high}`, or `({low} - {high})`")))
    }

    /// Looks at the comparison `id`, of which `against` is the right side. If it may be meant to
    /// count dice, it is refused: at once if they are many, or else when it is used as a number.
    pub(super) fn watch_comparison(
        &mut self,
        [left, right]: [&Expr<'s>; 2],
        against: Id,
        id: Id,
    ) -> Checked<()> {
        let (dice, modifier) = match (&*left.form, right.number()) {
            (Form::Binary(op @ (Binary::Add | Binary::Subtract), dice, by), Some(_)) => {
                let Some(by @ 1..=LARGEST_MODIFIER) = by.number() else { return Ok(()) };
                (dice, if *op == Binary::Add { by } else { -by })
            }
            _ => (left, 0),
        };
        let Some(Written { dice: count @ (None | Some(2..)), sides: Some(sides), .. }) =
            self.written(dice)
        else {
            return Ok(());
        };
        let is_face = |value: i64| (1..=sides).contains(&value);
        let is_face = match *right.form {
            Form::Local(_, local) => {
                self.current.locals[local].most.is_some_and(is_face).then_some(true)
            }
            _ => self.code.constant(against).map(is_face),
        };
        let doubt = || self.total_or_count([left, right], dice, modifier);
        match (count.is_none_or(|count| count >= MANY_DICE), is_face) {
            (true, Some(true)) => return self.source.doubt(doubt()),
            (true, None) | (false, Some(true)) => _ = self.current.maybe_counts.insert(id, doubt()),
            _ => {}
        }
        Ok(())
    }

    fn total_or_count(&self, sides: [&Expr<'s>; 2], dice: &Expr<'s>, modifier: i64) -> Diagnostic {
        let [left, right] = sides.map(|side| side.span);
        let sign = self.source.whole()[left.range().end..right.range().start].trim();
        let [dice, score] = [dice.span, right].map(|span| self.source.slice(span));
        let (face, added) = match sides[1].number().filter(|_| modifier != 0) {
            Some(score) => (score.saturating_sub(modifier).to_string(), format!(" {modifier:+}")),
            None => (score.to_owned(), String::new()),
        };
        self.error(left.to(right), "this may test each die, or their total")
            .help(format!("to count the dice that pass, write `count({dice}, {sign} {face})`"))
            .help(format!("to test the total, write `sum({dice}){added} {sign} {score}`"))
    }

    /// A truth is about to be used as a number.
    pub(super) fn refuse_as_count(&self, id: Id) -> Checked<()> {
        self.current.maybe_counts.get(&id).map_or(Ok(()), |doubt| self.source.doubt(doubt.clone()))
    }
}
