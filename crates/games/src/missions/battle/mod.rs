//! The battle, of which the umpire keeps the phases, the morale, the objectives and the clock.

mod captures;
mod chain_of_command;
mod countdown;
mod counters;
mod forecast;
mod morale;
mod notices;
mod phases;
mod prompts;
mod reports;

pub(super) use counters::{CounterOrders, MOST_COUNTERS};
pub(super) use forecast::Forecast;
pub(super) use morale::Setback;
pub(super) use reports::Report;
