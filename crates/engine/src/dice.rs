//! Where faces come from: the seed, or real dice typed in.

use sandtable_dice::{Handful, Program, SeededFaces};
use sandtable_text::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::{Seat, ThrowId};

/// Why a rule stopped part-way.
#[derive(Clone, Debug)]
pub enum Halt {
    /// Real dice must be thrown first.
    Dice(Vec<DiceWanted>),
    /// A roll in the scenario's rules went wrong.
    Fault(Diagnostic),
}

impl Halt {
    /// Says what the dice are for, if it is dice that are wanted.
    #[cold]
    pub fn explained(mut self, purpose: impl FnOnce() -> Option<String>) -> Self {
        if let Self::Dice(wanted) = &mut self {
            let purpose = purpose();
            wanted.iter_mut().for_each(|wanted| wanted.purpose.clone_from(&purpose));
        }
        self
    }
}

/// A request to throw real dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceWanted {
    /// The throw that they are for. A roll that throws in stages asks again with the same id.
    pub id: ThrowId,
    /// Who throws.
    pub seat: Seat,
    /// The roll's name in the rules.
    pub roll: String,
    /// Its arguments, in the order that the rules declare them.
    pub args: Vec<i64>,
    /// How many dice.
    pub count: u64,
    /// How many sides each has.
    pub sides: u64,
    /// The faces that have been typed in for its earlier stages.
    pub thrown: Vec<u64>,
    /// What the game says that it is for.
    pub purpose: Option<String>,
}

impl DiceWanted {
    /// These dice, and those after them that can be thrown with them.
    pub fn handfuls(&self, program: &Program) -> Vec<Handful> {
        let roll = program.roll(&self.roll);
        roll.map_or_else(Vec::new, |roll| program.handfuls(roll, &self.args, &self.thrown))
    }
}

/// What a stream of chance is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Dice,
    Bots,
    Cards,
}

/// The part of a saved game that says what the next dice will be.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DiceStreams {
    pub(crate) seed: u64,
    pub(crate) game: u64,
    /// The seats that throw real dice.
    pub(crate) real: Vec<Seat>,
    pub(crate) turn: u32,
    step: u8,
    /// How many throws each seat has made in this step.
    throws: Vec<u32>,
    /// How many have been made in this step under each key, in order of key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    keyed: Vec<(u32, u32)>,
    /// The seed that deals the cards, if it is not that of the dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dealt_by: Option<u64>,
}

impl DiceStreams {
    pub(crate) fn new(seed: u64, game: u64, real: Vec<Seat>) -> Self {
        Self { seed, game, real, ..Self::default() }
    }

    pub(crate) fn key(&self, purpose: Purpose) -> [u8; 32] {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&self.game.to_le_bytes());
        key[16] = purpose as u8;
        key
    }

    pub(crate) fn begin_step(&mut self, turn: u32, step: u8) {
        if (turn, step) != (self.turn, self.step) {
            (self.turn, self.step) = (turn, step);
            self.throws.clear();
            self.keyed.clear();
        }
    }

    pub(crate) fn next_throw(&mut self, seat: Seat) -> ThrowId {
        if self.throws.len() <= seat.index() {
            self.throws.resize(seat.index() + 1, 0);
        }
        let nth = self.throws[seat.index()];
        self.throws[seat.index()] = nth.wrapping_add(1);
        ThrowId { turn: self.turn, step: self.step, seat, nth, key: None }
    }

    pub(crate) fn next_keyed(&mut self, seat: Seat, key: u32) -> ThrowId {
        let at = self.keyed.binary_search_by_key(&key, |it| it.0).unwrap_or_else(|at| {
            self.keyed.insert(at, (key, 0));
            at
        });
        let nth = self.keyed[at].1;
        self.keyed[at].1 = nth.wrapping_add(1);
        ThrowId { turn: self.turn, step: self.step, seat, nth, key: Some(key) }
    }

    pub(crate) fn seeded(&self, id: ThrowId) -> SeededFaces {
        self.stream(self.key(Purpose::Dice), id)
    }

    pub(crate) fn dealer(&self, id: ThrowId) -> SeededFaces {
        let mut key = self.key(Purpose::Cards);
        key[..8].copy_from_slice(&self.dealt_by.unwrap_or(self.seed).to_le_bytes());
        self.stream(key, id)
    }

    fn stream(&self, mut key: [u8; 32], id: ThrowId) -> SeededFaces {
        key[20..24].copy_from_slice(&id.key.unwrap_or(0).to_le_bytes());
        SeededFaces::keyed(key, id.stream())
    }
}

/// What has been typed in so far for one throw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) id: ThrowId,
    pub(crate) faces: Vec<u64>,
    pub(crate) result: Option<Vec<i64>>,
}
