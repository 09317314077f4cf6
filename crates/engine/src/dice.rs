//! Where faces come from: the seed, or real dice typed in.

use sandtable_dice::{Diagnostic, Faces, SeededFaces};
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
}

/// What a stream of chance is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Dice,
    Bots,
}

/// The part of a saved game that says what the next dice will be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cup {
    pub(crate) seed: u64,
    pub(crate) game: u64,
    /// The seats that throw real dice.
    pub(crate) real: Vec<Seat>,
    pub(crate) turn: u32,
    step: u8,
    /// How many throws each seat has made in this step.
    throws: Vec<u32>,
}

impl Cup {
    pub(crate) fn new(seed: u64, game: u64, real: Vec<Seat>) -> Self {
        Self { seed, game, real, turn: 0, step: 0, throws: Vec::new() }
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
        }
    }

    pub(crate) fn next_throw(&mut self, seat: Seat) -> ThrowId {
        if self.throws.len() <= seat.index() {
            self.throws.resize(seat.index() + 1, 0);
        }
        let nth = self.throws[seat.index()];
        self.throws[seat.index()] = nth.wrapping_add(1);
        ThrowId { turn: self.turn, step: self.step, seat, nth }
    }

    pub(crate) fn seeded(&self, id: ThrowId) -> SeededFaces {
        SeededFaces::keyed(self.key(Purpose::Dice), id.stream())
    }
}

/// The faces typed in so far for one throw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) id: ThrowId,
    pub(crate) faces: Vec<u64>,
}

/// Gives typed faces until they run out.
pub(crate) struct Typed<'a>(pub(crate) std::slice::Iter<'a, u64>);

impl Faces for Typed<'_> {
    fn face(&mut self, sides: u64, _left: u64) -> Option<u64> {
        // Faces are checked as they are typed, but those in a saved game could be anything.
        self.0.next().map(|&face| face.clamp(1, sides.max(1)))
    }
}

/// Keeps the faces that pass through it.
pub(crate) struct Recorded<'a> {
    pub(crate) source: &'a mut dyn Faces,
    pub(crate) faces: Vec<u64>,
}

impl Faces for Recorded<'_> {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        self.source.face(sides, left).inspect(|&face| self.faces.push(face))
    }
}
