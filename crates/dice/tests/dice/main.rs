//! The language, the roller and the solver, through the public interface.

mod helpers;
mod limits;
mod refusals;
mod rolling;
mod texts;
