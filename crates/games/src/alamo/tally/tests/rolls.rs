use super::rig::Phone;

#[test]
fn dice_that_the_texians_keep_are_those_of_their_reaction_move() {
    let mut phone = Phone::at_dawn(&[]);
    phone.press("move=3").dice(&[1, 2, 4]).says("Texians: move up to 7\".");
    phone.on_to("Texian reaction move").says("The Texians kept 1 die.");
    phone.refuses("move=2", "not one of the choices");
    phone.press("move=1").dice(&[5]).says("move up to 5\"");
    phone.on_to("Texian move").press("move=4").dice(&[1; 4]).on_to("Texian reaction move");
    assert!(!phone.says("nobody moves").offers("move"));
}

#[test]
fn one_tap_rolls_every_columns_move() {
    let mut phone = Phone::at_dawn(&[]);
    phone.next().press("move=yes").dice(&[1; 3]).dice(&[2; 3]).dice(&[3; 3]).dice(&[4; 3]);
    phone.says("Cos: move up to 3\"").says("Morales: move up to 12\"");
}

#[test]
fn ladders_and_passages_are_rolled_for() {
    let mut phone = Phone::at_dawn(&[]);
    phone.next().press("passage=duque way=gate").dice(&[1, 2, 3]);
    phone.says("Duque: 6 may pass by the gate.");
    phone.press("place_ladder=cos").dice(&[4]).dice(&[4]).says("Cos: the ladder is kept off.");
    phone.on_to("Mano-a-Mano").press("throw_down=yes").dice(&[5]).dice(&[4]).says("thrown down");
}

#[test]
fn fire_is_rolled_by_the_rules_in_force_and_enters_no_dead() {
    let mut phone = Phone::at_dawn(&["tennessean_needs=2"]);
    phone.on_to("Texian fire").press("muskets=4 quality=tennessean scrum=yes").dice(&[1, 2, 2, 6]);
    phone.says("Texians: muskets kill 3, and 1 of their own side.");
    phone.press("muskets=2").dice(&[3, 4]).says("Texians: muskets kill 1.");
    phone.press("cannon=heavy").dice(&[3, 4]).says("a heavy gun kills 7.");
    phone.next().press("muskets=2 column=romero").dice(&[4, 5]).says("Romero: muskets kill 1.");
    assert_eq!(phone.count("men.cos"), 0);
}

#[test]
fn doors_are_battered_and_guns_manned_with_their_helpers() {
    let mut phone = Phone::at_dawn(&[]);
    phone.on_to("Mexican fire").press("batter=cos by=2").dice(&[3]);
    phone.says("Cos: a breach by a heavy gun.").next();
    phone.press("batter=cos sappers=1").dice(&[4]).says("Cos: no breach by infantry.");
    phone.press("man_gun=cos leaders=2").dice(&[4]).says("Cos: the gun is manned.");
}

#[test]
fn like_bouts_are_rolled_together_and_summed() {
    let mut phone = Phone::at_dawn(&[]);
    phone.on_to("Mano-a-Mano").press("melee=4 column=duque texian_bonus=1");
    for [texian, mexican] in [[3, 3], [3, 4], [3, 5], [6, 1]] {
        phone.dice(&[texian, mexican]);
    }
    phone.says("Duque: 1 Texian and 2 Mexicans die, with 1 draw.");
}

#[test]
fn real_dice_are_called_for_in_words() {
    let mut phone = Phone::at_dawn(&[]);
    phone.on_to("Texian fire").press("muskets=5 quality=tennessean scrum=yes");
    let purpose = phone.play.dice_wanted()[0].purpose.as_deref();
    assert_eq!(purpose, Some("5 Tennessean dice at men in a melee"));
}

#[test]
fn one_of_a_thing_is_not_called_as_many() {
    let mut phone = Phone::at_dawn(&["texian_move_dice=1", "door_men=1", "units_to_enter=1"]);
    phone.says("Split 1 die between").on_to("Mano-a-Mano").says("A door takes 1 man,");
    phone.reserves().says("once 1 is ready");
}
