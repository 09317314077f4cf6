//! Draws distributions and grids as bar and line charts.

use sandtable_playtest::draw;
use sandtable_playtest::scale::{Scale, round_step};
use sandtable_playtest::svg::{INK, PAPER, Svg, fitted, text_width};
use sandtable_text::words::{decimal, figure, percent_to};

const WIDTH: f64 = 960.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - 32.0;
const PLOT_HEIGHT: f64 = 280.0;

/// Chosen to stay apart for the colour-blind. Lines also differ in their markers.
const COLOURS: [&str; 7] =
    ["#1d5fae", "#e08a00", "#1b8a6b", "#b5341f", "#62b2e0", "#9b5aa5", "#4a4038"];
const MARKERS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-5.5l5 9h-10z",
    "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
];

/// One plot.
pub(super) struct Panel {
    pub(super) title: String,
    /// What runs along the bottom, and the name of each place on it.
    pub(super) across: String,
    pub(super) labels: Vec<String>,
    pub(super) series: Vec<Series>,
    /// Whether the values are chances, to be shown as percentages.
    pub(super) is_chance: bool,
    /// Lines instead of bars.
    pub(super) joined: bool,
}

/// A value for each label of its panel.
pub(super) struct Series {
    pub(super) name: String,
    pub(super) values: Vec<f64>,
}

/// The panels one above another, beneath the captions.
pub(super) fn to_svg(captions: &[String], panels: &[Panel]) -> String {
    let (mut svg, mut y) = (Svg::default(), 14.0);
    for line in captions.iter().flat_map(|caption| textwrap::wrap(caption, 86)) {
        y += 24.0;
        svg.text((28.0, y), 17.0, "font-weight='bold'", &line);
    }
    for panel in panels {
        y = panel.draw(&mut svg, y + 36.0);
    }
    svg.finish((WIDTH, y + 20.0), &captions.join("; "))
}

/// The upright axis, which takes in zero, and where its top is on the page.
struct Upright(Scale, f64);

impl Upright {
    fn y(&self, value: f64) -> f64 {
        self.1 + (1.0 - self.0.along(value) / 100.0) * PLOT_HEIGHT
    }

    fn draw(&self, svg: &mut Svg) {
        for (value, words) in &self.0.marks {
            let (y, colour) = (self.y(*value), if *value == 0.0 { INK } else { "#ddd3bc" });
            draw!(svg, "<path d='M{LEFT} {y:.1}H{RIGHT}' stroke='{colour}'/>");
            svg.text((LEFT - 8.0, y + 4.0), 13.0, "text-anchor='end'", words);
        }
    }
}

impl Panel {
    /// Gives how far down the page it reached.
    fn draw(&self, svg: &mut Svg, y: f64) -> f64 {
        svg.text((LEFT, y), 16.0, "font-style='italic'", &fitted(&self.title, 16.0, RIGHT - LEFT));
        let top = self.draw_legend(svg, y) + 26.0;
        let words = |value: f64| match value.abs() {
            _ if self.is_chance => figure(value * 100.0) + "%",
            ..1e7 => figure(value),
            _ => format!("{value:.1e}"),
        };
        let values = self.series.iter().flat_map(|it| &it.values).copied();
        let scale = Upright(Scale::around(values.chain([0.0]), words), top);
        scale.draw(svg);
        for (nth, series) in self.series.iter().enumerate() {
            if self.joined {
                self.draw_line(svg, &scale, nth, series);
            } else {
                self.draw_bars(svg, &scale, nth, series);
            }
        }
        let y = self.draw_labels(svg, top + PLOT_HEIGHT + 19.0) + 24.0;
        svg.text(
            (LEFT.midpoint(RIGHT), y),
            15.0,
            "text-anchor='middle' font-weight='bold'",
            &self.across,
        );
        y
    }

    /// The width that each label has to itself.
    fn slot(&self) -> f64 {
        (RIGHT - LEFT) / self.labels.len().max(1) as f64
    }

    fn middle(&self, index: usize) -> f64 {
        LEFT + self.slot() * (index as f64 + 0.5)
    }

    fn draw_legend(&self, svg: &mut Svg, mut y: f64) -> f64 {
        let mut x = RIGHT;
        for (nth, Series { name, .. }) in
            self.series.iter().enumerate().filter(|it| !it.1.name.is_empty())
        {
            let width = text_width(name, 13.0) + 46.0;
            if x + width > RIGHT {
                (x, y) = (LEFT, y + 21.0);
            }
            let marker = MARKERS[if self.joined { nth % MARKERS.len() } else { 1 }];
            let (place, colour) =
                (format!("{:.1} {:.1}", x + 6.0, y - 4.5), COLOURS[nth % COLOURS.len()]);
            draw!(
                svg,
                "<path d='M0 0{marker}' transform='translate({place}) scale(1.4)' fill='{colour}'/>"
            );
            svg.text((x + 18.0, y), 13.0, "", name);
            x += width;
        }
        y
    }

    /// What is written above a bar.
    fn figure(&self, value: f64) -> String {
        match (self.is_chance, value.abs()) {
            (true, _) => percent_to(value, 1).replace('%', ""),
            (false, size) => decimal(value, if size < 10.0 { 2 } else { 1 }),
        }
    }

    /// Every bar has its figure above it, or if any would not fit, none has.
    fn draw_bars(&self, svg: &mut Svg, scale: &Upright, nth: usize, series: &Series) {
        let count = self.series.len() as f64;
        let width = (self.slot() * 0.82 / count).min(110.0);
        let mut values = self.series.iter().flat_map(|it| &it.values);
        let room = if self.series.len() == 1 { self.slot() - 4.0 } else { width };
        let has_figures = values.all(|&value| text_width(&self.figure(value), 11.0) <= room);
        for (index, &value) in series.values.iter().enumerate() {
            let x = self.middle(index) + width * (nth as f64 - count / 2.0);
            let (base, end, colour) = (scale.y(0.0), scale.y(value), COLOURS[nth % COLOURS.len()]);
            draw!(
                svg,
                "<path class='bar' d='M{x:.2} {base:.1}V{end:.1}h{width:.2}V{base:.1}Z' fill='{colour}'/>"
            );
            if value != 0.0 && has_figures {
                let above = (x + width / 2.0, end.min(base) - 4.0);
                svg.text(above, 11.0, "text-anchor='middle'", &self.figure(value));
            }
        }
    }

    fn draw_line(&self, svg: &mut Svg, scale: &Upright, nth: usize, series: &Series) {
        let point = |(index, &value)| format!("{:.1},{:.1}", self.middle(index), scale.y(value));
        let points: Vec<String> = series.values.iter().enumerate().map(point).collect();
        let (colour, marker) = (COLOURS[nth % COLOURS.len()], MARKERS[nth % MARKERS.len()]);
        let line = points.join(" ");
        draw!(svg, "<polyline points='{line}' fill='none' stroke='{colour}' stroke-width='2.2'/>");
        let marked = points.iter().step_by((16.0 / self.slot()).ceil() as usize);
        let markers: String = marked.map(|point| format!("M{point}{marker}")).collect();
        draw!(svg, "<path d='{markers}' fill='{colour}' stroke='{PAPER}'/>");
    }

    /// Labels lie level if they fit, and otherwise slant. If need be only every few are written.
    fn draw_labels(&self, svg: &mut Svg, y: f64) -> f64 {
        let widest =
            self.labels.iter().map(|it| text_width(it, 13.0)).fold(0.0, f64::max).min(200.0);
        let level = widest + 4.0 <= self.slot() || widest < 32.0;
        let room = if level { widest + 4.0 } else { 20.0 };
        let every = round_step((room / self.slot()).ceil()) as usize;
        for (index, label) in self.labels.iter().enumerate().step_by(every) {
            let x = self.middle(index);
            let slant = format!("text-anchor='end' transform='rotate(-50 {x:.1} {:.1})'", y - 8.0);
            let style = if level { "text-anchor='middle'" } else { &slant };
            svg.text(
                (x, y - if level { 0.0 } else { 4.0 }),
                13.0,
                style,
                &fitted(label, 13.0, 200.0),
            );
        }
        if level { y } else { y + widest * 0.7 }
    }
}
