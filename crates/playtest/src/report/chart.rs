//! Charts that fill any width while their lettering keeps its size: every place is a percentage.

use maud::{Markup, html};

use crate::Estimate;
pub(super) use crate::scale::Scale;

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
