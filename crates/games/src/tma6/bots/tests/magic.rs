use super::STEADY;
use crate::tma6::tests::library::Texts;
use crate::tma6::tests::rig::*;

/// The Wizard knows only this spell.
fn knowing(spell: &str) -> Texts {
    fantasy().edited(r#"["fireball", "haste", "protect"]"#, &format!("['{spell}']"))
}

#[test]
fn fireball_goes_to_the_unit_that_it_may_rout() {
    let position = "red wizard 30 30; blue spearmen 26 24; blue spearmen 34 22";
    let (mut rig, [wizard, _, shaken]) = table(knowing("fireball"), position);
    rig.wound(shaken, 2);
    assert_eq!(rig.advice(STEADY), [cast(wizard, "fireball:3", shaken)]);
}

#[test]
fn fear_goes_to_the_unit_that_has_no_room_to_retreat() {
    let position =
        "red wizard 30 30; blue spearmen 26 24; blue spearmen 34 23; blue spearmen 34 21.5";
    let (rig, [wizard, _, trapped, _]) = table(knowing("fear"), position);
    assert_eq!(rig.advice(STEADY), [cast(wizard, "fear", trapped)]);
}

#[test]
fn haste_goes_to_the_unit_that_it_brings_within_a_charge() {
    let position =
        "red wizard 30 36; red spearmen 24 32; red knights 36 32; blue spearmen 36 16 inferior";
    let (rig, [wizard, _, knights, _]) = table(knowing("haste"), position);
    assert_eq!(rig.advice(STEADY), [cast(wizard, "haste", knights)]);
}

#[test]
fn slow_goes_to_the_enemy_who_is_about_to_charge_a_flank() {
    let position =
        "red wizard 34 36; red spearmen 30 30; blue spearmen 28 26; blue knights 42 30 270";
    let (rig, [wizard, _, _, knights]) = table(knowing("slow"), position);
    assert_eq!(rig.advice(STEADY), [cast(wizard, "slow", knights)]);
}

#[test]
fn spells_on_skill_and_armour_go_where_the_fighting_is() {
    let position =
        "red wizard 37 26; red spearmen 30 30; red spearmen 42 35; blue spearmen 30 26 heavy";
    for spell in ["strength", "protect", "enfeeble", "negate"] {
        let (mut rig, [wizard, fighter, _, enemy]) =
            table(knowing(spell).set("melee_dice=6"), position);
        rig.moves(&[aim(fighter, enemy)]).finish().until(RED, Magic);
        let target = if ["strength", "protect"].contains(&spell) { fighter } else { enemy };
        assert_eq!(rig.advice(STEADY), [cast(wizard, spell, target)]);
    }
}

#[test]
fn monster_is_summoned_when_the_enemy_is_near_and_is_banished() {
    let (rig, [..]) = table::<2>(knowing("summon"), "red wizard 10 58; blue spearmen 10 2");
    assert_eq!(rig.advice(STEADY), []);
    let position = "red wizard 30 30; blue priest 30 22; blue spearmen 36 23";
    let (mut rig, [wizard, priest, _]) = table(knowing("summon"), position);
    let summons = [cast(wizard, "summon", wizard)];
    assert_eq!(rig.advice(STEADY), summons);
    rig.dice("casting", &[3]).give(&summons).until(BLUE, Magic);
    let monster = sandtable_engine::PieceId(rig.battle().units.len() as u16 - 1);
    assert_eq!(rig.advice(STEADY), [cast(priest, "banish", monster)]);
}

#[test]
fn new_spell_is_judged_by_what_it_does() {
    let casts = |roll: &str, target: &str| {
        let spell = format!(
            "[spells.blight]\ncost = 2\ntarget = '{target}'\nroll = 'blight'\neffects = ['hits']\n[spells.haste]"
        );
        let texts = knowing("blight").edited("[spells.haste]", &spell);
        let texts = texts.edited(
            "const stands:",
            &format!("const unused = 0\nroll blight() {{ return {roll} }}\nconst stands:"),
        );
        let position = "red wizard 30 30; red spearmen 36 30; blue spearmen 30 22";
        let (rig, [wizard, _, enemy]) = table(texts, position);
        let advice = rig.advice(STEADY);
        assert!(advice.is_empty() || advice == [cast(wizard, "blight", enemy)]);
        !advice.is_empty()
    };
    assert!(casts("d3", "enemy"));
    assert!(!casts("count(1 of d100, 100+)", "enemy"));
    assert!(!casts("d3", "friend"));
}
