//! The command line, through the real binary.

mod advice;
mod audit;
mod balance;
#[cfg(target_os = "linux")]
mod caps;
mod cases;
mod desk;
#[cfg(target_os = "linux")]
mod disk;
mod files;
#[cfg(target_os = "linux")]
mod game_limits;
mod game_tutorial;
mod grids;
mod how_to_play;
mod in_force;
mod inert;
mod keys;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod long_sweeps;
mod manual;
mod missions;
mod odds;
mod overwriting;
mod own_games;
mod planted;
mod playtest;
mod poppler;
mod price;
mod promises;
mod replay;
mod roll;
mod saved;
mod sheet;
mod shell;
mod shooting;
mod slips;
mod studies;
mod tally;
mod text_games;
mod unused;
mod usage;
mod wording;
