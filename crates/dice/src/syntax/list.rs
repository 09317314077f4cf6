//! Lists, and going through them.

use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Binder, Each, Expr, Form, Name};

/// The functions that go through a list, as in `any(u in squads: u.pinned)`.
const OVER_LISTS: [&str; 10] =
    ["any", "all", "count", "sum", "min", "max", "most", "least", "first", "sorted"];

const RANGE: &str = "numbers";

impl<'s> Parser<'s> {
    /// Whether the next token is this word.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(self.peek(), Tok::Name(found) if *found == word)
    }

    /// Takes this word if it carries the line on.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_word(word) && self.line_goes_on();
        if found {
            self.advance();
        }
        found
    }

    fn binds_after(&self, skipped: usize) -> bool {
        matches!(self.peek_ahead(skipped), Tok::Name(_))
            && *self.peek_ahead(skipped + 1) == Tok::Name("in")
    }

    /// Reads `u in squads, o in objectives where ...`.
    pub fn binders(&mut self) -> Parsed<(Vec<Binder<'s>>, Option<Expr<'s>>)> {
        self.heading("for").map(|each| (each.binders, each.filter))
    }

    /// The same, with their names in scope from here on.
    pub(super) fn heading(&mut self, function: &'s str) -> Parsed<Each<'s>> {
        let (mut binders, mut locals) = (Vec::new(), Vec::new());
        loop {
            let name = self.name("a name")?;
            if !self.eat_word("in") {
                return Err(self.unexpected("`in`").help("write, for instance, `u in units`"));
            }
            let list = self.nested(Self::list_or_range)?;
            if !self.in_game {
                locals.push(self.scope.declare(name.text));
            }
            binders.push(Binder { name, list });
            if !(self.is(",") && self.binds_after(1)) {
                break;
            }
            self.advance();
        }
        let filter = self.eat_word("where").then(|| self.nested(Self::expression));
        Ok(Each { function, binders, filter: filter.transpose()?, value: None, locals })
    }

    fn each(&mut self, function: &'s str, pair: (&str, &str)) -> Parsed<Form<'s>> {
        self.enclosed(pair, true, |parser| {
            let opened = parser.scope.open();
            let heading = parser.heading(function)?;
            let value = parser.eat(":").then(|| parser.expression()).transpose()?;
            parser.scope.close(opened);
            Ok(Form::Each(Box::new(Each { value, ..heading })))
        })
    }

    /// The rest of a call that goes through a list, if this is one.
    pub(super) fn over_list(&mut self, function: &'s str) -> Option<Parsed<Form<'s>>> {
        let goes_through = self.binds_after(1) && OVER_LISTS.contains(&function);
        goes_through.then(|| self.each(function, ("(", ")")))
    }

    pub(super) fn list_value(&mut self) -> Parsed<Form<'s>> {
        match self.binds_after(1) {
            true => self.each("list", ("[", "]")),
            false => self.list(("[", "]"), true, Self::item).map(Form::List),
        }
    }

    /// A list, which may be written `1..6` for `numbers(1, 6)`.
    pub(super) fn list_or_range(&mut self) -> Parsed<Expr<'s>> {
        let low = self.sum()?;
        self.range_from(low)
    }

    fn range_from(&mut self, low: Expr<'s>) -> Parsed<Expr<'s>> {
        if !self.eat("..") {
            return Ok(low);
        }
        let (start, name) = (low.span, Name { text: RANGE, span: self.last_span() });
        let high = self.sum()?;
        if let Some((from, to)) = low.number().zip(high.number()).filter(|(from, to)| from > to) {
            let error = self.source.error(start.to(high.span), "this range runs backwards");
            return Err(error
                .help(format!("to go from the top down, write `sorted(n in {to}..{from}: -n)`")));
        }
        let argument = |value: Expr<'s>| Arg { name: None, test: None, span: value.span, value };
        self.node(start, Form::Call(name, vec![argument(low), argument(high)]))
    }

    /// An item of a list, or several, as `4 of 1..13` is.
    fn item(&mut self) -> Parsed<Expr<'s>> {
        let item = self.expression()?;
        if !self.is("..") || !matches!(item.unbracketed(), Some(Form::Of(..))) {
            return self.range_from(item);
        }
        let Form::Of(count, low) = *item.form else { unreachable!("its form is known") };
        let form = Form::Of(count, self.range_from(low)?);
        self.node(item.span, form)
    }
}
