//! What the bots need for a game whose units are blocks that `manoeuvre`: a whole army moves at once, so
//! what matters is who will be in reach of whom, and off which edge, when the enemy's turn comes.

mod army;
mod attacks;
mod forecast;
mod reach;
mod stances;

pub(super) use army::Army;
pub(super) use attacks::{Attack, Opening, Openings};
use reach::touch;
pub(super) use reach::{Shot, horizon};
