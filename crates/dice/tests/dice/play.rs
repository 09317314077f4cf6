//! Choices, and the best way of making them.

use sandtable_dice::{
    History, Program, Progress, RollId, Roller, SeededFaces, SolveOptions, ThrowError,
};

use crate::generator::{self, Theme};
use crate::helpers::{Script, load, try_load};
use crate::lists::{asked, mean};
use crate::oracle::programs;

/// Tries every face and every answer, where the first player wants the result high and the second low.
struct Search<'a> {
    program: &'a Program,
    id: RollId,
    roller: Roller,
    throws: usize,
    choices: usize,
}

impl Search<'_> {
    fn worth(&mut self, faces: &[u64], answers: &[usize]) -> Option<f64> {
        self.throws = self.throws.checked_sub(1).filter(|_| faces.len() < 30)?;
        match self.roller.play(self.program, self.id, &[], &mut Script::new(faces), answers) {
            Ok(Progress::Done(result)) => Some(result[0] as f64),
            Ok(Progress::Asks(choice)) => {
                let worths = (0..choice.options.len())
                    .map(|it| self.worth(faces, &[answers, &[it]].concat()));
                let worths: Vec<f64> = worths.collect::<Option<_>>()?;
                let best = worths.iter().copied().reduce([f64::max, f64::min][choice.place])?;
                assert!(
                    (worths[choice.answer] - best).abs() < 1e-9,
                    "{choice:?} in {}",
                    self.program.source().text()
                );
                self.choices += usize::from(worths.iter().any(|&it| it != best));
                Some(best)
            }
            Err(ThrowError::NeedsDice { sides, .. }) => {
                let worths =
                    (1..=sides).map(|face| self.worth(&[faces, &[face]].concat(), answers));
                worths.sum::<Option<f64>>().map(|sum| sum / sides as f64)
            }
            Err(ThrowError::Failed(_)) => None,
        }
    }
}

#[test]
fn no_way_of_playing_a_seeded_program_is_better() {
    let mut mattered = 0;
    for seed in 0..programs() / 5 {
        let text = generator::program(seed, Theme::Choices);
        let (program, id) = load(&text);
        let Ok(odds) =
            program.solve(id, &[], &SolveOptions::default().exact(true).budget(5_000_000))
        else {
            continue;
        };
        let mut search =
            Search { program: &program, id, roller: Roller::default(), throws: 1500, choices: 0 };
        if let Some(best) = search.worth(&[], &[]) {
            assert!((odds.mean(0) - best).abs() < 1e-9, "{} for {best} in {text}", odds.mean(0));
            mattered += u64::from(search.choices > 0);
        }
    }
    assert!(mattered > programs() / 40, "{mattered}");
}

/// A race on a short track, in which a miss leaves all as it was, or sends the runner back. Each fixed
/// way of playing is solved as a roll with no choices.
#[test]
fn in_a_loop_that_comes_back_no_fixed_way_of_playing_is_better() {
    for (back, cost) in [(0, 2), (1, 2), (2, 3), (1, 5), (2, 6)] {
        let race = |wants: &str, red: &str, blue: &str| {
            let (program, id) = load(&format!(
                "{wants}\nlet at = 2\nwhile at > 0 and at < 5 {{
                    let bold = {red}
                    if bold {{ at = if d6 > 4 then at + 2 else max(0, at - {back}) }} else if d6 > 3 {{ at += 1 }}
                    if at > 0 and at < 5 {{
                        let hard = {blue}
                        if hard {{ at += if d6 >= {cost} then -1 else 1 }} else if d6 == 6 {{ at -= 1 }}
                    }}
                }}\nreturn at >= 5"
            ));
            let [floats, exact] = [false, true]
                .map(|it| program.solve(id, &[], &SolveOptions::default().exact(it)).unwrap());
            assert!((floats.mean(0) - exact.mean(0)).abs() < 1e-12);
            exact.mean(0)
        };
        let fixed = |plan: u32| {
            format!("{plan} / (match at {{ 1 => 1, 2 => 2, 3 => 4, _ => 8 }}) % 2 == 1")
        };
        let worst =
            |red| (0..16).map(|blue| race("", &fixed(red), &fixed(blue))).fold(1.0, f64::min);
        let solved = race(
            "red wants result\nblue wants not result",
            "ask red whether \"?\"",
            "ask blue whether \"?\"",
        );
        assert!((solved - (0..16).map(worst).fold(0.0, f64::max)).abs() < 1e-12, "{back} {cost}");
    }
}

const PIG: &str = "me wants most result\nlet total = 0
    while ask me whether \"Throw again?\" {
        let die = d6
        if die == 1 { return 0 }
        total += die
    }\nreturn total";

#[test]
fn a_push_of_luck_with_no_limit_is_exact_and_its_table_is_short() {
    assert_eq!(mean(PIG), "492303203/60466176");
    let (program, id) = load(PIG);
    let odds = program.solve(id, &[], &SolveOptions::default().play(true)).unwrap();
    let [table] = odds.play() else { panic!() };
    assert_eq!(
        (&*table.player, &*table.words, &table.columns[..]),
        ("me", "Throw again?", &["total".to_owned()][..])
    );
    assert_eq!(table.rows, [["0 to 19", "yes"], ["20 to 25", "no"]]);
    assert_eq!(odds.cut(), 0.0);
}

#[test]
fn a_table_leaves_out_what_makes_no_difference() {
    let program = asked();
    let odds = program
        .solve(program.roll("threes").unwrap(), &[], &SolveOptions::default().play(true))
        .unwrap();
    let [table] = odds.play() else { panic!() };
    assert_eq!((table.columns.len(), table.rows.len()), (1, 252 + 126 + 56 + 21));
    assert!(table.rows.contains(&vec!["0 0 4 5 6".to_owned(), "0 0".to_owned()]));
}

#[test]
fn later_aims_break_ties_and_nobody_waits_for_ever() {
    let ties = "me wants most kills, least losses\nlet n = ask me for 0..3, \"?\"\nreturn { losses: 3 - n % 3, kills: min(n, 1) }";
    assert_eq!(mean(ties), "1");
    assert_eq!(mean("me wants most result\nwhile not ask me whether \"Stop?\" { }\nreturn 4"), "4");
    assert_eq!(
        mean(
            "me wants most result\nlet n = d6\nwhile ask me whether \"Again?\" { n = d6 }\nreturn n"
        ),
        "6"
    );
}

#[test]
fn a_roll_that_is_called_is_played_for_its_own_aims() {
    let text = "roll shot(dice: pool) {
            me wants most result
            let again = ask me for up to 1 of dice, \"Which?\"
            return reroll(dice, again)
        }
        roll main() { return 10 of shot(d6) }";
    assert_eq!(mean(text), "85/2");
    let ((program, id), mut roller) = (load(text), Roller::default());
    assert!(program.has_choices(id));
    roller.throw(&program, id, &[], &mut SeededFaces::new(3)).unwrap();
    assert_eq!(roller.choices().len(), 10);
    let odds = program.solve(id, &[], &SolveOptions::default().play(true)).unwrap();
    assert_eq!(
        Vec::from_iter(odds.play()[0].rows.iter().map(|row| &*row[1])),
        ["1", "2", "3", "none", "none", "none"]
    );
}

#[test]
fn a_question_that_cannot_be_played_is_refused() {
    for (text, words) in [
        ("return ask me for 1..2, \"?\"", "what `me` wants"),
        ("me wants result\nreturn ask me for 1..2, \"?\"", "high or low"),
        ("me wants most 3\nreturn 1", "does not depend"),
        ("me wants most result\nreturn 1 + ask me for 1..2, \"?\"", "on its own"),
        ("me wants most result\nreturn ask me for 1..2", "words"),
        (
            "me wants most result\nlet n = ask me for 1..2, \"?\"\ngiven d6 > n\nreturn n",
            "depend on a choice",
        ),
    ] {
        let error = try_load(text).unwrap_err();
        assert!(error.message().contains(words), "{text}\n{error}");
    }
}

#[test]
fn a_history_carries_a_throw_on_and_asks_only_for_new_dice() {
    let (program, mut roller) = (asked(), Roller::default());
    let (id, mut args) = (program.roll("second_chance").unwrap(), Vec::new());
    History::default().add_to(&mut args, true);
    roller.throw(&program, id, &args, &mut Script::new(&[6, 1, 5])).unwrap();
    let (choice, mut history) = roller.waiting().unwrap();
    assert_eq!((&*choice.options[choice.answer], &*choice.options[3]), ("none", "6"));
    history.0.push(History::answer(3));
    args.clear();
    history.add_to(&mut args, true);
    assert_eq!(
        Vec::from_iter(program.handfuls(id, &args, &[]).iter().map(|it| (it.count, it.sides))),
        [(1, 6)]
    );
    assert_eq!(roller.throw(&program, id, &args, &mut Script::new(&[2])).unwrap(), [0]);
    assert!(
        roller.waiting().is_none() && program.solve(id, &args, &SolveOptions::default()).is_err()
    );
}

#[test]
fn a_way_that_is_better_by_less_than_floats_can_show_is_taken() {
    let played = |yes, no| {
        crate::lists::mean(&format!(
            "roll main() {{ me wants result
                if ask me whether \"?\" {{ return {yes} }}
                return {no} }}"
        ))
    };
    let (better, worse) = ("d2 == 1 or count(40d3, == 3) == 40", "d2 == 1");
    assert_eq!(played(better, worse), played(better, better));
    assert_eq!(played(worse, better), played(better, better));
    assert_ne!(played(worse, worse), played(better, better));
}
