//! Words in quotes, such as the message of a `require`.

use sandtable_text::typography::{DOUBLE_QUOTES, after_spaces, is_line_end};

use super::lexer::{Lexer, Tok};
use crate::Diagnostic;

/// Reads from the opening quote on.
pub(super) fn read<'s>(lexer: &mut Lexer<'s>, opening: char) -> Result<Tok<'s>, Diagnostic> {
    let start = lexer.at;
    lexer.at += opening.len_utf8();
    let rest = lexer.rest();
    // Straight quotes may enclose curly ones; failing that, any kind closes any other.
    let straight = (opening == '"').then(|| closer(rest, &['"'])).flatten();
    // In a game more may follow the words, as in `example "hits on 4" {`.
    let last = || {
        let line = rest.split(is_line_end).next().filter(|_| lexer.in_game)?;
        line.char_indices().rfind(|(_, c)| DOUBLE_QUOTES.contains(c))
    };
    let closing = straight.or_else(|| closer(rest, &DOUBLE_QUOTES)).or_else(last);
    let Some((length, closing)) = closing else {
        lexer.take_while(|c| !is_line_end(c));
        return Err(lexer
            .error(start, "this message has no closing quote")
            .help("end it with `\"` on the same line"));
    };
    lexer.at += length + closing.len_utf8();
    Ok(Tok::Text(&rest[..length]))
}

/// The first of these quotes on the line that is not an inch mark: one after a digit is, unless the
/// statement ends there.
fn closer(text: &str, quotes: &[char]) -> Option<(usize, char)> {
    let is_inch_mark = |at: usize, quote: char| {
        let next = || after_spaces(&text[at + quote.len_utf8()..]).chars().next();
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && next().is_some_and(|next| !is_line_end(next) && !"#;}".contains(next))
    };
    let mut line = text.char_indices().take_while(|&(_, c)| !is_line_end(c));
    line.find(|&(at, c)| quotes.contains(&c) && !is_inch_mark(at, c))
}
