//! Placing Jump-Off Points, turn about, one for each marker.

use sandtable_engine::{
    Act, Context, Halt, Offer, Preview, Prompt, PromptKind, Refusal, Weight, refuse,
};
use sandtable_table::{Length, Point};

use crate::missions::about::Rule;
use crate::missions::buttons::provided;
use crate::missions::orders::ending_at;
use crate::missions::pieces::{Thing, placing};
use crate::missions::situation::{Holding, JumpOff, Situation, Step};
use crate::missions::words::{inches, spot};
use crate::missions::{Role, Umpire};
use sandtable_kit::patrol::{Footing, Ground};

/// A hedge is thinner than a finger, so a tap this near to legal ground is taken to mean it.
const SNAP: Length = Length::inches(3);

/// Points further apart than this gain nothing more by it, when a place is suggested.
const SPREAD: Length = Length::inches(12);

/// A legal place for a side's next point.
pub(crate) struct Siting {
    point: JumpOff,
    footing: Footing,
}

impl Situation {
    fn next_jump_off(&self, role: Role) -> Thing {
        Thing::JumpOff(role, self.forces[role].jump_offs.len())
    }

    /// Whether a further point could have this marker, and every earlier one still have its own.
    ///
    /// Wedges overlap, so a point is not tied to a marker. By Hall's theorem there are markers for
    /// all if every set of points has at least as many to choose among.
    fn can_spare(&self, role: Role, marker: usize) -> bool {
        let points = &self.forces[role].jump_offs;
        (0..1_u32 << points.len()).all(|set| {
            let chosen = points.iter().enumerate().filter(|(nth, _)| set >> nth & 1 == 1);
            let markers = chosen.fold(0, |markers, (_, point)| markers | point.markers);
            (markers & !(1 << marker)).count_ones() >= set.count_ones()
        })
    }

    pub(crate) fn spare_markers(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.forces[role].markers.len()).filter(move |&nth| self.can_spare(role, nth))
    }
}

impl Umpire {
    /// Asks `role` for a point; or his enemy, if he has placed all of his.
    pub(super) fn next_jump_off(
        &self,
        now: &mut Situation,
        role: Role,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let mission = self.mission(now);
        let owes = |&role: &Role| now.forces[role].jump_offs.len() < mission.forces[role].jump_offs;
        match [role, role.enemy()].into_iter().find(owes) {
            Some(role) => now.begin(Step::JumpOff, role),
            None if mission.objectives.jump_off => {
                self.offer_objectives(now, Step::LastJumpOff, cx)?;
            }
            None => self.begin_battle(now, cx)?,
        }
        Ok(())
    }

    fn spare_ground<'a>(&self, now: &'a Situation, role: Role) -> Vec<Ground<'a>> {
        let markers = now.spare_markers(role).map(|nth| now.forces[role].markers[nth].at);
        markers.map(|marker| self.ground(now, role, marker)).collect()
    }

    /// The placing that is furthest forward without crowding the side's other points.
    pub(crate) fn best_jump_off(&self, now: &Situation, role: Role) -> Vec<Act> {
        let worth = |&at: &Point| {
            let gap = now.jump_offs(role).map(|(_, other)| other.distance(at)).min();
            let gap = gap.unwrap_or(SPREAD).min(SPREAD);
            // One enemy can block two points that are nearer than this.
            let crowding = (self.settings.block_distance * 2 - gap).max(Length::ZERO);
            self.home(now, role).forward(self.table, at) + gap / 2 - crowding
        };
        let grounds = self.spare_ground(now, role);
        let best = grounds.iter().flat_map(|ground| ground.spots(Length::INCH)).max_by_key(worth);
        best.map(|at| placing(now.next_jump_off(role), at)).into_iter().collect()
    }

    pub(crate) fn ask_jump_off(&self, now: &Situation, role: Role) -> Prompt {
        let (thing, width) = (now.next_jump_off(role), self.settings.counter_width);
        let text = format!("Place {} on the lit ground behind a marker.", now.name_of(thing));
        let grounds = self.spare_ground(now, role);
        let offers = grounds.iter().flat_map(Ground::outlines).map(|zone| Offer::Place {
            text: "Place".to_owned(),
            pieces: vec![thing.id()],
            zone,
            most: Some(1),
        });
        let default = self.best_jump_off(now, role);
        Prompt {
            guides: grounds
                .iter()
                .flat_map(|it| it.guides(role.seat(), self.table, width))
                .collect(),
            tray: vec![self.piece(now, thing)],
            ..Prompt::new(text, PromptKind::Decision, offers.collect(), default)
        }
    }

    pub(crate) fn check_jump_off(
        &self,
        now: &Situation,
        role: Role,
        acts: &[Act],
    ) -> Result<Siting, Refusal> {
        let asked = "Place your next Jump-Off Point, and nothing else.";
        let wishes = now.wishes(acts, |thing| provided(thing == now.next_jump_off(role), asked))?;
        let [(_, wanted)] = wishes[..] else { refuse!("{asked}") };
        let markers = now.forces[role].markers.iter();
        let grounds: Vec<_> = markers.map(|marker| self.ground(now, role, marker.at)).collect();
        let spare: Vec<_> = now.spare_markers(role).map(|nth| &grounds[nth]).collect();
        let exact = spare.iter().find(|it| it.allows(wanted)).map(|it| (wanted, it.footing));
        let nearest = || {
            let places = spare.iter().filter_map(|it| Some((it.nearest(wanted)?, it.footing)));
            places.min_by_key(|(at, _)| at.distance(wanted))
        };
        match exact.or_else(nearest) {
            Some((at, footing))
                if at.distance(wanted) <= SNAP || spare.iter().any(|it| it.is_lit(wanted)) =>
            {
                let giving = grounds.iter().enumerate().filter(|(_, ground)| ground.allows(at));
                let markers = giving.map(|(nth, _)| 1 << nth).sum();
                Ok(Siting { point: JumpOff { at, markers, state: Holding::Own }, footing })
            }
            _ => Err(Refusal::new(self.why_not(now, role, wanted, &grounds, &spare))),
        }
    }

    fn why_not(
        &self,
        now: &Situation,
        role: Role,
        at: Point,
        all: &[Ground],
        spare: &[&Ground],
    ) -> String {
        let behind = |ground: &Ground| ground.is_between_lines(at);
        let mut wedges = spare.iter().filter(|ground| behind(ground));
        let ground = wedges.clone().find(|ground| ground.is_far_enough(at));
        let edge = self.edge_word(now, role);
        match ground.map(|ground| ground.footing) {
            _ if !self.home(now, role).bounds.holds(at) => "That is behind your line.".to_owned(),
            Some(Footing::Cover) => "That is in the open, and this wedge has cover.".to_owned(),
            Some(_) => format!("This wedge has no cover, so its point goes on {edge}."),
            None if wedges.next().is_some() => {
                let back = inches(self.settings.jump_off_back);
                format!("A Jump-Off Point must be at least {back} behind its marker.")
            }
            None if all.iter().any(behind) => "That marker has its Jump-Off Point.".to_owned(),
            None => "That is not in the wedge behind any of your markers.".to_owned(),
        }
    }

    fn edge_word(&self, now: &Situation, role: Role) -> &'static str {
        if self.home(now, role).has_line { "the line" } else { "the table edge" }
    }

    /// Such as `in cover, 14" forward`.
    fn siting_in_words(&self, now: &Situation, role: Role, siting: &Siting) -> String {
        let forward = inches(self.home(now, role).forward(self.table, siting.point.at));
        match siting.footing {
            Footing::Cover => format!("in cover, {forward} forward"),
            Footing::Edge => format!("on {}, for want of cover", self.edge_word(now, role)),
            Footing::Home => format!("on {}, as its wedge has no room", self.edge_word(now, role)),
        }
    }

    pub(crate) fn foresee_jump_off(&self, now: &Situation, role: Role, siting: &Siting) -> Preview {
        let remarks = vec![format!("It would be {}.", self.siting_in_words(now, role, siting))];
        Preview { remarks, ..ending_at([(now.next_jump_off(role), siting.point.at)]) }
    }

    pub(crate) fn place_jump_off(
        &self,
        now: &mut Situation,
        role: Role,
        siting: Siting,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let rule = match siting.footing {
            Footing::Cover => Rule::InCover,
            Footing::Edge => Rule::OnEdge,
            Footing::Home => Rule::NoRoom,
        };
        for rule in [Rule::JumpOff, rule] {
            cx.note(rule.id(), role.seat(), siting.point.at);
        }
        cx.tell(Weight::Story, || {
            let (name, at) = (now.name_of(now.next_jump_off(role)), spot(siting.point.at));
            format!(
                "The {role} places {name} at {at}: {}.",
                self.siting_in_words(now, role, &siting)
            )
        });
        now.forces[role].jump_offs.push(siting.point);
        self.next_jump_off(now, role.enemy(), cx)
    }
}
