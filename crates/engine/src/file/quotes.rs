//! Finds the end of a quoted text, whatever its quotes, and writes it as TOML would have it.

use sandtable_text::Diagnostic;
use sandtable_text::typography::{DOUBLE_QUOTES, SINGLE_QUOTES, after_spaces, is_line_end};

pub(super) fn is_quote(c: char) -> bool {
    DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c)
}

/// For text that begins with a quote: the strict string, and how many bytes it stands for; or else
/// an error, and how many bytes it is about. A string that is `alone` has only its line's end to
/// follow it.
pub(super) fn string(text: &str, alone: bool) -> Result<(String, usize), (usize, Diagnostic)> {
    let double = text.starts_with(DOUBLE_QUOTES);
    let quotes = if double { &DOUBLE_QUOTES[..] } else { &SINGLE_QUOTES[..] };
    let long = text.chars().take(3).filter(|c| quotes.contains(c)).count() == 3;
    let opening: usize = text.chars().take(if long { 3 } else { 1 }).map(char::len_utf8).sum();
    let quoted = Quoted { body: &text[opening..], quotes, double, alone };
    let end = match long {
        true => quoted.long_end(),
        false => quoted.strict_end(&text[..opening]).or_else(|| quoted.loose_end()),
    };
    let Some((inside, closing)) = end else {
        let error = Diagnostic::new("this text has no closing quote, or more follows it")
            .help("end it with the quote that it begins with, and put a comma between two texts")
            .help(
                "for a quote inside it, write `\\\"`; for several lines, put `\"\"\"` at each end",
            );
        return Err((text.find(['\n', '\r']).unwrap_or(text.len()), error));
    };
    let inside_text = &quoted.body[..inside];
    // French sets its quotes off with spaces.
    let inside_text = if text.starts_with('«') { inside_text.trim() } else { inside_text };
    let fence = if long { "\"\"\"" } else { "\"" };
    Ok((format!("{fence}{}{fence}", escaped(inside_text, double)), opening + inside + closing))
}

struct Quoted<'a> {
    /// All that follows the opening quotes.
    body: &'a str,
    /// The quotes that are of the same kind as those.
    quotes: &'a [char],
    /// Only in double quotes does a backslash escape.
    double: bool,
    alone: bool,
}

/// How many bytes are inside the quotes, and how many close them.
type End = Option<(usize, usize)>;

impl Quoted<'_> {
    /// Each character with its place, but for backslashes and what they escape.
    fn unescaped(&self) -> impl Iterator<Item = (usize, char)> {
        let mut escaping = false;
        self.body.char_indices().filter(move |&(_, c)| {
            let escaped = escaping;
            escaping = self.double && !escaped && c == '\\';
            !escaped && !escaping || c == '\n'
        })
    }

    fn quotes_on_line(&self) -> impl Iterator<Item = (usize, char)> {
        let line = self.unescaped().take_while(|&(_, c)| c != '\n' && c != '\r');
        line.filter(|(_, c)| self.quotes.contains(c))
    }

    /// Whether what follows a place can follow a string.
    fn can_end(&self, at: usize) -> bool {
        let next = after_spaces(&self.body[at..]).chars().next();
        next.is_none_or(|c| is_line_end(c) || c == '#' || !self.alone && ",]}=.".contains(c))
    }

    /// Where TOML itself ends the string, if it can end there.
    fn strict_end(&self, opening: &str) -> End {
        let opening = opening.chars().next().filter(char::is_ascii)?;
        let (at, _) = self.quotes_on_line().find(|&(_, c)| c == opening)?;
        self.can_end(at + 1).then_some((at, 1))
    }

    /// Passes over inch marks, apostrophes and pairs of curly quotes. Any other quote on the way
    /// means that one has been lost, and to go on would swallow the next key or the next text.
    fn loose_end(&self) -> End {
        let mut in_pair = false;
        for (at, quote) in self.quotes_on_line() {
            let (before, end) = (self.body[..at].chars().next_back(), at + quote.len_utf8());
            if in_pair && !quote.is_ascii() {
                in_pair = false;
            } else if self.can_end(end) {
                return Some((at, quote.len_utf8()));
            } else if quote == '“' && before.is_none_or(|c| !c.is_ascii_digit()) {
                in_pair = true;
            } else if !before?.is_ascii_digit() && (self.double || !before?.is_alphabetic()) {
                return None;
            }
        }
        None
    }

    /// The last three of the first run of quotes that can end it.
    fn long_end(&self) -> End {
        let mut run: Vec<(usize, char)> = Vec::new();
        for (at, c) in self.unescaped().filter(|(_, c)| self.quotes.contains(c)) {
            if run.last().is_some_and(|&(last, quote)| last + quote.len_utf8() < at) {
                run.clear();
            }
            run.push((at, c));
            let end = at + c.len_utf8();
            if let [.., (first, _), _, _] = run[..]
                && !self.body[end..].starts_with(self.quotes)
            {
                if self.can_end(end) {
                    return Some((first, end - first));
                }
                if run.iter().all(|(_, quote)| quote.is_ascii()) {
                    return None;
                }
            }
        }
        None
    }
}

/// The inside of a string, fit to stand between straight double quotes.
fn escaped(inside: &str, has_escapes: bool) -> String {
    let (mut strict, mut chars) = (String::new(), inside.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' if has_escapes => {
                strict.push('\\');
                strict
                    .extend(chars.next().map(|c| if DOUBLE_QUOTES.contains(&c) { '"' } else { c }));
            }
            '\\' | '"' => strict.extend(['\\', c]),
            _ => strict.push(c),
        }
    }
    strict.replace("\r\n", "\n").replace('\r', "\n")
}
