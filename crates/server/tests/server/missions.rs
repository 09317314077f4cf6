//! Missions at a table, where the side whose phase it is not may still give orders.

use sandtable_dice::Source;
use sandtable_engine::{Act, Offer, Order, PromptKind, Seat};
use sandtable_server::ScenarioTexts;
use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::client::{Browser, UNPACED, person};
use crate::helpers::*;

const SCENARIO: &str = include_str!("../../../../library/scenarios/mission/scenario.toml");
const RULES: &str = include_str!("../../../../library/scenarios/mission/rules.dice");

pub(crate) const ATTACKER: Seat = Seat(0);
pub(crate) const DEFENDER: Seat = Seat(1);

pub(crate) fn mission() -> NewGame {
    NewGame {
        scenario: "mission".to_owned(),
        settings: Vec::new(),
        edits: None,
        seats: vec![person(), person()],
        timing: Some(UNPACED),
        paused: None,
        seed: Some(1),
        real_dice: None,
        series: None,
    }
}

impl Club {
    pub(crate) fn open_for_missions() -> Self {
        Self::for_missions(TempDir::new().unwrap())
    }

    pub(crate) fn for_missions(folder: TempDir) -> Self {
        let scenario = Source::new("scenario.toml", SCENARIO);
        let texts = ScenarioTexts { scenario, rules: Source::new("rules.dice", RULES) };
        Self::open_with(folder, |config| config.catalogue.add_built_in("mission", texts))
    }
}

impl Browser {
    /// The first of its seats whose prompt is optional.
    fn listened_to(&self) -> Option<Seat> {
        let optional = |ask: &Ask| ask.prompt.kind == PromptKind::Optional;
        let mut own = self.table.you.seats.iter();
        own.find(|own| own.ask.as_ref().is_some_and(optional)).map(|own| own.seat)
    }

    /// Plays both seats as bots would, as far as the first phase.
    pub(crate) fn play_to_the_battle(&mut self) {
        self.play_until(|it| it.listened_to().is_some());
    }

    fn press(&mut self, seat: Seat, button: &str) {
        let ask = self.own(seat).ask.clone().unwrap();
        let act = ask.prompt.offers.iter().find_map(|offer| match offer {
            Offer::Buttons { key, options, .. } if options.iter().any(|it| it.key == button) => {
                Some(Act::choose(key, button))
            }
            _ => None,
        });
        let order = Order { seat, prompt: ask.id, acts: vec![act.unwrap()] };
        self.does(Action::Order { order, era: ask.era });
    }

    /// It is asked whether it is sure.
    pub(crate) fn withdraw(&mut self, seat: Seat) {
        self.press(seat, "withdraw");
        self.press(seat, "withdraw");
    }
}

/// A game in its first phase, with the seat that is not waited for.
fn first_phase(club: &Club) -> (Created, Browser, Seat) {
    let game = club.create(&mission());
    let mut both = club.join(&game.id, &all_tokens(&game));
    both.play_to_the_battle();
    let idle = both.listened_to().unwrap();
    (game, both, idle)
}

fn orders_of(club: &Club, seat: Seat) -> usize {
    let own = format!(r#"{{"deed":{{"deed":"order","order":{{"seat":{},"#, seat.0);
    let lines = club.stored_lines("history", &club.games()[0].id);
    lines.iter().filter(|line| line.starts_with(&own)).count()
}

#[test]
fn an_optional_prompt_is_not_waited_for_but_can_be_answered() {
    let club = Club::open_for_missions();
    let (game, mut both, idle) = first_phase(&club);
    assert_eq!(both.waiting(), [Seat(1 - idle.0)]);
    both.is_refused(Action::ForceDefault { seat: idle }, "not waiting");
    both.is_refused(Action::Suggest { seat: idle, style: None }, "not waiting");

    let club = Club::for_missions(club.close());
    let mut alone = club.join(&game.id, &tokens(&game, &[idle]));
    assert_eq!(alone.listened_to(), Some(idle));
    alone.withdraw(idle);
    assert_eq!(alone.table.status.outcome.unwrap().winners, [Seat(1 - idle.0)]);
}

#[test]
fn a_clock_runs_only_for_the_seat_that_is_waited_for() {
    let club = Club::open_for_missions();
    let (_, mut both, idle) = first_phase(&club);
    both.does(Action::SetTiming { timing: Timing { clock_seconds: Some(1), ..UNPACED } });
    assert_eq!(both.table.status.seats[idle.index()].clock_ms, None);
    both.wait_until(|it| it.has_logged("Time is up"));
    let late = both.table.log.iter().find(|it| it.text.contains("Time is up")).unwrap();
    assert!(late.text.contains(&both.table.info.about.seats[1 - idle.index()].name));
}

#[test]
fn a_bot_leaves_an_optional_prompt_alone() {
    let club = Club::open_for_missions();
    let (_, mut both, idle) = first_phase(&club);
    let before = orders_of(&club, idle);
    assert!(before > 0, "its earlier orders are counted");
    both.does(Action::HandOver { seat: idle, holder: bot() });
    // A table gives the orders that are due before it reads its next request.
    both.catch_up();
    assert_eq!(both.catch_up().status.trouble, None);
    assert_eq!((both.waiting(), orders_of(&club, idle)), (vec![Seat(1 - idle.0)], before));
}

#[test]
fn an_undeployed_counters_name_is_exported_only_for_its_owner() {
    let club = Club::open_for_missions();
    let game = club.create(&mission());
    let mut players = club.join(&game.id, &all_tokens(&game));
    players.play_to_the_battle();
    players.press(ATTACKER, "counters");
    let ask = players.own(ATTACKER).ask.clone().unwrap();
    let acts = vec![Act::Text { key: "name".to_owned(), text: "Flamethrower".to_owned() }];
    let order = Order { seat: ATTACKER, prompt: ask.id, acts };
    players.does(Action::Order { order, era: ask.era });
    let token = |seat: Seat| vec![game.links.seats[seat.index()].clone().unwrap().token];
    let told = [token(ATTACKER), token(DEFENDER), Vec::new()]
        .map(|tokens| club.export(&game.id, &tokens).contains("Flamethrower"));
    assert_eq!(told, [true, false, false]);
}
