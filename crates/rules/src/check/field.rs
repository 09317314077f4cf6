//! Reading and changing fields, and keeping their secrets.

use crate::code::Named;
use sandtable_dice::syntax::{Binary, Compare};
use sandtable_text::Span;

use super::body::Peek;
use super::kinds::DERIVED;
use super::types::binary;
use super::{Checked, Checker, Typed};
use crate::code::{Class, Node, Op, Sort, Store};
use crate::kinds::{Ty, row};
use crate::native::Query;
use crate::syntax::tree::{Expr, Form, Name, Until, Value};

/// The kit reads these once, when the table is laid.
pub(crate) const FIXED_TERRAIN: [&str; 8] =
    ["going", "impassable", "sight", "seen_over_from", "high", "layer", "crossing", "approach"];

/// A field of one row.
#[derive(Clone)]
pub(super) struct Target<'s> {
    /// The row, unless it is the table's.
    pub(super) row: Option<Node>,
    pub(super) field: usize,
    /// How the row is written.
    pub(super) owner: &'s str,
}

impl<'s> Checker<'s, '_> {
    fn find_field(&self, class: Class, kinds: u64, name: &str) -> Option<usize> {
        self.rules
            .fields
            .iter()
            .position(|it| it.class == class && it.name == name && it.kinds & kinds != 0)
    }

    /// A field of the table, or of the row that a clause such as `strength` is about.
    fn bare_target(&self, name: &str) -> Option<Target<'s>> {
        let own = self.body.own_row.and_then(|(class, kinds)| self.find_field(class, kinds, name));
        let own = own.map(|field| Target { row: Some(Node::Local(0)), field, owner: "it" });
        own.or_else(|| {
            Some(Target { row: None, field: self.find_field(Class::Table, 1, name)?, owner: "" })
        })
    }

    pub(super) fn bare_field(&mut self, name: &str, span: Span) -> Checked<Option<Typed>> {
        let Some(target) = self.bare_target(name) else { return Ok(None) };
        self.guard_secret(&target, span)?;
        Ok(Some(self.read(target, span)))
    }

    pub(super) fn read(&mut self, Target { row, field, .. }: Target<'s>, span: Span) -> Typed {
        self.body.uses.fields.push(field);
        let is_of_others = !(self.body.sort == Sort::Action && matches!(row, Some(Node::Local(0))));
        self.body.uses.fields_of_others.extend(is_of_others.then_some(field));
        self.note_use(Named::Field(field, is_of_others));
        let field = &self.rules.fields[field];
        self.body.reads_a_side |= matches!(field.class, Class::Table | Class::Side);
        let node = row.map_or(Node::Global(field.offset), |row| {
            Node::Field(Box::new(row), field.offset, span)
        });
        Typed::new(node, field.ty.clone())
    }

    pub(super) fn guard_secret(&mut self, target: &Target<'s>, span: Span) -> Checked<()> {
        let field = &self.rules.fields[target.field];
        let root = target.owner.strip_suffix(".side").unwrap_or(target.owner);
        let is_mine = self.local(root).map_or(root == "me", |local| local.is_mine);
        match self.body.peek {
            _ if !field.is_secret => Ok(()),
            Peek::Anyones => Ok(()),
            Peek::Of(owner)
                if owner == target.owner || owner.strip_suffix(".side") == Some(target.owner) =>
            {
                Ok(())
            }
            Peek::Mine if is_mine => {
                self.body.peeks = true;
                Ok(())
            }
            peek => {
                let (name, written) = (&field.name, self.source.slice(span));
                let error = self.error(
                    span,
                    format!("`{name}` is a secret, and reading it here would give it away"),
                );
                Err(match peek {
                    Peek::Mine => error.help("a condition may read the secrets of `me`, and of a parameter that is declared `my`"),
                    Peek::Of(_) => error.help("a side may be told only its own secrets"),
                    _ => error.help(format!("to make it public, write `reveal({written})`")),
                })
            }
        }
    }

    pub(super) fn field_of(&self, of: Typed, owner: Span, name: Name<'s>) -> Checked<Target<'s>> {
        let (class, kinds) = match of.ty {
            Ty::Piece(kinds) => (Class::Piece, if kinds == 0 { u64::MAX } else { kinds }),
            Ty::Area(kinds) => (Class::Area, kinds),
            Ty::Profile(kinds) => (Class::Profile, kinds),
            Ty::Side => (Class::Side, 1),
            _ => {
                return Err(self.error(
                    owner,
                    format!(
                        "this is {}, which has no field `{}`",
                        self.in_words(&of.ty),
                        name.text
                    ),
                ));
            }
        };
        let field = self.find_field(class, kinds, name.text).ok_or_else(|| {
            let known =
                self.rules.fields_of(class).filter(|it| it.kinds & kinds != 0).map(|it| &*it.name);
            let derived = DERIVED.into_iter().filter(|_| class == Class::Piece);
            self.error(
                name.span,
                format!("{} has no field called `{}`", self.in_words(&of.ty), name.text),
            )
            .suggest(name.text, known.chain(derived))
        })?;
        Ok(Target { row: Some(of.node), field, owner: self.source.slice(owner) })
    }

    pub(super) fn field(&mut self, of: &Expr<'s>, name: Name<'s>, span: Span) -> Checked<Typed> {
        if let Some(value) = self.dotted_constant(of, name, span)? {
            return Ok(value);
        }
        let value = self.expression(of, None)?;
        let query =
            |query, ty| Ok(Typed::new(Node::Query(query, [value.node.clone()].into(), span), ty));
        match (&value.ty, &value.node, name.text) {
            (Ty::Record(fields), Node::Local(first), _) => {
                match fields.iter().position(|it| it.0 == name.text) {
                    Some(at) => Ok(Typed::new(Node::Local(first + at), fields[at].1.clone())),
                    None => Err(self
                        .error(name.span, format!("this roll gives no `{}`", name.text))
                        .suggest(name.text, fields.iter().map(|it| &*it.0))),
                }
            }
            (Ty::Point, _, "x") => query(Query::East, Ty::Length),
            (Ty::Point, _, "y") => query(Query::South, Ty::Length),
            (Ty::Area(_), _, "at") => query(Query::Middle, Ty::Point),
            (Ty::Order, _, "side") => query(Query::OrderSide, Ty::Side),
            (Ty::Order, _, "unit") => query(Query::OrderUnit, Ty::Piece(u64::MAX)),
            (Ty::Order, _, "target") => query(Query::OrderTarget, Ty::Piece(u64::MAX)),
            (Ty::Order, _, "to") => query(Query::OrderPoint, Ty::Point),
            (Ty::Piece(_), _, "gone" | "on_table" | "in_reserve") => {
                let status = [row::GONE, row::ON_TABLE, row::IN_RESERVE]
                    [DERIVED.iter().position(|it| *it == name.text).unwrap_or(0)];
                let found = Node::Field(Box::new(value.node), row::STATUS, span);
                Ok(Typed::new(
                    binary(Binary::Compare(Compare::Equal), found, Node::Const(status), span),
                    Ty::Truth,
                ))
            }
            _ => {
                let target = self.field_of(value, of.span, name)?;
                self.guard_secret(&target, span)?;
                Ok(self.read(target, span))
            }
        }
    }

    /// `Cover.open`, `broadside.Rake.stern` or `broadside.needs`.
    fn dotted_constant(
        &mut self,
        of: &Expr<'s>,
        name: Name<'s>,
        span: Span,
    ) -> Checked<Option<Typed>> {
        let owner = self.source.slice(of.span);
        if self.local(owner).is_some() {
            return Ok(None);
        }
        let Some(id) = self.find_enum(owner) else {
            return Ok(self.const_named(self.source.slice(span), span));
        };
        self.enum_value(&Ty::Enum(id), name.text).map(Some).ok_or_else(|| {
            let values = self.program().enumeration(id).values.iter().map(String::as_str);
            self.error(name.span, format!("`{owner}` has no value called `{}`", name.text))
                .suggest(name.text, values)
        })
    }

    /// The field that an expression names, if it names one. Its row is worked out once, now.
    pub(super) fn target(&mut self, expr: &Expr<'s>) -> Checked<Option<Target<'s>>> {
        match &*expr.form {
            Form::Global(name) if self.local(name).is_none() => Ok(self.bare_target(name)),
            Form::Field(of, name) if DERIVED.contains(&name.text) => Err(self
                .error(of.span.to(name.span), "this cannot be set")
                .help("use `remove`, `lift` or `place`")),
            Form::Field(of, name) => {
                let row = self.expression(of, None)?;
                let row = if matches!(row.node, Node::Local(_) | Node::Me) {
                    row
                } else {
                    self.keep(row, of.span)
                };
                self.field_of(row, of.span, *name).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn assignment(
        &mut self,
        written: &Expr<'s>,
        op: Option<Binary>,
        value: &Value<'s>,
        until: Option<&Until<'s>>,
        span: Span,
    ) -> Checked<()> {
        let Some(target) = self.target(written)? else {
            return match until {
                Some(until) => {
                    Err(self
                        .error(until.of.span, "only a change to a field can last `until` a moment"))
                }
                None => self.change_local(written, op, value, span),
            };
        };
        let (ty, is_secret) =
            (self.rules.fields[target.field].ty.clone(), self.rules.fields[target.field].is_secret);
        let (from, peek) = (
            self.here(),
            if is_secret && self.body.sort != Sort::Example {
                Peek::Of(target.owner)
            } else {
                self.body.peek
            },
        );
        let hint = if op.is_some() { ty.item() } else { &ty };
        let (value, at) = self.peeking(peek, |checker| checker.value(value, Some(hint)))?;
        for step in self.body.steps[from..].iter_mut().filter(|_| is_secret) {
            if let (Op::Throw(throw), Some(row)) = (&mut step.op, &target.row) {
                (throw.is_secret, throw.by) = (true, row.clone());
            }
        }
        let value = match (op, &ty) {
            (Some(_), Ty::List(_)) => self.as_items(value, &ty, at)?,
            (Some(_), ty) if *ty != Ty::Length && (*ty == Ty::Truth || !ty.is_number()) => {
                return Err(self.mismatch(ty, &Ty::Number, written.span));
            }
            _ => self.fit(value, &ty, at)?,
        };
        let until = until.map(|until| self.moment(until, &ty)).transpose()?;
        self.store(target, op, value, until, span)
    }

    fn moment(&self, until: &Until<'s>, ty: &Ty) -> Checked<(usize, bool)> {
        let symbol = &self.symbols[self.symbol(until.of)?];
        match symbol.item.sort.is_moment() {
            true if ty.is_long() => Err(self.error(
                until.of.span,
                "a change to a list or an order cannot last `until` a moment",
            )),
            true => Ok((symbol.routine, until.at_end)),
            false => Err(self.error(
                until.of.span,
                "a moment is the start or the end of a turn, a phase or an action",
            )),
        }
    }

    pub(super) fn store(
        &mut self,
        target: Target<'s>,
        op: Option<Binary>,
        value: Node,
        until: Option<(usize, bool)>,
        span: Span,
    ) -> Checked<()> {
        let (is_a_step, in_play) = (
            matches!(self.body.sort, Sort::Turn | Sort::Phase | Sort::Game),
            self.body.sort != Sort::Example,
        );
        let field = &mut self.rules.fields[target.field];
        let help = match (field.class, &*field.name) {
            (Class::Piece, "at") => "use `move`, `place` or `put`",
            (Class::Piece, "host") => "use `attach`",
            (Class::Piece, "width" | "depth" | "troop") => {
                "change a field that its `shape` reads, or `make` another piece"
            }
            (Class::Area, name) if FIXED_TERRAIN.contains(&name) => {
                "to change what terrain costs, `modify move_cost`"
            }
            _ if field.is_secret && until.is_some() => "a secret cannot last `until` a moment",
            _ => "",
        };
        if !help.is_empty() {
            let message = format!("`{}` cannot be set like this", field.name);
            return Err(self.error(span, message).help(help));
        }
        field.is_changed |= in_play;
        match (&value, until, field.declared.first()) {
            (
                _,
                Some(_),
                Some(crate::kinds::Declared { value: crate::kinds::Stated::One(first), .. }),
            ) if in_play => field.refreshed_to = Some(*first),
            (Node::Const(value), None, _) if is_a_step && op.is_none() => {
                _ = field.refreshed_to.get_or_insert(*value)
            }
            _ => {}
        }
        self.emit(
            Op::Store(Store { row: target.row, field: target.field, op, value, until }),
            span,
        );
        Ok(())
    }

    fn change_local(
        &mut self,
        written: &Expr<'s>,
        op: Option<Binary>,
        value: &Value<'s>,
        span: Span,
    ) -> Checked<()> {
        let name = self.source.slice(written.span);
        let Some(local) = self.local(name).cloned() else {
            if name == "turn" && op.is_none() && self.body.sort == Sort::Example {
                let (value, at) = self.value(value, Some(&Ty::Number))?;
                let (args, into) =
                    ([self.fit(value, &Ty::Number, at)?].into(), self.slot(Ty::Truth, span));
                self.emit(Op::Effect { effect: crate::native::Effect::SetTurn, args, into }, span);
                return Ok(());
            }
            self.expression(written, None).map_err(|error| match error.advice().is_empty() {
                true => error.help(format!("for a new name, write `let {name} = ...`")),
                false => error,
            })?;
            return Err(self
                .error(written.span, "this cannot be changed")
                .help("only a field, or a name made by `let`, can"));
        };
        if local.is_fixed || local.is_mine {
            return Err(self
                .error(written.span, format!("`{name}` cannot be changed"))
                .help("give the new value a name of its own with `let`"));
        }
        let (mut value, at) =
            self.value(value, Some(if op.is_some() { local.ty.item() } else { &local.ty }))?;
        if let Some(op) = op {
            value = self.operator(
                op,
                Typed::new(Node::Local(local.slot), local.ty.clone()),
                value,
                [written.span, at, span],
            )?;
        }
        let node = self.fit(value, &local.ty, at)?;
        self.emit(Op::Set(local.slot, node), span);
        Ok(())
    }
}
