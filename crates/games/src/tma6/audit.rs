//! What must be true of a battle between orders, and of one that is read from a file.

use sandtable_table::{Block, Length, Point};

use super::Tma6;
use super::agenda::{Question, Task, WHOLE};
use super::battle::{Battle, FIRST_LEADER, Leader, SIDES, Step, Unit, UnitId, Who};
use super::effects::MOST_CHANGE;
use super::ground::clamped;
use super::scenario::{MOST_POINTS, MOST_ROLLED};

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Tma6 {
    /// That every number is one which the rules can work with.
    pub(super) fn check_stored(&self, battle: &Battle) -> Result<(), String> {
        let start = &self.start;
        let are_seats = SIDES.contains(&battle.first) && SIDES.contains(&battle.active);
        require(
            are_seats && battle.turn <= self.settings.turn_limit,
            "its turn is not one of this game's",
        )?;
        let alike = (start.units.len()..=usize::from(FIRST_LEADER)).contains(&battle.units.len())
            && battle.leaders.len() == start.leaders.len()
            && battle.tally.casts.len() == self.spells.len()
            && start
                .units
                .iter()
                .zip(&battle.units)
                .all(|(a, b)| (a.seat, a.troop) == (b.seat, b.troop))
            && start
                .leaders
                .iter()
                .zip(&battle.leaders)
                .all(|(a, b)| (a.seat, a.caster) == (b.seat, b.caster));
        require(alike, "its armies are not the scenario's")?;
        require(
            battle.units.iter().all(|unit| self.is_sound(unit)),
            "a unit is in no state that the rules allow",
        )?;
        let is_sound = |it: &Leader| {
            self.holds(it.at)
                && (0..=MOST_POINTS).contains(&it.points)
                && it.with.is_none_or(|unit| battle.has(unit))
        };
        require(
            battle.leaders.iter().all(is_sound),
            "a general or caster is in no state that the rules allow",
        )?;
        let known =
            battle.contacts.iter().all(|it| battle.has(it.attacker) && battle.has(it.defender));
        require(known, "a melee names a unit that there is not")?;
        require(
            battle.agenda.iter().all(|task| self.is_feasible(battle, task)),
            "an order cannot be carried out",
        )?;
        require(self.can_be_asked(battle), "its question does not fit the table")
    }

    fn holds(&self, at: Point) -> bool {
        clamped(at, self.ground.size) == at
    }

    fn is_sound(&self, unit: &Unit) -> bool {
        let is_spell = |change| (Length::ZERO..=MOST_CHANGE).contains(&change);
        SIDES.contains(&unit.seat)
            && self.troops.get(unit.troop).is_some_and(|troop| troop.forms_column || !unit.column)
            && (0..self.settings.rout_hits + i64::from(unit.gone)).contains(&unit.hits)
            && self.holds(unit.block.centre)
            && unit.block == self.footprint(unit)
            && is_spell(unit.faster)
            && is_spell(unit.slower)
    }

    fn is_feasible(&self, battle: &Battle, task: &Task) -> bool {
        let pieces = task.pieces();
        let are_distinct = (0..pieces.len()).all(|at| !pieces[..at].contains(&pieces[at]));
        let is_sound = || match *task {
            Task::Cast(cast) => {
                self.spells.get(cast.spell).is_some_and(|it| it.cost.contains(&cast.points))
            }
            Task::March { to, .. } | Task::Ride { to, .. } => self.holds(to),
            Task::Group { distance, .. } => are_distinct && distance >= Length::ZERO,
            Task::Reform { unit } => self.troop(&battle[unit]).forms_column,
            Task::Join { leader, unit } => battle[leader].seat == battle[unit].seat,
            Task::Charge { unit, .. } => battle[unit].seat == battle.active,
            Task::TurnAbout { .. } | Task::Retreat { .. } | Task::Pursue { .. } => true,
        };
        pieces.iter().all(|&who| battle.has(who))
            && (0..=WHOLE).contains(&task.share())
            && is_sound()
    }

    fn can_be_asked(&self, battle: &Battle) -> bool {
        let stands = |unit: UnitId| battle.has(unit) && !battle[unit].gone;
        let is_free = |unit| stands(unit) && !battle.is_engaged(unit);
        match battle.question {
            None => true,
            Some(_) if matches!(battle.step, Step::RollOff | Step::Risk | Step::Over) => false,
            Some(Question::Orders) => battle.step != Step::Melee && battle.agenda.is_empty(),
            Some(Question::Pursuing(unit)) => is_free(unit),
            Some(Question::Retreating(it)) => {
                stands(it.unit) && (0..=MOST_ROLLED).contains(&it.inches)
            }
            Some(Question::Charged(onset)) => {
                let (attacker, contact) = (onset.attacker, onset.contact);
                is_free(attacker)
                    && stands(onset.defender)
                    && battle[attacker].seat != battle[onset.defender].seat
                    && self.has_choice(battle, &onset)
                    && self.holds(contact.centre)
                    && contact
                        == Block {
                            centre: contact.centre,
                            facing: contact.facing,
                            ..battle[attacker].block
                        }
                    && self.has_room(battle, Some(attacker), &contact)
            }
        }
    }

    pub(super) fn check_invariants(&self, battle: &Battle) -> Result<(), String> {
        self.check_stored(battle)?;
        let pieces = battle.standing().map(Who::Unit).chain(battle.lone().map(Who::Leader));
        let blocks: Vec<_> = pieces.map(|who| (who, self.block_of(battle, who))).collect();
        for (at, (who, block)) in blocks.iter().enumerate() {
            if let Some((other, _)) = blocks[..at].iter().find(|(_, other)| other.overlaps(block)) {
                return Err(format!(
                    "{} overlaps {}",
                    self.name(battle, *who),
                    self.name(battle, *other)
                ));
            }
        }
        let is_foe = |a: &Unit, b: &Unit| !a.gone && !b.gone && a.seat != b.seat;
        let are_foes =
            battle.contacts.iter().all(|it| is_foe(&battle[it.attacker], &battle[it.defender]));
        require(are_foes, "a melee is not between two enemies on the table")?;
        let is_at_flag = |leader: &Leader, unit: &Unit| {
            !leader.gone && !unit.gone && (leader.seat, leader.at) == (unit.seat, unit.block.centre)
        };
        let are_with = battle
            .leaders
            .iter()
            .all(|it| it.with.is_none_or(|unit| is_at_flag(it, &battle[unit])));
        require(are_with, "a general or caster is not with the unit that he has joined")
    }
}
