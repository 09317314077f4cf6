//! The state of a battle.

use std::collections::VecDeque;

use sandtable_engine::{PieceId, PromptId, Seat, Side};
use sandtable_table::{Angle, Crowd, Length, RegionId, Spot};
use serde::{Deserialize, Serialize};

use super::census::Census;
use super::losses::Loss;

pub(super) const TEXIAN: Side = Side(0);
pub(super) const MEXICAN: Side = Side(1);

pub(super) fn enemy_of(side: Side) -> Side {
    Side(1 - side.0)
}

/// Everything that everyone may know.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub turn: u32,
    pub step: Step,
    /// The seats that owe an order, and the prompt that they are to answer.
    pub asked: Vec<Seat>,
    pub prompt: PromptId,
    pub figures: Vec<Figure>,
    pub guns: Vec<Gun>,
    /// One for each of the map's passages.
    pub ways: Vec<Way>,
    /// Who has taken each flag.
    pub flags: Vec<Option<Seat>>,
    pub columns: Vec<Column>,
    /// How far each seat's figures may go in the move now being made.
    pub reach: Vec<Length>,
    /// The Texian dice kept for this turn's reaction move.
    pub reaction_dice: usize,
    /// Whether Bowie is ill, found or not.
    pub bedridden: bool,
    /// For each region, whether a Mexican has been in it.
    pub searched: Vec<bool>,
    /// Kills of this step's fire that have not been taken yet.
    pub losses: VecDeque<Loss>,
    /// Turns running in which nothing has happened, this one included until something does.
    pub quiet_turns: usize,
    pub tally: Totals,
    #[serde(skip)]
    pub crowd: Crowd,
    #[serde(skip)]
    pub census: Census,
}

/// What the Texians alone know.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Secret {
    pub bowies_room: Option<RegionId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    #[default]
    BowiesRoom,
    TexianDeployment,
    MexicanDeployment,
    SplitDice,
    TexianMove,
    MexicanMove,
    ReactionMove,
    TexianFire,
    MexicanFire,
    Melee,
    Reserves,
    Parley,
    Over,
}

impl Step {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::BowiesRoom => "Bowie",
            Self::TexianDeployment => "Texian deployment",
            Self::MexicanDeployment => "Mexican deployment",
            Self::SplitDice | Self::TexianMove => "Texian move",
            Self::MexicanMove => "Mexican move",
            Self::ReactionMove => "Texian reaction move",
            Self::TexianFire => "Texian fire",
            Self::MexicanFire => "Mexican fire",
            Self::Melee => "Mano-a-Mano",
            Self::Reserves => "Mexican reserves",
            Self::Parley => "Stalemate",
            Self::Over => "Game over",
        }
    }

    /// The side that acts.
    pub(super) fn side(self) -> Side {
        match self {
            Self::MexicanDeployment | Self::MexicanMove | Self::MexicanFire | Self::Reserves => {
                MEXICAN
            }
            _ => TEXIAN,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Figure {
    pub rank: Rank,
    pub seat: Seat,
    /// A Mexican's unit within his column, counting from 1; 0 for anyone else.
    pub unit: u16,
    pub stand: Stand,
    /// Whether he has moved this turn.
    pub moved: bool,
    /// Whether he has just come over a wall or through a door, so that his enemy has cover.
    pub came_over: bool,
    /// The obstacle that stopped his last move, which he may now cross; 0 for none.
    pub held_by: u8,
}

impl Figure {
    pub(super) fn new(rank: Rank, seat: Seat, unit: u16) -> Self {
        Self { rank, seat, unit, stand: Stand::Dead, moved: false, came_over: false, held_by: 0 }
    }

    #[inline]
    pub(super) fn spot(&self) -> Option<Spot> {
        if let Stand::At(spot) = self.stand { Some(spot) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rank {
    Texian,
    Tennessean,
    Hero,
    Regular,
    Officer,
    Sapper,
}

impl Rank {
    #[inline]
    pub(super) fn side(self) -> Side {
        if matches!(self, Self::Texian | Self::Tennessean | Self::Hero) { TEXIAN } else { MEXICAN }
    }

    pub(super) fn is_leader(self) -> bool {
        matches!(self, Self::Hero | Self::Officer | Self::Sapper)
    }

    /// Those worth less are the first to be given up as losses, or put to a gun.
    #[inline]
    pub(super) fn worth(self) -> u8 {
        match self {
            Self::Texian | Self::Regular => 0,
            Self::Tennessean | Self::Officer => 1,
            Self::Hero | Self::Sapper => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stand {
    At(Spot),
    /// Bowie, in a room that the Mexicans have not found.
    Hidden,
    Dead,
    /// Recycled, and waiting to come on.
    Waiting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Gun {
    pub spot: Spot,
    pub facing: Angle,
    /// A column's seat, once it is captured.
    pub seat: Seat,
    pub moved: bool,
    /// The 18-pounder's full shots that are left.
    pub big_shots: usize,
}

/// The state of a passage.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Way {
    /// False for a door or gate that is not breached, and for a ladder's place with no ladder.
    pub open: bool,
    /// The column whose ladder stands here.
    pub ladder: Option<Seat>,
    /// Whether a ladder has been tried here this turn.
    pub tried: bool,
    /// For each side, how many may pass this turn, once the first has tried.
    pub allowance: [Option<u16>; 2],
    /// For each side, how many have passed this turn.
    pub passed: [u16; 2],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Column {
    pub markers: usize,
    pub points: i64,
    /// Ladders that are not standing.
    pub ladders: usize,
    /// Recycled units that have not come on.
    pub waiting: usize,
    /// How many units it has had, for numbering the next.
    pub units: u16,
}

/// Running totals for the metrics.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub figure_turns: u64,
    /// For each side.
    pub dead: [u32; 2],
    /// For each [`Cause`](super::losses::Cause).
    pub kills: [u32; 3],
    pub friendly_kills: u32,
    pub gate_rolls: u32,
    pub ladders_placed: u32,
    pub ladders_thrown_down: u32,
    pub doors_breached: u32,
    pub reaction_moves: u32,
    pub guns_captured: u32,
}

/// A figure on the table: his number and his spot.
pub(super) type Man = (PieceId, Spot);

impl Battle {
    #[inline]
    pub(super) fn figure(&self, id: PieceId) -> &Figure {
        &self.figures[id.index()]
    }

    /// The figure on a spot, if there is one of that side.
    #[inline]
    pub(super) fn man_at(&self, spot: Spot, side: Side) -> Option<PieceId> {
        let piece = self.crowd.at(spot)?;
        let figure = self.figures.get(usize::from(piece))?;
        (figure.rank.side() == side).then_some(PieceId(piece))
    }

    /// Which gun a piece is, if it is one.
    pub(super) fn gun_of(&self, piece: PieceId) -> Option<usize> {
        piece.index().checked_sub(self.figures.len()).filter(|&gun| gun < self.guns.len())
    }

    pub(super) fn gun_piece(&self, gun: usize) -> PieceId {
        PieceId((self.figures.len() + gun) as u16)
    }

    /// Where a figure or a gun is, if it is on the table.
    #[inline]
    pub(super) fn spot_of(&self, piece: PieceId) -> Option<Spot> {
        match self.figures.get(piece.index()) {
            Some(figure) => figure.spot(),
            None => Some(self.guns[self.gun_of(piece)?].spot),
        }
    }

    #[inline]
    pub(super) fn owner_of(&self, piece: PieceId) -> Option<Seat> {
        match self.figures.get(piece.index()) {
            Some(figure) => Some(figure.seat),
            None => Some(self.guns[self.gun_of(piece)?].seat),
        }
    }

    pub(super) fn guns_of(&self, seat: Seat) -> impl Iterator<Item = usize> {
        (0..self.guns.len()).filter(move |&gun| self.guns[gun].seat == seat)
    }

    pub(super) fn markers(&self) -> usize {
        self.columns.iter().map(|column| column.markers).sum()
    }

    pub(super) fn men_among(
        &self,
        numbers: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (Man, Seat)> {
        let figures = (numbers.start as u16..).zip(&self.figures[numbers]);
        figures.filter_map(|(id, figure)| Some(((PieceId(id), figure.spot()?), figure.seat)))
    }
}
