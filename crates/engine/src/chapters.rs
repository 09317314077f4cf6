//! A game's rules in words, taken from its page of the manual so that they are written once.

use sandtable_dice::Mark;
use serde::{Deserialize, Serialize};

use crate::Rulebook;

/// One part of the rules, such as a step of the turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chapter {
    /// Its heading.
    pub title: String,
    /// Its rules.
    pub clauses: Vec<Clause>,
}

/// A rule in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Clause {
    /// A sentence or a few, with the numbers that this game is played by.
    pub text: String,
    /// Where the rule comes from.
    #[cfg_attr(feature = "typescript", ts(type = "Mark"))]
    pub mark: Mark,
}

const MARKS: [(&str, Mark); 3] =
    [("**P** ", Mark::Printed), ("**R** ", Mark::Reported), ("**H** ", Mark::House)];

impl Rulebook {
    /// The rules on a Markdown page: each list item that begins `**P**`, `**R**` or `**H**`, under
    /// its heading. A number followed by a const's name in a comment, as in `8<!--range-->`, becomes
    /// that const's value. A rule whose numbers are not the page's own is marked as a house rule.
    pub fn chapters(&self, page: &str) -> Vec<Chapter> {
        let chapter = |section: &str| {
            let (heading, body) = section.split_once('\n')?;
            let clauses: Vec<_> = body.split("\n- ").filter_map(|item| self.clause(item)).collect();
            let title = heading.trim_start_matches('#').trim().to_owned();
            (!clauses.is_empty()).then_some(Chapter { title, clauses })
        };
        page.split("\n#").filter_map(chapter).collect()
    }

    fn clause(&self, item: &str) -> Option<Clause> {
        let (item, mut mark) =
            MARKS.iter().find_map(|&(sign, mark)| Some((item.strip_prefix(sign)?, mark)))?;
        let words = item.split("\n\n").next()?.split_whitespace().collect::<Vec<_>>().join(" ");
        let (mut text, mut rest) = (String::new(), words.as_str());
        while let Some((before, tagged)) = rest.split_once("<!--")
            && let Some((name, after)) = tagged.split_once("-->")
        {
            let (lead, usual) =
                before.split_at(before.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            let constant = self.program().consts().iter().find(|constant| constant.name == name);
            let value = constant.map_or(usual.to_owned(), |constant| constant.value.to_string());
            if value != usual {
                mark = Mark::House;
            }
            text.extend([lead, &value]);
            rest = after;
        }
        Some(Clause { text: text + rest, mark })
    }
}
