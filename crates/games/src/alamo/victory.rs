//! Flags, the end of the game, and who has won.

use std::cmp::Reverse;

use sandtable_engine::{Context, Outcome, Seat, Weight};

use super::Alamo;
use super::about::{Rule, counted};
use super::battle::{Battle, MEXICAN, Stand, TEXIAN};

/// In the order of [`Verdict`].
pub(super) const OUTCOMES: [(&str, &str); 4] = [
    ("texian_defeat", "the Alamo falls too cheaply"),
    ("texian_minor", "Texian minor victory"),
    ("texian_major", "Texian major victory"),
    ("assault_failed", "the assault stalls, at little cost"),
];

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    TexianDefeat,
    TexianMinor,
    TexianMajor,
    AssaultFailed,
}

impl Alamo {
    pub(super) fn take_flags(&self, battle: &mut Battle, cx: &mut Context) {
        for (index, flag) in self.map.flags.iter().enumerate() {
            let at_it = |side| self.men_beside(battle, side, flag.spot, self.settings.flag_reach);
            if battle.flags[index].is_some() || at_it(TEXIAN).next().is_some() {
                continue;
            }
            let Some(seat) = self.strongest_column(battle, &at_it(MEXICAN).collect::<Vec<_>>())
            else {
                continue;
            };
            (battle.flags[index], battle.quiet_turns) = (Some(seat), 0);
            if let Some(column) = self.forces.column_of(seat) {
                battle.columns[column].points += self.settings.flag_points;
            }
            cx.note(Rule::FlagFalls.id(), seat, self.map.ground.point(flag.spot));
            cx.tell(Weight::Headline, || {
                format!("{} captures {}.", self.seat_name(seat), flag.name)
            });
        }
    }

    /// Whether every flag has fallen and no Hero lives.
    pub(super) fn has_fallen(&self, battle: &Battle) -> bool {
        let heroes = &battle.figures[..self.forces.heroes.len()];
        battle.flags.iter().all(Option::is_some)
            && heroes.iter().all(|hero| hero.stand == Stand::Dead)
    }

    pub(super) fn result(&self, battle: &Battle) -> Outcome {
        let (markers, fallen) = (battle.markers(), self.has_fallen(battle));
        let verdict = match markers {
            _ if markers >= self.settings.major_victory => Verdict::TexianMajor,
            _ if markers >= self.settings.minor_victory => Verdict::TexianMinor,
            _ if fallen => Verdict::TexianDefeat,
            _ => Verdict::AssaultFailed,
        };
        let best = self.best_columns(battle);
        let texians_win = matches!(verdict, Verdict::TexianMinor | Verdict::TexianMajor);
        let sectors = (0..self.forces.sectors.len() as u8).map(Seat).filter(|_| texians_win);
        let mut points = vec![0; self.forces.sectors.len()];
        points.extend(battle.columns.iter().map(|column| column.points));
        let text = self.verdict_in_words(battle, verdict, fallen, &best);
        Outcome { kind: verdict as usize, text, winners: sectors.chain(best).collect(), points }
    }

    /// The columns with most points; of those, the ones with fewest markers.
    fn best_columns(&self, battle: &Battle) -> Vec<Seat> {
        let score = |column: usize| {
            (battle.columns[column].points, Reverse(battle.columns[column].markers))
        };
        let columns = 0..battle.columns.len();
        let best = columns.clone().map(score).max();
        columns
            .filter(|&column| Some(score(column)) == best)
            .map(|column| self.forces.seat_of(column))
            .collect()
    }

    fn verdict_in_words(
        &self,
        battle: &Battle,
        verdict: Verdict,
        fallen: bool,
        best: &[Seat],
    ) -> String {
        let end = if fallen { "The Alamo falls" } else { "The assault is called off" };
        let meaning = match verdict {
            Verdict::TexianMajor => "a Texian major victory",
            Verdict::TexianMinor => "a Texian minor victory",
            Verdict::TexianDefeat | Verdict::AssaultFailed => "too few for a Texian victory",
        };
        let names: Vec<_> = best.iter().map(|&seat| self.seat_name(seat)).collect();
        let points = battle.columns.iter().map(|column| column.points).max().unwrap_or(0);
        let level = battle.columns.iter().filter(|column| column.points == points).count();
        let tie_break = if level > best.len() {
            " and the fewest markers of those who have as many"
        } else {
            ""
        };
        format!(
            "{end} on turn {}, at a cost of {}: {meaning}. Among the columns, {} {} with {points} point{}{tie_break}.",
            battle.turn,
            counted(battle.markers(), "marker", "markers"),
            names.join(" and "),
            if names.len() == 1 { "wins" } else { "share the win" },
            if points == 1 { "" } else { "s" },
        )
    }
}
