//! What is still to be done in a step, and the questions that break it off.
//!
//! A whole army's orders come as one answer, but a charge or a retreat among them may need a word
//! from either player. So the orders wait on an agenda, and each is tried against the table as it
//! is when its time comes.

use sandtable_table::{Angle, Block, Edge, Length, Point};
use serde::{Deserialize, Serialize};

use super::battle::{LeaderId, UnitId, Who};

/// A whole move, as a share of one.
pub(crate) const WHOLE: i32 = 100;

/// A `share` is the percentage of its move that a unit has left, after its manoeuvres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Cast(Cast),
    March {
        unit: UnitId,
        to: Point,
        facing: Option<Angle>,
        share: i32,
    },
    /// The units go straight ahead together.
    Group {
        units: Vec<UnitId>,
        distance: Length,
    },
    /// From line to column, or from column to line.
    Reform {
        unit: UnitId,
    },
    TurnAbout {
        unit: UnitId,
    },
    Charge {
        unit: UnitId,
        target: Who,
        share: i32,
    },
    Ride {
        leader: LeaderId,
        to: Point,
    },
    Join {
        leader: LeaderId,
        unit: UnitId,
    },
    /// `away` is the unit's edge that leads.
    Retreat {
        unit: UnitId,
        away: Edge,
    },
    /// A winner is asked whether it advances, if it is free to by then.
    Pursue {
        unit: UnitId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub caster: LeaderId,
    /// Counts the scenario's spells.
    pub spell: usize,
    pub points: i64,
    pub target: Who,
}

/// A charge that has been found to reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Onset {
    pub attacker: UnitId,
    pub defender: UnitId,
    pub edge: Edge,
    /// Where the attacker would stand, squared up.
    pub contact: Block,
}

/// A retreat that has been rolled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Retreat {
    pub unit: UnitId,
    pub away: Edge,
    pub inches: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    /// The active side's spells, moves or shots, as the step has it.
    Orders,
    /// Stand and fire, or countercharge?
    Charged(Onset),
    /// Does the general change the roll?
    Retreating(Retreat),
    /// Does the winner advance?
    Pursuing(UnitId),
}

impl Task {
    /// The share of a move that there is for it.
    pub(super) fn share(&self) -> i32 {
        match *self {
            Self::March { share, .. } | Self::Charge { share, .. } => share,
            _ => WHOLE,
        }
    }

    /// Every piece that it names.
    pub(super) fn pieces(&self) -> Vec<Who> {
        match *self {
            Self::Cast(Cast { caster, target, .. }) => vec![caster.into(), target],
            Self::Group { ref units, .. } => units.iter().map(|&unit| unit.into()).collect(),
            Self::Charge { unit, target, .. } => vec![unit.into(), target],
            Self::Ride { leader, .. } => vec![leader.into()],
            Self::Join { leader, unit } => vec![leader.into(), unit.into()],
            Self::March { unit, .. }
            | Self::Reform { unit }
            | Self::TurnAbout { unit }
            | Self::Retreat { unit, .. }
            | Self::Pursue { unit } => vec![unit.into()],
        }
    }
}
