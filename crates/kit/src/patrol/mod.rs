//! The geometry of a patrol phase: chains of markers that lock, and the wedges of ground behind them.

mod chain;
mod ground;
mod wedge;

pub use chain::{Chain, Stop};
pub use ground::{Footing, Ground, Rear};
