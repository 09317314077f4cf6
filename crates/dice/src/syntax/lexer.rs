//! Splits text into tokens, taking it as word processors and web pages leave it.

use sandtable_text::Span;
use sandtable_text::typography::{
    DOUBLE_QUOTES, FENCE_ADVICE, MINUSES, Takes, doubtful_number, has_thousands_comma, inch_mark,
    is_line_end, is_name_part, is_space, length,
};

use super::tree::Dice;
use super::{Dialect, message, notation};
use crate::arithmetic::Compare;
use crate::{Diagnostic, Source};

#[derive(Clone, Debug, PartialEq)]
pub enum Tok<'s> {
    Number(i64),
    /// In thousandths of an inch. Only a game has these, and a const that is not whole.
    Length(i64),
    Dice(Box<Dice>),
    Name(&'s str),
    Text(&'s str),
    Compare(Compare),
    /// A keyword or punctuation, in its plain spelling.
    Sign(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'s> {
    pub tok: Tok<'s>,
    pub span: Span,
    pub starts_line: bool,
    /// Whether it is a word that stands where an item would begin.
    pub starts_item: bool,
    /// Whether an inch mark follows it, as in `2d6"`.
    pub(super) in_inches: bool,
}

/// Each `##` line without its hashes, after the index of the token that follows it.
pub(super) type Docs = Vec<(usize, Span)>;

/// `const`, `enum` and `roll` are not among these, so that `let roll = d6` is allowed.
pub(super) fn keyword(word: &str) -> Option<&'static str> {
    Some(match word {
        "let" => "let",
        "if" => "if",
        "then" => "then",
        "else" => "else",
        "match" => "match",
        "repeat" => "repeat",
        "while" => "while",
        "require" => "require",
        "return" => "return",
        "and" => "and",
        "or" => "or",
        "not" => "not",
        "of" => "of",
        "true" => "true",
        "false" => "false",
        _ => return None,
    })
}

const SIGNS: [&str; 19] = [
    "=>", "..", "(", ")", "{", "}", ",", ";", ":", ".", "|", "=", "+", "-", "*", "/", "%", "[", "]",
];

const LOOKALIKES: [(char, &str); 6] =
    [('×', "*"), ('✕', "*"), ('∗', "*"), ('÷', "/"), ('⇒', "=>"), ('…', "..")];

const COMPARISONS: [(&str, Compare); 11] = [
    ("==", Compare::Equal),
    ("!=", Compare::NotEqual),
    ("≠", Compare::NotEqual),
    ("<=", Compare::AtMost),
    ("≤", Compare::AtMost),
    ("⩽", Compare::AtMost),
    (">=", Compare::AtLeast),
    ("≥", Compare::AtLeast),
    ("⩾", Compare::AtLeast),
    ("<", Compare::Less),
    (">", Compare::Greater),
];

pub(super) struct Lexer<'s> {
    pub(super) source: &'s Source,
    /// As far as it is to be read.
    text: &'s str,
    pub(super) at: usize,
    /// Whether this is an item that only a game has, or a game's const.
    pub(super) in_game: bool,
}

pub(super) fn tokens(
    source: &Source,
    within: Span,
    dialect: Dialect,
) -> Result<(Vec<Token<'_>>, Docs), Diagnostic> {
    source.check_size()?;
    let (text, at) = (&source.whole()[..within.range().end], within.range().start);
    let mut lexer = Lexer { source, text, at, in_game: dialect == Dialect::Phrase };
    let mut tokens: Vec<Token> = Vec::with_capacity(within.range().len() / 4 + 2);
    let (mut docs, mut depth) = (Docs::new(), 0);
    loop {
        let after_last = lexer.at;
        let starts_line = lexer.skip_space(tokens.is_empty(), |it| docs.push((tokens.len(), it)));
        let start = lexer.at;
        let Some(first) = lexer.rest().chars().next() else {
            let (tok, span) = (Tok::End, Span::new(after_last, after_last));
            tokens.push(Token {
                tok,
                span,
                starts_line: true,
                starts_item: true,
                in_inches: false,
            });
            return Ok((tokens, docs));
        };
        let fraction = (first.is_ascii_digit() && !lexer.in_game && ends_a_const(&tokens))
            .then(|| lexer.fraction());
        let tok = fraction.flatten().map_or_else(|| lexer.token(first), Ok)?;
        // In a roll lengths are in inches, so the mark in `12"` or `2d6"` adds nothing.
        let takes_mark = matches!(tok, Tok::Number(_) | Tok::Dice(_) | Tok::Sign(")"));
        let is_plain = matches!(
            lexer.rest().as_bytes(),
            [b'\n' | b')' | b',' | b'.', ..] | [b' ', b'('..=b'~', ..]
        );
        let mark = if takes_mark && !is_plain { inch_mark(lexer.rest()) } else { 0 };
        lexer.at += mark;
        let mut starts_item = false;
        match tok {
            _ if dialect != Dialect::Game => {}
            Tok::Sign("(" | "{" | "[") => depth += 1,
            Tok::Sign(")" | "}" | "]") => depth -= 1,
            Tok::Name(word) if depth <= 0 && ends_item(tokens.last(), starts_line) => {
                (starts_item, lexer.in_game) = (true, !matches!(word, "roll" | "enum"));
            }
            _ => {}
        }
        let span = Span::new(start, lexer.at);
        tokens.push(Token { tok, span, starts_line, starts_item, in_inches: mark > 0 });
    }
}

/// Whether the next token is a const's value.
fn ends_a_const(tokens: &[Token]) -> bool {
    matches!(tokens.last(), Some(Token { tok: Tok::Sign("="), .. }))
        && tokens
            .iter()
            .rfind(|it| it.starts_line)
            .is_some_and(|it| matches!(it.tok, Tok::Name("const") | Tok::Sign("const")))
}

/// Whether an item can stop after this token, outside all brackets.
fn ends_item(last: Option<&Token>, line_ends: bool) -> bool {
    last.is_none_or(|last| match last.tok {
        Tok::Sign(";") => true,
        Tok::Sign(sign) => line_ends && matches!(sign, ")" | "}" | "]" | "true" | "false"),
        Tok::Compare(_) => false,
        _ => line_ends && !last.starts_item,
    })
}

/// The error for a number at `start` that is written as `1,5` or `30cm` is, if there is one.
pub(crate) fn doubt(source: &Source, start: usize) -> Option<Diagnostic> {
    let (length, error) = doubtful_number(&source.whole()[start..], Takes::WholeNumbers)?;
    Some(error.at(source, start..start + length))
}

impl<'s> Lexer<'s> {
    pub(super) fn rest(&self) -> &'s str {
        &self.text[self.at..]
    }

    #[inline]
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let head = self.text.as_bytes().get(self.at..self.at + text.len());
        let found = head.is_some_and(|head| head.eq_ignore_ascii_case(text.as_bytes()));
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub(super) fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        // Nearly all text is ASCII, which needs no decoding.
        let plain = rest.bytes().take_while(|&byte| byte.is_ascii() && keep(byte.into())).count();
        let length = rest[plain..].find(|c| !keep(c)).map_or(rest.len(), |more| plain + more);
        self.at += length;
        &rest[..length]
    }

    /// An error about the text from `start` to here.
    pub(super) fn error(&self, start: usize, message: impl Into<String>) -> Diagnostic {
        self.source.error(Span::new(start, self.at), message)
    }

    /// Skips to the next token, passing on its `##` lines and telling whether it starts a line.
    fn skip_space(&mut self, is_first: bool, mut doc: impl FnMut(Span)) -> bool {
        let bytes = self.text.as_bytes();
        let mut starts_line = is_first;
        let mut after_opening = bytes[..self.at].last() == Some(&b'(');
        loop {
            match bytes.get(self.at) {
                Some(b' ') => self.at += 1,
                Some(b'\n') => (self.at, starts_line) = (self.at + 1, true),
                Some(b'#') => {
                    let (hashes, start) = (self.take_while(|c| c == '#').len(), self.at);
                    self.at +=
                        bytes[start..].iter().take_while(|it| (b' '..=b'~').contains(it)).count();
                    self.take_while(|c| !is_line_end(c));
                    // A remark at the end of a line is about that line, not about what follows.
                    if hashes == 2 && (starts_line || after_opening) {
                        doc(Span::new(start, self.at));
                    }
                    after_opening = false;
                }
                Some(b'!'..=b'~') | None => return starts_line,
                Some(_) => match self.take_while(is_space) {
                    "" => return starts_line,
                    space => starts_line |= space.contains(is_line_end),
                },
            }
        }
    }

    fn token(&mut self, first: char) -> Result<Tok<'s>, Diagnostic> {
        if let Some(sign) = self.lone_sign() {
            self.at += sign.len();
            return Ok(Tok::Sign(sign));
        }
        if self.in_game
            && let Some((bytes, mils)) = length(self.rest())
        {
            self.at += bytes;
            return Ok(Tok::Length(mils));
        }
        if first.is_ascii_digit() {
            return self.number_or_dice();
        }
        if matches!(first, 'd' | 'D') && notation::starts_die(self.rest()) {
            return notation::dice(self, self.at, None);
        }
        if first.is_alphabetic() || first == '_' {
            let word = self.word();
            return Ok(keyword(word).map_or(Tok::Name(word), Tok::Sign));
        }
        if DOUBLE_QUOTES.contains(&first) {
            return message::read(self, first);
        }
        if let Some(compare) = self.comparison() {
            return Ok(Tok::Compare(compare));
        }
        self.sign(first)
    }

    /// A length that is no whole number of inches, and is all that is left of its line.
    fn fraction(&mut self) -> Option<Tok<'s>> {
        let (bytes, mils) = length(self.rest()).filter(|it| it.1 % 1000 != 0)?;
        let after = self.rest()[bytes..].trim_start_matches([' ', '\t']);
        after.chars().next().is_none_or(|it| it == '#' || is_line_end(it)).then(|| {
            self.at += bytes;
            Tok::Length(mils)
        })
    }

    fn word(&mut self) -> &'s str {
        let (start, bytes) = (self.at, self.text.as_bytes());
        while let Some(b'a'..=b'z' | b'_') = bytes.get(self.at) {
            self.at += 1;
        }
        if !matches!(bytes.get(self.at), Some(b' '..=b'/' | b'\n' | b':')) {
            self.take_while(is_name_part);
        }
        &self.text[start..self.at]
    }

    /// Finds most signs at a glance, so that they need not be tried against each longer one.
    fn lone_sign(&self) -> Option<&'static str> {
        Some(match self.rest().as_bytes() {
            [b'(', ..] => "(",
            [b')', ..] => ")",
            [b'{', ..] => "{",
            [b'}', ..] => "}",
            [b',', ..] => ",",
            [b':', ..] => ":",
            [b'=', b' ', ..] => "=",
            [b'+', b' ', ..] => "+",
            [b'-', b' ', ..] => "-",
            [b'/', b' ', ..] => "/",
            [b'*', b' ', ..] => "*",
            [b'.', b'.', b'0'..=b'9', ..] => "..",
            [b'+', b')' | b',', ..] => "+",
            _ => return None,
        })
    }

    pub(super) fn comparison(&mut self) -> Option<Compare> {
        COMPARISONS.iter().find(|(text, _)| self.eat(text)).map(|&(_, compare)| compare)
    }

    pub(super) fn number(&mut self) -> Result<Option<i64>, Diagnostic> {
        let start = self.at;
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return Ok(None);
        }
        digits.parse().map(Some).map_err(|_| {
            self.error(start, "this number is too large")
                .help(format!("the largest is {}", i64::MAX))
        })
    }

    fn number_or_dice(&mut self) -> Result<Tok<'s>, Diagnostic> {
        let start = self.at;
        let number = self.number()?.unwrap_or_default();
        let rest = self.rest();
        if let [b' ' | b'\n' | b')' | b'+', ..] | [b'.', b'.', ..] = rest.as_bytes() {
            return Ok(Tok::Number(number));
        }
        if notation::starts_die(rest) {
            return notation::dice(self, start, Some(number));
        }
        // After a space or a comma, only the parser can tell whether a number has really ended.
        let runs_on = rest.starts_with(|c| is_name_part(c) || ".'’′°".contains(c));
        if (runs_on || has_thousands_comma(&self.text[start..]))
            && let Some(error) = doubt(self.source, start)
        {
            return Err(error);
        }
        if rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            self.take_while(|c| c == '.' || c.is_ascii_digit());
            return Err(self
                .error(start, "numbers here are whole")
                .help("multiply first and then divide: one and a half times `x` is `x * 3 / 2`"));
        }
        if rest.starts_with(is_name_part) && !rest.starts_with("d(") && !rest.starts_with("D(") {
            let word = self.take_while(is_name_part);
            return Err(self.error(start, "this is neither a number, a name nor dice").help(
                if word.starts_with(['d', 'D']) {
                    "dice need their sides, as in `3d6`; make special dice with `3 of pick(-1, 0, 1)`"
                } else {
                    "a name cannot start with a digit; to multiply, write `*`"
                },
            ));
        }
        Ok(Tok::Number(number))
    }

    fn sign(&mut self, first: char) -> Result<Tok<'s>, Diagnostic> {
        let start = self.at;
        let is_minus = first == '-' || MINUSES.contains(&first);
        if (is_minus || first == '+') && self.rest()[first.len_utf8()..].starts_with('=') {
            self.at += first.len_utf8() + 1;
            return Ok(Tok::Sign(if is_minus { "-=" } else { "+=" }));
        }
        let foreign = [
            ("&&", "write `and`"),
            ("||", "write `or`"),
            ("//", "a comment starts with `#`, and `/` already rounds down"),
            ("/*", "a comment starts with `#`"),
            ("->", "the arms of a `match` use `=>`"),
            ("=<", "write `<=`"),
            ("..=", "write `..`, which includes both ends"),
            ("*=", "write it out, as in `x = x * 2`"),
        ];
        if let Some((text, help)) = foreign.iter().find(|(text, _)| self.eat(text)) {
            return Err(self.error(start, format!("`{text}` has no meaning here")).help(*help));
        }
        if let Some(sign) = SIGNS.iter().find(|sign| self.eat(sign)) {
            return Ok(Tok::Sign(sign));
        }
        self.at += first.len_utf8();
        if MINUSES.contains(&first) {
            return Ok(Tok::Sign("-"));
        }
        if let Some((_, sign)) = LOOKALIKES.iter().find(|(lookalike, _)| *lookalike == first) {
            return Ok(Tok::Sign(sign));
        }
        let shown = first.escape_debug().to_string().replace("\\'", "'");
        let error = self.error(start, format!("`{shown}` has no meaning here"));
        Err(match first {
            '!' => error.help("write `not` for the opposite, or `explode(pool, test)` to explode"),
            '`' => error.help(FENCE_ADVICE),
            '½' => error.help("for half a die, rounded up, write `1/2d6`"),
            '&' => error.help("write `and`"),
            '\'' | '‘' | '’' => error.help("a message goes in double quotes"),
            '?' | '\u{fffd}' => error.help(
                "an editor may have put this for a sign that it could not save; type the sign again",
            ),
            _ if self.text[..start].ends_with(['â', 'Ã', 'Â', 'ï']) => error.help(
                "an editor has read UTF-8 as another encoding and saved it so; type the sign again",
            ),
            _ => error,
        })
    }
}
