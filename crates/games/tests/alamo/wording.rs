//! What the players read.

use sandtable_engine::Setup;

use crate::helpers::{MISSION, RULES, SKIRMISH, edited, load};

#[test]
fn one_inch_is_not_called_inches() {
    let rules = edited(RULES, "return column_move_dice of d6", "return min(1, column_move_dice)");
    let mut game = load(MISSION, &rules, SKIRMISH).unwrap().start(Setup::narrated(1, 0)).unwrap();
    let mut asked = Vec::new();
    while game.stage().turn < 2 {
        let seat = game.waiting()[0].0;
        asked.push(game.prompt(seat).unwrap().text);
        game.submit(game.suggest(seat, 0).unwrap()).unwrap();
    }
    assert!(asked.iter().any(|text| text.contains("each figure may go 1 inch.")), "{asked:?}");
}
