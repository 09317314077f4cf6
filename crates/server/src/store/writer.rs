//! The one thread that writes. Whatever arrives while the disk is busy shares the next commit, so
//! fifty tables cost little more waiting than one.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, iter, thread};

use rusqlite::{Connection, Transaction};

use super::error::Cause;

type Work = Box<dyn FnOnce(&Connection) -> rusqlite::Result<()> + Send>;
type Job = (Work, Sender<Result<(), Cause>>);

pub(super) struct Writer {
    jobs: Option<Sender<Job>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Writer {
    pub(super) fn start(db: Connection) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let thread =
            thread::Builder::new().name("store".into()).spawn(move || serve(db, &queue))?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread) })
    }

    /// Does all of the work or none, and returns once it is on the disk.
    pub(super) fn write(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<(), Cause> {
        let (reply, answer) = mpsc::channel();
        let sent = self.jobs.as_ref().and_then(|jobs| jobs.send((Box::new(work), reply)).ok());
        let answer = sent.and_then(|()| answer.recv().ok());
        answer.unwrap_or_else(|| Err(Cause::Other("the database has been closed".to_owned())))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.jobs = None;
        _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

fn serve(mut db: Connection, queue: &Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let (works, replies): (Vec<_>, Vec<_>) = iter::once(first).chain(queue.try_iter()).unzip();
        let results = commit(&mut db, works).unwrap_or_else(|it| vec![Err(it); replies.len()]);
        replies.iter().zip(results).for_each(|(reply, result)| _ = reply.send(result));
    }
}

fn commit(db: &mut Connection, works: Vec<Work>) -> Result<Vec<Result<(), Cause>>, Cause> {
    let (mut batch, mut results) = (db.transaction()?, Vec::new());
    for work in works {
        let result = attempt(&mut batch, work).map_err(Cause::from);
        // Some failures, such as a full disk, make SQLite drop the whole transaction.
        if batch.is_autocommit() {
            result.clone()?;
        }
        results.push(result);
    }
    batch.commit()?;
    Ok(results)
}

fn attempt(batch: &mut Transaction, work: Work) -> rusqlite::Result<()> {
    let part = batch.savepoint()?;
    work(&part)?;
    part.commit()
}
