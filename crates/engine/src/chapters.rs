//! A game's rules in words, as the lobby and the table give them.

use sandtable_dice::Mark;
use sandtable_text::typography::is_alike;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Rulebook;
use crate::sheet::quoted;

/// One part of the rules, such as a step of the turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Chapter {
    /// Its heading.
    pub title: String,
    /// Its rules.
    pub clauses: Vec<Clause>,
}

/// A rule in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Clause {
    /// A sentence or a few, with the numbers that this game is played by.
    pub text: String,
    /// Where the rule comes from.
    pub mark: Mark,
}

const MARKS: [(&str, Mark); 3] =
    [("**P** ", Mark::Printed), ("**R** ", Mark::Reported), ("**H** ", Mark::House)];

impl Rulebook {
    /// The rules in a game's `how_to_play.txt`: each list item that begins `**P**`, `**R**` or `**H**`, under
    /// its heading. Comments tie its words to the rules in force, in the markup of a
    /// [sheet](crate::sheet::Wording). A rule whose words are then not the page's loses its mark.
    ///
    /// | On the page | Gives |
    /// |---|---|
    /// | `8<!--range-->` | the const's value |
    /// | `2<!--crew/man--> men` | the same, with as many of the next words replaced if it is 1 |
    /// | `2d6<!--=roll.field a=1-->` | the dice that have the roll's odds |
    /// | `<!--[roll:-->words<!--]-->` | the words; or, if the roll is changed, a pointer to it |
    /// | `<!--?const-->`, `<!--!const-->` | nothing, but the rule needs it to be true, or false |
    /// | `<!--:name-->` | nothing, but the rule loses its mark if that is changed |
    pub fn chapters(&self, page: &str) -> Vec<Chapter> {
        self.chapters_with(page, &[])
    }

    /// As [`Self::chapters`], where `<!--$fact:-->words<!--$-->` gives the scenario's own words for
    /// a fact, if it has any. A rule with `<!--@fact-->` needs that fact, and so do the words in
    /// `<!--(fact-->words<!--)-->`.
    pub fn chapters_with(&self, page: &str, facts: &[(&str, String)]) -> Vec<Chapter> {
        let chapter = |section: &str| {
            let (heading, body) = section.split_once('\n')?;
            let clauses = body.split("\n- ").filter_map(|item| self.clause(item, facts));
            let clauses = Vec::from_iter(clauses);
            let title = heading.trim_start_matches('#').trim().to_owned();
            (!clauses.is_empty()).then_some(Chapter { title, clauses })
        };
        page.split("\n#").filter_map(chapter).collect()
    }

    /// Each const and roll that is not as the game came, if there are any.
    pub(crate) fn chapter_of_changes(&self) -> Option<Chapter> {
        let (title, clauses) = ("Changed in this game".to_owned(), self.comparison().changes());
        (!clauses.is_empty()).then_some(Chapter { title, clauses })
    }

    fn clause(&self, item: &str, facts: &[(&str, String)]) -> Option<Clause> {
        let (item, mark) =
            MARKS.iter().find_map(|&(sign, mark)| Some((item.strip_prefix(sign)?, mark)))?;
        let words = item.split("\n\n").next()?.split_whitespace().collect::<Vec<_>>().join(" ");
        let words = with_only(facts, &words)?;
        let mut rule = Markup { rules: self, facts, text: String::new(), mark, in_brackets: false };
        let mut rest = words.as_str();
        while let Some((before, tagged)) = rest.split_once("<!--")
            && let Some((tag, after)) = tagged.split_once("-->")
        {
            rest = rule.add(before, tag, after);
        }
        let closing = if rule.in_brackets { "]" } else { "" };
        self.comparison().clause(&format!("{}{}{closing}", rule.text, quoted(rest)), rule.mark)
    }
}

/// A rule without the words that need a fact which there is not; or nothing, if all of it does.
fn with_only(facts: &[(&str, String)], rule: &str) -> Option<String> {
    let has = |tagged: &str| facts.iter().any(|it| tagged.split("-->").next() == Some(it.0));
    let mut parts = rule.split("<!--(");
    let first = parts.next().unwrap_or_default().to_owned();
    let rule = parts.fold(first, |rule, part| {
        rule + part.split_once(if has(part) { "-->" } else { "<!--)-->" }).map_or("", |it| it.1)
    });
    rule.split("<!--@").skip(1).all(has).then_some(rule)
}

/// A rule from a page, as it is turned into a sheet's markup.
struct Markup<'a> {
    rules: &'a Rulebook,
    facts: &'a [(&'a str, String)],
    text: String,
    mark: Mark,
    in_brackets: bool,
}

impl Markup<'_> {
    /// Takes in a comment and the words before it, and gives what is left to read. A comment that
    /// names nothing in the rules is only a comment.
    fn add<'t>(&mut self, before: &str, tag: &str, after: &'t str) -> &'t str {
        let (sign, rest) = tag.split_at_checked(1).unwrap_or_default();
        let name = rest.split(['.', ' ', ':']).next().unwrap_or_default();
        let is_roll = self.rules.program().roll(name).is_some();
        let (kept, markup) = match sign {
            "=" if is_roll => (before.trim_end_matches(|c| c != ' '), format!("{{{tag}}}")),
            "[" if is_roll && !self.in_brackets => {
                self.in_brackets = true;
                (before, format!("[{name}:"))
            }
            "]" if self.in_brackets => {
                self.in_brackets = false;
                (before, "]".to_owned())
            }
            "?" | "!" if self.value_of(rest).is_some() => (before, format!("{{{tag}}}")),
            ":" => {
                self.mark = self.rules.comparison().mark_in_force(self.mark, &[rest]);
                (before, String::new())
            }
            "@" | ")" => (before, String::new()),
            "$" => return self.add_fact(before, name, after),
            _ => return self.add_number(before, tag, after),
        };
        self.text.extend([quoted(kept), markup]);
        after
    }

    fn value_of(&self, name: &str) -> Option<String> {
        let program = self.rules.program();
        program.consts().iter().find(|it| it.name == name).map(|it| program.show(it.kind, it.value))
    }

    fn add_number<'t>(&mut self, before: &str, tag: &str, after: &'t str) -> &'t str {
        let (name, singular) = tag.split_once('/').unwrap_or((tag, ""));
        let (lead, usual) =
            before.split_at(before.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let value = self.value_of(name).unwrap_or(usual.to_owned());
        if value != usual {
            self.mark = Mark::House;
        }
        self.text.extend([&*quoted(lead), &value]);
        if value != "1" {
            return after;
        }
        singular.split_whitespace().fold(after, |rest, word| {
            self.text.extend([" ", &quoted(word)]);
            rest.trim_start().trim_start_matches(char::is_alphabetic)
        })
    }

    fn add_fact<'t>(&mut self, before: &str, name: &str, after: &'t str) -> &'t str {
        self.text.push_str(&quoted(before));
        let own = self.facts.iter().find(|fact| fact.0 == name);
        match own.zip(after.split_once("<!--$-->")) {
            Some(((_, own), (usual, rest))) if !is_alike(own, usual) => {
                self.text.push_str(&quoted(own));
                self.mark = Mark::House;
                rest
            }
            _ => after,
        }
    }
}
