//! Draws every chart: those of reports, of `odds --svg` and of the odds lab.
//!
//! On axes of no set length every place is a percentage, so the chart fills any width while its
//! lettering keeps its size. Marks take their colour from whatever they are put in.

mod panel;

use maud::{Markup, html};

pub use panel::{Drawn, Panel, Series, to_svg};

use crate::Estimate;
use crate::scale::Scale;
use crate::svg::Escaped;

const AXIS: &str = "#97835c";
const RULE: &str = "#e3d7ba";

/// Two axes, and the things that can be drawn on them.
pub(crate) struct Plot {
    pub(crate) x: Scale,
    pub(crate) y: Scale,
}

impl Plot {
    /// From the top left corner.
    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.x.along(x), self.y.length() - self.y.along(y))
    }

    fn at(&self, point: (f64, f64)) -> (String, String) {
        let (x, y) = self.place(point);
        (self.x.written(x), self.y.written(y))
    }

    /// The marks, over the rules and labels of the axes. Labels slant only on axes of a set length.
    fn on_axes(&self, marks: Markup, slanted: bool) -> Markup {
        let (right, foot) = (self.x.written(self.x.length()), self.y.written(self.y.length()));
        html! {
            @for (value, words) in &self.y.marks {
                @let y = self.at((0.0, *value)).1;
                line stroke=(if *value == 0.0 { AXIS } else { RULE }) x2=(right) y1=(y) y2=(y) {}
                text x="-5" y=(y) dy=".33em" text-anchor="end" { (words) }
            }
            (marks)
            line stroke=(AXIS) x2=(right) y1=(foot) y2=(foot) {}
            @for (value, words) in &self.x.marks {
                @let x = self.at((*value, 0.0)).0;
                @let turn = slanted.then(|| format!("translate(-8 12) rotate(-50 {x} {foot})"));
                text x=(x) y=(foot) dy="1.25em" transform=[turn]
                    text-anchor=(if slanted { "end" } else { "middle" }) { (Escaped(words)) }
            }
        }
    }

    /// The chart for a page, with the name of its level axis beneath.
    pub(crate) fn draw(&self, title: &str, across: &str, marks: Markup) -> Markup {
        let widest = self.y.marks.iter().map(|mark| mark.1.len()).max().unwrap_or(0);
        html! {
            .plot style={ "padding-left:" (widest + 1) "ch" } {
                svg role="img" aria-label=(title) { (self.on_axes(marks, false)) }
            }
            @if !across.is_empty() { p.across { (across) } }
        }
    }

    /// A list of points cannot be in percentages, so it is stretched to fit instead.
    fn joined(&self, points: impl Iterator<Item = (f64, f64)>, class: &str) -> Markup {
        let points = points.map(|point| self.place(point)).map(|(x, y)| format!("{x:.1},{y:.1} "));
        let line = html! { polyline class=(class) points=(points.collect::<String>()) {} };
        match self.x.pixels {
            Some(_) => line,
            None => html! { svg viewBox="0 0 100 100" preserveAspectRatio="none" { (line) } },
        }
    }

    pub(crate) fn line(&self, points: impl Iterator<Item = (f64, f64)>) -> Markup {
        self.joined(points, "line")
    }

    /// The ground between a low and a high value at each place.
    pub(crate) fn band(&self, spans: &[(f64, [f64; 2])]) -> Markup {
        let there = spans.iter().map(|&(x, [low, _])| (x, low));
        self.joined(there.chain(spans.iter().rev().map(|&(x, [_, high])| (x, high))), "band")
    }

    /// It stands on zero, and can be seen unless its height is zero too.
    pub(crate) fn column(&self, [from, to]: [f64; 2], height: f64, words: &str) -> Markup {
        let ((left, end), (right, base)) = (self.place((from, height)), self.place((to, 0.0)));
        let tall = (base - end).abs().max(if height == 0.0 { 0.0 } else { 0.8 });
        let top = if height < 0.0 { base } else { base - tall };
        html! {
            rect.fill x=(self.x.written(left)) width=(self.x.written(right - left))
                y=(self.y.written(top)) height=(self.y.written(tall)) {
                @if !words.is_empty() { title { (words) } }
            }
        }
    }

    pub(crate) fn dot(&self, x: f64, estimate: Estimate, words: &str) -> Markup {
        let (left, top) = self.at((x, estimate.mean));
        let [low, high] = estimate.ci95.map(|end| self.at((x, end)).1);
        html! {
            line.line x1=(left) x2=(left) y1=(low) y2=(high) {}
            circle.dot cx=(left) cy=(top) r="3.5" { title { (words) } }
        }
    }

    /// A dashed line across, with a word on it.
    pub(crate) fn level(&self, value: f64, words: &str) -> Markup {
        let y = self.at((0.0, value)).1;
        html! {
            line.level x2="100%" y1=(y) y2=(y) {}
            text x="4" y=(y) dy="-.4em" { (words) }
        }
    }
}

/// A bar for a share, with a whisker for its interval and the figure beside it.
pub(crate) fn share_bar(ink: &str, share: Estimate, words: Markup) -> Markup {
    let [low, high] = share.ci95.map(|end| format!("{:.2}%", end * 100.0));
    html! {
        .share.(ink) {
            svg.bar aria-hidden="true" {
                rect.track width="100%" height="100%" {}
                rect.fill width=(format!("{:.2}%", share.mean * 100.0)) height="100%" {}
                line.whisker x1=(low) x2=(high) y1="50%" y2="50%" {}
            }
            span { (words) }
        }
    }
}

/// An estimate and its interval between two ends, with an upright line to judge it by.
pub(crate) fn dot_bar(estimate: Estimate, [left, right]: [f64; 2], upright: f64) -> Markup {
    let scale = Scale::new(left, right, Vec::new());
    let places = [estimate.ci95[0], estimate.mean, estimate.ci95[1], upright];
    let [low, mean, high, upright] = places.map(|it| scale.written(scale.along(it)));
    html! {
        svg.change aria-hidden="true" {
            line.grid x2="100%" y1="50%" y2="50%" {}
            line.axis x1=(upright) x2=(upright) y2="100%" {}
            line.line x1=(low) x2=(high) y1="50%" y2="50%" {}
            circle.dot cx=(mean) cy="50%" r="4" {}
        }
    }
}
