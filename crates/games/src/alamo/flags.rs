//! Taking flags, and how the battle on the map stands for a victory.

use sandtable_engine::{Context, Outcome, Weight};

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, Column, MEXICAN, Stand, TEXIAN};
use super::victory::{self, Ending, Score};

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
                battle.columns[column].points += flag.points;
            }
            cx.note(Rule::FlagFalls.id(), seat, self.map.ground.point(flag.spot));
            cx.tell(Weight::Headline, || {
                format!("{} captures {}.", self.seat_name(seat), flag.name)
            });
        }
    }

    pub(super) fn has_fallen(&self, battle: &Battle) -> bool {
        let heroes = &battle.figures[..self.forces.heroes.len()];
        victory::has_fallen(&battle.flags, heroes.iter().map(|hero| hero.stand != Stand::Dead))
    }

    pub(super) fn score_of(&self, battle: &Battle, column: usize) -> Score<'_> {
        let Column { points, markers, waiting, .. } = battle.columns[column];
        let (seat, name) = (self.forces.seat_of(column), &self.forces.columns[column].name);
        Score { seat, name, points, markers, waiting }
    }

    pub(super) fn result(&self, battle: &Battle) -> Outcome {
        let ending = Ending {
            turn: battle.turn,
            fallen: self.has_fallen(battle),
            texian_seats: self.forces.sectors.len(),
            columns: (0..battle.columns.len()).map(|at| self.score_of(battle, at)).collect(),
        };
        ending.outcome(&self.settings)
    }
}
