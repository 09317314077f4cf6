//! The consts and rolls that the game takes from `rules.dice`.

use sandtable_engine::Gives::{Fields, One};
use sandtable_engine::Wanted::{Number, OneOf, Truth};
use sandtable_engine::{Hope, Roll, Rulebook};
use sandtable_table::{Length, NEARBY};
use sandtable_text::Diagnostic;
use serde::Deserialize;

/// No count or length that the game can work with is larger.
const MOST: i64 = 20_000;

/// Declares the consts that the game plays by, each with the least that it can work with.
macro_rules! settings {
    ($($name:ident: $kind:ty = $($read:ident)::+($($least:expr)?),)*) => {
        /// Each field is the const of that name. `rules.dice` describes it, and gives its range.
        pub(crate) struct Settings {
            $(pub $name: $kind,)*
        }

        impl Settings {
            pub(crate) fn read(rules: &Rulebook) -> Result<Self, Diagnostic> {
                let settings = Self { $($name: $($read)::+(rules, stringify!($name) $(, $least)?)?,)* };
                settings.check_victories(rules).map(|()| settings)
            }
        }
    };
}

settings! {
    garrison: usize = count(1),
    tennesseans: usize = count(0),
    units_per_column: usize = count(1),
    sappers_per_column: usize = count(0),
    ladders_per_column: usize = count(0),
    unit_men: usize = count(1),
    deploy_reach: Length = length(),
    texian_move_dice: usize = count(0),
    gun_slowness: usize = count(1),
    ladder_climb: Length = length(),
    sally_limit: Length = length(),
    opposed_reach: Length = nearby(0),
    work_reach: Length = nearby(1),
    ladder_spacing: Length = nearby(1),
    ladder_spread: Length = length(),
    door_men: usize = count(1),
    gate_men: usize = count(1),
    musket_range: Length = length(),
    cannon_range: Length = length(),
    cannon_dead_ground: Length = length(),
    cannon_arc: usize = count(1),
    regulars_per_die: usize = count(1),
    light_crew: usize = count(1),
    heavy_crew: usize = count(1),
    eighteen_pounder_shots: usize = count(0),
    loss_reach: Length = length(),
    outnumbering_bonus: i64 = signed(),
    cover_bonus: i64 = signed(),
    leader_bonus: i64 = signed(),
    cover_depth: Length = length(),
    most_attackers: usize = count(1),
    units_to_enter: usize = count(1),
    reserve_roll_markers: usize = count(0),
    promote_officers: bool = Rulebook::truth(),
    minor_victory: usize = count(0),
    major_victory: usize = count(0),
    flag_points: i64 = signed(),
    hero_points: i64 = signed(),
    flag_reach: Length = nearby(1),
    quiet_turns: usize = count(1),
    bots_stop_after: usize = count(1),
    turn_limit: usize = count(1),
}

fn count(rules: &Rulebook, name: &str, least: i64) -> Result<usize, Diagnostic> {
    Ok(rules.number(name, least..=MOST)? as usize)
}

fn signed(rules: &Rulebook, name: &str) -> Result<i64, Diagnostic> {
    rules.number(name, -MOST..=MOST)
}

fn length(rules: &Rulebook, name: &str) -> Result<Length, Diagnostic> {
    rules.number(name, 0..=MOST).map(Length::inches)
}

fn nearby(rules: &Rulebook, name: &str, least: i64) -> Result<Length, Diagnostic> {
    rules.number(name, least..=NEARBY.whole_inches().into()).map(Length::inches)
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
        if self.sappers_per_column > self.units_per_column * self.unit_men {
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
