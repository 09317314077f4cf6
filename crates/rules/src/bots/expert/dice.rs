//! The dice of a trial. Every answer is tried on the same, and over the trials of a stage each throw goes
//! evenly from bad to good, so that a few trials say as much as many would.

use rustc_hash::FxHashMap;
use sandtable_engine::CERTAIN;

use crate::machine::{Machine, Pause};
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

    /// Other dice for the same trial: one of so many sets, which go evenly from bad to good in their turn.
    pub(super) fn again(&self, set: (u64, u64)) -> Self {
        Self::new(mixed(self.seed, self.trial.0), set)
    }

    /// Plays on as far as the next question, if there is one.
    pub(super) fn play_on(&mut self, machine: &mut Machine) -> Option<()> {
        machine.renew();
        loop {
            match self.past_the_deals(machine) {
                Pause::Throw(throw) => {
                    let share = self.share(throw.key, machine.eval(&throw.by), machine.world.turn);
                    let outcomes = machine.outcomes()?;
                    machine.thrown(outcomes.at(share)?);
                }
                Pause::Ask => return Some(()),
                _ => return None,
            }
        }
    }

    /// Plays on as far as a throw, and says whether it came to one.
    pub(super) fn deal_on(&mut self, machine: &mut Machine) -> bool {
        machine.renew();
        matches!(self.past_the_deals(machine), Pause::Throw(_))
    }

    fn past_the_deals<'a>(&mut self, machine: &mut Machine<'a>) -> Pause<'a> {
        loop {
            match machine.run(0) {
                Pause::Deal { count, by, key } => {
                    let share = self.share(key, by, machine.world.turn);
                    machine.thrown(&[1 + share * count as i64 / CERTAIN]);
                }
                pause => return pause,
            }
        }
    }

    /// How well a rule's next throw for a thrower falls, as the millionths of throws that do no better.
    fn share(&mut self, rule: u32, thrower: i64, turn: u32) -> i64 {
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
