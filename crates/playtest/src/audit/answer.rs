//! An audit's figures, as tables, JSON and CSV.

use itertools::Itertools;
use sandtable_dice::json::merged;
use sandtable_text::words::{counted, points, whole};
use serde_json::{Value, json};

use super::{Probe, Results, Tally, Verdict};
use crate::findings::{estimate_json, settings_json, value_json};
use crate::inquiry::{Answer, csv_cells, headings};
use crate::{Estimate, Row, Study, Table};

fn signed_points(change: f64) -> String {
    if change > 0.0 { format!("+{}", points(change)) } else { points(change) }
}

impl Results<'_> {
    pub(super) fn answer(&self, study: &Study, is_partial: bool) -> Answer {
        let probed = self.tallies.iter().map(|it| it.games() * it.probe.lanes(study) as u64);
        let games = probed.sum::<u64>() + (self.usual.len() * study.versions.len()) as u64;
        let (own, all) = (counted(self.findings.games(), "game"), whole(games));
        let header = "kind,side,name,value,games,mean,ci95_low,ci95_high,difference,difference_low,difference_high,verdict";
        Answer {
            question: match self.claim.cause {
                Some(_) => format!("Audit of the comparison with {}", self.findings.change()),
                None => "Audit".to_owned(),
            },
            played: format!("{own} to audit, and {all} in all"),
            sentences: self.sentences(is_partial),
            tables: vec![self.bans_table(), self.bots_table(), self.numbers_table()],
            csv: [headings(header)]
                .into_iter()
                .chain(self.tallies.iter().map(|it| self.csv_row(it)))
                .collect(),
            json: self.json(is_partial),
            games,
            is_partial,
        }
    }

    /// The headline in a probe's games, if it has played any.
    fn estimate(&self, tally: &Tally) -> Option<Estimate> {
        (tally.games() > 0).then(|| self.claim.estimate(&tally.values))
    }

    fn bans_table(&self) -> Table {
        let measure = &self.findings.headline;
        let bans = self.bans().sorted_by_key(|it| it.2.verdict);
        let rows = bans.map(|(side, action, it)| {
            let (wins, name) =
                (it.change_in_wins(), format!("{}={}", self.about().sides[side].key, action.key));
            let [change, low, high] = [wins.mean, wins.ci95[0], wins.ci95[1]].map(signed_points);
            let figures = [
                whole(it.games()),
                change,
                format!("{low} to {high}"),
                measure.show_change(it.shifts.mean()),
            ];
            let figures = if it.games_changed > 0 { figures } else { Default::default() };
            Row {
                cells: [name].into_iter().chain(figures).chain([it.verdict.to_string()]).collect(),
                drawn: (it.games_changed > 0).then_some(wins),
                is_marked: it.verdict <= Verdict::Scores,
            }
        });
        Table {
            title: "Without each action",
            note: format!(
                "One side's bots never take the action. “Wins” is the change in that side's games won in 100, and \
                 “{}” the change in that measure. A ban should hurt. One that helps is a blunder of the bots', \
                 or a trap in the rules.",
                measure.key
            ),
            header: ["ban", "games", "wins", "range", &measure.key, ""].map(String::from).into(),
            rows: rows.collect(),
            upright: 0.0,
        }
    }

    fn row(&self, name: String, tally: &Tally) -> Row {
        let figures = self
            .estimate(tally)
            .map(|it| [whole(tally.games()), self.claim.show(it.mean), self.claim.span(it)]);
        let cells = [name]
            .into_iter()
            .chain(figures.unwrap_or_default())
            .chain([tally.verdict.to_string()]);
        Row {
            cells: cells.collect(),
            drawn: self.estimate(tally),
            is_marked: tally.verdict == Verdict::Moves,
        }
    }

    fn table(&self, [title, first]: [&'static str; 2], note: &str, rows: Vec<Row>) -> Table {
        let claim = &self.claim;
        let (usual, most) = (claim.show(claim.found.mean), claim.measure.amount(claim.tolerance));
        let what = if claim.cause.is_some() { "change" } else { &claim.measure.key };
        Table {
            title,
            note: format!(
                "{note} The headline moves if it is clearly not {usual}, and over {most} from it."
            ),
            header: [first, "games", what, "range", ""].map(String::from).into(),
            rows,
            upright: claim.found.mean,
        }
    }

    fn bots_table(&self) -> Table {
        let rows = self.pairings().map(|(other, it)| self.row(other.in_words(), it));
        self.table(
            ["With other bots", "bots"],
            "The same games, played in other styles.",
            rows.collect(),
        )
    }

    fn numbers_table(&self) -> Table {
        let numbers = self.house_numbers();
        let rows = numbers.iter().flat_map(|(name, values)| {
            values.iter().map(move |(value, it)| self.row(format!("{name}={value}"), it))
        });
        let note = "Each number that has no source, moved by about a quarter each way.";
        self.table(["With other house numbers", "setting"], note, rows.collect())
    }

    fn csv_row(&self, tally: &Tally) -> Vec<String> {
        let shift = (tally.games() > 0).then(|| Estimate::mean_of(&tally.shifts));
        let (names, estimate, difference) = match tally.probe {
            Probe::Ban { side, action } => {
                let names =
                    ["ban", &self.about().sides[*side].key, &action.key, ""].map(String::from);
                (names, None, (tally.verdict != Verdict::Untried).then(|| tally.change_in_wins()))
            }
            Probe::Bots(other) => {
                (["bots", "", &other.in_words(), ""].map(String::from), self.estimate(tally), shift)
            }
            Probe::Number(it) => {
                (["number", "", &it.name, &it.value].map(String::from), self.estimate(tally), shift)
            }
        };
        let figures = [estimate, difference].into_iter().flat_map(csv_cells);
        names
            .into_iter()
            .chain([tally.games().to_string()])
            .chain(figures)
            .chain([tally.verdict.to_string()])
            .collect()
    }

    fn tally_json(&self, tally: &Tally) -> Value {
        json!({
            "games": tally.games(),
            "headline": self.estimate(tally).map(estimate_json),
            "difference": (tally.games() > 0).then(|| estimate_json(Estimate::mean_of(&tally.shifts))),
            "verdict": tally.verdict.to_string(),
        })
    }

    fn bans_json(&self) -> Value {
        let bans =
            self.bans().filter(|it| it.2.verdict != Verdict::Untried).map(|(side, action, it)| {
                json!({
                    "side": self.about().sides[side].key,
                    "action": action.key,
                    "games": it.games(),
                    "difference": estimate_json(it.change_in_wins()),
                    "helps": it.verdict == Verdict::Helps,
                    "lead": estimate_json(it.change_in_lead()),
                    "measure": estimate_json(Estimate::mean_of(&it.shifts)),
                    "verdict": it.verdict.to_string(),
                })
            });
        bans.collect()
    }

    fn json(&self, is_partial: bool) -> Value {
        let version = &self.findings.runs[self.findings.runs.len() - 1].version;
        let pairings = self.pairings().map(|(other, it)| {
            merged([json!({ "bots": settings_json(&other.bots) }), self.tally_json(it)])
        });
        let numbers = self.house_numbers().into_iter().map(|(name, values)| {
            let tried = values.iter().map(|(value, it)| {
                merged([json!({ "value": value.parse::<Value>().ok() }), self.tally_json(it)])
            });
            let is_decisive = values.iter().any(|it| it.1.verdict == Verdict::Moves);
            json!({ "name": name, "value": value_json(version, name), "decisive": is_decisive, "tried": tried.collect::<Value>() })
        });
        json!({
            "games": self.findings.games(),
            "measure": self.claim.measure.key,
            "headline": estimate_json(self.claim.found),
            "tolerance": self.claim.tolerance,
            "firm": self.is_firm() && !is_partial,
            "bans": self.bans_json(),
            "pairings": pairings.collect::<Value>(),
            "numbers": numbers.collect::<Value>(),
            "unused": self.unused().into_iter().map(|it| it.key).collect::<Value>(),
            "slight": self.slight().map(|it| &*it.0.key).collect::<Value>(),
            "result": self.findings.json(),
        })
    }
}
