//! Step 6: Mano-a-Mano.

use sandtable_engine::PieceId;
use sandtable_table::Place;

use super::rig::*;

type Pair = (Rig, PieceId, PieceId);

/// How much the Texian adds, less what the Mexican does, found by trying every die against a 3.
#[track_caller]
fn texian_edge(position: impl Fn() -> Pair) -> i64 {
    let ends = [1, 2, 3, 4, 5, 6].map(|die| {
        let (mut rig, texian, mexican) = position();
        rig.script("melee", &[3, die]).end_turn();
        (rig.lives(texian), rig.lives(mexican))
    });
    let draw = ends.iter().position(|&end| end == (true, true)).expect("a draw");
    assert!(ends[..draw].iter().all(|&end| end == (true, false)), "{ends:?}");
    assert!(ends[draw + 1..].iter().all(|&end| end == (false, true)), "{ends:?}");
    draw as i64 + 1 - 3
}

fn in_the_open(texian: Rank, mexican: Rank) -> Pair {
    let mut rig = Rig::new();
    let (texian, mexican) =
        (rig.put(texian, NORTH, at(30, 42)), rig.put(mexican, COS, at(30.5, 42)));
    (rig, texian, mexican)
}

/// A Mexican comes from the field, by the way in, at a Texian who stands at `post`.
fn storming(kind: &str, post: Place) -> Pair {
    let mut rig = Rig::entered_by(kind, 0.5);
    rig.breach(WAY_IN);
    let (texian, mexican) = (rig.put(Texian, NORTH, post), rig.put(Regular, COS, at(17, 22)));
    rig.script("column_move", &[6, 6, 6]).order(MexicanMove, COS, [go(&[mexican], at(30, 22))]);
    (rig, texian, mexican)
}

/// One Texian with Mexicans all round him.
fn surrounded(enemies: usize) -> (Rig, PieceId, Vec<PieceId>) {
    let mut rig = Rig::new();
    let texian = rig.put(Texian, NORTH, at(30, 42));
    let enemies = rig.crowd(enemies, Regular, COS, at(30, 42));
    (rig, texian, enemies)
}

/// The Texian's and the Mexican's bonus in each bout so far.
fn bonuses(rig: &Rig) -> Vec<[i64; 2]> {
    rig.throws("melee").iter().map(|throw| [throw.args[0], throw.args[1]]).collect()
}

#[test]
fn each_rolls_a_die_and_the_lower_is_killed() {
    assert_eq!(texian_edge(|| in_the_open(Texian, Regular)), 0);
    assert_eq!(texian_edge(|| in_the_open(Tennessean, Regular)), 0);
}

#[test]
fn hero_officer_or_sapper_adds_one() {
    assert_eq!(texian_edge(|| in_the_open(Texian, Officer)), -1);
    assert_eq!(texian_edge(|| in_the_open(Texian, Sapper)), -1);
    for hero in [TRAVIS, BOWIE, CROCKETT] {
        let position = || {
            let mut rig = Rig::new();
            let mexican = rig.put(Regular, COS, at(30.5, 42));
            rig.place(hero, at(30, 42));
            (rig, hero, mexican)
        };
        assert_eq!(texian_edge(position), 1);
    }
}

#[test]
fn on_a_draw_they_stay_engaged_until_next_turn() {
    let (mut rig, texian, mexican) = in_the_open(Texian, Regular);
    assert_eq!(rig.script("melee", &[4, 4]).end_turn().throws("melee").len(), 1);
    assert!(!rig.allows(TexianMove, NORTH, [go(&[texian], at(25, 42))]));
    assert!(!rig.script("melee", &[5, 4]).end_turn().lives(mexican));
    assert!(rig.allows(TexianMove, NORTH, [go(&[texian], at(25, 42))]));
}

#[test]
fn men_a_base_apart_do_not_fight() {
    let (mut rig, _, mexican) = in_the_open(Texian, Regular);
    rig.place(mexican, at(31, 42));
    assert_eq!(rig.end_turn().throws("melee"), []);
}

#[test]
fn outnumbering_adds_one() {
    let (mut rig, texian, _) = surrounded(2);
    assert!(rig.script("melee", &[4, 3]).script("melee", &[4, 3]).end_turn().lives(texian));
    assert_eq!(rig.metric("mexican_dead"), 0);
    assert!(!rig.script("melee", &[4, 4]).end_turn().lives(texian));
}

#[test]
fn texians_who_outnumber_add_one_too() {
    let mut rig = Rig::new();
    let mexican = rig.put(Regular, COS, at(30, 42));
    rig.crowd(3, Texian, NORTH, at(30, 42));
    rig.script("melee", &[3, 4]).script("melee", &[4, 4]).end_turn();
    assert_eq!((rig.lives(mexican), rig.metric("texian_dead")), (false, 0));
}

#[test]
fn outnumbered_figure_fights_each_enemy_in_turn() {
    let (mut rig, texian, enemies) = surrounded(3);
    rig.script("melee", &[6, 1]).script("melee", &[6, 1]).script("melee", &[6, 1]).end_turn();
    assert_eq!((rig.lives(texian), rig.dead(&enemies)), (true, 3));
    assert_eq!(bonuses(&rig), [[0, 1], [0, 1], [0, 0]], "the last is left alone with him");
}

#[test]
fn outnumbered_figure_who_is_killed_fights_no_more() {
    let (mut rig, texian, enemies) = surrounded(3);
    rig.script("melee", &[6, 1]).script("melee", &[1, 6]).end_turn();
    assert_eq!((rig.lives(texian), rig.dead(&enemies), bonuses(&rig).len()), (false, 1, 2));
}

#[test]
fn three_on_one_at_most() {
    let (mut rig, ..) = surrounded(8);
    assert_eq!(bonuses(rig.end_turn()), [[0, 1]; 3]);
}

#[test]
fn attackers_spread_evenly() {
    for (attackers, bonus) in [(2, 0), (4, 1)] {
        let mut rig = Rig::new();
        // Every Mexican touches both Texians.
        let texians = [42.0, 42.5].map(|y| rig.put(Texian, NORTH, at(30, y)));
        for (x, y) in
            [(29.5, 42.0), (30.5, 42.0), (29.5, 42.5), (30.5, 42.5)].into_iter().take(attackers)
        {
            rig.put(Regular, COS, at(x, y));
        }
        assert_eq!(bonuses(rig.end_turn()), vec![[0, bonus]; attackers]);
        assert_eq!(
            rig.script("melee", &[1, 6]).script("melee", &[1, 6]).end_turn().dead(&texians),
            2
        );
    }
}

#[test]
fn defending_cover_adds_one() {
    for kind in ["window", "door", "gate", "breach", "unfinished_wall"] {
        assert_eq!(texian_edge(|| storming(kind, at(21, 22))), 1, "blocking a {kind}");
    }
    assert_eq!(texian_edge(|| storming("door", at(21.5, 22))), 1, "just inside a door");
}

#[test]
fn wall_top_is_cover_against_a_man_who_comes_by_ladder() {
    for post in [top(24, 10), top(24, 10.5)] {
        let position = || {
            let mut rig = Rig::new();
            let (texian, mexican) =
                (rig.put(Texian, NORTH, post), rig.put(Regular, COS, at(24, 9)));
            rig.script("place_ladder", &[6, 1]).order(
                MexicanMove,
                COS,
                [go(&[mexican], top(24, 10))],
            );
            (rig, texian, mexican)
        };
        assert_eq!(texian_edge(position), 1);
    }
}

#[test]
fn cover_holds_within_two_inches_of_the_entry() {
    assert_eq!(texian_edge(|| storming("breach", at(23.5, 22))), 1);
    assert_eq!(texian_edge(|| storming("breach", at(24, 22))), 0);
}

#[test]
fn stairs_give_no_cover() {
    let mut rig = Rig::new();
    rig.column(COS).ladders = 0;
    rig.put(Texian, NORTH, top(28, 10));
    let mexican = rig.put(Regular, COS, at(28, 13));
    assert_eq!(bonuses(rig.march([6, 6, 6], &[mexican], top(28, 10))), [[0, 0]]);
}

#[test]
fn cover_lasts_through_draws() {
    let (mut rig, ..) = storming("door", at(21.5, 22));
    assert_eq!(bonuses(rig.end_turn().end_turn().end_turn()), [[1, 0]; 3]);
}

#[test]
fn cover_does_not_count_against_a_man_who_was_already_inside() {
    let (mut rig, _, mexican) = storming("door", at(21.5, 22));
    rig.script("melee", &[1, 6]).end_turn();
    rig.put(Texian, NORTH, at(22.5, 22));
    assert_eq!(bonuses(rig.march([1, 1, 1], &[mexican], at(30, 22))), [[1, 0], [0, 0]]);
}

#[test]
fn bonuses_add_up() {
    let mut rig = Rig::entered_by("breach", 1.0);
    rig.place(TRAVIS, at(21.5, 22));
    let men = [rig.put(Officer, COS, at(18, 22)), rig.put(Sapper, COS, at(17, 22))];
    assert_eq!(bonuses(rig.march([6, 6, 6], &men, at(21.5, 22))), [[2, 2]; 2]);
}

#[test]
fn man_who_came_over_gives_cover_to_a_texian_who_reacts_but_not_a_turn_later() {
    for (step, cover) in [(ReactionMove, 1), (TexianMove, 0)] {
        let mut rig = Rig::entered_by("breach", 1.0);
        let (texian, mexican) =
            (rig.put(Texian, NORTH, at(24, 22)), rig.put(Regular, COS, at(19, 22)));
        rig.order(SplitDice, NORTH, [keep(2)]).order(
            MexicanMove,
            COS,
            [go(&[mexican], at(21.5, 22))],
        );
        if step == TexianMove {
            rig.end_turn();
        }
        assert_eq!(
            bonuses(rig.order(step, NORTH, [go(&[texian], at(22, 22))]).end_turn()),
            [[cover, 0]]
        );
    }
}

#[test]
fn cover_is_lost_once_the_man_who_came_over_has_won_a_bout() {
    let (mut rig, ..) = storming("door", at(21.5, 22));
    rig.put(Texian, NORTH, at(21.5, 22.5));
    rig.script("melee", &[1, 6]).end_turn().end_turn();
    assert_eq!(bonuses(&rig), [[2, 0], [1, 0], [0, 0]]);
}

#[test]
fn texian_who_falls_back_through_a_door_has_cover_against_whoever_follows() {
    let mut rig = Rig::new();
    rig.breach(STORE_DOOR);
    let (texian, mexican) = (rig.put(Texian, NORTH, at(33, 20)), rig.put(Regular, COS, at(28, 20)));
    rig.order(TexianMove, NORTH, [go(&[texian], at(36.5, 20))]);
    assert_eq!(bonuses(rig.march([6, 6, 6], &[mexican], at(38, 20))), [[1, 0]]);
}

/// Two Texians face two Mexicans, and each man touches both of his enemies.
fn two_on_two() -> (Rig, [PieceId; 2], [PieceId; 2]) {
    let mut rig = Rig::new();
    let texians = [rig.place(TRAVIS, at(30, 42)), rig.put(Texian, NORTH, at(30, 42.5))];
    let mexicans = [rig.put(Officer, COS, at(30.5, 42)), rig.put(Regular, COS, at(30.5, 42.5))];
    (rig, texians, mexicans)
}

#[test]
fn either_player_may_say_who_fights_whom() {
    for (enemy, bouts) in [(0, [[1, 1], [0, 0]]), (1, [[1, 0], [0, 1]])] {
        let (mut rig, texians, mexicans) = two_on_two();
        rig.order(Melee, NORTH, [shoot(&texians[..1], mexicans[enemy])]);
        assert_eq!(bonuses(rig.end_turn()), bouts);
        let (mut rig, texians, mexicans) = two_on_two();
        rig.order(Melee, COS, [shoot(&mexicans[..1], texians[enemy])]);
        assert_eq!(bonuses(rig.end_turn()), bouts);
    }
}

#[test]
fn men_spread_evenly_whatever_their_player_wishes() {
    let (mut rig, texians, mexicans) = two_on_two();
    rig.order(Melee, COS, [shoot(&mexicans, texians[1])]);
    assert_eq!(bonuses(rig.end_turn()), [[1, 0], [0, 1]]);
}

#[test]
fn man_cannot_be_set_on_an_enemy_whom_he_does_not_touch() {
    let (mut rig, _, mexicans) = two_on_two();
    let far = rig.put(Texian, NORTH, at(34, 42));
    assert!(rig.refusal(Melee, COS, [shoot(&mexicans[..1], far)]).contains("not in a melee with"));
}

#[test]
fn nobody_is_asked_to_pair_men_who_have_no_choice() {
    let (mut rig, ..) = in_the_open(Texian, Regular);
    assert!(!rig.is_asked(Melee, COS));
}

#[test]
fn preview_of_a_charge_gives_the_odds_of_its_bouts() {
    let mut rig = Rig::new();
    rig.place(TRAVIS, at(30, 42));
    let mexican = rig.put(Regular, COS, at(32, 42));
    assert_eq!(
        rig.remarks(MexicanMove, COS, [go(&[mexican], at(30, 42))]),
        "1 bout of Texian +1 against Mexican +0: the Texian dies 28% of the time, and the Mexican 58%."
    );
}
