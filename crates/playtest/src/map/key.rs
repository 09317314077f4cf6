//! The key beneath the map.

use itertools::Itertools;
use sandtable_engine::scene::{Feature, Look, Piece, Stands, Surface, Symbol, Terrain};
use sandtable_engine::{FeatureId, PieceId, Seat};
use sandtable_table::{Angle, Length, Level, Place, Point, Polygon};

use super::frame::{self, Frame};
use super::livery::Liveries;
use super::{Map, features, pieces, terrain, tokens, units};
use crate::draw;
use crate::svg::Svg;

const KEY_CELL: (f64, f64) = (170.0, 32.0);
const ONE_STAND: Stands = Stands { files: 1, ranks: 1 };

/// The map's right edge, or further for a narrow map, so that the key has room.
pub(super) fn right(frame: &Frame) -> f64 {
    frame.far_corner().0.max(frame::LEFT + 3.0 * KEY_CELL.0)
}

/// Draws something in the table's units about a point of the page, at so many pixels to the inch.
pub(super) fn inset(svg: &mut Svg, (x, y): (f64, f64), inch: f64, inside: impl FnOnce(&mut Svg)) {
    draw!(svg, "<g transform='translate({x:.1} {y:.1}) scale({})'>", inch / 1000.0);
    inside(svg);
    svg.markup("</g>");
}

pub(super) fn specimen(symbol: Symbol) -> Piece {
    let piece = Piece::new(PieceId(0), "", Seat(0), symbol, Place::default());
    if units::is_formed(&piece) || tokens::is_token(symbol) {
        return Piece { width: Length::mils(850), depth: Length::mils(850), ..piece };
    }
    if matches!(symbol, Symbol::Ship | Symbol::Tank | Symbol::Rider) {
        let (width, depth) = (Length::mils(400), Length::mils(1100));
        return Piece { facing: Some(Angle::degrees(90)), width, depth, ..piece };
    }
    let size = Length::mils(500);
    Piece {
        facing: (symbol == Symbol::Gun).then_some(Angle::degrees(45)),
        width: if symbol == Symbol::Block { Length::INCH } else { size },
        depth: size,
        ..piece
    }
}

/// One thing that the key explains.
enum Entry {
    Piece(Piece),
    Feature(Look),
    Terrain { shape: Terrain, climate: Surface },
}

/// Whether a shape hides all that lies beneath it on a table of this size.
fn covers(Terrain { surface, outline }: &Terrain, size: Point) -> bool {
    let marks = |edge: Length| [1, edge.as_mils() / 2, edge.as_mils() - 1];
    let mut points = marks(size.x).into_iter().cartesian_product(marks(size.y));
    !matches!(surface, Surface::Hill | Surface::Roof)
        && points.all(|(x, y)| outline.contains(Point::mils(x, y)))
}

/// Whatever is on this table, once each.
fn entries(map: &Map) -> Vec<(&'static str, Entry)> {
    let scene = map.scene;
    let shapes: Vec<&Terrain> = map.backdrop.terrain.iter().chain(&scene.terrain).collect();
    let climate = terrain::climate(&shapes);
    let any = |test: &dyn Fn(&Piece) -> bool| scene.pieces.iter().any(test);
    let man = || specimen(Symbol::Soldier);
    let indoors = Place { level: Level::Indoors, ..Place::default() };
    let states = [
        ("Indoors", any(&|it| it.at.level == Level::Indoors), Piece { at: indoors, ..man() }),
        (
            "In melee",
            any(&|it| it.engaged && !tokens::is_token(it.symbol)),
            Piece { engaged: true, ..man() },
        ),
        ("Hidden", any(&|it| it.hidden), Piece { hidden: true, ..man() }),
    ];
    // A loose group is drawn as its men, whatever its arm.
    let drawn_as = |piece: &Piece| piece.figures.map_or(piece.symbol, |_| Symbol::Soldier);
    let symbols = Symbol::ALL.iter().map(|&kind| {
        let stand = Piece { symbol: kind, stands: Some(ONE_STAND), ..specimen(Symbol::Foot) };
        let is_formed = any(&|it| it.symbol == kind && it.stands.is_some());
        (
            kind.look().name,
            any(&|it| drawn_as(it) == kind),
            if is_formed { stand } else { specimen(kind) },
        )
    });
    let pieces = symbols.chain(states).filter(|(_, present, _)| *present);
    let pieces = pieces.map(|(name, _, piece)| (name, Entry::Piece(piece)));
    let looks = scene.features.iter().map(|it| (it.look.look().name, Entry::Feature(it.look)));
    let lowest_seen = shapes.iter().rposition(|it| covers(it, map.backdrop.size)).unwrap_or(0);
    let surfaces = shapes[lowest_seen..].iter().map(|&&Terrain { surface, .. }| {
        let (x, y) = match surface {
            Surface::Hedge | Surface::Fence => (700, 70),
            Surface::Trees => (350, 100),
            _ => (700, 450),
        };
        let outline = Polygon::rectangle(Point::mils(-x, -y), Point::mils(x, y));
        (surface.look().name, Entry::Terrain { shape: Terrain { surface, outline }, climate })
    });
    pieces.chain(looks).chain(surfaces).unique_by(|entry| entry.0).collect()
}

fn draw_entry(svg: &mut Svg, at: (f64, f64), entry: &Entry, liveries: &Liveries) {
    match entry {
        Entry::Piece(piece) => {
            inset(svg, at, 26.0, |svg| pieces::draw(svg, piece, liveries.of(None)))
        }
        Entry::Terrain { shape, climate } => {
            inset(svg, at, 22.0, |svg| terrain::draw_all(svg, &[shape], *climate))
        }
        &Entry::Feature(look) => {
            let from = match look {
                Look::Flag => Point::mils(-350, 650),
                Look::FallenFlag => Point::mils(-750, 50),
                _ => Point::mils(0, 0),
            };
            let width = Length::mils(match look {
                Look::Gate => 1600,
                Look::Window => 500,
                _ => 1000,
            });
            let (id, name) = (FeatureId(0), String::new());
            let feature = Feature { id, name, look, from, to: from, width, seat: None };
            inset(svg, at, 19.0, |svg| features::draw(svg, &feature, liveries));
        }
    }
}

/// Draws the scale and the key. Gives how far down the page they reached.
pub(super) fn draw(svg: &mut Svg, map: &Map, frame: &Frame, liveries: &Liveries) -> f64 {
    let top = frame.far_corner().1.round() + 18.0;
    frame.draw_scale(svg, (frame::LEFT, top));
    let across = ((right(frame) - frame::LEFT) / KEY_CELL.0) as usize;
    let mut y = top + 8.0;
    for row in entries(map).chunks(across.max(1)) {
        y += KEY_CELL.1;
        for (column, (name, entry)) in row.iter().enumerate() {
            let x = frame::LEFT + KEY_CELL.0 * column as f64;
            draw_entry(svg, (x + 16.0, y), entry, liveries);
            svg.text((x + 42.0, y + 4.5), 13.0, "", &(map.phrase)(name));
        }
    }
    y + KEY_CELL.1 / 2.0
}
