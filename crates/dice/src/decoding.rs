//! From the bytes of a file to its text. Nothing else in Sandtable does this.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// The text, with `\n` for every line end.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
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
    let (text, damaged) = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => UTF_16LE.decode_with_bom_removal(bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => UTF_16BE.decode_with_bom_removal(bytes),
        _ => (eight_bit(bytes).into(), false),
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|c| c == '\0' || damaged && c == char::REPLACEMENT_CHARACTER) {
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(refuse(format!("line {line} has bytes that are no letters")))
        }
        None => Ok(text),
    }
}

/// Each line and comment is taken alone, so that one added in an older editor does not garble the
/// accents of all the rest.
fn eight_bit(bytes: &[u8]) -> String {
    let parts = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let parts = parts.split_inclusive(|byte| b"\n\r#".contains(byte));
    let windows = |part| WINDOWS_1252.decode_without_bom_handling(part).0;
    parts.map(|part| str::from_utf8(part).map_or_else(|_| windows(part), Into::into)).collect()
}
