//! The consts and rolls that the game takes from `rules.dice`.

use sandtable_engine::Gives::{Fields, One};
use sandtable_engine::Wanted::{Number, OneOf, Truth};
use sandtable_engine::{Hope, Roll, Rulebook};
use sandtable_table::{Length, NEARBY};
use sandtable_text::Diagnostic;
use serde::Deserialize;

/// Each field is the const of that name, and is described there.
pub(crate) struct Settings {
    pub garrison: usize,
    pub tennesseans: usize,
    pub units_per_column: usize,
    pub sappers_per_column: usize,
    pub ladders_per_column: usize,
    pub unit_men: usize,
    pub deploy_reach: Length,
    pub texian_move_dice: usize,
    pub gun_slowness: usize,
    pub ladder_climb: Length,
    pub sally_limit: Length,
    pub opposed_reach: Length,
    pub work_reach: Length,
    pub ladder_spacing: Length,
    pub ladder_spread: Length,
    pub door_men: usize,
    pub gate_men: usize,
    pub musket_range: Length,
    pub cannon_range: Length,
    pub cannon_dead_ground: Length,
    pub cannon_arc: usize,
    pub regulars_per_die: usize,
    pub light_crew: usize,
    pub heavy_crew: usize,
    pub eighteen_pounder_shots: usize,
    pub loss_reach: Length,
    pub outnumbering_bonus: i64,
    pub cover_bonus: i64,
    pub leader_bonus: i64,
    pub cover_depth: Length,
    pub most_attackers: usize,
    pub units_to_enter: usize,
    pub reserve_roll_markers: usize,
    pub promote_officers: bool,
    pub minor_victory: usize,
    pub major_victory: usize,
    pub flag_points: i64,
    pub hero_points: i64,
    pub flag_reach: Length,
    pub quiet_turns: usize,
    pub bots_stop_after: usize,
    pub turn_limit: usize,
}

/// No count or length that the game can work with is larger.
const MOST: i64 = 20_000;

/// A unit no larger than this is not what makes a column too large.
const MOST_USUAL_UNIT: usize = 50;

impl Settings {
    pub(crate) fn read(rules: &Rulebook) -> Result<Self, Diagnostic> {
        let count = |name, least| rules.number(name, least..=MOST).map(|value| value as usize);
        let signed = |name| rules.number(name, -MOST..=MOST);
        let length = |name| rules.number(name, 0..=MOST).map(Length::inches);
        let nearby = |name, least| {
            rules.number(name, least..=NEARBY.whole_inches().into()).map(Length::inches)
        };
        let settings = Self {
            garrison: count("garrison", 1)?,
            tennesseans: count("tennesseans", 0)?,
            units_per_column: count("units_per_column", 1)?,
            sappers_per_column: count("sappers_per_column", 0)?,
            ladders_per_column: count("ladders_per_column", 0)?,
            unit_men: count("unit_men", 1)?,
            deploy_reach: length("deploy_reach")?,
            texian_move_dice: count("texian_move_dice", 0)?,
            gun_slowness: count("gun_slowness", 1)?,
            ladder_climb: length("ladder_climb")?,
            sally_limit: length("sally_limit")?,
            opposed_reach: nearby("opposed_reach", 0)?,
            work_reach: nearby("work_reach", 1)?,
            ladder_spacing: nearby("ladder_spacing", 1)?,
            ladder_spread: length("ladder_spread")?,
            door_men: count("door_men", 1)?,
            gate_men: count("gate_men", 1)?,
            musket_range: length("musket_range")?,
            cannon_range: length("cannon_range")?,
            cannon_dead_ground: length("cannon_dead_ground")?,
            cannon_arc: count("cannon_arc", 1)?,
            regulars_per_die: count("regulars_per_die", 1)?,
            light_crew: count("light_crew", 1)?,
            heavy_crew: count("heavy_crew", 1)?,
            eighteen_pounder_shots: count("eighteen_pounder_shots", 0)?,
            loss_reach: length("loss_reach")?,
            outnumbering_bonus: signed("outnumbering_bonus")?,
            cover_bonus: signed("cover_bonus")?,
            leader_bonus: signed("leader_bonus")?,
            cover_depth: length("cover_depth")?,
            most_attackers: count("most_attackers", 1)?,
            units_to_enter: count("units_to_enter", 1)?,
            reserve_roll_markers: count("reserve_roll_markers", 0)?,
            promote_officers: rules.truth("promote_officers")?,
            minor_victory: count("minor_victory", 0)?,
            major_victory: count("major_victory", 0)?,
            flag_points: signed("flag_points")?,
            hero_points: signed("hero_points")?,
            flag_reach: nearby("flag_reach", 1)?,
            quiet_turns: count("quiet_turns", 1)?,
            bots_stop_after: count("bots_stop_after", 1)?,
            turn_limit: count("turn_limit", 1)?,
        };
        settings.check_victories(rules)?;
        Ok(settings)
    }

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
