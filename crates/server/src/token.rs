//! Ids, tokens and seeds that cannot be guessed.

/// Crockford's 32 letters, which are hard to misread.
const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A game's id: 80 bits.
pub(crate) fn game_id() -> String {
    letters::<16>()
}

pub(crate) fn is_an_id(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|letter| LETTERS.contains(&letter))
}

/// A seat's, a game master's or the host's secret: 130 bits.
pub(crate) fn secret() -> String {
    letters::<26>()
}

pub(crate) fn seed() -> u64 {
    #[cfg(feature = "fuzzing")]
    if let Some(seed) = crate::rig::next_seed() {
        return seed;
    }
    u64::from_le_bytes(random())
}

/// Whether `secret` is among `offered`, in a time that does not tell how near a guess came.
pub(crate) fn is_among(secret: &str, offered: &[String]) -> bool {
    offered.iter().filter(|token| token.len() == secret.len()).any(|token| {
        token.bytes().zip(secret.bytes()).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
    })
}

fn letters<const N: usize>() -> String {
    random::<N>().iter().map(|byte| char::from(LETTERS[usize::from(byte % 32)])).collect()
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every supported system gives random bytes");
    bytes
}
