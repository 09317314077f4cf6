//! The parser's place in the tokens, and the local names in scope there.

use rustc_hash::FxHashMap;
use sandtable_text::Span;

use super::Dialect;
use super::lexer::{self, Docs, Tok, Token};
use super::tree::{Mention, Name};
use crate::arithmetic::Compare;
use crate::limits::NESTING;
use crate::{Diagnostic, Source};

pub type Parsed<T> = Result<T, Diagnostic>;

pub struct Parser<'s> {
    pub source: &'s Source,
    /// Whether the expressions that only a game has may be written here.
    pub in_game: bool,
    tokens: Vec<Token<'s>>,
    docs: Docs,
    at: usize,
    /// Whether a line end means nothing here.
    in_brackets: bool,
    depth: u32,
    pub(super) scope: Scope<'s>,
    pub(super) mentions: Vec<Mention<'s>>,
}

/// The local names of one roll, numbered in order of declaration.
#[derive(Default)]
pub(super) struct Scope<'s> {
    visible: FxHashMap<&'s str, usize>,
    /// Each name declared in an open block, and what it hides.
    declared: Vec<(&'s str, Option<usize>)>,
    pub(super) changed: Vec<bool>,
}

impl<'s> Scope<'s> {
    pub(super) fn declare(&mut self, name: &'s str) -> usize {
        self.declared.push((name, self.visible.insert(name, self.changed.len())));
        self.changed.push(false);
        self.changed.len() - 1
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.visible.get(name).copied()
    }

    pub(super) fn open(&self) -> usize {
        self.declared.len()
    }

    pub(super) fn close(&mut self, opened: usize) {
        for (name, hidden) in self.declared.drain(opened..).rev() {
            match hidden {
                Some(local) => self.visible.insert(name, local),
                None => self.visible.remove(name),
            };
        }
    }
}

impl<'s> Parser<'s> {
    pub fn new(source: &'s Source, within: Span, dialect: Dialect) -> Parsed<Self> {
        let ((tokens, docs), scope) = (lexer::tokens(source, within, dialect)?, Scope::default());
        Ok(Self {
            source,
            in_game: dialect == Dialect::Phrase,
            tokens,
            docs,
            at: 0,
            in_brackets: false,
            depth: 0,
            scope,
            mentions: vec![],
        })
    }

    pub fn token(&self) -> &Token<'s> {
        &self.tokens[self.at]
    }

    /// The `##` lines before the next token.
    pub(super) fn docs(&self) -> impl Iterator<Item = Span> {
        let from = &self.docs[self.docs.partition_point(|doc| doc.0 < self.at)..];
        from.iter().take_while(|doc| doc.0 == self.at).map(|doc| doc.1)
    }

    pub fn peek(&self) -> &Tok<'s> {
        &self.token().tok
    }

    pub fn peek_ahead(&self, by: usize) -> &Tok<'s> {
        self.tokens.get(self.at + by).map_or(&Tok::End, |token| &token.tok)
    }

    /// Whether the token so far ahead may carry on what came before it.
    pub(super) fn goes_on_at(&self, by: usize) -> bool {
        self.in_brackets || self.tokens.get(self.at + by).is_some_and(|it| !it.starts_line)
    }

    /// The span of the token just taken.
    pub fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    #[inline]
    pub(super) fn last_was(&self, sign: &str) -> bool {
        matches!(self.tokens[self.at.saturating_sub(1)].tok, Tok::Sign(found) if found == sign)
    }

    pub(super) fn last_was_in_inches(&self) -> bool {
        self.tokens[self.at.saturating_sub(1)].in_inches
    }

    /// Passes over an item of a game's text that is for the other reader.
    pub fn skip_item(&mut self) {
        self.advance();
        while !self.token().starts_item {
            self.advance();
        }
    }

    pub fn advance(&mut self) -> Span {
        let span = self.token().span;
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    /// Takes so many tokens as what they stand for.
    pub(super) fn take_as<T>(&mut self, tokens: usize, meaning: T) -> Parsed<T> {
        self.at = (self.at + tokens).min(self.tokens.len() - 1);
        Ok(meaning)
    }

    /// Whether the next token may carry on what came before it.
    pub fn line_goes_on(&self) -> bool {
        self.in_brackets || !self.token().starts_line
    }

    #[inline]
    pub fn is(&self, sign: &str) -> bool {
        matches!(self.peek(), Tok::Sign(found) if *found == sign)
    }

    #[inline]
    pub fn eat(&mut self, sign: &str) -> bool {
        let found = self.is(sign);
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, sign: &str) -> Parsed<Span> {
        if self.is(sign) { Ok(self.advance()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name<'s>> {
        match *self.peek() {
            Tok::Name(text) => Ok(Name { text, span: self.advance() }),
            Tok::Sign(word) if lexer::keyword(word).is_some() => Err(self
                .unexpected(what)
                .help(format!("`{word}` is a word of the language, so it cannot be a name"))),
            Tok::Dice(_) => {
                Err(self.unexpected(what).help("this reads as dice, so it cannot be a name"))
            }
            Tok::Number(_) => Err(self.doubt(2).unwrap_or_else(|| self.unexpected(what))),
            _ => Err(self.unexpected(what)),
        }
    }

    /// The error for a number so many tokens back, if it runs on as `1,5` or `30 cm` does.
    #[cold]
    pub(super) fn doubt(&self, back: usize) -> Option<Diagnostic> {
        let token = &self.tokens[self.at.checked_sub(back)?];
        lexer::doubt(self.source, token.span.range().start)
    }

    /// Says what should have come next, and what came instead.
    #[cold]
    pub fn unexpected(&self, what: &str) -> Diagnostic {
        let span = self.token().span;
        let found = match self.peek() {
            Tok::End => "the text ends".into(),
            _ => {
                format!("found `{}`", self.source.slice(span).chars().take(40).collect::<String>())
            }
        };
        self.source.error(span, format!("expected {what}, but {found}"))
    }

    /// As `unexpected`, for what follows a complete value, with advice on the usual slips.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        if let Some(error) = self.doubt(1) {
            return error;
        }
        let error = self.unexpected(what);
        let same_line = !self.token().starts_line;
        match self.peek() {
            Tok::Sign("=") => error.help("to compare two values, write `==`"),
            Tok::Sign("=>") if same_line => error.help("for \"at least\", write `>=`"),
            Tok::Sign("+") => error.help("a test such as `4+` belongs in `count(pool, 4+)`"),
            Tok::Sign("(") if same_line => error.help("to multiply, write `*`"),
            Tok::Compare(Compare::Greater) if self.source.slice(self.last_span()) == "<" => {
                error.help("for \"not equal\", write `!=`")
            }
            Tok::Dice(_) if same_line => {
                error.help("for a number of dice that is worked out, write `n of d6`")
            }
            Tok::Name("x" | "X") if same_line => error.help("to multiply, write `*`"),
            Tok::Name(word) if same_line => {
                match sandtable_text::closest(word, ["then", "else", "and", "or", "of"]) {
                    Some(near) => error.help(format!("did you mean `{near}`?")),
                    None => error,
                }
            }
            _ => error,
        }
    }

    #[cold]
    pub(super) fn too_deep(&self, span: Span) -> Diagnostic {
        self.source
            .error(span, "this is nested more than the limit of 200 deep")
            .help("each bracket, block and operator in a chain counts; name some parts with `let`")
    }

    /// Parses something one level further in.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        // One more than the limit leaves room for the body of the roll.
        if self.depth > NESTING {
            return Err(self.too_deep(self.last_span()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses what lies between a pair of brackets or braces.
    pub fn enclosed<T>(
        &mut self,
        (open, close): (&str, &str),
        lines_go_on: bool,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let opening = self.expect(open)?;
        let outer = std::mem::replace(&mut self.in_brackets, lines_go_on);
        let inside = self.nested(parse)?;
        self.in_brackets = outer;
        if *self.peek() == Tok::End {
            return Err(self.never_closed(opening, close));
        }
        self.expect(close)?;
        Ok(inside)
    }

    #[cold]
    fn never_closed(&self, opening: Span, close: &str) -> Diagnostic {
        let message = format!("this `{}` is never closed", self.source.slice(opening));
        self.source.error(opening, message).help(format!("add a `{close}`"))
    }

    /// Parses a list whose entries end with a comma, or with a line end where those count.
    pub fn list<T>(
        &mut self,
        pair: (&str, &str),
        lines_go_on: bool,
        mut entry: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.enclosed(pair, lines_go_on, |parser| {
            let closed = |parser: &Self| parser.is(pair.1) || *parser.peek() == Tok::End;
            let mut entries = Vec::with_capacity(2);
            while !closed(parser) {
                entries.push(entry(parser)?);
                if !parser.eat(",") && !closed(parser) && parser.line_goes_on() {
                    return Err(parser.expected(&format!("`,` or `{}`", pair.1)));
                }
            }
            Ok(entries)
        })
    }

    /// Checks that a statement or item stops here.
    pub fn end_of_statement(&mut self) -> Parsed<()> {
        if self.eat(";") || self.is("}") || self.token().starts_line {
            return Ok(());
        }
        Err(self.expected("the end of the line"))
    }
}
