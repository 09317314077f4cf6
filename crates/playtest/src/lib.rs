//! Sandtable's playtest crate.
