//! Keeps a stranger's scenario from driving the terminal that shows its words.

use std::io::{self, Write};

/// Passes UTF-8 on with a space for each control code but the line end.
pub(crate) struct Harmless<W> {
    out: W,
    /// Whether the last byte, held back, may begin one of the controls from U+0080 to U+009F.
    held: bool,
}

const LEAD: u8 = 0xc2;

impl<W> Harmless<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out, held: false }
    }
}

impl<W: Write> Write for Harmless<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut clean = Vec::with_capacity(bytes.len() + 1);
        for &byte in bytes {
            match (std::mem::replace(&mut self.held, byte == LEAD), byte) {
                (_, LEAD) => {}
                (true, ..0xa0) => clean.push(b' '),
                (true, _) => clean.extend([LEAD, byte]),
                (false, _) if byte.is_ascii_control() && byte != b'\n' => clean.push(b' '),
                (false, _) => clean.push(byte),
            }
        }
        self.out.write_all(&clean).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_spaces_wherever_the_writes_are_cut() {
        let text = "a\u{1b}[2J\u{9b}0m\r\u{7f}½ “é”\n";
        for size in 1..=text.len() {
            let mut harmless = Harmless::new(Vec::new());
            text.as_bytes().chunks(size).for_each(|part| harmless.write_all(part).unwrap());
            assert_eq!(String::from_utf8(harmless.out).unwrap(), "a [2J 0m  ½ “é”\n");
        }
    }
}
