//! The built-in functions for a generated table and a patrol phase.

use sandtable_kit::clamped;
use sandtable_kit::landscape::generate;
use sandtable_kit::patrol::{Chain, Ground, Rear};
use sandtable_kit::zone::{Edge, Zone};
use sandtable_table::{Length, Point};
use sandtable_text::Span;

use super::Machine;
use crate::country::Country;
use crate::kinds::{length, pack, row, unpack};

/// What making a table counts as, and finding the places in a wedge.
const STEPS_TO_GENERATE: u64 = 400_000;
const STEPS_FOR_A_WEDGE: u64 = 10_000;
/// A table is built round no more places than this.
const MOST_SITES: usize = 12;
/// The places in a wedge are so far apart.
const SPACING: Length = Length::mils(1500);

impl Machine<'_> {
    pub(super) fn generate(&mut self, number: i64, sites: i64, span: Span) -> i64 {
        let Some(theatre) = self.table.theatre.as_ref().filter(|_| self.stage.is_none()) else {
            return 0;
        };
        if self.spend(STEPS_TO_GENERATE, span) {
            return 0;
        }
        let sites = self.world.items(sites).iter().filter(|&&it| it != 0).take(MOST_SITES);
        let sites = Vec::from_iter(sites.map(|&it| unpack(it)));
        let made = generate(self.table.land.size(), theatre, &sites, number as u64);
        (self.world.country, self.world.is_judged) =
            (Country::new(self.table, made.terrain), false);
        1
    }

    /// Where those of some pieces are that are on the table, but for one.
    fn places_of(&self, pieces: i64, but: i64) -> Vec<Point> {
        let is_there = |&&it: &&i64| {
            ![0, but].contains(&it) && self.world.values[it as usize + row::STATUS] == row::ON_TABLE
        };
        let there = self.world.items(pieces).iter().filter(is_there);
        there.map(|&it| self.centre(it as usize)).collect()
    }

    pub(super) fn chain_stop(&mut self, [marker, to, chain, link, enemies, lock]: [i64; 6]) -> i64 {
        let mut markers = self.places_of(chain, marker);
        markers.insert(0, self.centre(marker as usize));
        self.steps += 200 * (markers.len() as u64).pow(2);
        let goal = (clamped(unpack(to), self.land().size()), Length::MAX);
        let chain = Chain { markers, link: length(link) };
        pack(chain.course(0, goal, (&self.places_of(enemies, 0), length(lock))).0)
    }

    pub(super) fn wedge(
        &mut self,
        [marker, enemies, back, cover, line, _]: [i64; 6],
    ) -> Vec<Point> {
        self.steps += STEPS_FOR_A_WEDGE;
        let quarter = (self.world.values[marker as usize + row::FACING] + 45).rem_euclid(360) / 90;
        let (edge, land) = (Edge::ALL[quarter as usize].opposite(), self.land());
        let table = Zone { low: Point::default(), high: land.size() };
        let across = table.side(edge.opposite()).distance(table.side(edge).low);
        let bounds = table.band(edge, length(line).clamp(Length::ZERO, across), across);
        let rear = Rear { edges: &[edge], bounds, has_line: line > 0 };
        let cover = self.world.items(cover).iter().filter(|&&it| it != 0);
        let ground = Ground::new(
            self.centre(marker as usize),
            self.places_of(enemies, marker),
            length(back).max(Length::ZERO),
            &rear,
            cover.flat_map(|&area| self.outlines(area)),
        );
        let mut spots = Vec::<Point>::new();
        for spot in ground.spots(SPACING) {
            if spots.iter().all(|it| it.distance(spot) > SPACING * 2 / 3) {
                spots.push(spot);
            }
        }
        spots
    }
}
