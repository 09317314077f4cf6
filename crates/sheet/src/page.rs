//! The rules sheet: a title, any changes, bands of columns, and a key.

use sandtable_engine::Scenario;
use sandtable_engine::sheet::{Band, Form, Line, Sheet};
use sandtable_text::Diagnostic;

use crate::blocks::heading;
use crate::fitting::{Parts, largest};
use crate::font::Fonts;
use crate::ink::{HEIGHT, Ink, WIDTH};
use crate::margins::{changes, foot, in_columns};
use crate::text::{Type, plain, strong};

/// The largest type, in tenths of a point.
const MOST: u16 = 105;

/// Rules that need more than one page are in type of so many points, on no more than so many pages.
const RUNNING: f32 = 7.5;
const MOST_PAGES: usize = 4;

/// Between bands, in ems: the least, and the most that is added to fill the page.
const GAP: (f32, f32) = (0.6, 0.8);

pub(crate) fn set(
    fonts: &Fonts,
    scenario: &Scenario,
    sheet: &Sheet,
) -> Result<(f32, Vec<Ink>), Diagnostic> {
    let mut parts = Parts::of(scenario, sheet);
    parts.add("summary", scenario.summary());
    let on_one = || {
        largest(MOST, |em| {
            Some(vec![page(Type { fonts, em }, scenario, &sheet.changes, &sheet.bands)?])
        })
    };
    let on_several = || Some((RUNNING, pages(Type { fonts, em: RUNNING }, scenario, sheet)?));
    let set = || on_one().or_else(on_several);
    parts.might_fit().then(set).flatten().ok_or_else(|| {
        parts.too_long(&format!("on one page, even in 6-point type, nor on {MOST_PAGES}"))
    })
}

/// Fills each page with as many whole chapters and tables as it will take.
fn pages(font: Type, scenario: &Scenario, sheet: &Sheet) -> Option<Vec<Ink>> {
    let (mut changes, mut bands) = (&sheet.changes[..], Vec::<Band>::new());
    let mut pages = vec![page(font, scenario, changes, &bands)?];
    for band in &sheet.bands {
        for (nth, lines) in band.lines.chunk_by(|_, next| next.form != Form::Heading).enumerate() {
            let alone =
                Band { title: band.title.clone(), columns: band.columns, lines: lines.to_vec() };
            match bands.last_mut().filter(|_| nth > 0) {
                Some(last) => last.lines.extend_from_slice(lines),
                None => bands.push(alone.clone()),
            }
            if let Some(fuller) = page(font, scenario, changes, &bands) {
                *pages.last_mut()? = fuller;
            } else {
                (changes, bands) = (&[], vec![alone]);
                pages.push(page(font, scenario, changes, &bands)?);
            }
        }
    }
    (pages.len() <= MOST_PAGES).then_some(pages)
}

fn page(font: Type, scenario: &Scenario, changed: &[Line], bands: &[Band]) -> Option<Ink> {
    let mut ink = head(font, scenario);
    let bands = bands.iter().map(|it| band(font, it));
    let bands: Vec<_> = changes(font, changed).into_iter().chain(bands).collect();
    let foot = foot(Type { em: font.em.min(7.0), ..font }, scenario);
    let gaps = bands.len() as f32 + 1.0;
    let room = HEIGHT - ink.height - foot.height - bands.iter().map(|it| it.height).sum::<f32>();
    if room < gaps * GAP.0 * font.em {
        return None;
    }
    let gap = (room / gaps).min((GAP.0 + GAP.1) * font.em);
    bands.iter().for_each(|band| ink.append(gap, band));
    ink.place((0.0, HEIGHT - foot.height), &foot);
    Some(ink)
}

/// The summary stands beside a title that leaves it room, and otherwise below.
fn head(font: Type, scenario: &Scenario) -> Ink {
    let (big, title) = (font.scaled(2.2), strong(scenario.title()));
    let (mut ink, indent) = (big.paragraph(&title, WIDTH), big.line(&title).width + 1.5 * font.em);
    let summary = plain(scenario.summary());
    if indent < 0.6 * WIDTH {
        let words = font.paragraph(&summary, WIDTH - indent);
        ink.place((indent, (ink.height - words.height).max(0.0) / 2.0), &words);
    } else if !scenario.summary().is_empty() {
        ink.append(0.0, &font.paragraph(&summary, WIDTH));
    }
    ink
}

fn band(font: Type, band: &Band) -> Ink {
    let columns = in_columns(font, &band.lines, band.columns, WIDTH);
    if band.title.is_empty() {
        return columns;
    }
    let mut ink = heading(font, &band.title, WIDTH);
    ink.append(0.25 * font.em, &columns);
    ink
}
