//! Questions that players ask, with answers worked out independently.

use sandtable_dice::{Diagnostic, Distribution, Program, Setting, Shape, SolveOptions, Source};

use crate::oracle::assert_floats_agree;

/// The odds, and the index of the field.
fn solve(
    target: &str,
    args: &str,
    field: &str,
    exact: bool,
) -> Result<(Distribution, usize), Diagnostic> {
    let (program, id) = match target.strip_prefix("cases.dice:") {
        None => Program::expression(target)?,
        Some(name) => {
            let program = Program::compile(
                &Source::new("cases.dice", include_str!("../data/cases.dice")),
                &[],
            )?;
            let id = program.roll(name).unwrap();
            (program, id)
        }
    };
    let given: Vec<Setting> = args.split_whitespace().map(|arg| arg.parse().unwrap()).collect();
    let odds = program.solve(
        id,
        &program.arguments(id, &given)?,
        &SolveOptions::default().exact(exact),
    )?;
    Ok(match &program.signature(id).result {
        Shape::Scalar(_) => (odds, 0),
        Shape::Record(fields) => (odds, fields.iter().position(|own| own.name == field).unwrap()),
    })
}

#[test]
fn every_case_gives_its_answer_or_its_refusal() {
    for line in include_str!("../data/cases.tsv").lines().skip(1) {
        let [target, args, field, mean] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let [floats, exact] = [false, true].map(|exact| solve(target, args, field, exact));
        if mean == "refused" {
            assert!(floats.is_err_and(|error| !error.is_over_budget()), "{line}");
            assert!(exact.is_err_and(|error| error.place().is_some()), "{line}");
            continue;
        }
        let [(floats, field), (exact, _)] =
            [floats, exact].map(|odds| odds.unwrap_or_else(|e| panic!("{line}\n{e}")));
        assert_floats_agree(&floats, &exact, line);
        if mean.contains('.') {
            assert!((exact.mean(field) - mean.parse::<f64>().unwrap()).abs() < 1e-8, "{line}");
        } else {
            assert_eq!(exact.exact_mean(field).unwrap().to_string(), mean, "{line}");
        }
    }
}
