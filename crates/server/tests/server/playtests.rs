//! The playtest lab's runs, reports and games.

use std::thread;
use std::time::Duration;

use sandtable_dice::Setting;
use sandtable_playtest::{Plan, Playtest, Rules, Running, Study};
use sandtable_server::ScenarioTexts;
use sandtable_server::protocol::*;
use sandtable_text::Source;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Reply;
use crate::edits::{rules_with, spanned};
use crate::helpers::*;

/// More games than any test could wait for.
const ENDLESS: u64 = 1_000_000;

/// A small battle, so that games are quick.
fn small() -> Vec<Setting> {
    vec![Setting::new("garrison", "30"), Setting::new("units_per_column", "2")]
}

fn asking(question: Question, games: u64) -> NewRun {
    let (scenario, edits, bots) = ("alamo".to_owned(), Edits::default(), Vec::new());
    NewRun {
        against: None,
        pace: None,
        scenario,
        settings: small(),
        edits,
        question,
        measure: None,
        bots,
        bans: Vec::new(),
        games,
        seed: Some(7),
    }
}

fn sweep(over: &[(&str, &str)], target: Option<(&str, &str)>) -> Question {
    let setting = |&(name, value): &(&str, &str)| Setting::new(name, value);
    Question::Sweep {
        over: over.iter().map(setting).collect(),
        target: target.as_ref().map(setting),
    }
}

fn load(rules: &str, settings: &[Setting]) -> sandtable_engine::Scenario {
    let texts = texts(rules);
    sandtable_games::load(texts.scenario, &texts.rules, settings).unwrap()
}

impl Club {
    fn begin_run(&self, new: &NewRun) -> RunEntry {
        self.post("/api/playtests", new).json()
    }

    fn of_run(&self, run: &RunEntry, path: &str) -> Reply {
        self.get(&format!("/api/playtests/{}{path}", run.id), &[])
    }

    fn follow(&self, run: &RunEntry, done: impl Fn(&RunEntry) -> bool) -> RunEntry {
        loop {
            let now: RunEntry = self.of_run(run, "").json();
            if done(&now) || !matches!(now.state, RunState::Running) {
                return now;
            }
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn finish(&self, new: &NewRun) -> RunEntry {
        self.follow(&self.begin_run(new), |_| false)
    }

    /// Sees that a run's game is the one that `sandtable replay` tells.
    fn replays(&self, run: &RunEntry, batch: usize, game: u64, playtest: &Playtest) {
        let RunGame { replay, metrics } =
            self.of_run(run, &format!("/batches/{batch}/games/{game}")).json();
        let ((scene, log), story) = (play_back(&replay), playtest.story(game).unwrap());
        assert!(log == story.events, "the logs of batch {batch} differ");
        assert_eq!((replay.outcome, metrics), (story.outcome, story.record.metrics));
        let mut last = playtest.position(game, None).unwrap().scene;
        last.pieces.sort_by_key(|piece| piece.id);
        assert_eq!(scene.pieces, last.pieces);
    }
}

#[track_caller]
fn batches(run: &RunEntry) -> &[RunBatch] {
    match &run.state {
        RunState::Done { batches, .. } => batches,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_run_gives_the_command_lines_figures_and_its_games_add_up_to_them() {
    let club = Club::open();
    let run = club.finish(&asking(Question::Playtest, 3));
    assert_eq!((run.played, run.planned, run.seed), (3, 3, 7));
    let results: Value = club.of_run(&run, "/results").json();
    let rules = Rules { name: "alamo", settings: &small(), load: &|set| Ok(load(RULES, set)) };
    let study = Study::playtest(&rules, &Plan { seed: 7, games: 0..3, ..Plan::default() }).unwrap();
    let direct = study.run(&Running { report: true, ..Running::default() }).unwrap();
    assert_eq!(club.of_run(&run, "/results").body, direct.json().to_string());
    assert_eq!(club.of_run(&run, "/report").body, direct.report(&|_| None));

    let game = |game| club.of_run(&run, &format!("/batches/0/games/{game}"));
    let games: Vec<RunGame> = (0..3).map(|number| game(number).json()).collect();
    for (at, metric) in alamo().about().metrics.iter().enumerate() {
        let mean = games.iter().map(|game| game.metrics[at]).sum::<i64>() as f64 / 3.0;
        let reported = results["metrics"][&metric.key]["mean"].as_f64().unwrap();
        assert!((mean - reported).abs() < 1e-3, "{}: {mean} and {reported}", metric.key);
    }
    game(3).problem(404, "no such game");
    club.of_run(&run, "/batches/1/games/0").problem(404, "no such game");
    club.of_run(&run, "/batches/0/games/-1").problem(400, "");
    assert!(club.games().is_empty());
}

#[test]
fn a_comparison_replays_each_side_with_its_own_rules_and_the_chosen_bots() {
    let club = Club::open();
    let edits = rules_with("let shots = firers of d6", "let shots = firers of d8");
    let side = &alamo().about().sides[0].clone();
    let bots = vec![Setting::new(&side.key, &side.styles[1].key)];
    let question = Question::Compare { across_bots: false };
    let run =
        club.finish(&NewRun { edits: edits.clone(), bots: bots.clone(), ..asking(question, 2) });
    let labels: Vec<_> = batches(&run).iter().map(|batch| &*batch.label).collect();
    assert_eq!((labels, &run.edited), (vec!["baseline", "variant"], &vec![FileKind::Rules]));
    assert_eq!(club.of_run(&run, "/edits").json::<Edits>(), edits);
    club.replays(&run, 0, 1, &Playtest::new(alamo(), &bots, 7).unwrap());
    club.replays(
        &run,
        1,
        1,
        &Playtest::new(load(&edits.rules.unwrap(), &small()), &bots, 7).unwrap(),
    );
    let link = format!("href=\"/playtest/run/{}/1/", run.id);
    assert!(club.of_run(&run, "/page").body.contains(&link));
}

#[test]
fn a_sweeps_target_is_confirmed_on_another_seed_whose_games_can_be_watched() {
    let club = Club::open();
    let run = club.finish(&asking(sweep(&[("garrison", "20, 40")], Some(("markers", "500"))), 2));
    let [_, point, confirmation] = batches(&run) else { panic!("{run:?}") };
    assert_eq!((&*point.label, point.seed, run.played), ("garrison=40", 7, 6));
    assert_ne!(confirmation.seed, 7);
    let nearest: Setting = confirmation.label.split(',').next().unwrap().parse().unwrap();
    let scenario = load(RULES, &[nearest, Setting::new("units_per_column", "2")]);
    club.replays(&run, 2, 0, &Playtest::new(scenario, &[], confirmation.seed).unwrap());
}

#[test]
fn a_replay_shows_what_a_side_had_hidden() {
    let (club, seed) = (Club::open(), seed_with_bowie_ill());
    let run = club.finish(&NewRun { seed: Some(seed), ..asking(Question::Playtest, 1) });
    let RunGame { mut replay, .. } = club.of_run(&run, "/batches/0/games/0").json();
    replay.frames.retain(|frame| frame.stage.turn <= 1);
    let playtest = Playtest::new(load(RULES, &small()), &[], seed).unwrap();
    let mut whole = playtest.position(0, Some(1)).unwrap().scene;
    let (scene, log) = play_back(&replay);
    assert!(log.iter().any(|event| event.only.is_some()));
    whole.pieces.retain(|piece| piece.name.contains("Bowie"));
    assert!(matches!(&whole.pieces[..], [bowie] if scene.pieces.contains(bowie)));
}

#[test]
fn tables_play_on_during_a_run_and_cancelling_it_reports_the_games_so_far() {
    let club = Club::open();
    let run = club.begin_run(&asking(Question::Playtest, ENDLESS));
    club.post("/api/playtests", &asking(Question::Playtest, 1)).problem(409, "another run");
    club.of_run(&run, "/report").problem(404, "no report");
    club.hot_seat(1).1.play_until(|it| it.turn() == 2);
    // With many threads, a later game may end before the first does.
    let threads = thread::available_parallelism().unwrap().get() as u64;
    assert!(matches!(club.follow(&run, |it| it.played > 20 * threads).state, RunState::Running));

    assert_eq!(club.post(&format!("/api/playtests/{}/cancel", run.id), &()).status, 204);
    let run = club.follow(&run, |_| false);
    assert!(matches!(run.state, RunState::Done { partial: true, .. }), "{run:?}");
    let results: Value = club.of_run(&run, "/results").json();
    assert_eq!((&results["games"], batches(&run)[0].games), (&json!(run.played), run.played));
    assert!(club.of_run(&run, "/report").body.to_lowercase().contains("partial"));

    let next = club.finish(&asking(Question::Playtest, 1));
    let listed: Vec<RunEntry> = club.get("/api/playtests", &[]).json();
    assert_eq!(Vec::from_iter(listed.iter().map(|it| &it.id)), [&next.id, &run.id]);
}

#[test]
fn a_fault_in_the_rules_is_given_with_its_place_whenever_it_shows() {
    let club = Club::open();
    let edits = rules_with("let shots = firers of d6", "let shots = fyrers of d6");
    let new = NewRun { edits: edits.clone(), ..asking(Question::Playtest, 1) };
    let problem = club.post("/api/playtests", &new).problem(422, "fyrers");
    assert_eq!(spanned(&problem, &edits.rules.unwrap()), "fyrers");

    let edits =
        rules_with("let shots = firers of d6", "let shots = (firers + 0 / (firers - 3)) of d6");
    let run = club.finish(&NewRun { edits: edits.clone(), ..asking(Question::Playtest, 20) });
    let RunState::Failed { problem } = run.state else { panic!("{run:?}") };
    assert_eq!(problem.file, Some(FileKind::Rules));
    assert!(spanned(&problem, &edits.rules.unwrap()).contains("firers - 3"), "{}", problem.report);
    assert!(problem.report.contains("of seed 7"), "{}", problem.report);
}

#[test]
fn a_run_that_cannot_be_done_is_refused_and_leaves_the_way_clear() {
    let club = Club::open();
    let usual = || asking(Question::Playtest, 1);
    let swept = |over: &[_], target| asking(sweep(over, target), 1);
    let one = [("garrison", "20")];
    for (new, words) in [
        (NewRun { games: 0, ..usual() }, "at least one game"),
        (NewRun { games: u64::MAX, ..usual() }, "limit is 1000000"),
        (asking(Question::Compare { across_bots: true }, ENDLESS), "limit is 1000000"),
        (NewRun { seed: Some(u64::MAX), ..usual() }, "a seed can be"),
        (NewRun { bots: vec![Setting::new("martians", "bold")], ..usual() }, "martians"),
        (NewRun { settings: vec![Setting::new("garrison", "-1")], ..usual() }, "garrison"),
        (NewRun { measure: Some("glory".into()), ..usual() }, "glory"),
        (swept(&[], None), "one setting or two"),
        (swept(&[one[0]; 3], None), "one setting or two"),
        (swept(&[("garrison", "20..28"), ("mishap", "0..8")], None), "81 points"),
        (swept(&[("garrison", "0..9223372036854775807")], None), "limit"),
        (swept(&[("garrison", "20..40:0")], None), "step"),
        (swept(&[("garison", "20")], None), "garison"),
        (swept(&one, Some(("markers", "NaN"))), "NaN"),
        (swept(&one, Some(("glory", "1"))), "glory"),
    ] {
        club.post("/api/playtests", &new).problem(422, words);
    }
    club.post("/api/playtests", &NewRun { scenario: "none".into(), ..usual() })
        .problem(404, "none");
    club.get("/api/playtests/none", &[]).problem(404, "no such run");
    let drawn = club.finish(&NewRun { seed: None, ..usual() });
    assert_eq!(batches(&drawn)[0].seed, drawn.seed);
}

#[test]
fn only_the_last_twenty_runs_are_kept() {
    let club = Club::open();
    let mut new = asking(Question::Playtest, 1);
    new.settings.push(Setting::new("turn_limit", "1"));
    let runs: Vec<_> = (0..21).map(|_| club.finish(&new)).collect();
    club.of_run(&runs[0], "").problem(404, "no such run");
    assert_eq!(club.get("/api/playtests", &[]).json::<Vec<RunEntry>>().len(), 20);
    let unfinished: RunGame = club.of_run(&runs[1], "/batches/0/games/0").json();
    assert_eq!(unfinished.replay.outcome, None);
}

#[test]
fn runs_are_the_hosts_alone_and_a_scenarios_words_stay_text() {
    let club = Club::open();
    let title = SCENARIO.lines().find(|line| line.starts_with("title = ")).unwrap();
    let scenario = Some(SCENARIO.replace(title, "title = '<script>alert(1)</script>'"));
    let new = NewRun { edits: Edits { scenario, rules: None }, ..asking(Question::Playtest, 1) };
    let run = club.finish(&new);
    for file in ["/page", "/report"] {
        let Reply { head, body, .. } = club.of_run(&run, file);
        assert!(body.contains("&lt;script") && !body.contains("<script"));
        assert!(head.contains("content-security-policy: sandbox; default-src 'none'"), "{head}");
    }
    let of_run = ["", "/edits", "/page", "/report", "/results", "/batches/0/games/0"];
    let lines = of_run.map(|path| format!("GET /api/playtests/{}{path}", run.id));
    let cancel = format!("POST /api/playtests/{}/cancel", run.id);
    let others = ["GET /api/playtests", "POST /api/playtests", &cancel];
    for line in lines.iter().map(String::as_str).chain(others) {
        let body = serde_json::to_vec(&new).unwrap();
        let body = if line == "POST /api/playtests" { &body[..] } else { b"" };
        club.send(line, &["X-Forwarded-For: 192.168.1.9"], body).problem(403, "host's key");
    }
}

/// A club that has the smallest whole game.
fn with_starter() -> Club {
    Club::open_with(TempDir::new().unwrap(), |config| {
        let scenario = include_str!("../../../../library/scenarios/starter/scenario.toml");
        let rules = include_str!("../../../../library/scenarios/starter/rules.dice");
        let system = include_str!("../../../../library/shooting/pool_and_save.dice");
        let used = [("shooting.pool_and_save".to_owned(), Source::new("system.dice", system))];
        let (scenario, rules) =
            (Source::new("scenario.toml", scenario), Source::new("rules.dice", rules).using(used));
        config.catalogue.add_built_in("starter", ScenarioTexts { scenario, rules });
    })
}

/// A run of it, cut short.
fn of_starter(question: Question, games: u64) -> NewRun {
    let settings = vec![Setting::new("turn_limit", "2")];
    NewRun { scenario: "starter".into(), settings, ..asking(question, games) }
}

#[test]
fn an_audit_a_balance_and_a_pricing_each_have_a_report_and_figures() {
    let club = with_starter();
    let (over, targets) =
        (vec![Setting::new("turn_limit", "1..3")], vec![Setting::new("turns", "1")]);
    // With both bots chosen, no slow style is tried.
    let bots = vec![Setting::new("red", "steady"), Setting::new("blue", "steady")];
    for (question, field, words, watched) in [
        (
            Question::Audit { of_changes: true },
            "bans",
            "Audit of the comparison with turn_limit=2",
            0,
        ),
        (Question::Balance { over, targets }, "found", "With turn_limit=1, the target is met", 1),
        (Question::Price, "costs", "between random armies", 0),
    ] {
        let run = club.finish(&NewRun { bots: bots.clone(), ..of_starter(question, 1) });
        let RunState::Done { partial: false, batches, .. } = &run.state else { panic!("{run:?}") };
        let results: Value = club.of_run(&run, "/results").json();
        assert!(!results[field].is_null() && club.of_run(&run, "/page").body.contains(words));
        assert_eq!(
            (json!([run.played, run.planned]), batches.len()),
            (json!([results["games_played"], results["games_played"]]), watched)
        );
    }
}

#[test]
fn a_game_that_is_watched_keeps_the_runs_bans() {
    let (club, bans) = (with_starter(), vec![Setting::new("red", "advance")]);
    let run = club.finish(&NewRun { bans, ..of_starter(Question::Playtest, 1) });
    let results: Value = club.of_run(&run, "/results").json();
    let RunGame { replay, metrics } = club.of_run(&run, "/batches/0/games/0").json();
    assert_eq!(results["banned"], json!(["red=advance"]));
    for (term, value) in replay.info.about.metrics.iter().zip(metrics) {
        assert_eq!(results["metrics"][&term.key]["mean"], value as f64, "{}", term.key);
    }
}

#[test]
fn a_run_of_each_stored_version_still_has_its_report() {
    crate::formats::keep("playtest-1.run", |path| {
        let club = Club::open();
        let run = club.finish(&asking(Question::Playtest, 2));
        std::fs::copy(club.close().path().join(format!("playtests/{}.json", run.id)), path)
            .unwrap();
    });
    for path in crate::formats::kept("run") {
        let (folder, text) = (TempDir::new().unwrap(), std::fs::read_to_string(path).unwrap());
        let id =
            serde_json::from_str::<Value>(&text).unwrap()[1]["id"].as_str().unwrap().to_owned();
        sandtable_workshop::write_whole(
            &folder.path().join(format!("playtests/{id}.json")),
            text.as_bytes(),
        )
        .unwrap();
        let club = Club::open_with(folder, |_| {});
        let runs: Vec<RunEntry> = club.get("/api/playtests", &[]).json();
        assert_eq!(club.of_run(&runs[0], "/results").json::<Value>()["games"], 2);
    }
}
