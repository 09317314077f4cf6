//! Charts that fill any width while their lettering keeps its size: every place is a percentage.

use maud::{Markup, html};
use sandtable_text::words::figure;

use crate::Estimate;

/// An axis, and its marks.
pub(super) struct Scale {
    low: f64,
    high: f64,
    marks: Vec<(f64, String)>,
}

/// The least of 1, 2, 5, 10 and so on, or of their tenths, that is at least this.
pub(super) fn round_step(least: f64) -> f64 {
    let steps = (-6..20).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * libm::exp10(power.into())));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

impl Scale {
    pub(super) fn new(low: f64, high: f64, marks: Vec<(f64, String)>) -> Self {
        Self { low, high, marks }
    }

    /// Just this span, marked at the whole round numbers in it.
    pub(super) fn exactly(low: f64, high: f64) -> Self {
        let parts = if low.abs().max(high.abs()) < 1000.0 { 7.0 } else { 4.0 };
        Self::marked(low, high, round_step(((high - low) / parts).max(1.0)), figure)
    }

    /// Takes in all the values, and ends on round numbers.
    pub(super) fn around(values: impl Iterator<Item = f64>, show: impl Fn(f64) -> String) -> Self {
        let ends = values.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let [low, high] = if ends[0] < ends[1] { ends } else { [ends[0], ends[0] + 1.0] };
        let step = round_step((high - low) / 5.0);
        Self::marked((low / step).floor() * step, (high / step).ceil() * step, step, show)
    }

    fn marked(low: f64, high: f64, step: f64, show: impl Fn(f64) -> String) -> Self {
        let first = (low / step - 1e-6).ceil();
        let marks = (0..12).map(|nth| (first + f64::from(nth)) * step);
        let marks = marks.take_while(|&mark| mark <= high + step * 1e-6);
        Self { low, high, marks: marks.map(|mark| (mark, show(mark))).collect() }
    }

    /// How far along a value is, from 0 to 100.
    fn along(&self, value: f64) -> f64 {
        let span = self.high - self.low;
        if span > 0.0 { ((value - self.low) / span * 100.0).clamp(0.0, 100.0) } else { 50.0 }
    }
}

fn part(percent: f64) -> String {
    format!("{percent:.2}%")
}

/// Two axes, and the things that can be drawn on them.
pub(super) struct Plot {
    pub(super) x: Scale,
    pub(super) y: Scale,
}

impl Plot {
    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.x.along(x), 100.0 - self.y.along(y))
    }

    /// The chart, with the name of its level axis beneath.
    pub(super) fn draw(&self, title: &str, across: &str, marks: Markup) -> Markup {
        let widest = self.y.marks.iter().map(|mark| mark.1.len()).max().unwrap_or(0);
        html! {
            .plot style={ "padding-left:" (widest + 1) "ch" } {
                svg role="img" aria-label=(title) {
                    @for (value, words) in &self.y.marks {
                        @let y = part(100.0 - self.y.along(*value));
                        line.grid x2="100%" y1=(y) y2=(y) {}
                        text x="-5" y=(y) dy=".33em" text-anchor="end" { (words) }
                    }
                    (marks)
                    line.axis x2="100%" y1="100%" y2="100%" {}
                    @for (value, words) in &self.x.marks {
                        @let x = part(self.x.along(*value));
                        text x=(x) y="100%" dy="1.25em" text-anchor="middle" { (words) }
                    }
                }
            }
            @if !across.is_empty() { p.across { (across) } }
        }
    }

    fn stretched(&self, points: impl Iterator<Item = (f64, f64)>, class: &str) -> Markup {
        let points = points.map(|point| self.place(point)).map(|(x, y)| format!("{x:.1},{y:.1} "));
        html! {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                polyline class=(class) points=(points.collect::<String>()) {}
            }
        }
    }

    pub(super) fn line(&self, points: impl Iterator<Item = (f64, f64)>) -> Markup {
        self.stretched(points, "line")
    }

    /// The ground between a low and a high value at each place.
    pub(super) fn band(&self, spans: &[(f64, [f64; 2])]) -> Markup {
        let there = spans.iter().map(|&(x, [low, _])| (x, low));
        self.stretched(there.chain(spans.iter().rev().map(|&(x, [_, high])| (x, high))), "band")
    }

    pub(super) fn column(&self, [from, to]: [f64; 2], height: f64, words: &str) -> Markup {
        let ((left, top), right) = (self.place((from, height)), self.x.along(to));
        html! {
            rect.fill x=(part(left)) y=(part(top)) width=(part(right - left))
                height=(part(100.0 - top)) { title { (words) } }
        }
    }

    pub(super) fn dot(&self, x: f64, estimate: Estimate, words: &str) -> Markup {
        let (left, top) = self.place((x, estimate.mean));
        let [low, high] = estimate.ci95.map(|end| part(self.place((x, end)).1));
        html! {
            line.line x1=(part(left)) x2=(part(left)) y1=(low) y2=(high) {}
            circle.dot cx=(part(left)) cy=(part(top)) r="3.5" { title { (words) } }
        }
    }

    /// A dashed line across, with a word on it.
    pub(super) fn level(&self, value: f64, words: &str) -> Markup {
        let y = part(100.0 - self.y.along(value));
        html! {
            line.level x2="100%" y1=(y) y2=(y) {}
            text x="4" y=(y) dy="-.4em" { (words) }
        }
    }
}

/// A bar for a share, with a whisker for its interval and the figure beside it.
pub(super) fn share_bar(ink: &str, share: Estimate, words: Markup) -> Markup {
    let [low, high] = share.ci95.map(|end| part(end * 100.0));
    html! {
        .share.(ink) {
            svg.bar aria-hidden="true" {
                rect.track width="100%" height="100%" {}
                rect.fill width=(part(share.mean * 100.0)) height="100%" {}
                line.whisker x1=(low) x2=(high) y1="50%" y2="50%" {}
            }
            span { (words) }
        }
    }
}

/// A change and its interval, either side of a line for no change. The ends stand for `reach`.
pub(super) fn change_bar(change: Estimate, reach: f64) -> Markup {
    dot_bar(change, [-reach, reach], 0.0)
}

/// An estimate and its interval between two ends, with an upright line to judge it by.
pub(super) fn dot_bar(estimate: Estimate, [left, right]: [f64; 2], upright: f64) -> Markup {
    let scale = Scale::new(left, right, Vec::new());
    let places = [estimate.ci95[0], estimate.mean, estimate.ci95[1], upright];
    let [low, mean, high, upright] = places.map(|it| part(scale.along(it)));
    html! {
        svg.change aria-hidden="true" {
            line.grid x2="100%" y1="50%" y2="50%" {}
            line.axis x1=(upright) x2=(upright) y2="100%" {}
            line.line x1=(low) x2=(high) y1="50%" y2="50%" {}
            circle.dot cx=(mean) cy="50%" r="4" {}
        }
    }
}
