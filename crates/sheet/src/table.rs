//! Tables, with columns as wide as their words need.

use sandtable_engine::sheet::{Line, Span, Style};

use crate::blocks::{GUTTER, stamp};
use crate::columns::Slice;
use crate::ink::{Ink, Pen, TINT};
use crate::text::{Type, words_of};

/// A table with more rows may run on into the next column, under its head again.
const MOST_UNBROKEN: usize = 16;

/// A column whose cells have no more characters is centred.
const SHORT: usize = 7;

/// At each side of a cell, in ems.
const PAD: f32 = 0.25;

struct Column {
    /// Of its words, without the padding.
    width: f32,
    is_centred: bool,
}

pub(crate) fn slices(font: Type, rows: &[Line], width: f32) -> Vec<Slice> {
    let bold = |cell: &Vec<Span>| vec![Span::new(words_of(cell), Style::Strong)];
    let mut cells: Vec<_> = rows.iter().map(|row| row.cells.clone()).collect();
    cells[0] = cells[0].iter().map(bold).collect();
    let gutter = GUTTER * font.em;
    let columns = measure(font, &cells, width - gutter);
    let mut slices: Vec<Slice> = Vec::new();
    for (at, (line, cells)) in rows.iter().zip(&cells).enumerate() {
        let (words, mut ink) = (row(font, cells, &columns), Ink::default());
        if at == 0 {
            ink.fill((gutter, 0.0), (width - gutter, words.height), TINT);
        }
        ink.place((0.0, 0.05 * font.em), &stamp(font, line.mark, line.changed));
        ink.place((gutter, 0.0), &words);
        ink.line((gutter, words.height), (width - gutter, 0.0), Pen::FAINT);
        let is_last = at + 1 == rows.len();
        ink.height += if is_last { 0.15 * font.em } else { 0.0 };
        let holds_next = !is_last && (rows.len() <= MOST_UNBROKEN || at < 2);
        let head = slices.first().map(|head| head.ink.clone());
        let gap = if at == 0 { 0.3 * font.em } else { 0.0 };
        slices.push(Slice { holds_next, head, ..Slice::new(ink, gap) });
    }
    slices
}

fn row(font: Type, cells: &[Vec<Span>], columns: &[Column]) -> Ink {
    let (mut ink, mut x) = (Ink::default(), PAD * font.em);
    for (cell, column) in cells.iter().zip(columns) {
        for (nth, set) in font.lines(cell, column.width).iter().enumerate() {
            let indent = if column.is_centred { (column.width - set.width) / 2.0 } else { 0.0 };
            ink.place((x + indent, 0.05 * font.em + font.leading() * nth as f32), &set.ink);
        }
        x += column.width + 2.0 * PAD * font.em;
    }
    ink.height += 0.05 * font.em;
    ink
}

fn measure(font: Type, rows: &[Vec<Vec<Span>>], width: f32) -> Vec<Column> {
    let count = rows.iter().map(Vec::len).max().unwrap_or_default();
    let cells = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let widest = |of: &dyn Fn(&[Span]) -> f32| {
        Vec::from_iter((0..count).map(|at| cells(at).map(|it| of(it)).fold(0.0, f32::max)))
    };
    let (least, most) = (widest(&|it| font.least_width(it)), widest(&|it| font.line(it).width));
    let widths = share(width - 2.0 * PAD * font.em * count as f32, &least, &most);
    let is_short = |at| cells(at).skip(1).all(|it| words_of(it).chars().count() <= SHORT);
    let column = |(at, width)| Column { width, is_centred: at > 0 && is_short(at) };
    widths.into_iter().enumerate().map(column).collect()
}

/// Gives each column what it wants if there is room. Otherwise the widest give way first, and a
/// word is broken only if the longest words do not fit side by side.
fn share(room: f32, least: &[f32], most: &[f32]) -> Vec<f32> {
    let spare = room - most.iter().sum::<f32>();
    if spare >= 0.0 {
        return most.iter().map(|width| width + spare / most.len() as f32).collect();
    }
    let keeps_words = least.iter().sum::<f32>() <= room;
    let capped = |cap: f32| {
        let each = least.iter().zip(most);
        each.map(move |(least, most)| most.min(if keeps_words { cap.max(*least) } else { cap }))
    };
    let (mut low, mut high) = (0.0, room);
    for _ in 0..20 {
        let cap = (low + high) / 2.0;
        *(if capped(cap).sum::<f32>() <= room { &mut low } else { &mut high }) = cap;
    }
    capped(low).collect()
}
