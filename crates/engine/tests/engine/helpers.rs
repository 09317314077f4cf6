//! What the small games share.

use std::sync::Arc;

use sandtable_dice::{Diagnostic, Setting, Source};
use sandtable_engine::scene::{Backdrop, Piece, Symbol};
use sandtable_engine::{
    About, Act, Game, Loaded, Order, PieceId, Play, PlayError, ScenarioFile, Seat, SeatInfo, Side,
    SideInfo, Term,
};
use sandtable_table::{Length, Point};

pub(crate) const RED: Seat = Seat(0);
pub(crate) const BLUE: Seat = Seat(1);
pub(crate) const NAMES: [&str; 2] = ["Red", "Blue"];
pub(crate) const TABLE: Point = Point::mils(72_000, 48_000);

pub(crate) fn load<G: Game>(
    game: &str,
    rules: &str,
    settings: &[(&str, &str)],
) -> Result<Arc<Loaded<G>>, Diagnostic> {
    let header = format!("[scenario]\nformat = 1\ngame = '{game}'\ntitle = 'The {game}'\n");
    let file = ScenarioFile::new(Source::new("scenario.toml", header))?;
    let settings: Vec<_> =
        settings.iter().map(|&(name, value)| Setting::new(name, value)).collect();
    Loaded::new(file, &Source::new("rules.dice", rules), &settings)
}

/// Red against Blue, with a seat and a bot each.
pub(crate) fn two_sides(outcomes: &[&str], metric: &str) -> About {
    let side = |name: &str| SideInfo {
        key: name.to_lowercase(),
        name: name.to_owned(),
        styles: vec![Term::new("plain", "does the obvious")],
    };
    let seat = |side: u8| {
        let name = NAMES[usize::from(side)];
        SeatInfo { key: name.to_lowercase(), name: name.to_owned(), side: Side(side) }
    };
    About {
        chapters: Vec::new(),
        sides: NAMES.map(side).into(),
        seats: vec![seat(0), seat(1)],
        outcomes: outcomes.iter().map(|&key| Term::new(key, key)).collect(),
        metrics: vec![Term::new(metric, metric)],
        rules: Vec::new(),
        turn_limit: 100,
        playtest_scope: None,
        bot_limits: None,
        ..About::default()
    }
}

pub(crate) fn bare_table() -> Backdrop {
    Backdrop { size: TABLE, terrain: Vec::new(), labels: Vec::new() }
}

pub(crate) fn on_table(point: Point) -> bool {
    (Length::ZERO..=TABLE.x).contains(&point.x) && (Length::ZERO..=TABLE.y).contains(&point.y)
}

pub(crate) fn marker(id: usize, seat: Seat, at: Point) -> Piece {
    Piece::new(PieceId(id as u16), "Marker", seat, Symbol::Marker, at)
}

pub(crate) fn inches(x: i32, y: i32) -> Point {
    Point::mils(x * 1000, y * 1000)
}

/// An answer to the seat's present prompt.
pub(crate) fn order(play: &dyn Play, seat: Seat, acts: impl Into<Vec<Act>>) -> Order {
    let asked = play.waiting().into_iter().find(|asked| asked.0 == seat);
    Order { seat, prompt: asked.expect("the seat is waited for").1, acts: acts.into() }
}

pub(crate) fn give(play: &mut dyn Play, seat: Seat, acts: impl Into<Vec<Act>>) {
    play.submit(order(play, seat, acts)).unwrap();
}

/// Types in the first dice that are wanted, which must be for that roll.
pub(crate) fn throw(play: &mut dyn Play, roll: &str, faces: &[u64]) {
    let wanted = play.dice_wanted()[0].clone();
    assert_eq!(wanted.roll, roll);
    play.enter_dice(wanted.id, faces).unwrap();
}

pub(crate) fn refusal(result: Result<(), PlayError>) -> String {
    match result {
        Err(PlayError::Refused(refusal)) => refusal.to_string(),
        other => panic!("expected a refusal, and got {other:?}"),
    }
}

/// An error's message, the text that it points at, and its advice.
pub(crate) fn parts(error: &Diagnostic) -> (&str, &str, String) {
    let marked = error.place().map_or("", |(source, span)| &source.text()[span]);
    (error.message(), marked, error.advice().join(" "))
}
