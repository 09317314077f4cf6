//! Writes random programs that use the whole language, with dice small enough to enumerate.

use sandtable_dice::{Faces, SeededFaces};

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    /// A number that statements may change.
    Counter,
    Number,
    Pool,
    Record,
    RecordPool,
    List,
}

/// What a batch of programs leans toward.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Theme {
    Anything,
    Pools,
    Counts,
    Loops,
    /// Lists, decks, unlike dice and loops over the faces.
    Lists,
    /// Those, with choices.
    Choices,
}

impl Theme {
    fn has_lists(self) -> bool {
        matches!(self, Theme::Lists | Theme::Choices)
    }
}

mod lists;

struct Writer {
    faces: SeededFaces,
    theme: Theme,
    names: Vec<(String, Sort)>,
    made: usize,
    /// How many helper rolls may be called.
    helpers: u64,
    /// How many more dice expressions may be written, which keeps the enumeration small.
    dice: u32,
    /// How many more questions may be asked.
    questions: u32,
}

pub(crate) fn program(seed: u64, theme: Theme) -> String {
    let faces = SeededFaces::keyed([theme as u8; 32], seed);
    let mut writer =
        Writer { faces, theme, names: Vec::new(), made: 0, helpers: 0, dice: 0, questions: 0 };
    let mut text = String::from("enum Face { blank, hit, crit }\n");
    if theme.has_lists() {
        return text + &writer.with_lists();
    }
    for helper in 0..writer.below(3) {
        writer.names = vec![("n".into(), Sort::Number), ("k".into(), Sort::Counter)];
        writer.dice = 1;
        let statements = writer.below(3);
        let body = writer.block(statements, 1, false);
        let result =
            if theme == Theme::Counts { "count(n of d2, == 1)".into() } else { writer.number(2) };
        text +=
            &format!("roll h{helper}(n: -40..40, k: -40..40 = 1) {{\n{body}return {result}\n}}\n");
        writer.helpers += 1;
    }
    writer.names.clear();
    writer.dice = 4;
    let (record, statements) = (writer.below(2) == 0, 1 + writer.below(5));
    let body = writer.block(statements, 2, record);
    writer.dice += 1;
    text + &format!("roll main() {{\n{body}return {}\n}}\n", writer.result(record))
}

impl Writer {
    fn below(&mut self, n: u64) -> u64 {
        self.faces.face(n, 1).unwrap() - 1
    }

    fn one_of<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn name(&mut self, sorts: &[Sort]) -> Option<String> {
        let names: Vec<_> =
            self.names.iter().filter(|name| sorts.contains(&name.1)).cloned().collect();
        (!names.is_empty()).then(|| names[self.below(names.len() as u64) as usize].0.clone())
    }

    fn declare(&mut self, sort: Sort, value: &str) -> String {
        self.made += 1;
        self.names.push((format!("v{}", self.made), sort));
        format!("let v{} = {value}\n", self.made)
    }

    fn spend_dice(&mut self) -> bool {
        let allowed = self.dice > 0;
        self.dice -= u32::from(allowed);
        allowed
    }

    fn compare(&mut self) -> &'static str {
        self.one_of(&["==", "!=", "<", "<=", ">", ">="])
    }

    fn leaf(&mut self) -> String {
        match self.name(&[Sort::Counter, Sort::Number]) {
            Some(name) if self.below(4) > 0 => name,
            _ => self.below(4).to_string(),
        }
    }

    fn count(&mut self, depth: u32) -> String {
        match self.below(if self.theme == Theme::Counts { 24 } else { 12 }) {
            0..=6 => self.one_of(&["0", "1", "2", "2", "2", "3", "3"]).into(),
            7..=10 => format!("clamp({}, 0, 2)", self.number(depth)),
            _ => self.leaf(),
        }
    }

    fn test(&mut self, depth: u32) -> String {
        if self.theme.has_lists() && self.below(5) == 0 {
            return format!("{}..{}", self.below(3), self.one_of(&["2", "3", "(1 + 1)"]));
        }
        let value =
            if self.below(3) == 0 { self.number(depth) } else { (1 + self.below(3)).to_string() };
        format!("{} {value}", self.compare())
    }

    fn thrown(&mut self, depth: u32) -> String {
        if !self.spend_dice() {
            return format!("({} of {})", self.count(0), self.leaf());
        }
        let die = self.one_of(&["d2", "d3", "d3", "d4"]);
        match self.below(12) {
            0 => format!("d({})", self.one_of(&["d3", "d2 + 1", "2"])),
            1 => format!(
                "2d3{}",
                self.one_of(&[
                    "kh", "kl", "dh", "dl", "ro1", "rr3", "!", "ro<3kh", "!kl2", "!ro1dh"
                ])
            ),
            2 => format!("({} of ({die} + {}))", self.count(0), self.number(depth)),
            3 => format!("({} of {})", self.count(0), self.number(depth)),
            4 => format!("({} of pick(-1, 0, 0, 70))", self.count(0)),
            _ => format!("({} of {die})", self.count(depth)),
        }
    }

    fn pool(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        if self.theme.has_lists() && self.below(3) == 0 {
            return self.mixed_pool(depth);
        }
        let kinds = if self.theme == Theme::Counts { 10 } else { 14 };
        match if depth == 0 { 0 } else { self.below(kinds) } {
            0..=6 => match self.name(&[Sort::Pool]) {
                Some(name) if self.below(5) > 0 => name,
                _ => self.thrown(inner),
            },
            7 => format!("only({}, {})", self.pool(inner), self.test(inner)),
            8 => format!("reroll({}, {})", self.pool(inner), self.test(inner)),
            9 => {
                let limit = self.one_of(&[", 0", ", 1", ", 1", ", 2", ""]);
                format!("explode({}, == {}{limit})", self.pool(inner), 2 + self.below(2))
            }
            10 => format!("highest({}, n: {})", self.pool(inner), self.count(inner)),
            11 => format!("lowest({}, n: {})", self.pool(inner), self.count(inner)),
            12 => format!(
                "(if {} then {} else {})",
                self.truth(inner),
                self.pool(inner),
                self.pool(inner)
            ),
            _ => format!(
                "match {} {{ 1 => {}, _ => {} }}",
                self.leaf(),
                self.pool(inner),
                self.pool(inner)
            ),
        }
    }

    fn question(&mut self, depth: u32) -> String {
        let pool = self.pool(depth);
        match self.below(if self.theme == Theme::Counts { 6 } else { 12 }) {
            0..=3 => format!("count({pool}, {})", self.test(depth.saturating_sub(1))),
            4 | 6 => format!("sum({pool})"),
            5 => format!("size({pool})"),
            7 => format!("{}({pool})", self.one_of(&["top", "bottom"])),
            8 => format!("largest_set({pool})"),
            9 => {
                let (end, count) = (self.one_of(&["highest", "lowest"]), self.count(0));
                format!("({pool} - {end}({pool}, n: {count}))")
            }
            _ => format!("beats({pool}, {})", self.pool(depth)),
        }
    }

    fn number(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.leaf() };
        if self.theme.has_lists() && self.below(2) == 0 {
            return self.number_from_lists(inner);
        }
        if matches!(self.theme, Theme::Pools | Theme::Counts) && self.below(2) == 0 {
            return self.question(depth);
        }
        match self.below(18) {
            0 | 1 if self.spend_dice() => format!("sum(d{})", 2 + self.below(2)),
            2..=5 => {
                let op = self.one_of(&["+", "+", "+", "-", "-", "*"]);
                format!("({} {op} {})", self.number(inner), self.number(inner))
            }
            6 => format!(
                "({} {} {})",
                self.number(inner),
                self.one_of(&["/", "%"]),
                self.one_of(&["(1 + 1)", "-3", "(d3 - 1)", "(1 + 1)", "(1 + 2)"])
            ),
            7 => format!(
                "{}({}, {})",
                self.one_of(&["min", "max", "min", "max", "div_up"]),
                self.number(inner),
                self.number(inner)
            ),
            8 => format!(
                "(if {} then {} else {})",
                self.truth(inner),
                self.number(inner),
                self.number(inner)
            ),
            9 => format!(
                "match {} {{ 0 | 2 => {}, -99..1 => 5, 3..99 => {} }}",
                self.number(inner),
                self.number(inner),
                self.leaf()
            ),
            10 if self.spend_dice() => {
                format!("pick({}, {})", self.number(inner), self.number(inner))
            }
            11 | 12 => self.question(depth),
            13 if self.helpers > 0 && self.spend_dice() => {
                let (helper, named) = (self.below(self.helpers), self.one_of(&["", "", ", k: 2"]));
                format!("h{helper}({}{named})", self.number(inner))
            }
            14 => format!("{}.{}", self.record(inner), self.one_of(&["a", "b"])),
            15 => format!("({} + {})", self.truth(inner), self.leaf()),
            16 => format!("{}({})", self.one_of(&["abs", "-"]), self.number(inner)),
            _ => self.leaf(),
        }
    }

    fn truth(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.below(10) {
            0 | 1 if depth > 0 => format!(
                "({} {} {})",
                self.truth(inner),
                self.one_of(&["and", "or"]),
                self.truth(inner)
            ),
            2 if depth > 0 => format!("(not {})", self.truth(inner)),
            3 if self.spend_dice() => {
                format!("(top(2 of pick(hit, blank, crit)) {} hit)", self.compare())
            }
            4 | 5 if self.spend_dice() => format!("(d3 {} {})", self.compare(), self.leaf()),
            _ => format!("({} {} {})", self.number(depth), self.compare(), self.number(inner)),
        }
    }

    fn record(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match (self.below(8), self.name(&[Sort::Record, Sort::RecordPool])) {
            (0..=3, Some(name)) => name,
            (4, _) if depth > 0 => format!("(2 of {})", self.record(inner)),
            (5, _) if depth > 0 => format!(
                "(if {} then {} else {{ b: 1, a: {} }})",
                self.truth(inner),
                self.record(inner),
                self.leaf()
            ),
            _ => format!("{{ a: {}, b: {} }}", self.number(depth), self.number(depth)),
        }
    }

    fn result(&mut self, record: bool) -> String {
        if record { self.record(2) } else { self.number(3) }
    }

    fn block(&mut self, statements: u64, depth: u32, record: bool) -> String {
        (0..statements).map(|_| self.statement(depth, record)).collect()
    }

    fn inner_block(&mut self, depth: u32, record: bool, may_return: bool) -> String {
        let (outer, statements) = (self.names.len(), 1 + self.below(3));
        let mut block = self.block(statements, depth - 1, record);
        if may_return && self.below(4) == 0 {
            block += &format!("return {}\n", self.result(record));
        }
        self.names.truncate(outer);
        block
    }

    fn statement(&mut self, depth: u32, record: bool) -> String {
        if self.theme.has_lists() && self.below(3) > 0 {
            return self.list_statement(depth, record);
        }
        let counter = self.name(&[Sort::Counter]);
        let kind = match (self.theme, self.below(2)) {
            (Theme::Pools, 0) => 0,
            (Theme::Counts, 0) => 2,
            (Theme::Loops, 0) => 5 + self.below(10),
            _ => self.below(17),
        };
        let (sort, value) = match (kind, counter) {
            (0 | 1, _) => (Sort::Pool, self.pool(2)),
            (2, _) => (Sort::Number, self.question(1)),
            (3, _) => (Sort::Number, self.number(2)),
            (5 | 6, Some(name)) => return format!("{name} = {name} + {}\n", self.number(1)),
            (7 | 8, Some(name)) => return format!("{name} = {}\n", self.number(2)),
            (9 | 10, _) if depth > 0 => return self.ladder(depth, record),
            (11..=14, Some(name)) if depth > 0 => return self.any_loop(&name, depth, record),
            (15, _) if self.below(2) == 0 => (Sort::Record, self.record(1)),
            (15, _) => (Sort::RecordPool, format!("{} of {}", self.count(1), self.record(1))),
            (16, _) => return format!("require {} or {}, \"no\"\n", self.truth(1), self.truth(0)),
            _ => (Sort::Counter, self.number(1)),
        };
        self.declare(sort, &value)
    }

    fn ladder(&mut self, depth: u32, record: bool) -> String {
        let mut text =
            format!("if {} {{\n{}}}", self.truth(1), self.inner_block(depth, record, true));
        while self.below(4) == 0 {
            text += &format!(
                " else if {} {{\n{}}}",
                self.truth(1),
                self.inner_block(depth, record, true)
            );
        }
        if self.below(2) == 0 {
            text += &format!(" else {{\n{}}}", self.inner_block(depth, record, true));
        }
        text + "\n"
    }

    fn any_loop(&mut self, name: &str, depth: u32, record: bool) -> String {
        let (count, compare) = (self.count(1), self.one_of(&["<", "<="]));
        let kind = if self.theme == Theme::Choices { 1 + self.below(2) } else { self.below(10) };
        if kind == 9 {
            return self.turns(depth, record);
        }
        if kind == 0 {
            // Too many rounds to be written out, so they must not throw many dice.
            self.dice = self.dice.min(1);
        }
        let body = self.inner_block(depth, record, false);
        match kind {
            0 => format!("repeat 9 {{\n{body}}}\n"),
            1 => format!("repeat {count} {{\n{body}}}\n"),
            2 => format!("repeat d3 - 1 {{\n{body}}}\n"),
            3 => format!("while {name} {compare} {count} {{\n{body}{name} = {name} + 1\n}}\n"),
            4 => format!(
                "while {name} > 0 and {name} < 4 {{\n{body}{name} = {name} + pick(-1, 1)\n}}\n"
            ),
            5 => format!(
                "while {name} > 0 {{\n{body}{name} = min({name}, 3) - d2 + {}\n}}\n",
                self.below(2)
            ),
            6 => format!("while d3 == 1 {{\n{body}{name} = {name} % 3\n}}\n"),
            7 => {
                let (compare, by) = (self.compare(), self.one_of(&["+ 1", "- 1", "+ 2", "- 2"]));
                format!("while {count} {compare} {name} {{\n{name} = {name} {by}\n{body}}}\n")
            }
            _ => format!("while {} {{\n{body}}}\n", self.truth(1)),
        }
    }

    /// A loop with a counter that only rises, and that decides how likely it is to go on.
    fn turns(&mut self, depth: u32, record: bool) -> String {
        let body = self.inner_block(depth, record, false);
        let start = self.leaf();
        let (declared, name) = (self.declare(Sort::Number, &start), format!("v{}", self.made));
        let test = format!("{name} {} {}", self.compare(), self.leaf());
        let by = self.one_of(&["1", "1", "2", "d2", "(d2 == 1)"]);
        format!(
            "{declared}while d3 < (if {test} then 3 else 2) {{\n{body}{name} = {name} + {by}\n}}\n"
        )
    }
}
