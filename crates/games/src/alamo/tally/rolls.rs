//! Making the scenario's rolls for the table. Whoever they kill is reported apart, since his player
//! chooses which figures to lose.

use sandtable_engine::{Context, Halt, Rolled, Seat, Throw, Weight};
use sandtable_text::words::counted_as;

use super::counts::{Counts, News, TallyStep};
use super::{Plan, Tally};
use crate::alamo::scenario::{Bout, Calibre, Quality};

/// The passages that are rolled for, each with its number as the `way` of the `passage` roll.
pub(super) const WAYS: [(usize, &str); 6] =
    [(0, "ladder"), (1, "window"), (2, "door"), (3, "stairs"), (4, "gate"), (5, "breach")];

/// In the order of the `by` argument of the `batter` roll.
pub(super) const BATTERERS: [&str; 3] = ["infantry", "a light gun", "a heavy gun"];

/// A roll to be made.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TallyRoll {
    TexianMove(usize),
    ColumnMove,
    Passage { way: usize },
    PlaceLadder,
    ThrowDownLadder,
    Muskets { quality: Quality, dice: usize, scrum: bool },
    Cannon { calibre: Calibre, scrum: bool },
    BigShot { gun: usize, scrum: bool },
    Batter { by: usize, sappers: usize },
    ManGun { leaders: usize },
    Melee { texian_bonus: i64, mexican_bonus: i64 },
}

impl TallyRoll {
    /// The plan to throw it once.
    pub(super) fn by(self, seat: Seat) -> Plan {
        Plan::Roll(self, vec![seat])
    }
}

/// What real dice are thrown for, besides the name of the roll.
fn purpose(cast: TallyRoll) -> String {
    let fire = |who: &str, scrum| {
        format!("{who} at men {}", if scrum { "in a melee" } else { "in the open" })
    };
    match cast {
        TallyRoll::ColumnMove | TallyRoll::PlaceLadder | TallyRoll::ThrowDownLadder => {
            String::new()
        }
        TallyRoll::TexianMove(dice) => format!("a move with {}", counted_as(dice, "die", "dice")),
        TallyRoll::Passage { way } => format!("by the {}, unopposed", WAYS[way].1),
        TallyRoll::Muskets { quality, dice, scrum } => fire(&quality.dice(dice), scrum),
        TallyRoll::Cannon { calibre: Calibre::Light, scrum } => fire("a light gun", scrum),
        TallyRoll::Cannon { scrum, .. } => fire("a heavy gun", scrum),
        TallyRoll::BigShot { scrum, .. } => fire("a full shot", scrum),
        TallyRoll::Batter { by, sappers } => {
            format!("{}, with {}", BATTERERS[by], counted_as(sappers, "Sapper", "Sappers"))
        }
        TallyRoll::ManGun { leaders } => {
            format!("with {}", counted_as(leaders, "Officer or Sapper", "Officers or Sappers"))
        }
        TallyRoll::Melee { texian_bonus, mexican_bonus } => {
            format!("Texian {texian_bonus:+} against Mexican {mexican_bonus:+}")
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
        seats: &[Seat],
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
        let fallen = cx.throw_all_showing(seats.iter().map(|&seat| self.throw_for(cast, seat)));
        let fallen = fallen.map_err(|halt| halt.explained(|| Some(purpose(cast))))?;
        if fallen.iter().any(|(rolled, _)| breaks_the_quiet(cast, rolled)) {
            now.quiet_turns = 0;
        }
        let many_bouts = matches!(cast, TallyRoll::Melee { .. }) && seats.len() > 1;
        let weight = if many_bouts { Weight::Detail } else { Weight::Story };
        let mut news = Vec::new();
        for (&seat, (rolled, faces)) in seats.iter().zip(&fallen) {
            let text = format!("{}: {}.", self.thrower(seat), reading(cast, rolled));
            cx.tell_throw(weight, rolled, || text.clone());
            news.push(News::new(seat, text, faces));
        }
        if many_bouts {
            let text = format!("{}: {}.", self.thrower(seats[0]), sum_of_bouts(&fallen));
            now.announce(cx, Weight::Story, seats[0], text);
        } else {
            now.show(news);
        }
        Ok(what)
    }

    fn thrower(&self, seat: Seat) -> &str {
        seat.index().checked_sub(1).map_or("Texians", |column| self.column_name(column))
    }

    fn throw_for(&self, cast: TallyRoll, seat: Seat) -> Throw {
        let rolls = &self.rolls;
        let cannon =
            |gun: Calibre, scrum: bool| Throw::new(rolls.cannon, seat, [gun as i64, scrum.into()]);
        match cast {
            TallyRoll::TexianMove(dice) => Throw::new(rolls.texian_move, seat, [dice as i64]),
            TallyRoll::ColumnMove => Throw::new(rolls.column_move, seat, []),
            TallyRoll::Passage { way } => Throw::new(rolls.passage, seat, [way as i64, 0, 1]),
            TallyRoll::PlaceLadder => Throw::new(rolls.place_ladder, seat, []),
            TallyRoll::ThrowDownLadder => Throw::new(rolls.throw_down_ladder, seat, []),
            TallyRoll::Muskets { quality, dice, scrum } => {
                Throw::new(rolls.musket, seat, [dice as i64, quality as i64, scrum.into()])
            }
            TallyRoll::Cannon { calibre, scrum } => cannon(calibre, scrum),
            TallyRoll::BigShot { scrum, .. } => cannon(Calibre::EighteenPounder, scrum),
            TallyRoll::Batter { by, sappers } => {
                Throw::new(rolls.batter, seat, [by as i64, sappers as i64])
            }
            TallyRoll::ManGun { leaders } => Throw::new(rolls.man_gun, seat, [leaders as i64]),
            TallyRoll::Melee { texian_bonus, mexican_bonus } => {
                Throw::new(rolls.melee, seat, [texian_bonus, mexican_bonus])
            }
        }
    }
}

/// What one throw came to.
fn reading(cast: TallyRoll, rolled: &Rolled) -> String {
    let either = |yes: &str, no: &str| if rolled.is_true() { yes } else { no }.to_owned();
    match cast {
        TallyRoll::TexianMove(_) | TallyRoll::ColumnMove => {
            format!("move up to {}\"", rolled.value())
        }
        TallyRoll::Passage { way } => {
            format!("{} may pass by the {}", rolled.value(), WAYS[way].1)
        }
        TallyRoll::PlaceLadder => either("the ladder goes up", "the ladder is kept off"),
        TallyRoll::ThrowDownLadder => either("the ladder is thrown down", "the ladder stands"),
        TallyRoll::Muskets { .. } => kills("muskets kill", rolled),
        TallyRoll::Cannon { calibre: Calibre::Light, .. } => kills("a light gun kills", rolled),
        TallyRoll::Cannon { .. } => kills("a heavy gun kills", rolled),
        TallyRoll::BigShot { .. } => kills("the full shot kills", rolled),
        TallyRoll::Batter { by, .. } => {
            format!("{} {}", either("a breach by", "no breach by"), BATTERERS[by])
        }
        TallyRoll::ManGun { .. } => either("the gun is manned", "the gun is not manned"),
        TallyRoll::Melee { .. } => {
            let bout = ["the Texian dies", "a draw", "the Mexican dies"];
            bout[rolled.value() as usize].to_owned()
        }
    }
}

fn sum_of_bouts(bouts: &[(Rolled, Vec<u64>)]) -> String {
    let count = |bout: Bout| bouts.iter().filter(|it| it.0.value() == bout as i64).count();
    format!(
        "{} and {} die, with {}",
        counted_as(count(Bout::TexianDies), "Texian", "Texians"),
        counted_as(count(Bout::MexicanDies), "Mexican", "Mexicans"),
        counted_as(count(Bout::Draw), "draw", "draws"),
    )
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
