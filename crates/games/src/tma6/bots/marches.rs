//! The few marches that a unit tries toward its post, and the choice between line and column.

use sandtable_table::{Angle, Block, Length, Point};

use super::Sketch;
use super::posts::{Post, Purpose};
use super::ways::bearing;
use crate::tma6::battle::UnitId;
use crate::tma6::ground::Going;

/// Where to, and facing which way.
pub(super) type Goal = (Point, Option<Angle>);

/// A unit does not trouble to turn by fewer degrees.
const LEAST_TURN: i64 = 10;

impl Sketch<'_> {
    /// The ways of getting on, the likeliest first: all the way, part of it, and by a turn alone.
    pub(super) fn advances(&self, unit: UnitId, post: &Post, enemies: &[UnitId]) -> Vec<Goal> {
        let (from, pace, to) = (self.battle[unit].block, self.pace(unit), post.block);
        if self.battle[unit].column {
            return self.column_marches(unit, post, enemies);
        }
        let (first, all_the_way) = (post.via.unwrap_or(to.centre), (to.centre, Some(to.facing)));
        let (right, ahead) = from.locate(first);
        let straight = [pace, pace / 2].map(|most| (from.advanced(ahead.min(most)).centre, None));
        let Some(target) = post.target() else { return vec![all_the_way, straight[1]] };
        let mut goals = Vec::new();
        if self.kind(unit).is_light() {
            let facing_enemy = |end| (end, Some(bearing(&from, end, self.battle.place_of(target))));
            goals.extend((from.centre.distance(to.centre) <= pace).then_some(all_the_way));
            goals
                .extend([pace, pace / 2].map(|most| facing_enemy(from.centre.toward(first, most))));
        } else {
            goals.push(post.via.map_or(all_the_way, |via| (via, Some(from.facing))));
            goals.extend((right.max(-right) > Length::INCH).then_some((first, None)));
            goals.extend(straight.into_iter().filter(|_| ahead > Length::INCH));
        }
        goals.extend(self.turn_toward(unit, target));
        goals.dedup();
        goals
    }

    fn turn_toward(&self, unit: UnitId, enemy: UnitId) -> Option<Goal> {
        let from = self.battle[unit].block;
        let facing = Angle::bearing(from.centre, self.battle.place_of(enemy));
        (from.turn_to(facing).abs() >= LEAST_TURN).then_some((from.centre, Some(facing)))
    }

    /// The ways round whatever holds it up: to either side, and for light troops a slant as well.
    pub(super) fn sidesteps(&self, unit: UnitId) -> Vec<Goal> {
        let (from, pace) = (self.battle[unit].block, self.pace(unit));
        let (level, slant) = (Length::ZERO, pace * 7 / 10);
        let steps = match self.kind(unit).is_light() {
            true => vec![(-pace, level), (pace, level), (-slant, slant), (slant, slant)],
            false => [-pace, pace].map(|it| (it / self.game.settings.sidestep_cost, level)).into(),
        };
        steps
            .into_iter()
            .map(|(right, ahead)| (from.point(right, ahead), Some(from.facing)))
            .collect()
    }

    /// The ways out of danger: facing the nearest free enemy, and getting away from him, which
    /// heavy troops do only when one more hit would rout them.
    pub(super) fn evasions(&self, unit: UnitId, enemies: &[UnitId]) -> Vec<Goal> {
        let Some(&enemy) = enemies.iter().find(|&&it| !self.battle.is_engaged(it)) else {
            return Vec::new();
        };
        let (from, pace) = (self.battle[unit].block, self.pace(unit));
        let facing = Angle::bearing(from.centre, self.battle.place_of(enemy));
        let mut goals = Vec::from_iter(self.turn_toward(unit, enemy));
        if self.kind(unit).is_light() {
            let away = |distance: Length| Block { facing, ..from }.advanced(-distance).centre;
            goals.extend([pace / 2, pace].map(|distance| (away(distance), Some(facing))));
        } else if self.game.hits_to_rout(&self.battle[unit]) == 1 {
            let back = pace / self.game.settings.sidestep_cost;
            goals.push((from.advanced(-back).centre, Some(from.facing)));
        }
        goals
    }

    /// Straight for its post, and along the road if it is on one, but never into the enemy's reach.
    fn column_marches(&self, unit: UnitId, post: &Post, enemies: &[UnitId]) -> Vec<Goal> {
        let (from, ground) = (self.battle[unit].block, &self.game.ground);
        let most = self.safe_march(unit, post, enemies).max(Length::INCH);
        let mut goals =
            vec![(from.centre.toward(post.via.unwrap_or(post.block.centre), most), None)];
        if ground.at(from.centre).has(Going::ROAD) {
            let run = most.min(self.game.reach(&self.battle[unit]));
            let ends = (-12..=12).map(|nth| from.turned(5 * nth).advanced(run).centre);
            let by_road =
                ends.filter(|&end| ground.along(from.centre, end).all(|it| it.has(Going::ROAD)));
            goals.extend(
                by_road.min_by_key(|end| end.distance(post.block.centre)).map(|end| (end, None)),
            );
        }
        goals
    }

    /// How far it can go toward its post before it ought to be in line.
    fn safe_march(&self, unit: UnitId, post: &Post, enemies: &[UnitId]) -> Length {
        let from = self.battle[unit].block;
        let free = enemies.iter().filter(|&&enemy| self.game.can_charge(&self.battle, enemy));
        let spare =
            free.map(|&it| from.gap(&self.battle[it].block) - self.pace(it).max(self.range(it)));
        let to_post = from.centre.distance(post.block.centre)
            - self.game.troop(&self.battle[unit]).pace.usual / 2;
        spare.fold(to_post, Length::min)
    }

    /// Whether it would get to its post sooner in column, counting the time to change formation.
    pub(super) fn is_better_in_column(
        &self,
        unit: UnitId,
        post: &Post,
        enemies: &[UnitId],
    ) -> bool {
        let (rules, troop) = (&self.game.settings, self.game.troop(&self.battle[unit]));
        if !troop.forms_column || post.purpose == Purpose::Dress {
            return false;
        }
        let on_road = self.game.ground.at(self.battle.place_of(unit)).has(Going::ROAD);
        let rate = if on_road { rules.road_move.max(rules.column_move) } else { rules.column_move };
        let way = self.safe_march(unit, post, enemies);
        let hundredths =
            |rate: Length| 100 * i64::from(way.as_mils()) / i64::from(rate.as_mils().max(1));
        match self.battle[unit].column {
            true => way > troop.pace.usual / 2 && rate > troop.pace.usual,
            false => {
                hundredths(rate) + 2 * i64::from(rules.manoeuvre_percent)
                    < hundredths(troop.pace.usual)
                    && way > rate
            }
        }
    }
}
