//! The umpire's seats, noted rules and metrics, by name.

use sandtable_dice::Mark::{self, House, Printed, Reported};
use sandtable_engine::{About, RuleId, RuleInfo, SeatInfo, Side, SideInfo, Term};
use sandtable_table::{Length, Point};

use super::situation::{Situation, Step};
use super::victory::OUTCOMES;
use super::{Role, Umpire, bots};

/// A playtest stops before Turn 1, so this bounds only a table at which both seats are bots.
const TURN_LIMIT: u32 = 20;

const PLAYTEST_SCOPE: &str = "A playtest of a mission runs only the set-up and the patrol phase. \
    Fire and movement are not refereed, so no battle is fought: each game ends as \"deployed\", \
    with no winner.";

const BOT_LIMITS: &str = "A mission takes two people. A bot sets up and plays the patrol phase, but \
    it does not fight: in the battle it only lets its phases pass.";

/// The rules whose use is noted. They are those that a playtest can meet.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    JumpOff,
    Lock,
    Objective,
    FreeMove,
    Pass,
    InCover,
    OnEdge,
    NoRoom,
}

/// In the order of [`Rule`], each with whether it is worth a map.
const RULES: [(&str, Mark, &str, bool); 8] = [
    ("jump_off_point", Printed, "a Jump-Off Point is placed", true),
    ("marker_locked", Reported, "a patrol marker is locked", true),
    ("objective", Printed, "an objective is placed", true),
    ("free_move", Printed, "a free move is made", false),
    ("pass", House, "a side passes in the patrol phase", false),
    ("point_in_cover", Reported, "a Jump-Off Point goes in cover", false),
    (
        "point_on_edge",
        Reported,
        "a Jump-Off Point has no cover, and goes on the edge or line",
        false,
    ),
    ("point_without_room", House, "a wedge has no legal place for its Jump-Off Point", false),
];

impl Rule {
    pub(super) fn id(self) -> RuleId {
        RuleId(self as u16)
    }
}

impl Umpire {
    pub(super) fn introduce(&self) -> About {
        let side = |role: Role| SideInfo {
            key: role.key().to_owned(),
            name: role.to_string(),
            styles: bots::styles(),
        };
        let seat = |role: Role| SeatInfo {
            key: role.key().to_owned(),
            name: role.to_string(),
            side: Side(role as u8),
        };
        let rules = RULES.map(|(key, mark, text, mapped)| RuleInfo {
            key: key.to_owned(),
            text: text.to_owned(),
            mark,
            mapped,
            idle: false,
        });
        About {
            sides: Role::BOTH.map(side).into(),
            seats: Role::BOTH.map(seat).into(),
            outcomes: OUTCOMES.map(|(key, text)| Term::new(key, text)).into(),
            metrics: self.measures(&Situation::default()).into_iter().map(|it| it.0).collect(),
            chapters: self.chapters.clone(),
            rules: rules.into(),
            turn_limit: TURN_LIMIT,
            playtest_scope: Some(PLAYTEST_SCOPE.to_owned()),
            bot_limits: Some(BOT_LIMITS.to_owned()),
            ..About::default()
        }
    }

    /// Each metric, with its value. Lengths are to the nearest inch.
    pub(super) fn measures(&self, now: &Situation) -> Vec<(Term, i64)> {
        let [attacker, defender] =
            Role::BOTH.map(|role| self.depths(now, role, self.points(now, role)));
        let margin = "inches by which the Attacker's Jump-Off Points are further forward";
        let mut measures = vec![
            (Term::new("forward_margin", margin), whole(mean(&attacker) - mean(&defender))),
            (Term::new("patrol_moves", "moves in the patrol phase"), now.patrol.moves.into()),
            (Term::new("along", "1 if played along the table"), self.layout(now).along.into()),
        ];
        if self.missions.len() > 1 {
            let text = "the mission's number in the scenario";
            measures.push((Term::new("mission", text), now.mission as i64 + 1));
        }
        let [attacker, defender] = Role::BOTH.map(|role| self.side_measures(now, role));
        measures.extend(attacker.into_iter().zip(defender).flat_map(<[_; 2]>::from));
        measures
    }

    fn side_measures(&self, now: &Situation, role: Role) -> Vec<(Term, i64)> {
        let points = self.points(now, role);
        let depths = self.depths(now, role, points.clone());
        let markers = now.forces[role].markers.iter().map(|marker| marker.at).collect();
        let term = |key: &str, text: &str| {
            Term::new(format!("{key}.{}", role.key()), format!("the {role}'s {text}"))
        };
        let furthest = depths.iter().copied().max().unwrap_or_default();
        let mut measures = vec![
            (term("forward", "Jump-Off Points: mean inches from his edge"), whole(mean(&depths))),
            (term("furthest", "furthest Jump-Off Point: inches from his edge"), whole(furthest)),
            (
                term("ground", "patrol markers: mean inches from his edge"),
                whole(mean(&self.depths(now, role, markers))),
            ),
            (term("morale", "Force Morale"), now.forces[role].morale),
        ];
        for nth in 1..=self.settings.jump_off_points {
            let at = points.get(nth - 1).copied().unwrap_or_default();
            for (way, length) in [("east", at.x), ("south", at.y)] {
                let text = format!("Jump-Off Point {nth}: inches {way} of the north-west corner");
                measures.push((term(&format!("point_{nth}_{way}"), &text), whole(length)));
            }
        }
        measures
    }

    /// Where a side's Jump-Off Points are or were, the one that is an objective included.
    fn points(&self, now: &Situation, role: Role) -> Vec<Point> {
        let placed = now.step == Step::Battle || now.end.is_some();
        let serves = placed && role == Role::Defender && self.mission(now).objectives.jump_off;
        let objectives = now.objective_places().into_iter().filter(|_| serves);
        now.forces[role].jump_offs.iter().map(|point| point.at).chain(objectives).collect()
    }

    fn depths(&self, now: &Situation, role: Role, places: Vec<Point>) -> Vec<Length> {
        places.into_iter().map(|at| self.home(now, role).forward(self.table, at)).collect()
    }
}

fn mean(lengths: &[Length]) -> Length {
    lengths.iter().fold(Length::ZERO, |sum, &length| sum + length) / lengths.len().max(1) as i32
}

fn whole(length: Length) -> i64 {
    (length + Length::INCH / 2).whole_inches().into()
}
