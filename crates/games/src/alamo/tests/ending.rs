//! Flags, the end of the game, and who has won.

use sandtable_engine::{Act, Game, Play, Seat};

use super::rig::*;

const EVERYONE: [Seat; 6] = [NORTH, SOUTH, COS, DUQUE, ROMERO, MORALES];

/// Every flag is about to fall to Cos, and no Hero lives.
fn last_turn() -> Rig {
    let mut rig = Rig::new();
    for x in [22, 25, 28, 31, 34] {
        rig.put(Regular, COS, at(x, 28));
    }
    [TRAVIS, BOWIE, CROCKETT].into_iter().for_each(|hero| rig.kill(hero));
    rig
}

fn ending(rig: &mut Rig) -> Option<String> {
    let kind = rig.end_turn().game.outcome()?.kind;
    Some(rig.alamo().about().outcomes[kind].key.clone())
}

fn winners(rig: &Rig) -> Vec<Seat> {
    rig.game.outcome().unwrap().winners
}

fn idle(rig: &mut Rig, turns: usize) -> &mut Rig {
    for _ in 0..turns {
        assert_eq!(ending(rig), None);
    }
    rig
}

fn vote(rig: &mut Rig, seats: &[Seat], option: &str) {
    for &seat in seats {
        rig.order(Parley, seat, [Act::choose("stalemate", option)]);
    }
}

#[test]
fn game_ends_when_five_flags_have_fallen_and_no_hero_lives() {
    assert_eq!(ending(&mut last_turn()).as_deref(), Some("texian_defeat"));
}

#[test]
fn play_goes_on_while_a_flag_stands() {
    for x in [22, 25, 28, 31, 34] {
        let mut rig = last_turn();
        let holder = rig.put(Texian, NORTH, at(x, 27));
        idle(&mut rig, 2).kill(holder);
        assert!(ending(&mut rig).is_some());
    }
}

#[test]
fn play_goes_on_while_a_hero_lives() {
    for hero in [TRAVIS, BOWIE, CROCKETT] {
        let mut rig = last_turn();
        rig.place(hero, at(30, 42));
        idle(&mut rig, 2).put(Regular, COS, at(30.5, 42));
        assert!(ending(rig.script("melee", &[1, 6])).is_some());
    }
}

#[test]
fn play_goes_on_while_bowie_lies_hidden() {
    let mut rig = last_turn();
    rig.battle().figures[BOWIE.index()].stand = Stand::Hidden;
    assert_eq!(ending(&mut rig), None);
}

#[test]
fn texians_win_a_minor_victory_at_50_markers_in_all_and_a_major_at_75() {
    let results =
        [(49, "texian_defeat"), (50, "texian_minor"), (74, "texian_minor"), (75, "texian_major")];
    for (markers, result) in results {
        let mut rig = last_turn();
        for (seat, share) in [(COS, 10), (DUQUE, 12), (ROMERO, 14), (MORALES, markers - 36)] {
            rig.column(seat).markers = share;
        }
        assert_eq!(ending(&mut rig).as_deref(), Some(result));
        assert_eq!(winners(&rig), if markers < 50 { &[COS][..] } else { &[NORTH, SOUTH, COS] });
    }
}

#[test]
fn last_turn_is_finished_markers_included() {
    let mut rig = last_turn();
    rig.column(DUQUE).markers = 49;
    rig.bury(15, Regular, ROMERO);
    rig.bury(1, Officer, ROMERO);
    assert_eq!(ending(&mut rig).as_deref(), Some("texian_minor"));
}

#[test]
fn column_scores_a_point_for_each_flag_and_each_hero() {
    let mut rig = Rig::new();
    rig.put(Regular, COS, at(22, 28));
    rig.put(Regular, COS, at(25, 28));
    rig.place(TRAVIS, at(50, 42));
    rig.put(Regular, DUQUE, at(50.5, 42));
    rig.place(CROCKETT, at(20, 42));
    let firers = rig.crowd(10, Regular, ROMERO, at(28, 42));
    rig.put(Texian, NORTH, at(60, 30));
    rig.put(Regular, MORALES, at(60.5, 30));
    rig.script("musket", &[6]).script("melee", &[1, 6]).script("melee", &[1, 6]);
    rig.order(MexicanFire, ROMERO, [shoot(&firers, CROCKETT)]).end_turn().end_turn();
    let points = ["vp.cos", "vp.duque", "vp.romero", "vp.morales"].map(|key| rig.metric(key));
    assert_eq!((points, rig.metric("texian_dead")), ([2, 1, 1, 0], 3));
}

#[test]
fn hero_killed_by_his_friends_scores_for_nobody() {
    let mut rig = Rig::new();
    rig.place(TRAVIS, at(30, 42));
    let (firer, enemy) = (rig.put(Texian, NORTH, at(22, 42)), rig.put(Regular, COS, at(30.5, 42)));
    rig.script("musket", &[1]).order(TexianFire, NORTH, [shoot(&[firer], enemy)]).end_turn();
    assert_eq!((rig.lives(TRAVIS), rig.metric("vp.cos")), (false, 0));
}

#[test]
fn highest_column_wins_and_ties_are_split_by_fewer_markers_and_then_shared() {
    // Cos ends with 5 points and 3 markers.
    for (points, markers, best) in
        [(6, 9, &[DUQUE][..]), (4, 0, &[COS]), (5, 2, &[DUQUE]), (5, 3, &[COS, DUQUE])]
    {
        let mut rig = last_turn();
        rig.column(COS).markers = 3;
        rig.column(DUQUE).points = points;
        rig.column(DUQUE).markers = markers;
        assert_eq!(winners(rig.end_turn()), best);
    }
}

#[test]
fn flag_falls_for_good_to_the_column_with_most_men_at_it() {
    let mut rig = Rig::new();
    rig.put(Regular, COS, at(28, 28));
    let takers = rig.crowd(2, Regular, DUQUE, at(28, 28));
    rig.crowd(5, Regular, COS, at(28, 25));
    rig.end_turn();
    takers.into_iter().for_each(|man| rig.kill(man));
    rig.end_turn().put(Texian, NORTH, at(28, 29));
    assert_eq!(rig.end_turn().battle().flags, [None, None, Some(DUQUE), None, None]);
    assert_eq!((rig.metric("vp.cos"), rig.metric("vp.duque")), (0, 1));
}

#[test]
fn flag_stands_while_a_texian_is_within_an_inch() {
    for (y, points) in [(27.0, 0), (26.5, 1)] {
        let mut rig = Rig::new();
        rig.put(Regular, COS, at(28, 28.5));
        rig.put(Texian, NORTH, at(28, y));
        assert_eq!(rig.end_turn().metric("vp.cos"), points);
    }
}

#[test]
fn flag_falls_after_the_melee() {
    let mut rig = Rig::new();
    rig.put(Regular, COS, at(28, 28.5));
    rig.put(Texian, NORTH, at(28, 28));
    assert_eq!(rig.script("melee", &[1, 6]).end_turn().metric("vp.cos"), 1);
}

#[test]
fn after_five_quiet_turns_the_players_may_stop_if_all_agree() {
    let mut rig = Rig::new();
    assert!(!idle(&mut rig, 3).is_asked(Parley, NORTH));
    rig.end_turn();
    vote(&mut rig, &EVERYONE[..5], "stop");
    vote(&mut rig, &EVERYONE[5..], "play_on");
    vote(idle(&mut rig, 1), &EVERYONE, "stop");
    assert_eq!(ending(&mut rig).as_deref(), Some("assault_failed"));
}

#[test]
fn kill_flag_battering_or_reserve_roll_starts_the_quiet_turns_again() {
    let stirs: [fn(&mut Rig); 4] = [
        |rig| {
            rig.put(Texian, NORTH, at(30, 42));
            rig.put(Regular, COS, at(30.5, 42));
            rig.script("melee", &[6, 1]).end_turn();
        },
        |rig| {
            rig.put(Regular, COS, at(28, 28));
            rig.end_turn();
        },
        |rig| {
            let men = rig.crowd(4, Regular, COS, at(19.5, 22));
            rig.script("batter", &[1]).end_turn().kill(men[0]);
        },
        |rig| {
            rig.column(COS).markers = 18;
            rig.bury(30, Regular, COS);
            rig.bury(2, Officer, COS);
            rig.script("reserves", &[6]).end_turn();
        },
    ];
    for stir in stirs {
        let mut rig = Rig::new();
        stir(idle(&mut rig, 3));
        assert!(!idle(&mut rig, 3).is_asked(Parley, NORTH));
        assert!(rig.end_turn().is_asked(Parley, NORTH));
    }
}

#[test]
fn bots_stop_after_twenty_quiet_turns() {
    let mut rig = Rig::new();
    for turn in [19, 20] {
        idle(&mut rig, if turn == 19 { 18 } else { 1 }).is_asked(Parley, COS);
        let option = if turn == 20 { "stop" } else { "play_on" };
        assert_eq!(rig.game.suggest(COS, 0).unwrap().acts, [Act::choose("stalemate", option)]);
    }
}

#[test]
fn markers_still_decide_a_texian_victory_when_the_assault_is_called_off() {
    for (markers, result) in [(49, "assault_failed"), (50, "texian_minor"), (75, "texian_major")] {
        let mut rig = Rig::new();
        rig.column(COS).markers = markers;
        vote(idle(&mut rig, 4), &EVERYONE, "stop");
        assert_eq!(ending(&mut rig).as_deref(), Some(result));
    }
}
