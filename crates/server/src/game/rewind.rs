//! The places that a game can be rewound to, and which of them led to where it stands.

use std::iter::successors;

use sandtable_engine::{Refusal, Weight, refuse};

use super::Game;
use crate::protocol::{Bookmark, Frame, RewindPoint, Stage};
use crate::store::JournalEntry;
use crate::token;

/// A game's bookmarks. Rewinds make them a tree, each growing from the one that play came from.
#[derive(Default)]
pub(crate) struct Bookmarks {
    /// As the protocol lists them, with the frame of each rewind.
    pub(crate) all: Vec<Bookmark>,
    points: Vec<Point>,
    /// The point that play last left.
    last: Option<usize>,
    /// The weightiest line for everyone since then; of several, the latest.
    news: Option<(Weight, String)>,
}

struct Point {
    /// Its own frame, and then that of each rewind to it.
    frames: Vec<u32>,
    stage: Stage,
    after: String,
    from: Option<usize>,
}

impl Bookmarks {
    pub(super) fn add(&mut self, frame: &Frame) {
        if frame.can_rewind {
            self.all.push(Bookmark { frame: frame.number, stage: frame.stage.clone() });
        }
        if let Some(point) = frame.rewound_to.and_then(|to| self.find(to)) {
            self.points[point].frames.push(frame.number);
            (self.last, self.news) = (Some(point), None);
            return;
        }
        for event in frame.events.iter().filter(|event| event.only.is_none()) {
            if self.news.as_ref().is_none_or(|news| news.0 <= event.weight) {
                self.news = Some((event.weight, event.text.clone()));
            }
        }
        if frame.can_rewind {
            let after = self.news.take().map(|news| news.1).unwrap_or_default();
            let from = self.last.replace(self.points.len());
            let (frames, stage) = (vec![frame.number], frame.stage.clone());
            self.points.push(Point { frames, stage, after, from });
        }
    }

    fn find(&self, frame: u32) -> Option<usize> {
        self.points.iter().position(|point| point.frames.contains(&frame))
    }
}

impl Game {
    pub(crate) fn rewind_points(&self) -> Vec<RewindPoint> {
        let Bookmarks { points, last, .. } = &self.history.bookmarks;
        let unmoved = self.standing.base.filter(|_| self.standing.pending.is_empty());
        let mut listed = Vec::from_iter(points.iter().map(|point| RewindPoint {
            frame: point.frames[0],
            stage: point.stage.clone(),
            after: point.after.clone(),
            abandoned: true,
            now: unmoved.is_some_and(|base| point.frames.contains(&base)),
        }));
        successors(*last, |&at| points[at].from).for_each(|at| listed[at].abandoned = false);
        listed
    }

    /// With the old seed, everyone would know the dice to come.
    pub(crate) fn rewind(&mut self, frame: u32) -> Result<(), Refusal> {
        let Some(bookmark) = self.history.bookmarks.all.iter().find(|it| it.frame == frame) else {
            refuse!("The game cannot be rewound to there.");
        };
        let Stage { turn, step } = &bookmark.stage;
        let when = if *turn == 0 { "the set-up".to_owned() } else { format!("turn {turn}") };
        let text = format!("The game master rewinds to {when} ({step}). The dice will fall anew.");
        let (mut engine, seed) = (self.engine_at(frame)?, token::seed());
        engine.play.reseed(seed);
        self.engine = Ok(engine);
        self.standing.era += 1;
        self.standing.paused = true;
        self.standing.rolling = None;
        self.unsaved
            .journal
            .extend([JournalEntry::Rewind { frame }, JournalEntry::Seed { seed: Some(seed) }]);
        let mut draft = self.draft_frame();
        draft.rewound_to = Some(frame);
        draft.tell(Weight::Headline, text);
        self.record(draft, true);
        Ok(())
    }
}
