//! Who won, and whether rival seats have an equal chance.

use sandtable_engine::{About, Outcome, Seat};

use crate::Sample;
use crate::statistics::{chance_of_luck, stands_out};

pub(crate) struct Seats {
    /// For two seats, the games that both won; for a seat with itself, its wins.
    together: Vec<Vec<u64>>,
    /// Each seat's points in the games that were finished.
    pub(crate) points: Vec<Sample>,
}

/// The most and least successful of some seats that compete.
pub(crate) struct Rivalry {
    pub(crate) seats: Vec<Seat>,
    pub(crate) best: Seat,
    pub(crate) worst: Seat,
    /// Games won by the best and not the worst, and the other way about.
    pub(crate) split: [u64; 2],
    /// Whether the gap is beyond luck, allowing for its being the widest of all.
    pub(crate) is_uneven: bool,
}

impl Seats {
    pub(super) fn new(seats: usize) -> Self {
        Self { together: vec![vec![0; seats]; seats], points: vec![Sample::default(); seats] }
    }

    pub(super) fn add(&mut self, outcome: &Outcome) {
        for a in &outcome.winners {
            outcome.winners.iter().for_each(|b| self.together[a.index()][b.index()] += 1);
        }
        self.points.iter_mut().zip(&outcome.points).for_each(|(all, &points)| all.add(points, 1));
    }

    pub(crate) fn wins(&self, seat: Seat) -> u64 {
        self.together[seat.index()][seat.index()]
    }

    pub(crate) fn anyone_won(&self) -> bool {
        self.together.iter().flatten().any(|&wins| wins > 0)
    }

    pub(crate) fn win_together(&self, seat: Seat, other: Seat) -> bool {
        self.won_without(seat, other) + self.won_without(other, seat) == 0
    }

    fn won_without(&self, seat: Seat, other: Seat) -> u64 {
        self.wins(seat) - self.together[seat.index()][other.index()]
    }

    /// The seats of each side that do not always win together. If every side wins as one, the
    /// rivals are the sides, each standing as its first seat.
    pub(crate) fn rivalries(&self, about: &About) -> Vec<Rivalry> {
        let seats_of = |side: usize| -> Vec<Seat> {
            about.all_seats().filter(|it| about.seats[it.index()].side.index() == side).collect()
        };
        let sides = || (0..about.sides.len()).map(seats_of);
        let within: Vec<_> = sides().filter_map(|seats| self.rivalry(seats)).collect();
        if !within.is_empty() {
            return within;
        }
        let leaders = sides().filter_map(|seats| seats.first().copied()).collect();
        self.rivalry(leaders).into_iter().collect()
    }

    fn rivalry(&self, mut seats: Vec<Seat>) -> Option<Rivalry> {
        seats.sort_by_key(|&seat| std::cmp::Reverse(self.wins(seat)));
        let (&best, &worst) = seats.first().zip(seats.last())?;
        let compete = seats.iter().any(|&seat| self.won_without(best, seat) > 0);
        let split = [self.won_without(best, worst), self.won_without(worst, best)];
        let mut gap = Sample::default();
        gap.add(1, split[0]);
        gap.add(-1, split[1]);
        let is_uneven = stands_out(chance_of_luck(&gap), seats.len() * (seats.len() - 1) / 2);
        compete.then_some(Rivalry { seats, best, worst, split, is_uneven })
    }
}

#[cfg(test)]
mod tests {
    use sandtable_engine::{SeatInfo, Side, SideInfo};

    use super::*;

    /// The rivalries of seats on these sides, after games with these winners.
    fn rivalries(sides: &[u8], games: &[(&[u8], u64)]) -> Vec<(u8, u8, bool)> {
        let (key, name) = (String::new, String::new);
        let side = SideInfo { key: key(), name: name(), styles: Vec::new() };
        let seat = |&side| SeatInfo { key: key(), name: name(), side: Side(side) };
        let seats = sides.iter().map(seat).collect();
        let about = About { sides: vec![side; 2], seats, ..About::default() };
        let mut seats = Seats::new(sides.len());
        for &(winners, times) in games {
            let winners = winners.iter().copied().map(Seat).collect();
            let outcome = Outcome { kind: 0, text: String::new(), winners, points: Vec::new() };
            (0..times).for_each(|_| seats.add(&outcome));
        }
        seats.rivalries(&about).iter().map(|it| (it.best.0, it.worst.0, it.is_uneven)).collect()
    }

    #[test]
    fn the_dud_seat_is_found_among_those_that_compete() {
        let games = |dud| [(&[0, 1][..], 100), (&[0, 2], 110), (&[3], dud)];
        assert_eq!(rivalries(&[0, 1, 1, 1], &games(50)), [(2, 3, true)]);
        assert_eq!(rivalries(&[0, 1, 1, 1], &games(90)), [(2, 3, false)]);
    }

    #[test]
    fn sides_that_win_as_one_are_the_rivals_and_with_no_winner_there_are_none() {
        assert_eq!(rivalries(&[0, 0, 1], &[(&[0, 1], 20), (&[2], 60)]), [(2, 0, true)]);
        assert_eq!(rivalries(&[0, 1], &[(&[], 20)]), []);
    }
}
