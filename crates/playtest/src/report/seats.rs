//! Results by seat.

use maud::{Markup, html};
use sandtable_engine::{About, Seat, SeatInfo};
use sandtable_text::words::{capital, figure, percent};

use super::Shown;
use crate::chart::share_bar;
use crate::{Run, Sample};

/// A table with more of the seats' own metrics than this has them in rows, if it has fewer seats.
const MOST_COLUMNS: usize = 3;

/// Something that is measured for several seats.
struct Score<'a> {
    stem: &'a str,
    /// Its meaning, in words that fit any of them.
    words: Vec<&'a str>,
    samples: Vec<Option<&'a Sample>>,
}

/// A seat, or all the seats of a side if nothing tells them apart.
struct Player<'a> {
    seat: Seat,
    name: &'a str,
    note: String,
}

pub(super) fn section(shown: &[Shown]) -> Option<Markup> {
    let tables: Vec<_> = shown.iter().filter_map(|it| Some((it, tables(it)?))).collect();
    (!tables.is_empty()).then(|| {
        html! {
            p.aside { "Figures are averages for a game, and ± is what luck could add or take away." }
            @for (it, tables) in tables {
                @if shown.len() > 1 { h3 { (it.tag()) } }
                @for sentence in it.run.fairness() { p { (sentence) } }
                (tables)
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

fn scores(run: &Run) -> Vec<Score<'_>> {
    let about = run.version.about();
    let mut scores: Vec<Score> = Vec::new();
    for (metric, sample) in about.metrics.iter().zip(&run.summary.metrics) {
        for (seat, info) in about.seats.iter().enumerate() {
            let Some(stem) = stem(&metric.key, info, about) else { continue };
            let words: Vec<_> = metric.text.split_whitespace().collect();
            let at = scores.iter().position(|score| score.stem == stem).unwrap_or(scores.len());
            if at == scores.len() {
                scores.push(Score {
                    stem,
                    words: words.clone(),
                    samples: vec![None; about.seats.len()],
                });
            }
            scores[at].words.retain(|word| words.contains(word));
            scores[at].samples[seat] = Some(sample);
        }
    }
    let is_scored = |sample: &&Sample| sample.counts().any(|(points, _)| points != 0);
    let samples: Vec<_> = run.seats.points.iter().map(|it| Some(it).filter(is_scored)).collect();
    // Points that are one of the metrics over again are no news.
    if samples.iter().flatten().any(|points| !run.summary.metrics.contains(points)) {
        scores.insert(0, Score { stem: "points", words: Vec::new(), samples });
    }
    scores
}

impl Score<'_> {
    /// Taking a seat's name out of "points of Cos" or "the Attacker's morale" leaves a loose end.
    fn heading(&self) -> String {
        let words = self.words.join(" ");
        let words = words.strip_prefix("the ").unwrap_or(&words);
        match words.strip_suffix(" of").unwrap_or(words) {
            "" => capital(&self.stem.replace(['_', '.'], " ")),
            words => capital(words),
        }
    }

    fn cell(&self, seat: Seat) -> Markup {
        html! {
            td.number { @if let Some(sample) = self.samples[seat.index()] {
                @let margin = sample.ci95()[1] - sample.mean();
                (figure(sample.mean())) @if margin > 0.0 { " " small { "± " (figure(margin)) } }
            } }
        }
    }
}

fn players<'a>(run: &'a Run, scores: &[Score]) -> Vec<Player<'a>> {
    let about = run.version.about();
    let player = |(seat, info): (Seat, &'a SeatInfo)| {
        let side = &about.sides[info.side.index()].name;
        let team: Vec<_> =
            about.all_seats().filter(|it| about.seats[it.index()].side == info.side).collect();
        let is_unscored = |seat: Seat| scores.iter().all(|it| it.samples[seat.index()].is_none());
        let is_one =
            team.iter().all(|&other| is_unscored(other) && run.seats.win_together(seat, other));
        if is_one && team.len() > 1 {
            let note = format!("all {} seats", team.len());
            return (seat == team[0]).then_some(Player { seat, name: side, note });
        }
        let note = if *side == info.name { String::new() } else { side.clone() };
        Some(Player { seat, name: &info.name, note })
    };
    about.all_seats().zip(&about.seats).filter_map(player).collect()
}

impl Player<'_> {
    fn title(&self) -> Markup {
        html! { (self.name) " " small { (self.note) } }
    }
}

fn tables(shown: &Shown) -> Option<Markup> {
    let (scores, wins) = (scores(shown.run), shown.run.seats.anyone_won());
    let players = players(shown.run, &scores);
    let in_rows = scores.len() > MOST_COLUMNS.max(players.len());
    (wins || !scores.is_empty()).then(|| {
        html! {
            @if wins || !in_rows { (by_player(shown, &players, if in_rows { &[] } else { &scores })) }
            @if in_rows { (by_score(&players, &scores)) }
        }
    })
}

fn by_player(Shown { run, ink, .. }: &Shown, players: &[Player], scores: &[Score]) -> Markup {
    html! {
        .scroll { table.seats {
            tr {
                th { "Seat" }
                @if run.seats.anyone_won() { th { "Games won" } }
                @for score in scores { th.number { (score.heading()) } }
            }
            @for player in players {
                tr {
                    td { (player.title()) }
                    @if let Some(share) = run.wins(player.seat) {
                        @let [low, high] = share.ci95.map(percent);
                        td { (share_bar(ink, share, html! {
                            b { (percent(share.mean)) } " " small { (low) " to " (high) }
                        })) }
                    }
                    @for score in scores { (score.cell(player.seat)) }
                }
            }
        } }
    }
}

fn by_score(players: &[Player], scores: &[Score]) -> Markup {
    html! {
        .scroll { table {
            tr { th {} @for player in players { th.number { (player.title()) } } }
            @for score in scores {
                tr { td { (score.heading()) } @for player in players { (score.cell(player.seat)) } }
            }
        } }
    }
}
