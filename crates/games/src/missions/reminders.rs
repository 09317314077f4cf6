//! The briefing, and the rules that players would otherwise look up, with this game's numbers.

use sandtable_engine::scene::Notice;

use super::scene::notice;
use super::situation::Situation;
use super::words::{count_of, inches, sixes_or_more};
use super::{Role, Umpire};

impl Umpire {
    pub(super) fn reminders(&self, now: &Situation) -> Vec<Notice> {
        let mission = self.mission(now);
        let support = Role::BOTH.into_iter().filter_map(|role| {
            Some(format!("The {role} may take {}.", mission.forces[role].support.as_ref()?))
        });
        let notices = [
            (&*mission.name, vec![mission.briefing.clone(), self.ground_in_words(now)]),
            ("Support", support.collect()),
            ("How to win", self.ways_to_win(now)),
            ("How the Countdown runs", self.countdown_rules(now)),
            ("Reading the dice", self.dice_rules()),
            ("Chain of Command", self.chain_of_command_rules()),
            ("Low Force Morale", self.morale_rules()),
        ];
        let notices = notices.iter().filter(|(_, lines)| !lines.is_empty());
        notices.map(|(title, lines)| notice(title, lines)).collect()
    }

    fn ways_to_win(&self, now: &Situation) -> Vec<String> {
        let mission = self.mission(now);
        let [major, minor] =
            [self.settings.major_points, self.settings.minor_points].map(|n| count_of(n, "point"));
        let mut lines =
            vec![format!("Break the enemy's Force Morale, or make him withdraw: {minor}.")];
        if mission.breakthrough {
            lines.push(format!("The Attacker gets a unit to the Defender's edge: {major}."));
        }
        if !mission.countdown.is_empty() {
            lines.push(match mission.objectives.count {
                0 => format!("The Defender lasts until the 6s end the game: {major}."),
                1 => format!("Hold the objective when the 6s end the game: {major}."),
                _ => format!(
                    "When the 6s end the game, the Attacker wins if he holds any objective, and \
                     the Defender if not: {major}."
                ),
            });
        }
        for rule in &mission.countdown {
            let [own, other] = [rule.side, rule.side.enemy()].map(|role| rule.when.in_words(role));
            let shared =
                own == other && mission.conditions(rule.side.enemy()).any(|it| it == rule.when);
            let who = if shared { "Either side".to_owned() } else { format!("The {}", rule.side) };
            lines.push(format!("{who} {own}."));
        }
        lines.dedup();
        lines
    }

    fn countdown_rules(&self, now: &Situation) -> Vec<String> {
        if self.mission(now).countdown.is_empty() {
            return Vec::new();
        }
        let [countdown, sudden] =
            [self.settings.countdown_sixes, self.settings.sudden_death_sixes].map(sixes_or_more);
        vec![
            "It lasts as many phases as the Force Morale of its starter's opponent.".to_owned(),
            format!("While it runs, {countdown} on the Command Dice end the game."),
            format!("If it runs out, Sudden Death follows, and {sudden} end the game."),
        ]
    }

    fn dice_rules(&self) -> Vec<String> {
        let sixes = [
            (self.settings.sixes_to_go_again, "the same side goes again"),
            (self.settings.sixes_for_enemy_point, "the opponent gains a CoC point"),
            (self.settings.sixes_to_end_turn, "the Turn ends after this phase"),
            (self.settings.sixes_for_event, "look up a random event"),
        ];
        let faces = "A 1 activates a team, a 2 a section, a 3 a junior leader and a 4 a senior \
                     leader. Each 5 is a CoC point.";
        let sixes =
            sixes.map(|(needed, effect)| format!("With {}, {effect}.", sixes_or_more(needed)));
        [faces.to_owned()].into_iter().chain(sixes).collect()
    }

    fn chain_of_command_rules(&self) -> Vec<String> {
        let settings = &self.settings;
        let [shift, deploy, block] =
            [settings.jump_off_move, settings.deploy_reach, settings.block_distance].map(inches);
        vec![
            format!(
                "A CoC die is {}. It buys an interrupt, an ambush, the end of the Turn, a skipped \
                 Force Morale test, or a move of {shift} for a Jump-Off Point.",
                count_of(settings.points_per_die, "point")
            ),
            format!(
                "Troops deploy within {deploy} of a Jump-Off Point. An enemy within {block} blocks \
                 it, and one in contact captures it."
            ),
        ]
    }

    fn morale_rules(&self) -> Vec<String> {
        let [one, two, three] = self.settings.dice_lost_at;
        vec![
            format!(
                "A side has one Command Die fewer at {one}, two at {two}, and three at {three}."
            ),
            format!("At {} it loses a Jump-Off Point.", self.settings.jump_off_lost_at),
            "At 0 it has lost the game.".to_owned(),
        ]
    }
}
