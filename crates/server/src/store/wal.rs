//! Tells a damaged write-ahead log from one whose last write was cut short.
//!
//! The format is at <https://sqlite.org/fileformat.html#the_write_ahead_log>.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;

const HEADER: usize = 32;
const FRAME_HEADER: usize = 24;
/// Its last bit says whether checksums are big-endian.
const MAGIC: u32 = 0x377f_0682;

/// Whether SQLite, which reads as far as the first bad checksum, would pass over a commit.
pub(super) fn is_damaged(path: &Path) -> io::Result<bool> {
    let mut log = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        file => BufReader::new(file?),
    };
    let mut header = [0; HEADER];
    if !fill(&mut log, &mut header)? {
        return Ok(false);
    }
    let (magic, page_size, salt) = (word(&header, 0), word(&header, 8), &header[16..24]);
    let mut sum = Checksum { big_endian: magic & 1 == 1, sums: (0, 0) };
    sum.add(&header[..24]);
    if magic & !1 != MAGIC || page_size > 1 << 16 || !sum.is(&header[24..]) {
        return Ok(true);
    }
    let (mut frame, mut broken) = (vec![0; FRAME_HEADER + page_size as usize], false);
    while fill(&mut log, &mut frame)? {
        // Frames with another salt are left over from before the log was last begun again.
        let (current, commits) = (frame[8..16] == *salt, word(&frame, 4) != 0);
        if broken && current && commits {
            return Ok(true);
        }
        sum.add(&frame[..8]);
        sum.add(&frame[FRAME_HEADER..]);
        broken |= !current || !sum.is(&frame[16..]);
    }
    Ok(false)
}

/// Says whether there was enough left.
fn fill(log: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match log.read_exact(bytes) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

struct Checksum {
    big_endian: bool,
    sums: (u32, u32),
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let (first, second) = &mut self.sums;
        for pair in bytes.chunks_exact(8) {
            let words = [word(pair, 0), word(pair, 4)];
            let [a, b] = if self.big_endian { words } else { words.map(u32::swap_bytes) };
            *first = first.wrapping_add(a).wrapping_add(*second);
            *second = second.wrapping_add(b).wrapping_add(*first);
        }
    }

    fn is(&self, stored: &[u8]) -> bool {
        self.sums == (word(stored, 0), word(stored, 4))
    }
}
