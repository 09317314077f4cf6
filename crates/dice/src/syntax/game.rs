//! The expressions that only a game has: lists, words, and going through a list.

use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::{Binder, Each, Expr, Form};

/// The functions that go through a list, as in `any(u in squads: u.pinned)`.
const OVER_LISTS: [&str; 10] =
    ["any", "all", "count", "sum", "min", "max", "most", "least", "first", "sorted"];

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
        let mut binders = Vec::new();
        loop {
            let name = self.name("a name")?;
            if !self.eat_word("in") {
                return Err(self.unexpected("`in`").help("write, for instance, `u in units`"));
            }
            binders.push(Binder { name, list: self.nested(Self::sum)? });
            if !(self.is(",") && self.binds_after(1)) {
                break;
            }
            self.advance();
        }
        let filter = self.eat_word("where").then(|| self.nested(Self::expression));
        Ok((binders, filter.transpose()?))
    }

    fn each(&mut self, function: &'s str, pair: (&str, &str)) -> Parsed<Form<'s>> {
        self.enclosed(pair, true, |parser| {
            let (binders, filter) = parser.binders()?;
            let value = parser.eat(":").then(|| parser.expression()).transpose()?;
            Ok(Form::Each(Box::new(Each { function, binders, filter, value })))
        })
    }

    /// The rest of a call that goes through a list, if this is one.
    pub(super) fn over_list(&mut self, function: &'s str) -> Option<Parsed<Form<'s>>> {
        let goes_through = self.in_game && OVER_LISTS.contains(&function) && self.binds_after(1);
        goes_through.then(|| self.each(function, ("(", ")")))
    }

    pub(super) fn list_value(&mut self) -> Parsed<Form<'s>> {
        match self.binds_after(1) {
            true => self.each("list", ("[", "]")),
            false => self.list(("[", "]"), true, Self::expression).map(Form::List),
        }
    }
}
