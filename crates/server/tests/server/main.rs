//! Tests of the server, through its routes.

mod client;
mod costs;
mod damage;
mod edits;
mod files;
mod formats;
mod fuzzing;
mod guards;
mod helpers;
mod lab;
mod lobby;
mod master;
mod migration;
mod missions;
mod playing;
mod playtests;
mod real_dice;
mod rewinds;
mod saving;
mod secrets;
mod series;
mod tally;
mod throws;
mod typescript;
mod undo;
