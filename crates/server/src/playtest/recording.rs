//! One game of a run, played again into the frames that a browser draws.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sandtable_engine::Play;
use sandtable_playtest::Playtest;
use sandtable_text::Diagnostic;

use crate::describe;
use crate::picture::{FullFrame, Picture, Sides};
use crate::protocol::{Frame, Holder, Replay, RunGame};
use crate::store::json;

/// The most that a game's frames may come to, as JSON.
const MOST_MB: usize = 32;

/// Plays the game with every side's secrets shown, unless it is `abandoned` first.
pub(crate) fn record(
    name: &str,
    playtest: &Playtest,
    game: u64,
    abandoned: &AtomicBool,
) -> Result<RunGame, Diagnostic> {
    let about = playtest.scenario().about();
    let mut so_far = Recording { sides: about.sides.len(), ..Recording::default() };
    let is_unwanted = |so_far: &Recording| so_far.bytes > MOST_MB << 20 || abandoned.load(Relaxed);
    let story = playtest.follow(game, |play| {
        so_far.add_frame(play);
        if is_unwanted(&so_far) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    story.fault.map_or(Ok(()), Err)?;
    if is_unwanted(&so_far) {
        let message = format!("this game is too long to watch here: it passes {MOST_MB} MB");
        return Err(Diagnostic::new(message).help("`sandtable replay` tells a game of any length"));
    }
    let styles: Vec<_> = playtest.styles().collect();
    let bot = |side: usize| Holder::Bot { style: styles[side].key.clone() };
    let replay = Replay {
        info: describe::scenario(name, playtest.scenario()),
        holders: about.seats.iter().map(|seat| bot(seat.side.index())).collect(),
        frames: so_far.frames,
        outcome: story.outcome,
    };
    Ok(RunGame { replay, metrics: story.record.metrics })
}

#[derive(Default)]
struct Recording {
    sides: usize,
    frames: Vec<Frame>,
    /// The table after the last frame.
    picture: Picture,
    bytes: usize,
}

impl Recording {
    /// Adds a frame, if anything has happened since the last.
    fn add_frame(&mut self, play: &mut dyn Play) {
        let (picture, stage) = (Picture::of(play, self.sides), play.stage());
        let (number, change) = (self.frames.len() as u32, self.picture.public_change_to(&picture));
        let events = play.take_events();
        let frame = Frame { number, stage, change, events, can_rewind: false, rewound_to: None };
        let full = FullFrame { frame, secrets: picture.secrets.clone() };
        let frame = self.picture.next_frame(&full, &Sides::all(self.sides));
        self.picture = picture;
        let goes_on = self.frames.last().is_some_and(|last| last.stage == frame.stage);
        if !(goes_on && frame.change.is_empty() && frame.events.is_empty()) {
            self.bytes += json(&frame).len();
            self.frames.push(frame);
        }
    }
}
