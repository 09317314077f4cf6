//! Puts a file's items in an order in which each comes after those that it mentions.

use super::{Checked, Checker, Global};
use crate::Diagnostic;
use crate::syntax::tree::{File, Mention, Name};

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Unseen,
    Open,
    Done,
}

impl<'s> Checker<'s> {
    /// Items are numbered consts first, then rolls. The search keeps its own stack, since a chain
    /// of consts may be as long as the file allows.
    pub(super) fn order(&self, file: &File<'s>) -> Checked<Vec<usize>> {
        let consts = file.consts.iter().map(|item| (item.name, &item.mentions));
        let items: Vec<_> =
            consts.chain(file.rolls.iter().map(|item| (item.name, &item.mentions))).collect();
        let mut progress = vec![Progress::Unseen; items.len()];
        let mut order = Vec::with_capacity(items.len());
        let mut path = Vec::new();
        for root in 0..items.len() {
            if progress[root] == Progress::Unseen {
                progress[root] = Progress::Open;
                path.push((root, items[root].1.iter()));
            }
            while let Some((item, mentions)) = path.last_mut() {
                let Some(&mention) = mentions.next() else {
                    progress[*item] = Progress::Done;
                    order.push(*item);
                    path.pop();
                    continue;
                };
                let Some(next) = self.mentioned(mention, file) else { continue };
                match progress[next] {
                    Progress::Done => {}
                    Progress::Unseen => {
                        progress[next] = Progress::Open;
                        path.push((next, items[next].1.iter()));
                    }
                    Progress::Open => {
                        let circle = path.iter().skip_while(|step| step.0 != next).skip(1);
                        return Err(self.circle(mention, circle.map(|step| items[step.0].0)));
                    }
                }
            }
        }
        Ok(order)
    }

    fn mentioned(&self, mention: Mention<'s>, file: &File<'s>) -> Option<usize> {
        let earlier_consts = self.items.consts.len() - file.consts.len();
        let earlier_rolls = self.items.signatures.len() - file.rolls.len();
        match mention {
            Mention::Call(name) => {
                let roll = self.items.roll_names.get(name.text)?.index();
                Some(file.consts.len() + roll - earlier_rolls)
            }
            Mention::Value(name) => match self.items.globals.get(name.text)? {
                Global::Const(index) => Some(index - earlier_consts),
                _ => None,
            },
        }
    }

    fn circle(&self, mention: Mention<'s>, between: impl Iterator<Item = Name<'s>>) -> Diagnostic {
        let between: Vec<&str> = between.take(8).map(|name| name.text).collect();
        let route = match between[..] {
            [] => String::new(),
            _ => format!(", by way of `{}`", between.join("`, `")),
        };
        match mention {
            Mention::Call(Name { text, span }) => self
                .error(span, format!("`{text}` calls itself{route}"))
                .help("a roll may never call itself; use `while` or `repeat` to go round again"),
            Mention::Value(Name { text, span }) => {
                self.error(span, format!("`{text}` is defined in terms of itself{route}"))
            }
        }
    }
}
