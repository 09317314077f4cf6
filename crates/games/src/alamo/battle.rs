//! The state of a battle, and the questions that every step asks of it.

use std::collections::VecDeque;

use sandtable_engine::{PieceId, PromptId, Seat, Side};
use sandtable_table::{Angle, Crowd, Length, RegionId, Spot};
use serde::{Deserialize, Serialize};

use super::Alamo;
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
    pub tally: Tally,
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
pub(crate) struct Tally {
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

    fn men_among(&self, numbers: std::ops::Range<usize>) -> impl Iterator<Item = (Man, Seat)> {
        let figures = (numbers.start as u16..).zip(&self.figures[numbers]);
        figures.filter_map(|(id, figure)| Some(((PieceId(id), figure.spot()?), figure.seat)))
    }
}

impl Alamo {
    #[inline]
    pub(super) fn side_of(&self, seat: Seat) -> Side {
        if self.forces.column_of(seat).is_some() { MEXICAN } else { TEXIAN }
    }

    /// A side's seats in this turn's order of priority, which rotates.
    pub(super) fn seats_in_turn(
        &self,
        battle: &Battle,
        side: Side,
    ) -> impl Iterator<Item = Seat> + use<> {
        let (sectors, columns) = (self.forces.sectors.len(), self.forces.columns.len());
        let (first, count) = if side == TEXIAN { (0, sectors) } else { (sectors, columns) };
        let shift = battle.turn.saturating_sub(1) as usize;
        (0..count).map(move |nth| Seat((first + (nth + shift) % count) as u8))
    }

    pub(super) fn seat_name(&self, seat: Seat) -> &str {
        &self.forces.command(seat).name
    }

    /// A seat's figures that are on the table.
    pub(super) fn men_of<'a>(
        &self,
        battle: &'a Battle,
        seat: Seat,
    ) -> impl Iterator<Item = Man> + use<'a> {
        let men = battle.men_among(self.forces.numbers(seat));
        men.filter_map(move |(man, owner)| (owner == seat).then_some(man))
    }

    /// A side's figures that are on the table.
    pub(super) fn army<'a>(
        &self,
        battle: &'a Battle,
        side: Side,
    ) -> impl Iterator<Item = Man> + use<'a> {
        battle.men_among(self.numbers_of(battle, side)).map(|(man, _)| man)
    }

    /// The numbers of a side's figures, on the table or not.
    pub(super) fn numbers_of(&self, battle: &Battle, side: Side) -> std::ops::Range<usize> {
        let garrison = self.forces.garrison;
        if side == TEXIAN { 0..garrison } else { garrison..battle.figures.len() }
    }

    /// A side's figures within `reach` of a spot and in its region, nearest first.
    pub(super) fn men_beside(
        &self,
        battle: &Battle,
        side: Side,
        spot: Spot,
        reach: Length,
    ) -> impl Iterator<Item = Man> {
        self.map
            .beside(spot, reach)
            .filter_map(move |near| Some((battle.man_at(near, side)?, near)))
    }

    /// The enemies that a figure of `side` touches, and for each whether the figure is outside an
    /// open passage that his enemy holds.
    pub(super) fn contacts(
        &self,
        battle: &Battle,
        side: Side,
        spot: Spot,
    ) -> impl Iterator<Item = (Man, bool)> {
        let beside = self.map.ground.neighbours(spot).map(|near| (near, false));
        let touched = beside.chain(self.open_lanes(battle, spot));
        touched.filter_map(move |(near, outside)| {
            Some(((battle.man_at(near, enemy_of(side))?, near), outside))
        })
    }

    /// The far end of each open lane at a spot, and whether it leads in over a wall or by a door.
    fn open_lanes(&self, battle: &Battle, spot: Spot) -> impl Iterator<Item = (Spot, bool)> {
        self.map.ground.crossings(spot).iter().filter_map(|crossing| {
            let passage = self.map.passage_of(crossing.portal);
            let covered = crossing.inward && self.map.passages[passage].kind.gives_cover();
            battle.ways[passage].open.then_some((crossing.far, covered))
        })
    }

    /// Whether a figure of `side` on this spot is in a melee.
    #[inline]
    pub(super) fn is_engaged(&self, battle: &Battle, side: Side, spot: Spot) -> bool {
        let enemy = enemy_of(side);
        battle.crowd.touches(enemy.index(), spot)
            || (!self.map.ground.crossings(spot).is_empty()
                && self
                    .open_lanes(battle, spot)
                    .any(|(far, _)| battle.man_at(far, enemy).is_some()))
    }

    /// Whether a figure can move, fire or work: he is neither in a melee nor in bed.
    #[inline]
    pub(super) fn is_free(&self, battle: &Battle, (id, spot): Man) -> bool {
        !self.is_engaged(battle, battle.figure(id).rank.side(), spot) && !self.is_in_bed(battle, id)
    }

    /// Sets a figure or a gun on a free spot, lifting it from wherever it was.
    #[inline]
    pub(super) fn set_down(&self, battle: &mut Battle, piece: PieceId, spot: Spot) {
        let ground = &self.map.ground;
        if let Some(gun) = battle.gun_of(piece) {
            battle.crowd.lift(ground, None, battle.guns[gun].spot);
            battle.crowd.put(ground, piece.0, None, spot);
            battle.guns[gun].spot = spot;
        } else {
            self.take_off(battle, piece, Stand::At(spot));
            let side = battle.figure(piece).rank.side();
            battle.crowd.put(ground, piece.0, Some(side.index()), spot);
        }
    }

    /// Lifts a figure from the table, if he is on it.
    #[inline]
    pub(super) fn take_off(&self, battle: &mut Battle, id: PieceId, stand: Stand) {
        let figure = &mut battle.figures[id.index()];
        battle.census.forget(figure.rank.side());
        if let Stand::At(spot) = std::mem::replace(&mut figure.stand, stand) {
            battle.crowd.lift(&self.map.ground, Some(figure.rank.side().index()), spot);
        }
    }

    /// Such as "Travis", "a Sapper" or "the 18-pounder".
    pub(super) fn piece_name(&self, battle: &Battle, piece: PieceId) -> &str {
        if let Some(gun) = battle.gun_of(piece) {
            return &self.forces.guns[gun].name;
        }
        match battle.figure(piece).rank {
            Rank::Hero => &self.forces.heroes[piece.index()].name,
            Rank::Texian => "a Texian",
            Rank::Tennessean => "a Tennessean",
            Rank::Regular => "a regular",
            Rank::Officer => "an Officer",
            Rank::Sapper => "a Sapper",
        }
    }

    /// The column with most of these Mexicans; of equals, the one with priority this turn.
    pub(super) fn strongest_column(&self, battle: &Battle, men: &[Man]) -> Option<Seat> {
        let count =
            |seat: Seat| men.iter().filter(|(id, _)| battle.figure(*id).seat == seat).count();
        let present = self.seats_in_turn(battle, MEXICAN).filter(|&seat| count(seat) > 0);
        present.min_by_key(|&seat| std::cmp::Reverse(count(seat)))
    }
}
