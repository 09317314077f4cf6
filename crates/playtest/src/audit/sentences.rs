//! Which of a study's findings are firm, in a few sentences.

use itertools::Itertools;
use sandtable_engine::{About, Seat, Term};
use sandtable_text::words::{
    capital, counted, counted_as, figure, in_a_list, listed, percent, points,
};

use super::{Probe, Results, Tally, Verdict};
use crate::findings::{finding, warning};
use crate::results::{seat_bits, side_bits};
use crate::study::OtherBots;
use crate::{Run, Sentence};

fn quoted(term: &Term) -> String {
    format!("“{}”", term.text)
}

impl<'a> Results<'a> {
    pub(super) fn sentences(&self, is_partial: bool) -> Vec<Sentence> {
        if self.findings.games() == 0 {
            return vec![finding("No game was played to its end.".to_owned())];
        }
        let others = [self.bots(), self.seats(), self.numbers(), self.blunders()];
        let rest = [self.skill(), self.idle_rules(), self.slight_actions(), self.idle_numbers()];
        let rest = rest.into_iter().flatten().map(finding);
        [finding(self.lead(is_partial))]
            .into_iter()
            .chain(others.into_iter().flatten())
            .chain(rest)
            .collect()
    }

    /// The run that bans are tried on.
    fn run(&self) -> &Run {
        &self.findings.runs[self.findings.runs.len() - 1]
    }

    pub(super) fn about(&self) -> &About {
        self.run().version.about()
    }

    /// Each ban's side and action.
    pub(super) fn bans(&self) -> impl Iterator<Item = (usize, &'a Term, &Tally<'a>)> + Clone {
        self.tallies.iter().filter_map(|it| match it.probe {
            Probe::Ban { side, action } => Some((*side, action, it)),
            _ => None,
        })
    }

    pub(super) fn pairings(&self) -> impl Iterator<Item = (&'a OtherBots, &Tally<'a>)> + Clone {
        self.tallies.iter().filter_map(|it| match it.probe {
            Probe::Bots(other) => Some((other, it)),
            _ => None,
        })
    }

    /// Each house number's name, with its other values; those that move the headline most first.
    pub(super) fn house_numbers(&self) -> Vec<(&'a str, Vec<(&'a str, &Tally<'a>)>)> {
        let each = self.tallies.iter().filter_map(|it| match it.probe {
            Probe::Number(setting) => Some((&*setting.name, (&*setting.value, it))),
            _ => None,
        });
        let each = each.chunk_by(|it| it.0);
        let mut numbers = Vec::from_iter(
            each.into_iter().map(|(name, all)| (name, all.map(|it| it.1).collect_vec())),
        );
        let size = |all: &[(&str, &Tally)]| {
            all.iter().map(|it| it.1.shifts.mean().abs()).fold(0.0, f64::max)
        };
        let rank = |all: &[(&str, &Tally)]| all.iter().map(|it| it.1.verdict).min();
        numbers.sort_by(|a, b| rank(&a.1).cmp(&rank(&b.1)).then(size(&b.1).total_cmp(&size(&a.1))));
        numbers
    }

    /// The house numbers that the headline rests on.
    pub(super) fn decisive(&self) -> Vec<&'a str> {
        let numbers = self.house_numbers().into_iter();
        numbers
            .filter(|it| it.1.iter().any(|it| it.1.verdict == Verdict::Moves))
            .map(|it| it.0)
            .collect()
    }

    pub(super) fn is_firm(&self) -> bool {
        ![Verdict::Moves, Verdict::Helps, Verdict::Scores].into_iter().any(|it| self.any(it))
    }

    fn lead(&self, is_partial: bool) -> String {
        let (claim, decisive) = (&self.claim, self.decisive().len());
        let (found, span) = (claim.show(claim.found.mean), claim.span(claim.found));
        let headline =
            format!("{} is {found} ({span}, allowing for luck).", capital(&claim.name()));
        let doubts = [
            self.pairings()
                .any(|it| it.1.verdict == Verdict::Moves)
                .then(|| "depends on the bots' styles".to_owned()),
            (decisive > 0).then(|| {
                format!("rests on {}", counted_as(decisive, "house number", "house numbers"))
            }),
            (self.any(Verdict::Helps) || self.any(Verdict::Scores))
                .then(|| "comes from bots that blunder".to_owned()),
        ];
        let doubts = Vec::from_iter(doubts.into_iter().flatten());
        let tests = self.tallies.iter().filter(|it| !matches!(it.probe, Probe::Ban { .. }));
        let unclear = tests.clone().filter(|it| it.verdict == Verdict::Unclear).count();
        let (tried, most) =
            (tests.filter(|it| it.games() > 0).count(), claim.measure.amount(claim.tolerance));
        headline
            + &match () {
                () if !doubts.is_empty() => {
                    format!(" That is not firm: it {}.", in_a_list(&doubts))
                }
                () if is_partial => " Nothing that has been tried so far shakes it.".to_owned(),
                () if tried == 0 => {
                    " There is no other style of bot, and no house number, to try it with."
                        .to_owned()
                }
                () if unclear == 0 => {
                    format!(" That is firm: nothing that was tried moves it by more than {most}.")
                }
                () => format!(
                    " Nothing that was tried clearly shakes it, though {unclear} of the {tried} trials could hide a \
                 move of over {most}. More games would tell."
                ),
            }
    }

    fn bots(&self) -> Option<Sentence> {
        let even = self.pairings().filter(|it| !it.0.is_uneven && it.1.games() > 0);
        let moved = even.clone().filter(|it| it.1.verdict == Verdict::Moves);
        let by_mean =
            |a: &(_, &Tally), b: &(_, &Tally)| a.1.values.mean().total_cmp(&b.1.values.mean());
        let told = |(other, it): (&OtherBots, &Tally)| {
            format!("{} with {}", self.claim.show(it.values.mean()), other.in_words())
        };
        let (all, count) = (even.clone().count(), moved.clone().count());
        let pairings = counted_as(all, "other pairing", "other pairings");
        if let Some((low, high)) = moved.minmax_by(by_mean).into_option() {
            let ends = [told(low), told(high)].into_iter().dedup().join(", and ");
            return Some(warning(format!(
                "The headline depends on how the game is played: it is {ends}. It moves with {count} of \
                 {pairings} of bots, so try it with people."
            )));
        }
        let (low, high) = even.minmax_by(by_mean).into_option()?;
        let ends = [told(low), told(high)].into_iter().dedup().join(", and ");
        Some(finding(format!(
            "No other style clearly moves it, in {pairings} of bots: it is {ends}."
        )))
    }

    /// Whether another of some rival seats is the best, when other bots play.
    fn seats(&self) -> Option<Sentence> {
        let run = &self.findings.runs[0];
        let about = run.version.about();
        let name = |seat: Seat| &about.seats[seat.index()].name;
        let rivalries = run.seats.rivalries(about).into_iter();
        let is_within =
            |seats: [Seat; 2]| seats.iter().map(|it| about.seats[it.index()].side).all_equal();
        let rivalry =
            rivalries.into_iter().find(|it| it.is_uneven && is_within([it.best, it.worst]))?;
        let even = self.pairings().filter(|it| !it.0.is_uneven && it.1.games() > 0);
        let (looks, best) = (even.clone().count() * rivalry.seats.len(), rivalry.best);
        let mut upsets = even.cartesian_product(&rivalry.seats);
        let Some(((other, tally), &seat)) =
            upsets.find(|((_, it), seat)| it.has_beating([**seat, best], looks))
        else {
            return (looks > 0).then(|| {
                finding(format!(
                    "The best seat is {}, and with no other bots is another clearly better.",
                    name(best)
                ))
            });
        };
        let [theirs, his] =
            [seat, best].map(|it| percent(tally.share_of(seat_bits([it].into_iter()))));
        Some(warning(format!(
            "The best seat changes with the bots. It is {} here, but with {}, {} wins {theirs} of games and {0} {his}.",
            name(best),
            other.in_words(),
            name(seat),
        )))
    }

    fn numbers(&self) -> Option<Sentence> {
        let (numbers, decisive) = (self.house_numbers(), self.decisive().len());
        let told = |(name, values): &(&str, Vec<(&str, &Tally)>)| {
            let values = values.iter().filter(|it| it.1.games() > 0);
            let mut values = values
                .map(|(value, it)| format!("{} at {value}", self.claim.show(it.values.mean())));
            let usual = self.run().version.value_of(name).unwrap_or_default();
            format!("{name}={usual} ({})", values.join(", "))
        };
        let tried = numbers.iter().filter(|it| it.1.iter().any(|it| it.1.games() > 0)).count();
        match decisive {
            0 => (tried > 0).then(|| {
                let numbers = counted_as(tried, "house number", "house numbers");
                finding(format!("Of {numbers} moved by a quarter each way, none clearly moves it."))
            }),
            _ => Some(warning(format!(
                "The headline rests on {}. A house number comes from no source, so settle {} first.",
                listed(numbers[..decisive].iter().map(told), 5),
                if decisive == 1 { "this" } else { "these" },
            ))),
        }
    }

    fn blunders(&self) -> Option<Sentence> {
        let told = |(side, action, it): (usize, &Term, &Tally)| {
            let gain = match it.verdict {
                Verdict::Helps => format!("{} more games in 100", points(it.change_in_wins().mean)),
                Verdict::Scores => {
                    format!("{} more points a game", figure(it.change_in_lead().mean))
                }
                _ => return None,
            };
            Some(format!("{} without {} ({gain})", self.about().sides[side].name, quoted(action)))
        };
        let (helped, tried) = (
            listed(self.bans().filter_map(told), 6),
            self.bans().filter(|it| it.2.games() > 0).count(),
        );
        if helped.is_empty() {
            let bans = counted_as(tried, "ban", "bans");
            return (tried > 0).then(|| {
                finding(format!("No action was found that a side does better without, in {bans}."))
            });
        }
        Some(warning(format!(
            "The bots do better for a ban: {helped}. Either that is a trap for a player, or they use it badly; so \
             trust no finding about it."
        )))
    }

    /// What an expert makes of the usual bot.
    fn skill(&self) -> Option<String> {
        let usual = self.run().version.bots();
        let told = |(other, it): (&OtherBots, &Tally)| {
            let changed = other.bots.iter().zip(&usual).positions(|(now, usual)| now != usual);
            let side = changed.exactly_one().ok().filter(|_| other.is_uneven && it.games() > 0)?;
            let share = percent(it.share_of(side_bits(self.about(), side)));
            Some(format!("{} won {share} of {}", other.bots[side], counted(it.games(), "game")))
        };
        let told = listed(self.pairings().filter_map(told), 4);
        (!told.is_empty()).then(|| format!("Against the usual bots, {told}."))
    }

    /// The verdicts of an action's bans, for each action.
    fn actions(&self) -> impl Iterator<Item = (&Term, Vec<&Tally<'a>>)> {
        let tallies =
            |action| Vec::from_iter(self.bans().filter(|it| it.1 == action).map(|it| it.2));
        self.about().actions.iter().map(move |it| (it, tallies(it))).filter(|it| !it.1.is_empty())
    }

    /// The key and the words of each action that changed no game, and each rule that never came up.
    pub(super) fn unused(&self) -> Vec<Term> {
        let actions = self.actions().filter(|it| it.1.iter().all(|it| it.verdict == Verdict::Same));
        let rules = self.run().rules().filter(|it| it.1.times == 0 && self.findings.games() > 0);
        let rules = rules.map(|(rule, _)| Term::new(&rule.key, &rule.text));
        actions.map(|it| it.0.clone()).chain(rules).unique_by(|it| it.key.clone()).collect()
    }

    fn idle_rules(&self) -> Option<String> {
        let unused = listed(self.unused().iter().map(quoted), 12);
        (!unused.is_empty()).then(|| {
            format!("These had no part in any game, so they may be useless, or beyond the bots: {unused}.")
        })
    }

    /// The actions that are taken, and that no side is clearly worse without.
    pub(super) fn slight(&self) -> impl Iterator<Item = (&Term, f64)> {
        self.actions().filter_map(|(action, tallies)| {
            let best = tallies.iter().map(|it| it.verdict).min();
            let most = tallies.iter().map(|it| -it.change_in_wins().ci95[0]).fold(0.0, f64::max);
            (best == Some(Verdict::Unclear)).then_some((action, most))
        })
    }

    fn slight_actions(&self) -> Option<String> {
        let most = self.slight().map(|it| it.1).reduce(f64::max)?;
        Some(format!(
            "No side is clearly worse off without {}. A worth of up to {} games in 100 could be missed.",
            listed(self.slight().map(|it| quoted(it.0)), 12),
            points(most),
        ))
    }

    fn idle_numbers(&self) -> Option<String> {
        let numbers = self.house_numbers().into_iter();
        let idle = numbers.filter(|it| it.1.iter().all(|it| it.1.verdict == Verdict::Same));
        let idle = listed(idle.map(|it| it.0.to_owned()), 8);
        (!idle.is_empty()).then(|| format!("No game changed at all with other values of {idle}."))
    }
}
