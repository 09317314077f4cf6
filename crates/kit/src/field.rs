//! Moves within an allowance, among terrain and other pieces.

use sandtable_table::{Angle, Block, Length, Point};

use crate::base::passes_within;
use crate::cells::{CELL, clamped};
use crate::{Base, Form, Land};

/// What an inch of open ground costs, in thousandths.
pub(crate) const OPEN: i64 = 1000;

/// A piece that is not the one on the move.
#[derive(Clone, Copy, Debug)]
pub struct Other {
    /// The ground that it covers.
    pub base: Base,
    /// Friends can be passed through, though not stood on; enemies cannot.
    pub is_enemy: bool,
}

/// Where a piece is making for.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    /// Where its middle should end.
    pub goal: Point,
    /// What it may spend.
    pub reach: Length,
    /// Which way it should face, if not the way that it goes.
    pub facing: Option<Angle>,
    /// How far it keeps from enemies.
    pub keep: Length,
}

/// The table as one piece finds it.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The terrain.
    pub land: &'a Land,
    /// What an inch of each kind of terrain costs the piece, in thousandths; 0 where it cannot go.
    pub costs: &'a [i64],
    /// The pieces in its way.
    pub others: &'a [Other],
}

impl Field<'_> {
    /// Where a piece ends that goes as far as it can toward its goal.
    pub fn walk(&self, base: &Base, walk: &Walk) -> Base {
        let (from, goal) = (base.block.centre, clamped(walk.goal, self.land.size()));
        let way = if from == goal { base.block.facing } else { Angle::bearing(from, goal) };
        if base.form == Form::Formed {
            return self.march(base, way, &Walk { goal, ..*walk });
        }
        let end = self.slide(&base.facing(walk.facing.unwrap_or(way)), goal, walk.reach, walk.keep);
        end.map_or(*base, |(end, _)| end)
    }

    /// A block wheels to bear, goes ahead, and wheels again with what is left; or it keeps its
    /// facing and edges over, at half rate unless the goal is well to its front. It does whichever
    /// ends nearer to what was asked.
    fn march(&self, base: &Base, way: Angle, walk: &Walk) -> Base {
        let off = base.block.turn_to(way).abs();
        let wanted = walk.facing.unwrap_or(if off > 135 { base.block.facing } else { way });
        let finish = |(end, left): (Base, Length)| {
            let (turned, _) = wheel(&end, wanted, left);
            if self.has_room(&turned, walk.keep, &end) { turned } else { end }
        };
        let (wheeled, left) = wheel(base, way, walk.reach);
        let ahead = match wheeled.block.facing == way {
            true => self.slide(&wheeled, walk.goal, left, walk.keep),
            false => self.has_room(&wheeled, walk.keep, base).then_some((wheeled, Length::ZERO)),
        };
        let rate = if off <= 22 { 1 } else { 2 };
        let edged = self.slide(base, walk.goal, walk.reach / rate, walk.keep);
        let ends = [edged.map(|(end, left)| (end, left * rate)), ahead];
        let miss = |end: &Base| {
            let turn = end.block.turn_to(wanted).abs() as i32;
            end.block.centre.distance(walk.goal) + Length::mils(turn * 60)
        };
        ends.into_iter().flatten().map(finish).min_by_key(miss).unwrap_or(*base)
    }

    /// Moves a piece straight toward a point without turning it, and says what it has left to spend.
    /// There is no answer if it has no room anywhere on the way.
    pub fn slide(
        &self,
        base: &Base,
        goal: Point,
        reach: Length,
        keep: Length,
    ) -> Option<(Base, Length)> {
        let from = base.block.centre;
        let mut far = self.afford(from, goal, reach).0;
        // What stops its middle has already stopped its edge.
        if far < from.distance(goal)
            && !self.is_barred_at(from)
            && self.is_barred_at(from.toward(goal, far + CELL * 2))
        {
            far = (far - base.block.depth / 2 + CELL).clamp(Length::ZERO, far);
        }
        let end = from.toward(goal, far);
        let mut most = from.distance(end);
        let at = |distance| base.at(from.toward(end, distance));
        let near = |other: &&Other| {
            passes_within(
                from,
                end,
                other.base.block.centre,
                base.span() + other.base.span() + keep,
            )
        };
        for enemy in self.others.iter().filter(near).filter(|other| other.is_enemy) {
            most = clear_run(at, &enemy.base, keep, most);
        }
        let margin = base.margin(self.land.size()).min(Length::ZERO);
        let is_on = |distance| at(distance).margin(self.land.size()) >= margin;
        if !is_on(most) {
            most = furthest(Length::ZERO, most, is_on);
        }
        while !self.is_clear(&at(most)) {
            most = (most > Length::ZERO).then(|| (most - CELL).max(Length::ZERO))?;
        }
        let end = at(most);
        // Only a block has a use for what is left.
        let spent = if base.form == Form::Formed {
            self.afford(from, end.block.centre, reach).1
        } else {
            reach
        };
        Some((end, reach - spent))
    }

    /// How far along a line an allowance goes, and what that costs.
    pub(crate) fn afford(&self, from: Point, to: Point, reach: Length) -> (Length, Length) {
        let cheapest = self.costs.iter().copied().filter(|&cost| cost > 0).fold(OPEN, i64::min);
        let whole = i64::from(reach.as_mils()).max(0) * OPEN;
        let to = from.toward(to, Length::mils((whole / cheapest).min(1_000_000) as i32));
        let (mut left, mut gone) = (whole, 0);
        let kind_cost =
            |area: Option<usize>| self.costs[area.map_or(0, |it| self.land.areas()[it].kind)];
        // A piece that has been set down where it cannot go may walk out.
        let mut is_stuck = kind_cost(self.land.area_at(from)) <= 0;
        let short =
            (from.distance(to) < CELL / 2).then(|| (self.land.area_at(to), from.distance(to)));
        for (area, length) in
            self.land.runs(from, to).map(|run| (run.area, run.length)).chain(short)
        {
            let (cost, length) = (kind_cost(area), i64::from(length.as_mils()));
            is_stuck &= cost <= 0;
            if cost <= 0 && !is_stuck {
                gone = (gone - i64::from(CELL.as_mils())).max(0);
                break;
            }
            let cost = if is_stuck { OPEN } else { cost };
            let part = length.min(left / cost);
            (left, gone) = (left - part * cost, gone + part);
            if part < length {
                break;
            }
        }
        (Length::mils(gone as i32), Length::mils(((whole - left) / OPEN) as i32))
    }

    /// Whether it stands on no other piece.
    pub fn is_clear(&self, base: &Base) -> bool {
        !self.others.iter().any(|other| other.base.overlaps(base))
    }

    /// Whether it is on the table, on ground where it can go, and on no other piece.
    pub fn can_stand(&self, base: &Base) -> bool {
        base.margin(self.land.size()) >= -Block::SLACK
            && !self.is_barred_at(base.block.centre)
            && self.is_clear(base)
    }

    fn is_barred_at(&self, point: Point) -> bool {
        self.costs[self.land.area_at(point).map_or(0, |it| self.land.areas()[it].kind)] <= 0
    }

    /// Whether a block that has turned can stand so, no nearer to an enemy than it may be or `was`.
    fn has_room(&self, base: &Base, keep: Length, was: &Base) -> bool {
        let crowds = |it: &Other| {
            it.is_enemy
                && !it.base.is_far_from(base, keep)
                && it.base.gap(base) < keep.min(it.base.gap(was))
        };
        base == was || self.can_stand(base) && !self.others.iter().any(crowds)
    }

    /// The nearest place to its own where a piece can stand and is `allowed`, within a foot or so.
    pub fn settle(&self, base: &Base, allowed: impl Fn(Point) -> bool) -> Option<Base> {
        let centre = base.block.centre;
        let ring = |radius: i32| {
            let count = (6 * radius).clamp(1, 24);
            (0..count).map(move |at| (Angle::degrees((360 * at / count).into()), CELL * 2 * radius))
        };
        // Places are tried from behind the piece first, so that both sides of a table fare alike.
        let behind = i64::from(base.block.facing) + 180;
        let places = (0..=24).flat_map(ring).map(|(way, distance)| {
            base.at(centre.ahead(Angle::degrees(behind + i64::from(way)), distance))
        });
        places.filter(|it| allowed(it.block.centre)).find(|it| self.can_stand(it))
    }
}

/// Turns a block as far as it can afford, and says what is left. It pays for the ground that its
/// outer corner would travel, but to turn right about never costs more than half of its move.
fn wheel(base: &Base, facing: Angle, reach: Length) -> (Base, Length) {
    let (turn, reach) = (base.block.turn_to(facing), i64::from(reach.as_mils()).max(0));
    let cost = |degrees: i64| i64::from(base.block.width.as_mils()) * degrees * 1000 / 57_296;
    let about = reach / 2 + cost(180 - turn.abs());
    let (degrees, spent) = match cost(turn.abs()).min(about) {
        whole if whole <= reach => (turn, whole),
        _ => (
            turn.signum() * reach * 57_296 / i64::from(base.block.width.as_mils().max(1)) / 1000,
            reach,
        ),
    };
    (Base { block: base.block.turned(degrees), ..*base }, Length::mils((reach - spent) as i32))
}

/// How far, up to `most`, a piece can go before it is within `keep` of another. One that is that near
/// already may go on so long as it gets no nearer.
///
/// The gap shrinks no faster than the piece moves, so it is safe to stride by the room that is left;
/// and since both shapes are convex, a gap that has begun to grow goes on growing.
pub(crate) fn clear_run(
    at: impl Fn(Length) -> Base,
    other: &Base,
    keep: Length,
    most: Length,
) -> Length {
    let (mut gone, mut gap) = (Length::ZERO, at(Length::ZERO).gap(other));
    let least = keep.min(gap) - Length::mils(2);
    let is_clear =
        |base: &Base, gap: Length| gap >= least && (gap > Length::ZERO || !base.overlaps(other));
    while gone < most {
        let next = most.min(gone + (gap - least).max(CELL / 2));
        let (base, before) = (at(next), gap);
        gap = base.gap(other);
        if !is_clear(&base, gap) {
            return furthest(gone, next, |distance| {
                is_clear(&at(distance), at(distance).gap(other))
            });
        }
        if gap > before + Block::SLACK {
            break;
        }
        gone = next;
    }
    most
}

/// Within a graze, the greatest length that passes a test, given one that does and one that does not.
fn furthest(mut low: Length, mut high: Length, passes: impl Fn(Length) -> bool) -> Length {
    while high - low > Length::mils(4) {
        let middle = low + (high - low) / 2;
        if passes(middle) { low = middle } else { high = middle }
    }
    low
}
