//! Sandtable's dice crate.
