//! The playtester through its public interface, on a game small enough to reason about.

mod batches;
mod helpers;
mod long_sweeps;
mod maps;
mod race;
mod reports;
mod studies;
