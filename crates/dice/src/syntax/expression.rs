//! Expressions, by precedence climbing.

use sandtable_text::Span;

use super::Dialect;
use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Arm, Dice, Expr, Form, Mention, Name, Pattern};
use crate::arithmetic::{Binary, Compare, Unary};
use crate::limits::NESTING;
use crate::{Diagnostic, Source};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Of,
    Unary,
}

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Of,
    In,
    Binary(Binary),
}

/// Parses a text that is one expression, in which `locals` are the first local names.
pub(crate) fn parse_expression<'s>(source: &'s Source, locals: &[&'s str]) -> Parsed<Expr<'s>> {
    let mut parser = Parser::new(source, Span::new(0, source.text().len()), Dialect::Dice)?;
    locals.iter().for_each(|name| _ = parser.scope.declare(name));
    let expr = parser.nested(Parser::expression)?;
    match parser.peek() {
        Tok::End => Ok(expr),
        _ => Err(parser.expected("an operator or the end of the expression")),
    }
}

impl<'s> Parser<'s> {
    pub fn expression(&mut self) -> Parsed<Expr<'s>> {
        if self.is("if") { self.choice() } else { self.operators(Level::Or) }
    }

    /// An expression with no comparison in it: the end of a range, or the right side of a test.
    pub fn sum(&mut self) -> Parsed<Expr<'s>> {
        self.operators(Level::Sum)
    }

    /// The start of a range, or what may be a whole one that is written with a dash.
    pub(super) fn bound(&mut self) -> Parsed<Expr<'s>> {
        self.chain(Level::Sum)
    }

    /// Finishes an expression that began at `start`. A chain of operators deepens the tree without
    /// deepening the parser, so the tree's height has its own check.
    pub(super) fn node(&self, start: Span, form: Form<'s>) -> Parsed<Expr<'s>> {
        let span = start.to(self.last_span());
        let height = height_of(&form);
        if height > NESTING {
            return Err(self.too_deep(self.last_span()));
        }
        Ok(Expr { form: Box::new(form), span, height })
    }

    fn choice(&mut self) -> Parsed<Expr<'s>> {
        let start = self.advance();
        let condition = self.nested(Self::expression)?;
        if self.is("{") {
            return Err(self.unexpected("`then`").help("as a value, write `if c then a else b`"));
        }
        self.expect("then")?;
        let yes = self.nested(Self::expression)?;
        if !self.eat("else") {
            return Err(self
                .expected("`else`")
                .help("an `if` that gives a value needs both cases"));
        }
        let no = self.nested(Self::expression)?;
        self.node(start, Form::If(Box::new([condition, yes, no])))
    }

    /// The operator that comes next, with its own level and that of its right side.
    fn infix(&self) -> Option<(Infix, Level, Level)> {
        let sum = |op| (Infix::Binary(op), Level::Sum, Level::Product);
        let product = |op| (Infix::Binary(op), Level::Product, Level::Of);
        let found = match *self.peek() {
            Tok::Sign("or") => (Infix::Or, Level::Or, Level::And),
            Tok::Sign("and") => (Infix::And, Level::And, Level::Not),
            Tok::Compare(op) => (Infix::Binary(Binary::Compare(op)), Level::Comparison, Level::Sum),
            Tok::Sign("+") if !self.sign_ends_value() => sum(Binary::Add),
            Tok::Sign("-") if !self.sign_ends_value() => sum(Binary::Subtract),
            Tok::Sign("*") => product(Binary::Multiply),
            Tok::Sign("/") => product(Binary::Divide),
            Tok::Sign("%") => product(Binary::Remainder),
            Tok::Sign("of") => (Infix::Of, Level::Of, Level::Of),
            Tok::Name("in") if self.in_game || self.list_follows() => {
                (Infix::In, Level::Comparison, Level::Sum)
            }
            _ => return None,
        };
        self.line_goes_on().then_some(found)
    }

    /// In a roll, `12 in` is likelier to be inches.
    fn list_follows(&self) -> bool {
        self.goes_on_at(1)
            && matches!(
                self.peek_ahead(1),
                Tok::Name(_) | Tok::Number(_) | Tok::Dice(_) | Tok::Sign("[" | "(")
            )
    }

    fn sign_ends_value(&self) -> bool {
        matches!(self.peek_ahead(1), Tok::Sign("," | ")" | "=>" | "|"))
    }

    fn operators(&mut self, loosest: Level) -> Parsed<Expr<'s>> {
        let is_bracketed = self.last_was("(");
        let value = self.chain(loosest)?;
        if !is_bracketed {
            self.refuse_range(&value, loosest == Level::Sum)?;
        }
        Ok(value)
    }

    fn chain(&mut self, loosest: Level) -> Parsed<Expr<'s>> {
        let start = self.token().span;
        let mut left = self.operand(loosest)?;
        while let Some((op, level, right_level)) = self.infix().filter(|op| op.1 >= loosest) {
            self.advance();
            let right = match op {
                Infix::Of => self.nested(|parser| parser.operators(right_level))?,
                Infix::In => self.list_or_range()?,
                _ => self.operators(right_level)?,
            };
            if level == Level::Comparison && self.infix().is_some_and(|next| next.1 == level) {
                return Err(self.chained_comparison());
            }
            let form = match op {
                Infix::Or => Form::Or(left, right),
                Infix::And => Form::And(left, right),
                Infix::Of => Form::Of(left, right),
                Infix::In => Form::In(left, right),
                Infix::Binary(op) => self.joined(op, left, right)?,
            };
            left = self.node(start, form)?;
        }
        Ok(left)
    }

    #[cold]
    fn chained_comparison(&self) -> Diagnostic {
        self.source
            .error(self.token().span, "comparisons cannot be chained")
            .help("name the middle value with `let`, then write `1 < x and x < 6`")
    }

    /// A value with no operator in it.
    pub fn term(&mut self) -> Parsed<Expr<'s>> {
        self.operand(Level::Unary)
    }

    fn operand(&mut self, loosest: Level) -> Parsed<Expr<'s>> {
        let start = self.token().span;
        let prefix = match self.peek() {
            Tok::Sign("-") => Some((Unary::Negate, Level::Unary)),
            Tok::Sign("not") if loosest <= Level::Not => Some((Unary::Not, Level::Not)),
            _ => None,
        };
        if let Some((op, level)) = prefix {
            self.advance();
            let operand = self.nested(|parser| parser.operators(level))?;
            return self.node(start, Form::Unary(op, operand));
        }
        let mut value = self.primary()?;
        if self.in_game && self.last_was_in_inches() {
            return self.node(start, Form::Inches(value));
        }
        while self.line_goes_on() {
            let form = if self.eat(".") {
                Form::Field(value, self.name("a field's name")?)
            } else if self.is("[") {
                Form::Index(value, self.enclosed(("[", "]"), true, Self::expression)?)
            } else {
                break;
            };
            value = self.node(start, form)?;
        }
        Ok(value)
    }

    fn primary(&mut self) -> Parsed<Expr<'s>> {
        let start = self.token().span;
        let form = match *self.peek() {
            Tok::Sign("(") => return self.bracketed(),
            Tok::Sign("{") => self.record(),
            Tok::Sign("match") => self.arms(),
            Tok::Sign(word @ ("true" | "false")) => self.take_as(1, Form::Truth(word == "true")),
            Tok::Number(number) => self.number_or_count(number),
            Tok::Dice(ref dice) => self.take_as(1, Form::Dice(Dice::clone(dice))),
            Tok::Length(mils) => self.take_as(1, Form::Length(mils)),
            Tok::Text(words) if self.in_game => {
                let quote = self.source.slice(start).chars().next().map_or(0, char::len_utf8);
                let first = self.advance().range().start + quote;
                Ok(Form::Text(Span::new(first, first + words.len())))
            }
            Tok::Sign("[") => self.list_value(),
            Tok::Name(_) => self.name_or_call(),
            _ => Err(self.not_a_value()),
        }?;
        self.node(start, form)
    }

    #[cold]
    fn not_a_value(&self) -> Diagnostic {
        let error = self.unexpected("a value");
        match self.peek() {
            Tok::Sign(word @ ("if" | "not")) => {
                error.help(format!("here `{word}` needs brackets around it: `({word} ...)`"))
            }
            Tok::Sign("=") => error.help("to compare two values, write `==`"),
            Tok::Compare(_) => error.help("a comparison needs a value on each side"),
            Tok::Text(_) => error.help("quotes are only for `require`; list words in an `enum`"),
            _ => error,
        }
    }

    fn bracketed(&mut self) -> Parsed<Expr<'s>> {
        let start = self.token().span;
        let inner = self.enclosed(("(", ")"), true, Self::expression)?;
        Ok(Expr { span: start.to(self.last_span()), ..inner })
    }

    /// A number, or the count in `3 d6`, `3(d6)` or `3d(n)`.
    fn number_or_count(&mut self, number: i64) -> Parsed<Form<'s>> {
        let span = self.advance();
        if !self.line_goes_on() {
            return Ok(Form::Number(number));
        }
        if number == 1
            && let Some(half) = self.half_die(span)?
        {
            return Ok(half);
        }
        let (dice, tokens) = match (self.peek(), self.peek_ahead(1), self.peek_ahead(2)) {
            (Tok::Dice(dice), ..) if dice.count.is_none() => (dice, 1),
            (Tok::Sign("("), Tok::Dice(dice), Tok::Sign(")"))
                if dice.count.is_none() && dice.suffixes.is_empty() =>
            {
                (dice, 3)
            }
            (Tok::Name("d" | "D"), Tok::Sign("("), _) => {
                let count = self.node(span, Form::Number(number))?;
                return Ok(Form::Of(count, self.primary()?));
            }
            (Tok::Sign("("), ..) => {
                let message = "a number before a bracket could mean two things";
                return Err(self.source.error(span, message).help(format!(
                    "write `{number} * (...)` to multiply, or `{number} of (...)` to throw it afresh each time"
                )));
            }
            _ => return Ok(Form::Number(number)),
        };
        self.take_as(tokens, Form::Dice(Dice { count: Some(number), ..Dice::clone(dice) }))
    }

    /// A name, with the module before it if it has one, as in `broadside.shoot`.
    pub fn dotted_name(&mut self, what: &str) -> Parsed<Name<'s>> {
        let mut span = self.name(what)?.span;
        while self.eat(".") {
            span = span.to(self.name(what)?.span);
        }
        Ok(Name { text: self.source.slice(span), span })
    }

    fn name_or_call(&mut self) -> Parsed<Form<'s>> {
        let mut end = 1;
        while let (Tok::Sign("."), Tok::Name(_)) = (self.peek_ahead(end), self.peek_ahead(end + 1))
        {
            end += 2;
        }
        let name = match end > 1 && matches!(self.peek_ahead(end), Tok::Sign("(")) {
            true => self.dotted_name("a roll's name"),
            false => self.name("a name"),
        }?;
        let text = name.text;
        if text == "ask"
            && !self.in_game
            && self.line_goes_on()
            && matches!(self.peek(), Tok::Name(_))
            && matches!(self.peek_ahead(1), Tok::Name("for" | "whether"))
        {
            let error = self.source.error(name.span, "a question must stand on its own");
            return Err(error.help("name the answer first: `let answer = ask ...`"));
        }
        if !(self.is("(") && self.line_goes_on()) {
            return Ok(self.variable(name));
        }
        if matches!(text, "d" | "D") {
            return Ok(Form::Sided(self.bracketed()?));
        }
        if let Some(each) = self.over_list(text) {
            return each;
        }
        self.mentions.push(Mention::Call(name));
        Ok(Form::Call(name, self.list(("(", ")"), true, Self::argument)?))
    }

    pub(super) fn variable(&mut self, name: Name<'s>) -> Form<'s> {
        if let Some(local) = self.scope.find(name.text) {
            return Form::Local(name.text, local);
        }
        self.mentions.push(Mention::Value(name));
        Form::Global(name.text)
    }

    fn argument(&mut self) -> Parsed<Arg<'s>> {
        let start = self.token().span;
        let mut name = None;
        if let (&Tok::Name(text), &Tok::Sign(sign @ (":" | "="))) =
            (self.peek(), self.peek_ahead(1))
        {
            name = Some(Name { text, span: self.advance() });
            if sign == "=" {
                let help = format!("write `{text}: ...` to name an argument, or `==` to compare");
                return Err(self.unexpected("`:`").help(help));
            }
            self.advance();
        }
        let (test, value) = if let Tok::Compare(compare) = *self.peek() {
            self.advance();
            (Some(compare), self.sum()?)
        } else if self.eat("..") {
            (Some(Compare::AtMost), self.sum()?)
        } else {
            let value = self.expression()?;
            match self.open_end() {
                None if self.eat("..") => {
                    let range = Form::Range(value, self.sum()?);
                    (Some(Compare::AtLeast), self.node(start, range)?)
                }
                test => (test, value),
            }
        };
        Ok(Arg { name, test, value, span: start.to(self.last_span()) })
    }

    /// What follows the value in `4+`, `4..`, `4 or more`, `3-` and `3 or less`.
    #[inline]
    fn open_end(&mut self) -> Option<Compare> {
        let ends = |tok: &Tok| matches!(tok, Tok::Sign("," | ")" | "=>" | "|"));
        let (tokens, compare) = match (self.peek(), self.peek_ahead(1)) {
            (Tok::Sign("+" | ".."), next) if ends(next) => (1, Compare::AtLeast),
            (Tok::Sign("-"), next) if ends(next) => (1, Compare::AtMost),
            (Tok::Sign("or"), Tok::Name("more")) => (2, Compare::AtLeast),
            (Tok::Sign("or"), Tok::Name("less")) => (2, Compare::AtMost),
            _ => return None,
        };
        self.take_as(tokens, compare).ok()
    }

    fn record(&mut self) -> Parsed<Form<'s>> {
        let fields = self.list(("{", "}"), true, |parser| {
            let name = parser.name("a field's name")?;
            if parser.is("=") {
                return Err(parser.unexpected("`:`").help("a field is written `name: value`"));
            }
            if parser.eat(":") {
                return Ok((name, parser.expression()?));
            }
            let form = parser.variable(name);
            Ok((name, parser.node(name.span, form)?))
        })?;
        Ok(Form::Record(fields))
    }

    fn arms(&mut self) -> Parsed<Form<'s>> {
        self.advance();
        let subject = self.nested(Self::expression)?;
        let arms = self.list(("{", "}"), false, |parser| {
            Ok(Arm { patterns: parser.patterns()?, value: parser.expression()? })
        })?;
        Ok(Form::Match(subject, arms))
    }

    /// What begins an arm of a `match`, with its `=>`.
    pub fn patterns(&mut self) -> Parsed<Vec<Pattern<'s>>> {
        let mut patterns = vec![self.pattern()?];
        while self.eat("|") {
            patterns.push(self.pattern()?);
        }
        if !self.eat("=>") {
            return Err(self.unexpected("`=>`").help("an arm reads `1 | 3..5 => value`"));
        }
        Ok(patterns)
    }

    fn pattern(&mut self) -> Parsed<Pattern<'s>> {
        if *self.peek() == Tok::Name("_") {
            return self.take_as(1, Pattern::Anything);
        }
        let start = self.token().span;
        let up_to = |parser: &Self, high| {
            Ok(Pattern::Range(parser.node(start, Form::Number(i64::MIN))?, high))
        };
        if self.eat("..") {
            return self.sum().and_then(|high| up_to(self, high));
        }
        if let Tok::Compare(compare @ (Compare::AtLeast | Compare::AtMost)) = *self.peek() {
            self.advance();
            let end = self.sum()?;
            return if compare == Compare::AtMost {
                up_to(self, end)
            } else {
                Ok(Pattern::OrMore(end))
            };
        }
        if self.is("else") || matches!(self.peek(), Tok::Compare(_)) {
            let help =
                "write a value, a range such as `2..4`, `7+` or `..3`, or `_` for everything else";
            return Err(self.unexpected("a pattern").help(help));
        }
        let low = self.bound()?;
        match self.open_end() {
            Some(Compare::AtMost) => up_to(self, low),
            Some(_) => Ok(Pattern::OrMore(low)),
            None if self.eat("..") => Ok(Pattern::Range(low, self.sum()?)),
            None => self.row(low),
        }
    }
}

fn height_of(form: &Form<'_>) -> u32 {
    let of_pattern = |pattern: &Pattern<'_>| match pattern {
        Pattern::Anything => 0,
        Pattern::Value(value) | Pattern::OrMore(value) => value.height,
        Pattern::Range(low, high) => low.height.max(high.height),
    };
    let of_arm =
        |arm: &Arm<'_>| arm.patterns.iter().map(of_pattern).fold(arm.value.height, u32::max);
    1 + match form {
        Form::Number(_) | Form::Truth(_) | Form::Local(..) | Form::Global(_) | Form::Dice(_) => {
            return 0;
        }
        Form::Length(_) | Form::Text(_) => return 0,
        Form::Sided(a) | Form::Unary(_, a) | Form::Field(a, _) | Form::Inches(a) => a.height,
        Form::Index(a, b) | Form::In(a, b) | Form::Range(a, b) => a.height.max(b.height),
        Form::List(items) => items.iter().map(|item| item.height).fold(0, u32::max),
        Form::Each(each) => {
            let parts =
                each.binders.iter().map(|it| &it.list).chain(&each.filter).chain(&each.value);
            parts.map(|part| part.height).fold(0, u32::max) + each.binders.len() as u32
        }
        Form::Of(a, b) | Form::Binary(_, a, b) | Form::And(a, b) | Form::Or(a, b) => {
            a.height.max(b.height)
        }
        Form::If(parts) => parts.iter().map(|part| part.height).fold(0, u32::max),
        Form::Match(subject, arms) => arms.iter().map(of_arm).fold(subject.height, u32::max),
        Form::Call(_, args) => args.iter().map(|arg| arg.value.height).fold(0, u32::max),
        Form::Record(fields) => fields.iter().map(|field| field.1.height).fold(0, u32::max),
    }
}
