//! The language, the roller and the solver, through the public interface.

mod cases;
mod generator;
mod handfuls;
mod helpers;
mod idioms;
mod limits;
mod lists;
mod oracle;
mod pasted;
mod play;
mod refusals;
mod rolling;
mod sampling;
mod settings;
mod solving;
mod texts;
mod typed;
