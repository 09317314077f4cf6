//! A game with people round it: requests come in, bots and clocks take their turns, and whatever
//! changes is saved and only then told.

mod guests;
mod pace;
mod registry;
mod requests;
#[cfg(feature = "fuzzing")]
pub mod rig;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use derive_more::From;
use sandtable_engine::Refusal;

use crate::game::{Game, Services};
use crate::protocol::Message;
use crate::store::{StoreError, json};
use guests::Guest;
use pace::Desk;
use registry::GuestId;
pub(crate) use registry::{TableMessage, TableRegistry};
pub(crate) use requests::{read_request, unreadable};

/// A table with nobody at it and nothing to do is shut after this long.
const IDLE: Duration = Duration::from_secs(20);

/// A table that could not save tries again this often.
const RETRY: Duration = Duration::from_secs(2);

const NO_SUCH_GAME: &str = "There is no such game here. It may have been deleted.";

struct Table {
    services: Arc<Services>,
    game: Game,
    guests: BTreeMap<GuestId, Guest>,
    /// What each seat is being asked.
    desks: Vec<Desk>,
    /// When the table last showed something worth a look.
    shown: Instant,
    /// Why bots and clocks have stopped. They try again at the next change, or the next guest.
    stalled: Option<String>,
    /// Why the last change could not be saved, and when to see whether that is still so.
    unsaveable: Option<(String, Instant)>,
}

/// Why something was not done.
#[derive(From)]
enum Failure {
    /// Nothing has changed.
    Refused(Refusal),
    /// The game in memory is ahead of the store, and must be read again.
    Unsaved(StoreError),
}

impl Table {
    /// The whole life of a table's thread.
    fn run(registry: &TableRegistry, id: &str, inbox: &Receiver<TableMessage>) {
        let reason = match read(&registry.services, id) {
            Ok(game) => {
                match Self::new(Arc::clone(&registry.services), game).serve(registry, inbox) {
                    Some(reason) => reason,
                    None => return,
                }
            }
            Err(reason) => reason,
        };
        while let Some(message) = registry.shut(id, inbox) {
            if let TableMessage::Join(_, outbox) = message {
                _ = outbox.try_send(json(&Message::Gone { reason: reason.clone() }));
            }
        }
    }

    fn new(services: Arc<Services>, game: Game) -> Self {
        let desks = game.standing.chairs.iter().map(|_| Desk::default()).collect();
        let (guests, shown) = (BTreeMap::new(), Instant::now());
        let mut table =
            Self { services, game, guests, desks, shown, stalled: None, unsaveable: None };
        table.refresh_desks(true);
        table
    }

    /// Returns when the table shuts, with the reason if the game is gone.
    fn serve(mut self, registry: &TableRegistry, inbox: &Receiver<TableMessage>) -> Option<String> {
        loop {
            let due = self.next_due();
            let wait = due.map_or(IDLE, |due| due.saturating_duration_since(Instant::now()));
            let message = match inbox.recv_timeout(wait) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(_) if due.is_some() || !self.guests.is_empty() => None,
                Err(_) => Some(registry.shut(&self.game.id, inbox)?),
            };
            let was_over = self.game.standing.outcome.is_some();
            if let ControlFlow::Break(reason) = self.step(message) {
                let gone = Message::Gone { reason: reason.clone()? };
                self.guests.values_mut().for_each(|guest| guest.send(json(&gone)));
                return reason;
            }
            if was_over != self.game.standing.outcome.is_some()
                && let Ok(Some(series)) = self.services.store.series_of(&self.game.id)
            {
                registry.tell_of_series(&series);
            }
        }
    }

    /// Guests and bots take turns, so that neither can keep the other waiting.
    fn step(&mut self, message: Option<TableMessage>) -> Flow {
        if let Some(message) = message {
            self.receive(message)?;
        }
        self.act_if_due()
    }

    fn receive(&mut self, message: TableMessage) -> Flow {
        match message {
            TableMessage::Join(id, outbox) => drop(self.guests.insert(id, Guest::new(outbox))),
            TableMessage::Leave(id) => {
                self.guests.remove(&id);
                self.tell_all(&[]);
            }
            TableMessage::Request(guest, request, _permit) => {
                let id = request.id.clone();
                let answer = match self.guarded(|table| table.answer(guest, request))? {
                    Ok(answer) => answer,
                    Err(refusal) => Message::Refused { id, reason: refusal.to_string() },
                };
                if let Some(guest) = self.guests.get_mut(&guest) {
                    guest.send(json(&answer));
                }
            }
            TableMessage::SeriesChanged => self.tell_the_welcomed(&Message::SeriesChanged),
            TableMessage::Deleted => return ControlFlow::Break(Some(NO_SUCH_GAME.to_owned())),
            TableMessage::Close => return ControlFlow::Break(None),
        }
        ControlFlow::Continue(())
    }

    fn act_if_due(&mut self) -> Flow {
        if self.next_due().is_none_or(|due| due > Instant::now()) {
            return ControlFlow::Continue(());
        }
        if let Some((_, retry)) = &mut self.unsaveable {
            *retry = Instant::now() + RETRY;
            // The game is as it was saved, so nothing is lost if this fails too.
            _ = self.commit(None);
        } else if let Err(refusal) = self.guarded(Self::act_for_the_absent)? {
            self.stalled = Some(refusal.to_string());
            self.tell_all(&[]);
        }
        ControlFlow::Continue(())
    }

    /// Does some work. If it leaves the game broken, goes back to what was last saved, which is
    /// all that anyone has been told.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Flow<Result<T, Refusal>> {
        let why = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(done)) => return ControlFlow::Continue(Ok(done)),
            Ok(Err(Failure::Refused(refusal))) => return ControlFlow::Continue(Err(refusal)),
            Ok(Err(Failure::Unsaved(error))) => {
                let notice = format!("Play is held up until the game can be saved: {error}.");
                self.unsaveable = Some((notice, Instant::now() + RETRY));
                format!("That was not done, since it could not be saved: {error}.")
            }
            Err(_) => "Sandtable broke down, through no fault of yours.".to_owned(),
        };
        match read(&self.services, &self.game.id) {
            Ok(game) => self.game = game,
            Err(reason) => return ControlFlow::Break(Some(reason)),
        }
        self.refresh_desks(true);
        self.tell_all(&[]);
        ControlFlow::Continue(Err(Refusal::new(why)))
    }

    /// Saves what has changed, and then tells everyone.
    fn commit(&mut self, request: Option<&str>) -> Result<(), Failure> {
        let news = self.game.save(request)?;
        (self.stalled, self.unsaveable) = (None, None);
        if news.iter().any(|(_, full)| pace::is_worth_a_look(&full.frame)) {
            self.shown = Instant::now();
        }
        self.refresh_desks(!news.is_empty());
        self.tell_all(&news);
        Ok(())
    }
}

/// Whether the table goes on; if not, the reason if its game is gone.
type Flow<T = ()> = ControlFlow<Option<String>, T>;

fn read(services: &Arc<Services>, id: &str) -> Result<Game, String> {
    let record = services.store.read(id).map_err(|error| error.of_a_game())?.ok_or(NO_SUCH_GAME)?;
    let mut game = Game::resume(Arc::clone(services), id, record);
    if game.has_unsaved_frames() {
        game.save(None).map_err(|error| format!("This game cannot be opened: {error}."))?;
    }
    Ok(game)
}
