//! How often each result came up.

use maud::{Markup, html};

use super::chart::share_bar;
use super::{Shown, legend, measures, named};
use crate::words::{counted, percent};

pub(super) fn section(shown: &[Shown]) -> Markup {
    html! {
        p.aside { "The share of games with each result. The thin line is the range that allows for luck." }
        (legend(shown))
        @for measure in measures(shown, true) {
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
    }
}
