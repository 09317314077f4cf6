//! Other last stands by the same rules: their own names, strengths, flags and seats.

use sandtable_engine::conformance::{Check, Suite};
use sandtable_engine::scene::Symbol;
use sandtable_engine::{Play, Scenario, Setup, Viewer};

use crate::helpers::{FORT, MISSION, RULES, SKIRMISH, edited, load, mission};

const DRIFT: &str = include_str!("../../../../library/scenarios/rorkes-drift/scenario.toml");
const DRIFT_RULES: &str = include_str!("../../../../library/scenarios/rorkes-drift/rules.dice");
const SMALL: &str = include_str!("../../../../library/scenarios/alamo-convention/scenario.toml");
const SMALL_RULES: &str = include_str!("../../../../library/scenarios/alamo-convention/rules.dice");

fn played(scenario: &Scenario, setup: Setup) -> Box<dyn Play> {
    let mut game = scenario.start(setup).unwrap();
    while let Some(&(seat, _)) = game.waiting().first() {
        game.submit(game.suggest(seat, 0).unwrap()).unwrap();
    }
    game
}

/// The figures that each seat starts with.
fn figures(scenario: &Scenario) -> Vec<usize> {
    let scene = scenario.start(Setup::playtest(1, 0)).unwrap().scene(Viewer::Umpire);
    let of = |seat| {
        scene.pieces.iter().filter(|it| it.seat.index() == seat && it.symbol != Symbol::Gun).count()
    };
    (0..scenario.about().seats.len()).map(of).collect()
}

fn printed(scenario: &Scenario) -> String {
    let sheets = [scenario.sheet().unwrap(), scenario.ruler().unwrap()];
    let lines =
        sheets.iter().flat_map(|it| it.bands.iter().flat_map(|it| &it.lines).chain(&it.changes));
    let lines =
        lines.map(|line| String::from_iter(line.cells.iter().flatten().map(|it| &*it.text)));
    let clauses =
        scenario.about().chapters.iter().flat_map(|it| &it.clauses).map(|it| it.text.clone());
    let titles = scenario.about().chapters.iter().map(|it| it.title.clone());
    Vec::from_iter(lines.chain(clauses).chain(titles)).join("\n")
}

fn refusal(map: &str, settings: &[&str]) -> String {
    load(map, RULES, settings).err().unwrap().to_string()
}

#[test]
fn rorkes_drift_says_nothing_of_the_alamo_or_of_what_it_lacks() {
    let drift = load(DRIFT, DRIFT_RULES, &[]).unwrap();
    let mut game = played(&drift, Setup::replay(3, 0));
    let story = Vec::from_iter(game.take_events().into_iter().map(|it| it.text)).join("\n");
    let about = drift.about();
    let terms =
        about.outcomes.iter().chain(&about.metrics).map(|it| format!("{} {}\n", it.key, it.text));
    let tally = &sandtable_games::extracts(DRIFT)[0].1;
    let rules = printed(&drift) + &printed(&load(tally, DRIFT_RULES, &[]).unwrap());
    let all = format!("{rules}{story}{}", String::from_iter(terms)).to_lowercase();
    for word in [
        "texian",
        "mexican",
        "alamo",
        "bowie",
        "crockett",
        "chapel",
        "cannon",
        "18-pounder",
        " musket",
    ] {
        assert_eq!(all.lines().find(|it| it.contains(word)), None, "{word}");
    }

    for word in ["adder", "Fire-raiser", "Sharpshooter", " gun"] {
        assert_eq!(rules.lines().find(|it| it.contains(word)), None);
    }
    assert!(
        rules.contains("Redcoats")
            && rules.contains("3 for the redoubt")
            && rules.contains("turn 15")
    );
    assert_eq!([&*about.sides[0].key, &*about.outcomes[2].key], ["redcoat", "redcoat_major"]);
    assert!(drift.comparison().settings().all(|it| it.name != "cannon_range"));
    assert!(about.rules.iter().any(|it| it.key == "big_shot" && it.idle));
}

#[test]
fn the_other_stands_throw_the_alamos_dice_and_conform() {
    for (map, rules) in [(DRIFT, DRIFT_RULES), (SMALL, SMALL_RULES)] {
        let scenario = load(map, rules, &["texian_players=3"]).unwrap();
        let code = |text: &'static str| {
            text.lines().filter(|it| !it.starts_with(['#', 'c']) && !it.is_empty())
        };
        assert!(code(rules).eq(code(RULES)));
        for check in [Check::Bots, Check::Offers] {
            Suite::new(&scenario).most_orders(40).check(check).unwrap();
        }
    }
}

#[test]
fn a_count_of_mexicans_includes_their_sappers() {
    let counts = figures(&load(SMALL, SMALL_RULES, &["bowie_needs=1"]).unwrap());
    assert_eq!([counts[..5].iter().sum::<usize>(), counts[5..].iter().sum()], [120, 256]);
    assert_eq!(figures(&mission(&["mexicans=301"]))[5..], [76, 75, 75, 75]);
    assert!(refusal(MISSION, &["mexicans=60"]).contains("one unit and its Sappers are 20"));
}

#[test]
fn each_column_has_its_own_strength() {
    let with =
        |keys: &str| edited(MISSION, "corner = [72, 0]", &format!("corner = [72, 0], {keys}"));
    for (keys, count) in
        [("units = 2, sappers = 0", 32), ("figures = 50", 50), ("figures = \"garrison\"", 189)]
    {
        assert_eq!(figures(&load(&with(keys), RULES, &[]).unwrap())[5..], [148, count, 148, 148]);
    }
    for (keys, cause) in [
        ("units = 2, figures = 50", "not both"),
        ("units = 0", "from 1 to"),
        ("units = 2.5", "a whole number, or the name of a const"),
        ("figures = \"garison\"", "`garrison`"),
        ("units = 20000", "a game may have 20000"),
    ] {
        let error = refusal(&with(keys), &[]);
        assert!(error.contains(cause) && error.contains("scenario.toml:"), "{error}");
    }
}

#[test]
fn each_flag_scores_its_own_points() {
    let worth = edited(MISSION, "the Chapel's flag\",", "the Chapel's flag\", points = 10,");
    let game = played(
        &load(&worth, RULES, &[SKIRMISH, &["hero_points=0"]].concat()).unwrap(),
        Setup::playtest(1, 0),
    );
    assert_eq!(game.outcome().unwrap().points.iter().sum::<i64>(), 14);
}

#[test]
fn the_defenders_win_by_holding_out_and_only_if_the_fort_stands() {
    let end = |hold: &str| {
        let game = played(
            &load(FORT, RULES, &[SKIRMISH, &[hold]].concat()).unwrap(),
            Setup::playtest(1, 0),
        );
        (game.stage().turn, game.outcome().unwrap())
    };
    let (fell_in, fall) = end("hold_until_turn=0");
    assert_eq!(fall.kind, 0);
    assert_eq!(end(&format!("hold_until_turn={fell_in}")).1.text, fall.text);
    let (turn, held) = end(&format!("hold_until_turn={}", fell_in - 1));
    assert_eq!((turn, held.kind, held.winners[0].index()), (fell_in - 1, 2, 0));
    assert!(held.text.starts_with("The Alamo holds out"), "{}", held.text);
}

#[test]
fn fewer_players_split_the_garrison_as_they_like() {
    let names = |scenario: &Scenario| {
        Vec::from_iter(scenario.about().seats.iter().map(|it| it.name.clone()))
    };
    let three = mission(&["texian_players=3", "bowie_needs=1"]);
    assert_eq!(
        names(&three)[..4],
        ["North wall", "West wall, Gatehouse and Palisade", "Chapel and Convento", "Cos"]
    );
    assert_eq!(figures(&three)[..3].iter().sum::<usize>(), 189);

    let split = |list: &str| format!("splits = [{list}]\n{MISSION}");
    let own = split("[['chapel', 'north_wall'], ['west_wall'], ['gatehouse', 'palisade']]");
    let own = load(&own, RULES, &["texian_players=3", "bowie_needs=1"]).unwrap();
    let five = figures(&mission(&["bowie_needs=1"]));
    assert_eq!(figures(&own)[..3], [five[4] + five[0], five[1], five[2] + five[3]]);
    assert!(
        refusal(&split("[['chapel'], ['west_wall']]"), &[]).contains("nobody holds `north_wall`")
    );
    assert!(refusal(MISSION, &["texian_players=6"]).contains("only 5 sectors"));
}

#[test]
fn a_length_takes_a_fraction_or_a_unit_and_a_count_does_not() {
    let written = edited(RULES, "musket_range: 0..400 = 12", "musket_range: 0..400 = 7.5");
    let derived = edited(RULES, "cannon_range: 0..400 = 16", "cannon_range = musket_range + 1");
    for (scenario, words) in [
        (mission(&["musket_range=20cm"]), "Muskets reach 7.874\""),
        (load(MISSION, &written, &[]).unwrap(), "Muskets reach 7.5\""),
        (load(MISSION, &derived, &[]).unwrap(), "Cannon reach 13\""),
    ] {
        assert!(printed(&scenario).contains(words), "{words}");
    }
    let markers = |range: &str| {
        played(&mission(&[SKIRMISH, &[range]].concat()), Setup::playtest(1, 0)).metrics()
    };
    assert_eq!(markers("musket_range=15.24cm"), markers("musket_range=6"));
    assert_ne!(markers("musket_range=6.5"), markers("musket_range=6"));
    assert!(refusal(MISSION, &["garrison=20cm"]).contains("must be a whole number"));
    for name in ["texian_needs: 1..7 = 4", "garrison: 20..2000 = 189"] {
        let error = load(MISSION, &edited(RULES, name, &format!("{name}.5")), &[]).err().unwrap();
        assert!(error.to_string().contains("whole"), "{error}");
    }
}
