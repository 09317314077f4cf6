use crate::{Ground, Spot};

const NOBODY: u16 = u16::MAX;

/// Who stands on each spot, and which spots each of two sides is touching.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crowd(Vec<Standing>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Standing {
    piece: u16,
    /// For each side, how many of its figures are on this spot or on its neighbours.
    touching: [u8; 2],
}

impl Crowd {
    /// Nobody on the ground.
    pub fn new(ground: &Ground) -> Self {
        Self(vec![Standing { piece: NOBODY, touching: [0; 2] }; ground.spot_count()])
    }

    /// The piece on a spot.
    #[inline]
    pub fn at(&self, spot: Spot) -> Option<u16> {
        Some(self.0[spot.index()].piece).filter(|&piece| piece != NOBODY)
    }

    /// Whether there is nothing on a spot.
    #[inline]
    pub fn is_free(&self, spot: Spot) -> bool {
        self.at(spot).is_none()
    }

    /// Whether a figure of side 0 or 1 is on a spot or on one of its neighbours.
    #[inline]
    pub fn touches(&self, side: usize, spot: Spot) -> bool {
        self.0[spot.index()].touching[side] > 0
    }

    /// Sets a piece on a free spot. One with no side takes up room but touches nothing.
    #[inline]
    pub fn put(&mut self, ground: &Ground, piece: u16, side: Option<usize>, spot: Spot) {
        debug_assert!(self.is_free(spot));
        self.0[spot.index()].piece = piece;
        self.count(ground, side, spot, 1);
    }

    /// Lifts the piece from a spot; `side` is the one that it was put there with.
    #[inline]
    pub fn lift(&mut self, ground: &Ground, side: Option<usize>, spot: Spot) {
        self.0[spot.index()].piece = NOBODY;
        self.count(ground, side, spot, -1);
    }

    #[inline]
    fn count(&mut self, ground: &Ground, side: Option<usize>, spot: Spot, change: i8) {
        let Some(side) = side else { return };
        let mut add = |spot: Spot| {
            let touching = &mut self.0[spot.index()].touching[side];
            *touching = touching.wrapping_add_signed(change);
        };
        add(spot);
        ground.neighbours(spot).for_each(add);
    }
}
