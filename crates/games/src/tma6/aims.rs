//! Whom each piece is offered to charge or to join: those that it can reach, and no others.

use sandtable_engine::{Act, Offer};

use super::Tma6;
use super::agenda::WHOLE;
use super::battle::{Battle, Who, piece};
use super::orders::aimed;
use super::prompts::aims;
use super::riding::Errand;

impl Tma6 {
    /// The charges and joinings that can be made as the table stands.
    pub(super) fn offer_aims(&self, battle: &Battle) -> Vec<Offer> {
        let offer = |who| {
            let marks = self.marks(battle, who).into_iter();
            offer_of(who, marks.filter(|&mark| self.arrives(battle, who, mark)))
        };
        self.aimers(battle).filter_map(offer).collect()
    }

    /// Those that can be made only after these orders. A piece's own errand would give way.
    pub(super) fn opened_aims(&self, battle: &Battle, acts: &[Act]) -> Vec<Offer> {
        let Some(after_all) = self.after(battle, acts).filter(|_| !acts.is_empty()) else {
            return Vec::new();
        };
        let offer = |who| {
            let mut marks = self.marks(battle, who);
            marks.retain(|&mark| !self.arrives(battle, who, mark));
            let rest = without_errand(acts, who);
            let own = (rest != acts && !marks.is_empty()).then(|| self.after(battle, &rest));
            let then = own.as_ref().map_or(Some(&after_all), Option::as_ref)?;
            let is_legal = |mark| {
                self.check_moves(battle, &[&rest[..], &[aimed(who, mark, None)]].concat()).is_ok()
            };
            offer_of(
                who,
                marks.into_iter().filter(|&it| self.arrives(then, who, it) && is_legal(it)),
            )
        };
        self.aimers(battle).filter_map(offer).collect()
    }

    fn aimers(&self, battle: &Battle) -> impl Iterator<Item = Who> {
        let chargers = self.movers(battle).filter(|&unit| self.can_charge(battle, unit));
        chargers.map(Who::Unit).chain(self.riders(battle).map(Who::Leader))
    }

    /// The enemies near enough to a unit, or the units that a general or caster is not with.
    fn marks(&self, battle: &Battle, who: Who) -> Vec<Who> {
        match who {
            Who::Unit(unit) => {
                let allowance = self.allowance(&battle[unit], self.best_rate(&battle[unit]), WHOLE);
                let near = |&it: &Who| self.is_in_charge_reach(battle, unit, it, allowance);
                self.quarry(battle).filter(near).collect()
            }
            Who::Leader(leader) => {
                let others =
                    battle.army(battle.active).filter(|&it| battle[leader].with != Some(it));
                others.map(Who::Unit).collect()
            }
        }
    }

    /// With variable movement, on the best roll.
    fn arrives(&self, battle: &Battle, who: Who, mark: Who) -> bool {
        match (who, mark) {
            (Who::Unit(unit), _) => {
                self.quarry(battle).any(|it| it == mark)
                    && self.best_attack(battle, unit, mark, WHOLE).is_some()
            }
            (Who::Leader(leader), Who::Unit(unit)) => {
                let ride = self.plan_ride(battle, leader, Errand::Join(unit), self.leaders_reach());
                ride.with == Some(unit)
            }
            (Who::Leader(_), Who::Leader(_)) => false,
        }
    }

    /// The table as these orders would leave it, if they are legal.
    fn after(&self, battle: &Battle, acts: &[Act]) -> Option<Battle> {
        let (tasks, mut then) = (self.check_moves(battle, acts).ok()?, battle.clone());
        tasks.iter().for_each(|task| drop(self.rehearse(&mut then, task)));
        Some(then)
    }
}

fn offer_of(who: Who, marks: impl Iterator<Item = Who>) -> Option<Offer> {
    aims(if who.unit().is_some() { "Charge" } else { "Join" }, who, marks, Vec::new())
}

fn without_errand(acts: &[Act], who: Who) -> Vec<Act> {
    let mut rest = acts.to_vec();
    rest.retain_mut(|act| {
        let (Act::Move { pieces, .. } | Act::Target { pieces, .. }) = act else { return true };
        pieces.retain(|&other| other != piece(who));
        !pieces.is_empty()
    });
    rest
}
