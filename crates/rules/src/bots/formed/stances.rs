//! The few places and facings that a block is tried at: on, into range, short of the enemy's reach,
//! round a flank, aside and away.

use crate::code::{Class, Domain, RoutineId};
use crate::kinds::Ty;
use sandtable_kit::clamped;
use sandtable_table::{Angle, Block, Length, Point};

use super::reach::lie_of;
use crate::book::Book;
use crate::bots::appraisal::{Appraisal, Seen};
use crate::kinds::{ANY_FACING, apart, length, mils, pack};

/// A block does not trouble to turn by fewer degrees.
const LEAST_TURN: i64 = 10;

/// A place, and the way to face there if it matters.
type Stance = (Point, Option<Angle>);

impl<'a> Appraisal<'a> {
    /// Gives the arguments to try, if an action sends a block to any point, perhaps with a facing.
    pub(in crate::bots) fn stances_for(
        &self,
        action: RoutineId,
        given: &[i64],
    ) -> Option<impl Fn() -> Vec<Vec<i64>> + use<'_, 'a>> {
        let (book, params) = (self.book, &self.book.rules.routines[action].params);
        let (&[piece], [by, to, rest @ ..]) = (given, &params[..]) else { return None };
        let is_such = matches!((&by.ty, &to.domain), (Ty::Piece(_), Domain::Anywhere))
            && rest.len() <= 1
            && rest.iter().all(|it| it.default == Some(ANY_FACING));
        let is_a_move = book.insight.formed.is_some() && book.insight.moves.contains(&action);
        let own = (is_such && is_a_move)
            .then(|| self.seen.get(book.table.index(Class::Piece, piece as usize)))??;
        Some(move || {
            let mut kept = Vec::<[i64; 3]>::new();
            for (point, facing) in
                if own.fights { self.of_a_unit(book, own) } else { self.of_a_marker(own) }
            {
                let args = [
                    piece,
                    pack(clamped(point, book.table.land.size())),
                    facing.map_or(ANY_FACING, i64::from),
                ];
                if kept
                    .iter()
                    .all(|it| apart(it[1], args[1]) > 700 || (it[2] - args[2]).abs() > LEAST_TURN)
                {
                    kept.push(args);
                }
            }
            kept.iter().map(|it| it[..params.len()].to_vec()).collect()
        })
    }

    /// One that is with no unit makes for the one that is nearest a fight.
    fn of_a_marker(&self, own: &Seen) -> Vec<Stance> {
        let friends =
            self.seen.iter().filter(|it| it.fights && it.team == own.team && own.host.is_none());
        Vec::from_iter(
            friends.max_by_key(|it| self.escort(own, it)).map(|it| (it.base.block.centre, None)),
        )
    }

    fn of_a_unit(&self, book: &Book, own: &Seen) -> Vec<Stance> {
        let (block, pace, is_free) = (own.base.block, length(own.gait.pace), own.gait.turns_freely);
        let (from, mut stances) = (block.centre, Vec::with_capacity(16));
        let enemies = self.seen.iter().filter(|it| it.fights && it.team != own.team);
        let (on, by) = (
            |it: &Seen| self.threat(own.index, it.index),
            |it: &Seen| self.threat(it.index, own.index),
        );
        let ahead = |far: Length| (block.advanced(far).centre, None);
        let facing =
            |at: Point, enemy: &Seen| (at, Some(Angle::bearing(at, enemy.base.block.centre)));
        // It stops by itself where it must, and a road may take it further than its pace.
        let toward =
            |goal: Point| (from.toward(self.goals.first_turn(book, own, goal), pace * 3), None);
        let is_off = |goal: Point| block.turn_to(Angle::bearing(from, goal)).abs() > LEAST_TURN;

        let goals = self.goals.each.iter().filter(|it| it.team.is_none_or(|team| team == own.team));
        stances.extend(goals.map(|it| it.middle).min_by_key(|it| from.distance(*it)).map(toward));
        let Some(nearest) = enemies.clone().min_by_key(|it| on(it).gap) else { return stances };
        let prize = enemies.clone().max_by_key(|it| (on(it).soon, -on(it).gap)).unwrap_or(nearest);
        let (gap, degrees) = lie_of(&block, &nearest.base.block, true);
        stances.extend((degrees < 90).then(|| ahead(pace * 3)));
        for enemy in [prize, nearest] {
            let way = toward(enemy.base.block.centre);
            stances.extend(Some(way).filter(|it| is_off(it.0) || own.prospects.detour > 0));
        }
        let friends =
            self.seen.iter().filter(|it| it.fights && it.team == own.team && it.index != own.index);
        let lane = block.lane(pace / 2);
        if friends
            .map(|it| &it.base.block)
            .any(|it| !it.is_far_from(&block, pace) && it.crowds(&lane, Length::ZERO))
            || own.prospects.detour > 0
        {
            let (aside, on) =
                if is_free { (pace * 7 / 10, pace * 7 / 10) } else { (pace / 2, Length::ZERO) };
            stances
                .extend([aside, -aside].map(|right| (block.point(right, on), Some(block.facing))));
        }
        let reach = own.gait.pace
            + i64::from(on(nearest).best_gap.max(by(nearest).best_gap)).max(nearest.gait.pace);
        if gap > reach + nearest.gait.pace / 2 {
            return stances;
        }

        // Just within its own range, and just beyond the enemy's.
        let ranges = [
            i64::from(on(nearest).best_gap) - 400,
            i64::from(by(nearest).best_gap).max(nearest.gait.pace) + 400,
        ];
        let runs = ranges
            .map(|range| length(gap - range))
            .into_iter()
            .filter(|&run| run > Length::INCH / 4 && run < pace && mils(run) < gap);
        for run in runs.chain((gap > own.gait.pace / 2 + 1000).then_some(pace / 2)) {
            stances.push(ahead(run));
            stances.extend(
                is_free.then(|| facing(from.toward(nearest.base.block.centre, run), nearest)),
            );
        }
        let worst = enemies.max_by_key(|it| by(it).next).filter(|it| by(it).next > 0);
        for enemy in worst.into_iter().chain([nearest]).filter(|it| is_off(it.base.block.centre)) {
            stances.push(facing(from, enemy));
        }
        stances.extend(Self::flank(own, prize).map(|it| facing(it, prize)));
        if let Some(enemy) = worst {
            let away = Block { facing: Angle::bearing(from, enemy.base.block.centre), ..block };
            match is_free {
                true => stances
                    .extend([pace / 2, pace].map(|far| facing(away.advanced(-far).centre, enemy))),
                false => stances.push((block.advanced(-pace / 2).centre, Some(block.facing))),
            }
        }
        stances
    }

    /// A place off an enemy's nearer flank, or on the way to it, if that is not far.
    fn flank(own: &Seen, enemy: &Seen) -> Option<Point> {
        let (block, mark, pace) = (own.base.block, enemy.base.block, length(own.gait.pace));
        let out = (mark.width + block.depth) / 2 + (pace / 3).max(Length::inches(2));
        let place = mark.point(
            if mark.locate(block.centre).0 < Length::ZERO { -out } else { out },
            Length::ZERO,
        );
        let patience = if own.gait.turns_freely || enemy.is_engaged { pace * 2 } else { pace };
        (block.centre.distance(place) < patience).then(|| block.centre.toward(place, pace))
    }
}
