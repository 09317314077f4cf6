//! Reads an order from the engine's vocabulary, and checks it against the step.

use sandtable_engine::{Act, PieceId, Refusal, Seat, refuse};
use sandtable_table::{Angle, Ground, Place, RegionId, Spot};
use sandtable_text::words::{capital, counted_as};
use serde::{Deserialize, Serialize};

use super::Alamo;
use super::battle::{Battle, Step, TEXIAN};
use super::losses::LossOrder;
use super::pairing::Wish;
use super::shots::Shot;

/// The keys of the offers.
pub(super) mod key {
    pub(crate) const ROOM: &str = "room";
    pub(crate) const REACTION_DICE: &str = "reaction_dice";
    pub(crate) const LOSSES: &str = "losses";
    pub(crate) const DEAD: &str = "dead";
    /// Followed by the key of the seat that takes the figures.
    pub(crate) const HAND_TO: &str = "hand_to.";
    pub(crate) const BIG_SHOT: &str = "big_shot";
    pub(crate) const RESERVES: &str = "reserves";
    pub(crate) const ENTER: &str = "enter";
    pub(crate) const HOLD_BACK: &str = "hold_back";
    pub(crate) const PARLEY: &str = "stalemate";
    pub(crate) const STOP: &str = "stop";
    pub(crate) const PLAY_ON: &str = "play_on";
}

/// A seat's sealed and standing orders.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Desk {
    pub sealed: Option<Sealed>,
    /// The last moves ordered, which stand until they are changed.
    pub standing: Vec<March>,
    pub losses: LossOrder,
    /// How many dice were last kept for the reaction move, which stands too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice_kept: Option<usize>,
}

pub(crate) struct Plan {
    pub seat: Seat,
    /// A new standing order for losses, which may come with any other order.
    pub losses: Option<LossOrder>,
    pub order: Sealed,
}

/// A legal order for the step.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sealed {
    Room(RegionId),
    /// How many dice are kept for the reaction move.
    Keep(usize),
    /// Moves, or placings when deploying.
    Moves {
        marches: Vec<March>,
        gifts: Vec<Gift>,
    },
    Shots(Vec<Shot>),
    Dead(Vec<PieceId>),
    Pairs(Vec<Wish>),
    /// Whether the waiting units come on.
    Enter(bool),
    Stop(bool),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct March {
    pub pieces: Vec<PieceId>,
    pub goal: Spot,
    pub facing: Option<Angle>,
}

impl March {
    pub(super) fn into_act(self, ground: &Ground) -> Act {
        Act::Move { pieces: self.pieces, to: ground.place(self.goal), facing: self.facing }
    }
}

/// Pieces handed to another Texian player.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Gift {
    pub pieces: Vec<PieceId>,
    pub to: Seat,
}

/// Sees that an order names only the seat's own pieces, each once.
pub(super) struct RollCall<'a> {
    alamo: &'a Alamo,
    battle: &'a Battle,
    seat: Seat,
    named: Vec<bool>,
}

impl<'a> RollCall<'a> {
    pub(super) fn new(alamo: &'a Alamo, battle: &'a Battle, seat: Seat) -> Self {
        Self { alamo, battle, seat, named: vec![false; battle.figures.len() + battle.guns.len()] }
    }

    /// Where the piece is.
    #[inline(always)]
    pub(super) fn call(&mut self, piece: PieceId) -> Result<Spot, Refusal> {
        let Some(owner) = self.battle.owner_of(piece) else {
            refuse!("There is no piece numbered {}.", piece.0);
        };
        let name = || capital(self.alamo.piece_name(self.battle, piece));
        if owner != self.seat {
            refuse!("{} named there belongs to {}.", name(), self.alamo.seat_name(owner));
        }
        let Some(spot) = self.battle.spot_of(piece) else {
            refuse!("{} named there is not on the table.", name());
        };
        if std::mem::replace(&mut self.named[piece.index()], true) {
            refuse!("{} is named twice.", name());
        }
        Ok(spot)
    }
}

impl Alamo {
    pub(super) fn check_order(
        &self,
        battle: &Battle,
        seat: Seat,
        mut acts: Vec<Act>,
    ) -> Result<Plan, Refusal> {
        let losses =
            take_choice(&mut acts, key::LOSSES)?.map(|key| LossOrder::named(&key)).transpose()?;
        let order = match battle.step {
            Step::BowiesRoom => Sealed::Room(self.check_room(&only_choice(acts, key::ROOM)?)?),
            Step::SplitDice => Sealed::Keep(self.check_split(&acts)?),
            Step::TexianDeployment
            | Step::MexicanDeployment
            | Step::TexianMove
            | Step::MexicanMove
            | Step::ReactionMove => self.check_moves(battle, seat, acts)?,
            Step::TexianFire | Step::MexicanFire if battle.losses.is_empty() => {
                Sealed::Shots(self.check_shots(battle, seat, acts)?)
            }
            Step::TexianFire | Step::MexicanFire => {
                Sealed::Dead(self.check_dead(battle, seat, acts)?)
            }
            Step::Parley => match only_choice(acts, key::PARLEY)?.as_str() {
                key::STOP => Sealed::Stop(true),
                key::PLAY_ON => Sealed::Stop(false),
                _ => refuse!("Choose to stop or to play on."),
            },
            Step::Melee => Sealed::Pairs(self.check_wishes(battle, seat, acts)?),
            Step::Reserves => match only_choice(acts, key::RESERVES)?.as_str() {
                key::ENTER => Sealed::Enter(true),
                key::HOLD_BACK => Sealed::Enter(false),
                _ => refuse!("Choose to bring them on or to hold them back."),
            },
            Step::Over => refuse!("There is nothing to order now."),
        };
        Ok(Plan { seat, losses, order })
    }

    fn check_split(&self, acts: &[Act]) -> Result<usize, Refusal> {
        let value = match acts {
            [Act::Number { key, value }] if key == key::REACTION_DICE => *value,
            _ => refuse!("Say how many dice you keep for the reaction move."),
        };
        let most = self.settings.texian_move_dice;
        let Some(dice) = usize::try_from(value).ok().filter(|&dice| dice <= most) else {
            let most = counted_as(most, "die", "dice");
            refuse!("You can keep from 0 to {most} for the reaction move, not {value}.")
        };
        Ok(dice)
    }

    fn check_moves(&self, battle: &Battle, seat: Seat, acts: Vec<Act>) -> Result<Sealed, Refusal> {
        let deploying = matches!(battle.step, Step::TexianDeployment | Step::MexicanDeployment);
        let (mut marches, mut gifts) = (Vec::with_capacity(acts.len()), Vec::new());
        let (mut moving, mut given) = (RollCall::new(self, battle, seat), None);
        for act in acts {
            match act {
                Act::Place { pieces, at, facing } if deploying => {
                    pieces.iter().try_for_each(|&piece| moving.call(piece).map(drop))?;
                    let goal = self.check_placing(seat, at)?;
                    marches.push(March { pieces, goal, facing });
                }
                Act::Move { pieces, to, facing } if !deploying => {
                    for &piece in &pieces {
                        self.check_mover(battle, (piece, moving.call(piece)?))?;
                    }
                    let goal = self.check_goal(seat, self.spot_near(to)?)?;
                    marches.push(March { pieces, goal, facing });
                }
                Act::Pick { key, pieces } if self.side_of(seat) == TEXIAN => {
                    let given = given.get_or_insert_with(|| RollCall::new(self, battle, seat));
                    pieces.iter().try_for_each(|&piece| given.call(piece).map(drop))?;
                    gifts.push(Gift { pieces, to: self.check_taker(seat, &key)? });
                }
                _ if deploying => refuse!("This is the time to place your figures."),
                _ => refuse!("This is the time to move your figures."),
            }
        }
        Ok(Sealed::Moves { marches, gifts })
    }

    fn check_taker(&self, giver: Seat, key: &str) -> Result<Seat, Refusal> {
        let wanted = key.strip_prefix(key::HAND_TO);
        match self.forces.sectors.iter().position(|s| Some(s.command.key.as_str()) == wanted) {
            Some(taker) if taker != giver.index() => Ok(Seat(taker as u8)),
            _ => refuse!("Figures can be handed only to another Texian player."),
        }
    }

    pub(super) fn spot_near(&self, place: Place) -> Result<Spot, Refusal> {
        match self.map.ground.spot_at(place).or_else(|| self.map.ground.nearest_spot(place)) {
            Some(spot) => Ok(spot),
            None => refuse!("Nobody can stand at or near {}.", place.point),
        }
    }
}

/// Removes the answer to a choice from the acts, if it is there.
fn take_choice(acts: &mut Vec<Act>, wanted: &str) -> Result<Option<String>, Refusal> {
    let answers = |act: &mut Act| matches!(act, Act::Choose { key, .. } if key == wanted);
    let mut chosen = acts.extract_if(.., answers);
    match (chosen.next(), chosen.next()) {
        (Some(Act::Choose { option, .. }), None) => Ok(Some(option)),
        (None, _) => Ok(None),
        _ => refuse!("Make only one choice of {wanted}."),
    }
}

fn only_choice(mut acts: Vec<Act>, wanted: &str) -> Result<String, Refusal> {
    match take_choice(&mut acts, wanted)? {
        Some(option) if acts.is_empty() => Ok(option),
        _ => refuse!("Choose one of the options, and nothing else."),
    }
}
