//! Damaged databases: no game is lost or brought back, and nothing damaged is thrown away.
//!
//! `TRIALS=2000` runs that many of each seeded trial, in place of a few.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use rusqlite::Connection;
use sandtable_dice::{Faces, SeededFaces};
use sandtable_server::Server;
use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::helpers::*;
use crate::missions::mission;
use crate::series::ann_and_bob;

const DATABASE: &str = "games.sqlite";
const LOG: &str = "games.sqlite-wal";
const SPARE: &str = "spare.sqlite";
const SPARE_LOG: &str = "spare.sqlite-wal";
const PAGE: usize = 4096;
const LOG_FRAME: usize = PAGE + 24;

type Files = BTreeMap<String, Vec<u8>>;

/// All that the host and the players can fetch.
#[derive(PartialEq)]
struct Contents {
    key: String,
    listed: String,
    series: String,
    exports: Vec<String>,
}

/// Three games, as a server leaves them when it is stopped and when it is killed. The first is
/// finished and in a series. Another was deleted since the last start, and the third begun.
struct Evening {
    games: Vec<Created>,
    contents: Contents,
    stopped: Files,
    killed: Files,
    /// How long the log was before its last commit.
    last_commit: usize,
    /// The files before the game was deleted.
    earlier: Files,
}

static EVENING: LazyLock<Evening> = LazyLock::new(|| {
    let club = Club::open_for_missions();
    let first = club.create(&NewGame { series: Some(ann_and_bob()), ..mission() });
    club.fight_out(&first.id, &all_tokens(&first), sandtable_engine::Seat(0));
    let (second, doomed) = (paused_game(&club, 1).0, paused_game(&club, 2).0);
    let folder = club.close();
    let earlier = files(folder.path());
    let club = Club::open_with(folder, |_| {});
    assert_eq!(club.send(&format!("DELETE /api/games/{}", doomed.id), &[], b"").status, 204);
    let (third, mut player) = paused_game(&club, 3);
    let last_commit = files(club.folder.path())[LOG].len();
    player.does(Action::Rename { seat: sandtable_engine::Seat(0), name: "Ann".into() });
    let games = vec![first, second, third];
    let (contents, killed) = (contents(&club, &games), files(club.folder.path()));
    Evening { games, contents, killed, last_commit, earlier, stopped: files(club.close().path()) }
});

fn paused_game(club: &Club, seed: u64) -> (Created, crate::client::Browser) {
    let (game, mut player) = club.hot_seat(seed);
    player.play_one();
    player.does(Action::Pause { paused: true });
    (game, player)
}

fn contents(club: &Club, games: &[Created]) -> Contents {
    let export = |game: &Created| {
        club.get(&format!("/api/games/{}/export", game.id), &all_tokens(game)).body
    };
    Contents {
        key: club.server.key().to_owned(),
        listed: club.get("/api/games", &[]).body,
        series: club.get("/api/series", &[]).body,
        exports: games.iter().map(export).collect(),
    }
}

fn files(folder: &Path) -> Files {
    let read = |name: &str| Some((name.to_owned(), fs::read(folder.join(name)).ok()?));
    let all = [DATABASE, LOG, SPARE, SPARE_LOG].into_iter().filter_map(read);
    all.filter(|it| !it.1.is_empty()).collect()
}

/// A folder with these files, one of them changed.
fn folder_with(files: &Files, name: &str, change: impl FnOnce(&mut Vec<u8>)) -> TempDir {
    let (folder, mut files) = (TempDir::new().unwrap(), files.clone());
    change(files.entry(name.to_owned()).or_default());
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn without_spare(folder: TempDir) -> TempDir {
    [SPARE, SPARE_LOG].iter().for_each(|name| _ = fs::remove_file(folder.path().join(name)));
    folder
}

fn folder_after(sql: &str) -> TempDir {
    let folder = folder_with(&EVENING.stopped, DATABASE, |_| {});
    Connection::open(folder.path().join(DATABASE)).unwrap().execute_batch(sql).unwrap();
    folder
}

/// Starts on a folder, which must hold just what it held, and must take a change.
#[track_caller]
fn loses_nothing(folder: TempDir, case: &str) -> Club {
    let club = Club::try_open(folder).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert!(contents(&club, &EVENING.games) == EVENING.contents, "{case}");
    assert_eq!(club.send("DELETE /api/series/none", &[], b"").status, 204, "{case}");
    club
}

/// Which of the games export just as they did.
fn whole(club: &Club) -> Vec<bool> {
    let now = contents(club, &EVENING.games).exports;
    now.iter().zip(&EVENING.contents.exports).map(|(now, then)| now == then).collect()
}

fn news(club: &Club) -> String {
    club.get("/api/server", &[]).json::<ServerInfo>().rescue.expect("news").report
}

fn trials(few: u64) -> impl Iterator<Item = (u64, impl FnMut(usize) -> usize)> {
    let count = std::env::var("TRIALS").map_or(few, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        let mut dice = SeededFaces::new(seed);
        (seed, move |limit| dice.face(limit as u64, 1).unwrap() as usize - 1)
    })
}

/// Flips one bit of a game's stored frames.
fn flip_in_frames(bytes: &mut [u8], game: usize) {
    let (folder, id) = (folder_after(""), &EVENING.games[game].id);
    let db = Connection::open(folder.path().join(DATABASE)).unwrap();
    let last = "SELECT history FROM parts WHERE game = ? ORDER BY length(history) DESC";
    let value: Vec<u8> = db.query_row(last, [id], |row| row.get(0)).unwrap();
    // A page may still hold a copy of a row that has moved, and a piece may lie across two pages.
    let places = |piece: &[u8]| {
        Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at..].starts_with(piece)))
    };
    let mut pieces = value.rchunks(40).map(places);
    bytes[pieces.find(|places| places.len() == 1).unwrap()[0]] ^= 4;
}

#[test]
fn a_bit_flipped_in_a_finished_games_frames_is_mended_and_never_reaches_the_spare() {
    let folder = folder_with(&EVENING.stopped, DATABASE, |bytes| flip_in_frames(bytes, 0));
    let (before, aside) = (files(folder.path()), folder.path().join("damaged-1"));
    let club = loses_nothing(folder, "");
    let news = news(&club);
    assert!(news.contains(&format!("{DATABASE} was damaged")), "{news}");
    assert!(news.contains("3 games were rescued") && news.contains("1 came from the spare"));
    assert!(news.contains(aside.to_str().unwrap()) && files(&aside) == before, "{news}");
    let club = club.restart();
    assert!(club.server.rescue().is_none());
    loses_nothing(folder_with(&files(club.close().path()), DATABASE, Vec::clear), "the spare");
}

#[test]
fn a_bit_flipped_anywhere_loses_no_game_and_revives_none() {
    let (stopped, killed) = (&EVENING.stopped, &EVENING.killed);
    let targets = [(stopped, DATABASE), (killed, DATABASE), (killed, LOG), (stopped, DATABASE)];
    let targets = [&targets[..], &[(stopped, SPARE), (killed, SPARE_LOG)]].concat();
    for (seed, mut below) in trials(18) {
        let (files, name) = targets[seed as usize % targets.len()];
        let length = files[name].len();
        // Most of a file is packed games, so half of the trials aim at the ends of a page, where
        // its pointers and keys are.
        let at = match below(4) {
            0 => below(length / PAGE) * PAGE + below(40),
            1 => below(length / PAGE) * PAGE + PAGE - 1 - below(200),
            _ => below(length),
        };
        let bit = below(8);
        let case = format!("seed {seed}: bit {bit} of byte {at} of {name}");
        let club = loses_nothing(folder_with(files, name, |bytes| bytes[at] ^= 1 << bit), &case);
        // The damage is gone, and not only read round.
        let folder = club.close();
        let other = if [DATABASE, LOG].contains(&name) { SPARE } else { DATABASE };
        fs::remove_file(folder.path().join(other)).unwrap();
        loses_nothing(folder, &case);
    }
}

#[test]
fn a_bit_flipped_in_the_header_or_the_list_of_tables_loses_nothing() {
    // This one makes it the next version, which is refused with a cure.
    const NEXT_VERSION: (usize, usize) = (63, 0);
    let all = std::env::var_os("TRIALS").is_some();
    let header = (0..128).flat_map(|at| (0..8).map(move |bit| (at, bit)));
    let header = header.chain((PAGE - 900..PAGE).map(|at| (at, at % 8)));
    let few = [(0, 0), (16, 0), (18, 0), (47, 3), (59, 1), (63, 1), (63, 4), (104, 3), (4000, 0)];
    for (at, bit) in header.filter(|it| *it != NEXT_VERSION && (all || few.contains(it))) {
        let folder = folder_with(&EVENING.stopped, DATABASE, |bytes| bytes[at] ^= 1 << bit);
        loses_nothing(folder, &format!("bit {bit} of byte {at}"));
    }
    let folder = folder_after("PRAGMA user_version = 3");
    is_refused_and_left_alone(&folder, "move that file away");
    fs::remove_file(folder.path().join(DATABASE)).unwrap();
    loses_nothing(folder, "the cure");
}

#[test]
fn a_torn_last_commit_is_no_damage_and_revives_no_game() {
    let (from, length) = (EVENING.last_commit, EVENING.killed[LOG].len());
    assert!(length - from >= 2 * LOG_FRAME);
    for (seed, mut below) in trials(9) {
        let at = from + if seed % 3 == 0 { below(LOG_FRAME) } else { below(length - from) };
        let tear = |bytes: &mut Vec<u8>| match seed % 2 {
            0 => bytes[at..(at + 512).min(length)].fill(0xA5),
            _ => bytes.truncate(at),
        };
        let case = format!("seed {seed}: byte {at}");
        let club = loses_nothing(folder_with(&EVENING.killed, LOG, tear), &case);
        assert!(club.server.rescue().is_none(), "{case}");
        assert!(!club.folder.path().join("damaged-1").exists(), "{case}");

        // In a real power cut the spare has not got so far, and may be well behind.
        let mut cut = EVENING.killed.clone();
        cut.get_mut(SPARE_LOG).unwrap().truncate(below(from));
        let club = Club::try_open(folder_with(&cut, LOG, tear)).unwrap();
        let listed = Vec::from_iter(club.games().into_iter().rev().map(|it| it.id));
        assert_eq!(listed, Vec::from_iter(EVENING.games.iter().map(|it| it.id.clone())), "{case}");
        assert!(club.server.rescue().is_none() && whole(&club)[..2] == [true, true], "{case}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_overwritten_loses_nothing() {
    let length = EVENING.stopped[DATABASE].len();
    for at in [0, 7, PAGE + 7, length / 2] {
        let folder = folder_with(&EVENING.stopped, DATABASE, |bytes| bytes.truncate(at));
        assert!(news(&loses_nothing(folder, &format!("cut at {at}"))).contains("3 games were"));
    }
    // The end of the last page may hold nothing, and there is then no news.
    let clip = |bytes: &mut Vec<u8>| bytes.truncate(length - 100);
    loses_nothing(folder_with(&EVENING.stopped, DATABASE, clip), "cut at the end");
    for page in [0, 1, length / PAGE / 2] {
        let spoil = |bytes: &mut Vec<u8>| bytes[page * PAGE..][..2 * PAGE].fill(0xA5);
        loses_nothing(folder_with(&EVENING.stopped, DATABASE, spoil), &format!("page {page}"));
    }
    loses_nothing(folder_with(&EVENING.killed, DATABASE, Vec::clear), "only the log");
    let club = loses_nothing(folder_with(&EVENING.killed, LOG, |it| it[..32].fill(0)), "log");
    assert!(news(&club).contains("nothing is lost"));
}

#[test]
fn each_game_comes_from_the_file_that_has_it_whole() {
    let mut both = EVENING.stopped.clone();
    flip_in_frames(both.get_mut(SPARE).unwrap(), 1);
    loses_nothing(folder_with(&both, DATABASE, |bytes| flip_in_frames(bytes, 0)), "");
}

#[test]
fn a_spare_that_has_fallen_behind_revives_no_game_and_takes_back_no_move() {
    let mut files = EVENING.stopped.clone();
    files.insert(SPARE.to_owned(), EVENING.earlier[SPARE].clone());
    loses_nothing(folder_with(&files, DATABASE, |bytes| flip_in_frames(bytes, 0)), "");
}

#[test]
fn with_no_spare_damage_costs_only_the_game_that_it_is_in() {
    let folder = folder_with(&EVENING.stopped, DATABASE, |bytes| flip_in_frames(bytes, 1));
    let club = Club::try_open(without_spare(folder)).unwrap();
    assert_eq!(whole(&club), [true, false, true]);
    assert!(news(&club).contains("could not be read: The Alamo"));
}

#[test]
fn damage_while_the_server_runs_is_read_round() {
    let club = Club::try_open(folder_after("")).unwrap();
    let spoil = "UPDATE parts SET history = x'00ff'; UPDATE games SET record = x'00ff'";
    club.database().execute_batch(spoil).unwrap();
    assert!(contents(&club, &EVENING.games) == EVENING.contents);
    loses_nothing(club.close(), "after a stop");
}

#[test]
fn an_older_database_that_is_put_back_is_used_and_the_later_games_are_kept() {
    let folder =
        folder_with(&EVENING.stopped, DATABASE, |it| it.clone_from(&EVENING.earlier[DATABASE]));
    let club = Club::try_open(folder).unwrap();
    assert_eq!((club.games().len(), whole(&club)), (3, vec![true, true, false]));
    let kept = club.folder.path().join("replaced-1");
    assert!(news(&club).contains(kept.to_str().unwrap()));
    loses_nothing(folder_with(&files(&kept), DATABASE, |_| {}), "the folder that is kept");
}

#[test]
fn a_kill_between_any_two_moves_of_a_rescue_loses_nothing() {
    let moved = [DATABASE, LOG, SPARE, SPARE_LOG];
    for count in 0..=moved.len() {
        let folder = folder_with(&EVENING.killed, DATABASE, |bytes| bytes[..100].fill(0));
        let (path, aside) = (folder.path(), folder.path().join("damaged-1"));
        let before = files(path);
        fs::write(path.join("damaged-1.sqlite-ready"), &EVENING.stopped[DATABASE]).unwrap();
        fs::create_dir(&aside).unwrap();
        moved[..count].iter().for_each(|it| fs::rename(path.join(it), aside.join(it)).unwrap());
        let _club = loses_nothing(folder, &format!("after {count} moves"));
        assert!(files(&aside) == before);
    }
}

#[track_caller]
fn is_refused_and_left_alone(folder: &TempDir, words: &str) {
    let before = files(folder.path());
    let said = Server::start(config(folder.path())).err().expect("a refusal").to_string();
    let named = said.contains(folder.path().join(DATABASE).to_str().unwrap());
    assert!(named && said.contains(words) && said.contains("--data"), "{said}");
    assert!(files(folder.path()) == before && !folder.path().join("damaged-1").exists());
}

#[test]
fn a_file_from_which_nothing_can_be_read_is_refused_and_left_alone() {
    let letter = |bytes: &mut Vec<u8>| *bytes = "Dear Sir, ".repeat(999).into();
    let folder = without_spare(folder_with(&EVENING.stopped, DATABASE, letter));
    is_refused_and_left_alone(&folder, "not a database");
    let stump = folder_with(&EVENING.stopped, DATABASE, |bytes| bytes.truncate(PAGE + 7));
    is_refused_and_left_alone(&without_spare(stump), "no game in it can be read");
}

#[test]
fn a_newer_database_or_another_programs_is_refused_and_left_alone() {
    is_refused_and_left_alone(&folder_after("PRAGMA user_version = 99"), "a newer version");
    let folder = TempDir::new().unwrap();
    let db = Connection::open(folder.path().join(DATABASE)).unwrap();
    db.execute_batch("CREATE TABLE games (name); INSERT INTO games VALUES ('chess')").unwrap();
    is_refused_and_left_alone(&folder, "another program's database");
}

#[test]
fn a_folder_has_one_server_whatever_is_in_its_lock() {
    let folder = folder_with(&EVENING.stopped, "server.lock", |bytes| bytes.extend(b"Dear Sir"));
    let club = Club::open_with(folder, |_| {});
    let said = Server::start(config(club.folder.path())).err().unwrap().to_string();
    assert!(said.contains("another `sandtable serve`"), "{said}");
    let mode = club.database().pragma_query_value(None, "journal_mode", |row| row.get(0));
    assert_eq!(mode, Ok("wal".to_owned()));
}
