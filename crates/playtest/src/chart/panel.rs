//! Lays distributions and grids out as bars or lines, to suit a width.

use maud::{Markup, html};
use sandtable_text::words::{decimal, figure, percent_to};

use super::Plot;
use crate::draw;
use crate::scale::{Scale, round_step};
use crate::svg::{INK, PAPER, Svg, fitted, text_width};

const PAGE_WIDTH: f64 = 960.0;
const MARGIN: f64 = 28.0;
const LETTERING: f64 = 13.0;
const FIGURES: f64 = 11.5;
/// Numbers whose bars would be narrower than this are drawn as a curve.
const THINNEST_BAR: f64 = 5.0;

/// Chosen to stay apart for the colour-blind. Lines also differ in their markers or dashes.
const COLOURS: [&str; 7] =
    ["#1d5fae", "#e08a00", "#1b8a6b", "#b5341f", "#62b2e0", "#9b5aa5", "#4a4038"];
const DASHES: [&str; 6] = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "12 4"];
const MARKERS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-5.5l5 9h-10z",
    "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
];

/// One plot.
#[derive(Default)]
pub struct Panel {
    /// What is plotted.
    pub title: String,
    /// What runs along the bottom.
    pub across: String,
    /// The name of each place along the bottom.
    pub labels: Vec<String>,
    /// What is compared.
    pub series: Vec<Series>,
    /// Whether the values are chances, to be shown as percentages.
    pub is_chance: bool,
    /// Lines instead of bars.
    pub joined: bool,
}

/// One colour of a panel.
pub struct Series {
    /// Its name in the legend, if it has one.
    pub name: String,
    /// A value for each label.
    pub values: Vec<f64>,
}

/// A panel's plot, without its title or legend.
pub struct Drawn {
    /// The contents of an `svg`. Each series is a group of class `chart-series`, in its `color`.
    pub markup: String,
    /// In pixels, as are the rest.
    pub height: f64,
    /// Where each label is, across.
    pub middles: Vec<f64>,
    /// The width that each has to itself.
    pub slot: f64,
}

/// The panels one above another, beneath the lines of a caption.
pub fn to_svg(caption: &[impl AsRef<str>], panels: &[Panel]) -> String {
    let (mut svg, mut y) = (Svg::default(), 14.0);
    let (lines, width) = (Vec::from_iter(caption.iter().map(AsRef::as_ref)), PAGE_WIDTH - 56.0);
    for line in &lines {
        y += 24.0;
        svg.text((MARGIN, y), 17.0, "font-weight='bold'", line);
    }
    for panel in panels {
        let title = fitted(&panel.title, 16.0, width);
        svg.text((MARGIN, y + 36.0), 16.0, "font-style='italic'", &title);
        y = panel.draw_legend(&mut svg, y + 36.0) + 6.0;
        let Drawn { markup, height, .. } = panel.draw(width);
        draw!(svg, "<g transform='translate({MARGIN} {y})'>{markup}</g>");
        y += height + 16.0;
        let style = "text-anchor='middle' font-weight='bold'";
        svg.text((PAGE_WIDTH / 2.0 + 16.0, y), 15.0, style, &panel.across);
    }
    svg.finish((PAGE_WIDTH, y + 20.0), &lines.join(" "))
}

impl Panel {
    /// Bars while they have room, and curves when they have not.
    pub fn draw(&self, width: f64) -> Drawn {
        let words = |value: f64| match value.abs() {
            _ if self.is_chance => figure(value * 100.0) + "%",
            ..1e7 => figure(value),
            _ => format!("{value:.1e}"),
        };
        let tall = (width * 0.55 - 86.0).clamp(74.0, 290.0).round();
        let y = Scale::around(self.values().chain([0.0]), words).over(tall);
        let left = widest(y.marks.iter().map(|mark| &mark.1)).max(30.0) + 12.0;
        let (across, count) = (width - left - 10.0, self.labels.len().max(1) as f64);
        let crowded = across / count * 0.8 < THINNEST_BAR * self.series.len() as f64;
        let numbers = self.numbers().filter(|it| crowded && !self.joined && it.len() > 1);
        let (x, slant) = match &numbers {
            Some(numbers) => (self.number_line(numbers, across), 0.0),
            None => self.row_of_labels(across),
        };
        let (plot, is_curve) = (Plot { x: x.over(across), y }, numbers.is_some());
        let places = numbers.unwrap_or_else(|| (0..count as u32).map(f64::from).collect());
        let marks = html! {
            @for (nth, Series { values, .. }) in self.series.iter().enumerate() {
                @let points = Vec::from_iter(places.iter().copied().zip(values.iter().copied()));
                g.chart-series color=(COLOURS[nth % COLOURS.len()]) fill="currentColor" {
                    @if is_curve || self.joined { (self.line(&plot, nth, &points)) }
                    @else { (self.bars(&plot, nth, &points)) }
                }
            }
        };
        let markup = html! {
            g transform={ "translate(" (left) " 20.5)" } font-size=(LETTERING) {
                (plot.on_axes(marks, slant > 0.0))
            }
        };
        Drawn {
            markup: markup.into_string(),
            height: tall + 46.0 + slant,
            middles: places.iter().map(|&place| left + plot.x.along(place)).collect(),
            slot: if is_curve { 2.0 } else { across / count },
        }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|it| &it.values).copied()
    }

    /// The labels as numbers, if they are whole ones and rise.
    fn numbers(&self) -> Option<Vec<f64>> {
        let number = |label: &String| Some(label.replace('−', "-").parse::<i64>().ok()? as f64);
        let numbers: Vec<_> = self.labels.iter().map(number).collect::<Option<_>>()?;
        numbers.is_sorted_by(|a, b| a < b).then_some(numbers)
    }

    fn number_line(&self, numbers: &[f64], across: f64) -> Scale {
        let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
        let parts = (across / (widest(&self.labels) + 32.0)).min(11.0);
        let words = |value: f64| (value + 0.0).to_string().replace('-', "−");
        Scale::marked(low, high, round_step((high - low) / parts).max(1.0), words)
    }

    /// Labels lie level if they fit, and otherwise slant, by the depth that is given. If need be
    /// only every few are written, and those are the round numbers.
    fn row_of_labels(&self, across: f64) -> (Scale, f64) {
        let (count, numbers) = (self.labels.len() as f64, self.numbers());
        let (slot, widest) = (across / count, widest(&self.labels));
        let level = widest + 4.0 <= slot || widest < 32.0 || numbers.is_some();
        let longest = if level { widest } else { widest.min((across / 4.0).max(slot).min(200.0)) };
        let every = round_step((if level { widest + 6.0 } else { 20.0 } / slot).ceil()).max(1.0);
        let round = |numbers: Vec<f64>| numbers.iter().position(|it| it % every == 0.0);
        let first = numbers.and_then(round).unwrap_or(0) % every as usize;
        let marks = self.labels.iter().enumerate().skip(first).step_by(every as usize);
        let marks = marks.map(|(at, label)| (at as f64, fitted(label, LETTERING, longest)));
        (Scale::new(-0.5, count - 0.5, marks.collect()), if level { 0.0 } else { longest * 0.7 })
    }

    /// Gives how far down the page it reached.
    fn draw_legend(&self, svg: &mut Svg, mut y: f64) -> f64 {
        let mut x = PAGE_WIDTH;
        for (nth, series) in self.series.iter().enumerate().filter(|it| !it.1.name.is_empty()) {
            let width = text_width(&series.name, LETTERING) + 46.0;
            if x + width > PAGE_WIDTH - MARGIN {
                (x, y) = (MARGIN, y + 21.0);
            }
            let marker = MARKERS[if self.joined { nth % MARKERS.len() } else { 1 }];
            let place = format!("translate({:.1} {:.1}) scale(1.4)", x + 6.0, y - 4.5);
            let colour = COLOURS[nth % COLOURS.len()];
            draw!(svg, "<path d='M0 0{marker}' transform='{place}' fill='{colour}'/>");
            svg.text((x + 18.0, y), LETTERING, "", &series.name);
            x += width;
        }
        y
    }

    /// Every bar has its figure above it, or if any would not fit, none has.
    fn bars(&self, plot: &Plot, nth: usize, points: &[(f64, f64)]) -> Markup {
        let (count, slot) = (self.series.len() as f64, plot.x.length() / self.labels.len() as f64);
        let width = (0.82 / count).min(90.0 / slot);
        let room = if self.series.len() == 1 { slot - 4.0 } else { width * slot };
        let figure = |value: f64, sign: &str| match self.is_chance {
            true => percent_to(value, 1).replace('%', sign),
            false => decimal(value, if value.abs() < 10.0 { 2 } else { 1 }),
        };
        let fits = |it: &&str| self.values().all(|v| text_width(&figure(v, it), FIGURES) <= room);
        let sign = ["%", ""].into_iter().find(fits);
        html! {
            @for &(place, value) in points.iter().filter(|point| point.1 != 0.0) {
                @let left = place + width * (nth as f64 - count / 2.0);
                (plot.column([left, left + width * 0.97], value, ""))
                @if let Some(sign) = sign {
                    @let (x, y) = plot.at((left + width / 2.0, value.max(0.0)));
                    text x=(x) y=(y) dy="-5" font-size=(FIGURES) text-anchor="middle" fill=(INK) {
                        (figure(value, sign))
                    }
                }
            }
        }
    }

    /// Joined points have markers. A curve is dashed, and tints the ground beneath it.
    fn line(&self, plot: &Plot, nth: usize, points: &[(f64, f64)]) -> Markup {
        let marked = points.iter().step_by(1 + (16 * points.len()) / plot.x.length() as usize);
        let marker = |(x, y)| format!("M{x},{y}{}", MARKERS[nth % MARKERS.len()]);
        let dashes = DASHES[if self.joined { 0 } else { nth % DASHES.len() }];
        html! {
            g fill="none" stroke="currentColor" stroke-width="2.2" stroke-linejoin="round"
                stroke-dasharray=(dashes) { (plot.line(points.iter().copied())) }
            @if self.joined {
                path d={ @for &point in marked { (marker(plot.at(point))) } } stroke=(PAPER) {}
            } @else {
                @let spans = Vec::from_iter(points.iter().map(|&(x, y)| (x, [0.0, y])));
                g opacity=".12" { (plot.band(&spans)) }
            }
        }
    }
}

fn widest<'a>(labels: impl IntoIterator<Item = &'a String>) -> f64 {
    labels.into_iter().map(|it| text_width(it, LETTERING)).fold(0.0, f64::max)
}
