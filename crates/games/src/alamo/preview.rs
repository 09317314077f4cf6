//! What an order would do, shown before it is given.

use sandtable_engine::scene::{Guide, Tone};
use sandtable_engine::{Basis, Ending, FieldOfFire, PieceId, Preview, Rulebook, Seat};
use sandtable_text::words::{capital, counted_as};

use super::Alamo;
use super::battle::{Battle, MEXICAN, Rank, Step};
use super::fire::{Volley, Weapon};
use super::march::Marcher;
use super::orders::{March, Plan, Sealed};
use super::pairing::Wish;
use super::passages::Umpire;
use super::scenario::Bout;
use super::shots::Shot;

impl Alamo {
    pub(super) fn foresee(&self, battle: &Battle, plan: &Plan, rules: &Rulebook) -> Preview {
        match &plan.order {
            Sealed::Moves { marches, .. } => self.foresee_moves(battle, plan, marches, rules),
            Sealed::Shots(shots) => {
                let volleys = self.volleys(battle, &[(plan.seat, shots)]);
                let remarks =
                    volleys.iter().map(|volley| self.odds_in_words(battle, volley, rules));
                let remarks = remarks.chain(self.remark_on_too_few(plan.seat, shots));
                Preview { remarks: remarks.collect(), ..Preview::default() }
            }
            Sealed::Pairs(wishes) => Preview {
                remarks: self.remark_on_bouts(battle, plan.seat, wishes, rules),
                ..Preview::default()
            },
            &Sealed::Room(room) => {
                let lit =
                    Guide { text: String::new(), tone: Tone::Allowed, ..self.room_on_map(room) };
                Preview { guides: vec![lit], ..Preview::default() }
            }
            _ => Preview::default(),
        }
    }

    /// Makes the moves on a copy of the table, as if no other seat moved.
    fn foresee_moves(
        &self,
        battle: &Battle,
        plan: &Plan,
        marches: &[March],
        rules: &Rulebook,
    ) -> Preview {
        let mut after = battle.clone();
        if matches!(battle.step, Step::TexianDeployment | Step::MexicanDeployment) {
            marches.iter().for_each(|march| self.place(&mut after, plan.seat, march));
        } else {
            let mut marcher = Marcher::new(self, battle, std::iter::once(&plan.order));
            let mut umpire = Umpire::Guess(rules);
            for march in marches {
                for piece in marcher.form_up(&after, march) {
                    // Only dice can halt a move, and a guess throws none.
                    let _ = marcher.advance(&mut after, plan.seat, march, piece, &mut umpire);
                }
            }
        }
        let ends = marches.iter().flat_map(|march| &march.pieces).filter_map(|&piece| {
            let facing = after.gun_of(piece).map(|gun| after.guns[gun].facing);
            Some(Ending::new(piece, self.map.ground.place(after.spot_of(piece)?), facing))
        });
        let mut remarks = self.remark_on_passages(battle, &after, plan.seat, rules);
        remarks.extend(self.remark_on_bouts(&after, plan.seat, &[], rules));
        Preview { ends: ends.collect(), remarks, ..Preview::default() }
    }

    fn remark_on_too_few(&self, seat: Seat, shots: &[Shot]) -> Option<String> {
        let firers = shots.iter().map(|shot| match shot {
            Shot::Muskets { firers, .. } => firers.len(),
            Shot::Cannon { .. } | Shot::Bombard { .. } => 0,
        });
        let (firers, needed) = (firers.sum::<usize>(), self.settings.regulars_per_die);
        (self.side_of(seat) == MEXICAN && (1..needed).contains(&firers)).then(|| {
            format!("It takes {needed} regulars to make a die, and that is only {firers}.")
        })
    }

    /// The odds of the seat's melees, those with the same bonuses together.
    fn remark_on_bouts(
        &self,
        battle: &Battle,
        seat: Seat,
        wishes: &[Wish],
        rules: &Rulebook,
    ) -> Vec<String> {
        let mut bouts = self.first_bouts(battle, seat, wishes);
        bouts.sort_unstable();
        let remark = |alike: &[[i64; 2]]| {
            let (odds, [texian, mexican]) = (rules.odds(self.rolls.melee, &alike[0]), alike[0]);
            let chance = |end: Bout| odds.chance(0, |value| value == end as i64);
            format!(
                "{} of Texian {texian:+} against Mexican {mexican:+}: the Texian dies {} of the time, and the Mexican {}.",
                counted_as(alike.len(), "bout", "bouts"),
                chance(Bout::TexianDies),
                chance(Bout::MexicanDies)
            )
        };
        bouts.chunk_by(|a, b| a == b).map(remark).collect()
    }

    /// How far the seat's muskets and guns reach.
    pub(super) fn ranges(&self, battle: &Battle, seat: Seat) -> Vec<FieldOfFire> {
        if battle.step == Step::Melee {
            return Vec::new();
        }
        let armed = |id: &PieceId| !matches!(battle.figure(*id).rank, Rank::Officer | Rank::Sapper);
        let muskets = FieldOfFire {
            in_sight: Vec::new(),
            pieces: self.men_of(battle, seat).map(|man| man.0).filter(armed).collect(),
            range: self.settings.musket_range,
            arc: None,
        };
        let guns = FieldOfFire {
            in_sight: Vec::new(),
            pieces: battle.guns_of(seat).map(|gun| battle.gun_piece(gun)).collect(),
            range: self.settings.cannon_range,
            arc: u16::try_from(self.settings.cannon_arc).ok(),
        };
        [muskets, guns].into_iter().filter(|field| !field.pieces.is_empty()).collect()
    }

    fn remark_on_passages(
        &self,
        before: &Battle,
        after: &Battle,
        seat: Seat,
        rules: &Rulebook,
    ) -> Vec<String> {
        let (side, mut remarks) = (self.side_of(seat), Vec::new());
        for (passage, (was, is)) in before.ways.iter().zip(&after.ways).enumerate() {
            let name = || capital(&self.map.passage_name(passage));
            if is.open && !was.open && self.is_opposed(before, side, passage, true) {
                let chance =
                    rules.odds(self.rolls.place_ladder, &[]).chance(0, |placed| placed != 0);
                remarks.push(format!("{} is opposed, and goes up {chance} of the time.", name()));
            }
            if let (None, Some(least)) = (was.allowance[side.index()], is.allowance[side.index()]) {
                let is_solved = |opposed| {
                    let args = self.passage_arguments(passage, opposed);
                    rules.odds(self.rolls.passage, &args).basis() == Basis::Solved
                };
                let hedge = if is_solved(true) && is_solved(false) { "" } else { "probably " };
                remarks.push(format!("{}: {hedge}at least {least} may pass.", name()));
            }
        }
        remarks
    }

    fn odds_in_words(&self, battle: &Battle, volley: &Volley, rules: &Rulebook) -> String {
        let odds = rules.odds_of(&self.throw_for(volley));
        let what = capital(&self.describe_volley(battle, volley));
        let any = |field| odds.chance(field, |value| value > 0);
        if matches!(volley.weapon, Weapon::Bombard { .. }) {
            return format!("{what} breaches it {} of the time.", any(0));
        }
        let is_risky = odds.mean(1).parts() > 0;
        let risk = if is_risky { format!(", and a friend {}", any(1)) } else { String::new() };
        format!(
            "{what} kills {} on average: at least one {} of the time{risk}.",
            odds.mean(0),
            any(0)
        )
    }
}
