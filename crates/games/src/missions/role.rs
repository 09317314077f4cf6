//! The two sides, each of which is one seat.

use std::ops::{Index, IndexMut};

use derive_more::Display;
use sandtable_engine::Seat;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Serialize, Deserialize)]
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
