//! The start: checks the database and its spare, and mends or migrates what needs it.
//!
//! Two sound files that agree are not written to, so that a full disk does not stop the server.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use sandtable_text::Diagnostic;

use super::error::Cause;
use super::folder::{self, DATABASE, Replacement};
use super::rebuild::{Rebuilt, rebuild};
use super::schema::{self, Host, VERSION};
use super::source::Source;
use super::spare::{self, Spare};

const DAMAGED: &str = "damaged";

pub(super) struct Opened {
    pub(super) db: Connection,
    pub(super) spare: Spare,
    pub(super) host: Host,
    /// What the host should be told.
    pub(super) news: Option<Diagnostic>,
}

pub(super) fn open(folder: &Path) -> Result<Opened, Cause> {
    let path = folder.join(DATABASE);
    Replacement::finish_any(folder)?;
    let was_stopped = folder::check_is_writable(&path)?;
    let (main, spare) = std::thread::scope(|scope| {
        let spare = scope.spawn(|| Source::open(&spare::path_of(&path)).ok().flatten());
        (Source::open(&path), spare.join().unwrap_or_default())
    });
    let is_new = matches!(main, Ok(None)) && was_stopped && !spare::path_of(&path).exists();
    let (mut main, unopened) = match main {
        Ok(main) => (main, "it is empty or missing".to_owned()),
        Err(Cause::Damaged(why)) => (None, why),
        Err(cause) => return Err(cause),
    };
    let spare_host = spare.as_ref().and_then(Source::sound_host).cloned();

    if let Some(source) = &mut main
        && let Some(host) = source.sound_host().cloned()
    {
        let ahead = spare_host.as_ref().filter(|it| it.key == host.key);
        let missing = ahead.map_or(0, |it| it.commits.saturating_sub(host.commits));
        // A log is left only by a server that did not stop in good order. If there was none, an
        // older database is one that somebody has put back.
        if missing > 0 && !was_stopped {
            drop((main, spare));
            return catch_up(folder, missing);
        }
        match schema::open_to_write(&path) {
            Ok(db) => {
                let is_its_own = ahead.is_some() && missing == 0;
                let is_a_stranger = spare.is_some() && !is_its_own;
                drop((main, spare));
                let news = is_a_stranger.then(|| set_spare_aside(folder, spare_host.is_some()));
                let spare = Spare::open(&path, spare_host.as_ref() == Some(&host));
                return Ok(Opened { db, spare, host, news: news.transpose()?.flatten() });
            }
            // The system would let it be written, so it is its own header that does not.
            Err(Cause::ReadOnly) => source.damage = Some("its header is wrong".to_owned()),
            Err(cause) => return Err(cause),
        }
    }
    let why = main.as_ref().map_or((!is_new).then_some(unopened), |main| main.damage.clone());
    let news = replace(folder, main, spare, why)?;
    open_afresh(&path, news)
}

fn open_afresh(path: &Path, news: Option<Diagnostic>) -> Result<Opened, Cause> {
    let db = schema::open_to_write(path)?;
    Ok(Opened { host: Host::read(&db)?, db, spare: Spare::open(path, false), news })
}

/// A spare that is damaged, or is not this database's, is kept out of the way of the new one.
fn set_spare_aside(folder: &Path, is_sound: bool) -> Result<Option<Diagnostic>, Cause> {
    let aside = folder::unused(folder, if is_sound { "replaced" } else { DAMAGED });
    folder::move_into(&aside, &spare::path_of(&folder.join(DATABASE)))?;
    Ok(is_sound.then(|| {
        let database = folder.join(DATABASE);
        Diagnostic::new(format!("{} has been replaced by another copy", database.display()))
            .help(format!("the games as they were before that are kept in {}", aside.display()))
    }))
}

/// SQLite reads its log only as far as the first fault, but the spare has the commits after that.
fn catch_up(folder: &Path, missing: u64) -> Result<Opened, Cause> {
    let (path, replacement) = (folder.join(DATABASE), Replacement::begin(folder, DAMAGED));
    spare::copy(&spare::path_of(&path), replacement.draft())?;
    let aside = replacement.finish()?;
    // One commit is no more than a power cut may tear.
    if missing == 1 {
        fs::remove_dir_all(aside)?;
        return open_afresh(&path, None);
    }
    let why = "some of its latest changes are unreadable";
    let news = Diagnostic::new(format!("{} was damaged ({why})", path.display()))
        .help("the spare copy had them, so nothing is lost")
        .help(kept_in(&aside));
    open_afresh(&path, Some(news))
}

/// Puts a new database in place of a missing, older or damaged one. If that fails, nothing in the
/// folder has changed.
fn replace(
    folder: &Path,
    main: Option<Source>,
    spare: Option<Source>,
    why: Option<String>,
) -> Result<Option<Diagnostic>, Cause> {
    let older = main.as_ref().map(|main| main.version).filter(|&version| version < VERSION);
    let name = older.filter(|_| why.is_none()).map(|version| format!("version-{version}-copy"));
    let replacement = Replacement::begin(folder, name.as_deref().unwrap_or(DAMAGED));
    let rebuilt = rebuild(main.as_ref(), spare.as_ref(), replacement.draft())?;
    let has_a_host = main.iter().chain(&spare).any(|source| source.host.is_some());
    drop((main, spare));
    if let Some(why) = why.as_ref().filter(|_| rebuilt.whole == 0 && !has_a_host) {
        return Err(Cause::Ruined(why.clone()));
    }
    let aside = replacement.finish()?;
    let spoilt = rebuilt.from_spare > 0 || !rebuilt.lost.is_empty();
    let why = why.or_else(|| spoilt.then(|| "part of it is unreadable".to_owned()));
    Ok(why.map(|why| rescued(&folder.join(DATABASE), &why, &rebuilt, &aside)))
}

fn rescued(database: &Path, why: &str, rebuilt: &Rebuilt, aside: &Path) -> Diagnostic {
    let Rebuilt { whole, from_spare, lost } = rebuilt;
    let games = if *whole == 1 { "1 game was".to_owned() } else { format!("{whole} games were") };
    let database = database.display();
    let mut news = Diagnostic::new(format!("{database} was damaged ({why}), and {games} rescued"));
    if *from_spare > 0 {
        news = news.help(format!("{from_spare} came from the spare copy"));
    }
    if !lost.is_empty() {
        news = news.help(format!("these could not be read: {}", lost.join("; ")));
    }
    news.help("if a game or its latest moves are missing, import an export of it, if you have one")
        .help(kept_in(aside))
}

fn kept_in(aside: &Path) -> String {
    format!("the damaged files are kept as they were, in {}", aside.display())
}
