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

/// As inches east and south.
pub(super) fn spot(point: Point) -> String {
    Point::new(tenths(point.x), tenths(point.y)).to_string()
}

fn tenths(length: Length) -> Length {
    (length + Length::mils(50)) / 100 * 100
}
