//! Works out which roll the TARGET of a command line means.

use std::collections::BTreeSet;
use std::path::Path;

use sandtable_dice::{Field, Part, Program, RollId, Setting, Shape, Signature};
use sandtable_text::typography::{is_name_part, unquoted};
use sandtable_text::{Diagnostic, Source, closest};

use crate::library::{self, BuiltIn, RULES_FILE, is_dice_file};
use crate::output::remark;
use crate::paths::as_saved;
use crate::scenario::warn_of_namesake;

/// What a condition calls a result that is a single value.
pub(crate) const RESULT: &str = "result";

/// The roll that every shooting system has, and that its bare name means.
const USUAL_ROLL: &str = "shoot";

/// An action has odds only in a position.
const ACTION_ODDS: &str = "an action's odds depend on who stands where, so they are shown at the \
                           table, before you confirm it: run `sandtable serve`";

/// A roll, and the program that it is in.
pub(crate) struct Target {
    /// The expression as typed, or the roll's full name, such as `team_fire.shoot`.
    pub(crate) name: String,
    pub(crate) program: Program,
    pub(crate) roll: RollId,
    pub(crate) is_expression: bool,
    pub(crate) settings: Vec<Setting>,
}

/// A file that a target names, and the roll in it, if it names one.
struct Address<'a> {
    source: Source,
    /// What a roll's name is put after to make a target, such as `alamo.` or `x.dice:`.
    prefix: String,
    roll: Option<&'a str>,
}

impl Target {
    pub(crate) fn find(text: &str, settings: &[Setting]) -> Result<Self, Diagnostic> {
        let text = unquoted(text);
        let Some(Address { source, prefix, roll }) = address(text)? else {
            let (program, roll) = Program::expression(text).map_err(|it| not_found(text, it))?;
            let name = text.to_owned();
            return Self { name, program, roll, is_expression: true, settings: Vec::new() }
                .with_settings(settings);
        };
        let program = Program::compile(&source, settings)?;
        let is_game = !source.used().is_empty();
        let is_named = roll.is_some();
        let roll = choose_roll(&program, &prefix, roll)
            .map_err(|error| if is_game { error.help(ACTION_ODDS) } else { error })?;
        if is_game && !is_named {
            remark(format!("note: this is one roll of the game; {ACTION_ODDS}"));
        }
        let name = format!("{prefix}{}", program.signature(roll).name);
        Ok(Self { name, program, roll, is_expression: false, settings: settings.to_vec() })
    }

    /// The same roll with these settings in place of any that it had.
    pub(crate) fn with_settings(&self, settings: &[Setting]) -> Result<Self, Diagnostic> {
        let program = match (self.is_expression, settings.first()) {
            (false, _) => Program::compile(self.program.source(), settings)?,
            (true, None) => self.program.clone(),
            (true, Some(Setting { name, .. })) => {
                return Err(Diagnostic::new(format!("an expression has no const `{name}` to set"))
                    .help("`--set` changes a const of a .dice file or of a built-in roll"));
            }
        };
        Ok(Self { name: self.name.clone(), program, settings: settings.to_vec(), ..*self })
    }

    pub(crate) fn signature(&self) -> &Signature {
        self.program.signature(self.roll)
    }

    pub(crate) fn arguments(&self, given: &[Setting]) -> Result<Vec<i64>, Diagnostic> {
        if let (true, Some(first)) = (self.is_expression, given.first()) {
            return Err(Diagnostic::new(format!("an expression takes no `{first}`"))
                .help("write the value into the expression, or make it a roll in a .dice file"));
        }
        self.program.arguments(self.roll, given)
    }

    /// The roll's name, every argument and any settings, as they would be typed.
    pub(crate) fn call(&self, args: &[i64]) -> String {
        self.partial_call(args, |_| true)
    }

    /// The same with only some arguments, chosen by the numbers of their parameters.
    pub(crate) fn partial_call(&self, args: &[i64], is_shown: impl Fn(usize) -> bool) -> String {
        let params = self.signature().params.iter().enumerate().filter(|it| is_shown(it.0));
        let args = params.map(|(at, param)| {
            let word =
                format!("{}={}", param.name, self.program.show_argument(param, args[at], args));
            if word.contains(['[', '(']) { format!(" \"{word}\"") } else { format!(" {word}") }
        });
        let settings = self.settings.iter().map(|setting| format!(" --set {setting}"));
        self.name.clone() + &args.chain(settings).collect::<String>()
    }

    /// What people read for a field. It is also what a condition calls it.
    pub(crate) fn label<'a>(&self, field: &'a Field) -> &'a str {
        if self.gives_record() { &field.name } else { RESULT }
    }

    pub(crate) fn gives_record(&self) -> bool {
        matches!(self.signature().result, Shape::Record(_))
    }

    /// The fields of the result.
    pub(crate) fn fields(&self) -> Vec<Field> {
        self.signature().result.fields()
    }
}

/// Refuses a setting that no target draws on, and that the `condition` on them does not either.
pub(crate) fn refuse_idle_settings(targets: &[Target], condition: &str) -> Result<(), Diagnostic> {
    let words = Vec::from_iter(condition.split(|letter| !is_name_part(letter)));
    let mut read = BTreeSet::new();
    for Target { program, roll, .. } in targets {
        let consts = program.consts().iter().zip((0..).map(Part::Const));
        let named = consts.clone().filter(|(item, _)| words.contains(&&*item.name)).map(|it| it.1);
        let mut parts = BTreeSet::from_iter(named.chain([Part::Roll(*roll)]));
        parts.extend(program.drawn_on_by(parts.clone()));
        read.extend(consts.filter(|(_, part)| parts.contains(part)).map(|(item, _)| &item.name));
    }
    let mut settings =
        targets.iter().flat_map(|target| target.settings.iter().map(move |it| (target, it)));
    let Some((target, setting)) = settings.find(|(_, it)| !read.contains(&it.name)) else {
        return Ok(());
    };
    let (roll, name) = (&target.name, &setting.name);
    let error = Diagnostic::new(format!(
        "`{roll}` never uses `{name}`, so setting it would change nothing"
    ));
    Err(error
        .help(format!("leave out `--set {setting}`"))
        .suggest(name, read.iter().map(|it| &***it)))
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(is_name_part)
}

/// Gives `None` for text that can only be an expression.
fn address(text: &str) -> Result<Option<Address<'_>>, Diagnostic> {
    // A game's roll may be one of a system that it uses, as in `broadside.shoot`.
    let is_roll_name = |name: &str| name.split('.').all(is_name) && !is_dice_file(Path::new(name));
    let (file, roll) = match text.rsplit_once(':') {
        Some((file, roll)) if is_roll_name(roll) => (file, Some(roll)),
        _ => (text, None),
    };
    let (path, prefix) = (&as_saved(Path::new(file)), format!("{file}:"));
    if is_dice_file(path) {
        return Ok(Some(Address { source: library::read_dice(path)?, prefix, roll }));
    }
    let after_a_built_in =
        text.split_once('.').filter(|it| BuiltIn::find(it.0).is_some() && is_roll_name(it.1));
    let (name, built_in_roll) =
        after_a_built_in.map_or((file, roll), |(name, roll)| (name, Some(roll)));
    if let Some(item) = BuiltIn::find(name) {
        warn_of_namesake(name);
        let prefix = format!("{name}.");
        let roll = built_in_roll.or((!item.is_scenario()).then_some(USUAL_ROLL));
        return Ok(Some(Address { source: item.dice()?, prefix, roll }));
    }
    // A file that happens to be called `2d6` must not change what `2d6` means.
    if path.exists() && Program::expression(text).is_err() {
        let path = if path.is_dir() { &path.join(RULES_FILE) } else { path };
        return Ok(Some(Address { source: library::read_dice(path)?, prefix, roll }));
    }
    Ok(None)
}

fn choose_roll(program: &Program, prefix: &str, name: Option<&str>) -> Result<RollId, Diagnostic> {
    let file = program.source().name();
    let names: Vec<&str> = program.rolls().map(|id| &*program.signature(id).name).collect();
    match (name, &names[..]) {
        (_, []) => Err(Diagnostic::new(format!("{file} has no roll in it"))
            .help("write one, such as `roll main() { return 2d6 }`")),
        (Some(name), _) => program.roll(name).ok_or_else(|| {
            Diagnostic::new(format!("{file} has no roll called `{name}`"))
                .suggest(name, names.clone())
        }),
        (None, [first, rest @ ..]) => {
            program.roll(if rest.is_empty() { first } else { "main" }).ok_or_else(|| {
                let error = Diagnostic::new(format!("{file} has more than one roll"));
                error.help(format!("name one, as in `{prefix}{first}`")).suggest("", names.clone())
            })
        }
    }
}

/// Text that failed as an expression may have been meant for a built-in roll.
fn not_found(text: &str, error: Diagnostic) -> Diagnostic {
    let parts = text.split_once(['.', '(']);
    let (name, roll) = parts.map_or((text, None), |(name, roll)| (name, Some(roll)));
    if BuiltIn::find(name).is_some() {
        return Diagnostic::new(format!("`{text}` is not the name of a roll"))
            .help("arguments follow the name as separate words, each `name=value`")
            .help(format!("`sandtable list {name}` shows the rolls and their parameters"));
    }
    if !is_name(name) || !roll.is_none_or(is_name) {
        return error;
    }
    let unknown = Diagnostic::new(format!("there is nothing built in called `{name}`"));
    if let Some(near) = closest(name, BuiltIn::names()) {
        return unknown.help(format!("did you mean `{}`?", text.replacen(name, near, 1)));
    }
    if let Some(roll) = roll.filter(|_| Path::new(name).is_dir()) {
        return unknown.help(format!("for a roll in your folder, write `{name}:{roll}`"));
    }
    let has_roll = |item: &BuiltIn| {
        let program = item.dice().and_then(|source| Program::compile(&source, &[]));
        program.is_ok_and(|program| program.roll(text).is_some())
    };
    match BuiltIn::all().into_iter().find(has_roll) {
        Some(item) => unknown.help(format!("did you mean `{}.{text}`?", item.name())),
        None => error.help("`sandtable list` shows the rolls that are built in"),
    }
}
