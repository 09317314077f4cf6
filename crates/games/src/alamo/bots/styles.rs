//! The temperaments. A style is a set of weights, so every bot of a side knows the same moves.

use sandtable_engine::{Side, Term};
use sandtable_table::Length;

use crate::alamo::battle::TEXIAN;

pub(super) struct Defender {
    key: &'static str,
    text: &'static str,
    /// Quarters of the movement dice kept for reaction, while the walls hold.
    pub reaction_quarters: usize,
    /// Falls back once the Mexicans inside are this many for each hundred Texians; none for never.
    pub falls_back_at: Option<usize>,
    /// Charges when it expects to kill this many tenths of a Mexican for each man lost.
    pub charges_at: i64,
    /// How far from their own posts men with nothing to shoot at will go to find something.
    pub roams: Length,
    /// How many Mexicans a Texian is worth, when firing into a melee.
    pub friend_worth: i64,
}

pub(super) struct Attacker {
    key: &'static str,
    text: &'static str,
    /// The detour that it makes to avoid each defender at a wall, and each friend already there.
    pub shuns_defenders: Length,
    pub shuns_crowds: Length,
    /// The detour that it makes to get in without raising a ladder.
    pub shuns_ladders: Length,
    /// Regulars who have a target stand and fire once this many friends are ahead of them.
    pub fires_behind: Option<usize>,
    /// The detour that it makes for a flag or a Hero.
    pub glory: Length,
    /// The detour that it makes to break in by a gate, or to man a gun.
    pub siegecraft: Length,
}

pub(super) const TEXIAN_STYLES: [Defender; 4] = [
    Defender {
        key: "steady",
        text: "mans the threatened walls, and falls back to the buildings when they are lost",
        reaction_quarters: 2,
        falls_back_at: Some(60),
        charges_at: 30,
        roams: Length::inches(8),
        friend_worth: 5,
    },
    Defender {
        key: "ramparts",
        text: "keeps most dice for reaction, and never leaves the walls",
        reaction_quarters: 3,
        falls_back_at: None,
        charges_at: 30,
        roams: Length::inches(14),
        friend_worth: 5,
    },
    Defender {
        key: "redoubt",
        text: "gives up the walls early, and holds the buildings",
        reaction_quarters: 1,
        falls_back_at: Some(10),
        charges_at: 50,
        roams: Length::inches(4),
        friend_worth: 5,
    },
    Defender {
        key: "firebrand",
        text: "charges whoever gets in, and fires into melees",
        reaction_quarters: 2,
        falls_back_at: Some(120),
        charges_at: 9,
        roams: Length::inches(20),
        friend_worth: 2,
    },
];

pub(super) const MEXICAN_STYLES: [Attacker; 4] = [
    Attacker {
        key: "storm",
        text: "spreads along the walls for the weak places, while the rear ranks fire",
        shuns_defenders: Length::mils(230),
        shuns_crowds: Length::mils(110),
        shuns_ladders: Length::inches(1),
        fires_behind: Some(30),
        glory: Length::inches(15),
        siegecraft: Length::inches(4),
    },
    Attacker {
        key: "rush",
        text: "goes straight for the nearest wall, and then for the points",
        shuns_defenders: Length::ZERO,
        shuns_crowds: Length::mils(20),
        shuns_ladders: Length::inches(1),
        fires_behind: None,
        glory: Length::inches(30),
        siegecraft: Length::ZERO,
    },
    Attacker {
        key: "volley",
        text: "halts to shoot the walls clear before it climbs",
        shuns_defenders: Length::mils(230),
        shuns_crowds: Length::mils(110),
        shuns_ladders: Length::inches(1),
        fires_behind: Some(0),
        glory: Length::inches(4),
        siegecraft: Length::inches(4),
    },
    Attacker {
        key: "siege",
        text: "makes for the gate and the unfinished walls, and turns captured guns on the doors",
        shuns_defenders: Length::mils(150),
        shuns_crowds: Length::mils(100),
        shuns_ladders: Length::inches(20),
        fires_behind: Some(12),
        glory: Length::inches(6),
        siegecraft: Length::inches(20),
    },
];

pub(crate) fn styles(side: Side) -> Vec<Term> {
    if side == TEXIAN {
        TEXIAN_STYLES.iter().map(|style| Term::new(style.key, style.text)).collect()
    } else {
        MEXICAN_STYLES.iter().map(|style| Term::new(style.key, style.text)).collect()
    }
}
