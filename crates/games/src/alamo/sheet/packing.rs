//! The packing list.

use itertools::Itertools;
use sandtable_engine::sheet::{Draft, quoted};
use sandtable_text::words::counted_as;

use super::listed;
use crate::alamo::scenario::{Calibre, Settings};

/// The consts that say how many ordinary Texians there are.
pub(super) const GARRISON: &[&str] = &["garrison", "tennesseans"];

/// What a scenario puts on the table, whether or not it has a map.
pub(crate) struct Kit<'a> {
    pub settings: &'a Settings,
    pub heroes: Vec<String>,
    /// The Hero who may be bedridden.
    pub patient: Option<usize>,
    pub columns: Vec<String>,
    pub guns: Vec<Calibre>,
    pub flags: Vec<String>,
}

impl Kit<'_> {
    /// Fills in the names, and the list, which ends with `more`.
    pub(crate) fn pack(&self, draft: &mut Draft, more: Vec<String>) {
        if let Some(hero) = self.patient {
            draft.fill("patient", quoted(&self.heroes[hero]));
        }
        draft.fill("flags", listed(&self.flags));
        draft.fill("columns", listed(&self.columns));
        let figures = [self.defenders(draft), self.attackers(draft)].into_iter();
        let all = figures.chain(self.cannon()).chain(self.markers(draft)).chain(more);
        draft.fill_lines("packing", all.map(|item| format!("[] {item}")));
    }

    fn defenders(&self, draft: &Draft) -> String {
        let Settings { garrison, tennesseans, .. } = *self.settings;
        format!(
            "{} defenders: {}, {} Tennesseans, and {} Texians with the gun crews",
            draft.figure(garrison, &["garrison"]),
            counted_as(self.heroes.len(), "Hero", "Heroes"),
            draft.figure(tennesseans, &["tennesseans"]),
            draft.figure(garrison - self.heroes.len() - tennesseans, GARRISON),
        )
    }

    fn attackers(&self, draft: &Draft) -> String {
        let officers = self.columns.len() * self.settings.units_per_column;
        let regulars = officers * self.settings.unit_men;
        let sappers = self.columns.len() * self.settings.sappers_per_column;
        let from = ["units_per_column", "unit_men", "sappers_per_column"];
        format!(
            "{} Mexicans: {} regulars, {} Officers and {} Sappers",
            draft.figure(regulars + officers + sappers, &from),
            draft.figure(regulars, &from[..2]),
            draft.figure(officers, &from[..1]),
            draft.figure(sappers, &from[2..]),
        )
    }

    fn cannon(&self) -> Option<String> {
        let kinds = self.calibres(["18-pounder", "heavy", "light"]);
        let kinds = kinds.map(|(many, name)| format!("{many}\u{a0}×\u{a0}{name}")).join(", ");
        (!self.guns.is_empty()).then(|| format!("*{}* cannon: {kinds}", self.guns.len()))
    }

    /// How many there are of each calibre that it has, by these names, the heaviest first.
    pub(crate) fn calibres<'n>(
        &self,
        names: [&'n str; 3],
    ) -> impl Iterator<Item = (usize, &'n str)> {
        let calibres = [Calibre::EighteenPounder, Calibre::Heavy, Calibre::Light];
        calibres.map(|it| self.guns_of(it)).into_iter().zip(names).filter(|it| it.0 > 0)
    }

    fn guns_of(&self, calibre: Calibre) -> usize {
        self.guns.iter().filter(|&&gun| gun == calibre).count()
    }

    fn markers(&self, draft: &Draft) -> Vec<String> {
        let settings = self.settings;
        let ladders = self.columns.len() * settings.ladders_per_column;
        let markers = settings.major_victory.max(settings.minor_victory);
        let shots = self.guns_of(Calibre::EighteenPounder) * settings.eighteen_pounder_shots;
        let things = [
            some(draft, ladders, &["ladders_per_column"], "ladders"),
            some(draft, self.flags.len(), &[], "flags"),
            some(draft, markers, &["major_victory"], "casualty markers, and some to spare"),
            some(draft, shots, &["eighteen_pounder_shots"], "counters for the 18-pounder’s shots"),
        ];
        things.into_iter().flatten().collect()
    }
}

/// So many of a thing, worked out `from` these consts; or nothing, if none are needed.
pub(super) fn some(draft: &Draft, count: usize, from: &[&str], things: &str) -> Option<String> {
    (count > 0).then(|| format!("{} {things}", draft.figure(count, from)))
}
