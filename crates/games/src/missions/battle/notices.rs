//! What stands beside the table in the battle: the Command Dice and the clocks.

use sandtable_engine::scene::Notice;

use crate::missions::scene::notice;
use crate::missions::situation::{Clock, Situation};
use crate::missions::words::{count_of, sixes_or_more};
use crate::missions::{Role, Umpire};

/// What the faces from 1 up activate.
const ACTIVATIONS: [&str; 4] = ["team", "section", "junior leader", "senior leader"];

/// The chance of an ending is shown within each of these numbers of phases.
const HORIZONS: [usize; 3] = [2, 4, 8];

impl Umpire {
    pub(crate) fn battle_notices(&self, now: &Situation) -> Vec<Notice> {
        let clock = self.countdown_notice(now);
        let mut lesser =
            Role::BOTH.map(|role| self.pressure_notice(now, role)).into_iter().flatten();
        let second = clock.or_else(|| lesser.next());
        let prominent = self.dice_notice(now).into_iter().chain(second);
        prominent.map(|notice| Notice { prominent: true, ..notice }).chain(lesser).collect()
    }

    fn dice_notice(&self, now: &Situation) -> Option<Notice> {
        let dice = now.battle.dice.as_ref()?;
        let title = format!("{}'s Command Dice", now.active);
        let lines = if now.end.is_some() { Vec::new() } else { self.dice_in_words(now) };
        let text = notice(&title, &[lines.join(" ")]);
        Some(Notice { dice: dice.faces.clone(), seat: Some(now.active.seat()), ..text })
    }

    /// What this phase's dice do, in short sentences.
    pub(super) fn dice_in_words(&self, now: &Situation) -> Vec<String> {
        let (Some(dice), role) = (&now.battle.dice, now.active) else { return Vec::new() };
        let activated = (1..).zip(ACTIVATIONS).filter_map(|(face, what)| {
            let count = dice.faces.iter().filter(|&&shown| shown == face).count();
            (count > 0).then(|| count_of(count, what))
        });
        let activated = activated.collect::<Vec<_>>().join(", ");
        let sixes = |needed| dice.sixes >= needed;
        let sentences = [
            // Real dice may be entered as a result alone, and then there are no faces to read.
            (activated.is_empty() && !dice.faces.is_empty(), "No activations.".to_owned()),
            (!activated.is_empty(), format!("Activates {activated}.")),
            (dice.fives > 0, format!("+{}.", count_of(dice.fives, "CoC point"))),
            (
                sixes(self.settings.sixes_for_enemy_point),
                format!("+1 CoC point to the {}.", role.enemy()),
            ),
            (sixes(self.settings.sixes_for_event), "Look up a random event.".to_owned()),
            (now.battle.turn_ends, "The Turn ends after this phase.".to_owned()),
            (self.next_to_play(now) == role, format!("The {role} goes again.")),
        ];
        sentences.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
    }

    fn countdown_notice(&self, now: &Situation) -> Option<Notice> {
        let clock = now.battle.clock;
        let (title, left) = match clock {
            _ if now.end.is_some() => return None,
            Clock::Stopped => return None,
            Clock::Called(length) => ("Final Countdown, from the next phase".to_owned(), length),
            Clock::Countdown(left) => {
                (format!("Final Countdown: {}", count_of(left, "phase")), left)
            }
            Clock::SuddenDeath => ("Sudden Death".to_owned(), 0),
        };
        let (which, coming) = match now.battle.dice {
            Some(_) => ("next", clock.next()),
            None => ("this", clock),
        };
        let chances: Vec<_> = self.chances_of_ending(now).take(HORIZONS[2]).collect();
        let sixes = sixes_or_more(self.sixes_to_end_game(coming)?);
        let [near, middle, far] = HORIZONS.map(|n| format!("{:.1} within {n}", chances[n - 1]));
        let lines = [
            format!("{:.1} that the game ends {which} phase ({sixes}).", chances[0]),
            format!("{near} phases, {middle}, {far}."),
            format!("The {} would win.", now.leader()),
        ];
        let pips = (0..left).step_by(6).map(|shown| (left - shown).min(6) as u8);
        Some(Notice { dice: pips.collect(), ..notice(&title, &lines) })
    }

    /// The Ticking Clock that runs against a side, or the Turns that it has yet to close.
    fn pressure_notice(&self, now: &Situation, role: Role) -> Option<Notice> {
        let lost: Vec<_> = now.ticking_against(role).map(|it| now.mention(it)).collect();
        let (title, text) = match self.turns_to_close(now, role) {
            _ if now.end.is_some() => return None,
            _ if !lost.is_empty() => {
                let lost = lost.join(" and ");
                ("Ticking Clock", format!("At every Turn's end the {role} tests for {lost}."))
            }
            Some(turns) => {
                let turns = count_of(turns, "more Turn");
                ("Before the Countdown", format!("The {role}'s CoC dice must close {turns}."))
            }
            None => return None,
        };
        Some(Notice { seat: Some(role.seat()), ..notice(title, &[text]) })
    }
}
