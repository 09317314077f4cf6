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
mod patrol;
mod phases;
mod properties;
mod rig;
mod terrain;
