//! Throws. Dice that are written in a rule are made into a roll of their own, so that they are checked,
//! thrown and solved as any roll is.

use sandtable_dice::syntax::tree::{Dice, Sides};
use sandtable_dice::syntax::{Binary, INLINE_DICE, Unary};
use sandtable_dice::{Kind, Program, RollId, Shape};
use sandtable_text::typography::is_name_part;
use sandtable_text::{Source, Span};

use super::call::{Wanted, inches, parts_of};
use super::types::of_kind;
use super::{Checked, Checker, Typed};
use crate::code::{Node, Op, Throw, is_plain};
use crate::kinds::Ty;
use crate::native::Query;
use crate::outcomes::SHOWING;
use crate::syntax::tree::{Arg, Expr, Form, Name};
use crate::words::digest;

const OF_POOLS: [&str; 12] = [
    "sum",
    "size",
    "count",
    "only",
    "highest",
    "lowest",
    "top",
    "bottom",
    "reroll",
    "explode",
    "largest_set",
    "beats",
];

const MOST_FACES: i64 = 20;

/// A roll that has been made from dice in a rule.
pub(super) struct InlineRoll {
    name: String,
    text: String,
    span: Span,
}

/// A part of some dice that is worked out before they are thrown: its name, its type and its value.
type Hole = (String, bool, Node);

/// Whether it is dice, or what a function makes of them.
fn is_pool(expr: &Expr<'_>) -> bool {
    match &*expr.form {
        Form::Dice(_) | Form::Sided(_) => true,
        Form::Of(_, die) => {
            has_pool(die) || matches!(&*die.form, Form::Call(name, _) if name.text == "pick")
        }
        Form::Call(..) if is_half_a_die(expr) => true,
        Form::Call(name, args) => {
            OF_POOLS.contains(&name.text) && args.first().is_some_and(|it| has_pool(&it.value))
        }
        _ => false,
    }
}

/// `1/2d6`, which is read as a call whose arguments are written nowhere.
fn is_half_a_die(expr: &Expr<'_>) -> bool {
    matches!(&*expr.form, Form::Call(_, args) if args.first().is_some_and(|it| it.span == expr.span))
}

fn has_pool(expr: &Expr<'_>) -> bool {
    is_pool(expr)
        || matches!(*expr.form, Form::Binary(..) | Form::Unary(Unary::Negate, _))
            && parts_of(expr).into_iter().any(has_pool)
}

impl<'s> Checker<'s, '_> {
    pub(super) fn thrower(&self) -> Node {
        self.body.throwers.last().cloned().unwrap_or(Node::Me)
    }

    /// Whether it is all one throw. Sums and comparisons go in with the dice, so that whoever throws
    /// real ones is told what he needs, and so that results which come to the same are one.
    pub(super) fn is_thrown(&mut self, expr: &Expr<'s>) -> Checked<bool> {
        if is_pool(expr) || !has_pool(expr) {
            return Ok(is_pool(expr));
        }
        for part in parts_of(expr) {
            let fits = match has_pool(part) {
                true => self.is_thrown(part)?,
                false => !self.acts(part)? && self.expression(part, None)?.ty.is_number(),
            };
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The dice as they are written, with a name for each part that is worked out first.
    fn spell(&mut self, expr: &Expr<'s>, holes: &mut Vec<Hole>) -> Checked<String> {
        let is_faces = matches!(&*expr.form, Form::Call(name, _) if name.text == "pick")
            || matches!(*expr.form, Form::Of(..) | Form::Range(..));
        if !has_pool(expr) && !is_faces {
            return self.hole(expr, holes);
        }
        let (whole, mut at, mut text) =
            (self.source.whole(), expr.span.range().start, String::new());
        for part in parts_of(expr).into_iter().filter(|_| !is_half_a_die(expr)) {
            text += &whole[at..part.span.range().start];
            text += &self.nested(part.span, |checker| checker.spell(part, holes))?;
            at = part.span.range().end;
        }
        Ok(text + &whole[at..expr.span.range().end])
    }

    fn hole(&mut self, expr: &Expr<'s>, holes: &mut Vec<Hole>) -> Checked<String> {
        let value = self.expression(expr, None)?;
        let (is_truth, written) = (value.ty == Ty::Truth, self.source.slice(expr.span));
        let node = self.fit(value, &Ty::Number, expr.span)?;
        if let (Node::Const(value), false) = (&node, is_truth) {
            return Ok(if *value < 0 || written.starts_with('(') {
                format!("({value})")
            } else {
                value.to_string()
            });
        }
        let word = match &*expr.form {
            Form::Global(text)
            | Form::Field(_, Name { text, .. })
            | Form::Call(Name { text, .. }, _) => text,
            _ => "amount",
        };
        let word = if word.chars().all(is_name_part) && word.len() > 1 { word } else { "amount" };
        let count = holes.iter().filter(|hole| hole.0.starts_with(word)).count();
        let name = if count == 0 { word.to_owned() } else { format!("{word}_{}", holes.len()) };
        let node = self.keep(Typed::new(node, Ty::Number), expr.span).node;
        holes.push((name.clone(), is_truth, node));
        Ok(if written.starts_with('(') { format!("({name})") } else { name })
    }

    pub(super) fn inline_dice(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        let mut holes = Vec::new();
        let dice = self.spell(expr, &mut holes)?;
        let ty = match &*expr.form {
            Form::Binary(Binary::Compare(_), ..) => Ty::Truth,
            _ => Ty::Number,
        };
        let into = self.throw_inline(
            &format!("return ({dice})"),
            holes,
            std::slice::from_ref(&ty),
            expr.span,
        );
        Ok(Typed::new(Node::Local(into), ty))
    }

    fn throw_inline(&mut self, body: &str, holes: Vec<Hole>, gives: &[Ty], span: Span) -> usize {
        let plain = |letter: char| if is_name_part(letter) { letter } else { '_' };
        let stem = if self.body.sort == crate::code::Sort::Example {
            "example".to_owned()
        } else {
            self.body.name.chars().map(plain).collect()
        };
        let taken = |name: &String| {
            self.program().roll(name).is_some() || self.inline.iter().any(|it| it.name == *name)
        };
        let names =
            (1..).map(
                |nth| if nth == 1 { format!("{stem}_dice") } else { format!("{stem}_dice_{nth}") },
            );
        let name = names.into_iter().find(|name| !taken(name)).unwrap_or_default();
        let params = holes.iter().map(|(name, is_truth, _)| {
            format!("{name}: {}", if *is_truth { "bool" } else { "-1000000..1000000" })
        });
        let text = format!("roll {name}({}) {{ {body} }}\n", Vec::from_iter(params).join(", "));
        self.inline.push(InlineRoll { name: name.clone(), text, span });
        // The same dice in the same rule keep their stream, whatever else is added to the text, and
        // however their signs are typed or spaced.
        let spelt = body.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let key = digest(&format!("{} {spelt}", self.body.name));
        self.throw(name, None, holes.into_iter().map(|hole| hole.2).collect(), gives, key, span)
    }

    pub(super) fn throw(
        &mut self,
        name: String,
        roll: Option<RollId>,
        args: Vec<Node>,
        gives: &[Ty],
        key: u32,
        span: Span,
    ) -> usize {
        let (into, by) = (self.body.slots.len(), self.thrower());
        gives.iter().for_each(|ty| _ = self.slot(ty.clone(), span));
        self.emit(
            Op::Throw(Throw {
                name,
                roll,
                instead: None,
                args: args.into(),
                into,
                by,
                is_secret: false,
                key,
            }),
            span,
        );
        into
    }

    /// `pick(hit, hit, blank)`, which is thrown as a die with so many sides.
    pub(super) fn special_die(
        &mut self,
        args: &[Arg<'s>],
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        let mut faces = Vec::new();
        for arg in args {
            let face = self.expression(
                &arg.value,
                hint.or(faces.first().map(|it: &Typed| &it.ty)).cloned().as_ref(),
            )?;
            faces.push(self.keep(face, arg.span));
        }
        let ty = faces
            .iter()
            .try_fold(faces[0].ty.clone(), |ty, face| self.common(&ty, &face.ty, span))?;
        let arms = (1..)
            .zip(faces)
            .map(|(side, face)| Ok((vec![(side, side)], self.fit(face, &ty, span)?)));
        let arms = arms.collect::<Checked<_>>()?;
        let into = self.throw_inline(
            &format!("return d({})", args.len()),
            Vec::new(),
            &[Ty::Number],
            span,
        );
        Ok(Typed::new(Node::Match(Box::new(Node::Local(into)), arms, span), ty))
    }

    /// `faces(5d6)`, a list of what each die shows. The roll gives how many show each face.
    pub(super) fn faces(&mut self, dice: &Expr<'s>, span: Span) -> Checked<Typed> {
        let die = if let Form::Of(_, die) = &*dice.form { die } else { dice };
        let Form::Dice(Dice { sides: Sides::Plain(sides @ 1..=MOST_FACES), .. }) = *die.form else {
            return Err(self.error(
                dice.span,
                "`faces` takes plain dice of up to 20 sides, such as `5d6` or `n of d6`",
            ));
        };
        let mut holes = Vec::new();
        let pool = self.spell(dice, &mut holes)?;
        let counts = Vec::from_iter(
            (1..=sides).map(|face| format!("{SHOWING}{face}: count(dice, == {face})")),
        )
        .join(", ");
        let gives = vec![Ty::Number; sides as usize];
        let into = self.throw_inline(
            &format!("let dice = {pool}; return {{ {counts} }}"),
            holes,
            &gives,
            span,
        );
        let alike = (1..=sides).zip(into..).map(|(face, slot)| {
            Node::Query(Query::Repeated, [Node::Local(slot), Node::Const(face)].into(), span)
        });
        let list = alike.reduce(|a, b| Node::Query(Query::Joined, [a, b].into(), span));
        Ok(Typed::new(list.unwrap_or(Node::Const(0)), Ty::list_of(Ty::Die)))
    }

    /// The roll that a name means: by itself or, with what gives the one that stands in for it, by way
    /// of fields, as in `u.weapon.roll`.
    fn roll_meant(&mut self, name: Name<'s>) -> Checked<Option<(RollId, Option<Node>)>> {
        if let Some(roll) = self.roll_named(name) {
            return Ok(Some((roll, None)));
        }
        let (first, rest) = name.text.split_once('.').unwrap_or_default();
        let Some(local) = self.local(first).cloned() else { return Ok(None) };
        let (mut value, start) = (self.read_local(&local), name.span.range().start);
        let mut end = start + first.len();
        for text in rest.split('.') {
            let span = Span::new(end + 1, end + 1 + text.len());
            let target = self.field_of(value, Span::new(start, end), Name { text, span })?;
            self.guard_secret(&target, span)?;
            (value, end) = (self.read(target, span), span.range().end);
        }
        match value.ty {
            Ty::Roll(usual) => {
                self.need_plain(usual, name.span, "be named by a field")?;
                Ok(Some((usual, Some(value.node))))
            }
            _ => {
                Err(self
                    .error(name.span, format!("this is {}, and no roll", self.in_words(&value.ty))))
            }
        }
    }

    /// A call of a roll by its name, or by a field that names one, as in `u.volley(men: 5)`.
    pub(super) fn roll_call(
        &mut self,
        name: Name<'s>,
        args: &[Arg<'s>],
        span: Span,
    ) -> Checked<Option<Typed>> {
        let Some((roll, instead)) = self.roll_meant(name)? else { return Ok(None) };
        let (nodes, title) =
            (self.roll_arguments(roll, args, span)?, self.program().signature(roll).name.clone());
        let ((ty, gives), key) = (self.gives(roll), digest(&format!("{} {title}", self.body.name)));
        if self.program().has_choices(roll) {
            let params = self.program().signature(roll).params.iter();
            let args = nodes
                .into_iter()
                .zip(params)
                .map(|(node, it)| Typed::new(node, of_param(it)))
                .collect();
            let into = self.throw_with_choices(roll, args, &gives, key, span)?;
            return Ok(Some(Typed::new(Node::Local(into), ty)));
        }
        let into = self.throw(title, Some(roll), nodes, &gives, key, span);
        if let Some(Op::Throw(throw)) = self.body.steps.last_mut().map(|step| &mut step.op) {
            throw.instead = instead;
        }
        Ok(Some(Typed::new(Node::Local(into), ty)))
    }

    /// `at_best(volley(men))`, the most that a roll can give. Nothing is thrown.
    pub(super) fn at_best(&mut self, call: &Expr<'s>) -> Checked<Typed> {
        let meant = match &*call.form {
            Form::Call(name, args) => self.roll_meant(*name)?.map(|it| (it, args)),
            _ => None,
        };
        let is_a_number = |it: &((RollId, _), _)| self.gives(it.0.0).0 == Ty::Number;
        let Some(((roll, instead), args)) = meant.filter(is_a_number) else {
            let error = self.error(call.span, "a roll that gives a number is wanted here");
            return Err(error.help("write, for instance, `at_best(volley(u.men))`"));
        };
        self.need_plain(roll, call.span, "be given to `at_best`")?;
        let usual = Node::Const(roll.index() as i64);
        let rolls = [instead.unwrap_or(usual.clone()), usual];
        let nodes = rolls.into_iter().chain(self.roll_arguments(roll, args, call.span)?).collect();
        Ok(Typed::new(Node::Query(Query::AtBest, nodes, call.span), Ty::Number))
    }

    fn need_plain(&self, roll: RollId, span: Span, deed: &str) -> Checked<()> {
        match is_plain(self.program(), roll) {
            true => Ok(()),
            false => Err(self
                .error(
                    span,
                    format!("a roll with a choice, or that takes a list or a pool, cannot {deed}"),
                )
                .help("call the roll by its own name")),
        }
    }

    /// A roll's type, and that of each of its values.
    fn gives(&self, roll: RollId) -> (Ty, Vec<Ty>) {
        match &self.program().signature(roll).result {
            Shape::Scalar(kind) => (of_kind(*kind), vec![of_kind(*kind)]),
            Shape::Record(fields) => (
                Ty::Record(fields.iter().map(|it| (it.name.clone(), of_kind(it.kind))).collect()),
                fields.iter().map(|it| of_kind(it.kind)).collect(),
            ),
        }
    }

    fn roll_arguments(&mut self, roll: RollId, args: &[Arg<'s>], span: Span) -> Checked<Vec<Node>> {
        let signature = self.program().signature(roll).clone();
        let wanted = signature.params.iter().map(|it| Wanted {
            name: it.name.clone(),
            ty: of_param(it),
            default: it.default,
        });
        let wanted = Vec::from_iter(wanted);
        let nodes =
            self.arguments(&signature.name, &wanted, args, span, |checker, value, at, span| {
                match signature.params[at].kind {
                    Kind::Number if value.ty == Ty::Length => Ok(inches(value.node, span)),
                    _ => checker.fit(value, &wanted[at].ty, span),
                }
            })?;
        let is_given = |(at, param): (usize, &Wanted)| {
            args.iter()
                .enumerate()
                .any(|(nth, arg)| arg.name.map_or(nth == at, |it| it.text == param.name))
        };
        self.body.uses.rolls.push((roll, wanted.iter().enumerate().map(is_given).collect()));
        Ok(nodes)
    }

    /// Checks the rolls that have been made. An error in one points at the dice that it was made from.
    pub(super) fn add_inline_dice(&mut self) -> Checked<()> {
        let text = Source::new("dice", String::from_iter(self.inline.iter().map(|it| &*it.text)));
        let others = self
            .source
            .used()
            .iter()
            .filter(|it| it.key != INLINE_DICE)
            .map(|it| (it.key.clone(), it.source.clone()));
        let source = self.source.using(others.chain([(INLINE_DICE.to_owned(), text.clone())]));
        let program = Program::compile(&source, &self.settings()).map_err(|error| {
            let byte =
                error.place().filter(|(place, _)| **place == text).map(|(_, bytes)| bytes.start);
            let mut ends = self
                .inline
                .iter()
                .scan(0, |end, roll| Some((*end += roll.text.len(), *end, roll.span)));
            match byte.and_then(|byte| ends.find(|it| byte < it.1)) {
                Some((.., span)) => error.at(self.source, span.range()),
                None => error,
            }
        })?;
        for routine in &mut self.rules.routines {
            for step in &mut routine.steps {
                if let Op::Throw(throw @ Throw { roll: None, .. }) = &mut step.op {
                    throw.roll = program.roll(&throw.name);
                    routine
                        .uses
                        .rolls
                        .extend(throw.roll.map(|roll| (roll, vec![true; throw.args.len()])));
                }
            }
        }
        self.rules.program = program;
        Ok(())
    }
}

fn of_param(param: &sandtable_dice::Param) -> Ty {
    if param.items.is_some() { Ty::list_of(of_kind(param.kind)) } else { of_kind(param.kind) }
}
