//! The rolls that are offered at each step. A table that throws its own dice needs none of them.

use itertools::Itertools;
use sandtable_engine::Choice;
use sandtable_text::words::{capital, counted_as};

use super::counts::{Counts, TallyStep};
use super::forms::{Form, Options, keyed, numbers, worded};
use super::rolls::{BATTERERS, TallyRoll, WAYS};
use super::{Plan, TEXIANS, Tally, seat_of};
use crate::alamo::scenario::{Calibre, Quality};

/// The most dice in a Texian volley, the most in a Mexican one, and the most bouts at once.
const MOST_FIRERS: usize = 30;
const MOST_TENS: usize = 12;
const MOST_BOUTS: usize = 12;
/// With so many Sappers or Officers, the printed rolls cannot fail.
const MOST_HELPERS: usize = 5;

const QUALITIES: [Quality; 3] = [Quality::Texian, Quality::Tennessean, Quality::Crockett];

fn roll(key: &str, text: &str, meaning: impl Fn(usize, &[usize]) -> Plan + 'static) -> Form {
    Form::new("Roll", key, text, meaning)
}

pub(super) fn into_melee(form: Form) -> Form {
    form.allowing("scrum", "Target", keyed([("no", "In the open"), ("yes", "In a melee")]))
}

fn ways() -> Options {
    WAYS.map(|(number, key)| (number, Choice::new(key, capital(key)))).into()
}

impl Tally {
    pub(super) fn roll_forms(&self, now: &Counts) -> Vec<Form> {
        match now.step {
            TallyStep::TexianMove | TallyStep::ReactionMove => {
                let passage = |way, _: &[usize]| TallyRoll::Passage { way }.by(TEXIANS);
                let passage = roll("passage", "Passage", passage).sent_by("Unopposed, by", ways());
                vec![self.texian_move_form(now), passage]
            }
            TallyStep::MexicanMove => self.mexican_move_forms(),
            TallyStep::TexianFire => texian_fire_forms(),
            TallyStep::MexicanFire => vec![self.mexican_musket_form(), self.batter_form(1..3)],
            TallyStep::Melee => {
                let ladder = roll("throw_down", "Ladder down", |_, _| {
                    TallyRoll::ThrowDownLadder.by(TEXIANS)
                });
                let gun = |column, leaders: &[usize]| {
                    TallyRoll::ManGun { leaders: leaders[0] }.by(seat_of(column))
                };
                let gun = roll("man_gun", "Man a gun", gun)
                    .allowing("leaders", "Officers and Sappers at it", numbers(0..=MOST_HELPERS))
                    .sent_by("Whose men?", self.column_options());
                vec![self.melee_form(), self.batter_form(0..1), ladder, gun]
            }
            _ => Vec::new(),
        }
    }

    fn texian_move_form(&self, now: &Counts) -> Form {
        let all = self.settings.texian_move_dice;
        let form = roll("move", "Move", |dice, _| TallyRoll::TexianMove(dice).by(TEXIANS));
        let dice = |count| counted_as(count, "die", "dice");
        match (now.step, now.reaction_dice) {
            (TallyStep::TexianMove, _) => {
                let split = |now| (now, format!("{}: keep {}", dice(now), all - now));
                form.sent_by("How many dice now?", worded((1..=all).rev().map(split)))
            }
            (_, Some(kept)) => form.sent_by("", numbers((kept > 0).then_some(kept))),
            (_, None) => form.sent_by("How many dice were kept?", numbers(1..=all)),
        }
    }

    fn mexican_move_forms(&self) -> Vec<Form> {
        let passage =
            |column, way: &[usize]| TallyRoll::Passage { way: way[0] }.by(seat_of(column));
        let columns = Vec::from_iter((0..self.roster.columns.len()).map(seat_of));
        vec![
            roll("move", "Move", move |_, _| Plan::Roll(TallyRoll::ColumnMove, columns.clone())),
            roll("place_ladder", "Ladder up", |it, _| TallyRoll::PlaceLadder.by(seat_of(it)))
                .sent_by("Whose ladder is opposed?", self.column_options()),
            roll("passage", "Passage", passage)
                .asking("way", "Unopposed, by", ways())
                .sent_by("Whose men?", self.column_options()),
        ]
    }

    fn mexican_musket_form(&self) -> Form {
        let volley = |dice, answers: &[usize]| {
            let (column, scrum) = (seat_of(answers[0]), answers[1] == 1);
            TallyRoll::Muskets { quality: Quality::Mexican, dice, scrum }.by(column)
        };
        let regulars = counted_as(self.settings.regulars_per_die, "regular", "regulars");
        let form =
            roll("muskets", "Muskets", volley).asking("column", "Whose?", self.column_options());
        into_melee(form).sent_by(format!("Dice: one for every {regulars}"), numbers(1..=MOST_TENS))
    }

    /// `by` is a run of [`BATTERERS`].
    fn batter_form(&self, by: std::ops::Range<usize>) -> Form {
        let batter = |column, answers: &[usize]| {
            TallyRoll::Batter { by: answers[0], sappers: answers[1] }.by(seat_of(column))
        };
        let sappers =
            self.roster.strengths.iter().map(|it| it.sappers).max().unwrap_or(0).min(MOST_HELPERS);
        roll("batter", "Batter", batter)
            .asking("by", "With", worded(by.map(|by| (by, capital(BATTERERS[by])))))
            .allowing("sappers", "Sappers helping", numbers(0..=sappers))
            .sent_by("Whose men?", self.column_options())
    }

    fn melee_form(&self) -> Form {
        let settings = &self.settings;
        let each = [settings.outnumbering_bonus, settings.cover_bonus, settings.leader_bonus];
        let sums = each.into_iter().powerset().map(|some| some.iter().sum::<i64>());
        let bonuses = Vec::from_iter(sums.sorted_by_key(|&sum| (sum.abs(), sum)).dedup());
        let options = || {
            let choice = |bonus: &i64| Choice::new(bonus.to_string(), format!("{bonus:+}"));
            bonuses.iter().map(choice).enumerate().collect::<Options>()
        };
        let (texian, mexican) = (options(), options());
        let fight = move |bouts, answers: &[usize]| {
            let (texian_bonus, mexican_bonus) = (bonuses[answers[1]], bonuses[answers[2]]);
            let seats = vec![seat_of(answers[0]); bouts];
            Plan::Roll(TallyRoll::Melee { texian_bonus, mexican_bonus }, seats)
        };
        roll("melee", "Melee", fight)
            .asking("column", "Against", self.column_options())
            .allowing("texian_bonus", "Each Texian adds", texian)
            .allowing("mexican_bonus", "Each Mexican adds", mexican)
            .sent_by("How many such bouts?", numbers(1..=MOST_BOUTS))
    }
}

fn texian_fire_forms() -> Vec<Form> {
    let volley = |dice, answers: &[usize]| {
        TallyRoll::Muskets { quality: QUALITIES[answers[0]], dice, scrum: answers[1] == 1 }
            .by(TEXIANS)
    };
    let firers = [("texian", "Texians"), ("tennessean", "Tennesseans"), ("crockett", "Crockett")];
    let muskets = roll("muskets", "Muskets", volley).allowing("quality", "Who?", keyed(firers));
    let shot = |gun: usize, melee: &[usize]| {
        let calibre = [Calibre::Light, Calibre::Heavy][gun];
        TallyRoll::Cannon { calibre, scrum: melee[0] == 1 }.by(TEXIANS)
    };
    vec![
        into_melee(muskets).sent_by("How many fire?", numbers(1..=MOST_FIRERS)),
        into_melee(roll("cannon", "Cannon", shot))
            .sent_by("Which gun?", keyed([("light", "Light gun"), ("heavy", "Heavy gun")])),
    ]
}
