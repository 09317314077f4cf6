//! How long a game would take with real figures and dice.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::str::FromStr;

use sandtable_engine::Viewer;
use sandtable_engine::scene::Piece;
use sandtable_text::Diagnostic;
use serde_json::{Value, json};

use crate::Playtest;

/// How many games are played again and counted.
const COUNTED: u64 = 20;

/// The seconds that players take to move one figure or stand, and to make one throw.
#[derive(Clone, Copy, Debug)]
pub struct Pace([f64; 2]);

impl FromStr for Pace {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seconds = |it: &str| it.trim().parse().ok().filter(|it| (0.0..=3600.0).contains(it));
        let both = text.split_once(',').and_then(|(a, b)| Some(Self([seconds(a)?, seconds(b)?])));
        both.ok_or_else(|| {
            "give the seconds to move a figure and to make a throw, as in `4,15`".to_owned()
        })
    }
}

/// The figures moved and the throws made in each of some games.
pub(crate) struct Timing {
    pace: Pace,
    games: Vec<[u64; 2]>,
}

fn figures(piece: &Piece) -> u64 {
    let stands = piece.stands.as_ref().map(|it| u64::from(it.files) * u64::from(it.ranks));
    piece.figures.map(u64::from).or(stands).unwrap_or(1)
}

/// To set a figure down counts as moving it.
fn count(playtest: &Playtest, game: u64) -> Result<[u64; 2], Diagnostic> {
    let (mut counts, mut places) = ([0, 0], BTreeMap::new());
    playtest.follow(game, |play| {
        for piece in play.scene(Viewer::Spectator).pieces {
            let place = (piece.at, piece.facing);
            counts[0] +=
                if places.insert(piece.id, place) == Some(place) { 0 } else { figures(&piece) };
        }
        counts[1] += play.take_events().iter().filter(|it| it.dice.is_some()).count() as u64;
        ControlFlow::Continue(())
    })?;
    Ok(counts)
}

impl Timing {
    pub(crate) fn of(
        playtest: &Playtest,
        games: Range<u64>,
        pace: Pace,
    ) -> Result<Self, Diagnostic> {
        let games = games.take(COUNTED as usize).map(|game| count(playtest, game));
        Ok(Self { pace, games: games.collect::<Result<_, _>>()? })
    }

    /// The mean figures moved and throws made, and the mean and the greatest minutes.
    fn figures(&self) -> [f64; 4] {
        let (Pace([to_move, to_throw]), count) = (self.pace, self.games.len().max(1) as f64);
        let minutes = |[moved, thrown]: [f64; 2]| (moved * to_move + thrown * to_throw) / 60.0;
        let means =
            [0, 1].map(|nth| self.games.iter().map(|it| it[nth]).sum::<u64>() as f64 / count);
        let longest =
            self.games.iter().map(|it| minutes(it.map(|it| it as f64))).fold(0.0, f64::max);
        [means[0], means[1], minutes(means), longest]
    }

    pub(crate) fn sentence(&self) -> String {
        let ([moved, thrown, minutes, longest], Pace([to_move, to_throw])) =
            (self.figures(), self.pace);
        format!(
            "A game has about {moved:.0} figures moved and {thrown:.0} throws. At {to_move} and {to_throw} seconds each, \
             that is {minutes:.0} minutes; the longest of the {} counted would take {longest:.0}.",
            self.games.len()
        )
    }

    pub(crate) fn json(&self) -> Value {
        let [moved, thrown, minutes, longest] = self.figures();
        let counted = self.games.len();
        json!({ "timing": { "games": counted, "figures_moved": moved, "throws": thrown, "minutes": minutes, "longest_minutes": longest } })
    }
}
