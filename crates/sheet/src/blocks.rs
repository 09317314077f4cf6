//! Headings, rules and lists, cut into slices that a column may break between.

use sandtable_dice::Mark;
use sandtable_engine::sheet::{Form, Line, Span, Style};

use crate::columns::Slice;
use crate::ink::{Ink, Pen, TINT};
use crate::table;
use crate::text::{Type, strong, words_of};

/// The room at the left for a mark or a tick box, in ems.
pub(crate) const GUTTER: f32 = 1.25;

/// Between one rule and the next, in ems.
const GAP: f32 = 0.22;

pub(crate) fn slices(font: Type, lines: &[Line], width: f32) -> Vec<Slice> {
    let runs = lines.chunk_by(|a, b| a.form == Form::Row && b.form == Form::Row);
    let mut slices: Vec<Slice> = Vec::new();
    let mut last = Form::Heading;
    for run in runs {
        let line = &run[0];
        let opens_listing = line.form == Form::Listing && last != Form::Listing;
        if let Some(head) = slices.last_mut().filter(|_| opens_listing) {
            head.holds_next = true;
        }
        last = line.form;
        match line.form {
            Form::Row => slices.extend(table::slices(font, run, width)),
            Form::Steps => slices.push(Slice::new(steps(font, line, width), 0.0)),
            Form::Heading => {
                let ink = heading(font, &words_of(&line.cells.concat()), width);
                let slice = Slice::new(ink, 0.65 * font.em);
                slices.push(Slice { holds_next: true, stretches: true, ..slice });
            }
            _ => slices.extend(paragraph(font, line, width)),
        }
    }
    slices
}

pub(crate) fn heading(font: Type, title: &str, width: f32) -> Ink {
    let mut ink = font.scaled(1.16).paragraph(&strong(title), width);
    ink.line((0.0, ink.height), (width, 0.0), Pen::black(0.6));
    ink.height += 0.1 * font.em;
    ink
}

/// A letter for the gutter: bold for a printed rule, and white on black for a changed one.
pub(crate) fn stamp(font: Type, mark: Option<Mark>, changed: bool) -> Ink {
    let mut ink = Ink::default();
    let (letter, style) = match mark {
        Some(Mark::Printed) => ("P", Style::Strong),
        Some(Mark::Reported) => ("R", Style::Plain),
        Some(_) => ("H", Style::Plain),
        None => return ink,
    };
    let (side, top) = (0.92 * font.em, 0.1 * font.em);
    match mark.filter(|_| !changed) {
        Some(Mark::Printed) => ink.frame((0.0, top), (side, side), Pen::black(0.5)),
        Some(Mark::Reported) => ink.fill((0.0, top), (side, side), TINT - 0.08),
        _ => {}
    }
    let style = if changed { Style::Changed } else { style };
    let set = font.scaled(0.85).line(&[Span::new(letter, style)]);
    ink.place(((side - set.width) / 2.0, 0.09 * font.em), &set.ink);
    ink
}

fn paragraph(font: Type, line: &Line, width: f32) -> Vec<Slice> {
    let (mut margin, gutter) = (stamp(font, line.mark, line.changed), GUTTER * font.em);
    if line.form == Form::Item {
        margin.frame((0.0, 0.16 * font.em), (0.8 * font.em, 0.8 * font.em), Pen::black(0.4));
    }
    let is_listing = line.form == Form::Listing;
    // A listing's lines hang, so that one which runs on is not taken for two.
    let hang = if is_listing { font.em } else { 0.0 };
    let sets = font.lines(&line.cells.concat(), width - gutter - hang);
    let slice = |(at, set): (usize, &crate::text::Set)| {
        let mut ink = if at == 0 { margin.clone() } else { Ink::default() };
        ink.place((gutter + if at == 0 { 0.0 } else { hang }, 0.0), &set.ink);
        if is_listing {
            ink.line((gutter / 2.0, 0.0), (0.0, ink.height), Pen::black(0.5));
        }
        let gap = if at == 0 && !is_listing { GAP * font.em } else { 0.0 };
        // Neither the first line of a rule nor its last is left alone in a column.
        let holds_next = at + 1 < sets.len() && (at == 0 || at + 2 == sets.len());
        Slice { holds_next, ..Slice::new(ink, gap) }
    };
    sets.iter().enumerate().map(slice).collect()
}

/// The steps of a turn, numbered, in a row of boxes.
fn steps(font: Type, line: &Line, width: f32) -> Ink {
    let (gutter, gap, pad) = (GUTTER * font.em, 0.3 * font.em, 0.35 * font.em);
    let each = (width - gutter + gap) / line.cells.len() as f32;
    let (big, indent) = (font.scaled(1.6), 1.15 * font.em);
    let words = |cell: &Vec<Span>| font.paragraph(cell, each - gap - 2.0 * pad - indent);
    let cells: Vec<_> = line.cells.iter().map(words).collect();
    let height = cells.iter().map(|it| it.height).fold(big.leading(), f32::max) + pad;
    let mut ink = Ink { height, ..Ink::default() };
    ink.place((0.0, (height - font.leading()) / 2.0), &stamp(font, line.mark, line.changed));
    for (at, cell) in cells.iter().enumerate() {
        let (x, number) = (gutter + each * at as f32, big.line(&strong(&(at + 1).to_string())));
        ink.fill((x, 0.0), (each - gap, height), TINT);
        ink.place((x + pad, (height - number.ink.height) / 2.0), &number.ink);
        ink.place((x + pad + indent, (height - cell.height) / 2.0), cell);
    }
    ink
}
