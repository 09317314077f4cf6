//! What a run has been asked to do, with its own copy of the texts.

use std::path::Path;

use sandtable_dice::Setting;
use sandtable_playtest::{Audit, Axis, Balance, Inquiry, Pace, Plan, Price, Rules, Study, Target};
use sandtable_text::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::protocol::{Edits, FileKind, NewRun, Question};
use crate::{Catalogue, ScenarioTexts, token};

/// The most games in a run, counting those of every version of the rules.
const MOST_GAMES: u64 = 1_000_000;

/// The most points in a sweep, whose report is kept in memory.
const MOST_POINTS: usize = 64;

/// A browser rounds whole numbers above this.
const LARGEST_SEED: u64 = (1 << 53) - 1;

/// A drawn seed is short enough to copy by hand.
const DRAWN_SEEDS: u64 = 1_000_000;

/// What a run plays.
pub(super) enum Work {
    Study(Box<Study>),
    Inquiry(Box<dyn Inquiry>),
}

impl Work {
    pub(super) fn games(&self) -> u64 {
        match self {
            Self::Study(study) => study.games(),
            Self::Inquiry(inquiry) => inquiry.games(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RunRequest {
    pub(crate) asked: NewRun,
    pub(super) seed: u64,
    #[serde(with = "super::stored::texts")]
    original: ScenarioTexts,
    #[serde(with = "super::stored::texts")]
    pub(crate) edited: ScenarioTexts,
    built_in: bool,
}

impl RunRequest {
    pub(crate) fn new(
        asked: NewRun,
        own: ScenarioTexts,
        baseline: Option<ScenarioTexts>,
        catalogue: &Catalogue,
    ) -> Self {
        let (edited, built_in) = (
            own.clone().edited(Some(&asked.edits), catalogue),
            catalogue.is_built_in(&asked.scenario),
        );
        let original = baseline.unwrap_or(own);
        let seed = asked.seed.unwrap_or_else(|| token::seed() % DRAWN_SEEDS);
        Self { asked, seed, original, edited, built_in }
    }

    pub(super) fn edited_files(&self) -> Vec<FileKind> {
        let Edits { scenario, rules } = &self.asked.edits;
        let files = [(FileKind::Rules, rules), (FileKind::Scenario, scenario)];
        files.into_iter().filter(|(_, text)| text.is_some()).map(|(file, _)| file).collect()
    }

    pub(super) fn is_comparison(&self) -> bool {
        matches!(self.asked.question, Question::Compare { .. })
    }

    /// Only a comparison's baseline is played without the edits.
    pub(super) fn texts(&self, is_variant: bool) -> &ScenarioTexts {
        if self.is_comparison() && !is_variant { &self.original } else { &self.edited }
    }

    pub(super) fn bytes(&self) -> usize {
        let both = [&self.original, &self.edited].into_iter();
        both.map(|it| it.scenario.text().len() + it.rules.whole().len()).sum()
    }

    /// Loads every version of the rules. With the work comes the scenario's title.
    pub(super) fn work(&self) -> Result<(Work, String), Diagnostic> {
        let NewRun { settings, question, measure, .. } = &self.asked;
        let (plan, (name, edited_name)) = (self.plan()?, self.names());
        let load_original = |settings: &[Setting]| self.original.load(settings);
        let load_edited = |settings: &[Setting]| self.edited.load(settings);
        let original = Rules { name: &name, settings: &[], load: &load_original };
        let edited = Rules { name: &edited_name, settings, load: &load_edited };
        let title = load_edited(settings)?.title().to_owned();
        let judged =
            |study: Result<Study, _>| measure.iter().try_fold(study?, |it, key| it.judged_by(key));
        let checked = |study| judged(study).map(|it| Work::Study(Box::new(it.checked())));
        let audited =
            |study| Ok::<_, Diagnostic>(Work::Inquiry(Box::new(Audit::new(judged(study)?)?)));
        let work = match question {
            Question::Playtest => checked(Study::playtest(&edited, &plan))?,
            Question::Compare { across_bots } => {
                checked(Study::compare(&original, &edited, &plan, *across_bots))?
            }
            Question::Sweep { over, target } => {
                let target = target.as_ref().map(read_target).transpose()?;
                checked(Study::sweep(&edited, &axes(over)?, target.as_ref(), &plan))?
            }
            Question::Audit { of_changes: false } => audited(Study::playtest(&edited, &plan))?,
            Question::Audit { of_changes: true } => {
                audited(Study::compare(&original, &edited, &plan, false))?
            }
            Question::Balance { over, targets } => {
                let over = Vec::from_iter(over.iter().map(Setting::to_string));
                let targets = targets.iter().map(read_target).collect::<Result<Vec<_>, _>>()?;
                let balance = Balance::new(&edited, &over, &targets, &plan)?.checked();
                Work::Inquiry(Box::new(
                    measure.iter().try_fold(balance, |it, key| it.judged_by(key))?,
                ))
            }
            Question::Price if measure.is_some() => {
                return Err(Diagnostic::new("a pricing goes by wins alone"));
            }
            Question::Price => Work::Inquiry(Box::new(Price::new(&edited, &[], &plan)?)),
        };
        if self.pace()?.is_some() && matches!(work, Work::Inquiry(_)) {
            return Err(Diagnostic::new("a pace is for a playtest, a comparison or a sweep"));
        }
        if work.games() > MOST_GAMES {
            return Err(too_many_games(work.games()));
        }
        Ok((work, title))
    }

    pub(super) fn pace(&self) -> Result<Option<Pace>, Diagnostic> {
        self.asked.pace.as_deref().map(str::parse::<Pace>).transpose().map_err(Diagnostic::new)
    }

    fn plan(&self) -> Result<Plan, Diagnostic> {
        match self.asked.games {
            0 => Err(Diagnostic::new("a run needs at least one game")),
            games if games > MOST_GAMES => Err(too_many_games(games)),
            _ if self.seed > LARGEST_SEED => {
                Err(Diagnostic::new(format!("a seed can be from 0 to {LARGEST_SEED} here")))
            }
            games => {
                let (bots, bans) = (self.asked.bots.clone(), self.asked.bans.clone());
                Ok(Plan { seed: self.seed, games: 0..games, bots, bans })
            }
        }
    }

    /// What a report's commands call the scenario, and a folder that holds its edited files.
    fn names(&self) -> (String, String) {
        let name = &self.asked.scenario;
        let folder = Path::new(self.original.rules.name()).parent();
        let folder = folder.filter(|it| !self.built_in && *it != Path::new(""));
        let own = folder.map_or_else(|| name.clone(), |folder| folder.display().to_string());
        let now =
            Path::new(self.edited.rules.name()).parent().filter(|_| self.asked.against.is_some());
        let now = now.map_or(own.clone(), |it| it.display().to_string());
        let edited = if self.edited_files().is_empty() { now } else { format!("{name}-edited") };
        (own, edited)
    }
}

fn read_target(target: &Setting) -> Result<Target, Diagnostic> {
    target.to_string().parse()
}

fn axes(over: &[Setting]) -> Result<Vec<Axis>, Diagnostic> {
    if !(1..=2).contains(&over.len()) {
        return Err(Diagnostic::new("a sweep takes one setting or two"));
    }
    let axes = over.iter().map(|it| it.to_string().parse()).collect::<Result<Vec<Axis>, _>>()?;
    let points: usize = axes.iter().map(|axis| axis.values().len()).product();
    if points > MOST_POINTS {
        let message =
            format!("this sweep has {points} points, and the lab's limit is {MOST_POINTS}");
        return Err(
            Diagnostic::new(message).help("take longer steps, then sweep again near the best")
        );
    }
    Ok(axes)
}

fn too_many_games(games: u64) -> Diagnostic {
    Diagnostic::new(format!("this is {games} games in all, and the lab's limit is {MOST_GAMES}"))
        .help("ask for fewer, or use the command line")
}
