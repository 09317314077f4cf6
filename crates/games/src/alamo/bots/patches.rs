//! The ground in patches, which are few enough for a bot to weigh them all at every move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use sandtable_table::{Ground, Length, Level, RegionId, Spot};

use super::solved_odds::Post;
use crate::alamo::scenario::{Forces, Map, PassageKind};

/// A patch is at most this many bases across.
const SIDE: usize = 4;
/// Muskets are counted in squares of this many bases, and share targets with the squares round.
pub(super) const SQUARE: usize = 7;
/// No bot thinks of a longer walk, or of a longer shot.
const LONGEST_WALK: Length = Length::inches(32);
const LONGEST_SHOT: Length = Length::inches(16);
/// What a passage is reckoned to add to a walk, and one that is shut or narrow.
const QUEUE: Length = Length::inches(1);
const DOOR: Length = Length::inches(5);

/// Walks from patch to patch are less straight than a man's, so he gets this much further on one.
const MARGIN: Length = Length::inches(5);

/// What a man stands on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    Ground,
    /// Against a low wall.
    Parapet,
    Room,
    Roof,
    /// A roof that no ladder reaches.
    Tower,
}

/// The spots of one square and one region that see alike.
pub(super) struct Patch {
    pub spots: Vec<Spot>,
    pub middle: Spot,
    /// The column and row of its [`SQUARE`].
    pub square: (usize, usize),
    pub region: RegionId,
    pub footing: Footing,
    pub is_refuge: bool,
    /// Whether a passage or the place for a ladder leads up or in to it.
    pub is_way_in: bool,
    /// How far it is from the nearest way in, if it is in the open field.
    pub from_walls: Length,
    /// The patches within the walls that are next to it or through a passage, and how far.
    next: Vec<(usize, Length)>,
    walks: OnceLock<Vec<Walk>>,
    seen_from: OnceLock<Vec<u32>>,
}

/// A way to a patch that stays within the walls.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub to: usize,
    pub length: Length,
    /// The last region that it crosses before that of its end, or else the one that it starts in.
    pub through: RegionId,
    /// How many passages it goes through, and which of the list's walks is one patch shorter.
    passages: u8,
    before: u16,
}

pub(crate) struct Patches {
    /// Those within the walls come first.
    all: Vec<Patch>,
    inside: usize,
    of_spot: Vec<u32>,
}

impl Patches {
    pub(super) fn new(map: &Map, forces: &Forces, ways_in: &[Post]) -> Self {
        let ground = &map.ground;
        let mut regions = Vec::from_iter(ground.regions());
        regions.sort_by_key(|&region| ground.area(region).is_none());
        let mut all = Vec::new();
        for region in regions {
            let is_refuge = forces.sectors.iter().any(|it| it.refuges.contains(&region));
            let is_scaled = ways_in.iter().any(|way| ground.region(way.here) == region);
            for spots in squares(ground, region) {
                let middle = map.middle_of(&spots);
                let footing = match ground.level(region) {
                    Level::Indoors => Footing::Room,
                    Level::Top if is_scaled => Footing::Roof,
                    Level::Top => Footing::Tower,
                    Level::Ground if ground.is_exposed(middle) => Footing::Parapet,
                    Level::Ground => Footing::Ground,
                };
                let gaps = ways_in.iter().map(|way| ground.distance(way.beyond, middle));
                let from_walls = gaps.min().filter(|_| map.is_field(middle)).unwrap_or_default();
                let is_way_in =
                    spots.iter().any(|&it| ground.crossings(it).iter().any(|way| !way.inward));
                let (next, walks, seen_from) = Default::default();
                let (x, y) = ground.column_and_row(middle);
                all.push(Patch {
                    spots,
                    middle,
                    square: (x / SQUARE, y / SQUARE),
                    region,
                    footing,
                    is_refuge,
                    is_way_in,
                    from_walls,
                    next,
                    walks,
                    seen_from,
                });
            }
        }
        let mut of_spot = vec![0; ground.spot_count()];
        for (index, patch) in (0..).zip(&all) {
            patch.spots.iter().for_each(|spot| of_spot[spot.index()] = index);
        }
        let inside = all.partition_point(|patch| !map.is_field(patch.middle));
        let mut patches = Self { all, inside, of_spot };
        (0..inside).for_each(|index| patches.all[index].next = patches.next_to(map, index));
        patches
    }

    fn next_to(&self, map: &Map, index: usize) -> Vec<(usize, Length)> {
        let (ground, patch) = (&map.ground, &self.all[index]);
        let mut next = Vec::new();
        for &spot in &patch.spots {
            let ways = ground.crossings(spot).iter().filter_map(|way| {
                match map.passages[map.passage_of(way.portal)].kind {
                    PassageKind::Ladder => None,
                    PassageKind::Door | PassageKind::Window => Some((way.far, DOOR)),
                    _ => Some((way.far, QUEUE)),
                }
            });
            for (other, toll) in ground.neighbours(spot).map(|it| (it, Length::ZERO)).chain(ways) {
                let to = self.index(other);
                if to != index && to < self.inside && next.iter().all(|&(known, _)| known != to) {
                    next.push((to, ground.distance(patch.middle, self.all[to].middle) + toll));
                }
            }
        }
        next
    }

    #[inline]
    pub(super) fn index(&self, spot: Spot) -> usize {
        self.of_spot[spot.index()] as usize
    }

    #[inline]
    pub(super) fn at(&self, spot: Spot) -> &Patch {
        &self.all[self.index(spot)]
    }

    pub(super) fn all(&self) -> &[Patch] {
        &self.all
    }

    /// Those within the walls, whose numbers are the same as among all.
    pub(super) fn inside(&self) -> &[Patch] {
        &self.all[..self.inside]
    }

    /// The patches within the walls from which muskets of this range, which is always the same,
    /// can hit one.
    pub(super) fn seen_from(&self, ground: &Ground, index: usize, range: Length) -> &[u32] {
        let patch = &self.all[index];
        patch.seen_from.get_or_init(|| {
            // Men stand anywhere in their patches, and not only in the middles.
            let range = range.min(LONGEST_SHOT) * 15 / 16;
            let hits = |from: Spot| {
                ground.distance(from, patch.middle) <= range && ground.sees(from, patch.middle)
            };
            (0..).zip(self.inside()).filter(|it| hits(it.1.middle)).map(|it| it.0).collect()
        })
    }

    /// The walks from a patch, shortest first, by Dijkstra's method. A man who has sallied has
    /// only the straight lines back.
    pub(super) fn walks(&self, ground: &Ground, index: usize) -> &[Walk] {
        let from = &self.all[index];
        from.walks.get_or_init(|| {
            let back =
                (0..self.inside).map(|to| (ground.distance(from.middle, self.all[to].middle), to));
            let starts =
                if index < self.inside { vec![(Length::ZERO, index)] } else { back.collect() };
            let mut best = vec![(LONGEST_WALK, 0); self.inside];
            let (mut open, mut walks) = (BinaryHeap::new(), Vec::<Walk>::new());
            let entry =
                |length: Length, to: usize| Reverse((length.as_mils() as u64) << 32 | to as u64);
            for (length, to) in starts.into_iter().filter(|start| start.0 < LONGEST_WALK) {
                best[to] = (length, u16::MAX);
                open.push(entry(length, to));
            }
            while let Some(Reverse(packed)) = open.pop() {
                let (length, to) = (Length::mils((packed >> 32) as i32), packed as u32 as usize);
                let (least, before) = best[to];
                if length > least {
                    continue;
                }
                let (through, passages) = match walks.get(usize::from(before)) {
                    Some(it) if self.all[it.to].region == self.all[to].region => {
                        (it.through, it.passages)
                    }
                    Some(it) => (self.all[it.to].region, it.passages + 1),
                    None => (from.region, 0),
                };
                for &(next, step) in &self.all[to].next {
                    if length + step < best[next].0 {
                        best[next] = (length + step, walks.len() as u16);
                        open.push(entry(length + step, next));
                    }
                }
                walks.push(Walk { to, length, through, passages, before });
            }
            walks.shrink_to_fit();
            walks
        })
    }

    /// A place on the way to `goal` that is a little beyond one move, and through no more than so
    /// many passages. Men who are sent there need no route to be searched for them.
    pub(super) fn stage(
        &self,
        ground: &Ground,
        from: Spot,
        goal: Spot,
        reach: Length,
        passages: u8,
    ) -> Spot {
        if ground.region(from) == ground.region(goal) {
            return goal;
        }
        let (walks, to) = (self.walks(ground, self.index(from)), self.index(goal));
        // No walk is shorter than the straight line, but for rounding.
        let least = ground.distance(self.at(from).middle, self.all[to].middle) - Length::INCH / 4;
        let whole = walks[walks.partition_point(|walk| walk.length < least)..]
            .iter()
            .find(|walk| walk.to == to);
        let stages = std::iter::successors(whole, |walk| walks.get(usize::from(walk.before)));
        let mut stages =
            stages.skip_while(|walk| walk.length > reach + MARGIN || walk.passages > passages);
        stages
            .next()
            .filter(|walk| walk.to != to && walk.length > Length::ZERO)
            .map_or(goal, |walk| self.all[walk.to].middle)
    }
}

/// A region's spots by squares, with those that see over a wall apart from those that do not.
fn squares(ground: &Ground, region: RegionId) -> Vec<Vec<Spot>> {
    let (mut squares, row) = (Vec::new(), |spot: &Spot| ground.column_and_row(*spot).1 / SIDE);
    for band in ground.spots(region).chunk_by(|a, b| row(a) == row(b)) {
        let first = squares.len();
        for &spot in band {
            let at = first
                + 2 * (ground.column_and_row(spot).0 / SIDE)
                + usize::from(ground.is_exposed(spot));
            squares.resize_with(squares.len().max(at + 1), Vec::new);
            squares[at].push(spot);
        }
    }
    squares.retain(|spots| !spots.is_empty());
    squares
}
