//! Steps 4 and 5: who may fire, and at what.

use sandtable_engine::{Act, PieceId, Refusal, Seat, Side, Target, refuse};
use sandtable_table::Spot;
use sandtable_text::words::capital;
use serde::{Deserialize, Serialize};

use super::Alamo;
use super::battle::{Battle, MEXICAN, Man, Rank, TEXIAN, enemy_of};
use super::orders::{RollCall, key};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shot {
    Muskets {
        firers: Vec<PieceId>,
        target: PieceId,
    },
    Cannon {
        gun: usize,
        target: PieceId,
        big_shot: bool,
    },
    /// A captured gun, at a door or gate.
    Bombard {
        gun: usize,
        door: usize,
    },
}

impl Alamo {
    /// The seats that may have something to fire at. A seat that turns out to have nothing passes.
    pub(super) fn who_might_fire(&self, battle: &Battle, side: Side) -> Vec<Seat> {
        let has_gun = |seat| {
            battle.guns_of(seat).any(|gun| !battle.guns[gun].moved && self.has_crew(battle, gun))
        };
        let needed = if side == MEXICAN { self.settings.regulars_per_die } else { 1 };
        let has_muskets = |seat| self.musketeers(battle, seat).nth(needed - 1).is_some();
        self.seats_in_turn(battle, side)
            .filter(|&seat| has_muskets(seat) || has_gun(seat))
            .collect()
    }

    /// A seat's men who could fire a musket, given a target.
    pub(super) fn musketeers(&self, battle: &Battle, seat: Seat) -> impl Iterator<Item = Man> {
        self.men_of(battle, seat).filter(
            #[inline(always)]
            |&man| {
                let figure = battle.figure(man.0);
                let ready =
                    figure.rank.side() == TEXIAN || (figure.rank == Rank::Regular && !figure.moved);
                ready && self.is_free(battle, man)
            },
        )
    }

    #[inline]
    pub(super) fn in_musket_shot(&self, from: Spot, target: Spot) -> bool {
        self.map.ground.distance(from, target) <= self.settings.musket_range
            && self.map.ground.sees(from, target)
    }

    pub(super) fn check_shots(
        &self,
        battle: &Battle,
        seat: Seat,
        acts: Vec<Act>,
    ) -> Result<Vec<Shot>, Refusal> {
        let (mut shots, mut named) =
            (Vec::with_capacity(acts.len()), RollCall::new(self, battle, seat));
        for act in acts {
            let Act::Target { mut pieces, target, option } = act else {
                refuse!("This is the time to name your targets.");
            };
            let big_shot = match option.as_deref() {
                None => false,
                Some(key::BIG_SHOT) => true,
                Some(other) => refuse!("There is no such way to fire as `{other}`."),
            };
            for &piece in &pieces {
                let spot = named.call(piece)?;
                match battle.gun_of(piece) {
                    Some(gun) => shots.push(self.check_cannon(battle, gun, target, big_shot)?),
                    None if big_shot => refuse!("Only the 18-pounder has big shots."),
                    None => self.check_musket(battle, (piece, spot), target)?,
                }
            }
            pieces.retain(|&piece| battle.gun_of(piece).is_none());
            if let (Target::Piece(target), false) = (target, pieces.is_empty()) {
                shots.push(Shot::Muskets { firers: pieces, target });
            }
        }
        Ok(shots)
    }

    #[inline]
    fn check_target(&self, battle: &Battle, side: Side, target: Target) -> Result<Man, Refusal> {
        let Target::Piece(id) = target else { refuse!("Only a captured gun can fire at that.") };
        let enemy =
            battle.figures.get(id.index()).filter(|figure| figure.rank.side() == enemy_of(side));
        let Some(spot) = enemy.and_then(|figure| figure.spot()) else {
            refuse!("The target must be an enemy figure on the table.");
        };
        if self.is_in_bed(battle, id) {
            refuse!("{} cannot be hit by fire in his bed.", self.piece_name(battle, id));
        }
        Ok((id, spot))
    }

    #[inline]
    fn check_musket(
        &self,
        battle: &Battle,
        (id, spot): Man,
        target: Target,
    ) -> Result<(), Refusal> {
        let (figure, name) = (battle.figure(id), || capital(self.piece_name(battle, id)));
        let (_, mark) = self.check_target(battle, figure.rank.side(), target)?;
        if matches!(figure.rank, Rank::Officer | Rank::Sapper) {
            refuse!("{} does not fire; only regulars do.", name());
        }
        if figure.rank == Rank::Regular && figure.moved {
            refuse!("Regulars may not fire in a turn when they have moved.");
        }
        if !self.is_free(battle, (id, spot)) {
            let why = if self.is_in_bed(battle, id) { "too ill" } else { "in a melee" };
            refuse!("{} named there is {why}, and cannot fire.", name());
        }
        let (distance, range) = (self.map.ground.distance(spot, mark), self.settings.musket_range);
        if distance > range {
            refuse!("That is {} away; muskets reach {range}.", distance.to_tenths().in_words());
        }
        if !self.map.ground.sees(spot, mark) {
            refuse!("{} named there cannot see that target.", name());
        }
        Ok(())
    }

    fn check_cannon(
        &self,
        battle: &Battle,
        gun: usize,
        target: Target,
        big_shot: bool,
    ) -> Result<Shot, Refusal> {
        if self.side_of(battle.guns[gun].seat) == MEXICAN {
            let aimed_at = |&door: &usize| target == Target::Feature(self.passage_feature(door));
            let Some(door) = self.shut_doors(battle).find(aimed_at).filter(|_| !big_shot) else {
                refuse!("A captured gun fires plain shots, at shut doors and gates only.");
            };
            self.check_gun(battle, gun, self.door_faces(door))?;
            return Ok(Shot::Bombard { gun, door });
        }
        let (target, spot) = self.check_target(battle, TEXIAN, target)?;
        self.check_gun(battle, gun, std::iter::once(spot))?;
        if big_shot && battle.guns[gun].big_shots == 0 {
            refuse!("{} has no big shot to fire.", capital(&self.forces.guns[gun].name));
        }
        Ok(Shot::Cannon { gun, target, big_shot })
    }
}
