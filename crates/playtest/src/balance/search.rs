//! Which settings to try next.
//!
//! The first round is spread over all the values. After that, each pick supposes the surfaces to be
//! wrong by a random part of their doubt, and takes the point that would then be best. So the games
//! gather where the targets may be met, and go elsewhere only while that is in doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::{Grid, Point};
use super::surface::{Reading, Surface};
use crate::Sample;
use crate::chance::Chance;
use crate::study::Aim;

/// Of settings that meet the targets alike, the nearest to the present ones is best. To move one from
/// end to end counts as this much of a miss, squared and in standard deviations of a game.
const COST_OF_CHANGE: f64 = 0.002;

/// A point's own spread is eked out with the usual one, as if that had so many games.
const BORROWED_GAMES: f64 = 4.0;

/// How many candidates are drawn from all over, and then at each of these distances from the best.
const CANDIDATES: usize = 60;
const NEARER: [f64; 4] = [0.4, 0.15, 0.05, 0.015];

pub(super) struct Search<'a> {
    grid: &'a Grid,
    aims: &'a [Aim],
    /// Each target's measure in the games at each point.
    pub(super) tried: BTreeMap<Point, Vec<Sample>>,
    refused: BTreeSet<Point>,
    chance: Chance,
}

/// A point, with how far it seems to miss each target and the doubt of that, in standard
/// deviations of a game.
struct Candidate {
    point: Point,
    misses: Vec<(f64, f64)>,
    change: f64,
}

impl Candidate {
    fn expected_loss(&self) -> f64 {
        self.change
            + self.misses.iter().map(|(miss, doubt)| miss * miss + doubt * doubt).sum::<f64>()
    }

    fn loss_if(&self, errors: &[f64]) -> f64 {
        let misses =
            self.misses.iter().zip(errors).map(|((miss, doubt), error)| miss + error * doubt);
        self.change + misses.map(|miss| miss * miss).sum::<f64>()
    }
}

fn least(candidates: &[Candidate], loss: impl Fn(&Candidate) -> f64) -> Option<Point> {
    candidates.iter().min_by(|a, b| loss(a).total_cmp(&loss(b))).map(|it| it.point.clone())
}

/// On this scale a share has a standard deviation of 1 in a game, whether it is rare or even.
fn angle(share: f64) -> f64 {
    2.0 * libm::asin(share.clamp(0.0, 1.0).sqrt())
}

impl<'a> Search<'a> {
    pub(super) fn new(grid: &'a Grid, aims: &'a [Aim], seed: u64) -> Self {
        Self {
            grid,
            aims,
            tried: BTreeMap::new(),
            refused: BTreeSet::new(),
            chance: Chance::new(seed, 0),
        }
    }

    /// Counts one game, with its value for each target.
    pub(super) fn add(&mut self, point: &Point, values: impl Iterator<Item = i64>) {
        let samples = self
            .tried
            .entry(point.clone())
            .or_insert_with(|| vec![Sample::default(); self.aims.len()]);
        samples.iter_mut().zip(values).for_each(|(sample, value)| sample.add(value, 1));
    }

    pub(super) fn rule_out(&mut self, point: Point) {
        self.refused.insert(point);
    }

    /// The points of a round, each with how many shares of its games it has.
    pub(super) fn picks(&mut self, round: u64) -> BTreeMap<Point, u64> {
        let (count, mut picks) = (4 + 3 * self.grid.0.len(), BTreeMap::new());
        let points = if round == 0 || self.tried.is_empty() {
            [self.grid.spread(2 * count - 1, &mut self.chance), vec![self.grid.present()]].concat()
        } else {
            let candidates = self.candidates();
            let pick = |_| {
                let errors = Vec::from_iter(self.aims.iter().map(|_| self.chance.within(2.0)));
                least(&candidates, |it| it.loss_if(&errors))
            };
            (0..count).filter_map(pick).collect()
        };
        points.into_iter().for_each(|point| *picks.entry(point).or_default() += 1);
        picks
    }

    /// The point that is likeliest to meet the targets, if any game has been played.
    pub(super) fn best(&mut self) -> Option<Point> {
        (!self.tried.is_empty()).then(|| least(&self.candidates(), Candidate::expected_loss))?
    }

    /// How far one target is missed, over all the settings.
    fn surface(&self, target: usize) -> Surface<'a> {
        let (aim, samples) = (&self.aims[target], || self.tried.values().map(|it| &it[target]));
        let mut spreads = Vec::from_iter(samples().map(Sample::sd));
        spreads.sort_by(f64::total_cmp);
        // A metric that no luck moves is measured against how far the settings move it.
        let furthest = samples().map(|it| (it.mean() - aim.value).abs()).fold(1e-9, f64::max);
        let usual = spreads[spreads.len() / 2];
        let unit = usual.max(furthest / 50.0);
        let reading = |(point, sample): (&Point, &Sample)| {
            let games = sample.size() as f64;
            let squares =
                (games - 1.0) * sample.sd() * sample.sd() + BORROWED_GAMES * usual * usual;
            let (mean, variance) = match aim.measure.is_share() {
                true => (angle(sample.mean()) - angle(aim.value), 1.0),
                false => (
                    (sample.mean() - aim.value) / unit,
                    squares / (games - 1.0 + BORROWED_GAMES) / (unit * unit),
                ),
            };
            Reading { point: point.clone(), mean, noise: variance / games }
        };
        Surface::fitted(self.grid, &Vec::from_iter(self.tried.keys().zip(samples()).map(reading)))
    }

    /// The points that have been tried, some from all over, and more that close in on the best.
    fn candidates(&mut self) -> Vec<Candidate> {
        let surfaces = Vec::from_iter((0..self.aims.len()).map(|target| self.surface(target)));
        let (mut seen, mut candidates, present) =
            (self.refused.clone(), Vec::new(), self.grid.present());
        let mut points = self.grid.spread(CANDIDATES, &mut self.chance);
        points.extend(self.tried.keys().cloned());
        for reach in NEARER.into_iter().map(Some).chain([None]) {
            let fresh = points.drain(..).filter(|point| seen.insert(point.clone()));
            candidates.extend(fresh.map(|point| Candidate {
                misses: surfaces.iter().map(|it| it.at(&point)).collect(),
                change: COST_OF_CHANGE * self.grid.apart(&point, &present),
                point,
            }));
            if let Some((reach, best)) = reach.zip(least(&candidates, Candidate::expected_loss)) {
                points.extend(
                    (0..CANDIDATES).map(|_| self.grid.near(&best, reach, &mut self.chance)),
                );
            }
        }
        candidates
    }
}
