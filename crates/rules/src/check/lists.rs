//! Lists, going through them, and decks.

use sandtable_dice::syntax::Binary;
use sandtable_text::Span;

use super::body::Peek;
use super::field::Target;
use super::{Checked, Checker, Typed};
use crate::code::{self, Fold, Node, Op, Phrase};
use crate::kinds::Ty;
use crate::native::Query;
use crate::syntax::tree::{Binder, Each, Expr, Form};
use crate::words::digest;

impl<'s> Checker<'s, '_> {
    pub(super) fn listed(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        match self.expression(expr, None)? {
            list @ Typed { ty: Ty::List(_), .. } => Ok(list),
            other => {
                let error = self.error(
                    expr.span,
                    format!("this is {}, but a list is wanted", self.in_words(&other.ty)),
                );
                Err(error.help(
                    "a list is, for instance, `units`, `enemies(u)`, `numbers(1, 6)` or `[a, b]`",
                ))
            }
        }
    }

    /// `[ace, 3 of king]`.
    pub(super) fn list(
        &mut self,
        items: &[Expr<'s>],
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        let acts =
            items.iter().try_fold(false, |acts, item| self.acts(item).map(|it| acts || it))?;
        let (mut values, mut ty) = (Vec::new(), None::<Ty>);
        for item in items {
            let (count, item) = match &*item.form {
                Form::Of(count, each) if !self.is_thrown(item)? => {
                    (Some(self.as_type(count, &Ty::Number)?), each)
                }
                _ => (None, item),
            };
            let named = matches!(*item.form, Form::Text(_)).then_some(&Ty::Troop);
            let value = self.expression(item, named.or(hint).or(ty.as_ref()))?;
            if matches!(value.ty, Ty::List(_)) {
                return Err(self
                    .error(item.span, "a list cannot hold lists")
                    .help("to join two lists, write `+` between them"));
            }
            ty = Some(self.common(ty.as_ref().unwrap_or(&value.ty), &value.ty, item.span)?);
            values.push((count, if acts { self.keep(value, item.span) } else { value }, item.span));
        }
        let ty = match (ty, hint) {
            (Some(Ty::Number), Some(Ty::Length)) => Ty::Length,
            (ty, _) => ty.unwrap_or(Ty::Nothing),
        };
        let mut parts = Vec::new();
        for (count, value, span) in values {
            let node = self.fit(value, &ty, span)?;
            match (count, parts.last_mut()) {
                (Some(count), _) => {
                    parts.push(Node::Query(Query::Repeated, [count, node].into(), span))
                }
                (None, Some(Node::List(run))) => *run = run.iter().cloned().chain([node]).collect(),
                (None, _) => parts.push(Node::List([node].into())),
            }
            if parts.len() > 100
                || matches!(parts.last(), Some(Node::List(run)) if run.len() > 1000)
            {
                return Err(self
                    .error(span, "this list is too long to be written out")
                    .help("write `[100 of card]` for many alike"));
            }
        }
        let node = parts.into_iter().reduce(|a, b| Node::Query(Query::Joined, [a, b].into(), span));
        Ok(Typed::new(node.unwrap_or(Node::List([].into())), Ty::list_of(ty)))
    }

    /// One item or a list of them, as a list.
    pub(super) fn as_items(&self, value: Typed, list: &Ty, span: Span) -> Checked<Node> {
        match value.ty {
            Ty::List(_) => self.fit(value, list, span),
            _ => Ok(Node::List([self.fit(value, list.item(), span)?].into())),
        }
    }

    pub(super) fn list_operator(
        &mut self,
        op: Binary,
        list: Typed,
        other: Typed,
        right: Span,
        span: Span,
    ) -> Checked<Typed> {
        let ty = match list.ty.item() {
            Ty::Nothing if !matches!(other.ty, Ty::Record(_)) => {
                Ty::list_of(other.ty.item().clone())
            }
            Ty::Piece(_) => self.common(&list.ty, &Ty::list_of(other.ty.item().clone()), right)?,
            _ => list.ty,
        };
        let query = match op {
            Binary::Add => Query::Joined,
            _ if *ty.item() == Ty::Order => Query::WithoutOrders,
            _ => Query::Without,
        };
        Ok(Typed::new(
            Node::Query(query, [list.node, self.as_items(other, &ty, right)?].into(), span),
            ty,
        ))
    }

    pub(super) fn index(
        &mut self,
        list: &Expr<'s>,
        index: &Expr<'s>,
        span: Span,
    ) -> Checked<Typed> {
        let items = self.listed(list)?;
        let items = if self.acts(index)? { self.keep(items, list.span) } else { items };
        let index = self.as_type(index, &Ty::Number)?;
        Ok(Typed::new(
            Node::Query(Query::Index, [items.node, index].into(), span),
            items.ty.item().clone(),
        ))
    }

    /// `card in hand`, `u in squads`, or `u in woods`.
    pub(super) fn membership(
        &mut self,
        item: &Expr<'s>,
        among: &Expr<'s>,
        span: Span,
    ) -> Checked<Typed> {
        let list = self.expression(among, None)?;
        let list = if self.acts(item)? { self.keep(list, among.span) } else { list };
        let value = self.expression(item, Some(list.ty.item()))?;
        let is_placed = matches!(value.ty, Ty::Piece(_) | Ty::Point | Ty::Place);
        let (query, wanted) = match (&list.ty, list.ty.item()) {
            (Ty::Area(_), _) => (Query::Inside, Ty::Point),
            (Ty::List(_), Ty::Area(_)) if is_placed => (Query::InsideAny, Ty::Point),
            (Ty::List(_), Ty::Piece(_)) => (Query::Holds, Ty::Piece(u64::MAX)),
            (Ty::List(_), Ty::Area(_)) => (Query::Holds, Ty::Area(u64::MAX)),
            (Ty::List(_), Ty::Order) => (Query::HoldsOrder, Ty::Order),
            (Ty::List(_), item) => (Query::Holds, item.clone()),
            _ => {
                return Err(self.error(
                    among.span,
                    format!(
                        "this is {}, but a list or some terrain is wanted",
                        self.in_words(&list.ty)
                    ),
                ));
            }
        };
        Ok(Typed::new(
            Node::Query(query, [list.node, self.fit(value, &wanted, item.span)?].into(), span),
            Ty::Truth,
        ))
    }

    pub(super) fn each(&mut self, each: &Each<'s>, span: Span) -> Checked<Typed> {
        let from = self.here();
        let value = self.scoped(|checker| checker.fold(each, span))?;
        self.body.steps[from..].iter().find(|it| !matches!(it.op, Op::Reveal)).map_or(
            Ok(value),
            |step| {
                let error = self.error(
                    step.span,
                    format!("`{}` cannot throw dice, ask or change anything", each.function),
                );
                Err(error.help("go through the list with `for`"))
            },
        )
    }

    fn fold(&mut self, each: &Each<'s>, span: Span) -> Checked<Typed> {
        let (mut binders, mut item) = (Vec::new(), Typed::constant(0, Ty::Nothing));
        for Binder { name, list } in &each.binders {
            let list = self.listed(list)?;
            let slot = self.slot(list.ty.item().clone(), name.span);
            self.declare(name.text, slot, true);
            if binders.is_empty() {
                item = Typed::new(Node::Local(slot), list.ty.item().clone());
            }
            binders.push((slot, list.node));
        }
        let filter = each.filter.as_ref().map(|it| self.as_type(it, &Ty::Truth)).transpose()?;
        let is_a_test = matches!(each.function, "any" | "all" | "count" | "first");
        let value = match &each.value {
            Some(value) if is_a_test => Typed::new(self.as_type(value, &Ty::Truth)?, Ty::Truth),
            Some(value) => self.expression(value, None)?,
            None if is_a_test => Typed::constant(1, Ty::Truth),
            None => item.clone(),
        };
        let at = each.value.as_ref().map_or(span, |it| it.span);
        let is_ranked = value.ty.is_number()
            || value.ty == Ty::Length
            || matches!(value.ty, Ty::Enum(_)) && each.function != "sum";
        let amount = if value.ty == Ty::Truth { Ty::Number } else { value.ty.clone() };
        let ties_fail = item.ty == Ty::Side;
        let (fold, ty) = match each.function {
            "any" => (Fold::Any, Ty::Truth),
            "all" => (Fold::All, Ty::Truth),
            "first" => (Fold::First, item.ty),
            "list" if !matches!(value.ty, Ty::List(_) | Ty::Record(_)) => {
                (Fold::List, Ty::list_of(value.ty))
            }
            _ if !is_ranked => return Err(self.mismatch(&value.ty, &Ty::Number, at)),
            "count" | "sum" => (Fold::Sum, amount),
            "min" | "max" if matches!(amount, Ty::Enum(_)) => {
                return Err(self.mismatch(&amount, &Ty::Number, at));
            }
            "min" => (Fold::Min, amount),
            "max" => (Fold::Max, amount),
            "most" => (Fold::Most { ties_fail, sign: 1 }, item.ty),
            "least" => (Fold::Most { ties_fail, sign: -1 }, item.ty),
            _ => (Fold::Sorted, Ty::list_of(item.ty)),
        };
        Ok(Typed::new(
            Node::Each(Box::new(code::Each { fold, binders, filter, value: value.node, span })),
            ty,
        ))
    }

    /// Has the seed choose a place in a list, counting from 1.
    fn dealt(&mut self, list: Node, span: Span) -> Node {
        let (count, by) = (Node::Query(Query::Size, [list].into(), span), self.thrower());
        let into = self.slot(Ty::Number, span);
        self.emit(Op::Deal { count, by, key: digest(self.body.name), into }, span);
        Node::Local(into)
    }

    pub(super) fn pick(&mut self, list: Typed, span: Span) -> Typed {
        let list = self.keep(list, span);
        let index = self.dealt(list.node.clone(), span);
        Typed::new(
            Node::Query(Query::Index, [list.node, index].into(), span),
            list.ty.item().clone(),
        )
    }

    fn deck(&mut self, expr: &Expr<'s>) -> Checked<Target<'s>> {
        let target =
            self.target(expr)?.filter(|it| matches!(self.rules.fields[it.field].ty, Ty::List(_)));
        target.ok_or_else(|| self.error(expr.span, "a field that holds a list is wanted here"))
    }

    /// Takes a card from a deck at random.
    pub(super) fn draw(&mut self, deck: &Expr<'s>, span: Span) -> Checked<Typed> {
        let deck = self.deck(deck)?;
        let cards = self.read(deck.clone(), span);
        let index = self.dealt(cards.node.clone(), span);
        let with_index =
            |query| Node::Query(query, [cards.node.clone(), index.clone()].into(), span);
        let card = self.keep(Typed::new(with_index(Query::Index), cards.ty.item().clone()), span);
        self.store(deck, None, with_index(Query::WithoutNth), None, span).map(|()| card)
    }

    /// Moves a card from a deck to a hand, and tells only whoever holds that.
    pub(super) fn deal(&mut self, deck: &Expr<'s>, hand: &Expr<'s>, span: Span) -> Checked<Typed> {
        self.scoped(|checker| {
            let (card, target) = (checker.draw(deck, span)?, checker.deck(hand)?);
            if let Some(row) = &target.row {
                let to = Some(Node::Field(Box::new(row.clone()), crate::kinds::row::SIDE, span));
                let words = vec![
                    Phrase::Literal("You are dealt ".into()),
                    Phrase::Value(card.node.clone(), card.ty.clone()),
                    Phrase::Literal(".".into()),
                ];
                checker.emit(Op::Say { to, words, is_headline: false }, span);
            }
            let cards =
                checker.as_items(card, &checker.rules.fields[target.field].ty, deck.span)?;
            checker.store(target, Some(Binary::Add), cards, None, span)
        })?;
        Ok(Typed::constant(1, Ty::Truth))
    }

    /// Anyone may count the cards in a hand.
    pub(super) fn size(&mut self, list: &Expr<'s>, span: Span) -> Checked<Typed> {
        let is_plain = |it: &Expr| matches!(*it.form, Form::Global(_));
        let is_a_field = is_plain(list)
            || matches!(&*list.form, Form::Field(of, _) if is_plain(of) || self.source.slice(of.span).ends_with(".side"));
        let peek = if is_a_field { Peek::Anyones } else { self.body.peek };
        let known = self.body.uses.fields.len();
        let mut items = self.peeking(peek, |checker| checker.listed(list))?;
        if is_a_field
            && self.body.uses.fields[known..].iter().any(|&it| self.rules.fields[it].is_sealed)
        {
            items = self.listed(list)?;
        }
        Ok(Typed::new(Node::Query(Query::Size, [items.node].into(), span), Ty::Number))
    }
}
