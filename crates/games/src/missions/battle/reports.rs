//! What the players tell the umpire, and the matters that follow from it, one at a time.

use sandtable_engine::{Context, Halt, Weight};

use super::Setback;
use super::captures::capture;
use super::chain_of_command::Purchase;
use super::countdown::start_countdown;
use super::morale::forfeit;
use crate::missions::pieces::Thing;
use crate::missions::situation::{Clock, End, Matter, ReportedSetback, Situation, Victory};
use crate::missions::{Role, Umpire};

#[derive(Clone, Copy)]
pub(crate) enum Report {
    EndPhase,
    ThrowDice,
    /// Either player may report one for either side.
    Setback(Role, Setback),
    Spend(Purchase),
    /// What is taken, and by whom.
    Capture(Thing, Role),
    ClaimBreakthrough,
    StartCountdown,
    UseCounters(bool),
    ThinkOfWithdrawing,

    // The rest each settle the matter in hand.
    /// The setback that both players have reported did happen twice.
    Another(ReportedSetback),
    Test(Setback),
    SkipTest(Setback),
    Forfeit(usize),
    Withdraw,
    Breakthrough,
    Decline,
}

impl Umpire {
    pub(crate) fn take_report(
        &self,
        now: &mut Situation,
        role: Role,
        report: Report,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        if now.battle.matters.pop_front().is_some() {
            now.ask_anew();
        }
        match report {
            Report::EndPhase => self.end_phase(now, cx),
            Report::ThrowDice => self.throw_command_dice(now, cx)?,
            Report::Setback(side, setback) => now.battle.hear_of(role, side, setback),
            Report::Another(report) => now.battle.take_setback(report),
            Report::Spend(purchase) => self.buy(now, role, purchase, cx),
            Report::Capture(prize, taker) => capture(now, prize, taker, cx),
            Report::ClaimBreakthrough => now.battle.matters.push_back(Matter::Breakthrough(role)),
            Report::Breakthrough => {
                self.finish(now, End::Won(Role::Attacker, Victory::Breakthrough), cx);
            }
            Report::StartCountdown => start_countdown(now, role, cx),
            Report::UseCounters(used) => {
                now.battle.with_counters = used;
                let deed = if used { "gets out" } else { "puts away" };
                cx.tell(Weight::Story, || format!("The {role} {deed} the counters."));
            }
            Report::ThinkOfWithdrawing => now.battle.matters.push_back(Matter::Withdrawal(role)),
            Report::Test(setback) => self.test_morale(now, role, setback, cx)?,
            Report::SkipTest(setback) => {
                self.spend_die(now, role);
                cx.tell(Weight::Story, || {
                    format!("{}: the {role} spends a CoC die to skip the test.", setback.text())
                });
            }
            Report::Forfeit(nth) => forfeit(now, role.enemy(), nth, cx),
            Report::Withdraw => self.finish(now, End::Won(role.enemy(), Victory::Withdrawal), cx),
            Report::Decline => {}
        }
        self.carry_on(now, cx)
    }

    /// Settles the matters that leave nobody a choice, up to the first that does.
    pub(super) fn carry_on(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        while let Some(matter) = now.battle.matters.pop_front() {
            match matter {
                Matter::NextPhase => self.next_phase(now, cx)?,
                Matter::Test(role, setback) if self.may_spend_die(now, role).is_err() => {
                    self.test_morale(now, role, setback, cx)?;
                }
                Matter::Forfeit(role) if now.jump_offs(role.enemy()).count() < 2 => {
                    let only = now.jump_offs(role.enemy()).next();
                    only.into_iter().for_each(|(nth, _)| forfeit(now, role.enemy(), nth, cx));
                }
                Matter::Countdown(_) if now.battle.clock != Clock::Stopped => {}
                _ => {
                    now.battle.matters.push_front(matter);
                    now.ask_anew();
                    break;
                }
            }
        }
        Ok(())
    }
}
