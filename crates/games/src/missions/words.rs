//! Small turns of phrase.

use std::fmt::Display;

use sandtable_table::{Length, Point};

/// Such as "1 phase" or "3 phases", for a noun whose plural adds an s.
pub(super) fn count_of(count: impl Display, noun: &str) -> String {
    match count.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// To the nearest tenth of an inch, with its sign.
pub(super) fn inches(length: Length) -> String {
    format!("{}\"", tenths(length))
}

/// Such as "three 6s", since figures before a 6 are hard to read.
pub(super) fn sixes_in_words(count: i64) -> String {
    format!("{} {}", spelt(count), if count == 1 { "6" } else { "6s" })
}

/// Such as "three or more 6s".
pub(super) fn sixes_or_more(count: i64) -> String {
    format!("{} or more 6s", spelt(count))
}

fn spelt(number: i64) -> String {
    const WORDS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];
    let word = usize::try_from(number).ok().and_then(|nth| WORDS.get(nth));
    word.map_or(number.to_string(), |&word| word.to_owned())
}

/// From the table's north-west corner.
pub(super) fn spot(point: Point) -> String {
    format!("{} east, {} south", inches(point.x), inches(point.y))
}

fn tenths(length: Length) -> Length {
    (length + Length::mils(50)) / 100 * 100
}
