//! How each surface, symbol, feature and seat looks, for the playtester's maps and the browser.
//!
//! A new one needs only its line here: either painter draws what it has no finer art for from the
//! description. `web/src/looks.ts` is generated from this file.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Declares an enum, each of whose values has a description.
macro_rules! described {
    ($(#[$meta:meta])* $name:ident: $description:ty {
        $($(#[$doc:meta])* $value:ident => $described:expr,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs, reason = "each is named in its description")]
        pub enum $name {
            $($(#[$doc])* $value,)*
        }

        impl $name {
            /// Every one, in the order of a key.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// How it is named and drawn.
            pub const fn look(self) -> $description {
                match self {
                    $(Self::$value => $described,)*
                }
            }
        }
    };
}

/// How a surface is named and coloured.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SurfaceLook {
    /// What a key calls it.
    pub name: &'static str,
    /// Its main colour.
    pub fill: &'static str,
    /// The colour of its edge, or `none`.
    pub edge: &'static str,
}

const fn surface(name: &'static str, fill: &'static str, edge: &'static str) -> SurfaceLook {
    SurfaceLook { name, fill, edge }
}

described! {
    /// What terrain looks like.
    Surface: SurfaceLook {
        /// A high wall, or the mass of a building.
        Masonry => surface("Wall", "#8f7c66", "#3d3126"),
        /// A wall that a man can see over.
        LowWall => surface("Low wall", "#bfae92", "#6f5e4b"),
        Timber => surface("Timber", "#5e3d1e", "#3d2712"),
        Yard => surface("Yard", "#f0e3bf", "#6f5e4b"),
        Floor => surface("Room", "#f4ead6", "#3d3126"),
        /// Whatever was painted beneath should show through.
        Roof => surface("Roof or wall top", "#c4703f", "#5c3118"),
        Ditch => surface("Ditch", "#b79f6c", "#76603a"),
        Abatis => surface("Abatis", "#cfc68f", "#8b8a52"),
        Road => surface("Road", "#d9c08e", "none"),
        Water => surface("Water", "#9cc3cf", "#5f93a3"),
        Trees => surface("Trees", "#a9b478", "#7c8b55"),
        /// A small thing of no effect, such as an oven or a well.
        Fixture => surface("Scenery", "#b3a58f", "#5d5142"),
        Hill => surface("Hill", "#d2b26a", "#8a6630"),
        Rough => surface("Rough ground", "#b9ac82", "#857650"),
        Marsh => surface("Marsh", "#9bb59a", "#6f9480"),
        Bridge => surface("Bridge", "#c9a871", "#47341f"),
        Ford => surface("Ford", "#c3d9d0", "none"),
        /// A whole house or barn, seen from above.
        Building => surface("Building", "#bd6244", "#47341f"),
        Hedge => surface("Hedge", "#5a763c", "#3f5529"),
        Fence => surface("Fence", "#8a6438", "#4f3519"),
        Field => surface("Field", "#dcc97c", "#a38c4c"),
        Orchard => surface("Orchard", "#a3b672", "#7c8b55"),
        Grass => surface("Grass", "#bcc88a", "none"),
        Sand => surface("Sand", "#e6d3a3", "none"),
        Snow => surface("Snow", "#f3f6f7", "none"),
    }
}

/// What sort of thing a symbol stands for, which decides how it is drawn and handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    /// One man on a small base.
    Figure,
    /// Troops on stands.
    Troops,
    /// One man on a stand of his own.
    Leader,
    /// A counter or a marker, which is never drawn too small to pick up.
    Token,
    /// Anything else, drawn at its true size.
    Model,
}

/// How a symbol is named and drawn.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SymbolLook {
    /// What a key calls it.
    pub name: &'static str,
    /// What sort of thing it is.
    pub body: Body,
    /// Pieces of a higher layer are drawn over those of a lower.
    pub layer: i8,
    /// Its sign on a stand an inch square: an SVG path, and the width of its lines or 0 if solid.
    pub sign: (&'static str, u32),
}

const fn symbol(name: &'static str, body: Body, layer: i8) -> SymbolLook {
    SymbolLook { name, body, layer, sign: ("M-270-250L270 290M270-250L-270 290", 120) }
}

impl SymbolLook {
    const fn signed(self, path: &'static str, width: u32) -> Self {
        Self { sign: (path, width), ..self }
    }
}

described! {
    /// What a piece looks like.
    Symbol: SymbolLook {
        Soldier => symbol("Soldier", Body::Figure, 0),
        Marksman => symbol("Marksman", Body::Figure, 0),
        Officer => symbol("Officer", Body::Figure, 0),
        Engineer => symbol("Engineer", Body::Figure, 0),
        Hero => symbol("Hero", Body::Figure, 1),
        Gun => symbol("Gun", Body::Model, 0)
            .signed("M-290-60V280M290-60V280M-290 110H290M-40-280V250M40-280V250", 110),
        /// A formed body of troops.
        Block => symbol("Unit", Body::Model, 0),
        /// A token that stands for no troops.
        Marker => symbol("Marker", Body::Model, 0),
        Foot => symbol("Close-order foot", Body::Troops, 0),
        Skirmishers => symbol("Loose-order foot", Body::Troops, 0)
            .signed("M0-170h1M-220 200h1M220 200h1", 250),
        Archers => symbol("Archers", Body::Troops, 0)
            .signed("M-310 130Q0-370 310 130M0-280V320", 110),
        Horse => symbol("Heavy horse", Body::Troops, 0).signed("M370-350V370H-370Z", 0),
        LightHorse => symbol("Light horse", Body::Troops, 0).signed("M290-270L-290 310", 140),
        General => symbol("General", Body::Leader, 1).signed(
            "M0-430L126-174L409-133L204 66L253 348L0 215L-253 348L-204 66L-409-133L-126-174Z", 0),
        Caster => symbol("Caster", Body::Leader, 1)
            .signed("M0-400Q50-50 400 0Q50 50 0 400Q-50 50-400 0Q-50-50 0-400Z", 0),
        Monster => symbol("Monster", Body::Troops, 0).signed(
            "M-360-360L-130-140H130L360-360L300 60L0 380L-300 60ZM-210-30l30 140l130-70Z\
             M210-30l-160 70l130 70Z", 0),
        Patrol => symbol("Patrol marker", Body::Token, 0),
        JumpOff => symbol("Jump-Off Point", Body::Token, -1),
        Objective => symbol("Objective", Body::Token, -2),
        /// A counter for troops, which bears its name.
        Counter => symbol("Troops", Body::Token, 0),
        Vehicle => symbol("Vehicle", Body::Token, 0),
        /// One man on a horse.
        Rider => symbol("Rider", Body::Figure, 0),
        /// A fighting vehicle, at its true size.
        Tank => symbol("Armour", Body::Model, 0),
        Ship => symbol("Ship", Body::Model, 0),
        /// Something to be carried off.
        Loot => symbol("Loot", Body::Token, -2),
        Smoke => symbol("Smoke", Body::Model, 2),
        /// A belt of it, as wide as the piece.
        Wire => symbol("Wire", Body::Model, -2),
        Mines => symbol("Minefield", Body::Model, -2),
    }
}

/// How a feature is named and drawn.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct FeatureLook {
    /// What a key calls it.
    pub name: &'static str,
    /// Whether it is drawn over the figures round it.
    pub tall: bool,
}

described! {
    /// What a feature looks like.
    Look: FeatureLook {
        Door => FeatureLook { name: "Door", tall: false },
        Gate => FeatureLook { name: "Gate", tall: false },
        /// A door, gate or wall that has been broken open.
        Breach => FeatureLook { name: "Breach or gap", tall: false },
        Window => FeatureLook { name: "Window", tall: false },
        Stairs => FeatureLook { name: "Stairs", tall: false },
        Ramp => FeatureLook { name: "Ramp", tall: false },
        Ladder => FeatureLook { name: "Ladder", tall: false },
        Flag => FeatureLook { name: "Flag flying", tall: true },
        /// A flag that has been taken, by `seat`.
        FallenFlag => FeatureLook { name: "Flag taken", tall: true },
        Casualty => FeatureLook { name: "Casualty marker", tall: false },
    }
}

/// Bases half an inch across, for one side after another: round, square, diamond and six-sided.
pub const BASES: [&str; 4] = [
    "M-235 0a235 235 0 1 0 470 0a235 235 0 1 0-470 0Z",
    "M-215-215H215V215H-215Z",
    "M0-280L280 0L0 280L-280 0Z",
    "M-250 0L-125-220H125L250 0L125 220H-125Z",
];

/// A unit's flag: square for one side and swallow-tailed for the next.
pub const FLAGS: [&str; 2] = ["M0-1250h800v620H0Z", "M0-1250h950l-240 310l240 310H0Z"];

/// Each side keeps to one family of colours, all dark enough to carry a white letter. A seat whose
/// key is a family's name has that one.
pub const COLOURS: [(&str, [&str; 6]); 4] = [
    ("blue", ["#1d5fae", "#0f7f86", "#25306f", "#3b7d34", "#5a55c4", "#36566b"]),
    ("red", ["#c2271d", "#c96200", "#701224", "#b02d80", "#7d4a12", "#d0505c"]),
    ("green", ["#3f6b1c", "#7a7410", "#1f4d38", "#5c8442", "#4c4a1a", "#2b8062"]),
    ("purple", ["#5b2d86", "#444444", "#8a4fa8", "#171717", "#6d6480", "#3a1c55"]),
];

/// The colour of what is no seat's.
pub const NOBODY: &str = "#6b6258";

/// The colour of a guide that shows where an order may go.
pub const ALLOWED: &str = "#1f7a44";

/// The colour of one that shows where it may not.
pub const BARRED: &str = "#b3261a";
