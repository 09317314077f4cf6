//! States that were stored in a game's older formats.

use sandtable_engine::{Order, Play, Session, Setup};
use serde_json::{Value, json};

use crate::helpers::{BLUE, RED};
use crate::race::{Flaw, bid, race};

/// A race with the runners 12 and 24 inches along, which waits for Red's dice after Blue's bid of 3.
fn today() -> Value {
    let mut play = Session::start(race(Flaw::None), Setup::narrated(1, 0)).unwrap();
    play.state_mut().open.run = [12, 24];
    play.set_real_dice(&[RED]);
    for (seat, dice) in [(RED, 1), (BLUE, 3)] {
        let prompt = play.waiting()[0].1;
        play.submit(Order { seat, prompt, acts: bid(dice) }).unwrap();
    }
    assert!(!play.dice_wanted().is_empty());
    play.save().parse().unwrap()
}

fn in_format(format: u32, places: Value) -> String {
    let mut saved = today();
    saved["versions"]["state_format"] = json!(format);
    saved["state"]["open"].as_object_mut().unwrap().remove("run");
    saved["state"]["open"]["places"] = places;
    saved["halted"]["order"]["acts"] = json!(bid(2));
    saved.to_string()
}

#[test]
fn an_older_state_goes_through_each_later_step_with_the_order_that_waits() {
    for (format, places) in [(1, json!([1, 2])), (2, json!([12, 24]))] {
        let play = Session::resume(race(Flaw::None), &in_format(format, places)).unwrap();
        assert_eq!(play.save().parse::<Value>().unwrap(), today(), "format {format}");
    }
}

#[test]
fn a_state_that_cannot_be_migrated_is_refused_with_the_cause() {
    for (format, places, words) in [
        (1, json!("far"), "damaged: invalid type"),
        (2, json!([12]), "damaged: invalid length"),
        (0, json!([1, 2]), "damaged: it has no version"),
        (4, json!([1, 2]), "a newer version"),
    ] {
        let error = Session::resume(race(Flaw::None), &in_format(format, places)).err().unwrap();
        assert!(error.message().contains(words), "{error}");
    }
}
