//! The rules one by one, each in a small position with scripted dice, and then whole games.

mod charges;
mod conformance;
mod edits;
mod generals;
mod invariants;
pub(crate) mod library;
mod magic;
mod manual;
mod marks;
mod melee;
mod mistakes;
mod movement;
mod offers;
mod previews;
pub(crate) mod rig;
mod shooting;
mod turn;
mod words;
