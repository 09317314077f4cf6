//! How each seat's pieces are known: a base's shape for the side, a colour and a letter for the seat.

use sandtable_engine::looks::{BASES, COLOURS, NOBODY};
use sandtable_engine::{About, Seat};

/// The families in the order that sides take them. A seat that is called after one has that one.
fn families(about: &About) -> [usize; 4] {
    let mut order = [0, 1, 2, 3];
    for seat in about.seats.iter().filter(|seat| seat.side.index() < COLOURS.len()) {
        if let Some(held) = order.iter().position(|&family| COLOURS[family].0 == seat.key) {
            order.swap(held, seat.side.index());
        }
    }
    order
}

#[derive(Clone, Debug)]
pub(super) struct Livery {
    pub(super) side: usize,
    pub(super) shape: &'static str,
    pub(super) colour: &'static str,
    pub(super) letter: String,
}

pub(super) struct Liveries {
    seats: Vec<Livery>,
    nobody: Livery,
}

impl Liveries {
    pub(super) fn new(about: &About) -> Self {
        let families = families(about);
        let mut seats = Vec::new();
        // Sides that must share a family take its shades and letters in turn, as seats do.
        let mut letters = vec![Vec::new(); families.len()];
        for seat in &about.seats {
            let side = seat.side.index();
            let taken = &mut letters[side % families.len()];
            let family = COLOURS[families[side % families.len()]].1;
            let colour = family[taken.len() % family.len()];
            let letter = free_letter(&seat.name, taken);
            taken.push(letter);
            seats.push(Livery {
                side,
                shape: BASES[side % BASES.len()],
                colour,
                letter: letter.into(),
            });
        }
        Self {
            seats,
            nobody: Livery { side: 0, shape: BASES[0], colour: NOBODY, letter: String::new() },
        }
    }

    /// A plain grey livery stands for no seat.
    pub(super) fn of(&self, seat: Option<Seat>) -> &Livery {
        seat.and_then(|seat| self.seats.get(seat.index())).unwrap_or(&self.nobody)
    }
}

/// The first letter of the name that no seat of the side has yet, or failing that any free one.
fn free_letter(name: &str, taken: &[char]) -> char {
    let own = name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_uppercase);
    own.chain('A'..='Z').find(|letter| !taken.contains(letter)).unwrap_or('?')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_with_one_initial_get_different_letters() {
        assert_eq!(free_letter("centre", &[]), 'C');
        assert_eq!(free_letter("Cavalry", &['C']), 'A');
        assert_eq!(free_letter("--", &['A']), 'B');
    }

    #[test]
    fn eight_sides_each_have_a_colour_of_their_own() {
        use itertools::Itertools;
        use sandtable_engine::{SeatInfo, Side};
        let seat = |side| SeatInfo { key: String::new(), name: "Gang".into(), side: Side(side) };
        let about = About { seats: (0..8).map(seat).collect(), ..About::default() };
        assert!(Liveries::new(&about).seats.iter().map(|it| it.colour).all_unique());
    }
}
