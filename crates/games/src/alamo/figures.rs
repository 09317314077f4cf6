//! Finding a battle's figures, seeing whom they touch, and setting them down.

use sandtable_engine::{PieceId, Seat, Side};
use sandtable_table::{Length, Spot};

use super::Alamo;
use super::battle::{Battle, MEXICAN, Man, Rank, Stand, TEXIAN, enemy_of};

/// A piece and its place in some order, packed into one number because those sort quickly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i64);

impl Ranked {
    /// The rank must fit in 47 bits. Of equals, the lower numbered piece comes first.
    #[inline]
    pub(super) fn new(rank: impl Into<i64>, piece: PieceId) -> Self {
        Self(rank.into() << 16 | i64::from(piece.0))
    }

    #[inline]
    pub(super) fn piece(self) -> PieceId {
        PieceId(self.0 as u16)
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
            .ground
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
            || (self.map.ground.is_mouth(spot) && self.faces_through_a_lane(battle, enemy, spot))
    }

    /// Kept apart, so that the usual case is small enough to go inside each loop over an army.
    #[inline(never)]
    fn faces_through_a_lane(&self, battle: &Battle, enemy: Side, spot: Spot) -> bool {
        self.open_lanes(battle, spot).any(|(far, _)| battle.man_at(far, enemy).is_some())
    }

    /// A seat's men who can move, fire or work.
    pub(super) fn free_men(&self, battle: &Battle, seat: Seat) -> Vec<Man> {
        let (side, mut men) =
            (self.side_of(seat), Vec::with_capacity(self.forces.numbers(seat).len()));
        for (id, spot) in self.men_of(battle, seat) {
            if !self.is_engaged(battle, side, spot) && !self.is_in_bed(battle, id) {
                men.push((id, spot));
            }
        }
        men
    }

    /// Whether a figure can move, fire or work: he is neither in a melee nor in bed.
    #[inline(always)]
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
    #[inline(always)]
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
