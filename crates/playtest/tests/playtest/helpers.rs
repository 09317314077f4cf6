//! Studies of the race. Settings and axes are written as in a command, with spaces between.

use std::num::NonZeroUsize;

use sandtable_dice::Diagnostic;
use sandtable_playtest::{Findings, Plan, Running, Study};

use crate::race::with_race;

pub(crate) fn plan(seed: u64, games: u64) -> Plan {
    Plan { seed, games: 0..games, ..Plan::default() }
}

pub(crate) fn comparison(settings: &str, changes: &str, plan: &Plan, across_bots: bool) -> Study {
    let name = |setting: &str| setting.split('=').next().map(str::to_owned);
    let is_kept = |old: &&str| changes.split(' ').all(|new| name(new) != name(old));
    let changed: Vec<_> = settings.split(' ').filter(is_kept).chain([changes]).collect();
    let study = with_race(settings, |baseline| {
        with_race(&changed.join(" "), |variant| {
            Study::compare(baseline, variant, plan, across_bots)
        })
    });
    study.unwrap()
}

pub(crate) fn sweep(
    settings: &str,
    axes: &str,
    target: Option<&str>,
    games: u64,
) -> Result<Study, Diagnostic> {
    let axes: Vec<_> = axes.split(' ').map(str::parse).collect::<Result<_, _>>()?;
    let target = target.map(str::parse).transpose()?;
    with_race(settings, |rules| Study::sweep(rules, &axes, target.as_ref(), &plan(1, games)))
}

pub(crate) fn run(study: &Study) -> Findings {
    study.run(&Running { threads: NonZeroUsize::new(1), ..Running::default() }).unwrap()
}

#[track_caller]
pub(crate) fn says(findings: &Findings, parts: &[&str]) {
    let said: String = findings.sentences().into_iter().map(|it| it.text + "\n").collect();
    parts.iter().for_each(|part| assert!(said.contains(part), "no `{part}` in:\n{said}"));
}
