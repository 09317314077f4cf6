//! How each metric differs from game to game.

use maud::{Markup, html};
use sandtable_text::words::{counted, figure, listed, percent, whole};

use super::{Shown, cards, legend, measures, named};
use crate::chart::Plot;
use crate::scale::{Bands, Scale};
use crate::{Measure, Sample};

const MOST_COLUMNS: u32 = 30;

pub(super) fn section(shown: &[Shown], headline: &Measure) -> Option<Markup> {
    let mut metrics = measures(shown, false);
    metrics.sort_by_key(|metric| metric != headline);
    let (mut charts, mut fixed) = (Vec::new(), Vec::new());
    for metric in &metrics {
        let samples: Vec<_> =
            shown.iter().filter_map(|it| Some((it, it.run.sample(metric)?))).collect();
        let low = samples.iter().map(|(_, sample)| sample.percentile(0)).min()?;
        let high = samples.iter().map(|(_, sample)| sample.percentile(100)).max()?;
        match low == high {
            true => fixed.push(format!("“{}” ({})", metric.text, whole(low))),
            false => charts.push(card(metric, &samples, Bands::new(low, high, MOST_COLUMNS))),
        }
    }
    (!metrics.is_empty()).then(|| {
        html! {
            p.aside { "The taller the column, the more games came to that number. ± is what luck could add to the average, or take away." }
            (legend(shown))
            (cards(&charts, 6))
            @if !fixed.is_empty() { p.aside { "The same in every game: " (listed(fixed, 200)) "." } }
        }
    })
}

impl Bands {
    /// Where a band begins on the axis, so that a whole number is in the middle of its column.
    fn edge(&self, band: f64) -> f64 {
        self.start as f64 + band * self.width as f64 - 0.5
    }

    /// The outline of columns of these heights, which keeps overlapping runs apart.
    fn skyline(&self, heights: &[f64]) -> impl Iterator<Item = (f64, f64)> {
        let first = heights.iter().position(|&height| height > 0.0).unwrap_or(0);
        let end = heights.iter().rposition(|&height| height > 0.0).map_or(0, |last| last + 1);
        let tops = (first..end).flat_map(|band| [(band, heights[band]), (band + 1, heights[band])]);
        let corners = [(first, 0.0)].into_iter().chain(tops).chain([(end, 0.0)]);
        corners.map(|(band, height)| (self.edge(band as f64), height))
    }

    fn name(&self, band: usize) -> String {
        let low = self.start + band as i128 * self.width;
        match self.width {
            1 => whole(low),
            width => format!("{} to {}", whole(low), whole(low + width - 1)),
        }
    }
}

fn card(metric: &Measure, samples: &[(&Shown, &Sample)], bands: Bands) -> Markup {
    let share = |games: u64, sample: &Sample| games as f64 / sample.size() as f64;
    let columns: Vec<_> = samples.iter().map(|(_, sample)| bands.counts(sample)).collect();
    let tallest = samples
        .iter()
        .zip(&columns)
        .flat_map(|((_, sample), games)| games.iter().max().map(|&games| share(games, sample)));
    let plot = Plot {
        x: Scale::exactly(bands.edge(0.0), bands.edge(bands.count as f64)),
        y: Scale::around(tallest.chain([0.0]), percent),
    };
    let marks = html! {
        @for ((it, sample), games) in samples.iter().zip(&columns) {
            @let heights: Vec<_> = games.iter().map(|&games| share(games, sample)).collect();
            g.(it.ink).overlaid[samples.len() > 1] {
                @for (band, &games) in games.iter().enumerate().filter(|it| *it.1 > 0) {
                    @let words = format!("{}: {}", bands.name(band), counted(games, "game"));
                    @let gap = if samples.len() > 1 { 0.0 } else { 0.04 };
                    @let edges = [gap, 1.0 - gap].map(|part| bands.edge(band as f64 + part));
                    (plot.column(edges, heights[band], &words))
                }
                @if samples.len() > 1 { (plot.line(bands.skyline(&heights))) }
            }
        }
    };
    html! {
        figure {
            h3 { (named(metric)) }
            (plot.draw(&metric.text, "", marks))
            figcaption { (averages(samples)) }
        }
    }
}

fn averages(samples: &[(&Shown, &Sample)]) -> Markup {
    html! {
        table.averages {
            tr { th { "Average" } th.number { "8 games in 10" } }
            @for (it, sample) in samples {
                tr {
                    td.(it.ink).dotted[samples.len() > 1] {
                        b { (figure(sample.mean())) }
                        @if sample.size() > 1 { " ± " (figure(sample.ci95()[1] - sample.mean())) }
                    }
                    td.number { (whole(sample.percentile(10))) " to " (whole(sample.percentile(90))) }
                }
            }
        }
    }
}
