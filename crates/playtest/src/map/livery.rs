//! How each seat's pieces are known: a base's shape for the side, a colour and a letter for the seat.

use sandtable_engine::{About, Seat};

/// Bases half an inch across, for one side after another: round, square, diamond and six-sided.
const SHAPES: [&str; 4] = [
    "M-235 0a235 235 0 1 0 470 0a235 235 0 1 0-470 0Z",
    "M-215-215H215V215H-215Z",
    "M0-280L280 0L0 280L-280 0Z",
    "M-250 0L-125-220H125L250 0L125 220H-125Z",
];

/// Each side keeps to one family of colours, all dark enough to carry a white letter.
const COLOURS: [[&str; 6]; 4] = [
    ["#1d5fae", "#0f7f86", "#25306f", "#3b7d34", "#5a55c4", "#36566b"],
    ["#c2271d", "#c96200", "#701224", "#b02d80", "#7d4a12", "#d0505c"],
    ["#3f6b1c", "#7a7410", "#1f4d38", "#5c8442", "#4c4a1a", "#2b8062"],
    ["#5b2d86", "#444444", "#8a4fa8", "#171717", "#6d6480", "#3a1c55"],
];

const FAMILY_NAMES: [&str; 4] = ["blue", "red", "green", "purple"];

/// The families in the order that sides take them. A seat that is called after one has that one.
fn families(about: &About) -> [usize; 4] {
    let mut order = [0, 1, 2, 3];
    for seat in about.seats.iter().filter(|seat| seat.side.index() < FAMILY_NAMES.len()) {
        if let Some(held) = order.iter().position(|&family| FAMILY_NAMES[family] == seat.key) {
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
        let mut letters = vec![Vec::new(); about.sides.len()];
        for seat in &about.seats {
            let (side, taken) = (seat.side.index(), &mut letters[seat.side.index()]);
            let family = COLOURS[families[side % families.len()]];
            let colour = family[taken.len() % family.len()];
            let letter = free_letter(&seat.name, taken);
            taken.push(letter);
            seats.push(Livery {
                side,
                shape: SHAPES[side % SHAPES.len()],
                colour,
                letter: letter.into(),
            });
        }
        Self {
            seats,
            nobody: Livery { side: 0, shape: SHAPES[0], colour: "#6b6258", letter: String::new() },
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
}
