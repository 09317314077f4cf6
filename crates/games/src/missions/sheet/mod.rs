//! The tables and the packing list of the printed sheet.

mod orders;

use sandtable_engine::sheet::{Draft, Wording, quoted};

use super::battle::Setback;
use super::scenario::Mission;
use super::{Role, Umpire};

const RULES: &str = include_str!("../../../../../library/scenarios/mission/rules.dice");

pub(super) const WORDING: Wording = Wording::new(include_str!("sheet.txt"), &[RULES]);

const FACES: &str = "1 | 2 | 3 | 4 | 5 | 6";

impl Umpire {
    pub(super) fn write_sheet(&self, draft: &mut Draft) {
        let any = |test: fn(&Mission) -> bool| self.missions.iter().any(test);
        let conditions = [
            ("rolls_the_way", any(|it| it.layouts.len() > 1)),
            ("objectives", any(|it| it.objectives.count > 0)),
            ("countdown", any(|it| !it.countdown.is_empty())),
        ];
        conditions.iter().filter(|it| it.1).for_each(|(fact, _)| draft.fill(fact, ""));
        let (second_step, holder_wins) = match any(|it| it.objectives.count > 0) {
            true => ("Objectives, then terrain", ", and whoever holds the objective wins"),
            false => ("Terrain", ""),
        };
        draft.fill("second_step", second_step);
        draft.fill("holder_wins", holder_wins);
        draft.fill("markers", orders::markers(draft, &self.settings.markers));
        let first_step = match self.missions.len() {
            1 => "Opening dice".to_owned(),
            count => format!("Mission, by {{=which_mission missions={count}}}"),
        };
        draft.fill("first_step", first_step);
        let missions = (0..self.missions.len()).flat_map(|at| self.mission_lines(draft, at));
        draft.fill_lines("missions", Vec::from_iter(missions));
        write_tables(draft);
        draft.fill_lines("packing", self.packing_list(draft).iter().map(|it| format!("[] {it}")));
    }

    fn packing_list(&self, draft: &Draft) -> Vec<String> {
        let most = |count: &dyn Fn(&Mission) -> usize| self.missions.iter().map(count).max();
        let markers = Role::BOTH.map(|role| {
            let count = most(&|mission| {
                let chains = mission.layouts.iter().map(|it| it.homes[role].starts.len()).max();
                mission.forces[role].markers.end() * chains.unwrap_or(1)
            });
            draft.figure(count.unwrap_or_default(), &["most_markers"])
        });
        let dice = self.settings.dice.attacker.max(self.settings.dice.defender);
        let from = ["regular_dice", "elite_dice", "attacker_quality", "defender_quality"];
        let (size, theatre) = (self.table.high, quoted(&self.theatres[self.theatre].name));
        let mut items = vec![
            "A platoon and its support for each side, and the rulebook".to_owned(),
            format!("Patrol markers: Attacker {}, Defender {}", markers[0], markers[1]),
            "{jump_off_points} Jump-Off Points for each side".to_owned(),
            format!("{} Command Dice, dice for CoC points, a tape", draft.figure(dice, &from)),
            "A Force Morale track for each side".to_owned(),
            format!("A table *{}\" × {}\"*, with terrain: {theatre}", size.x, size.y),
        ];
        match most(&|it| if it.objectives.jump_off { 0 } else { it.objectives.count }) {
            None | Some(0) => {}
            Some(1) => items.insert(3, "*1* objective marker".to_owned()),
            Some(count) => items.insert(3, format!("*{count}* objective markers")),
        }
        items
    }
}

/// A roll that is no longer one d6 has no table, and is pointed to instead.
fn write_tables(draft: &mut Draft) {
    let qualities = [("Green", "green"), ("Regular", "regular"), ("Elite", "elite")];
    let setbacks = Vec::from_iter(Setback::ALL.iter().map(|it| (it.text(), it.key())));
    let tables = [
        ("force_morale", "force_morale", "quality", "Troops", &qualities[..]),
        ("setbacks", "setback", "kind", "Setback", &setbacks[..]),
    ];
    for (fact, roll, param, title, rows) in tables {
        let lines = match draft.by_die(roll, param, rows) {
            Some(rows) => format!("~ | {title} | {FACES}\n{rows}"),
            None => format!("- By the {}: [{roll}:].", title.to_lowercase()),
        };
        // That a lost objective costs anything is printed, but how much is not.
        let objective = format!("| {{:{roll}}}{}", Setback::ObjectiveLost.text());
        draft.fill(fact, lines.replace(&format!("- {objective}"), &format!("H {objective}")));
    }
}
