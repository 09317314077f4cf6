//! The one stopwatch for Sandtable and its Rust peers, none of which keeps anything between calls.

use std::time::Instant;

/// Prints the seconds for the process's first call, which includes the system's paging in of code
/// and heap, and for a second call. One that takes over a second is not made again.
pub(crate) fn print_times<T>(solve: impl Fn() -> T) -> T {
    let timed = || {
        let start = Instant::now();
        let answer = solve();
        (start.elapsed().as_secs_f64(), answer)
    };
    let (first, mut answer) = timed();
    let mut second = first;
    if first < 1.0 {
        drop(answer);
        (second, answer) = timed();
    }
    println!("{first} {second}");
    answer
}
