//! What both kinds of page have around their rules: the list of changes, the key and the credit.

use sandtable_dice::Mark;
use sandtable_engine::Scenario;
use sandtable_engine::sheet::{Line, Span, Style};

use crate::blocks::{self, GUTTER, stamp};
use crate::columns::balance;
use crate::ink::{Ink, Pen, WIDTH};
use crate::text::{Type, plain, strong};

pub(crate) const CHANGES: &str = "House rules and changes";

/// Between columns, in points.
const ALLEY: f32 = 11.0;

/// Lines in columns that end level, with a rule between each two.
pub(crate) fn in_columns(font: Type, lines: &[Line], count: usize, width: f32) -> Ink {
    let pitch = (width + ALLEY) / count.max(1) as f32;
    let columns = balance(&blocks::slices(font, lines, pitch - ALLEY), count.max(1));
    let mut ink = Ink::default();
    for (at, column) in columns.iter().enumerate() {
        ink.place((pitch * at as f32, 0.0), column);
    }
    for at in (1..columns.len()).filter(|&at| columns[at].height > 0.0) {
        ink.line((pitch * at as f32 - ALLEY / 2.0, 0.0), (0.0, ink.height), Pen::FAINT);
    }
    ink
}

/// The changes in a heavy frame, if there are any.
pub(crate) fn changes(font: Type, lines: &[Line]) -> Option<Ink> {
    lines.first()?;
    let (pad, mut ink) = (0.5 * font.em, Ink::default());
    ink.place((pad, pad / 2.0), &font.scaled(1.16).line(&strong(CHANGES)).ink);
    ink.place((pad, ink.height + pad / 3.0), &in_columns(font, lines, 3, WIDTH - 2.0 * pad));
    ink.height += pad * 0.8;
    ink.frame((0.6, 0.0), (WIDTH - 1.2, ink.height), Pen::black(1.2));
    Some(ink)
}

/// What the marks mean, on one line.
pub(crate) fn key(font: Type) -> Ink {
    let entries = [
        (Mark::Printed, false, "printed in the game’s own rules"),
        (Mark::Reported, false, "reported from another account"),
        (Mark::House, false, "a house rule, in whole or in part"),
        (Mark::House, true, "white on black: changed for this game"),
    ];
    let (mut ink, mut x) = (Ink::default(), 0.0);
    for (mark, changed, words) in entries {
        let words = font.line(&plain(words));
        ink.place((x, 0.0), &stamp(font, Some(mark), changed));
        ink.place((x + GUTTER * font.em, 0.0), &words.ink);
        x += words.width + (GUTTER + 1.5) * font.em;
    }
    ink
}

/// The key and the credit. It is set last, so that it knows of any characters that were lacking.
pub(crate) fn foot(font: Type, scenario: &Scenario) -> Ink {
    let mut words = plain(&format!("{} Made with Sandtable.", scenario.credit()));
    font.line(&words);
    if !font.fonts.missing().is_empty() {
        let note = " A code such as [U+5175] stands for a character that this type lacks.";
        words.push(Span::new(note, Style::Strong));
    }
    let mut ink = Ink::default();
    ink.line((0.0, 0.0), (WIDTH, 0.0), Pen::black(0.6));
    ink.append(0.35 * font.em, &key(font));
    ink.append(0.1 * font.em, &font.paragraph(&words, WIDTH));
    ink
}
