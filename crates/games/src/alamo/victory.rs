//! The end of the game, and who has won. It reads only the score, so it serves a battle on the map
//! and the tally of one on a real table alike.

use std::cmp::Reverse;

use sandtable_engine::{Outcome, Seat};
use sandtable_text::words::{counted_as, in_a_list};

use super::scenario::Settings;

/// In the order of [`Verdict`].
pub(super) const OUTCOMES: [(&str, &str); 4] = [
    ("texian_defeat", "the Alamo falls too cheaply"),
    ("texian_minor", "Texian minor victory"),
    ("texian_major", "Texian major victory"),
    ("assault_failed", "the assault stalls, at little cost"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    TexianDefeat,
    TexianMinor,
    TexianMajor,
    AssaultFailed,
}

/// Whether every flag has a captor and no Hero lives.
pub(super) fn has_fallen<T>(captors: &[Option<T>], mut lives: impl Iterator<Item = bool>) -> bool {
    captors.iter().all(Option::is_some) && !lives.any(|alive| alive)
}

/// Whether so many turns in which nothing has happened let the players agree to stop.
pub(super) fn may_stop(settings: &Settings, quiet_turns: usize) -> bool {
    quiet_turns >= settings.quiet_turns
}

/// Whether the defenders win if the fort stands when this turn ends.
pub(super) fn is_relieved(settings: &Settings, turn: u32) -> bool {
    (1..=turn as usize).contains(&settings.hold_until_turn)
}

/// How a column stands.
pub(super) struct Score<'a> {
    pub seat: Seat,
    pub name: &'a str,
    pub points: i64,
    pub markers: usize,
    /// Recycled units that have not come on.
    pub waiting: usize,
}

/// All that decides the two results. The Texians have the first seats, and the columns the next.
pub(super) struct Ending<'a> {
    pub turn: u32,
    pub fallen: bool,
    pub texian_seats: usize,
    pub columns: Vec<Score<'a>>,
}

impl Ending<'_> {
    pub(super) fn outcome(&self, settings: &Settings) -> Outcome {
        let verdict = self.verdict(settings);
        let texians_win = matches!(verdict, Verdict::TexianMinor | Verdict::TexianMajor);
        let texians = (0..self.texian_seats).filter(|_| texians_win);
        let columns = self.best_columns().map(|column| self.texian_seats + column);
        let mut points = vec![0; self.texian_seats];
        points.extend(self.columns.iter().map(|column| column.points));
        Outcome {
            kind: verdict as usize,
            text: format!("{} {}", self.cost_in_words(settings), self.winner_in_words()),
            winners: texians.chain(columns).map(|seat| Seat(seat as u8)).collect(),
            points,
        }
    }

    fn has_held(&self, settings: &Settings) -> bool {
        !self.fallen && is_relieved(settings, self.turn)
    }

    fn markers(&self) -> usize {
        self.columns.iter().map(|column| column.markers).sum()
    }

    pub(super) fn verdict(&self, settings: &Settings) -> Verdict {
        match self.markers() {
            _ if self.has_held(settings) => Verdict::TexianMajor,
            markers if markers >= settings.major_victory => Verdict::TexianMajor,
            markers if markers >= settings.minor_victory => Verdict::TexianMinor,
            _ if self.fallen => Verdict::TexianDefeat,
            _ => Verdict::AssaultFailed,
        }
    }

    /// The columns with most points; of those, the ones with fewest markers.
    pub(super) fn best_columns(&self) -> impl Iterator<Item = usize> {
        let rank = |column: &Score| (column.points, Reverse(column.markers));
        let best = self.columns.iter().map(rank).max();
        (0..self.columns.len()).filter(move |&column| Some(rank(&self.columns[column])) == best)
    }

    pub(super) fn cost_in_words(&self, settings: &Settings) -> String {
        let end = if self.fallen { "The Alamo falls" } else { "The assault is called off" };
        let meaning = match self.verdict(settings) {
            Verdict::TexianMajor => "a Texian major victory",
            Verdict::TexianMinor => "a Texian minor victory",
            Verdict::TexianDefeat | Verdict::AssaultFailed => "too few for a Texian victory",
        };
        let cost = counted_as(self.markers(), "marker", "markers");
        if self.has_held(settings) {
            return format!(
                "The Alamo holds out to the end of turn {}, for {cost}: {meaning}.",
                self.turn
            );
        }
        format!("{end} on turn {}, at a cost of {cost}: {meaning}.", self.turn)
    }

    /// Such as "Cos wins".
    pub(super) fn winner(&self) -> String {
        let names: Vec<_> =
            self.best_columns().map(|column| self.columns[column].name.to_owned()).collect();
        let verb = if names.len() == 1 { "wins" } else { "share the win" };
        format!("{} {verb}", in_a_list(&names))
    }

    pub(super) fn winner_in_words(&self) -> String {
        let points = self.columns.iter().map(|column| column.points).max().unwrap_or(0);
        let level = self.columns.iter().filter(|column| column.points == points).count();
        let tie_break = if level > self.best_columns().count() {
            " and the fewest markers of those who have as many"
        } else {
            ""
        };
        let plural = if points == 1 { "" } else { "s" };
        format!("Among the columns, {} with {points} point{plural}{tie_break}.", self.winner())
    }
}
