//! Kills the server while orders pour in, and sees that none that it acknowledged is lost.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use sandtable_dice::{Faces, SeededFaces, Source};
use sandtable_engine::{Order, Scenario, Setup, Viewer};
use sandtable_server::protocol::{Action, Message};
use serde_json::Value;
use tempfile::TempDir;

use crate::client::{Browser, Site, request_id, seat_tokens};
use crate::process::Served;

const TABLES: u64 = 3;

#[derive(Debug, Default)]
pub(crate) struct OrderCounts {
    pub(crate) acknowledged: usize,
    /// Orders that were on their way at a kill, and proved to have been saved.
    pub(crate) saved_unheard: usize,
    /// Those that proved not to have been.
    pub(crate) unsaved_unheard: usize,
}

/// One person who holds every seat of a game.
struct Player {
    game: String,
    tokens: Vec<String>,
    seed: u64,
    acknowledged: Vec<Order>,
    /// The request that has had no answer.
    unheard: Option<(String, Order)>,
}

impl Player {
    fn sit_down(site: Site, seed: u64) -> Self {
        let game = site.create(&site.alamo(seed));
        let tokens = seat_tokens(&game);
        site.join(&game.id, &tokens).take_over_all();
        Self { game: game.id, tokens, seed, acknowledged: Vec::new(), unheard: None }
    }

    /// Returns when the line dies or the game ends.
    fn play(&mut self, mut browser: Browser, progress: &Sender<()>) -> Option<()> {
        while browser.table.status.outcome.is_none() {
            if browser.asked().is_none() {
                browser.hear()?;
                continue;
            }
            self.unheard = Some((request_id(), browser.suggestion()?.0));
            self.send(&mut browser)?;
            _ = progress.send(());
        }
        Some(())
    }

    fn send(&mut self, browser: &mut Browser) -> Option<()> {
        let (id, order) = self.unheard.clone()?;
        let answer = browser.try_ask(&id, Action::Order { order: order.clone(), era: 0 })?;
        assert!(matches!(answer, Message::Done { .. }), "{answer:?}");
        self.unheard = None;
        self.acknowledged.push(order);
        Some(())
    }

    /// Every order that the server has, and whether a person gave it.
    fn journal(&self, site: Site) -> Vec<(Order, bool)> {
        let file: Value =
            site.get(&format!("/api/games/{}/export", self.game), &self.tokens).json();
        let orders = file["journal"].as_array().unwrap().iter().filter(|it| it["deed"] == "order");
        let read = |it: &Value| serde_json::from_value(it["order"].clone()).unwrap();
        orders.map(|it| (read(it), it["by"] == "person")).collect()
    }

    /// Reconnects as a browser does, and checks the game against what had been acknowledged.
    fn come_back(&mut self, site: Site, rules: &Scenario, counts: &mut OrderCounts) -> Browser {
        let own = |journal: &[(Order, bool)]| -> Vec<Order> {
            journal.iter().filter(|it| it.1).map(|it| it.0.clone()).collect()
        };
        let saved = own(&self.journal(site));
        assert!(saved.starts_with(&self.acknowledged), "an acknowledged order was lost");
        let mut browser = site.join(&self.game, &self.tokens);
        if self.unheard.is_some() {
            let was_saved = saved.len() > self.acknowledged.len();
            *if was_saved { &mut counts.saved_unheard } else { &mut counts.unsaved_unheard } += 1;
            self.send(&mut browser).unwrap();
        }
        while browser.asked().is_none() && browser.table.status.outcome.is_none() {
            browser.hear().unwrap();
        }
        let journal = self.journal(site);
        assert!(own(&journal) == self.acknowledged, "an order was not applied exactly once");

        let mut unbroken = rules.start(Setup::narrated(self.seed, 0)).unwrap();
        journal.into_iter().for_each(|(order, _)| unbroken.submit(order).unwrap());
        let mut pieces = unbroken.scene(Viewer::Umpire).pieces;
        pieces.sort_by_key(|piece| piece.id);
        assert!(browser.table.scene.pieces == pieces, "the table is not what its orders make");
        browser
    }
}

fn alamo() -> Scenario {
    let scenario = include_str!("../../../../library/scenarios/alamo/scenario.toml");
    let rules = include_str!("../../../../library/scenarios/alamo/rules.dice");
    sandtable_games::load(Source::new("scenario", scenario), &Source::new("rules", rules), &[])
        .unwrap()
}

/// Each kill comes a random few microseconds after a random number of orders.
pub(crate) fn kill_again_and_again(kills: usize, seed: u64) -> OrderCounts {
    let (data, rules, mut counts) = (TempDir::new().unwrap(), alamo(), OrderCounts::default());
    let mut dice = SeededFaces::new(seed);
    let mut roll = |sides| dice.face(sides, 1).unwrap();
    let mut server = Served::start(data.path(), &[]);
    let mut players = Vec::from_iter((0..TABLES).map(|seed| Player::sit_down(server.site, seed)));
    for killed in 0..=kills {
        let mut browsers = Vec::new();
        for player in &mut players {
            let mut browser = player.come_back(server.site, &rules, &mut counts);
            if browser.table.status.outcome.is_some() {
                counts.acknowledged += player.acknowledged.len();
                *player = Player::sit_down(server.site, player.seed + TABLES);
                browser = player.come_back(server.site, &rules, &mut counts);
            }
            browsers.push(browser);
        }
        if killed == kills {
            break;
        }
        let (progress, orders) = mpsc::channel();
        thread::scope(|scope| {
            for (player, browser) in players.iter_mut().zip(browsers) {
                let progress = progress.clone();
                scope.spawn(move || player.play(browser, &progress));
            }
            drop(progress);
            orders.iter().take(roll(90) as usize).for_each(drop);
            thread::sleep(Duration::from_micros(roll(5000)));
            drop(server);
        });
        server = Served::start(data.path(), &[]);
    }
    counts.acknowledged += players.iter().map(|it| it.acknowledged.len()).sum::<usize>();
    counts
}
