//! How well a unit stands: what it can shoot, what threatens it, and whom it hinders.

use itertools::Itertools;
use sandtable_engine::CERTAIN;
use sandtable_table::{Block, Length};

use super::Sketch;
use super::line::Role;
use super::ways::bearing;
use super::worth::HIT;
use crate::tma6::battle::{UnitId, enemy_of};
use crate::tma6::ground::Going;
use crate::tma6::march::arc;
use crate::tma6::scenario::Kind;

/// What it costs to stand where a friend would advance, shoot or retreat.
pub(super) const HINDRANCE: i64 = HIT * 4 / 5;

impl Sketch<'_> {
    pub(super) fn pace(&self, unit: UnitId) -> Length {
        self.game.pace(&self.battle[unit]).usual.max(Length::INCH)
    }

    pub(super) fn range(&self, unit: UnitId) -> Length {
        self.game.weapon(&self.battle, unit).map_or(Length::ZERO, |weapon| weapon.range)
    }

    pub(super) fn kind(&self, unit: UnitId) -> Kind {
        self.game.kind(&self.battle[unit])
    }

    /// The unit's enemies, nearest first.
    pub(super) fn enemies_of(&self, unit: UnitId) -> Vec<UnitId> {
        let at = self.battle.place_of(unit);
        let enemies = self.battle.army(enemy_of(self.battle[unit].seat));
        let enemies = enemies.map(|it| (self.battle[it].block.distance_to(at), it));
        enemies.sorted_unstable().map(|(_, enemy)| enemy).collect()
    }

    /// The worth of the best volley that it can fire from where it is.
    pub(super) fn fire_worth(&self, unit: UnitId) -> i64 {
        let (game, battle) = (self.game, &self.battle);
        if game.reason_to_hold_fire(battle, unit).is_some() {
            return 0;
        }
        let (from, range) = (&battle[unit].block, self.range(unit));
        let enemies = battle.army(enemy_of(battle[unit].seat));
        enemies.filter(|&it| !from.is_far_from(&battle[it].block, range)).fold(0, |best, enemy| {
            let worth = self.volley_worth(unit, enemy);
            if worth > best && game.aim(battle, (unit, from), enemy).is_ok() { worth } else { best }
        })
    }

    /// The worst charge that it lies open to, and a share of the fire, since those who could shoot
    /// at it would mostly find another mark.
    pub(super) fn danger(&mut self, unit: UnitId, enemies: &[UnitId]) -> i64 {
        let (mark, mut fire, mut charge) = (self.battle[unit].block, 0, 0);
        for &enemy in enemies {
            let from = self.battle[enemy].block;
            if from.is_far_from(&mark, self.pace(enemy).max(self.range(enemy)))
                || self.battle.is_engaged(enemy)
            {
                continue;
            }
            if self.bears_on(enemy, unit) && !self.battle.is_engaged(unit) {
                fire += self.steady_volley_worth(enemy, unit);
            }
            if self.game.can_charge(&self.battle, enemy)
                && self.charge_effort(enemy, unit) <= self.pace(enemy)
            {
                let worth = self.threat_worth(enemy, unit, mark.edge_toward(from.centre));

                if worth > charge && !self.is_screened(enemy, unit) {
                    charge = worth;
                }
            }
        }
        charge + fire / 2
    }

    /// Whether the target is in range and roughly in the arc. Sight is too dear to try here.
    fn bears_on(&self, shooter: UnitId, target: UnitId) -> bool {
        let (from, mark) = (&self.battle[shooter].block, &self.battle[target].block);
        let arc = 2 * self.game.settings.fire_arc;
        self.range(shooter) > Length::ZERO
            && from.facing.covers(arc, from.nearest(mark.centre), mark.centre)
            && from.is_within(mark, self.range(shooter))
    }

    fn is_screened(&self, from: UnitId, to: UnitId) -> bool {
        let start = self.battle.place_of(from);
        let end = self.battle[to].block.nearest(start);
        let mut others = self.battle.standing().filter(|&it| it != from && it != to);
        others.any(|it| self.battle[it].block.is_crossed_by(start, end))
    }

    /// About how much of its move a charge would take, with nothing in the way.
    pub(super) fn charge_effort(&self, attacker: UnitId, defender: UnitId) -> Length {
        let (from, mark) = (&self.battle[attacker].block, &self.battle[defender].block);
        let gap = from.gap(mark);
        if self.kind(attacker).is_light() {
            return gap;
        }
        let touch = mark.nearest(from.centre);
        let corner = from.lane(Length::ZERO).nearest(touch);
        gap + arc(from.width, from.turn_to(bearing(from, corner, touch))) / 2
    }

    /// The time that it would lose in getting out of woods or rough ground there.
    pub(super) fn bogging(&self, unit: UnitId, block: &Block) -> i64 {
        let is_slowed =
            self.kind(unit) != Kind::LooseFoot && self.game.going_under(block).has(Going::SLOW);
        if is_slowed { self.style.drive / 3 } else { 0 }
    }

    /// Whether a unit standing there would leave a friend in melee, or light troops out in front,
    /// no room to fall back; or would be in the way of heavier troops than itself.
    pub(super) fn hinders(&self, unit: UnitId, block: &Block) -> bool {
        let own_role = self.role(unit);
        let mut friends = self.battle.army(self.seat).filter(|&friend| friend != unit);
        friends.any(|friend| {
            let (at, role) = (&self.battle[friend].block, self.role(friend));
            if at.is_far_from(block, self.pace(friend) * 2) {
                false
            } else if self.battle.is_engaged(friend) {
                let retreat = self.retreat_odds(friend).mean() / CERTAIN + 1;
                at.turned(180).lane(Length::inches(retreat)).overlaps(block)
            } else if own_role == Role::Line {
                role == Role::Screen && at.turned(180).lane(at.width / 2).overlaps(block)
            } else {
                match role {
                    Role::Line => at.lane(self.pace(friend) * 3 / 2).overlaps(block),
                    Role::Shock if own_role == Role::Screen => {
                        at.lane(self.pace(friend) / 2).overlaps(block)
                    }
                    _ => false,
                }
            }
        })
    }
}
