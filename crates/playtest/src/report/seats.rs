//! Results by seat.

use maud::{Markup, html};
use sandtable_engine::{About, Seat, SeatInfo};

use super::Shown;
use super::chart::share_bar;
use crate::words::{figure, percent};
use crate::{Estimate, Run, Sample};

pub(super) fn section(shown: &[Shown]) -> Option<Markup> {
    let tables: Vec<_> = shown.iter().filter_map(|it| Some((it, table(it)?))).collect();
    (!tables.is_empty()).then(|| {
        html! {
            p.aside { "Figures are averages for a game, and ± is what luck could add or take away." }
            @for (it, table) in tables {
                @if shown.len() > 1 { h3 { (it.tag()) } }
                @for sentence in it.run.fairness() { p { (sentence) } }
                @if !it.run.seats.anyone_won() { p { "Nobody won any of these games." } }
                .scroll { (table) }
            }
        }
    })
}

/// A metric `x.KEY` is the `x` of the seat with that key, or of the side whose only seat it is.
fn stem<'a>(metric: &'a str, seat: &SeatInfo, about: &About) -> Option<&'a str> {
    let (stem, owner) = metric.rsplit_once('.')?;
    let is_alone = about.seats.iter().filter(|other| other.side == seat.side).count() == 1;
    let is_own = owner == seat.key || (is_alone && owner == about.sides[seat.side.index()].key);
    is_own.then_some(stem)
}

/// Each heading, with what each seat has under it.
fn columns(run: &Run) -> Vec<(&str, Vec<Option<&Sample>>)> {
    let about = run.version.about();
    let mut columns: Vec<(&str, Vec<Option<&Sample>>)> = Vec::new();
    for (metric, sample) in about.metrics.iter().zip(&run.summary.metrics) {
        for (seat, info) in about.seats.iter().enumerate() {
            let Some(stem) = stem(&metric.key, info, about) else { continue };
            let at = columns.iter().position(|column| column.0 == stem).unwrap_or_else(|| {
                columns.push((stem, vec![None; about.seats.len()]));
                columns.len() - 1
            });
            columns[at].1[seat] = Some(sample);
        }
    }
    let scores = |sample: &&Sample| sample.counts().any(|(points, _)| points != 0);
    let points: Vec<_> = run.seats.points.iter().map(|it| Some(it).filter(scores)).collect();
    let is_repeated = columns.iter().any(|column| column.1 == points);
    if points.iter().any(Option::is_some) && !is_repeated {
        columns.insert(0, ("points", points));
    }
    columns
}

fn table(Shown { run, ink, .. }: &Shown) -> Option<Markup> {
    let (about, columns, wins) = (run.version.about(), columns(run), run.seats.anyone_won());
    let won = |seat: Seat| {
        let share = Estimate::share(run.seats.wins(seat), run.summary.games);
        let [low, high] = share.ci95.map(percent);
        share_bar(
            ink,
            share,
            html! { b { (percent(share.mean)) } " " small { (low) " to " (high) } },
        )
    };
    (wins || !columns.is_empty()).then(|| html! {
        table.seats {
            tr {
                th { "Seat" }
                @if wins { th { "Games won" } }
                @for (heading, _) in &columns { th.number { (heading.replace(['_', '.'], " ")) } }
            }
            @for (seat, info) in about.all_seats().zip(&about.seats) {
                @let side = &about.sides[info.side.index()].name;
                tr {
                    td { (info.name) @if *side != info.name { " " small { (side) } } }
                    @if wins { td { (won(seat)) } }
                    @for (_, samples) in &columns {
                        td.number { @if let Some(sample) = samples[seat.index()] { (average(sample)) } }
                    }
                }
            }
        }
    })
}

fn average(sample: &Sample) -> Markup {
    let margin = sample.ci95()[1] - sample.mean();
    html! { (figure(sample.mean())) @if margin > 0.0 { " " small { "± " (figure(margin)) } } }
}
