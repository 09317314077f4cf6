//! A comparison's differences.

use maud::{Markup, html};
use sandtable_text::words::{counted, whole};

use super::named;
use crate::chart::dot_bar;
use crate::study::Design;
use crate::{Contrast, Difference, Findings, Verdict};

pub(super) fn table(findings: &Findings) -> Option<Markup> {
    let Design::Compare { .. } = findings.design else { return None };
    let contrast = &findings.contrasts[0];
    let spread = |it: &Difference| {
        let [before, after] = contrast.runs.map(|run| findings.runs[run].spread(&it.measure));
        before.max(after).max(it.change.at_most() / 4.0)
    };
    // Each row is drawn against its own game-to-game spread, so that big effects look big.
    let sizes = contrast.differences.iter().map(|it| it.change.at_most() / spread(it));
    let reach = sizes.filter(|size| size.is_finite()).fold(1.0, f64::max);
    let line =
        |it: &Difference| row(findings, contrast, named(&it.measure), it, reach * spread(it));
    let first = contrast.of(&findings.headline);
    let mut others: Vec<_> =
        contrast.differences.iter().filter(|it| it.measure != first.measure).collect();
    others.sort_by_key(|it| (it.verdict, !it.measure.is_share()));
    let (moved, still) = others.split_at(others.partition_point(|it| it.verdict <= Verdict::Hint));
    Some(html! {
        p.aside {
            "The baseline and the variant (" (findings.change()) ") played the same games from the \
             same dice, and " (whole(contrast.games_changed)) " of " (counted(findings.games(), "game"))
            " came out differently. A dot far from the upright line is a large change, next to the \
             usual luck of a game. If its bar touches the line, there may be no change at all."
        }
        (line(first))
        @for it in moved { (line(it)) }
        @if !still.is_empty() {
            details {
                summary { (still.len()) " more, with no change that can be told from noise" }
                @for it in still { (line(it)) }
            }
        }
    })
}

pub(super) fn across_bots(findings: &Findings) -> Option<Markup> {
    let Design::Compare { across_bots: true } = findings.design else { return None };
    let reversed = findings.reversals().into_iter().map(|(measure, _)| measure);
    let mut measures = vec![findings.headline()];
    measures.extend(reversed.filter(|measure| *measure != findings.headline()).take(3));
    Some(html! {
        p.aside {
            "The same comparison with each pairing of bots. If the dots all lie on one side of the \
             line, the effect does not depend on how the bots play."
        }
        @for measure in measures {
            @let changes = findings.contrasts.iter().map(|it| it.of(&measure).change.at_most());
            @let reach = changes.fold(0.0, f64::max);
            h3 { (named(&measure)) }
            @for contrast in &findings.contrasts {
                @let bots = findings.runs[contrast.runs[0]].version.bots_in_words();
                (row(findings, contrast, html! { (bots) }, contrast.of(&measure), reach))
            }
        }
    })
}

fn row(
    findings: &Findings,
    contrast: &Contrast,
    name: Markup,
    it: &Difference,
    reach: f64,
) -> Markup {
    let measure = &it.measure;
    let [before, after] =
        contrast.runs.map(|run| measure.show(findings.runs[run].estimate(measure).mean));
    let [low, high] = it.change.ci95.map(|end| measure.show_change(end));
    let verdict = match (it.verdict, it.change.mean > 0.0) {
        (Verdict::Clear, true) => "Rises",
        (Verdict::Clear, false) => "Falls",
        (Verdict::Hint, true) => "May rise",
        (Verdict::Hint, false) => "May fall",
        (Verdict::Noise, _) => "Cannot tell",
        (Verdict::Same, _) => "The same",
    };
    html! {
        .difference.(it.verdict.to_string()) {
            div { (name) }
            div { (before) " → " (after) }
            (dot_bar(it.change, [-reach, reach], 0.0))
            div {
                b { (verdict) }
                @if it.verdict != Verdict::Same {
                    " " (measure.show_change(it.change.mean)) @if measure.is_share() { " points" }
                    " " small { (low) " to " (high) }
                }
            }
        }
    }
}
