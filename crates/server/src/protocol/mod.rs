//! Everything that passes between the server and a browser, as JSON.
//!
//! `docs/server.md` lists the routes, and `web/src/protocol.ts` is generated from these types.

mod history;
mod lab;
mod lobby;
mod playtest;
mod real_dice;
mod series;
mod table;
mod throw;
mod workshop;

pub use history::*;
pub use lab::*;
pub use lobby::*;
pub use playtest::*;
pub use real_dice::*;
pub use series::*;
pub use table::*;
pub use throw::*;
pub use workshop::*;
