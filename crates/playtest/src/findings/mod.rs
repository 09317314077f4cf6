//! What a study's games showed.

mod contrast;
mod detail;
mod edits;
mod examples;
mod json;
mod measure;
mod run;
mod seats;
mod sentences;
mod uses;

pub(crate) use contrast::Pairing;
pub use contrast::{Contrast, Difference, Verdict};
pub(crate) use detail::{Detail, Grid, Trace};
pub(crate) use edits::Edits;
pub(crate) use examples::Example;
pub(crate) use json::{estimate_json, settings_json, value_json};
pub(crate) use measure::Column;
pub use measure::Measure;
pub use run::Run;
pub use sentences::Sentence;
pub(crate) use sentences::{finding, warning};
pub(crate) use uses::RARE;
pub use uses::Uses;

use sandtable_dice::Kind;
use sandtable_text::words::listed;

use crate::statistics::stands_out;
use crate::study::{Check, Design};

/// The results of a [`Study`](crate::Study), whole or as far as it got.
pub struct Findings {
    pub(crate) design: Design,
    pub(crate) headline: Measure,
    pub(crate) first_game: u64,
    /// The games asked of each version.
    pub(crate) planned: u64,
    pub(crate) runs: Vec<Run>,
    pub(crate) contrasts: Vec<Contrast>,
    pub(crate) confirmation: Option<Run>,
    pub(crate) timing: Option<crate::pace::Timing>,
    pub(crate) check: Option<Check>,
}

impl Findings {
    /// How many games each version played.
    pub fn games(&self) -> u64 {
        self.runs[0].summary.games
    }

    /// Whether the study was stopped before all its games were played.
    pub fn is_partial(&self) -> bool {
        let confirming = self.confirmation.as_ref().map_or(0, |run| run.summary.games);
        self.games() < self.planned || (self.design.aim().is_some() && confirming < self.planned)
    }

    /// A playtest's one run; a comparison's baseline and variant for each pairing of bots, the
    /// Adds how long the first version's games would take at a real table.
    pub fn timed(mut self, pace: crate::Pace) -> Result<Self, sandtable_text::Diagnostic> {
        let run = &self.runs[0];
        let games = self.first_game..self.first_game + run.summary.games;
        self.timing = Some(crate::pace::Timing::of(&run.version.playtest()?, games, pace)?);
        Ok(self)
    }

    /// chosen pairing first; or a sweep's points, with the last setting changing fastest.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// A comparison's variant against its baseline for each pairing of bots, or each later point
    /// of a sweep against the first.
    pub fn contrasts(&self) -> &[Contrast] {
        &self.contrasts
    }

    /// For each point of a sweep, its change in the headline from the first, game for game.
    pub fn changes(&self) -> impl Iterator<Item = Option<&Difference>> {
        let later = self.contrasts.iter().map(|contrast| Some(contrast.of(&self.headline)));
        std::iter::once(None).chain(later)
    }

    /// The point of a sweep that came nearest to its target; of equals, the first.
    pub fn nearest(&self) -> Option<&Run> {
        let aim = self.design.aim().filter(|_| self.games() > 0)?;
        let miss = |run: &Run| (run.estimate(&aim.measure).mean - aim.value).abs();
        self.runs.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// That point, played again with another seed.
    pub fn confirmation(&self) -> Option<&Run> {
        self.confirmation.as_ref()
    }

    /// Each run, and then the confirmation.
    pub(crate) fn all_runs(&self) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().chain(&self.confirmation)
    }

    /// What all the versions measure: the metrics, and then the outcomes' shares.
    pub fn measures(&self) -> Vec<Measure> {
        self.headline.after(Measure::shared_by(self.all_runs().map(|run| &run.version)))
    }

    /// The measure that the findings lead with.
    pub fn headline(&self) -> Measure {
        self.headline.clone()
    }

    /// The settings that were swept, if any.
    pub fn swept(&self) -> &[String] {
        match &self.design {
            Design::Sweep { settings, .. } => settings,
            _ => &[],
        }
    }

    /// What these games leave out of the game as people play it.
    pub(crate) fn scope(&self) -> Option<&str> {
        self.runs[0].version.about().playtest_scope.as_deref()
    }

    /// The point of a sweep, such as `garrison=150, musket_range=8`.
    pub(crate) fn point(&self, run: &Run) -> String {
        let value = |name: &String| Some(format!("{name}={}", run.version.value_of(name)?));
        self.swept().iter().filter_map(value).collect::<Vec<_>>().join(", ")
    }

    /// Whether a swept setting's values are names, which lie in no order.
    pub(crate) fn is_choice(&self, setting: &str) -> bool {
        let consts = self.runs[0].version.texts().program().consts();
        consts.iter().any(|it| it.name == setting && matches!(it.kind, Kind::Enum(_)))
    }

    /// What sets a comparison's variant apart: its folder, its settings, or both.
    pub(crate) fn change(&self) -> String {
        let [baseline, variant] = [0, 1].map(|run| &self.runs[run].version);
        let set = variant.settings.iter().filter(|it| !baseline.settings.contains(it));
        let folder =
            (variant.name != baseline.name).then(|| format!("the rules in “{}”", variant.name));
        let parts: Vec<_> = folder.into_iter().chain(set.map(ToString::to_string)).collect();
        if parts.is_empty() { "the variant".to_owned() } else { listed(parts, 3) }
    }

    /// How a comparison's two versions are written differently.
    pub(crate) fn edits(&self) -> Option<Edits<'_>> {
        let is_comparison = matches!(self.design, Design::Compare { .. });
        is_comparison.then(|| Edits::between([0, 1].map(|run| &self.runs[run].version)))
    }

    /// The measures that the variant raises with one pairing of bots and lowers with another, both
    /// beyond luck, each with those two contrasts.
    pub(crate) fn reversals(&self) -> Vec<(Measure, [&Contrast; 2])> {
        let (measures, pairings) = (self.measures(), self.contrasts.len());
        let reversal = |measure: &Measure| {
            let looks =
                if *measure == self.headline { pairings } else { pairings * measures.len() };
            let leaning = |sign: f64| {
                self.contrasts.iter().find(|contrast| {
                    let difference = contrast.of(measure);
                    difference.change.mean * sign > 0.0 && stands_out(difference.luck, looks)
                })
            };
            Some((measure.clone(), [leaning(1.0)?, leaning(-1.0)?]))
        };
        measures.iter().filter_map(reversal).collect()
    }
}
