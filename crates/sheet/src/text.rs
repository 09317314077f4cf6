//! Words at one size, broken into lines.

use sandtable_engine::sheet::{Span, Style};

use crate::font::{Fonts, Weight};
use crate::ink::{BLACK, Ink, Shape, WHITE};

/// From one line to the next, in ems.
const LEADING: f32 = 1.17;

/// From the top of a line to its baseline, in ems.
const BASELINE: f32 = 0.88;

/// The black at each end of changed words, in ems.
const PAD: f32 = 0.16;

#[derive(Clone, Copy)]
struct Letter {
    letter: char,
    style: Style,
    width: f32,
}

/// One line of words.
pub(crate) struct Set {
    pub(crate) ink: Ink,
    pub(crate) width: f32,
}

/// The fonts at one size.
#[derive(Clone, Copy)]
pub(crate) struct Type<'a> {
    pub(crate) fonts: &'a Fonts,
    pub(crate) em: f32,
}

pub(crate) fn plain(text: &str) -> Vec<Span> {
    vec![Span::new(text, Style::Plain)]
}

pub(crate) fn strong(text: &str) -> Vec<Span> {
    vec![Span::new(text, Style::Strong)]
}

pub(crate) fn words_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

fn weight(style: Style) -> Weight {
    if style == Style::Plain { Weight::Regular } else { Weight::Bold }
}

impl Type<'_> {
    pub(crate) fn scaled(self, by: f32) -> Self {
        Self { em: self.em * by, ..self }
    }

    pub(crate) fn leading(self) -> f32 {
        self.em * LEADING
    }

    /// On one line, however long.
    pub(crate) fn line(self, spans: &[Span]) -> Set {
        self.draw(&self.letters(spans))
    }

    /// The width of its widest word.
    pub(crate) fn least_width(self, spans: &[Span]) -> f32 {
        let letters = self.letters(spans);
        letters.split(|it| it.letter == ' ').map(|word| self.draw(word).width).fold(0.0, f32::max)
    }

    /// Broken at spaces, or within a word that is wider than a line. There is at least one line.
    pub(crate) fn lines(self, spans: &[Span], width: f32) -> Vec<Set> {
        let letters = self.letters(spans);
        let (mut lines, mut rest) = (Vec::new(), &letters[..]);
        loop {
            let (line, after) = rest.split_at(self.break_at(rest, width));
            lines.push(self.draw(line));
            rest = &after[after.iter().take_while(|it| it.letter == ' ').count()..];
            if rest.is_empty() {
                return lines;
            }
        }
    }

    pub(crate) fn paragraph(self, spans: &[Span], width: f32) -> Ink {
        let mut ink = Ink::default();
        self.lines(spans, width).iter().for_each(|line| ink.append(0.0, &line.ink));
        ink
    }

    /// With one space between words, and none at either end.
    fn letters(self, spans: &[Span]) -> Vec<Letter> {
        let mut letters = Vec::<Letter>::new();
        for &Span { ref text, style, .. } in spans {
            for letter in self.fonts.printable(text, weight(style)).chars() {
                if letter != ' ' || letters.last().is_some_and(|it| it.letter != ' ') {
                    let width = self.em * self.fonts.of(weight(style)).width(letter);
                    letters.push(Letter { letter, style, width });
                }
            }
        }
        letters.pop_if(|it| it.letter == ' ');
        letters
    }

    fn break_at(self, letters: &[Letter], width: f32) -> usize {
        let (mut used, mut space, mut last) = (0.0, None, Style::Plain);
        for (at, it) in letters.iter().enumerate() {
            if it.letter == ' ' {
                space = Some(at);
            }
            let opens_pad = it.style == Style::Changed && last != Style::Changed;
            used += it.width + if opens_pad { 2.0 * PAD * self.em } else { 0.0 };
            // A cell that is as wide as its words must not break for a rounding error.
            if used > width + 0.01 {
                return space.unwrap_or(at.max(1));
            }
            last = it.style;
        }
        letters.len()
    }

    fn draw(self, letters: &[Letter]) -> Set {
        let (mut ink, mut x) = (Ink { height: self.leading(), ..Ink::default() }, 0.0);
        for run in letters.chunk_by(|a, b| a.style == b.style) {
            let is_changed = run[0].style == Style::Changed;
            let (pad, grey) = if is_changed { (PAD * self.em, WHITE) } else { (0.0, BLACK) };
            let width = run.iter().map(|it| it.width).sum::<f32>() + 2.0 * pad;
            if is_changed {
                ink.fill((x, 0.08 * self.em), (width, 1.04 * self.em), BLACK);
            }
            let text = run.iter().map(|it| it.letter).collect();
            let text = Shape::Text { text, size: self.em, weight: weight(run[0].style), grey };
            ink.shapes.push(((x + pad, BASELINE * self.em), text));
            x += width;
        }
        Set { ink, width: x }
    }
}
