//! Draws any game's table as an SVG map.
//!
//! Whatever lies on the table is drawn in the table's own thousandths of an inch, inside one scaled
//! group. Lettering, rulers and the legend are drawn in pixels, so they read alike at any zoom.

mod features;
mod frame;
mod legend;
mod livery;
mod pieces;
mod terrain;

use sandtable_dice::Diagnostic;
use sandtable_engine::About;
use sandtable_engine::scene::{Backdrop, Label, Scene, Symbol, Terrain};
use sandtable_table::Point;

use crate::draw;
use crate::svg::{PAPER, Svg, fitted};
use frame::Frame;
use livery::Liveries;

/// A picture of a table at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    /// The heading.
    pub title: &'a str,
    /// A line beneath the heading.
    pub caption: &'a str,
    /// The sides and seats.
    pub about: &'a About,
    /// The terrain.
    pub backdrop: &'a Backdrop,
    /// What stands on it.
    pub scene: &'a Scene,
    /// Two opposite corners of the part to show; `None` for the whole table.
    pub zoom: Option<(Point, Point)>,
}

impl Map<'_> {
    /// The text of the SVG file. It fails if the zoom leaves nothing to show.
    pub fn to_svg(&self) -> Result<String, Diagnostic> {
        let frame = Frame::new(self.backdrop.size, self.zoom)?;
        let liveries = Liveries::new(self.about);
        let width = legend::page_width(&frame);
        let room = width - 2.0 * frame::LEFT;
        let mut svg = Svg::default();
        terrain::define_patterns(&mut svg);
        svg.text((frame::LEFT, 42.0), 28.0, "font-weight='bold'", &fitted(self.title, 32.0, room));
        let caption = fitted(self.caption, 15.0, room);
        svg.text((frame::LEFT, 66.0), 15.0, "font-style='italic'", &caption);

        frame.clipped(&mut svg, |svg| self.draw_table(svg, &frame, &liveries));
        frame.draw_rulers(&mut svg);
        let beside = legend::draw_roster(&mut svg, self, &frame, &liveries);
        let beneath = legend::draw_key(&mut svg, self, &frame, &liveries);
        Ok(svg.finish((width, beside.max(beneath) + 20.0), self.title))
    }

    fn draw_table(&self, svg: &mut Svg, frame: &Frame, liveries: &Liveries) {
        frame.on_table(svg, |svg| {
            terrain::draw_ground(svg, self.backdrop.size);
            self.backdrop.terrain.iter().for_each(|shape| terrain::draw(svg, shape));
        });
        // Names lie under the figures, since where a man stands matters more than a word.
        let size = (frame.pixels(700.0)).clamp(12.0, 20.0);
        for label in &self.backdrop.labels {
            draw_label(svg, frame.place(label.at), size, "font-style='italic'", label);
        }
        frame.on_table(svg, |svg| {
            let (flags, fixed): (Vec<_>, Vec<_>) =
                self.scene.features.iter().partition(|feature| features::stands_tall(feature.look));
            fixed.iter().for_each(|feature| features::draw(svg, feature, liveries));
            pieces::draw_all(svg, &self.scene.pieces, liveries);
            flags.iter().for_each(|feature| features::draw(svg, feature, liveries));
        });
        for hero in self.scene.pieces.iter().filter(|piece| piece.symbol == Symbol::Hero) {
            let (x, y) = frame.place(hero.at.point);
            let below = y + frame.pixels(f64::from(hero.width.as_mils())) + size * 0.4;
            let name = Label { text: hero.name.clone(), at: hero.at.point, turned: <_>::default() };
            draw_label(svg, (x, below), size * 0.85, "font-weight='bold'", &name);
        }
    }
}

/// The halo is a second copy of the words, because not every viewer knows `paint-order`.
fn draw_label(svg: &mut Svg, (x, y): (f64, f64), size: f64, style: &str, label: &Label) {
    let turned = label.turned.as_degrees();
    let place = format!("translate({x:.1} {y:.1}) rotate({turned})");
    draw!(svg, "<g transform='{place}' text-anchor='middle' {style}>");
    let halo = format!("stroke='{PAPER}' stroke-width='3.5' stroke-linejoin='round' opacity='.85'");
    svg.text((0.0, size * 0.33), size, &halo, &label.text);
    svg.text((0.0, size * 0.33), size, "", &label.text);
    svg.markup("</g>");
}

/// The bare table with all its terrain, in thousandths of an inch.
pub(crate) fn draw_backdrop(svg: &mut Svg, backdrop: &Backdrop, laid: &[Terrain]) {
    terrain::define_patterns(svg);
    terrain::draw_ground(svg, backdrop.size);
    backdrop.terrain.iter().chain(laid).for_each(|shape| terrain::draw(svg, shape));
}
