//! What is to be priced, and armies that are drawn from it.

use itertools::Itertools;
use sandtable_engine::{Recruit, Troops};
use sandtable_text::Diagnostic;

use super::Costs;
use crate::Version;
use crate::chance::Chance;
use crate::matrix::dot;
use crate::playtest::find;

/// What an average unit costs, in a scenario that gives no costs.
const USUAL_COST: f64 = 10.0;

const MOST_ITEMS: usize = 60;

/// An army lacks each spell one time in this many.
const LACKS_A_SPELL: usize = 3;

/// Armies are equal if their points differ by no more than this part.
const EQUAL: f64 = 0.02;

/// How many pairs are drawn in search of an equal one.
const TRIES: usize = 2000;

/// A troop type or an action.
pub(super) struct Item {
    pub(super) key: String,
    pub(super) name: String,
    /// Its place among the scenario's troop types, if it is one.
    pub(super) troop: Option<usize>,
    /// What the scenario charges for it, if anything.
    pub(super) cost: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Army {
    /// Each unit's item, in the order in which they take their places.
    units: Vec<usize>,
    /// How many it has of each item.
    pub(super) counts: Vec<f64>,
}

impl Army {
    /// The same units in another order, which may matter as much as a unit more.
    pub(super) fn shuffled(&self, chance: &mut Chance) -> Self {
        let units = chance.shuffled(self.units.len()).into_iter().map(|at| self.units[at]);
        Self { units: units.collect(), counts: self.counts.clone() }
    }
}

pub(super) struct Catalogue {
    /// The troop types, and then the actions.
    pub(super) items: Vec<Item>,
    types: usize,
    /// For each side, the scenario's units that are drawn anew, and how many they are of each item.
    posts: [Vec<usize>; 2],
    usual: [Vec<f64>; 2],
    /// The units that are in every game, and what each side is always banned from.
    kept: Vec<Recruit>,
    bans: [Vec<String>; 2],
}

fn items(troops: &Troops, version: &Version, only: &[String]) -> Result<Vec<Item>, Diagnostic> {
    let actions = &version.about().actions;
    let keys = troops.types.iter().map(|it| &it.key).chain(actions.iter().map(|it| &it.key));
    only.iter().try_for_each(|key| find("troop type or action", key, keys.clone()).map(drop))?;
    let has_costs = troops.types.iter().any(|it| it.cost > 0);
    let names_a_type = troops.types.iter().any(|it| only.contains(&it.key));
    let types = troops.types.iter().enumerate().filter(|(_, it)| match names_a_type {
        true => only.contains(&it.key),
        false => it.cost > 0 || !has_costs,
    });
    let types = types.map(|(troop, it)| {
        let cost = (it.cost > 0).then_some(it.cost as f64);
        Item { key: it.key.clone(), name: it.name.clone(), troop: Some(troop), cost }
    });
    let wanted = if only.is_empty() { &troops.spells } else { only };
    let is_free = |key: &String| {
        troops.types.iter().all(|it| it.key != *key)
            && version.bans().iter().all(|it| it.value != *key)
    };
    let actions = actions.iter().filter(|it| wanted.contains(&it.key) && is_free(&it.key));
    Ok(types
        .chain(actions.map(|it| Item {
            key: it.key.clone(),
            name: it.text.clone(),
            troop: None,
            cost: None,
        }))
        .collect())
}

impl Catalogue {
    pub(super) fn new(version: &Version, only: &[String]) -> Result<Self, Diagnostic> {
        let troops = version.texts().troops().ok_or_else(|| {
            Diagnostic::new("this game cannot be priced: it has no troop types to draw armies from")
                .help("only a game that is written as text has; in this one, `balance` can find counts of units that are fair")
        })?;
        let (sides, items) = (&version.about().sides, items(&troops, version, only)?);
        if sides.len() != 2 {
            return Err(Diagnostic::new(format!(
                "a pricing needs a scenario of two sides, and this has {}",
                sides.len()
            )));
        }
        if !(2..=MOST_ITEMS).contains(&items.len()) {
            let message = format!(
                "a pricing needs from 2 to {MOST_ITEMS} troop types and spells, and this has {}",
                items.len()
            );
            return Err(Diagnostic::new(message)
                .help("each `[troops.NAME]` of scenario.toml is a troop type"));
        }
        let item_of =
            |post: usize| items.iter().position(|it| it.troop == Some(troops.posts[post].troop));
        let (drawn, kept): (Vec<_>, Vec<_>) =
            (0..troops.posts.len()).partition(|&post| item_of(post).is_some());
        let posts = [0, 1].map(|side| {
            drawn.iter().copied().filter(|&it| troops.posts[it].side.index() == side).collect_vec()
        });
        if let Some(side) = posts.iter().position(Vec::is_empty) {
            let message = format!("`{}` has no unit of a type that is priced", sides[side].key);
            return Err(Diagnostic::new(message)
                .help("drawn units take the places of those in scenario.toml"));
        }
        let count = |posts: &Vec<usize>, item| {
            posts.iter().filter(|&&it| item_of(it) == Some(item)).count() as f64
        };
        let bans = |side: usize| {
            version
                .bans()
                .into_iter()
                .filter(|it| it.name == sides[side].key)
                .map(|it| it.value)
                .collect()
        };
        Ok(Self {
            types: items.iter().filter(|it| it.troop.is_some()).count(),
            usual: posts
                .each_ref()
                .map(|posts| (0..items.len()).map(|item| count(posts, item)).collect()),
            kept: kept
                .into_iter()
                .map(|post| Recruit { post, troop: troops.posts[post].troop })
                .collect(),
            bans: [0, 1].map(bans),
            items,
            posts,
        })
    }

    /// How many of each item the scenario's own armies have between them.
    pub(super) fn in_the_scenario(&self) -> Vec<f64> {
        self.usual[0].iter().zip(&self.usual[1]).map(|(first, second)| first + second).collect()
    }

    pub(super) fn has_costs(&self) -> bool {
        self.items[..self.types].iter().all(|it| it.cost.is_some())
    }

    fn present_costs(&self) -> Vec<f64> {
        let cost = |it: &Item| it.cost.filter(|_| self.has_costs()).unwrap_or(USUAL_COST);
        self.items.iter().map(|it| if it.troop.is_some() { cost(it) } else { 0.0 }).collect()
    }

    /// What the scenario's own armies cost between them. Fitted costs keep to it.
    pub(super) fn total(&self) -> f64 {
        dot(&self.in_the_scenario(), &self.present_costs())
    }

    fn average_unit(&self) -> f64 {
        self.total() / self.posts.iter().map(Vec::len).sum::<usize>() as f64
    }

    /// Costs to draw armies by, and the part by which their points may stray. A rough fit is drawn
    /// toward the present costs, and a game that points decide is kept closer.
    pub(super) fn guess(&self, fitted: Option<&Costs>) -> (Vec<f64>, f64) {
        let Some(fitted) = fitted else { return (self.present_costs(), 0.2) };
        let leeway = self.average_unit();
        let blend = |(present, fitted): (f64, &crate::Estimate)| {
            let doubt = (fitted.ci95[1] - fitted.mean) / leeway;
            present + (fitted.mean - present) / (1.0 + doubt * doubt)
        };
        let costs = self.present_costs().into_iter().zip(&fitted.each).map(blend).collect();
        (costs, (3.0 / (fitted.steepness * self.total())).clamp(0.04, 0.3))
    }

    /// Units of about so many points, beside what the army's spells cost. It favours some types, so that
    /// armies differ by more than the luck of the draw.
    fn draw(&self, points: f64, costs: &[f64], mut counts: Vec<f64>, chance: &mut Chance) -> Army {
        let bag = Vec::from_iter((0..self.types).flat_map(|item| vec![item; 1 + chance.below(3)]));
        let (mut left, mut units) = (points - dot(&counts, costs), Vec::new());
        let most = 2 * self.posts[0].len().max(self.posts[1].len()) + 2;
        while units.len() < most {
            let item = bag[chance.below(bag.len())];
            // An army of what seems worthless must still come to an end.
            let cost = costs[item].max(self.average_unit() / 8.0);
            if cost / 2.0 > left && !units.is_empty() {
                break;
            }
            left -= cost;
            counts[item] += 1.0;
            units.push(item);
        }
        Army { units, counts }
    }

    fn spells(&self, mut has: impl FnMut() -> bool) -> Vec<f64> {
        self.items.iter().map(|it| f64::from(it.troop.is_none() && has())).collect()
    }

    /// An army for each side, of about the points that the scenario gives it.
    pub(super) fn draw_pair(
        &self,
        costs: &[f64],
        unevenness: f64,
        chance: &mut Chance,
    ) -> [Army; 2] {
        let every_spell = dot(&self.spells(|| true), costs);
        self.usual.each_ref().map(|usual| {
            let points = (dot(usual, costs) + every_spell) * (1.0 + chance.within(unevenness));
            let spells = self.spells(|| chance.below(LACKS_A_SPELL) != 0);
            self.draw(points, costs, spells, chance)
        })
    }

    /// Two different armies of equal points, if any can be found. Both have every spell.
    pub(super) fn draw_equals(
        &self,
        costs: &Costs,
        is_new: impl Fn(&[Army; 2]) -> bool,
        chance: &mut Chance,
    ) -> Option<[Army; 2]> {
        let (costs, spells) = (costs.means(), self.spells(|| true));
        (0..TRIES).find_map(|nth| {
            // Few types may make no two equal armies of the scenario's size, so the size strays more and more.
            let size = 1.0 + chance.within(0.1 + 0.5 * nth as f64 / TRIES as f64);
            let points = size * self.total() / 2.0 + dot(&spells, &costs);
            let pair = [0, 1].map(|_| self.draw(points, &costs, spells.clone(), chance));
            let [first, second] = pair.each_ref().map(|it| self.points(it, &costs));
            (pair[0].counts != pair[1].counts
                && is_new(&pair)
                && (first - second).abs() <= EQUAL * first)
                .then_some(pair)
        })
    }

    /// What an army's units cost.
    pub(super) fn points(&self, army: &Army, costs: &[f64]) -> f64 {
        dot(&army.counts[..self.types], costs)
    }

    /// Every unit of a game, and each side's bans. An army is spread evenly over its side's places.
    pub(super) fn fielded(&self, armies: &[Army; 2]) -> (Vec<Recruit>, Vec<Vec<String>>) {
        let (mut units, mut bans) = (self.kept.clone(), self.bans.to_vec());
        for ((army, posts), bans) in armies.iter().zip(&self.posts).zip(&mut bans) {
            units.extend(army.units.iter().enumerate().filter_map(|(nth, &item)| {
                Some(Recruit {
                    post: posts[nth * posts.len() / army.units.len()],
                    troop: self.items[item].troop?,
                })
            }));
            let lacking =
                self.items.iter().zip(&army.counts).skip(self.types).filter(|it| *it.1 == 0.0);
            bans.extend(lacking.map(|it| it.0.key.clone()));
        }
        units.sort_by_key(|it| it.post);
        (units, bans)
    }

    /// Each of an army's troop types, with how many it has.
    pub(super) fn units_of<'a>(&'a self, army: &'a Army) -> impl Iterator<Item = (&'a str, u64)> {
        let counts = self.items[..self.types].iter().zip(&army.counts);
        counts.filter(|it| *it.1 > 0.0).map(|(item, &count)| (&*item.key, count as u64))
    }

    /// Such as `3 rifles, 1 scouts`.
    pub(super) fn in_words(&self, army: &Army) -> String {
        self.units_of(army).map(|(key, count)| format!("{count} {key}")).join(", ")
    }
}
