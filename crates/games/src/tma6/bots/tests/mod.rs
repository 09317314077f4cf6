//! Each tactic in a small position, and then whole games.

mod balance;
mod fighting;
mod magic;
mod manoeuvres;

use sandtable_engine::{Act, Play};

use crate::tma6::tests::rig::{Movement, RED, Rig};

const STEADY: usize = 0;
const HEADLONG: usize = 1;
const WARY: usize = 2;

impl Rig {
    /// What a bot would answer to the present prompt.
    fn advice(&self, style: usize) -> Vec<Act> {
        self.game.suggest(self.game.waiting()[0].0, style).unwrap().acts
    }

    /// Has a bot make Red's next moves.
    fn bot_moves(&mut self, style: usize) -> &mut Self {
        let acts = self.until(RED, Movement).advice(style);
        self.give(&acts)
    }
}
