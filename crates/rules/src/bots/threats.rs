//! What one piece is to another: the harm that it could do, now or after coming in reach.

use super::formed::{Opening, Openings};
use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashMap;
use sandtable_kit::Form;
use sandtable_table::{Angle, Edge, Length, Point};

use super::appraisal::{Seen, nearness};
use super::harm::{Harm, MOST_KEPT, Meeting, at_gap};
use crate::book::Book;
use crate::code::Class;
use crate::kinds::mils;
use crate::memo::mixed;

/// Harm that must wait for the next turn counts so much, in hundredths.
const LATER: i64 = 75;

#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    /// What it could do soon, discounted by the turns needed to come in reach.
    pub(super) soon: i32,
    /// What it could do from where it stands.
    pub(super) direct: i32,
    /// What a block could do in its next turn, and how far the target is from its front.
    pub(super) next: i32,
    pub(super) gap: i32,
    /// The greatest gap from which a block could do anything in its next turn.
    pub(super) reach: i32,
    /// What it will do anyway.
    pub(super) certain: i32,
    /// How near it is to being able to do anything, in thousandths.
    pub(super) nearness: i32,
    /// Whether it could do anything, from anywhere.
    pub(super) is_armed: bool,
    /// The gap from which it would do most.
    pub(super) best_gap: i32,
    /// Whether the terrain lets it see, and what screens the other, once that has been looked for.
    pub(super) sight: Option<bool>,
    pub(super) screen: u16,
}

impl Threat {
    #[inline]
    pub(super) fn change(&mut self, change: impl Fn(i64) -> i64) {
        for harm in [&mut self.soon, &mut self.direct, &mut self.certain] {
            *harm = change((*harm).into()) as i32;
        }
    }
}

/// All of one unit's threats together.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The greatest, and the sum of the rest.
    pub(super) soon: (i64, i64),
    pub(super) next: (i64, i64),
    pub(super) certain: i64,
    /// The rest are only for the bot's own units: how near it is to any enemy, and to any that it could harm.
    pub(super) nearness: i64,
    pub(super) armed_nearness: i64,
    pub(super) gap: i64,
}

impl Outlook {
    #[inline(always)]
    pub(super) fn new(threats: &[Threat], is_own: bool) -> Self {
        let mut all = Self { gap: i32::MAX.into(), ..Self::default() };
        let add =
            |(best, sum): (i64, i64), harm: i32| (best.max(harm.into()), sum + i64::from(harm));
        for threat in threats {
            (all.soon, all.next) = (add(all.soon, threat.soon), add(all.next, threat.next));
            all.certain = all.certain.max(threat.certain.into());
        }
        for threat in if is_own { threats } else { &[] } {
            all.nearness = all.nearness.max(threat.nearness.into());
            if threat.is_armed {
                all.armed_nearness = all.armed_nearness.max(threat.nearness.into());
                all.gap = all.gap.min(threat.gap.into());
            }
        }
        (all.soon.1, all.next.1) = (all.soon.1 - all.soon.0, all.next.1 - all.next.0);
        all
    }
}

/// The harms that have been looked up, by their keys.
#[derive(Default)]
pub(super) struct Known {
    places: FxHashMap<u64, usize>,
    harms: Vec<Arc<Harm>>,
    pub(super) usual_openings: FxHashMap<u64, Openings>,
    pub(super) openings: FxHashMap<u64, Opening>,
}

/// Works out threats, with a [`Known`] that it has borrowed from the game.
pub(super) struct Threats<'a> {
    pub(super) book: &'a Book,
    pub(super) known: Known,
    pub(super) country: crate::country::Country,
    /// The weight of that name.
    pub(super) edge: i64,
}

impl Drop for Threats<'_> {
    fn drop(&mut self) {
        if self.known.harms.len() + self.known.openings.len() < MOST_KEPT {
            let mut idle = self.book.insight.known.lock().unwrap_or_else(PoisonError::into_inner);
            idle.push(std::mem::take(&mut self.known));
        }
    }
}

impl<'a> Threats<'a> {
    pub(super) fn new(book: &'a Book, edge: i64) -> Self {
        let known = book.insight.known.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Self { book, known: known.unwrap_or_default(), country: Default::default(), edge }
    }

    /// What two pieces are to each other. `before` is what they were, if neither has moved since.
    #[inline]
    pub(super) fn between(
        &mut self,
        values: &[i64],
        [a, b]: [&Seen; 2],
        before: [Threat; 2],
        others: &[Seen],
    ) -> [Threat; 2] {
        if !a.fights || !b.fights || a.team == b.team {
            return Default::default();
        }
        if self.book.insight.formed.is_some() {
            return [
                self.of_blocks(values, [a, b], others),
                self.of_blocks(values, [b, a], others),
            ];
        }
        let (gap, mut sight) = (mils(a.base.gap(&b.base)), before[0].sight.or(before[1].sight));
        let screens = before.map(|it| it.sight.map(|_| it.screen));
        let first = self.threat(values, [a, b], gap, (&mut sight, screens[0]));
        [first, self.threat(values, [b, a], gap, (&mut sight, screens[1]))]
    }

    /// Where a harm is among those known.
    #[inline(always)]
    fn find(&mut self, values: &[i64], [a, b]: [&Seen; 2], meeting: Meeting) -> usize {
        let [under, ground, screen] = meeting.grounds.map(u64::from);
        let how = u64::from(meeting.edge) | under << 8 | ground << 24 | screen << 40;
        let key = mixed(a.keys[usize::from(meeting.is_fresh)] ^ b.keys[2].rotate_left(29), how);
        match self.known.places.get(&key) {
            Some(&at) => at,
            None => self.learn(key, values, [a.index, b.index], meeting),
        }
    }

    #[cold]
    fn learn(&mut self, key: u64, values: &[i64], pair: [usize; 2], meeting: Meeting) -> usize {
        let [a, b] = pair.map(|piece| &values[self.book.table.row(Class::Piece, piece)..]);
        self.known.places.insert(key, self.known.harms.len());
        self.known.harms.push(self.book.harm(key, a, b, meeting));
        self.known.harms.len() - 1
    }

    fn threat(
        &mut self,
        values: &[i64],
        pair @ [from, to]: [&Seen; 2],
        gap: i64,
        (sight, screen): (&mut Option<bool>, Option<u16>),
    ) -> Threat {
        let (Book { insight, table, .. }, mut threat) = (self.book, Threat::default());
        let (here, there) = (from.base.block.centre, to.base.block.centre);
        let has_edges = insight.heeds_facing || from.base.form != Form::Round;
        let edge = if has_edges { from.base.edge_toward(there) as usize } else { 0 };
        let struck = match insight.heeds_facing.then(|| to.base.edge_toward(here)) {
            // One flank is taken to be as good as the other.
            Some(Edge::Left) => Edge::Right,
            struck => struck.unwrap_or(Edge::Front),
        };
        let mut meeting =
            Meeting { is_fresh: true, edge: struck as u8, grounds: [0, to.ground, 0] };
        let mut found = self.find(values, pair, meeting);
        let Harm { reach, footing_reach, .. } = *self.known.harms[found];
        if gap <= reach {
            let sees = *sight.get_or_insert_with(|| {
                !insight.heeds_sight || self.country.land(table).lets_see_base(&from.base, &to.base)
            });
            let look = || if sees && to.may_be_screened { self.screen(to, here) } else { 0 };
            (threat.sight, threat.screen) = (Some(sees), screen.unwrap_or_else(look));
            meeting.grounds[0] = if gap <= footing_reach { from.ground } else { 0 };
            meeting.grounds[2] = threat.screen;
            if meeting.grounds[0] | meeting.grounds[2] != 0 {
                found = self.find(values, pair, meeting);
            }
        }
        let (harm, sees) = (&*self.known.harms[found], threat.sight == Some(true));
        let scaled = |harm: i64| (harm * from.vigour / 1000).min(to.worth).min(i32::MAX.into());
        let way = (from.base.form != Form::Round)
            .then(|| from.base.block.turn_to(Angle::bearing(here, there)));
        // A right angle takes about half a turn.
        let turning = |edge: usize| {
            let off = |way: i64| (180 - (180 - way + 90 * edge as i64).rem_euclid(360)).abs();
            way.map_or(0, |way| (off(way) - 30).max(0) * 8)
        };
        // A block that shows its flank is nearer by the tape, and no nearer to a fight.
        let (mut soon, mut least_turns) =
            (0, turning(0) + (gap + from.prospects.detour) * 1000 / from.gait.pace);
        for &(peak_edge, range, done) in &harm.peaks {
            let turning = turning(peak_edge);
            // What reaches no further than a move must get round whatever is in the way.
            let gap = gap
                + if gap > range || range <= 2 * from.gait.pace {
                    from.prospects.detour
                } else {
                    0
                };
            let turns = match gap > range {
                true => turning + (gap - range) * 1000 / from.gait.pace,
                false => turning + if sees { 0 } else { 500 },
            };
            let is_there = gap <= range && sees && peak_edge == edge;
            let near = nearness(if is_there { turning / 4 } else { turns + 250 });
            let value = scaled(done.into()) * near * near / 1_000_000;
            if value > soon {
                (soon, threat.best_gap) = (value, range as i32);
            }
            least_turns = least_turns.min(turns);
        }
        threat.is_armed = reach >= 0;
        (threat.nearness, threat.soon) =
            (nearness(least_turns / 2) as i32, (soon * LATER / 100) as i32);
        if sees {
            threat.certain = scaled(at_gap(&harm.certain[edge], gap)) as i32;
            if from.keys[0] != from.keys[1] {
                found = self.find(values, pair, Meeting { is_fresh: false, ..meeting });
            }
            threat.direct = scaled(at_gap(&self.known.harms[found].chosen[edge], gap)) as i32;
            threat.soon = threat.soon.max(threat.direct);
        }
        threat
    }

    /// The first terrain within two inches of a piece, on the line to another, that it does not stand in.
    fn screen(&self, piece: &Seen, other: Point) -> u16 {
        let (land, centre) = (self.country.land(&self.book.table), piece.base.block.centre);
        let (under, end) =
            (land.area_at(centre), centre.toward(other, screened_from(piece.base.block.width)));
        let areas =
            land.runs(centre, end).filter_map(|run| run.area.filter(|&area| Some(area) != under));
        areas
            .map(|area| self.book.insight.first_alike[self.country.patch(area)])
            .find(|&it| it != 0)
            .unwrap_or(0)
    }
}

/// How far from its middle terrain can screen a piece that is so wide.
pub(super) fn screened_from(width: Length) -> Length {
    width / 2 + Length::inches(2)
}
