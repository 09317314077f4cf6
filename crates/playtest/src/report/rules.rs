//! How often each rule came into play.

use maud::{Markup, html};
use sandtable_engine::RuleInfo;
use sandtable_text::words::{capital, counted, figure, listed, percent};

use super::{Shown, legend, union};
use crate::chart::share_bar;
use crate::findings::RARE;
use crate::{Estimate, Findings, Uses};

struct Use<'a> {
    ink: &'a str,
    games: Estimate,
    times_a_game: f64,
}

/// Each rule with its use in each run, the least used first.
fn uses<'a>(shown: &'a [Shown]) -> Vec<(&'a RuleInfo, Vec<Use<'a>>)> {
    let use_in = |Shown { run, ink, .. }: &'a Shown, rule: &RuleInfo| {
        let (_, Uses { times, games }) = run.rules().find(|it| it.0.key == rule.key)?;
        let played = run.detail.as_ref().map(|_| run.summary.games)?;
        let times_a_game = times as f64 / played as f64;
        (played > 0).then(|| Use { ink, games: Estimate::share(games, played), times_a_game })
    };
    let rules = union(shown, |run| &run.version.about().rules, |rule| &rule.key).into_iter();
    let all = rules.map(|rule| (rule, shown.iter().filter_map(|it| use_in(it, rule)).collect()));
    let mut all: Vec<(_, Vec<Use>)> = all.collect();
    all.retain(|(_, uses)| !uses.is_empty());
    all.sort_by(|a, b| most(&a.1).total_cmp(&most(&b.1)));
    all
}

fn most(uses: &[Use]) -> f64 {
    uses.iter().map(|it| it.games.mean).fold(0.0, f64::max)
}

/// The rules that no game used, and those that only some of the runs did without.
pub(super) fn dead(findings: &Findings, shown: &[Shown]) -> Vec<String> {
    if findings.tells_of_uses() {
        return Vec::new();
    }
    let among = match findings.swept() {
        _ if findings.all_runs().count() == shown.len() => "",
        [] => " with the first pairing of bots",
        _ => " at the first point or the last",
    };
    let all = uses(shown);
    let sentence = |is_dead: &dyn Fn(&[Use]) -> bool, when: &str| {
        let dead = all.iter().filter(|(_, uses)| is_dead(uses));
        let dead: Vec<_> = dead.map(|(rule, _)| format!("“{}”", rule.text)).collect();
        let rules = counted(dead.len() as u64, "rule");
        (!dead.is_empty())
            .then(|| format!("{rules} never came into play{when}: {}.", listed(dead, 4)))
    };
    // A rare rule is missing from one run and not from another by luck alone.
    let in_one = shown.iter().map(|it| {
        let is_unused =
            |uses: &[Use]| uses.iter().any(|own| own.ink == it.ink && own.games.mean == 0.0);
        let is_usual = |uses: &[Use]| uses.iter().any(|other| other.games.ci95[0] > 2.0 * RARE);
        sentence(
            &|uses| is_unused(uses) && is_usual(uses),
            &format!(" in one version ({})", it.label),
        )
    });
    in_one.chain([sentence(&|uses| most(uses) == 0.0, among)]).flatten().collect()
}

pub(super) fn section(shown: &[Shown]) -> Option<Markup> {
    let all = uses(shown);
    let is_constant = |uses: &[Use]| uses.iter().all(|it| it.games.mean >= 1.0 - RARE);
    let (constant, occasional): (Vec<_>, Vec<_>) = all.iter().partition(|it| is_constant(&it.1));
    (!all.is_empty()).then(|| html! {
        p.aside {
            "The share of games in which each rule came up, the rarest first. A dead rule may be \
             one to cut, one that this scenario has no use for, or one that only people would \
             think to use."
        }
        (legend(shown))
        @for (rule, uses) in occasional { (row(rule, uses)) }
        @if !constant.is_empty() {
            details {
                summary { (counted(constant.len() as u64, "rule")) " came up in nearly every game" }
                @for (rule, uses) in constant { (row(rule, uses)) }
            }
        }
    })
}

fn row(rule: &RuleInfo, uses: &[Use]) -> Markup {
    html! {
        .row {
            div {
                (capital(&rule.text)) " " small { (rule.mark.to_string()) }
                @if most(uses) == 0.0 { b.badge { "Dead" } }
                @else if most(uses) < RARE { b.badge.mild { "Rare" } }
            }
            div { @for it in uses {
                (share_bar(it.ink, it.games, html! {
                    b { (percent(it.games.mean)) } " "
                    @if it.times_a_game > 0.0 { small { (figure(it.times_a_game)) " times a game" } }
                }))
            } }
        }
    }
}
