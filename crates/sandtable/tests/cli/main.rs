//! The command line, through the real binary.

mod desk;
mod files;
mod odds;
mod playtest;
mod replay;
mod roll;
mod usage;
