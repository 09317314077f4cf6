//! The ruler: two halves to glue end to end and fold lengthwise, each with some of both faces.

use sandtable_engine::Scenario;
use sandtable_engine::sheet::{Line, Sheet, Span, Style};
use sandtable_text::Diagnostic;

use crate::fitting::{Parts, largest};
use crate::font::Fonts;
use crate::ink::{HEIGHT, INCH, Ink, Pen, TINT, WIDTH};
use crate::margins::{changes, foot};
use crate::scale::{DEPTH, Scale};
use crate::text::{Type, plain, strong};
use crate::{blocks, columns};

const FACE: f32 = 1.625 * INCH;
const TAB: f32 = 0.75 * INCH;

/// Each face of each half has two panels of text, so that none crosses the join.
const PANELS_A_FACE: usize = 4;
const PAD: f32 = 5.0;

/// The largest type, in tenths of a point.
const MOST: u16 = 90;

const KEY: &str = "P printed rule, R reported, H house rule; white on black: changed.";

const MAKING: [(&str, &str); 4] = [
    (
        "Print at 100%",
        ", or “actual size”, never “fit to page”. Each half must then be exactly $length.",
    ),
    ("Cut", " round both halves on the solid line, keeping the grey tab."),
    ("Glue", " the second half over the tab, with its left edge on the $last line."),
    (
        "Fold",
        " back along the dashed line, and glue the faces together. A strip of card between them makes it stiff.",
    ),
];

pub(crate) fn set(
    fonts: &Fonts,
    scenario: &Scenario,
    sheet: &Sheet,
) -> Result<(f32, Ink), Diagnostic> {
    let parts = Parts::of(scenario, sheet);
    let set = || {
        let (size, halves) = largest(MOST, |em| halves(Type { fonts, em }, scenario, sheet))?;
        let (small, page) = largest(MOST, |em| page(Type { fonts, em }, scenario, sheet, &halves))?;
        Some((size.min(small), page))
    };
    parts
        .might_fit()
        .then(set)
        .flatten()
        .ok_or_else(|| parts.too_long("on a ruler and its page, even in 6-point type"))
}

fn page(font: Type, scenario: &Scenario, sheet: &Sheet, halves: &Ink) -> Option<Ink> {
    let title = format!("{}: the ruler", scenario.title());
    let mut ink = Type { em: 14.0, ..font }.paragraph(&strong(&title), WIDTH);
    let scale = Scale::new(scenario.measure());
    let [length, last] = scale.half_in_words();
    for (nth, (verb, rest)) in (1..).zip(MAKING) {
        let rest = rest.replace("$length", length).replace("$last", last);
        let words =
            [Span::new(format!("{nth}. {verb}"), Style::Strong), Span::new(rest, Style::Plain)];
        ink.append(1.0, &font.paragraph(&words, WIDTH));
    }
    ink.place(((WIDTH - scale.length() - TAB) / 2.0, ink.height + 10.0), halves);
    if let Some(changes) = changes(font, &sheet.changes) {
        ink.append(10.0, &changes);
    }
    let foot = foot(Type { em: font.em.min(7.0), ..font }, scenario);
    let top = HEIGHT - foot.height;
    (ink.height + 4.0 <= top).then(|| {
        ink.place((0.0, top), &foot);
        ink
    })
}

fn halves(font: Type, scenario: &Scenario, sheet: &Sheet) -> Option<Ink> {
    let (panels, scale) = (panels(font, scenario, sheet)?, Scale::new(scenario.measure()));
    let mut ink = Ink::default();
    for half in 0..2 {
        let mut piece = Ink { height: 2.0 * FACE, ..Ink::default() };
        if half == 0 {
            piece.place((scale.length(), 0.0), &tab(font.fonts));
        }
        for face in 0..2 {
            let top = FACE * face as f32;
            piece.place((0.0, top), &scale.draw(font.fonts, half as i64, &sheet.distances, face));
            for nth in 0..2 {
                let panel = &panels[PANELS_A_FACE * face + 2 * half + nth];
                piece.place(
                    (scale.length() / 2.0 * nth as f32 + PAD, top + DEPTH + PAD / 2.0),
                    panel,
                );
            }
        }
        let length = scale.length() + if half == 0 { TAB } else { 0.0 };
        piece.line((0.0, FACE), (length, 0.0), Pen { dashed: true, ..Pen::black(0.4) });
        piece.frame((0.0, 0.0), (length, 2.0 * FACE), Pen::black(0.4));
        ink.append(if half == 0 { 0.0 } else { 14.0 }, &piece);
    }
    Some(ink)
}

/// The front's panels from left to right, and then the back's. The title opens the first, and the
/// key closes the last, since the rest of the page is thrown away.
fn panels(font: Type, scenario: &Scenario, sheet: &Sheet) -> Option<Vec<Ink>> {
    let (width, height) =
        (Scale::new(scenario.measure()).length() / 2.0 - 2.0 * PAD, FACE - DEPTH - 1.25 * PAD);
    let title = font.scaled(1.6).paragraph(&strong(scenario.title()), width);
    let key = Type { em: 6.0, ..font }.paragraph(&plain(KEY), width);
    let mut heights = [height; 2 * PANELS_A_FACE];
    heights[0] -= title.height;
    heights[2 * PANELS_A_FACE - 1] -= key.height + 1.0;
    let lines: Vec<Line> = sheet.bands.iter().flat_map(|band| band.lines.clone()).collect();
    let slices = blocks::slices(font, &lines, width);
    let mut panels = columns::fill(&slices, &heights).filter(|_| heights[0] >= 0.0)?;
    let first = std::mem::replace(&mut panels[0], title);
    panels[0].append(0.0, &first);
    panels.last_mut()?.place((0.0, height - key.height), &key);
    Some(panels)
}

fn tab(fonts: &Fonts) -> Ink {
    let mut ink = Ink::default();
    ink.fill((0.0, 0.0), (TAB, 2.0 * FACE), TINT);
    ink.line((0.0, 0.0), (0.0, 2.0 * FACE), Pen::black(0.4));
    let words = Type { fonts, em: 8.0 }.paragraph(&plain("Glue the second half here"), TAB - 14.0);
    for face in [0.5, 1.5] {
        ink.place((8.0, face * FACE - words.height / 2.0), &words);
    }
    ink
}
