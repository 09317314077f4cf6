//! How many may use a passage in a turn, and what it costs them.

use sandtable_engine::{Context, Halt, RuleId, Rulebook, Seat, Side, Throw, Weight};
use sandtable_table::{Lane, Length, Point};
use sandtable_text::words::capital;

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, enemy_of};
use super::scenario::PassageKind;

/// Who settles what is in doubt during a move.
pub(super) enum Umpire<'a, 'c> {
    /// The dice, for the move itself.
    Dice(&'a mut Context<'c>),
    /// For a preview: every ladder goes up, and every allowance is the least that it could be.
    Guess(&'a Rulebook),
}

impl Umpire<'_, '_> {
    pub(super) fn note(&mut self, rule: RuleId, seat: Seat, at: Point) {
        if let Self::Dice(cx) = self {
            cx.note(rule, seat, at);
        }
    }
}

impl PassageKind {
    pub(super) fn starts_open(self) -> bool {
        !matches!(self, Self::Ladder | Self::Door | Self::Gate)
    }

    /// Whether coming in by it is coming over the wall or through the door.
    pub(super) fn gives_cover(self) -> bool {
        !matches!(self, Self::Stairs | Self::Ramp)
    }

    pub(super) fn takes_guns(self) -> bool {
        matches!(self, Self::Ramp | Self::Gate | Self::Breach)
    }

    /// The `way` argument of the `passage` roll. A ramp counts as stairs.
    fn way(self) -> i64 {
        match self {
            Self::Ladder => 0,
            Self::Window => 1,
            Self::Door => 2,
            Self::Stairs | Self::Ramp => 3,
            Self::Gate => 4,
            Self::Breach => 5,
            Self::UnfinishedWall => 6,
        }
    }
}

impl Alamo {
    /// What crossing takes from a move.
    pub(super) fn crossing_cost(&self, passage: usize, [from, to]: Lane) -> Length {
        match self.map.passages[passage].kind {
            PassageKind::Ladder => self.settings.ladder_climb,
            _ => self.map.ground.distance(from, to),
        }
    }

    /// Whether an enemy of `side` is near the far side, anywhere along it.
    pub(super) fn is_opposed(
        &self,
        battle: &Battle,
        side: Side,
        passage: usize,
        inward: bool,
    ) -> bool {
        self.map.passages[passage].lanes.iter().any(|lane| {
            let far = lane[usize::from(inward)];
            self.men_beside(battle, enemy_of(side), far, self.settings.opposed_reach)
                .next()
                .is_some()
        })
    }

    /// Counts one more of the seat's side through, if this turn's allowance is not used up. The
    /// first to try settles the allowance.
    pub(super) fn take_allowance(
        &self,
        battle: &mut Battle,
        seat: Seat,
        passage: usize,
        inward: bool,
        umpire: &mut Umpire,
    ) -> Result<bool, Halt> {
        let side = self.side_of(seat).index();
        let allowance = match battle.ways[passage].allowance[side] {
            Some(allowance) => allowance,
            None => self.roll_allowance(battle, seat, passage, inward, umpire)?,
        };
        let way = &mut battle.ways[passage];
        way.allowance[side] = Some(allowance);
        let allowed = way.passed[side] < allowance;
        way.passed[side] += u16::from(allowed);
        Ok(allowed)
    }

    /// Those of the `passage` roll.
    pub(super) fn passage_arguments(&self, passage: usize, opposed: bool) -> [i64; 3] {
        let way = &self.map.passages[passage];
        [way.kind.way(), opposed.into(), way.width.whole_inches().max(1).into()]
    }

    fn roll_allowance(
        &self,
        battle: &Battle,
        seat: Seat,
        passage: usize,
        inward: bool,
        umpire: &mut Umpire,
    ) -> Result<u16, Halt> {
        let way = &self.map.passages[passage];
        let opposed = self.is_opposed(battle, self.side_of(seat), passage, inward);
        let args = self.passage_arguments(passage, opposed);
        let figures = |value: i64| value.clamp(0, u16::MAX.into()) as u16;
        let cx = match umpire {
            Umpire::Guess(rules) => {
                return Ok(figures(rules.odds(self.rolls.passage, &args).least(0)));
            }
            Umpire::Dice(cx) => cx,
        };
        let rolled = cx.throw_for(Throw::new(self.rolls.passage, seat, args), || {
            self.map.passage_name(passage)
        })?;
        let allowance = figures(rolled.value());
        if opposed {
            cx.note(Rule::OpposedPassage.id(), seat, way.ends[1]);
        }
        cx.tell_throw(Weight::Detail, &rolled, || {
            let held = if opposed { "opposed" } else { "unopposed" };
            format!("{}, {held}: {allowance} may pass.", capital(&self.map.passage_name(passage)))
        });
        Ok(allowance)
    }
}
