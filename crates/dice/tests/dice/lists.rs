//! Lists, decks, unlike dice, questions about each face, and odds on a condition.

use sandtable_dice::{Program, Roller, SeededFaces, Setting, SolveOptions, Source};

use crate::helpers::{load, pointed, throw, try_load, try_throw};

pub(crate) fn asked() -> Program {
    let text = include_str!("../../../../benches/odds/asked.dice");
    Program::compile(&Source::new("asked.dice", text), &[])
        .unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn mean(text: &str) -> String {
    let (program, id) = load(text);
    let odds = program.solve(
        id,
        &program.arguments(id, &[]).unwrap(),
        &SolveOptions::default().exact(true),
    );
    odds.unwrap_or_else(|error| panic!("{text}\n{error}")).exact_mean(0).unwrap().to_string()
}

#[test]
fn the_problems_that_players_ask_have_their_known_answers() {
    let program = asked();
    for (name, mean) in [
        ("cancelling", "1300338837448345/257073640316928"),
        ("different", "16954119/3200000"),
        ("pairs", "31054449037/6103515625"),
        ("mixed_set", "6157/3200"),
        ("flip", "251839/24327"),
        ("longest_run", "1624616/334305"),
        ("best_two", "527/45"),
        ("few_low", "37739227273/68784770464"),
        ("second_chance", "2417/2916"),
        ("threes", "504205555/80621568"),
    ] {
        let (id, options) =
            (program.roll(name).unwrap(), SolveOptions::default().exact(true).budget(200_000_000));
        let odds = program.solve(id, &program.arguments(id, &[]).unwrap(), &options);
        assert_eq!(
            odds.unwrap_or_else(|error| panic!("{error}")).exact_mean(0).unwrap().to_string(),
            mean,
            "{name}"
        );
    }
    let melee = program.roll("melee").unwrap();
    let odds = program.solve(melee, &[4, 8], &SolveOptions::default().exact(true)).unwrap();
    let kills = odds.chance(&program.condition(melee, "result == kills").unwrap()).unwrap();
    assert_eq!(kills.fraction().unwrap().to_string(), "30439/69984");
}

/// Listing twenty d10 would take ten million rows.
#[test]
fn a_question_about_each_face_is_quick_however_it_is_put() {
    let ten = Vec::from_iter((1..=10).map(|face| format!("count(p, == {face})"))).join(", ");
    for body in [
        "return max(f in 1..10: count(p, == f))".to_owned(),
        format!("return max({ten})"),
        "let best = 0\nfor f in [10, 9, 8, 7, 6, 5, 4, 3, 2, 1] { best = max(best, count(p, == f)) }\nreturn best".into(),
        "let best = 0; let f = 11\nrepeat 10 { f -= 1; best = max(best, count(p, f+) - count(p, > f)) }\nreturn best".into(),
        "let best = 0; let f = 0\nwhile count(p, > f) > 0 { f += 1; best = max(best, size(only(p, == f))) }\nreturn best".into(),
        "return max(f in 1..10: alike(p, f))".into(),
        "return largest_set(p + [])".into(),
        "return max(f in 1..10: count(p, == f)) + 0 * count(f in 1..10: count(p, == f) > 20)".into(),
    ] {
        let helper = "roll alike(dice: pool, face: 1..10) { return count(dice, == face) }";
        let (program, id) = load(&format!("{helper}\nroll main() {{\nlet p = 20d10\n{body}\n}}"));
        let odds = program.solve(id, &[], &SolveOptions::default().exact(true).budget(40_000_000));
        let odds = odds.unwrap_or_else(|error| panic!("{body}\n{error}"));
        assert_eq!(odds.exact_mean(0).unwrap().to_string(), mean("largest_set(20d10)"), "{body}");
    }
}

#[test]
fn hands_from_one_deck_stay_face_down() {
    let hands =
        "let deck = [4 of 1..13]\nlet a = draw(deck, 13)\nlet b = []\nrepeat 13 { deal(deck, b) }";
    assert_eq!(mean(&format!("{hands}\nreturn count(a, == 1) * count(b, == 1)")), "13/17");
    assert_eq!(
        mean(&format!(
            "{hands}\nreturn sum(r in 1..13: count(a, == r) == 4 and count(b, == r) == 0)"
        )),
        "143/4165"
    );
}

#[test]
fn lists_mean_what_they_do_in_games() {
    for (text, value) in [
        ("[3, 1, 2][1]", 3),
        ("([3, 1, 3, 2] - 3)[2]", 3),
        ("size([3 of 1, 2] + [] + 5 - [1, 1, 9])", 3),
        ("[1, 2] == [2, 1]", 0),
        ("sorted(n in [1, 5, 3]: -n) == [5, 3, 1]", 1),
        ("[n in 1..5 where n % 2 == 1: n * n] == [1, 9, 25]", 1),
        ("most(n in [4, 1, 7]: n % 3) + least(n in [5, 2]: n % 3) + first(n in 1..9: n > 6)", 16),
        ("max(n in []: n) + max(n in [-3, -2]: n)", -2),
        ("count(a in 1..3, b in 1..3 where a < b)", 3),
        ("3 in 1..5 and not 3 in [1, 5]", 1),
        ("floor((3 + 4) / 2) * 10 + ceil((3 + 4) / 2)", 34),
    ] {
        assert_eq!(throw(text, &[]), [value], "{text}");
        assert_eq!(mean(text), value.to_string(), "{text}");
    }
}

#[test]
fn unlike_dice_are_thrown_again_as_themselves() {
    assert_eq!(throw("sum(reroll(d4 + d12, == 1))", &[1, 1, 4, 12]), [16]);
    assert_eq!(mean("sum(reroll(d4 + d12, == 1))"), "59/6");
    assert_eq!(mean("let dice = 2d6\ndice = reroll(dice, <= 3)\nreturn dice"), "17/2");
}

#[test]
fn a_limited_reroll_takes_the_dice_that_pass_by_most() {
    assert_eq!(throw("reroll(4d6, <= 3, 2)", &[3, 1, 6, 2, 5, 5]), [19]);
    assert_eq!(throw("reroll(3d6, 4+, 1)", &[4, 6, 1, 2]), [7]);
}

#[test]
fn chart_rows_and_ranges() {
    for rows in [
        "..7 => 0, 8..9 => 1, 10+ => 2",
        "7 or less => 0, 10 or more => 2, _ => 1",
        "<= 7 => 0, >= 10 => 2, _ => 1",
        "7- => 0, 10.. => 2, 8-9 => 1",
    ] {
        assert_eq!(mean(&format!("match 2d6 {{ {rows} }}")), "7/12", "{rows}");
    }
    assert_eq!(mean("count(6d6, 3..5) + count(6d6, ..2)"), "5");
    assert_eq!(mean("reroll(d6, 2..3)"), "23/6");
    assert_eq!(mean("let reds = d2\nreturn pick(reds of 1, 1 of 0)"), "7/12");
}

#[test]
fn what_is_given_holds_in_every_throw_and_only_within_its_roll() {
    let text = "roll even() { let n = d6; given n % 2 == 0; return n }\nroll main() { return d2 * even() }";
    assert_eq!(throw(text, &[2, 1, 3, 4]), [8]);
    assert_eq!(mean(text), "6");
    let (program, id) = load("given d6 > 6\nreturn 1");
    assert!(
        program.solve(id, &[], &SolveOptions::default()).unwrap_err().message().contains("never")
    );
}

#[test]
fn lists_and_pools_are_typed_as_arguments() {
    let text = "enum Card { low, high }
        roll main(dice: pool = 2d6, deck: list of Card = [low, 2 of high]) { return top(dice) * (draw(deck) == high) }";
    let (program, id) = load(text);
    let params = &program.signature(id).params;
    for (given, shown, mean) in [
        (&[][..], "2d6 [low, 2 of high]", "161/54"),
        (&["dice=d2+[1]", "deck=high"], "1d2+[1] [high]", "3/2"),
        (&["deck=[3 of low, high]", "dice=4,2"], "[4, 2] [3 of low, high]", "1"),
    ] {
        let given = Vec::from_iter(given.iter().map(|it| it.parse::<Setting>().unwrap()));
        let args = program.arguments(id, &given).unwrap();
        let words =
            params.iter().zip(&args).map(|(param, &arg)| program.show_argument(param, arg, &args));
        assert_eq!(Vec::from_iter(words).join(" "), shown);
        let odds = program.solve(id, &args, &SolveOptions::default().exact(true)).unwrap();
        assert_eq!(odds.exact_mean(0).unwrap().to_string(), mean);
        let thrown = Roller::default()
            .throw(&program, id, &args, &mut SeededFaces::new(1))
            .unwrap()
            .to_vec();
        assert!(odds.outcomes().any(|outcome| outcome.0 == thrown));
    }
    for bad in ["dice=4d6kh3", "deck=3d6", "deck=[middle]", "dice=[200000 of 1]"] {
        assert!(program.arguments(id, &[bad.parse().unwrap()]).is_err(), "{bad}");
    }
    for args in [&[7, 7][..], &[2, -1, 9], &[2, -1, 1, -5, 0, 0], &[-1, 2, 1, 1, 0, 7]] {
        assert!(program.solve(id, args, &SolveOptions::default()).is_err(), "{args:?}");
    }
}

#[test]
fn the_new_words_are_still_names() {
    let text = "enum pool { list, wants }
        roll draw(n: pool) { return 2 }
        roll ask(n: 0..9) { return n }
        roll numbers(n: 0..9) { return n }
        roll main() {
            let given = 1; let for = 2; let in = 3; let faces = ask(given)
            given = given + for * in + faces + draw(wants) + numbers(0)
            for = sum(n in 1..2: n)
            return given + for
        }";
    assert_eq!(throw(text, &[]), [13]);
}

#[test]
fn slips_with_lists_are_refused_at_their_place() {
    for (text, place, words) in [
        ("return [1, 2]", "[1, 2]", "a single value"),
        ("size([d8, 2d6])", "2d6", "one for each die"),
        ("size([2 of d6])", "2 of d6", "one for each die"),
        ("(3d6)[1]", "(3d6)", "no order"),
        ("let dice = 3d6\nreturn draw(dice)", "dice", "a list"),
        ("sum(n in 6..1: n)", "6..1", "backwards"),
        ("sum(n in 1..3: d6)", "d6", "cannot throw"),
        ("count(3d6, 5..3)", "5..3", "nothing in it"),
        ("floor(d6 / 2 + d6 / 2)", "floor(d6 / 2 + d6 / 2)", "too soon"),
    ] {
        let error = try_load(text).unwrap_err();
        assert!(error.message().contains(words) && pointed(&error) == place, "{text}\n{error}");
    }
    for (text, words) in [
        ("[1][2]", "no item 2"),
        ("sum(draw([1], 2))", "has 1 left"),
        ("reroll([1], == 1)", "not thrown as a die"),
    ] {
        let (program, id) = load(text);
        let solved = program.solve(id, &[], &SolveOptions::default()).unwrap_err();
        assert_eq!(solved.to_string(), try_throw(text, &[]).unwrap_err().to_string());
        assert!(solved.message().contains(words), "{solved}");
    }
}

#[test]
fn a_list_that_is_given_may_be_in_any_order() {
    let text = |cards| {
        format!(
            "roll main(cards: list of 0..9 = {cards}) {{
                let dice = 2d2
                return highest(cards, 2) - lowest(cards - [4], 1) + sum(reroll(dice, [1]))
            }}"
        )
    };
    assert_eq!(mean(&text("[7, 2, 9, 4]")), "139/8");
    assert_eq!(mean(&text("[2, 4, 7, 9]")), "139/8");
}
