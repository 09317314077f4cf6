//! What a balance found, in words, tables, JSON and CSV.

use itertools::Itertools;
use sandtable_dice::json::{merged, object};
use sandtable_text::words::{capital, counted, counted_as, in_a_list, whole};
use serde_json::{Value, json};

use super::{Balance, Point, Search};
use crate::findings::{estimate_json, finding, value_json, warning};
use crate::inquiry::{Answer, csv_cells, headings};
use crate::study::{Aim, Check};
use crate::{Estimate, Findings, Row, Sample, Sentence, Table, Version};

/// How many of the points that were played most are shown.
const SHOWN_POINTS: usize = 8;

pub(super) struct Results<'a> {
    pub(super) balance: &'a Balance,
    pub(super) search: Search<'a>,
    pub(super) found: Option<(Point, Version)>,
    pub(super) confirmation: Option<&'a Findings>,
}

impl Results<'_> {
    pub(super) fn answer(&self) -> Answer {
        let searched: u64 = self.search.tried.values().map(|it| it[0].size()).sum();
        let fresh = self.confirmation.map_or(0, Findings::games);
        let names = Vec::from_iter(self.balance.grid.0.iter().map(|it| it.name.clone()));
        let points = counted_as(self.search.tried.len(), "point", "points");
        Answer {
            question: format!("Balance of {}", in_a_list(&names)),
            played: format!(
                "{} at {points}, and {} to confirm",
                counted(searched, "game"),
                whole(fresh)
            ),
            sentences: self.sentences(),
            tables: vec![self.settings_table(), self.targets_table(), self.points_table()],
            csv: self.csv(names),
            json: self.json(),
            games: searched + fresh,
            is_partial: fresh < self.balance.games,
        }
    }

    /// Each target, with what the fresh games gave.
    fn confirmed(&self) -> impl Iterator<Item = (&Aim, Option<Estimate>)> + Clone {
        let estimate = |aim: &Aim| Some(self.confirmation?.runs[0].estimate(&aim.measure));
        self.balance.aims.iter().map(move |aim| (aim, estimate(aim)))
    }

    fn missed(&self) -> impl Iterator<Item = (&Aim, Estimate)> {
        self.confirmed().filter_map(|(aim, it)| Some((aim, it.filter(|it| !it.covers(aim.value))?)))
    }

    fn sentences(&self) -> Vec<Sentence> {
        let Some((point, _)) = &self.found else {
            return vec![finding("No game was played to its end.".to_owned())];
        };
        let settings = self.balance.grid.settings(point);
        let named = in_a_list(&Vec::from_iter(settings.iter().map(ToString::to_string)));
        let Some(confirmation) = self.confirmation else {
            return vec![finding(format!(
                "The best so far is {named}. It has not been confirmed on fresh games."
            ))];
        };
        let (games, all) = (counted(confirmation.games(), "fresh game"), self.balance.aims.len());
        let lead = match self.missed().count() {
            0 if all == 1 => {
                format!("With {named}, the target is met, as far as {games} can tell.")
            }
            0 => format!("With {named}, every target is met, as far as {games} can tell."),
            _ if all == 1 => format!("The nearest is {named}, which misses the target in {games}."),
            missed => format!(
                "The nearest is {named}, which misses {missed} of the {all} targets in {games}."
            ),
        };
        let each = self.confirmed().filter_map(|(aim, estimate)| {
            let (measure, estimate) = (&aim.measure, estimate?);
            let [found, wanted] = [estimate.mean, aim.value].map(|it| measure.show(it));
            let (name, span) = (capital(&measure.name()), measure.span(estimate));
            Some(format!(
                "{name} was {found} ({span}, allowing for luck), for a target of {wanted}."
            ))
        });
        let flags = settings.iter().map(|it| format!("--set {it}")).join(" ");
        let said = [lead]
            .into_iter()
            .chain(each)
            .chain(self.advice(point))
            .chain([format!("To play it, add {flags}.")]);
        let caution = confirmation.check.iter().filter_map(Check::caution).map(warning);
        said.map(finding).chain(caution).collect()
    }

    /// What to try, if a target was missed.
    fn advice(&self, point: &Point) -> Option<String> {
        self.missed().next()?;
        let dials = self.balance.grid.0.iter().zip(point);
        let at_an_end =
            dials.filter(|(dial, at)| !dial.is_choice && [0, dial.values.len() - 1].contains(at));
        let at_an_end = Vec::from_iter(at_an_end.map(|it| it.0.name.clone()));
        Some(match at_an_end.is_empty() {
            true => {
                "Give it finer steps or another setting to change, or more games to search with."
                    .to_owned()
            }
            false => format!(
                "The search came to the end of the values of {}: try more, or another setting.",
                in_a_list(&at_an_end)
            ),
        })
    }

    fn settings_table(&self) -> Table {
        let (grid, version) = (&self.balance.grid, &self.balance.version);
        let found = self.found.iter().flat_map(|it| grid.0.iter().zip(&it.0));
        let rows = found.map(|(dial, &at)| {
            let range = match dial.is_choice {
                true => dial.values.join(", "),
                false => format!("{} to {}", dial.values[0], dial.values[dial.values.len() - 1]),
            };
            let now = version.value_of(&dial.name).unwrap_or_default();
            Row {
                cells: vec![dial.name.clone(), now, dial.values[at].clone(), range],
                drawn: None,
                is_marked: false,
            }
        });
        let note =
            "Where several sets of values would do, it prefers those nearest to the present ones.";
        Table {
            title: "Settings",
            note: note.to_owned(),
            header: headings("setting,now,found,tried"),
            rows: rows.collect(),
            upright: 0.0,
        }
    }

    fn targets_table(&self) -> Table {
        let rows = self.confirmed().filter_map(|(aim, estimate)| {
            let (measure, estimate) = (&aim.measure, estimate?);
            let verdict = match estimate.covers(aim.value) {
                true => "met",
                false if estimate.mean > aim.value => "over",
                false => "under",
            };
            let [wanted, found] = [aim.value, estimate.mean].map(|it| measure.show(it));
            let cells = vec![
                measure.key.clone(),
                wanted,
                found,
                measure.span(estimate),
                verdict.to_owned(),
            ];
            Some(Row { cells, drawn: None, is_marked: verdict != "met" })
        });
        let note = "These are fresh games, with the next seed. A target is met if it is within the range, which holds \
                    the true figure nineteen times in twenty.";
        Table {
            title: "Targets",
            note: note.to_owned(),
            header: headings("target,wanted,found,range,"),
            rows: rows.collect(),
            upright: 0.0,
        }
    }

    fn points_table(&self) -> Table {
        let (grid, aims) = (&self.balance.grid, &self.balance.aims);
        let most = self.search.tried.iter().sorted_by_key(|it| std::cmp::Reverse(it.1[0].size()));
        let rows = most.take(SHOWN_POINTS).sorted_by_key(|it| it.0).map(|(point, samples)| {
            let is_found = self.found.as_ref().is_some_and(|it| it.0 == *point);
            let mut cells = vec![grid.settings(point).iter().join(", "), whole(samples[0].size())];
            cells.extend(aims.iter().zip(samples).map(|(aim, it)| aim.measure.show(it.mean())));
            cells.push(if is_found { "found" } else { "" }.to_owned());
            Row { cells, drawn: None, is_marked: false }
        });
        let measures = aims.iter().map(|it| it.measure.key.clone());
        Table {
            title: "Where the search looked most",
            note: "Each point has few games and so is rough. The choice rests on all of them together.".to_owned(),
            header: headings("point,games").into_iter().chain(measures).chain([String::new()]).collect(),
            rows: rows.collect(),
            upright: 0.0,
        }
    }

    fn csv(&self, names: Vec<String>) -> Vec<Vec<String>> {
        let header = [names, headings("measure,wanted,mean,ci95_low,ci95_high,met,games")].concat();
        let rows = self.found.iter().cartesian_product(self.confirmed()).map(
            |((point, _), (aim, estimate))| {
                let mut row = Vec::from_iter(
                    self.balance.grid.settings(point).into_iter().map(|it| it.value),
                );
                row.extend([aim.measure.key.clone(), Value::from(aim.value).to_string()]);
                row.extend(csv_cells(estimate));
                row.push(estimate.is_some_and(|it| it.covers(aim.value)).to_string());
                row.push(self.confirmation.map_or(0, Findings::games).to_string());
                row
            },
        );
        [header].into_iter().chain(rows).collect()
    }

    fn json(&self) -> Value {
        let Balance { grid, aims, .. } = self.balance;
        let found = self.found.as_ref().map(|(_, version)| {
            object(grid.0.iter().map(|it| (&it.name, value_json(version, &it.name))))
        });
        let targets = self.confirmed().map(|(aim, estimate)| {
            let met = estimate.is_some_and(|it| it.covers(aim.value));
            let target = json!({ "measure": aim.measure.key, "wanted": aim.value, "met": met });
            merged([target, estimate.map(estimate_json).unwrap_or_default()])
        });
        let points = self.search.tried.iter().map(|(point, samples)| {
            let value = |text: String| text.parse::<Value>().unwrap_or(text.into());
            let settings =
                object(grid.settings(point).into_iter().map(|it| (it.name, value(it.value))));
            let means =
                object(aims.iter().map(|it| &it.measure.key).zip(samples.iter().map(Sample::mean)));
            json!({ "settings": settings, "games": samples[0].size(), "means": means })
        });
        json!({
            "found": found,
            "met": self.confirmation.is_some() && self.missed().next().is_none(),
            "targets": targets.collect::<Value>(),
            "confirmation": self.confirmation.map(Findings::json),
            "points": points.collect::<Value>(),
        })
    }
}
