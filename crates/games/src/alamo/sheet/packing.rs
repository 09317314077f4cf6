//! The packing list.

use sandtable_engine::sheet::Draft;
use sandtable_text::words::counted_as;

use crate::alamo::scenario::{Calibre, Settings};

/// The consts that say how many ordinary Texians there are.
pub(super) const GARRISON: &[&str] = &["garrison", "tennesseans"];

/// What a scenario puts on the table, whether or not it has a map.
pub(crate) struct Kit<'a> {
    pub settings: &'a Settings,
    pub heroes: usize,
    pub columns: usize,
    pub guns: Vec<Calibre>,
    pub flags: usize,
}

impl Kit<'_> {
    /// Fills in the list, which ends with `more`.
    pub(crate) fn pack(&self, draft: &mut Draft, more: Vec<String>) {
        let figures = [self.defenders(draft), self.attackers(draft)].into_iter();
        let all = figures.chain(self.cannon()).chain(self.markers(draft)).chain(more);
        draft.fill_lines("packing", all.map(|item| format!("[] {item}")));
    }

    fn defenders(&self, draft: &Draft) -> String {
        let Settings { garrison, tennesseans, .. } = *self.settings;
        format!(
            "{} defenders: {}, {} Tennesseans, and {} Texians with the gun crews",
            draft.figure(garrison, &["garrison"]),
            counted_as(self.heroes, "Hero", "Heroes"),
            draft.figure(tennesseans, &["tennesseans"]),
            draft.figure(garrison - self.heroes - tennesseans, GARRISON),
        )
    }

    fn attackers(&self, draft: &Draft) -> String {
        let officers = self.columns * self.settings.units_per_column;
        let regulars = officers * self.settings.unit_men;
        let sappers = self.columns * self.settings.sappers_per_column;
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
        let kinds = [
            (Calibre::EighteenPounder, "18-pounder"),
            (Calibre::Heavy, "heavy"),
            (Calibre::Light, "light"),
        ];
        let kinds = kinds.map(|(calibre, name)| (self.guns_of(calibre), name));
        let kinds = kinds
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(many, name)| format!("{many}\u{a0}×\u{a0}{name}"));
        let kinds = Vec::from_iter(kinds).join(", ");
        (!self.guns.is_empty()).then(|| format!("*{}* cannon: {kinds}", self.guns.len()))
    }

    fn guns_of(&self, calibre: Calibre) -> usize {
        self.guns.iter().filter(|&&gun| gun == calibre).count()
    }

    fn markers(&self, draft: &Draft) -> Vec<String> {
        let settings = self.settings;
        let ladders = self.columns * settings.ladders_per_column;
        let markers = settings.major_victory.max(settings.minor_victory);
        let shots = self.guns_of(Calibre::EighteenPounder) * settings.eighteen_pounder_shots;
        let things = [
            some(draft, ladders, &["ladders_per_column"], "ladders"),
            some(draft, self.flags, &[], "flags"),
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
