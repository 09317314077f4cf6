//! The one stopwatch for Sandtable and its Rust peers, none of which keeps anything between calls.

use rustix::time::{ClockId, clock_gettime};

fn processor_seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Prints the processor seconds for the process's first call, which includes the system's paging in of code
/// and heap, and for a second call. One that takes over a second is not made again.
pub(crate) fn print_times<T>(solve: impl Fn() -> T) -> T {
    let timed = || {
        let start = processor_seconds();
        let answer = solve();
        (processor_seconds() - start, answer)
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
