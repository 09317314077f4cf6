use super::rig::Phone;

const TWO_UNITS: &str = "dead.cos=30 officers=2";

#[test]
fn fifteen_men_and_an_officer_make_a_unit_and_a_marker_for_their_own_column() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("dead.cos=9").press("dead.cos=8 officers=1").press("dead.duque=14 officers=1");
    assert_eq!(phone.count("markers"), 0);
    phone.reserves().says("Cos: Place 1 marker. 1 unit waits.");
    let counts =
        ["markers.cos", "men.cos", "officers.cos", "markers.duque", "men.duque", "markers"];
    assert_eq!(counts.map(|key| phone.count(key)), [1, 2, 0, 0, 14, 1]);
}

#[test]
fn units_come_on_once_two_are_ready_and_the_dead_sappers_with_them() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("dead.cos=15 officers=1 sappers=2").reserves();
    assert_eq!([phone.count("waiting.cos"), phone.count("sappers.cos")], [1, 2]);
    phone.next().press("dead.cos=15 officers=1").reserves();
    phone.says("Cos: Place 1 marker. Bring on 2 units and 2 Sappers.");
    assert_eq!([phone.count("waiting.cos"), phone.count("sappers.cos")], [0, 0]);
}

#[test]
fn sappers_do_not_count_toward_a_unit() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("dead.cos=14 officers=1 sappers=4").reserves().says("No unit forms");
}

#[test]
fn hiding_the_officers_does_not_stop_the_markers() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("dead.cos=15").press("dead.duque=30").reserves();
    phone.says("Cos: Take off the Officer nearest the corner. Place 1 marker.");
    phone.says("Duque: Take off the 2 Officers nearest the corner. Place 2 markers.");
}

#[test]
fn with_promotion_any_sixteen_dead_make_a_unit_and_no_officer_is_withdrawn() {
    let mut phone = Phone::at_dawn(&["promote_officers=true"]);
    phone.press("dead.cos=15").press("dead.duque=16").press("dead.romero=13 officers=4");
    phone.reserves().says("Any 16 dead make a unit");
    let counts = ["markers.cos", "markers.duque", "markers.romero", "officers.romero"];
    assert_eq!(counts.map(|key| phone.count(key)), [0, 1, 1, 1]);
    assert!(!phone.words().contains("Take off"));
}

#[test]
fn column_with_17_markers_brings_units_on_without_a_roll() {
    let mut phone = Phone::at_dawn(&[]);
    phone.set("markers.cos", 15).press(TWO_UNITS).reserves().says("Bring on 2 units.");
}

#[test]
fn column_with_18_markers_needs_a_five_and_tries_again_next_turn() {
    let mut phone = Phone::at_dawn(&[]);
    phone.set("markers.cos", 16).press(TWO_UNITS).reserves().dice(&[4]);
    phone.says("Cos: Place 2 markers. The roll fails: 2 units wait.");
    assert_eq!(phone.scene().notices[0].dice, [4]);
    phone.next().reserves().dice(&[5]).says("Cos: Bring on 2 units.");
    assert_eq!([phone.count("markers.cos"), phone.count("waiting.cos")], [18, 0]);
}

#[test]
fn house_rules_for_the_reserves_are_followed() {
    let house = ["unit_men=9", "units_to_enter=1", "reserve_roll_markers=1", "reserve_needs=2"];
    let mut phone = Phone::at_dawn(&house);
    phone.press("dead.cos=9 officers=1").reserves().dice(&[2]).says("Bring on 1 unit.");
}

#[test]
fn column_cannot_lose_more_than_it_has_on_the_table_until_its_size_is_corrected() {
    let mut phone = Phone::at_dawn(&["units_per_column=2", "sappers_per_column=1"]);
    phone.press("dead.cos=20 officers=1 sappers=1").reserves().next();
    phone.refuses("dead.cos=11", "not one of the choices");
    phone.refuses("dead.cos=0 officers=2", "not one of the choices");
    phone.refuses("dead.cos=0 sappers=1", "not one of the choices");
    phone.set("units.cos", 3).press("dead.cos=11 officers=2");
}

#[test]
fn units_that_are_held_back_wait_with_their_sappers_until_the_next_turn() {
    let mut phone = Phone::at_dawn(&[]);
    assert!(!phone.press("dead.cos=30 officers=2 sappers=1").offers("hold_back"));
    phone.reserves().refuses("hold_back=duque", "not one of the choices");
    phone.press("hold_back=cos").says("Cos: Place 2 markers. Held back: 2 units wait.");
    let counts = ["markers.cos", "waiting.cos", "sappers.cos"];
    assert_eq!((counts.map(|key| phone.count(key)), phone.offers("hold_back")), ([2, 2, 1], false));
    phone.reserves().says("Cos: Bring on 2 units and 1 Sapper.");
    assert!(!phone.next().offers("hold_back"));
}
