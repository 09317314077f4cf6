//! The patrol phase: markers are set out, moved until they lock, and give Jump-Off Points.

mod chain;
mod course;
mod ground;
mod jump_off;
mod markers;
mod moves;
mod wedge;

pub(super) use course::Course;
pub(super) use jump_off::Siting;
