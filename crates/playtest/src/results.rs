//! What is kept of each game in a batch.

use sandtable_engine::{About, Play, Seat};

use crate::Sample;

/// How one game went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its number, from 0.
    pub game: u64,
    /// Which of [`About::outcomes`] it ended in; `None` if it was unfinished at the turn limit.
    pub outcome: Option<usize>,
    /// The seats that won, with a bit for each.
    pub winners: u64,
    /// A value for each of [`About::metrics`], as things stood when play stopped.
    pub metrics: Vec<i64>,
}

impl Record {
    pub(crate) fn of(game: u64, play: &dyn Play, about: &About) -> Self {
        let (outcome, mut metrics) = (play.outcome(), play.metrics());
        let winners = seat_bits(outcome.iter().flat_map(|it| &it.winners).copied());
        let outcome = outcome.map(|it| it.kind);
        // An unfinished game is stopped at the first question of a turn that is never played.
        if let (None, Some(turns)) = (outcome, turns_metric(about)) {
            metrics[turns] = metrics[turns].min(about.turn_limit.into());
        }
        Self { game, outcome, winners, metrics }
    }
}

/// Seats as [`Record::winners`] has them.
pub(crate) fn seat_bits(seats: impl Iterator<Item = Seat>) -> u64 {
    seats.fold(0, |bits, seat| bits | 1_u64.checked_shl(seat.0.into()).unwrap_or(0))
}

/// The same for all the seats of a side.
pub(crate) fn side_bits(about: &About, side: usize) -> u64 {
    seat_bits(about.all_seats().filter(|it| about.seats[it.index()].side.index() == side))
}

/// Which metric is the length of the game, if one is.
pub(crate) fn turns_metric(about: &About) -> Option<usize> {
    about.metrics.iter().position(|metric| metric.key == "turns")
}

/// The records of consecutive games, packed into a byte or two for each number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    first_game: u64,
    metrics: usize,
    packed: Vec<u8>,
}

/// A batch as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// How many games were played, the unfinished included.
    pub games: u64,
    /// How many were stopped at the turn limit.
    pub unfinished: u64,
    /// How many ended in each of [`About::outcomes`].
    pub outcomes: Vec<u64>,
    /// The values of each of [`About::metrics`] over all the games, the unfinished included.
    pub metrics: Vec<Sample>,
}

impl Results {
    pub(crate) fn new(about: &About, first_game: u64) -> Self {
        Self { first_game, metrics: about.metrics.len(), packed: Vec::new() }
    }

    pub(crate) fn push(&mut self, record: &Record) {
        debug_assert_eq!(record.metrics.len(), self.metrics);
        pack(record.outcome.map_or(-1, |kind| kind as i64), &mut self.packed);
        pack(record.winners as i64, &mut self.packed);
        record.metrics.iter().for_each(|&value| pack(value, &mut self.packed));
    }

    /// Each game, in order.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        let mut bytes = self.packed.iter().copied();
        (self.first_game..=u64::MAX).map_while(move |game| {
            let outcome = usize::try_from(unpack(&mut bytes)?).ok();
            let winners = unpack(&mut bytes)? as u64;
            let metrics = (0..self.metrics).map(|_| unpack(&mut bytes)).collect::<Option<_>>()?;
            Some(Record { game, outcome, winners, metrics })
        })
    }
}

impl Summary {
    pub(crate) fn new(outcomes: usize, metrics: usize) -> Self {
        let (outcomes, metrics) = (vec![0; outcomes], vec![Sample::default(); metrics]);
        Self { games: 0, unfinished: 0, outcomes, metrics }
    }

    pub(crate) fn add(&mut self, record: &Record) {
        self.games += 1;
        *record.outcome.map_or(&mut self.unfinished, |kind| &mut self.outcomes[kind]) += 1;
        for (sample, &value) in self.metrics.iter_mut().zip(&record.metrics) {
            sample.add(value, 1);
        }
    }
}

/// Seven bits to a byte, lowest first, with the sign moved to the lowest bit so that small
/// negative numbers are short too.
fn pack(value: i64, bytes: &mut Vec<u8>) {
    let mut rest = ((value << 1) ^ (value >> 63)) as u64;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn unpack(bytes: &mut impl Iterator<Item = u8>) -> Option<i64> {
    let mut bits = 0;
    for (byte, shift) in bytes.zip((0..64).step_by(7)) {
        bits |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some((bits >> 1) as i64 ^ -((bits & 1) as i64));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(records: &[Record]) -> Results {
        let mut results = Results { first_game: 7, metrics: 3, packed: Vec::new() };
        records.iter().for_each(|record| results.push(record));
        results
    }

    #[test]
    fn any_values_come_back_as_they_went_in() {
        let records = [
            Record { game: 7, outcome: Some(1), winners: u64::MAX, metrics: vec![0, -1, 64] },
            Record { game: 8, outcome: None, winners: 0, metrics: vec![i64::MIN, i64::MAX, -65] },
        ];
        assert_eq!(results(&records).records().collect::<Vec<_>>(), records);
    }

    #[test]
    fn small_numbers_take_a_byte_each() {
        let record = Record { game: 7, outcome: Some(0), winners: 1, metrics: vec![63, -64, 5] };
        assert_eq!(results(&[record]).packed.len(), 5);
    }

    #[test]
    fn an_unfinished_game_is_counted_and_measured() {
        let mut summary = Summary::new(2, 3);
        summary.add(&Record { game: 7, outcome: Some(1), winners: 1, metrics: vec![10, 0, 0] });
        summary.add(&Record { game: 8, outcome: None, winners: 0, metrics: vec![30, 0, 0] });
        assert_eq!((summary.games, summary.unfinished, summary.outcomes), (2, 1, vec![0, 1]));
        assert_eq!(summary.metrics[0].mean(), 20.0);
    }
}
