//! Sandtable's engine crate.
