//! The places that a game master is offered to rewind to.

use sandtable_server::protocol::*;

use crate::client::Browser;
use crate::helpers::*;

fn points(master: &mut Browser) -> Vec<RewindPoint> {
    match master.ask(Action::RewindPoints) {
        Message::RewindPoints { points, .. } => points,
        other => panic!("{other:?}"),
    }
}

fn frames(points: &[RewindPoint], which: impl Fn(&RewindPoint) -> bool) -> Vec<u32> {
    points.iter().filter(|it| which(it)).map(|it| it.frame).collect()
}

#[test]
fn play_that_a_rewind_leaves_behind_is_marked_until_the_game_goes_back_to_it() {
    let club = Club::open();
    let (game, mut master) = club.hot_seat(1);
    master.play_until(|it| it.turn() == 2);
    let first = points(&mut master);
    assert!(first.len() > 4 && first.iter().all(|it| !it.abandoned));
    assert!(
        first.iter().filter(|it| master.has_logged(&it.after) && !it.after.is_empty()).count() > 2
    );
    let all = frames(&first, |_| true);

    master.does(Action::Rewind { frame: all[2] });
    let second = points(&mut master);
    assert_eq!(frames(&second, |_| true), all, "a rewind is no new place");
    assert_eq!(frames(&second, |it| it.abandoned), all[3..]);
    assert_eq!(frames(&second, |it| it.now), [all[2]]);

    master.does(Action::Pause { paused: false });
    master.play_until(|it| it.turn() == 2);
    assert_eq!(frames(&points(&mut master), |it| it.abandoned), all[3..]);
    master.does(Action::Rewind { frame: all[4] });
    let third = points(&mut master);
    assert_eq!(frames(&third, |it| !it.abandoned), all[..5]);

    let club = club.restart();
    assert_eq!(points(&mut club.join(&game.id, &all_tokens(&game))), third);
    club.join(&game.id, &[]).is_refused(Action::RewindPoints, "Only the game master");
}
