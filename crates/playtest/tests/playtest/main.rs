//! The playtester through its public interface, on a game small enough to reason about.

mod batches;
mod maps;
mod race;
