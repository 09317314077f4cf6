//! The answer to "what are the odds?".

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use dashu_int::{IBig, UBig};

use crate::fraction::signed_ratio;
use crate::natural::Natural;
use crate::{Condition, Diagnostic, Fraction, PlayTable, Roller};

/// Every outcome of a roll that can happen, in rising order, with its chance.
///
/// An outcome is one value, or one for each field of a record. Methods that take a `field` count
/// from 0, and panic if there is no such field.
#[derive(Clone, Debug)]
pub struct Distribution {
    width: usize,
    values: Vec<i64>,
    /// Of exact weights, these are worked out when they are first wanted.
    probabilities: OnceLock<Vec<f64>>,
    cut: f64,
    exact: Option<Exact>,
    pub(crate) play: Vec<PlayTable>,
}

#[derive(Clone, Debug)]
struct Exact {
    weights: Arc<Vec<Natural>>,
    denominator: Arc<Natural>,
}

/// The chance of something, which is also known exactly if the roll was solved exactly.
#[derive(Clone, Debug)]
pub struct Chance {
    probability: f64,
    exact: Option<(Natural, Arc<Natural>)>,
}

impl Chance {
    /// From 0 to 1.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// In lowest terms. Reducing a very long fraction is slow, so ask only for those to be shown.
    pub fn fraction(&self) -> Option<Fraction> {
        let (weight, denominator) = self.exact.as_ref()?;
        Some(Fraction::new(UBig::from(weight).into(), &UBig::from(&**denominator)))
    }

    /// Its weight over [`Distribution::denominator`], in decimal.
    pub fn weight(&self) -> Option<String> {
        self.exact.as_ref().map(|(weight, _)| decimal(weight))
    }
}

fn total<'w>(weights: impl Iterator<Item = &'w Natural>) -> Natural {
    let mut total = Natural::default();
    weights.for_each(|weight| total.add(weight));
    total
}

fn shortfall(weights: &[Natural], denominator: &Natural) -> Natural {
    let mut rest = denominator.clone();
    rest.subtract(&total(weights.iter()));
    rest
}

fn decimal(number: &Natural) -> String {
    UBig::from(number).to_string()
}

/// A sum of floats that carries its rounding error along (Neumaier's method).
pub(crate) fn careful_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let (mut total, mut lost) = (0.0_f64, 0.0);
    for term in terms {
        let (large, small) = if total.abs() >= term.abs() { (total, term) } else { (term, total) };
        total += term;
        lost += (large - total) + small;
    }
    total + lost
}

impl Distribution {
    /// `values` holds the outcomes end to end, in rising order.
    pub(crate) fn from_floats(
        width: usize,
        values: Vec<i64>,
        probabilities: Vec<f64>,
        cut: f64,
    ) -> Self {
        Self {
            width,
            values,
            probabilities: probabilities.into(),
            cut,
            exact: None,
            play: Vec::new(),
        }
    }

    /// If the weights are `cut_off`, whatever they lack of the denominator is the cut.
    pub(crate) fn from_weights(
        width: usize,
        values: Vec<i64>,
        weights: Vec<Natural>,
        denominator: Natural,
        cut_off: bool,
    ) -> Self {
        let cut = if cut_off { shortfall(&weights, &denominator).over(&denominator) } else { 0.0 };
        let exact = Some(Exact { weights: Arc::new(weights), denominator: Arc::new(denominator) });
        Self { width, values, probabilities: OnceLock::new(), cut, exact, play: Vec::new() }
    }

    fn probabilities(&self) -> &[f64] {
        self.probabilities.get_or_init(|| match &self.exact {
            Some(Exact { weights, denominator }) => {
                weights.iter().map(|weight| weight.over(denominator)).collect()
            }
            None => Vec::new(),
        })
    }

    /// Each outcome with its probability, which is 0 where it is too small for a float.
    pub fn outcomes(
        &self,
    ) -> impl ExactSizeIterator<Item = (&[i64], f64)> + DoubleEndedIterator + Clone {
        self.values.chunks_exact(self.width).zip(self.probabilities().iter().copied())
    }

    /// The probability that was still open when solving stopped; 0 unless outcomes have no end.
    pub fn cut(&self) -> f64 {
        self.cut
    }

    /// The best answers to each of the roll's questions, if [they were asked for](crate::SolveOptions::play).
    pub fn play(&self) -> &[PlayTable] {
        &self.play
    }

    /// Each outcome's whole-number weight in decimal, if the roll was solved exactly.
    pub fn weights(&self) -> Option<impl ExactSizeIterator<Item = String>> {
        Some(self.exact.as_ref()?.weights.iter().map(decimal))
    }

    /// What the weights are out of, in decimal. They need not be in lowest terms.
    pub fn denominator(&self) -> Option<String> {
        Some(decimal(&self.exact.as_ref()?.denominator))
    }

    fn column(&self, field: usize) -> impl Iterator<Item = i64> {
        self.values.chunks_exact(self.width).map(move |outcome| outcome[field])
    }

    fn weighted_total(&self, field: usize) -> Option<(IBig, UBig)> {
        let Exact { weights, denominator } = self.exact.as_ref()?;
        let mut totals = [Natural::default(), Natural::default()];
        for (value, weight) in self.column(field).zip(weights.iter()) {
            totals[usize::from(value < 0)].add_multiple(weight, value.unsigned_abs());
        }
        let [above, below] = totals.map(|total| IBig::from(UBig::from(&total)));
        Some((above - below, UBig::from(&**denominator)))
    }

    /// The mean of a field over the listed outcomes, not scaled up to make good the cut.
    pub fn mean(&self, field: usize) -> f64 {
        match self.weighted_total(field) {
            Some((total, denominator)) => signed_ratio(&total, &denominator),
            None => {
                careful_sum(self.column(field).zip(self.probabilities()).map(|(v, p)| v as f64 * p))
            }
        }
    }

    /// The mean as a fraction, if the roll was solved exactly.
    pub fn exact_mean(&self, field: usize) -> Option<Fraction> {
        self.weighted_total(field).map(|(total, denominator)| Fraction::new(total, &denominator))
    }

    /// The standard deviation of a field about its mean, over the listed outcomes.
    pub fn sd(&self, field: usize) -> f64 {
        // Measured from the likeliest outcome, so that a small spread among large values is kept.
        let pairs = || self.column(field).zip(self.probabilities().iter().copied());
        let origin = pairs().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |pair| pair.0);
        let offsets = || pairs().map(|(v, p)| ((i128::from(v) - i128::from(origin)) as f64, p));
        let mean = careful_sum(offsets().map(|(offset, p)| offset * p)) - origin as f64 * self.cut;
        careful_sum(offsets().map(|(offset, p)| (offset - mean).powi(2) * p)).sqrt()
    }

    /// The distribution of one field on its own.
    pub fn field(&self, field: usize) -> Distribution {
        if (self.width, field) == (1, 0) {
            let (values, probabilities) =
                (self.values.clone(), self.probabilities().to_vec().into());
            return Self {
                values,
                probabilities,
                exact: self.exact.clone(),
                play: Vec::new(),
                ..*self
            };
        }
        let mut groups = BTreeMap::<i64, Vec<usize>>::new();
        for (index, value) in self.column(field).enumerate() {
            groups.entry(value).or_default().push(index);
        }
        let values = groups.keys().copied().collect();
        let sums = groups.values().map(|group| self.chance_of(group));
        match &self.exact {
            None => {
                Self::from_floats(1, values, sums.map(|sum| sum.probability).collect(), self.cut)
            }
            Some(exact) => {
                let weights = sums.filter_map(|sum| Some(sum.exact?.0)).collect();
                let denominator = Natural::clone(&exact.denominator);
                Self::from_weights(1, values, weights, denominator, self.cut > 0.0)
            }
        }
    }

    fn chance_of(&self, indices: &[usize]) -> Chance {
        match &self.exact {
            Some(Exact { weights, denominator }) => {
                let weight = total(indices.iter().map(|&index| &weights[index]));
                let probability = weight.over(denominator);
                Chance { probability, exact: Some((weight, denominator.clone())) }
            }
            None => {
                let sum = careful_sum(indices.iter().map(|&index| self.probabilities()[index]));
                Chance { probability: sum.min(1.0), exact: None }
            }
        }
    }

    /// The chance of each outcome.
    pub fn chances(&self) -> impl ExactSizeIterator<Item = Chance> {
        (0..self.values.len() / self.width).map(|index| self.chance_of(&[index]))
    }

    /// The chance of the listed outcomes for which a condition holds.
    pub fn chance(&self, condition: &Condition) -> Result<Chance, Diagnostic> {
        let (mut roller, mut passing) = (Roller::default(), Vec::new());
        for (index, (outcome, _)) in self.outcomes().enumerate() {
            if condition.holds_with(&mut roller, outcome)? {
                passing.push(index);
            }
        }
        Ok(self.chance_of(&passing))
    }
}

/// The least and greatest of some rising values that are worth listing one by one. What lies beyond
/// either has no more than one chance in 20,000, and a short list has nothing beyond.
pub fn likely_range(chances: &[(i64, f64)]) -> Option<(i64, i64)> {
    let tail = if chances.len() > 24 { 0.000_05 } else { 0.0 };
    // The ends of one big die are no tail, however unlikely they are.
    let notable = chances.iter().map(|it| it.1).fold(0.0, f64::max) / 100.0;
    let end = |from_an_end: &mut dyn Iterator<Item = &(i64, f64)>| {
        let mut sums = from_an_end.scan(0.0, |sum, &(value, p)| {
            *sum += p;
            Some((value, *sum >= tail || p >= notable))
        });
        sums.find(|it| it.1).map(|it| it.0)
    };
    end(&mut chances.iter()).zip(end(&mut chances.iter().rev()))
}
