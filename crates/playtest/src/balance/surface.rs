//! How a measure varies with the settings, as far as noisy games at a few points can tell.
//!
//! It is a Gaussian process: a slope, and a smooth departure from it. So a few games at each of many
//! points tell as much as many games at one, and it knows where it is only guessing.

use super::grid::{Grid, Point};
use crate::matrix::{Cholesky, dot};

/// How far the measure keeps its course, as a part of a setting's range. The likeliest is taken.
const REACHES: [f64; 4] = [0.25, 0.5, 1.0, 2.0];

/// What the games at one point gave.
pub(super) struct Reading {
    pub(super) point: Point,
    pub(super) mean: f64,
    /// The variance of that mean.
    pub(super) noise: f64,
}

pub(super) struct Surface<'a> {
    grid: &'a Grid,
    points: Vec<Point>,
    /// The readings' mean and their variance about it.
    level: f64,
    variance: f64,
    reach: f64,
    covariances: Cholesky,
    weights: Vec<f64>,
    /// Twice the negative logarithm of the readings' likelihood, less a constant.
    misfit: f64,
}

/// Matérn's 3/2 kernel, and a linear one.
fn likeness(grid: &Grid, reach: f64, a: &Point, b: &Point) -> f64 {
    let distance = (3.0 * grid.apart(a, b)).sqrt() / reach;
    (1.0 + distance) * libm::exp(-distance) + 4.0 * grid.aligned(a, b)
}

impl<'a> Surface<'a> {
    pub(super) fn fitted(grid: &'a Grid, readings: &[Reading]) -> Self {
        let [first, others @ ..] = REACHES.map(|reach| Self::new(grid, readings, reach));
        others.into_iter().fold(first, |best, it| if it.misfit < best.misfit { it } else { best })
    }

    fn new(grid: &'a Grid, readings: &[Reading], reach: f64) -> Self {
        let count = readings.len().max(1) as f64;
        let level = readings.iter().map(|it| it.mean).sum::<f64>() / count;
        let departures = Vec::from_iter(readings.iter().map(|it| it.mean - level));
        let variance = (dot(&departures, &departures) / count).max(1e-12);
        let covariances = Cholesky::new(readings.len(), |row, column| {
            let noise = if row == column { readings[row].noise + variance * 1e-8 } else { 0.0 };
            variance * likeness(grid, reach, &readings[row].point, &readings[column].point) + noise
        });
        let weights = covariances.solve(&departures);
        let misfit = dot(&weights, &departures) + covariances.log_determinant();
        let points = readings.iter().map(|it| it.point.clone()).collect();
        Self { grid, points, level, variance, reach, covariances, weights, misfit }
    }

    /// The measure's likeliest value at a point, and the standard deviation of the truth about that.
    pub(super) fn at(&self, point: &Point) -> (f64, f64) {
        let with = |other| self.variance * likeness(self.grid, self.reach, point, other);
        let shared = Vec::from_iter(self.points.iter().map(with));
        let doubt = with(point) - self.covariances.inverse_form(&shared);
        (self.level + dot(&shared, &self.weights), doubt.max(0.0).sqrt())
    }
}
