//! Keeps what is a function of its key alone, so that it does not matter which game works it out.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub(crate) type Memo<T> = RwLock<FxHashMap<u64, T>>;

/// Stirs one more value into a key, well enough that no two keys are ever the same by chance.
#[inline]
pub(crate) fn mixed(key: u64, value: u64) -> u64 {
    let product =
        u128::from(key ^ value.wrapping_add(0x9E37_79B9_7F4A_7C15)) * 0xD1B5_4A32_D192_ED03;
    (product >> 64) as u64 ^ (product as u64).rotate_left(23)
}

/// All is forgotten when there are the `most`.
pub(crate) fn kept<T: Clone>(
    cache: &Memo<T>,
    (key, most): (u64, usize),
    work_out: impl FnOnce() -> T,
) -> T {
    let known = cache.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
    known.unwrap_or_else(|| {
        let (value, mut cache) =
            (work_out(), cache.write().unwrap_or_else(PoisonError::into_inner));
        if cache.len() == most {
            cache.clear();
        }
        cache.insert(key, value.clone());
        value
    })
}
