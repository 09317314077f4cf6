//! A scenario's troop types and profiles: as tables for the printed sheet, and in words for the lobby.

use sandtable_dice::{Kind, Mark};
use sandtable_engine::sheet::{Comparison, Draft, quoted};
use sandtable_engine::{Chapter, Clause};
use sandtable_text::words::{counted, in_a_list};

use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Field, Stated, Ty, row};
use crate::table::Values;
use crate::words::{spaced, title};

/// The most letters of a roll's own words that go in a table.
const LONGEST_CELL: usize = 110;

/// Troop types or profiles that have the same fields.
struct Listing<'a> {
    heading: String,
    /// The fields that tell them apart.
    columns: Vec<usize>,
    rows: Vec<Entry<'a>>,
}

struct Entry<'a> {
    about: &'a str,
    name: String,
    kind: usize,
    values: &'a Values,
}

impl Book {
    /// What an entry has for a field, in words. It is empty if it is nothing.
    fn cell(&self, entry: &Entry, index: usize) -> String {
        let (field, own) =
            (&self.rules.fields[index], entry.values.iter().rfind(|it| it.0 == index));
        let word = |value: i64| match field.ty.item() {
            Ty::Truth if value == 0 => String::new(),
            ty if value == 0 && ty.may_be_nothing() => String::new(),
            Ty::Profile(_) => self.table.profile(value).name.clone(),
            Ty::Troop => self.table.troops[value as usize - 1].name.clone(),
            ty => self.rules.plain(value, ty).unwrap_or_default(),
        };
        match own.map(|it| &it.1).or(field.declared(entry.kind).map(|it| &it.value)) {
            Some(Stated::One(0)) if own.is_none() && field.ty == Ty::Number => String::new(),
            Some(Stated::One(_)) if own.is_none() && matches!(field.ty, Ty::Roll(_)) => {
                String::new()
            }
            Some(Stated::One(value)) => word(*value),
            Some(Stated::List(items)) => {
                Vec::from_iter(items.iter().map(|&it| word(it))).join(", ")
            }
            None => String::new(),
        }
    }

    fn listing<'a>(
        &self,
        heading: String,
        class: Class,
        rows: Vec<Entry<'a>>,
    ) -> Option<Listing<'a>> {
        let is_told = |(index, field): &(usize, &Field)| {
            let is_given = rows.iter().any(|entry| entry.values.iter().any(|it| it.0 == *index));
            let is_a_figure = matches!(field.ty, Ty::Length | Ty::Number)
                && (!field.is_changed || field.reshapes);
            let is_read = self.in_play.steps(&self.rules).any(|(routine, at)| {
                routine.uses.by_step.iter().any(|it| {
                    it.0 == at
                        && matches!(it.1, crate::code::Named::Field(read, _) if read == *index)
                })
            });
            field.class == class
                && !field.is_built_in
                && (is_read || field.name == "cost")
                && (is_given || is_a_figure)
                && rows.iter().any(|entry| !self.cell(entry, *index).is_empty())
        };
        let columns =
            Vec::from_iter(self.rules.fields.iter().enumerate().filter(is_told).map(|it| it.0));
        (!columns.is_empty()).then_some(Listing { heading, columns, rows })
    }

    fn pieces_of(&self, troop: usize) -> impl Iterator<Item = &[i64]> + Clone {
        let world = &self.table.world;
        world
            .pieces(&self.table)
            .map(|piece| &world.values[piece..])
            .filter(move |it| it[row::TROOP] == troop as i64 + 1)
    }

    /// The troop types that are fielded or that can be made. One that shares its name is given its side's.
    fn troop_entries(&self) -> Vec<Entry<'_>> {
        let table = &self.table;
        let is_in_play = |&troop: &usize| {
            let is_summoned = |field: &(usize, Stated)| {
                *self.rules.fields[field.0].ty.item() == Ty::Troop
                    && match &field.1 {
                        Stated::One(value) => *value == troop as i64 + 1,
                        Stated::List(all) => all.contains(&(troop as i64 + 1)),
                    }
            };
            self.pieces_of(troop).next().is_some()
                || table.named_troops.contains(&(troop as i64 + 1))
                || table.profiles.iter().flat_map(|it| &it.values).any(is_summoned)
        };
        let troops = Vec::from_iter((0..table.troops.len()).filter(is_in_play));
        let entry = |&at: &usize| {
            let troop = &table.troops[at];
            let is_shared =
                troops.iter().any(|&other| other != at && table.troops[other].name == troop.name);
            let mut sides = self.pieces_of(at).map(|it| it[row::SIDE]);
            let name = match sides
                .next()
                .filter(|&first| is_shared && first != 0 && sides.all(|it| it == first))
            {
                Some(side) => format!("{} {}", table.side(side).name, troop.name),
                None => troop.name.clone(),
            };
            Entry { name, about: "", kind: troop.kind, values: &troop.values }
        };
        troops.iter().map(entry).collect()
    }

    /// The units together, if their kinds have the same fields, and then each other kind.
    fn listings(&self) -> Vec<Listing<'_>> {
        let (kinds, mut groups) = (&self.rules.kinds, Vec::<Vec<Entry>>::new());
        let profiles = self.table.profiles.iter().map(|it| Entry {
            about: &it.about,
            name: it.name.clone(),
            kind: it.kind,
            values: &it.values,
        });
        let are_alike = |a: usize, b: usize| {
            let has = |field: &Field, kind| field.declared(kind).is_some();
            a == b
                || [a, b].iter().all(|&it| kinds[it].class == Class::Piece && !kinds[it].is_marker)
                    && self
                        .rules
                        .fields_of(Class::Piece)
                        .all(|field| has(field, a) == has(field, b))
        };
        for entry in self.troop_entries().into_iter().chain(profiles) {
            match groups.iter_mut().find(|group| are_alike(group[0].kind, entry.kind)) {
                Some(group) => group.push(entry),
                None => groups.push(vec![entry]),
            }
        }
        groups.retain(|rows| {
            !kinds[rows[0].kind].is_marker || rows.iter().any(|it| !it.values.is_empty())
        });
        let listings = groups.into_iter().filter_map(|rows| {
            let (kind, is_mixed) =
                (&kinds[rows[0].kind], rows.iter().any(|it| it.kind != rows[0].kind));
            self.listing(
                if is_mixed { "Troops".to_owned() } else { title(&kind.plural) },
                kind.class,
                rows,
            )
        });
        listings.collect()
    }

    fn kind_of(&self, listing: &Listing, entry: &Entry) -> Option<String> {
        let is_mixed = listing.rows.iter().any(|it| it.kind != entry.kind);
        is_mixed.then(|| spaced(&crate::words::snake(&self.rules.kinds[entry.kind].name)))
    }

    /// A clause for each troop type and profile. One that names a roll has that roll's words and mark.
    pub(super) fn profile_chapters(&self, comparison: &Comparison) -> Vec<Chapter> {
        let clause = |listing: &Listing, entry: &Entry| {
            let (mut facts, mut roll) = (Vec::from_iter(self.kind_of(listing, entry)), None);
            for &index in &listing.columns {
                let (field, cell) = (&self.rules.fields[index], self.cell(entry, index));
                let own = entry.values.iter().find(|it| it.0 == index).map(|it| &it.1);
                match (&field.ty, own) {
                    _ if cell.is_empty() => {}
                    (Ty::Roll(_), Some(&Stated::One(value))) if field.class == Class::Profile => {
                        roll = self.rules.roll(value)
                    }
                    (Ty::Truth, _) => facts.push(spaced(&field.name)),
                    _ => facts.push(format!("{} {cell}", spaced(&field.name))),
                }
            }
            let roll = roll.map(|it| comparison.describe_roll(self.rules.program.signature(it)));
            let (words, mark) = roll.map_or((String::new(), None), |it| {
                (
                    it.doc.replace('\n', " ").replace('`', ""),
                    it.mark.filter(|_| !comparison.is_changed(&it.name)),
                )
            });
            let text = format!("{}: {}. {words}", entry.name, facts.join("; "));
            let text = format!("{} {}", text.trim_end(), entry.about);
            Clause { text: text.trim_end().to_owned(), mark: mark.unwrap_or(Mark::House) }
        };
        let chapter = |listing: Listing| Chapter {
            clauses: listing.rows.iter().map(|entry| clause(&listing, entry)).collect(),
            title: listing.heading,
        };
        self.listings().into_iter().map(chapter).collect()
    }

    /// The sheet has tables in place of the chapters of troops and profiles.
    pub(super) fn fill_sheet(&self, draft: &mut Draft, chapters: &[Chapter]) {
        let (listings, mut lines) = (self.listings(), Vec::new());
        let is_tabled = |it: &&Chapter| {
            listings.iter().any(|listing| {
                listing.heading == it.title && listing.rows.len() == it.clauses.len()
            })
        };
        let prose = chapters.iter().filter(|it| !is_tabled(it)).filter_map(|it| match &*it.title {
            "Dice" if self.has_own_chapters() => None,
            "Settings" if self.has_own_chapters() => Some(in_brief(it)),
            _ => Some(it.clone()),
        });
        draft.fill_lines(
            "chapters",
            prose.map(|it| format!("# {}\n{}", quoted(&it.title), Draft::rules(&it.clauses))),
        );
        for listing in &listings {
            // What the scenario has put in words is plainer than its fields.
            if listing.rows.iter().all(|it| !it.about.is_empty()) {
                lines.push(format!("=== 1\n~ | {} | In brief", quoted(&listing.heading)));
                lines.extend(
                    listing
                        .rows
                        .iter()
                        .map(|it| format!("~ | {} | {}", quoted(&it.name), quoted(it.about))),
                );
                continue;
            }
            let kind = self.kind_of(listing, &listing.rows[0]).map(|_| " | Kind");
            let heads = listing
                .columns
                .iter()
                .map(|&it| format!(" | {}", quoted(&title(&self.rules.fields[it].name))));
            lines.push(format!(
                "=== 1\n~ | {}{}{}",
                quoted(&listing.heading),
                kind.unwrap_or_default(),
                String::from_iter(heads)
            ));
            for entry in &listing.rows {
                let cells =
                    listing.columns.iter().map(|&index| self.sheet_cell(draft, entry, index));
                let cells = self
                    .kind_of(listing, entry)
                    .into_iter()
                    .chain(cells)
                    .map(|it| format!(" | {it}"));
                lines.push(format!("~ | {}{}", quoted(&entry.name), String::from_iter(cells)));
            }
        }
        lines.extend(self.packing_list());
        draft.fill_lines("troops", lines);
    }

    /// A roll is given by its dice, if those can be said in a few words. They tell of only one of its
    /// cases, so one that has others is given in its own words too.
    fn sheet_cell(&self, draft: &Draft, entry: &Entry, index: usize) -> String {
        let cell = self.cell(entry, index);
        match self.rules.fields[index].ty {
            _ if cell.is_empty() => "–".to_owned(),
            Ty::Roll(_) => {
                let (program, name) = (&self.rules.program, cell.replace(' ', "_"));
                let gist = draft.gist(&name, &[]).unwrap_or(quoted(&cell));
                let roll = program.roll(&name).map(|it| program.signature(it));
                let has_cases = roll.filter(|it| it.params.iter().any(|it| it.kind == Kind::Truth));
                match has_cases
                    .map(|it| draft.words_of(it))
                    .filter(|it| (1..=LONGEST_CELL).contains(&it.len()))
                {
                    Some(words) if gist.parse::<i64>().is_ok() => quoted(&words),
                    Some(words) => format!("{gist}. {}", quoted(&words)),
                    None => gist,
                }
            }
            _ => quoted(&cell),
        }
    }

    /// What each side must bring.
    fn packing_list(&self) -> Vec<String> {
        let list = |side: usize| {
            let of_troop = |(at, troop): (usize, &crate::table::Troop)| {
                let count = self.pieces_of(at).filter(|it| it[row::SIDE] == side as i64).count();
                (count > 0).then(|| format!("{} ({count})", quoted(&troop.name)))
            };
            let all = Vec::from_iter(self.table.troops.iter().enumerate().filter_map(of_troop));
            (!all.is_empty()).then(|| {
                format!("[] *{}:* {}", quoted(&self.table.side(side as i64).name), in_a_list(&all))
            })
        };
        let size = self.table.land.size();
        let table = format!(
            "[] A table of {}\" by {}\", with {}",
            size.x,
            size.y,
            match &self.table.theatre {
                Some(theatre) => format!("terrain for {}", quoted(&theatre.name)),
                None => counted(self.table.land.areas().len() as u64, "terrain piece"),
            }
        );
        ["=== 3 Packing list".to_owned(), table]
            .into_iter()
            .chain(self.table.rows(Class::Side, 0).filter_map(list))
            .collect()
    }
}

/// The first sentence of each clause, run together with the others that have its mark.
fn in_brief(chapter: &Chapter) -> Chapter {
    let of_mark = |mark: Mark| {
        let clauses = chapter.clauses.iter().filter(|it| it.mark == mark);
        let gists = Vec::from_iter(
            clauses.filter_map(|it| it.text.split(". ").next()).map(|it| it.trim_end_matches('.')),
        );
        (!gists.is_empty()).then(|| Clause { text: gists.join("; ") + ".", mark })
    };
    let clauses =
        [Mark::Printed, Mark::Reported, Mark::House].into_iter().filter_map(of_mark).collect();
    Chapter { title: chapter.title.clone(), clauses }
}
