//! Two versions of the rules, game for game.

use derive_more::Display;

use super::examples::Ranking;
use super::measure::Column;
use super::{Example, Measure};
use crate::lockstep::Played;
use crate::statistics::{chance_of_luck, games_to_tell, stands_out};
use crate::{Estimate, Sample, Version};

/// What differs between two runs of the same games.
#[derive(Clone, Debug)]
pub struct Contrast {
    /// Which of [`Findings::runs`](crate::Findings::runs) they are, the baseline first.
    pub runs: [usize; 2],
    /// One for each measure that both have.
    pub differences: Vec<Difference>,
    /// How many games differed in any of those.
    pub games_changed: u64,
    /// The games in which the headline fell most and rose most, as each version played them.
    pub(crate) extremes: [Option<[Example; 2]>; 2],
}

/// What the variant does to one measure.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The metric or outcome.
    pub measure: Measure,
    /// The variant's less the baseline's.
    pub change: Estimate,
    /// Whether it can be told from noise.
    pub verdict: Verdict,
    /// How many games differed in it.
    pub games_changed: u64,
    /// If it is not clear, about how many games would make a change of this size so.
    pub games_needed: Option<u64>,
    pub(crate) luck: f64,
    /// The standard deviation of the games' differences.
    pub(crate) spread: f64,
}

/// How far a difference can be trusted. It displays as its name in JSON, CSV and tables.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
#[display(rename_all = "lowercase")]
pub enum Verdict {
    /// Beyond luck, even allowing for how many measures were looked at.
    Clear,
    /// Its interval leaves out zero, but that may be luck among so many measures or so few games.
    Hint,
    /// It cannot be told from luck.
    Noise,
    /// It was the same in every game.
    Same,
}

impl Contrast {
    /// The difference in one of the measures that all a study's versions share.
    pub(crate) fn of(&self, measure: &Measure) -> &Difference {
        let found = self.differences.iter().find(|it| it.measure.key == measure.key);
        found.unwrap_or(&self.differences[0])
    }

    /// How many measures had any chance to stand out.
    pub(crate) fn looks(&self) -> usize {
        self.differences.iter().filter(|it| it.games_changed > 0).count()
    }
}

/// A contrast while its games are being played.
pub(crate) struct Pairing {
    contrast: Contrast,
    measures: Vec<(Measure, [Column; 2], Sample)>,
    /// Which of them is the headline.
    headline: usize,
    rankings: [Ranking; 2],
    /// The least and greatest difference in the headline so far, or zero.
    reach: [i64; 2],
}

impl Pairing {
    pub(crate) fn new(runs: [usize; 2], versions: [&Version; 2], headline: &Measure) -> Self {
        let located = |measure: Measure| {
            let [baseline, variant] = versions.map(|version| measure.column(version.about()));
            Some((measure, [baseline?, variant?], Sample::default()))
        };
        let differences = Vec::new();
        let measures: Vec<_> =
            headline.after(Measure::shared_by(versions)).into_iter().filter_map(located).collect();
        Self {
            contrast: Contrast { runs, differences, games_changed: 0, extremes: [None; 2] },
            headline: measures.iter().position(|it| it.0 == *headline).unwrap_or(0),
            measures,
            rankings: versions.map(|version| Ranking::new(version.about(), headline)),
            reach: [0; 2],
        }
    }

    pub(crate) fn add(&mut self, row: &[Played]) {
        let records = self.contrast.runs.map(|run| &row[run].record);
        let difference = |[before, after]: [Column; 2]| {
            after.read(records[1]).saturating_sub(before.read(records[0]))
        };
        let mut changed = false;
        for (_, columns, differences) in &mut self.measures {
            let difference = difference(*columns);
            differences.add(difference, 1);
            changed |= difference != 0;
        }
        self.contrast.games_changed += u64::from(changed);
        let change = difference(self.measures[self.headline].1);
        if !(self.reach[0]..=self.reach[1]).contains(&change) {
            let end = usize::from(change > 0);
            self.reach[end] = change;
            let example = |run: usize| self.rankings[run].example(records[run]);
            self.contrast.extremes[end] = Some([0, 1].map(example));
        }
    }

    pub(crate) fn finish(self) -> Contrast {
        let looks = self.measures.iter().filter(|it| it.2.count(|value| value != 0) > 0).count();
        let judge = |(measure, _, differences)| Difference::new(measure, &differences, looks);
        Contrast { differences: self.measures.into_iter().map(judge).collect(), ..self.contrast }
    }
}

impl Difference {
    fn new(measure: Measure, differences: &Sample, looks: usize) -> Self {
        let (rose, fell) = (differences.count(|it| it > 0), differences.count(|it| it < 0));
        // Where no game changed in any way, the rules are as good as the same: the answer is zero.
        let change = if measure.is_share() && looks > 0 {
            Estimate::change_in_share(rose, fell, differences.size())
        } else {
            Estimate::mean_of(differences)
        };
        let luck = chance_of_luck(differences);
        let verdict = match rose + fell {
            0 => Verdict::Same,
            _ if change.covers(0.0) || differences.size() == 1 => Verdict::Noise,
            _ if stands_out(luck, looks) => Verdict::Clear,
            _ => Verdict::Hint,
        };
        let games_needed = games_to_tell(differences, looks).filter(|_| verdict != Verdict::Clear);
        let (games_changed, spread) = (rose + fell, differences.sd());
        Self { measure, change, verdict, games_changed, games_needed, luck, spread }
    }
}
