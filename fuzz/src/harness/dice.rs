//! The dice language. An input is a file or an expression; a line `#set name=value` is a setting.

use sandtable_dice::{
    Distribution, Program, Reading, RollId, Roller, SeededFaces, Setting, SolveOptions, Source,
    ThrowError,
};

use super::library::is_a_game;
use super::{Chance, Library, Target, Verdict, refused, text};

pub(super) const DICTIONARY: &str = include_str!("../../dictionaries/dice.dict");

const THROW_STEPS: u64 = 20_000;
const SOLVE_BUDGET: u64 = 1_000_000;
/// How many of a file's rolls are thrown and solved.
const ROLLS: usize = 4;

pub(super) struct Dice(pub(super) Library);

impl Target for Dice {
    fn seeds(&self) -> Vec<String> {
        let Library { scenarios, systems, examples } = &self.0;
        let files = systems.iter().map(|it| &it.1).chain(scenarios.iter().map(|it| &it.1.rules));
        let files = files.filter(|it| !is_a_game(it));
        let forms = text::entries(DICTIONARY).into_iter().filter(|entry| entry.contains('@'));
        let expressions = forms.map(|form| form.replace('@', "3"));
        let expressions = expressions.filter(|text| Program::expression(text).is_ok());
        files.map(|it| it.text().to_owned()).chain(examples.clone()).chain(expressions).collect()
    }

    fn mutate(&self, input: &str, chance: &mut Chance) -> String {
        match text::setting(input, chance).filter(|_| chance.one_in(20)) {
            Some((name, value)) => format!("{input}\n#set {name}={value}\n"),
            None => text::mutate(input, &text::entries(DICTIONARY), chance),
        }
    }

    fn run(&self, input: &[u8]) -> Verdict {
        let program = match Source::from_bytes("rules.dice", input).map(|it| compile(&it)) {
            Ok(Some(program)) => program,
            Ok(None) => return Verdict::Refused,
            Err(error) => return refused(&error),
        };
        let (mut chance, mut rolls) = (Chance::of(input), Vec::from_iter(program.rolls()));
        for _ in 0..ROLLS.min(rolls.len()) {
            let roll = rolls.swap_remove(chance.below(rolls.len()));
            try_roll(&program, roll, &mut chance);
        }
        Verdict::Taken
    }
}

fn compile(source: &Source) -> Option<Program> {
    let text = source.text();
    let settings = text.lines().filter_map(|line| line.strip_prefix("#set ")?.parse().ok());
    let file = Program::compile(source, &Vec::<Setting>::from_iter(settings));
    file.inspect_err(|error| _ = refused(error)).ok().or_else(|| {
        let (program, _) = Program::expression(text).inspect_err(|it| _ = refused(it)).ok()?;
        assert!(!Reading::of(text).expect("an expression has a reading").sentence.is_empty());
        Some(program)
    })
}

/// Whatever is thrown must be among the outcomes that are solved.
fn try_roll(program: &Program, roll: RollId, chance: &mut Chance) {
    let params = program.signature(roll).params.iter();
    let args = Vec::from_iter(params.map(|param| {
        let (least, most) = param.bounds;
        let usual = param.default.unwrap_or(3.clamp(least, most));
        [least, most, usual, usual, usual][chance.below(5)]
    }));
    program.handfuls(roll, &args, &[]);
    let options = SolveOptions::default().budget(SOLVE_BUDGET).exact(chance.one_in(3));
    let solved = program.solve(roll, &args, &options).inspect_err(|error| _ = refused(error)).ok();
    solved.iter().for_each(|solved| read_out(program, roll, solved));
    let whole = solved.filter(|solved| solved.cut() == 0.0);
    let mut faces = SeededFaces::new(chance.below(1 << 16) as u64);
    match Roller::with_budget(THROW_STEPS).throw(program, roll, &args, &mut faces) {
        Ok(thrown) => {
            let listed = whole.is_none_or(|it| it.outcomes().any(|(outcome, _)| outcome == thrown));
            assert!(listed, "{thrown:?} was thrown for {args:?}, and is no outcome");
        }
        Err(ThrowError::Failed(error)) => {
            refused(&error);
            assert!(whole.is_none() || error.is_over_budget(), "solved, but not thrown: {error}");
        }
        Err(other) => panic!("a seed ran out of faces: {other:?}"),
    }
}

/// Asks for everything that an answer shows.
fn read_out(program: &Program, roll: RollId, solved: &Distribution) {
    let total = solved.cut() + solved.outcomes().map(|(_, chance)| chance).sum::<f64>();
    assert!((total - 1.0).abs() < 1e-6, "the chances add up to {total}");
    for field in 0..program.signature(roll).result.width().min(3) {
        assert!(solved.mean(field).is_finite() && solved.sd(field).is_finite());
        solved.exact_mean(field);
        solved.field(field).chances().next().map(|chance| chance.fraction());
    }
    if let Err(error) = program.condition(roll, "result * 2 > 7").and_then(|it| solved.chance(&it))
    {
        refused(&error);
    }
}
