//! Names, operators and choices.
//!
//! Whatever throws, asks or changes something becomes a step of its own, ahead of the node that
//! reads its result. So an earlier operand is kept first, and a part that may be skipped is jumped.

use crate::code::Named;
use crate::syntax::tree::Name;
use sandtable_dice::Kind;
use sandtable_dice::syntax::{Binary, Compare, Unary};
use sandtable_text::Span;

use super::types::{binary, of_kind};
use super::{Checked, Checker, Typed};
use crate::code::{Class, Node, Op, Rows, Sort, Whose};
use crate::kinds::{Ty, row};
use crate::native::Query;
use crate::syntax::tree::{Expr, Form, Pattern};

type Ranges = Vec<(i64, i64)>;

const BUILT_IN: [&str; 7] = ["nothing", "turn", "me", "sides", "units", "markers", "terrain"];

impl<'s> Checker<'s, '_> {
    /// `hint` is the type that is wanted, which settles whose a shared value's name is.
    pub(super) fn expression(&mut self, expr: &Expr<'s>, hint: Option<&Ty>) -> Checked<Typed> {
        self.nested(expr.span, |checker| match checker.is_thrown(expr)? {
            true => checker.inline_dice(expr),
            false => checker.form(expr, hint),
        })
    }

    fn form(&mut self, expr: &Expr<'s>, hint: Option<&Ty>) -> Checked<Typed> {
        let span = expr.span;
        match &*expr.form {
            Form::Number(value) => Ok(Typed::constant(*value, Ty::Number)),
            Form::Length(mils) => Ok(Typed::constant(*mils, Ty::Length)),
            Form::Truth(value) => Ok(Typed::constant(i64::from(*value), Ty::Truth)),
            Form::Inches(value) => Ok(Typed::new(self.as_type(value, &Ty::Length)?, Ty::Length)),
            Form::Global(name) | Form::Local(name, _) => self.name(name, hint, span),
            Form::Field(of, name) => self.field(of, *name, span),
            Form::Unary(Unary::Not, value) => Ok(Typed::new(
                match self.as_type(value, &Ty::Truth)? {
                    Node::Const(value) => Node::Const(1 - value),
                    node => Node::Not(Box::new(node)),
                },
                Ty::Truth,
            )),
            Form::Unary(_, value) => {
                let value = self.expression(value, hint)?;
                self.operator(Binary::Subtract, Typed::constant(0, Ty::Number), value, [span; 3])
            }
            Form::Binary(op, left, right) => {
                let [a, b] = self.pair(left, right, None)?;
                self.operator(*op, a, b, [left.span, right.span, span])
            }
            Form::And(left, right) => self.logic(left, right, false),
            Form::Or(left, right) => self.logic(left, right, true),
            Form::If(parts) => {
                let condition = self.as_type(&parts[0], &Ty::Truth)?;
                self.arms(
                    condition,
                    vec![(vec![(1, 1)], &parts[1]), (vec![(0, 0)], &parts[2])],
                    hint,
                    span,
                )
            }
            Form::Match(subject, arms) => {
                let (subject, ranges) =
                    self.subject(subject, arms.iter().map(|arm| &arm.patterns), span)?;
                let arms = ranges.into_iter().zip(arms.iter().map(|arm| &arm.value));
                self.arms(subject, arms.collect(), hint, span)
            }
            Form::Call(name, args) => self.call(*name, args, hint, span),
            Form::List(items) => self.list(items, hint.map(Ty::item), span),
            Form::Index(list, index) => self.index(list, index, span),
            Form::In(item, list) => self.membership(item, list, span),
            Form::Each(each) => self.each(each, span),
            Form::Text(words) if hint == Some(&Ty::Troop) => {
                self.rules.troops.push((self.source.slice(*words).to_owned(), span));
                Ok(Typed::new(Node::Troop(self.rules.troops.len() - 1), Ty::Troop))
            }
            Form::Text(words) if let Some(&Ty::Profile(kinds)) = hint => {
                Ok(self.profile_named(self.source.slice(*words), kinds, span))
            }
            Form::Text(_) => Err(self
                .error(span, "words are only for saying")
                .help("to choose among names, list them in an `enum`")),
            Form::Range(..) => {
                Err(self.error(span, "a range is a test of dice, as in `count(6d6, 3..5)`"))
            }
            Form::Record(_) => Err(self
                .error(span, "only a roll gives a record")
                .help("is something missing before this `{`?")),
            Form::Dice(_) | Form::Sided(_) | Form::Of(..) => Err(self.error(
                span,
                "`of` is for dice, as in `men of d6`, or for a list, as in `[3 of ace]`",
            )),
        }
    }

    /// Two operands in order. The first's type is the hint for the second.
    pub(super) fn pair(
        &mut self,
        left: &Expr<'s>,
        right: &Expr<'s>,
        hint: Option<&Ty>,
    ) -> Checked<[Typed; 2]> {
        let mut first = self.expression(left, hint)?;
        if self.acts(right)? {
            first = self.keep(first, left.span);
        }
        let second = self.expression(right, Some(first.ty.item()))?;
        Ok([first, second])
    }

    pub(super) fn operator(
        &mut self,
        op: Binary,
        a: Typed,
        b: Typed,
        [left, right, span]: [Span; 3],
    ) -> Checked<Typed> {
        if matches!(a.ty, Ty::List(_)) && matches!(op, Binary::Add | Binary::Subtract) {
            return self.list_operator(op, a, b, right, span);
        }
        let is_equality = matches!(op, Binary::Compare(Compare::Equal | Compare::NotEqual));
        if is_equality && matches!((&a.ty, &b.ty), (Ty::List(_), Ty::List(_))) {
            self.common(&a.ty, &b.ty, right)?;
            let same = Node::Query(Query::AreSame, [a.node, b.node].into(), span);
            return Ok(Typed::new(binary(op, same, Node::Const(1), span), Ty::Truth));
        }
        if is_equality && (&a.ty, &b.ty) == (&Ty::Order, &Ty::Order) {
            let same =
                Node::Query(Query::HoldsOrder, [Node::List([a.node].into()), b.node].into(), span);
            return Ok(Typed::new(binary(op, same, Node::Const(1), span), Ty::Truth));
        }
        let is_ordering = matches!(op, Binary::Compare(_) | Binary::Min | Binary::Max);
        for (value, span) in [(&a, left), (&b, right)] {
            let is_fit = match value.ty {
                Ty::Record(_) | Ty::List(_) => false,
                Ty::Enum(_) => is_ordering,
                _ => is_equality || value.ty.is_number() || value.ty == Ty::Length,
            };
            if !is_fit {
                return Err(self.mismatch(&value.ty, &Ty::Number, span));
            }
        }
        let (types, gives) = match (op, a.ty == Ty::Length, b.ty == Ty::Length) {
            (Binary::Multiply | Binary::Divide | Binary::DivideUp, true, false) => {
                ([Ty::Length, Ty::Number], Ty::Length)
            }
            (Binary::Multiply, false, true) => ([Ty::Number, Ty::Length], Ty::Length),
            (Binary::Multiply, true, true) => return Err(self.mismatch(&b.ty, &Ty::Number, right)),
            (Binary::Divide | Binary::DivideUp, _, true) => ([Ty::Length, Ty::Length], Ty::Number),
            _ => {
                let common = self.common(&a.ty, &b.ty, right)?;
                let common =
                    if common.is_number() && b.ty != Ty::Nothing { Ty::Number } else { common };
                (
                    [common.clone(), common.clone()],
                    if let Binary::Compare(_) = op { Ty::Truth } else { common },
                )
            }
        };
        Ok(Typed::new(
            binary(op, self.fit(a, &types[0], left)?, self.fit(b, &types[1], right)?, span),
            gives,
        ))
    }

    /// `settled` is the left side that makes the right needless.
    fn logic(&mut self, left: &Expr<'s>, right: &Expr<'s>, settled: bool) -> Checked<Typed> {
        let first = self.as_type(left, &Ty::Truth)?;
        if !self.acts(right)? {
            let both = Box::new([first, self.as_type(right, &Ty::Truth)?]);
            if both.iter().any(|it| matches!(it, Node::Const(value) if (*value != 0) == settled)) {
                return Ok(Typed::constant(settled.into(), Ty::Truth));
            }
            return Ok(Typed::new(
                if settled { Node::Or(both) } else { Node::And(both) },
                Ty::Truth,
            ));
        }
        let slot = self.slot(Ty::Truth, left.span.to(right.span));
        self.emit(Op::Set(slot, first), left.span);
        let goes_on =
            if settled { Node::Not(Box::new(Node::Local(slot))) } else { Node::Local(slot) };
        let skip = self.emit(Op::Unless(goes_on, 0), left.span);
        let second = self.as_type(right, &Ty::Truth)?;
        self.emit(Op::Set(slot, second), right.span);
        self.land(skip);
        Ok(Typed::new(Node::Local(slot), Ty::Truth))
    }

    /// What a `match` is of, and the ranges that each of its arms takes.
    pub(super) fn subject<'t>(
        &mut self,
        subject: &Expr<'s>,
        arms: impl Iterator<Item = &'t Vec<Pattern<'s>>>,
        span: Span,
    ) -> Checked<(Node, Vec<Ranges>)>
    where
        's: 't,
    {
        let Typed { node, ty } = self.expression(subject, None)?;
        let ranges = arms.map(|arm| arm.iter().map(|it| self.pattern(it, &ty)).collect());
        let ranges = ranges.collect::<Checked<Vec<Ranges>>>()?;
        self.refuse_gaps(&ty, ranges.iter().flatten(), span).map(|()| (node, ranges))
    }

    /// Works out which arm of a `match` is taken, counting from 0.
    pub(super) fn arm_taken(&mut self, subject: Node, arms: Vec<Ranges>, span: Span) -> Node {
        let numbered = arms.into_iter().zip((0..).map(Node::Const)).collect();
        self.keep(Typed::new(Node::Match(Box::new(subject), numbered, span), Ty::Number), span).node
    }

    pub(super) fn unless_taken(&mut self, taken: &Node, arm: i64, span: Span) -> usize {
        let is_taken =
            binary(Binary::Compare(Compare::Equal), taken.clone(), Node::Const(arm), span);
        self.emit(Op::Unless(is_taken, 0), span)
    }

    fn pattern(&mut self, pattern: &Pattern<'s>, ty: &Ty) -> Checked<(i64, i64)> {
        Ok(match pattern {
            Pattern::Anything => (i64::MIN, i64::MAX),
            Pattern::Value(value) => self.constant(value, ty).map(|value| (value, value))?,
            Pattern::OrMore(low) => (self.constant(low, ty)?, i64::MAX),
            Pattern::Range(low, high) => (self.constant(low, ty)?, self.constant(high, ty)?),
        })
    }

    fn refuse_gaps<'a>(
        &self,
        ty: &Ty,
        ranges: impl Iterator<Item = &'a (i64, i64)> + Clone,
        span: Span,
    ) -> Checked<()> {
        let Some((low, high)) = self.rules.range_of(ty) else { return Ok(()) };
        let missing = (low..=high)
            .find(|value| !ranges.clone().any(|(from, to)| (from..=to).contains(&value)));
        missing.and_then(|value| self.rules.written(value, ty)).map_or(Ok(()), |value| {
            Err(self
                .error(span, format!("this `match` has no arm for `{value}`"))
                .help(format!("add `{value} => ...`, or `_ => ...` for everything else")))
        })
    }

    fn arms(
        &mut self,
        subject: Node,
        arms: Vec<(Ranges, &Expr<'s>)>,
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        if arms.is_empty() {
            return Err(self.error(span, "a `match` needs at least one arm"));
        }
        if arms.iter().try_fold(false, |acts, arm| self.acts(arm.1).map(|it| acts || it))? {
            return self.acting_arms(subject, arms, hint, span);
        }
        let mut values = Vec::<Typed>::new();
        for arm in &arms {
            let first = values.first().map(|it| it.ty.clone());
            values.push(self.expression(arm.1, hint.or(first.as_ref()))?);
        }
        let ty = values
            .iter()
            .zip(&arms)
            .try_fold(values[0].ty.clone(), |ty, (it, arm)| self.common(&ty, &it.ty, arm.1.span))?;
        let arms = values
            .into_iter()
            .zip(arms)
            .map(|(value, arm)| Ok((arm.0, self.fit(value, &ty, arm.1.span)?)));
        let node = match (subject, &arms.collect::<Checked<Vec<_>>>()?[..]) {
            (subject, [(yes, first), (no, second)])
                if yes[..] == [(1, 1)]
                    && no[..] == [(0, 0)]
                    && matches!(subject, Node::Const(0 | 1)) =>
            {
                if matches!(subject, Node::Const(1)) { first.clone() } else { second.clone() }
            }
            (subject, arms) => Node::Match(Box::new(subject), arms.into(), span),
        };
        Ok(Typed::new(node, ty))
    }

    /// Each arm's value is fitted to the common type at the end, when that is known.
    fn acting_arms(
        &mut self,
        subject: Node,
        arms: Vec<(Ranges, &Expr<'s>)>,
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        let taken = self.arm_taken(subject, arms.iter().map(|arm| arm.0.clone()).collect(), span);
        let (slot, mut sets) = (self.slot(Ty::Number, span), Vec::new());
        for (at, (_, value)) in (0..).zip(&arms) {
            let skip = self.unless_taken(&taken, at, value.span);
            let typed = self.expression(value, hint)?;
            sets.push((self.emit(Op::Jump(0), value.span), typed, value.span));
            self.land(skip);
        }
        let ty = sets
            .iter()
            .try_fold(sets[0].1.ty.clone(), |ty, set| self.common(&ty, &set.1.ty, set.2))?;
        for (step, value, span) in sets {
            self.body.steps[step].op = Op::Set(slot, self.fit(value, &ty, span)?);
        }
        self.body.slots[slot].ty = ty.clone();
        Ok(Typed::new(Node::Local(slot), ty))
    }

    /// A const of an enum that has a profile's name stands for that entry; the first value, for none.
    pub(super) fn const_named(&mut self, name: &str, span: Span) -> Option<Typed> {
        let index = self.program().consts().iter().position(|it| it.name == name);
        let index = index.filter(|_| self.is_declared("const", name, span))?;
        self.body.uses.consts.push(index);
        self.note_use(Named::Const(index));
        let (item, program) = (&self.program().consts()[index], self.program());
        if let Kind::Enum(id) = item.kind
            && let Some(ty @ Ty::Profile(kinds)) = self.find_type(&program.enumeration(id).name)
        {
            let (key, span) =
                (program.show(item.kind, item.value), Span::new(item.span.start, item.span.end));
            return Some(if item.value == 0 {
                Typed::constant(0, ty)
            } else {
                self.profile_named(&key, kinds, span)
            });
        }
        Some(Typed::constant(item.value, of_kind(item.kind)))
    }

    fn profile_named(&mut self, key: &str, kinds: u64, span: Span) -> Typed {
        self.rules.profiles.push((key.to_owned(), kinds, span));
        Typed::new(Node::Profile(self.rules.profiles.len() - 1), Ty::Profile(kinds))
    }

    pub(super) fn enum_value(&self, ty: &Ty, name: &str) -> Option<Typed> {
        let Ty::Enum(id) = ty else { return None };
        let value = self.program().enumeration(*id).values.iter().position(|it| it == name)?;
        Some(Typed::constant(value as i64, ty.clone()))
    }

    pub(super) fn read_local(&mut self, local: &super::body::Local<'s>) -> Typed {
        if local.slot < self.body.params {
            self.body.params_named = self.body.params_named.max(local.slot + 1);
        }
        Typed::new(Node::Local(local.slot), local.ty.clone())
    }

    fn name(&mut self, name: &'s str, hint: Option<&Ty>, span: Span) -> Checked<Typed> {
        if let Some(local) = self.local(name).cloned() {
            return Ok(self.read_local(&local));
        }
        if let Some(value) = self.bare_field(name, span)?.or_else(|| self.const_named(name, span)) {
            return Ok(value);
        }
        let in_example = ["red", "blue"]
            .iter()
            .position(|it| *it == name)
            .filter(|_| self.body.sort == Sort::Example);
        let side = self.rules.sides.iter().position(|it| it.0 == name).or(in_example);
        let value = hint
            .and_then(|ty| self.enum_value(ty, name))
            .or_else(|| side.map(|side| Typed::new(Node::Side(side), Ty::Side)));
        value
            .or_else(|| self.built_in(name, span))
            .map_or_else(|| self.shared_value(name, span), Ok)
    }

    fn built_in(&mut self, name: &str, span: Span) -> Option<Typed> {
        let rows = |class, kinds, item| {
            let rows = Rows {
                class,
                kinds,
                status: row::ON_TABLE,
                whose: Whose::Anyones,
                of: Node::Const(0),
            };
            Some(Typed::new(Node::Rows(Box::new(rows)), Ty::list_of(item)))
        };
        let (units, markers) = (self.units(), self.kinds_where(|kind| kind.is_marker));
        let kinds = &self.rules.kinds;
        match (
            name,
            kinds.iter().position(|it| it.plural == name),
            kinds.iter().position(|it| it.name == name),
        ) {
            ("units", ..) => rows(Class::Piece, units, Ty::Piece(units)),
            (_, Some(kind), _) => {
                let crate::kinds::Kind { class, family, .. } = kinds[kind];
                self.body.uses.terrain |= if class == Class::Area { family } else { 0 };
                rows(class, family, kinds[kind].ty())
            }
            // Each kind is a troop type too, with the fields that it was declared with.
            (_, _, Some(kind)) if kinds[kind].class == Class::Piece => {
                self.rules.made_kinds |= u64::from(self.body.sort != Sort::Example) << kind;
                Some(Typed::constant(kind as i64 + 1, Ty::Troop))
            }
            ("markers", ..) => rows(Class::Piece, markers, Ty::Piece(markers)),
            ("terrain", ..) => rows(Class::Area, !1, Ty::Area(u64::MAX)),
            ("sides", ..) => rows(Class::Side, u64::MAX, Ty::Side),
            ("nothing", ..) => Some(Typed::constant(0, Ty::Nothing)),
            ("turn", ..) => {
                Some(Typed::new(Node::Query(Query::Turn, [].into(), Span::default()), Ty::Number))
            }
            ("me", ..) => Some(Typed::new(Node::Me, Ty::Side)),
            _ => self
                .roll_named(Name { text: name, span })
                .map(|roll| Typed::constant(roll.index() as i64, Ty::Roll(roll))),
        }
    }

    /// An enum's value. The game's own enums come before those of the texts with scopes of their own.
    fn shared_value(&self, name: &str, span: Span) -> Checked<Typed> {
        let program = self.program();
        let owners = program.enumerations().iter().filter(|it| {
            it.values.iter().any(|value| value == name) && self.is_declared("enum", &it.name, span)
        });
        let (own, others): (Vec<_>, Vec<_>) =
            owners.map(|it| &*it.name).partition(|name| !name.contains('.'));
        let of = |owner| self.enum_value(&of_kind(Kind::Enum(program.enum_named(owner)?)), name);
        match if own.is_empty() { &others[..] } else { &own[..] } {
            [] => Err(self.unknown_name(name, span)),
            [owner] => of(owner).ok_or_else(|| self.unknown_name(name, span)),
            several => Err(self
                .error(span, format!("more than one enum has a value called `{name}`"))
                .help(format!(
                    "write `{}.{name}`",
                    several.join(&format!(".{name}` or `")).replace("basics.", "")
                ))),
        }
    }

    #[cold]
    pub(super) fn unknown_name(&self, name: &str, span: Span) -> sandtable_text::Diagnostic {
        let (error, rules) =
            (self.error(span, format!("there is nothing called `{name}` here")), &self.rules);
        if rules.fields.iter().any(|it| it.name == name) {
            return error.help(format!("say whose it is, as in `u.{name}`"));
        }
        if self.symbols.iter().any(|it| it.item.name.text == name) {
            return error.help(format!("to use it, give it brackets: `{name}(...)`"));
        }
        match name {
            "yes" | "no" => return error.help("write `true` or `false`"),
            "red" | "blue" => {
                return error.help("to name sides, write `sides red, blue` among the items");
            }
            _ => {}
        }
        let locals = self.body.scope.iter().map(|it| it.name);
        let consts = rules.program.consts().iter().map(|it| &*it.name);
        let values =
            rules.program.enumerations().iter().flat_map(|it| &it.values).map(String::as_str);
        let others = rules
            .kinds
            .iter()
            .map(|it| &*it.plural)
            .chain(rules.fields_of(Class::Table).map(|it| &*it.name));
        match sandtable_text::closest(
            name,
            locals.chain(consts).chain(values).chain(others).chain(BUILT_IN),
        ) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None => error,
        }
    }
}
