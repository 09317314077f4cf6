//! Says in words how an expression was read.

use itertools::Itertools;
use sandtable_text::words::capital;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::arithmetic::{Binary, Compare, Unary};
use crate::code::End;
use crate::syntax::tree::{Arg, Arm, Dice, Each, Expr, Form, Pattern, Sides, Suffix, counts_faces};
use crate::{Diagnostic, Source, check, pasted, syntax};

/// How an expression was read, for someone who may know another tool's notation.
///
/// ```
/// let reading = sandtable_dice::Reading::of("3d6>=4")?;
/// assert_eq!(reading.sentence, "Whether the total of 3 6-sided dice is at least 4.");
/// assert_eq!(reading.hint.unwrap(), "To count the dice that are at least 4, write `3d6cs>=4`.");
/// # Ok::<(), sandtable_dice::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Reading {
    /// The expression in words.
    pub sentence: String,
    /// How to write here what other tools would mean by it, where that is different.
    pub hint: Option<String>,
}

impl Reading {
    /// Reads an expression, refusing whatever [`Program::expression`](crate::Program::expression) does.
    pub fn of(text: &str) -> Result<Self, Diagnostic> {
        Self::as_written(text).or_else(|refusal| {
            let (reading, own) = pasted::expression(text, refusal, Self::as_written)?;
            Ok(Self { hint: Some(format!("Here that is written `{own}`.")), ..reading })
        })
    }

    fn as_written(text: &str) -> Result<Self, Diagnostic> {
        let source = Source::new("expression", text);
        let expr = syntax::parse_expression(&source, &[])?;
        check::check_expression(&source, &expr)?;
        let mut reader = Reader { source: &source, hint: None };
        let sentence = capital(&reader.value(&expr)) + ".";
        Ok(Self { sentence, hint: reader.hint })
    }
}

struct Reader<'s> {
    source: &'s Source,
    hint: Option<String>,
}

/// A comparison in words, and as a suffix writes it.
fn comparison(compare: Compare) -> (&'static str, &'static str) {
    match compare {
        Compare::Equal => ("exactly", ""),
        Compare::NotEqual => ("not", "!="),
        Compare::Less => ("less than", "<"),
        Compare::AtMost => ("at most", "<="),
        Compare::Greater => ("more than", ">"),
        Compare::AtLeast => ("at least", ">="),
    }
}

fn is_counted(dice: &Dice) -> bool {
    matches!(dice.suffixes.last(), Some(Suffix::Count(..)))
}

fn is_one_die(dice: &Dice) -> bool {
    dice.count.unwrap_or(1) == 1 && !dice.suffixes.contains(&Suffix::Explode)
}

fn dice_in_words(dice: &Dice) -> String {
    let die = match dice.sides {
        Sides::Plain(sides) => format!("{sides}-sided"),
        Sides::Digits(digits) => {
            let (lowest, highest) = dice.sides.ends();
            let kind = if digits == 2 { "tens-and-units" } else { "digit-by-digit" };
            format!("{kind} ({lowest} to {highest})")
        }
    };
    let mut words = match dice.count.unwrap_or(1) {
        1 => format!("one {die} die"),
        count => format!("{count} {die} dice"),
    };
    let end = |end| if end == End::High { "highest" } else { "lowest" };
    let test = |compare, value| format!("{} {value}", comparison(compare).0);
    for &suffix in &dice.suffixes {
        words = match suffix {
            Suffix::Keep(at, count) => format!("{words}, keeping the {} {count}", end(at)),
            Suffix::Drop(at, count) => format!("{words}, dropping the {} {count}", end(at)),
            Suffix::Explode => format!("{words}, adding another die for each top face"),
            Suffix::RerollOnce(compare, value) => {
                format!("{words}, rerolling once any that is {}", test(compare, value))
            }
            Suffix::RerollUntil(compare, value) => {
                format!("{words}, rerolling any for as long as it is {}", test(compare, value))
            }
            Suffix::Count(compare, value) => {
                format!("the number that are {} among {words}", test(compare, value))
            }
        };
    }
    words
}

fn is_truth(expr: &Expr<'_>) -> bool {
    matches!(
        *expr.form,
        Form::Binary(Binary::Compare(_), ..)
            | Form::In(..)
            | Form::And(..)
            | Form::Or(..)
            | Form::Unary(Unary::Not, _)
    )
}

/// Whether it is written as a pool of several dice, which counts as its total.
fn is_handful(expr: &Expr<'_>) -> bool {
    match &*expr.form {
        Form::Dice(dice) => !is_counted(dice) && !is_one_die(dice),
        Form::Of(..) => true,
        Form::Call(name, args) if is_better_of_two(name.text, args) => false,
        Form::Call(name, _) => {
            matches!(name.text, "only" | "highest" | "lowest" | "reroll" | "explode")
        }
        _ => false,
    }
}

/// Whether it is `highest(d20, d20)`. Of one die, a count of more than 1 is refused.
fn is_better_of_two(name: &str, args: &[Arg<'_>]) -> bool {
    let [first, Arg { name: None, value: second, .. }] = args else { return false };
    let is_one = match &*first.value.form {
        Form::Dice(dice) => is_one_die(dice),
        form => matches!(form, Form::Sided(_)),
    };
    matches!(name, "highest" | "lowest") && is_one && second.number().is_none()
}

/// Whether its words could run into those around it.
fn needs_brackets(expr: &Expr<'_>) -> bool {
    match &*expr.form {
        Form::Dice(dice) => !dice.suffixes.is_empty(),
        Form::Number(_) | Form::Truth(_) | Form::Local(..) | Form::Global(_) => false,
        _ => true,
    }
}

impl Reader<'_> {
    fn value(&mut self, expr: &Expr<'_>) -> String {
        let lead = match () {
            () if is_truth(expr) => "whether ",
            () if is_handful(expr) => "the total of ",
            () => "",
        };
        format!("{lead}{}", self.words(expr))
    }

    fn operand(&mut self, expr: &Expr<'_>) -> String {
        let words = self.value(expr);
        if needs_brackets(expr) { format!("({words})") } else { words }
    }

    fn pool(&mut self, expr: &Expr<'_>) -> String {
        if let Form::Binary(Binary::Add, left, right) = &*expr.form {
            return format!("({} together with {})", self.pool(left), self.pool(right));
        }
        let words = self.words(expr);
        if needs_brackets(expr) { format!("({words})") } else { words }
    }

    /// One side of `and` or `or`.
    fn clause(&mut self, expr: &Expr<'_>) -> String {
        match *expr.form {
            Form::Binary(..) | Form::In(..) => self.words(expr),
            _ => self.pool(expr),
        }
    }

    fn words(&mut self, expr: &Expr<'_>) -> String {
        match &*expr.form {
            Form::Number(value) => value.to_string(),
            Form::Truth(value) => value.to_string(),
            Form::Local(name, _) | Form::Global(name) => (*name).into(),
            Form::Dice(dice) => dice_in_words(dice),
            Form::Sided(sides) => format!("one die with {} sides", self.operand(sides)),
            Form::Of(count, die) => {
                format!("{} throws of {}", self.operand(count), self.operand(die))
            }
            Form::Unary(Unary::Not, operand) => {
                format!("it is false that {}", self.clause(operand))
            }
            Form::Unary(_, operand) => format!("minus {}", self.operand(operand)),
            Form::Binary(op, left, right) => self.binary(*op, left, right),
            Form::And(left, right) => format!("{} and {}", self.clause(left), self.clause(right)),
            Form::Or(left, right) => format!("{} or {}", self.clause(left), self.clause(right)),
            Form::If(parts) => {
                let [condition, yes, no] = &**parts;
                let condition = self.clause(condition);
                format!("if {condition} then {}, otherwise {}", self.operand(yes), self.operand(no))
            }
            Form::Match(subject, arms) => self.table(subject, arms),
            Form::Call(name, args) => self.call(name.text, args),
            Form::Record(fields) => {
                let fields = fields
                    .iter()
                    .map(|(name, v)| format!("{} as {}", self.operand(v), name.text))
                    .join(", ");
                format!("a record with {fields}")
            }
            Form::Field(record, name) => format!("the {} of {}", name.text, self.operand(record)),
            Form::List(items) => {
                let mut items = items.iter().map(|item| match &*item.form {
                    Form::Of(count, each) => {
                        format!("{} of {}", self.operand(count), self.operand(each))
                    }
                    _ => self.value(item),
                });
                format!("the list {}", items.join(", "))
            }
            Form::Range(low, high) => {
                format!("from {} to {}", self.operand(low), self.operand(high))
            }
            Form::Index(list, place) => {
                format!("item {} of {}", self.operand(place), self.pool(list))
            }
            Form::In(item, list) => format!("{} is among {}", self.operand(item), self.pool(list)),
            Form::Each(each) => self.each(each),
            // The other forms are only in games, which are not read out.
            _ => String::new(),
        }
    }

    fn each(&mut self, each: &Each<'_>) -> String {
        let mut binders = each
            .binders
            .iter()
            .map(|it| format!("each {} in {}", it.name.text, self.pool(&it.list)));
        let mut words = binders.join(" and ");
        words.extend(each.filter.as_ref().map(|it| format!(" where {}", self.clause(it))));
        let value =
            each.value.as_ref().map_or(each.binders[0].name.text.into(), |it| self.operand(it));
        format!("the `{}` of {value}, for {words}", each.function)
    }

    fn binary(&mut self, op: Binary, left: &Expr<'_>, right: &Expr<'_>) -> String {
        let (a, b) = (self.operand(left), self.operand(right));
        match op {
            Binary::Add => format!("{a} plus {b}"),
            Binary::Subtract => format!("{a} minus {b}"),
            Binary::Multiply => format!("{a} times {b}"),
            Binary::Divide => format!("{a} divided by {b}, rounded down"),
            Binary::Compare(compare) => {
                self.note_count(compare, left, right);
                format!("{a} is {} {b}", comparison(compare).0)
            }
            _ => format!("the remainder when {a} is divided by {b}"),
        }
    }

    fn note_count(&mut self, compare: Compare, left: &Expr<'_>, right: &Expr<'_>) {
        if let (Form::Dice(_), Form::Number(value)) = (&*left.form, &*right.form)
            && is_handful(left)
        {
            let mut dice = self.source.slice(left.span).replace(['(', ')'], "");
            dice.retain(|c| !c.is_whitespace());
            let (words, sign) = comparison(compare);
            self.hint.get_or_insert(format!(
                "To count the dice that are {words} {value}, write `{dice}cs{sign}{value}`."
            ));
        }
    }

    fn table(&mut self, subject: &Expr<'_>, arms: &[Arm<'_>]) -> String {
        let mut rows = Vec::new();
        for arm in arms {
            let mut patterns = arm.patterns.iter().map(|pattern| match pattern {
                Pattern::Anything => "anything else".into(),
                Pattern::Value(value) => self.value(value),
                Pattern::OrMore(lo) => format!("{} or more", self.value(lo)),
                Pattern::Range(lo, hi) if lo.number() == Some(i64::MIN) => {
                    format!("{} or less", self.value(hi))
                }
                Pattern::Range(lo, hi) => format!("{} to {}", self.value(lo), self.value(hi)),
            });
            rows.push(format!("{} gives {}", patterns.join(" or "), self.operand(&arm.value)));
        }
        format!("a table read with {}: {}", self.operand(subject), rows.join("; "))
    }

    fn call(&mut self, name: &str, args: &[Arg<'_>]) -> String {
        if name == "pick" && counts_faces(args) {
            let mut faces = args.iter().map(|arg| match &*arg.value.form {
                Form::Of(count, face) => {
                    format!("{} on {}", self.operand(face), self.operand(count))
                }
                _ => format!("{} on 1", self.operand(&arg.value)),
            });
            return format!("a die that shows {} of its faces", faces.join(", and "));
        }
        let name = match name {
            "highest" if is_better_of_two(name, args) => "max",
            "lowest" if is_better_of_two(name, args) => "min",
            name => name,
        };
        let pools = match name {
            "min" | "max" | "clamp" | "abs" | "div_up" | "pick" | "numbers" | "floor" | "ceil" => 0,
            "beats" => 2,
            _ => 1,
        };
        if let ("ceil", [arg]) = (name, args)
            && let Form::Binary(Binary::Divide, a, b) = &*arg.value.form
        {
            return function_in_words("div_up", &[self.operand(a), self.operand(b)]);
        }
        let parts = args.iter().enumerate().map(|(index, arg)| match arg.test {
            Some(_) if matches!(*arg.value.form, Form::Range(..)) => self.words(&arg.value),
            Some(compare) => format!("{} {}", comparison(compare).0, self.operand(&arg.value)),
            None if index < pools => self.pool(&arg.value),
            None => self.operand(&arg.value),
        });
        function_in_words(name, &parts.collect::<Vec<_>>())
    }
}

fn function_in_words(name: &str, parts: &[String]) -> String {
    match (name, parts) {
        ("sum", [pool]) => format!("the total of {pool}"),
        ("size", [pool]) => format!("the number of dice in {pool}"),
        ("count", [pool, test]) => format!("the number that are {test} among {pool}"),
        ("only", [pool, test]) => format!("those that are {test} among {pool}"),
        ("highest" | "lowest", [pool]) => format!("the {name} 1 of {pool}"),
        ("highest" | "lowest", [pool, count]) => format!("the {name} {count} of {pool}"),
        ("top", [pool]) => format!("the highest die of {pool}"),
        ("bottom", [pool]) => format!("the lowest die of {pool}"),
        ("reroll", [pool, test]) => format!("{pool}, rerolling once any that is {test}"),
        ("reroll", [pool, test, most]) => {
            format!("{pool}, rerolling once up to {most} that are {test}")
        }
        ("faces", [pool]) => format!("a list of {pool}"),
        ("numbers", [low, high]) => format!("the numbers from {low} to {high}"),
        ("draw", [deck]) => format!("one drawn from {deck}"),
        ("draw", [deck, count]) => format!("{count} drawn from {deck}, with none put back"),
        ("floor" | "ceil", [value]) => value.clone(),
        ("explode", [pool, test]) => format!("{pool}, adding another die for each that is {test}"),
        ("explode", [pool, test, limit]) => format!(
            "{pool}, adding another die for each that is {test}, up to {limit} for each first die"
        ),
        ("largest_set", [pool]) => format!("the most dice that show one value among {pool}"),
        ("beats", [a, b]) => {
            format!("the pairs that {a} win against {b}, paired off from the highest")
        }
        ("clamp", [x, lo, hi]) => format!("{x}, held between {lo} and {hi}"),
        ("abs", [x]) => format!("the distance of {x} from zero"),
        ("div_up", [a, b]) => format!("{a} divided by {b}, rounded up"),
        ("min", _) => format!("the least of {}", parts.join(", ")),
        ("max", _) => format!("the greatest of {}", parts.join(", ")),
        _ => format!("an even pick among {}", parts.join(", ")),
    }
}
