//! Systems with caps, saves or a further throw.

use super::{Odds, binomial, d6s, field, mapped, then};

#[test]
fn team_fire() {
    let [hits, teams_hit, fire_points] =
        ["hits", "teams_hit", "fire_points"].map(|name| field("team_fire rate_of_fire=5", name));
    hits.is("", d6s(5, 4));
    hits.is("concealed=true", d6s(5, 5));
    hits.is("long_range=true", d6s(5, 5));
    hits.is("concealed=true long_range=true", d6s(5, 6));
    let at_most = |teams: i64, each: i64| mapped(&d6s(5, 4), |hits| hits.min(teams) * each);
    teams_hit.is("teams=2 small_teams=0", at_most(2, 1));
    teams_hit.is("teams=2 small_teams=1", at_most(3, 1));
    teams_hit.is("teams=0 small_teams=1", at_most(1, 1));
    teams_hit.refuses("teams=0 small_teams=0", "no team to fire at");
    fire_points.is("teams=2 firepower=3", at_most(2, 3));
    hits.is("teams=1 vehicle=true", d6s(5, 4));
    teams_hit.is("teams=2 vehicle=true", at_most(2, 1));
    fire_points.is("teams=2 firepower=3 vehicle=true", at_most(0, 0));
}

fn sixes_up_to(dice: i64, most: i64) -> Odds {
    mapped(&d6s(dice, 6), |sixes| sixes.min(most))
}

#[test]
fn gunfight_deliberate_fire() {
    let hits = field("gunfight.shoot", "hits");
    hits.is("dice=4", sixes_up_to(4, 1));
    hits.is("dice=2 weapon=pistol aimed=true", sixes_up_to(6, 1));
    for rifle in ["muzzle_loader", "breech_loader", "repeater"] {
        hits.is(&format!("dice=2 weapon={rifle} aimed=true"), sixes_up_to(8, 1));
    }
    hits.chance("dice=4", "out_of_ammo", 0.0);
    hits.refuses("citizen=true", "cannot fire deliberately");
}

#[test]
fn gunfight_blazing_away() {
    let hits = field("gunfight.shoot blazing=true", "hits");
    hits.is("dice=3 weapon=breech_loader", sixes_up_to(4, 1));
    hits.is("dice=3 weapon=repeater", sixes_up_to(5, 2));
    hits.is("dice=3 weapon=pistol citizen=true", sixes_up_to(6, 3));
    hits.refuses("weapon=muzzle_loader", "cannot blaze away");
    hits.refuses("aimed=true", "only deliberate fire");
    // Of two dice: both 1s, or a 1 beside a 2 to 5 either way round.
    hits.chance("dice=1 weapon=breech_loader", "out_of_ammo", 9.0 / 36.0);
    // Of three: two 1s and a 6 in any order.
    hits.chance("dice=1 weapon=repeater", "out_of_ammo and hits == 1", 3.0 / 216.0);
}

#[test]
fn gunfight_lucky_shot() {
    let hits = field("gunfight.shoot", "hits");
    // Two 6s in 15 ways, and three in one.
    let lucky = || binomial(1, 16.0 / 216.0);
    hits.is("dice=0", lucky());
    hits.is("dice=-4 weapon=pistol aimed=true", lucky());
    hits.is("dice=-3 weapon=pistol blazing=true", lucky());
    // With no 6, a 1 in 125 - 64 ways; with one 6, two 1s in three.
    hits.chance("dice=-3 weapon=pistol blazing=true", "out_of_ammo", 64.0 / 216.0);
    hits.is("dice=-2 weapon=pistol blazing=true", sixes_up_to(1, 1));
}

#[test]
fn gunfight_wound() {
    let wound = field("gunfight.wound", "effect");
    for (place, faces, row) in [
        ("head", 1, "ggffdd"),
        ("chest", 1, "gfffsd"),
        ("arms", 2, "gfffss"),
        ("belly", 1, "gffsdd"),
        ("legs", 1, "gfffss"),
    ] {
        for effect in ["graze", "flesh", "serious", "dead"] {
            let ways = faces * row.matches(&effect[..1]).count();
            wound.chance(
                "",
                &format!("place == {place} and effect == {effect}"),
                ways as f64 / 36.0,
            );
        }
    }
}

#[test]
fn hit_and_kill() {
    let [hits, kills] = ["hits", "kills"].map(|name| field("hit_and_kill bases=3", name));
    hits.is("", d6s(3, 4));
    hits.is("artillery=true canister=true", d6s(6, 4));
    hits.refuses("canister=true", "only artillery");
    hits.is("dense=true", d6s(3, 3));
    hits.is("enfilade=true", d6s(3, 3));
    hits.is("dense=true enfilade=true", d6s(3, 3));
    hits.is("cover=true", d6s(3, 4));
    hits.is("cover=true artillery=true", d6s(3, 5));
    hits.is("difficult_ground=true", d6s(3, 5));
    hits.is("difficult_ground=true artillery=true", d6s(3, 4));
    hits.is("skirmish=true dense=true", d6s(3, 6));
    hits.is("skirmish=true difficult_ground=true", d6s(3, 6));
    hits.is("cancelled=2", d6s(3, 4));
    kills.is("", binomial(3, 0.25));
    kills.is("cancelled=1", then(&d6s(3, 4), |hits| d6s((hits - 1).max(0), 4)));
    kills.chance("", "kills > hits", 0.0);
}

#[test]
fn pike_and_shot_dice() {
    let hits = field("pike_and_shot stands=2", "hits");
    hits.is("firer=foot", d6s(6, 5));
    hits.is("firer=foot firelocks=true", d6s(8, 5));
    hits.is("firer=foot shaken=true", d6s(4, 5));
    hits.is("firer=foot dense_target=true", d6s(6, 5));
    hits.is("firer=trotters", d6s(4, 5));
    hits.is("firer=trotters firelocks=true", d6s(6, 5));
    hits.is("firer=trotters shaken=true", d6s(2, 5));
    hits.is("firer=artillery", d6s(6, 4));
    hits.is("firer=artillery firelocks=true", d6s(6, 4));
    hits.is("firer=foot firelocks=true shaken=true", d6s(6, 5));
    hits.is("firer=artillery dense_target=true", d6s(8, 4));
    hits.is("firer=artillery shaken=true", d6s(4, 4));
    hits.is("firer=artillery shaken=true dense_target=true", d6s(4, 4));
}

#[test]
fn pike_and_shot_saves() {
    let unsaved = field("pike_and_shot stands=1", "unsaved");
    // The faces that save, at short, medium and long range.
    for (firer, hit, target, saving) in [
        ("foot", 1.0 / 3.0, "other", [0, 0, 0]),
        ("foot", 1.0 / 3.0, "cuirassiers", [0, 1, 2]),
        ("foot", 1.0 / 3.0, "horse", [0, 0, 1]),
        ("foot", 1.0 / 3.0, "artillery", [2, 2, 2]),
        ("foot", 1.0 / 3.0, "open_order", [0, 0, 0]),
        ("artillery", 0.5, "cuirassiers", [0, 1, 2]),
        ("artillery", 0.5, "open_order", [3, 3, 3]),
    ] {
        for (range, faces) in ["short", "medium", "long"].into_iter().zip(saving) {
            let through = hit * f64::from(6 - faces) / 6.0;
            unsaved
                .is(&format!("firer={firer} target={target} range={range}"), binomial(3, through));
        }
    }
}

#[test]
fn symbol_dice() {
    let wounds = field("symbol_dice", "wounds");
    // Five faces in eight threaten, and four in six fail to block.
    wounds.is("", binomial(5, 5.0 / 8.0 * 4.0 / 6.0));
    for (pool, hit_faces) in [("red=2 black=0", 5.0), ("black=2", 3.0), ("white=2 black=0", 1.0)] {
        for (surge, threats, criticals) in
            [("blank", 1.0, 1.0), ("hit", 2.0, 1.0), ("critical", 2.0, 2.0)]
        {
            let args = format!("{pool} attack_surge={surge}");
            wounds.is(&args, binomial(2, (hit_faces + threats) / 8.0 * 4.0 / 6.0));
            wounds.is(&format!("{args} cover=2"), binomial(2, criticals / 8.0 * 4.0 / 6.0));
        }
    }
    for (defence, surge, failing) in
        [("white", false, 5.0), ("red", false, 3.0), ("red", true, 2.0)]
    {
        let args = format!("defence={defence} defence_surge={surge}");
        wounds.is(&args, binomial(5, 5.0 / 8.0 * failing / 6.0));
    }
}

#[test]
fn symbol_dice_cover_cancels_hits_of_any_colour_once() {
    // In 512ths, for a red, a black and a white die with blank surges. Two threats are left by
    // three hits (15), two hits and a critical (23), a hit and two criticals (9), or two criticals
    // and a blank (12); three by three criticals (1); none by blanks (48) or by one hit (120 + 36 + 8).
    let threats = Odds::from(
        [(0, 212.0), (1, 240.0), (2, 59.0), (3, 1.0)].map(|(n, ways)| (n, ways / 512.0)),
    );
    let args = "red=1 black=1 white=1 attack_surge=blank cover=1 defence=red defence_surge=false";
    field("symbol_dice", "wounds").is(args, then(&threats, |threats| binomial(threats, 0.5)));
}

#[test]
fn pool_and_save() {
    let [hits, unsaved] = ["hits", "unsaved"].map(|name| field("pool_and_save", name));
    hits.is("", d6s(8, 3));
    unsaved.is("", binomial(8, 1.0 / 3.0));
    unsaved.is("dice=5 needs=5 save=6", binomial(5, 2.0 / 6.0 * 5.0 / 6.0));
    unsaved.is("dice=5 needs=5 save=7", d6s(5, 5));
    unsaved.chance("", "unsaved > hits", 0.0);
}

#[test]
fn retinue_losses() {
    let losses = field("retinue", "losses");
    let through = |hits: Odds, armour: i64| mapped(&hits, |hits| hits / armour);
    losses.is("", through(d6s(12, 5), 3));
    losses.is("half_strength=true", through(d6s(6, 5), 3));
    losses.is("long_range=true", through(d6s(12, 6), 3));
    losses.is("needs=6 long_range=true", through(d6s(12, 7), 3));
    losses.is("cover=true", through(d6s(12, 5), 4));
    losses.is("needs=4 armour=2", through(d6s(12, 4), 2));
}

#[test]
fn retinue_courage() {
    // Twelve certain hits on armour 6 are two losses, so 2d6 - 2 is set against courage.
    let state = field("retinue needs=1 armour=6", "state");
    state.chance("courage=5", "state == steady", 21.0 / 36.0);
    state.chance("courage=5", "state == battered", 14.0 / 36.0);
    state.chance("courage=5", "state == routed", 1.0 / 36.0);
    state.chance("courage=3", "state == steady", 30.0 / 36.0);
    state.chance("courage=5 earlier_losses=3", "state == steady", 6.0 / 36.0);
    state.chance("courage=5 earlier_losses=3", "state == routed", 10.0 / 36.0);
    field("retinue needs=7", "state").chance("earlier_losses=9", "state == steady", 1.0);
}
