//! The sequence of play.
//!
//! A step opens by making its rolls and asking the seats that have anything to decide. Their orders
//! are sealed, and when the last is in they are carried out together, in this turn's order of
//! priority. So it never matters who answers first.

use sandtable_engine::{Context, Halt, Seat, Weight};

use super::about::Rule;
use super::battle::{Battle, MEXICAN, Stand, Step, TEXIAN, Way};
use super::orders::{Plan, Sealed};
use super::victory::{is_relieved, may_stop};
use super::{Alamo, State};

impl Alamo {
    /// Opens `step`, and plays on until somebody is asked for an order or the game is over.
    pub(super) fn begin(
        &self,
        state: &mut State,
        mut step: Step,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        loop {
            if step == Step::SplitDice {
                self.new_turn(&mut state.open);
            }
            state.open.step = step;
            cx.begin_step(state.open.turn, step as u8);
            let asked = self.open_step(state, cx)?;
            state.open.ask(asked);
            if !state.open.asked.is_empty() || step == Step::Over {
                return Ok(());
            }
            match self.close_step(state, cx)? {
                Some(next) => step = next,
                None => return Ok(()),
            }
        }
    }

    pub(super) fn take_order(
        &self,
        state: &mut State,
        plan: Plan,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let Plan { seat, losses, order } = plan;
        let desk = &mut state.desks[seat.index()];
        desk.losses = losses.unwrap_or(desk.losses);
        if let Sealed::Keep(dice) = order {
            desk.dice_kept = Some(dice);
        }
        desk.sealed = Some(order);
        state.open.asked.retain(|&asked| asked != seat);
        if state.open.asked.is_empty()
            && let Some(next) = self.close_step(state, cx)?
        {
            self.begin(state, next, cx)?;
        }
        Ok(())
    }

    fn new_turn(&self, battle: &mut Battle) {
        battle.turn = battle.turn.saturating_add(1);
        battle.quiet_turns = battle.quiet_turns.saturating_add(1);
        battle.reaction_dice = 0;
        for figure in &mut battle.figures {
            figure.moved = false;
            battle.tally.figure_turns += u64::from(matches!(figure.stand, Stand::At(_)));
        }
        battle.guns.iter_mut().for_each(|gun| gun.moved = false);
        for way in &mut battle.ways {
            *way = Way { open: way.open, ladder: way.ladder, ..Way::default() };
        }
    }

    /// Makes the step's opening rolls, and says who must give an order.
    fn open_step(&self, state: &mut State, cx: &mut Context) -> Result<Vec<Seat>, Halt> {
        let battle = &mut state.open;
        let side = battle.step.side();
        Ok(match battle.step {
            Step::BowiesRoom => self.roll_for_bowie(battle, cx)?.into_iter().collect(),
            Step::TexianDeployment | Step::MexicanDeployment => {
                self.seats_in_turn(battle, side).collect()
            }
            Step::SplitDice => {
                let anyone = self.army(battle, TEXIAN).any(|man| self.is_free(battle, man));
                (anyone && self.settings.texian_move_dice > 0)
                    .then_some(Seat(0))
                    .into_iter()
                    .collect()
            }
            Step::TexianMove | Step::MexicanMove | Step::ReactionMove => {
                self.roll_to_move(battle, cx)?
            }
            Step::TexianFire | Step::MexicanFire => self.who_might_fire(battle, side),
            Step::Parley if may_stop(&self.settings, battle.quiet_turns) => self
                .seats_in_turn(battle, TEXIAN)
                .chain(self.seats_in_turn(battle, MEXICAN))
                .collect(),
            Step::Over => {
                cx.tell(Weight::Headline, || self.result(battle).text);
                Vec::new()
            }
            Step::Melee => self.who_may_pair(battle),
            Step::Reserves => self.ready_reserves(state, cx)?,
            Step::Parley => Vec::new(),
        })
    }

    /// Carries out the step, and says which is next; none if it must ask somebody something first.
    fn close_step(&self, state: &mut State, cx: &mut Context) -> Result<Option<Step>, Halt> {
        let step = state.open.step;
        let orders = self.unseal(state);
        let mut next = match step {
            Step::BowiesRoom => Step::TexianDeployment,
            Step::TexianDeployment => Step::MexicanDeployment,
            Step::MexicanDeployment | Step::Parley | Step::Over => Step::SplitDice,
            Step::SplitDice => Step::TexianMove,
            Step::TexianMove => Step::MexicanMove,
            Step::MexicanMove => Step::ReactionMove,
            Step::ReactionMove => Step::TexianFire,
            Step::TexianFire => Step::MexicanFire,
            Step::MexicanFire => Step::Melee,
            Step::Melee => Step::Reserves,
            Step::Reserves if self.has_fallen(&state.open) => Step::Over,
            Step::Reserves if is_relieved(&self.settings, state.open.turn) => Step::Over,
            Step::Reserves => Step::Parley,
        };
        match step {
            Step::BowiesRoom => self.put_bowie_to_bed(state, &orders, cx),
            Step::TexianDeployment | Step::MexicanDeployment => {
                self.deploy(&mut state.open, &orders, cx)
            }
            Step::SplitDice => {
                if let [(_, Sealed::Keep(dice))] = orders[..] {
                    state.open.reaction_dice = dice;
                }
            }
            Step::TexianMove | Step::MexicanMove | Step::ReactionMove => {
                self.make_moves(state, orders, cx)?
            }
            Step::TexianFire | Step::MexicanFire => {
                self.fire(&mut state.open, &orders, cx)?;
                if let Some(owner) = self.take_losses(state, &orders, cx) {
                    state.open.ask(vec![owner]);
                    return Ok(None);
                }
            }
            Step::Melee => self.mano_a_mano(state, orders, cx)?,
            Step::Reserves => self.bring_reserves(state, &orders, cx),
            Step::Parley => {
                if !orders.is_empty()
                    && orders.iter().all(|(_, vote)| matches!(vote, Sealed::Stop(true)))
                {
                    cx.note(Rule::Stalemate.id(), Seat(0), None);
                    next = Step::Over;
                }
            }
            Step::Over => {}
        }
        Ok(Some(next))
    }

    fn unseal(&self, state: &mut State) -> Vec<(Seat, Sealed)> {
        let seats = [TEXIAN, MEXICAN].map(|side| self.seats_in_turn(&state.open, side));
        let sealed = |seat: Seat| Some((seat, state.desks[seat.index()].sealed.take()?));
        seats.into_iter().flatten().filter_map(sealed).collect()
    }

    /// Step 6: the melees, and then the work of those who were not in one.
    fn mano_a_mano(
        &self,
        state: &mut State,
        orders: Vec<(Seat, Sealed)>,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let battle = &mut state.open;
        let wishes = orders.into_iter().flat_map(|(_, order)| match order {
            Sealed::Pairs(wishes) => wishes,
            _ => Vec::new(),
        });
        let busy = self.fight(battle, &wishes.collect::<Vec<_>>(), cx)?;
        self.throw_down_ladders(battle, &busy, cx)?;
        self.batter_doors(battle, &busy, cx)?;
        self.man_guns(battle, &busy, cx)?;
        self.take_flags(battle, cx);
        self.look_for_bowie(state, cx);
        Ok(())
    }
}

impl Battle {
    fn ask(&mut self, seats: Vec<Seat>) {
        self.prompt.0 = self.prompt.0.wrapping_add(1);
        self.asked = seats;
        self.census.plans = Default::default();
    }
}
