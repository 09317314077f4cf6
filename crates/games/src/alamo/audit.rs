//! What must be true of a battle between orders, and of one that is read from a file.

use std::collections::BTreeSet;

use sandtable_engine::{PieceId, Seat};
use sandtable_table::{Crowd, Spot};

use super::battle::{Battle, MEXICAN, Rank, Stand, Step, TEXIAN};
use super::orders::{March, Sealed};
use super::scenario::PassageKind;
use super::shots::Shot;
use super::{Alamo, State};

/// No stored count is near this, so nothing that is added to one can overflow.
const MOST: usize = 1 << 30;

pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Alamo {
    pub(super) fn check_invariants(&self, battle: &Battle) -> Result<(), String> {
        require(self.crowd_of(battle)? == battle.crowd, "the index of who stands where is stale")?;
        // A game that waits for Bowie's die to be typed in has asked nobody anything yet.
        let unbegun = battle.step == Step::BowiesRoom && battle.prompt == self.start.prompt;
        let idle = unbegun || battle.step == Step::Over;
        require(battle.asked.is_empty() == idle, "the game waits for nobody")?;
        for (column, counts) in battle.columns.iter().enumerate() {
            let seat = self.forces.seat_of(column);
            let men = &battle.figures[self.forces.numbers(seat)];
            require(men.iter().all(|man| man.seat == seat), "a Mexican has left his column")?;
            let count = |rank| men.iter().filter(|man| man.rank == rank).count();
            let officers_kept = self.settings.promote_officers
                || count(Rank::Officer) == self.forces.strengths[column].units;
            require(
                officers_kept && count(Rank::Sapper) == self.forces.strengths[column].sappers,
                "a column has gained or lost an Officer or a Sapper",
            )?;
            let waiting = men.iter().filter(|man| man.stand == Stand::Waiting).count();
            require(
                waiting == counts.waiting * (self.settings.unit_men + 1),
                "a waiting unit is not whole",
            )?;
        }
        for (passage, way) in self.map.passages.iter().zip(&battle.ways) {
            let within = |side: usize| way.passed[side] <= way.allowance[side].unwrap_or(0);
            require(within(0) && within(1), "a passage has exceeded its allowance")?;
            let standing = passage.kind == PassageKind::Ladder && way.open;
            require(way.ladder.is_some() == standing, "a ladder has no owner, or no place")?;
        }
        Ok(())
    }

    /// Works out who stands where, and fails if anyone is in a wall or on someone else.
    pub(super) fn crowd_of(&self, battle: &Battle) -> Result<Crowd, String> {
        let (ground, mut crowd) = (&self.map.ground, Crowd::new(&self.map.ground));
        for piece in (0..(battle.figures.len() + battle.guns.len()) as u16).map(PieceId) {
            let Some(spot) = battle.spot_of(piece) else { continue };
            require(ground.has(spot), "a piece is inside a wall")?;
            require(crowd.is_free(spot), "two pieces overlap")?;
            let side = battle.figures.get(piece.index()).map(|figure| figure.rank.side().index());
            crowd.put(ground, piece.0, side, spot);
        }
        Ok(crowd)
    }

    /// Checks every number that the rules will use to look something up.
    pub(super) fn check_stored(&self, state: &State) -> Result<(), String> {
        let (battle, fresh) = (&state.open, &self.start);
        let sizes = |b: &Battle| {
            [
                b.figures.len(),
                b.guns.len(),
                b.ways.len(),
                b.flags.len(),
                b.columns.len(),
                b.reach.len(),
                b.searched.len(),
            ]
        };
        require(sizes(battle) == sizes(fresh), "its forces or its map are not the scenario's")?;
        for (id, (figure, model)) in battle.figures.iter().zip(&fresh.figures).enumerate() {
            let same_kind = figure.rank.side() == model.rank.side()
                && (figure.rank == Rank::Hero) == (model.rank == Rank::Hero);
            require(
                same_kind && self.is_seat_of(figure.seat, figure.rank.side()),
                "a figure is of the wrong kind or seat",
            )?;
            require(
                figure.stand != Stand::Hidden || self.is_in_bed(battle, PieceId(id as u16)),
                "a fit man is hidden",
            )?;
        }
        let mut mexicans =
            battle.flags.iter().chain(battle.ways.iter().map(|way| &way.ladder)).flatten();
        require(
            mexicans.all(|&seat| self.is_seat_of(seat, MEXICAN)),
            "a flag or ladder belongs to no column",
        )?;
        let mut seats = battle.guns.iter().map(|gun| gun.seat).chain(battle.asked.iter().copied());
        require(seats.all(|seat| self.is_seat(seat)), "it names a seat that is not there")?;
        require(self.asks_fit(battle), "it waits for a seat that has no part in this step")?;
        let room = state.secrets[TEXIAN.index()].bowies_room;
        require(room.is_none_or(|room| self.map.rooms.contains(&room)), "the sickroom is no room")?;
        require(self.counts_fit(battle), "a count is out of range")?;
        require(self.losses_fit(battle), "its losses cannot be taken")?;
        let desks_fit = (0..).map(Seat).zip(&state.desks).all(|(seat, desk)| {
            self.marches_fit(battle, seat, &desk.standing)
                && desk.dice_kept.is_none_or(|dice| dice <= self.settings.texian_move_dice)
                && desk.sealed.as_ref().is_none_or(|order| self.order_fits(battle, seat, order))
        });
        require(desks_fit, "a sealed or standing order cannot be carried out")
    }

    fn is_seat(&self, seat: Seat) -> bool {
        seat.index() < self.forces.seat_count()
    }

    fn is_seat_of(&self, seat: Seat, side: sandtable_engine::Side) -> bool {
        self.is_seat(seat) && self.side_of(seat) == side
    }

    fn asks_fit(&self, battle: &Battle) -> bool {
        let acts = |&seat: &Seat| self.side_of(seat) == battle.step.side();
        match battle.losses.front() {
            Some(loss) => battle.asked == [loss.owner],
            None => {
                matches!(battle.step, Step::Melee | Step::Parley) || battle.asked.iter().all(acts)
            }
        }
    }

    fn counts_fit(&self, battle: &Battle) -> bool {
        let columns = battle
            .columns
            .iter()
            .flat_map(|c| [c.markers, c.ladders, c.waiting, c.points.unsigned_abs() as usize]);
        let others = [battle.quiet_turns, battle.turn as usize];
        let metrics =
            || self.measure(battle).into_iter().map(|value| value.unsigned_abs() as usize);
        battle.reaction_dice <= self.settings.texian_move_dice
            && columns
                .chain(others)
                .chain(battle.guns.iter().map(|gun| gun.big_shots))
                .all(|count| count < MOST)
            && metrics().all(|count| count < MOST)
    }

    fn losses_fit(&self, battle: &Battle) -> bool {
        let has = |spot: Spot| self.map.ground.has(spot);
        battle.losses.iter().all(|loss| {
            let mut friends = loss.among.iter().flatten();
            matches!(battle.step, Step::TexianFire | Step::MexicanFire)
                && has(loss.target)
                && has(loss.firer)
                && self.is_seat(loss.owner)
                && self.is_seat(loss.by)
                && friends.all(|id| id.index() < battle.figures.len())
        })
    }

    fn marches_fit(&self, battle: &Battle, seat: Seat, marches: &[March]) -> bool {
        let ours = |piece: &PieceId| match battle.figures.get(piece.index()) {
            Some(figure) => figure.rank.side() == self.side_of(seat),
            None => battle.gun_of(*piece).is_some(),
        };
        let mut named = BTreeSet::new();
        marches.iter().all(|march| {
            self.map.ground.has(march.goal)
                && self.check_goal(seat, march.goal).is_ok()
                && march.pieces.iter().all(|piece| ours(piece) && named.insert(*piece))
        })
    }

    fn order_fits(&self, battle: &Battle, seat: Seat, order: &Sealed) -> bool {
        let is_figure = |id: &PieceId| id.index() < battle.figures.len();
        match order {
            Sealed::Room(room) => self.map.rooms.contains(room),
            Sealed::Keep(dice) => *dice <= self.settings.texian_move_dice,
            Sealed::Moves { marches, gifts } => {
                let texian = |&id: &PieceId| {
                    battle.owner_of(id).is_some_and(|owner| self.side_of(owner) == TEXIAN)
                };
                self.marches_fit(battle, seat, marches)
                    && gifts.iter().all(|gift| {
                        self.is_seat_of(gift.to, TEXIAN) && gift.pieces.iter().all(texian)
                    })
            }
            Sealed::Shots(shots) => shots.iter().all(|shot| match shot {
                Shot::Muskets { firers, target } => {
                    is_figure(target) && firers.iter().all(is_figure)
                }
                Shot::Cannon { gun, target, .. } => *gun < battle.guns.len() && is_figure(target),
                Shot::Bombard { gun, door } => {
                    *gun < battle.guns.len() && self.map.doors.contains(door)
                }
            }),
            Sealed::Dead(_) | Sealed::Pairs(_) | Sealed::Enter(_) | Sealed::Stop(_) => true,
        }
    }
}
