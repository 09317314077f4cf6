use super::rig::{Phone, RULES, load, text};

#[test]
fn seven_steps_are_called_in_order_and_then_the_next_turn() {
    let mut phone = Phone::at_dawn(&[]);
    let steps = [
        "Texian move",
        "Mexican move",
        "Texian reaction move",
        "Texian fire",
        "Mexican fire",
        "Mano-a-Mano",
        "Mexican reserves",
    ];
    assert_eq!(phone.scenario.about().scorekeeper.as_ref().unwrap().steps, steps);
    for step in steps {
        assert_eq!((phone.play.stage().turn, &*phone.play.stage().step), (1, step));
        phone.says(step).next();
    }
    assert_eq!((phone.play.stage().turn, &*phone.play.stage().step), (2, steps[0]));
}

#[test]
fn table_that_needs_no_calls_reports_its_dead_and_skips_to_the_reserves() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("dead.cos=15 officers=1").press("turn=skip").says("Cos: Place 1 marker.");
    assert_eq!(phone.play.stage().step, "Mexican reserves");
}

#[test]
fn calls_give_the_numbers_in_force() {
    let mut phone = Phone::at_dawn(&["column_move_dice=2", "texian_needs=5", "musket_range=10"]);
    phone.next().says("Each column rolls 2d6");
    phone.on_to("Texian fire").says("Muskets reach 10\". Texians kill on 5+, Tennesseans on 3+");
}

#[test]
fn call_of_a_number_that_the_rules_do_without_is_left_out() {
    let rules = RULES.replace("column_move_dice", "paces");
    let mut phone = Phone::of(load(&text(), &rules, &[]).unwrap());
    phone.next().dice(&[6]).on_to("Mexican move").says("a ladder or window passes 1");
    assert!(!phone.words().contains("Each column rolls"));
}

#[test]
fn eighteen_pounder_has_three_full_shots_one_a_turn() {
    let mut phone = Phone::at_dawn(&[]);
    for left in [2, 1] {
        phone.press("big_shot.0=count").says(&format!("a full shot, and has {left} left"));
        phone.refuses("big_shot.0=count", "not one of the things");
        phone.on_to("Texian move");
    }
    phone.press("big_shot.0=throw").dice(&[6, 5, 4]);
    phone.says("the full shot kills 15").says("is now a heavy gun").on_to("Texian move");
    assert_eq!(phone.count("big_shots.0"), 0);
    assert!(!phone.offers("big_shot.0"));
}

#[test]
fn garrison_is_shown_only_once_its_dead_are_reported() {
    let mut phone = Phone::at_dawn(&["garrison=40"]);
    assert!(phone.scene().counters.iter().all(|counter| counter.key != "garrison"));
    phone.press("texian_dead=30").press("hero=cos hero=0");
    assert_eq!(phone.count("garrison"), 9);
    phone.refuses("texian_dead=8", "not one of the choices");
}

#[test]
fn form_that_is_filled_in_wrongly_is_refused_with_the_cause() {
    let mut phone = Phone::at_dawn(&[]);
    phone.refuses("flag=cos", "Answer this first: Which flag?");
    phone.refuses("flag=cos flag=9", "not one of the choices");
    phone.refuses("flag=cos flag=1 flag=2", "only once");
    phone.refuses("dead.cos=3 horses=1", "not asked");
    phone.press("dead.cos=0").says("Cos loses no men.");
}
