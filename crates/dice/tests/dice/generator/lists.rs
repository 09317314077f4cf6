//! The parts of a random program that use lists, decks, unlike dice and choices.

use super::{Sort, Theme, Writer};

impl Writer {
    /// The first aim is always the whole result or its first field, which `play` relies on.
    pub(super) fn with_lists(&mut self) -> String {
        self.names = vec![
            ("dice".into(), Sort::Pool),
            ("cards".into(), Sort::List),
            ("k".into(), Sort::Counter),
        ];
        self.dice = 1;
        let statements = self.below(3);
        let (body, result) = (self.block(statements, 1, false), self.number(2));
        let helper = format!(
            "roll score(dice: pool, cards: list of number = [2, 1], k: 0..9 = 1) {{\n{body}return {result}\n}}\n"
        );
        (self.names, self.dice) = (Vec::new(), 3);
        let mut text = String::new();
        if self.theme == Theme::Choices {
            text += "red wants most result\nblue wants least result\n";
            (self.dice, self.questions) = (2, 3);
        }
        let (deck, dice) = (
            self.one_of(&["[2 of 1..2]", "[3, 1, 2, 1]", "[0, 2 of 2]", "faces(2d2)"]),
            self.thrown(0),
        );
        text += &(self.declare(Sort::List, deck)
            + &self.declare(Sort::Pool, &dice)
            + &self.declare(Sort::Counter, "0"));
        let statements = 1 + self.below(4);
        text += &self.block(statements, 2, false);
        if self.questions == 3 {
            text += &self.choice(1);
        }
        self.dice += 1;
        let (counter, last) = (self.name(&[Sort::Counter]).unwrap(), self.number(2));
        let called = match self.below(4) {
            0 => format!("score({})", self.pool(1)),
            1 => format!("score({}, {})", self.pool(0), self.list(1)),
            _ => self.leaf(),
        };
        format!("{helper}roll main() {{\n{text}return {counter} + 2 * {last} - {called}\n}}\n")
    }

    fn deck(&mut self) -> String {
        self.name(&[Sort::List]).unwrap()
    }

    fn list(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.deck() };
        match self.below(11) {
            0 => format!("[{}, {} of {}]", self.leaf(), self.count(0), self.leaf()),
            1 => format!("faces({})", self.pool(inner)),
            2 => format!("({} + {})", self.list(inner), self.list(inner)),
            3 => format!("({} - {})", self.list(inner), self.list(inner)),
            4 => format!("({} {} {})", self.list(inner), self.one_of(&["+", "-"]), self.leaf()),
            5 => format!("[x in {} where x != {}: x % 2]", self.list(inner), self.leaf()),
            6 => format!("sorted(x in {}: -x % 3)", self.list(inner)),
            7 | 8 if self.spend_dice() => {
                let deck = self.deck();
                format!("draw({deck}, min(size({deck}), {}))", 1 + self.below(2))
            }
            9 => format!(
                "(if {} then {} else numbers(1, {}))",
                self.truth(0),
                self.list(inner),
                self.count(0)
            ),
            _ => self.deck(),
        }
    }

    pub(super) fn mixed_pool(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.below(6) {
            0 | 1 => format!("only({} + {}, != 9)", self.pool(inner), self.pool(inner)),
            2 => format!("reroll({}, {}, {})", self.pool(inner), self.test(0), self.count(0)),
            3 => format!("reroll({}, [1, {}])", self.pool(inner), self.leaf()),
            _ => format!("highest({}, n: 3)", self.list(depth)),
        }
    }

    /// Counts of one face or several, in one of the ways that a loop over the faces may ask for them.
    fn about_face(&mut self, face: &str) -> String {
        let pool = self.name(&[Sort::Pool, Sort::Pool, Sort::List]).unwrap();
        let face = [face.to_owned(), face.to_owned(), format!("{face} + 1"), format!("4 - {face}")]
            [self.below(4) as usize]
            .clone();
        let test = self.one_of(&["==", "==", "==", "!=", "<", "<=", ">", ">=", "1.."]);
        format!("(count({pool}, {test} {face}) {})", self.one_of(&["/ 2", "* 2", "% 2", "- 1"]))
    }

    pub(super) fn number_from_lists(&mut self, depth: u32) -> String {
        let deck = self.deck();
        match self.below(11) {
            0 => format!("({} + [1])[{}]", self.list(depth), self.one_of(&["1", "1", "1", "2"])),
            1 if self.spend_dice() => format!("pick({} + 1)", self.list(0)),
            2 if self.spend_dice() => format!("(if size({deck}) > 0 then draw({deck}) else 0)"),
            3 if self.spend_dice() => {
                format!("(0 + (size({deck}) > 0 and draw({deck}) {} 2))", self.compare())
            }
            4 => format!("(0 + ({} in {}))", self.leaf(), self.list(depth)),
            5 => format!("(0 + ({} == {}))", self.list(depth), self.list(0)),
            6 => {
                let function = self.one_of(&["sum", "max", "most", "least"]);
                if self.below(2) == 0 {
                    let [a, b] = [(); 2].map(|()| self.about_face("x"));
                    return format!(
                        "((if {} then sum(x in 1..3: {a}) else 0) + {function}(x in 1..3: {b}) - max(x in 1..3: {a}))",
                        self.truth(0)
                    );
                }
                format!(
                    "{function}(x in {}: {})",
                    self.one_of(&["1..3", "[3, 1, 2]"]),
                    self.about_face("x")
                )
            }
            7 => format!(
                "(0 + {}(x in {}: x > {}))",
                self.one_of(&["any", "all", "count"]),
                self.pool(depth),
                self.leaf()
            ),
            9 if self.spend_dice() => {
                format!("count(reroll(3d3, {}, {}), {})", self.test(0), self.count(0), self.test(0))
            }
            10 => format!("count({} + {}, {})", self.pool(depth), self.pool(0), self.test(0)),
            8 if self.spend_dice() => format!("pick(1 of 1, {} of 2)", self.count(0)),
            _ => self.question(depth),
        }
    }

    pub(super) fn list_statement(&mut self, depth: u32, record: bool) -> String {
        let (deck, counter) = (self.deck(), self.name(&[Sort::Counter]).unwrap());
        match self.below(14) {
            0..=4 if self.questions > 0 => self.choice(depth),
            0 | 5 => {
                let list = self.list(2);
                self.declare(Sort::List, &list)
            }
            1 | 6 => format!("{deck} {} {}\n", self.one_of(&["=", "+=", "-="]), self.list(1)),
            7 if self.spend_dice() => {
                let (declared, hand) = (self.declare(Sort::List, "[]"), format!("v{}", self.made));
                format!("{declared}repeat min(2, size({deck})) {{ deal({deck}, {hand}) }}\n")
            }
            2 | 8 if depth > 0 => {
                let over =
                    [self.list(1), self.pool(1), "1..2".to_owned()][self.below(3) as usize].clone();
                self.dice = self.dice.min(1);
                self.names.push(("item".into(), Sort::Number));
                let body = self.inner_block(1, record, true);
                self.names.pop();
                format!(
                    "for item in {over} where item != {} {{\n{counter} = 2 * {counter} + item\n{body}}}\n",
                    self.leaf()
                )
            }
            3 | 9 => {
                let (start, test, step) =
                    [("1", "f <= 4", "+= 1"), ("4", "f > 0", "-= 1"), ("1", "f < 4", "+= 2")]
                        [self.below(3) as usize];
                let (a, b) = (self.about_face("f"), self.about_face("f"));
                format!(
                    "let f = {start}\nwhile {test} {{\nif {a} > {b} {{ {counter} += f }}\nf {step}\n}}\n"
                )
            }
            4 | 10 => {
                let over = self.one_of(&["1..4", "[3, 1, 2]", "[4, 3, 2, 1]"]);
                format!(
                    "for f in {over} {{ {counter} = max({counter}, 0) + {} }}\n",
                    self.about_face("f")
                )
            }
            _ => {
                let pool = self.pool(2);
                self.declare(Sort::Pool, &pool)
            }
        }
    }

    fn choice(&mut self, depth: u32) -> String {
        self.questions -= 1;
        let (deck, counter) = (self.deck(), self.name(&[Sort::Counter]).unwrap());
        let who = match self.below(5) {
            0 => format!("(if {counter} % 2 == 0 then red else blue)"),
            other => ["red", "blue"][other as usize % 2].to_owned(),
        };
        let some = self.one_of(&["any", "up to 1", "at least 1", "2", "1..2"]);
        match self.below(6) {
            0 => {
                let (not, body) =
                    (self.one_of(&["", "not "]), self.inner_block(depth.max(1), false, true));
                format!("if {not}ask {who} whether \"?\" {{\n{body}}}\n")
            }
            1 => {
                let question =
                    format!("ask {who} for 0..{}, \"?\"", self.one_of(&["1", "2", "d2"]));
                self.declare(Sort::Number, &question)
            }
            2 => format!("{counter} += ask {who} for one of {} + 1, \"?\"\n", self.list(1)),
            3 => format!("{deck} -= ask {who} for {some} of {deck}, \"?\"\n"),
            _ => {
                let pool = self.name(&[Sort::Pool]).unwrap();
                let chosen =
                    self.declare(Sort::List, &format!("ask {who} for {some} of {pool}, \"?\""));
                let again = format!("reroll({pool}, v{})", self.made);
                chosen + &self.declare(Sort::Pool, &again)
            }
        }
    }
}
