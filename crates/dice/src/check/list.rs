//! Lists and decks, and pools that are made of unlike dice.

use sandtable_text::Span;

use super::kinds::comparable;
use super::{Checked, Checker, Place, Typed};
use crate::arithmetic::{Binary, Compare};
use crate::code::{Id, Op, PoolSlot, Stmt, Test};
use crate::syntax::tree::{Arg, Expr, Form};
use crate::{Diagnostic, Kind, Shape};

pub(super) fn items(id: Id, kind: Kind) -> Typed {
    Typed { id, shape: Shape::Scalar(kind), pool: true }
}

fn is_empty_list(expr: &Expr<'_>) -> bool {
    matches!(&*expr.form, Form::List(items) if items.is_empty())
}

impl<'s> Checker<'s> {
    pub(super) fn is_list(&self, value: &Typed) -> bool {
        value.pool && self.code.is_list(value.id)
    }

    /// An expression where a pool is asked for. Here `2d6 + d8` is three dice, and not their total.
    pub(super) fn pooled(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        match &*expr.form {
            Form::Binary(op @ (Binary::Add | Binary::Subtract), left, right) => {
                let left = (self.pooled(left)?, left);
                self.sum_or_join(*op, left, right, true, expr.span)
            }
            Form::If(parts) => self.choice(parts, Self::pooled, expr.span),
            &Form::Local(_, local)
                if self.current.locals.get(local).is_some_and(|it| it.could_hold_dice)
                    && !self.current.learnt.pools.contains(&local) =>
            {
                self.current.learnt.pools.push(local);
                Err(self.check_again(expr.span))
            }
            _ => self.expression(expr),
        }
    }

    /// Stops checking the roll in hand, which is begun again with what has been learnt of a name.
    fn check_again(&mut self, span: Span) -> Diagnostic {
        self.current.has_learnt = true;
        self.error(span, "this name must be given its kind where it is made")
    }

    /// A list or a pool whose items are of one kind.
    pub(super) fn items_of(&mut self, expr: &Expr<'s>, kind: Kind) -> Checked<Id> {
        let value = match &*expr.form {
            Form::List(written) => self.list(written, Some(kind), expr.span)?,
            _ => self.some_pool(expr)?,
        };
        self.assignable(value, &Shape::Scalar(kind))
    }

    pub(super) fn list(
        &mut self,
        written: &[Expr<'s>],
        mut kind: Option<Kind>,
        span: Span,
    ) -> Checked<Typed> {
        let mut parts = Vec::with_capacity(written.len());
        for item in written {
            let (count, each) = match &*item.form {
                Form::Of(count, each) => (Some(self.number(count)?), each),
                _ => (None, item),
            };
            let (id, found) = self.part(each, kind)?;
            if count.is_some() && self.code[id].chance {
                return Err(self.dice_in_a_list(item));
            }
            kind = Some(found);
            parts.push(match count {
                Some(count) => self.push(Op::Repeated(count, id), 1, item.span)?,
                None => id,
            });
        }
        Ok(items(self.push(Op::Join(parts.into()), 1, span)?, kind.unwrap_or(Kind::Number)))
    }

    /// One item of a list that is written out, or a range of them, as a list.
    fn part(&mut self, expr: &Expr<'s>, kind: Option<Kind>) -> Checked<(Id, Kind)> {
        let value = match (&*expr.form, kind) {
            (Form::Global(_), Some(kind @ Kind::Enum(_))) => {
                Typed::scalar(self.of_kind(expr, kind)?, kind)
            }
            _ => self.expression(expr)?,
        };
        let is_taken_whole = match self.code[value.id].op {
            Op::Of { count, .. } => self.code.constant(count) == Some(1),
            Op::Sided { .. } | Op::Numbers(..) => true,
            _ => false,
        };
        if self.is_list(&value) && !is_taken_whole {
            let error = self.error(expr.span, "a list cannot hold lists");
            return Err(error.help("to join two lists, write `+` between them"));
        }
        if value.pool && !is_taken_whole {
            return Err(self.dice_in_a_list(expr));
        }
        let kind = kind.map_or_else(|| self.item_kind(&value, expr.span), Ok)?;
        self.as_items(value, kind).map(|id| (id, kind))
    }

    #[cold]
    fn dice_in_a_list(&self, item: &Expr<'s>) -> Diagnostic {
        let dice = self.source.slice(item.span);
        self.error(item.span, "this may be one item, or one for each die").help(format!(
            "write `sum({dice})` for one, or add `faces({dice})` to the list with `+`"
        ))
    }

    pub(super) fn item_kind(&self, value: &Typed, span: Span) -> Checked<Kind> {
        match value.shape {
            Shape::Scalar(kind) => Ok(kind),
            Shape::Record(_) => Err(self.error(span, "a list cannot hold records")),
        }
    }

    /// One value, a pool or a list, as items.
    fn as_items(&mut self, value: Typed, kind: Kind) -> Checked<Id> {
        let (is_several, span) = (value.pool, self.code[value.id].span);
        let id = self.assignable(value, &Shape::Scalar(kind))?;
        if is_several { Ok(id) } else { self.push(Op::Item(id), 1, span) }
    }

    /// `+` or `-` after a value that has been checked. Pools are joined only if a `pool` is wanted.
    pub(super) fn sum_or_join(
        &mut self,
        op: Binary,
        (left, written): (Typed, &Expr<'s>),
        right: &Expr<'s>,
        pool: bool,
        span: Span,
    ) -> Checked<Typed> {
        let right = match (&left.shape, &*right.form) {
            (&Shape::Scalar(kind), Form::List(_)) if is_empty_list(right) => {
                self.list(&[], Some(kind), right.span)?
            }
            (&Shape::Scalar(kind @ Kind::Enum(_)), Form::Global(_)) if left.pool => {
                Typed::scalar(self.of_kind(right, kind)?, kind)
            }
            _ if pool && left.pool && !self.is_list(&left) => self.pooled(right)?,
            _ => self.expression(right)?,
        };
        self.add_or_join(op, (left, written), right, pool, span)
    }

    pub(super) fn add_or_join(
        &mut self,
        op: Binary,
        (left, written): (Typed, &Expr<'s>),
        right: Typed,
        pool: bool,
        span: Span,
    ) -> Checked<Typed> {
        let is_list = self.is_list(&left);
        let joins = left.pool && (self.is_list(&right) || pool && right.pool && op == Binary::Add);
        if !is_list && !joins {
            let number = Shape::Scalar(Kind::Number);
            let left = self.total(left).and_then(|it| self.assignable(it, &number))?;
            let right = self.total(right).and_then(|it| self.assignable(it, &number))?;
            return Ok(Typed::scalar(self.binary(op, left, right, span)?, Kind::Number));
        }
        let found = self.item_kind(&right, span)?;
        self.learn_kind(written, found)?;
        let kind = if is_empty_list(written) { found } else { self.item_kind(&left, span)? };
        let others = self.as_items(right, kind)?;
        let op = match op {
            Binary::Add => Op::Join([left.id, others].into()),
            _ => Op::Without(left.id, others),
        };
        let id = self.push(op, 1, span)?;
        Ok(items(if is_list { id } else { self.push(Op::Mixed(id), 1, span)? }, kind))
    }

    /// The pools of like dice that a pool is joined from, if it is no more than that.
    pub(super) fn like_parts(&self, pool: Id) -> Option<Vec<Id>> {
        let Op::Mixed(joined) = self.code[pool].op else { return None };
        let Op::Join(parts) = &self.code[joined].op else { return None };
        let within = |&part: &Id| {
            if self.code[part].listed { self.like_parts(part) } else { Some(vec![part]) }
        };
        Some(parts.iter().map(within).collect::<Option<Vec<_>>>()?.concat())
            .filter(|it| it.len() > 1)
    }

    /// Counts each part on its own, which keeps the quick methods for like dice.
    pub(super) fn count_by_parts(
        &mut self,
        parts: &[Id],
        test: Test,
        span: Span,
    ) -> Checked<Typed> {
        let mut all = self.constant(0, span);
        for &part in parts {
            let count = self.push(Op::Count(part, test), 1, span)?;
            all = self.binary(Binary::Add, all, count, span)?;
        }
        Ok(Typed::scalar(all, Kind::Number))
    }

    /// A name that began as `[]` holds whatever is first put with it.
    pub(super) fn learn_kind(&mut self, list: &Expr<'s>, kind: Kind) -> Checked<()> {
        match (&*list.form, kind) {
            (&Form::Local(_, local), Kind::Enum(_)) if self.current.locals[local].is_open => {
                self.current.learnt.kinds.push((local, kind));
                Err(self.check_again(list.span))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn index(
        &mut self,
        list: &Expr<'s>,
        place: &Expr<'s>,
        span: Span,
    ) -> Checked<Typed> {
        let value = self.some_pool(list)?;
        if !self.is_list(&value) {
            let dice = self.source.slice(list.span);
            let error = self.error(list.span, "a pool's dice are in no order");
            return Err(
                error.help(format!("for a list of them, lowest first, write `faces({dice})`"))
            );
        }
        let (kind, place) = (self.item_kind(&value, span)?, self.number(place)?);
        Ok(Typed::scalar(self.push(Op::Index(value.id, place), 1, span)?, kind))
    }

    pub(super) fn membership(
        &mut self,
        item: &Expr<'s>,
        among: &Expr<'s>,
        span: Span,
    ) -> Checked<Typed> {
        let pool = self.some_pool(among)?;
        let value = self.of_kind(item, comparable(self.item_kind(&pool, among.span)?))?;
        let test = Test { compare: Compare::Equal, value, up_to: None };
        let (count, none) = (self.push(Op::Count(pool.id, test), 1, span)?, self.constant(0, span));
        let id = self.binary(Binary::Compare(Compare::Greater), count, none, span)?;
        Ok(Typed::scalar(id, Kind::Truth))
    }

    pub(super) fn same_lists(
        &mut self,
        op: Binary,
        left: &Typed,
        right: &Expr<'s>,
        span: Span,
    ) -> Checked<Typed> {
        if !matches!(op, Binary::Compare(Compare::Equal | Compare::NotEqual)) {
            let error = self.error(span, "lists are compared only with `==` and `!=`");
            return Err(error.help("compare their `sum` or `size`"));
        }
        let right = self.items_of(right, self.item_kind(left, span)?)?;
        let (same, yes) = (self.push(Op::Same(left.id, right), 1, span)?, self.constant(1, span));
        Ok(Typed::scalar(self.binary(op, same, yes, span)?, Kind::Truth))
    }

    /// `faces`, `numbers`, `draw` and `deal`.
    pub(super) fn list_function(
        &mut self,
        name: &str,
        args: &[Arg<'s>],
        span: Span,
    ) -> Checked<Typed> {
        let first = &args[0].value;
        match name {
            "faces" => {
                let pool = self.some_pool(first)?;
                let kind = self.item_kind(&pool, first.span)?;
                let sorted = self.push(Op::Mixed(pool.id), 1, span)?;
                Ok(items(self.push(Op::Join([sorted].into()), 1, span)?, kind))
            }
            "numbers" => {
                let op = Op::Numbers(self.number(first)?, self.number(&args[1].value)?);
                Ok(items(self.push(op, 1, span)?, Kind::Number))
            }
            "deal" => Err(self
                .error(span, "`deal` gives no value")
                .help("write it on a line of its own; for the card itself, write `draw(deck)`")),
            _ => self.draw(first, args.get(1).map(|arg| &arg.value), span),
        }
    }

    /// One card, or a list of so many. A deck that has no name is thrown away afterward.
    pub(super) fn draw(
        &mut self,
        deck: &Expr<'s>,
        count: Option<&Expr<'s>>,
        span: Span,
    ) -> Checked<Typed> {
        let (slot, kind, store) = match *deck.form {
            Form::Local(..) => self.named_list(deck).map(|(slot, kind)| (slot, kind, None))?,
            _ => {
                let (cards, slot) = (self.some_pool(deck)?, self.code.new_pool_slot());
                (slot, self.item_kind(&cards, deck.span)?, Some(Stmt::Store(slot, cards.id)))
            }
        };
        let mut id = match count {
            Some(count) => {
                let count = self.number(count)?;
                let cards = self.push(Op::Deal(slot, count), 1, span)?;
                self.push(Op::Join([cards].into()), 1, span)?
            }
            None => self.push(Op::Draw(slot), 1, span)?,
        };
        if let Some(store) = store {
            id = self.push(Op::Block([store].into(), id), 1, span)?;
        }
        Ok(Typed { pool: count.is_some(), ..Typed::scalar(id, kind) })
    }

    fn named_list(&mut self, expr: &Expr<'s>) -> Checked<(PoolSlot, Kind)> {
        let value = self.expression(expr)?;
        if let Form::Local(_, local) = *expr.form
            && let Place::List { slot, is_pool: false } = self.current.locals[local].place
        {
            return self.item_kind(&value, expr.span).map(|kind| (slot, kind));
        }
        let error = self.error(expr.span, "the name of a list is wanted here");
        Err(error.help("make one, as in `let deck = [4 of 1..13]` or `let dice = faces(5d6)`"))
    }

    /// `deal(deck, hand)`, or a `draw` whose cards are not looked at.
    pub(super) fn discard(&mut self, call: &Expr<'s>) -> Checked<Stmt> {
        let span = call.span;
        match &*call.form {
            Form::Call(name, _) if self.items.roll_names.contains_key(name.text) => {}
            Form::Call(name, args) if let ("deal", [deck, hand]) = (name.text, &args[..]) => {
                let (from, kind) = self.named_list(&deck.value)?;
                self.learn_kind(&hand.value, kind)?;
                let (to, held) = self.named_list(&hand.value)?;
                let card = Typed::scalar(self.push(Op::Draw(from), 1, span)?, kind);
                let parts = [self.push(Op::Listed(to), 1, span)?, self.as_items(card, held)?];
                if from == to {
                    return Err(self.error(span, "this deals a list to itself"));
                }
                return Ok(Stmt::Store(to, self.push(Op::Join(parts.into()), 1, span)?));
            }
            Form::Call(name, _) if name.text == "deal" => {
                return Err(self.error(span, "this is written `deal(deck, hand)`"));
            }
            Form::Call(..) => {
                let drawn = self.expression(call)?;
                return Ok(match drawn.pool {
                    true => Stmt::Store(self.code.new_pool_slot(), drawn.id),
                    false => Stmt::Set(self.code.new_slots(1), drawn.id),
                });
            }
            _ => {}
        }
        let error = self.error(span, "this does nothing");
        Err(error.help("to give a result, write `return` before it; to name one, `let name =`"))
    }
}
