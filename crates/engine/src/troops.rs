//! A scenario's troop types, and armies in place of its own.

use crate::Side;

/// What the armies of a scenario are made of.
#[derive(Clone, Debug)]
pub struct Troops {
    /// The types that a unit may be.
    pub types: Vec<TroopType>,
    /// The scenario's own units.
    pub posts: Vec<Post>,
    /// The keys of those of the game's [actions](crate::About::actions) that an army may have or
    /// lack, as it may a unit.
    pub spells: Vec<String>,
    /// The fields that are lengths or points, which a scenario gives in its own unit.
    pub lengths: Vec<String>,
}

/// A sort of unit.
#[derive(Clone, Debug)]
pub struct TroopType {
    /// The name in commands.
    pub key: String,
    /// The name for people.
    pub name: String,
    /// What the scenario charges for one, in points; 0 if it does not say.
    pub cost: i64,
}

/// One of a scenario's own units.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    /// Its team.
    pub side: Side,
    /// Which of [`Troops::types`] it is.
    pub troop: usize,
}

/// A unit that takes the side, the seat and the place of one of the scenario's own. Several may
/// take the same one's, and then stand near each other.
#[derive(Clone, Copy, Debug)]
pub struct Recruit {
    /// Which of [`Troops::posts`] it takes.
    pub post: usize,
    /// Which of [`Troops::types`] it is.
    pub troop: usize,
}
