//! Free moves, and then one move each until a side is locked down or both pass.

use sandtable_engine::scene::{Shape, Tone};
use sandtable_engine::{
    Act, Context, Ending, Halt, Offer, Preview, Prompt, PromptKind, Refusal, Spent, Weight, refuse,
};
use sandtable_table::{Angle, Length};

use super::course::Course;
use crate::missions::about::Rule;
use crate::missions::buttons::{self, Group};
use crate::missions::orders::Plan;
use crate::missions::pieces::Thing;
use crate::missions::scene::guide;
use crate::missions::situation::{Situation, Step};
use crate::missions::words::{count_of, inches, spot};
use crate::missions::{Role, Umpire};
use sandtable_kit::patrol::Stop;

/// A marker that its chain lets go less far than this has not been moved at all.
const LEAST_MOVE: Length = Length::mils(100);

fn is_a_move(course: &Course) -> bool {
    course.from.distance(course.to) >= LEAST_MOVE || matches!(course.stop, Stop::Lock)
}

impl Situation {
    /// Free moves come before the first move.
    pub(crate) fn mover(&self) -> Role {
        let free = Role::BOTH.into_iter().find(|&role| self.forces[role].free_moves > 0);
        free.unwrap_or(self.active)
    }

    pub(crate) fn patrol_buttons(&self) -> Vec<Group> {
        vec![Group::open("patrol", "Patrol").with("pass", "Pass", Plan::Pass)]
    }
}

impl Umpire {
    pub(super) fn begin_patrol(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        now.begin(Step::Patrol, now.patrol.first);
        cx.tell(Weight::Headline, || {
            let free = Role::BOTH.iter().any(|&role| now.forces[role].free_moves > 0);
            let after = if free { ", after the free moves" } else { "" };
            format!("The patrol phase begins. The {} moves first{after}.", now.patrol.first)
        });
        self.end_patrol_if_due(now, cx)
    }

    pub(crate) fn ask_patrol(&self, now: &Situation, role: Role) -> Prompt {
        let reach = self.settings.patrol_move;
        let ask = format!("one patrol marker up to {}", inches(reach));
        let text = match now.forces[role].free_moves {
            0 if now.patrol.passes + 1 >= self.settings.passes_to_end => {
                format!("Move {ask}. A pass now ends the patrol phase.")
            }
            0 => format!("Move {ask}."),
            free => format!("You have {}: move {ask}.", count_of(free, "free move")),
        };
        let free = self.unlocked(now, role).into_iter().filter(|&nth| self.can_go(now, role, nth));
        let pieces = free.map(|nth| Thing::Marker(role, nth).id());
        let mut offers = vec![Offer::Move { pieces: pieces.collect(), reach, most: Some(1) }];
        offers.extend(buttons::offers(now.patrol_buttons()));
        let guides = now.forces[role.enemy()].markers.iter().map(|enemy| {
            let ring = Shape::Ring { centre: enemy.at, radius: self.settings.lock_distance };
            guide("", ring, Tone::Barred, role.enemy())
        });
        let prompt =
            Prompt::new(text, PromptKind::Decision, offers, buttons::first(&now.patrol_buttons()));
        Prompt { guides: guides.collect(), ..prompt }
    }

    /// A marker between two taut links can go nowhere, though it is not locked.
    fn can_go(&self, now: &Situation, role: Role, marker: usize) -> bool {
        let from = now.forces[role].markers[marker].at;
        let goals = (0..360).map(|bearing| from.ahead(Angle::degrees(bearing), Length::INCH));
        let mut goals = goals.filter(|&goal| self.table.holds(goal));
        goals.any(|goal| is_a_move(&self.course(now, role, marker, goal)))
    }

    pub(crate) fn check_patrol_move(
        &self,
        now: &Situation,
        role: Role,
        acts: &[Act],
    ) -> Result<Course, Refusal> {
        let wishes = now.wishes(acts, |thing| now.own_marker(role, thing).map(drop))?;
        let [(thing, goal)] = wishes[..] else { refuse!("Move just one marker.") };
        let marker = now.own_marker(role, thing)?;
        if !self.unlocked(now, role).contains(&marker) {
            let near = inches(self.settings.lock_distance);
            refuse!("That marker is locked: an enemy marker is within {near} of it.");
        }
        let course = self.course(now, role, marker, goal);
        match course.stop {
            _ if is_a_move(&course) => Ok(course),
            Stop::Chain => refuse!(
                "That breaks the chain: its link is stretched to {} already.",
                inches(self.settings.chain_link)
            ),
            Stop::Arrived | Stop::Reach | Stop::Lock => {
                refuse!("The marker is there already. Move it, or pass.")
            }
        }
    }

    pub(crate) fn foresee_course(&self, now: &Situation, role: Role, course: &Course) -> Preview {
        let &Course { marker, from, to, stop } = course;
        let mut markers = now.forces[role].markers.clone();
        markers[marker].at = to;
        let mut guides = self.links(role, &markers);
        guides.push(guide("", Shape::Line { points: vec![from, to] }, Tone::Allowed, role));
        let (distance, allowance) = (from.distance(to), self.settings.patrol_move);
        let why = match stop {
            Stop::Arrived => String::new(),
            Stop::Reach => ", which is as far as it can".to_owned(),
            Stop::Lock => {
                format!(", and locks {} from the enemy", inches(self.settings.lock_distance))
            }
            Stop::Chain => ": any further would break the chain".to_owned(),
        };
        let end = Ending::new(Thing::Marker(role, marker).id(), to, None);
        Preview {
            ends: vec![Ending { spent: Some(Spent { distance, allowance }), ..end }],
            remarks: vec![format!("It moves {}{why}.", inches(distance))],
            guides,
            ..Preview::default()
        }
    }

    /// Makes a move, or with none passes. To pass a free move only gives it up.
    pub(crate) fn patrol(
        &self,
        now: &mut Situation,
        role: Role,
        course: Option<Course>,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let free = now.forces[role].free_moves > 0;
        if let Some(course) = course {
            now.patrol.passes = 0;
            now.patrol.moves = now.patrol.moves.saturating_add(1);
            if free {
                cx.note(Rule::FreeMove.id(), role.seat(), course.to);
            }
            self.move_marker(now, role, course, cx);
        } else {
            now.patrol.passes += u32::from(!free);
            cx.note(Rule::Pass.id(), role.seat(), None);
            cx.tell(Weight::Story, || format!("The {role} passes."));
        }
        if free {
            now.forces[role].free_moves -= 1;
        } else {
            now.active = role.enemy();
        }
        self.end_patrol_if_due(now, cx)
    }

    fn move_marker(&self, now: &mut Situation, role: Role, course: Course, cx: &mut Context) {
        let Course { marker, from, to, .. } = course;
        let were_free = Role::BOTH.map(|role| (role, self.unlocked(now, role)));
        now.forces[role].markers[marker].at = to;
        cx.tell(Weight::Story, || {
            let locks = if self.locked_at(now, role, to) { ", where it locks" } else { "" };
            let (gone, to) = (inches(from.distance(to)), spot(to));
            format!("The {role} moves marker {} by {gone} to {to}{locks}.", marker + 1)
        });
        for (role, free) in were_free {
            let places = free.into_iter().map(|nth| now.forces[role].markers[nth].at);
            for at in places.filter(|&at| self.locked_at(now, role, at)) {
                cx.note(Rule::Lock.id(), role.seat(), at);
            }
        }
    }

    fn end_patrol_if_due(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        let locked = Role::BOTH.into_iter().find(|&role| self.unlocked(now, role).is_empty());
        let why = match locked {
            Some(role) => format!("All the {role}'s markers are locked"),
            None if now.patrol.passes >= self.settings.passes_to_end => "Nobody moves".to_owned(),
            None if now.playtest && now.patrol.moves >= self.settings.playtest_moves => {
                "The playtest has run out of moves".to_owned()
            }
            None => return Ok(()),
        };
        cx.tell(Weight::Headline, || format!("{why}, so the patrol phase is over."));
        self.next_jump_off(now, now.patrol.first, cx)
    }
}
