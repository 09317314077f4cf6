//! Each of the table's quick methods, against a slow and plain one.

mod blocks;
mod buckets;
mod geometry;
mod grounds;
mod portals;
mod routes;
mod sight;
mod walking;
