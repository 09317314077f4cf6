//! The real server on loopback, under load and under kills.
//!
//! ```text
//! cargo bench -p sandtable --bench serve -- load [SECONDS]
//! cargo bench -p sandtable --bench serve -- kills [KILLS]
//! ```
//!
//! For `load`, each table has a socket for each seat, and gives as many orders as if each seat
//! ordered every two seconds. The orders are those of bots' games, recorded beforehand so that the
//! clients take little of the machine. Latency is from sending an order to its acknowledgement.

#[path = "../../server/tests/server/client.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod client;
#[path = "../tests/serve/kills.rs"]
mod kills;
#[path = "../tests/serve/process.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod process;

use std::process::Command;
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{env, thread};

use sandtable_dice::{Faces, SeededFaces};
use sandtable_engine::Order;
use sandtable_server::protocol::{Action, Request};
use tempfile::TempDir;

use client::{Browser, Site, request_id, seat_tokens};
use process::Served;

const TABLES: usize = 50;
const GAMES: u64 = 5;
const EACH_SEAT_EVERY: Duration = Duration::from_secs(2);

fn main() {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    let wanted = |name| words.first().is_none_or(|word| word == name);
    let number = |usual| words.get(1).map_or(usual, |word| word.parse().expect("a number"));
    if wanted("load") {
        load(Duration::from_secs(number(120)));
    }
    if wanted("kills") {
        let tally = kills::kill_again_and_again(number(100) as usize, 1836);
        println!("{} kills: none of {} acknowledged orders lost", number(100), tally.acknowledged);
        let (saved, unsaved) = (tally.saved_unheard, tally.unsaved_unheard);
        println!(
            "orders under way at a kill: {saved} saved, {unsaved} not; each sent again, and applied once"
        );
    }
}

fn load(length: Duration) {
    let scripts = {
        let data = TempDir::new().unwrap();
        let server = Served::start(data.path(), &[]);
        Vec::from_iter((0..GAMES).map(|seed| record(server.site, seed)))
    };
    println!("tables  orders/s  median ms  p90 ms  p99 ms  worst ms  memory MB  kB heard/order");
    let [one, many] = [1, TABLES].map(|tables| measure(&scripts, tables, length));
    println!("the 99th percentile with {TABLES} tables is {:.1} times that with one", many / one);
}

/// The orders of a whole game.
fn record(site: Site, seed: u64) -> Vec<Order> {
    let game = site.create(&site.alamo(seed));
    let (mut browser, mut orders) = (site.join(&game.id, &seat_tokens(&game)), Vec::new());
    browser.take_over_all();
    while browser.table.status.outcome.is_none() {
        match browser.suggestion() {
            Some((order, era)) => {
                browser.does(Action::Order { order: order.clone(), era });
                orders.push(order);
            }
            None => drop(browser.hear().unwrap()),
        }
    }
    orders
}

/// Prints a row, and gives the 99th percentile.
fn measure(scripts: &[Vec<Order>], tables: usize, length: Duration) -> f64 {
    let data = TempDir::new().unwrap();
    let (server, ready) = (Served::start(data.path(), &[]), Barrier::new(tables));
    let run = |number: usize| {
        // The tables are spread over the games, and over the course of each.
        let mut table = Table::open(server.site, scripts, number % scripts.len());
        (0..scripts[table.game].len() * number / tables).for_each(|_| _ = table.order());
        ready.wait();
        let latencies = table.keep_time(number as u64, length);
        ready.wait();
        (latencies, table.heard, if number == 0 { memory_mb(&server) } else { None })
    };
    let results: Vec<_> = thread::scope(|scope| {
        let threads = Vec::from_iter((0..tables).map(|number| scope.spawn(move || run(number))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let mut all = Vec::from_iter(results.iter().flat_map(|result| result.0.iter().copied()));
    all.sort_unstable();
    let at = |percent: usize| all[(all.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0;
    let heard = results.iter().map(|result| result.1).sum::<usize>() as f64 / all.len() as f64;
    println!(
        "{tables:6}  {:8.1}  {:9.2}  {:6.2}  {:6.2}  {:8.2}  {:9.0}  {:14.1}",
        all.len() as f64 / length.as_secs_f64(),
        at(50),
        at(90),
        at(99),
        at(100),
        results[0].2.unwrap_or(f64::NAN),
        heard / 1000.0,
    );
    at(99)
}

/// The server's resident memory.
fn memory_mb(server: &Served) -> Option<f64> {
    let ps = Command::new("ps").args(["-o", "rss=", "-p", &server.child.id().to_string()]).output();
    Some(String::from_utf8(ps.ok()?.stdout).ok()?.trim().parse::<f64>().ok()? / 1024.0)
}

struct Table<'a> {
    site: Site,
    scripts: &'a [Vec<Order>],
    game: usize,
    given: usize,
    seats: Vec<Browser>,
    /// Bytes, over all its sockets.
    heard: usize,
}

impl<'a> Table<'a> {
    fn open(site: Site, scripts: &'a [Vec<Order>], game: usize) -> Self {
        let created = site.create(&site.alamo(game as u64));
        let seats = seat_tokens(&created).into_iter().map(|token| site.join(&created.id, &[token]));
        let mut seats = Vec::from_iter(seats);
        seats.iter_mut().for_each(Browser::take_over_all);
        Self { site, scripts, game, given: 0, seats, heard: 0 }
    }

    /// Gives an order at a random moment in each of a row of equal spans of time.
    fn keep_time(&mut self, seed: u64, length: Duration) -> Vec<Duration> {
        let (start, gap) = (Instant::now(), EACH_SEAT_EVERY / self.seats.len() as u32);
        let (mut dice, mut latencies) = (SeededFaces::new(seed), Vec::new());
        self.heard = 0;
        while start.elapsed() < length {
            let due =
                gap * latencies.len() as u32 + gap * dice.face(1000, 1).unwrap() as u32 / 1000;
            thread::sleep(due.saturating_sub(start.elapsed()));
            latencies.push(self.order());
        }
        latencies
    }

    /// Gives the next order. A table whose game is over begins another.
    fn order(&mut self) -> Duration {
        if self.given == self.scripts[self.game].len() {
            let next = Self::open(self.site, self.scripts, (self.game + 1) % self.scripts.len());
            *self = Self { heard: self.heard, ..next };
        }
        let order = self.scripts[self.game][self.given].clone();
        let socket = &mut self.seats[order.seat.index()].socket;
        let request = Request { id: request_id(), action: Action::Order { order, era: 0 } };
        let request = serde_json::to_string(&request).unwrap();
        let sent = Instant::now();
        socket.send(request.into()).unwrap();
        loop {
            let message = socket.read().unwrap().into_data();
            self.heard += message.len();
            assert!(!message.starts_with(br#"{"type":"refused""#), "{message:?}");
            if message.starts_with(br#"{"type":"done""#) {
                break;
            }
        }
        let latency = sent.elapsed();
        self.given += 1;
        self.drain();
        latency
    }

    fn drain(&mut self) {
        for Browser { socket, .. } in &mut self.seats {
            socket.get_ref().set_nonblocking(true).unwrap();
            while let Ok(message) = socket.read() {
                self.heard += message.len();
            }
            socket.get_ref().set_nonblocking(false).unwrap();
        }
    }
}
