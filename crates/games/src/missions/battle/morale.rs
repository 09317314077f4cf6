//! Setbacks, Force Morale, and what its loss costs.

use sandtable_engine::{Context, Halt, Throw, Weight};
use serde::{Deserialize, Serialize};

use crate::missions::pieces::Thing;
use crate::missions::situation::{
    Battle, End, Holding, MOST, Matter, ReportedSetback, Situation, Victory,
};
use crate::missions::{Role, Umpire};

macro_rules! setbacks {
    ($($name:ident $key:literal $text:literal,)*) => {
        /// Something that calls for a Force Morale test.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Setback { $($name),* }

        impl Setback {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];
            /// Their names in `rules.dice`.
            pub(crate) const KEYS: &[&str] = &[$($key),*];
            const TEXTS: &[&str] = &[$($text),*];
        }
    };
}

setbacks! {
    TeamBreaks "team_breaks" "Team breaks",
    TeamWipedOut "team_wiped_out" "Team wiped out",
    SectionBreaks "section_breaks" "Section breaks",
    SectionWipedOut "section_wiped_out" "Section wiped out",
    JuniorLeaderWounded "junior_leader_wounded" "Junior leader wounded",
    SeniorLeaderWounded "senior_leader_wounded" "Senior leader wounded",
    JuniorLeaderKilled "junior_leader_killed" "Junior leader killed",
    SeniorLeaderKilled "senior_leader_killed" "Senior leader killed",
    JuniorLeaderRouts "junior_leader_routs" "Junior leader routs",
    SeniorLeaderRouts "senior_leader_routs" "Senior leader routs",
    SupportRouts "support_routs" "Support unit routs",
    SupportKilled "support_killed" "Support unit killed",
    JumpOffPointLost "jump_off_point_lost" "Jump-Off Point lost",
    ObjectiveLost "objective_lost" "Objective lost",
}

impl Setback {
    /// Those that players report. The umpire sees the others for itself at a Turn's end.
    pub(super) fn reported() -> impl Iterator<Item = Self> {
        let seen = [Self::JumpOffPointLost, Self::ObjectiveLost];
        Self::ALL.iter().copied().filter(move |setback| !seen.contains(setback))
    }

    pub(crate) fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }

    pub(crate) fn text(self) -> &'static str {
        Self::TEXTS[self as usize]
    }
}

impl Battle {
    /// Both players see a setback, and each may report it before he sees the other's report. So one
    /// that the opponent has reported lately is asked about, and not tested outright.
    pub(super) fn hear_of(&mut self, by: Role, side: Role, setback: Setback) {
        let report = ReportedSetback { by, side, setback, phase: self.phase };
        self.setbacks.retain(|earlier| earlier.phase >= report.phase.saturating_sub(1));
        let is_alike =
            |it: &ReportedSetback| it.by != by && (it.side, it.setback) == (side, setback);
        match self.setbacks.iter().position(is_alike) {
            Some(at) => {
                self.setbacks.remove(at);
                self.matters.push_back(Matter::SecondReport(report));
            }
            None => self.take_setback(report),
        }
    }

    pub(super) fn take_setback(&mut self, report: ReportedSetback) {
        self.setbacks.push(report);
        self.matters.push_back(Matter::Test(report.side, report.setback));
    }
}

impl Umpire {
    /// How many Command Dice a side has now. It always keeps one.
    pub(crate) fn command_dice(&self, now: &Situation, role: Role) -> i64 {
        (self.settings.dice[role] - self.dice_lost(now, role)).max(1)
    }

    pub(super) fn dice_lost(&self, now: &Situation, role: Role) -> i64 {
        let morale = now.forces[role].morale;
        self.settings
            .dice_lost_at
            .iter()
            .rposition(|&at| morale <= at)
            .map_or(0, |nth| nth as i64 + 1)
    }

    pub(super) fn test_morale(
        &self,
        now: &mut Situation,
        role: Role,
        setback: Setback,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let roll = &self.rolls.setback;
        let throw = Throw::new(roll.roll, role.seat(), [setback as i64]);
        let rolled = cx.throw_for(throw, || format!("{}: a Force Morale test.", setback.text()))?;
        let (before, had) = (now.forces[role].morale, self.command_dice(now, role));
        let morale = (before - roll.read(&rolled, 0, 0..=MOST)?).max(0);
        now.forces[role].morale = morale;
        cx.tell_throw(Weight::Story, &rolled, || {
            let change = match self.command_dice(now, role) {
                _ if morale == before => format!("holds at {morale}"),
                1 if had > 1 && morale > 0 => format!("falls to {morale}, leaving 1 Command Die"),
                dice if dice < had && morale > 0 => {
                    format!("falls to {morale}, leaving {dice} Command Dice")
                }
                _ => format!("falls to {morale}"),
            };
            format!("{}: the {role}'s Force Morale {change}.", setback.text())
        });
        let costly = self.settings.jump_off_lost_at;
        if morale == 0 {
            self.finish(now, End::Won(role.enemy(), Victory::Morale), cx);
        } else if morale <= costly && before > costly {
            now.battle.matters.push_front(Matter::Forfeit(role.enemy()));
        }
        Ok(())
    }
}

/// Takes away the point that low Force Morale costs. That loss brings no further test.
pub(super) fn forfeit(now: &mut Situation, loser: Role, nth: usize, cx: &mut Context) {
    now.forces[loser].jump_offs[nth].state = Holding::Removed;
    cx.tell(Weight::Headline, || {
        format!("Low Force Morale costs {}.", now.mention(Thing::JumpOff(loser, nth)))
    });
}
