//! Taking objectives and Jump-Off Points: by report, or by a counter's contact.

use sandtable_engine::{Context, Weight};
use sandtable_table::{Length, Point};

use super::Report;
use crate::missions::buttons::{Group, provided};
use crate::missions::pieces::Thing;
use crate::missions::situation::{Holding, Post, Situation};
use crate::missions::{Role, Umpire};

impl Situation {
    /// The objectives for which this side tests at every Turn's end.
    pub(super) fn ticking_against(&self, role: Role) -> impl Iterator<Item = Thing> {
        let lost = move |&nth: &usize| {
            self.objectives[nth].changed_hands && self.objectives[nth].holder != role
        };
        (0..self.objectives.len()).filter(lost).map(Thing::Objective)
    }

    /// Who would win if time ran out now.
    pub(crate) fn leader(&self) -> Role {
        if self.holds_an_objective(Role::Attacker) { Role::Attacker } else { Role::Defender }
    }

    /// Where a side's counters stand.
    pub(super) fn troops(&self, role: Role) -> impl Iterator<Item = Point> {
        self.battle.counters.iter().filter_map(move |counter| match counter.post {
            Post::At(at) if counter.owner == role => Some(at),
            _ => None,
        })
    }

    pub(crate) fn has_troops_near(&self, role: Role, at: Point, reach: Length) -> bool {
        self.troops(role).any(|counter| counter.distance(at) <= reach)
    }

    /// Each thing that can change hands, with its place and the side that would take it.
    fn prizes(&self) -> Vec<(Thing, Point, Role)> {
        let objectives = self.objectives.iter().enumerate();
        let objectives =
            objectives.map(|(nth, it)| (Thing::Objective(nth), it.at, it.holder.enemy()));
        let points = Role::BOTH.into_iter().flat_map(|role| {
            self.jump_offs(role).map(move |(nth, at)| {
                let own = self.forces[role].jump_offs[nth].state == Holding::Own;
                (Thing::JumpOff(role, nth), at, if own { role.enemy() } else { role })
            })
        });
        objectives.chain(points).collect()
    }

    /// Such as "Defender retakes the objective".
    fn capture_in_words(&self, prize: Thing, taker: Role) -> String {
        match prize {
            Thing::JumpOff(owner, _) if owner == taker => {
                format!("{taker} retakes his {}", self.name_of(prize))
            }
            Thing::Objective(_) if taker == Role::Defender => {
                format!("{taker} retakes {}", self.mention(prize))
            }
            _ => format!("{taker} captures {}", self.mention(prize)),
        }
    }

    /// Hands the prize to the taker, and says so.
    fn hand_over(&mut self, prize: Thing, taker: Role) -> String {
        match prize {
            Thing::Objective(nth) => {
                let objective = &mut self.objectives[nth];
                (objective.holder, objective.changed_hands) = (taker, true);
            }
            Thing::JumpOff(owner, nth) => {
                let state = if owner == taker { Holding::Own } else { Holding::Captured };
                self.forces[owner].jump_offs[nth].state = state;
            }
            Thing::Marker(..) | Thing::Counter(_) => {}
        }
        format!("The {}.", self.capture_in_words(prize, taker))
    }
}

impl Umpire {
    /// Whether the taker has a counter in contact with the place, and no enemy is near it.
    fn stands_on(&self, now: &Situation, taker: Role, at: Point) -> bool {
        now.has_troops_near(taker, at, self.settings.counter_width)
            && !now.has_troops_near(taker.enemy(), at, self.settings.contest_distance)
    }

    /// Adds a button for every capture, or only for those that a side's counters have earned.
    pub(super) fn with_captures(
        &self,
        mut group: Group,
        now: &Situation,
        earned_by: Option<Role>,
    ) -> Group {
        if self.mission(now).breakthrough {
            let (home, reach) = (self.home(now, Role::Defender), self.settings.counter_width / 2);
            let through =
                now.troops(Role::Attacker).any(|at| home.forward(self.table, at) <= reach);
            let offered = earned_by.is_none_or(|role| role == Role::Attacker && through);
            let allowed = provided(offered, "No counter has reached the Defender's edge.");
            let text = "Attacker gets a unit to the Defender's edge (and wins)";
            group = group.with_if(allowed, "breakthrough", text, Report::ClaimBreakthrough);
        }
        for (prize, at, taker) in now.prizes() {
            let offered = earned_by.is_none_or(|it| it == taker && self.stands_on(now, taker, at));
            let allowed = provided(offered, "That takes a counter in contact, and no enemy near.");
            // The key names the taker, so that two reports of one capture cannot undo each other.
            let key = match prize {
                Thing::JumpOff(owner, nth) => format!("{}_point_{}", owner.key(), nth + 1),
                _ => now.name_of(prize).to_lowercase().replace(' ', "_"),
            };
            let key = format!("{}_takes_{key}", taker.key());
            let text =
                format!("{} ({})", now.capture_in_words(prize, taker), self.table.quarter(at));
            group = group.with_if(allowed, &key, text, Report::Capture(prize, taker));
        }
        group
    }

    /// Makes a change to the table, and says which Jump-Off Points change hands by it. One is
    /// captured when an enemy counter comes into contact, and is free again when the last has gone.
    pub(crate) fn rearrange(
        &self,
        now: &mut Situation,
        change: impl FnOnce(&mut Situation),
    ) -> Vec<String> {
        let occupied = |now: &Situation, point: Thing, at: Point| {
            now.has_troops_near(now.owner_of(point).enemy(), at, self.settings.counter_width)
        };
        let before = now.prizes().into_iter().filter(|&(it, at, _)| occupied(now, it, at));
        let before: Vec<_> = before.map(|(prize, ..)| prize).collect();
        change(now);
        let mut news = Vec::new();
        for (prize, at, taker) in now.prizes() {
            let Thing::JumpOff(owner, _) = prize else { continue };
            let (was, is) = (before.contains(&prize), occupied(now, prize, at));
            if was != is && is == (taker != owner) {
                news.push(now.hand_over(prize, taker));
            }
        }
        news
    }
}

pub(super) fn capture(now: &mut Situation, prize: Thing, taker: Role, cx: &mut Context) {
    let news = now.hand_over(prize, taker);
    cx.tell(Weight::Headline, || news);
}
