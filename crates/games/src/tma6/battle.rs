//! The state of a battle.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use sandtable_engine::{PieceId, PromptId, Seat};
use sandtable_table::{Block, Edge, Length, Point};
use serde::{Deserialize, Serialize};

use super::agenda::{Question, Task};
use super::scenario::{Armour, Skill};

pub(crate) const RED: Seat = Seat(0);
pub(crate) const BLUE: Seat = Seat(1);
pub(crate) const SIDES: [Seat; 2] = [RED, BLUE];

/// Generals and casters are the pieces from this one on, and there are never as many units.
pub(crate) const FIRST_LEADER: u16 = 500;

pub(crate) fn enemy_of(seat: Seat) -> Seat {
    if seat == RED { BLUE } else { RED }
}

/// Counts [`Battle::units`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitId(pub u16);

/// Counts [`Battle::leaders`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LeaderId(pub u16);

/// Any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::From)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Who {
    Unit(UnitId),
    Leader(LeaderId),
}

impl Who {
    pub(crate) fn unit(self) -> Option<UnitId> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }
}

/// Its id in orders and scenes.
pub(crate) fn piece(who: impl Into<Who>) -> PieceId {
    match who.into() {
        Who::Unit(unit) => PieceId(unit.0),
        Who::Leader(leader) => PieceId(FIRST_LEADER + leader.0),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub seat: Seat,
    /// Counts the scenario's troop types.
    pub troop: usize,
    pub block: Block,
    pub column: bool,
    pub hits: i64,
    /// Whether it has left the table.
    pub gone: bool,
    /// As spells have left it.
    pub skill: Skill,
    /// As spells have left it.
    pub armour: Armour,
    /// Whether it has moved since its side's turn began.
    pub moved: bool,
    /// Whether it has fired in this turn.
    pub fired: bool,
    /// Whether it has charged in this turn.
    pub charged: bool,
    /// Whether a spell gives it a second move.
    pub hasted: bool,
    /// What spells add to each move of its next movement.
    pub faster: Length,
    /// What spells take from its next move.
    pub slower: Length,
}

/// A general or a caster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leader {
    pub seat: Seat,
    /// Counts the scenario's kinds of caster; none for a general.
    pub caster: Option<usize>,
    /// Where he stands; with a unit, at its flag.
    pub at: Point,
    /// The unit that he has joined.
    pub with: Option<UnitId>,
    pub points: i64,
    /// Whether he has been in a melee since the risk to generals was last rolled.
    pub fought: bool,
    pub gone: bool,
}

/// Two units in melee: the attacker's front is against an edge of the defender.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub attacker: UnitId,
    pub defender: UnitId,
    pub edge: Edge,
    /// Whether the charge has still to be fought.
    pub fresh: bool,
    /// Whether the defender countercharged, and so is an attacker too.
    pub met: bool,
}

impl Contact {
    /// The unit's enemy here, if it is one of the two.
    pub(crate) fn foe_of(&self, unit: UnitId) -> Option<UnitId> {
        let pair = [(self.attacker, self.defender), (self.defender, self.attacker)];
        pair.into_iter().find(|(own, _)| *own == unit).map(|(_, foe)| foe)
    }

    /// The edge that one of the two fights on.
    pub(crate) fn edge_of(&self, unit: UnitId) -> Edge {
        if unit == self.defender { self.edge } else { Edge::Front }
    }

    pub(crate) fn is_attack_by(&self, unit: UnitId) -> bool {
        self.attacker == unit || (self.met && self.defender == unit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    RollOff,
    Magic,
    Movement,
    SecondMove,
    Shooting,
    Melee,
    Risk,
    Over,
}

/// What a playtest counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub generals_killed: Count,
    pub charges: Count,
    pub charges_halted: Count,
    pub charges_broken: Count,
    pub flank_charges: Count,
    pub countercharges: Count,
    pub stands_and_fires: Count,
    pub pursuits: Count,
    pub hits_by_fire: Count,
    pub hits_by_melee: Count,
    pub hits_by_magic: Count,
    /// For each spell.
    pub casts: Vec<Count>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Count(pub u32);

impl Count {
    pub(crate) fn raise(&mut self, by: i64) {
        self.0 = self.0.saturating_add(by as u32);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battle {
    /// Each side has one go in a turn.
    pub turn: u32,
    /// The side that won the roll-off.
    pub first: Seat,
    /// The side whose go it is.
    pub active: Seat,
    pub step: Step,
    pub prompt: PromptId,
    pub question: Option<Question>,
    /// What is still to be done in this step.
    pub agenda: VecDeque<Task>,
    /// The army lists' units, and then those that were summoned.
    pub units: Vec<Unit>,
    pub leaders: Vec<Leader>,
    /// In the order that they were made.
    pub contacts: Vec<Contact>,
    pub tally: Tally,
}

impl Battle {
    pub(super) fn new(spells: usize) -> Self {
        Self {
            turn: 0,
            first: RED,
            active: RED,
            step: Step::RollOff,
            prompt: PromptId(0),
            question: None,
            agenda: VecDeque::new(),
            units: Vec::new(),
            leaders: Vec::new(),
            contacts: Vec::new(),
            tally: Tally { casts: vec![Count(0); spells], ..Tally::default() },
        }
    }

    /// The units on the table.
    pub(crate) fn standing(&self) -> impl Iterator<Item = UnitId> + Clone {
        (0..self.units.len() as u16).map(UnitId).filter(|&unit| !self[unit].gone)
    }

    /// A side's units on the table.
    pub(crate) fn army(&self, seat: Seat) -> impl Iterator<Item = UnitId> + Clone {
        self.standing().filter(move |&unit| self[unit].seat == seat)
    }

    /// The generals and casters on the table.
    pub(crate) fn living(&self) -> impl Iterator<Item = LeaderId> + Clone {
        (0..self.leaders.len() as u16).map(LeaderId).filter(|&leader| !self[leader].gone)
    }

    /// A side's generals and casters on the table.
    pub(crate) fn staff(&self, seat: Seat) -> impl Iterator<Item = LeaderId> + Clone {
        self.living().filter(move |&leader| self[leader].seat == seat)
    }

    /// The generals and casters who are with no unit.
    pub(crate) fn lone(&self) -> impl Iterator<Item = LeaderId> + Clone {
        self.living().filter(|&leader| self[leader].with.is_none())
    }

    pub(crate) fn has_general(&self, unit: UnitId) -> bool {
        self.leaders.iter().any(|leader| leader.with == Some(unit) && leader.caster.is_none())
    }

    pub(crate) fn contacts_of(&self, unit: UnitId) -> impl Iterator<Item = &Contact> + Clone {
        self.contacts.iter().filter(move |contact| contact.foe_of(unit).is_some())
    }

    pub(crate) fn is_engaged(&self, unit: UnitId) -> bool {
        self.contacts_of(unit).next().is_some()
    }

    pub(crate) fn disengage(&mut self, unit: UnitId) {
        self.contacts.retain(|contact| contact.foe_of(unit).is_none());
    }

    /// The piece with that id, on the table or not.
    pub(crate) fn find(&self, piece: PieceId) -> Option<Who> {
        let who = match piece.0.checked_sub(FIRST_LEADER) {
            Some(leader) => Who::Leader(LeaderId(leader)),
            None => Who::Unit(UnitId(piece.0)),
        };
        self.has(who).then_some(who)
    }

    pub(crate) fn has(&self, who: impl Into<Who>) -> bool {
        match who.into() {
            Who::Unit(unit) => usize::from(unit.0) < self.units.len(),
            Who::Leader(leader) => usize::from(leader.0) < self.leaders.len(),
        }
    }

    pub(crate) fn is_gone(&self, who: Who) -> bool {
        match who {
            Who::Unit(unit) => self[unit].gone,
            Who::Leader(leader) => self[leader].gone,
        }
    }

    pub(crate) fn seat_of(&self, who: Who) -> Seat {
        match who {
            Who::Unit(unit) => self[unit].seat,
            Who::Leader(leader) => self[leader].seat,
        }
    }

    pub(crate) fn place_of(&self, who: impl Into<Who>) -> Point {
        match who.into() {
            Who::Unit(unit) => self[unit].block.centre,
            Who::Leader(leader) => self[leader].at,
        }
    }
}

macro_rules! indexed {
    ($id:ty => $item:ty, $list:ident) => {
        impl Index<$id> for Battle {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.$list[usize::from(id.0)]
            }
        }

        impl IndexMut<$id> for Battle {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[usize::from(id.0)]
            }
        }
    };
}

indexed!(UnitId => Unit, units);
indexed!(LeaderId => Leader, leaders);
