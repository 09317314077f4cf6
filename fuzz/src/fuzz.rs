//! Gives the harness to libFuzzer. `scripts/fuzz` builds it, and sets what it reads here:
//!
//! | Variable | Holds |
//! |---|---|
//! | `FUZZ_PARSER` | which parser |
//! | `FUZZ_FOLDER` | where its `corpus` and `findings` are |
//! | `FUZZ_DATA` | a folder for saved games |
//! | `FUZZ_SECONDS` | the processor time to spend |

#![no_main]

mod findings;
mod harness;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, process, thread};

use cpu_time::ProcessTime;
use harness::{Chance, Harness, Parser, Verdict};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

/// The processor time after which one input is taken to hang.
const HANG: Duration = Duration::from_secs(30);

static RUNS: AtomicU64 = AtomicU64::new(0);
static TAKEN: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static HARNESS: Harness = {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        Harness::new(parser(), &checkout, Path::new(&variable("FUZZ_DATA")), &[0, 4, 12, 30, 70, 130])
    };
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set: use scripts/fuzz"))
}

fn parser() -> Parser {
    match &*variable("FUZZ_PARSER") {
        "dice" => Parser::Dice,
        "scenario" => Parser::Scenario,
        "game" => Parser::Game,
        "import" => Parser::Import,
        "socket" => Parser::Socket,
        other => panic!("there is no parser called {other}"),
    }
}

fn begin() {
    let folder = PathBuf::from(variable("FUZZ_FOLDER"));
    HARNESS.with(|harness| {
        for (number, seed) in harness.seeds().iter().enumerate() {
            fs::write(folder.join(format!("corpus/seed-{number}")), seed)
                .expect("a seed is written");
        }
    });
    findings::keep_in(folder.join("findings"));
    thread::spawn(watch_for_hangs);
}

/// libFuzzer's own limit goes by the clock, which on a busy machine says little.
fn watch_for_hangs() {
    let (mut run, mut since) = (0, ProcessTime::now());
    loop {
        thread::sleep(Duration::from_secs(1));
        if run != RUNS.load(Relaxed) {
            (run, since) = (RUNS.load(Relaxed), ProcessTime::now());
        } else if since.elapsed() > HANG {
            eprintln!("FOUND a hang");
            process::abort();
        }
    }
}

fn stop_if_time_is_up() {
    let seconds = ProcessTime::now().as_duration().as_secs();
    if seconds >= variable("FUZZ_SECONDS").parse().expect("a number of seconds") {
        let (runs, taken, found) = (RUNS.load(Relaxed), TAKEN.load(Relaxed), findings::count());
        eprintln!(
            "{runs} inputs in {seconds} s of processor time: {taken} taken, {found} findings"
        );
        process::exit(i32::from(found > 0));
    }
}

fuzz_target!(init: begin(), |input: &[u8]| -> Corpus {
    RUNS.fetch_add(1, Relaxed);
    let Some(verdict) = findings::watch(input, || HARNESS.with(|it| it.run(input))) else {
        return Corpus::Reject;
    };
    TAKEN.fetch_add(u64::from(verdict == Verdict::Taken), Relaxed);
    // These inputs are so long that one which has been refused would hardly ever be put right.
    let hopeless = matches!(parser(), Parser::Scenario | Parser::Game | Parser::Import);
    if hopeless && verdict == Verdict::Refused { Corpus::Reject } else { Corpus::Keep }
});

fuzz_mutator!(|input: &mut [u8], size: usize, room: usize, seed: u32| {
    stop_if_time_is_up();
    let mut chance = Chance::new(seed.into());
    let changed =
        (!chance.one_in(4)).then(|| HARNESS.with(|it| it.mutate(&input[..size], &mut chance)));
    match changed.filter(|changed| changed.len() <= room) {
        Some(changed) => {
            input[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(input, size, room),
    }
});
