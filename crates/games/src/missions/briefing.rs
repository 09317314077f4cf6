//! The opening dice: the mission, the way of the table, Force Morale, points, and who moves first.

use std::cmp::Ordering;

use itertools::Itertools;
use sandtable_engine::{Context, Halt, Throw, Weight};

use super::scenario::{Procedure, Tie};
use super::situation::{MOST, Situation};
use super::words::count_of;
use super::{Role, Umpire};

/// Dice that have tied this often have been rewritten so that they always will.
const MOST_TIES: usize = 20;

impl Umpire {
    pub(super) fn brief(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        now.playtest = cx.is_playtest();
        self.choose_mission(now, cx)?;
        self.choose_layout(now, cx)?;
        self.throw_force_morale(now, cx)?;
        for role in Role::BOTH {
            let roll = self.mission(now).forces[role].points.as_ref();
            now.forces[role].points = throw_for(role, roll, "Chain of Command point", cx)?;
        }
        self.begin_objectives(now, cx)
    }

    fn choose_mission(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        let (roll, count) = (&self.rolls.which_mission, self.missions.len() as i64);
        let words = |now: &Situation| {
            let mission = self.mission(now);
            format!("The mission is {}. {}", mission.name, mission.briefing)
        };
        if count == 1 {
            cx.tell(Weight::Headline, || words(now));
            return Ok(());
        }
        let rolled = cx.throw(Throw::new(roll.roll, Role::Attacker.seat(), [count]))?;
        now.mission = roll.read(&rolled, 0, 1..=count)? as usize - 1;
        cx.tell_throw(Weight::Headline, &rolled, || words(now));
        Ok(())
    }

    fn choose_layout(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        if self.mission(now).layouts.len() == 1 {
            cx.tell(Weight::Story, || self.ground_in_words(now));
            return Ok(());
        }
        let rolled =
            cx.throw(Throw::new(self.rolls.played_along.roll, Role::Attacker.seat(), []))?;
        now.layout = usize::from(rolled.is_true());
        cx.tell_throw(Weight::Story, &rolled, || self.ground_in_words(now));
        Ok(())
    }

    pub(super) fn ground_in_words(&self, now: &Situation) -> String {
        let [attacker, defender] = Role::BOTH
            .map(|role| self.home(now, role).edges.iter().map(|edge| edge.name()).join(" and "));
        let way = if self.layout(now).along { "along" } else { "across" };
        format!(
            "It is played {way} the table: the Attacker from the {attacker}, the Defender from \
             the {defender}."
        )
    }

    fn throw_force_morale(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        let roll = &self.rolls.force_morale;
        let throw = |role: Role| Throw::new(roll.roll, role.seat(), [self.settings.quality[role]]);
        for (role, rolled) in Role::BOTH.into_iter().zip(cx.throw_all(Role::BOTH.map(throw))?) {
            let morale = roll.read(&rolled, 0, 1..=MOST)?;
            now.forces[role].morale = morale;
            let words = || format!("The {role}'s Force Morale is {morale}.");
            cx.tell_throw(Weight::Story, &rolled, words);
        }
        Ok(())
    }

    /// Who moves first in the patrol phase, and what free moves come before that.
    pub(super) fn settle_first_move(
        &self,
        now: &mut Situation,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let mission = self.mission(now);
        now.patrol.first = match (mission.first.or(now.higher_morale()), mission.tie) {
            (Some(role), _) => role,
            (None, Tie::Attacker) => Role::Attacker,
            (None, Tie::Defender) => Role::Defender,
            (None, Tie::Dice) => self.break_tie(cx)?,
        };
        for role in Role::BOTH {
            let roll = self.home(now, role).free_moves.as_ref();
            now.forces[role].free_moves = throw_for(role, roll, "free move", cx)?;
        }
        Ok(())
    }

    fn break_tie(&self, cx: &mut Context) -> Result<Role, Halt> {
        let throw = |role: Role| Throw::new(self.rolls.tie_break.roll, role.seat(), []);
        for _ in 0..MOST_TIES {
            let dice = cx.throw_all(Role::BOTH.map(throw))?;
            for (role, rolled) in Role::BOTH.into_iter().zip(&dice) {
                let words = || format!("The {role} throws {} for the first move.", rolled.value());
                cx.tell_throw(Weight::Story, rolled, words);
            }
            if let Some(role) = higher(dice[0].value(), dice[1].value()) {
                return Ok(role);
            }
        }
        Ok(Role::Attacker)
    }
}

impl Situation {
    pub(super) fn higher_morale(&self) -> Option<Role> {
        higher(self.forces.attacker.morale, self.forces.defender.morale)
    }
}

fn higher(attacker: i64, defender: i64) -> Option<Role> {
    match attacker.cmp(&defender) {
        Ordering::Greater => Some(Role::Attacker),
        Ordering::Less => Some(Role::Defender),
        Ordering::Equal => None,
    }
}

/// How many of something a side starts with; none, if its mission names no roll.
fn throw_for(
    role: Role,
    roll: Option<&Procedure>,
    noun: &str,
    cx: &mut Context,
) -> Result<i64, Halt> {
    let Some(roll) = roll else { return Ok(0) };
    let rolled = cx.throw(Throw::new(roll.roll, role.seat(), []))?;
    let count = roll.read(&rolled, 0, 0..=MOST)?;
    cx.tell_throw(Weight::Story, &rolled, || format!("The {role} has {}.", count_of(count, noun)));
    Ok(count)
}
