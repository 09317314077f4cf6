//! Draws any game's table as an SVG map.
//!
//! Whatever lies on the table is drawn in the table's own thousandths of an inch, inside one scaled
//! group. Lettering, rulers and the legend are drawn in pixels, so they read alike at any zoom.

mod features;
mod frame;
mod guides;
mod key;
mod labels;
mod lettering;
mod livery;
mod outline;
mod patch;
mod patterns;
mod pieces;
mod roster;
mod terrain;
mod tokens;
mod units;

use sandtable_engine::About;
use sandtable_engine::scene::{Backdrop, Piece, Scene, Surface, Terrain};
use sandtable_table::Point;
use sandtable_text::Diagnostic;

use crate::svg::{Svg, fitted};
use frame::Frame;
use livery::Liveries;

/// A picture of a table at one moment.
#[derive(Clone, Copy)]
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
    /// Whether each piece is a unit with a name and marks of its own, as in a game that is written
    /// as text. Otherwise only heroes, formed units and counters are named.
    pub labels_all: bool,
    /// What its rulers are marked in.
    pub measure: sandtable_engine::Measure,
    /// Puts the words of its key into the scenario's own names.
    pub phrase: &'a dyn Fn(&str) -> String,
}

impl<'a> Map<'a> {
    /// The text of the SVG file. It fails if the zoom leaves nothing to show.
    pub fn to_svg(&self) -> Result<String, Diagnostic> {
        let frame = Frame::new(self.backdrop.size, self.zoom, self.measure)?;
        let liveries = Liveries::new(self.about);
        let width = roster::page_width(&frame);
        let room = width - 2.0 * frame::LEFT;
        let mut svg = Svg::default();
        svg.text((frame::LEFT, 42.0), 28.0, "font-weight='bold'", &fitted(self.title, 32.0, room));
        let caption = fitted(self.caption, 15.0, room);
        svg.text((frame::LEFT, 66.0), 15.0, "font-style='italic'", &caption);

        let mut crowded = Vec::new();
        frame.clipped(&mut svg, |svg| crowded = self.draw_table(svg, &frame, &liveries));
        frame.draw_rulers(&mut svg);
        let beside = roster::draw(&mut svg, self, &frame, &liveries, &crowded);
        let beneath = key::draw(&mut svg, self, &frame, &liveries);
        Ok(svg.finish((width, beside.max(beneath) + 20.0), self.title))
    }

    /// Gives the pieces whose labels found no room.
    fn draw_table(&self, svg: &mut Svg, frame: &Frame, liveries: &Liveries) -> Vec<&'a Piece> {
        let Scene { features, guides, pieces, .. } = self.scene;
        frame.on_table(svg, |svg| {
            draw_backdrop(svg, self.backdrop, &self.scene.terrain);
            guides.iter().for_each(|guide| guides::draw(svg, guide, liveries));
        });
        // Names lie under the figures, since where a man stands matters more than a word.
        lettering::name_places(svg, self, frame);
        frame.on_table(svg, |svg| {
            let (flags, fixed): (Vec<_>, Vec<_>) =
                features.iter().partition(|feature| feature.look.look().tall);
            fixed.iter().for_each(|feature| features::draw(svg, feature, liveries));
            pieces::draw_all(svg, pieces, liveries);
            flags.iter().for_each(|feature| features::draw(svg, feature, liveries));
        });
        if self.labels_all {
            return labels::draw(svg, self, frame);
        }
        lettering::name_pieces(svg, pieces, frame);
        Vec::new()
    }
}

/// The bare table in its own units, with the terrain that was `laid` in play.
pub(crate) fn draw_backdrop(svg: &mut Svg, backdrop: &Backdrop, laid: &[Terrain]) {
    let drawn = |Terrain { surface, outline }: &Terrain| Terrain {
        surface: *surface,
        outline: match surface {
            Surface::Road | Surface::Water | Surface::Hill => {
                outline::running_off(outline, backdrop.size)
            }
            _ => outline.clone(),
        },
    };
    let shapes: Vec<Terrain> = backdrop.terrain.iter().chain(laid).map(drawn).collect();
    let shapes: Vec<&Terrain> = shapes.iter().collect();
    patterns::define(svg);
    terrain::draw_ground(svg, backdrop.size);
    terrain::draw_all(svg, &shapes, terrain::climate(&shapes));
}
