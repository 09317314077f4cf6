//! A question for the bots: a playtest, a comparison or a sweep, loaded and ready to run.

mod axis;
mod check;
mod claim;
mod pairings;
mod rounds;
mod run;
mod target;
mod version;

use std::ops::Range;

use itertools::Itertools;
use sandtable_dice::Setting;
use sandtable_engine::Scenario;
use sandtable_text::Diagnostic;
use sandtable_text::words::listed;

pub use axis::Axis;
pub(crate) use check::Check;
pub(crate) use claim::Claim;
pub(crate) use pairings::OtherBots;
use rounds::LOADED_AT_ONCE;
pub(crate) use run::play_rows;
pub(crate) use target::Aim;
pub use target::Target;
pub use version::Version;

use crate::Measure;

/// The most values in a sweep, and pairings of bots in a comparison.
const MOST_POINTS: usize = 200;

/// A scenario with some settings.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// The scenario's name or folder, as it would be typed in a command.
    pub name: &'a str,
    /// The consts that are changed.
    pub settings: &'a [Setting],
    /// Loads the scenario with any settings.
    pub load: &'a dyn Fn(&[Setting]) -> Result<Scenario, Diagnostic>,
}

/// Which games each version of the rules plays.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The seed of the series.
    pub seed: u64,
    /// The games' numbers.
    pub games: Range<u64>,
    /// Each is `side=style`. A side that is not named has its default bot.
    pub bots: Vec<Setting>,
    /// Each is `side=action`, which that side's bots are not to take.
    pub bans: Vec<Setting>,
}

/// Versions of the rules that are to play the same games.
#[derive(Clone)]
pub struct Study {
    pub(crate) design: Design,
    pub(crate) games: Range<u64>,
    pub(crate) versions: Vec<Version>,
    pub(crate) headline: Measure,
    /// The bots that were asked for, which no other pairing changes.
    pub(crate) chosen_bots: Vec<Setting>,
    /// Whether the headline was asked for.
    pub(crate) is_judged: bool,
    is_checked: bool,
}

#[derive(Clone)]
pub(crate) enum Design {
    Playtest,
    /// The versions are a baseline and a variant for each pairing of bots, the chosen one first.
    Compare {
        across_bots: bool,
    },
    /// The versions are the points, with the last setting changing fastest.
    Sweep {
        settings: Vec<String>,
        aim: Option<Aim>,
    },
}

impl Study {
    fn new(design: Design, versions: Vec<Version>, plan: &Plan) -> Self {
        let aimed_at = design.aim().map(|aim| aim.measure.clone());
        let headline = aimed_at.unwrap_or_else(|| Measure::foremost(&versions));
        let (games, chosen_bots) = (plan.games.clone(), plan.bots.clone());
        Self { design, games, versions, headline, chosen_bots, is_judged: false, is_checked: false }
    }

    /// How one version of the rules plays.
    pub fn playtest(rules: &Rules, plan: &Plan) -> Result<Self, Diagnostic> {
        Ok(Self::of(Version::load(rules, &[], plan)?, plan))
    }

    pub(crate) fn of(version: Version, plan: &Plan) -> Self {
        Self::new(Design::Playtest, vec![version], plan)
    }

    /// What a variant changes, game for game.
    ///
    /// With `across_bots` it is repeated for each pairing of styles, `random` aside. A side that
    /// the plan names keeps its style.
    pub fn compare(
        baseline: &Rules,
        variant: &Rules,
        plan: &Plan,
        across_bots: bool,
    ) -> Result<Self, Diagnostic> {
        let baseline = Version::load(baseline, &[], plan)?;
        let mut variant = Version::load(variant, &[], plan)?;
        variant.variant = true;
        let games = [&baseline, &variant].map(|version| version.texts().game());
        if games[0] != games[1] {
            let message = format!("`{}` and `{}` are different games", baseline.name, variant.name);
            let advice = "the variant is an edited copy of the baseline's folder; `sandtable new` \
                          makes the folder of a built-in scenario";
            return Err(Diagnostic::new(message).help(advice));
        }
        refuse_idle_edits(baseline.texts(), variant.texts())?;
        let mut versions = vec![baseline.clone(), variant.clone()];
        if across_bots {
            for bots in pairings::all(&baseline, &plan.bots) {
                if bots != baseline.bots() {
                    versions.push(baseline.played_by(&bots, plan.seed)?);
                    versions.push(variant.played_by(&bots, plan.seed)?);
                }
            }
        }
        if versions.len() > 2 * MOST_POINTS {
            let message = format!("there are more than {MOST_POINTS} pairings of bots");
            return Err(Diagnostic::new(message).help("choose a side's bot, to hold it fixed"));
        }
        Ok(Self::new(Design::Compare { across_bots }, versions, plan))
    }

    /// How the game changes over the values of one or two settings.
    ///
    /// With a target, the point that comes nearest is played again with the next seed.
    pub fn sweep(
        rules: &Rules,
        axes: &[Axis],
        target: Option<&Target>,
        plan: &Plan,
    ) -> Result<Self, Diagnostic> {
        let mut versions: Vec<Version> = Vec::new();
        for point in axis::grid(axes)? {
            let version = match versions.first() {
                Some(first) => first.beside(&point)?,
                None => Version::load(rules, &point, plan)?,
            };
            if versions.iter().all(|earlier| earlier.settings != version.settings) {
                versions.push(version);
            }
        }
        // A report shows the two ends, which are also the likeliest to be more than a game takes.
        let kept = if versions.len() > LOADED_AT_ONCE { versions.len() - 1 } else { 1 };
        for version in &mut versions[kept..] {
            *version = version.loaded()?;
        }
        let aim = target.map(|target| target.aim(&versions)).transpose()?;
        let settings = axes.iter().map(|axis| axis.setting.clone()).collect();
        Ok(Self::new(Design::Sweep { settings, aim }, versions, plan))
    }

    /// Has the findings lead with this metric or outcome.
    pub fn judged_by(self, measure: &str) -> Result<Self, Diagnostic> {
        let headline = Measure::find(measure, &self.versions)?;
        if let Some(aim) = self.design.aim().filter(|aim| aim.measure != headline) {
            let message = format!("this sweep is judged by its target, `{}`", aim.measure.key);
            return Err(Diagnostic::new(message).help(format!("its report shows `{measure}` too")));
        }
        Ok(Self { headline, is_judged: true, ..self })
    }

    /// Has a study of 200 games or more end with a few games by other bots, and warn if its
    /// headline does not hold in them. Those count in none of its figures.
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    /// The seed of its games.
    pub fn seed(&self) -> u64 {
        self.versions[0].seed()
    }

    /// How many games will be played in all, but for those of its [check](Self::checked).
    pub fn games(&self) -> u64 {
        let runs = self.versions.len() as u64 + u64::from(self.design.aim().is_some());
        self.games_of_each().saturating_mul(runs)
    }

    pub(crate) fn games_of_each(&self) -> u64 {
        self.games.end.saturating_sub(self.games.start)
    }
}

impl Design {
    pub(crate) fn aim(&self) -> Option<&Aim> {
        match self {
            Self::Sweep { aim, .. } => aim.as_ref(),
            _ => None,
        }
    }
}

/// The games would be the same, which would pass for proof that the edit does not matter.
fn refuse_idle_edits(baseline: &Scenario, variant: &Scenario) -> Result<(), Diagnostic> {
    let edits = variant.unused_edits(baseline);
    let Some(first) = edits.first().filter(|_| variant.plays_as(baseline)) else { return Ok(()) };
    let named = listed(edits.iter().map(ToString::to_string), 6);
    let message = format!("the variant plays as the baseline does: the game never uses {named}");
    Err(first.blame(variant.program(), message))
}

/// One setting from each list in every way, the last changing fastest. It stops once there are
/// plainly too many.
fn combinations(lists: impl Iterator<Item = Vec<Setting>>) -> Vec<Vec<Setting>> {
    lists.multi_cartesian_product().take(2 * MOST_POINTS).collect()
}
