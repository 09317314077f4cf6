//! The tables that are open. Each has a thread of its own, so that no table's bots, previews or
//! saving can hold up another.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, mem, thread};

use tokio::sync::OwnedSemaphorePermit;

use super::Table;
use crate::STACK_BYTES;
use crate::game::{Game, Services};
use crate::protocol::Request;
use crate::store::{SeriesRecord, StoreError};

/// Tells one socket from another.
pub(crate) type GuestId = u64;

/// Messages for one socket, as JSON. Dropping it closes the socket.
pub(crate) type Outbox = tokio::sync::mpsc::Sender<String>;

/// What a table's thread is sent.
pub(crate) enum TableMessage {
    Join(GuestId, Outbox),
    /// The permit is held until the request has been dealt with.
    Request(GuestId, Request, OwnedSemaphorePermit),
    Leave(GuestId),
    /// The game's series has changed.
    SeriesChanged,
    /// The game has been deleted.
    Deleted,
    /// The server is stopping.
    Close,
}

struct Open {
    messages: Sender<TableMessage>,
    thread: thread::JoinHandle<()>,
}

pub(crate) struct TableRegistry {
    pub(crate) services: Arc<Services>,
    open: Mutex<HashMap<String, Open>>,
    guests: AtomicU64,
}

impl TableRegistry {
    pub(crate) fn new(services: Services) -> Arc<Self> {
        Arc::new(Self {
            services: Arc::new(services),
            open: Mutex::default(),
            guests: AtomicU64::new(0),
        })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Open>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves a new game, and opens its table so that its bots play.
    pub(crate) fn add(self: &Arc<Self>, game: &Game) -> Result<(), StoreError> {
        game.save_new()?;
        // If the table cannot be opened now, the first guest tries again.
        _ = self.table(&mut self.lock(), &game.id);
        Ok(())
    }

    /// Brings a socket to a game's table.
    pub(crate) fn join(
        self: &Arc<Self>,
        id: &str,
        outbox: Outbox,
    ) -> io::Result<(GuestId, Sender<TableMessage>)> {
        let (mut open, guest) = (self.lock(), self.guests.fetch_add(1, Ordering::Relaxed));
        let messages = self.table(&mut open, id)?;
        // Sent under the lock, so that a table that is about to shut will find it.
        _ = messages.send(TableMessage::Join(guest, outbox));
        Ok((guest, messages))
    }

    fn table(
        self: &Arc<Self>,
        open: &mut HashMap<String, Open>,
        id: &str,
    ) -> io::Result<Sender<TableMessage>> {
        if let Some(table) = open.get(id).filter(|table| !table.thread.is_finished()) {
            return Ok(table.messages.clone());
        }
        let ((messages, inbox), registry, game) =
            (mpsc::channel(), Arc::clone(self), id.to_owned());
        let thread = thread::Builder::new().name("table".into()).stack_size(STACK_BYTES);
        let thread = thread.spawn(move || Table::run(&registry, &game, &inbox))?;
        open.insert(id.to_owned(), Open { messages: messages.clone(), thread });
        Ok(messages)
    }

    /// Strikes a table off, unless a last message has come for it.
    pub(super) fn shut(&self, id: &str, inbox: &Receiver<TableMessage>) -> Option<TableMessage> {
        let mut open = self.lock();
        let message = inbox.try_recv().ok();
        if message.is_none() {
            open.remove(id);
        }
        message
    }

    pub(crate) fn tell_deleted(&self, id: &str) {
        if let Some(table) = self.lock().get(id) {
            _ = table.messages.send(TableMessage::Deleted);
        }
    }

    pub(crate) fn tell_of_series(&self, series: &SeriesRecord) {
        let open = self.lock();
        let tables = series.game_ids().filter_map(|id| open.get(id));
        tables.for_each(|table| _ = table.messages.send(TableMessage::SeriesChanged));
    }

    /// Shuts every table, and waits for each to finish what it is doing.
    pub(crate) fn close(&self) {
        let open = mem::take(&mut *self.lock());
        open.values().for_each(|table| _ = table.messages.send(TableMessage::Close));
        open.into_values().for_each(|table| _ = table.thread.join());
    }
}
