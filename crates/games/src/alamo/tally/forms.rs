//! What the game master can do at a tap or three. One list both makes the prompt and reads the
//! answer.

use sandtable_engine::{Act, Choice, FormQuestion, Offer, Refusal, Seat, refuse};

use super::Plan;

/// Options, each with the number that it stands for.
pub(super) type Options = Vec<(usize, Choice)>;

/// Makes a plan of the option that was pressed, and of the answers to the questions in order.
type Meaning = Box<dyn Fn(usize, &[usize]) -> Plan>;

pub(super) struct Form {
    pub(super) key: String,
    heading: &'static str,
    text: String,
    seat: Option<Seat>,
    questions: Vec<(FormQuestion, Options)>,
    last: String,
    options: Options,
    meaning: Meaning,
}

/// An option for each number, which is its key too.
pub(super) fn numbers(numbers: impl IntoIterator<Item = usize>) -> Options {
    worded(numbers.into_iter().map(|number| (number, number.to_string())))
}

/// Options whose keys are their numbers.
pub(super) fn worded<T: Into<String>>(options: impl IntoIterator<Item = (usize, T)>) -> Options {
    options.into_iter().map(|(at, text)| (at, Choice::new(at.to_string(), text))).collect()
}

/// Options that are numbered from 0, each a key and its words.
pub(super) fn keyed<'a>(options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Options {
    options.into_iter().map(|(key, text)| Choice::new(key, text)).enumerate().collect()
}

fn choices(options: &Options) -> Vec<Choice> {
    options.iter().map(|(_, choice)| choice.clone()).collect()
}

fn number_of(options: &Options, key: &str) -> Result<usize, Refusal> {
    match options.iter().find(|(_, choice)| choice.key == key) {
        Some(&(number, _)) => Ok(number),
        None => refuse!("That is not one of the choices."),
    }
}

impl Form {
    /// A form that does `plan` at one tap, until it is given options.
    pub(super) fn new(
        heading: &'static str,
        key: impl Into<String>,
        text: impl Into<String>,
        meaning: impl Fn(usize, &[usize]) -> Plan + 'static,
    ) -> Self {
        let (key, text, meaning) = (key.into(), text.into(), Box::new(meaning));
        let options = keyed([("yes", text.as_str())]);
        let (questions, last) = Default::default();
        Self { key, heading, text, seat: None, questions, last, options, meaning }
    }

    pub(super) fn about(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// Adds a question that must be answered, unless it has only one option.
    pub(super) fn asking(self, key: &str, text: &str, options: Options) -> Self {
        let is_plain = options.len() == 1;
        self.with_question(key, text, options, is_plain)
    }

    /// Adds a question whose first option is taken if none is given.
    pub(super) fn allowing(self, key: &str, text: &str, options: Options) -> Self {
        self.with_question(key, text, options, true)
    }

    fn with_question(mut self, key: &str, text: &str, options: Options, usual: bool) -> Self {
        let usual = options.first().filter(|_| usual).map(|(_, choice)| choice.key.clone());
        let (key, text) = (key.to_owned(), text.to_owned());
        self.questions
            .push((FormQuestion { key, text, options: choices(&options), usual }, options));
        self
    }

    /// Gives it the buttons that send it.
    pub(super) fn sent_by(self, last: impl Into<String>, options: Options) -> Self {
        Self { last: last.into(), options, ..self }
    }

    /// Whether there is any way to fill it in.
    pub(super) fn is_open(&self) -> bool {
        !self.options.is_empty() && self.questions.iter().all(|(_, options)| !options.is_empty())
    }

    pub(super) fn offer(self) -> Offer {
        let Self { key, heading, text, seat, questions, last, options, .. } = self;
        let questions = questions.into_iter().map(|(question, _)| question).collect();
        let (heading, options) = (heading.to_owned(), choices(&options));
        Offer::Form { key, heading, text, seat, questions, last, options }
    }

    /// The plan that pressing `option` means, after these answers.
    pub(super) fn read(&self, option: &str, answers: &[Act]) -> Result<Plan, Refusal> {
        let mut given = vec![None; self.questions.len()];
        for answer in answers {
            let Act::Choose { key, option } = answer else { refuse!("That was not asked.") };
            let Some(at) = self.questions.iter().position(|(it, _)| it.key == *key) else {
                refuse!("That was not asked.")
            };
            if given[at].replace(option).is_some() {
                refuse!("A question can be answered only once.");
            }
        }
        let numbers = self.questions.iter().zip(given).map(|((question, options), given)| {
            match given.or(question.usual.as_ref()) {
                Some(key) => number_of(options, key),
                None => refuse!("Answer this first: {}", question.text),
            }
        });
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        Ok((self.meaning)(number_of(&self.options, option)?, &numbers))
    }
}
