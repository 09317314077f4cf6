//! A roll's players, their aims, and the questions that they are asked.

use sandtable_text::Span;

use super::list::items;
use super::{Checked, Checker, Global, Place, Typed};
use crate::arithmetic::Unary;
use crate::code::{self, Ask, End, Id, Op, Player, Slot, Stmt};
use crate::syntax::tree::{About, Expr, Form, Question, Wish};
use crate::{Kind, Shape};

impl<'s> Checker<'s> {
    /// Players may be the values of an enum, so that a name can hold whose turn it is.
    pub(super) fn declare_players(&mut self, wishes: &[Wish<'s>]) -> Checked<()> {
        let known = |wish: &Wish<'s>| match self.items.globals.get(wish.player.text) {
            Some(&Global::Value(id, value)) => Some((id, value)),
            _ => None,
        };
        let known: Vec<_> = wishes.iter().map(known).collect::<Option<_>>().unwrap_or_default();
        self.current.sides =
            known.first().map(|it| it.0).filter(|&id| known.iter().all(|it| it.0 == id));
        for (place, Wish { player, .. }) in wishes.iter().enumerate() {
            if self.current.players.iter().any(|it| it.name == player.text) {
                let error =
                    self.error(player.span, format!("`{}` has a `wants` already", player.text));
                return Err(error.help("put commas between his aims, the most important first"));
            }
            let number = if self.current.sides.is_some() { known[place].1 } else { place as i64 };
            self.current.players.push(Player {
                name: player.text.into(),
                number,
                aims: Vec::new(),
            });
        }
        Ok(())
    }

    /// Checks the aims once the shape of the result is known, and gives the slots that they read it from.
    pub(super) fn aims(&mut self, wishes: &[Wish<'s>]) -> Checked<Slot> {
        let shape = self.current.result.clone().unwrap_or_default();
        let first = self.code.new_slots(shape.width() as u32);
        if let Shape::Record(fields) = &shape {
            let named = fields.iter().zip(first..);
            self.current
                .results
                .extend(named.map(|(it, slot)| (it.name.clone(), Shape::Scalar(it.kind), slot)));
        }
        self.current.results.push(("result".into(), shape, first));
        for (place, wish) in wishes.iter().enumerate() {
            for (end, aim) in &wish.aims {
                let (id, kind) = self.scalar(aim)?;
                let text = self.source.slice(aim.span);
                let reads_result =
                    |it: &code::Place| matches!(*it, code::Place::Number(slot) if slot >= first);
                let error = match end {
                    _ if self.code[id].chance => self.error(aim.span, "an aim cannot throw dice"),
                    _ if !self.code.inputs(id).iter().any(reads_result) => self
                        .error(aim.span, "this aim does not depend on the result")
                        .help(format!("write, for instance, `most result` or `result == {text}`")),
                    None if kind != Kind::Truth => self
                        .error(aim.span, "this does not say whether he wants it high or low")
                        .help(format!("write `most {text}` or `least {text}`")),
                    _ => {
                        self.current.players[place].aims.push((end.unwrap_or(End::High), id));
                        continue;
                    }
                };
                return Err(error);
            }
        }
        Ok(first)
    }

    /// In an aim, the result or one of its fields.
    pub(super) fn part_of_result(&mut self, name: &str, span: Span) -> Option<Checked<Typed>> {
        let (_, shape, slot) = self.current.results.iter().find(|it| it.0 == name)?.clone();
        Some(self.push(Op::Load(slot), shape.width(), span).map(|id| Typed {
            id,
            shape,
            pool: false,
        }))
    }

    fn player(&mut self, who: &Expr<'s>) -> Checked<Id> {
        let players = &self.current.players;
        match (&*who.form, self.current.sides) {
            (Form::Global(name), _)
                if let Some(player) = players.iter().find(|it| it.name == *name) =>
            {
                Ok(self.constant(player.number, who.span))
            }
            (Form::If(parts), _) => {
                let op = Op::If(
                    self.truth(&parts[0])?,
                    self.player(&parts[1])?,
                    self.player(&parts[2])?,
                );
                self.push(op, 1, who.span)
            }
            (Form::Local(..) | Form::Field(..), Some(id)) => self.of_kind(who, Kind::Enum(id)),
            _ => {
                let name = self.source.slice(who.span);
                let error =
                    self.error(who.span, format!("this roll does not say what `{name}` wants"));
                Err(match *who.form {
                    Form::Global(_) => error.help(format!(
                        "begin the roll with a line such as `{name} wants most result`"
                    )),
                    _ => error.help("for a name to hold a player, make the players an `enum`"),
                })
            }
        }
    }

    /// The answer, after the statements that get it.
    pub(super) fn question(&mut self, question: &Question<'s>) -> Checked<(Vec<Stmt>, Typed)> {
        let Question { who, about, words, span } = question;
        let (who, span) = (self.player(who)?, *span);
        let end = |checker: &mut Self, end: Option<&Expr<'s>>, usual| match end {
            Some(end) => checker.number(end),
            None => Ok(checker.constant(usual, span)),
        };
        let (low, high, among) = match about {
            About::Whether { .. } => (end(self, None, 0)?, end(self, None, 1)?, None),
            About::Number(low, high) => (self.number(low)?, self.number(high)?, None),
            About::OneOf(list) => (end(self, None, 0)?, end(self, None, 0)?, Some(list)),
            About::Exactly(count, list) => self.number(count).map(|it| (it, it, Some(list)))?,
            About::Some(low, high, list) => {
                (end(self, low.as_ref(), 0)?, end(self, high.as_ref(), i64::MAX)?, Some(list))
            }
        };
        let (mut before, mut names) = (Vec::new(), self.current.unnamed.clone());
        let mut kept = |checker: &mut Self, id: Id, name: &str| {
            if matches!(checker.code[id].op, Op::Const(_)) {
                return checker.code.push(checker.code[id].op.clone(), 1, span);
            }
            let slot = checker.code.new_slots(1);
            before.push(Stmt::Set(slot, id));
            names.push((name.into(), code::Place::Number(slot), Kind::Number));
            checker.load(slot, span)
        };
        let (who, kept_low) = (kept(self, who, "player"), kept(self, low, "at least"));
        let high = if high == low { kept_low } else { kept(self, high, "at most") };
        let mut kind =
            if matches!(about, About::Whether { .. }) { Kind::Truth } else { Kind::Number };
        let among = among.map(|written| {
            let (list, slot) = (self.some_pool(written)?, self.code.new_pool_slot());
            kind = self.item_kind(&list, written.span)?;
            before.push(Stmt::Store(slot, list.id));
            names.push(("offered".into(), code::Place::List(slot), kind));
            self.push(Op::Listed(slot), 1, span)
        });
        let among = among.transpose()?;
        let (answer, value) = match about {
            About::Some(..) | About::Exactly(..) => {
                let slot = self.code.new_pool_slot();
                (code::Place::List(slot), items(self.push(Op::Listed(slot), 1, span)?, kind))
            }
            _ => {
                let slot = self.code.new_slots(1);
                let mut id = self.load(slot, span);
                if matches!(about, About::Whether { denied: true }) {
                    id = self.unary(Unary::Not, id, span)?;
                }
                (code::Place::Number(slot), Typed::scalar(id, kind))
            }
        };
        names.extend(self.names_in_use());
        before.push(Stmt::Ask(self.code.asks.len() as u32));
        let words = (*words).to_owned();
        self.code.asks.push(Ask { who, among, low: kept_low, high, answer, kind, words, names });
        self.current.has_asked = true;
        Ok((before, value))
    }

    fn names_in_use(&self) -> Vec<(String, code::Place, Kind)> {
        let mut names = Vec::new();
        for local in self.current.locals.iter().filter(|local| local.in_scope) {
            for (field, at) in local.shape.fields().into_iter().zip(0..) {
                let name = match local.shape {
                    Shape::Scalar(_) => local.name.to_owned(),
                    Shape::Record(_) => format!("{}.{}", local.name, field.name),
                };
                let place = match local.place {
                    Place::Value(slot) => code::Place::Number(slot + at),
                    Place::Pool(slot, _) => code::Place::Pool(slot),
                    Place::List { slot, .. } => code::Place::List(slot),
                };
                names.push((name, place, field.kind));
            }
        }
        names
    }

    /// A value that is worked out once a question has been answered.
    pub(super) fn after(&mut self, before: Vec<Stmt>, value: Typed) -> Checked<Typed> {
        let span = self.code[value.id].span;
        let id = self.push(Op::Block(before.into(), value.id), 1, span)?;
        self.code.nodes[id.0 as usize].chance = true;
        Ok(Typed { id, ..value })
    }
}
