//! What must be taken is taken, and nothing that is refused does harm.

use super::trial::Trial;
use super::{Suite, Verdict, unpanicked, wild};
use crate::{Luck, Order, PlayError, PromptId, PromptKind, Seat, Setup};

/// How many wild orders are tried at each prompt.
const WILD_ORDERS: usize = 6;

/// Scenes are large, so they are asked for once in this many orders.
const SHOW_EVERY: usize = 8;

/// Plays a game for each quick style, with that style in every seat that has it.
pub(super) fn bots(suite: Suite) -> Verdict {
    let sides = &suite.scenario.about().sides;
    let quick = |side: &crate::SideInfo| {
        side.styles.iter().filter(|it| it.key != crate::EXPERT_STYLE).count()
    };
    for style in 0..sides.iter().map(quick).max().unwrap_or(0) {
        let mut trial = Trial::start(suite, Setup::narrated(suite.seed, style as u64))?;
        while let Some(seat) = trial.next_seat() {
            let order = trial.suggestion(seat, trial.side(seat).quick_style(style))?;
            let prompt = trial.play.prompt(seat);
            if let Some(prompt) = prompt.filter(|prompt| prompt.kind == PromptKind::Agreement) {
                trial.require(order.acts == prompt.default, "a bot has its own view on a pact")?;
            }
            trial.give(&order).map_err(|why| format!("style {style}: {why}"))?;
            if trial.orders % SHOW_EVERY == 1 {
                trial.check_showing()?;
            }
        }
        trial.check_showing()?;
        check_declared(&trial)?;
    }
    Ok(())
}

/// The result and the notes name only what the game has declared.
fn check_declared(trial: &Trial) -> Verdict {
    let about = trial.about();
    let seated = |seat: &Seat| seat.index() < about.seats.len();
    let mut notes = trial.play.notes().iter();
    let known = notes.all(|note| note.rule.index() < about.rules.len() && seated(&note.seat));
    trial.require(known, "a note names a rule or a seat that is not declared")?;
    let fits = trial.play.outcome().is_none_or(|outcome| {
        outcome.kind < about.outcomes.len()
            && outcome.points.len() == about.seats.len()
            && outcome.winners.iter().all(seated)
    });
    trial.require(fits, "the result does not fit the declared outcomes and seats")
}

/// Tries every default that a game between bots comes to, and gives one in four of them.
pub(super) fn defaults(suite: Suite) -> Verdict {
    let (mut trial, mut luck) = (Trial::narrated(suite)?, suite.luck());
    while let Some(seat) = trial.next_seat() {
        let defaults = legal_defaults(&trial)?;
        let order = if luck.below(4) == 0 { defaults[0].clone() } else { trial.bot_order(seat)? };
        trial.give(&order)?;
    }
    Ok(())
}

/// The default order of each seat that has a prompt, those that are waited for first.
pub(super) fn legal_defaults(trial: &Trial) -> Verdict<Vec<Order>> {
    trial.asked().into_iter().map(|asked| legal_default(trial, asked)).collect()
}

fn legal_default(trial: &Trial, (seat, prompt): (Seat, PromptId)) -> Verdict<Order> {
    let asked = trial.play.prompt(seat).ok_or_else(|| trial.fault("a seat has no prompt"))?;
    let order = Order { seat, prompt, acts: asked.default };
    match trial.play.preview(&order) {
        Ok(_) => Ok(order),
        Err(refusal) => Err(trial.fault(format!("a default is refused: {refusal} {order:?}"))),
    }
}

pub(super) fn wild_orders(suite: Suite) -> Verdict {
    let (mut trial, mut luck) = (Trial::narrated(suite)?, suite.luck());
    let mut given: Vec<Order> = Vec::new();
    while let Some(seat) = trial.next_seat() {
        let sound = match luck.pick(&trial.play.listening()).filter(|_| luck.below(3) == 0) {
            Some(&heard) => legal_default(&trial, heard)?,
            None => trial.bot_order(seat)?,
        };
        let before = trial.fingerprint();
        let legal = try_wild_orders(&mut trial, &sound, &mut luck)?;
        if let Some(stale) = luck.pick(&given) {
            let refused = is_refused(&mut trial, stale)?;
            trial.require(refused, "an order that was given before is taken again")?;
        }
        trial.require(trial.fingerprint() == before, "a preview or a refusal changed the game")?;
        // Bots give most of the orders, or the game would never get far.
        let order = legal.filter(|_| luck.below(3) == 0).unwrap_or(sound);
        unpanicked(|| trial.give(&order)).map_err(|why| format!("{why}, given {order:?}"))?;
        legal_defaults(&trial)?;
        given.push(order);
    }
    Ok(())
}

/// Submits the wild orders whose previews are refused, and returns one whose preview is not.
fn try_wild_orders(trial: &mut Trial, sound: &Order, luck: &mut Luck) -> Verdict<Option<Order>> {
    let stock = wild::Stock::of(trial);
    let offers = trial.play.prompt(sound.seat).map(|prompt| prompt.offers).unwrap_or_default();
    let mut legal = None;
    for _ in 0..WILD_ORDERS {
        let order = stock.order(sound, &offers, luck);
        let refused = unpanicked(|| is_refused(trial, &order));
        if !refused.map_err(|why| format!("{why}, given {order:?}"))? {
            let asked = trial.asked().contains(&(order.seat, order.prompt));
            trial.require(asked, "an order that nobody was asked for is legal")?;
            legal = Some(order);
        }
    }
    Ok(legal)
}

/// Whether the preview refuses the order, in which case submitting it must say the same.
fn is_refused(trial: &mut Trial, order: &Order) -> Verdict<bool> {
    let foreseen = match trial.play.preview(order) {
        Ok(preview) if !preview.is_unfinished() => return Ok(false),
        Ok(_) => return Ok(trial.play.submit(order.clone()).is_err()),
        Err(refusal) => refusal,
    };
    trial.require(!foreseen.to_string().is_empty(), "a refusal gives no reason")?;
    match trial.play.submit(order.clone()) {
        Err(PlayError::Refused(refusal)) if refusal == foreseen => Ok(true),
        other => Err(trial.fault(format!("the preview said \"{foreseen}\", but got {other:?}"))),
    }
}

pub(super) fn wild_edits(suite: Suite) -> Verdict {
    let (mut trial, mut luck) = (Trial::narrated(suite)?, suite.luck());
    while trial.next_seat().is_some() {
        let edit = wild::Stock::of(&trial).edit(&mut luck);
        let before = trial.fingerprint();
        let edit_and_play_on = || {
            if trial.play.edit(&edit).is_err() {
                trial.require(trial.fingerprint() == before, "a refused edit changed the game")?;
            }
            trial.check_position()?;
            legal_defaults(&trial)?;
            let Some(seat) = trial.next_seat() else { return Ok(()) };
            trial.give(&trial.bot_order(seat)?)
        };
        unpanicked(edit_and_play_on).map_err(|why| format!("{why}, after {edit:?}"))?;
    }
    trial.check_showing()
}
