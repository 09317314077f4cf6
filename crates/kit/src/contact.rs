//! Charges: moves that end in contact.

use sandtable_table::{Angle, Block, Length};

use crate::field::clear_run;
use crate::{Base, Field, Form};

impl Base {
    /// The same, moved straight up to another from which a small gap has opened.
    pub fn closed_on(&self, other: &Self) -> Self {
        let (from, mut base) = (self.block.centre, *self);
        // Each step is no longer than the gap, so it never overshoots.
        for _ in 0..8 {
            let (centre, gap) = (base.block.centre, base.gap(other));
            if gap > Self::TOUCH / 2 {
                base = base.at(centre.toward(other.nearest(from), gap));
            }
        }
        base
    }
}

impl Field<'_> {
    /// Where a piece would stand in contact with a target, if it can get there. The target is not
    /// one of the others.
    ///
    /// A block squares up to the edge that it is off. The distance is that between the two, so a
    /// wheel and a shuffle into place are free.
    pub fn charge(&self, base: &Base, target: &Base, reach: Length) -> Option<Base> {
        let (from, gap) = (base.block.centre, base.gap(target));
        let struck = target.nearest(from);
        let start = base.nearest(struck);
        let end = start.toward(struck, gap);
        if self.afford(start, end, reach).0 + Block::SLACK < start.distance(end) {
            return None;
        }
        let is_barred = |it: &crate::Other| it.is_enemy && it.base.is_crossed_by(from, struck);
        if self.others.iter().any(is_barred) {
            return None;
        }
        match base.form == Form::Formed && target.form != Form::Round {
            true => self.square_up(base, target),
            false => self.close_with(base, target),
        }
    }

    fn square_up(&self, base: &Base, target: &Base) -> Option<Base> {
        let edge = target.block.faced(target.edge_toward(base.block.centre));
        let (out, most) =
            ((edge.depth + base.block.depth) / 2, (edge.width + base.block.width) / 2);
        let most = (most - Length::INCH / 2).max(Length::ZERO);
        let straight = edge.locate(base.block.centre).0.clamp(-edge.width / 2, edge.width / 2);
        let shifts = (0..=24).map(|at| Length::mils(500 * ((at + 1) / 2) * (1 - at % 2 * 2)));
        let places =
            shifts.map(|shift| straight + shift).filter(|right| (-most..=most).contains(right));
        let facing = edge.turned(180).facing;
        places
            .map(|right| base.at(edge.point(right, out)).facing(facing))
            .find(|it| self.can_stand(it))
    }

    /// Comes straight on or, if there is no room there, a little way round the target.
    fn close_with(&self, base: &Base, target: &Base) -> Option<Base> {
        let (from, centre) = (base.block.centre, target.block.centre);
        let side = i64::from(Angle::bearing(centre, from));
        let far = base.span() + target.span() + Length::INCH;
        let arrive = |turn: i64| {
            let start = centre.ahead(Angle::degrees(side + turn), far);
            let base = base.facing(Angle::degrees(side + turn + 180));
            let at = |distance| base.at(start.toward(centre, distance));
            at(clear_run(at, target, Length::mils(6), far))
        };
        [0, 30, -30, 60, -60, 90, -90].into_iter().map(arrive).find(|it| self.can_stand(it))
    }
}
