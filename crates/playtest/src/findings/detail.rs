//! What only a report needs: the course of the games, and where each rule was used.

use std::collections::BTreeMap;

use sandtable_engine::{Play, Scenario};
use sandtable_table::Point;

use crate::{Record, Sample};

/// The course is followed in only so many games and turns, so that its size has a bound.
const GAMES_FOLLOWED: u64 = 500;
const TURNS_FOLLOWED: usize = 250;

/// Squares along the table's longer edge: an inch each on a six-foot table.
const SQUARES: i32 = 72;

/// The squares in which places are counted.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// A square's side, in thousandths of an inch.
    pub(crate) side: i32,
    columns: i32,
    rows: i32,
}

impl Grid {
    fn new(scenario: &Scenario) -> Self {
        let size = scenario.backdrop().size;
        let (across, down) = (size.x.as_mils().max(1), size.y.as_mils().max(1));
        let side = (across.max(down) - 1) / SQUARES + 1;
        Self { side, columns: (across - 1) / side + 1, rows: (down - 1) / side + 1 }
    }

    fn square(self, at: Point) -> u16 {
        let column = (at.x.as_mils() / self.side).clamp(0, self.columns - 1);
        let row = (at.y.as_mils() / self.side).clamp(0, self.rows - 1);
        (row * self.columns + column) as u16
    }

    /// A square's column and row.
    pub(crate) fn place(self, square: usize) -> (i32, i32) {
        (square as i32 % self.columns, square as i32 / self.columns)
    }
}

/// One game's part of a [`Detail`].
pub(crate) struct Trace {
    /// The metrics at the end of each turn before the last, from the deployment on.
    course: Option<Vec<Vec<i64>>>,
    /// The rule, side and square of each note that is mapped.
    places: Vec<(u16, u8, u16)>,
}

impl Trace {
    /// For the `nth` game of its run.
    pub(crate) fn new(nth: u64) -> Self {
        Self { course: (nth < GAMES_FOLLOWED).then(Vec::new), places: Vec::new() }
    }

    /// Sees the game before each order.
    pub(crate) fn watch(&mut self, play: &dyn Play) {
        let Some(course) = &mut self.course else { return };
        let turns_ended = (play.stage().turn as usize).min(TURNS_FOLLOWED + 1);
        if course.len() < turns_ended {
            course.resize(turns_ended, play.metrics());
        }
    }

    pub(crate) fn finish(&mut self, play: &dyn Play, scenario: &Scenario) {
        let (about, grid) = (scenario.about(), Grid::new(scenario));
        for note in play.notes() {
            if let Some(at) = note.at.filter(|_| about.rules[note.rule.index()].mapped) {
                let side = about.seats[note.seat.index()].side;
                self.places.push((note.rule.0, side.0, grid.square(at)));
            }
        }
    }
}

pub(crate) struct Detail {
    pub(crate) grid: Grid,
    /// For a rule and a side, the notes in each square.
    pub(crate) heat: BTreeMap<(usize, usize), Vec<u64>>,
    /// For each turn, each metric at its end in the games that went on after it.
    going: Vec<Vec<Sample>>,
    /// The same for the games that stopped in it.
    stopped: Vec<Vec<Sample>>,
}

impl Detail {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self {
            grid: Grid::new(scenario),
            heat: BTreeMap::new(),
            going: Vec::new(),
            stopped: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, trace: &Trace, record: &Record) {
        let squares = (self.grid.columns * self.grid.rows) as usize;
        for &(rule, side, square) in &trace.places {
            let heat = self.heat.entry((rule.into(), side.into()));
            heat.or_insert_with(|| vec![0; squares])[usize::from(square)] += 1;
        }
        let Some(course) = &trace.course else { return };
        let turns = self.going.len().max(course.len() + 1);
        for by_turn in [&mut self.going, &mut self.stopped] {
            by_turn.resize(turns, vec![Sample::default(); record.metrics.len()]);
        }
        let last = (&mut self.stopped[course.len()], &record.metrics);
        for (samples, values) in self.going.iter_mut().zip(course).chain([last]) {
            samples.iter_mut().zip(values).for_each(|(sample, &value)| sample.add(value, 1));
        }
    }

    /// A metric at the end of each turn. A game that is over keeps its last value, since leaving
    /// it out would make the later turns speak for the long games alone.
    pub(crate) fn course(&self, metric: usize) -> impl Iterator<Item = Sample> {
        let turns = self.going.iter().zip(&self.stopped).take(self.turns());
        turns.scan(Sample::default(), move |over, (going, stopped)| {
            stopped[metric].counts().for_each(|(value, count)| over.add(value, count));
            let mut all = over.clone();
            going[metric].counts().for_each(|(value, count)| all.add(value, count));
            Some(all)
        })
    }

    /// How many turns were followed, the deployment included.
    pub(crate) fn turns(&self) -> usize {
        self.going.len().min(TURNS_FOLLOWED + 1)
    }

    /// How many of the games that were followed stopped in each turn.
    pub(crate) fn stops(&self) -> impl Iterator<Item = u64> {
        self.stopped.iter().map(|samples| samples.first().map_or(0, Sample::size))
    }
}
