//! One game, with its history and its seats. It knows nothing of browsers or of time.
//!
//! Every change adds to `unsaved`, and nobody may be told of it until [`Game::save`] has returned.

pub(crate) mod archive;
mod history;
mod luck;
mod master;
mod orders;
mod real_dice;
mod rewind;
mod seating;
mod throws;

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use sandtable_dice::syntax::INLINE_DICE;
use sandtable_engine::{Play, Refusal, Scenario, Seat, Setup, Weight};
use sandtable_text::Diagnostic;

use crate::picture::{FullFrame, Picture};
use crate::protocol::NewGame;
use crate::store::{
    Additions, Enrolment, GameSetup, JournalEntry, Record, Standing, Store, StoreError,
};
use crate::{Catalogue, ScenarioTexts, VERSION, describe, series, token};
pub(crate) use history::History;
pub(crate) use seating::check_name;
pub(crate) use throws::aside_in;

/// What all games share.
pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) catalogue: Catalogue,
    /// What links for other people begin with.
    pub(crate) origin: String,
}

/// A game's rules, loaded and at work.
struct Engine {
    scenario: Scenario,
    play: Box<dyn Play>,
}

/// A saved frame, with the picture that came before it.
pub(crate) type News = Vec<(Picture, FullFrame)>;

pub(crate) struct Game {
    pub(crate) id: String,
    pub(crate) setup: GameSetup,
    pub(crate) standing: Standing,
    pub(crate) history: History,
    services: Arc<Services>,
    /// Or why the game cannot be played on.
    engine: Result<Engine, Refusal>,
    requests: HashSet<String>,
    unsaved: Additions,
    /// The picture before each of the unsaved frames.
    before: Vec<Picture>,
}

impl Game {
    /// Begins a game. It is not yet in the store.
    pub(crate) fn begin(
        services: Arc<Services>,
        texts: &ScenarioTexts,
        new: NewGame,
    ) -> Result<Self, Diagnostic> {
        let scenario = services.catalogue.load(texts, &new.settings)?;
        let refused = |refusal: Refusal| Diagnostic::new(refusal.to_string());
        let holders = seating::check_holders(scenario.about(), new.seats).map_err(refused)?;
        let timing = seating::check_timing(new.timing.unwrap_or_default()).map_err(refused)?;
        let seed = new.seed.unwrap_or_else(token::seed);
        let real = seating::check_throwers(&scenario, &holders, new.real_dice).map_err(refused)?;
        let play = scenario.start(Setup::narrated(seed, 0).real_dice(real.iter().copied()))?;
        let used = scenario.program().source().used().iter().filter(|it| it.key != INLINE_DICE);
        let setup = GameSetup {
            sandtable: VERSION.to_owned(),
            scenario: texts.scenario.text().to_owned(),
            rules: texts.rules.text().to_owned(),
            used: used.map(|it| (it.key.clone(), it.source.text().to_owned())).collect(),
            settings: new.settings,
            info: describe::scenario(&new.scenario, &scenario),
        };
        let mut standing = Standing::new(holders, timing, new.paused.unwrap_or(false));
        standing.set_real_dice(&real);
        let mut game = Self::new(services, token::game_id(), setup, standing);
        game.engine = Ok(Engine { scenario, play });
        if let Some(series) = &new.series {
            game.enrol(series::begin(series, &game.setup.info).map_err(refused)?);
        }
        game.unsaved.journal.push(JournalEntry::Seed { seed: Some(seed) });
        game.unsaved
            .journal
            .extend((!real.is_empty()).then_some(JournalEntry::RealDice { seats: real }));
        let mut draft = game.draft_frame();
        if new.seed.is_some() {
            draft.tell(Weight::Headline, "The host has chosen the seed of this game's dice.");
        }
        game.record(draft, true);
        Ok(game)
    }

    /// Takes up a stored game. One whose rules cannot be run can still be watched.
    pub(crate) fn resume(services: Arc<Services>, id: &str, record: Record) -> Self {
        let mut game = Self::new(services, id.to_owned(), record.setup, record.standing);
        record.frames.iter().for_each(|full| game.history.add(full));
        game.requests.extend(record.requests);
        game.engine = match (game.standing.base, &game.standing.outcome) {
            (_, Some(_)) => Err(Refusal::new("The game is over.")),
            (None, _) => Err(Refusal::new("This is a record of a game, and can only be watched.")),
            (Some(base), None) => game.engine_at(base),
        };
        game.describe_afresh();
        game.give_pending_again();
        game
    }

    /// A game that goes on is played by this version's rules, so it is told in this version's words.
    fn describe_afresh(&mut self) {
        let (Ok(engine), stored) = (&self.engine, &mut self.setup.info) else { return };
        let fresh = describe::scenario(&stored.name, &engine.scenario);
        stored.about.chapters = fresh.about.chapters;
        stored.backdrop.labels = fresh.backdrop.labels;
        stored.rules = fresh.rules;
    }

    fn new(services: Arc<Services>, id: String, setup: GameSetup, standing: Standing) -> Self {
        Self {
            id,
            setup,
            standing,
            history: History::default(),
            services,
            engine: Err(Refusal::new("The game has not begun.")),
            requests: HashSet::new(),
            unsaved: Additions::default(),
            before: Vec::new(),
        }
    }

    /// The game as it was at a frame with a snapshot, but with the real dice of today.
    fn engine_at(&self, frame: u32) -> Result<Engine, Refusal> {
        let cannot = |why: &str| Refusal::new(format!("This game cannot be played on: {why}."));
        let state = self.services.store.snapshot(&self.id, frame);
        let state = state.map_err(|error| cannot(&error.to_string()))?;
        let mut engine = self.engine_from(&state).map_err(|error| cannot(error.message()))?;
        engine.play.set_real_dice(&self.standing.real_dice());
        Ok(engine)
    }

    fn engine_from(&self, state: &str) -> Result<Engine, Diagnostic> {
        let scenario = match &self.engine {
            Ok(engine) => engine.scenario.clone(),
            Err(_) => self.setup.load(&self.services.catalogue)?,
        };
        let (loaded, stored) = (scenario.about(), &self.setup.info.about);
        let sides = |about: &sandtable_engine::About| -> Vec<_> {
            about.seats.iter().map(|seat| seat.side).collect()
        };
        if sides(loaded) != sides(stored) || loaded.sides.len() != stored.sides.len() {
            return Err(Diagnostic::new("its seats are not its scenario's"));
        }
        Ok(Engine { play: scenario.resume(state)?, scenario })
    }

    /// The game in play, or why it is not.
    pub(crate) fn play(&self) -> Result<&dyn Play, Refusal> {
        self.engine.as_ref().map(|engine| &*engine.play).map_err(Refusal::clone)
    }

    fn check_is_not_over(&self) -> Result<(), Refusal> {
        self.standing.outcome.as_ref().map_or(Ok(()), |_| Err(Refusal::new("The game is over.")))
    }

    fn engine_mut(&mut self) -> Result<&mut Engine, Refusal> {
        self.engine.as_mut().map_err(|refusal| refusal.clone())
    }

    pub(crate) fn seat_name(&self, seat: Seat) -> &str {
        self.setup.info.about.seats.get(seat.index()).map_or("", |info| &info.name)
    }

    /// Whether the request with this id has been carried out already.
    pub(crate) fn has_done(&self, request: &str) -> bool {
        self.requests.contains(request)
    }

    /// Has a new game join a series as it is saved.
    pub(crate) fn enrol(&mut self, enrolment: Enrolment) {
        self.unsaved.enrolment = Some(enrolment);
    }

    /// Puts a new game in the store.
    pub(crate) fn save_new(&self) -> Result<(), StoreError> {
        self.services.store.save(&self.id, Some(&self.setup), &self.standing, &self.unsaved)
    }

    /// Saves what has changed, as the work of `request`. If that fails, this copy of the game is
    /// ahead of the store, and must be dropped.
    pub(crate) fn save(&mut self, request: Option<&str>) -> Result<News, StoreError> {
        let request = request.map(str::to_owned);
        let additions = Additions { request, ..mem::take(&mut self.unsaved) };
        self.services.store.save(&self.id, None, &self.standing, &additions)?;
        self.requests.extend(additions.request);
        Ok(mem::take(&mut self.before).into_iter().zip(additions.frames).collect())
    }

    pub(crate) fn has_unsaved_frames(&self) -> bool {
        !self.unsaved.frames.is_empty()
    }
}
