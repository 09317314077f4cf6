//! Other ways to weigh a position, each of which may find an answer that is worth a trial.

use crate::bots::Weights;

/// What each is like, and the percentages by which it changes some weights.
const TEMPERS: &[(&str, &[(&str, i64)])] = &[
    (
        "is bolder",
        &[("caution", 70), ("danger", 0), ("exposure", 0), ("advance", 300), ("goal", 150)],
    ),
    (
        "is more careful",
        &[("caution", 130), ("danger", 300), ("exposure", 200), ("advance", 30), ("goal", 50)],
    ),
    (
        "looks more to the objectives",
        &[("goal", 400), ("score", 300), ("threat", 50), ("danger", 50)],
    ),
    (
        "seeks a better attack",
        &[("threat", 250), ("opening", 400), ("next_step", 150), ("goal", 30), ("score", 50)],
    ),
    (
        "does more harm at once",
        &[
            ("threat", 20),
            ("danger", 20),
            ("opening", 20),
            ("exposure", 20),
            ("goal", 20),
            ("advance", 20),
        ],
    ),
    (
        "looks further ahead",
        &[
            ("threat", 200),
            ("danger", 250),
            ("opening", 250),
            ("exposure", 150),
            ("melee", 50),
            ("in_hand", 300),
        ],
    ),
    (
        "holds back more",
        &[("advance", 0), ("goal", 0), ("danger", 150), ("melee", 30), ("next_step", 200)],
    ),
    (
        "presses on harder",
        &[("advance", 800), ("goal", 250), ("melee", 200), ("next_step", 30), ("in_hand", 0)],
    ),
];

/// Each by itself.
pub(super) fn plain(usual: Weights) -> impl Iterator<Item = (&'static str, Weights)> {
    TEMPERS.iter().map(move |&(words, changes)| (words, changed(usual, changes, 100)))
}

/// Each with a little of another.
pub(super) fn blends(usual: Weights) -> impl Iterator<Item = (&'static str, Weights)> {
    let others = [3, 5, 2].map(|skip| TEMPERS.iter().cycle().skip(skip));
    others
        .into_iter()
        .flat_map(|others| TEMPERS.iter().zip(others))
        .map(move |(own, other)| (own.0, changed(changed(usual, own.1, 60), other.1, 40)))
}

/// With a percentage of each change.
fn changed(mut weights: Weights, changes: &[(&str, i64)], share: i64) -> Weights {
    for (name, percent) in changes {
        if let Some(weight) = weights.named(name) {
            *weight += *weight * (percent - 100) * share / 10_000;
        }
    }
    weights
}
