//! The temperaments. A style is a set of weights, so every bot of a side knows the same moves.
//!
//! The weights of `steady` and `storm` were fitted by self-play, against every opposing style, on two
//! maps and with several garrisons. The other styles are departures from them.

use sandtable_engine::{Side, Term};
use sandtable_table::Length;

use crate::alamo::battle::TEXIAN;

/// Worth is in thousandths of a shot that is not wasted.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Defender {
    key: &'static str,
    text: &'static str,
    /// Quarters of the movement dice kept for reaction, rounded up.
    pub reaction_quarters: usize,
    /// The hundredths of a target that a Mexican counts for where he stands: at or inside the walls, or
    /// further off.
    pub close: i32,
    pub far: i32,
    /// The thousandths that he counts for at each way in that is within this distance of him.
    pub coming: i32,
    pub looks_out: Length,
    /// What each takes from a place's worth, if he is near it with no wall between.
    pub shuns_bayonets: i32,
    /// How much better a place must be for men to go to it, and more for each inch beyond this move.
    pub inertia: i32,
    pub each_inch_late: i32,
    /// What it is worth to stand against a low wall, indoors, on a roof, or on a tower,
    /// which is a roof that no ladder reaches.
    pub parapet: i32,
    pub room: i32,
    pub roof: i32,
    pub tower: i32,
    /// Falls back once the Mexicans inside are this many for each hundred Texians, or the garrison
    /// is down to this many in a hundred.
    pub falls_back_at: usize,
    pub too_few: usize,
    /// What a tower is then worth besides, and a sector's refuge.
    pub late_tower: i32,
    pub refuge: i32,
    /// The hundredths of a target that each musket already at a place takes from another.
    pub rivalry: i32,
    /// What a walk costs for each inch, and for each Mexican in a region that it crosses.
    pub each_inch: i32,
    pub each_in_the_way: i32,
    /// Mexicans this near a passage may reach it in their move.
    pub warning: Length,
    /// How many of them call for a man in the mouth of a ladder, an unfinished wall or any other
    /// open passage, and for one by a place where a ladder could go up.
    pub blocks_ladders: usize,
    pub blocks_walls: usize,
    pub blocks_doors: usize,
    pub opposes: usize,
    /// Turns a gun that has no target toward Mexicans at these hundredths of its range.
    pub lays_at: i32,
    pub turns_guns: bool,
    /// Charges when it expects to kill this many tenths of a Mexican for each man lost.
    pub charges_at: i64,
    /// How many Mexicans a Texian is worth, when firing into a melee.
    pub friend_worth: i64,
}

/// Each length is a detour that a band makes to seek something, or to shun it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Attacker {
    key: &'static str,
    text: &'static str,
    /// At a way in: each defender, each friend already there, and having to raise a ladder. Less than
    /// nothing for that has it raise its own, sooner than queue at another.
    pub shuns_defenders: Length,
    pub shuns_crowds: Length,
    pub shuns_ladders: Length,
    /// An unfinished wall.
    pub seeks_gaps: Length,
    /// Breaking in by a gate, or manning a gun.
    pub siegecraft: Length,
    pub mans_guns: bool,
    /// Among objectives: a flag or a Hero, a gun that has a crew, men on a tower, and each defender.
    pub glory: Length,
    pub seeks_guns: Length,
    pub seeks_towers: Length,
    pub seeks_defenders: Length,
    /// Men who are shut in a room and do no harm, and an objective that has all the men it needs.
    pub shuns_rooms: Length,
    pub shuns_overmanning: Length,
    /// Regulars who have a target stand and fire once this many friends are ahead of them, or this
    /// many of their column are making for the stairs of a tower.
    pub fires_behind: usize,
    pub stormers: usize,
    /// The hundredths of a musket's range to which they close on a tower.
    pub closes_to: i32,
    /// Waits out of range while those who have gone in, with half of those who have gathered, are
    /// fewer than this many for each hundred Texians.
    pub musters_below: usize,
    pub musters_at: i32,
}

const STEADY: Defender = Defender {
    key: "steady",
    text: "brings every musket to the threatened walls, and falls back to the roofs when they are lost",
    reaction_quarters: 3,
    close: 240,
    far: 78,
    coming: 8,
    looks_out: Length::mils(3200),
    shuns_bayonets: 36,
    inertia: 150,
    each_inch_late: 4,
    parapet: 200,
    room: -450,
    roof: 330,
    tower: 650,
    falls_back_at: 30,
    too_few: 48,
    late_tower: 360,
    refuge: 80,
    rivalry: 8,
    each_inch: 41,
    each_in_the_way: 28,
    warning: Length::mils(10000),
    blocks_ladders: 10,
    blocks_walls: 18,
    blocks_doors: 4,
    opposes: 12,
    lays_at: 83,
    turns_guns: true,
    charges_at: i64::MAX,
    friend_worth: 8,
};

const STORM: Attacker = Attacker {
    key: "storm",
    text: "spreads along the walls for the weak places, silences the guns, and shoots the roofs clear",
    shuns_defenders: Length::mils(25),
    shuns_crowds: Length::mils(160),
    shuns_ladders: Length::mils(-2200),
    seeks_gaps: Length::mils(6000),
    siegecraft: Length::mils(1300),
    mans_guns: true,
    glory: Length::mils(6900),
    seeks_guns: Length::mils(13000),
    seeks_towers: Length::mils(6000),
    seeks_defenders: Length::mils(72),
    shuns_rooms: Length::mils(1800),
    shuns_overmanning: Length::mils(5200),
    fires_behind: 10,
    stormers: 1,
    closes_to: 58,
    musters_below: 100,
    musters_at: 100,
};

const TEXIAN_STYLES: [Defender; 4] = [
    STEADY,
    Defender { key: "ramparts", text: "never leaves the walls", ..STEADY.without_falling_back() },
    Defender {
        key: "redoubt",
        text: "gives up the walls at once, and holds the roofs that no ladder reaches",
        reaction_quarters: 2,
        too_few: 101,
        tower: 1500,
        each_inch: 7,
        each_in_the_way: 14,
        ..STEADY
    },
    Defender {
        key: "firebrand",
        text: "charges whoever gets in, and fires into melees",
        falls_back_at: 100,
        too_few: 30,
        charges_at: 9,
        friend_worth: 2,
        ..STEADY
    },
];

const MEXICAN_STYLES: [Attacker; 4] = [
    STORM,
    Attacker {
        key: "rush",
        text: "goes straight for the nearest wall, and then for the points",
        shuns_defenders: Length::ZERO,
        shuns_crowds: Length::mils(20),
        glory: Length::inches(30),
        fires_behind: usize::MAX,
        stormers: 30,
        musters_below: 0,
        ..STORM
    },
    Attacker {
        key: "volley",
        text: "halts to shoot the walls clear before it climbs",
        fires_behind: 0,
        ..STORM
    },
    Attacker {
        key: "siege",
        text: "makes for the gate and the unfinished walls, and turns captured guns on the doors",
        shuns_ladders: Length::inches(20),
        siegecraft: Length::inches(20),
        ..STORM
    },
];

impl Defender {
    pub(super) const fn without_falling_back(self) -> Self {
        Self { falls_back_at: u16::MAX as usize, too_few: 0, tower: self.roof, ..self }
    }
}

pub(super) fn defender(style: usize) -> Defender {
    TEXIAN_STYLES[style]
}

pub(super) fn attacker(style: usize) -> Attacker {
    MEXICAN_STYLES[style]
}

pub(crate) fn styles(side: Side) -> Vec<Term> {
    if side == TEXIAN {
        TEXIAN_STYLES.iter().map(|style| Term::new(style.key, style.text)).collect()
    } else {
        MEXICAN_STYLES.iter().map(|style| Term::new(style.key, style.text)).collect()
    }
}
