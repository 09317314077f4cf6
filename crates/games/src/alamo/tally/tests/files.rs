use super::rig::{BATTLE, Phone, RULES, load, tally, text};
use crate::alamo::tally::about::FOR_THE_SCREEN;
use crate::alamo::tally::extract;

#[test]
fn tally_is_cut_from_the_battle_and_follows_its_names() {
    let cut = extract(&BATTLE.replace("Morales", "Mo \\\"the\\\" Bold")).unwrap();
    let scenario = load(&cut, RULES, &[]).unwrap();
    let names: Vec<_> = scenario.about().seats.iter().map(|seat| seat.name.as_str()).collect();
    assert_eq!(names, ["Texians", "Cos", "Duque", "Romero", "Mo \"the\" Bold", "Game master"]);
    assert_eq!(extract(&cut), None);
}

#[test]
fn its_rules_are_the_battles_less_those_for_the_screen() {
    let clauses = |text: &str| -> Vec<_> {
        let scenario = load(text, RULES, &["minor_victory=40"]).unwrap();
        scenario.about().chapters.iter().flat_map(|it| it.clauses.clone()).collect()
    };
    let (own, battle) = (clauses(&text()), clauses(BATTLE));
    let others = Vec::from_iter(own.iter().filter(|clause| !battle.contains(clause)));
    // A tally knows its columns, but not their corners.
    assert!(others.len() == 1 && others[0].text.starts_with("The columns are Cos, Duque, Romero"));
    assert_eq!(own.len() + FOR_THE_SCREEN.len(), battle.len());
}

#[test]
fn every_line_of_the_calls_finds_its_numbers() {
    let mut phone = Phone::of(tally(&[]));
    let mut all = phone.words() + &phone.next().dice(&[1]).words();
    for _ in 0..8 {
        all += &phone.next().words();
    }
    let has = |name: &str| (!["hold", "points", "strengths"].contains(&name)).then_some("");
    for line in crate::alamo::tally::calls::LINES
        .iter()
        .filter_map(|it| sandtable_engine::sheet::with_facts(it.1, has))
    {
        assert!(
            all.contains(line.trim_end_matches(']').rsplit(['}', ':']).next().unwrap()),
            "{line}"
        );
        let mut rolls = line.split('[').skip(1).map(|it| it.split_once(':').unwrap().0);
        assert!(rolls.all(|name| RULES.contains(&format!("roll {name}("))), "{line}");
        let mut names = line.split('{').skip(1).map(|it| it.split(['}', '/']).next().unwrap());
        assert!(names.all(|name| RULES.contains(&format!("const {name}:"))), "{line}");
    }
}

#[test]
fn a_rewritten_roll_is_not_called_with_its_old_dice() {
    let said = |rules: &str| {
        let mut phone = Phone::of(load(&text(), rules, &[]).unwrap());
        phone.next().dice(&[6]);
        String::from_iter((0..7).map(|_| phone.next().words()))
    };
    let (old, new) = ("A light gun kills 1d6", "The roll “cannon” is a house rule");
    let (head, body) = RULES.split_once("roll cannon(").unwrap();
    let rewritten = format!("{head}roll cannon({}", body.replacen("d6", "d8", 1));
    let [usual, changed] = [RULES, &rewritten].map(said);
    assert!(usual.contains(old) && !usual.contains("house rule"), "{usual}");
    assert!(changed.contains(new) && !changed.contains(old), "{changed}");
    assert!(changed.contains("Cannon reach from") && changed.contains("Texians kill on 4+"));
}

#[test]
fn columns_and_a_flag_are_all_that_a_tally_needs() {
    let small = "columns = [{ key = 'a', name = 'A' }]\nflags = ['the flag']\n\
                 [scenario]\nformat = 1\ngame = 'alamo-tally'\ntitle = 'Small'";
    let mut phone = Phone::of(load(small, RULES, &[]).unwrap());
    phone.next().next().press("flag=a").reserves().next().says("A wins");
}

#[test]
fn fault_in_the_file_is_named_at_its_place() {
    for (old, new, cause) in [
        ("key = \"duque\"", "key = \"cos\"", "two seats are called `cos`"),
        ("key = \"duque\"", "key = \"master\"", "the key of another seat"),
        ("\"the granary\"", "\"the workshop\"", "two rooms are called `the workshop`"),
        ("\"the granary\"", "\" \"", "needs a name"),
        ("\"Crockett\"", "\"Crockett\", may_be_ill = true", "only one Hero may be ill"),
        ("rooms =", "room =", "did you mean `rooms`?"),
    ] {
        let error = load(&text().replacen(old, new, 1), RULES, &[]).err().expect(cause);
        assert!(error.to_string().contains(cause) && error.place().is_some(), "{error}");
    }
    let error = load(&text(), RULES, &["garrison=20", "tennesseans=18"]).err().unwrap();
    assert!(error.message().contains("at least 21"), "{error}");
}
