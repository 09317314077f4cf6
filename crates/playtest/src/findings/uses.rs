//! How often each rule came into play.

use sandtable_engine::{About, Play};

/// A rule that comes up in less than this share of games is one that most players never meet.
pub(crate) const RARE: f64 = 0.05;

/// One rule's part in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// How often it was used, in all.
    pub times: u64,
    /// In how many games.
    pub games: u64,
}

impl Uses {
    /// How often one game used each of [`About::rules`].
    pub(crate) fn in_game(play: &dyn Play, about: &About) -> Vec<u32> {
        let mut times = vec![0; about.rules.len()];
        play.notes().iter().for_each(|note| times[note.rule.index()] += 1);
        times
    }

    pub(crate) fn add(&mut self, times: u32) {
        self.times += u64::from(times);
        self.games += u64::from(times > 0);
    }
}
