//! The engine's tests, and the small games that they are run on.

mod charge;
mod conformance;
mod helpers;
mod odds;
mod patrol;
mod race;
mod rulebook;
mod scenario_file;
mod session;
