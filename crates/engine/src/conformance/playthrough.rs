//! A game written out for a person to read in a diff.

use sandtable_table::{Angle, Level, Place};

use super::trial::Trial;
use super::{Suite, Verdict};
use crate::scene::Scene;
use crate::{Act, Event, Filling, Order, PieceId, Target, Viewer, Weight};

/// An order with more acts than this is cut short; the digests still tell if the rest change.
const MOST_ACTS: usize = 3;

pub(super) fn write(suite: Suite, full_turns: u32) -> Verdict<String> {
    let mut trial = Trial::narrated(suite)?;
    let mut lines = vec![format!("{}, seed {}", suite.scenario.title(), suite.seed)];
    let mut turn = None;
    loop {
        for event in trial.news() {
            head_turn(&trial, &mut lines, &mut turn, event.turn);
            if event.turn <= full_turns || event.weight == Weight::Headline {
                lines.push(event_line(&trial, &event));
            }
        }
        let Some(seat) = trial.next_seat() else { break };
        let (order, now) = (trial.suggestion(seat, 0)?, trial.play.stage().turn);
        head_turn(&trial, &mut lines, &mut turn, now);
        if now <= full_turns {
            lines.extend(order_lines(&trial, &order));
        }
        trial.give(&order)?;
    }
    let result = trial.play.outcome().map_or("Unfinished.".to_owned(), |outcome| outcome.text);
    lines.push(result);
    let metrics = trial.about().metrics.iter().zip(trial.play.metrics());
    lines.extend(metrics.map(|(term, value)| format!("  {} = {value}", term.key)));
    Ok(lines.join("\n"))
}

/// A heading has the table as it stood when the game first stopped for an order in that turn.
fn head_turn(trial: &Trial, lines: &mut Vec<String>, headed: &mut Option<u32>, turn: u32) {
    if headed.replace(turn) != Some(turn) {
        let scene = trial.play.scene(Viewer::Umpire);
        let (pieces, digest) = (scene.pieces.len(), digest(&scene));
        lines.push(format!("Turn {turn}: {pieces} pieces, digest {digest:08x}"));
    }
}

fn event_line(trial: &Trial, event: &Event) -> String {
    let mut line = format!("  {}", event.text);
    if let Some(dice) = &event.dice {
        line += &format!(" {} {:?}", dice.roll, dice.faces);
    }
    if let Some(side) = event.only {
        line += &format!(" (told only to {})", trial.about().sides[side.index()].key);
    }
    line
}

fn order_lines(trial: &Trial, order: &Order) -> Vec<String> {
    let question = trial.play.prompt(order.seat).map(|prompt| prompt.text).unwrap_or_default();
    let mut lines = vec![format!("  {}? {question}", trial.about().seats[order.seat.index()].key)];
    lines.extend(order.acts.iter().take(MOST_ACTS).map(|act| format!("    > {}", act_text(act))));
    match order.acts.len() {
        0 => lines.push("    > pass".to_owned()),
        1..=MOST_ACTS => {}
        acts => lines.push(format!("    > and {} more", acts - MOST_ACTS)),
    }
    lines
}

fn act_text(act: &Act) -> String {
    match act {
        Act::Choose { key, option } => format!("{key}: {option}"),
        Act::Text { key, text } => format!("{key}: {text}"),
        Act::Draw { key, pen, points } => format!("{key}: {pen}, {} points", points.len()),
        Act::Do { action, with } => {
            let filling = |filling: &Filling| match filling {
                Filling::Piece(piece) => who(&[*piece]),
                Filling::Pieces(pieces) => who(pieces),
                Filling::Point(point) => point.to_string(),
                Filling::Facing(None) => "ahead".to_owned(),
                Filling::Facing(Some(facing)) => format!("facing {}", facing.as_degrees()),
                Filling::Choice(option) => option.clone(),
                Filling::Number(number) => number.to_string(),
            };
            format!("{action}({})", Vec::from_iter(with.iter().map(filling)).join(", "))
        }
        Act::Number { key, value } => format!("{key}: {value}"),
        Act::Pick { key, pieces } => format!("{key}: {}", who(pieces)),
        Act::Move { pieces, to, facing } => format!("move {} to {}", who(pieces), at(*to, *facing)),
        Act::Place { pieces, at: place, facing } => {
            format!("place {} at {}", who(pieces), at(*place, *facing))
        }
        Act::Target { pieces, target, option } => {
            let target = match target {
                Target::Piece(piece) => who(&[*piece]),
                Target::Feature(feature) => format!("feature {}", feature.0),
            };
            let option = option.as_ref().map_or(String::new(), |option| format!(", {option}"));
            format!("{} against {target}{option}", who(pieces))
        }
    }
}

fn who(pieces: &[PieceId]) -> String {
    match pieces {
        [piece] => format!("#{}", piece.0),
        _ => format!("{} pieces", pieces.len()),
    }
}

fn at(place: Place, facing: Option<Angle>) -> String {
    let level = match place.level {
        Level::Ground => "",
        Level::Indoors => " indoors",
        Level::Top => " on top",
    };
    let facing = facing.map_or(String::new(), |facing| format!(" facing {}", facing.as_degrees()));
    format!("{}{level}{facing}", place.point)
}

/// FNV-1a of where the pieces stand, which is too much to print.
fn digest(scene: &Scene) -> u32 {
    let numbers = scene.pieces.iter().flat_map(|piece| {
        let Place { point, level } = piece.at;
        [piece.id.0.into(), point.x.as_mils(), point.y.as_mils(), level as i32]
    });
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    numbers.flat_map(i32::to_le_bytes).fold(0x811C_9DC5, mix)
}
