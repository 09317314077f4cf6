//! The rules, each as a test with scripted dice, and whole games checked as they are played.

mod bowie;
mod cannon;
mod doors;
mod edits;
mod ending;
mod invariants;
mod ladders;
mod losses;
mod melee;
mod mission;
mod movement;
mod muskets;
mod passages;
mod reserves;
mod rig;
mod turn;
mod words;
