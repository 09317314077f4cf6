//! Other bots to play a study's games.

use itertools::Itertools;
use sandtable_dice::Setting;
use sandtable_engine::{EXPERT_STYLE, RANDOM_STYLE};

use super::{Version, combinations};

/// An audit tries every pairing, unless there are more than this.
const MOST_PAIRINGS: usize = 36;

/// A style for each side, where that is not the study's own.
#[derive(Clone)]
pub(crate) struct OtherBots {
    pub(crate) bots: Vec<Setting>,
    /// Whether it brings in an expert, and so is given fewer games.
    pub(crate) is_slow: bool,
    /// Whether it sets an expert against a weaker bot, which moves the results of any rules.
    pub(crate) is_uneven: bool,
}

impl OtherBots {
    /// Every pairing, or a few of them if they are very many. An expert is slow, so it meets only the usual bots
    /// and its like.
    pub(crate) fn many(version: &Version, chosen: &[Setting]) -> Vec<Self> {
        let (usual, mut all) = (version.bots(), all(version, chosen));
        all.retain(|bots| {
            let changed = bots.iter().filter(|it| !usual.contains(it));
            changed.map(|it| it.value == EXPERT_STYLE).all_equal()
        });
        match all {
            all if all.len() <= MOST_PAIRINGS => Self::among(all, version),
            _ => Self::few(version, chosen).into_iter().take(MOST_PAIRINGS).collect(),
        }
    }

    /// Each style with every side that has it, and then with one side at a time.
    pub(crate) fn few(version: &Version, chosen: &[Setting]) -> Vec<Self> {
        let (usual, choices) = (version.bots(), choices(version, chosen));
        let with = |is_wanted: &dyn Fn(&Setting) -> bool| {
            let pick = |(usual, choices): (&Setting, &Vec<Setting>)| {
                choices.iter().find(|it| is_wanted(it)).unwrap_or(usual).clone()
            };
            Vec::from_iter(usual.iter().zip(&choices).map(pick))
        };
        let alike = choices.iter().flatten().map(|bot| with(&|it| it.value == bot.value));
        let single = choices.iter().flatten().map(|bot| with(&|it| it == bot));
        Self::among(alike.chain(single).unique().collect(), version)
    }

    fn among(pairings: Vec<Vec<Setting>>, version: &Version) -> Vec<Self> {
        let experts = |bots: &[Setting]| bots.iter().filter(|it| it.value == EXPERT_STYLE).count();
        let usual = version.bots();
        let describe = |bots: Vec<Setting>| Self {
            is_slow: experts(&usual) == 0 && experts(&bots) > 0,
            is_uneven: experts(&bots) != experts(&usual) && experts(&bots) < bots.len(),
            bots,
        };
        pairings.into_iter().filter(|bots| *bots != usual).map(describe).collect()
    }

    /// Such as `texian=steady, mexican=storm`.
    pub(crate) fn in_words(&self) -> String {
        self.bots.iter().join(", ")
    }
}

/// Every way to give each side a style.
pub(super) fn all(version: &Version, chosen: &[Setting]) -> Vec<Vec<Setting>> {
    combinations(choices(version, chosen).into_iter())
}

/// Each side's styles but `random`. A side whose bot was chosen has only that.
fn choices(version: &Version, chosen: &[Setting]) -> Vec<Vec<Setting>> {
    let sides = version.about().sides.iter().zip(version.bots());
    let choices = sides.map(|(side, usual)| {
        let is_free = chosen.iter().all(|bot| bot.name != side.key);
        let styles = side.styles.iter();
        let styles =
            styles.filter(|it| it.key == usual.value || (is_free && it.key != RANDOM_STYLE));
        styles.map(|style| Setting::new(&side.key, &style.key)).collect()
    });
    choices.collect()
}
