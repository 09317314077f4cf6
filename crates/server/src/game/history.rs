//! Making frames, and keeping what a newcomer must be shown of them.

use std::mem;

use sandtable_engine::{Event, Thrown, Weight};

use super::Game;
use super::luck::ThrowHistory;
use super::rewind::Bookmarks;
use super::throws::Asides;
use crate::picture::{FullFrame, Picture};
use crate::protocol::{Frame, SceneChange, Stage};

/// The sum of a game's frames.
#[derive(Default)]
pub(crate) struct History {
    pub(crate) picture: Picture,
    /// Every side's lines. Details are dropped once they are two turns old.
    pub(crate) log: Vec<Event>,
    pub(crate) bookmarks: Bookmarks,
    pub(crate) throw_history: ThrowHistory,
    pub(super) asides: Asides,
    frames: u32,
    turn: u32,
}

impl History {
    pub(super) fn add(&mut self, full: &FullFrame) {
        self.picture.advance(full);
        self.add_words(&full.frame);
    }

    fn add_words(&mut self, frame: &Frame) {
        let turn = frame.stage.turn;
        if mem::replace(&mut self.turn, turn) != turn {
            let recent = turn.saturating_sub(1)..=turn;
            self.log.retain(|it| it.weight > Weight::Detail || recent.contains(&it.turn));
        }
        self.throw_history.add(frame);
        self.asides.add(&frame.events);
        self.log.extend(frame.events.iter().cloned());
        self.bookmarks.add(frame);
        self.frames += 1;
    }
}

/// What the game looks like now, and what has happened since the last frame.
pub(super) struct FrameDraft {
    picture: Picture,
    stage: Stage,
    change: SceneChange,
    events: Vec<Event>,
    pub(super) rewound_to: Option<u32>,
    /// Whether some of an order's real dice are in, and more are wanted.
    pub(super) in_mid_roll: bool,
}

impl FrameDraft {
    /// Adds a line for everyone, ahead of what the rules had to say.
    pub(super) fn tell(&mut self, weight: Weight, text: impl Into<String>) {
        let turn = self.events.first().map_or(self.stage.turn, |event| event.turn);
        let text = text.into();
        self.events.insert(0, Event { turn, weight, only: None, text, dice: None });
    }

    pub(super) fn tell_of_dice(&mut self, text: String, dice: Thrown) {
        self.tell(Weight::Story, text);
        self.events[0].dice = Some(dice);
    }

    pub(super) fn has_dice(&self) -> bool {
        self.events.iter().any(|event| event.dice.is_some())
    }

    /// Whether a spectator would notice anything on the table or in the log.
    pub(super) fn shows_anything(&self) -> bool {
        !self.change.is_empty() || self.events.iter().any(|event| event.only.is_none())
    }
}

impl Game {
    pub(super) fn draft_frame(&mut self) -> FrameDraft {
        let (picture, stage, events) = match &mut self.engine {
            Ok(engine) => {
                let (stage, sides) = (engine.play.stage(), self.setup.info.about.sides.len());
                let mut events = engine.play.take_events();
                for thrown in events.iter_mut().filter_map(|event| event.dice.as_mut()) {
                    thrown.ranking = engine.scenario.ranking(thrown);
                }
                (Picture::of(&*engine.play, sides), stage, events)
            }
            Err(_) => (self.history.picture.clone(), self.standing.stage.clone(), Vec::new()),
        };
        let change = self.history.picture.public_change_to(&picture);
        FrameDraft { picture, stage, change, events, rewound_to: None, in_mid_roll: false }
    }

    /// Makes a frame, if there is anything to put in it. A `snapshot` is a point that no undo
    /// crosses, and that a rewind can return to.
    pub(super) fn record(&mut self, draft: FrameDraft, snapshot: bool) {
        let FrameDraft { picture, stage, change, events, rewound_to, in_mid_roll } = draft;
        let same = change.is_empty() && picture.secrets == self.history.picture.secrets;
        if same && events.is_empty() && stage == self.standing.stage && !snapshot {
            return;
        }
        let number = self.history.frames;
        if let (true, Ok(engine)) = (snapshot, &self.engine) {
            self.unsaved.snapshots.push((number, engine.play.save()));
            self.standing.outcome = engine.play.outcome();
            self.standing.base = Some(number);
            self.standing.pending.clear();
        }
        self.standing.stage = stage.clone();
        let at_rest = self.standing.outcome.is_none() && !in_mid_roll;
        let can_rewind = self.standing.base == Some(number) && at_rest;
        let frame = Frame { number, stage, change, events, can_rewind, rewound_to };
        self.history.add_words(&frame);
        self.unsaved.frames.push(FullFrame { frame, secrets: picture.secrets.clone() });
        self.before.push(mem::replace(&mut self.history.picture, picture));
    }

    /// Logs something that the table did, and not the rules.
    pub(crate) fn announce(&mut self, weight: Weight, text: impl Into<String>) {
        let mut draft = self.draft_frame();
        draft.tell(weight, text);
        self.record(draft, false);
    }
}
