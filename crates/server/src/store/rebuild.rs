//! Makes a database of today's version from the best copy of each game and series that older or
//! damaged files have. A migration and a rescue are the same work.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::Connection;

use super::error::Cause;
use super::schema::{self, Host};
use super::source::Source;
use crate::token;

/// What became of the games.
#[derive(Default)]
pub(super) struct Rebuilt {
    /// How many the new database has.
    pub(super) whole: usize,
    /// How many of those came from the spare.
    pub(super) from_spare: usize,
    /// The titles of those that no file had whole.
    pub(super) lost: Vec<String>,
}

/// Writes the new database at `draft`. With no sources, it is an empty one.
pub(super) fn rebuild(
    main: Option<&Source>,
    spare: Option<&Source>,
    draft: &Path,
) -> Result<Rebuilt, Cause> {
    // Of two copies that are as far on, the later in this list is taken.
    let sources: Vec<_> = spare.into_iter().chain(main).collect();
    let hosts = sources.iter().filter_map(|source| source.host.clone());
    let host = hosts.max_by_key(|host| host.commits);
    let host = host.unwrap_or_else(|| Host { key: token::secret(), commits: 0, updated: 0 });
    let mut db = Connection::open(draft)?;
    // A draft that is not finished is thrown away, so it needs no journal.
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
    schema::create(&db, &host)?;
    let work = db.transaction()?;

    let deleted: BTreeSet<_> = sources.iter().flat_map(|source| source.ids("deleted")).collect();
    deleted.iter().try_for_each(|id| schema::run(&work, "INSERT INTO deleted VALUES (?)", [id]))?;
    // A sound database knows what it lacks, which version 1 noted in no other way.
    let listers = match main.filter(|main| main.damage.is_none() && main.version == 1) {
        Some(main) => vec![main],
        None => sources.clone(),
    };
    let ids = |table: &str| -> BTreeSet<_> {
        let ids = listers.iter().flat_map(|source| source.ids(table));
        ids.filter(|id| !deleted.contains(&format!("{table}/{id}"))).collect()
    };

    let (mut rebuilt, mut kept) = (Rebuilt::default(), BTreeSet::new());
    for id in ids("games") {
        let copies = sources.iter().filter_map(|&it| Some((it, it.reader.game(&it.db, &id).ok()?)));
        let best = copies.max_by_key(|(_, game)| {
            (game.record.frames.len(), game.snapshots.len(), game.head.updated)
        });
        let Some((source, game)) = best else {
            rebuilt.lost.extend(sources.iter().find_map(|it| it.reader.title(&it.db, &id)));
            continue;
        };
        game.write(&work)?;
        rebuilt.whole += 1;
        rebuilt.from_spare += usize::from(spare.is_some_and(|it| std::ptr::eq(it, source)));
        kept.insert(id);
    }
    for id in ids("series") {
        let copies = sources.iter().filter_map(|it| it.reader.series(&it.db, &id).ok());
        if let Some(mut series) = copies.max_by_key(|series| series.updated) {
            series.games.iter_mut().for_each(|it| _ = it.game.take_if(|id| !kept.contains(id)));
            series.write(&work)?;
        }
    }
    work.commit()?;
    Ok(rebuilt)
}
