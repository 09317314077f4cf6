//! Who may start the Final Countdown, how it runs, and Sudden Death.

use sandtable_engine::{Context, Refusal, Weight, refuse};

use crate::missions::scenario::When;
use crate::missions::situation::{Clock, Matter, Situation};
use crate::missions::words::{count_of, sixes_or_more};
use crate::missions::{Role, Umpire};

impl Clock {
    /// Where it stands in the next phase.
    pub(super) fn next(self) -> Self {
        match self {
            Self::Stopped => Self::Stopped,
            Self::Called(length) => Self::Countdown(length),
            Self::Countdown(..=1) | Self::SuddenDeath => Self::SuddenDeath,
            Self::Countdown(left) => Self::Countdown(left - 1),
        }
    }
}

impl When {
    /// The rest of a sentence that begins with the side.
    pub(crate) fn in_words(self, role: Role) -> String {
        let when = match self {
            Self::ObjectiveCaptured => "once the Attacker has captured an objective".to_owned(),
            Self::HoldsObjective => "while he holds an objective".to_owned(),
            Self::HoldsAtEndOfTurn(turn) => {
                format!("if he holds an objective when Turn {turn} ends")
            }
            Self::EnemyHasLostADie => {
                format!("once Force Morale has cost the {} a Command Die", role.enemy())
            }
            Self::ClosesTurns(turns) => {
                return format!(
                    "must close the Turn with each full CoC die, and starts the Final Countdown \
                     by closing {}",
                    count_of(turns, "Turn")
                );
            }
        };
        format!("may start the Final Countdown {when}")
    }
}

impl Umpire {
    pub(super) fn may_start_countdown(&self, now: &Situation, role: Role) -> Result<(), Refusal> {
        if now.battle.clock != Clock::Stopped {
            refuse!("The Final Countdown has been started already.");
        }
        let is_met = |when| match when {
            When::ObjectiveCaptured => now.objectives.iter().any(|it| it.changed_hands),
            When::HoldsObjective => now.holds_an_objective(role),
            When::HoldsAtEndOfTurn(_) => now.forces[role].held_in_time,
            When::EnemyHasLostADie => self.dice_lost(now, role.enemy()) > 0,
            When::ClosesTurns(_) => false,
        };
        let mission = self.mission(now);
        match mission.conditions(role).next() {
            _ if mission.conditions(role).any(is_met) => Ok(()),
            Some(when) => refuse!("The {role} {}.", when.in_words(role)),
            None => refuse!("In this mission the {role} cannot start a Final Countdown."),
        }
    }

    /// At a Turn's end, gives the Countdown to a side that has held out for it, and offers it.
    pub(super) fn note_who_held_out(&self, now: &mut Situation) {
        let due = When::HoldsAtEndOfTurn(now.battle.turn);
        for role in Role::BOTH {
            if now.holds_an_objective(role)
                && self.mission(now).conditions(role).any(|it| it == due)
            {
                now.forces[role].held_in_time = true;
                now.battle.matters.push_back(Matter::Countdown(role));
            }
        }
    }

    /// How many more Turns the side must close, while its mission makes it close them.
    pub(super) fn turns_to_close(&self, now: &Situation, role: Role) -> Option<u32> {
        let left = self.mission(now).conditions(role).find_map(|when| match when {
            When::ClosesTurns(turns) => Some(turns.saturating_sub(now.forces[role].turns_closed)),
            _ => None,
        });
        left.filter(|_| now.battle.clock == Clock::Stopped)
    }

    /// Spends a die that must close the Turn. A second is kept for the next phase.
    pub(super) fn compel(&self, now: &mut Situation, cx: &mut Context) {
        let due =
            |&role: &Role| self.has_die(now, role) && self.turns_to_close(now, role).is_some();
        if let (None, Some(role)) = (now.battle.closed_by, Role::BOTH.into_iter().find(due)) {
            self.spend_die(now, role);
            (now.battle.turn_ends, now.battle.closed_by) = (true, Some(role));
            cx.tell(Weight::Headline, || {
                format!("The {role} has a full CoC die, which closes the Turn after this phase.")
            });
        }
    }

    pub(super) fn count_closed_turn(&self, now: &mut Situation, role: Role, cx: &mut Context) {
        now.forces[role].turns_closed = now.forces[role].turns_closed.saturating_add(1);
        if self.turns_to_close(now, role) == Some(0) {
            start_countdown(now, role, cx);
        }
    }

    /// Moves the clock on from one phase to the next.
    pub(super) fn tick(&self, now: &mut Situation, cx: &mut Context) {
        let before = now.battle.clock;
        now.battle.clock = before.next();
        if before != Clock::SuddenDeath && now.battle.clock == Clock::SuddenDeath {
            let sixes = sixes_or_more(self.settings.sudden_death_sixes);
            cx.tell(Weight::Headline, || {
                format!("The Countdown has run out. Sudden Death: {sixes} end the game.")
            });
        }
    }
}

pub(super) fn start_countdown(now: &mut Situation, role: Role, cx: &mut Context) {
    let length = now.forces[role.enemy()].morale;
    now.battle.clock = Clock::Called(length);
    cx.tell(Weight::Headline, || {
        let length = count_of(length, "phase");
        format!("The {role} starts the Final Countdown: {length}, beginning with the next.")
    });
}
