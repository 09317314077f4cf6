//! Scenarios. An input is settings, a `scenario.toml` and a `rules.dice`, with `%%` between.

use sandtable_dice::{Diagnostic, Setting, Source};
use sandtable_engine::{Order, Play, PlayError, Scenario, Setup, Viewer};
use sandtable_sheet::Paper;

use super::library::is_a_game;
use super::{Chance, Library, Target, Verdict, dice, refused, text};

const DICTIONARY: &str = include_str!("../../dictionaries/scenario.dict");
const GAME_DICTIONARY: &str = include_str!("../../dictionaries/game.dict");
const BETWEEN: &str = "\n%%\n";

/// Most faults show early, so most games are short.
const ORDERS: [usize; 4] = [12, 30, 60, 200];

pub(super) struct Scenarios(pub(super) Library);

/// The scenarios whose games are written as text, with changes to those texts.
pub(super) struct Games(pub(super) Scenarios);

impl Target for Games {
    fn seeds(&self) -> Vec<String> {
        let games = self.0.0.scenarios.iter().map(|it| &it.1).filter(|it| is_a_game(&it.rules));
        games.map(|it| ["", it.scenario.text(), it.rules.text()].join(BETWEEN)).collect()
    }

    fn mutate(&self, input: &str, chance: &mut Chance) -> String {
        let [settings, file, rules] = parts(input);
        [settings, file, &text::mutate(rules, &text::entries(GAME_DICTIONARY), chance)]
            .join(BETWEEN)
    }

    fn run(&self, input: &[u8]) -> Verdict {
        self.0.run(input)
    }
}

impl Target for Scenarios {
    fn seeds(&self) -> Vec<String> {
        let seeds = self.0.scenarios.iter().flat_map(|(_, texts)| {
            let (whole, rules) = (texts.scenario.text(), texts.rules.text());
            let extracts = sandtable_games::extracts(whole).into_iter().map(|(_, file)| file);
            let files = extracts.chain([whole.to_owned()]);
            files.map(move |file| ["", &file, rules].join(BETWEEN))
        });
        seeds.collect()
    }

    fn mutate(&self, input: &str, chance: &mut Chance) -> String {
        let [mut settings, mut file, mut rules] = parts(input).map(str::to_owned);
        match chance.below(10) {
            0..3 => {
                let setting = text::setting(&rules, chance);
                settings.extend(setting.map(|(name, value)| format!("\n{name}={value}")));
            }
            3 => rules = text::unbind(&rules, chance),
            4 | 5 => rules = text::mutate(&rules, &text::entries(dice::DICTIONARY), chance),
            6 => file = text::change_a_number(&file, chance),
            _ => file = text::mutate(&file, &text::entries(DICTIONARY), chance),
        }
        [settings, file, rules].join(BETWEEN)
    }

    fn run(&self, input: &[u8]) -> Verdict {
        let played = load(&self.0, &String::from_utf8_lossy(input))
            .and_then(|scenario| play(&scenario, &mut Chance::of(input)));
        played.map_or_else(|error| refused(&error), |()| Verdict::Taken)
    }
}

fn parts(input: &str) -> [&str; 3] {
    let mut parts = input.splitn(3, BETWEEN);
    [(); 3].map(|()| parts.next().unwrap_or_default())
}

fn load(library: &Library, input: &str) -> Result<Scenario, Diagnostic> {
    let [settings, file, rules] = parts(input);
    let settings: Vec<Setting> = settings.lines().filter_map(|line| line.parse().ok()).collect();
    sandtable_games::extracts(file);
    let (file, rules) = (Source::new("scenario.toml", file), Source::new("rules.dice", rules));
    sandtable_games::load(file, &library.gather(&rules)?, &settings)
}

/// A scenario that loads must keep a game's promises, unless one of its rolls goes wrong.
fn play(scenario: &Scenario, chance: &mut Chance) -> Result<(), Diagnostic> {
    let (about, seed) = (scenario.about(), chance.below(1 << 16) as u64);
    let setup = if chance.one_in(2) { Setup::narrated(seed, 0) } else { Setup::playtest(seed, 0) };
    if chance.one_in(4) {
        print(scenario);
    }
    _ = scenario.run_examples().inspect_err(|error| _ = refused(error));
    let mut game = scenario.start(setup)?;
    let style = chance.below(60);
    for _ in 0..ORDERS[chance.below(ORDERS.len())] {
        let Some(&(seat, _)) = game.waiting().first() else { break };
        let side = &about.sides[about.seats[seat.index()].side.index()];
        let order =
            game.suggest(seat, side.quick_style(style + seat.index())).expect("a bot's order");
        if chance.one_in(6) {
            show(&*game, &order);
        }
        match game.submit(order) {
            Ok(()) => {}
            Err(PlayError::Fault(fault)) => return Err(fault),
            Err(PlayError::Refused(why)) => panic!("a bot's order is refused: {why}"),
        }
    }
    assert!(game.outcome().is_some() || !game.waiting().is_empty(), "a dead end");
    assert_eq!(game.metrics().len(), about.metrics.len());
    game.scene(Viewer::Umpire);
    if let Err(error) = scenario.resume(&game.save()) {
        panic!("a game does not resume from its own save: {error}");
    }
    Ok(())
}

fn print(scenario: &Scenario) {
    for print in [sandtable_sheet::sheet, sandtable_sheet::ruler] {
        _ = print(scenario, Paper::A4).inspect_err(|error| _ = refused(error));
    }
}

/// Asks for all that the seat's screen shows.
fn show(game: &dyn Play, order: &Order) {
    game.scene(Viewer::Seat(order.seat));
    game.fields_of_fire(order.seat);
    _ = game.preview(order);
    let acts = game.prompt(order.seat).expect("a seat that is waited for is asked").default;
    if let Err(why) = game.preview(&Order { acts, ..*order }) {
        panic!("a default is refused: {why}");
    }
}
