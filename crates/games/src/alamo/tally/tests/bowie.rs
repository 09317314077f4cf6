use sandtable_engine::{Seat, Viewer};

use super::rig::{Phone, tally};

const GRANARY: usize = 8;

fn ill() -> Phone {
    let mut phone = Phone::of(tally(&[]));
    phone.next().dice(&[4]).says("Bowie lies ill");
    phone
}

fn sealed_in(room: usize) -> Phone {
    let mut phone = ill();
    phone.press(&format!("room=seal room={room}")).next();
    phone
}

/// All that any browser is sent, whatever seats it holds.
fn on_screens(phone: &Phone) -> String {
    let (play, seats) = (&phone.play, phone.scenario.about().all_seats());
    let viewers = seats.map(Viewer::Seat).chain([Viewer::Spectator, Viewer::Umpire]);
    let seen = viewers.map(|viewer| format!("{:?} {:?}", play.scene(viewer), play.events(viewer)));
    seen.chain([format!("{:?} {:?}", phone.prompt(), play.waiting())]).collect()
}

#[test]
fn on_a_five_bowie_fights_and_there_is_no_room_to_choose_or_search() {
    let mut phone = Phone::of(tally(&[]));
    phone.next().dice(&[5]).says("Bowie is on his feet");
    assert_eq!(phone.play.stage().step, "Deployment");
    assert!(!phone.next().offers("search"));
}

#[test]
fn it_is_the_texians_who_are_asked_for_the_room() {
    assert_eq!(ill().play.waiting()[0].0, Seat(0));
}

#[test]
fn no_screen_differs_by_where_he_lies_not_even_the_texians() {
    let [mut first, mut second] = [0, GRANARY].map(sealed_in);
    for phone in [&mut first, &mut second] {
        phone.press("search=look room=3").reserves().next();
    }
    assert_eq!(on_screens(&first), on_screens(&second));
    for seat in 1..=5 {
        let viewer = Viewer::Seat(Seat(seat));
        assert_eq!(first.play.view(viewer), second.play.view(viewer));
    }
    assert_ne!(first.play.save(), second.play.save());
}

#[test]
fn each_room_that_a_mexican_enters_is_answered_for_once() {
    let mut phone = sealed_in(GRANARY);
    phone.press("search=look room=4").says("Bowie is not in the workshop.");
    phone.refuses("search=look room=4", "not one of the choices");
    phone.press("search=look room=8").says("Bowie is found in his bed, in the granary.");
    assert!(!phone.offers("search"));
    phone.on_to("Mano-a-Mano").says("Bowie has no Hero's bonus");
}

#[test]
fn he_cannot_be_killed_until_he_is_found() {
    let mut phone = sealed_in(GRANARY);
    phone.refuses("hero=cos hero=1", "not one of the choices");
    phone.press("search=look room=found").says("in the granary").press("hero=cos hero=1");
    assert_eq!(phone.count("vp.cos"), 1);
}

#[test]
fn room_may_be_kept_on_paper_instead() {
    let mut phone = ill();
    phone.press("room=seal room=2").press("turn=back").next().next();
    phone.refuses("search=look room=2", "not one of the choices");
    phone.press("search=look").says("Bowie is found in his bed.");
}

#[test]
fn sealed_room_outlasts_a_save_and_is_told_at_the_end() {
    let mut phone = sealed_in(GRANARY);
    phone.play = phone.scenario.resume(&phone.play.save()).unwrap();
    phone
        .reserves()
        .press("turn=stop")
        .next()
        .says("Bowie was never found. He lay in the granary.");
}
