//! Checking a side's answer to its prompt. Orders to move are in `marching_orders.rs`.

use sandtable_engine::{Act, PieceId, Refusal, Target, refuse};
use sandtable_table::Length;

use super::Tma6;
use super::agenda::{Cast, Onset, Question, Retreat, Task};
use super::battle::{Battle, LeaderId, Step, UnitId, Who, piece};
use super::charges::Answer;
use super::scenario::Aim;
use super::shooting::{Miss, Shot};
use super::words::{counted, inches};

/// The names of offers and their options.
pub(crate) mod key {
    /// Picks of units, whose drill comes before their move.
    pub(crate) const TURN_ABOUT: &str = "turn_about";
    pub(crate) const FORM_COLUMN: &str = "form_column";
    pub(crate) const FORM_LINE: &str = "form_line";
    /// A pick of columns that form line where their move ends.
    pub(crate) const FORM_LINE_AFTER: &str = "form_line_after";

    /// A choice of the next two.
    pub(crate) const ANSWER: &str = "answer";
    pub(crate) const FIRE: &str = "stand_and_fire";
    pub(crate) const COUNTERCHARGE: &str = "countercharge";

    /// A choice of the general's change to the roll, such as `-1`.
    pub(crate) const RETREAT: &str = "retreat";

    /// A choice of the next two, or of a whole number of inches.
    pub(crate) const PURSUE: &str = "pursue";
    pub(crate) const HOLD: &str = "hold";
    pub(crate) const ALL_THE_WAY: &str = "all_the_way";
}

/// An order that has been found legal.
pub(crate) enum Plan {
    /// In their order.
    Spells(Vec<Task>),
    /// In their order, with the acts that they were read from.
    Moves(Vec<Task>, Vec<Act>),
    Shots(Vec<Shot>),
    Answer(Onset, Answer),
    /// With the general's change.
    Retreat(Retreat, i64),
    Pursue(UnitId, Length),
}

/// The act by which one piece shoots at, charges or joins another, or casts a spell on it.
pub(crate) fn aimed(who: impl Into<Who>, at: impl Into<Who>, option: Option<String>) -> Act {
    Act::Target { pieces: vec![piece(who)], target: Target::Piece(piece(at)), option }
}

/// The option that was taken, where the whole answer is one choice.
fn chosen<'a>(acts: &'a [Act], offer: &str) -> Result<&'a str, Refusal> {
    match acts {
        [Act::Choose { key, option }] if key == offer => Ok(option),
        _ => refuse!("Choose one of the options."),
    }
}

impl Tma6 {
    pub(crate) fn check_order(&self, battle: &Battle, acts: &[Act]) -> Result<Plan, Refusal> {
        match (battle.question, battle.step) {
            (Some(Question::Charged(onset)), _) => match chosen(acts, key::ANSWER)? {
                key::FIRE => Ok(Plan::Answer(onset, Answer::StandAndFire)),
                key::COUNTERCHARGE => Ok(Plan::Answer(onset, Answer::Countercharge)),
                _ => refuse!("Either stand and fire, or countercharge."),
            },
            (Some(Question::Retreating(retreat)), _) => {
                let (change, changes) =
                    (chosen(acts, key::RETREAT)?, self.retreat_changes(battle, retreat));
                match change.parse().ok().filter(|change| changes.contains(change)) {
                    Some(change) => Ok(Plan::Retreat(retreat, change)),
                    None => {
                        refuse!("The general may change the roll by at most {}.", changes.end())
                    }
                }
            }
            (Some(Question::Pursuing(unit)), _) => self.check_pursuit(battle, unit, acts),
            (_, Step::Magic) => self.check_casts(battle, acts).map(Plan::Spells),
            (_, Step::Shooting) => self.check_shots(battle, acts).map(Plan::Shots),
            _ => Ok(Plan::Moves(self.check_moves(battle, acts)?, acts.to_vec())),
        }
    }

    fn check_pursuit(&self, battle: &Battle, unit: UnitId, acts: &[Act]) -> Result<Plan, Refusal> {
        let most = self.pursuit_allowance(self.best_rate(&battle[unit]));
        let distance = match chosen(acts, key::PURSUE)? {
            key::HOLD => Some(Length::ZERO),
            key::ALL_THE_WAY => Some(most),
            number => number.parse().ok().map(Length::inches),
        };
        match distance.filter(|distance| (Length::ZERO..=most).contains(distance)) {
            Some(distance) => Ok(Plan::Pursue(unit, distance)),
            None => refuse!("{} may advance up to {}.", self.name(battle, unit), inches(most)),
        }
    }

    pub(super) fn on_table(&self, battle: &Battle, id: PieceId) -> Result<Who, Refusal> {
        match battle.find(id) {
            Some(who) if battle.is_gone(who) => {
                refuse!("{} left the table earlier.", self.name(battle, who))
            }
            Some(who) => Ok(who),
            None => refuse!("There is no such piece."),
        }
    }

    /// The active side's pieces, none of which may be among those already `ordered`.
    pub(super) fn commanded(
        &self,
        battle: &Battle,
        ids: &[PieceId],
        ordered: &mut Vec<Who>,
    ) -> Result<Vec<Who>, Refusal> {
        let command = |&id: &PieceId| {
            let who = self.on_table(battle, id)?;
            if battle.seat_of(who) != battle.active {
                refuse!("You cannot command {}.", self.name(battle, who));
            }
            if ordered.contains(&who) {
                refuse!("There is an order for {} already.", self.name(battle, who));
            }
            ordered.push(who);
            Ok(who)
        };
        ids.iter().map(command).collect()
    }

    pub(super) fn targeted(&self, battle: &Battle, target: Target) -> Result<Who, Refusal> {
        match target {
            Target::Piece(id) => self.on_table(battle, id),
            Target::Feature(_) => refuse!("Only a piece can be a target."),
        }
    }

    fn check_shots(&self, battle: &Battle, acts: &[Act]) -> Result<Vec<Shot>, Refusal> {
        let (mut shots, mut ordered) = (Vec::new(), Vec::new());
        for act in acts {
            let Act::Target { pieces, target, option: None } = act else {
                refuse!("Units may only shoot now: give each a target.");
            };
            let target = self.targeted(battle, *target)?;
            for who in self.commanded(battle, pieces, &mut ordered)? {
                shots.push(self.check_shot(battle, who, target)?);
            }
        }
        Ok(shots)
    }

    fn check_shot(&self, battle: &Battle, who: Who, target: Who) -> Result<Shot, Refusal> {
        let (name, mark) = (|| self.name(battle, who), || self.name(battle, target));
        let Who::Unit(unit) = who else {
            refuse!("{} cannot shoot without a missile weapon.", name())
        };
        if let Some(reason) = self.reason_to_hold_fire(battle, unit) {
            refuse!("{} {reason}.", name());
        }
        let at = match target {
            Who::Unit(at) if battle[at].seat != battle.active => at,
            _ => refuse!("Only the enemy's units can be shot at."),
        };
        match (self.aim(battle, (unit, &battle[unit].block), at), self.weapon(battle, unit)) {
            (Err(Miss::InMelee), _) => {
                refuse!("{} cannot be shot at while in a melee.", mark())
            }
            (Err(Miss::OutOfRange), Some(weapon)) => {
                let gap = battle[unit].block.lane(Length::ZERO).gap(&battle[at].block).to_tenths();
                let reach =
                    format!("the range of {} is {}\"", weapon.name.to_lowercase(), weapon.range);
                refuse!("It is {gap}\" from the front of {} to {}; {reach}.", name(), mark());
            }
            (Err(Miss::OutOfArc), _) => {
                refuse!(
                    "{} cannot shoot more than {}° off the front, and so not at {}.",
                    name(),
                    self.settings.fire_arc,
                    mark()
                );
            }
            (Err(_), _) => refuse!("{} cannot see {}.", name(), mark()),
            (Ok(()), _) => {}
        }
        let shot = self.shot(battle, unit, at);
        if self.shot_odds(battle, shot).most() == 0 {
            refuse!("{} would have no chance of a hit on {}.", name(), mark());
        }
        Ok(shot)
    }

    /// The option that casts a spell for so many points: its key, and the points if they may vary.
    pub(crate) fn spell_option(&self, spell: usize, points: i64) -> String {
        let spell = &self.spells[spell];
        if spell.cost.start() == spell.cost.end() {
            spell.key.clone()
        } else {
            format!("{}:{points}", spell.key)
        }
    }

    fn check_casts(&self, battle: &Battle, acts: &[Act]) -> Result<Vec<Task>, Refusal> {
        let (mut casts, mut ordered) = (Vec::new(), Vec::new());
        for act in acts {
            let Act::Target { pieces, target, option } = act else {
                refuse!("Only spells may be cast now: give a caster a spell and a target.");
            };
            let target = self.targeted(battle, *target)?;
            for who in self.commanded(battle, pieces, &mut ordered)? {
                let Who::Leader(caster) = who else {
                    refuse!("{} cannot cast spells.", self.name(battle, who))
                };
                let (spell, points) = self.check_spell(battle, caster, option.as_deref())?;
                let cast = Cast { caster, spell, points, target };
                self.check_spell_target(battle, cast)?;
                casts.push(Task::Cast(cast));
            }
        }
        Ok(casts)
    }

    fn check_spell(
        &self,
        battle: &Battle,
        caster: LeaderId,
        option: Option<&str>,
    ) -> Result<(usize, i64), Refusal> {
        let name = || self.name(battle, caster);
        if battle[caster].caster.is_none() {
            refuse!("{} cannot cast spells.", name());
        }
        let Some(option) = option else { refuse!("Choose a spell for {}.", name()) };
        let costs =
            |spell: usize| self.spells[spell].cost.clone().map(move |points| (spell, points));
        let mut known = self.spells_known(battle, caster).flat_map(costs);
        let Some((spell, points)) =
            known.find(|&(spell, points)| self.spell_option(spell, points) == option)
        else {
            refuse!("{} cannot cast that spell.", name());
        };
        if points > battle[caster].points {
            let (cost, left) = (counted(points, "point"), counted(battle[caster].points, "point"));
            refuse!("That costs {cost}, and {} can spend {left}.", name());
        }
        Ok((spell, points))
    }

    fn check_spell_target(&self, battle: &Battle, cast: Cast) -> Result<(), Refusal> {
        let (Cast { caster, target, .. }, spell) = (cast, &self.spells[cast.spell]);
        if !self.suits(battle, caster, spell, target) {
            let aim = match spell.aim {
                Aim::Enemy => "an enemy unit",
                Aim::Friend => "one of your own units",
                Aim::Summoned => "a creature that the enemy has summoned",
            };
            refuse!("{} is cast on {aim}.", spell.name);
        }
        if self.reaches(battle, caster, target) {
            return Ok(());
        }
        let (name, mark, block) =
            (self.name(battle, caster), self.name(battle, target), self.block_of(battle, target));
        if self.is_in_spell_range(battle, caster, &block) {
            refuse!("{name} cannot see {mark}.");
        }
        let gap = self.block_of(battle, caster.into()).gap(&block).to_tenths();
        refuse!(
            "It is {gap}\" from {name} to {mark}; spells reach {}\".",
            self.settings.spell_range
        )
    }
}
