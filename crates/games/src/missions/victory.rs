//! The result, and what it is worth in a series.

use sandtable_engine::{Context, Outcome, Weight};

use super::situation::{End, Situation, Victory};
use super::words::count_of;
use super::{Role, Umpire};

pub(super) const OUTCOMES: [(&str, &str); 5] = [
    ("attacker_major", "a major victory for the Attacker"),
    ("attacker_minor", "a minor victory for the Attacker"),
    ("defender_major", "a major victory for the Defender"),
    ("defender_minor", "a minor victory for the Defender"),
    ("deployed", "the Jump-Off Points are placed, where a playtest stops"),
];

impl Situation {
    pub(super) fn close(&mut self, end: End) {
        self.end = Some(end);
        self.battle.matters.clear();
    }
}

impl Umpire {
    pub(super) fn finish(&self, now: &mut Situation, end: End, cx: &mut Context) {
        now.close(end);
        cx.tell(Weight::Headline, || self.result(now, end).text);
    }

    pub(super) fn result(&self, now: &Situation, end: End) -> Outcome {
        let mut points = vec![0; Role::BOTH.len()];
        let End::Won(winner, victory) = end else {
            let text = "Both sides are deployed. A playtest fights no battle, so nobody wins.";
            let kind = OUTCOMES.len() - 1;
            return Outcome { kind, text: text.to_owned(), winners: Vec::new(), points };
        };
        let loser = winner.enemy();
        let (major, why) = match (victory, now.objectives.len()) {
            (Victory::Time, 0) => (true, format!("The {loser} has run out of time")),
            (Victory::Time, 1) => (true, format!("The {winner} holds the objective at the end")),
            (Victory::Time, _) => {
                let held = now.objectives.iter().filter(|it| it.holder == winner).count();
                (true, format!("The {winner} holds {} at the end", count_of(held, "objective")))
            }
            (Victory::Breakthrough, _) => (true, format!("A unit has reached the {loser}'s edge")),
            (Victory::Morale, _) => (false, format!("The {loser}'s Force Morale is gone")),
            (Victory::Withdrawal, _) => (false, format!("The {loser} withdraws")),
        };
        let worth = if major { self.settings.major_points } else { self.settings.minor_points };
        points[winner as usize] = worth;
        let kind = 2 * winner as usize + usize::from(!major);
        let text = format!("{why}: {}, worth {}.", OUTCOMES[kind].1, count_of(worth, "point"));
        Outcome { kind, text, winners: vec![winner.seat()], points }
    }
}
