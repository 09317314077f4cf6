//! Powers of polynomials in whole numbers, each coefficient from a few before it.

use super::Weight;
use crate::natural::Natural;
use crate::solve::meter::{Meter, Solved};

/// If q = p^n then p q' = n p' q, which gives each coefficient of q from a few before it
/// (J. C. P. Miller's recurrence): k p[0] q[k] = sum over i of ((n + 1) i - k) p[i] q[k - i].
pub(super) fn power(base: &[Natural], exponent: u64, meter: &Meter) -> Solved<Vec<Natural>> {
    let length = (base.len() - 1) * exponent as usize + 1;
    let mirrored = base.iter().eq(base.iter().rev());
    let flat = base.len() > 4 && base.iter().all(Weight::is_one);
    let terms: Vec<_> = base.iter().enumerate().skip(1).filter(|term| !term.1.is_zero()).collect();
    let (n, sides) = (exponent as i64, base.len());
    let mut power = Vec::with_capacity(length);
    power.push(base[0].pow(exponent));
    let mut sums = Recurrence::default();
    for k in 1..if mirrored { length.div_ceil(2) } else { length } {
        if flat {
            // For p = (1 - x^s) / (1 - x), the same idea needs only three terms.
            let (at, s) = (k as i64, sides as i64);
            sums.add(&power, 1, at - 1 + n, &base[0]);
            sums.add(&power, sides, at - s - n * s, &base[0]);
            sums.add(&power, sides + 1, n * (s - 1) + s + 1 - at, &base[0]);
        } else {
            for &(i, weight) in terms.iter().take_while(|term| term.0 <= k) {
                sums.add(&power, i, (n + 1) * i as i64 - k as i64, weight);
            }
        }
        power.push(sums.finish(&base[0].times(&(k as u64).into()), meter)?);
    }
    for k in power.len()..length {
        power.push(power[length - 1 - k].clone());
    }
    Ok(power)
}

/// If f = p^m q^n then r f' = s f, where r = p q and s = m p' q + n p q'. So
/// k r[0] f[k] = sum over i of (s[i - 1] - (k - i) r[i]) f[k - i].
/// Gives nothing unless those factors fit in 64 bits.
pub(super) fn product_of_powers(
    [(p, m), (q, n)]: [(&[Natural], u64); 2],
    meter: &Meter,
) -> Solved<Option<Vec<Natural>>> {
    let is_small = |base: &[Natural]| {
        base.len() <= 128 && Natural::sum(base).small().is_some_and(|total| total < 1 << 16)
    };
    if !is_small(p) || !is_small(q) || m.max(n) > 1 << 20 {
        return Ok(None);
    }
    // Here `s` is moved up one place.
    let (mut r, mut s) = (vec![0; p.len() + q.len() - 1], vec![0; p.len() + q.len() - 1]);
    for (i, p) in p.iter().enumerate() {
        for (j, q) in q.iter().enumerate() {
            let product = (p.small().unwrap_or(0) * q.small().unwrap_or(0)) as i64;
            r[i + j] += product;
            s[i + j] += product * (m as i64 * i as i64 + n as i64 * j as i64);
        }
    }
    let length = (p.len() - 1) * m as usize + (q.len() - 1) * n as usize + 1;
    let (mut product, mut sums, one) = (Vec::new(), Recurrence::default(), Natural::one());
    product.push(p[0].pow(m).times(&q[0].pow(n)));
    for k in 1..length {
        for i in 1..r.len().min(k + 1) {
            sums.add(&product, i, s[i] - (k - i) as i64 * r[i], &one);
        }
        product.push(sums.finish(&(k as u64 * r[0] as u64).into(), meter)?);
    }
    Ok(Some(product))
}

/// One step of a linear recurrence. Terms of each sign are summed apart, so nothing is negative.
#[derive(Default)]
struct Recurrence {
    sums: [Natural; 2],
    factor: Natural,
    work: usize,
}

impl Recurrence {
    #[inline]
    fn add(&mut self, known: &[Natural], back: usize, coefficient: i64, weight: &Natural) {
        self.work += 3;
        let earlier = known.len().checked_sub(back).map(|index| &known[index]);
        if let Some(earlier) = earlier.filter(|earlier| !earlier.is_zero()) {
            self.factor.clear();
            self.factor.add_multiple(weight, coefficient.unsigned_abs());
            self.sums[usize::from(coefficient < 0)].add_product(earlier, &self.factor);
            self.work += 8 + Natural::cost(earlier.len(), self.factor.len());
        }
    }

    fn finish(&mut self, divisor: &Natural, meter: &Meter) -> Solved<Natural> {
        let [positive, negative] = &mut self.sums;
        meter.spend(std::mem::take(&mut self.work) + 40 + positive.len() * (6 + divisor.len()))?;
        positive.subtract(negative);
        positive.divide_exactly(divisor);
        let next = positive.clone();
        positive.clear();
        negative.clear();
        Ok(next)
    }
}
