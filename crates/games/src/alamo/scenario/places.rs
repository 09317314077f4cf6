//! Where a name on the map leads. It is printed where there is room, often outside its place.

use sandtable_table::{Length, Point, Spot};

use super::Map;

/// A name that is further than this from every area is that of somewhere in the open field.
const BESIDE: Length = Length::inches(3);

/// In lower case, and without "the" or a possessive's "s".
fn words(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !["", "the", "s"].contains(&word.as_str())).collect()
}

/// A spot in the area or the passage of that name; or else in the first area whose name has it, as
/// "the Chapel's nave" has "Chapel"; or else the nearest to `at` within the walls.
pub(super) fn meant_by(map: &Map, text: &str, at: Point) -> Option<Spot> {
    let (ground, wanted) = (&map.ground, words(text));
    let areas = || ground.regions().filter(|&region| ground.area(region).is_some());
    let area = |fits: &dyn Fn(&[String]) -> bool| {
        let named = areas().filter(|&region| fits(&words(map.region_name(region))));
        named.min_by_key(|&region| ground.area(region)).map(|region| map.middle(region))
    };
    let passage = || {
        let mut passages = map.passages.iter();
        let way = passages.find(|way| way.name.as_deref().is_some_and(|it| words(it) == wanted))?;
        let inside = way.lanes.iter().map(|&[_, inner]| inner);
        inside.min_by_key(|&spot| ground.point(spot).distance(way.ends[1]))
    };
    let has_it = |name: &[String]| name.windows(wanted.len().max(1)).any(|part| part == wanted);
    let nearest = || {
        let spots = areas().flat_map(|region| ground.spots(region));
        let (gap, spot) = spots.map(|&spot| (ground.point(spot).distance(at), spot)).min()?;
        (gap <= BESIDE).then_some(spot)
    };
    area(&|name| name == wanted).or_else(passage).or_else(|| area(&has_it)).or_else(nearest)
}
