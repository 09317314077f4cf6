//! Numbers the states of a walk, in the order that they are first met.

/// A state is a step, and what its live registers hold.
pub(super) struct States {
    /// Each one's step, and where its values begin.
    heads: Vec<(u32, u32)>,
    values: Vec<i64>,
    /// Open addressing. A slot has the top half of a hash, and then one more than a state's number.
    slots: Vec<u64>,
}

const LEAST_SLOTS: usize = 64;
const HASH: u64 = u64::MAX << 32;

impl States {
    pub(super) fn new() -> Self {
        Self { heads: Vec::new(), values: Vec::new(), slots: vec![0; LEAST_SLOTS] }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(super) fn step(&self, state: usize) -> usize {
        self.heads[state].0 as usize
    }

    /// Its values, with those of later states after them.
    #[inline]
    pub(super) fn row(&self, state: usize) -> &[i64] {
        &self.values[self.heads[state].1 as usize..]
    }

    /// The work of one look-up. A large index misses the cache.
    pub(super) fn cost(&self) -> usize {
        if self.len() < 1 << 17 { 25 } else { 150 }
    }

    /// The bytes that the states take.
    pub(super) fn bytes(&self) -> usize {
        8 * (self.heads.len() + self.values.len() + self.slots.len())
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// The number of a state, which is the old length if it is new.
    #[inline(always)]
    pub(super) fn intern(&mut self, step: usize, values: impl Iterator<Item = i64> + Clone) -> u32 {
        let mix = |hash: u64, value: i64| {
            (hash.rotate_left(26) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = values.clone().fold(mix(0, step as i64), mix) & HASH;
        let mut place = self.home(hash);
        while let slot @ 1.. = self.slots[place] {
            let state = slot as u32 as usize - 1;
            if slot & HASH == hash
                && self.step(state) == step
                && values.clone().zip(self.row(state)).all(|(own, &other)| own == other)
            {
                return state as u32;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.heads.push((step as u32, self.values.len() as u32));
        self.values.extend(values);
        self.slots[place] = hash | self.len() as u64;
        if 2 * self.len() > self.slots.len() {
            self.grow();
        }
        self.len() as u32 - 1
    }

    #[cold]
    fn grow(&mut self) {
        let more = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, more).into_iter().filter(|&it| it != 0) {
            let mut place = self.home(slot);
            while self.slots[place] != 0 {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = slot;
        }
    }
}
