//! The marks along half of a ruler's edge, in inches or centimetres.

use sandtable_engine::sheet::Span;
use sandtable_engine::{Measure, Unit};

use crate::font::Fonts;
use crate::ink::{INCH, Ink, Pen};
use crate::text::{Type, plain, strong};

/// How far the scale reaches in from the edge, in points.
pub(crate) const DEPTH: f32 = 17.0;

/// So many thousandths of an inch of the rules, and what they are.
pub(crate) type Distance = (i64, Vec<Span>);

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    measure: Measure,
    /// The units in each half, the points in a unit, and the marks in one.
    pub(crate) half: i64,
    unit: f32,
    marks: i64,
}

impl Scale {
    pub(crate) fn new(measure: Measure) -> Self {
        match measure.unit {
            Unit::Inches => Self { measure, half: 6, unit: INCH, marks: 8 },
            Unit::Cm => Self { measure, half: 16, unit: INCH / 2.54, marks: 10 },
        }
    }

    /// Of each half, in points.
    pub(crate) fn length(self) -> f32 {
        self.half as f32 * self.unit
    }

    /// How long a half is, and what its last line is called.
    pub(crate) fn half_in_words(self) -> [&'static str; 2] {
        match self.measure.unit {
            Unit::Inches => ["6 inches long, which is 152.4 mm", "6-inch"],
            Unit::Cm => ["16 cm long", "16 cm"],
        }
    }

    /// One half's marks, with each numeral and label just before its own. Where distances are equal,
    /// `face` chooses among their labels.
    pub(crate) fn draw(self, fonts: &Fonts, half: i64, distances: &[Distance], face: usize) -> Ink {
        // Labels that fall between the numerals need a row of their own.
        let is_roomy = self.measure.is_plain() && distances.iter().all(|it| it.0 % 1000 == 0);
        let (first, mut ink) = (half * self.half, Ink::default());
        for mark in 0..=self.marks * self.half {
            let (length, width) = match (mark % self.marks, is_roomy) {
                (0, true) => (DEPTH, 0.6),
                (0, false) => (9.5, 0.6),
                (part, _) if 2 * part == self.marks => (if is_roomy { 7.5 } else { 5.5 }, 0.45),
                (2 | 6, true) => (5.5, 0.35),
                _ => (3.5, 0.35),
            };
            let x = mark as f32 * self.unit / self.marks as f32;
            ink.line((x, 0.0), (0.0, length), Pen::black(width));
        }
        let mut sorted = Vec::from_iter(distances);
        sorted.sort_by_key(|it| it.0);
        let labels = sorted.chunk_by(|a, b| a.0 == b.0).map(|it| it.get(face).unwrap_or(&it[0]));
        let units =
            |mils: i64| (mils as f64 / 1000.0 * self.measure.per_inch()) as f32 - first as f32;
        let mut taken = 0.0;
        for nth in 1..=self.half {
            let (em, top, label_top) = if is_roomy { (11.0, 5.6, 8.6) } else { (6.5, 3.4, 10.0) };
            let numeral = Type { fonts, em }.line(&strong(&(first + nth).to_string()));
            let width = numeral.width + 1.8;
            for (mils, label) in labels.clone().filter(|it| units(it.0).ceil() as i64 == nth) {
                let label = Type { fonts, em: 6.5 }.line(&[&label[..], &plain(" ▸")].concat());
                let x = units(*mils) * self.unit;
                let left = x - label.width - 1.5 - if is_roomy { width } else { 0.0 };
                if left >= taken {
                    if !is_roomy {
                        ink.line((x, 9.5), (0.0, DEPTH - 9.5), Pen::black(0.6));
                    }
                    ink.place((left, label_top), &label.ink);
                    taken = if is_roomy { taken } else { x };
                }
            }
            ink.place((nth as f32 * self.unit - width, top), &numeral.ink);
        }
        ink
    }
}
