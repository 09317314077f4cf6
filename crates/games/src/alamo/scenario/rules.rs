//! The consts and rolls that the game takes from `rules.dice`.

use sandtable_engine::Gives::{Fields, One};
use sandtable_engine::Wanted::{Number, OneOf, Truth};
use sandtable_engine::{Hope, Roll, Rulebook};
use sandtable_table::Length;
use sandtable_text::Diagnostic;
use serde::Deserialize;

/// No count or length that the game can work with is larger.
pub(super) const MOST: i64 = 20_000;

/// Declares the consts that the game plays by. Their ranges are declared in `rules.dice` alone. A
/// folder may widen one there, as far as makes sense for that kind of number.
macro_rules! settings {
    ($($name:ident: $kind:ty = $read:path,)*) => {
        /// Each field is the const of that name. `rules.dice` describes it, and gives its range.
        pub(crate) struct Settings {
            $(pub $name: $kind,)*
        }

        impl Settings {
            pub(crate) fn read(rules: &Rulebook) -> Result<Self, Diagnostic> {
                let settings = Self { $($name: $read(rules, stringify!($name))?,)* };
                settings.check_victories(rules).map(|()| settings)
            }
        }
    };
}

settings! {
    garrison: usize = count,
    tennesseans: usize = count,
    texian_players: usize = optional,
    mexicans: usize = optional,
    units_per_column: usize = count,
    sappers_per_column: usize = count,
    ladders_per_column: usize = count,
    unit_men: usize = count,
    deploy_reach: Length = length,
    texian_move_dice: usize = count,
    gun_slowness: usize = count,
    ladder_climb: Length = length,
    sally_limit: Length = length,
    opposed_reach: Length = nearby,
    work_reach: Length = nearby,
    ladder_spacing: Length = nearby,
    ladder_spread: Length = length,
    door_men: usize = count,
    gate_men: usize = count,
    musket_range: Length = length,
    cannon_range: Length = length,
    cannon_dead_ground: Length = length,
    cannon_arc: usize = count,
    regulars_per_die: usize = count,
    light_crew: usize = count,
    heavy_crew: usize = count,
    eighteen_pounder_shots: usize = count,
    loss_reach: Length = length,
    outnumbering_bonus: i64 = signed,
    cover_bonus: i64 = signed,
    leader_bonus: i64 = signed,
    cover_depth: Length = length,
    most_attackers: usize = count,
    units_to_enter: usize = count,
    reserve_roll_markers: usize = count,
    promote_officers: bool = Rulebook::truth,
    minor_victory: usize = count,
    major_victory: usize = count,
    hold_until_turn: usize = optional,
    flag_points: i64 = signed,
    hero_points: i64 = signed,
    flag_reach: Length = nearby,
    quiet_turns: usize = count,
    bots_stop_after: usize = count,
    turn_limit: usize = count,
}

/// Those of the settings that take a fraction or a unit.
pub(crate) const LENGTHS: &[&str] = &[
    "deploy_reach",
    "ladder_climb",
    "sally_limit",
    "opposed_reach",
    "work_reach",
    "ladder_spacing",
    "ladder_spread",
    "musket_range",
    "cannon_range",
    "cannon_dead_ground",
    "loss_reach",
    "cover_depth",
    "flag_reach",
];

/// The range that the game's own `rules.dice` declares.
fn declared(rules: &Rulebook, name: &str) -> (i64, i64) {
    rules.comparison().original_const(name).and_then(|it| it.bounds).unwrap_or((1, MOST))
}

/// It can be none only if its declared range takes that in.
fn count(rules: &Rulebook, name: &str) -> Result<usize, Diagnostic> {
    Ok(rules.number(name, declared(rules, name).0.clamp(0, 1)..=MOST)? as usize)
}

/// A file may leave it out, which is the same as 0.
fn optional(rules: &Rulebook, name: &str) -> Result<usize, Diagnostic> {
    rules.find_const(name).map_or(Ok(0), |_| count(rules, name))
}

fn signed(rules: &Rulebook, name: &str) -> Result<i64, Diagnostic> {
    rules.number(name, -MOST..=MOST)
}

fn length(rules: &Rulebook, name: &str) -> Result<Length, Diagnostic> {
    rules.length(name, 0..=MOST)
}

/// The ground looks only so far round a spot, so this cannot be widened at all.
fn nearby(rules: &Rulebook, name: &str) -> Result<Length, Diagnostic> {
    let (least, most) = declared(rules, name);
    rules.length(name, least..=most)
}

/// A unit no larger than this is not what makes a column too large.
const MOST_USUAL_UNIT: usize = 50;

impl Settings {
    /// A game that has begun is played on as it is.
    fn check_victories(&self, rules: &Rulebook) -> Result<(), Diagnostic> {
        let (minor, major) = (self.minor_victory, self.major_victory);
        if minor <= major || rules.program().source().is_literal() {
            return Ok(());
        }
        let message = format!(
            "a minor victory would take more markers ({minor}) than a major one ({major}), so it \
             could never be won"
        );
        let help = format!("raise `major_victory` above {minor}, or lower `minor_victory`");
        Err(rules.blame("minor_victory", message).help(help))
    }

    /// How many of the garrison are neither Heroes nor Tennesseans.
    pub(crate) fn plain_texians(
        &self,
        heroes: usize,
        rules: &Rulebook,
    ) -> Result<usize, Diagnostic> {
        let named = heroes + self.tennesseans;
        let why =
            || format!("the garrison must be at least {named}, to hold the Heroes and Tennesseans");
        self.garrison.checked_sub(named).ok_or_else(|| rules.blame("garrison", why()))
    }

    /// The setting that is most to blame if the columns are too large.
    pub(crate) fn column_sizer(&self) -> &'static str {
        if self.mexicans > 0 {
            "mexicans"
        } else if self.sappers_per_column > self.units_per_column * self.unit_men {
            "sappers_per_column"
        } else if self.unit_men > MOST_USUAL_UNIT.max(self.units_per_column) {
            "unit_men"
        } else {
            "units_per_column"
        }
    }
}

/// How well a man shoots, in the order of the `quality` argument of the `musket` roll.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    Crockett,
    Tennessean,
    Texian,
    Mexican,
}

/// What the `melee` roll gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bout {
    TexianDies,
    Draw,
    MexicanDies,
}

impl Bout {
    pub(crate) const ALL: [Self; 3] = [Self::TexianDies, Self::Draw, Self::MexicanDies];
}

/// Each field is the roll of that name.
pub(crate) struct Rolls {
    pub bowie_fit: Roll,
    pub texian_move: Roll,
    pub column_move: Roll,
    pub passage: Roll,
    pub place_ladder: Roll,
    pub throw_down_ladder: Roll,
    pub batter: Roll,
    pub man_gun: Roll,
    pub musket: Roll,
    pub cannon: Roll,
    pub melee: Roll,
    pub reserves: Roll,
}

impl Rolls {
    pub(crate) fn bind(rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        let quality = OneOf(&["crockett", "tennessean", "texian", "mexican"]);
        let gun = OneOf(&["light", "heavy", "eighteen_pounder"]);
        let way =
            OneOf(&["ladder", "window", "door", "stairs", "gate", "breach", "unfinished_wall"]);
        let by = OneOf(&["infantry", "light_gun", "heavy_gun"]);
        let bout = OneOf(&["texian_dies", "draw", "mexican_dies"]);
        let dead = Fields(&[("kills", Number), ("friendly", Number)]);

        let passage = [("way", way), ("opposed", Truth), ("inches", Number)];
        let musket = [("firers", Number), ("quality", quality), ("scrum", Truth)];
        let melee = [("texian_bonus", Number), ("mexican_bonus", Number)];
        let rolls = Self {
            bowie_fit: rules.roll("bowie_fit", &[], One(Truth))?,
            texian_move: rules.roll("texian_move", &[("dice", Number)], One(Number))?,
            column_move: rules.roll("column_move", &[], One(Number))?,
            passage: rules.roll("passage", &passage, One(Number))?,
            place_ladder: rules.roll("place_ladder", &[], One(Truth))?,
            throw_down_ladder: rules.roll("throw_down_ladder", &[], One(Truth))?,
            batter: rules.roll("batter", &[("by", by), ("sappers", Number)], One(Truth))?,
            man_gun: rules.roll("man_gun", &[("leaders", Number)], One(Truth))?,
            musket: rules.roll("musket", &musket, dead)?,
            cannon: rules.roll("cannon", &[("gun", gun), ("scrum", Truth)], dead)?,
            melee: rules.roll("melee", &melee, One(bout))?,
            reserves: rules.roll("reserves", &[], One(Truth))?,
        };
        // A bout is thrown by its Mexican.
        rules.hope(rolls.melee, Hope::Low);
        for roll in [rolls.melee, rolls.place_ladder, rolls.throw_down_ladder] {
            rules.oppose(roll);
        }
        Ok(rolls)
    }
}
