//! Plays a sweep of many points with only a few of them loaded at a time.
//!
//! In each round, every point is loaded and plays the same few games. They are counted only when
//! all have, so a sweep that is stopped is still a shorter sweep.

use std::ops::Range;

use crate::lockstep::{Fault, Lane, Lockstep, Played};
use crate::{Running, Version};

/// A loaded scenario takes megabytes.
pub(super) const LOADED_AT_ONCE: usize = 4;

/// The most games that wait to be counted, of all the points together.
const MOST_WAITING: u64 = 8192;

/// The most of those that are one point's, whose games may be traced.
const LONGEST_ROUND: u64 = 256;

/// The first round is one game, so that a bad point is soon found. Then they double, so that
/// loading takes little of the time, and stopping loses at most half of the games.
pub(super) fn rounds(games: Range<u64>, points: usize) -> impl Iterator<Item = Range<u64>> {
    let longest = (MOST_WAITING / points as u64).clamp(1, LONGEST_ROUND);
    let round = move |start: u64| {
        let length = (start - games.start).clamp(1, longest);
        (start < games.end).then(|| start..start.saturating_add(length).min(games.end))
    };
    std::iter::successors(round(games.start), move |last| round(last.end))
}

/// Each game that every point has played, as it went at each. If any go wrong, the fault is that
/// of the lowest-numbered. `first_game` is the sweep's.
pub(super) fn play_round(
    points: &mut [Version],
    is_traced: &dyn Fn(usize) -> bool,
    mut games: Range<u64>,
    first_game: u64,
    running: &Running,
) -> Result<Vec<Vec<Played>>, Fault> {
    let (mut rows, mut fault) = (Vec::from_iter(games.clone().map(|_| Vec::new())), None);
    for (group, first) in points.chunks_mut(LOADED_AT_ONCE).zip((0..).step_by(LOADED_AT_ONCE)) {
        let loaded = group.iter_mut().map(Version::take_up).collect::<Result<Vec<_>, _>>();
        let loaded = loaded.map_err(|error| Fault { place: None, error })?;
        let lanes = loaded.iter().zip(first..);
        let lanes =
            Vec::from_iter(lanes.map(|(playtest, at)| Lane { playtest, traced: is_traced(at) }));
        let mut played = 0;
        let ended =
            Lockstep { lanes: &lanes, games: games.clone(), first_game, running }.run(|row| {
                rows[played].append(row);
                played += 1;
            });
        if let Err(Fault { place, error }) = ended {
            fault = Some(Fault { place: place.map(|(lane, game)| (first + lane, game)), error });
        }
        // Later points play only the games before a fault, in case one of them has an earlier.
        rows.truncate(played);
        games.end = games.start + played as u64;
        if games.is_empty() {
            break;
        }
    }
    fault.map_or(Ok(rows), Err)
}
