//! Luck, against the exact odds.

use sandtable_dice::Setting;
use sandtable_server::protocol::*;

use crate::client::Browser;
use crate::helpers::*;

fn luckier_than(player: &mut Browser) -> u8 {
    match player.ask(Action::Luck) {
        Message::Luck { sides, .. } => sides[0].all.luckier_than,
        other => panic!("{other:?}"),
    }
}

#[test]
fn one_throw_is_luckier_than_all_that_are_worse_and_half_of_its_equals() {
    for (face, expected) in [(6, 92), (5, 42)] {
        let club = Club::open();
        let mut new =
            NewGame { real_dice: Some(alamo().about().all_seats().collect()), ..club.alamo(1) };
        new.settings.push(Setting::new("bowie_needs", "6"));
        let game = club.create(&new);
        let mut player = club.join(&game.id, &all_tokens(&game));
        player.take_over_all();
        player.throw_all(face);
        assert_eq!(luckier_than(&mut player), expected);
    }
}

/// Its only throw is Bowie's 1, where he needed a 5.
#[test]
fn a_game_that_was_saved_long_ago_has_exact_luck_too() {
    let club = Club::open();
    let game: Created =
        club.import(include_str!("../data/alamo-file1-save1-state1.sandtable")).json();
    let Message::Luck { sides, .. } = club.join(&game.id, &all_tokens(&game)).ask(Action::Luck)
    else {
        panic!()
    };
    let bowie = sides[0].rolls.iter().find(|it| it.roll == "bowie_fit").unwrap();
    assert_eq!(bowie.streak.luckier_than, 33);
}
