//! The built-in rolls, solved, against a count of every way that the dice can fall.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sandtable_dice::{Program, Setting, Shape, SolveOptions, Source};

use crate::helpers::RULES;

static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| Program::compile(&Source::new("rules.dice", RULES), &[]).unwrap());

/// `rule` says in words what comes of each fall of so many dice.
#[track_caller]
fn assert_odds(roll: &str, args: &str, dice: u32, rule: impl Fn(&[i64]) -> String) {
    let falls = 6_i64.pow(dice);
    let mut expected = BTreeMap::new();
    for fall in 0..falls {
        let faces: Vec<_> = (0..dice).map(|die| fall / 6_i64.pow(die) % 6 + 1).collect();
        *expected.entry(rule(&faces)).or_insert(0) += 1;
    }
    let id = PROGRAM.roll(roll).unwrap();
    let given: Vec<Setting> = args.split(' ').map(|arg| arg.parse().unwrap()).collect();
    let values = PROGRAM.arguments(id, &given).unwrap();
    let odds = PROGRAM.solve(id, &values, &SolveOptions::default()).unwrap();
    let words = |values: &[i64]| match &PROGRAM.signature(id).result {
        Shape::Scalar(kind) => PROGRAM.show(*kind, values[0]),
        Shape::Record(fields) => {
            let named = fields.iter().zip(values).map(|(at, value)| format!("{} {value}", at.name));
            named.collect::<Vec<_>>().join(", ")
        }
    };
    let ways = |chance: f64| {
        let ways = chance * falls as f64;
        assert!((ways - ways.round()).abs() < 1e-6, "{roll} {args}: {ways} ways in {falls}");
        ways.round() as i64
    };
    let solved: BTreeMap<_, _> = odds.outcomes().map(|(v, p)| (words(v), ways(p))).collect();
    assert_eq!(solved, expected, "{roll} {args}");
}

#[test]
fn musket() {
    for (quality, needs) in [("crockett", 2), ("tennessean", 3), ("texian", 4), ("mexican", 5)] {
        for (firers, scrum) in [(0, true), (1, false), (1, true), (5, false), (5, true)] {
            let args = format!("firers={firers} quality={quality} scrum={scrum}");
            assert_odds("musket", &args, firers, |dice| {
                let kills = dice.iter().filter(|&&die| die >= needs).count();
                let friendly = dice.iter().filter(|&&die| scrum && die == 1).count();
                format!("kills {kills}, friendly {friendly}")
            });
        }
    }
}

#[test]
fn cannon() {
    for (gun, dice) in [("light", 1), ("heavy", 2), ("eighteen_pounder", 3)] {
        for scrum in [false, true] {
            assert_odds("cannon", &format!("gun={gun} scrum={scrum}"), dice, |dice| {
                let total: i64 = dice.iter().sum();
                let friendly = if scrum { total / 2 } else { 0 };
                format!("kills {}, friendly {friendly}", total - friendly)
            });
        }
    }
}

#[test]
fn melee() {
    for (texian, mexican) in (0..=3).flat_map(|texian| (0..=3).map(move |other| (texian, other))) {
        let args = format!("texian_bonus={texian} mexican_bonus={mexican}");
        assert_odds("melee", &args, 2, |dice| {
            let lead = (dice[0] + texian - dice[1] - mexican).signum();
            ["texian_dies", "draw", "mexican_dies"][(lead + 1) as usize].to_owned()
        });
    }
}

#[test]
fn batter() {
    for (by, needs) in [("infantry", 6), ("light_gun", 4), ("heavy_gun", 3)] {
        for sappers in 0..=6 {
            let args = format!("by={by} sappers={sappers}");
            assert_odds("batter", &args, 1, |dice| (dice[0] + sappers >= needs).to_string());
        }
    }
}

#[test]
fn every_setting_and_roll_says_whose_rule_it_is() {
    let consts = PROGRAM.consts().iter().map(|it| (&it.name, &it.doc, it.mark));
    let rolls =
        PROGRAM.rolls().map(|id| PROGRAM.signature(id)).map(|it| (&it.name, &it.doc, it.mark));
    for (name, doc, mark) in consts.chain(rolls) {
        assert!(!doc.is_empty() && mark.is_some(), "{name}");
    }
}
