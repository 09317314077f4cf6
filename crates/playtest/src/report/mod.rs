//! Findings as one HTML page, which has no script and loads nothing.

mod changes;
mod conclusions;
mod course;
mod edits;
mod games;
mod heat;
mod metrics;
mod outcomes;
mod rules;
mod seats;
mod sweep;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sandtable_engine::Scenario;

use games::Link;
pub use games::Listed;

use crate::study::Design;
use crate::{Findings, Measure, Playtest, Run, Sentence};

/// A run that is shown in detail. Its colour is the same in every part of the page.
struct Shown<'a> {
    /// Its place in [`Findings::all_runs`].
    index: usize,
    run: &'a Run,
    playtest: Playtest,
    /// Empty if it is the only one.
    label: String,
    /// The class that colours it.
    ink: &'static str,
}

impl Findings {
    /// The report. `link` may give an address at which a listed game can be watched.
    ///
    /// The course of a game, the maps and the rules' use are there only if the study was run with
    /// [`Running::report`](crate::Running::report).
    pub fn report(&self, link: &dyn Fn(&Listed) -> Option<String>) -> String {
        let (shown, mut sentences) = (self.shown(), self.sentences());
        sentences.extend(
            rules::dead(self, &shown).into_iter().map(|text| Sentence { text, warning: false }),
        );
        let page = Page {
            scenario: self.runs[0].version.texts(),
            question: &self.question(),
            conditions: &self.conditions(),
            is_partial: self.is_partial(),
            sentences: &sentences,
            sections: self.sections(&shown, link),
        };
        page.html()
    }

    fn question(&self) -> String {
        match &self.design {
            Design::Playtest => "Playtest".to_owned(),
            Design::Compare { .. } => format!("Comparison with {}", self.change()),
            Design::Sweep { settings, .. } => format!("Sweep of {}", settings.join(" and ")),
        }
    }

    fn shown(&self) -> Vec<Shown<'_>> {
        let last = self.runs.len() - 1;
        let mut shown = match &self.design {
            Design::Playtest => vec![(0, String::new())],
            Design::Compare { .. } => vec![(0, "Baseline".to_owned()), (1, "Variant".to_owned())],
            Design::Sweep { .. } => {
                [0, last].map(|index| (index, self.point(&self.runs[index]))).to_vec()
            }
        };
        shown.dedup();
        let fresh = |run| (last + 1, format!("{} (fresh games)", self.point(run)));
        shown.extend(self.confirmation().map(fresh));
        let inked = shown.into_iter().zip(["first", "second", "third"]);
        let found = inked.filter_map(|((index, label), ink)| {
            let run = self.all_runs().nth(index)?;
            Some(Shown { index, run, playtest: run.version.playtest().ok()?, label, ink })
        });
        found.collect()
    }

    fn sections(&self, shown: &[Shown], link: Link) -> Vec<(&'static str, Markup)> {
        if self.games() == 0 {
            return Vec::new();
        }
        let sections = [
            ("What changed", changes::table(self)),
            ("What was edited", edits::section(self)),
            ("With other bots", changes::across_bots(self)),
            ("Point by point", sweep::section(self)),
            ("How games end", Some(outcomes::section(shown))),
            ("From game to game", metrics::section(shown, &self.headline())),
            ("Seat by seat", seats::section(shown)),
            ("Turn by turn", course::section(shown)),
            ("On the table", heat::section(shown, self.first_game)),
            ("Rules in play", rules::section(shown)),
            ("Games to replay", Some(games::section(self, shown, link))),
        ];
        sections.into_iter().filter_map(|(title, body)| Some((title, body?))).collect()
    }
}

/// What every report is made of.
struct Page<'a> {
    scenario: &'a Scenario,
    question: &'a str,
    conditions: &'a str,
    is_partial: bool,
    sentences: &'a [Sentence],
    sections: Vec<(&'static str, Markup)>,
}

impl Page<'_> {
    fn html(&self) -> String {
        let Self { scenario, question, conditions, is_partial, sentences, sections } = self;
        let id = |title: &str| title.to_lowercase().replace(' ', "-");
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    link rel="icon" href="data:,";
                    title { (scenario.title()) ": " (question) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    header {
                        p.kicker { (question) @if *is_partial { b.badge { "Partial" } } }
                        h1 { (scenario.title()) }
                        p.aside { (conditions) }
                    }
                    (finding(sentences))
                    nav { @for (title, _) in sections { a href={ "#" (id(title)) } { (title) } } }
                    @for (title, body) in sections {
                        section id=(id(title)) { h2 { (title) } (body) }
                    }
                    (footer(scenario.credit()))
                }
            }
        };
        // HTML has no place for control codes, and a terminal that showed the file would obey them.
        page.into_string().replace(|letter: char| letter.is_control() && letter != '\n', " ")
    }
}

fn finding(sentences: &[Sentence]) -> Markup {
    html! {
        section id="finding" {
            p.lead { (sentences[0].text) }
            ul { @for it in sentences[1..].iter().filter(|it| !it.warning) { li { (it.text) } } }
            @for it in sentences.iter().filter(|it| it.warning) { p.warning { (it.text) } }
        }
    }
}

const SIGNATURE: &str = " Report by Sandtable.";

/// Whether it is a page as [`Findings::report`] wrote it.
pub fn is_report(text: &str) -> bool {
    let signed = text.trim_end().strip_suffix("</p></footer></body></html>");
    signed.is_some_and(|text| text.ends_with(SIGNATURE))
}

fn footer(credit: &str) -> Markup {
    html! {
        footer {
            p {
                b { "How far to trust this. " }
                "Bots played these games, and people play differently: take the report as a list of \
                 things to try at the table. A range that is given “allowing for luck” is a 95% \
                 confidence interval: such ranges hold the true figure nineteen times in twenty. \
                 Four times the games make them half as wide."
            }
            p { (credit) (SIGNATURE) }
        }
    }
}

/// Which colour is which run, if there is more than one.
fn legend(shown: &[Shown]) -> Markup {
    html! { @if shown.len() > 1 { p.legend { @for it in shown { (it.tag()) } } } }
}

impl Shown<'_> {
    fn tag(&self) -> Markup {
        html! { @if !self.label.is_empty() { span.tag.(self.ink) { (self.label) } } }
    }
}

/// What any of the runs has, in order and once for each key.
fn union<'a, T, I: IntoIterator<Item = T>>(
    shown: &'a [Shown],
    items: impl Fn(&'a Run) -> I,
    key: impl Fn(&T) -> &str,
) -> Vec<T> {
    shown.iter().flat_map(|it| items(it.run)).unique_by(|item| key(item).to_owned()).collect()
}

/// The shares, or else the metrics, that any of the runs has.
fn measures(shown: &[Shown], shares: bool) -> Vec<Measure> {
    let all = union(shown, |run| Measure::all(run.version.about()), |measure| &measure.key);
    all.into_iter().filter(|measure| measure.is_share() == shares).collect()
}

/// A measure's meaning, with the name that commands know it by.
fn named(measure: &Measure) -> Markup {
    html! { (sandtable_text::words::capital(&measure.text)) " " code.key { (measure.key) } }
}

/// Cards in a grid; those after the first few are behind a fold.
fn cards(cards: &[Markup], open: usize) -> Markup {
    let (first, rest) = cards.split_at(if cards.len() > open + 1 { open } else { cards.len() });
    html! {
        .cards { @for card in first { (card) } }
        @if !rest.is_empty() {
            details { summary { (rest.len()) " more" } .cards { @for card in rest { (card) } } }
        }
    }
}
