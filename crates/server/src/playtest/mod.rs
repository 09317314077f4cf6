//! The playtest lab: one run of games at a time, and the last few kept.

mod recording;
mod request;
mod run;
mod stored;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use sandtable_text::Diagnostic;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::STACK_BYTES;
use crate::protocol::RunEntry;
pub(crate) use recording::record;
pub(crate) use request::RunRequest;
use request::Work;
pub(crate) use run::{Reports, Run};

/// How many runs are kept, and how much room their texts and reports may take together.
const KEPT_RUNS: usize = 20;
const KEPT_BYTES: usize = 64 << 20;

/// The right to load and play a run.
pub(crate) type Turn = OwnedSemaphorePermit;

/// Dropping it cancels the run that is under way.
pub(crate) struct Runs {
    /// The newest first.
    kept: Mutex<VecDeque<Arc<Run>>>,
    turn: Arc<Semaphore>,
    folder: PathBuf,
}

impl Runs {
    pub(crate) fn open(folder: PathBuf) -> Self {
        let kept = Mutex::new(stored::read(&folder).into_iter().map(Arc::new).collect());
        Self { kept, turn: Arc::new(Semaphore::new(1)), folder }
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Arc<Run>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// There is none while another run is under way.
    pub(crate) fn take_turn(&self) -> Option<Turn> {
        Arc::clone(&self.turn).try_acquire_owned().ok()
    }

    /// Loads and checks all that the request needs, and sets the bots going on other threads.
    pub(crate) fn start(&self, request: RunRequest, turn: Turn) -> Result<RunEntry, Diagnostic> {
        let (work, title) = request.work()?;
        let run = Arc::new(Run::new(request, title, work.games()));
        // If the server stops before it ends, this is what is found.
        _ = stored::write(&self.folder, &run, &(Default::default(), run::End::Cancelled));
        let (running, folder) = (Arc::clone(&run), self.folder.clone());
        let thread = thread::Builder::new().name("playtest".into()).stack_size(STACK_BYTES);
        thread
            .spawn(move || running.play(work, threads(), turn, &folder))
            .map_err(|error| Diagnostic::new(format!("the run would not start: {error}")))?;
        let mut kept = self.lock();
        kept.push_front(Arc::clone(&run));
        while kept.len() > KEPT_RUNS
            || kept.len() > 1 && kept.iter().map(|run| run.bytes()).sum::<usize>() > KEPT_BYTES
        {
            kept.pop_back().inspect(|oldest| stored::forget(&self.folder, oldest));
        }
        Ok(run.entry())
    }

    pub(crate) fn list(&self) -> Vec<RunEntry> {
        self.lock().iter().map(|run| run.entry()).collect()
    }

    pub(crate) fn find(&self, id: &str) -> Option<Arc<Run>> {
        self.lock().iter().find(|run| run.id == id).cloned()
    }
}

impl Drop for Runs {
    fn drop(&mut self) {
        self.lock().iter().for_each(|run| run.cancel());
    }
}

/// One core is left for the tables.
fn threads() -> NonZeroUsize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN)
}
