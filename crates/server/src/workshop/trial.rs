//! What two pieces may do to each other. A turn is played, and at each question the two are set
//! down in a copy of the game, so that the answers are the ones that a player would get.

use sandtable_engine::scene::{Piece, Scene};
use sandtable_engine::{
    Action, Blank, Edit, Filling, Offer, Order, PieceId, Play, PromptId, Scenario, Seat, Setup,
    Viewer,
};
use sandtable_table::{Length, Place, Point};
use sandtable_text::Diagnostic;

use crate::protocol::{PairTrial, TriedAction};

type Pair = [(PieceId, Point); 2];

/// How many questions are answered before both sides must be on the table, and how many after.
const TO_BEGIN: usize = 300;
const TO_LOOK_AT: usize = 40;

const APART: Length = Length::inches(10);

/// Gives the default order, which is a pass if it can be, so that little befalls the two.
fn mark_time(game: &mut dyn Play) -> Option<()> {
    let &(seat, prompt) = game.waiting().first()?;
    game.submit(Order { seat, prompt, acts: game.prompt(seat)?.default }).ok()
}

fn play_on(game: &mut dyn Play) -> Option<()> {
    let order = game.suggest(game.waiting().first()?.0, 0)?;
    game.submit(order).ok()
}

/// The first unit, and the first of its enemy's, in the middle of the table.
fn usual_pair(scenario: &Scenario, scene: &Scene) -> Option<Pair> {
    let side = |piece: &Piece| scenario.about().seats.get(piece.seat.index()).map(|it| it.side);
    let is_a_body = |it: &Piece| it.figures.is_some() || it.stands.is_some();
    let has_bodies = scene.pieces.iter().any(is_a_body);
    let mut units = scene.pieces.iter().filter(|it| !it.is_neutral && is_a_body(it) == has_bodies);
    let first = units.next()?;
    let second = units.find(|it| side(it) != side(first))?;
    let size = scenario.backdrop().size;
    let middle = Point::new(size.x / 2, size.y / 2);
    let at = |piece: &Piece| (piece.id, middle.toward(piece.at.point, APART / 2));
    Some([at(first), at(second)])
}

fn arranged(game: &dyn Play, pair: Pair) -> Result<Box<dyn Play>, String> {
    let mut copy = game.fork();
    for (piece, point) in pair {
        copy.edit(&Edit::Move { piece, to: Place { point, level: Default::default() } })
            .map_err(|it| it.to_string())?;
    }
    Ok(copy)
}

fn aimed(blank: &Blank, [own, other]: Pair) -> Filling {
    match blank {
        Blank::Piece { pieces, .. } if pieces.contains(&own.0) => Filling::Piece(own.0),
        Blank::Piece { .. } => Filling::Piece(other.0),
        Blank::Pieces { .. } => Filling::Pieces(vec![own.0]),
        Blank::Point { .. } => Filling::Point(other.1),
        Blank::Facing { .. } => Filling::Facing(None),
        Blank::Choice { options, .. } => {
            Filling::Choice(options.first().map(|it| it.key.clone()).unwrap_or_default())
        }
        Blank::Number { max, .. } => Filling::Number(*max),
    }
}

fn tried(
    game: &dyn Play,
    (seat, prompt): (Seat, PromptId),
    action: &Action,
    pair: Pair,
) -> TriedAction {
    let acts = action.filled(action.blanks.iter().map(|it| aimed(it, pair)));
    let foreseen = match &action.barred {
        Some(why) => Err(why.clone()),
        None => game.preview(&Order { seat, prompt, acts }).map_err(|it| it.to_string()),
    };
    let (allowed, remarks) =
        foreseen.map_or_else(|why| (false, vec![why]), |it| (true, it.remarks));
    TriedAction { piece: pair[0].0, text: action.text.clone(), allowed, remarks }
}

fn offered(game: &dyn Play, [a, b]: Pair) -> Vec<TriedAction> {
    let mut found = Vec::new();
    for asked in game.waiting() {
        for offer in game.prompt(asked.0).into_iter().flat_map(|it| it.offers) {
            let Offer::Actions { actions, .. } = offer else { continue };
            for (action, pair) in actions.iter().flat_map(|it| [(it, [a, b]), (it, [b, a])]) {
                // The choice of a piece that has had its go says nothing of what it can do.
                let is_spent = action.barred.is_some()
                    && action.lead.is_empty()
                    && actions.iter().any(|it| !it.lead.is_empty());
                found.extend(
                    (action.piece == Some(pair[0].0) && !is_spent)
                        .then(|| tried(game, asked, action, pair)),
                );
            }
        }
    }
    found
}

pub(crate) fn trial(scenario: &Scenario, wanted: Option<Pair>) -> Result<PairTrial, Diagnostic> {
    if !scenario.is_text() {
        return Err(Diagnostic::new("units can be tried only in a game that is written as text"));
    }
    let mut game = scenario.start(Setup::playtest(0, 0))?;
    let begun = (0..TO_BEGIN).find_map(|_| {
        let scene = (game.stage().turn > 0).then(|| game.scene(Viewer::Spectator));
        let is_there = |pair: &Pair| {
            pair.iter()
                .all(|it| scene.iter().flat_map(|it| &it.pieces).any(|piece| piece.id == it.0))
        };
        let usual = scene.as_ref().and_then(|it| usual_pair(scenario, it));
        let pair = usual.map(|usual| wanted.filter(is_there).unwrap_or(usual));
        let pair = pair.filter(|_| game.edit_offers().wait.is_none());
        if pair.is_none() && play_on(&mut *game).is_none() { Some(None) } else { pair.map(Some) }
    });
    let pair = begun
        .flatten()
        .ok_or_else(|| Diagnostic::new("two sides never have units on the table together"))?;
    let scene = arranged(&*game, pair).map_err(Diagnostic::new)?.scene(Viewer::Spectator);
    let (turn, mut actions) = (game.stage().turn, Vec::<TriedAction>::new());
    for _ in 0..TO_LOOK_AT {
        for action in arranged(&*game, pair).iter().flat_map(|it| offered(&**it, pair)) {
            // The first time that it is offered, the least has happened to the two.
            if actions.iter().all(|it| (it.piece, &it.text) != (action.piece, &action.text)) {
                actions.push(action);
            }
        }
        if mark_time(&mut *game).is_none() || game.stage().turn > turn {
            break;
        }
    }
    Ok(PairTrial { scene, pair, actions })
}
