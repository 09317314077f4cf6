//! A rough count of where one side's men are.

use sandtable_engine::Side;
use sandtable_table::{BASE, Crowd, Ground, Length, RegionId, Spot};

use crate::alamo::Alamo;
use crate::alamo::battle::Battle;

/// Men are counted in squares of this many thousandths of an inch.
const SQUARE: i32 = 2000;

#[derive(Clone)]
pub(crate) struct Headcount {
    columns: usize,
    rows: usize,
    /// At each corner of the squares, the number of men north-west of it.
    sums: Vec<u16>,
}

/// A headcount, and the ground that it was taken on.
pub(super) struct Survey<'a> {
    ground: &'a Ground,
    count: &'a Headcount,
    crowd: &'a Crowd,
    side: Side,
}

impl Headcount {
    pub(crate) fn of(alamo: &Alamo, battle: &Battle, side: Side) -> Self {
        let (ground, size) = (&alamo.map.ground, alamo.backdrop.size);
        let (columns, rows) =
            ((size.x.as_mils() / SQUARE + 2) as usize, (size.y.as_mils() / SQUARE + 2) as usize);
        let mut sums = vec![0; columns * rows];
        for (_, spot) in alamo.army(battle, side) {
            let (x, y) = square(ground, spot);
            sums[(y + 1) * columns + x + 1] += 1;
        }
        for row in 1..rows {
            let (above, below) = sums[(row - 1) * columns..].split_at_mut(columns);
            let mut in_row = 0;
            for (sum, above) in below.iter_mut().zip(above) {
                in_row += *sum;
                *sum = in_row + *above;
            }
        }
        Self { columns, rows, sums }
    }
}

impl<'a> Survey<'a> {
    pub(super) fn of(alamo: &'a Alamo, battle: &'a Battle, side: Side) -> Self {
        Self {
            ground: &alamo.map.ground,
            count: alamo.headcount(battle, side),
            crowd: &battle.crowd,
            side,
        }
    }

    /// About how many men are within `reach` of a spot, on any level and either side of any wall.
    #[inline(always)]
    pub(super) fn near(&self, spot: Spot, reach: Length) -> usize {
        let Headcount { columns, rows, sums } = self.count;
        let ((x, y), reach) = (square(self.ground, spot), (reach.as_mils() / SQUARE) as usize);
        let (west, east) = (x.saturating_sub(reach), (x + reach + 1).min(columns - 1));
        let (north, south) = (y.saturating_sub(reach), (y + reach + 1).min(rows - 1));
        let sum = |x: usize, y: usize| usize::from(sums[y * columns + x]);
        sum(east, south) + sum(west, north) - sum(west, south) - sum(east, north)
    }

    #[inline]
    pub(super) fn within(&self, region: RegionId) -> usize {
        self.crowd.within(self.side.index(), region)
    }

    /// How many are anywhere inside the walls.
    pub(super) fn inside(&self) -> usize {
        let inside = self.ground.regions().filter(|&region| self.ground.area(region).is_some());
        inside.map(|region| self.within(region)).sum()
    }
}

#[inline]
fn square(ground: &Ground, spot: Spot) -> (usize, usize) {
    let ((x, y), bases) = (ground.column_and_row(spot), (SQUARE / BASE.as_mils()) as usize);
    (x / bases, y / bases)
}
