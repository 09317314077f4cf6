//! When an army is beaten.

use sandtable_engine::{Context, Outcome, Seat, Weight};

use super::Tma6;
use super::about::Rule;
use super::battle::{BLUE, Battle, RED, SIDES, Step, Unit, enemy_of};
use super::scenario::Kind;
use super::words::{counted, side_name};

pub(super) const OUTCOMES: [(&str, &str); 3] = [
    ("red", "Red wins"),
    ("blue", "Blue wins"),
    ("draw", "neither army is beaten in time, or both are at once"),
];

impl Tma6 {
    /// The units that count toward an army's size: neither monsters nor anything summoned.
    fn roster<'a>(&self, battle: &'a Battle, seat: Seat) -> impl Iterator<Item = &'a Unit> {
        let listed = battle.units.iter().take(self.start.units.len());
        listed.filter(move |unit| unit.seat == seat && self.kind(unit) != Kind::Monster)
    }

    pub(crate) fn routed(&self, battle: &Battle, seat: Seat) -> i64 {
        self.roster(battle, seat).filter(|unit| unit.gone).count() as i64
    }

    /// How many units an army must lose to be beaten.
    pub(crate) fn breaking_point(&self, seat: Seat) -> i64 {
        let size = self.roster(&self.start, seat).count() as i64;
        (size * self.settings.beaten_percent + 99) / 100
    }

    pub(super) fn is_beaten(&self, battle: &Battle, seat: Seat) -> bool {
        self.routed(battle, seat) >= self.breaking_point(seat)
    }

    /// Says whether the game is over.
    pub(super) fn end_if_decided(&self, battle: &mut Battle) -> bool {
        if battle.step == Step::Over || SIDES.iter().any(|&seat| self.is_beaten(battle, seat)) {
            (battle.step, battle.question) = (Step::Over, None);
            battle.agenda.clear();
        }
        battle.step == Step::Over
    }

    pub(super) fn tell_the_end(&self, battle: &Battle, cx: &mut Context) {
        for seat in SIDES.into_iter().filter(|&seat| self.is_beaten(battle, seat)) {
            self.note_at(cx, Rule::Beaten, seat, None);
            cx.tell(Weight::Headline, || format!("The {} army is beaten.", side_name(seat)));
        }
    }

    pub(super) fn result(&self, battle: &Battle) -> Outcome {
        let lost = |seat| counted(self.routed(battle, seat), "unit");
        let (winner, text) = match SIDES.map(|seat| self.is_beaten(battle, seat)) {
            [false, true] => (Some(RED), "Red wins"),
            [true, false] => (Some(BLUE), "Blue wins"),
            [true, true] => (None, "A draw: both armies are beaten"),
            [false, false] => (None, "A draw: neither army is beaten"),
        };
        let when = if winner.is_some() { "in turn" } else { "after turn" };
        Outcome {
            kind: winner.map_or(2, Seat::index),
            text: format!(
                "{text} {when} {}. Red lost {}, and Blue {}.",
                battle.turn,
                lost(RED),
                lost(BLUE)
            ),
            winners: winner.into_iter().collect(),
            points: SIDES.map(|seat| self.routed(battle, enemy_of(seat))).into(),
        }
    }
}
