//! The `expert` bot. It plays a few answers on to the end of the next turn, with `steady` in every seat and on
//! the same dice, and drops the worse half of them at each stage.

mod choices;
mod dice;
mod reason;
mod tempers;
mod trial;

use sandtable_engine::{Act, Luck};

use super::{Bot, UNIT};

use crate::world::World;
use trial::Trials;

/// The most work for one answer, in steps of the rules or what takes as long.
const BUDGET: u64 = 50_000_000;

/// How many trials each answer that is left has, stage by stage.
const STAGES: [u64; 5] = [4, 4, 8, 16, 32];
/// The usual answer is given the benefit of the doubt, which counts for less as the trials mount up.
const BENEFIT_OF_DOUBT: i64 = UNIT * 3 / 4;

impl Bot<'_> {
    /// Its answer, and why. So many questions have been `asked` in this turn.
    pub(crate) fn expert(
        &self,
        world: &World,
        asked: u32,
        luck: &mut Luck,
    ) -> (Vec<Act>, Option<String>) {
        let mut trials = Trials::new(*self, world, asked, luck, BUDGET);
        let mut choices = choices::find(*self, world, &mut trials);
        if choices.len() < 2 {
            let acts =
                choices.pop().map_or_else(|| self.steady(world.clone(), luck).0, |it| it.acts);
            return (acts, Some(reason::UNDOUBTED.to_owned()));
        }
        let mut left = choices.len();
        for count in STAGES {
            let Some(ends) = trials.play_stage(&choices[..left], count) else { break };
            choices.iter_mut().zip(ends).for_each(|(choice, ends)| choice.ends.extend(ends));
            choices[..left].sort_by_key(|it| {
                -it.total() - if it.temper.is_none() { BENEFIT_OF_DOUBT } else { 0 }
            });
            let half = left.div_ceil(2).max(2);
            left = 1 + (1..half).rfind(|&at| choices[at].may_beat(&choices[0])).unwrap_or(0);
            if left == 1 {
                break;
            }
        }
        let why = reason::why(&choices[0], &choices[1]);
        (choices.swap_remove(0).acts, Some(why))
    }
}
