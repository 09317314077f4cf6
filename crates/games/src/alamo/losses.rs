//! Who dies when fire hits, and what a death does.

use sandtable_engine::{Act, Context, PieceId, Refusal, Seat, Side, Weight, refuse};
use sandtable_table::{Buckets, Spot};
use sandtable_text::words::counted_as;
use serde::{Deserialize, Serialize};

use super::about::Rule;
use super::battle::{Battle, MEXICAN, Man, Rank, Stand, enemy_of};
use super::figures::Ranked;
use super::fire::Volley;
use super::orders::{RollCall, Sealed, key};
use super::{Alamo, State};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Musket,
    Cannon,
    Melee,
}

/// A seat's standing order for taking losses. Under either of the first two, ordinary men go before
/// Tennesseans and Officers, and those before Heroes and Sappers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LossOrder {
    #[default]
    RearFirst,
    FrontFirst,
    Ask,
}

impl LossOrder {
    pub(super) const ALL: [(Self, &str, &str); 3] = [
        (Self::RearFirst, "rear_first", "Those furthest from the firer"),
        (Self::FrontFirst, "front_first", "Those nearest the firer"),
        (Self::Ask, "ask", "Ask me each time"),
    ];

    pub(super) fn named(wanted: &str) -> Result<Self, Refusal> {
        match Self::ALL.iter().find(|(_, key, _)| *key == wanted) {
            Some(&(order, ..)) => Ok(order),
            None => refuse!("Losses are taken `rear_first`, `front_first` or by `ask`."),
        }
    }
}

/// Kills that have not been taken yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Loss {
    pub count: usize,
    /// Who takes them next.
    pub owner: Seat,
    pub target: Spot,
    pub firer: Spot,
    pub by: Seat,
    pub cause: Cause,
    /// For friendly fire, the firer's friends in that melee. Nobody else can be hit.
    pub among: Option<Vec<PieceId>>,
}

impl Alamo {
    pub(super) fn list_losses(
        &self,
        battle: &mut Battle,
        volley: &Volley,
        cause: Cause,
        (id, target): Man,
        (kills, friendly): (usize, usize),
    ) {
        let loss = |count, owner, among| Loss {
            count,
            owner,
            target,
            firer: volley.from,
            by: volley.seat,
            cause,
            among,
        };
        if kills > 0 {
            battle.losses.push_back(loss(kills, battle.figure(id).seat, None));
        }
        if friendly > 0 {
            let friends = self.melee_around(battle, (id, target), self.side_of(volley.seat));
            if let Some(&first) = friends.first() {
                battle.losses.push_back(loss(friendly, battle.figure(first).seat, Some(friends)));
            }
        }
    }

    /// The men of `side` who are joined to this one by a chain of contacts, nearest first.
    fn melee_around(&self, battle: &Battle, target: Man, side: Side) -> Vec<PieceId> {
        let (mut melee, mut done) = (vec![target], 0);
        while let Some(&(id, spot)) = melee.get(done) {
            done += 1;
            for (man, _) in self.contacts(battle, battle.figure(id).rank.side(), spot) {
                if !melee.contains(&man) {
                    melee.push(man);
                }
            }
        }
        melee
            .into_iter()
            .map(|(id, _)| id)
            .filter(|&id| battle.figure(id).rank.side() == side)
            .collect()
    }

    /// Everyone still alive who could take a loss, of any seat. `victims` are the side fired at.
    fn exposed_to(&self, battle: &Battle, loss: &Loss, victims: &Buckets, exposed: &mut Vec<Man>) {
        exposed.clear();
        match &loss.among {
            Some(friends) => {
                let hittable = friends.iter().filter(|&&id| !self.is_in_bed(battle, id));
                exposed.extend(hittable.filter_map(|&id| Some((id, battle.figure(id).spot()?))));
            }
            None => victims.within(
                &self.map.ground,
                loss.target,
                self.settings.loss_reach,
                |id, spot, _| {
                    if battle.crowd.at(spot) == Some(id) {
                        exposed.push((PieceId(id), spot));
                    }
                },
            ),
        }
    }

    /// The men from whom a seat must pick for the first loss, and how many it must pick.
    pub(super) fn choice_of_dead(&self, battle: &Battle, seat: Seat) -> (Vec<Man>, usize) {
        let (Some(loss), mut own) = (battle.losses.front(), Vec::new()) else {
            return (Vec::new(), 0);
        };
        self.exposed_to(battle, loss, self.targets(battle, self.side_of(seat)), &mut own);
        own.retain(|(id, _)| battle.figure(*id).seat == seat);
        own.sort_unstable();
        let count = loss.count.min(own.len());
        (own, count)
    }

    /// Brings to the front of `own` the `count` men that a standing order gives up.
    pub(super) fn give_up(
        &self,
        battle: &Battle,
        own: &mut [Man],
        count: usize,
        firer: Spot,
        order: LossOrder,
    ) {
        let sign = if order == LossOrder::FrontFirst { 1 } else { -1 };
        let rank = |&(id, spot): &Man| {
            let range = self.map.ground.distance(spot, firer).as_mils();
            Ranked::new(
                (i64::from(battle.figure(id).rank.worth()) << 32) + i64::from(sign * range),
                id,
            )
        };
        if count == 1 {
            let first = (0..own.len()).min_by_key(|&at| rank(&own[at]));
            first.into_iter().for_each(|first| own.swap(0, first));
        } else if count < own.len() {
            let mut ranked: Vec<_> = own.iter().map(|man| (rank(man), man.1)).collect();
            ranked.select_nth_unstable_by_key(count, |man| man.0);
            own.iter_mut().zip(ranked).for_each(|(man, (rank, spot))| *man = (rank.piece(), spot));
        }
    }

    pub(super) fn check_dead(
        &self,
        battle: &Battle,
        seat: Seat,
        mut acts: Vec<Act>,
    ) -> Result<Vec<PieceId>, Refusal> {
        let (own, count) = self.choice_of_dead(battle, seat);
        let pieces = match acts.pop() {
            Some(Act::Pick { key, pieces })
                if key == key::DEAD && acts.is_empty() && pieces.len() == count =>
            {
                pieces
            }
            _ => refuse!("Pick {} to lose.", counted_as(count, "figure", "figures")),
        };
        let mut named = RollCall::new(self, battle, seat);
        for &piece in &pieces {
            if !own.contains(&(piece, named.call(piece)?)) {
                let reach = self.settings.loss_reach.in_words();
                refuse!(
                    "Losses come from within {reach} of the target, and friends' from its melee."
                );
            }
        }
        Ok(pieces)
    }

    /// Takes the listed losses, beginning with any that a seat has just picked. Stops early, and
    /// gives the seat, at one that its owner wants to be asked about.
    pub(super) fn take_losses(
        &self,
        state: &mut State,
        orders: &[(Seat, Sealed)],
        cx: &mut Context,
    ) -> Option<Seat> {
        let battle = &mut state.open;
        battle.losses.front()?;
        let mut picked = if let [(_, Sealed::Dead(dead))] = orders { Some(dead) } else { None };
        let (victims, mut exposed) = (
            self.targets(battle, enemy_of(battle.step.side())).clone(),
            Vec::with_capacity(battle.figures.len()),
        );
        while let Some(mut loss) = battle.losses.pop_front() {
            self.exposed_to(battle, &loss, &victims, &mut exposed);
            let mut own = 0;
            for at in 0..exposed.len() {
                if battle.figure(exposed[at].0).seat == loss.owner {
                    exposed.swap(at, own);
                    own += 1;
                }
            }
            let (own, others) = exposed.split_at_mut(own);
            let (count, order) =
                (loss.count.min(own.len()), state.desks[loss.owner.index()].losses);
            match picked.take() {
                Some(dead) => own.sort_by_key(|(id, _)| !dead.contains(id)),
                None if order == LossOrder::Ask && count < own.len() => {
                    let owner = loss.owner;
                    battle.losses.push_front(loss);
                    return Some(owner);
                }
                None => self.give_up(battle, own, count, loss.firer, order),
            }
            own[..count].sort_unstable();
            own[..count].iter().for_each(|&man| self.kill(battle, man, loss.by, loss.cause, cx));
            // What is left falls on the seat of the nearest other man, or is lost.
            let nearest = others
                .iter()
                .min_by_key(|&&(id, spot)| (self.map.ground.distance(spot, loss.target), id));
            if let Some(&(next, _)) = nearest.filter(|_| count < loss.count) {
                (loss.count, loss.owner) = (loss.count - count, battle.figure(next).seat);
                battle.losses.push_front(loss);
            }
        }
        None
    }

    pub(super) fn kill(
        &self,
        battle: &mut Battle,
        (id, spot): Man,
        by: Seat,
        cause: Cause,
        cx: &mut Context,
    ) {
        let (figure, at) = (*battle.figure(id), self.map.ground.point(spot));
        let (side, friendly) = (figure.rank.side(), figure.rank.side() == self.side_of(by));
        self.take_off(battle, id, Stand::Dead);
        battle.quiet_turns = 0;
        battle.tally.dead[side.index()] += 1;
        battle.tally.kills[cause as usize] += 1;
        cx.note(
            [Rule::MusketKill, Rule::CannonKill, Rule::MeleeKill][cause as usize].id(),
            figure.seat,
            at,
        );
        if friendly {
            battle.tally.friendly_kills += 1;
            cx.note(Rule::FriendlyFire.id(), by, at);
        }
        if figure.rank != Rank::Hero {
            return;
        }
        if let Some(column) = self.forces.column_of(by) {
            battle.columns[column].points += self.settings.hero_points;
        }
        cx.note(Rule::HeroKilled.id(), by, at);
        cx.tell(Weight::Headline, || {
            let how = if cause == Cause::Melee { "is cut down" } else { "is shot" };
            let killer = if self.side_of(by) == MEXICAN {
                format!("{}'s men", self.seat_name(by))
            } else {
                "his own side".to_owned()
            };
            format!(
                "{} {how} by {killer}, {}.",
                self.piece_name(battle, id),
                self.map.whereabouts(spot)
            )
        });
    }
}
