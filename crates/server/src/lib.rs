//! The table in the browser: HTTP and WebSocket, saved games and the odds lab.

pub mod protocol;
