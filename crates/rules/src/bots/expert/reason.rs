//! Says in a line why the expert chose as it did.

use sandtable_text::words::in_a_list;

use super::choices::Choice;
use super::trial::Standing;
use crate::bots::UNIT;

pub(super) const UNDOUBTED: &str = "Bold or careful, this is the order that a bot would give.";

/// A smaller difference, for each trial, is not worth a word.
const LEAST: i64 = UNIT / 25;

pub(super) fn why(best: &Choice, rival: &Choice) -> String {
    let count = best.ends.len().min(rival.ends.len());
    if count == 0 {
        return "It has the best odds now. The game is too large to play it on.".to_owned();
    }
    let gains = |part: fn(&Standing) -> i64| {
        let sum = |choice: &Choice| choice.ends[..count].iter().map(part).sum::<i64>();
        sum(best) - sum(rival) > LEAST * count as i64
    };
    let parts = [
        (gains(|it| it.result), "won more often"),
        (gains(|it| it.score), "scored more"),
        (gains(|it| -it.enemy), "did more harm"),
        (gains(|it| it.own), "lost less"),
    ];
    let mut parts = Vec::from_iter(parts.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    parts.extend(
        (parts.is_empty() && gains(|it| it.worth)).then(|| "ended better placed".to_owned()),
    );
    let found = match parts.is_empty() {
        true => "did about as well as".to_owned(),
        false => format!("{} than", in_a_list(&parts)),
    };
    let temper =
        best.temper.map(|it| format!("This {it} than the usual order. ")).unwrap_or_default();
    format!("{temper}Played on {count} times, it {found} the next best.")
}
