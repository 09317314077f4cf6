//! A sweep's charts and table.

use maud::{Markup, html};
use sandtable_text::words::{capital, percent};

use super::{cards, named};
use crate::chart::{Plot, dot_bar};
use crate::scale::Scale;
use crate::{Difference, Findings, Measure, Run};

/// For the lines of a second setting, in order.
const INKS: [&str; 8] =
    ["#27557f", "#2a8f9c", "#3b6336", "#a88a00", "#d06a10", "#9b2f21", "#a8439a", "#51308a"];
const MOST_MARKS: usize = 7;

/// The points, laid out along the first setting, with a line for each value of the second.
struct Layout<'a> {
    findings: &'a Findings,
    /// Each value of the first setting, and its place on the axis.
    places: Vec<(f64, String)>,
    lines: Vec<(String, Vec<(f64, &'a Run)>)>,
}

pub(super) fn section(findings: &Findings) -> Option<Markup> {
    let layout = Layout::new(findings).filter(|_| findings.runs.len() > 1)?;
    let headline = findings.headline();
    let varies = |measure: &Measure| {
        let first = findings.runs[0].estimate(measure).mean;
        *measure != headline && findings.runs.iter().any(|run| run.estimate(measure).mean != first)
    };
    let mut others: Vec<_> = findings.measures().into_iter().filter(varies).collect();
    others.sort_by_key(|measure| !measure.is_share());
    let is_choice = findings.is_choice(&findings.swept()[0]);
    let card = |it: &Measure| if is_choice { choices_card(findings, it) } else { layout.card(it) };
    let others: Vec<_> = others.iter().map(card).collect();
    Some(html! {
        p.aside {
            "Every point played the same games from the same dice. A dot is the average, and the \
             stroke through it is the range that allows for luck."
            @if is_choice { " The upright line is at the first point, or at the target if there is one." }
        }
        @if layout.lines.len() > 1 && !is_choice {
            p.legend { @for (nth, (name, _)) in layout.lines.iter().enumerate() {
                span.tag style=(layout.ink(nth)) { (name) }
            } }
        }
        .large { (card(&headline)) }
        (table(findings, &headline))
        (cards(&others, 6))
        p.aside {
            "The rest of this report looks closely at the first point and the last"
            @if findings.confirmation().is_some() { ", and at fresh games of the one nearest the target" }
            "."
        }
    })
}

impl<'a> Layout<'a> {
    fn new(findings: &'a Findings) -> Option<Self> {
        let (first, second) = (findings.swept().first()?, findings.swept().get(1));
        let mut layout = Self { findings, places: Vec::new(), lines: Vec::new() };
        for run in &findings.runs {
            let value = run.version.value_of(first)?;
            if layout.places.iter().all(|place| place.1 != value) {
                let number = value.parse::<i64>().map(|number| number as f64);
                layout.places.push((number.unwrap_or(layout.places.len() as f64), value.clone()));
            }
            let x = layout.places.iter().find(|place| place.1 == value)?.0;
            let name = second.and_then(|it| Some(format!("{it}={}", run.version.value_of(it)?)));
            let name = name.unwrap_or_default();
            match layout.lines.iter_mut().find(|line| line.0 == name) {
                Some(line) => line.1.push((x, run)),
                None => layout.lines.push((name, vec![(x, run)])),
            }
        }
        layout.places.sort_by(|a, b| a.0.total_cmp(&b.0));
        layout.lines.iter_mut().for_each(|line| line.1.sort_by(|a, b| a.0.total_cmp(&b.0)));
        Some(layout)
    }

    fn ink(&self, line: usize) -> String {
        format!("--ink:{}", INKS[line * INKS.len() / self.lines.len()])
    }

    /// Marked at the values that were tried, but for those that would crowd an earlier one.
    fn axis(&self) -> Scale {
        let (low, high) = (self.places[0].0, self.places[self.places.len() - 1].0);
        let (mut marks, room) = (self.places.clone(), (high - low) / (MOST_MARKS + 1) as f64);
        marks.dedup_by(|next, kept| next.0 - kept.0 < room);
        Scale::new(low - room / 2.0, high + room / 2.0, marks)
    }

    fn card(&self, measure: &Measure) -> Markup {
        let aim = self.findings.design.aim().filter(|aim| aim.measure == *measure);
        let ends = self.findings.runs.iter().flat_map(|run| run.estimate(measure).ci95);
        let y = Scale::around(ends.chain(aim.map(|aim| aim.value)), |value| measure.show(value));
        let plot = Plot { x: self.axis(), y };
        let marks = html! {
            @if let Some(aim) = aim { (plot.level(aim.value, &format!("target: {}", measure.show(aim.value)))) }
            @for (nth, (_, points)) in self.lines.iter().enumerate() {
                g style=(self.ink(nth)) {
                    (plot.line(points.iter().map(|&(x, run)| (x, run.estimate(measure).mean))))
                    @for &(x, run) in points {
                        @let estimate = run.estimate(measure);
                        @let words = format!("{}: {}", self.findings.point(run), measure.show(estimate.mean));
                        (plot.dot(x, estimate, &words))
                    }
                }
            }
        };
        let across = &self.findings.swept()[0];
        html! { figure { h3 { (named(measure)) } (plot.draw(&measure.text, across, marks)) } }
    }
}

/// Names lie in no order, so each has a row, and no line joins them.
fn choices_card(findings: &Findings, measure: &Measure) -> Markup {
    let aim = findings.design.aim().filter(|aim| aim.measure == *measure);
    let upright = aim.map_or_else(|| findings.runs[0].estimate(measure).mean, |aim| aim.value);
    let ends = findings.runs.iter().flat_map(|run| run.estimate(measure).ci95);
    let ends = ends.fold([upright; 2], |[low, high], it| [low.min(it), high.max(it)]);
    html! {
        figure {
            h3 { (named(measure)) }
            .choices { @for run in &findings.runs {
                @let values = findings.swept().iter().filter_map(|name| run.version.value_of(name));
                span { (values.collect::<Vec<_>>().join(", ")) }
                (dot_bar(run.estimate(measure), ends, upright))
                span.number { (measure.show(run.estimate(measure).mean)) }
            } }
        }
    }
}

fn change_cell(difference: Option<&Difference>) -> Markup {
    html! {
        td.number { @if let Some(Difference { measure, change, .. }) = difference {
            @let [low, high] = change.ci95.map(|end| measure.show_change(end));
            (measure.show_change(change.mean)) " " small { (low) " to " (high) }
        } }
    }
}

fn table(findings: &Findings, headline: &Measure) -> Markup {
    let mut shares = findings.measures();
    let has_come_up = |it: &Measure| findings.all_runs().any(|run| run.count(it) > Some(0));
    shares.retain(|it| it != headline && (it.is_unfinished() || has_come_up(it)));
    let is_nearest = |run: &Run| findings.nearest().is_some_and(|it| std::ptr::eq(it, run));
    let row = |run: &Run, change: Option<&Difference>, note: Option<&str>| {
        html! {
            tr.chosen[note.is_some()] {
                @for (nth, name) in findings.swept().iter().enumerate() {
                    td {
                        (run.version.value_of(name).unwrap_or_default())
                        @if let Some(note) = note.filter(|_| nth == 0) { " " small { (note) } }
                    }
                }
                @let estimate = run.estimate(headline);
                td.number { b { (headline.show(estimate.mean)) } " " small { (headline.span(estimate)) } }
                (change_cell(change))
                @for share in &shares { td.number { (percent(run.estimate(share).mean)) } }
            }
        }
    };
    html! {
        .scroll { table {
            tr {
                @for name in findings.swept() { th { (name) } }
                th.number { (capital(&headline.text)) }
                th.number { "Change from the first, game for game" }
                @for it in &shares { th.number { (capital(&it.text)) } }
            }
            @for (run, change) in findings.runs.iter().zip(findings.changes()) {
                (row(run, change, is_nearest(run).then_some("nearest")))
            }
            @if let Some(run) = findings.confirmation() { (row(run, None, Some("fresh games"))) }
        } }
    }
}
