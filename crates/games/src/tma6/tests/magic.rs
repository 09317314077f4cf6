//! Casters and their spells.

use sandtable_engine::{Act, PieceId, Play, Scenario};

use super::rig::*;
use crate::tma6::scenario::{Armour, Skill};

const WORKS: u64 = 2;
const CRITICAL: u64 = 6;

/// A Red caster, a friend of his and an enemy.
fn field(caster: &str, qualities: &str) -> (Rig, [PieceId; 3]) {
    table(
        fantasy(),
        &format!(
            "red {caster} 26 32; red spearmen 20 32 {qualities}; blue spearmen 28 22 {qualities}"
        ),
    )
}

fn conjure(rig: &mut Rig, die: u64, act: Act) -> &mut Rig {
    rig.dice("casting", &[die]).until(RED, Magic).give(&[act])
}

fn points(rig: &Rig) -> i64 {
    rig.battle().leaders[0].points
}

#[test]
fn points_are_spent_and_then_one_fizzles_two_to_five_work_and_six_is_critical() {
    for (die, dice) in
        [(1, vec![]), (2, vec![2]), (3, vec![2]), (4, vec![2]), (5, vec![2]), (6, vec![4])]
    {
        let (mut rig, [wizard, _, enemy]) = field("wizard", "");
        conjure(&mut rig, die, cast(wizard, "fireball:2", enemy));
        assert_eq!((points(&rig), rig.thrown(RED, "fireball_hits")), (10, dice));
        assert_eq!((rig.metric("casts.fireball"), rig.noted("spell.fireball")), (1, 1));
    }
}

#[test]
fn points_last_for_the_whole_game() {
    let (mut rig, [wizard, _, enemy]) = field("wizard", "");
    for spell in ["fireball:3", "fireball:3", "fireball:3", "fireball:1"] {
        conjure(&mut rig, 1, cast(wizard, spell, enemy));
    }
    rig.until(RED, Magic).refuses(&[cast(wizard, "fireball:3", enemy)], "can spend 2 points");
    conjure(&mut rig, 1, cast(wizard, "fireball:2", enemy)).finish().give(&[]);
    assert_eq!((points(&rig), rig.battle().step), (0, Movement));
}

#[test]
fn five_kinds_of_caster_know_three_spells_each() {
    let game = &fantasy().load().game;
    let known = |spells: &[usize]| {
        spells.iter().map(|&it| game.spells[it].key.as_str()).collect::<Vec<_>>().join(" ")
    };
    let casters: Vec<_> =
        game.casters.iter().map(|it| format!("{}: {}", it.name, known(&it.spells))).collect();
    assert_eq!(
        casters,
        [
            "Wizard: fireball haste protect",
            "Sorcerer: fireball slow negate",
            "Necromancer: fear summon enfeeble",
            "Druid: slow summon strength",
            "Priest: protect strength banish",
        ]
    );
}

#[test]
fn caster_has_one_spell_a_turn_of_his_own_at_a_fit_target_in_range_and_sight() {
    let position = "red wizard 20 33; red spearmen 14 33; blue reserve 20 20; blue reserve 20 46.1; blue reserve 8 33";
    let (rig, [wizard, friend, near, far, hidden]) = table(fantasy(), position);
    assert_eq!(rig.preview(&[cast(wizard, "fireball:1", near)]).remarks.len(), 1);
    rig.refuses(
        &[cast(wizard, "fireball:1", near), cast(wizard, "haste", friend)],
        "There is an order for Red Wizard already",
    );
    rig.refuses(&[cast(wizard, "fear", near)], "cannot cast that spell");
    rig.refuses(&[cast(wizard, "fireball:4", near)], "cannot cast that spell");
    rig.refuses(&[cast(wizard, "haste", near)], "one of your own units");
    rig.refuses(&[cast(wizard, "fireball:1", far)], "spells reach 12\"");
    rig.refuses(&[cast(wizard, "fireball:1", hidden)], "cannot see");
}

#[test]
fn fireball_throws_a_die_a_point_and_each_six_hits_through_armour() {
    for (spell, faces, hits) in [("fireball:1", &[5][..], 0), ("fireball:3", &[6, 5, 6], 2)] {
        let (mut rig, [wizard, _, enemy]) = field("wizard", "heavy");
        conjure(rig.dice("fireball_hits", faces), WORKS, cast(wizard, spell, enemy));
        assert_eq!(
            (rig.unit(enemy).hits, rig.thrown(RED, "fireball_hits")),
            (hits, vec![faces.len()])
        );
    }
}

#[test]
fn caster_whose_target_has_just_routed_keeps_his_points() {
    let (mut rig, [wizard, sorcerer, enemy]) =
        table(fantasy(), "red wizard 20 32; red sorcerer 24 32; blue spearmen 20 24");
    rig.dice("casting", &[WORKS]).dice("fireball_hits", &[6, 6, 6]);
    rig.give(&[cast(sorcerer, "fireball:3", enemy), cast(wizard, "fireball:3", enemy)]);
    assert_eq!((rig.piece(enemy), points(&rig)), (None, 12));
}

#[test]
fn fireball_roll_includes_the_casting() {
    let scenario = Scenario::from(fantasy().set("fireball_cost=1").load());
    let program = scenario.program();
    let odds = program.solve(program.roll("fireball").unwrap(), &[3], &Default::default()).unwrap();
    let mean: f64 = odds.outcomes().map(|(hits, p)| hits[0] as f64 * p).sum();
    let misses: f64 = odds.outcomes().filter(|(hits, _)| hits[0] == 0).map(|(_, p)| p).sum();
    let three_miss = 125.0 / 216.0;
    assert!((mean - 0.5).abs() < 1e-12);
    assert!((misses - (1.0 + 4.0 * three_miss + three_miss * three_miss) / 6.0).abs() < 1e-12);
}

#[test]
fn haste_gives_a_second_move_and_a_critical_adds_two_inches_to_each() {
    for (die, first, second) in [(WORKS, 26, 20), (CRITICAL, 24, 16)] {
        let (mut rig, [wizard, friend, _]) = field("wizard", "");
        conjure(&mut rig, die, cast(wizard, "haste", friend));
        assert_eq!(
            (rig.moves(&[go(friend, 20, 0)]).place(friend), points(&rig)),
            (at(20, first), 10)
        );
        rig.refuses(&[go(wizard, 26, 35)], "cannot move a second time");
        assert_eq!(rig.give(&[go(friend, 20, 0)]).place(friend), at(20, second));
        assert_eq!(rig.moves(&[go(friend, 20, 0)]).place(friend), at(20, second - 6));
        assert_eq!(rig.battle().active, BLUE);
    }
}

#[test]
fn fear_makes_a_unit_retreat_and_a_critical_costs_it_a_stand() {
    for (die, hits) in [(WORKS, 0), (CRITICAL, 1)] {
        let (mut rig, [necromancer, _, enemy]) = field("necromancer", "heavy");
        conjure(rig.dice("retreat", &[5]), die, cast(necromancer, "fear", enemy));
        assert_eq!((rig.place(enemy), rig.unit(enemy).hits, points(&rig)), (at(28, 17), hits, 9));
    }
}

#[test]
fn slow_takes_a_die_from_the_next_move_only_and_a_critical_takes_it_all() {
    let (mut rig, [druid, _, enemy]) = field("druid", "");
    conjure(rig.dice("slow_inches", &[4]), WORKS, cast(druid, "slow", enemy));
    assert_eq!(rig.finish().give(&[go(enemy, 28, 50)]).place(enemy), at(28, 24));
    conjure(&mut rig, CRITICAL, cast(druid, "slow", enemy));
    rig.finish().refuses(&[go(enemy, 28, 50)], "held fast");
    assert_eq!(rig.give(&[]).finish().give(&[go(enemy, 28, 50)]).place(enemy), at(28, 30));
}

fn last_unit(rig: &Rig) -> PieceId {
    PieceId(rig.battle().units.len() as u16 - 1)
}

#[test]
fn summoned_monster_is_one_stand_with_three_dice_or_five_and_moves_eight() {
    for (die, dice) in [(WORKS, 3), (CRITICAL, 5)] {
        let (mut rig, [druid, _, enemy]) = field("druid", "");
        let monster = last_unit(conjure(&mut rig, die, cast(druid, "summon", druid)));
        assert_eq!((rig.piece(monster).unwrap().width.whole_inches(), points(&rig)), (1, 9));
        assert_eq!(
            rig.preview(&[go(monster, 26, 29)]).ends[0].spent.unwrap().allowance.whole_inches(),
            8
        );
        assert_eq!(rig.moves(&[aim(monster, enemy)]).thrown(RED, "melee"), [dice]);
    }
}

#[test]
fn monster_routs_at_three_hits_loses_no_stands_and_is_no_loss_to_its_army() {
    let (mut rig, [druid, _, enemy]) = field("druid", "");
    let monster = last_unit(conjure(&mut rig, CRITICAL, cast(druid, "summon", druid)));
    rig.dice("melee", &[6, 6]).dice("melee", &[6, 6]).moves(&[aim(monster, enemy)]);
    assert_eq!(rig.piece(monster).unwrap().width.whole_inches(), 1);
    rig.dice("melee", &[]).dice("melee", &[6]).until(RED, Magic);
    assert_eq!((rig.piece(monster), rig.metric("routed.red")), (None, 0));
}

#[test]
fn banish_destroys_a_summoned_creature_on_winning_the_roll_or_on_a_critical() {
    for (die, rolls, is_gone) in
        [(WORKS, &[4, 3][..], true), (WORKS, &[4, 4], false), (CRITICAL, &[], true)]
    {
        let (mut rig, [priest, druid, spearmen]) =
            table(fantasy(), "red priest 20 32; blue druid 20 22; blue spearmen 26 24");
        let monster = last_unit(
            rig.dice("casting", &[WORKS]).until(BLUE, Magic).give(&[cast(druid, "summon", druid)]),
        );
        rig.until(RED, Magic)
            .refuses(&[cast(priest, "banish", spearmen)], "that the enemy has summoned");
        for &roll in rolls {
            rig.dice("banish_wins", &[roll]);
        }
        assert_eq!(
            conjure(&mut rig, die, cast(priest, "banish", monster)).piece(monster).is_none(),
            is_gone
        );
    }
}

#[test]
fn armour_and_skill_change_a_step_or_all_the_way_and_stay_changed() {
    use {Armour::*, Skill::*};
    for (caster, spell, qualities, results) in [
        ("priest", "protect", "", [(Average, Light), (Average, Heavy)]),
        ("sorcerer", "negate", "heavy", [(Average, Light), (Average, None)]),
        ("priest", "strength", "inferior", [(Average, None), (Superior, None)]),
        ("necromancer", "enfeeble", "superior", [(Average, None), (Inferior, None)]),
    ] {
        for (die, result) in [WORKS, CRITICAL].into_iter().zip(results) {
            let (mut rig, [mage, friend, enemy]) = field(caster, qualities);
            let target = if caster == "priest" { friend } else { enemy };
            let unit =
                conjure(&mut rig, die, cast(mage, spell, target)).until(RED, Magic).unit(target);
            assert_eq!((unit.skill, unit.armour), result, "{spell}");
            assert_eq!(points(&rig), 10);
        }
    }
}

#[test]
fn opposite_spell_ends_a_change() {
    let (mut rig, [priest, friend, sorcerer]) =
        table(fantasy(), "red priest 26 32; red spearmen 20 32; blue sorcerer 20 24");
    conjure(&mut rig, CRITICAL, cast(priest, "protect", friend));
    rig.dice("casting", &[WORKS]).until(BLUE, Magic).give(&[cast(sorcerer, "negate", friend)]);
    assert_eq!(rig.unit(friend).armour, Armour::None);
}

#[test]
fn caster_flees_as_a_general_does_but_adds_nothing_to_a_melee() {
    let (mut rig, [knights, wizard, spearmen]) =
        table(fantasy(), "red knights 20 30; blue wizard 20 26; blue spearmen 20 21");
    rig.moves(&[aim(knights, spearmen)]);
    assert_eq!((rig.place(wizard), rig.thrown(BLUE, "melee")), (at(20, 21), vec![3]));
    assert!(rig.thrown(RED, "general_killed").is_empty());
}

#[test]
fn one_side_may_lack_a_spell_or_its_casters() {
    let position = "red wizard 20 32; red spearmen 26 32; blue wizard 20 24; blue spearmen 26 24";
    let (mut rig, [red, red_foot, blue, blue_foot]) =
        table(fantasy().set("red_lacks=haste"), position);
    rig.refuses(&[cast(red, "haste", red_foot)], "cannot cast that spell");
    assert!(!format!("{:?}", rig.game.prompt(RED)).contains("haste"));
    assert_eq!(
        rig.until(BLUE, Magic).give(&[cast(blue, "haste", blue_foot)]).metric("casts.haste"),
        1
    );
    let start = &fantasy().set("blue_casters=false").load().game.start;
    let has_casters = |seat| start.staff(seat).any(|it| start[it].caster.is_some());
    assert_eq!([RED, BLUE].map(has_casters), [true, false]);
}
