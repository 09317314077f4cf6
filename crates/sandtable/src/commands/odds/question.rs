//! What is asked: each target with its arguments, and what solving it gives.

use std::io;

use itertools::Itertools;
use sandtable_dice::{Chance, Condition, Kind, PlayTable, Setting, SolveOptions};
use sandtable_text::Diagnostic;
use serde_json::json;

use super::{condition, values};
use crate::answer::data::{Report, question_json};
use crate::answer::{self, Answer};
use crate::output::text::{paragraph, percent};
use crate::output::{Out, merged, object};
use crate::target::{RESULT, Target, refuse_idle_settings};
use crate::words::{self, is_argument};

/// Targets are lettered, and there are only so many letters.
const MOST_TARGETS: usize = 26;

pub(super) struct Question {
    pub(super) target: Target,
    /// The arguments; for a grid, those of its first cell.
    pub(super) args: Vec<i64>,
    /// The parameters that were given several values, in the order typed.
    pub(super) axes: Vec<Axis>,
    /// The condition of `--chance`, written out in full and as checked.
    pub(super) condition: Option<(String, Condition)>,
}

pub(super) struct Axis {
    pub(super) param: usize,
    pub(super) values: Vec<i64>,
}

impl Question {
    /// Each `name=value` belongs to the target before it.
    pub(super) fn read(
        words: &[String],
        settings: &[Setting],
        condition: Option<&str>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let explain = |error| words::explain(error, words);
        words::refuse_stray_number(words).map_err(explain)?;
        let groups: Vec<_> = words.chunk_by(|_, next| is_argument(next)).collect();
        if groups.len() > MOST_TARGETS {
            return Err(Diagnostic::new(format!(
                "at most {MOST_TARGETS} targets fit side by side"
            )));
        }
        let texts: Vec<&str> = groups.iter().map(|group| &*group[0]).collect();
        let targets = find_targets(&texts, settings).map_err(explain)?;
        refuse_idle_settings(&targets, condition.unwrap_or_default())?;
        let questions = targets
            .into_iter()
            .zip(groups)
            .map(|(target, group)| Self::new(target, words::arguments(&group[1..])?, condition));
        let questions = questions.collect::<Result<Vec<_>, _>>()?;
        if questions.iter().map(Self::size).fold(0, usize::saturating_add) > values::MOST_CELLS {
            return Err(values::too_many_cells());
        }
        Ok(questions)
    }

    fn new(
        target: Target,
        mut given: Vec<Setting>,
        condition: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let (params, mut axes) = (&target.signature().params, Vec::new());
        for setting in given.iter_mut().filter(|setting| values::is_several(&setting.value)) {
            // An unknown name is left for the language to refuse, with its suggestion.
            let Some(param) =
                params.iter().position(|it| it.name == setting.name && it.items.is_none())
            else {
                continue;
            };
            let values = values::read(&target, param, &setting.value)?;
            setting.value = target.program.show(params[param].kind, values[0]);
            axes.push(Axis { param, values });
        }
        let args = target.arguments(&given)?;
        let condition = condition.map(|text| condition::read(&target, text)).transpose()?;
        Ok(Self { target, args, axes, condition })
    }

    /// How many sets of arguments it has.
    pub(super) fn size(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul)
    }

    /// Every set of arguments, with the last axis changing fastest.
    pub(super) fn cells(&self) -> impl Iterator<Item = Vec<i64>> {
        (0..self.size()).map(|mut rest| {
            let mut args = self.args.clone();
            for Axis { param, values } in self.axes.iter().rev() {
                args[*param] = values[rest % values.len()];
                rest /= values.len();
            }
            args
        })
    }

    /// A parameter's name.
    pub(super) fn name(&self, param: usize) -> &str {
        &self.target.signature().params[param].name
    }

    /// A parameter's value, as it is typed.
    pub(super) fn show(&self, param: usize, value: i64) -> String {
        self.target.program.show_argument(&self.target.signature().params[param], value, &self.args)
    }

    /// The target, and the arguments that do not vary.
    fn caption(&self) -> String {
        self.target.partial_call(&self.args, |param| self.axes.iter().all(|it| it.param != param))
    }

    pub(super) fn solve(
        &self,
        args: Vec<i64>,
        options: &SolveOptions,
    ) -> Result<Solved<'_>, Diagnostic> {
        let odds = self.target.program.solve(self.target.roll, &args, options)?;
        let chance = self.condition.as_ref().map(|(_, it)| odds.chance(it)).transpose()?;
        Ok(Solved { question: self, args, answer: Answer::Solved(odds), chance })
    }
}

/// Each setting goes to the targets that have such a const. One that none has goes to them all,
/// to be refused.
fn find_targets(texts: &[&str], settings: &[Setting]) -> Result<Vec<Target>, Diagnostic> {
    if let [text] = texts {
        return Ok(vec![Target::find(text, settings)?]);
    }
    let plain = texts.iter().map(|text| Target::find(text, &[])).collect::<Result<Vec<_>, _>>()?;
    let has = |target: &Target, setting: &Setting| {
        target.program.consts().iter().any(|item| item.name == setting.name)
    };
    let has_files = plain.iter().any(|target| !target.is_expression);
    let targets = plain.iter().map(|target| {
        let takes_strays = !(has_files && target.is_expression);
        let is_stray = |setting| !plain.iter().any(|other| has(other, setting));
        let own = settings.iter().filter(|&it| has(target, it) || takes_strays && is_stray(it));
        target.with_settings(&own.cloned().collect::<Vec<_>>())
    });
    targets.collect()
}

/// The letter that stands for a target among several.
pub(super) fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

/// A line for each target, lettered if there are several.
pub(super) fn captions<'a>(questions: impl IntoIterator<Item = &'a Question>) -> Vec<String> {
    let mut captions: Vec<String> = questions.into_iter().map(Question::caption).collect();
    if captions.len() > 1 {
        for (index, caption) in captions.iter_mut().enumerate() {
            *caption = format!("{}: {caption}", letter(index));
        }
    }
    captions
}

/// Says what each target is, and how it was read.
pub(super) fn write_captions(out: Out, questions: &[&Question]) -> io::Result<()> {
    let indent = if questions.len() > 1 { "   " } else { "" };
    for (caption, question) in captions(questions.iter().copied()).iter().zip(questions) {
        paragraph(out, "", caption)?;
        paragraph(out, indent, &answer::text::meaning(&question.target))?;
    }
    Ok(())
}

/// What each field of each target is compared with: fields of one name go together, and where no
/// name is common to all, so do the targets' first fields.
pub(super) fn field_groups(questions: &[&Question]) -> Vec<Vec<String>> {
    let names = |Question { target, .. }: &&Question| {
        target.fields().iter().map(|field| target.label(field).to_owned()).collect()
    };
    let mut all: Vec<Vec<String>> = questions.iter().map(names).collect();
    if !all[0].iter().any(|name| all.iter().all(|names| names.contains(name))) {
        let firsts = all.iter().map(|names| &names[0]).filter(|name| *name != RESULT);
        let firsts = firsts.unique().join(" / ");
        all.iter_mut().for_each(|names| names[0] = firsts.clone());
    }
    all
}

/// The names of a truth's or an enum's values, and none for a number.
pub(super) fn choices(target: &Target, kind: Kind) -> Vec<String> {
    match kind {
        Kind::Number | Kind::Length => Vec::new(),
        Kind::Truth => vec!["false".to_owned(), "true".to_owned()],
        Kind::Enum(id) => target.program.enumeration(id).values.clone(),
    }
}

/// One target solved with one set of arguments.
pub(super) struct Solved<'a> {
    pub(super) question: &'a Question,
    pub(super) args: Vec<i64>,
    pub(super) answer: Answer,
    /// The chance of the question's condition.
    pub(super) chance: Option<Chance>,
}

impl Solved<'_> {
    pub(super) fn target(&self) -> &Target {
        &self.question.target
    }

    pub(super) fn play(&self) -> &[PlayTable] {
        self.answer.solved().map_or(&[], |odds| odds.play())
    }

    pub(super) fn json(&self) -> Report<'_> {
        let chance = self.question.condition.iter().zip(&self.chance).map(|((text, _), chance)| {
            let weight = object(chance.weight().map(|weight| ("weight", weight)));
            ("chance", merged([json!({ "condition": text, "p": chance.probability() }), weight]))
        });
        let question = question_json(self.target(), &self.args);
        let play =
            Some(self.play()).filter(|play| !play.is_empty()).map(|play| ("play", json!(play)));
        Report::new(question, self.target(), &self.answer, object(chance.chain(play)))
    }

    pub(super) fn chance_sentence(&self) -> Option<String> {
        let ((text, _), chance) = (self.question.condition.as_ref()?, self.chance.as_ref()?);
        let p = chance.probability();
        let exactly = chance.fraction().map(|fraction| match answer::text::readable(&fraction) {
            Some(fraction) => format!(" (exactly {fraction})"),
            None => " (`--format json` gives it exactly)".to_owned(),
        });
        // A percentage says little about a long shot.
        let one_in = match p {
            1e-15..0.01 => {
                format!(", or about 1 in {}", indicatif::HumanCount((1.0 / p).round() as u64))
            }
            _ => String::new(),
        };
        Some(format!(
            "The chance that {text} is {}{}{one_in}.",
            percent(p),
            exactly.unwrap_or_default()
        ))
    }
}
