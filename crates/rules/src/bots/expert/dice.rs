//! The dice of a trial. Every answer is tried on the same, and over the trials of a stage each throw goes
//! evenly from bad to good, so that a few trials say as much as many would.

use rustc_hash::FxHashMap;
use sandtable_engine::CERTAIN;

use crate::memo::mixed;

pub(super) struct Dice {
    seed: u64,
    /// Which of the stage's trials this is, and how many there are.
    trial: (u64, u64),
    /// How often each throw has been made.
    made: FxHashMap<u64, u64>,
}

impl Dice {
    pub(super) fn new(seed: u64, trial: (u64, u64)) -> Self {
        Self { seed, trial, made: FxHashMap::default() }
    }

    /// How well a rule's next throw for a thrower falls, as the millionths of throws that do no better.
    pub(super) fn share(&mut self, rule: u32, thrower: i64, turn: u32) -> i64 {
        let throw = [rule.into(), thrower as u64, turn.into()].into_iter().fold(self.seed, mixed);
        let made = self.made.entry(throw).or_default();
        *made += 1;
        let (key, (nth, count)) = (mixed(throw, *made), self.trial);
        // Each throw deals the slices of its odds to the trials in an order of its own.
        let place = |trial: u64| mixed(key, trial);
        let slice = (0..count).filter(|&other| place(other) < place(nth)).count() as u64;
        ((slice * CERTAIN as u64 + mixed(key, count) % CERTAIN as u64) / count) as i64
    }
}

#[test]
fn each_throw_has_every_slice_of_its_odds_once_in_a_stage() {
    let shares = |rule| {
        Vec::from_iter((0..8).map(|nth| Dice::new(7, (nth, 8)).share(rule, 3, 1) * 8 / CERTAIN))
    };
    let (mut first, second) = (shares(1), shares(2));
    assert_ne!(first, second);
    first.sort_unstable();
    assert_eq!(first, Vec::from_iter(0..8));
}
