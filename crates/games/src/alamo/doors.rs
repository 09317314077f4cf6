//! Breaching doors and gates.

use sandtable_engine::{Context, Halt, Rolled, Seat, Throw, Weight};
use sandtable_table::Lane;
use sandtable_text::words::counted_as;

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, Man, Rank};
use super::melee::Busy;
use super::scenario::PassageKind;

/// The `by` argument of the `batter` roll.
#[derive(Clone, Copy)]
pub(super) enum Batterer {
    Infantry,
    LightGun,
    HeavyGun,
}

impl Alamo {
    pub(super) fn shut_doors(&self, battle: &Battle) -> impl Iterator<Item = usize> {
        self.map.doors.iter().copied().filter(|&door| !battle.ways[door].open)
    }

    pub(super) fn men_to_batter(&self, door: usize) -> usize {
        let gate = self.map.passages[door].kind == PassageKind::Gate;
        if gate { self.settings.gate_men } else { self.settings.door_men }
    }

    /// Each shut door with enough free Mexicans on one side of it is tried once.
    pub(super) fn batter_doors(
        &self,
        battle: &mut Battle,
        busy: &Busy,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let (mut tries, mut working) = (Vec::new(), Vec::new());
        for door in self.shut_doors(battle) {
            let idle = |man: &Man| !busy.has(man.0) && !working.contains(man);
            let parties = [0, 1].map(|end| self.party_at(battle, door, end, idle));
            let enough =
                parties.into_iter().filter(|party| party.len() >= self.men_to_batter(door));
            let Some(party) = enough.max_by_key(|party| sappers(battle, party)) else { continue };
            let Some(seat) = self.strongest_column(battle, &party) else { continue };
            tries.push((door, seat, party.len(), sappers(battle, &party)));
            working.extend(party);
        }
        let throws = tries.iter().map(|&(_, seat, _, sappers)| {
            Throw::new(self.rolls.batter, seat, [Batterer::Infantry as i64, sappers as i64])
        });
        let results = cx.throw_all_for(throws, |nth| self.map.passage_name(tries[nth].0))?;
        for ((door, seat, men, sappers), rolled) in tries.iter().copied().zip(results) {
            cx.note(Rule::Battering.id(), seat, self.map.passages[door].ends[0]);
            self.strike_door(battle, door, seat, &rolled, cx, || match sappers {
                0 => counted_as(men, "man", "men"),
                _ if men == 1 => "1 Sapper".to_owned(),
                _ => format!("{men} men, {} among them", counted_as(sappers, "Sapper", "Sappers")),
            });
        }
        Ok(())
    }

    /// The free Mexicans within reach of one end of a door.
    pub(super) fn party_at(
        &self,
        battle: &Battle,
        door: usize,
        end: usize,
        idle: impl Fn(&Man) -> bool,
    ) -> Vec<Man> {
        let mut party = Vec::new();
        let is_manned = |lane: &&Lane| {
            battle.crowd.within(MEXICAN.index(), self.map.ground.region(lane[end])) > 0
        };
        for lane in self.map.passages[door].lanes.iter().filter(is_manned) {
            for man in self.men_beside(battle, MEXICAN, lane[end], self.settings.work_reach) {
                if !party.contains(&man) && idle(&man) && self.is_free(battle, man) {
                    party.push(man);
                }
            }
        }
        party
    }

    /// Applies a `batter` roll, made with whatever `means` describes.
    pub(super) fn strike_door(
        &self,
        battle: &mut Battle,
        door: usize,
        seat: Seat,
        rolled: &Rolled,
        cx: &mut Context,
        means: impl FnOnce() -> String,
    ) {
        battle.quiet_turns = 0;
        let breached = rolled.is_true() && !battle.ways[door].open;
        if breached {
            battle.ways[door].open = true;
            battle.tally.doors_breached += 1;
            cx.note(Rule::Breach.id(), seat, self.map.passages[door].ends[0]);
        }
        let gate = self.map.passages[door].kind == PassageKind::Gate;
        let (weight, verb) = match (breached, gate) {
            (true, true) => (Weight::Headline, "breaches"),
            (true, false) => (Weight::Story, "breaches"),
            (false, _) => (Weight::Story, "fails to breach"),
        };
        cx.tell_throw(weight, rolled, || {
            format!(
                "{} {verb} {} with {}.",
                self.seat_name(seat),
                self.map.passage_name(door),
                means()
            )
        });
    }
}

pub(super) fn sappers(battle: &Battle, men: &[Man]) -> usize {
    men.iter().filter(|(id, _)| battle.figure(*id).rank == Rank::Sapper).count()
}
