//! Blocks and statements.

use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::Stmt;
use crate::Diagnostic;
use crate::arithmetic::Binary;

const OPENERS: [&str; 6] = ["let", "if", "repeat", "while", "require", "return"];

impl<'s> Parser<'s> {
    pub(super) fn block(&mut self) -> Parsed<Vec<Stmt<'s>>> {
        self.block_with(|_| Ok(()))
    }

    /// A block that may have something else before its statements.
    pub(super) fn block_with(
        &mut self,
        heading: impl FnOnce(&mut Self) -> Parsed<()>,
    ) -> Parsed<Vec<Stmt<'s>>> {
        let opened = self.scope.open();
        let block = self.enclosed(("{", "}"), false, |parser| {
            heading(parser)?;
            let mut block = Vec::new();
            while !parser.is("}") && *parser.peek() != Tok::End {
                if !parser.eat(";") {
                    block.push(parser.statement()?);
                    parser.end_of_statement()?;
                }
            }
            Ok(block)
        });
        self.scope.close(opened);
        block
    }

    fn statement(&mut self) -> Parsed<Stmt<'s>> {
        match (self.peek(), self.peek_ahead(1)) {
            (Tok::Name(_), Tok::Sign("=" | "+=" | "-=")) => self.assignment(),
            (Tok::Name("for"), Tok::Name(_)) => self.go_through(),
            (Tok::Name("draw" | "deal"), Tok::Sign("(")) => self.expression().map(Stmt::Discard),
            (Tok::Name("given"), _) => {
                self.advance();
                self.expression().map(Stmt::Given)
            }
            (&Tok::Sign(word), _) if OPENERS.contains(&word) => {
                self.advance();
                match word {
                    "let" => self.declaration(),
                    "if" => self.ladder(),
                    "repeat" => Ok(Stmt::Repeat(self.expression()?, self.block()?)),
                    "while" => Ok(Stmt::While(self.asked()?, self.block()?)),
                    "require" => self.requirement(),
                    _ => self.result(),
                }
            }
            _ => Err(self.not_a_statement()),
        }
    }

    #[cold]
    fn not_a_statement(&self) -> Diagnostic {
        let error = self.unexpected("a statement");
        match (self.peek(), self.peek_ahead(1)) {
            (Tok::Name("roll" | "const" | "enum"), Tok::Name(_)) => {
                error.help("items cannot go inside a roll; is a `}` missing above?")
            }
            (Tok::Name("for"), _) => {
                error.help("loops are written `for n in 1..6 { }`, `repeat n { }` or `while c { }`")
            }
            (Tok::Name(_), Tok::Name("wants")) => {
                error.help("what the players want comes first in a roll, before any statement")
            }
            (Tok::Name("ask"), Tok::Name(_)) => {
                error.help("name the answer: `let answer = ask ...`")
            }
            (Tok::Name("elif" | "elseif" | "elsif"), _) => error.help("write `else if`"),
            (Tok::Sign("+" | "-" | "*" | "/" | "%" | "and" | "or" | "of") | Tok::Compare(_), _) => {
                error.help("to carry a line on, put the operator at the end of the line before")
            }
            (Tok::Name(word), _) if sandtable_text::closest(word, OPENERS).is_some() => {
                error.suggest(word, OPENERS)
            }
            _ => {
                error.help("to give a result, write `return` before it; to name one, `let name =`")
            }
        }
    }

    fn declaration(&mut self) -> Parsed<Stmt<'s>> {
        let name = self.name("a name")?;
        let is_typed = *self.peek_ahead(1) == Tok::Name("list") && self.eat(":");
        let ty = is_typed.then(|| self.type_name().map(Box::new)).transpose()?;
        if !self.eat("=") {
            return Err(self.unexpected("`=`").help("write `let name = value`"));
        }
        let value = self.asked()?;
        Ok(Stmt::Let(name, self.scope.declare(name.text), ty, value))
    }

    fn go_through(&mut self) -> Parsed<Stmt<'s>> {
        self.advance();
        let opened = self.scope.open();
        let heading = self.heading("for")?;
        let body = self.block()?;
        self.scope.close(opened);
        Ok(Stmt::For(Box::new(heading), body))
    }

    fn assignment(&mut self) -> Parsed<Stmt<'s>> {
        let name = self.name("a name")?;
        let op =
            [("+=", Binary::Add), ("-=", Binary::Subtract)].into_iter().find(|it| self.is(it.0));
        self.advance();
        let local = self.scope.find(name.text);
        if let Some(local) = local {
            self.scope.changed[local] = true;
        }
        Ok(Stmt::Assign(name, local, op.map(|it| it.1), self.asked()?))
    }

    /// The rungs are kept side by side, so a long ladder is no deeper than a short one.
    fn ladder(&mut self) -> Parsed<Stmt<'s>> {
        let mut rungs = Vec::new();
        loop {
            let condition = self.asked()?;
            if self.is("then") {
                return Err(self
                    .unexpected("`{`")
                    .help("write `if c { ... }` to do something, or `return if c then a else b`"));
            }
            rungs.push((condition, self.block()?));
            if !self.eat("else") {
                return Ok(Stmt::If(rungs, Vec::new()));
            }
            if !self.eat("if") {
                return Ok(Stmt::If(rungs, self.block()?));
            }
        }
    }

    fn requirement(&mut self) -> Parsed<Stmt<'s>> {
        let condition = self.expression()?;
        let help = "write `require condition, \"what is wrong otherwise\"`";
        self.expect(",").map_err(|error| error.help(help))?;
        let Tok::Text(message) = *self.peek() else {
            return Err(self.unexpected("a message in quotes").help(help));
        };
        self.take_as(1, Stmt::Require(condition, message))
    }

    fn result(&mut self) -> Parsed<Stmt<'s>> {
        if !self.line_goes_on() {
            return Err(self.source.error(self.last_span(), "`return` needs a value on its line"));
        }
        Ok(Stmt::Return(self.asked()?))
    }
}
