//! Every piece's name and marks, each put where it hides no piece and no other words.
//!
//! All the names are placed first. A name then moves, if it must, to make room for its marks.
//! Everything here is in pixels.

use sandtable_engine::scene::{Piece, Symbol};
use sandtable_table::Angle;

use super::frame::{self, Frame};
use super::patch::{Patch, Spot, between};
use super::{Map, guides, lettering, pieces, units};
use crate::draw;
use crate::svg::{INK, Svg, text_width};

/// Where a label is tried, in degrees from north: below, above, beside, and then between those.
const BEARINGS: [f64; 12] = [180., 0., 90., 270., 150., 210., 30., 330., 120., 240., 60., 300.];
/// How far it may stand off. One that does has a line to its piece.
const GAPS: [f64; 4] = [0.0, 16.0, 34.0, 56.0];
/// Wider words than this would be taken for those of several pieces.
const WIDEST: f64 = 460.0;
const MARKS_SCALE: f64 = 0.85;
const LEADING: f64 = 1.2;
pub(super) const BETWEEN_MARKS: &str = " · ";

struct Label {
    words: Patch,
    /// From the piece's edge to the words, if they might be taken for another's.
    line: Option<[Spot; 2]>,
    has_marks: bool,
}

impl Label {
    fn patches(&self) -> impl Iterator<Item = Patch> {
        [self.words].into_iter().chain(self.line.map(Patch::along))
    }
}

struct Layout<'a> {
    pieces: Vec<&'a Piece>,
    /// What each piece covers, and then its flag does, if it has one.
    bodies: Vec<(Patch, Option<Patch>)>,
    /// The names of places.
    places: Vec<Patch>,
    labels: Vec<Option<Label>>,
    far_corner: Spot,
    size: f64,
}

fn marks(piece: &Piece) -> String {
    piece.marks.join(BETWEEN_MARKS)
}

/// Gives the pieces that have marks or are somebody's, and whose words did not all find room.
pub(super) fn draw<'a>(svg: &mut Svg, map: &Map<'a>, frame: &Frame) -> Vec<&'a Piece> {
    let mut layout = Layout::new(map, frame);
    for has_marks in [false, true] {
        for at in 0..layout.pieces.len() {
            if !has_marks || !layout.pieces[at].marks.is_empty() {
                layout.place(at, has_marks);
            }
        }
    }
    let mut crowded = Vec::new();
    for (piece, label) in layout.pieces.iter().zip(&layout.labels) {
        label.iter().for_each(|label| draw_label(svg, piece, label, layout.size));
        let lacks_marks = !piece.marks.is_empty() && !label.as_ref().is_some_and(|it| it.has_marks);
        if lacks_marks || label.is_none() && !piece.is_neutral {
            crowded.push(*piece);
        }
    }
    crowded
}

fn draw_label(svg: &mut Svg, piece: &Piece, label: &Label, size: f64) {
    if let Some([(x1, y1), (x2, y2)]) = label.line {
        draw!(svg, "<path d='M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}' stroke='{INK}'/>");
    }
    let (x, top) = (label.words.middle.0, label.words.middle.1 - label.words.half.1);
    let mut write = |down: f64, size, style, words: &str| {
        lettering::draw_words(svg, (x, top + down * LEADING), Angle::default(), size, style, words);
    };
    let style = if piece.is_neutral { "font-style='italic'" } else { "" };
    write(size / 2.0, size, style, &piece.name);
    if label.has_marks {
        let small = size * MARKS_SCALE;
        write(size + small / 2.0, small, "font-family='sans-serif'", &marks(piece));
    }
}

fn body(piece: &Piece, frame: &Frame) -> (Patch, Option<Patch>) {
    let middle = frame.place(piece.at.point);
    let [width, depth] = [piece.width, piece.depth].map(|it| frame.pixels(it.as_mils().into()));
    let is_formed = piece.figures.is_none() && units::is_formed(piece);
    if !is_formed && !pieces::is_hull(piece) && piece.symbol != Symbol::Block {
        return (Patch::round(middle, width * pieces::reach(piece)), None);
    }
    let edge = frame.pixels(150.0);
    let half = (width / 2.0 + edge, depth / 2.0 + edge);
    let flag = Patch::level(
        (middle.0 + frame.pixels(450.0), middle.1 - frame.pixels(650.0)),
        (frame.pixels(520.0), frame.pixels(650.0)),
    );
    let has_flag = is_formed && units::stands(piece).len() > 1;
    (Patch::level(middle, half).turned(piece.facing.unwrap_or_default()), has_flag.then_some(flag))
}

impl<'a> Layout<'a> {
    fn new(map: &Map<'a>, frame: &Frame) -> Self {
        let size = lettering::size(frame);
        let named = map.backdrop.labels.iter().map(|it| (&*it.text, it.at, it.turned));
        let chalked = guides::captions(&map.scene.guides).map(|it| (it.0, it.1, Angle::default()));
        let places = named.chain(chalked).map(|(words, at, turned)| {
            Patch::level(frame.place(at), (text_width(words, size) / 2.0, size / 2.0))
                .turned(turned)
        });
        let mut layout = Self {
            pieces: map.scene.pieces.iter().collect(),
            bodies: Vec::new(),
            places: places.collect(),
            labels: Vec::new(),
            far_corner: frame.far_corner(),
            size: (size * 0.8).min(15.0),
        };
        layout.pieces.retain(|piece| is_within(frame.place(piece.at.point), frame.far_corner()));
        layout.pieces.sort_by_key(|piece| piece.is_neutral);
        layout.bodies = layout.pieces.iter().map(|piece| body(piece, frame)).collect();
        layout.labels.resize_with(layout.pieces.len(), || None);
        layout
    }

    /// Half the width and height of a piece's words.
    fn half(&self, piece: &Piece, has_marks: bool) -> Spot {
        let small = if has_marks { self.size * MARKS_SCALE } else { 0.0 };
        let width = text_width(&piece.name, self.size).max(text_width(&marks(piece), small));
        (width / 2.0 + 3.0, (self.size + small) * LEADING / 2.0)
    }

    /// Leaves the piece's label as it was if there is no room for this one.
    fn place(&mut self, at: usize, has_marks: bool) {
        let ((own, flag), half) = (self.bodies[at], self.half(self.pieces[at], has_marks));
        if half.0 * 2.0 > WIDEST {
            return;
        }
        let around = Patch::round(own.middle, own.reach() + WIDEST + 3.0 * GAPS[3]);
        let is_near = |it: &Patch| it.meets(&around);
        let others = || self.bodies.iter().enumerate().filter(|it| it.0 != at).map(|it| it.1);
        let bodies = Vec::from_iter(others().map(|it| it.0).filter(is_near));
        let flags = Vec::from_iter(others().filter_map(|it| it.1).filter(is_near));
        let labels = self.labels.iter().enumerate().filter(|it| it.0 != at);
        let labels = labels.flat_map(|it| it.1).flat_map(Label::patches);
        let words = Vec::from_iter(labels.chain(self.places.iter().copied()).filter(is_near));
        let tried = |(gap, bearing): (f64, f64)| {
            let patch = beyond(&[own, flag.unwrap_or(own)], half, bearing, gap);
            let corners = [-1.0, 1.0]
                .map(|way| (patch.middle.0 + way * half.0, patch.middle.1 + way * half.1));
            let is_clear = corners.iter().all(|&corner| is_within(corner, self.far_corner))
                && !bodies.iter().chain(&flags).chain(&words).any(|it| it.meets(&patch));
            if !is_clear {
                return None;
            }
            let gap_to = |it: &Patch| between(it.nearest(patch.middle), patch.middle);
            if gap == 0.0 {
                let is_plain = bodies.iter().all(|it| gap_to(it) > gap_to(&own) + 4.0);
                return is_plain.then_some(Label { words: patch, line: None, has_marks });
            }
            let end = patch.nearest(own.middle);
            let line = [own.nearest(end), end];
            // A piece that stands on another can be reached only across it.
            let apart = bodies.iter().filter(|it| !it.meets(&Patch::round(own.middle, 1.0)));
            let is_open = !apart.chain(&words).any(|it| it.meets(&Patch::along(line)));
            is_open.then_some(Label { words: patch, line: Some(line), has_marks })
        };
        if let Some(label) = itertools::iproduct!(GAPS, BEARINGS).find_map(tried) {
            self.labels[at] = Some(label);
        }
    }
}

fn is_within((x, y): Spot, (right, bottom): Spot) -> bool {
    (frame::LEFT..=right).contains(&x) && (frame::TOP..=bottom).contains(&y)
}

/// Room for words along a bearing from the middle of a piece, so far past the last of its parts.
fn beyond(parts: &[Patch; 2], half: Spot, bearing: f64, gap: f64) -> Patch {
    let ((x, y), (sin, cos)) = (parts[0].middle, bearing.to_radians().sin_cos());
    let at = |out: f64| Patch::level((x + out * sin, y - out * cos), half);
    let mut out = 0.0;
    while parts.iter().any(|part| part.meets(&at(out))) {
        out += 2.0 + out / 32.0;
    }
    at(out + gap)
}
