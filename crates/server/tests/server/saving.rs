//! Restarts, the list of games, and a database that fails.

use sandtable_engine::Seat;
use sandtable_server::protocol::*;

use crate::client::{Browser, UNPACED};
use crate::helpers::*;

#[test]
fn a_game_that_is_restarted_again_and_again_is_the_same_game() {
    let mut club = Club::open();
    let ((_, mut steady), (game, mut broken)) = (club.hot_seat(5), club.hot_seat(5));
    steady.play_until(|it| it.turn() == 3);
    let mut orders = 0;
    while broken.turn() < 3 {
        broken.play_one();
        broken.wait_until(|it| it.asked().is_some());
        orders += 1;
        if orders % 7 == 0 {
            club = club.restart();
            let again = club.join(&game.id, &all_tokens(&game));
            assert_eq!(again.table.you.seats, broken.table.you.seats);
            assert_eq!(again.table.bookmarks, broken.table.bookmarks);
            broken = again;
        }
    }
    assert_eq!(broken.table.scene, steady.table.scene);
    assert_eq!(broken.table.log.last(), steady.table.log.last());
}

#[test]
fn a_game_keeps_its_own_copy_of_the_scenario() {
    let club = Club::open();
    let (game, _) = club.hot_seat(1);
    let club = Club::open_with(club.close(), |config| config.catalogue = Default::default());
    club.join(&game.id, &all_tokens(&game)).play_until(|it| it.turn() == 2);
}

#[test]
fn a_game_whose_rules_no_longer_load_can_still_be_watched() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    player.play_until(|it| it.turn() == 2);
    let first = club.unpacked("SELECT history FROM parts WHERE game = ? AND number = 0", &game.id);
    let spoilt = first.replacen(r#""rules":""#, r#""rules":"not rules"#, 1);
    let spoilt = zstd::encode_all(spoilt.as_bytes(), 1).unwrap();
    club.database().execute("UPDATE parts SET history = ? WHERE number = 0", [spoilt]).unwrap();
    let club = club.restart();
    let watcher = club.join(&game.id, &all_tokens(&game));
    assert!(watcher.table.status.trouble.as_ref().unwrap().contains("cannot be played on"));
    assert_eq!(watcher.table.scene, player.table.scene);
    assert_eq!(play_back(&club.replay(&game.id, &all_tokens(&game))).0, player.table.scene);
}

#[test]
fn an_order_that_cannot_be_saved_is_refused_and_nobody_hears_of_it() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    let mut spectator = club.join(&game.id, &[]);
    player.play_until(|it| it.turn() == 1 && it.waiting() == side("mexican")[3..]);
    let (before, (order, era)) = (spectator.catch_up().clone(), player.suggestion().unwrap());
    let order = Action::Order { order, era };
    let full =
        "CREATE TRIGGER full BEFORE INSERT ON parts BEGIN SELECT RAISE(FAIL, 'disk full'); END";
    club.database().execute(full, []).unwrap();

    let answer = player.try_ask("again", order.clone()).unwrap();
    assert!(matches!(&answer, Message::Refused { reason, .. } if reason.contains("disk full")));
    assert_eq!(spectator.catch_up().scene, before.scene);
    assert!(spectator.table.status.trouble.take().unwrap().contains("disk full"));
    assert_eq!(spectator.table.status, before.status);

    club.database().execute("DROP TRIGGER full", []).unwrap();
    assert!(matches!(player.try_ask("again", order), Some(Message::Done { .. })));
    assert_ne!(spectator.catch_up().scene, before.scene);
    assert_eq!(play_back(&club.replay(&game.id, &[])).0, spectator.table.scene);
}

#[test]
fn a_finished_game_is_whole_while_its_old_parts_wait_to_be_deleted() {
    let club = Club::open();
    let stop = "CREATE TRIGGER stop BEFORE DELETE ON parts BEGIN SELECT RAISE(FAIL, 'no'); END";
    club.database().execute(stop, []).unwrap();
    let game = club.against_bots(&[], UNPACED);
    let mut master = club.join(&game.id, &master(&game));
    master.wait_until(Browser::is_over);
    let rows = "SELECT count(*) FROM parts";
    assert!(club.database().query_row(rows, [], |row| row.get::<_, u32>(0)).unwrap() > 2);
    assert_eq!(play_back(&club.replay(&game.id, &[])).0, master.table.scene);

    let middle = master.table.bookmarks[master.table.bookmarks.len() / 2].clone();
    master.does(Action::Rewind { frame: middle.frame });
    assert_eq!(master.table.status.stage, middle.stage);
    assert_eq!(play_back(&club.replay(&game.id, &[])).0, master.table.scene);
}

#[test]
fn games_are_listed_and_a_deleted_one_is_gone_for_good() {
    let club = Club::open();
    let finished = club.against_bots(&[], UNPACED);
    club.join(&finished.id, &[]).wait_until(Browser::is_over);
    let going = club.against_bots(&[Seat(0)], UNPACED);
    let listed = Vec::from_iter(club.games().into_iter().map(|it| (it.id, it.outcome.is_some())));
    assert_eq!(listed, [(going.id.clone(), false), (finished.id.clone(), true)]);
    assert_eq!(club.games()[0].master, going.links.master.token);

    let mut spectator = club.join(&finished.id, &[]);
    assert_eq!(club.send(&format!("DELETE /api/games/{}", finished.id), &[], b"").status, 204);
    while !matches!(spectator.hear().unwrap(), Message::Gone { .. }) {}
    assert!(spectator.hear().is_none());
    assert!(club.socket(&finished.id).read().unwrap().to_string().contains(r#""gone""#));
    club.get(&format!("/api/games/{}/replay", finished.id), &[]).problem(404, "no such game");
    let left = "SELECT count(*) FROM parts WHERE game = ?";
    assert_eq!(club.database().query_row(left, [&finished.id], |row| row.get(0)), Ok(0));
    assert_eq!(club.games().len(), 1);
}
