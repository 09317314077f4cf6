//! What a player is shown before he confirms. The odds here are counted from the faces.

use sandtable_engine::{Act, Play};

use super::rig::*;

#[test]
fn volleys_at_one_target_are_added_up() {
    let (mut rig, [left, right, enemy]) =
        table(musket(), "red platoon_foot 17 30; red rank_foot 23 30; blue horse 20 24");
    let alone = rig.until(RED, Shooting).preview(&[aim(left, enemy)]);
    // 671 and 21 in 1,296.
    assert_eq!(alone.remarks, ["Foot 1 at Blue Horse: 51.8% to hit, 1.6% to rout."]);
    assert_eq!(alone.guides[0].text, "Hits 51.8%");
    // Seven dice: 201,811 and 26,811 in 279,936.
    let both = rig.preview(&[aim(left, enemy), aim(right, enemy)]);
    assert_eq!(both.remarks, ["Foot 1 and Foot 2 at Blue Horse: 72.1% to hit, 9.6% to rout."]);
}

#[test]
fn armour_is_counted_in_the_odds() {
    let (mut rig, [archers, enemy]) =
        table(ancients(), "red archers 20 30; blue spearmen 20 24 heavy");
    // Each die tells 1 time in 9: 217 and 1 in 729.
    let remarks = rig.until(RED, Shooting).preview(&[aim(archers, enemy)]).remarks;
    assert_eq!(remarks, ["Archers at Blue Spearmen: 29.8% to hit, 0.1% to rout."]);
}

#[test]
fn charge_shows_its_contact_the_fire_that_it_may_meet_and_its_melee() {
    let (mut rig, [horse, foot]) = table(musket(), "red horse 20 30; blue rank_foot 20 24");
    let preview = rig.preview(&[aim(horse, foot)]);
    // The fire: 125, 75, 15 and 1 in 216. The melee: 97,016 and 65,025 in 279,936.
    assert_eq!(
        preview.remarks,
        [
            "Horse would charge the front of Blue Foot.",
            "Should Blue Foot stand and fire, the charge strikes home 57.9%, halts 34.7%, breaks 6.9% and routs 0.5%.",
            "Horse in melee: 4 dice against 3, 34.7% to win and 23.2% to lose.",
        ]
    );
    let (end, spent) = (&preview.ends[0], preview.ends[0].spent.unwrap());
    assert_eq!(
        (end.at.point, spent.distance.as_mils(), spent.allowance.as_mils()),
        (at(20, 25), 5000, 10_000)
    );
    let options = format!("{:?}", rig.moves(&[aim(horse, foot)]).game.prompt(BLUE).unwrap().offers);
    assert!(
        options.contains("halts 34.7%") && options.contains("3 dice against 4, 23.2% to win"),
        "{options}"
    );
}

#[test]
fn rolled_charge_shows_its_chance_to_reach() {
    let (rig, [foot, enemy]) =
        table(ancients().set("variable_movement=true"), "red spearmen 20 33; blue reserve 20 24");
    // It needs 9 on two dice: 10 in 36.
    assert_eq!(
        rig.preview(&[aim(foot, enemy)]).remarks[0],
        "Spearmen would roll for the move: 27.8% to reach."
    );
}

#[test]
fn spell_shows_each_thing_that_may_come_of_it() {
    let (rig, [wizard, druid, enemy]) =
        table(fantasy(), "red wizard 20 32; red druid 24 32; blue spearmen 20 24");
    let preview = rig.preview(&[cast(wizard, "fireball:1", enemy), cast(druid, "summon", druid)]);
    // 145, 34 and 1 in 216, and the fizzle.
    assert_eq!(
        preview.remarks,
        [
            "Wizard would cast Fireball on Blue Spearmen: 67.1% it is untouched; 15.7% it takes 1 hit; 0.5% it takes 2 hits; 16.7% the spell fizzles.",
            "Druid would cast Summon: 66.7% it summons Monster; 16.7% it summons Large monster; 16.7% the spell fizzles.",
        ]
    );
    assert_eq!(
        preview.guides.iter().map(|it| &it.text).collect::<Vec<_>>(),
        ["Hits 16.2%", "Works 83.3%"]
    );
}

#[test]
fn change_of_formation_shows_the_new_shape_and_what_it_cost() {
    let (rig, [foot]) = table(musket(), "red rank_foot 20 40");
    for (acts, spent) in [(vec![], 4500), (vec![go(foot, 20, 41)], 5500)] {
        let acts: Vec<Act> = [drill(key::FORM_COLUMN, foot)].into_iter().chain(acts).collect();
        let end = rig.preview(&acts).ends.remove(0);
        assert_eq!(end.formed.unwrap().stands.map(|it| (it.files, it.ranks)), Some((1, 5)));
        assert_eq!(
            end.spent.map(|it| (it.distance.as_mils(), it.allowance.as_mils())),
            Some((spent, 9000))
        );
    }
}
