//! The odds of an action in words: its totals item by item, its named results, and what it may change.

use sandtable_engine::{Basis, CERTAIN, Chance, Mean, Preview};
use sandtable_table::Length;
use sandtable_text::words::capital;

use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Field, Ty, mils, row, unpack};
use crate::machine::{Itemised, Machine};
use crate::odds::Endings;
use crate::words::{modifier, spaced};
use crate::world::World;

/// The states that an action can end in, for asking how likely something is.
struct Likely<'e>(&'e Endings);

impl Likely<'_> {
    fn share(&self, is_so: impl Fn(&World) -> bool) -> f64 {
        self.0.states.iter().filter(|it| is_so(&it.0)).map(|it| it.1).sum::<f64>() / self.whole()
    }

    fn whole(&self) -> f64 {
        self.0.states.iter().map(|it| it.1).sum()
    }

    /// Nothing, if it never is.
    fn chance(&self, is_so: impl Fn(&World) -> bool) -> Option<String> {
        let states = || self.0.states.iter();
        let is_sure = states().all(|it| is_so(&it.0)) && self.0.basis == Basis::Solved;
        let parts = ((self.share(&is_so) * CERTAIN as f64).round() as i64).clamp(1, CERTAIN - 100);
        states().any(|it| is_so(&it.0)).then(|| {
            if is_sure { "sure".to_owned() } else { Chance::new(parts, self.0.basis).to_string() }
        })
    }

    fn mean(&self, of: impl Fn(&World) -> f64) -> Mean {
        let mean = self.0.states.iter().map(|it| of(&it.0) * it.1).sum::<f64>() / self.whole();
        Mean::new((mean * CERTAIN as f64).round() as i64, self.0.basis)
    }
}

/// Each result that the rules name, with its chance unless it is sure, in the order written.
pub(super) fn named_results(endings: &Endings) -> Vec<String> {
    let chance = |at: usize| {
        let is_so = |world: &World| world.named_results >> at & 1 != 0;
        let parts = (Likely(endings).share(is_so) * CERTAIN as f64).round() as i64;
        match endings.basis == Basis::Solved && endings.states.iter().all(|it| is_so(&it.0)) {
            true => None,
            false => {
                Some(format!("{:.1}", Chance::new(parts.clamp(1, CERTAIN - 100), endings.basis)))
            }
        }
    };
    let mut results = Vec::from_iter(endings.named_results.iter().enumerate());
    results.sort_by_key(|it| it.1);
    let worded = |(at, (_, words)): (usize, &(usize, String))| {
        let words = words.trim_end_matches('.');
        chance(at).map_or(words.to_owned(), |chance| format!("{words}: {chance}"))
    };
    results.into_iter().map(worded).collect()
}

impl Book {
    /// Such as "Hit on: 5 = 4, +1 (over half range)."
    pub(super) fn itemised(
        &self,
        Itemised { total, start, items, value, .. }: &Itemised,
    ) -> String {
        let routine = &self.rules.routines[*total];
        let show = |value: i64, ty: &Ty| self.rules.plain(value, ty).unwrap_or_default();
        let item = |&(op, by, clause): &(sandtable_dice::syntax::Binary, i64, Option<usize>)| {
            let scales = matches!(
                op,
                sandtable_dice::syntax::Binary::Multiply | sandtable_dice::syntax::Binary::DivideUp
            );
            let why =
                clause.map_or("", |clause| self.rules.clauses[clause].text.trim_end_matches('.'));
            let is_a_name = why.chars().nth(1).is_some_and(char::is_uppercase);
            let small = why.chars().take(usize::from(!is_a_name)).flat_map(char::to_lowercase);
            let why = String::from_iter(small.chain(why.chars().skip(usize::from(!is_a_name))));
            format!(
                "{} ({why})",
                modifier(op, &show(by, if scales { &Ty::Number } else { &routine.gives }))
            )
        };
        let items = Vec::from_iter(
            [show(*start, &routine.gives)].into_iter().chain(items.iter().map(item)),
        );
        let made_up =
            if items.len() > 1 { format!(" = {}", items.join(", ")) } else { String::new() };
        format!("{}: {}{made_up}.", routine.title(), show(*value, &routine.gives))
    }

    /// A sentence for each result that the rules name or, if they name none, for each piece or side that
    /// may change.
    pub(super) fn changes<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        before: &World,
        endings: &Endings,
        (floor, side): (usize, i64),
        preview: &Preview,
    ) -> Vec<String> {
        if endings.basis == Basis::Unknown {
            return vec!["The odds of this cannot be worked out.".to_owned()];
        }
        if !endings.named_results.is_empty() {
            return named_results(endings).into_iter().map(|it| it + ".").collect();
        }
        let (likely, mut remarks) = (Likely(endings), Vec::new());
        let waiting = endings.states.iter().find(|it| it.0.frames.len() > floor);
        if let Some(((world, _), chance)) =
            waiting.zip(likely.chance(|it| it.frames.len() > floor)).filter(|it| it.1 != "sure")
        {
            machine.copy(world);
            let next =
                machine.question().map(|question| match (&question.words, &question.options[..]) {
                    (Some(words), _) => format!("to go on to: {}", machine.spoken(words, true)),
                    (None, [_, _, _, _, ..]) => "to go on to a choice of actions.".to_owned(),
                    _ => format!("to go on to: {}", self.question_in_words(machine, question)),
                });
            remarks.push(format!("{} {}", capital(&chance), next.unwrap_or_default()));
        }
        machine.copy(before);
        for class in [Class::Piece, Class::Side, Class::Table] {
            for at in self.table.rows(class, before.values.len()) {
                let fields = self.rules.fields.iter().enumerate().filter(|(index, it)| {
                    it.class == class
                        && !it.is_secret
                        && (it.is_shown || self.insight.strength_fields.contains(index))
                });
                let mut parts = Vec::from_iter(
                    fields.flat_map(|(_, field)| self.change_of(&likely, before, at, field)),
                );
                if class == Class::Piece {
                    parts.extend(self.fate_of(&likely, before, at, preview));
                }
                let name = || {
                    if at == 0 { String::new() } else { machine.show(at as i64, &Ty::Place) + ": " }
                };
                remarks.extend(
                    (!parts.is_empty())
                        .then(|| capital(&format!("{}{}.", name(), parts.join("; ")))),
                );
            }
        }
        let wins = |world: &World| {
            world
                .ending
                .as_ref()
                .is_some_and(|it| it.winners & 1 << self.table.side(side).team != 0)
        };
        remarks.extend(
            likely.chance(wins).map(|chance| capital(&format!("{chance} to win the game."))),
        );
        remarks
    }

    fn change_of(&self, likely: &Likely, before: &World, at: usize, field: &Field) -> Vec<String> {
        let (place, name) = (at + field.offset, spaced(&field.name));
        let (was, now) = (before.values[place], |world: &World| world.values[place]);
        if let Some((low, high)) = self.rules.range_of(&field.ty) {
            let state = |value: i64| match field.ty {
                Ty::Truth => format!("{}{name}", if value == 0 { "no longer " } else { "" }),
                _ => self.rules.plain(value, &field.ty).unwrap_or_default(),
            };
            // That a unit which acts will have acted is not worth saying.
            let is_news = |chance: &String| chance != "sure" || field.refreshed_to.is_none();
            let others = (low..=high).filter(|&value| value != was);
            return others
                .filter_map(|value| {
                    Some(format!(
                        "{} to be {}",
                        likely.chance(|it| now(it) == value).filter(is_news)?,
                        state(value)
                    ))
                })
                .collect();
        }
        let unit = if field.ty == Ty::Length { 1000.0 } else { 1.0 };
        let way = |(sign, verb): (i64, &str)| {
            let by = |world: &World| (now(world).saturating_sub(was).saturating_mul(sign)).max(0);
            let (chance, first) = (likely.chance(|it| by(it) > 0)?, by(&likely.0.states[0].0));
            Some(match likely.0.states.iter().all(|it| by(&it.0) == first) {
                true => format!(
                    "{name} {}{}",
                    if sign < 0 { '−' } else { '+' },
                    self.rules.plain(first, &field.ty)?
                ),
                false => format!(
                    "{chance} to {verb} {name}, {} on average",
                    likely.mean(|it| by(it) as f64 / unit)
                ),
            })
        };
        [(-1, "lose"), (1, "gain")]
            .into_iter()
            .filter(|_| matches!(field.ty, Ty::Number | Ty::Length))
            .filter_map(way)
            .collect()
    }

    /// Whether a piece leaves the table, and where dice decide it, how far it goes.
    fn fate_of(
        &self,
        likely: &Likely,
        before: &World,
        piece: usize,
        preview: &Preview,
    ) -> Vec<String> {
        let at = |world: &World| {
            (world.values[piece + row::STATUS] == row::ON_TABLE)
                .then(|| unpack(world.values[piece + row::AT]))
        };
        let Some(from) = at(before) else { return Vec::new() };
        let mut parts = Vec::from_iter(
            likely
                .chance(|it| it.values[piece + row::STATUS] == row::GONE)
                .map(|chance| format!("{chance} to be removed")),
        );
        let mut places = likely.0.states.iter().filter_map(|it| at(&it.0));
        let first = places.next();
        if places.any(|place| Some(place) != first) {
            let far =
                likely.mean(|it| at(it).map_or(0.0, |to| mils(from.distance(to)) as f64 / 1000.0));
            let end = preview
                .ends
                .iter()
                .find(|end| end.piece == self.table.piece_id(piece))
                .map(|end| end.at.point);
            let arrives = end.and_then(|end| {
                likely.chance(|it| at(it).is_some_and(|to| to.distance(end) <= Length::mils(100)))
            });
            let moves = likely.chance(|it| at(it).is_some_and(|to| to != from)).unwrap_or_default();
            parts.push(format!(
                "{}, {far}\" on average",
                arrives.map_or(format!("{moves} to be moved"), |chance| format!(
                    "{chance} to get there"
                ))
            ));
        }
        parts
    }
}
