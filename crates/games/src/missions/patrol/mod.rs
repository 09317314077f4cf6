//! The patrol phase: markers are set out, moved until they lock, and give Jump-Off Points.

mod chain;
mod course;
mod jump_off;
mod markers;
mod moves;

pub(super) use course::Course;
pub(super) use jump_off::Siting;
