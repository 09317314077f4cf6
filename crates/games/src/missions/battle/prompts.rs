//! What a player is offered in the battle: the commonest thing first, and the rare ones folded.

use sandtable_engine::{Prompt, PromptKind};

use super::{Report, Setback};
use crate::missions::buttons::{self, Group, provided};
use crate::missions::pieces::Thing;
use crate::missions::situation::{Matter, Post, Situation};
use crate::missions::words::{count_of, inches};
use crate::missions::{Role, Umpire};

impl Umpire {
    /// The battle is the players' own affair, so every bot gives the default.
    pub(crate) fn ask_in_battle(&self, now: &Situation, role: Role) -> Prompt {
        let groups = self.battle_buttons(now, role);
        let (kind, default) = if now.waits_for(role) {
            (PromptKind::Agreement, buttons::first(&groups))
        } else {
            (PromptKind::Optional, Vec::new())
        };
        let text = self.question(now, role);
        let mut prompt = Prompt::new(text, kind, buttons::offers(groups), default);
        match now.matter() {
            Some(Matter::Shift(_)) => self.offer_shift(now, role, &mut prompt),
            None if now.battle.with_counters => self.offer_counters(now, role, &mut prompt),
            _ => {}
        }
        prompt
    }

    fn question(&self, now: &Situation, role: Role) -> String {
        let enemy = role.enemy();
        match now.matter() {
            Some(Matter::Test(_, setback)) => {
                format!("{}. Test your Force Morale, or spend a CoC die?", setback.text())
            }
            Some(Matter::SecondReport(report)) => format!(
                "The {enemy} has already reported “{}” for the {}. Is yours the same one?",
                report.setback.text(),
                report.side
            ),
            Some(Matter::Forfeit(_)) => {
                format!("The {enemy}'s Force Morale costs him a Jump-Off Point. Choose which.")
            }
            Some(Matter::Shift(_)) => {
                format!("Move one Jump-Off Point up to {}.", inches(self.settings.jump_off_move))
            }
            Some(Matter::Countdown(_)) => {
                "You have held out. Start the Final Countdown?".to_owned()
            }
            Some(Matter::Withdrawal(_)) => {
                format!("Withdraw, and give the {enemy} a minor victory?")
            }
            Some(Matter::Breakthrough(_)) => {
                "Has a unit reached the Defender's edge? That ends the game.".to_owned()
            }
            _ if now.active != role => format!("It is the {enemy}'s phase."),
            _ if now.battle.dice.is_none() => "Your phase. These dice may end the game.".to_owned(),
            _ => "Your phase. Play your dice, and report what happens.".to_owned(),
        }
    }

    pub(crate) fn battle_buttons(&self, now: &Situation, role: Role) -> Vec<Group> {
        if let Some(matter) = now.matter() {
            return vec![self.answers(now, role, matter)];
        }
        let yours = || provided(now.active == role, "It is not your phase.");
        let thrown = now.battle.dice.is_some();
        let end = yours().and(provided(thrown, "Throw your Command Dice first."));
        let throw = yours().and(provided(!thrown, "Your Command Dice are thrown already."));
        let last =
            if now.battle.turn_ends { "End the phase and the Turn" } else { "End the phase" };
        let phase = Group::open("phase", "Phase")
            .with_if(end, "end", last, Report::EndPhase)
            .with_if(throw, "throw", "Throw the Command Dice", Report::ThrowDice);
        let pressing = self.with_captures(Group::open("now", "Now"), now, Some(role));
        let pressing = self.with_countdown(pressing, now, role);
        let [attacker, defender] = Role::BOTH.map(setbacks);
        vec![phase, pressing, attacker, defender, self.purchases(now, role), self.more(now)]
    }

    fn with_countdown(&self, group: Group, now: &Situation, role: Role) -> Group {
        let length = count_of(now.forces[role.enemy()].morale, "phase");
        let text = format!("Start the Final Countdown ({length})");
        group.with_if(
            self.may_start_countdown(now, role),
            "countdown",
            text,
            Report::StartCountdown,
        )
    }

    fn more(&self, now: &Situation) -> Group {
        let used = now.battle.with_counters;
        let cleared = now.battle.counters.iter().all(|it| !matches!(it.post, Post::At(_)));
        let get_out = provided(!used, "The counters are out already.");
        let put_away = provided(used && cleared, "Take the counters off the table first.");
        let far = "Play with counters (if you have no table between you)";
        self.with_captures(Group::folded("more", "Captures and more"), now, None)
            .with_if(get_out, "counters", far, Report::UseCounters(true))
            .with_if(put_away, "no_counters", "Put the counters away", Report::UseCounters(false))
            .with("withdraw", "Withdraw", Report::ThinkOfWithdrawing)
    }

    /// The first of them is what a bot answers. There is always one, whatever has been edited.
    fn answers(&self, now: &Situation, role: Role, matter: Matter) -> Group {
        let group = Group::open("answer", "Your answer");
        let decline = |group: Group, text| group.with("no", text, Report::Decline);
        match matter {
            Matter::Test(_, setback) => group.with("test", "Test", Report::Test(setback)).with_if(
                self.may_spend_die(now, role),
                "skip",
                "Skip the test (for a CoC die)",
                Report::SkipTest(setback),
            ),
            Matter::SecondReport(report) => decline(group, "The same one (no second test)").with(
                "another",
                "Another one (test again)",
                Report::Another(report),
            ),
            Matter::Forfeit(_) if now.jump_offs(role.enemy()).next().is_some() => {
                now.jump_offs(role.enemy()).fold(group, |group, (nth, at)| {
                    let name = now.name_of(Thing::JumpOff(role.enemy(), nth));
                    let text = format!("{name} ({})", self.table.quarter(at));
                    group.with(&format!("point_{}", nth + 1), text, Report::Forfeit(nth))
                })
            }
            Matter::Forfeit(_) | Matter::NextPhase => decline(group, "He has none left"),
            Matter::Shift(_) => decline(group, "Keep the die"),
            Matter::Countdown(_) => self.with_countdown(decline(group, "Not yet"), now, role),
            Matter::Breakthrough(_) => decline(group, "Not yet").with(
                "breakthrough",
                "It is through",
                Report::Breakthrough,
            ),
            Matter::Withdrawal(_) => {
                decline(group, "Fight on").with("withdraw", "Withdraw", Report::Withdraw)
            }
        }
    }
}

fn setbacks(side: Role) -> Group {
    let group = Group::folded(&format!("setback_{}", side.key()), &format!("{side} setback"));
    Setback::reported().fold(group, |group, setback| {
        group.with(setback.key(), setback.text(), Report::Setback(side, setback))
    })
}
