//! The rules of `docs/missions.md`, each tried with scripted dice.

mod bots;
mod briefing;
mod chain_of_command;
mod conformance;
mod countdown;
mod counters;
mod edits;
mod files;
mod forecast;
mod jump_off;
mod missions;
mod morale;
mod objectives;
mod offers;
mod patrol;
mod phases;
mod properties;
mod reports;
mod rig;
mod secrets;
mod terrain;
