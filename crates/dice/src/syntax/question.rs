//! What the players of a roll want, and what they are asked.

use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::{About, Asked, Expr, Form, Question, Wish};
use crate::code::End;

const AFTER_FOR: &str = "after `for` come a range, `one of`, `any of`, `2 of`, `up to 2 of`, \
                         `at least 1 of` or `1..3 of`";

impl<'s> Parser<'s> {
    /// Lines such as `red wants most kills, least losses`.
    pub(super) fn wishes(&mut self, wishes: &mut Vec<Wish<'s>>) -> Parsed<()> {
        while let (Tok::Name(_), Tok::Name("wants")) = (self.peek(), self.peek_ahead(1)) {
            let player = self.name("a player")?;
            self.advance();
            let mut aims = vec![self.aim()?];
            while self.eat(",") {
                aims.push(self.aim()?);
            }
            wishes.push(Wish { player, aims });
            self.end_of_statement()?;
        }
        Ok(())
    }

    fn aim(&mut self) -> Parsed<(Option<End>, Expr<'s>)> {
        let ends = [("most", End::High), ("least", End::Low)];
        let end = ends.into_iter().find(|it| self.eat_word(it.0));
        Ok((end.map(|it| it.1), self.expression()?))
    }

    /// A value, or a question in its place.
    #[inline]
    pub(super) fn asked(&mut self) -> Parsed<Asked<'s>> {
        let denied = self.is("not") && self.asks_at(1);
        if !denied && !self.asks_at(0) {
            return self.expression().map(Asked::No);
        }
        self.take_as(denied.into(), ())?;
        self.question(denied).map(|question| Asked::Yes(Box::new(question)))
    }

    /// `ask` is a name like any other, unless a player follows it.
    #[inline]
    pub(super) fn asks_at(&self, at: usize) -> bool {
        matches!(self.peek_ahead(at), Tok::Name("ask"))
            && match (self.peek_ahead(at + 1), self.peek_ahead(at + 2)) {
                (Tok::Name(_), Tok::Name(_) | Tok::Sign(".")) => self.goes_on_at(at + 1),
                (Tok::Sign("("), Tok::Sign("if")) => self.after_brackets(at + 1),
                _ => false,
            }
    }

    /// Whether `for` or `whether` follows the brackets that open so far ahead.
    fn after_brackets(&self, open: usize) -> bool {
        let mut depth = 0;
        let close = (open..).find(|&at| {
            depth += i32::from(*self.peek_ahead(at) == Tok::Sign("("));
            depth -= i32::from(*self.peek_ahead(at) == Tok::Sign(")"));
            depth == 0 || *self.peek_ahead(at) == Tok::End
        });
        close.is_some_and(|at| {
            self.goes_on_at(at + 1)
                && matches!(self.peek_ahead(at + 1), Tok::Name("for" | "whether"))
        })
    }

    fn question(&mut self, denied: bool) -> Parsed<Question<'s>> {
        let (start, who) = (self.advance(), self.term()?);
        let about = if self.eat_word("whether") {
            About::Whether { denied }
        } else if !denied && self.eat_word("for") {
            let about = self.about()?;
            let help = "end it with the question: `, \"Which dice go again?\"`";
            if !self.eat(",") {
                return Err(self.unexpected("`,` and the question's words").help(help));
            }
            about
        } else {
            let wanted = if denied { "`whether`" } else { "`for` or `whether`" };
            return Err(self.unexpected(wanted).help("write `ask me whether \"Push on?\"`"));
        };
        let Tok::Text(words) = *self.peek() else {
            return Err(self.unexpected("the question, in quotes"));
        };
        Ok(Question { who, about, words, span: start.to(self.advance()) })
    }

    fn about(&mut self) -> Parsed<About<'s>> {
        match (self.peek(), self.peek_ahead(1)) {
            (Tok::Name("one"), Tok::Sign("of")) => self.list_after(2).map(About::OneOf),
            (Tok::Name("any"), Tok::Sign("of")) => Ok(About::Some(None, None, self.list_after(2)?)),
            (Tok::Name("up"), Tok::Name("to")) | (Tok::Name("at"), Tok::Name("most")) => {
                let (most, list) = self.so_many_after(2)?;
                Ok(About::Some(None, Some(most), list))
            }
            (Tok::Name("at"), Tok::Name("least")) => {
                let (fewest, list) = self.so_many_after(2)?;
                Ok(About::Some(Some(fewest), None, list))
            }
            _ => {
                let low = self.sum()?;
                if !self.eat("..") {
                    let (count, list) = self.so_many(low)?;
                    return Ok(About::Exactly(count, list));
                }
                let high = self.sum()?;
                if !matches!(high.unbracketed(), Some(Form::Of(..))) {
                    return Ok(About::Number(low, high));
                }
                let (most, list) = self.so_many(high)?;
                Ok(About::Some(Some(low), Some(most), list))
            }
        }
    }

    fn list_after(&mut self, words: usize) -> Parsed<Expr<'s>> {
        self.take_as(words, ())?;
        self.list_or_range()
    }

    fn so_many_after(&mut self, words: usize) -> Parsed<(Expr<'s>, Expr<'s>)> {
        self.take_as(words, ())?;
        self.sum().and_then(|written| self.so_many(written))
    }

    /// The two sides of `2 of dice`.
    fn so_many(&self, written: Expr<'s>) -> Parsed<(Expr<'s>, Expr<'s>)> {
        match *written.form {
            Form::Of(count, list) => Ok((count, list)),
            _ => Err(self
                .source
                .error(written.span, "this does not say what is to be chosen")
                .help(AFTER_FOR)
                .help("where the number or the list is a sum, put brackets round it")),
        }
    }
}
