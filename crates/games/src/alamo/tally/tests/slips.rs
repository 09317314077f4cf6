use sandtable_engine::{Setup, Viewer};

use super::rig::{Phone, tally};
use crate::alamo::tally::counts::MOST_TAKEN_BACK;

#[test]
fn each_entry_is_taken_back_in_turn_across_the_reserves_and_the_turns_end() {
    let mut phone = Phone::at_dawn(&[]);
    let entries =
        ["dead.cos=30", "flag=duque flag=0", "big_shot.0=count", "turn=skip", "turn=next"];
    let scenes = entries.map(|entry| {
        let before = (phone.scene(), phone.play.stage());
        phone.press(entry);
        before
    });
    for before in scenes.into_iter().rev() {
        phone.press("turn=back");
        assert_eq!((phone.scene(), phone.play.stage()), before);
    }
    let log = phone.play.events(Viewer::Spectator);
    let last = log.last().unwrap();
    assert_eq!((last.turn, last.text.as_str()), (1, "The game master takes back Cos's 30 men."));
}

#[test]
fn only_the_last_few_entries_are_kept() {
    let mut phone = Phone::at_dawn(&[]);
    for entry in
        ["dead.cos=1"; MOST_TAKEN_BACK + 1].into_iter().chain(["turn=back"; MOST_TAKEN_BACK])
    {
        phone.press(entry);
    }
    phone.refuses("turn=back", "not one of the things");
    assert_eq!(phone.count("men.cos"), 1);
}

#[test]
fn no_throw_is_repeated_after_a_return_to_an_earlier_turn() {
    let scenario = tally(&["bowie_needs=1"]);
    let mut phone = Phone { play: scenario.start(Setup::narrated(1, 0)).unwrap(), scenario };
    phone.next().next().press("move=4").press("turn=back").press("turn=back");
    phone.next().press("move=4");
    let events = phone.play.events(Viewer::Spectator);
    let ids: Vec<_> = events.iter().filter_map(|event| Some(event.dice.as_ref()?.id)).collect();
    assert!(ids.len() == 3 && ids[1] != ids[2], "{ids:?}");
}

#[test]
fn corrected_counter_is_played_by_and_can_be_taken_back() {
    let mut phone = Phone::at_dawn(&[]);
    phone.set("men.cos", 15).set("big_shots.0", 1).press("turn=back").reserves();
    assert_eq!([phone.count("markers.cos"), phone.count("big_shots.0")], [1, 3]);
}

#[test]
fn correction_that_makes_no_sense_is_refused_with_the_cause() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("texian_dead=1");
    for (key, value, cause) in [
        ("markers", 3, "Set one of theirs"),
        ("men.cos", -1, "from 0 to 10000"),
        ("garrison", 2, "from 3 to 189"),
        ("ladders.cos", 2, "no such counter"),
    ] {
        assert!(phone.try_to_set(key, value).unwrap_err().contains(cause), "{key}");
    }
}
