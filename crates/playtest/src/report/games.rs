//! The games that are worth a replay.

use maud::{Markup, html};
use sandtable_text::words::{capital, counted, whole};

use super::Shown;
use crate::findings::Example;
use crate::study::Design;
use crate::{Findings, Version};

/// A game that a report names.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    /// The rules, bots and seed that it was played with.
    pub version: &'a Version,
    /// That version's place among [`Findings::runs`], or one past them for the confirmation.
    pub index: usize,
    /// Its number.
    pub game: u64,
}

pub(super) type Link<'a> = &'a dyn Fn(&Listed) -> Option<String>;

pub(super) fn section(findings: &Findings, shown: &[Shown], link: Link) -> Markup {
    let run = shown[0].run;
    let ranked_by = run.ranked_by().filter(|_| !run.examples.ranking.is_by_length());
    html! {
        p.aside {
            @if let Some((metric, _)) = ranked_by {
                "Typical, lowest and highest are by “" (metric.text) "”. "
            }
            "Each command tells that game turn by turn; add " code.whole { "--map table.svg" } " to draw it."
        }
        (most_changed(findings, shown, link))
        @for it in shown {
            @if shown.len() > 1 { h3 { (it.tag()) } }
            @for (why, example) in it.run.examples.notable(&it.run.summary) {
                .game { b { (why) } (told(it, example, html! {}, link)) }
            }
        }
    }
}

/// In a comparison, the same games as the baseline and the variant played them.
fn most_changed(findings: &Findings, shown: &[Shown], link: Link) -> Markup {
    let Design::Compare { .. } = findings.design else { return html! {} };
    let titles = match findings.headline.is_share() {
        true => ["A result turned"; 2],
        false => ["Greatest fall", "Greatest rise"],
    };
    let changed = titles.into_iter().zip(findings.contrasts[0].extremes);
    let changed: Vec<_> = changed.filter_map(|(why, pair)| Some((why, pair?))).collect();
    html! {
        @if !changed.is_empty() { h3 { "The games that changed most" } }
        @for (why, pair) in changed {
            .game {
                b { (why) }
                div { @for (it, example) in shown.iter().zip(pair) {
                    (told(it, example, html! { (it.tag()) ": " }, link))
                } }
            }
        }
    }
}

fn told(shown: &Shown, example: Example, opening: Markup, link: Link) -> Markup {
    let run = shown.run;
    let listed = Listed { version: &run.version, index: shown.index, game: example.game };
    let outcome = example.outcome.map(|kind| &run.version.about().outcomes[kind]);
    let result =
        outcome.map_or("unfinished", |it| if it.text.is_empty() { &it.key } else { &it.text });
    let turns = example.turns.and_then(|turns| u64::try_from(turns).ok());
    let ranked =
        run.ranked_by().zip(example.value).filter(|_| !run.examples.ranking.is_by_length());
    html! {
        .told {
            p {
                (opening) (capital(result))
                @if let Some(turns) = turns { ", after " (counted(turns, "turn")) }
                @if let Some(((metric, _), value)) = ranked {
                    "; " (metric.key.replace('_', " ")) " " b { (whole(value)) }
                }
                "."
                @if let Some(address) = link(&listed) {
                    a.watch href=(address) target="_blank" rel="noopener" { "Watch game " (listed.game) }
                }
            }
            code.command { (run.version.replay_command(listed.game)) }
        }
    }
}
