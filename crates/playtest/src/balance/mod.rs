//! Finds settings that meet several targets together, and confirms them on fresh games.

mod answer;
mod grid;
mod search;
mod surface;

use sandtable_text::Diagnostic;

use crate::inquiry::check_length;
use crate::study::{Aim, play_rows};
use crate::{Conclusions, Findings, Inquiry, Plan, Rules, Running, Study, Target, Version};
use grid::{Grid, Point};
use search::Search;

/// Each round of the search plays about as many games as the confirmation does.
const ROUNDS: u64 = 6;

const MOST_TARGETS: usize = 8;

/// Some settings that are free to change, and what is wanted of the game.
pub struct Balance {
    version: Version,
    plan: Plan,
    games: u64,
    grid: Grid,
    aims: Vec<Aim>,
    /// The key of what the confirmation leads with.
    measure: String,
    is_checked: bool,
}

impl Balance {
    /// Each of `settings` is a const with its values, as in a sweep. The plan's games are those of
    /// the confirmation, which has the next seed.
    pub fn new(
        rules: &Rules,
        settings: &[String],
        targets: &[Target],
        plan: &Plan,
    ) -> Result<Self, Diagnostic> {
        let (games, version) =
            (check_length(&plan.games, "a balance")?, Version::load(rules, &[], plan)?);
        let grid = Grid::new(settings, &version)?;
        if !(1..=MOST_TARGETS).contains(&targets.len()) {
            return Err(Diagnostic::new(format!(
                "a balance takes from 1 to {MOST_TARGETS} targets"
            )));
        }
        let mut aims = Vec::<Aim>::new();
        for target in targets {
            let aim = target.aim(std::slice::from_ref(&version))?;
            if aims.iter().any(|it| it.measure == aim.measure) {
                return Err(Diagnostic::new(format!("`{}` has two targets", aim.measure.key)));
            }
            aims.push(aim);
        }
        Ok(Self {
            measure: aims[0].measure.key.clone(),
            version,
            plan: plan.clone(),
            games,
            grid,
            aims,
            is_checked: false,
        })
    }

    /// Has the confirmation lead with this measure, and not the first target's.
    pub fn judged_by(self, measure: &str) -> Result<Self, Diagnostic> {
        Study::of(self.version.clone(), &self.plan).judged_by(measure)?;
        Ok(Self { measure: measure.to_owned(), ..self })
    }

    /// Has the confirmation [checked](Study::checked) with other bots.
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    fn version_at(&self, point: &Point) -> Result<Version, Diagnostic> {
        self.version.beside(&self.grid.settings(point))?.loaded()
    }

    /// Every point has games of its own, so that their luck cancels out.
    fn search(&self, running: &Running) -> Result<Search<'_>, Diagnostic> {
        let (mut search, mut next_game) =
            (Search::new(&self.grid, &self.aims, self.seed()), self.plan.games.start);
        for round in 0..ROUNDS {
            let mut refusal = None;
            let picks = search.picks(round);
            let each = self.games.div_ceil(picks.values().sum());
            running.replan(each * picks.values().sum::<u64>() + (ROUNDS - round) * self.games);
            for (point, times) in picks {
                if running.is_cancelled() {
                    return Ok(search);
                }
                let games = next_game..next_game + each * times;
                next_game = games.end;
                match self.version_at(&point) {
                    Ok(version) => self.play(&mut search, point, version, games, running)?,
                    Err(error) => {
                        search.rule_out(point);
                        refusal.get_or_insert(error);
                    }
                }
            }
            if let Some(error) =
                refusal.filter(|_| search.tried.is_empty() && !running.is_cancelled())
            {
                return Err(error.help("the rules refuse every set of values that was tried"));
            }
        }
        Ok(search)
    }

    fn play(
        &self,
        search: &mut Search,
        point: Point,
        version: Version,
        games: std::ops::Range<u64>,
        running: &Running,
    ) -> Result<(), Diagnostic> {
        let columns = self.aims.iter().map(|aim| aim.measure.column(version.about()));
        let Some(columns) = columns.collect::<Option<Vec<_>>>() else {
            search.rule_out(point);
            return Ok(());
        };
        play_rows(&[version], games, running, |row| {
            search.add(&point, columns.iter().map(|it| it.read(&row[0].record)));
        })
    }

    /// The best point that the rules allow.
    fn choose(&self, search: &mut Search) -> Option<(Point, Version)> {
        loop {
            let point = search.best()?;
            let has_measures =
                |it: &Version| self.aims.iter().all(|aim| aim.measure.column(it.about()).is_some());
            match self.version_at(&point).ok().filter(has_measures) {
                Some(version) => return Some((point, version)),
                None => search.rule_out(point),
            }
        }
    }

    /// The best of many points is partly the luckiest, so the search's own games flatter it.
    fn confirm(
        &self,
        version: &Version,
        running: &Running,
    ) -> Result<Option<Findings>, Diagnostic> {
        running.replan(self.games);
        let fresh = version.played_by(&version.bots(), self.seed().wrapping_add(1))?;
        let mut study = Study::of(fresh, &self.plan).judged_by(&self.measure)?;
        if self.is_checked {
            study = study.checked();
        }
        Ok(Some(study.run(running)?).filter(|it| it.games() > 0))
    }
}

impl Inquiry for Balance {
    fn seed(&self) -> u64 {
        self.plan.seed
    }

    fn games(&self) -> u64 {
        (ROUNDS + 1) * self.games
    }

    fn run(&self, running: &Running) -> Result<Conclusions, Diagnostic> {
        let mut search = self.search(running)?;
        let found = self.choose(&mut search);
        let confirmation =
            found.as_ref().map(|it| self.confirm(&it.1, running)).transpose()?.flatten();
        let answer =
            answer::Results { balance: self, search, found, confirmation: confirmation.as_ref() }
                .answer();
        Ok(Conclusions { confirmation, ..answer.conclude(&self.version, &self.plan.games) })
    }
}
