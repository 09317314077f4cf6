//! A server on a loopback port with a folder of its own, and ways to play at it.

use std::ops::Deref;
use std::path::Path;

use sandtable_dice::{Diagnostic, Source};
use sandtable_engine::scene::Scene;
use sandtable_engine::{Event, Order, Seat, Setup};
use sandtable_server::protocol::*;
use sandtable_server::{Catalogue, Config, ScenarioTexts, Server};
use tempfile::TempDir;

use crate::client::{Browser, Reply, Site, apply, seat_tokens};

pub(crate) const SCENARIO: &str = include_str!("../../../../library/scenarios/alamo/scenario.toml");
pub(crate) const RULES: &str = include_str!("../../../../library/scenarios/alamo/rules.dice");
pub(crate) const SYSTEM: &str =
    "# A volley: 5s hit. It is short.\nroll volley(n: 1..9 = 2) { return count(n of d6, 5+) }";

pub(crate) fn texts(rules: &str) -> ScenarioTexts {
    let (scenario, rules) =
        (Source::new("scenario.toml", SCENARIO), Source::new("rules.dice", rules));
    ScenarioTexts { scenario, rules }
}

pub(crate) fn config(data: &Path) -> Config {
    let mut catalogue = Catalogue::default();
    catalogue.add_built_in("alamo", texts(RULES));
    catalogue.add_system("volley", Source::new("volley.dice", SYSTEM));
    Config {
        listen: "127.0.0.1:0".parse().unwrap(),
        data: data.to_owned(),
        catalogue,
        origin: None,
    }
}

pub(crate) struct Club {
    site: Site,
    pub(crate) server: Server,
    pub(crate) folder: TempDir,
}

impl Deref for Club {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

impl Club {
    pub(crate) fn open() -> Self {
        Self::open_with(TempDir::new().unwrap(), |_| {})
    }

    pub(crate) fn open_with(folder: TempDir, change: impl FnOnce(&mut Config)) -> Self {
        let mut config = config(folder.path());
        change(&mut config);
        let server = Server::start(config).unwrap();
        Self { site: Site(server.address()), server, folder }
    }

    pub(crate) fn try_open(folder: TempDir) -> Result<Self, Diagnostic> {
        let server = Server::start(config(folder.path()))?;
        Ok(Self { site: Site(server.address()), server, folder })
    }

    pub(crate) fn close(self) -> TempDir {
        self.folder
    }

    pub(crate) fn restart(self) -> Self {
        Self::open_with(self.close(), |_| {})
    }

    /// A game whose every seat and prompt, and its game master's powers, are one browser's.
    pub(crate) fn hot_seat(&self, seed: u64) -> (Created, Browser) {
        let game = self.create(&self.alamo(seed));
        let mut browser = self.join(&game.id, &all_tokens(&game));
        browser.take_over_all();
        (game, browser)
    }

    /// A game with people in these seats, and bots in the rest.
    pub(crate) fn against_bots(&self, people: &[Seat], timing: Timing) -> Created {
        let mut new = NewGame { timing: Some(timing), ..self.alamo(1) };
        let others = (0..).zip(&mut new.seats).filter(|(seat, _)| !people.contains(&Seat(*seat)));
        others.for_each(|(_, holder)| *holder = bot());
        self.create(&new)
    }

    pub(crate) fn replay(&self, game: &str, tokens: &[String]) -> Replay {
        self.get(&format!("/api/games/{game}/replay"), tokens).json()
    }

    pub(crate) fn export(&self, game: &str, tokens: &[String]) -> String {
        let reply = self.get(&format!("/api/games/{game}/export"), tokens);
        assert!(reply.head.contains(".sandtable\""), "{}", reply.head);
        reply.body
    }

    pub(crate) fn import(&self, file: &str) -> Reply {
        self.send("POST /api/import", &[], file.as_bytes())
    }

    pub(crate) fn games(&self) -> Vec<GameEntry> {
        self.get("/api/games", &[]).json()
    }

    /// The database, for looking at or damaging.
    pub(crate) fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("games.sqlite")).unwrap()
    }

    /// The text of the packed values that a query finds for a game.
    pub(crate) fn unpacked(&self, query: &str, game: &str) -> String {
        let db = self.database();
        let mut query = db.prepare(query).unwrap();
        let packed = query.query_map([game], |row| row.get::<_, Vec<u8>>(0)).unwrap();
        let bytes = packed.flat_map(|it| zstd::decode_all(&it.unwrap()[..]).unwrap());
        String::from_utf8(bytes.collect()).unwrap()
    }

    /// A game's `history` or its `snapshots`.
    pub(crate) fn stored_lines(&self, column: &str, game: &str) -> Vec<String> {
        let query = format!("SELECT {column} FROM parts WHERE game = ? ORDER BY number");
        self.unpacked(&query, game).lines().map(str::to_owned).collect()
    }
}

pub(crate) fn bot() -> Holder {
    Holder::Bot { style: String::new() }
}

pub(crate) fn master(game: &Created) -> Vec<String> {
    vec![game.links.master.token.clone()]
}

pub(crate) fn all_tokens(game: &Created) -> Vec<String> {
    [seat_tokens(game), master(game)].concat()
}

pub(crate) fn tokens(game: &Created, seats: &[Seat]) -> Vec<String> {
    seats.iter().map(|seat| game.links.seats[seat.index()].clone().unwrap().token).collect()
}

pub(crate) fn alamo() -> sandtable_engine::Scenario {
    let ScenarioTexts { scenario, rules } = texts(RULES);
    sandtable_games::load(scenario, &rules, &[]).unwrap()
}

/// The seats of the side with this key.
pub(crate) fn side(key: &str) -> Vec<Seat> {
    let about = alamo().about().clone();
    let belongs = |seat: &Seat| about.sides[about.seats[seat.index()].side.index()].key == key;
    about.all_seats().filter(belongs).collect()
}

/// Seeds, too long to turn up by chance, with which the game begins by hiding Bowie.
pub(crate) fn seeds_with_bowie_ill() -> impl Iterator<Item = u64> {
    let scenario = alamo();
    let asked = move |seed| scenario.start(Setup::playtest(seed, 0)).unwrap().waiting().len();
    (918_273_645_000..).take(200).filter(move |&seed| asked(seed) == 1)
}

pub(crate) fn seed_with_bowie_ill() -> u64 {
    seeds_with_bowie_ill().next().unwrap()
}

/// The table and the log that a replay's frames add up to.
pub(crate) fn play_back(replay: &Replay) -> (Scene, Vec<Event>) {
    let (mut scene, mut log) = Default::default();
    replay.frames.iter().for_each(|frame| apply(&mut scene, &mut log, frame));
    (scene, log)
}

impl Reply {
    #[track_caller]
    pub(crate) fn problem(&self, status: u16, words: &str) -> Problem {
        assert_eq!(self.status, status, "{}", self.body);
        let problem: Problem = serde_json::from_str(&self.body).unwrap();
        assert!(problem.report.contains(words), "{}", problem.report);
        problem
    }
}

impl Browser {
    #[track_caller]
    pub(crate) fn is_refused(&mut self, action: Action, words: &str) {
        match self.ask(action) {
            Message::Refused { reason, .. } => assert!(reason.contains(words), "{reason}"),
            other => panic!("{other:?}"),
        }
    }

    /// Hears all that the table has said so far.
    pub(crate) fn catch_up(&mut self) -> &Welcome {
        self.does(Action::Ping);
        &self.table
    }

    pub(crate) fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            assert_eq!(self.table.status.trouble, None);
            self.hear().expect("more news");
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.table.status.outcome.is_some()
    }

    pub(crate) fn turn(&self) -> u32 {
        self.table.status.stage.turn
    }

    pub(crate) fn has_logged(&self, words: &str) -> bool {
        self.table.log.iter().any(|event| event.text.contains(words))
    }

    pub(crate) fn waiting(&self) -> Vec<Seat> {
        let seats = (0..).map(Seat).zip(&self.table.status.seats);
        seats.filter(|(_, status)| status.waiting).map(|(seat, _)| seat).collect()
    }

    pub(crate) fn own(&self, seat: Seat) -> &YourSeat {
        self.table.you.seats.iter().find(|own| own.seat == seat).unwrap()
    }

    /// The seat's default, as a request.
    pub(crate) fn default_order(&self, seat: Seat) -> Action {
        let ask = self.own(seat).ask.clone().unwrap();
        Action::Order {
            order: Order { seat, prompt: ask.id, acts: ask.prompt.default },
            era: ask.era,
        }
    }

    /// Gives what a bot would in the first seat that is being asked.
    pub(crate) fn play_one(&mut self) -> Order {
        let (order, era) = self.suggestion().unwrap();
        self.does(Action::Order { order: order.clone(), era });
        order
    }

    /// Plays its seats as bots would. It stops only when one of them is asked, or at the end.
    pub(crate) fn play_until(&mut self, done: impl Fn(&Self) -> bool) {
        loop {
            self.wait_until(|it| it.asked().is_some() || it.is_over());
            if self.is_over() || done(self) {
                return;
            }
            self.play_one();
        }
    }
}
