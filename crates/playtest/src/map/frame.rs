//! Which part of the table is shown, and where on the page.

use sandtable_engine::{Measure, Unit};
use sandtable_table::{Length, Point};
use sandtable_text::Diagnostic;

use crate::draw;
use crate::svg::{INK, Svg};

/// The page's margin, which holds the ruler down the map's west side.
pub(super) const LEFT: f64 = 44.0;
/// Room for the title and the ruler along the north side.
pub(super) const TOP: f64 = 104.0;
/// The most pixels that the map itself takes.
const ROOM: (f64, f64) = (1440.0, 1200.0);

pub(super) struct Frame {
    north_west: Point,
    south_east: Point,
    /// Pixels to a thousandth of an inch.
    scale: f64,
    measure: Measure,
}

fn mils(length: Length) -> f64 {
    f64::from(length.as_mils())
}

impl Frame {
    pub(super) fn new(
        table: Point,
        zoom: Option<(Point, Point)>,
        measure: Measure,
    ) -> Result<Self, Diagnostic> {
        let (a, b) = zoom.unwrap_or((Point::mils(0, 0), table));
        let on_table = |x: Length, y: Length| {
            Point::new(x.min(table.x).max(Length::ZERO), y.min(table.y).max(Length::ZERO))
        };
        let north_west = on_table(a.x.min(b.x), a.y.min(b.y));
        let south_east = on_table(a.x.max(b.x), a.y.max(b.y));
        let (across, down) = (south_east.x - north_west.x, south_east.y - north_west.y);
        if across.min(down) < Length::INCH {
            let [x, y] = [table.x, table.y].map(|it| measure.number(mils(it) / 1000.0));
            let advice = format!(
                "the table runs from 0,0 to {x},{y} {}",
                if measure.unit == Unit::Cm { "cm" } else { "inches" }
            );
            return Err(Diagnostic::new("that shows less than an inch of the table").help(advice));
        }
        let scale = (ROOM.0 / mils(across)).min(ROOM.1 / mils(down));
        Ok(Self { north_west, south_east, scale, measure })
    }

    pub(super) fn pixels(&self, mils: f64) -> f64 {
        mils * self.scale
    }

    /// Where a point of the table is on the page.
    pub(super) fn place(&self, point: Point) -> (f64, f64) {
        let from = |edge: Length, at: Length| self.pixels(mils(at) - mils(edge));
        (LEFT + from(self.north_west.x, point.x), TOP + from(self.north_west.y, point.y))
    }

    /// The map's right and bottom edges on the page.
    pub(super) fn far_corner(&self) -> (f64, f64) {
        self.place(self.south_east)
    }

    /// Draws with everything outside the map's border cut away, and then the border.
    pub(super) fn clipped(&self, svg: &mut Svg, inside: impl FnOnce(&mut Svg)) {
        let (right, bottom) = self.far_corner();
        let border = format!("d='M{LEFT} {TOP}H{right:.1}V{bottom:.1}H{LEFT}Z'");
        draw!(svg, "<clipPath id='map'><path {border}/></clipPath><g clip-path='url(#map)'>");
        inside(svg);
        draw!(svg, "</g><path {border} fill='none' stroke='{INK}' stroke-width='2'/>");
    }

    /// Draws in the table's own units.
    pub(super) fn on_table(&self, svg: &mut Svg, inside: impl FnOnce(&mut Svg)) {
        let (x, y) = self.place(Point::mils(0, 0));
        draw!(svg, "<g transform='translate({x:.2} {y:.2}) scale({:.7})'>", self.scale);
        inside(svg);
        svg.markup("</g>");
    }

    /// The thousandths of an inch of the rules in so many of the scenario's own units.
    fn units(&self, count: i32) -> f64 {
        f64::from(count) * 1000.0 / self.measure.per_inch()
    }

    /// The units between numbered marks: the fewest that leave room for the numbers.
    fn stride(&self) -> i32 {
        let strides = match self.measure.unit {
            Unit::Inches => [1, 2, 3, 6, 12, 24, 48, 120, 240, 480],
            Unit::Cm => [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000],
        };
        strides.into_iter().find(|&it| self.pixels(self.units(it)) >= 70.0).unwrap_or(1200)
    }

    /// Rulers along the north and west edges, numbered as `scenario.toml` and a zoom count.
    pub(super) fn draw_rulers(&self, svg: &mut Svg) {
        let (stride, sign) = (self.stride(), if self.measure.unit == Unit::Cm { "" } else { "″" });
        let marks = |from: Length, to: Length| {
            let step = if stride <= 12 { 1 } else { stride };
            let all =
                (mils(from) / self.units(1)).ceil() as i32..=(mils(to) / self.units(1)) as i32;
            all.filter(move |it| it % step == 0)
                .map(|it| (it, self.units(it) as i32, it % stride == 0))
        };
        let mut ticks = String::new();
        for (mark, at, numbered) in marks(self.north_west.x, self.south_east.x) {
            let (x, _) = self.place(Point::mils(at, 0));
            ticks += &format!("M{x:.1} {TOP}v-{}", if numbered { 9 } else { 4 });
            if numbered {
                svg.text((x, TOP - 13.0), 12.0, "text-anchor='middle'", &format!("{mark}{sign}"));
            }
        }
        for (mark, at, numbered) in marks(self.north_west.y, self.south_east.y) {
            let (_, y) = self.place(Point::mils(0, at));
            ticks += &format!("M{LEFT} {y:.1}h-{}", if numbered { 9 } else { 4 });
            if numbered {
                svg.text(
                    (LEFT - 11.0, y + 4.0),
                    12.0,
                    "text-anchor='end'",
                    &format!("{mark}{sign}"),
                );
            }
        }
        draw!(svg, "<path d='{ticks}' stroke='{INK}'/>");
    }

    /// A chequered bar of known length, starting at a point of the page.
    pub(super) fn draw_scale(&self, svg: &mut Svg, (x, y): (f64, f64)) {
        let (count, is_metric) = (self.stride(), self.measure.unit == Unit::Cm);
        let length = self.pixels(self.units(count)).min(ROOM.0);
        let parts = count.min(if is_metric { 5 } else { 6 });
        let part = length / f64::from(parts);
        for nth in 0..parts {
            let (left, fill) = (x + part * f64::from(nth), if nth % 2 == 0 { INK } else { "#fff" });
            draw!(
                svg,
                "<path d='M{left:.1} {y}h{part:.1}v7H{left:.1}Z' fill='{fill}' stroke='{INK}'/>"
            );
        }
        let unit = if is_metric {
            "cm"
        } else if count == 1 {
            "inch"
        } else {
            "inches"
        };
        let words = format!("{count} {unit} on the table. North is at the top.");
        svg.text((x + length + 10.0, y + 8.0), 13.0, "", &words);
    }
}
