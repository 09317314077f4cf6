//! The engine's tests, and the small games that they are run on.

mod charge;
mod conformance;
mod helpers;
mod migration;
mod odds;
mod patrol;
mod race;
mod real_dice;
mod rulebook;
mod scenario_file;
mod scenario_typed;
mod session;
