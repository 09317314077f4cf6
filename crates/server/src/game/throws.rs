//! Dice that a player throws into the log. They have a seed of their own, and the rules never
//! hear of them.

use itertools::Itertools;
use sandtable_dice::{
    Faces, Kind, Program, RollId, Roller, SeededFaces, Shape, ThrowError, WithCards,
};
use sandtable_engine::{Event, Refusal, Seat, ThrowId, Thrown, refuse};
use sandtable_text::Diagnostic;

use super::{Game, seating};
use crate::protocol::{Book, Handful, Holder};
use crate::token;

const LONGEST_EXPRESSION: usize = 200;
const LONGEST_PURPOSE: usize = 80;
/// The most dice in one throw, all of which are kept.
const MOST_DICE: usize = 1000;
/// The table waits while a throw is worked out.
const MOST_STEPS: u64 = 200_000;
/// The most throws in one game, and the most dice in them all, since its log is kept whole.
const MOST_THROWS: u32 = 5000;
const MOST_DICE_IN_ALL: usize = 100_000;

/// How much the players have thrown so far.
#[derive(Default)]
pub(super) struct Asides {
    throws: u32,
    dice: usize,
}

impl Asides {
    pub(super) fn add(&mut self, events: &[Event]) {
        for thrown in events.iter().filter_map(aside_in) {
            self.throws += 1;
            self.dice += thrown.faces.len();
        }
    }
}

/// The event's dice, if a player threw them for himself.
pub(crate) fn aside_in(event: &Event) -> Option<&Thrown> {
    event.dice.as_ref().filter(|thrown| thrown.aside)
}

/// A roll that is ready to be thrown.
struct Ready {
    program: Program,
    roll: RollId,
    args: Vec<i64>,
    /// What the log calls it.
    words: String,
}

impl Game {
    pub(crate) fn throw(
        &mut self,
        seat: Seat,
        handful: &Handful,
        purpose: &str,
    ) -> Result<(), Refusal> {
        self.check_is_not_over()?;
        self.play()?;
        let Asides { throws, dice } = self.history.asides;
        if throws >= MOST_THROWS || dice >= MOST_DICE_IN_ALL {
            refuse!(
                "This game's log is full: the players have made {throws} throws, of {dice} dice."
            );
        }
        let purpose = seating::check_line("What a throw is for", purpose, LONGEST_PURPOSE)?;
        let ready = self.take_up(handful)?;
        let (faces, result) = ready.throw()?;
        let purpose = if purpose.is_empty() { purpose } else { format!(" for “{purpose}”") };
        let text = format!(
            "{} throws {}{purpose}: {}.",
            self.thrower(seat),
            ready.words,
            ready.read(&result)
        );
        let id = ThrowId::aside(self.standing.stage.turn, seat, throws);
        let roll = &ready.program.signature(ready.roll).name;
        let thrown = Thrown { faces, aside: true, ..Thrown::new(id, roll, ready.args, &result) };
        let mut draft = self.draft_frame();
        draft.tell_of_dice(text, thrown);
        // Only a snapshot stops an undo, and with no order to take back there is no need of one.
        self.record(draft, !self.standing.pending.is_empty());
        Ok(())
    }

    fn thrower(&self, seat: Seat) -> String {
        match self.standing.chairs.get(seat.index()).map(|chair| &chair.holder) {
            Some(Holder::Person { name }) if !name.is_empty() => {
                format!("{} ({name})", self.seat_name(seat))
            }
            _ => self.seat_name(seat).to_owned(),
        }
    }

    fn take_up(&self, handful: &Handful) -> Result<Ready, Refusal> {
        match handful {
            Handful::Expression { text } => {
                let words = seating::check_line("An expression", text, LONGEST_EXPRESSION)?;
                if words.contains('#') {
                    refuse!("An expression that is thrown cannot hold a comment.");
                }
                let (program, roll) = Program::expression(&words).map_err(refusal)?;
                Ok(Ready { program, roll, args: Vec::new(), words })
            }
            Handful::Roll { book, roll: name, arguments } => {
                let program = self.open(book)?;
                let Some(roll) = program.roll(name) else {
                    refuse!("Those rules have no such roll.")
                };
                let args = program.arguments(roll, arguments).map_err(refusal)?;
                let source = match book {
                    Book::Game => String::new(),
                    Book::System { name } | Book::Scenario { name } => {
                        format!(" from {}", spaced(name))
                    }
                };
                let given = unusual(&program, roll, &args);
                let given = if given.is_empty() { given } else { format!(" ({given})") };
                let words = format!("{}{source}{given}", spaced(name));
                Ok(Ready { program, roll, args, words })
            }
        }
    }

    fn open(&self, book: &Book) -> Result<Program, Refusal> {
        let catalogue = &self.services.catalogue;
        let source = match book {
            Book::Game => {
                let engine = self.engine.as_ref().map_err(Refusal::clone)?;
                return Ok(engine.scenario.program().clone());
            }
            Book::System { name } => {
                catalogue.systems.iter().find(|it| it.0 == *name).map(|it| Ok(it.1.clone()))
            }
            Book::Scenario { name } => catalogue.texts(name).map(|it| it.map(|texts| texts.rules)),
        };
        let Some(source) = source else { refuse!("The library has no such rules.") };
        source.and_then(|source| Program::compile(&source, &[])).map_err(refusal)
    }
}

impl Ready {
    /// The faces, and the result.
    fn throw(&self) -> Result<(Vec<u64>, Vec<i64>), Refusal> {
        let (mut source, mut fallen) = (SeededFaces::new(token::seed()), Vec::new());
        let mut deck = SeededFaces::new(token::seed());
        let dice = |sides, left| {
            let face = source.face(sides, left).filter(|_| fallen.len() < MOST_DICE);
            face.inspect(|&face| fallen.push(face))
        };
        let mut tray = WithCards(dice, |cards| deck.card(cards));
        let mut roller = Roller::with_budget(MOST_STEPS);
        let values = match roller.throw(&self.program, self.roll, &self.args, &mut tray) {
            Ok(values) => values,
            Err(ThrowError::Failed(error)) if !error.is_over_budget() => {
                return Err(refusal(error));
            }
            Err(_) => refuse!(
                "That throw is too big for the table, which takes {MOST_DICE} dice at most."
            ),
        };
        Ok((fallen, values.to_vec()))
    }

    fn read(&self, values: &[i64]) -> String {
        match &self.program.signature(self.roll).result {
            Shape::Scalar(kind) => shown(&self.program, *kind, values[0]),
            Shape::Record(fields) => {
                let fields = fields.iter().zip(values);
                fields.map(|(it, &value)| named(&self.program, &it.name, it.kind, value)).join(", ")
            }
        }
    }
}

/// The arguments that are not their defaults.
pub(super) fn unusual(program: &Program, roll: RollId, args: &[i64]) -> String {
    let given = program.signature(roll).params.iter().zip(args);
    let given = given.filter(|&(param, &value)| param.default != Some(value));
    let mut phrases = given.map(|(param, &value)| match param.kind {
        _ if param.items.is_some() => {
            format!("{} {}", spaced(&param.name), program.show_argument(param, value, args))
        }
        Kind::Truth if param.doc.ends_with('?') => {
            format!("{} {}", param.doc, if value == 0 { "No" } else { "Yes" })
        }
        kind => named(program, &param.name, kind, value),
    });
    phrases.join(", ")
}

fn named(program: &Program, name: &str, kind: Kind, value: i64) -> String {
    match (kind, value) {
        (Kind::Truth, 0) => format!("not {}", spaced(name)),
        (Kind::Truth, _) => spaced(name),
        _ => format!("{} {}", spaced(name), shown(program, kind, value)),
    }
}

pub(super) fn shown(program: &Program, kind: Kind, value: i64) -> String {
    match kind {
        Kind::Truth => if value == 0 { "no" } else { "yes" }.to_owned(),
        _ => spaced(&program.show(kind, value)),
    }
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

fn refusal(error: Diagnostic) -> Refusal {
    let advice: String = error.advice().iter().map(|line| format!("\n{line}")).collect();
    Refusal::new(format!("That cannot be thrown: {}.{advice}", error.message()))
}
