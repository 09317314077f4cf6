use crate::{BASE, Ground, Length, Spot};

/// A bucket is this many squares across: four inches.
const SIDE: i32 = 8;

const USUALLY_FOUND: usize = 64;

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
        let (mut searched, mut band) = (-Length::INCH, BASE * SIDE);
        let mut found = Vec::with_capacity(USUALLY_FOUND);
        std::iter::from_fn(move || {
            while found.is_empty() && searched < reach && !self.is_empty() {
                let outer = band.min(reach);
                self.within(ground, from, outer, |piece, spot, distance| {
                    if distance > searched && eligible(spot) {
                        found.push(((distance.as_mils() as u64) << 16 | u64::from(piece), spot));
                    }
                });
                (searched, band) = (outer, band * 3);
            }
            // Callers seldom want more than the first few, so picking each out beats sorting all.
            let (nearest, _) = found.iter().enumerate().min_by_key(|(_, (order, _))| *order)?;
            let (order, spot) = found.swap_remove(nearest);
            Some((order as u16, spot))
        })
    }
}
