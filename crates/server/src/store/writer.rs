//! The one thread that writes. Whatever arrives while the disk is busy shares the next commit, so
//! fifty tables cost little more waiting than one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, iter, thread};

use rusqlite::{Connection, Transaction};

use super::error::Cause;
use super::now;
use super::schema::Host;
use super::spare::Spare;

/// How many pages a file must lose for the room to be given back at once.
const WORTH_FREEING: u32 = 4;

type Work = Box<dyn Fn(&Connection) -> Result<(), Cause> + Send>;
type Done = Result<(), Cause>;
type Job = (Work, Room, Sender<Done>);

/// When the disk gets back the room that a change frees. A file shrinks only when its log is folded
/// into it, and every table waits for that.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Room {
    AtOnce,
    /// When SQLite next folds the log in by itself.
    Later,
}

pub(super) struct Writer {
    jobs: Option<Sender<Job>>,
    thread: Option<thread::JoinHandle<()>>,
    spare_is_current: Arc<AtomicBool>,
}

impl Writer {
    pub(super) fn start(db: Connection, spare: Spare, host: Host) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let spare_is_current = Arc::new(AtomicBool::new(spare.is_current()));
        let files = Files { db, spare, host, spare_is_current: Arc::clone(&spare_is_current) };
        let thread =
            thread::Builder::new().name("store".into()).spawn(move || files.serve(&queue))?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread), spare_is_current })
    }

    /// Whether the spare has every change that has been acknowledged.
    pub(super) fn spare_is_current(&self) -> bool {
        self.spare_is_current.load(Ordering::Relaxed)
    }

    /// Does all of the work or none, and returns once it is on the disk.
    pub(super) fn write(&self, work: Work, room: Room) -> Done {
        let (reply, answer) = mpsc::channel();
        let sent = self.jobs.as_ref().and_then(|jobs| jobs.send((work, room, reply)).ok());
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

struct Files {
    db: Connection,
    spare: Spare,
    host: Host,
    spare_is_current: Arc<AtomicBool>,
}

impl Files {
    fn serve(mut self, queue: &Receiver<Job>) {
        while let Ok(first) = queue.recv() {
            let (works, rooms, replies): (Vec<_>, Vec<_>, Vec<_>) =
                iter::once(first).chain(queue.try_iter()).collect();
            let shrinks = rooms.contains(&Room::AtOnce);
            let results =
                self.commit(&works, shrinks).unwrap_or_else(|it| vec![Err(it); replies.len()]);
            replies.iter().zip(results).for_each(|(reply, result)| _ = reply.send(result));
        }
        self.spare.renew_if_behind();
    }

    fn commit(&mut self, works: &[Work], shrinks: bool) -> Result<Vec<Done>, Cause> {
        let host = Host { commits: self.host.commits + 1, updated: now(), ..self.host.clone() };
        let results = commit(&mut self.db, &host, shrinks, |batch| {
            let mut results = Vec::new();
            for work in works {
                let result = attempt(batch, work);
                // Some failures, such as a full disk, make SQLite drop the whole transaction.
                if batch.is_autocommit() {
                    result.clone()?;
                }
                results.push(result);
            }
            Ok(results)
        })?;
        let mut done = works.iter().zip(&results).filter(|(_, result)| result.is_ok());
        self.spare
            .follow(|db| commit(db, &host, shrinks, |batch| done.try_for_each(|it| it.0(batch))));
        self.spare_is_current.store(self.spare.is_current(), Ordering::Relaxed);
        self.host = host;
        Ok(results)
    }
}

fn commit<T>(
    db: &mut Connection,
    host: &Host,
    shrinks: bool,
    work: impl FnOnce(&mut Transaction) -> Result<T, Cause>,
) -> Result<T, Cause> {
    let pages = |db: &Connection| db.pragma_query_value(None, "page_count", |it| it.get(0));
    let before: u32 = pages(db)?;
    let mut batch = db.transaction()?;
    let result = work(&mut batch)?;
    host.write(&batch)?;
    batch.commit()?;
    if shrinks && pages(db).is_ok_and(|after| after + WORTH_FREEING < before) {
        _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    }
    Ok(result)
}

fn attempt(batch: &mut Transaction, work: &Work) -> Done {
    let part = batch.savepoint()?;
    work(&part)?;
    Ok(part.commit()?)
}
