//! The Alamo as the rest of Sandtable sees it. Its rules are tested one by one beside its code.

mod balance;
mod conformance;
mod errors;
mod extremes;
mod helpers;
mod manual;
mod odds;
mod places;
mod secrecy;
mod stands;
mod wording;
