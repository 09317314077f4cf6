//! Sandtable's games crate.
