//! One game of a playtest, played again to be told or drawn.

use std::ops::ControlFlow;

use sandtable_engine::scene::Scene;
use sandtable_engine::{Event, Outcome, Play, Setup, Viewer};
use sandtable_text::Diagnostic;

use crate::{Playtest, Record};

/// Everything that happened in a game, secrets included.
#[derive(Clone, Debug)]
pub struct Story {
    /// The log.
    pub events: Vec<Event>,
    /// How it ended; `None` if it was unfinished at the turn limit, or went wrong.
    pub outcome: Option<Outcome>,
    /// What a batch keeps of it.
    pub record: Record,
    /// What stopped it, if it went wrong. The events lead up to this.
    pub fault: Option<Diagnostic>,
}

/// The table at the end of a turn, secrets included.
#[derive(Clone, Debug)]
pub struct Position {
    /// The turn that has just ended; 0 for the deployment.
    pub turn: u32,
    /// What there is to draw.
    pub scene: Scene,
    /// The result, if this turn ended the game.
    pub outcome: Option<Outcome>,
}

impl Playtest {
    /// Plays a game with its log kept. It fails only if the game cannot begin.
    pub fn story(&self, game: u64) -> Result<Story, Diagnostic> {
        self.follow(game, |_| ControlFlow::Continue(()))
    }

    /// As [`story`](Self::story), but `watch` sees the game before each order and after the last,
    /// and may stop it. Events that it takes are missing from the story.
    pub fn follow(
        &self,
        game: u64,
        mut watch: impl FnMut(&mut dyn Play) -> ControlFlow<()>,
    ) -> Result<Story, Diagnostic> {
        let mut play = self.start(game, Setup::replay(self.seed(), game))?;
        let fault = self.play_on(game, &mut *play, &mut watch).err();
        if fault.is_none() {
            _ = watch(&mut *play);
        }
        let events = play.events(Viewer::Umpire).into_iter().cloned().collect();
        let record = Record::of(game, &*play, self.scenario().about());
        Ok(Story { events, outcome: play.outcome(), record, fault })
    }

    /// Plays a game to the end of a turn, or with `None` to the end of its last.
    pub fn position(&self, game: u64, turn: Option<u32>) -> Result<Position, Diagnostic> {
        let mut play = self.start(game, Setup::playtest(self.seed(), game))?;
        self.play_on(game, &mut *play, |play| match turn {
            Some(turn) if play.stage().turn > turn => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        })?;
        let outcome = play.outcome();
        // A game that goes on has stopped at the first question of the turn after.
        let ended = play.stage().turn.saturating_sub(u32::from(outcome.is_none()));
        if let Some(turn) = turn.filter(|&turn| turn > ended) {
            let message = format!("game {game} of seed {} has no turn {turn}", self.seed());
            let advice = format!("its turns run from 0, the deployment, to {ended}");
            return Err(Diagnostic::new(message).help(advice));
        }
        Ok(Position { turn: ended, scene: play.scene(Viewer::Umpire), outcome })
    }
}
