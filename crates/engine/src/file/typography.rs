//! Undoes what text editors and web pages do to a TOML file.

/// The text with curly quotes round a value made straight, invisible spaces made plain, and lone
/// carriage returns made line ends. What is inside strings and comments is left alone. Every
/// character keeps its place, so that an error still points into the original.
pub(super) fn straightened(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        if let Some((inside, end)) = curly_string(rest) {
            let (open, close) = (first.len_utf8(), end.len_utf8());
            plain.push_str(&format!("{:>open$}{inside}{:<close$}", '"', '"'));
            rest = &rest[open + inside.len() + close..];
            continue;
        }
        let length = match first {
            '#' => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            '"' | '\'' => string_length(rest),
            _ => first.len_utf8(),
        };
        match first {
            '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{2060}' | '\u{feff}' => {
                plain.push_str(&" ".repeat(length))
            }
            _ => plain.push_str(&rest[..length]),
        }
        rest = &rest[length..];
    }
    if plain.contains('\n') { plain } else { plain.replace('\r', "\n") }
}

/// If the text begins with a curly quote that is closed on its line: what is inside, and the closer.
fn curly_string(text: &str) -> Option<(&str, char)> {
    let inside = text.strip_prefix(['“', '”'])?;
    let (length, end) = inside.char_indices().find(|(_, end)| "“”\"\r\n".contains(*end))?;
    (!end.is_control()).then_some((&inside[..length], end))
}

/// The length of the string that the text begins with; all of the text, if it is never closed.
fn string_length(text: &str) -> usize {
    let quote = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|&quote| text.starts_with(quote))
        .unwrap_or_default();
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < bytes.len() && !bytes[at..].starts_with(quote.as_bytes()) {
        at += if bytes[at] == b'\\' && quote.starts_with('"') { 2 } else { 1 };
    }
    (at + quote.len()).min(text.len())
}
