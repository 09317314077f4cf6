//! Systems in which one handful is thrown and its successes are counted.

use super::{binomial, d6s, field};

#[test]
fn fire_points() {
    let hits = field("fire_points", "hits");
    for (weapon, points) in
        [("rifle", 1), ("smg", 3), ("lmg", 3), ("shotgun", 3), ("hmg", 4), ("heavy_cannon", 6)]
    {
        hits.is(&format!("figures=2 weapon={weapon} expertise=seasoned"), d6s(2 * points, 5));
    }
    for (expertise, needs) in [("green", 6), ("seasoned", 5), ("veteran", 4), ("elite", 4)] {
        hits.is(&format!("figures=3 expertise={expertise}"), d6s(3, needs));
        hits.is(&format!("figures=3 expertise={expertise} aimed=true"), d6s(3, needs - 1));
    }
    hits.is("figures=3 expertise=elite aimed=true --set aim_bonus=4", d6s(3, 2));
    hits.is("figures=3 expertise=green aimed=true --set aim_bonus=-2", d6s(3, 6));
}

#[test]
fn d10_volley() {
    let hits = field("d10_volley", "hits");
    hits.is("figures=16 needs=6", binomial(4, 0.5));
    hits.is("figures=15 needs=8", binomial(3, 0.3));
    hits.is("figures=3", binomial(0, 0.5));
    hits.is("figures=0 gunners=3 needs=10", binomial(3, 0.1));
    hits.is("figures=0 gunners=3 short_range=true needs=7", binomial(6, 0.4));
    hits.is("figures=8 short_range=true needs=7", binomial(2, 0.4));
}

#[test]
fn stand_fire() {
    let hits = field("stand_fire rate_of_fire=3", "hits");
    hits.is("", d6s(3, 4));
    hits.is("quality=good", d6s(3, 3));
    hits.is("quality=excellent", d6s(4, 3));
    hits.is("range=short", d6s(3, 3));
    hits.is("range=long", d6s(3, 5));
    hits.is("suppressed=true", d6s(3, 5));
    hits.is("overwatch=true", d6s(3, 5));
    hits.is("suppressed=true overwatch=true", d6s(3, 5));
    hits.is("anti_infantry=2", d6s(3, 2));
    hits.is("quality=good range=short anti_infantry=3", d6s(3, 1));
    hits.is("range=long suppressed=true anti_infantry=-2", d6s(3, 7));
}

#[test]
fn firepower() {
    let hits = field("firepower", "hits");
    hits.is("", d6s(5, 5));
    hits.refuses("distance=4", "out of range");
    hits.is("firepower=3 range=24 distance=24 spotter_distance=6", d6s(3, 5));
    hits.refuses("spotter_distance=7", "spotter is too far");
    hits.is("spotter_distance=12 outpost=true", d6s(5, 5));
    hits.refuses("spotter_distance=13 outpost=true", "spotter is too far");
}

#[test]
fn ancient_missiles() {
    let dps = field("ancient_missiles bases=5", "dps");
    dps.is("bowmen=true distance=4", d6s(10, 6));
    dps.is("bowmen=true distance=5", d6s(5, 6));
    dps.is("bowmen=true distance=8", d6s(5, 6));
    dps.refuses("bowmen=true distance=9", "out of range");
    dps.is("bowmen=false distance=4", d6s(5, 6));
    dps.refuses("bowmen=false distance=5", "out of range");
    for halved in
        ["target=light_infantry", "target=cataphracts", "target=heavy_infantry_front", "cover=true"]
    {
        dps.is(&format!("distance=8 {halved}"), d6s(3, 6));
    }
    dps.is("distance=8 target=cataphracts cover=true", d6s(3, 6));
    dps.is("distance=4 cover=true dps=2", d6s(3, 6));
    dps.is("distance=8 dps=9", d6s(1, 6));
}

#[test]
fn company_fire() {
    let dps = field("company_fire companies=9", "dps");
    dps.is("", d6s(9, 6));
    dps.is("dps=2", d6s(7, 6));
    dps.is("dps=10", d6s(0, 6));
    dps.is("target=artillery", d6s(5, 6));
    dps.is("target=skirmishers", d6s(5, 6));
    dps.is("fieldworks=true", d6s(5, 6));
    dps.is("target=artillery fieldworks=true", d6s(3, 6));
    dps.is("dps=3 target=artillery", d6s(3, 6));
    // A 6, or a 5 and then 4+: 1/6 + 1/12.
    dps.is("skirmishers=true moved=true", binomial(9, 0.25));
    dps.refuses("moved=true", "only skirmishers");
    dps.is("distance=8", d6s(9, 6));
    dps.refuses("distance=9", "out of range");
    dps.is("distance=10 rifles=true", d6s(9, 6));
    dps.refuses("distance=11 rifles=true", "out of range");
}

#[test]
fn shoot_value() {
    let successes = field("shoot_value shoot=5 salvo_defence=5 artillery_defence=3", "successes");
    for (weapon, range, needs, reacting) in [
        ("pistol", 4, 5, 7),
        ("arquebus", 8, 5, 7),
        ("musket", 12, 5, 7),
        ("light_gun", 18, 3, 5),
        ("medium_gun", 24, 3, 5),
        ("heavy_gun", 36, 3, 5),
    ] {
        successes.is(&format!("weapon={weapon} distance={range}"), d6s(5, needs));
        successes.refuses(&format!("weapon={weapon} distance={}", range + 1), "out of range");
        successes.is(&format!("weapon={weapon} reaction=true"), d6s(reacting, needs));
    }
    successes.is("weapon=musket ready=true", d6s(3, 5));
    successes.is("weapon=musket ready=true reaction=true", d6s(5, 5));
    successes.is("weapon=light_gun ready=true reaction=true", d6s(3, 3));
}

#[test]
fn formation_fire() {
    let kills = field("formation_fire", "kills");
    kills.is("figures=12 weapon=breech_loader", d6s(4, 4));
    kills.is("figures=13 weapon=breech_loader", d6s(5, 4));
    kills.is("figures=12 weapon=muzzle_loader", d6s(2, 4));
    kills.is("figures=13 weapon=muzzle_loader", d6s(3, 4));
    kills.is("figures=2 weapon=mitrailleuse", d6s(6, 4));
    kills.is("figures=13 protected=true", d6s(3, 4));
    kills.is("figures=12 distance=12", d6s(4, 4));
    kills.refuses("distance=13", "we lack the rules");
    for (target, needs) in [
        ("skirmishers", 5),
        ("artillery", 5),
        ("line", 4),
        ("deep_column", 3),
        ("column", 2),
        ("cavalry_column", 1),
    ] {
        kills.is(&format!("figures=9 target={target}"), d6s(3, needs));
    }
}

#[test]
fn modified_pool() {
    let hits = field("modified_pool.shoot dice=9", "hits");
    hits.is("", d6s(9, 3));
    for help in ["point_blank", "dense_target", "sharpshooters"] {
        hits.is(&format!("{help}=true"), d6s(9, 2));
    }
    for hindrance in ["moved", "long_range", "cover", "obscured"] {
        hits.is(&format!("{hindrance}=true"), d6s(9, 4));
    }
    hits.is("point_blank=true dense_target=true sharpshooters=true", d6s(9, 2));
    hits.is("point_blank=true dense_target=true cover=true", d6s(9, 2));
    hits.is("moved=true long_range=true cover=true", d6s(9, 6));
    hits.is("moved=true long_range=true cover=true obscured=true", d6s(5, 6));
    hits.is("shaken=true", d6s(5, 3));
    hits.is("moved=true long_range=true cover=true obscured=true shaken=true", d6s(3, 6));
}

#[test]
fn modified_pool_in_version_4_4() {
    let hits = field("modified_pool.shoot_v44", "hits");
    hits.is("dice=5", d6s(5, 4));
    hits.is("dice=5 march_column=true", d6s(9, 4));
    hits.is("dice=5 cover=true", d6s(3, 4));
    hits.is("dice=3 cover=true", d6s(2, 4));
    hits.is("dice=1 march_column=true cover=true", d6s(3, 4));
}

#[test]
fn broadside() {
    let hits = field("broadside gunnery=5", "hits");
    hits.is("", d6s(5, 5));
    hits.is("range_deduction=2", d6s(3, 5));
    hits.is("rake=bow", d6s(6, 5));
    hits.is("rake=stern", d6s(7, 5));
    hits.is("nation=british", d6s(6, 5));
    hits.is("nation=spanish", d6s(4, 5));
    hits.is("first_shot=true", d6s(6, 5));
    hits.is("rake=stern nation=british first_shot=true", d6s(9, 5));
    hits.is("range_deduction=5 nation=spanish", d6s(0, 5));
    hits.is("range_deduction=6 rake=stern", d6s(1, 5));
    hits.is("random_shot=true rake=stern nation=british first_shot=true", d6s(1, 6));
    hits.is("random_shot=true range_deduction=9", d6s(1, 6));
}

#[test]
fn colonial() {
    let [kills, disorder] = ["kills", "disorder"].map(|name| field("colonial stands=2", name));
    // The faces that kill, and those that only disorder.
    for (firer, dice, killing, disordering) in [
        ("mahdist", 4, 1.0, 2.0),
        ("imperial", 4, 2.0, 1.0),
        ("formed_british", 6, 2.0, 1.0),
        ("machine_gun", 8, 2.0, 1.0),
    ] {
        kills.is(&format!("firer={firer}"), binomial(dice, killing / 6.0));
        kills.is(&format!("firer={firer} close_range=true"), binomial(2 * dice, killing / 6.0));
        disorder.is(&format!("firer={firer}"), binomial(dice, disordering / 6.0));
    }
    kills.chance("firer=imperial", "kills + disorder == 4", 1.0 / 16.0);
    disorder.is("firer=mahdist close_range=true", binomial(8, 2.0 / 6.0));
    disorder.is("firer=imperial --set imperial_kill_needs=3", binomial(0, 0.0));
}
