//! Finds what each troop type is worth, from games between armies that are drawn at random.
//!
//! A game tells most when it is nearly even, so the armies are drawn to nearly equal points, by costs
//! that are fitted anew after each round. Fresh armies of equal points then put the costs to the test.

mod answer;
mod armies;
mod fit;

use std::ops::Range;
use std::sync::Arc;

use sandtable_engine::Setup;
use sandtable_text::Diagnostic;

use crate::chance::Chance;
use crate::inquiry::check_length;
use crate::lockstep::{Fault, Lane, Lockstep};
use crate::results::side_bits;
use crate::{Conclusions, Inquiry, Plan, Rules, Running, Version};
use armies::{Army, Catalogue};
use fit::{Battle, Costs};

/// The games that have been played by the end of each round, in eighths of them all.
const ROUNDS: [u64; 4] = [1, 2, 4, 8];

/// How many pairs of equal armies try the costs. They share as many games as the fit has.
const PAIRINGS: u64 = 10;

/// A scenario whose troop types are to be priced.
pub struct Price {
    version: Version,
    games: Range<u64>,
    catalogue: Catalogue,
}

/// Two armies of equal points, which have played each side as often.
struct Trial {
    armies: [Army; 2],
    /// The games that each won, and those that were played.
    wins: [u64; 2],
    games: u64,
}

impl Price {
    /// `only` names the troop types and actions to price. With none, it prices each spell, and each
    /// type that has a cost; or every type, if none has. Other units stay as the scenario has them.
    pub fn new(rules: &Rules, only: &[String], plan: &Plan) -> Result<Self, Diagnostic> {
        check_length(&plan.games, "a pricing")?;
        let version = Version::load(rules, &[], plan)?;
        Ok(Self { catalogue: Catalogue::new(&version, only)?, version, games: plan.games.clone() })
    }

    fn count(&self) -> u64 {
        self.games.end - self.games.start
    }

    fn games_of_a_trial(&self) -> u64 {
        self.count().div_ceil(PAIRINGS).next_multiple_of(2)
    }

    /// Plays a game for each pair of armies, from game number `first`. Each result is the first side's
    /// wins less the second's.
    fn play(
        &self,
        first: u64,
        pairs: &[[Army; 2]],
        running: &Running,
    ) -> Result<Vec<i64>, Diagnostic> {
        let fielded = Vec::from_iter(pairs.iter().map(|pair| self.catalogue.fielded(pair)));
        let playtest = self.version.playtest()?.arranged_by(Arc::new(move |game, setup: Setup| {
            let (units, bans) = fielded[(game - first) as usize].clone();
            setup.fielding(units).banning(bans.into())
        }));
        let (lanes, games) =
            ([Lane { playtest: &playtest, traced: false }], first..first + pairs.len() as u64);
        let (sides, mut results) =
            ([0, 1].map(|side| side_bits(self.version.about(), side)), Vec::new());
        let ended = Lockstep { lanes: &lanes, games, first_game: first, running }.run(|row| {
            let [first, second] = sides.map(|seats| i64::from(row[0].record.winners & seats != 0));
            results.push(first - second);
        });
        ended.map(|()| results).map_err(|Fault { place, error }| {
            let Some((_, game)) = place else { return error };
            let [first, second] =
                pairs[(game - first) as usize].each_ref().map(|it| self.catalogue.in_words(it));
            error
                .help(format!("the armies were drawn at random: {first} against {second}"))
                .help("if the rules need a troop type in every army, price only the others")
        })
    }

    fn fight(&self, running: &Running) -> Result<Vec<Battle>, Diagnostic> {
        let (mut battles, mut costs) = (Vec::new(), None::<Costs>);
        for eighths in ROUNDS.into_iter().take_while(|_| !running.is_cancelled()) {
            let games = self.games.start + battles.len() as u64
                ..self.games.start + self.count() * eighths / 8;
            let (guess, unevenness) = self.catalogue.guess(costs.as_ref());
            let draw = |game| {
                self.catalogue.draw_pair(&guess, unevenness, &mut Chance::new(self.seed(), game))
            };
            let pairs = Vec::from_iter(games.clone().map(draw));
            let results = self.play(games.start, &pairs, running)?;
            battles
                .extend(pairs.iter().zip(results).map(|(pair, result)| Battle::new(pair, result)));
            costs = Costs::fitted(&battles, &self.catalogue);
        }
        Ok(battles)
    }

    fn try_out(&self, costs: &Costs, running: &Running) -> Result<Vec<Trial>, Diagnostic> {
        let (each, mut trials) = (self.games_of_a_trial(), Vec::new());
        for first in (0..PAIRINGS).map(|nth| self.games.end + nth * each) {
            let is_new = |pair: &[Army; 2]| {
                let has = |trial: &Trial, army: &Army| {
                    trial.armies.iter().any(|it| it.counts == army.counts)
                };
                !trials.iter().any(|trial| pair.iter().all(|army| has(trial, army)))
            };
            let mut chance = Chance::new(self.seed(), first);
            let Some(armies) = self.catalogue.draw_equals(costs, is_new, &mut chance) else {
                break;
            };
            let both_ways = [[0, 1], [1, 0]].into_iter().cycle().take(each as usize);
            let pairs =
                Vec::from_iter(both_ways.map(|way| way.map(|it| armies[it].shuffled(&mut chance))));
            let results = self.play(first, &pairs, running)?;
            let results = Vec::from_iter(
                results.iter().zip([1, -1].into_iter().cycle()).map(|(result, way)| result * way),
            );
            let wins = [1, -1].map(|won| results.iter().filter(|&&it| it == won).count() as u64);
            trials.extend((!results.is_empty()).then_some(Trial {
                armies,
                wins,
                games: results.len() as u64,
            }));
        }
        Ok(trials)
    }
}

impl Inquiry for Price {
    fn seed(&self) -> u64 {
        self.version.seed()
    }

    fn games(&self) -> u64 {
        self.count() + PAIRINGS * self.games_of_a_trial()
    }

    fn run(&self, running: &Running) -> Result<Conclusions, Diagnostic> {
        let battles = self.fight(running)?;
        let costs = Costs::fitted(&battles, &self.catalogue);
        let trials =
            costs.as_ref().map(|it| self.try_out(it, running)).transpose()?.unwrap_or_default();
        let results = answer::Results {
            catalogue: &self.catalogue,
            games: battles.len() as u64,
            costs,
            trials,
        };
        Ok(results.answer(running.is_cancelled()).conclude(&self.version, &self.games))
    }
}
