//! The consts and rolls that the game takes from `rules.dice`.

use sandtable_dice::Diagnostic;
use sandtable_engine::Gives::One;
use sandtable_engine::Wanted::{Number, OneOf, Truth};
use sandtable_engine::{Hope, Roll, Rulebook};
use sandtable_table::Length;

/// No move or range is longer, in inches.
pub(crate) const LONGEST: i64 = 300;

/// No unit has more melee dice of its own, and no bonus is larger.
pub(crate) const MOST_DICE: i64 = 20;

/// No roll is taken to give more hits, inches or steps.
pub(crate) const MOST_ROLLED: i64 = 200;

/// No caster has more points.
pub(crate) const MOST_POINTS: i64 = 1_000;

/// Each field is the const of that name, and is described there.
pub(crate) struct Settings {
    pub stands: i64,
    pub stand_size: Length,
    pub rout_hits: i64,
    pub beaten_percent: i64,
    pub turn_limit: u32,
    pub variable_movement: bool,
    pub column_move: Length,
    pub road_move: Length,
    pub group_size: usize,
    pub group_gap: Length,
    pub sidestep_cost: i32,
    pub rough_cost: i32,
    pub manoeuvre_percent: i32,
    pub keep_off: Length,
    pub crossing_reach: Length,
    pub woods_sight: Length,
    pub fire_arc: u16,
    pub halt_hits: i64,
    pub break_hits: i64,
    pub halt_gap: Length,
    pub melee_dice: i64,
    pub skill_dice: i64,
    pub charge_dice: i64,
    pub uphill_dice: i64,
    pub flank_dice: i64,
    pub column_penalty: i64,
    pub least_melee_dice: i64,
    pub blocked_stands: i64,
    pub pursuit_percent: i32,
    /// For each side.
    pub generals: [bool; 2],
    /// For each side.
    pub casters: [bool; 2],
    pub general_move: Length,
    pub general_reach: Length,
    pub near_general_change: i64,
    pub joined_general_change: i64,
    pub general_dice: i64,
    pub risk_once_a_round: bool,
    pub spell_range: Length,
}

impl Settings {
    /// The consts of columns and of magic are needed only by a scenario that has them.
    pub(super) fn read(rules: &Rulebook, columns: bool, magic: bool) -> Result<Self, Diagnostic> {
        let length = |name| rules.number(name, 0..=LONGEST).map(Length::inches);
        let length_if = |needed, name| if needed { length(name) } else { Ok(Length::ZERO) };
        let near = |name| rules.number(name, 0..=6).map(Length::inches);
        let dice = |name| rules.number(name, 0..=MOST_DICE);
        let small = |name, least| rules.number(name, least..=100).map(|value| value as i32);
        let off_unless_given = |name| {
            let is_given = rules.find_const(name).is_some();
            if is_given { rules.truth(name) } else { Ok(false) }
        };
        let side_has = |both, own| Ok::<_, Diagnostic>(rules.truth(both)? & rules.truth(own)?);
        Ok(Self {
            stands: rules.number("stands", 1..=12)?,
            stand_size: Length::mils(rules.number("stand_tenths", 5..=30)? as i32 * 100),
            rout_hits: rules.number("rout_hits", 1..=12)?,
            beaten_percent: rules.number("beaten_percent", 1..=100)?,
            turn_limit: rules.number("turn_limit", 1..=1_000)? as u32,
            variable_movement: rules.truth("variable_movement")?,
            column_move: length_if(columns, "column_move")?,
            road_move: length_if(columns, "road_move")?,
            group_size: small("group_size", 1)? as usize,
            group_gap: length("group_gap")?,
            sidestep_cost: small("sidestep_cost", 1)?,
            rough_cost: small("rough_cost", 1)?,
            manoeuvre_percent: small("manoeuvre_percent", 0)?,
            keep_off: rules.number("keep_off", 1..=6).map(Length::inches)?,
            crossing_reach: near("crossing_reach")?,
            woods_sight: length("woods_sight")?,
            fire_arc: rules.number("fire_arc", 0..=90)? as u16,
            halt_hits: rules.number("halt_hits", 1..=MOST_DICE)?,
            break_hits: rules.number("break_hits", 1..=MOST_DICE)?,
            halt_gap: rules.number("halt_gap", 1..=6).map(Length::inches)?,
            melee_dice: dice("melee_dice")?,
            skill_dice: dice("skill_dice")?,
            charge_dice: dice("charge_dice")?,
            uphill_dice: dice("uphill_dice")?,
            flank_dice: dice("flank_dice")?,
            column_penalty: if columns { dice("column_penalty")? } else { 0 },
            least_melee_dice: dice("least_melee_dice")?,
            blocked_stands: dice("blocked_stands")?,
            pursuit_percent: small("pursuit_percent", 0)?,
            generals: [
                side_has("generals", "red_generals")?,
                side_has("generals", "blue_generals")?,
            ],
            casters: [magic && rules.truth("red_casters")?, magic && rules.truth("blue_casters")?],
            general_move: length("general_move")?,
            general_reach: length("general_reach")?,
            near_general_change: rules.number("near_general_change", 0..=6)?,
            joined_general_change: rules.number("joined_general_change", 0..=6)?,
            general_dice: dice("general_dice")?,
            risk_once_a_round: off_unless_given("risk_once_a_round")?,
            spell_range: length_if(magic, "spell_range")?,
        })
    }
}

/// What the `casting` roll gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Casting {
    Fizzles,
    Works,
    Critical,
}

impl Casting {
    pub(crate) const ALL: [Self; 3] = [Self::Fizzles, Self::Works, Self::Critical];
}

/// Each field is the roll of that name.
pub(crate) struct Rolls {
    pub roll_off: Roll,
    pub general_rolled_move: Roll,
    pub melee: Roll,
    pub saves: Roll,
    pub retreat: Roll,
    pub general_killed: Roll,
    /// There is one if the scenario has spells.
    pub casting: Option<Roll>,
}

impl Rolls {
    pub(super) fn bind(rules: &mut Rulebook, magic: bool) -> Result<Self, Diagnostic> {
        let saves = [("hits", Number), ("armour", OneOf(&["none", "light", "heavy"]))];
        let casting = One(OneOf(&["fizzles", "works", "critical"]));
        let rolls = Self {
            roll_off: rules.roll("roll_off", &[], One(Number))?,
            general_rolled_move: rules.roll("general_rolled_move", &[], One(Number))?,
            melee: rules.roll("melee", &[("dice", Number)], One(Number))?,
            saves: rules.roll("saves", &saves, One(Number))?,
            retreat: rules.roll("retreat", &[("mounted", Truth)], One(Number))?,
            general_killed: rules.roll("general_killed", &[], One(Truth))?,
            casting: magic.then(|| rules.roll("casting", &[], casting)).transpose()?,
        };
        // A long retreat may save a unit or lose it.
        rules.hope(rolls.retreat, Hope::Nothing);
        Ok(rolls)
    }
}
