//! How often each result came up.

use maud::{Markup, html};
use sandtable_text::words::{counted, listed, percent};

use super::{Shown, legend, measures, named};
use crate::Measure;
use crate::chart::share_bar;

pub(super) fn section(shown: &[Shown]) -> Markup {
    let is_drawn = |measure: &Measure| {
        measure.is_unfinished() || shown.iter().any(|it| it.run.count(measure) > Some(0))
    };
    let (drawn, unseen): (Vec<_>, Vec<_>) = measures(shown, true).into_iter().partition(is_drawn);
    let unseen = listed(unseen.iter().map(|measure| format!("“{}”", measure.text)), 12);
    html! {
        p.aside { "The share of games with each result. The thin line is the range that allows for luck." }
        (legend(shown))
        @for measure in drawn {
            .row {
                div { (named(&measure)) }
                div { @for it in shown {
                    @if let Some(count) = it.run.count(&measure) {
                        @let share = it.run.estimate(&measure);
                        (share_bar(it.ink, share, html! {
                            b { (percent(share.mean)) } " "
                            small { (measure.span(share)) " · " (counted(count, "game")) }
                        }))
                    }
                } }
            }
        }
        @if !unseen.is_empty() { p.aside { "Results that never came up: " (unseen) "." } }
    }
}
