//! What is left on the disk by a stop, on one that is full, and on one that is read-only. A limit
//! on the size of files stands in for a full disk.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::process::Command;

use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::client::{Browser, Site, seat_tokens};
use crate::process::Served;

const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

/// The binary, with room for so many blocks in a file.
fn cramped(blocks: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -S -f {blocks}; exec \"$0\" \"$@\""), BINARY]);
    shell
}

fn set_room(server: &Served, bytes: &str) {
    let words = [format!("--pid={}", server.child.id()), format!("--fsize={bytes}:")];
    assert!(Command::new("prlimit").args(words).status().unwrap().success());
}

/// What `serve` says when it cannot start.
fn refusal(mut command: Command, data: &Path) -> String {
    let ran = command.args(["serve", "--listen", "0", "--data"]).arg(data).output().unwrap();
    assert_eq!(ran.status.code(), Some(1), "{ran:?}");
    String::from_utf8(ran.stderr).unwrap()
}

#[track_caller]
fn tells_of_a_full_disk(words: &str, data: &Path) {
    let full = format!("the disk that holds {} is full", data.join("games.sqlite").display());
    assert!(words.contains(&full) && words.contains("ake room"), "{words}");
}

fn hot_seat(site: Site) -> (Created, Browser) {
    let game = site.create(&site.alamo(1));
    let mut player = site.join(&game.id, &seat_tokens(&game));
    player.take_over_all();
    give(&mut player, 3);
    (game, player)
}

fn give(player: &mut Browser, orders: usize) {
    for _ in 0..orders {
        while player.asked().is_none() {
            player.hear().unwrap();
        }
        let (order, era) = player.suggestion().unwrap();
        player.does(Action::Order { order, era });
    }
}

fn export(site: Site, game: &Created) -> String {
    let reply = site.get(&format!("/api/games/{}/export", game.id), &seat_tokens(game));
    assert_eq!(reply.status, 200, "{}", reply.body);
    reply.body
}

#[test]
fn ctrl_c_or_a_shutdown_leaves_the_latest_moves_in_both_copies() {
    for signal in ["-INT", "-TERM"] {
        let data = TempDir::new().unwrap();
        let mut server = Served::start(data.path(), &[]);
        let (game, _player) = hot_seat(server.site);
        let file = export(server.site, &game);
        let send = format!("kill {signal} {}", server.child.id());
        assert!(Command::new("sh").args(["-c", &send]).status().unwrap().success());
        assert_eq!(server.child.wait().unwrap().code(), Some(0), "{signal}");
        for copy in ["games.sqlite", "spare.sqlite"] {
            let elsewhere = TempDir::new().unwrap();
            fs::copy(data.path().join(copy), elsewhere.path().join(copy)).unwrap();
            let server = Served::start(elsewhere.path(), &[]);
            assert!(export(server.site, &game) == file, "{signal}, {copy}");
        }
    }
}

#[test]
fn a_full_disk_refuses_every_change_and_play_goes_on_when_there_is_room() {
    let data = TempDir::new().unwrap();
    let server = Served::start_by(cramped("unlimited"), data.path(), &[]);
    let (site, (game, mut player)) = (server.site, hot_seat(server.site));
    let ((order, era), file) = (player.suggestion().unwrap(), export(site, &game));
    let (order, before) = (Action::Order { order, era }, player.table.clone());
    // There is room for part of the next change.
    let log = data.path().join("games.sqlite-wal").metadata().unwrap().len();
    set_room(&server, &(log + 5000).to_string());

    let Some(Message::Refused { reason, .. }) = player.try_ask("again", order.clone()) else {
        panic!("an order that was not saved was acknowledged");
    };
    tells_of_a_full_disk(&reason, data.path());
    tells_of_a_full_disk(player.table.status.trouble.as_ref().unwrap(), data.path());
    assert_eq!((&player.table.scene, &player.table.you), (&before.scene, &before.you));
    set_room(&server, "0");
    for reply in [
        site.post("/api/games", &site.alamo(2)),
        site.send("POST /api/import", &[], file.as_bytes()),
        site.send(&format!("DELETE /api/games/{}", game.id), &[], b""),
    ] {
        assert_eq!(reply.status, 500);
        tells_of_a_full_disk(&reply.body, data.path());
    }
    assert_eq!(site.get("/api/games", &[]).json::<Vec<GameEntry>>().len(), 1);
    assert!(export(site, &game) == file);

    set_room(&server, "unlimited");
    assert!(matches!(player.try_ask("again", order), Some(Message::Done { .. })));
    assert_eq!(player.table.status.trouble, None);
    give(&mut player, 2);
    let file = export(site, &game);
    drop(server);
    let server = Served::start(data.path(), &[]);
    assert!(export(server.site, &game) == file);
    assert!(server.site.get("/api/server", &[]).json::<ServerInfo>().rescue.is_none());
}

#[test]
fn bots_that_a_full_disk_has_stopped_go_on_by_themselves() {
    let data = TempDir::new().unwrap();
    let server = Served::start_by(cramped("unlimited"), data.path(), &[]);
    let mut new = server.site.alamo(1);
    new.seats.fill(Holder::Bot { style: String::new() });
    let game = server.site.create(&NewGame { paused: Some(true), ..new });
    let mut master = server.site.join(&game.id, std::slice::from_ref(&game.links.master.token));
    // There is room for a few orders, and not for the game.
    let log = data.path().join("games.sqlite-wal").metadata().unwrap().len();
    set_room(&server, &(log + 100_000).to_string());
    master.does(Action::Pause { paused: false });
    while master.table.status.trouble.is_none() {
        master.hear().unwrap();
    }
    tells_of_a_full_disk(master.table.status.trouble.as_ref().unwrap(), data.path());
    let turn = master.table.status.stage.turn;
    set_room(&server, "unlimited");
    while master.table.status.stage.turn == turn {
        master.hear().unwrap();
    }
    assert_eq!(master.table.status.trouble, None);
}

#[test]
fn a_start_on_a_full_disk_harms_nothing() {
    let data = TempDir::new().unwrap();
    tells_of_a_full_disk(&refusal(cramped("0"), data.path()), data.path());
    let server = Served::start(data.path(), &[]);
    let (game, _) = hot_seat(server.site);
    let file = export(server.site, &game);
    drop(server);
    tells_of_a_full_disk(&refusal(cramped("0"), data.path()), data.path());
    // With room for only SQLite's index of its log, games can be exported.
    let server = Served::start_by(cramped("64"), data.path(), &[]);
    assert!(export(server.site, &game) == file);
}

#[test]
fn a_read_only_folder_or_database_is_refused_with_the_cure() {
    let (data, empty) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    drop(Served::start(data.path(), &[]));
    let (database, inside) = (data.path().join("games.sqlite"), empty.path().join("new"));
    let locked = TempDir::new().unwrap();
    fs::write(locked.path().join("server.lock"), "").unwrap();
    for (read_only, folder) in [
        (&*database, data.path()),
        (empty.path(), empty.path()),
        (empty.path(), &*inside),
        (locked.path(), locked.path()),
    ] {
        // Root may write anywhere, unless it gives up that power.
        let root = data.path().metadata().unwrap().uid() == 0;
        let mut command = Command::new("setpriv");
        command.args(root.then_some("--bounding-set=-dac_override")).arg(BINARY);
        fs::set_permissions(read_only, Permissions::from_mode(0o500)).unwrap();
        let said = refusal(command, folder);
        fs::set_permissions(read_only, Permissions::from_mode(0o700)).unwrap();
        assert!(said.contains(&format!("cannot write in {}", folder.display())), "{said}");
        assert!(said.contains("--data"), "{said}");
    }
}
