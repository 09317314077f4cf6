//! The ground and what is built on it.

use sandtable_engine::scene::{Surface, Terrain};
use sandtable_table::{Point, Polygon};

use super::outline::{aligned, flowing, sharp, slope};
use super::patterns;
use crate::draw;
use crate::svg::Svg;

pub(super) fn draw_ground(svg: &mut Svg, size: Point) {
    let (width, height) = (size.x.as_mils(), size.y.as_mils());
    draw!(svg, "<rect width='{width}' height='{height}' fill='url(#Sand)'/>");
}

/// The open country that the shapes lie in, which decides how their fields and roofs look.
pub(super) fn climate(shapes: &[&Terrain]) -> Surface {
    let open =
        |surface: &Surface| matches!(surface, Surface::Grass | Surface::Sand | Surface::Snow);
    let mut covers = shapes.iter().map(|shape| shape.surface).filter(open);
    // Sand that has pasture on it is no desert.
    covers.next().filter(|_| covers.all(|it| it != Surface::Grass)).unwrap_or(Surface::Grass)
}

/// Draws shapes in their order, but the verges of all roads before any road, so that no verge
/// crosses a junction.
pub(super) fn draw_all(svg: &mut Svg, shapes: &[&Terrain], climate: Surface) {
    let is_road = |shape: &&Terrain| shape.surface == Surface::Road;
    let first_road = shapes.iter().position(is_road);
    svg.markup("<g stroke-width='50' stroke-linejoin='round'>");
    for (nth, shape) in shapes.iter().enumerate() {
        if Some(nth) == first_road {
            for road in shapes.iter().copied().filter(is_road) {
                let verge = "fill='none' stroke='#a88c58' stroke-width='110'";
                draw!(svg, "<path {} {verge}/>", sharp(&road.outline));
            }
        }
        draw(svg, shape, climate);
    }
    svg.markup("</g>");
}

fn draw(svg: &mut Svg, Terrain { surface, outline }: &Terrain, climate: Surface) {
    use Surface::{Bridge, Building, Fence, Field, Ford, Hedge, Hill, Marsh, Orchard, Roof};
    use Surface::{Rough, Sand, Snow, Trees, Water};
    let (edge, fill) = (surface.look().edge, patterns::fill(*surface));
    let fill = match (surface, climate) {
        (Field, Snow) => "url(#stubble)",
        (Field, _) if outline.bounds().0.x.whole_inches() % 3 == 0 => "url(#plough)",
        (Hill, Snow) => "#b9c9d6",
        (Building, Sand) => "#f5ecd6",
        (Building, Snow) => "#9a8068",
        _ => &fill,
    };
    let shape = match surface {
        Hill | Rough | Marsh | Water | Trees | Ford => flowing(outline),
        Field | Orchard | Bridge => aligned(outline),
        _ => sharp(outline),
    };
    match surface {
        Trees => draw_foliage(svg, &shape, 900),
        Hedge => draw_foliage(svg, &shape, 330),
        Building => draw!(svg, "<path {shape} transform='translate(200 250)' opacity='.25'/>"),
        Hill => draw!(
            svg,
            "<path {shape} fill='none' stroke='{edge}' stroke-width='500' \
             stroke-dasharray='50 330' opacity='.55'/>"
        ),
        _ => {}
    }
    let style = match surface {
        Roof => " fill-opacity='.3'",
        Hill => " fill-opacity='.45'",
        Trees | Hedge => " stroke-opacity='0'",
        Bridge => " stroke-width='140'",
        Fence => " stroke-width='110' stroke-dasharray='110 500'",
        _ => "",
    };
    draw!(svg, "<path class='terrain' {shape} fill='{fill}' stroke='{edge}'{style}/>");
    if *surface == Building && climate != Sand {
        draw_ridge(svg, outline);
    }
}

/// Round crowns along an edge: the dots of a thick dotted line, on a slightly thicker dark one.
fn draw_foliage(svg: &mut Svg, shape: &str, crown: i32) {
    let dots = format!("fill='none' stroke-linecap='round' stroke-dasharray='1 {}'", crown * 3 / 4);
    for (colour, width) in [("#435a2c", crown + 90), ("#66823f", crown)] {
        draw!(svg, "<path {shape} {dots} stroke='{colour}' stroke-width='{width}'/>");
    }
}

fn draw_ridge(svg: &mut Svg, outline: &Polygon) {
    if let Some(shaded) = slope(outline) {
        draw!(svg, "<path {} fill-opacity='.22' stroke='#47341f'/>", sharp(&shaded));
    }
}
