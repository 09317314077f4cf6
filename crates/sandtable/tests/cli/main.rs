//! The command line, through the real binary.

mod cases;
mod desk;
mod files;
mod grids;
mod manual;
mod missions;
mod odds;
mod playtest;
mod promises;
mod replay;
mod roll;
mod shell;
mod shooting;
mod slips;
mod studies;
mod tally;
mod usage;
