//! A text game's seats, results, metrics and rules in words.

use crate::kinds::Ty;
use sandtable_dice::Mark;
use sandtable_dice::Part;
use sandtable_engine::sheet::Comparison;
use sandtable_engine::{
    About, Chapter, Clause, Outcome, RuleInfo, Seat, SeatInfo, Side, SideInfo, Term,
};
use sandtable_text::words::in_a_list;

use crate::book::Book;
use crate::code::{self, Class};

use crate::words::{spaced, title};
use crate::world::World;

const CHAPTERS: [&str; 6] =
    ["The turn", "Actions", "Modifiers", "Rules", "Victory", "Troops and ground"];

/// A playtest that goes on longer than this, and than any `turn_limit`, is unfinished.
const MOST_TURNS: i64 = 300;

/// "Red wins", but "The Clantons win".
fn wins(name: &str) -> String {
    format!("{name} {}", if crate::words::is_plural(name) { "win" } else { "wins" })
}

impl Book {
    pub(super) fn about(&self, comparison: &Comparison) -> About {
        let (rules, table) = (&self.rules, &self.table);
        let styles =
            Vec::from_iter(rules.styles.iter().map(|style| Term::new(&style.name, &style.words)));
        let result = |(key, name): &(String, String), result: &String| match &**result {
            "" => Term::new(key, wins(name)),
            _ => {
                Term::new(format!("{key}_{result}"), format!("{}: {}", wins(name), spaced(result)))
            }
        };
        let victories = table
            .teams
            .iter()
            .flat_map(|team| rules.results.iter().map(move |it| result(team, it)));
        let limit = rules
            .program
            .consts()
            .iter()
            .find(|it| it.name == "turn_limit")
            .map_or(0, |it| it.value);
        About {
            sides: table
                .teams
                .iter()
                .map(|(key, name)| SideInfo {
                    key: key.clone(),
                    name: name.clone(),
                    styles: styles.clone(),
                })
                .collect(),
            seats: table
                .seats
                .iter()
                .map(|(key, name, side)| SeatInfo {
                    key: key.clone(),
                    name: name.clone(),
                    side: Side(table.sides[*side].team as u8),
                })
                .collect(),
            outcomes: victories
                .chain([Term::new(
                    "draw",
                    if table.teams.len() == 2 { "Neither side wins" } else { "No side wins" },
                )])
                .collect(),
            metrics: self.metric_names(),
            actions: self.bannable.iter().map(|it| it.0.clone()).collect(),
            chapters: self.chapters(comparison),
            rules: self.counted_rules(comparison),
            turn_limit: limit.saturating_add(1).clamp(MOST_TURNS, 100_000) as u32,
            ..About::default()
        }
    }

    /// The designer's metrics, each with the value that it is of, and that value's key and name.
    fn own_metrics(&self) -> impl Iterator<Item = (usize, Option<(i64, &str, String)>)> {
        let (rules, table) = (&self.rules, &self.table);
        rules.metrics.iter().flat_map(move |&metric| {
            let of: Vec<_> = match rules.routines[metric].params.first().map(|it| &it.ty) {
                None => return vec![(metric, None)],
                Some(Ty::Enum(id)) => (0..)
                    .zip(&rules.program.enumeration(*id).values)
                    .map(|(at, key)| (at, &**key, spaced(key)))
                    .collect(),
                Some(Ty::Profile(kinds)) => table
                    .profiles_of(*kinds)
                    .map(|(at, it)| (at, &*it.key, it.name.clone()))
                    .collect(),
                Some(_) => table
                    .rows(Class::Side, 0)
                    .zip(&table.sides)
                    .map(|(at, it)| (at as i64, &*it.key, it.name.clone()))
                    .collect(),
            };
            of.into_iter().map(|of| (metric, Some(of))).collect()
        })
    }

    fn built_in_metrics(&self) -> impl Iterator<Item = (usize, (&'static str, &'static str))> {
        let all = [("turns", "Turns played"), ("decisions", "Choices that the players made")]
            .into_iter()
            .enumerate();
        all.filter(|(_, it)| {
            self.own_metrics()
                .all(|(own, of)| of.is_some() || self.rules.routines[own].name != it.0)
        })
    }

    fn metric_names(&self) -> Vec<Term> {
        let own = self.own_metrics().map(|(metric, of)| {
            let routine = &self.rules.routines[metric];
            let text = if routine.words.is_empty() {
                routine.title()
            } else {
                routine.words.trim_end_matches('.').to_owned()
            };
            match of {
                Some((_, key, name)) => {
                    Term::new(format!("{}.{key}", routine.name), format!("{text}: {name}"))
                }
                None => Term::new(&routine.name, text),
            }
        });
        own.chain(self.built_in_metrics().map(|(_, (key, text))| Term::new(key, text))).collect()
    }

    /// With the fault of the first that cannot be worked out.
    pub(super) fn metrics(
        &self,
        world: &World,
        decisions: u32,
    ) -> (Vec<i64>, Option<sandtable_text::Diagnostic>) {
        let mut machine = self.machine(world.clone());
        let own = self
            .own_metrics()
            .map(|(metric, of)| machine.work_out(metric, of.map(|it| it.0).as_slice()));
        let values = own
            .chain(self.built_in_metrics().map(|(at, _)| [world.turn, decisions][at].into()))
            .collect();
        (values, machine.fault)
    }

    pub(super) fn outcome(&self, world: &World) -> Option<Outcome> {
        let (ending, table, results) = (world.ending.as_ref()?, &self.table, &self.rules.results);
        let teams =
            Vec::from_iter((0..table.teams.len()).filter(|team| ending.winners & 1 << team != 0));
        let names =
            in_a_list(&Vec::from_iter(teams.iter().map(|&team| table.teams[team].1.clone())));
        let (kind, verdict) = match (&teams[..], results.get(ending.result)) {
            (&[team], Some(result)) if result.is_empty() => {
                (team * results.len() + ending.result, format!("{}.", wins(&names)))
            }
            (&[team], Some(result)) => (
                team * results.len() + ending.result,
                format!("{}: {}.", wins(&names), spaced(result)),
            ),
            ([], _) => (table.teams.len() * results.len(), "The game is drawn.".to_owned()),
            _ => (table.teams.len() * results.len(), format!("{names} share the honours.")),
        };
        let (seats, mut machine) =
            ((0..table.seats.len() as u8).map(Seat), self.machine(world.clone()));
        let has_won = |seat: &Seat| teams.contains(&table.team_of(*seat));
        let points = seats.clone().map(|seat| {
            self.rules.score.map_or(has_won(&seat).into(), |score| {
                machine.work_out(score, &[table.side_of(seat)])
            })
        });
        let text = format!("{} {verdict}", ending.words).trim_start().to_owned();
        Some(Outcome {
            kind,
            text,
            winners: seats.clone().filter(has_won).collect(),
            points: points.collect(),
        })
    }

    /// A rule is a house rule if a setting that it names is one, or if that or a roll that it throws has
    /// been changed.
    fn mark(&self, clause: &code::Clause, comparison: &Comparison) -> Mark {
        let (program, uses) =
            (&self.rules.program, clause.routine.map(|it| &self.rules.routines[it].uses));
        let consts = uses.iter().flat_map(|it| &it.consts).chain(&clause.names);
        if consts.clone().any(|it| self.rules.edited_consts.contains(it)) {
            return Mark::House;
        }
        if clause.names.iter().any(|&it| program.consts()[it].mark == Some(Mark::House)) {
            return Mark::House;
        }
        let consts = consts.map(|&it| &*program.consts()[it].name);
        let rolls = uses.iter().flat_map(|it| &it.rolls).map(|it| &*program.signature(it.0).name);
        comparison.mark_in_force(clause.mark, &Vec::from_iter(consts.chain(rolls)))
    }

    /// A designer who sets out his own chapters has told of the dice and the numbers in them.
    pub(super) fn has_own_chapters(&self) -> bool {
        self.rules.clauses.iter().any(|it| !CHAPTERS.contains(&&*it.chapter))
    }

    pub(super) fn chapters(&self, comparison: &Comparison) -> Vec<Chapter> {
        let (rules, source) = (&self.rules, self.rules.program.source());
        let is_in_force = |it: &&code::Clause| !it.text.is_empty() && self.in_play.has(rules, it);
        let mut clauses = Vec::from_iter(rules.clauses.iter().filter(is_in_force));
        // The scenario's own text comes first in the source, and last in the rulebook.
        clauses.sort_by_key(|it| {
            (source.used_at(it.span.range().start).is_none(), it.span.range().start)
        });
        let clause = |it: &&code::Clause| {
            let text = if it.title.is_empty() {
                it.text.clone()
            } else {
                format!("{}: {}", it.title, it.text)
            };
            Clause { text: text.replace('\n', " "), mark: self.mark(it, comparison) }
        };
        let is_titled = self.has_own_chapters();
        let own =
            clauses.iter().map(|it| &*it.chapter).filter(|it| !CHAPTERS.contains(it) || is_titled);
        let mut titles = Vec::<&str>::new();
        own.chain(CHAPTERS)
            .for_each(|title| titles.extend((!titles.contains(&title)).then_some(title)));

        let chapter = |title: &str| Chapter {
            title: title.to_owned(),
            clauses: clauses.iter().filter(|it| it.chapter == title).map(clause).collect(),
        };
        let mut thrown = Vec::from_iter(
            rules
                .routines
                .iter()
                .filter(|it| it.is_reached)
                .flat_map(|it| &it.uses.rolls)
                .map(|it| it.0),
        );
        // Troop types may name rolls of their own, and any roll may call others.
        let given = self
            .table
            .troops
            .iter()
            .map(|it| &it.values)
            .chain(self.table.profiles.iter().map(|it| &it.values));
        thrown.extend(given.flatten().filter_map(|(field, value)| {
            match (&rules.fields[*field].ty, value) {
                (Ty::Roll(_), &crate::kinds::Stated::One(roll)) if is_titled => rules.roll(roll),
                _ => None,
            }
        }));
        let called = rules
            .program
            .drawn_on_by(thrown.iter().filter(|_| is_titled).map(|&it| Part::Roll(it)));
        thrown.extend(
            called
                .into_iter()
                .filter_map(|it| if let Part::Roll(roll) = it { Some(roll) } else { None }),
        );
        thrown.sort_unstable();
        thrown.dedup();
        let offered = Vec::from_iter(comparison.rolls().map(|it| it.name));
        let rolls = thrown
            .into_iter()
            .map(|roll| comparison.describe_roll(rules.program.signature(roll)))
            .filter(|it| !it.doc.is_empty() && offered.contains(&it.name));
        let roll = |it: sandtable_dice::Signature| Clause {
            text: format!(
                "{}: {}",
                title(&it.name.replace('.', ", ")),
                it.doc.replace('\n', " ").replace('`', "")
            ),
            mark: if comparison.is_changed(&it.name) {
                Mark::House
            } else {
                it.mark.unwrap_or(Mark::House)
            },
        };
        let dice = Chapter { title: "Dice".to_owned(), clauses: rolls.map(roll).collect() };
        let setting = |(index, it): (usize, &sandtable_dice::Const)| {
            let mark = it.mark.filter(|_| !rules.edited_consts.contains(&index));
            let unit = if it.kind == sandtable_dice::Kind::Length { "\"" } else { "" };
            let value = spaced(&rules.program.show(it.kind, it.value)) + unit;
            let (name, words) = (title(&it.name), rules.filled(&it.doc).0.replace('\n', " "));
            Clause {
                text: format!("{name}: {value}. {words}").trim_end().to_owned(),
                mark: comparison.mark_in_force(mark.unwrap_or(Mark::House), &[&it.name]),
            }
        };
        // Those of a shooting system are told with its rolls.
        let offered = Vec::from_iter(comparison.settings().map(|it| it.name));
        let is_untold = |(index, it): &(usize, &sandtable_dice::Const)| {
            !it.name.contains('.')
                && offered.contains(&it.name)
                && !(is_titled && clauses.iter().any(|it| it.names.contains(index)))
        };
        let consts = rules.program.consts().iter().enumerate().filter(is_untold);
        let settings =
            Chapter { title: "Settings".to_owned(), clauses: consts.map(setting).collect() };
        titles
            .into_iter()
            .map(chapter)
            .chain(self.profile_chapters(comparison))
            .chain([settings, dice])
            .filter(|it| !it.clauses.is_empty())
            .collect()
    }

    fn counted_rules(&self, comparison: &Comparison) -> Vec<RuleInfo> {
        let mut rules = Vec::<RuleInfo>::new();
        for clause in
            self.rules.clauses.iter().zip(&self.counted).filter(|it| it.1.is_some()).map(|it| it.0)
        {
            let keys = [clause.key.clone()]
                .into_iter()
                .chain((2..).map(|nth| format!("{}_{nth}", clause.key)));
            let key = keys
                .into_iter()
                .find(|key| rules.iter().all(|it| it.key != *key))
                .unwrap_or_default();
            let is_whole =
                clause.routine.is_some_and(|it| self.rules.routines[it].name == clause.key);
            let gist = clause
                .text
                .split_inclusive(". ")
                .next()
                .unwrap_or_default()
                .trim_end()
                .trim_end_matches('.');
            let text = Vec::from_iter(
                [&*clause.title, if is_whole && !clause.title.is_empty() { "" } else { gist }]
                    .into_iter()
                    .filter(|it| !it.is_empty()),
            )
            .join(": ");
            let mapped = is_whole && clause.routine.is_some_and(|it| self.insight.is_attack(it));
            rules.push(RuleInfo {
                key,
                text,
                mark: self.mark(clause, comparison),
                mapped,
                idle: false,
            });
        }
        rules
    }
}
