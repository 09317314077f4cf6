//! Solves a roll by throwing it with every sequence of faces, shortest first.

mod options;

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::Ordering;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use crate::fraction::ratio;
use crate::{Diagnostic, Distribution, Faces, Program, RollId, Roller, ThrowError};
pub use options::SolveOptions;

struct Known<'a>(std::slice::Iter<'a, u64>);

impl Faces for Known<'_> {
    fn face(&mut self, _sides: u64, _left: u64) -> Option<u64> {
        self.0.next().copied()
    }
}

pub(crate) fn solve(
    program: &Program,
    id: RollId,
    args: &[i64],
    options: &SolveOptions,
) -> Result<Distribution, Diagnostic> {
    let signature = program.signature(id);
    let refuse =
        |message: &str| Diagnostic::new(message).at(&program.source, signature.span.clone());
    let mut open = VecDeque::from([(Vec::new(), UBig::ONE)]);
    let (mut ended, mut roller, mut work, mut left) = (Vec::new(), Roller::default(), 0u64, 1.0);
    while let Some((faces, ways)) = open.pop_front() {
        match roller.throw(program, id, args, &mut Known(faces.iter())) {
            Ok(outcome) => {
                left -= ratio(&UBig::ONE, &ways);
                ended.push((outcome.to_vec(), ways));
            }
            Err(ThrowError::Failed(diagnostic)) => return Err(diagnostic),
            Err(ThrowError::NeedsDice { .. }) if left < options.tail => {}
            Err(ThrowError::NeedsDice { sides, .. }) => {
                work = work.saturating_add(sides.saturating_mul(4000 + 100 * faces.len() as u64));
                if work > options.budget {
                    return Err(refuse("this is too much to solve within the budget")
                        .help("raise it with `--budget`, or sample with `sandtable roll --times N`")
                        .over_budget());
                }
                open.extend(
                    (1..=sides).map(|face| ([&faces[..], &[face]].concat(), &ways * sides)),
                );
            }
        }
        if options.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(refuse("solving was cancelled"));
        }
    }
    let denominator = ended.iter().fold(UBig::ONE, |all, (_, ways)| ways / ways.gcd(&all) * all);
    let mut weights = BTreeMap::<Vec<i64>, UBig>::new();
    for (outcome, ways) in ended {
        *weights.entry(outcome).or_default() += &denominator / ways;
    }
    let (width, values) =
        (signature.result.width(), weights.keys().flatten().copied().collect::<Vec<_>>());
    let exact = Distribution::from_weights(
        width,
        values.clone(),
        weights.into_values().collect(),
        denominator,
    );
    if options.exact {
        return Ok(exact);
    }
    Ok(Distribution::from_floats(
        width,
        values,
        exact.outcomes().map(|outcome| outcome.1).collect(),
        exact.cut(),
    ))
}
