//! The command line, through the real binary.

mod cases;
mod desk;
mod files;
mod grids;
mod manual;
mod missions;
mod odds;
mod playtest;
mod replay;
mod roll;
mod shooting;
mod slips;
mod studies;
mod usage;
