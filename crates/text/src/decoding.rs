//! From the bytes of a file to its text. Nothing else in Sandtable does this.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Diagnostic;

/// How files begin that are often taken for text.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"PK\x03\x04", "a word processor's document or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a Word document"),
    (b"%PDF-", "a PDF"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
];

static UNICODE: [&Encoding; 3] = [UTF_8, UTF_16BE, UTF_16LE];

/// Where the detector is to suppose that a file comes from: Europe, west or east. A few accents cannot
/// always tell one Latin code page from another, so the guess is given with the text.
const EUROPE: &[u8] = b"eu";

/// The text, with `\n` for every line end, and the code page that was guessed if it is not Unicode.
pub(crate) fn decode(
    name: &str,
    bytes: &[u8],
) -> Result<(String, Option<&'static str>), Diagnostic> {
    let refuse = |why: String| {
        Diagnostic::new(format!("{name} is not a plain text file: {why}")).help(
            "save it as plain text (UTF-8); in TextEdit, first choose Format > Make Plain Text",
        )
    };
    let start = bytes.trim_ascii_start();
    let begins =
        |mark: &[u8]| start.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(mark, _)| begins(mark)) {
        return Err(refuse(format!("it is {kind}")));
    }
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    let (text, encoding, damaged) = detector.guess(Some(EUROPE), true).decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line = |at: usize| text[..at].matches('\n').count() + 1;
    if let Some(line) = text.find('\0').map(line) {
        return Err(refuse(format!(
            "line {line} has bytes of zero, as UTF-32 has, or UTF-16 with no byte-order mark"
        )));
    }
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged).map(line) {
        Some(line) => {
            Err(refuse(format!("line {line} has bytes that are not {}", encoding.name())))
        }
        None => Ok((text, (!UNICODE.contains(&encoding)).then(|| encoding.name()))),
    }
}
