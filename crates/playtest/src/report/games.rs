//! The games that are worth a replay.

use maud::{Markup, html};

use super::Shown;
use crate::findings::Example;
use crate::study::Design;
use crate::words::{capital, counted, whole};
use crate::{Findings, Version};

/// A game that a report names.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Listed<'a> {
    /// The rules, bots and seed that it was played with.
    pub version: &'a Version,
    /// That version's place in [`Findings::versions`].
    pub index: usize,
    /// Its number.
    pub game: u64,
}

impl Listed<'_> {
    /// The command that tells its story.
    pub fn command(&self) -> String {
        self.version.replay_command(self.game)
    }
}

type Link<'a> = &'a dyn Fn(&Listed) -> Option<String>;

pub(super) fn section(findings: &Findings, shown: &[Shown], link: Link) -> Markup {
    let first = shown[0].run.version.about().metrics.first();
    let is_comparison = matches!(findings.design, Design::Compare { .. });
    let extremes = findings.contrasts.first().filter(|_| is_comparison).map(|it| it.extremes);
    let changed = ["Greatest fall", "Greatest rise"].into_iter().zip(extremes.unwrap_or_default());
    let changed: Vec<_> = changed.filter_map(|(why, pair)| Some((why, pair?))).collect();
    html! {
        p.aside {
            @if let Some(metric) = first {
                "Typical, lowest and highest are by “" (metric.text) "”. "
            }
            "Each command tells that game turn by turn; add " code { "--map table.svg" } " to draw it."
        }
        @if !changed.is_empty() { h3 { "The games that changed most" } }
        @for (why, pair) in changed {
            @for (it, example) in shown.iter().zip(pair) { (row(html! { b { (why) } " " (it.tag()) }, it, example, link)) }
        }
        @for it in shown {
            @if shown.len() > 1 { h3 { (it.tag()) } }
            @for (why, example) in it.run.examples() { (row(html! { b { (why) } }, it, example, link)) }
        }
    }
}

fn row(why: Markup, shown: &Shown, example: Example, link: Link) -> Markup {
    let listed = Listed { version: &shown.run.version, index: shown.index, game: example.game };
    let about = listed.version.about();
    let outcome = example.outcome.map(|kind| &about.outcomes[kind]);
    let result =
        outcome.map_or("unfinished", |it| if it.text.is_empty() { &it.key } else { &it.text });
    let turns = example.turns.and_then(|turns| u64::try_from(turns).ok());
    html! {
        .game {
            div { (why) }
            div {
                p {
                    (capital(result))
                    @if let Some(turns) = turns { ", after " (counted(turns, "turn")) }
                    @if let Some((metric, value)) = about.metrics.first().zip(example.value) {
                        "; " (metric.key) " " b { (whole(value)) }
                    }
                    "."
                    @if let Some(address) = link(&listed) {
                        a.watch href=(address) target="_blank" rel="noopener" { "Watch game " (listed.game) }
                    }
                }
                code.command { (listed.command()) }
            }
        }
    }
}
