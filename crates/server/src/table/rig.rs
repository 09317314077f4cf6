//! A table with no socket, no thread and no clock, for the fuzz targets. It is not part of the API.
//!
//! Seeds drawn on a thread that uses it are counted, not random, so that a finding can be repeated.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use sandtable_text::Diagnostic;
use tokio::sync::{Semaphore, mpsc};

use super::registry::GuestId;
use super::{Table, TableMessage, read, read_request};
use crate::game::{Game, Services, archive};
use crate::protocol::{NewGame, Replay};
use crate::store::{Record, Store, json};
use crate::{Catalogue, ScenarioTexts};

const GUEST: GuestId = 0;

thread_local! {
    static SEED: Cell<Option<u64>> = const { Cell::new(None) };
}

pub(crate) fn next_seed() -> Option<u64> {
    SEED.replace(SEED.get().map(|seed| seed + 1))
}

/// A server's saved games and its catalogue.
pub struct Rig(Arc<Services>);

impl Rig {
    /// Keeps its games in `folder`.
    pub fn open(folder: &Path, catalogue: Catalogue) -> Result<Self, Diagnostic> {
        Ok(Self(Arc::new(Services {
            store: Store::open(folder)?,
            catalogue,
            origin: String::new(),
        })))
    }

    /// Begins a game, and sits down at it.
    pub fn begin(&self, texts: &ScenarioTexts, new: NewGame) -> Result<Sitting, Diagnostic> {
        SEED.set(Some(0));
        Ok(self.sit(&Game::begin(Arc::clone(&self.0), texts, new)?))
    }

    /// Imports a game, and sits down at it.
    pub fn import(&self, file: &[u8]) -> Result<Sitting, Diagnostic> {
        SEED.set(Some(0));
        Ok(self.sit(&archive::import(Arc::clone(&self.0), file)?))
    }

    fn sit(&self, game: &Game) -> Sitting {
        game.save_new().expect("a new game is saved");
        let game = read(&self.0, &game.id).expect("a new game is read back");
        let mut table = Table::new(Arc::clone(&self.0), game);
        let (outbox, heard) = mpsc::channel(512);
        _ = table.receive(TableMessage::Join(GUEST, outbox));
        Sitting { table, heard }
    }
}

/// One guest at a table. The game is deleted when he leaves.
pub struct Sitting {
    table: Table,
    heard: mpsc::Receiver<String>,
}

impl Sitting {
    /// Every seat's token, and the game master's.
    pub fn tokens(&self) -> Vec<String> {
        let standing = &self.table.game.standing;
        let seats = standing.chairs.iter().filter_map(|chair| chair.token.clone());
        seats.chain([standing.master.clone()]).collect()
    }

    /// Sends a message as a socket would, and gives all that comes back.
    pub fn send(&mut self, message: &[u8]) -> Vec<String> {
        let request = match read_request(message) {
            Ok(request) => request,
            Err(refusal) => return vec![refusal],
        };
        let permit = Arc::new(Semaphore::new(1)).try_acquire_owned().expect("it is free");
        let flow = self.table.receive(TableMessage::Request(GUEST, request, permit));
        assert!(flow.is_continue(), "the table has shut: {flow:?}");
        self.hear()
    }

    /// Lets a bot or a standing order take its turn, whatever the pace.
    pub fn wait(&mut self) -> Vec<String> {
        self.table.game.standing.timing.pace_ms = 0;
        let flow = self.table.act_if_due();
        assert!(flow.is_continue(), "the table has shut: {flow:?}");
        self.hear()
    }

    fn hear(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.heard.try_recv().ok()).collect()
    }

    fn record(&self) -> Record {
        let record = self.table.services.store.read(&self.table.game.id);
        record.expect("the game can be read").expect("the game is there")
    }

    /// The game to be watched, with every secret.
    pub fn replay(&self) -> Replay {
        archive::replay(self.record(), &self.tokens())
    }

    /// The game as a file, with every secret.
    pub fn export(&self) -> String {
        let Table { services, game, .. } = &self.table;
        archive::export(Arc::clone(services), &game.id, self.record(), &self.tokens())
    }

    /// The game as the table has it, and as it would be after a restart.
    pub fn in_memory_and_on_disk(&self) -> [String; 2] {
        let Table { services, game, .. } = &self.table;
        let stored = Game::resume(Arc::clone(services), &game.id, self.record());
        [game, &stored].map(|game| {
            let state = game.play().ok().filter(|play| play.outcome().is_none());
            let seats = (&game.standing.chairs, &game.standing.pending, game.standing.paused);
            json(&(seats, &game.history.log)) + &state.map(|play| play.save()).unwrap_or_default()
        })
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        _ = self.table.services.store.delete(&self.table.game.id);
    }
}
