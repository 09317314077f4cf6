//! Keeps one input for each distinct panic, and lets the run go on to find others.

use std::backtrace::Backtrace;
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{self, PanicHookInfo, UnwindSafe};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

/// Panics are the same if they are at one place, by way of this many of the same functions.
const CALLERS: usize = 3;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();
static KNOWN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
/// The first panic of the input that is being run, on any thread, whether or not it was caught.
static PANIC: Mutex<Option<(u64, String)>> = Mutex::new(None);

pub(crate) fn keep_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
    panic::set_hook(Box::new(|panic| _ = PANIC.lock().unwrap().get_or_insert(describe(panic))));
}

fn describe(panic: &PanicHookInfo) -> (u64, String) {
    let trace = Backtrace::force_capture().to_string();
    let functions = trace.lines().filter_map(|line| Some(line.split_once(": ")?.1));
    let ours = Vec::from_iter(functions.filter(|name| name.contains("sandtable_")));
    let mut key = DefaultHasher::new();
    (panic.location(), &ours[..CALLERS.min(ours.len())]).hash(&mut key);
    (key.finish(), format!("{panic}\n{}\n", ours.join("\n")))
}

/// Runs an input, and gives nothing if it panics.
pub(crate) fn watch<T>(input: &[u8], run: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    let result = panic::catch_unwind(run);
    let Some((key, report)) = PANIC.lock().unwrap().take() else { return result.ok() };
    if KNOWN.lock().unwrap().insert(key) {
        let path = FOLDER.get()?.join(format!("panic-{key:016x}"));
        let headline = String::from_iter(report.replace('\n', " ").chars().take(200));
        eprintln!("FOUND {}: {headline}", path.display());
        let written = fs::write(&path, input).and(fs::write(path.with_extension("txt"), report));
        written.unwrap_or_else(|error| eprintln!("It could not be kept: {error}"));
    }
    None
}

pub(crate) fn count() -> usize {
    KNOWN.lock().unwrap().len()
}
