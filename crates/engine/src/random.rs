//! The `random` bot, which plays any game from its prompts alone.

use sandtable_table::{Angle, Level, Place, Point};

use crate::{Act, Blank, Filling, Luck, Offer, PieceId, Prompt, PromptKind, Stroke};

/// The most acts drawn from one offer.
const MOST_GROUPS: usize = 8;

/// How often an act is drawn before it is given up.
const TRIES: usize = 4;

/// Draws acts from each offer, and keeps those that leave the answer legal.
pub(crate) fn answer(
    prompt: Prompt,
    table: Point,
    luck: &mut Luck,
    legal: impl Fn(&[Act]) -> bool,
) -> Vec<Act> {
    if prompt.kind == PromptKind::Agreement || is_formality(&prompt) {
        return prompt.default;
    }
    let mut acts = Vec::new();
    for offer in &prompt.offers {
        for group in groups(offer, luck) {
            for _ in 0..TRIES {
                acts.push(draw(offer, group, table, luck));
                if legal(&acts) {
                    break;
                }
                acts.pop();
            }
        }
    }
    if acts.is_empty() { prompt.default } else { acts }
}

/// A routine choice has a usual answer. To toss for it would be perverse, and not just thoughtless.
fn is_formality(prompt: &Prompt) -> bool {
    prompt.kind == PromptKind::Routine && matches!(prompt.offers[..], [Offer::Choose { .. }])
}

/// Deals an offer's pieces into runs, each of which gets one act.
pub(crate) fn groups<'a>(offer: &'a Offer, luck: &mut Luck) -> Vec<&'a [PieceId]> {
    match offer {
        Offer::Choose { .. }
        | Offer::Number { .. }
        | Offer::Buttons { .. }
        | Offer::Form { .. }
        | Offer::Text { .. }
        | Offer::Actions { .. }
        | Offer::Draw { .. } => vec![&[]],
        Offer::Move { pieces, most: Some(most), .. }
        | Offer::Place { pieces, most: Some(most), .. } => {
            let first = luck.below(pieces.len());
            pieces.chunks(1).cycle().skip(first).take(pieces.len().min(*most)).collect()
        }
        Offer::Pick { pieces, .. } => vec![pieces],
        Offer::Move { pieces, .. } | Offer::Target { pieces, .. } | Offer::Place { pieces, .. } => {
            let size = pieces.len().div_ceil(1 + luck.below(MOST_GROUPS));
            pieces.chunks(size.max(1)).collect()
        }
    }
}

/// An act of the kind that the offer describes. It may well be illegal.
pub(crate) fn draw(offer: &Offer, group: &[PieceId], table: Point, luck: &mut Luck) -> Act {
    let mut pieces = group.to_vec();
    match offer {
        Offer::Choose { key, options, .. }
        | Offer::Buttons { key, options, .. }
        | Offer::Form { key, options, .. } => {
            Act::choose(key, luck.pick(options).map_or("", |option| &option.key))
        }
        Offer::Number { key, min, max, .. } => {
            let spread = max.abs_diff(*min).min(u64::from(u16::MAX)) as usize;
            Act::Number { key: key.clone(), value: min + luck.below(spread + 1) as i64 }
        }
        Offer::Pick { key, min, max, .. } => {
            // Few picks are likelier than many, so that an optional one does not swamp the game.
            let spread = luck.below(max.saturating_sub(*min) + 1);
            let count = (min + luck.below(spread + 1)).min(pieces.len());
            for at in 0..count {
                let other = at + luck.below(pieces.len() - at);
                pieces.swap(at, other);
            }
            pieces.truncate(count);
            Act::Pick { key: key.clone(), pieces }
        }
        Offer::Move { .. } => {
            Act::Move { pieces, to: place((Point::default(), table), luck), facing: facing(luck) }
        }
        Offer::Target { targets, options, .. } => {
            let fallback = crate::Target::Piece(PieceId(0));
            let target = luck.pick(targets).copied().unwrap_or(fallback);
            let option = options.get(luck.below(options.len() + 1));
            if luck.below(2) == 0 {
                pieces = luck.pick(group).into_iter().copied().collect();
            }
            Act::Target { pieces, target, option: option.map(|option| option.key.clone()) }
        }
        Offer::Place { zone, .. } => {
            Act::Place { pieces, at: place(zone.bounds(), luck), facing: facing(luck) }
        }
        Offer::Text { key, longest, .. } => {
            let letters = (0..=luck.below(6)).map(|_| char::from(b'A' + luck.below(26) as u8));
            Act::Text { key: key.clone(), text: letters.take(*longest).collect() }
        }
        Offer::Actions { actions, .. } => {
            let Some(action) = luck.pick(actions) else { return Act::choose("", "") };
            let fill = |blank: &Blank| match blank {
                Blank::Point { .. } => {
                    Some(Filling::Point(place((Point::default(), table), luck).point))
                }
                Blank::Facing { .. } => Some(Filling::Facing(facing(luck))),
                _ => luck.pick(&blank.fillings()).cloned(),
            };
            let with = action.given.iter().cloned().chain(action.blanks.iter().filter_map(fill));
            Act::Do { action: action.key.clone(), with: with.collect() }
        }
        Offer::Draw { key, pens, .. } => {
            let pen = luck.pick(pens);
            let count = match pen.map(|pen| pen.stroke) {
                Some(Stroke::Area) => 3,
                Some(Stroke::Line { .. }) => 2,
                Some(Stroke::Spot) | None => 1,
            };
            let points = (0..count).map(|_| place((Point::default(), table), luck).point).collect();
            let pen = pen.map(|pen| pen.key.clone()).unwrap_or_default();
            Act::Draw { key: key.clone(), pen, points }
        }
    }
}

fn place((low, high): (Point, Point), luck: &mut Luck) -> Place {
    let mut between = |low: i32, high: i32| low + luck.below(high.abs_diff(low) as usize) as i32;
    let x = between(low.x.as_mils(), high.x.as_mils());
    let y = between(low.y.as_mils(), high.y.as_mils());
    let level = [Level::Ground, Level::Indoors, Level::Top][luck.below(3)];
    Place { point: Point::mils(x, y), level }
}

fn facing(luck: &mut Luck) -> Option<Angle> {
    (luck.below(2) == 0).then(|| Angle::degrees(luck.below(360) as i64))
}
