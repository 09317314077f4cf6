//! Scripted players. Each weighs the table afresh at every prompt, from its side's view and the
//! solved odds of the scenario's rolls.

mod assault;
mod bans;
mod defence;
mod engineers;
mod objectives;
mod patches;
mod places;
mod solved_odds;
mod styles;
mod survey;

pub(super) use bans::{actions, is_broken_by};
pub(super) use solved_odds::SolvedOdds;
pub(super) use styles::styles;
pub(super) use survey::Headcount;

use std::sync::{Arc, OnceLock};

use sandtable_engine::{Act, Luck, PieceId, Seat};
use sandtable_table::{Angle, Spot};

use super::aim::Aim;
use super::battle::{Man, Step, TEXIAN};
use super::orders::{March, key};
use super::{Alamo, View};
use styles::{attacker, defender};

/// What the bots have made of the present prompt, kept for the other seats of their side.
#[derive(Clone, Default)]
pub(super) struct Plans {
    defence: OnceLock<Arc<defence::Moves>>,
    assault: OnceLock<Arc<objectives::Prospects>>,
}

pub(super) fn order(
    alamo: &Alamo,
    view: &View,
    seat: Seat,
    style: usize,
    luck: &mut Luck,
) -> Vec<Act> {
    let battle = view.open;
    match battle.step {
        Step::BowiesRoom => {
            vec![Act::choose(key::ROOM, &luck.below(alamo.map.rooms.len()).to_string())]
        }
        // The scenario's own deployment is as good as any that a bot would find.
        Step::TexianDeployment | Step::MexicanDeployment => Vec::new(),
        Step::SplitDice => {
            let dice = (alamo.settings.texian_move_dice
                * defender(style).obeying(view).reaction_quarters)
                .div_ceil(4);
            vec![Act::Number { key: key::REACTION_DICE.to_owned(), value: dice as i64 }]
        }
        Step::TexianMove | Step::ReactionMove => {
            defence::moves(alamo, battle, seat, defender(style).obeying(view))
        }
        Step::MexicanMove => assault::moves(alamo, battle, seat, &attacker(style).obeying(view)),
        Step::TexianFire | Step::MexicanFire if battle.losses.is_empty() => {
            let side = alamo.side_of(seat);
            let friend_worth = if side == TEXIAN { defender(style).friend_worth } else { 1 };
            let taste =
                alamo.solved_odds.marksmanship(side, bans::friend_worth(view, friend_worth));
            Aim::new(alamo, battle, seat, taste).choose_targets()
        }
        // Men pair off well enough by themselves.
        Step::Melee => Vec::new(),
        _ => alamo.ask_in_words(view, seat).default,
    }
}

/// Puts men in the order of a key of up to 48 bits, and gives each one's. Equals keep their order.
fn sort_men(men: &mut [Man], key: impl Fn(Spot) -> u64) -> Vec<u64> {
    let mut keys = Vec::from_iter(men.iter().zip(0..).map(|(man, at)| key(man.1) << 16 | at));
    keys.sort_unstable();
    let unsorted = men.to_vec();
    for (man, key) in men.iter_mut().zip(&mut keys) {
        (*man, *key) = (unsorted[usize::from(*key as u16)], *key >> 16);
    }
    keys
}

/// How many pieces a march has room for at first, and how many marches an order has.
const USUAL_MARCH: usize = 24;

/// Moves as they are decided. Pieces with one goal go as one march, and so share one route.
struct Orders(Vec<March>);

impl Orders {
    fn new() -> Self {
        Self(Vec::with_capacity(USUAL_MARCH))
    }

    fn send(&mut self, pieces: impl IntoIterator<Item = PieceId>, goal: Spot) {
        match self.0.iter_mut().find(|march| (march.goal, march.facing) == (goal, None)) {
            Some(march) => march.pieces.extend(pieces),
            None => {
                let mut march = Vec::with_capacity(USUAL_MARCH);
                march.extend(pieces);
                self.0.push(March { pieces: march, goal, facing: None });
            }
        }
    }

    fn turn(&mut self, gun: PieceId, spot: Spot, facing: Angle) {
        self.0.push(March { pieces: vec![gun], goal: spot, facing: Some(facing) });
    }

    fn into_acts(self, alamo: &Alamo, seat: Seat) -> Vec<Act> {
        let legal = |it: &March| !it.pieces.is_empty() && alamo.check_goal(seat, it.goal).is_ok();
        let mut acts = Vec::with_capacity(self.0.len());
        acts.extend(
            self.0.into_iter().filter(legal).map(|march| march.into_act(&alamo.map.ground)),
        );
        acts
    }
}
