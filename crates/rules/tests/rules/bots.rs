//! How the bots play each game. `GAMES=1000 ONLY=name` tries more games, of those whose names begin so.

use std::collections::BTreeSet;

use sandtable_engine::{Play, RANDOM_STYLE, Scenario, Setup};

use crate::folders::{games, load, load_texts};

/// Not one of those that the bots or the games were tuned on.
const SEED: u64 = 20_270;

/// `is_steady` says which teams play `steady`. The rest play `random`.
fn played(scenario: &Scenario, game: u64, is_steady: impl Fn(usize) -> bool) -> Box<dyn Play> {
    let about = scenario.about();
    let random = about.sides[0].styles.iter().position(|it| it.key == RANDOM_STYLE).unwrap();
    let mut game = scenario.start(Setup::playtest(SEED, game)).unwrap();
    while let Some(&(seat, _)) =
        game.waiting().first().filter(|_| game.stage().turn <= about.turn_limit)
    {
        let style = if is_steady(about.seats[seat.index()].side.index()) { 0 } else { random };
        game.submit(game.suggest(seat, style).unwrap()).unwrap();
    }
    game
}

/// The actions that are written in a game, or in any that it builds on, and can come up.
fn actions(scenario: &Scenario) -> BTreeSet<&str> {
    let lines = scenario.program().source().whole().lines();
    let declared =
        lines.filter_map(|line| line.trim_start_matches("open ").strip_prefix("action "));
    let names = declared.filter_map(|rest| rest.split(['(', ' ']).next());
    let is_counted = |name: &&str| scenario.about().rules.iter().any(|it| it.key == *name);
    // A scenario may set all its units down itself.
    names.filter(is_counted).filter(|name| *name != "deploy").collect()
}

#[test]
fn steady_finishes_every_game_and_beats_random() {
    let count = std::env::var("GAMES").ok().map(|count| count.parse::<u64>().unwrap());
    let only = std::env::var("ONLY").unwrap_or_default();
    let mut failures = Vec::new();
    for folder in games() {
        let name = folder.file_name().unwrap().to_str().unwrap();
        if !format!("{name}$").starts_with(&only) || count.is_none() && name.contains('-') {
            continue;
        }
        let (scenario, games) = (load(&folder), count.unwrap_or(2));
        let about = scenario.about();
        let (mut unused, mut wins, mut unfinished) =
            (actions(&scenario), vec![0; about.outcomes.len()], 0);
        for game in (0..games).map(|game| played(&scenario, game, |_| true)) {
            game.outcome().map_or_else(|| unfinished += 1, |outcome| wins[outcome.kind] += 1);
            for note in game.notes() {
                unused.remove(&*about.rules[note.rule.0 as usize].key);
            }
        }
        // Each team in turn plays `steady` against `random` in all the others.
        let teams = about.sides.len();
        let beats = (0..games).filter(|&game| {
            let team = game as usize % teams;
            let winners = played(&scenario, game, |it| it == team).outcome().map(|it| it.winners);
            winners.is_some_and(|it| {
                it.iter().any(|seat| about.seats[seat.index()].side.index() == team)
            })
        });
        let (beats, drawn) = (beats.count() as u64, wins[wins.len() - 1]);
        let report = format!(
            "{name}: {games} games, {unfinished} unfinished, {drawn} drawn, wins {wins:?}; beats random in {beats}; unused {unused:?}"
        );
        println!("{report}");
        let is_of_the_library = folder.parent().is_some_and(|it| it.ends_with("scenarios"));
        let falls_short = match count {
            Some(_) => 5 * drawn >= games || 100 * beats < 95 * games || !unused.is_empty(),
            None => beats < games,
        };
        failures.extend((unfinished > 0 || falls_short && is_of_the_library).then_some(report));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// How many of ten games red wins with `steady`, against `random`.
fn red_wins(scenario: &str, rules: &str) -> usize {
    let header =
        "table = [36, 24]\nscenario = { format = 1, game = 'rules.dice', title = 'A trial' }\n";
    let scenario = load_texts(&format!("{header}{scenario}"), rules).unwrap();
    (0..10)
        .filter(|&game| played(&scenario, game, |team| team == 0).outcome().unwrap().kind == 0)
        .count()
}

#[test]
fn steady_goes_by_the_bridge_to_its_own_destination() {
    let scenario = "terrain = [
      { kind = 'river', shape = [[16, 0], [19, 24]] },
      { kind = 'bridge', shape = [[15, 20], [20, 23]] },
    ]
    markers = [{ kind = 'home', side = 'red', at = [26, 4] }, { kind = 'home', side = 'blue', at = [4, 4] }]
    sides = { red.units = [{ at = [10, 4] }], blue = {} }";
    let rules = "unit Scout { pace = 6\" }
    marker Home { destination 1\" }
    terrain River { look water; impassable = true }
    terrain Bridge { look road }
    game { repeat 9 { play() }; win sides[2] }
    victory { if any(u in scouts, h in homes: h.side == u.side and distance(u, h) <= 1\") { win sides[1] } }
    turn play() { ask sides[1] to walk() or pass }
    action walk(u: my Scout, to: point) { move(u, to, u.pace) }";
    assert_eq!(red_wins(scenario, rules), 10);
}

#[test]
fn steady_bids_what_a_prize_is_worth() {
    let rules = "side { purse = 30; secret bid = 0; prizes = 0; score purse + 4 * prizes }
    game { repeat 6 { auction() }; win most(s in sides: s.purse + 4 * s.prizes) }
    turn auction() {
        let bids = ask sides for one sealed order offer()
        for o in bids { carry_out(o) }
        let buyer = most(s in sides: reveal(s.bid))
        if buyer != nothing { buyer.purse -= reveal(buyer.bid); buyer.prizes += 1 }
    }
    action offer(coins: 0..min(10, me.purse)) { me.bid = coins }";
    assert!(red_wins("sides = { red = {}, blue = {} }", rules) >= 9);
}

#[test]
fn steady_drives_off_at_an_exit_for_the_points_that_are_its_own() {
    let scenario = "markers = [{ kind = 'exit', side = 'red', at = [35, 12] }]
    sides = { red.units = [{ at = [4, 10] }, { at = [4, 14] }], blue = {} }";
    let rules = "unit Lorry { moved = false }
    marker Exit { destination 2\" }
    side { through = 0; score me.through }
    game { repeat 6 { play() }; win if sides[1].through == 2 then sides[1] else sides[2] }
    turn play() { for u in lorries { u.moved = false }; ask sides[1] for orders drive() or pass }
    action drive(u: my Lorry, to: point) {
        needs not u.moved
        u.moved = true
        move(u, to, 7\")
        if any(e in exits: distance(u, e) <= 2\") { me.through += 1; remove(u) }
    }";
    assert_eq!(red_wins(scenario, rules), 10);
}

#[test]
fn steady_does_what_may_be_done_at_any_time_and_looks_past_an_inner_question() {
    let rules = "side { gifts = 2; points = 0; score me.points }
    game { repeat 2 { play() }; win if sides[1].points == 4 then sides[1] else sides[2] }
    turn play() { ask sides[1] to write() or pass }
    action write() { let sent = ask me for one sealed order note(); me.points += size(sent) }
    action note() { }
    anytime action cash_in() { needs me.gifts > 0; me.gifts -= 1; me.points += 1 }";
    assert_eq!(red_wins("sides = { red = {}, blue = {} }", rules), 10);
}

#[test]
fn steady_does_not_hide_a_fault_by_shunning_its_action() {
    let rules = "side { points = 0; score points }
    game { play(); win sides[1] }
    turn play() { ask sides[1] to earn() or slip() }
    action earn() { me.points += 1 }
    action slip() { me.points += 1 / me.points }";
    let scenario = "table = [9, 9]\nscenario = { format = 1, game = 'rules.dice', title = 'A' }\nsides = { red = {}, blue = {} }";
    let mut game = load_texts(scenario, rules).unwrap().start(Setup::playtest(1, 0)).unwrap();
    let fault = game.submit(game.suggest(game.waiting()[0].0, 0).unwrap()).unwrap_err();
    assert!(fault.to_string().contains("divides by zero"), "{fault}");
}

#[test]
fn steady_finds_a_melee_that_offers_a_pursuit() {
    let scenario = "sides = { red.units = [{ at = [4, 12] }], blue.units = [{ at = [30, 12] }] }";
    let rules = "unit Band { men = 6; strength men }
    game { repeat 5 { play() }; win if all(u in bands: u.side == sides[1]) then sides[1] else sides[2] }
    turn play() { ask sides[1] to walk() or pass; melees() }
    action walk(u: my Band, to: point) { move(u, to, 9\") }
    phase melees() {
        for u in units_of(sides[1]), e in enemies(u) where distance(u, e) <= 1\" {
            e.men -= 3 + d3
            if e.men <= 0 { remove(e); ask u.side to cheer(u) or pass }
        }
    }
    action cheer(u: my Band) { say \"{u} cheers.\" }";
    assert_eq!(red_wins(scenario, rules), 10);
}

#[test]
fn steady_sees_the_choice_of_unit_that_an_answer_leads_to() {
    let rules = "unit Band {}
    side { points = 0; is_ready = false; score points }
    game { play(); win if sides[1].points == 2 then sides[1] else sides[2] }
    turn play() { ask sides[1] to lead() or pass }
    action lead() {
        ask me to get_ready() or pass
        if me.is_ready { repeat 2 { ask me to work() or pass } }
    }
    action get_ready() { me.is_ready = true }
    action work(u: my Band) { me.points += 1 }";
    assert_eq!(red_wins("sides = { red.units = [{ at = [4, 12] }], blue = {} }", rules), 10);
}
