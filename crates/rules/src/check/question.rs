//! Questions, and the actions that they offer.

use sandtable_text::Span;

use super::{Checked, Checker, Typed};
use crate::code::{Domain, Manner, Node, Offered, Op, Param, Question, Sort, Usual, Whose};
use crate::kinds::Ty;
use crate::native::Query;
use crate::syntax::tree::{Arg, Ask, Asks, Expr, Form, Name, TypeName};

impl<'s> Checker<'s, '_> {
    pub(super) fn ask(&mut self, ask: &Ask<'s>) -> Checked<Typed> {
        let (who, span) = (self.sides(&ask.who)?, ask.span);
        let is_one_side = matches!(&who, Node::List(sides) if sides.len() == 1);
        let who = match who {
            Node::List(one) if is_one_side => Node::List(
                [self.keep(Typed::new(one[0].clone(), Ty::Side), ask.who.span).node].into(),
            ),
            several => self.keep(Typed::new(several, Ty::list_of(Ty::Side)), ask.who.span).node,
        };
        let (manner, options, may_pass, gives) = match &ask.asks {
            Asks::Actions { manner, options, may_pass, .. } => {
                let gives = if *manner == Manner::One { Ty::Truth } else { Ty::list_of(Ty::Order) };
                (*manner, self.options(options)?, *may_pass, gives)
            }
            asks => {
                let (offered, gives) = self.value_question(asks, span)?;
                (Manner::One, vec![offered], false, gives)
            }
        };
        if !is_one_side && manner != Manner::Sealed {
            let error =
                self.error(ask.who.span, "only sealed orders are asked of several sides at once");
            return Err(error.help("ask each in turn: `for s in sides { ask s to ... }`"));
        }
        let usually = ask
            .usually
            .as_ref()
            .map(|it| self.usual(it, &options, may_pass, &gives))
            .transpose()?;
        let words = ask.words.as_ref().map(|it| self.words(it)).transpose()?;
        let into = self.slot(gives.clone(), span);
        let is_single = matches!(ask.asks, Asks::Actions { is_single: true, .. });
        self.emit(
            Op::Ask(Question {
                who,
                manner,
                options,
                may_pass,
                is_single,
                is_of_several: !is_one_side,
                usually,
                words,
                into,
            }),
            span,
        );
        let answer = Typed::new(Node::Local(into), gives);
        if manner == Manner::Orders {
            let (top, order) = self.begin_loop(answer.clone(), span);
            let into = self.slot(Ty::Truth, span);
            self.emit(Op::CarryOut { order: Node::Local(order), into }, span);
            self.emit(Op::Jump(top), span);
            self.land(top);
        }
        Ok(answer)
    }

    pub(super) fn action_named(&self, name: Name<'s>) -> Checked<usize> {
        let action =
            self.visible(name).find(|&symbol| self.symbols[symbol].item.sort == Sort::Action);
        action.ok_or_else(|| match self.symbol(name) {
            Ok(_) => self
                .error(name.span, format!("`{}` is no action", name.text))
                .help("declare it with `action`"),
            Err(unknown) => unknown,
        })
    }

    pub(super) fn action_call<'t>(&self, expr: &'t Expr<'s>) -> Checked<(usize, &'t [Arg<'s>])> {
        match &*expr.form {
            Form::Call(name, args) => Ok((self.action_named(*name)?, args)),
            &Form::Global(text) => Ok((self.action_named(Name { text, span: expr.span })?, &[])),
            _ => Err(self.error(expr.span, "an action is wanted here, such as `advance(u)`")),
        }
    }

    fn options(&mut self, written: &[Expr<'s>]) -> Checked<Vec<Offered>> {
        let mut options: Vec<(usize, Vec<Typed>, Span)> = Vec::new();
        for expr in written {
            let (symbol, args) = self.action_call(expr)?;
            let types = Vec::from_iter(
                self.rules.routines[self.symbols[symbol].routine]
                    .params
                    .iter()
                    .map(|it| it.ty.clone()),
            );
            if let Some(arg) = args
                .get(types.len())
                .or(args.iter().find(|it| it.name.is_some() || it.test.is_some()))
            {
                return Err(self.error(arg.span, "a question gives an action's first arguments, in order, and the player the rest"));
            }
            let given = args.iter().zip(types).map(|(arg, ty)| {
                let node = self.as_type(&arg.value, &ty)?;
                Ok(self.keep(Typed::new(node, ty), arg.span))
            });
            options.push((symbol, given.collect::<Checked<_>>()?, expr.span));
        }
        self.add_joiners(&mut options);
        let mut offered = Vec::<Offered>::new();
        for (symbol, given, span) in options {
            let action = self.symbols[symbol].routine;
            if offered.iter().any(|it| it.action == action) {
                return Err(self.error(span, "this action is offered twice"));
            }
            self.refuse_unanswerable(symbol, given.len(), span)?;
            self.body.uses.routines.push(action);
            offered.push(Offered { action, given: given.into_iter().map(|it| it.node).collect() });
        }
        Ok(offered)
    }

    /// An action that joins another is given as many of that one's arguments as fit it.
    fn add_joiners(&self, options: &mut Vec<(usize, Vec<Typed>, Span)>) {
        let phase =
            self.body.symbol.filter(|&symbol| self.symbols[symbol].item.sort != Sort::Action);
        let mut at = 0;
        while let Some((symbol, given, span)) = options.get(at).cloned() {
            let of_the_phase =
                phase.iter().filter(|_| at == 0).flat_map(|&phase| &self.symbols[phase].joined_by);
            for &joiner in self.symbols[symbol].joined_by.iter().chain(of_the_phase) {
                let params = &self.rules.routines[self.symbols[joiner].routine].params;
                let fits = |(value, param): (&Typed, &Param)| {
                    Some(Typed::new(
                        self.fit(value.clone(), &param.ty, span).ok()?,
                        param.ty.clone(),
                    ))
                };
                if options.iter().all(|it| it.0 != joiner) {
                    options.push((
                        joiner,
                        given.iter().zip(params).map_while(fits).collect(),
                        self.symbols[joiner].item.name.span,
                    ));
                }
            }
            at += 1;
        }
    }

    pub(super) fn refuse_unanswerable(
        &self,
        symbol: usize,
        given: usize,
        span: Span,
    ) -> Checked<()> {
        let (item, params) =
            (self.symbols[symbol].item, &self.rules.routines[self.symbols[symbol].routine].params);
        if let Some((written, param)) =
            item.params.first().zip(params.first()).filter(|_| given == 0)
            && matches!(param.ty.item(), Ty::Piece(kinds) if kinds & self.units() != 0)
            && (param.whose, written.among.is_some()) == (Whose::Anyones, false)
        {
            let message = format!("a player could choose any side's unit for `{}`", param.name);
            let help =
                "put `my` or `enemy` before its kind; or, if any will do, `in units` after it";
            return Err(self.error(written.name.span, message).help(help));
        }
        for (written, Param { name, ty, .. }) in item.params.iter().zip(params).skip(given) {
            let can_be_chosen = match ty {
                Ty::List(item) => matches!(**item, Ty::Piece(_)),
                Ty::Order | Ty::Place | Ty::Roll(_) => false,
                Ty::Number if matches!(written.ty, TypeName::Range(..)) => true,
                Ty::Number | Ty::Length | Ty::Die | Ty::Troop => written.among.is_some(),
                _ => true,
            };
            if !can_be_chosen {
                let message =
                    format!("nobody can answer this: there is nothing to choose `{name}` from");
                let help = format!(
                    "give `{name}` here, or declare it with a range such as `1..6`, or as `in` a list"
                );
                return Err(self.error(span, message).help(help));
            }
        }
        Ok(())
    }

    /// A question whose answer is a value offers one action, which gives back its last argument.
    fn value_question(&mut self, asks: &Asks<'s>, span: Span) -> Checked<(Offered, Ty)> {
        let (given, ty, domain) = match asks {
            Asks::OneOf(list) => {
                let items = self.listed(list)?;
                let ty = items.ty.item().clone();
                if matches!(ty, Ty::Order | Ty::Nothing | Ty::Place) {
                    return Err(self.error(list.span, "nobody can choose from this list"));
                }
                (vec![self.keep(items, list.span)], ty, Domain::Among(Node::Local(0)))
            }
            Asks::Number(low, high) => {
                let mut end = |end: &Expr<'s>| {
                    self.as_type(end, &Ty::Number)
                        .map(|node| self.keep(Typed::new(node, Ty::Number), end.span))
                };
                (
                    vec![end(low)?, end(high)?],
                    Ty::Number,
                    Domain::Range(Node::Local(0), Node::Local(1)),
                )
            }
            _ => (Vec::new(), Ty::Truth, Domain::Range(Node::Const(0), Node::Const(1))),
        };
        self.answer_among(given, ty, domain, span)
    }

    pub(super) fn answer_among(
        &mut self,
        given: Vec<Typed>,
        ty: Ty,
        domain: Domain,
        span: Span,
    ) -> Checked<(Offered, Ty)> {
        let param = |ty: &Ty, domain| Param {
            name: "answer".to_owned(),
            ty: ty.clone(),
            whose: Whose::Anyones,
            domain,
            default: None,
        };
        let params = Vec::from_iter(
            given.iter().map(|it| param(&it.ty, Domain::Given)).chain([param(&ty, domain)]),
        );
        let action = self.add_routine("answer", Sort::Answer, span);
        self.within(action, "answer", |checker| {
            params.iter().for_each(|param| _ = checker.slot(param.ty.clone(), span));
            checker.body.gives = Some(ty.clone());
            checker.emit(Op::Return(Node::Local(given.len())), span);
            Ok(())
        })?;
        let routine = &mut self.rules.routines[action];
        (routine.checks, routine.params) = (vec![0; params.len() + 1], params);
        Ok((Offered { action, given: given.into_iter().map(|it| it.node).collect() }, ty))
    }

    fn usual(
        &mut self,
        expr: &Expr<'s>,
        options: &[Offered],
        may_pass: bool,
        gives: &Ty,
    ) -> Checked<Usual> {
        if matches!(*expr.form, Form::Global("suggested")) && self.local("suggested").is_none() {
            return Ok(Usual::Suggested);
        }
        if options.iter().any(|it| self.rules.routines[it.action].sort == Sort::Answer) {
            let node = self.as_type(expr, gives)?;
            return Ok(Usual::Value(self.keep(Typed::new(node, gives.clone()), expr.span).node));
        }

        if may_pass && matches!(*expr.form, Form::Global("pass")) {
            return Ok(Usual::Pass);
        }
        let action = self.symbols[self.action_call(expr)?.0].routine;
        let option = options.iter().position(|it| it.action == action);
        option
            .map(Usual::Option)
            .ok_or_else(|| self.error(expr.span, "the usual answer must be one of those offered"))
    }

    /// An action with all its arguments, as a value.
    pub(super) fn order(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        let (action, args) = self.whole_action(expr)?;
        let args = [Node::Const(action as i64)].into_iter().chain(args).collect();
        Ok(Typed::new(Node::Query(Query::Order, args, expr.span), Ty::Order))
    }

    pub(super) fn whole_action(&mut self, expr: &Expr<'s>) -> Checked<(usize, Vec<Node>)> {
        let (symbol, args) = self.action_call(expr)?;
        let action = self.symbols[symbol].routine;
        self.use_routine(action, expr.span)?;
        Ok((action, self.routine_arguments(action, args, expr.span)?))
    }
}
