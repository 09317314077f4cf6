//! Six inches of a ruler's edge.

use sandtable_engine::sheet::Span;

use crate::font::Fonts;
use crate::ink::{INCH, Ink, Pen};
use crate::text::{Type, plain, strong};

/// The inches in each half of the ruler.
pub(crate) const HALF: i64 = 6;

/// How far the scale reaches in from the edge, in points.
pub(crate) const DEPTH: f32 = 17.0;

pub(crate) type Distance = (i64, Vec<Span>);

/// Marks at every eighth from inch `first` on, with each numeral and label just before its mark.
/// Where distances are equal, `face` chooses among their labels.
pub(crate) fn scale(fonts: &Fonts, first: i64, distances: &[Distance], face: usize) -> Ink {
    let mut ink = Ink::default();
    for eighth in 0..=8 * HALF {
        let (length, width) = match eighth % 8 {
            0 => (DEPTH, 0.6),
            4 => (7.5, 0.45),
            2 | 6 => (5.5, 0.35),
            _ => (3.5, 0.35),
        };
        ink.line((eighth as f32 * INCH / 8.0, 0.0), (0.0, length), Pen::black(width));
    }
    for inch in first + 1..=first + HALF {
        let numeral = Type { fonts, em: 11.0 }.line(&strong(&inch.to_string()));
        let x = (inch - first) as f32 * INCH - numeral.width - 1.8;
        let labels: Vec<_> = distances.iter().filter(|it| it.0 == inch).collect();
        if let Some((_, label)) = labels.get(face).or(labels.first()) {
            let label = Type { fonts, em: 6.5 }.line(&[&label[..], &plain(" ▸")].concat());
            ink.place((x - label.width - 1.5, 8.6), &label.ink);
        }
        ink.place((x, 5.6), &numeral.ink);
    }
    ink
}
