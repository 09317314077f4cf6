//! The report of an audit, a balance or a pricing.

use maud::{Markup, html};

use super::{Listed, Page};
use crate::chart::dot_bar;
use crate::{Conclusions, Row, Table};

/// Of a longer table, the rest is behind a fold.
const OPEN_ROWS: usize = 24;

impl Conclusions {
    /// The report. That of a balance goes on to its fresh games, and `link` may give an address at
    /// which one of those can be watched.
    pub fn report(&self, link: &dyn Fn(&Listed) -> Option<String>) -> String {
        let mut sections = Vec::from_iter(self.tables.iter().map(|it| (it.title, section(it))));
        sections.extend(self.confirmation.iter().flat_map(|it| it.sections(&it.shown(), link)));
        let page = Page {
            scenario: self.version.texts(),
            question: &self.question,
            conditions: &self.conditions,
            is_partial: self.is_partial,
            sentences: &self.sentences,
            sections,
        };
        page.html()
    }
}

fn section(table: &Table) -> Markup {
    let ends = || table.rows.iter().filter_map(|it| it.drawn).flat_map(|it| it.ci95);
    let span = [ends().fold(table.upright, f64::min), ends().fold(table.upright, f64::max)];
    let span = Some(span).filter(|[low, high]| low < high);
    let open = if table.rows.len() > OPEN_ROWS + 4 { OPEN_ROWS } else { table.rows.len() };
    let (first, rest) = table.rows.split_at(open);
    html! {
        p.aside { (table.note) }
        (rows(table, first, span))
        @if !rest.is_empty() {
            details { summary { (rest.len()) " more" } (rows(table, rest, span)) }
        }
    }
}

/// The estimates are drawn before the last column, over a `span` that holds them all.
fn rows(table: &Table, rows: &[Row], span: Option<[f64; 2]>) -> Markup {
    let last = table.header.len() - 1;
    let is_figure = |column: usize| (1..last).contains(&column);
    html! {
        .scroll { table.figures {
            tr { @for (column, words) in table.header.iter().enumerate() {
                @if column == last && span.is_some() { th.drawn {} }
                th.number[is_figure(column)] { (words) }
            } }
            @for row in rows {
                tr.marked[row.is_marked] { @for (column, words) in row.cells.iter().enumerate() {
                    @if let Some(span) = span.filter(|_| column == last) {
                        td.drawn { @if let Some(it) = row.drawn { (dot_bar(it, span, table.upright)) } }
                    }
                    td.number[is_figure(column)] { (words) }
                } }
            }
        } }
    }
}
