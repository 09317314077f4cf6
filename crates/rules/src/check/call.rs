//! Calls of rules and of built-in functions.

use crate::code::Named;
use sandtable_dice::syntax::{BASICS, Binary};
use sandtable_text::Span;

use super::body::Peek;
use super::symbols::Progress;
use super::types::binary;
use super::{Checked, Checker, Typed};
use crate::code::{Class, Node, Op, RoutineId, Rows, Sort, Whose};
use crate::kinds::{Ty, row};
use crate::native::{Effect, FUNCTIONS, Function, Native, Query, Takes};
use crate::syntax::tree::{Arg, Expr, Form, Name};

/// The built-in functions whose arguments are not simply values of fixed types.
pub(super) const SPECIAL: [&str; 24] = [
    "min",
    "max",
    "clamp",
    "abs",
    "div_up",
    "inches",
    "size",
    "enemies",
    "friends",
    "units_of",
    "reserves",
    "lost",
    "allowed",
    "order",
    "at_best",
    "previous",
    "lay",
    "pick",
    "draw",
    "deal",
    "reveal",
    "carry_out",
    "faces",
    "by",
];

/// A parameter as a call sees it.
pub(super) struct Wanted {
    pub(super) name: String,
    pub(super) ty: Ty,
    pub(super) default: Option<i64>,
}

enum Callee {
    Symbol(usize),
    Function(&'static Function),
    Other,
}

impl<'s> Checker<'s, '_> {
    /// A rule that has a built-in's name hides it, except from a call that can only mean the built-in:
    /// one with more arguments than the rule takes, or an action's call of its own name.
    fn callee(&self, name: Name<'s>, args: usize) -> Callee {
        let function = FUNCTIONS.iter().find(|it| it.name == name.text);
        let is_meant = |&symbol: &usize| {
            let item = self.symbols[symbol].item;
            args <= item.params.len()
                && !(item.sort == Sort::Action && self.body.symbol == Some(symbol))
        };
        let is_basic =
            |&symbol: &usize| self.file_at(self.symbols[symbol].item.name.span) == BASICS;
        let is_roll = self.file_at(name.span) != BASICS && self.roll_named(name).is_some();
        let meant =
            self.visible(name).find(is_meant).filter(|symbol| !(is_roll && is_basic(symbol)));
        match (meant, function) {
            (Some(symbol), _) => Callee::Symbol(symbol),
            _ if is_roll => Callee::Other,
            (None, Some(function)) => Callee::Function(function),
            (None, None) if SPECIAL.contains(&name.text) => Callee::Other,
            (None, None) => self.visible(name).next().map_or(Callee::Other, Callee::Symbol),
        }
    }

    /// Whether an expression may throw dice, ask or change anything.
    pub(super) fn acts(&mut self, expr: &Expr<'s>) -> Checked<bool> {
        let own = match &*expr.form {
            Form::Dice(_) | Form::Sided(_) => true,
            Form::Call(name, args) => match self.callee(*name, args.len()) {
                Callee::Symbol(symbol) => self.symbol_acts(symbol)?,
                Callee::Function(function) => matches!(function.native, Native::Effect(_)),
                Callee::Other if matches!(name.text, "allowed" | "order" | "at_best") => {
                    let inner = args.iter().flat_map(|arg| parts_of(&arg.value));
                    return Vec::from_iter(inner)
                        .into_iter()
                        .try_fold(false, |acts, part| Ok(acts || self.acts(part)?));
                }
                Callee::Other if name.text == "previous" => {
                    self.previous(name.span).map(|it| self.rules.routines[it].acts)?
                }
                Callee::Other => match SPECIAL.iter().position(|it| *it == name.text) {
                    Some(at) if self.roll_named(*name).is_none() => SPECIAL[..at].contains(&"lay"),
                    _ => name.text != "watchers",
                },
            },
            // It may hold a `reveal`, which must not come before what is written before it.
            Form::Each(_) => self.source.slice(expr.span).contains("reveal("),
            _ => false,
        };
        parts_of(expr).into_iter().try_fold(own, |acts, part| Ok(acts || self.acts(part)?))
    }

    /// A rule that calls itself is taken to act, since it is not yet known that it does not.
    fn symbol_acts(&mut self, symbol: usize) -> Checked<bool> {
        if self.symbols[symbol].item.sort.is_moment()
            || self.symbols[symbol].progress == Progress::Open
        {
            return Ok(true);
        }
        self.compile(symbol)?;
        Ok(self.rules.routines[self.symbols[symbol].routine].acts)
    }

    pub(super) fn use_routine(&mut self, routine: RoutineId, span: Span) -> Checked<()> {
        self.body.uses.routines.push(routine);
        self.note_use(Named::Routine(routine));
        let used = &self.rules.routines[routine];
        if used.sort == Sort::Action && self.body.sort != Sort::Example {
            self.action_calls.push((routine, span));
        }
        self.reach_depth(if used.acts { 0 } else { used.depth }, span)
    }

    pub(super) fn call(
        &mut self,
        name: Name<'s>,
        args: &[Arg<'s>],
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        if let Some(test) = args.iter().find(|arg| arg.test.is_some()) {
            return Err(self.error(
                test.span,
                "a test such as `4+` belongs with dice, as in `count(3d6, 4+)`",
            ));
        }
        match self.callee(name, args.len()) {
            Callee::Symbol(symbol) => {
                let (acts, routine) = (self.symbol_acts(symbol)?, self.symbols[symbol].routine);
                let gives = match (&self.symbols[symbol].item.gives, self.symbols[symbol].progress)
                {
                    (_, Progress::Done) => self.rules.routines[routine].gives.clone(),
                    (Some(ty), _) => self.type_name(ty)?.0,
                    (None, _) => Ty::Truth,
                };
                if matches!(
                    self.symbols[symbol].item.sort,
                    Sort::Game | Sort::Victory | Sort::Forecast
                ) {
                    return Err(self.error(name.span, format!("`{}` cannot be called", name.text)));
                }
                let args = self.routine_arguments(routine, args, span)?;
                self.call_routine(routine, args, acts, gives, span)
            }
            Callee::Function(function) => self.function(function, args, span),
            Callee::Other => match self.roll_call(name, args, span)? {
                Some(thrown) => Ok(thrown),
                None => self.special(name, args, hint, span),
            },
        }
    }

    fn call_routine(
        &mut self,
        routine: RoutineId,
        args: Vec<Node>,
        acts: bool,
        gives: Ty,
        span: Span,
    ) -> Checked<Typed> {
        self.use_routine(routine, span)?;
        if !acts {
            return Ok(Typed::new(Node::Call(routine, args.into(), span), gives));
        }
        let into = self.slot(gives.clone(), span);
        self.emit(Op::Call { routine, args: args.into(), into }, span);
        Ok(Typed::new(Node::Local(into), gives))
    }

    pub(super) fn routine_arguments(
        &mut self,
        routine: RoutineId,
        args: &[Arg<'s>],
        span: Span,
    ) -> Checked<Vec<Node>> {
        let routine = &self.rules.routines[routine];
        let wanted = routine.params.iter().map(|it| Wanted {
            name: it.name.clone(),
            ty: it.ty.clone(),
            default: it.default,
        });
        let (name, wanted) = (routine.name.clone(), Vec::from_iter(wanted));
        self.arguments(&name, &wanted, args, span, |checker, value, at, span| {
            checker.fit(value, &wanted[at].ty, span)
        })
    }

    /// Each argument in the order of the parameters. They are worked out in the order written.
    pub(super) fn arguments(
        &mut self,
        name: &str,
        wanted: &[Wanted],
        args: &[Arg<'s>],
        span: Span,
        fit: impl Fn(&Self, Typed, usize, Span) -> Checked<Node>,
    ) -> Checked<Vec<Node>> {
        let mut given = vec![None; wanted.len()];
        let names = || wanted.iter().map(|it| &*it.name);
        let usage = || format!("it is written `{name}({})`", Vec::from_iter(names()).join(", "));
        for (nth, arg) in args.iter().enumerate() {
            let at = match arg.name {
                Some(Name { text, span }) => {
                    names().position(|it| it == text).ok_or_else(|| {
                        self.error(span, format!("`{name}` has no parameter called `{text}`"))
                            .suggest(text, names())
                    })?
                }
                None if nth < wanted.len() => nth,
                None => {
                    return Err(self
                        .error(arg.span, format!("`{name}` takes fewer arguments"))
                        .help(usage()));
                }
            };
            let mut value = self.expression(&arg.value, Some(&wanted[at].ty))?;
            if args[nth + 1..]
                .iter()
                .try_fold(false, |acts, later| self.acts(&later.value).map(|it| acts || it))?
            {
                value = self.keep(value, arg.span);
            }
            if given[at].replace(fit(self, value, at, arg.value.span)?).is_some() {
                return Err(self.error(arg.span, format!("`{}` is given twice", wanted[at].name)));
            }
        }
        let filled = given.into_iter().zip(wanted).map(|(node, wanted)| {
            let missing =
                || self.error(span, format!("`{name}` needs its `{}`", wanted.name)).help(usage());
            node.or(wanted.default.map(Node::Const)).ok_or_else(missing)
        });
        filled.collect()
    }

    fn function(&mut self, function: &Function, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        let edge = self.program().enum_named("basics.Edge").map_or(Ty::Number, Ty::Enum);
        let wanted = function.params.iter().map(|&(name, takes, default)| Wanted {
            name: name.to_owned(),
            ty: takes.ty(&edge),
            default,
        });
        let wanted = Vec::from_iter(wanted);
        let nodes =
            self.arguments(function.name, &wanted, args, span, |checker, value, at, span| {
                match function.params[at].1 {
                    Takes::Owner => checker.as_side(value, span),
                    _ => checker.fit(value, &wanted[at].ty, span),
                }
            })?;
        let gives = match (function.native, nodes.first()) {
            (Native::Effect(Effect::Make), Some(&Node::Const(troop @ 1..))) => {
                Ty::Piece(1 << (troop - 1))
            }
            _ => function.gives.ty(&edge),
        };
        match function.native {
            Native::Query(Query::Winner) if self.body.sort != Sort::Example => {
                Err(self.error(span, "`winner` is for examples"))
            }
            Native::Query(query) => {
                self.body.uses.queries.push(query);
                self.rules.squares_up |= query == Query::SquareUp;
                Ok(Typed::new(Node::Query(query, nodes.into(), span), gives))
            }
            Native::Effect(effect) => {
                self.rules.attaches |= effect == Effect::Attach;
                let into = self.slot(gives.clone(), span);
                self.emit(Op::Effect { effect, args: nodes.into(), into }, span);
                Ok(Typed::new(Node::Local(into), gives))
            }
        }
    }

    fn special(
        &mut self,
        name: Name<'s>,
        args: &[Arg<'s>],
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        let (values, in_basics) =
            (Vec::from_iter(args.iter().map(|arg| &arg.value)), self.file_at(span) == BASICS);
        match (name.text, &values[..]) {
            ("previous", _) => {
                let routine = self.previous(name.span)?;
                let (args, older) =
                    (self.routine_arguments(routine, args, span)?, &self.rules.routines[routine]);
                self.call_routine(routine, args, older.acts, older.gives.clone(), span)
            }
            ("min", [first, rest @ ..]) if !rest.is_empty() => {
                self.chain(first, rest.iter().map(|it| (Binary::Min, *it)), span)
            }
            ("max", [first, rest @ ..]) if !rest.is_empty() => {
                self.chain(first, rest.iter().map(|it| (Binary::Max, *it)), span)
            }
            ("clamp", [value, low, high]) => {
                self.chain(value, [(Binary::Max, *low), (Binary::Min, *high)], span)
            }
            ("div_up", [a, b]) => self.chain(a, [(Binary::DivideUp, *b)], span),
            ("abs", [value]) => {
                let value = self.expression(value, hint)?;
                let ty = self.common(&Ty::Number, &value.ty, span)?;
                Ok(Typed::new(Node::Query(Query::Abs, [value.node].into(), span), ty))
            }
            ("inches", [length]) => {
                Ok(Typed::new(inches(self.as_type(length, &Ty::Length)?, span), Ty::Number))
            }
            ("size", [list]) => self.size(list, span),
            ("enemies", [of]) => self.pieces(of, Whose::Enemies, row::ON_TABLE),
            ("friends", [of]) => self.pieces(of, Whose::Friends, row::ON_TABLE),
            ("units_of", [of]) => self.pieces(of, Whose::Mine, row::ON_TABLE),
            ("reserves", [of]) => self.pieces(of, Whose::Mine, row::IN_RESERVE),
            ("lost", [of]) => self.pieces(of, Whose::Mine, row::GONE),
            ("allowed", [order])
                if self.action_call(order).is_err() && !matches!(*order.form, Form::Call(..)) =>
            {
                let order = self.as_type(order, &Ty::Order)?;
                Ok(Typed::new(Node::Query(Query::CanCarryOut, [order].into(), span), Ty::Truth))
            }
            ("allowed", [action]) => self
                .whole_action(action)
                .map(|(action, args)| Typed::new(Node::Allowed(action, args.into()), Ty::Truth)),
            ("order", [action]) => self.order(action),
            ("at_best", [roll]) => self.at_best(roll),
            ("carry_out", [order]) => {
                let (order, into) = (self.as_type(order, &Ty::Order)?, self.slot(Ty::Truth, span));
                self.emit(Op::CarryOut { order, into }, span);
                Ok(Typed::new(Node::Local(into), Ty::Truth))
            }
            ("pick", [list]) => self.listed(list).map(|list| self.pick(list, span)),
            ("pick", [_, ..]) => self.special_die(args, hint, span),
            ("draw", [deck]) => self.draw(deck, span),
            ("deal", [deck, hand]) => self.deal(deck, hand, span),
            ("faces", [dice]) => self.faces(dice, span),
            ("reveal", [secret]) => {
                let value =
                    self.peeking(Peek::Anyones, |checker| checker.expression(secret, hint))?;
                self.emit(Op::Reveal, span);
                Ok(value)
            }
            ("by", [who, dice]) => {
                let thrower = self.expression(who, None)?;
                self.as_side(thrower.clone(), who.span)?;
                self.body.throwers.push(thrower.node);
                self.expression(dice, hint).inspect(|_| _ = self.body.throwers.pop())
            }
            ("lay", [kind, corners @ ..])
                if self.body.sort == Sort::Example && corners.len() == 4 =>
            {
                self.lay(kind, corners)
            }
            ("watchers", [mover, from]) if in_basics => {
                let [mover, from] = self.pair(mover, from, None)?;
                self.watchers(mover.node, from.node, span)
            }
            ("react", [mover, watcher]) if in_basics => {
                let (routine, [a, b]) = (self.reactions(span)?, self.pair(mover, watcher, None)?);
                self.call_routine(routine, vec![a.node, b.node], true, Ty::Truth, span)
            }
            (
                word @ ("any" | "all" | "count" | "sum" | "most" | "least" | "first" | "sorted"),
                _,
            ) => Err(self
                .error(span, format!("`{word}` goes through a list"))
                .help(format!("write `{word}(u in units: ...)`"))),
            (word, _) if SPECIAL.contains(&word) => Err(self
                .error(span, format!("these arguments do not fit `{word}`"))
                .help("the reference gives each function's arguments")),
            _ => Err(self.unknown_rule(name)),
        }
    }

    fn chain<'t>(
        &mut self,
        first: &Expr<'s>,
        rest: impl IntoIterator<Item = (Binary, &'t Expr<'s>)>,
        span: Span,
    ) -> Checked<Typed>
    where
        's: 't,
    {
        let mut value = self.expression(first, None)?;
        for (nth, (op, next)) in (1..).zip(rest) {
            self.reach_depth(nth, span)?;
            value = if self.acts(next)? { self.keep(value, first.span) } else { value };
            let other = self.expression(next, Some(&value.ty))?;
            value = self.operator(op, value, other, [first.span, next.span, span])?;
        }
        Ok(value)
    }

    fn pieces(&mut self, of: &Expr<'s>, whose: Whose, status: i64) -> Checked<Typed> {
        let (owner, kinds) = (self.expression(of, None)?, self.units());
        self.as_side(owner.clone(), of.span)?;
        let rows = Rows { class: Class::Piece, kinds, status, whose, of: owner.node };
        Ok(Typed::new(Node::Rows(Box::new(rows)), Ty::list_of(Ty::Piece(kinds))))
    }

    fn lay(&mut self, kind: &Expr<'s>, corners: &[&Expr<'s>]) -> Checked<Typed> {
        let Ty::Area(kinds) =
            self.named_type(Name { text: self.source.slice(kind.span), span: kind.span })?
        else {
            return Err(self.error(kind.span, "a kind of terrain is wanted here"));
        };
        let mut at = [0; 4];
        for (at, corner) in at.iter_mut().zip(corners) {
            *at = self.constant(corner, &Ty::Length)?;
        }
        self.body.laid.push((kinds.trailing_zeros() as usize, at));
        Ok(Typed::constant(1, Ty::Truth))
    }
}

/// A length as a tape reads it, in whole inches rounded up.
pub(super) fn inches(length: Node, span: Span) -> Node {
    binary(Binary::DivideUp, length, Node::Const(1000), span)
}

/// The expressions directly inside one.
pub(super) fn parts_of<'s, 't>(expr: &'t Expr<'s>) -> Vec<&'t Expr<'s>> {
    match &*expr.form {
        Form::Sided(a) | Form::Unary(_, a) | Form::Field(a, _) | Form::Inches(a) => vec![a],
        Form::Of(a, b)
        | Form::Binary(_, a, b)
        | Form::And(a, b)
        | Form::Or(a, b)
        | Form::Index(a, b)
        | Form::Range(a, b)
        | Form::In(a, b) => vec![a, b],
        Form::If(parts) => parts.iter().collect(),
        Form::Match(subject, arms) => {
            [subject].into_iter().chain(arms.iter().map(|arm| &arm.value)).collect()
        }
        Form::Call(_, args) => args.iter().map(|arg| &arg.value).collect(),
        Form::List(items) => items.iter().collect(),
        _ => Vec::new(),
    }
}
