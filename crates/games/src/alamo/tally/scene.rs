//! The scoreboard. It is the same for everyone.

use sandtable_engine::Seat;
use sandtable_engine::scene::{Counter, Notice, Prize, Scene, Symbol};

use super::counts::{Bowie, Counts, Fate, News, TallyStep};
use super::reports::short;
use super::{TEXIANS, Tally, seat_of};
use crate::alamo::scene::{column_counter, counter};
use crate::alamo::victory::Verdict;

fn notice(title: impl Into<String>, text: String, seat: Option<Seat>, prominent: bool) -> Notice {
    Notice { title: title.into(), text, dice: Vec::new(), seat, prominent }
}

impl Tally {
    pub(super) fn scoreboard(&self, now: &Counts) -> Scene {
        let news = now.news.iter().map(|News { seat, text, dice }| Notice {
            dice: dice.clone(),
            ..notice("", text.clone(), Some(*seat), true)
        });
        let notices = match now.step {
            TallyStep::Over => self.results(now).into_iter().chain(news).collect(),
            step => {
                news.chain([notice(step.name(), self.call(now).join("\n"), None, false)]).collect()
            }
        };
        Scene {
            counters: self.counters(now),
            prizes: self.prizes(now),
            notices,
            ..Scene::default()
        }
    }

    fn results(&self, now: &Counts) -> [Notice; 2] {
        let ending = self.ending(now);
        let verdict = match ending.verdict(&self.settings) {
            Verdict::TexianMajor => "Texian major victory",
            Verdict::TexianMinor => "Texian minor victory",
            Verdict::TexianDefeat => "Texian defeat",
            Verdict::AssaultFailed => "The assault has failed",
        };
        let best: Vec<_> = ending.best_columns().map(seat_of).collect();
        let winner = if let [alone] = best[..] { Some(alone) } else { None };
        [
            notice(verdict, ending.cost_in_words(&self.settings), Some(TEXIANS), true),
            notice(ending.winner(), ending.winner_in_words(), winner, true),
        ]
    }

    /// Each seat's counters come in order of importance.
    pub(super) fn counters(&self, now: &Counts) -> Vec<Counter> {
        let settings = &self.settings;
        let victories = [settings.minor_victory, settings.major_victory];
        let mut all =
            vec![counter("markers".into(), "Casualty markers", now.markers(), &victories)];
        for (at, (name, gun)) in self.roster.big_guns().zip(&now.big_guns).enumerate() {
            let label = format!("Full shots for {name}");
            all.push(counter(format!("big_shots.{at}"), &label, gun.shots, &[]));
        }
        if now.texian_dead > 0 {
            let heroes = now.heroes.iter().filter(|&&fate| fate == Fate::Alive).count();
            let left = self.texians_besides_heroes(now) + heroes;
            all.push(counter("garrison".into(), "Texians left", left, &[]));
        }
        for (at, (column, counts)) in self.roster.columns.iter().zip(&now.columns).enumerate() {
            let own = column_counter(column.key.get_ref(), seat_of(at));
            all.extend([
                Counter { value: counts.points, ..own("vp", "Points", 0, &[]) },
                own("markers", "Markers", counts.markers, &[settings.reserve_roll_markers]),
                own("men", "Dead men", counts.dead.men, &[]),
                own("waiting", "Units waiting", counts.waiting, &[]),
                own("officers", "Dead Officers", counts.dead.officers, &[]),
                own("sappers", "Dead Sappers", counts.dead_sappers, &[]),
                own("units", "Units in all", counts.units, &[]),
            ]);
        }
        all
    }

    fn prizes(&self, now: &Counts) -> Vec<Prize> {
        let prize = |name: &str, symbol, text: &str, fallen, by: Option<usize>| Prize {
            name: short(name),
            symbol,
            text: by.map_or(text, |column| self.column_name(column)).to_owned(),
            fallen,
            seat: by.map(seat_of),
        };
        let flags = self.roster.flags.iter().zip(&now.flags);
        let flags =
            flags.map(|(name, &by)| prize(name, Symbol::Objective, "flies", by.is_some(), by));
        let heroes =
            self.roster.heroes.iter().zip(&now.heroes).enumerate().map(|(at, (name, fate))| {
                let (text, by) = match (*fate, now.bowie) {
                    (Fate::Killed(by), _) => ("killed", by),
                    (_, Bowie::Found) if self.roster.patient == Some(at) => ("in bed", None),
                    _ if self.roster.patient == Some(at) && now.is_bowie_hidden() => {
                        ("hidden", None)
                    }
                    _ => ("lives", None),
                };
                prize(name, Symbol::Hero, text, *fate != Fate::Alive, by)
            });
        flags.chain(heroes).collect()
    }
}
