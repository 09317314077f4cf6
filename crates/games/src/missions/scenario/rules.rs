//! The consts and rolls that the umpire takes from `rules.dice`.

use std::ops::{Range, RangeInclusive};

use sandtable_dice::{Diagnostic, Kind, Source};
use sandtable_engine::Gives::{Fields, One};
use sandtable_engine::Wanted::{Number, OneOf, Truth};
use sandtable_engine::{Gives, Halt, Hope, Roll, Rolled, Rulebook, Wanted};
use sandtable_table::Length;
use sandtable_text::suggestion;

use crate::missions::battle::Setback;
use crate::missions::role::Each;
use crate::missions::situation::MOST;

/// The most markers in a chain, Jump-Off Points of a side, or objectives.
pub(crate) const MOST_PIECES: usize = 6;

/// The most Command Dice that a side can have.
const MOST_DICE: i64 = 20;

const QUALITIES: &[&str] = &["green", "regular", "elite"];

/// Each field is the const of that name, and is described there.
pub(crate) struct Settings {
    /// `attacker_quality` and `defender_quality`, as the argument of `force_morale`.
    pub quality: Each<i64>,
    /// `regular_dice` or `elite_dice`, by the side's quality.
    pub dice: Each<i64>,
    /// From `fewest_markers` to `most_markers`.
    pub markers: RangeInclusive<usize>,
    pub patrol_move: Length,
    pub chain_link: Length,
    pub lock_distance: Length,
    pub passes_to_end: u32,
    pub playtest_moves: u32,
    pub jump_off_points: usize,
    pub jump_off_back: Length,
    pub sixes_to_go_again: i64,
    pub sixes_for_enemy_point: i64,
    pub sixes_to_end_turn: i64,
    pub sixes_for_event: i64,
    pub points_per_die: i64,
    pub jump_off_move: Length,
    pub deploy_reach: Length,
    pub block_distance: Length,
    pub contest_distance: Length,
    pub counter_width: Length,
    /// `one_die_lost_at`, `two_dice_lost_at` and `three_dice_lost_at`.
    pub dice_lost_at: [i64; 3],
    pub jump_off_lost_at: i64,
    pub countdown_sixes: i64,
    pub sudden_death_sixes: i64,
    pub major_points: i64,
    pub minor_points: i64,
}

impl Settings {
    pub(super) fn read(rules: &Rulebook) -> Result<Self, Diagnostic> {
        let from = |least, name| rules.number(name, least..=MOST);
        let length = |least, name| rules.length(name, least..=300);
        let pieces =
            |least, name| rules.number(name, least..=MOST_PIECES as i64).map(|n| n as usize);
        let quality = |name| choice(rules, name, QUALITIES).map(|at| at as i64);
        let quality =
            Each { attacker: quality("attacker_quality")?, defender: quality("defender_quality")? };
        // Another setting may bring either into play, so neither is unused.
        _ = ["elite_dice", "regular_dice"].map(|name| rules.find_const(name));
        let dice = |quality: i64| {
            let elite = QUALITIES[quality as usize] == "elite";
            rules.number(if elite { "elite_dice" } else { "regular_dice" }, 1..=MOST_DICE)
        };
        let fewest = pieces(2, "fewest_markers")?;
        Ok(Self {
            quality,
            dice: Each { attacker: dice(quality.attacker)?, defender: dice(quality.defender)? },
            markers: fewest..=pieces(fewest as i64, "most_markers")?,
            patrol_move: length(1, "patrol_move")?,
            chain_link: length(1, "chain_link")?,
            lock_distance: length(1, "lock_distance")?,
            passes_to_end: from(1, "passes_to_end")? as u32,
            playtest_moves: rules.number("playtest_moves", 1..=10_000)? as u32,
            jump_off_points: pieces(1, "jump_off_points")?,
            jump_off_back: length(0, "jump_off_back")?,
            sixes_to_go_again: from(1, "sixes_to_go_again")?,
            sixes_for_enemy_point: from(1, "sixes_for_enemy_point")?,
            sixes_to_end_turn: from(1, "sixes_to_end_turn")?,
            sixes_for_event: from(1, "sixes_for_event")?,
            points_per_die: from(1, "points_per_die")?,
            jump_off_move: length(1, "jump_off_move")?,
            deploy_reach: length(1, "deploy_reach")?,
            block_distance: length(0, "block_distance")?,
            contest_distance: length(0, "contest_distance")?,
            counter_width: length(1, "counter_width")?,
            dice_lost_at: [
                from(0, "one_die_lost_at")?,
                from(0, "two_dice_lost_at")?,
                from(0, "three_dice_lost_at")?,
            ],
            jump_off_lost_at: from(0, "jump_off_lost_at")?,
            countdown_sixes: from(1, "countdown_sixes")?,
            sudden_death_sixes: from(1, "sudden_death_sixes")?,
            major_points: rules.number("major_points", 0..=1_000_000)?,
            minor_points: rules.number("minor_points", 0..=1_000_000)?,
        })
    }

    /// The fewest 6s that give a side the next phase too, in this Turn or the next.
    pub(crate) fn sixes_to_play_on(&self) -> i64 {
        self.sixes_to_go_again.min(self.sixes_to_end_turn)
    }
}

/// Where the value of an enum const stands among `known`.
pub(super) fn choice(rules: &Rulebook, name: &str, known: &[&str]) -> Result<usize, Diagnostic> {
    let program = rules.program();
    let Some(constant) = rules.find_const(name) else {
        let error = rules.blame(name, format!("this game needs a const named `{name}`"));
        return Err(error.help("add it to this file"));
    };
    let value = program.show(constant.kind, constant.value);
    let found = known.iter().position(|known| *known == value);
    found.filter(|_| matches!(constant.kind, Kind::Enum(_))).ok_or_else(|| {
        let error = rules.blame(name, format!("this game does not know `{value}` as a `{name}`"));
        error.help(suggestion(&value, known))
    })
}

/// A roll, with its place in the file for when it gives what the umpire cannot use.
#[derive(Clone)]
pub(crate) struct Procedure {
    pub roll: Roll,
    pub name: String,
    source: Source,
    span: Range<usize>,
}

impl Procedure {
    fn bind(
        rules: &mut Rulebook,
        name: &str,
        params: &[(&str, Wanted)],
        gives: Gives,
    ) -> Result<Self, Diagnostic> {
        let roll = rules.roll(name, params, gives)?;
        let program = rules.program();
        let span = program.roll(name).map_or(0..0, |id| program.signature(id).span.clone());
        Ok(Self { roll, name: name.to_owned(), source: program.source().clone(), span })
    }

    /// A roll that takes nothing and gives a number.
    pub(super) fn plain(rules: &mut Rulebook, name: &str) -> Result<Self, Diagnostic> {
        Self::bind(rules, name, &[], One(Number))
    }

    /// A field of its result, which must be in the range.
    pub(crate) fn read(
        &self,
        rolled: &Rolled,
        field: usize,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Halt> {
        let value = rolled.field(field);
        if range.contains(&value) {
            return Ok(value);
        }
        let (name, (low, high)) = (&self.name, range.into_inner());
        let message = format!("`{name}` gave {value}, but must give from {low} to {high}");
        Err(Halt::Fault(Diagnostic::new(message).at(&self.source, self.span.clone())))
    }
}

/// Each field is the roll of that name.
pub(crate) struct Rolls {
    pub which_mission: Procedure,
    pub played_along: Procedure,
    pub force_morale: Procedure,
    pub landscape: Procedure,
    pub tie_break: Procedure,
    pub command_dice: Procedure,
    pub setback: Procedure,
}

impl Rolls {
    pub(super) fn bind(rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        let mut number = |name, param| Procedure::bind(rules, name, &[param], One(Number));
        let faces = Fields(&[("fives", Number), ("sixes", Number)]);
        let rolls = Self {
            which_mission: number("which_mission", ("missions", Number))?,
            force_morale: number("force_morale", ("quality", OneOf(QUALITIES)))?,
            setback: number("setback", ("kind", OneOf(Setback::KEYS)))?,
            played_along: Procedure::bind(rules, "played_along", &[], One(Truth))?,
            landscape: Procedure::plain(rules, "landscape")?,
            tie_break: Procedure::plain(rules, "tie_break")?,
            command_dice: Procedure::bind(rules, "command_dice", &[("dice", Number)], faces)?,
        };
        rules.hope(rolls.setback.roll, Hope::Low);
        for neutral in [&rolls.which_mission, &rolls.played_along, &rolls.landscape] {
            rules.hope(neutral.roll, Hope::Nothing);
        }
        Ok(rolls)
    }
}
