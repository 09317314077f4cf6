//! The things that an audit changes, one at a time.

use sandtable_dice::{Const, Kind, Mark, Setting};
use sandtable_engine::{Sort, Term};
use sandtable_text::Diagnostic;

use crate::study::OtherBots;
use crate::{Study, Version};

/// A house number is moved by this part of itself, each way.
const NUDGE: i64 = 4;

/// Lengths move by whole half inches, which are so many thousandths.
const HALF_INCH: i64 = 500;

pub(super) enum Probe {
    /// A side's bots do without an action. In a comparison, they play the variant.
    Ban {
        side: usize,
        action: Term,
    },
    Bots(OtherBots),
    /// A house number has another value.
    Number(Setting),
}

impl Probe {
    pub(super) fn all(study: &Study) -> Vec<Self> {
        let (first, last) = (&study.versions[0], &study.versions[study.versions.len() - 1]);
        let (about, banned) = (last.about(), last.bans());
        let bans = about.sides.iter().enumerate().flat_map(|(side, info)| {
            let is_free = |it: &&Term| !banned.contains(&Setting::new(&info.key, &it.key));
            let actions = about.actions.iter().filter(is_free);
            Vec::from_iter(actions.map(|action| Self::Ban { side, action: action.clone() }))
        });
        let bots = OtherBots::many(first, &study.chosen_bots).into_iter().map(Self::Bots);
        let consts = last.texts().program().consts().iter();
        // What a comparison changes is its question, and no doubt about its answer.
        let is_asked =
            |name: &str| first.constant(name).is_some_and(|it| Some(it) != last.constant(name));
        let numbers = consts.filter(|it| is_a_house_number(last, it) && !is_asked(&it.name));
        let numbers = numbers.flat_map(|it| {
            let show = |value| last.texts().program().show(it.kind, value);
            neighbours(it).map(move |value| Self::Number(Setting::new(&it.name, show(value))))
        });
        bans.chain(bots).chain(numbers).collect()
    }

    pub(super) fn is_slow(&self) -> bool {
        matches!(self, Self::Bots(other) if other.is_slow)
    }

    /// Under how many versions of the rules it plays each game.
    pub(super) fn lanes(&self, study: &Study) -> usize {
        if matches!(self, Self::Ban { .. }) { 1 } else { study.versions.len() }
    }

    /// Those versions. The rules may refuse a number, as one that passes another.
    pub(super) fn versions(&self, study: &Study) -> Result<Vec<Version>, Diagnostic> {
        let changed = |version: &Version| match self {
            Self::Ban { side, action } => {
                version.banning(Setting::new(&version.about().sides[*side].key, &action.key))
            }
            Self::Bots(other) => version.played_by(&other.bots, version.seed()),
            Self::Number(setting) if version.constant(&setting.name).is_none() => {
                Ok(version.clone())
            }
            Self::Number(setting) => version.beside(std::slice::from_ref(setting))?.loaded(),
        };
        study.versions[study.versions.len() - self.lanes(study)..].iter().map(changed).collect()
    }
}

fn is_a_house_number(version: &Version, item: &Const) -> bool {
    let scenario = version.texts();
    let mark = scenario.comparison().mark_in_force(item.mark.unwrap_or(Mark::House), &[&item.name]);
    let is_unused =
        scenario.unused().iter().any(|it| it.sort == Sort::Const && it.name == item.name);
    // A number that is 0 is a rule that has been switched off.
    matches!(item.kind, Kind::Number | Kind::Length)
        && mark == Mark::House
        && !is_unused
        && item.value != 0
}

/// A value below and one above, as far as its range allows. One with no range keeps its sign.
fn neighbours(item: &Const) -> impl Iterator<Item = i64> {
    let unit = if item.kind == Kind::Length { HALF_INCH } else { 1 };
    let step = (item.value.saturating_abs() / (NUDGE * unit / 2) + 1) / 2;
    let step = step.max(1).saturating_mul(unit);
    let (low, high) = item.bounds.unwrap_or((if item.value < 0 { i64::MIN } else { 0 }, i64::MAX));
    let both =
        [item.value.saturating_sub(step).max(low), item.value.saturating_add(step).min(high)];
    both.into_iter().filter(move |&value| value != item.value)
}
