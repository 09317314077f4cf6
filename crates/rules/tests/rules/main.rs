//! Games as text: the language, its errors, its odds, and every game that is written in it.

mod bans;
mod bots;
mod choices;
mod errors;
mod expert;
mod folders;
mod language;
mod library;
mod migration;
mod platoon;
mod previews;
mod rulebook;
