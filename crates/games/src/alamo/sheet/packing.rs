//! The packing list.

use itertools::Itertools;
use sandtable_engine::sheet::{Draft, quoted};
use sandtable_text::words::{counted_as, in_a_list, those_counted};

use super::{MARKSMAN, listed};
use crate::alamo::in_play::InPlay;
use crate::alamo::scenario::{Calibre, Settings, Strength};

/// The consts that say how many ordinary Texians there are.
pub(super) const GARRISON: &[&str] = &["garrison", "tennesseans"];

/// What a scenario puts on the table, whether or not it has a map.
pub(crate) struct Kit<'a> {
    pub settings: &'a Settings,
    pub heroes: Vec<String>,
    /// The Hero who may be bedridden.
    pub patient: Option<usize>,
    /// The Heroes who fire as Crockett does, and as Tennesseans do.
    pub marksmen: Vec<String>,
    pub riflemen: Vec<String>,
    pub columns: Vec<String>,
    pub strengths: &'a [Strength],
    pub guns: Vec<Calibre>,
    pub flags: Vec<String>,
    pub flag_points: Vec<i64>,
}

impl Kit<'_> {
    /// Fills in the names, and the list, which ends with `more`.
    pub(crate) fn pack(&self, draft: &mut Draft, in_play: &InPlay, more: Vec<String>) {
        in_play.iter().for_each(|thing| draft.fill(thing, ""));
        if let Some(hero) = self.patient {
            draft.fill("patient", quoted(&self.heroes[hero]));
        }
        match &self.marksmen[..] {
            [] => {}
            [only] if only == MARKSMAN => draft.fill("marksmen", MARKSMAN),
            others => draft.fill("marksmen", format!("^{}^", listed(others))),
        }
        let riflemen = self.riflemen.iter().map(|it| format!(", ^{}^", quoted(it)));
        draft.fill("riflemen", String::from_iter(riflemen));
        draft.fill("flags", listed(&self.flags));
        draft.fill("columns", listed(&self.columns));
        for (fact, words) in [("strengths", self.own_strengths()), ("points", self.own_points())] {
            words.inspect(|words| draft.fill(fact, quoted(words)));
        }
        let figures = [self.defenders(draft), self.attackers(draft)].into_iter();
        let all = figures.chain(self.cannon()).chain(self.markers(draft, in_play)).chain(more);
        draft.fill_lines("packing", all.map(|item| format!("[] {item}")));
    }

    /// What each column has, unless all have the usual.
    pub(crate) fn own_strengths(&self) -> Option<String> {
        let column = |(name, it): (&String, &Strength)| {
            let among = those_counted(&[
                (it.units, "Officer", "Officers"),
                (it.sappers, "Sapper", "Sappers"),
            ]);
            let ladders = those_counted(&[(it.ladders, "ladder", "ladders")]);
            let ladders = String::from_iter(ladders.iter().map(|it| format!(", and {it}")));
            format!(
                "{name} has {} figures, with {} among them{ladders}",
                it.figures(),
                in_a_list(&among)
            )
        };
        let is_own = self.strengths.iter().any(|&it| it != Strength::usual(self.settings));
        is_own.then(|| self.columns.iter().zip(self.strengths).map(column).join(". "))
    }

    /// What each flag is worth, unless all are worth the usual.
    pub(crate) fn own_points(&self) -> Option<String> {
        let each =
            self.flags.iter().zip(&self.flag_points).map(|(name, it)| format!("{it} for {name}"));
        self.flag_points
            .iter()
            .any(|&it| it != self.settings.flag_points)
            .then(|| each.into_iter().join(", "))
    }

    fn defenders(&self, draft: &Draft) -> String {
        let Settings { garrison, tennesseans, .. } = *self.settings;
        let heroes =
            (!self.heroes.is_empty()).then(|| counted_as(self.heroes.len(), "Hero", "Heroes"));
        let named =
            heroes.into_iter().chain(some(draft, tennesseans, &["tennesseans"], "Tennesseans"));
        let named = String::from_iter(named.map(|it| format!("{it}, ")));
        format!(
            "{} defenders: {named}{}{} Texians{}",
            draft.figure(garrison, &["garrison"]),
            if named.is_empty() { "" } else { "and " },
            draft.figure(garrison - self.heroes.len() - tennesseans, GARRISON),
            if self.guns.is_empty() { "" } else { " with the gun crews" },
        )
    }

    fn attackers(&self, draft: &Draft) -> String {
        let all = |part: fn(&Strength) -> usize| self.strengths.iter().map(part).sum::<usize>();
        let from = ["mexicans", "units_per_column", "unit_men", "sappers_per_column"];
        let parts = [
            some(draft, all(|it| it.regulars), &from[..3], "regulars"),
            some(draft, all(|it| it.units), &from[..2], "Officers"),
            some(draft, all(|it| it.sappers), &from[3..], "Sappers"),
        ];
        let parts = in_a_list(&Vec::from_iter(parts.into_iter().flatten()));
        format!("{} Mexicans: {parts}", draft.figure(all(|it| it.figures()), &from))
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

    fn markers(&self, draft: &Draft, in_play: &InPlay) -> Vec<String> {
        let settings = self.settings;
        let ladders =
            self.strengths.iter().filter(|_| in_play.contains("ladder")).map(|it| it.ladders).sum();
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
