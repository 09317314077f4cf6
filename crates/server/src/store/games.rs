//! A game in the database: a head, which each change rewrites, and parts, which it adds to.
//!
//! A part is two texts of lines, so parts can be joined end to end. One position of a game is much
//! like the last, and a finished game packed as one part takes far less room than its parts did.

use std::ops::Range;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::error::Cause;
use super::packing::{QUICK, TIGHT, pack_text, repack, unpack, unpack_text};
use super::schema::{self, Host, column, run};
use super::{
    Additions, GameSetup, JournalEntry, Record, Room, Standing, Store, StoreError, json, now,
    series,
};
use crate::picture::FullFrame;
use crate::protocol::{GameEntry, SeatEntry};

/// How many of a finished game's old parts go in one commit, while other tables are playing.
const DELETED_AT_ONCE: usize = 16;

/// All that the list of games shows. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Head {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) seat_names: Vec<String>,
    pub(super) created: u64,
    pub(super) updated: u64,
    pub(super) standing: Standing,
    /// The number of its first part. Any before that have been joined, and wait to be deleted.
    #[serde(default)]
    pub(super) first: u32,
    pub(super) parts: u32,
}

/// One line of a part's `history`. This is a stored format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line<C, F, D, R> {
    #[serde(rename = "charter")]
    GameSetup(C),
    Frame(F),
    #[serde(rename = "deed")]
    JournalEntry(D),
    Request(R),
}

/// Everything that is kept of one game.
pub(super) struct WholeGame {
    pub(super) head: Head,
    pub(super) record: Record,
    /// Each with the frame that it follows.
    pub(super) snapshots: Vec<(u32, String)>,
}

#[derive(Default)]
struct Part {
    history: String,
    /// Each line is a frame's number, a space, and the state after that frame.
    snapshots: String,
}

type PackedPart = [Vec<u8>; 2];

impl Part {
    fn of(
        setup: Option<&GameSetup>,
        (frames, journal, requests): (&[FullFrame], &[JournalEntry], &[String]),
        snapshots: &[(u32, String)],
    ) -> Self {
        let history = (setup.map(Line::GameSetup).into_iter())
            .chain(frames.iter().map(Line::Frame))
            .chain(journal.iter().map(Line::JournalEntry))
            .chain(requests.iter().map(Line::Request));
        let snapshots = snapshots.iter().map(|(frame, state)| format!("{frame} {state}\n"));
        Self {
            history: history.map(|line| json(&line) + "\n").collect(),
            snapshots: snapshots.collect(),
        }
    }

    fn pack(&self, level: i32) -> PackedPart {
        [&self.history, &self.snapshots].map(|text| pack_text(text, level))
    }
}

impl Head {
    fn new(id: &str, setup: &GameSetup, standing: &Standing) -> Self {
        let (info, created) = (&setup.info, now());
        Self {
            id: id.to_owned(),
            title: info.title.clone(),
            seat_names: info.about.seats.iter().map(|seat| seat.name.clone()).collect(),
            created,
            updated: created,
            standing: standing.clone(),
            first: 0,
            parts: 0,
        }
    }

    pub(super) fn read(db: &Connection, id: &str) -> Result<Option<Self>, Cause> {
        match schema::record::<Self>(db, "games", id)? {
            Some(head) if head.id != id => Err(Cause::unreadable_record()),
            head => Ok(head),
        }
    }

    fn require(db: &Connection, id: &str) -> Result<Self, Cause> {
        Self::read(db, id)?.ok_or_else(|| Cause::DamagedRecord("it is not there".to_owned()))
    }

    fn write(mut self, db: &Connection, part: Option<&PackedPart>) -> Result<(), Cause> {
        if let Some([history, snapshots]) = part {
            let values = params![self.id, self.first + self.parts, history, snapshots];
            run(db, "INSERT INTO parts VALUES (?, ?, ?, ?)", values)?;
            self.parts += 1;
        }
        schema::put_record(db, "games", &self.id, &self)
    }

    fn entry(self) -> GameEntry {
        let Self { id, title, seat_names, created, updated, standing, .. } = self;
        let seats = standing.seats().zip(seat_names);
        let seats =
            seats.map(|((seat, it), name)| SeatEntry { seat, name, holder: it.holder.clone() });
        let (seats, watch_only) = (seats.collect(), standing.base.is_none());
        let Standing { stage, outcome, master, .. } = standing;
        let trouble = None;
        GameEntry {
            id,
            title,
            created,
            updated,
            stage,
            outcome,
            watch_only,
            seats,
            master,
            trouble,
        }
    }
}

impl WholeGame {
    pub(super) fn read(db: &Connection, id: &str) -> Result<Self, Cause> {
        let head = Head::require(db, id)?;
        let (record, snapshots) = (record(db, &head)?, join(db, &head, "snapshots")?);
        let snapshots = snapshots_in(&snapshots).map(|(frame, state)| (frame, state.to_owned()));
        Ok(Self { head, record, snapshots: snapshots.collect() })
    }

    pub(super) fn write(self, db: &Connection) -> Result<(), Cause> {
        let Record { setup, frames, journal, requests, .. } = &self.record;
        let part = Part::of(Some(setup), (frames, journal, requests), &self.snapshots);
        Head { first: 0, parts: 0, ..self.head }.write(db, Some(&part.pack(TIGHT)))
    }
}

impl Store {
    /// Saves a change to a game, whole or not at all. A new game comes with its set-up.
    pub(crate) fn save(
        &self,
        id: &str,
        setup: Option<&GameSetup>,
        standing: &Standing,
        additions: &Additions,
    ) -> Result<(), StoreError> {
        let Additions { frames, snapshots, journal, request, enrolment } = additions;
        let ends = standing.outcome.is_some() && (setup.is_some() || !snapshots.is_empty());
        let part = Part::of(setup, (frames, journal, request.as_slice()), snapshots);
        let part = (!part.history.is_empty()).then(|| part.pack(QUICK));
        let new = setup.map(|setup| Head::new(id, setup, standing));
        let (game, standing, enrolment) = (id.to_owned(), standing.clone(), enrolment.clone());
        let updated = now();
        self.write(Room::Later, move |db| {
            let head = new.clone().map_or_else(|| Head::require(db, &game), Ok)?;
            Head { updated, standing: standing.clone(), ..head }.write(db, part.as_ref())?;
            enrolment.as_ref().map_or(Ok(()), |it| it.write(db, &game, updated))
        })?;
        if ends {
            // The game is saved either way, so a disk with no room for this stops nothing.
            _ = self.join_parts(id);
        }
        Ok(())
    }

    /// Only a game's own table saves it, so no part is added meanwhile.
    fn join_parts(&self, id: &str) -> Result<(), StoreError> {
        let (before, head, part) = self.look(|db| {
            let head = Head::require(db, id)?;
            let join = |text| repack(&packed(db, &head, text)?);
            let part = [join("history")?, join("snapshots")?];
            Ok((Host::read(db)?, head, part))
        })?;
        // Whether no other table has saved during the packing.
        let is_quiet = self.look(Host::read)? == before;
        let (oldest, first) = (head.first, head.first + head.parts);
        let joined = Head { first, parts: 0, ..head };
        self.write(Room::Later, move |db| joined.clone().write(db, Some(&part)))?;
        self.delete_parts(id, oldest..first, is_quiet)
    }

    /// The old parts are strewn over the whole file. Deleting them at once, and shrinking the file,
    /// would keep other tables waiting.
    fn delete_parts(&self, id: &str, old: Range<u32>, is_quiet: bool) -> Result<(), StoreError> {
        let delete_below = |number: u32| {
            let id = id.to_owned();
            move |db: &Connection| {
                run(db, "DELETE FROM parts WHERE game = ? AND number < ?", (&id, number))
            }
        };
        if is_quiet {
            return self.write(Room::AtOnce, delete_below(old.end));
        }
        let mut ends = old.clone().step_by(DELETED_AT_ONCE).skip(1).chain([old.end]);
        ends.try_for_each(|end| self.write(Room::Later, delete_below(end)))
    }

    pub(crate) fn delete(&self, id: &str) -> Result<(), StoreError> {
        let id = id.to_owned();
        self.write(Room::AtOnce, move |db| {
            series::part_with(db, &id)?;
            run(db, "DELETE FROM parts WHERE game = ?", [&id])?;
            schema::delete_record(db, "games", &id)
        })
    }

    /// A whole game, as it stood at one moment.
    pub(crate) fn read(&self, id: &str) -> Result<Option<Record>, StoreError> {
        self.look(|db| Head::read(db, id)?.map(|head| record(db, &head)).transpose())
    }

    /// The newest parts are tried first, since an undo wants the last snapshot.
    pub(crate) fn snapshot(&self, id: &str, frame: u32) -> Result<String, StoreError> {
        self.look(|db| {
            let newest = "SELECT snapshots FROM parts WHERE game = ? ORDER BY number DESC";
            for packed in db.prepare(newest)?.query_map([id], |row| row.get::<_, Vec<u8>>(0))? {
                let text = unpack_text(&packed?)?;
                if let Some((_, state)) = snapshots_in(&text).find(|it| it.0 == frame) {
                    return Ok(state.to_owned());
                }
            }
            Err(Cause::DamagedRecord("a saved position is missing".to_owned()))
        })
    }

    /// The last played first. A game that cannot be read does not hide the others.
    pub(crate) fn list(&self) -> Result<Vec<GameEntry>, StoreError> {
        let newest = "SELECT id, record FROM games ORDER BY rowid DESC";
        let rows: Vec<(String, Vec<u8>)> = self.look(|db| {
            let mut query = db.prepare(newest)?;
            Ok(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })?;
        let mut entries = Vec::from_iter(rows.into_iter().map(|(id, packed)| {
            let head = unpack(&packed).or_else(|_| self.look(|db| Head::require(db, &id)));
            head.map_or_else(|error| unreadable_entry(id, &error), Head::entry)
        }));
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.updated));
        Ok(entries)
    }
}

fn unreadable_entry(id: String, error: &StoreError) -> GameEntry {
    GameEntry { id, trouble: Some(error.of_a_game()), ..GameEntry::default() }
}

/// Sees that every byte of a game is as it was written.
pub(super) fn verify(db: &Connection, id: &str) -> Result<(), Cause> {
    let head = Head::require(db, id)?;
    ["history", "snapshots"].into_iter().try_for_each(|text| join(db, &head, text).map(drop))
}

fn join(db: &Connection, head: &Head, text: &str) -> Result<String, Cause> {
    packed(db, head, text)?.iter().map(|part| unpack_text(part)).collect()
}

/// One of the two texts of each of a game's parts.
fn packed(db: &Connection, head: &Head, text: &str) -> Result<Vec<Vec<u8>>, Cause> {
    let query = format!("SELECT {text} FROM parts WHERE game = ? AND number >= ? ORDER BY number");
    let parts = column(db, &query, (&head.id, head.first))?;
    if parts.len() != head.parts as usize {
        return Err(Cause::DamagedRecord("some of its moves are missing".to_owned()));
    }
    Ok(parts)
}

fn snapshots_in(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    lines.filter_map(|(frame, state)| Some((frame.parse().ok()?, state)))
}

fn record(db: &Connection, head: &Head) -> Result<Record, Cause> {
    let (mut setup, mut frames, mut journal, mut requests) = (None, vec![], vec![], vec![]);
    for line in join(db, head, "history")?.lines() {
        match serde_json::from_str(line)? {
            Line::GameSetup(it) => setup = Some(it),
            Line::Frame(it) => frames.push(it),
            Line::JournalEntry(it) => journal.push(it),
            Line::Request(it) => requests.push(it),
        }
    }
    let (setup, standing) = (setup.ok_or_else(Cause::unreadable_record)?, head.standing.clone());
    checked(Record { setup, standing, frames, requests, journal })
}

pub(super) fn checked(record: Record) -> Result<Record, Cause> {
    let Record { setup, standing, frames, .. } = &record;
    let in_order = (0..).zip(frames).all(|(number, full)| full.frame.number == number);
    if !in_order || frames.len() <= standing.base.unwrap_or(0) as usize {
        return Err(Cause::DamagedRecord("some of its moves are missing".to_owned()));
    }
    let about = &setup.info.about;
    let sided = about.seats.iter().all(|seat| seat.side.index() < about.sides.len());
    if !sided || standing.chairs.len() != about.seats.len() {
        return Err(Cause::DamagedRecord("its seats are not its scenario's".to_owned()));
    }
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_parts_go_a_few_at_a_time_unless_nobody_else_is_playing() {
        for (is_quiet, commits) in [(true, 1), (false, 3)] {
            let folder = tempfile::TempDir::new().unwrap();
            let store = Store::open(folder.path()).unwrap();
            let add = "INSERT INTO parts VALUES (?, ?, x'', x'')";
            let rows = || (0..=40).map(|number| ("over", number)).chain([("other", 0)]);
            store
                .write(Room::Later, move |db| rows().try_for_each(|row| run(db, add, row)))
                .unwrap();
            let before = store.look(Host::read).unwrap().commits;

            store.delete_parts("over", 0..40, is_quiet).unwrap();
            let left = "SELECT concat(game, ' ', number) FROM parts ORDER BY game";
            let left: Vec<String> = store.look(|db| column(db, left, [])).unwrap();
            assert_eq!(left, ["other 0", "over 40"]);
            assert_eq!(store.look(Host::read).unwrap().commits - before, commits);
        }
    }
}
