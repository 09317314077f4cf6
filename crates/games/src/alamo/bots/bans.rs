//! What a playtest may forbid the bots, to learn what it is worth.

use sandtable_engine::{Act, Target, Term};

use super::styles::{Attacker, Defender};
use crate::alamo::Alamo;
use crate::alamo::View;
use crate::alamo::battle::{Step, enemy_of};

const REACT: &str = "react";
const TURN_GUNS: &str = "turn_guns";
const CHARGE: &str = "charge";
const FALL_BACK: &str = "fall_back";
const FIRE_INTO_MELEE: &str = "fire_into_melee";
const MUSTER: &str = "muster";
const HALT_TO_FIRE: &str = "halt_to_fire";
const MAN_GUNS: &str = "man_guns";

pub(crate) fn actions() -> Vec<Term> {
    vec![
        Term::new(REACT, "the Texian reaction move"),
        Term::new(TURN_GUNS, "turning Texian guns"),
        Term::new(CHARGE, "Texian charges"),
        Term::new(FALL_BACK, "falling back from the walls"),
        Term::new(FIRE_INTO_MELEE, "firing into a melee"),
        Term::new(MUSTER, "gathering the columns out of range"),
        Term::new(HALT_TO_FIRE, "halting regulars to fire"),
        Term::new(MAN_GUNS, "sending Mexicans to man guns"),
    ]
}

impl Defender {
    pub(super) fn obeying(mut self, view: &View) -> Self {
        if view.is_banned(REACT) {
            self.reaction_quarters = 0;
        }
        if view.is_banned(CHARGE) {
            self.charges_at = i64::MAX;
        }
        self.turns_guns &= !view.is_banned(TURN_GUNS);
        if view.is_banned(FALL_BACK) { self.without_falling_back() } else { self }
    }
}

impl Attacker {
    pub(super) fn obeying(mut self, view: &View) -> Self {
        if view.is_banned(MUSTER) {
            self.musters_below = 0;
        }
        if view.is_banned(HALT_TO_FIRE) {
            (self.fires_behind, self.stormers) = (usize::MAX, usize::MAX);
        }
        self.mans_guns &= !view.is_banned(MAN_GUNS);
        self
    }
}

/// What a friend is worth when firing into a melee, if that is usually so many enemies.
pub(super) fn friend_worth(view: &View, usual: i64) -> Option<i64> {
    (!view.is_banned(FIRE_INTO_MELEE)).then_some(usual)
}

/// Only what an order shows can be told from it: the rest are reasons for moving, and the `random`
/// bot has none.
pub(crate) fn is_broken_by(alamo: &Alamo, view: &View, acts: &[Act]) -> bool {
    let (battle, step) = (view.open, view.open.step);
    acts.iter().any(|act| match *act {
        Act::Number { value, .. } => value > 0 && view.is_banned(REACT),
        Act::Move { ref pieces, facing, .. } if step != Step::MexicanMove => {
            let turns = facing.is_some() && pieces.iter().any(|&it| battle.gun_of(it).is_some());
            (turns && view.is_banned(TURN_GUNS))
                || (step == Step::ReactionMove && view.is_banned(REACT))
        }
        Act::Target { target: Target::Piece(id), .. } if step != Step::Melee => {
            let is_engaged = |spot| alamo.is_engaged(battle, enemy_of(step.side()), spot);
            view.is_banned(FIRE_INTO_MELEE) && battle.spot_of(id).is_some_and(is_engaged)
        }
        _ => false,
    })
}
