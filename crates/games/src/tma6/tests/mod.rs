//! The rules one by one, each in a small position with scripted dice, and then whole games.

mod conformance;
mod library;
