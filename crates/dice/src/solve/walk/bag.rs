//! Pools and lists, as far as they have been looked at.
//!
//! Dice stay unseen until a question needs them. Then they are split only into those that pass its
//! test and those that fail, and each lot is again a group of unseen dice, with fewer faces.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::arithmetic::Compare;
use crate::code::End;
use crate::fault;
use crate::list::{List, Origin, Run};
use crate::solve::algebra::Weight;
use crate::solve::meter::{Lease, Meter, Solved};

/// The urn of dice, which are independent of each other.
pub(super) const NO_URN: u32 = 0;

/// Some unseen dice that are alike, or cards that are face down.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    /// Groups with the same urn and faces have been dealt from the same cards.
    pub(super) urn: u32,
    pub(super) faces: u32,
    pub(super) origin: Origin,
    pub(super) count: i64,
}

/// If anything is hidden, what is known is sorted.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Bag {
    pub(super) known: List,
    pub(super) hidden: Vec<Group>,
}

/// What a hidden item may be: values in rising order, each with its weight or its number of cards.
pub(super) struct Faces<W> {
    pub(super) values: Vec<i64>,
    pub(super) weights: Vec<W>,
    pub(super) cards: Vec<i64>,
}

/// A test, as the values in a range or those outside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Range {
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) inside: bool,
}

impl Range {
    #[inline]
    pub(super) fn of(compare: Compare, value: i64, top: Option<i64>) -> Self {
        let (low, high, inside) = match compare {
            Compare::Equal => (value, value, true),
            Compare::NotEqual => (value, value, false),
            Compare::AtLeast => (value, top.unwrap_or(i64::MAX), true),
            Compare::Less => (value, i64::MAX, false),
            Compare::AtMost => (i64::MIN, value, true),
            Compare::Greater => (i64::MIN, value, false),
        };
        Self { low, high, inside }
    }

    pub(super) fn only(value: i64) -> Self {
        Self::of(Compare::Equal, value, None)
    }

    #[inline]
    pub(super) fn passes(self, value: i64) -> bool {
        (self.low <= value && value <= self.high) == self.inside
    }
}

impl<W> Faces<W> {
    /// Whether all of them pass a test, or none. Gives nothing if some do.
    #[inline(always)]
    pub(super) fn verdict(&self, test: Range) -> Option<bool> {
        let (lowest, highest) = (self.end(End::Low), self.end(End::High));
        if test.high < lowest || highest < test.low {
            return Some(!test.inside);
        }
        let first = if test.low <= lowest {
            0
        } else {
            self.values.partition_point(|&value| value < test.low)
        };
        match self.values.get(first) {
            Some(&value) if value <= test.high => {
                (first == 0 && highest <= test.high).then_some(test.inside)
            }
            _ => Some(!test.inside),
        }
    }

    #[inline]
    pub(super) fn end(&self, end: End) -> i64 {
        self.values[if end == End::High { self.values.len() - 1 } else { 0 }]
    }
}

/// What is most often asked of a bag.
#[derive(Clone, Copy)]
struct Gist {
    size: u32,
    is_plainly_sorted: bool,
    /// Its total, if it is all known and that is small.
    total: Option<i32>,
}

/// Every bag and every set of faces met so far. Equal ones have one number, and the empty bag's is 0.
pub(super) struct Bags<W> {
    bags: Vec<Rc<Bag>>,
    /// By its hash; or, if another has that, by the first number after it that is free.
    handles: FxHashMap<u64, u32>,
    gists: Vec<Gist>,
    pub(super) faces: Vec<Faces<W>>,
    face_numbers: FxHashMap<Vec<u64>, u32>,
    pub(super) room: Lease,
}

impl Bag {
    pub(super) fn of(known: List) -> Self {
        Self { known, hidden: Vec::new() }
    }

    #[inline]
    fn hash(&self) -> u64 {
        let mix = |hash: u64, value: u64, origin: &Origin, count: i64| {
            let die = match origin {
                Origin::NoDie => 0,
                Origin::Sides(sides) => *sides as u64,
                Origin::Special(die) => !u64::from(die.0),
            };
            (hash.rotate_left(26) ^ value ^ die << 20 ^ (count as u64) << 44)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let known = self
            .known
            .runs()
            .iter()
            .fold(0, |hash, it| mix(hash, it.value as u64, &it.origin, it.count));
        self.hidden.iter().fold(!known, |hash, it| {
            mix(hash, u64::from(it.faces) ^ u64::from(it.urn) << 36, &it.origin, it.count)
        })
    }

    #[inline]
    pub(super) fn size(&self) -> i64 {
        self.known.size() + self.hidden.iter().map(|group| group.count).sum::<i64>()
    }
}

impl<W: Weight> Bags<W> {
    pub(super) fn new(meter: &Meter) -> Self {
        let (empty, faces, face_numbers) =
            (Rc::new(Bag::default()), Vec::new(), FxHashMap::default());
        let handles = FxHashMap::from_iter([(empty.hash(), 0)]);
        Self {
            bags: vec![empty],
            gists: vec![Gist { size: 0, is_plainly_sorted: true, total: Some(0) }],
            handles,
            faces,
            face_numbers,
            room: meter.empty_lease(),
        }
    }

    #[inline]
    pub(super) fn get(&self, handle: i64) -> &Rc<Bag> {
        &self.bags[handle as usize]
    }

    #[inline]
    pub(super) fn size(&self, handle: i64) -> i64 {
        self.gists[handle as usize].size.into()
    }

    #[inline]
    pub(super) fn is_plainly_sorted(&self, handle: i64) -> bool {
        self.gists[handle as usize].is_plainly_sorted
    }

    #[inline]
    pub(super) fn total(&self, handle: i64) -> Option<i64> {
        self.gists[handle as usize].total.map(i64::from)
    }

    #[inline]
    pub(super) fn faces_of(&self, group: &Group) -> &Faces<W> {
        &self.faces[group.faces as usize]
    }

    pub(super) fn list(&mut self, known: List) -> Solved<i64> {
        self.handle(Bag::of(known))
    }

    pub(super) fn handle(&mut self, mut bag: Bag) -> Solved<i64> {
        if !bag.hidden.is_empty() {
            self.settle(&mut bag);
        }
        let parts = bag.known.runs().len() + bag.hidden.len();
        self.room.meter.spend(80 + 15 * parts)?;
        let mut hash = bag.hash();
        while let Some(&handle) = self.handles.get(&hash) {
            if *self.bags[handle as usize] == bag {
                return Ok(handle.into());
            }
            self.room.meter.spend(20 + 5 * parts)?;
            hash = hash.wrapping_add(1);
        }
        self.room.grow(170 + 48 * parts)?;
        self.room.meter.spend(if self.bags.len() < 1 << 16 { 100 } else { 500 })?;
        let parts =
            bag.known.runs().iter().map(|run| i128::from(run.value) * i128::from(run.count));
        self.gists.push(Gist {
            size: fault::pool_size(bag.size())? as u32,
            is_plainly_sorted: bag.hidden.is_empty() && bag.known.is_sorted(),
            total: bag.hidden.is_empty().then(|| i32::try_from(parts.sum::<i128>()).ok()).flatten(),
        });
        let (bag, handle) = (Rc::new(bag), self.bags.len() as i64);
        self.handles.insert(hash, handle as u32);
        self.bags.push(bag);
        Ok(handle)
    }

    /// Puts a bag in the one form that all equal bags have. An item with one face left is known.
    fn settle(&self, Bag { known, hidden }: &mut Bag) {
        hidden.retain(|group| match self.faces_of(group).values[..] {
            [value] => {
                known.push(Run { value, origin: group.origin.clone(), count: group.count });
                false
            }
            _ => group.count > 0,
        });
        hidden.sort_unstable();
        hidden.dedup_by(|later, kept| {
            let is_like =
                (kept.urn, kept.faces, &kept.origin) == (later.urn, later.faces, &later.origin);
            is_like.then(|| kept.count += later.count).is_some()
        });
        *known = std::mem::take(known).sorted();
    }

    /// Fair dice get weights of one, so that a d12 known to be 6 or less is a d6.
    pub(super) fn number_faces(&mut self, mut faces: Faces<W>) -> Solved<u32> {
        if faces.weights.windows(2).all(|pair| pair[0] == pair[1]) {
            faces.weights.fill(W::one());
        }
        let mut key = Vec::with_capacity(1 + 3 * faces.values.len());
        key.push(faces.cards.len() as u64);
        key.extend(faces.values.iter().chain(&faces.cards).map(|&it| it as u64));
        faces.weights.iter().for_each(|weight| weight.write_limbs(&mut key));
        key.push(faces.values.len() as u64);
        self.room.meter.spend(200 + 15 * key.len())?;
        if let Some(&number) = self.face_numbers.get(&key) {
            return Ok(number);
        }
        self.room.grow(200 + 32 * key.len())?;
        self.face_numbers.insert(key, self.faces.len() as u32);
        self.faces.push(faces);
        Ok(self.faces.len() as u32 - 1)
    }

    /// The faces that pass a test, and those that fail.
    pub(super) fn halves(&self, faces: u32, test: Range) -> [Faces<W>; 2] {
        let Faces { values, weights, cards } = &self.faces[faces as usize];
        [true, false].map(|side| {
            let places: SmallVec<[usize; 32]> =
                (0..values.len()).filter(|&at| test.passes(values[at]) == side).collect();
            Faces {
                values: places.iter().map(|&at| values[at]).collect(),
                weights: places.iter().filter_map(|&at| weights.get(at).cloned()).collect(),
                cards: places.iter().filter_map(|&at| cards.get(at).copied()).collect(),
            }
        })
    }

    /// How many of a bag's items pass a test, or else the group that must be split to tell.
    #[inline(always)]
    pub(super) fn count(&self, handle: i64, test: Range) -> Result<i64, usize> {
        let bag = self.get(handle);
        let mut count = 0;
        for (at, group) in bag.hidden.iter().enumerate() {
            count += i64::from(self.faces_of(group).verdict(test).ok_or(at)?) * group.count;
        }
        let passing = bag.known.runs().iter().filter(|run| test.passes(run.value));
        Ok(count + passing.map(|run| run.count).sum::<i64>())
    }

    /// The first value, at or past a cursor on the way from one end, that a bag may hold.
    #[inline(always)]
    pub(super) fn next(&self, handle: i64, from: End, cursor: i64) -> Option<i64> {
        let bag = self.get(handle);
        let known = bag.known.runs().iter().map(|run| run.value);
        let hidden = bag.hidden.iter().map(|group| &self.faces_of(group).values);
        if from == End::High {
            let hidden = hidden.filter_map(|it| {
                it[..it.partition_point(|&value| value <= cursor)].last().copied()
            });
            known.filter(|&value| value <= cursor).chain(hidden).max()
        } else {
            let hidden = hidden
                .filter_map(|it| it.get(it.partition_point(|&value| value < cursor)).copied());
            known.filter(|&value| value >= cursor).chain(hidden).min()
        }
    }
}
