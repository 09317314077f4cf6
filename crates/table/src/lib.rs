//! Sandtable's table crate.
