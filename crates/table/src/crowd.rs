use crate::{Ground, Length, RegionId, Spot};

/// Marks a spot with nobody on it. Pieces are numbered below this.
const FREE: u16 = 1 << 15;

/// Who stands on each spot, and which spots each of two sides is touching.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crowd {
    /// A piece, or else [`FREE`] and the region, so that a search for room reads only this.
    standing: Vec<u16>,
    /// For each side, how many of its figures are on each spot or on its neighbours.
    touching: [Vec<u8>; 2],
    /// For each region, how many figures of each side are in it.
    present: Vec<[u16; 2]>,
}

fn free_in(region: RegionId) -> u16 {
    FREE | region.index() as u16
}

impl Crowd {
    /// Nobody on the ground.
    pub fn new(ground: &Ground) -> Self {
        let mut standing = vec![u16::MAX; ground.spot_count()];
        for region in ground.regions() {
            ground.spots(region).iter().for_each(|spot| standing[spot.index()] = free_in(region));
        }
        let present = vec![[0; 2]; ground.regions().len()];
        Self { touching: [vec![0; standing.len()], vec![0; standing.len()]], standing, present }
    }

    /// The piece on a spot.
    #[inline]
    pub fn at(&self, spot: Spot) -> Option<u16> {
        Some(self.standing[spot.index()]).filter(|&piece| piece < FREE)
    }

    /// Whether there is nothing on a spot.
    #[inline]
    pub fn is_free(&self, spot: Spot) -> bool {
        self.at(spot).is_none()
    }

    /// Those of [`Ground::beside`] that are free.
    #[inline]
    pub fn free_beside(
        &self,
        ground: &Ground,
        spot: Spot,
        reach: Length,
    ) -> impl Iterator<Item = Spot> {
        let (standing, wanted) = (&self.standing[..], free_in(ground.region(spot)));
        let free = move |near: &Spot| standing.get(near.index()) == Some(&wanted);
        ground.squares_around(spot, reach).filter(free)
    }

    /// Whether a figure of side 0 or 1 is on a spot or on one of its neighbours.
    #[inline]
    pub fn touches(&self, side: usize, spot: Spot) -> bool {
        self.touching[side][spot.index()] > 0
    }

    /// How many figures of side 0 or 1 are in a region.
    #[inline]
    pub fn within(&self, side: usize, region: RegionId) -> usize {
        self.present[region.index()][side].into()
    }

    /// Sets a piece, numbered below 32,768, on a free spot. One with no side takes up room but
    /// touches nothing.
    #[inline]
    pub fn put(&mut self, ground: &Ground, piece: u16, side: Option<usize>, spot: Spot) {
        debug_assert!(self.is_free(spot) && piece < FREE);
        self.standing[spot.index()] = piece;
        self.count(ground, side, spot, 1);
    }

    /// Lifts the piece from a spot; `side` is the one that it was put there with.
    #[inline(always)]
    pub fn lift(&mut self, ground: &Ground, side: Option<usize>, spot: Spot) {
        self.standing[spot.index()] = free_in(ground.region(spot));
        self.count(ground, side, spot, -1);
    }

    #[inline(always)]
    fn count(&mut self, ground: &Ground, side: Option<usize>, spot: Spot, change: i8) {
        let Some(side) = side else { return };
        let present = &mut self.present[ground.region(spot).index()][side];
        *present = present.wrapping_add_signed(change.into());
        let touching = &mut self.touching[side][..];
        let Some(rows) = ground.rows_round(spot).filter(|rows| rows[2].0 + 4 <= touching.len())
        else {
            for near in ground.neighbours(spot).chain([spot]) {
                touching[near.index()] = touching[near.index()].wrapping_add_signed(change);
            }
            return;
        };
        // No count passes 9 or falls below 0, so a row is added to as one number.
        for (first, ones) in rows {
            if let Some(row) = touching[first..].first_chunk_mut() {
                *row = u32::from_le_bytes(*row)
                    .wrapping_add(ones.wrapping_mul(change as u32))
                    .to_le_bytes();
            }
        }
    }
}
