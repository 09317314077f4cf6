//! The course of a game, turn by turn.

use maud::{Markup, html};
use sandtable_text::words::{counted, figure, percent};

use super::{Shown, cards, legend, measures, named};
use crate::Measure;
use crate::chart::Plot;
use crate::findings::Detail;
use crate::results::turns_metric;
use crate::scale::Scale;

/// The charts end once all but this share of the games are over, lest one straggler squash them.
const STRAGGLERS: f64 = 0.01;

pub(super) fn section(shown: &[Shown]) -> Option<Markup> {
    let followed: Vec<_> =
        shown.iter().filter_map(|it| Some((it, it.run.detail.as_ref()?))).collect();
    let games: u64 = followed.first()?.1.stops().sum();
    let turns = |detail| still_going(detail).take_while(|&share| share > STRAGGLERS).count();
    let last = followed.iter().map(|&(_, detail)| turns(detail)).max().filter(|&last| last > 1)?;
    let metrics = measures(shown, false);
    let metrics = metrics.iter().filter_map(|metric| metric_card(metric, &followed, last));
    let mut charts: Vec<_> = metrics.collect();
    charts.insert(charts.len().min(1), length_card(&followed, last));
    Some(html! {
        p.aside {
            "How things stood at the end of each turn, over " (counted(games, "game")) ". \
             The line is the average, and eight games in ten lie in the band. A game that is over \
             keeps its last figure."
        }
        (legend(shown))
        (cards(&charts, 6))
    })
}

/// The share of games that go on after each turn.
fn still_going(detail: &Detail) -> impl Iterator<Item = f64> {
    let games: u64 = detail.stops().sum();
    detail.stops().take(detail.turns()).scan(games, move |going, stops| {
        *going -= stops;
        Some(*going as f64 / games.max(1) as f64)
    })
}

/// A value for each turn to the last. One run's games may all be over before another's are.
fn held<T: Clone>(values: impl Iterator<Item = T>, last: usize) -> Vec<T> {
    let mut values: Vec<T> = values.take(last + 1).collect();
    if let Some(end) = values.last().cloned() {
        values.resize(last + 1, end);
    }
    values
}

fn length_card(followed: &[(&Shown, &Detail)], last: usize) -> Markup {
    let y = Scale::around([0.0, 1.0].into_iter(), percent);
    let (plot, title) = (Plot { x: Scale::exactly(0.0, last as f64), y }, "Games still going");
    let marks = html! {
        @for (it, detail) in followed {
            @let shares = held(still_going(detail), last).into_iter().enumerate();
            g.(it.ink) { (plot.line(shares.map(|(turn, share)| (turn as f64, share)))) }
        }
    };
    html! { figure { h3 { (title) } (plot.draw(title, "turn", marks)) } }
}

/// One run's mean of a metric at each turn, and its 10th and 90th percentiles.
struct Curve {
    ink: &'static str,
    means: Vec<(f64, f64)>,
    spans: Vec<(f64, [f64; 2])>,
}

impl Curve {
    fn new(metric: &Measure, shown: &Shown, detail: &Detail, last: usize) -> Option<Self> {
        let about = shown.run.version.about();
        let index = about.metrics.iter().position(|term| term.key == metric.key);
        let index = index.filter(|_| index != turns_metric(about))?;
        let (means, spans) = (held(detail.course(index), last).into_iter().enumerate())
            .map(|(turn, sample)| {
                let span = [10, 90].map(|percent| sample.percentile(percent) as f64);
                ((turn as f64, sample.mean()), (turn as f64, span))
            })
            .unzip();
        Some(Self { ink: shown.ink, means, spans })
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.means.iter().map(|it| it.1).chain(self.spans.iter().flat_map(|it| it.1))
    }
}

/// None for a metric that never moves.
fn metric_card(metric: &Measure, followed: &[(&Shown, &Detail)], last: usize) -> Option<Markup> {
    let curves = followed.iter().filter_map(|(it, detail)| Curve::new(metric, it, detail, last));
    let curves: Vec<_> = curves.collect();
    curves.iter().find(|curve| curve.spans.iter().any(|it| it.1 != curve.spans[0].1))?;
    let y = Scale::around(curves.iter().flat_map(Curve::values), figure);
    let plot = Plot { x: Scale::exactly(0.0, last as f64), y };
    let marks = html! {
        @for curve in &curves {
            g.(curve.ink) { (plot.band(&curve.spans)) (plot.line(curve.means.iter().copied())) }
        }
    };
    Some(html! { figure { h3 { (named(metric)) } (plot.draw(&metric.text, "turn", marks)) } })
}
