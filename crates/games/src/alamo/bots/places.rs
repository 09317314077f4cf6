//! Where the Texians who have no other duty stand: where their muskets are most wanted, and where
//! the bayonets cannot get at them. Worth is in thousandths of a shot that is not wasted.

use sandtable_table::{BASE, Length, Spot};

use super::defence::{CLOSE, Defence};
use super::patches::{Footing, Patch, SQUARE, Walk};
use crate::alamo::battle::{MEXICAN, Man, TEXIAN};

/// So many men of one patch at most go to the same place.
const PARTY: usize = 4;

/// More Mexicans than this close by are no more dangerous.
const SWARM: usize = 10;
/// What each friend in a region adds to its safety for a Hero, up to so many.
const EACH_FRIEND: i32 = 10;
const BODYGUARD: usize = 40;
/// What it takes from a patch's safety for him that a way in, or the top of a stair, is in it.
const EXPOSED: i32 = 400;
const BAYONET_REACH: Length = Length::inches(8);

/// What is known of a patch within the walls.
#[derive(Clone, Copy)]
struct Place {
    /// Hundredths of a Mexican who can be shot from it, now or soon.
    targets: i32,
    /// What it is worth apart from them.
    safety: i32,
    room: i32,
    square: usize,
}

pub(super) struct Places {
    places: Vec<Place>,
    /// For each square, the muskets in it and round it that have something to shoot at.
    muskets: Vec<i32>,
    columns: usize,
    /// What a musket already there takes from the worth of another.
    rivalry: i32,
}

impl Places {
    fn worth(&self, patch: usize, newcomers: i32) -> i32 {
        let Place { targets, safety, square, .. } = self.places[patch];
        if targets == 0 {
            return safety;
        }
        let rivals = (self.muskets[square] + newcomers).max(0) * self.rivalry;
        safety + 1000 - (1000 * i64::from(rivals + 1) / i64::from(targets + rivals + 1)) as i32
    }

    /// Counts some men into a patch, or out of it.
    fn add(&mut self, patch: usize, men: i32) {
        let place = &mut self.places[patch];
        place.room -= men;
        if place.targets > 0 {
            for middle in [place.square - self.columns, place.square, place.square + self.columns] {
                self.muskets[middle - 1..middle + 2].iter_mut().for_each(|count| *count += men);
            }
        }
    }
}

impl Defence<'_> {
    pub(super) fn take_places(&mut self) {
        let (alamo, battle) = (self.alamo, self.battle);
        let (patches, mut places) = (&alamo.solved_odds.patches, self.survey_places());
        let hopes = Vec::from_iter((0..places.places.len()).map(|at| places.worth(at, 1)));
        let most = hopes.iter().copied().max().unwrap_or(0);
        let mut men = std::mem::take(&mut self.spare);
        super::sort_men(&mut men, |spot| patches.index(spot) as u64);
        let parties = men.chunk_by(|a, b| patches.index(a.1) == patches.index(b.1));
        for party in parties.flat_map(|men| men.chunks(PARTY)) {
            let from = patches.index(party[0].1);
            if let Some(to) = self.better_place(&places, from, party.len() as i32, (&hopes, most)) {
                let party = &party[..party.len().min(places.places[to].room as usize)];
                if from < places.places.len() {
                    places.add(from, -(party.len() as i32));
                }
                places.add(to, party.len() as i32);
                self.fill(&patches.all()[to], party);
            }
        }
        for (hero, _) in battle.men_among(0..alamo.forces.heroes.len()) {
            if alamo.is_free(battle, hero) {
                self.shelter(&places, hero);
            }
        }
    }

    fn survey_places(&self) -> Places {
        let (alamo, style) = (self.alamo, self.style);
        let (ground, patches) = (&alamo.map.ground, &alamo.solved_odds.patches);
        let squares = |length: Length| (length.as_mils() / BASE.as_mils()) as usize / SQUARE + 3;
        let (columns, rows) = (squares(alamo.backdrop.size.x), squares(alamo.backdrop.size.y));
        let footings = [0, style.parapet, style.room, style.roof, style.tower];
        let place = |patch: &Patch| {
            let bayonets = match self.enemy.within(patch.region) {
                0 => 0,
                within => self.enemy.near(patch.middle, BAYONET_REACH).min(within).min(SWARM),
            };
            let is_refuge = self.falls_back && patch.is_refuge;
            Place {
                targets: 0,
                safety: footings[patch.footing as usize]
                    + i32::from(is_refuge) * style.refuge
                    + i32::from(self.falls_back && patch.footing == Footing::Tower)
                        * style.late_tower
                    - bayonets as i32 * style.shuns_bayonets,
                room: patch.spots.len() as i32,
                square: (patch.square.1 + 1) * columns + patch.square.0 + 1,
            }
        };
        let mut places = Vec::from_iter(patches.inside().iter().map(place));
        for (index, &targets) in self.targets().iter().enumerate().filter(|it| *it.1 > 0) {
            for &from in patches.seen_from(ground, index, alamo.settings.musket_range) {
                places[from as usize].targets += targets;
            }
        }
        let muskets = vec![0; columns * rows];
        let mut places = Places { places, muskets, columns, rivalry: style.rivalry };
        for (_, spot) in alamo.army(self.battle, TEXIAN).filter(|man| !alamo.map.is_field(man.1)) {
            places.add(patches.index(spot), 1);
        }
        places
    }

    /// For each patch, the Mexicans who are in it, and a share of those who may come to it.
    fn targets(&self) -> Vec<i32> {
        let (alamo, style) = (self.alamo, self.style);
        let patches = &alamo.solved_odds.patches;
        let mut targets = vec![0; patches.all().len()];
        for (_, spot) in alamo.army(self.battle, MEXICAN) {
            let is_close = patches.at(spot).from_walls <= CLOSE;
            targets[patches.index(spot)] += if is_close { style.close } else { style.far };
        }
        for way in &alamo.solved_odds.ways_in {
            let coming = self.enemy.near(way.beyond, style.looks_out) as i32;
            targets[patches.index(way.beyond)] += coming * style.coming / 10;
        }
        targets
    }

    /// What the length of a walk costs a man.
    #[inline]
    fn toil(&self, walk: &Walk) -> i32 {
        let (length, reach) = (walk.length.as_mils(), self.reach.as_mils());
        (length * self.style.each_inch + (length - reach).max(0) * self.style.each_inch_late) / 1024
    }

    /// What the Mexicans who are in its way cost him.
    fn peril(&self, walk: &Walk, from: &Patch) -> i32 {
        let in_the_way =
            if walk.through == from.region { 0 } else { self.enemy.within(walk.through) };
        in_the_way.min(SWARM) as i32 * self.style.each_in_the_way
    }

    /// A patch that is worth the walk to some men, if there is one. Those that are out of the running
    /// are known by the `hopes` that there were of each before anyone moved, and the most of those.
    fn better_place(
        &self,
        places: &Places,
        from: usize,
        men: i32,
        (hopes, most): (&[i32], i32),
    ) -> Option<usize> {
        let (ground, patches) = (&self.alamo.map.ground, &self.alamo.solved_odds.patches);
        let here = if from < hopes.len() { places.worth(from, 0) } else { i32::MIN };
        let mut best = (here + self.style.inertia, None);
        let walks = patches.walks(ground, from);
        let near_enough = walks.partition_point(|walk| most - self.toil(walk) > best.0);
        for walks in walks[..near_enough].chunks(16) {
            let least = self.toil(&walks[0]);
            if most - least <= best.0 {
                break;
            }
            for walk in walks {
                if hopes[walk.to] - least > best.0
                    && places.places[walk.to].room > 0
                    && walk.to != from
                {
                    let cost = self.toil(walk) + self.peril(walk, &patches.all()[from]);
                    best = best.max((places.worth(walk.to, men) - cost, Some(walk.to)));
                }
            }
        }
        best.1
    }

    /// Takes a Hero to the safest place, in reach or on a tower: among friends, out of the way of bayonets, and
    /// off the edge of the walls. The game is over when the last of them dies.
    fn shelter(&mut self, places: &Places, hero: Man) {
        let (ground, patches) = (&self.alamo.map.ground, &self.alamo.solved_odds.patches);
        let from = patches.index(hero.1);
        let worth = |walk: &&Walk| {
            let patch = &patches.all()[walk.to];
            let friends = self.battle.crowd.within(TEXIAN.index(), patch.region).min(BODYGUARD);
            places.places[walk.to].safety + friends as i32 * EACH_FRIEND
                - i32::from(patch.is_way_in) * EXPOSED
                - (self.toil(walk) + self.peril(walk, &patches.all()[from])) / 4
        };
        let walks = patches.walks(ground, from).iter();
        let walks = walks.filter(|walk| {
            walk.length <= self.reach || patches.all()[walk.to].footing == Footing::Tower
        });
        let open = walks.filter(|walk| walk.to == from || places.places[walk.to].room > 0);
        if let Some(walk) = open.max_by_key(worth).filter(|walk| walk.to != from) {
            self.fill(&patches.all()[walk.to], &[hero]);
        }
    }

    /// Sends men to a patch. Behind a wall only the front rank can see, so there each has a spot.
    fn fill(&mut self, patch: &Patch, men: &[Man]) {
        let (alamo, battle) = (self.alamo, self.battle);
        let is_open =
            |spot: &Spot| battle.crowd.is_free(*spot) && !alamo.is_engaged(battle, TEXIAN, *spot);
        let mut spots = patch.spots.iter().copied().filter(is_open);
        let stage = alamo.solved_odds.patches.stage(
            &alamo.map.ground,
            men[0].1,
            patch.middle,
            self.reach,
            2,
        );
        if stage != patch.middle {
            self.orders.send(men.iter().map(|man| man.0), stage);
        } else if patch.footing == Footing::Parapet {
            men.iter().zip(spots).for_each(|(man, spot)| self.orders.send([man.0], spot));
        } else if let Some(spot) = Some(patch.middle).filter(is_open).or_else(|| spots.next()) {
            self.orders.send(men.iter().map(|man| man.0), spot);
        }
    }
}
