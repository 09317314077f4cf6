//! Scenarios, rules and errors in the protocol's terms.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use sandtable_dice::{Field, Kind, Program, Shape, Signature};
use sandtable_engine::scene::{Look, Symbol};
use sandtable_engine::sheet::Comparison;
use sandtable_engine::{Scenario, Setup, Sort, Viewer};
use sandtable_text::Diagnostic;

use crate::ScenarioTexts;
use crate::protocol::{
    Dial, FieldInfo, FileKind, Problem, RollInfo, Rules, ScenarioDetail, ScenarioInfo, Span, Values,
};

pub(crate) fn detail(name: &str, loaded: &Scenario) -> Result<ScenarioDetail, Diagnostic> {
    let scene = loaded.start(Setup::playtest(0, 0))?.scene(Viewer::Spectator);
    Ok(ScenarioDetail { info: scenario(name, loaded), scene, ruler: loaded.has_ruler() })
}

pub(crate) fn scenario(name: &str, scenario: &Scenario) -> ScenarioInfo {
    let mut rules = rules(scenario.comparison());
    // A setting that the game never uses would be refused.
    let unused = scenario.unused().iter().filter(|it| it.sort == Sort::Const);
    let unused = BTreeSet::from_iter(unused.map(|it| &it.name));
    rules.settings.retain(|dial| !unused.contains(&dial.name));
    for dial in &mut rules.settings {
        let usual = dial.name.replace('_', " ");
        dial.label = Some(scenario.phrase(&usual)).filter(|it| *it != usual);
    }
    let symbols = Symbol::ALL.iter().map(|it| it.look().name);
    let usual = symbols.chain(Look::ALL.iter().map(|it| it.look().name)).map(str::to_owned);
    let usual = usual.chain(rules.rolls.iter().map(|it| it.name.replace('_', " ")));
    let labels = usual.map(|it| (it.clone(), scenario.phrase(&it))).filter(|it| it.0 != it.1);
    let labels = Some(BTreeMap::from_iter(labels)).filter(|it| !it.is_empty());
    ScenarioInfo {
        name: name.to_owned(),
        title: scenario.title().to_owned(),
        summary: scenario.summary().to_owned(),
        credit: scenario.credit().to_owned(),
        about: scenario.about().clone(),
        backdrop: scenario.backdrop().clone(),
        rules,
        real_dice: scenario.wants_real_dice(),
        labels,
        measure: Some(scenario.measure()).filter(|it| !it.is_plain()),
    }
}

pub(crate) fn rules(rules: &Comparison) -> Rules {
    let program = rules.program();
    let settings = rules.settings().map(|item| Dial {
        label: None,
        name: item.name,
        doc: item.doc,
        mark: item.mark,
        values: values(program, item.kind, item.bounds),
        value: Some(program.show(item.kind, item.value)),
    });
    let mut ruler = Ruler::along(program.source().text());
    let rolls = rules.rolls().map(|signature| roll(program, &signature, &mut ruler));
    Rules { settings: settings.collect(), rolls: rolls.collect() }
}

fn roll(program: &Program, signature: &Signature, ruler: &mut Ruler) -> RollInfo {
    let parameters = signature.params.iter().map(|param| Dial {
        label: None,
        name: param.name.clone(),
        doc: param.doc.clone(),
        mark: param.mark,
        values: match param.items {
            Some(_) => Values::Items { example: program.example(param) },
            None => values(program, param.kind, Some(param.bounds)),
        },
        value: param.default.map(|value| program.show_argument(param, value, &[])),
    });
    let field = |Field { name, kind }| FieldInfo { name, values: values(program, kind, None) };
    RollInfo {
        name: signature.name.clone(),
        doc: signature.doc.clone(),
        mark: signature.mark,
        parameters: parameters.collect(),
        record: matches!(signature.result, Shape::Record(_)),
        fields: signature.result.fields().into_iter().map(field).collect(),
        span: ruler.span(signature.span.clone()),
    }
}

fn values(program: &Program, kind: Kind, bounds: Option<(i64, i64)>) -> Values {
    let bounds = bounds.filter(|&it| it != (i64::MIN, i64::MAX));
    match kind {
        Kind::Number => Values::Number { bounds },
        Kind::Length => Values::Length {
            bounds: bounds.map(|(low, high)| (low as f64 / 1000.0, high as f64 / 1000.0)),
        },
        Kind::Truth => Values::Truth,
        Kind::Enum(id) => Values::Enum { choices: program.enumeration(id).values.clone() },
    }
}

/// The error has a span only if it lies in `sent`.
pub(crate) fn problem(error: &Diagnostic, sent: Option<&str>) -> Problem {
    let place = error.place().filter(|(source, _)| Some(source.text()) == sent);
    Problem {
        message: error.message().to_owned(),
        help: error.advice().to_vec(),
        span: place.map(|(source, bytes)| Ruler::along(source.text()).span(bytes)),
        file: None,
        report: error.to_string(),
        over_budget: error.is_over_budget(),
    }
}

/// The error has a span, and a file, only if it lies in one of `texts`.
pub(crate) fn problem_in(error: &Diagnostic, texts: &ScenarioTexts) -> Problem {
    let files = [(FileKind::Rules, &texts.rules), (FileKind::Scenario, &texts.scenario)];
    let place = error.place().map(|(source, _)| source.text());
    let found = files.into_iter().find(|(_, source)| Some(source.text()) == place);
    Problem { file: found.map(|it| it.0), ..problem(error, found.map(|it| it.1.text())) }
}

/// Turns byte offsets into UTF-16 ones, in one pass if they are asked for in order.
struct Ruler<'a> {
    text: &'a str,
    bytes: usize,
    units: usize,
}

impl<'a> Ruler<'a> {
    fn along(text: &'a str) -> Self {
        Self { text, bytes: 0, units: 0 }
    }

    fn span(&mut self, bytes: Range<usize>) -> Span {
        Span { from: self.units_at(bytes.start), to: self.units_at(bytes.end) }
    }

    fn units_at(&mut self, byte: usize) -> usize {
        if byte < self.bytes {
            *self = Self::along(self.text);
        }
        if let Some(passed) = self.text.get(self.bytes..byte) {
            (self.bytes, self.units) = (byte, self.units + passed.encode_utf16().count());
        }
        self.units
    }
}
