//! `audit`, `--ban`, and the check of a headline with other bots.

use serde_json::{Value, json};

use crate::desk::{Desk, has};
use crate::planted::{covers, duel, seeds};

/// Has the bot think well of a shout, which loses it a point.
const BLUNDER: &str = "side { shouts = 0 }
after shout { me.shouts += 1 }
hint(s: Side) = 500 * min(s.shouts, 1)";

/// A style that throws points away.
const CARELESS: &str = "style careless { score = -30 }";

fn those<'a>(list: &'a Value, flag: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().filter(|it| it[flag] == true).collect()
}

#[test]
fn a_ban_holds_for_one_side_and_is_told_wherever_the_games_are() {
    let desk = duel("");
    has(&desk.out("list game"), &["Actions, for --ban SIDE=ACTION", "feint"]);
    assert_eq!(desk.json("list game")["actions"][2], json!({ "name": "shout", "text": "Shout" }));
    let bans = "--seed 1 --ban red=strike --ban red=feint";
    let played = desk.json(&format!("playtest game --games 20 {bans} --report game.html"));
    assert_eq!(
        (&played["outcomes"]["blue"], &played["metrics"]["points.red"]["mean"]),
        (&json!(20), &json!(8.0))
    );
    assert_eq!(played["banned"], json!(["red=strike", "red=feint"]));
    has(&desk.read("game.html"), &["--ban red=strike --ban red=feint"]);
    assert_eq!(desk.json(&format!("replay game {bans}"))["metrics"]["points.red"], 8);
    let swept = desk.json(&format!("sweep game rounds=1..6 --games 2 {bans}"));
    assert_eq!(swept["points"][3]["result"]["metrics"]["points.red"]["mean"], 8.0);
    desk.refuses("playtest game --ban red=strik", &["did you mean `strike`"]);
    desk.refuses("playtest game --ban green=strike", &["no side called `green`"]);
}

#[test]
fn a_seats_wins_can_be_judged_by_and_aimed_at() {
    let desk = duel("");
    let compared = desk.json("compare game rounds=1 --measure wins.blue --games 40 --seed 1");
    let [wins, outcome] = ["wins.blue", "blue"].map(|key| &compared["difference"][key]);
    assert_eq!((&compared["measure"], &wins["mean"]), (&json!("wins.blue"), &outcome["mean"]));
    let line = "sweep alamo garrison=20,30 --set units_per_column=2 --games 3 --seed 1";
    let swept = Desk::new().json(&format!("{line} --target wins.cos=100%"));
    let best =
        [0, 1].map(|at| swept["points"][at]["result"]["wins"]["cos"]["mean"].as_f64().unwrap());
    assert_eq!(swept["target"]["nearest"]["mean"], best[0].max(best[1]));
}

#[test]
fn it_finds_a_useless_rule() {
    let desk = duel("const banners: 0..9 = 3\nafter strike { me.guarded = banners > 9 }");
    let audit = desk.json("audit game --games 100 --seed 7000");
    assert_eq!(audit["unused"], json!(["shout"]));
    assert_eq!(audit["slight"], json!(["strike", "feint"]));
    has(&audit["findings"].to_string(), &["No game changed at all with other values of banners."]);
}

#[test]
fn an_action_that_moves_the_measure_is_not_called_slight_though_it_wins_no_games() {
    let desk = duel("table { blows = 0 }\nafter strike { blows += 1 }\nmetric struck = blows");
    let audit = desk.json("audit game --games 100 --seed 7000 --measure struck");
    assert_eq!(audit["slight"], json!([]));
    let bans = audit["bans"].as_array().unwrap();
    assert_eq!(bans.iter().find(|it| it["action"] == "strike").unwrap()["verdict"], "tells");
}

#[test]
fn it_finds_a_blunder_of_the_bots() {
    let desk = duel(BLUNDER);
    for seed in seeds(1) {
        let audit = desk.json(&format!("audit game --games 100 --seed {seed}"));
        let helped = Vec::from_iter(
            those(&audit["bans"], "helps")
                .iter()
                .map(|it| format!("{}={}", it["side"], it["action"])),
        );
        assert_eq!(helped, [r#""red"="shout""#, r#""blue"="shout""#], "seed {seed}");
        assert_eq!(audit["firm"], false);
        has(&audit["warnings"].to_string(), &["Red without “Shout”"]);
    }
}

#[test]
fn it_finds_the_house_number_that_decides_and_leaves_a_printed_one_alone() {
    let desk = duel(
        "const head_start: 0..40 = 16
        ## source: printed
        const handicap: 0..40 = 16
        before play { if turn == 1 { red.points += head_start - handicap } }",
    );
    for seed in seeds(1) {
        let audit = desk.json(&format!("audit game --games 100 --seed {seed}"));
        let decisive = those(&audit["numbers"], "decisive");
        assert_eq!(
            Vec::from_iter(decisive.iter().map(|it| &it["name"])),
            ["head_start"],
            "seed {seed}"
        );
        assert_eq!([0, 1].map(|at| &decisive[0]["tried"][at]["value"]), [12, 20]);
        assert!(!audit["numbers"].to_string().contains("handicap"));
    }
}

#[test]
fn it_finds_the_number_that_a_house_rules_worth_rests_on() {
    let desk = duel(
        "const reach: 0..40 = 8
        const volley: 0..40 = 0
        before play { if turn == 1 and reach >= 8 { red.points += volley } }",
    );
    let audit = desk.json("audit game volley=5 --games 100 --seed 7000 --measure red");
    let decisive = those(&audit["numbers"], "decisive");
    assert_eq!((decisive.len(), &decisive[0]["name"]), (1, &json!("reach")));
    assert_eq!(decisive[0]["tried"][0]["headline"]["mean"], 0.0);
    assert!(!covers(&audit["headline"], 0.0));
}

/// Each ban, style and number gives other dice, and none of them favours a side.
#[test]
fn it_seldom_cries_wolf() {
    let desk = duel(
        "const salt: 0..99 = 8
        const pepper: 0..99 = 9
        side { purse = 99 }
        before strike { me.purse -= 1 }
        after strike { me.points += (d6 + salt) % 6 + (d6 + pepper) % 6 }
        after feint { me.points += d6 + d6 - 2 }
        style miser { in_hand = 500 }
        style keen { score = 60 }",
    );
    let bots = |command: &str, seed| desk.json(&format!("{command} game --seed {seed}"));
    let wolves =
        |command| seeds(2).filter(|&seed| bots(command, seed)["warnings"] != json!([])).count();
    let (runs, wolves) =
        (seeds(2).count(), ["audit --games 100", "playtest --games 200"].map(wolves));
    println!("of {runs} runs, audits and checks cried wolf in {wolves:?}");
    assert!(wolves.iter().all(|wolves| 20 * wolves < runs));
}

#[test]
fn a_headline_that_rests_on_the_bots_is_said_to_and_no_figure_changes() {
    let desk = duel(CARELESS);
    let line = "playtest game --games 200 --seed 1";
    let (mut checked, mut plain) = (desk.json(line), desk.json(&format!("{line} --no-check")));
    has(
        &checked["warnings"].to_string(),
        &["This does not hold with other bots", "red=careless, blue=steady"],
    );
    assert_eq!(plain["warnings"], json!([]));
    for found in [&mut checked, &mut plain] {
        found
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["warnings", "other_bots"].contains(&&**key));
    }
    assert_eq!(checked, plain);
    assert_eq!(desk.json("playtest game --games 199 --seed 1").get("other_bots"), None);
    let audit = desk.json("audit game --games 60 --seed 1");
    has(&audit["warnings"].to_string(), &["The headline depends on how the game is played"]);
}

#[test]
fn so_is_the_effect_of_a_comparison_or_a_sweep() {
    let desk =
        duel(&format!("{CARELESS}\nconst toll: 0..9 = 0\nafter shout {{ me.points -= toll }}"));
    for line in ["compare game toll=9", "sweep game toll=0,9"] {
        let found = desk.json(&format!("{line} --games 200 --seed 1 --measure points.red"));
        has(
            &found["warnings"].to_string(),
            &["This does not hold with other bots", "toll=9 is 0 here"],
        );
    }
}

#[test]
fn it_has_every_format_and_is_the_same_on_any_threads() {
    let (desk, line) = (duel(BLUNDER), "audit game --games 60 --seed 1");
    let text = desk.out(&format!("{line} --threads 1 --report audit.html"));
    assert_eq!(text, desk.out(&format!("{line} --threads 3")));
    let headings = ["Without each action", "With other house numbers", "red=shout", "rounds=5"];
    has(&text, &headings);
    has(&desk.read("audit.html"), &headings);
    assert!(desk.csv(line).iter().any(|row| row[..3] == ["ban", "red", "shout"]));
    desk.refuses("audit game --games 100001", &["1 to 100,000 games"]);
}

/// The seed is reported once Ctrl-C would be heard.
#[cfg(unix)]
#[test]
fn ctrl_c_stops_an_audit_a_balance_or_a_pricing_with_what_it_has() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for line in
        ["audit starter", "balance starter turn_limit=4..8 --target turns=5", "price starter"]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(line.split(' ')).args(["--games", "20000", "--format", "csv"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        has(&said.next().unwrap(), &["The seed is"]);
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        has(&said.collect::<String>(), &["These results are partial"]);
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(130), "{line}");
        has(&String::from_utf8(ended.stdout).unwrap(), &[",partial"]);
    }
}
