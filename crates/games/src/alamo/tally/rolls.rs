//! Making the scenario's rolls for the table. Whoever they kill is reported apart, since his player
//! chooses which figures to lose.

use sandtable_engine::{Context, Halt, Roll, Rolled, Seat, Throw, Weight};
use sandtable_text::words::counted_as;

use super::counts::{Counts, News, TallyStep};
use super::{TEXIANS, Tally, seat_of};
use crate::alamo::scenario::{Bout, Calibre, Quality};

/// The passages that are rolled for, each with its number as the `way` of the `passage` roll.
pub(super) const WAYS: [(usize, &str); 6] =
    [(0, "ladder"), (1, "window"), (2, "door"), (3, "stairs"), (4, "gate"), (5, "breach")];

/// In the order of the `by` argument of the `batter` roll.
pub(super) const BATTERERS: [&str; 3] = ["infantry", "a light gun", "a heavy gun"];

/// A roll to be made. Where it has no column, it is the Texians'.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TallyRoll {
    TexianMove(usize),
    ColumnMoves,
    Passage {
        column: Option<usize>,
        way: usize,
    },
    PlaceLadder {
        column: usize,
    },
    ThrowDownLadder,
    Muskets {
        column: Option<usize>,
        quality: Quality,
        dice: usize,
        scrum: bool,
    },
    Cannon {
        calibre: Calibre,
        scrum: bool,
    },
    BigShot {
        gun: usize,
        scrum: bool,
    },
    Batter {
        column: usize,
        by: usize,
        sappers: usize,
    },
    ManGun {
        column: usize,
        leaders: usize,
    },
    /// The Texian's bonus comes first.
    Melee {
        column: usize,
        bonuses: [i64; 2],
        bouts: usize,
    },
}

fn thrower(column: Option<usize>) -> Seat {
    column.map_or(TEXIANS, seat_of)
}

fn by<const N: usize>(seat: Seat, roll: Roll, args: [usize; N]) -> (Seat, Throw) {
    (seat, Throw::new(roll, seat, args.map(|arg| arg as i64)))
}

fn either(rolled: &Rolled, yes: &'static str, no: &'static str) -> &'static str {
    if rolled.is_true() { yes } else { no }
}

/// What real dice are thrown for, besides the name of the roll.
fn purpose(cast: TallyRoll) -> String {
    let fire = |who: &str, scrum| {
        format!("{who} at men {}", if scrum { "in a melee" } else { "in the open" })
    };
    match cast {
        TallyRoll::ColumnMoves | TallyRoll::PlaceLadder { .. } | TallyRoll::ThrowDownLadder => {
            String::new()
        }
        TallyRoll::TexianMove(dice) => format!("a move with {}", counted_as(dice, "die", "dice")),
        TallyRoll::Passage { way, .. } => format!("by the {}, unopposed", WAYS[way].1),
        TallyRoll::Muskets { quality, dice, scrum, .. } => fire(&quality.dice(dice), scrum),
        TallyRoll::Cannon { calibre: Calibre::Light, scrum } => fire("a light gun", scrum),
        TallyRoll::Cannon { scrum, .. } => fire("a heavy gun", scrum),
        TallyRoll::BigShot { scrum, .. } => fire("a full shot", scrum),
        TallyRoll::Batter { by, sappers, .. } => {
            format!("{}, with {}", BATTERERS[by], counted_as(sappers, "Sapper", "Sappers"))
        }
        TallyRoll::ManGun { leaders, .. } => {
            format!("with {}", counted_as(leaders, "Officer or Sapper", "Officers or Sappers"))
        }
        TallyRoll::Melee { bonuses: [texian, mexican], .. } => {
            format!("Texian {texian:+} against Mexican {mexican:+}")
        }
    }
}

/// `fire` is such as "a light gun kills".
fn kills(fire: &str, rolled: &Rolled) -> String {
    match rolled.field(1) {
        0 => format!("{fire} {}", rolled.field(0)),
        friends => format!("{fire} {}, and {friends} of their own side", rolled.field(0)),
    }
}

impl Tally {
    /// Makes a roll, and says what taking it back would undo.
    pub(super) fn cast(
        &self,
        now: &mut Counts,
        cast: TallyRoll,
        cx: &mut Context,
    ) -> Result<String, Halt> {
        let mut what = "the roll".to_owned();
        if let TallyRoll::BigShot { gun, .. } = cast {
            what = self.count_big_shot(now, gun, cx);
        }
        if let TallyRoll::TexianMove(dice) = cast
            && now.step == TallyStep::TexianMove
        {
            now.reaction_dice = Some(self.settings.texian_move_dice - dice);
        }
        let throws = self.throws(cast);
        let fallen = cx.throw_all_showing(throws.iter().map(|&(_, throw)| throw));
        let fallen = fallen.map_err(|halt| halt.explained(|| Some(purpose(cast))))?;
        if fallen.iter().any(|(rolled, _)| breaks_the_quiet(cast, rolled)) {
            now.quiet_turns = 0;
        }
        let summary = match cast {
            TallyRoll::Melee { column, bouts: 2.., .. } => Some(self.sum_of_bouts(column, &fallen)),
            _ => None,
        };
        let weight = if summary.is_some() { Weight::Detail } else { Weight::Story };
        let mut news = Vec::new();
        for (&(seat, _), (rolled, faces)) in throws.iter().zip(&fallen) {
            let text = self.reading(cast, seat, rolled);
            cx.tell_throw(weight, rolled, || text.clone());
            news.push(News::new(seat, text, faces));
        }
        if let Some(summary) = summary {
            cx.tell(Weight::Story, || summary.text.clone());
            news = vec![summary];
        }
        now.show(news);
        Ok(what)
    }

    fn throws(&self, cast: TallyRoll) -> Vec<(Seat, Throw)> {
        let rolls = &self.rolls;
        let cannon =
            |gun: Calibre, scrum: bool| by(TEXIANS, rolls.cannon, [gun as usize, scrum.into()]);
        vec![match cast {
            TallyRoll::ColumnMoves => {
                let columns = 0..self.roster.columns.len();
                return columns.map(|column| by(seat_of(column), rolls.column_move, [])).collect();
            }
            TallyRoll::Melee { column, bonuses, bouts } => {
                let seat = seat_of(column);
                return vec![(seat, Throw::new(rolls.melee, seat, bonuses)); bouts];
            }
            TallyRoll::TexianMove(dice) => by(TEXIANS, rolls.texian_move, [dice]),
            TallyRoll::Passage { column, way } => by(thrower(column), rolls.passage, [way, 0, 1]),
            TallyRoll::PlaceLadder { column } => by(seat_of(column), rolls.place_ladder, []),
            TallyRoll::ThrowDownLadder => by(TEXIANS, rolls.throw_down_ladder, []),
            TallyRoll::Muskets { column, quality, dice, scrum } => {
                by(thrower(column), rolls.musket, [dice, quality as usize, scrum.into()])
            }
            TallyRoll::Cannon { calibre, scrum } => cannon(calibre, scrum),
            TallyRoll::BigShot { scrum, .. } => cannon(Calibre::EighteenPounder, scrum),
            TallyRoll::Batter { column, by: means, sappers } => {
                by(seat_of(column), rolls.batter, [means, sappers])
            }
            TallyRoll::ManGun { column, leaders } => by(seat_of(column), rolls.man_gun, [leaders]),
        }]
    }

    /// What one throw came to.
    fn reading(&self, cast: TallyRoll, seat: Seat, rolled: &Rolled) -> String {
        let who = seat.index().checked_sub(1).map_or("Texians", |column| self.column_name(column));
        let result = match cast {
            TallyRoll::TexianMove(_) | TallyRoll::ColumnMoves => {
                format!("move up to {}\"", rolled.value())
            }
            TallyRoll::Passage { way, .. } => {
                format!("{} may pass by the {}", rolled.value(), WAYS[way].1)
            }
            TallyRoll::PlaceLadder { .. } => {
                either(rolled, "the ladder goes up", "the ladder is kept off").to_owned()
            }
            TallyRoll::ThrowDownLadder => {
                either(rolled, "the ladder is thrown down", "the ladder stands").to_owned()
            }
            TallyRoll::Muskets { .. } => kills("muskets kill", rolled),
            TallyRoll::Cannon { calibre: Calibre::Light, .. } => kills("a light gun kills", rolled),
            TallyRoll::Cannon { .. } => kills("a heavy gun kills", rolled),
            TallyRoll::BigShot { .. } => kills("the full shot kills", rolled),
            TallyRoll::Batter { by, .. } => {
                format!("{} {}", either(rolled, "a breach by", "no breach by"), BATTERERS[by])
            }
            TallyRoll::ManGun { .. } => {
                either(rolled, "the gun is manned", "the gun is not manned").to_owned()
            }
            TallyRoll::Melee { .. } => {
                let bout = ["the Texian dies", "a draw", "the Mexican dies"];
                bout[rolled.value() as usize].to_owned()
            }
        };
        format!("{who}: {result}.")
    }

    fn sum_of_bouts(&self, column: usize, bouts: &[(Rolled, Vec<u64>)]) -> News {
        let count = |bout: Bout| bouts.iter().filter(|it| it.0.value() == bout as i64).count();
        let text = format!(
            "{}: {} and {} die, with {}.",
            self.column_name(column),
            counted_as(count(Bout::TexianDies), "Texian", "Texians"),
            counted_as(count(Bout::MexicanDies), "Mexican", "Mexicans"),
            counted_as(count(Bout::Draw), "draw", "draws"),
        );
        News::new(seat_of(column), text, &[])
    }
}

/// Whether it is a kill or a battering.
fn breaks_the_quiet(cast: TallyRoll, rolled: &Rolled) -> bool {
    match cast {
        TallyRoll::Muskets { .. } | TallyRoll::Cannon { .. } | TallyRoll::BigShot { .. } => {
            rolled.field(0) > 0 || rolled.field(1) > 0
        }
        TallyRoll::Melee { .. } => rolled.value() != Bout::Draw as i64,
        TallyRoll::Batter { .. } => true,
        _ => false,
    }
}
