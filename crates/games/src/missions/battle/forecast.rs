//! The chance that the 6s end the game soon, from the odds of the Command Dice.

use sandtable_engine::{Basis, CERTAIN, Chance, Roll, Rulebook};

use crate::missions::role::Each;
use crate::missions::scenario::Settings;
use crate::missions::situation::{Clock, Situation};
use crate::missions::{Role, Umpire};

/// Which field of `command_dice` counts the 6s.
const SIXES: usize = 1;

/// How one throw may go, in parts of [`CERTAIN`]. In what is left, play passes.
#[derive(Clone, Copy)]
struct Chances {
    ends: i64,
    again: i64,
}

pub(crate) struct Forecast {
    /// For one Command Die and upward: in the Final Countdown, and in Sudden Death.
    throws: Vec<[Chances; 2]>,
    basis: Basis,
}

impl Forecast {
    pub(crate) fn new(settings: &Settings, command_dice: Roll, rules: &Rulebook) -> Self {
        let most = settings.dice.attacker.max(settings.dice.defender);
        let odds: Vec<_> = (1..=most).map(|dice| rules.odds(command_dice, &[dice])).collect();
        let throws = odds.iter().map(|odds| {
            [settings.countdown_sixes, settings.sudden_death_sixes].map(|fatal| Chances {
                ends: odds.chance(SIXES, |sixes| sixes >= fatal).parts(),
                again: odds
                    .chance(SIXES, |n| (settings.sixes_to_play_on()..fatal).contains(&n))
                    .parts(),
            })
        });
        let basis = odds.iter().map(|odds| odds.basis()).max().unwrap_or_default();
        Self { throws: throws.collect(), basis }
    }
}

impl Umpire {
    /// For each throw to come, the chance that the game is over by then.
    /// It follows who would have each phase, with the dice that each side has now.
    pub(super) fn chances_of_ending(&self, now: &Situation) -> impl Iterator<Item = Chance> {
        let (first, mut clock) = match now.battle.dice {
            Some(_) => (self.next_to_play(now), now.battle.clock.next()),
            None => (now.active, now.battle.clock),
        };
        // Twice the digits, so that rounding does not build up from phase to phase.
        let (mut playing, mut over) = (Each::<i64>::default(), 0);
        playing[first] = CERTAIN * CERTAIN;
        std::iter::repeat_with(move || {
            let mut next = Each::<i64>::default();
            for role in Role::BOTH {
                let throw = &self.forecast.throws[self.command_dice(now, role) as usize - 1];
                let Chances { ends, again } = throw[usize::from(clock == Clock::SuddenDeath)];
                let [ends, again] = [ends, again].map(|chance| playing[role] * chance / CERTAIN);
                over += ends;
                next[role] += again;
                next[role.enemy()] += (playing[role] - ends - again).max(0);
            }
            (playing, clock) = (next, clock.next());
            Chance::new((over / CERTAIN).min(CERTAIN), self.forecast.basis)
        })
    }
}
