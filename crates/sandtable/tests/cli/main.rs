//! The command line, through the real binary.

#[cfg(target_os = "linux")]
mod caps;
mod cases;
mod desk;
#[cfg(target_os = "linux")]
mod disk;
mod files;
mod grids;
mod in_force;
mod inert;
mod keys;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod missions;
mod odds;
mod playtest;
mod poppler;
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
mod usage;
mod wording;
