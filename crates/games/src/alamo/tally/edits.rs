//! The game master's corrections to the counters.

use std::ops::RangeInclusive;

use sandtable_engine::{CounterRange, Edit, EditOffers, Refusal, refuse};

use super::Tally;
use super::counts::{Book, Counts, Fate};
use crate::alamo::edits::MOST;

impl Tally {
    pub(super) fn offer_corrections(&self, now: &Counts) -> EditOffers {
        let counters = self.counters(now).into_iter().filter_map(|counter| {
            let values = match counter.key.as_str() {
                "markers" => return None,
                "garrison" => {
                    let (least, most) = self.garrison_range(now).into_inner();
                    least as i64..=most as i64
                }
                _ => 0..=MOST,
            };
            Some(CounterRange::new(counter.key, values))
        });
        EditOffers { counters: counters.collect(), ..EditOffers::default() }
    }

    /// How many Texians there can be, with the Heroes who live.
    fn garrison_range(&self, now: &Counts) -> RangeInclusive<usize> {
        let least = now.heroes.iter().filter(|&&fate| fate == Fate::Alive).count();
        least..=self.settings.garrison - now.heroes.len() + least
    }

    pub(super) fn correct(&self, book: &mut Book, edit: &Edit) -> Result<String, Refusal> {
        let Edit::SetCounter { key, value } = edit else {
            refuse!("The figures are on your table. Only counters can be set here.")
        };
        let Some(counter) = self.counters(&book.now).into_iter().find(|it| it.key == *key) else {
            refuse!("There is no such counter.")
        };
        if !(0..=MOST).contains(value) {
            refuse!("A counter can be from 0 to {MOST}.");
        }
        let column = counter.seat.map(|seat| seat.index() - 1);
        let before = book.now.clone();
        self.set_counter(&mut book.now, key, column, *value as usize)?;
        let whose = column.map_or("the".to_owned(), |it| format!("{}'s", self.column_name(it)));
        let name = format!("{whose} “{}”", counter.label);
        book.enter(format!("the change to {name}"), before);
        Ok(format!("The game master sets {name} to {value}."))
    }

    fn set_counter(
        &self,
        now: &mut Counts,
        key: &str,
        column: Option<usize>,
        value: usize,
    ) -> Result<(), Refusal> {
        let (what, which) = key.split_once('.').unwrap_or((key, ""));
        match (what, column.map(|column| &mut now.columns[column]), which.parse::<usize>()) {
            ("vp", Some(counts), _) => counts.points = value as i64,
            ("markers", Some(counts), _) => counts.markers = value,
            ("men", Some(counts), _) => counts.dead.men = value,
            ("officers", Some(counts), _) => counts.dead.officers = value,
            ("sappers", Some(counts), _) => counts.dead_sappers = value,
            ("waiting", Some(counts), _) => counts.waiting = value,
            ("units", Some(counts), _) => counts.units = value,
            ("big_shots", _, Ok(gun)) => now.big_guns[gun].shots = value,
            ("garrison", ..) => {
                let (least, most) = self.garrison_range(now).into_inner();
                if !(least..=most).contains(&value) {
                    refuse!(
                        "With the Heroes who live, there can be from {least} to {most} Texians."
                    );
                }
                now.texian_dead = most - value;
            }
            _ => refuse!("That is the sum of the columns' markers. Set one of theirs."),
        }
        Ok(())
    }
}
