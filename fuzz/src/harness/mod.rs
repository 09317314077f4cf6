//! For each of Sandtable's parsers: sound inputs, ways to spoil them, and what must hold whatever
//! comes in. A broken promise is a panic.
//!
//! libFuzzer drives this by coverage, and the server's tests drive it from a seed.

mod chance;
mod dice;
mod import;
mod json;
mod library;
mod player;
mod scenario;
mod socket;
mod text;

use std::path::Path;

pub(crate) use chance::Chance;
use library::Library;
use sandtable_dice::Diagnostic;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Parser {
    Dice,
    Scenario,
    Game,
    Import,
    Socket,
}

/// Whether an input got past the parser and its checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Refused,
    Taken,
}

trait Target {
    fn seeds(&self) -> Vec<String>;
    fn mutate(&self, input: &str, chance: &mut Chance) -> String;
    fn run(&self, input: &[u8]) -> Verdict;
}

pub(crate) struct Harness(Box<dyn Target>);

impl Harness {
    /// Games are kept in `data`. Each scenario's is taken up after each of `depths` orders.
    pub(crate) fn new(parser: Parser, checkout: &Path, data: &Path, depths: &[usize]) -> Self {
        let library = Library::read(checkout);
        Self(match parser {
            Parser::Dice => Box::new(dice::Dice(library)),
            Parser::Scenario => Box::new(scenario::Scenarios(library)),
            Parser::Game => Box::new(scenario::Games(scenario::Scenarios(library))),
            Parser::Import => Box::new(import::Imports::new(&library, data, depths)),
            Parser::Socket => Box::new(socket::Sockets::new(&library, data, depths)),
        })
    }

    pub(crate) fn seeds(&self) -> Vec<String> {
        self.0.seeds()
    }

    /// Makes a change or a few, of kinds that often leave the input well formed.
    pub(crate) fn mutate(&self, input: &[u8], chance: &mut Chance) -> Vec<u8> {
        let mut input = self.0.mutate(&String::from_utf8_lossy(input), chance);
        while chance.one_in(3) {
            input = self.0.mutate(&input, chance);
        }
        input.into_bytes()
    }

    pub(crate) fn run(&self, input: &[u8]) -> Verdict {
        self.0.run(input)
    }
}

/// An error must say something, point at whole characters, and be printable.
fn refused(error: &Diagnostic) -> Verdict {
    assert!(!error.message().is_empty() && !error.to_string().is_empty());
    if let Some((source, span)) = error.place() {
        assert!(source.text().get(span).is_some(), "an error points nowhere: {error}");
    }
    Verdict::Refused
}
