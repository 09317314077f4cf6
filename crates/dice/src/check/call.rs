//! Calls of built-in functions and of rolls.

use sandtable_text::Span;

use super::kinds::comparable;
use super::list::items;
use super::{Checked, Checker, Typed};
use crate::arithmetic::{Binary, Unary};
use crate::code::{Again, End, Id, Op, Test};
use crate::limits::NESTING;
use crate::syntax::tree::{Arg, Expr, Form, Name, counts_faces};
use crate::{Diagnostic, Kind, Param, Part, RollId, Shape, Signature};

struct Function {
    name: &'static str,
    params: &'static [&'static str],
    /// How many arguments it needs.
    least: usize,
}

/// As the last parameter, stands for any number more.
const MORE: &str = "...";

const FUNCTIONS: [Function; 18] = [
    Function { name: "sum", params: &["pool"], least: 1 },
    Function { name: "size", params: &["pool"], least: 1 },
    Function { name: "count", params: &["pool", "test"], least: 2 },
    Function { name: "only", params: &["pool", "test"], least: 2 },
    Function { name: "highest", params: &["pool", "n"], least: 1 },
    Function { name: "lowest", params: &["pool", "n"], least: 1 },
    Function { name: "top", params: &["pool"], least: 1 },
    Function { name: "bottom", params: &["pool"], least: 1 },
    Function { name: "reroll", params: &["pool", "test", "most"], least: 2 },
    Function { name: "explode", params: &["pool", "test", "limit"], least: 2 },
    Function { name: "largest_set", params: &["pool"], least: 1 },
    Function { name: "beats", params: &["a", "b"], least: 2 },
    Function { name: "min", params: &["a", "b", MORE], least: 2 },
    Function { name: "max", params: &["a", "b", MORE], least: 2 },
    Function { name: "clamp", params: &["x", "lo", "hi"], least: 3 },
    Function { name: "abs", params: &["x"], least: 1 },
    Function { name: "div_up", params: &["a", "b"], least: 2 },
    Function { name: "pick", params: &["a", MORE], least: 1 },
];

/// A file may have rolls of its own with these names, which then take their place.
const YIELDING: [Function; 6] = [
    Function { name: "faces", params: &["pool"], least: 1 },
    Function { name: "numbers", params: &["lo", "hi"], least: 2 },
    Function { name: "draw", params: &["deck", "n"], least: 1 },
    Function { name: "deal", params: &["deck", "hand"], least: 2 },
    Function { name: "floor", params: &["a / b"], least: 1 },
    Function { name: "ceil", params: &["a / b"], least: 1 },
];

pub(super) fn is_function(name: &str) -> bool {
    FUNCTIONS.iter().any(|function| function.name == name)
}

pub(super) fn is_built_in(name: &str) -> bool {
    is_function(name) || matches!(name, "d" | "D")
}

impl<'s> Checker<'s> {
    pub(super) fn call(&mut self, name: Name<'s>, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        let of_a_module = || {
            let is_it = |it: &Signature| it.name == name.text;
            let index =
                name.text.contains('.').then(|| self.items.signatures.iter().position(is_it));
            Some(RollId(index?? as u32))
        };
        let is_range = name.text == "numbers" && self.source.slice(name.span) != name.text;
        let own = self.items.roll_names.get(name.text).filter(|_| !is_range);
        if let Some(roll) = own.copied().or_else(of_a_module) {
            return self.call_roll(roll, name, args, span);
        }
        let Some(function) = FUNCTIONS.iter().chain(&YIELDING).find(|it| it.name == name.text)
        else {
            return Err(self.unknown_function(name));
        };
        if let ("reroll", [pool, which @ Arg { test: None, name: None, .. }]) = (name.text, args) {
            return self.rethrow(pool, which, span);
        }
        self.check_arguments(function, args, span)?;
        match name.text {
            "pick" if counts_faces(args) && !self.source.is_literal() => {
                self.weighted_pick(args, span)
            }
            "highest" | "lowest" => match self.better_of(name.text, args, span)? {
                Some(better) => Ok(better),
                None => self.ranking(name.text, args, span),
            },
            "faces" | "numbers" | "draw" | "deal" => self.list_function(name.text, args, span),
            "floor" | "ceil" => self.rounded(name.text, &args[0].value, span),
            "pick" => self.pick(args, span),
            "min" => self.extreme(Binary::Min, args, span),
            "max" => self.extreme(Binary::Max, args, span),
            "clamp" | "abs" | "div_up" => self.arithmetic(args, span),
            "sum" | "size" => self.whole_pool(name.text, &args[0], span),
            _ => self.ranking(name.text, args, span),
        }
    }

    #[cold]
    fn unknown_function(&self, Name { text, span }: Name<'s>) -> Diagnostic {
        let error = self.error(span, format!("there is no roll or function called `{text}`"));
        let functions = FUNCTIONS.iter().chain(&YIELDING).map(|function| function.name);
        match sandtable_text::closest(text, functions.chain(self.items.roll_names.keys().copied()))
        {
            _ if self.current.locals.iter().any(|local| local.name == text) => error
                .help(format!("write `{text} * (...)` to multiply, or `{text} of (...)` for dice")),
            _ if text == "round" => {
                error.help("to round `a / b` to the nearest, write `(2 * a + b) / (2 * b)`")
            }
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None => error,
        }
    }

    fn check_arguments(&self, function: &Function, args: &[Arg<'s>], span: Span) -> Checked<()> {
        let Function { name, params, least } = *function;
        let usage = || format!("it is written `{name}({})`", params.join(", "));
        if args.len() < least {
            let error = self.error(span, format!("`{name}` needs more arguments")).help(usage());
            return Err(match name {
                "max" => error.help("for the highest die of a pool, write `top(pool)`"),
                "min" => error.help("for the lowest die of a pool, write `bottom(pool)`"),
                "count" => error.help("for how many dice there are, write `size(pool)`"),
                _ => error,
            });
        }
        for (index, arg) in args.iter().enumerate() {
            let param = params.get(index).or(params.last().filter(|last| **last == MORE));
            let message = match param {
                None => format!("`{name}` has too many arguments"),
                Some(param) if arg.name.is_some_and(|given| given.text != *param) => {
                    format!("`{name}` has no argument of that name in this place")
                }
                Some(&"test") if arg.test.is_none() => return Err(self.not_a_test(arg)),
                Some(&param) if param != "test" && arg.test.is_some() => {
                    "this is a test, but a value is wanted".into()
                }
                Some(_) => continue,
            };
            let error = self.error(arg.span, message).help(usage());
            return Err(match name {
                "highest" | "top" => {
                    error.help("for the best of some scores, write `max(a, b, c)`")
                }
                "lowest" | "bottom" => {
                    error.help("for the worst of some scores, write `min(a, b, c)`")
                }
                _ => error,
            });
        }
        Ok(())
    }

    #[cold]
    fn not_a_test(&self, arg: &Arg<'s>) -> Diagnostic {
        let error = self.error(arg.span, "this is a value, but a test is wanted");
        let text = self.source.slice(arg.value.span);
        match *arg.value.form {
            Form::Binary(Binary::Compare(_), ..) => {
                error.help("a test is a comparison without its left side, such as `>= 4`")
            }
            _ => error
                .help(format!("write `== {text}` for just that, or `{text}+` for that or more")),
        }
    }

    fn pick(&mut self, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        self.refuse_pick_of_pool(args, span)?;
        let mut faces = Vec::with_capacity(args.len());
        for arg in args {
            let face = self.expression(&arg.value)?;
            if args.len() == 1 && self.is_list(&face) {
                return Ok(Typed {
                    id: self.push(Op::AnyOf(face.id), 1, span)?,
                    pool: false,
                    ..face
                });
            }
            faces.push(self.total(face)?);
        }
        let (ids, shape, _) = self.branches(faces)?;
        Ok(Typed { id: self.push(Op::Pick(ids.into()), shape.width(), span)?, shape, pool: false })
    }

    /// `floor(a / b)` and `ceil(a / b)`, where no other division could leave a fraction.
    fn rounded(&mut self, name: &str, value: &Expr<'s>, span: Span) -> Checked<Typed> {
        let divides = |it: &Expr<'s>| self.source.slice(it.span).contains(['/', '÷']);
        let id = match &*value.form {
            Form::Binary(Binary::Divide, left, right) if !divides(left) && !divides(right) => {
                let op = if name == "floor" { Binary::Divide } else { Binary::DivideUp };
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.binary(op, left, right, span)?
            }
            _ if !divides(value) => self.number(value)?,
            _ => {
                let error =
                    self.error(span, "numbers are whole, so this would be rounded too soon");
                return Err(error.help(format!("divide once, and last: `{name}((a + b) / c)`")));
            }
        };
        Ok(Typed::scalar(id, Kind::Number))
    }

    /// `reroll(dice, chosen)`, which throws again the dice that a list names.
    fn rethrow(&mut self, pool: &Arg<'s>, which: &Arg<'s>, span: Span) -> Checked<Typed> {
        let ((pool, kind), chosen) = (self.ranked_pool(pool)?, self.expression(&which.value)?);
        if !chosen.pool {
            return Err(self.not_a_test(which));
        }
        let chosen = self.assignable(chosen, &Shape::Scalar(kind))?;
        self.current.rethrows = true;
        Ok(items(self.push(Op::Rethrow(pool, chosen), 1, span)?, kind))
    }

    /// Whether a pool's dice are thrown where it is written, all alike.
    fn is_thrown_here(&self, pool: Id) -> bool {
        match self.code[pool].op {
            Op::Of { .. } | Op::Sided { .. } => true,
            Op::Only(pool, _) | Op::Keep { pool, .. } | Op::Reroll { pool, .. } => {
                self.is_thrown_here(pool)
            }
            Op::Explode { pool, .. } | Op::RerollSome { pool, .. } => self.is_thrown_here(pool),
            _ => false,
        }
    }

    /// Pairs the arguments off, so that a long list makes a shallow tree.
    pub(super) fn extreme(&mut self, op: Binary, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        let (first, kind) = self.scalar(&args[0].value)?;
        self.refuse_as_count(first)?;
        let kind = comparable(kind);
        let mut ids = vec![first];
        for arg in &args[1..] {
            ids.push(self.of_kind(&arg.value, kind)?);
        }
        while ids.len() > 1 {
            let joined = ids.chunks(2).map(|pair| match *pair {
                [left, right] => self.binary(op, left, right, span),
                _ => Ok(pair[0]),
            });
            ids = joined.collect::<Checked<_>>()?;
        }
        Ok(Typed::scalar(ids[0], kind))
    }

    /// `abs`, `div_up` and `clamp`, which differ in their number of arguments.
    fn arithmetic(&mut self, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        let ids: Vec<Id> =
            args.iter().map(|arg| self.number(&arg.value)).collect::<Checked<_>>()?;
        let id = match ids[..] {
            [value, lo, hi] => self.push(Op::Clamp([value, lo, hi]), 1, span),
            [left, right] => self.binary(Binary::DivideUp, left, right, span),
            _ => self.unary(Unary::Abs, ids[0], span),
        };
        Ok(Typed::scalar(id?, Kind::Number))
    }

    /// A pool or a list.
    pub(super) fn some_pool(&mut self, expr: &Expr<'s>) -> Checked<Typed> {
        let value = self.pooled(expr)?;
        if value.pool { Ok(value) } else { Err(self.not_a_pool(expr, &value)) }
    }

    #[cold]
    fn not_a_pool(&self, expr: &Expr<'s>, value: &Typed) -> Diagnostic {
        let message = format!("this is {}, but a pool is wanted", self.in_words(&value.shape));
        self.error(expr.span, message).help(match *expr.form {
            Form::Binary(..) => "to change each die of a pool, write `3 of (d6 + 1)`",
            _ => "a pool is written `3d6` or `n of ...`; `1 of ...` makes a pool of one",
        })
    }

    fn whole_pool(&mut self, name: &str, arg: &Arg<'s>, span: Span) -> Checked<Typed> {
        let pool = self.some_pool(&arg.value)?;
        if name == "sum" {
            return self.add_up(pool);
        }
        Ok(Typed::scalar(self.push(Op::Size(pool.id), 1, span)?, Kind::Number))
    }

    /// A pool whose dice can be compared.
    fn ranked_pool(&mut self, arg: &Arg<'s>) -> Checked<(Id, Kind)> {
        match self.some_pool(&arg.value)? {
            Typed { id, shape: Shape::Scalar(kind), .. } => Ok((id, kind)),
            _ => Err(self
                .error(arg.value.span, "this pool holds records, which are not compared or ranked")
                .help("make a pool of one field, as in `n of shot().hits`")),
        }
    }

    fn test(&mut self, arg: &Arg<'s>, kind: Kind) -> Checked<Test> {
        let compare = arg.test.ok_or_else(|| self.not_a_test(arg))?;
        let Form::Range(low, high) = &*arg.value.form else {
            return Ok(Test {
                compare,
                value: self.of_kind(&arg.value, comparable(kind))?,
                up_to: None,
            });
        };
        if let Some((low, high)) = low.number().zip(high.number()).filter(|(low, high)| low > high)
        {
            let error = self.error(arg.span, "this range has nothing in it");
            return Err(error.help(format!("write the lower end first: `{high}..{low}`")));
        }
        let value = self.of_kind(low, comparable(kind))?;
        Ok(Test { compare, value, up_to: Some(self.of_kind(high, comparable(kind))?) })
    }

    /// The functions that compare the dice of a pool.
    fn ranking(&mut self, name: &str, args: &[Arg<'s>], span: Span) -> Checked<Typed> {
        let (pool, kind) = self.ranked_pool(&args[0])?;
        let end = if matches!(name, "highest" | "top") { End::High } else { End::Low };
        if matches!(name, "reroll" | "explode") {
            self.current.rethrows |= !self.is_thrown_here(pool);
        }
        let op = match name {
            "reroll" if let [_, test, most] = args => Op::RerollSome {
                pool,
                test: self.test(test, kind)?,
                most: self.number(&most.value)?,
            },
            "top" | "bottom" => Op::Extreme(pool, end),
            "largest_set" => Op::LargestSet(pool),
            "count" => Op::Count(pool, self.test(&args[1], kind)?),
            "only" => Op::Only(pool, self.test(&args[1], kind)?),
            "reroll" => Op::Reroll { pool, test: self.test(&args[1], kind)?, again: Again::Once },
            "explode" => {
                let test = self.test(&args[1], kind)?;
                let limit = args.get(2).map(|arg| self.number(&arg.value)).transpose()?;
                Op::Explode { pool, test, limit }
            }
            "beats" => {
                let (other, other_kind) = self.ranked_pool(&args[1])?;
                let wanted = Shape::Scalar(comparable(kind));
                Op::Beats(pool, self.assignable(Typed::scalar(other, other_kind), &wanted)?)
            }
            _ => {
                let count = args.get(1).map(|arg| self.number(&arg.value)).transpose()?;
                let count = count.unwrap_or_else(|| self.constant(1, span));
                Op::Keep { pool, end, count, drop: false }
            }
        };
        let is_plain = |id: &Id| matches!(self.code[*id].op, Op::Const(_) | Op::Load(_));
        if let Op::Count(pool, test) = op
            && test.up_to.iter().chain([&test.value]).all(is_plain)
            && let Some(parts) = self.like_parts(pool)
        {
            return self.count_by_parts(&parts, test, span);
        }
        let (kind, pool) = match op {
            Op::Extreme(..) => (kind, false),
            Op::LargestSet(_) | Op::Count(..) | Op::Beats(..) => (Kind::Number, false),
            _ => (kind, true),
        };
        Ok(Typed { id: self.push(op, 1, span)?, shape: Shape::Scalar(kind), pool })
    }

    fn call_roll(
        &mut self,
        roll: RollId,
        name: Name<'s>,
        args: &[Arg<'s>],
        span: Span,
    ) -> Checked<Typed> {
        let signature = &self.items.signatures[roll.index()];
        let shape = signature.result.clone();
        let plan = self.match_arguments(name, &signature.params, args, span)?;
        let passed = plan.iter().take(args.len()).map(|it| Part::Param(roll, it.0 as usize));
        self.current.uses.extend(passed.chain([Part::Roll(roll)]));
        let mut given = Vec::with_capacity(plan.len());
        for (place, (index, kind, default)) in plan.into_iter().enumerate() {
            let param = &self.items.signatures[roll.index()].params[index as usize];
            given.push(match args.get(place) {
                arg if let Some(list) = &param.items => {
                    let id = match (arg, list.default.clone()) {
                        (Some(arg), _) => self.items_of(&arg.value, kind)?,
                        (None, lots) => self.listed_lots(&lots.unwrap_or_default(), span)?,
                    };
                    (index, self.push(Op::Join([id].into()), 1, self.code[id].span)?)
                }
                Some(arg) => (index, self.of_kind(&arg.value, kind)?),
                None => (index, self.constant(default, span)),
            });
        }
        let chain = self.items.call_chains[roll.index()] + 1;
        if chain > NESTING {
            return Err(self.error(span, "these calls are nested more than the limit of 200 deep"));
        }
        let called = &self.code.rolls[roll.index()];
        self.current.rethrows |= called.rethrows && !called.lists.is_empty();
        self.current.leads_to_choices |= called.leads_to_choices;
        self.current.call_chain = self.current.call_chain.max(chain);
        let id = self.push(Op::Call(roll, given.into()), shape.width(), span)?;
        Ok(Typed { id, shape, pool: false })
    }

    /// The index, kind and default of the parameter for each argument, then of those left out.
    fn match_arguments(
        &self,
        roll: Name<'s>,
        params: &[Param],
        args: &[Arg<'s>],
        span: Span,
    ) -> Checked<Vec<(u32, Kind, i64)>> {
        let names = || params.iter().map(|param| param.name.as_str());
        let usage =
            || format!("it is written `{}({})`", roll.text, names().collect::<Vec<_>>().join(", "));
        let mut filled = vec![false; params.len()];
        let mut plan = Vec::with_capacity(params.len());
        for (place, arg) in args.iter().enumerate() {
            let index = match arg.name {
                None => place,
                Some(Name { text, span }) => {
                    names().position(|name| name == text).ok_or_else(|| {
                        let message = format!("`{}` has no parameter called `{text}`", roll.text);
                        self.error(span, message).suggest(text, names())
                    })?
                }
            };
            let message = match filled.get(index) {
                None => format!("`{}` has too many arguments", roll.text),
                Some(true) => format!("`{}` is given twice", params[index].name),
                _ if arg.test.is_some() => "this is a test, but a value is wanted".into(),
                _ if arg.name.is_none() && plan.last().is_some_and(|&last| last + 1 != index) => {
                    "this argument needs its name, since the one before is out of order".into()
                }
                _ => {
                    filled[index] = true;
                    plan.push(index);
                    continue;
                }
            };
            return Err(self.error(arg.span, message).help(usage()));
        }
        for (index, param) in params.iter().enumerate().filter(|&(index, _)| !filled[index]) {
            if param.default.is_none() {
                let message = format!("`{}` needs a value for `{}`", roll.text, param.name);
                return Err(self.error(span, message).help(usage()));
            }
            plan.push(index);
        }
        let entry = |i: usize| (i as u32, params[i].kind, params[i].default.unwrap_or_default());
        Ok(plan.into_iter().map(entry).collect())
    }
}
