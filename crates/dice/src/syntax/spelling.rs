//! A roll word by word, to compare it with another or to quote it.

use std::ops::Range;

use super::lexer::{Tok, Token, tokens};
use crate::Program;

/// A name, a number, some dice or a sign, in the text of a roll.
#[derive(Clone, Debug)]
pub struct Word {
    /// The same for any two ways of writing it, such as `≥` and `>=`. A name or a bracket is itself.
    pub plain: String,
    /// Where it is written.
    pub span: Range<usize>,
    /// Whether it is the first on its line.
    pub starts_line: bool,
}

impl Program {
    /// The words of each roll, from its name to its last brace, with no comments.
    pub fn words(&self) -> Vec<Vec<Word>> {
        let tokens = tokens(&self.source).map(|(tokens, _)| tokens).unwrap_or_default();
        let from = |at| &tokens[tokens.partition_point(|token| token.span.range().start < at)..];
        self.signatures.iter().map(|roll| one_roll(from(roll.span.start))).collect()
    }
}

fn one_roll(tokens: &[Token]) -> Vec<Word> {
    let (mut words, mut depth) = (Vec::new(), 0);
    for Token { tok, span, starts_line, .. } in tokens {
        let plain = match tok {
            Tok::Name(text) => (*text).to_owned(),
            Tok::Sign(text) => (*text).to_owned(),
            // A message changes no result.
            Tok::Text(_) => "<Text>".to_owned(),
            other => format!("<{other:?}>"),
        };
        words.push(Word { plain, span: span.range(), starts_line: *starts_line });
        match tok {
            Tok::Sign("(" | "{") => depth += 1,
            Tok::Sign("}") if depth == 1 => break,
            Tok::Sign(")" | "}") => depth -= 1,
            _ => {}
        }
    }
    words
}
