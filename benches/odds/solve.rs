//! Times an exact solve, from source text to distribution. `scripts/bench-odds` runs it.
//!
//! Takes `FILE ROLL N`. Prints the times, then the denominator, and then each outcome with its weight.

mod timing;

use std::error::Error;
use std::io::{BufWriter, Write};

use sandtable_dice::{Distribution, Program, SolveOptions, Source};

fn solve(text: &str, roll: &str, n: i64) -> Result<Distribution, Box<dyn Error>> {
    let program = Program::compile(&Source::new("bench.dice", text), &[])?;
    let roll = program.roll(roll).ok_or("no such roll")?;
    let params = program.signature(roll).params.iter();
    let args = Vec::from_iter(params.map(|it| it.default.filter(|_| it.name != "n").unwrap_or(n)));
    Ok(program.solve(roll, &args, &SolveOptions::default().exact(true))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [file, roll, n] = &args[..] else { return Err("give FILE ROLL N".into()) };
    let (text, n) = (std::fs::read_to_string(file)?, n.parse()?);
    let odds = timing::print_times(|| solve(&text, roll, n))?;

    let mut out = BufWriter::new(std::io::stdout().lock());
    let (denominator, weights) = odds.denominator().zip(odds.weights()).ok_or("not exact")?;
    writeln!(out, "{denominator}")?;
    for ((outcome, _), weight) in odds.outcomes().zip(weights) {
        outcome.iter().try_for_each(|value| write!(out, "{value} "))?;
        writeln!(out, "{weight}")?;
    }
    Ok(out.flush()?)
}
