//! Where the faces of dice come from.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// A supply of faces: a generator, a log being replayed, or a player with real dice.
pub trait Faces {
    /// A face in `1..=sides`, or `None` when no more are known. `left` is how many such dice this
    /// handful still needs, this one included.
    fn face(&mut self, sides: u64, left: u64) -> Option<u64>;

    /// A place in `1..=cards`, for a card or token that is drawn from so many.
    fn card(&mut self, cards: u64) -> Option<u64> {
        self.face(cards, 1)
    }
}

impl<F: FnMut(u64, u64) -> Option<u64>> Faces for F {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        self(sides, left)
    }
}

/// Faces from one supply, and the places of cards from a dealer, as where the dice are real.
pub struct WithCards<F, D>(pub F, pub D);

impl<F: Faces, D: FnMut(u64) -> Option<u64>> Faces for WithCards<F, D> {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        self.0.face(sides, left)
    }

    fn card(&mut self, cards: u64) -> Option<u64> {
        self.1(cards)
    }
}

/// Fair faces from ChaCha8. The same seed gives the same faces on every machine and in every
/// version, since saved games and playtests depend on it.
#[derive(Clone, Debug)]
pub struct SeededFaces(ChaCha8Rng);

impl SeededFaces {
    /// Stream 0 of the key that is the seed, little-endian, followed by zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::keyed(key, 0)
    }

    /// One of a key's independent streams.
    pub fn keyed(key: [u8; 32], stream: u64) -> Self {
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }
}

impl Faces for SeededFaces {
    /// Multiplies a random word by the sides and takes the high part. Throwing again when the low
    /// part is under 2^bits mod sides leaves each face with equally many words (Lemire's method).
    #[inline]
    fn face(&mut self, sides: u64, _left: u64) -> Option<u64> {
        if sides == 0 {
            return None;
        }
        if let Ok(small) = u32::try_from(sides) {
            loop {
                let product = u64::from(self.0.next_u32()) * sides;
                if product as u32 >= small || product as u32 >= small.wrapping_neg() % small {
                    return Some((product >> 32) + 1);
                }
            }
        }
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(sides);
            if product as u64 >= sides.wrapping_neg() % sides {
                return Some((product >> 64) as u64 + 1);
            }
        }
    }
}
