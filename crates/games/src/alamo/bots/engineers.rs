//! A Mexican player's work on doors: with Sappers, and with captured guns.

use sandtable_table::{Angle, Length, Level, Spot};

use super::assault::Assault;
use crate::alamo::battle::{Man, Rank, TEXIAN};
use crate::alamo::scenario::PassageKind;

/// How far men go out of their way for a door or a gun, besides what their style adds.
const DETOUR: Length = Length::inches(12);

impl Assault<'_> {
    pub(super) fn work_on_doors(&mut self) {
        let doors: Vec<_> = self
            .alamo
            .shut_doors(self.battle)
            .filter(|&door| self.is_worth_breaching(door))
            .collect();
        if !doors.is_empty() {
            if self.style.mans_guns {
                (0..self.battle.guns.len()).for_each(|gun| self.use_gun(gun, &doors));
            }
            self.send_sappers(doors);
        }
    }

    /// A gate always is; a door, if there may be anyone behind it or it leads to new ground.
    fn is_worth_breaching(&self, door: usize) -> bool {
        let (passage, ground) = (&self.alamo.map.passages[door], &self.alamo.map.ground);
        let behind = ground.region(passage.lanes[0][1]);
        let new_ground = ground.level(behind) != Level::Indoors && self.friends.within(behind) == 0;
        passage.kind == PassageKind::Gate
            || self.defenders.within(behind) > 0
            || self.may_hide_bowie(behind)
            || new_ground
    }

    /// Takes up to `count` spare men who pass the test, nearest a spot first.
    fn detach(&mut self, spot: Spot, count: usize, test: impl Fn(Rank, Spot) -> bool) -> Vec<Man> {
        let ground = &self.alamo.map.ground;
        let passes = |&&(id, at): &&Man| count > 0 && test(self.battle.figure(id).rank, at);
        let mut men = Vec::from_iter(self.spare.iter().filter(passes).copied());
        men.sort_by_key(|man| ground.distance(man.1, spot));
        men.truncate(count);
        // The spare are in the order of their numbers.
        for man in &men {
            self.spare.remove(self.spare.partition_point(|it| it.0 < man.0));
        }
        men
    }

    /// Serves a gun that the column holds, or sends a leader and a crew to one that is abandoned,
    /// provided that it could hit one of the doors.
    fn use_gun(&mut self, gun: usize, doors: &[usize]) {
        let (alamo, battle, ground) = (self.alamo, self.battle, &self.alamo.map.ground);
        let (state, region) = (battle.guns[gun], ground.region(battle.guns[gun].spot));
        let reach = DETOUR / 3 + self.style.siegecraft;
        let near = |spot: Spot| {
            ground.region(spot) == region && ground.distance(spot, state.spot) <= reach
        };
        let abandoned = alamo.solved_odds.guns_can_be_manned
            && alamo.side_of(state.seat) == TEXIAN
            && alamo.men_beside(battle, TEXIAN, state.spot, Length::inches(3)).next().is_none();
        if !(state.seat == self.seat || abandoned)
            || self.friends.within(region) == 0
            || !self.spare.iter().any(|man| near(man.1))
        {
            return;
        }
        let faces = || doors.iter().map(|&door| alamo.map.passages[door].lanes[0][0]);
        let bearing = |facing| faces().find(|&face| alamo.bears_on(state.spot, facing, face));
        let Some(target) = bearing(None) else { return };
        if state.seat == self.seat
            && bearing(Some(state.facing)).is_none()
            && alamo.has_crew(battle, gun)
        {
            let facing = Angle::bearing(ground.point(state.spot), ground.point(target));
            self.orders.turn(battle.gun_piece(gun), state.spot, facing);
        }
        let mut crew = self.detach(state.spot, usize::from(abandoned), |rank, at| {
            rank == Rank::Officer && near(at)
        });
        crew.extend(self.detach(state.spot, alamo.crew_needed(gun) - crew.len(), |rank, at| {
            rank != Rank::Sapper && near(at)
        }));
        let away = crew
            .into_iter()
            .filter(|man| ground.distance(man.1, state.spot) > alamo.settings.work_reach);
        self.orders.send(away.map(|man| man.0), state.spot);
    }

    /// Each party of Sappers takes the nearest door that its side has reached, with men to help.
    fn send_sappers(&mut self, mut doors: Vec<usize>) {
        let (alamo, battle, ground) = (self.alamo, self.battle, &self.alamo.map.ground);
        let is_sapper = |man: &&Man| battle.figure(man.0).rank == Rank::Sapper;
        let sappers: Vec<_> = self.spare.iter().filter(is_sapper).copied().collect();
        for sapper @ (_, lead) in sappers {
            let detour = |&door: &usize| {
                let gate = alamo.map.passages[door].kind == PassageKind::Gate;
                let [outer, inner] = alamo.map.passages[door].lanes[0];
                let inside = ground.region(inner) == ground.region(lead);
                let (face, back) = if inside { (inner, outer) } else { (outer, inner) };
                let reached =
                    self.friends.within(ground.region(face)) > 0 && !alamo.map.is_field(lead);
                let distance = ground.distance(lead, face)
                    - if gate { self.style.siegecraft } else { Length::ZERO };
                ((reached || gate) && distance <= DETOUR).then_some((distance, door, face, back))
            };
            let best = doors.iter().filter_map(detour).min();
            let Some((_, door, face, back)) = best.filter(|_| self.spare.contains(&sapper)) else {
                continue;
            };
            doors.retain(|&other| other != door);
            let with_him = |at: Spot| ground.distance(at, lead) <= DETOUR / 2;
            let mut party =
                self.detach(lead, alamo.solved_odds.sappers_for_a_door.max(1), |rank, at| {
                    rank == Rank::Sapper && with_him(at)
                });
            self.make_room(face, back, &party);
            let helpers = alamo.men_to_batter(door).saturating_sub(party.len());
            party.extend(
                self.detach(lead, helpers, |rank, at| rank == Rank::Regular && with_him(at)),
            );
            self.orders.send(party.into_iter().map(|man| man.0), face);
        }
    }

    /// Has regulars step back from a crowded door, for the Sappers who are not at it yet.
    fn make_room(&mut self, face: Spot, back: Spot, sappers: &[Man]) {
        let (map, reach) = (&self.alamo.map, self.alamo.settings.work_reach);
        let at_door = |spot: Spot| {
            map.ground.region(spot) == map.ground.region(face)
                && map.ground.distance(spot, face) <= reach
        };
        let free = |reach| self.battle.crowd.free_beside(&map.ground, face, reach);
        let away = sappers.iter().filter(|man| !at_door(man.1)).count();
        let wanted = away - free(reach).take(away).count();
        let rear = free(reach * 3).filter(|&spot| !at_door(spot));
        if wanted > 0
            && let Some(rear) = rear.max_by_key(|&spot| map.ground.distance(spot, back))
        {
            let men = self.detach(face, wanted, |rank, at| rank == Rank::Regular && at_door(at));
            self.orders.send(men.into_iter().map(|man| man.0), rear);
        }
    }
}
