//! Saved games, whole and damaged.

use serde_json::Value;

use super::trial::Trial;
use super::{Suite, Verdict, legality, unpanicked, wild};
use crate::{Luck, Setup};

/// How many orders and throws a damaged game is followed for, if it resumes.
const PLAY_ON: usize = 12;

/// The first saves are each damaged many times, so that a short game is tried as hard as a long.
const EARLY_DAMAGE: usize = 40;

pub(super) fn resuming(suite: Suite) -> Verdict {
    let (mut whole, mut resumed) = (Trial::narrated(suite)?, Trial::narrated(suite)?);
    whole.news();
    while let Some(seat) = whole.next_seat() {
        resumed.save_and_resume()?;
        let order = whole.bot_order(seat)?;
        let same = resumed.play.prompt(seat) == whole.play.prompt(seat)
            && resumed.bot_order(seat)? == order;
        whole.require(same, "a resumed game has another prompt, or its bot another order")?;
        whole.give(&order)?;
        resumed.give(&order)?;
        let same = resumed.play.save() == whole.play.save() && resumed.news() == whole.news();
        whole.require(same, "a resumed game goes another way")?;
    }
    resumed.save_and_resume()?;
    whole.require(resumed.play.outcome() == whole.play.outcome(), "a resumed game ends otherwise")
}

/// One seat throws real dice, so that some of the saves are of a halted game.
pub(super) fn damaged(suite: Suite) -> Verdict {
    let mut luck = suite.luck();
    let real = suite.scenario.about().all_seats().last();
    let mut trial = Trial::start(suite, Setup::narrated(suite.seed, 0).real_dice(real))?;
    for step in 1.. {
        if step <= EARLY_DAMAGE || luck.below(4) == 0 {
            let saved = trial.play.save();
            for _ in 0..EARLY_DAMAGE.div_ceil(step) {
                try_damaged(suite, &saved, &mut luck)?;
            }
        }
        if !advance(&mut trial, &mut luck)? {
            break;
        }
    }
    Ok(())
}

fn try_damaged(suite: Suite, saved: &str, luck: &mut Luck) -> Verdict {
    let mut value: Value = serde_json::from_str(saved).map_err(|error| error.to_string())?;
    let (damage, text) = match luck.below(16) {
        0 => ("its end lost".to_owned(), saved.chars().take(luck.below(saved.len())).collect()),
        1..4 => (damage(&mut value, luck), value.to_string()),
        _ => (format!("/state{}", damage(&mut value["state"], luck)), value.to_string()),
    };
    let play_on = || {
        let Ok(play) = suite.scenario.resume(&text) else { return Ok(()) };
        let mut trial = Trial::take_up(suite, play)?;
        trial.check_showing()?;
        legality::legal_defaults(&trial)?;
        for _ in 0..PLAY_ON {
            advance(&mut trial, luck)?;
        }
        Ok(())
    };
    unpanicked(play_on).map_err(|why| format!("{why}, in a save with {damage}"))
}

/// Types in one throw or gives one order, and says whether there was either to do.
fn advance(trial: &mut Trial, luck: &mut Luck) -> Verdict<bool> {
    if let Some(wanted) = trial.play.dice_wanted().first().cloned() {
        let faces: Vec<_> =
            (0..wanted.count).map(|_| 1 + luck.below(wanted.sides as usize) as u64).collect();
        let entered = trial.play.enter_dice(wanted.id, &faces);
        entered.map_err(|error| trial.fault(format!("dice were not taken: {error}")))?;
        trial.check_position()?;
        return Ok(true);
    }
    let Some(seat) = trial.next_seat() else { return Ok(false) };
    trial.give(&trial.bot_order(seat)?)?;
    Ok(true)
}

/// Changes one value, and says which. Each branch is as likely as its siblings, however large.
fn damage(value: &mut Value, luck: &mut Luck) -> String {
    let here = luck.below(12) == 0;
    match value {
        Value::Object(fields) if !fields.is_empty() && !here => {
            let at = luck.below(fields.len());
            let field = fields.iter_mut().nth(at);
            field.map_or_else(String::new, |(key, field)| format!("/{key}{}", damage(field, luck)))
        }
        Value::Array(items) if !items.is_empty() => {
            let (at, other) = (luck.below(items.len()), luck.below(items.len()));
            match luck.below(8) {
                0 => items.truncate(at),
                1 => items.push(items[at].clone()),
                2 => items[at] = items[other].clone(),
                _ => return format!("/{at}{}", damage(&mut items[at], luck)),
            }
            format!(" cut, stretched or overwritten at {at}")
        }
        _ => {
            *value = match &*value {
                Value::Bool(truth) => Value::Bool(!truth),
                Value::Number(number) if luck.below(3) == 0 => {
                    let nudge = [-1, 1][luck.below(2)];
                    number.as_i64().unwrap_or(0).saturating_add(nudge).into()
                }
                Value::Number(_) | Value::Null => wild::number(luck).into(),
                _ => Value::Null,
            };
            format!(" set to {value}")
        }
    }
}
