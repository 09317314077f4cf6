use crate::{BASE, Ground, Length, Spot};

/// A bucket is this many squares across: four inches.
const SIDE: i32 = 8;

/// Pieces sorted by where they are, for finding those near a spot without looking at them all.
pub struct Buckets {
    columns: i32,
    rows: i32,
    starts: Vec<u16>,
    /// Row by row, so that a run of buckets along a row is one slice.
    pieces: Vec<(u16, Spot)>,
}

impl Buckets {
    /// Sorts up to 65,535 pieces, each given with its spot.
    pub fn new(ground: &Ground, pieces: &[(u16, Spot)]) -> Self {
        let (width, height) = ground.squares();
        let (columns, rows) = (width / SIDE + 1, height / SIDE + 1);
        let bucket = |spot: Spot| {
            let ((x, y), side) = (ground.column_and_row(spot), SIDE as usize);
            y / side * columns as usize + x / side
        };
        let mut starts = vec![0; (columns * rows) as usize + 1];
        for &(_, spot) in pieces {
            starts[bucket(spot)] += 1;
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut sorted = pieces.to_vec();
        for &piece in pieces.iter().rev() {
            let start = &mut starts[bucket(piece.1)];
            *start -= 1;
            sorted[usize::from(*start)] = piece;
        }
        Self { columns, rows, starts, pieces: sorted }
    }

    /// Whether there are no pieces.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Calls `visit` with each piece within `reach` of a spot, its spot and its distance.
    #[inline]
    pub fn within(
        &self,
        ground: &Ground,
        from: Spot,
        reach: Length,
        mut visit: impl FnMut(u16, Spot, Length),
    ) {
        let ((x, y), squares) = (ground.xy(from), reach.as_mils().max(0) / BASE.as_mils());
        let span = |at: i32, count: i32| {
            ((at - squares).max(0) / SIDE, ((at + squares) / SIDE).min(count - 1))
        };
        let ((west, east), (north, south)) = (span(x, self.columns), span(y, self.rows));
        for row in north..=south {
            let start =
                |column: i32| usize::from(self.starts[(row * self.columns + column) as usize]);
            for &(piece, spot) in &self.pieces[start(west)..start(east + 1)] {
                let distance = ground.distance(from, spot);
                if distance <= reach {
                    visit(piece, spot, distance);
                }
            }
        }
    }

    /// The pieces within `reach` whose spots are `eligible`, nearest first; of equals, the lowest
    /// numbered. Far ones are not looked at until the near ones are used up.
    pub fn nearest_first(
        &self,
        ground: &Ground,
        from: Spot,
        reach: Length,
        eligible: impl Fn(Spot) -> bool,
    ) -> impl Iterator<Item = (u16, Spot)> {
        // Distance and then piece, as one number. All below `least` have been given, or ruled out.
        let (mut least, mut band) = (0, BASE * SIDE);
        // Callers seldom want more than the first, so a search for each beats a list of them all.
        std::iter::from_fn(move || {
            while !self.is_empty() {
                let mut best = (u64::MAX, from);
                self.within(ground, from, band.min(reach), |piece, spot, distance| {
                    let order = (distance.as_mils() as u64) << 16 | u64::from(piece);
                    if order < best.0 && order >= least && eligible(spot) {
                        best = (order, spot);
                    }
                });
                if best.0 < u64::MAX {
                    least = best.0 + 1;
                    return Some((best.0 as u16, best.1));
                } else if band >= reach {
                    break;
                }
                (least, band) = ((band.as_mils() as u64 + 1) << 16, band * 3);
            }
            None
        })
    }
}
