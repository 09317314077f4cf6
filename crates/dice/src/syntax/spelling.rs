//! A roll word by word, to compare it with another or to quote it.

use std::ops::Range;

use super::lexer::{Tok, Token, tokens};
use super::parts;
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
        let tokens = self.tokens();
        let from = |at| &tokens[tokens.partition_point(|token| token.span.range().start < at)..];
        self.rolls().map(|roll| one_roll(from(self.signature(roll).span.start))).collect()
    }

    /// Whether two games, with all that they use, differ only in comments, layout, consts and rolls.
    pub fn has_the_game_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|program| {
            let (mut depth, mut is_dice) = (0, false);
            program.tokens().into_iter().filter_map(move |Token { tok, starts_line, .. }| {
                match tok {
                    Tok::Name("const" | "roll") if starts_line && depth == 0 => is_dice = true,
                    Tok::Name(word)
                        if starts_line
                            && depth == 0
                            && !["else", "then", "and", "or"].contains(&word) =>
                    {
                        is_dice = false
                    }
                    Tok::Sign("(" | "{") => depth += 1,
                    Tok::Sign(")" | "}") => depth -= 1,
                    _ => {}
                }
                (!is_dice).then_some(tok)
            })
        });
        ours.eq(theirs)
    }

    fn tokens(&self) -> Vec<Token<'_>> {
        let mut parts = Vec::from_iter(parts(&self.source));
        parts.sort_by_key(|part| part.span.range().start);
        let lexed = parts.iter().filter_map(|it| tokens(&self.source, it.span, it.dialect).ok());
        lexed.flat_map(|(tokens, _)| tokens).collect()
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
