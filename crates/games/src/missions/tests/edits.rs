use sandtable_engine::Edit;

use super::rig::*;

fn setting(key: &str, value: i64) -> Edit {
    Edit::SetCounter { key: key.to_owned(), value }
}

fn lifting(thing: Thing, to: Point) -> Edit {
    Edit::Move { piece: thing.id(), to: to.into() }
}

#[test]
fn the_game_master_corrects_force_morale_and_points_and_zero_still_loses() {
    let mut rig = Rig::battle(1);
    rig.0.edit(&setting("morale.defender", 2)).unwrap();
    rig.0.edit(&setting("points.attacker", 4)).unwrap();
    assert_eq!(
        (rig.morale(), rig.points(), rig.now().jump_offs(Defender).count()),
        ([8, 2], [4, 0], 3)
    );
    rig.0.edit(&setting("morale.defender", 0)).unwrap();
    assert_eq!(rig.result(), Some(("attacker_minor", vec![1, 0])));
}

#[test]
fn he_can_put_back_a_lost_jump_off_point() {
    let (mut rig, point) = (Rig::battle(1), Thing::JumpOff(Attacker, 1));
    rig.0.edit(&Edit::Remove { piece: point.id() }).unwrap();
    assert_eq!(rig.place(point), None);
    rig.0.edit(&Edit::Restore { piece: point.id(), at: at(5, 5).into() }).unwrap();
    assert_eq!(rig.place(point), Some(at(5, 5)));
}

#[test]
fn he_cannot_make_a_position_that_the_rules_forbid() {
    for (number, step, edit, why) in [
        (1, Step::Patrol, lifting(Thing::Marker(Attacker, 0), at(1, 20)), "breaks the chain"),
        (1, Step::Patrol, setting("morale.attacker", 0), "from 1 to 99"),
        (1, Step::Battle, setting("dice.attacker", 3), "follow from Force Morale"),
        (
            2,
            Step::Battle,
            lifting(Thing::JumpOff(Defender, 0), at(9, 47)),
            "behind its side's line",
        ),
        (3, Step::Battle, lifting(Thing::Objective(0), at(9, 9)), "outside the mission's zone"),
        (3, Step::Battle, Edit::Remove { piece: Thing::Objective(0).id() }, "Move it instead"),
    ] {
        has(&Rig::at(&mission(number, &[]), step).0.edit(&edit).unwrap_err().to_string(), why);
    }
}
