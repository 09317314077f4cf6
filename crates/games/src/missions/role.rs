//! The two sides, each of which is one seat.

use std::fmt;
use std::ops::{Index, IndexMut};

use sandtable_engine::Seat;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    #[default]
    Attacker,
    Defender,
}

impl Role {
    pub(super) const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub(super) fn of(seat: Seat) -> Self {
        if seat == Self::Attacker.seat() { Self::Attacker } else { Self::Defender }
    }

    pub(super) fn seat(self) -> Seat {
        Seat(self as u8)
    }

    pub(super) fn enemy(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }

    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Attacker => "attacker",
            Self::Defender => "defender",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Attacker => "Attacker",
            Self::Defender => "Defender",
        })
    }
}

/// One thing for each side.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Each<T> {
    pub attacker: T,
    pub defender: T,
}

impl<T> Index<Role> for Each<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }
}

impl<T> IndexMut<Role> for Each<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        match role {
            Role::Attacker => &mut self.attacker,
            Role::Defender => &mut self.defender,
        }
    }
}
