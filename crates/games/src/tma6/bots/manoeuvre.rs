//! The movement step. Units are given their orders one by one, each on the table as the orders
//! before it would leave it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use sandtable_engine::CERTAIN;
use sandtable_table::{Block, Edge, Length};

use super::Sketch;
use super::line::Advance;
use super::marches::Goal;
use super::position::HINDRANCE;
use super::posts::{Post, Purpose};
use super::worth::HIT;
use crate::tma6::agenda::{Onset, Task, WHOLE};
use crate::tma6::battle::{Step, UnitId};
use crate::tma6::contact::Attack;
use crate::tma6::march::{Leg, Stop, Trek};

/// A unit stays where it is unless it gains this much by moving.
const BOTHER: i64 = HIT / 50;

/// A unit does not look for a way out of so little trouble.
const TRIFLE: i64 = HIT / 8;

/// How many of the nearest enemies a unit thinks of charging.
const MOST_CHARGES: usize = 4;

/// What one unit's choice is made from.
struct Outlook {
    unit: UnitId,
    /// Nearest first.
    enemies: Vec<UnitId>,
    post: Post,
    /// The movement that it takes to get to the post from where the unit starts.
    effort: Length,
}

/// What a place is worth to a unit.
struct Standing {
    fire: i64,
    /// Toward its post.
    progress: i64,
    trouble: i64,
}

impl Standing {
    fn worth(&self) -> i64 {
        self.fire + self.progress - self.trouble
    }
}

/// The orders so far.
#[derive(Default)]
struct Orders {
    tasks: Vec<Task>,
    /// The posts that units are making for.
    claimed: Vec<Block>,
    /// How far the last task sends its units straight ahead in the line, if it does.
    dressing: Option<Length>,
}

impl Sketch<'_> {
    pub(super) fn moves(&mut self) -> Vec<Task> {
        let (advance, mut orders) = (self.advance(), Orders::default());
        let movers: Vec<_> = self.game.movers(&self.battle).collect();
        let mut movers: Vec<_> =
            movers.into_iter().map(|unit| (unit, self.enemies_of(unit))).collect();
        // The best charges go first, so that others can join in or make use of them.
        movers.sort_by_cached_key(|(unit, enemies)| {
            let charge = self.best_threat(*unit, enemies, self.pace(*unit));
            (Reverse(charge), self.role(*unit), Reverse(self.depth(*unit)))
        });
        for (unit, enemies) in movers {
            self.command(unit, enemies, advance, &mut orders);
        }
        if self.battle.step == Step::Movement {
            orders.tasks.extend(self.rides());
        }
        orders.tasks
    }

    /// A quick reckoning of the best charge that it could make with that much movement, if any is
    /// worth making.
    pub(super) fn best_threat(&mut self, unit: UnitId, enemies: &[UnitId], reach: Length) -> i64 {
        let (from, mut best) = (self.battle[unit].block, 0);
        if !self.game.can_charge(&self.battle, unit) || self.battle.is_engaged(unit) {
            return 0;
        }
        for &enemy in enemies.iter().take(MOST_CHARGES) {
            let mark = self.battle[enemy].block;
            if !from.is_far_from(&mark, reach) && self.charge_effort(unit, enemy) <= reach {
                best = best.max(
                    self.threat_worth(unit, enemy, mark.edge_toward(from.centre)) + self.zeal(),
                );
            }
        }
        best
    }

    fn command(
        &mut self,
        unit: UnitId,
        enemies: Vec<UnitId>,
        advance: Option<Advance>,
        orders: &mut Orders,
    ) {
        let Some(mut outlook) = self.outlook(unit, enemies, advance, &orders.claimed) else {
            return;
        };
        let (mut worth, mut march) = self.best_march(&outlook, WHOLE);
        if march.is_none() && outlook.effort > self.pace(unit) / 2 && self.fire_worth(unit) == 0 {
            // It can get no nearer to that post, so it thinks of another.
            let barred = [&orders.claimed[..], &[outlook.post.block]].concat();
            if let Some(other) = self.outlook(unit, outlook.enemies.clone(), advance, &barred) {
                (worth, march) = self.best_march(&other, WHOLE);
                outlook = other;
            }
        }
        let post = outlook.post;
        if let Some((_, target, attack)) = self.best_charge(&outlook).filter(|it| it.0 > worth) {
            orders.push(Task::Charge { unit, target: target.into(), share: WHOLE });
            return self.game.rehearse_attack(&mut self.battle, unit, &attack);
        }
        orders.claimed.push(post.block);
        if self.battle[unit].column != self.is_better_in_column(unit, &post, &outlook.enemies)
            && self.game.change_formation(&mut self.battle, unit)
        {
            let share = WHOLE - self.game.settings.manoeuvre_percent;
            let stay = (self.battle.place_of(unit), None);
            let (to, facing) = self.best_march(&outlook, share).1.map_or(stay, |(goal, _)| goal);
            let task = Task::March { unit, to, facing, share };
            self.game.rehearse(&mut self.battle, &task);
            orders.push(Task::Reform { unit });
            orders.push(task);
        } else if let Some((goal, trek)) = march {
            self.march(&outlook, goal, &trek, orders);
        }
    }

    fn outlook(
        &mut self,
        unit: UnitId,
        enemies: Vec<UnitId>,
        advance: Option<Advance>,
        claimed: &[Block],
    ) -> Option<Outlook> {
        let closing = advance.is_none() || !self.style.dresses;
        let post = match advance.and_then(|advance| self.place_in_line(unit, advance)) {
            Some(block) => Post { block, purpose: Purpose::Dress, via: None },
            None => self.best_post(unit, &enemies, claimed, closing)?,
        };
        let effort = self.effort_by(unit, &self.battle[unit].block, post.via, &post.block);
        Some(Outlook { unit, enemies, post, effort })
    }

    fn march(&mut self, outlook: &Outlook, (to, facing): Goal, trek: &Trek, orders: &mut Orders) {
        let unit = outlook.unit;
        let straight = match trek.legs[..] {
            [(Leg::Go(Edge::Front, distance), _)] if outlook.post.purpose == Purpose::Dress => {
                Some(distance)
            }
            _ => None,
        };
        self.game.travel(&mut self.battle, unit, trek);
        if !straight.is_some_and(|distance| self.falls_in(unit, distance, orders)) {
            orders.push(Task::March { unit, to, facing, share: WHOLE });
            orders.dressing = straight;
        }
    }

    /// Makes one group of the unit and those ordered just before it, if they go as far together.
    /// With variable movement, that keeps them level.
    fn falls_in(&self, unit: UnitId, distance: Length, orders: &mut Orders) -> bool {
        let Some(last) = orders.tasks.last_mut().filter(|_| orders.dressing == Some(distance))
        else {
            return false;
        };
        let units = match last {
            Task::March { unit: first, .. } => vec![*first, unit],
            Task::Group { units, .. } => [&units[..], &[unit]].concat(),
            _ => return false,
        };
        let is_group =
            self.pace(units[0]) == self.pace(unit) && self.game.is_group(&self.battle, &units);
        if is_group {
            *last = Task::Group { units, distance };
        }
        is_group
    }

    /// The best of staying and of each march that it thinks of, and what that is worth. Finding a
    /// route is most of a bot's work, so it stops at the first that leaves nothing to be wished.
    fn best_march(&mut self, outlook: &Outlook, share: i32) -> (i64, Option<(Goal, Trek)>) {
        let Outlook { unit, ref enemies, ref post, effort } = *outlook;
        let (before, rate) = (self.battle[unit].clone(), self.game.pace(&self.battle[unit]).usual);
        let here = self.standing(outlook);
        let mut best = (here.worth() + BOTHER, None);
        let gainable = self.time_worth(unit, effort.min(rate * share / WHOLE));
        let will_do = |it: &Standing| it.trouble <= TRIFLE && it.progress >= gainable * 3 / 4;
        let could_do_better =
            matches!(post.purpose, Purpose::Shoot(it) if self.volley_worth(unit, it) > here.fire);
        if will_do(&here) && !could_do_better {
            return best;
        }
        let mut goals = VecDeque::from(self.advances(unit, post, enemies));
        if here.trouble > TRIFLE {
            goals.extend(self.evasions(unit, enemies));
        }
        let mut tried = vec![before.block];
        let mut may_sidestep = post.purpose != Purpose::Dress;
        while let Some((to, facing)) = goals.pop_front() {
            let goal = (self.on_table(to), facing);
            let trek = self.game.route(&self.battle, unit, goal, (rate, share));
            let is_stopped = trek.hindered || trek.stop.is_some_and(|stop| stop != Stop::Spent);
            if std::mem::take(&mut may_sidestep) && (is_stopped || self.hinders(unit, &trek.block))
            {
                goals.extend(self.sidesteps(unit));
            }
            if tried.contains(&trek.block) {
                continue;
            }
            tried.push(trek.block);
            (self.battle[unit].block, self.battle[unit].moved) = (trek.block, true);
            let there = self.standing(outlook);
            self.battle[unit] = before.clone();
            if there.worth() > best.0 {
                best = (there.worth(), Some((goal, trek)));
                if will_do(&there) {
                    break;
                }
            }
        }
        best
    }

    /// How it is for the unit to be where it is in the sketch.
    fn standing(&mut self, outlook: &Outlook) -> Standing {
        let Outlook { unit, ref enemies, ref post, effort } = *outlook;
        let (block, fire) = (self.battle[unit].block, self.fire_worth(unit));
        let left = if fire > 0 && matches!(post.purpose, Purpose::Shoot(_)) {
            Length::ZERO
        } else {
            let via = post.via.filter(|_| !self.is_open(unit, block.centre, post.block.centre));
            self.effort_by(unit, &block, via, &post.block)
        };
        let progress =
            self.time_worth(unit, (effort - left).min(self.game.reach(&self.battle[unit])));
        let hindrance = if self.hinders(unit, &block) { HINDRANCE } else { 0 };
        let moves_again = self.battle[unit].hasted && self.battle.step == Step::Movement;
        let danger =
            if moves_again { 0 } else { self.danger(unit, enemies) * self.caution() / 100 };
        Standing { fire, progress, trouble: danger + hindrance + self.bogging(unit, &block) }
    }

    fn best_charge(&mut self, outlook: &Outlook) -> Option<(i64, UnitId, Attack)> {
        let (game, Outlook { unit, enemies, .. }) = (self.game, outlook);
        // A column has better to do: it forms line.
        if !game.can_charge(&self.battle, *unit) || self.battle[*unit].column {
            return None;
        }
        let charges = enemies.iter().take(MOST_CHARGES).rev().filter_map(|&enemy| {
            let attack = game.best_attack(&self.battle, *unit, enemy.into(), WHOLE)?;
            let worth = self.onset_worth(attack.onset?, enemies);
            Some((worth * self.chance_to_go(*unit, attack.trek.spent) / CERTAIN, enemy, attack))
        });
        charges.max_by_key(|(worth, ..)| *worth)
    }

    /// A charge, less a share of what it would lay the attacker open to: friends may yet pin those
    /// who threaten it.
    pub(super) fn onset_worth(&mut self, onset: Onset, enemies: &[UnitId]) -> i64 {
        let mut after = self.clone();
        self.game.engage(&mut after.battle, onset, false);
        let exposure = after.danger(onset.attacker, enemies) * self.caution() / 300;
        // A bad fight is no better for being of its own making.
        let worth = self.charge_worth(onset);
        let weight = if worth < 0 { self.caution().max(100) } else { 100 };
        worth * weight / 100 + self.zeal() - exposure
    }

    /// The chance that its move is as long as that: less than certain only with variable movement.
    fn chance_to_go(&self, unit: UnitId, distance: Length) -> i64 {
        let (game, unit) = (self.game, &self.battle[unit]);
        if game.pace(unit).roll.is_none() {
            return CERTAIN;
        }
        let rolls = game.lore.rolled_move(unit.troop).chances();
        rolls
            .filter(|it| game.allowance(unit, Length::inches(it.0), WHOLE) >= distance)
            .map(|it| it.1)
            .sum()
    }
}

impl Orders {
    fn push(&mut self, task: Task) {
        self.tasks.push(task);
        self.dressing = None;
    }
}
