//! What a pricing found, in words, tables, JSON and CSV.

use sandtable_dice::json::{merged, object};
use sandtable_text::words::{counted, counted_as, decimal, listed, percent, whole};
use serde_json::{Value, json};

use super::armies::Item;
use super::{Catalogue, Costs, Trial};
use crate::findings::{estimate_json, finding, warning};
use crate::inquiry::{Answer, csv_cells, headings};
use crate::statistics::{beyond, stands_out};
use crate::{Estimate, Row, Sentence, Table};

/// Two armies are a fair match if each wins within this of half the games that are decided.
const FAIR: f64 = 0.1;

/// A cost that is out by less than this part of itself, or than half a point, is not worth changing.
const TRIFLE: f64 = 0.05;

pub(super) struct Results<'a> {
    pub(super) catalogue: &'a Catalogue,
    /// The games that the costs were fitted to.
    pub(super) games: u64,
    pub(super) costs: Option<Costs>,
    pub(super) trials: Vec<Trial>,
}

fn shown(points: f64) -> String {
    decimal(points, 1)
}

fn span(Estimate { ci95: [low, high], .. }: Estimate) -> String {
    format!("{} to {}", shown(low), shown(high))
}

impl Trial {
    /// The first army's share of the games that were decided.
    fn share(&self) -> Estimate {
        match self.wins {
            [0, 0] => Estimate { mean: 0.5, ci95: [0.0, 1.0] },
            [first, second] => Estimate::share(first, first + second),
        }
    }

    fn is_fair(&self) -> bool {
        (self.share().mean - 0.5).abs() <= FAIR + 1e-9
    }

    fn is_clearly_unfair(&self) -> bool {
        let [low, high] = self.share().ci95;
        low > 0.5 + FAIR || high < 0.5 - FAIR
    }
}

impl Results<'_> {
    pub(super) fn answer(&self, is_partial: bool) -> Answer {
        let tried: u64 = self.trials.iter().map(|it| it.games).sum();
        let row = |(item, cost): (&Item, Estimate)| {
            let now = item.cost.map(|it| it.to_string()).unwrap_or_default();
            let named = [item.key.clone(), kind(item).to_owned(), now];
            named.into_iter().chain(csv_cells(Some(cost))).chain([self.games.to_string()]).collect()
        };
        let header = headings("name,kind,present,cost,ci95_low,ci95_high,games");
        Answer {
            question: "Prices".to_owned(),
            played: format!(
                "{} between random armies, and {} between equal ones",
                counted(self.games, "game"),
                whole(tried)
            ),
            sentences: self.sentences(),
            tables: vec![self.costs_table(), self.trials_table()],
            csv: [header].into_iter().chain(self.priced().map(row)).collect(),
            json: self.json(),
            games: self.games + tried,
            is_partial,
        }
    }

    fn priced(&self) -> impl Iterator<Item = (&Item, Estimate)> {
        self.catalogue.items.iter().zip(self.costs.iter().flat_map(|it| it.each.iter().copied()))
    }

    /// Whether the scenario clearly charges too little or too much for it, among so many.
    fn verdict(&self, item: &Item, cost: Estimate) -> &'static str {
        let error = (cost.ci95[1] - cost.ci95[0]) / (2.0 * 1.96);
        let is_off = |now: &f64| {
            let gap = (cost.mean - now).abs();
            gap >= (now * TRIFLE).max(0.5)
                && stands_out(beyond(gap / error), self.catalogue.items.len())
        };
        match item.cost.filter(|_| self.catalogue.has_costs() && error > 1e-9).filter(is_off) {
            Some(now) if now < cost.mean => "too cheap",
            Some(_) => "too dear",
            None => "",
        }
    }

    fn sentences(&self) -> Vec<Sentence> {
        let Some(costs) = &self.costs else {
            return vec![finding(format!(
                "No costs can be given: {} do not show that the greater army wins more often. Play more, or see \
                 whether troops decide this game at all.",
                counted(self.games, "game"),
            ))];
        };
        let told = |(item, cost): (&Item, Estimate)| format!("{} {}", item.name, shown(cost.mean));
        let scale = match self.catalogue.has_costs() {
            true => "The scenario's own armies cost as much in all by these as they do now.",
            false => "An average unit of the scenario's own armies is taken to cost 10.",
        };
        let tenth = self.catalogue.total() / 20.0;
        let said = [
            Some(format!("Fair costs, in points: {}.", listed(self.priced().map(told), 12))),
            self.mispriced(),
            Some(format!(
                "{scale} An army with a tenth more points than its enemy wins about {} of games.",
                percent((costs.chance_with(tenth) * 100.0).round() / 100.0),
            )),
        ];
        said.into_iter().flatten().map(finding).chain(self.fairness()).collect()
    }

    fn mispriced(&self) -> Option<String> {
        let those = |verdict: &str| {
            let those = self.priced().filter(|&(item, cost)| self.verdict(item, cost) == verdict);
            let those = those.filter_map(|(item, cost)| {
                Some(format!("{} (now {}, worth {})", item.name, item.cost?, span(cost)))
            });
            Some(listed(those, 6)).filter(|it| !it.is_empty())
        };
        self.catalogue.has_costs().then(|| match (those("too cheap"), those("too dear")) {
            (Some(cheap), Some(dear)) => format!("Too cheap: {cheap}. Too dear: {dear}."),
            (Some(cheap), None) => format!("Too cheap: {cheap}."),
            (None, Some(dear)) => format!("Too dear: {dear}."),
            (None, None) => "No present cost is clearly wrong.".to_owned(),
        })
    }

    fn fairness(&self) -> Option<Sentence> {
        let (first, all) = (self.trials.first()?, self.trials.len());
        let fair = self.trials.iter().filter(|it| it.is_fair()).count();
        let said = format!(
            "In {fair} of {} of equal points, each army won from 40% to 60% of the decided games, with {} for each pairing.",
            counted_as(all, "fresh pairing", "fresh pairings"),
            counted(first.games, "game"),
        );
        Some(match self.trials.iter().filter(|it| it.is_clearly_unfair()).count() {
            0 if fair == all => finding(said),
            0 => finding(format!("{said} Luck could explain the rest.")),
            unfair => warning(format!(
                "{said} Clearly unfair: {unfair}. Either the costs need more games, or what a unit is worth here \
                 depends on its friends and its enemies."
            )),
        })
    }

    fn costs_table(&self) -> Table {
        let rows = self.priced().map(|(item, cost)| {
            let (now, verdict) =
                (item.cost.map(|it| it.to_string()).unwrap_or_default(), self.verdict(item, cost));
            let cells =
                vec![item.key.clone(), now, shown(cost.mean), span(cost), verdict.to_owned()];
            Row { cells, drawn: Some(cost), is_marked: !verdict.is_empty() }
        });
        let note = "What one more unit, or the use of a spell, is worth to these bots on this table, in armies of about \
                    the scenario's size. The range holds the true figure nineteen times in twenty.";
        Table {
            title: "Costs",
            note: note.to_owned(),
            header: headings("name,now,worth,range,"),
            rows: rows.collect(),
            upright: 0.0,
        }
    }

    fn trials_table(&self) -> Table {
        let rows = self.trials.iter().map(|it| {
            let ([first, second], share) =
                (it.armies.each_ref().map(|it| self.catalogue.in_words(it)), it.share());
            let range = share.ci95.map(percent).join(" to ");
            let cells = vec![percent(share.mean), range, format!("{first}; against {second}")];
            Row { cells, drawn: Some(share), is_marked: it.is_clearly_unfair() }
        });
        let note = "Armies that were drawn afresh, to within 2% of the same points. Each played both sides. The share is \
                    the first army's, of the games that were decided.";
        Table {
            title: "Equal armies",
            note: note.to_owned(),
            header: headings("wins,range,armies"),
            rows: rows.collect(),
            upright: 0.5,
        }
    }

    fn json(&self) -> Value {
        let costs = self.priced().map(|(item, cost)| {
            (
                &item.key,
                merged([estimate_json(cost), json!({ "kind": kind(item), "present": item.cost })]),
            )
        });
        let means = self.costs.as_ref().map(Costs::means).unwrap_or_default();
        let trials = self.trials.iter().map(|it| {
            json!({
                "armies": it.armies.each_ref().map(|army| object(self.catalogue.units_of(army))),
                "points": it.armies.each_ref().map(|army| self.catalogue.points(army, &means)),
                "games": it.games,
                "wins": estimate_json(it.share()),
                "fair": it.is_fair(),
            })
        });
        json!({
            "games": self.games,
            "costs": object(costs),
            "first_side": self.costs.as_ref().map(|it| estimate_json(it.edge)),
            "pairings": trials.collect::<Value>(),
        })
    }
}

fn kind(item: &Item) -> &'static str {
    if item.troop.is_some() { "troop" } else { "action" }
}
