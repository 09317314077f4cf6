//! The games that are built in as texts, for a scenario to name as its `game`.

use std::sync::{LazyLock, Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use sandtable_dice::Program;
use sandtable_text::Source;

use crate::GAME;

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../library/scenarios");

/// A built-in scenario.
struct Folder {
    name: &'static str,
    /// What it gives as its `game`.
    game: &'static str,
    rules: &'static str,
}

static FOLDERS: LazyLock<Vec<Folder>> = LazyLock::new(|| {
    let folder = |dir: &'static Dir| {
        let file = |name| dir.get_file(dir.path().join(name))?.contents_utf8();
        let game = file("scenario.toml")?.lines().find_map(|line| line.strip_prefix("game = "))?;
        Some(Folder {
            name: dir.path().to_str()?,
            game: game.trim_matches('"'),
            rules: file(GAME)?,
        })
    };
    SCENARIOS.dirs().filter_map(folder).collect()
});

/// The name of each game that is written as text.
pub fn games() -> impl Iterator<Item = &'static str> {
    FOLDERS.iter().filter(|it| it.game == GAME && !it.name.contains('-')).map(|it| it.name)
}

/// What follows `use` to mean a built-in scenario's rules: `games.brigade.colonial` for `brigade-colonial`.
pub fn key_of(scenario: &str) -> String {
    format!("games.{}", scenario.replace('-', "."))
}

/// The rules of every built-in scenario.
pub(crate) fn texts() -> impl Iterator<Item = &'static str> {
    FOLDERS.iter().map(|it| it.rules)
}

pub(crate) fn text(key: &str) -> Option<Source> {
    let folder = FOLDERS.iter().find(|it| key_of(it.name) == key)?;
    Some(Source::new(format!("{}/{GAME}", folder.name), folder.rules))
}

/// The consts and rolls of each built-in scenario that names a game, for a copy to be held against.
pub(crate) fn originals(game: &str) -> Vec<Program> {
    static KNOWN: Mutex<Vec<(&str, Program)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if known.iter().all(|it| it.0 != game) {
        let compiled = |folder: &'static Folder| {
            let rules =
                crate::gather(&Source::new(GAME, folder.rules), &|key| text(key).map(Ok), &[]);
            Some((folder.game, Program::compile(&rules.ok()?, &[]).ok()?))
        };
        known.extend(
            FOLDERS.iter().filter(|it| it.game == game && game != GAME).filter_map(compiled),
        );
    }
    known.iter().filter(|it| it.0 == game).map(|it| it.1.clone()).collect()
}
