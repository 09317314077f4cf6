//! A checked file.

use rustc_hash::FxHashMap;
use sandtable_text::typography;

use crate::argument::write_lots;
use crate::choice::Strategies;
use crate::code::Code;
use crate::fault::out_of_range;
use crate::{
    Const, Diagnostic, Enum, EnumId, Kind, Param, Part, RollId, Setting, Signature, Source, check,
    pasted, syntax,
};

/// A `.dice` file, checked and with its consts folded, ready to be thrown or solved.
///
/// A [`RollId`] or [`EnumId`] belongs to the text that it came from, under any settings. Using one
/// with another text is a bug, and may panic.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) source: Source,
    pub(crate) code: Code,
    pub(crate) enums: Vec<Enum>,
    pub(crate) consts: Vec<Const>,
    pub(crate) signatures: Vec<Signature>,
    /// What each const and roll draws on directly.
    pub(crate) uses: FxHashMap<Part, Vec<Part>>,
    pub(crate) strategies: Strategies,
    pub(crate) lengths: &'static [&'static str],
}

impl Program {
    /// Its text, with the values in force written into the consts that these settings name.
    pub fn text_with(&self, settings: &[Setting]) -> String {
        let is_set = |constant: &&Const| settings.iter().any(|it| it.name == constant.name);
        let mut set = Vec::from_iter(self.consts().iter().filter(is_set));
        set.sort_by_key(|constant| constant.value_span.start);
        let (mut text, mut added) = (self.source().text().to_owned(), String::new());
        for Const { name, kind, value, value_span, .. } in set.into_iter().rev() {
            let value = self.show(*kind, *value) + if *kind == Kind::Length { "\"" } else { "" };
            match self.source.used_at(value_span.start) {
                Some(_) => added.insert_str(0, &format!("\nconst {name} = {value}\n")),
                None => text.replace_range(value_span.clone(), &value),
            }
        }
        text + &added
    }

    /// Checks a file. Each setting replaces a const; of two with one name, the later wins.
    pub fn compile(source: &Source, settings: &[Setting]) -> Result<Program, Diagnostic> {
        Self::compile_with_lengths(source, settings, &[])
    }

    /// The same, where the consts with these names are lengths even if they are written as bare numbers.
    pub fn compile_with_lengths(
        source: &Source,
        settings: &[Setting],
        lengths: &'static [&'static str],
    ) -> Result<Program, Diagnostic> {
        let files = syntax::parse_file(source).map_err(pasted::advised)?;
        check::check_file(source, &files, settings, lengths).map_err(pasted::advised)
    }

    /// Its file again, with these settings in place of any that it has.
    pub fn with_settings(&self, settings: &[Setting]) -> Result<Program, Diagnostic> {
        Self::compile_with_lengths(&self.source, settings, self.lengths)
    }

    pub(crate) fn checked(source: &Source, settings: &[Setting]) -> Result<Program, Diagnostic> {
        check::check_file(source, &syntax::parse_file(source)?, settings, &[])
    }

    /// Checks an expression such as `4d6kh3`, as a program with one roll, called `result`. It may be
    /// in another tool's notation, where that has one meaning.
    pub fn expression(text: &str) -> Result<(Program, RollId), Diagnostic> {
        let read = |text: &str| {
            let source = Source::new("expression", text);
            let expr = syntax::parse_expression(&source, &[])?;
            Ok((check::check_expression(&source, &expr)?, RollId(0)))
        };
        read(text).or_else(|refusal| pasted::expression(text, refusal, read).map(|it| it.0))
    }

    /// The text that it was made from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Its consts, in the order written.
    pub fn consts(&self) -> &[Const] {
        &self.consts
    }

    /// Its enums, in the order written.
    pub fn enumerations(&self) -> &[Enum] {
        &self.enums
    }

    /// Finds an enum by name.
    pub fn enum_named(&self, name: &str) -> Option<EnumId> {
        self.enums.iter().position(|it| it.name == name).map(|index| EnumId(index as u32))
    }

    /// One of its enums.
    pub fn enumeration(&self, id: EnumId) -> &Enum {
        &self.enums[id.0 as usize]
    }

    /// Its rolls, in the order written. Those made from the dice in a game's rules are left out.
    pub fn rolls(&self) -> impl Iterator<Item = RollId> + use<> {
        let inline = self.source.used().iter().find(|used| used.key == syntax::INLINE_DICE);
        let end = inline.map_or(usize::MAX, |used| used.span.range().start);
        (0..self.signatures.partition_point(|roll| roll.span.start < end) as u32).map(RollId)
    }

    /// Finds a roll by name.
    pub fn roll(&self, name: &str) -> Option<RollId> {
        let name = typography::tidy(name);
        self.signatures.iter().position(|roll| roll.name == name).map(|index| RollId(index as u32))
    }

    /// What a roll takes and gives.
    pub fn signature(&self, id: RollId) -> &Signature {
        &self.signatures[id.index()]
    }

    /// Writes a value as the language does.
    pub fn show(&self, kind: Kind, value: i64) -> String {
        let name = |id| self.enumeration(id).values.get(usize::try_from(value).ok()?).cloned();
        match kind {
            Kind::Number => value.to_string(),
            Kind::Length => sandtable_text::words::inches(value),
            Kind::Truth => (value != 0).to_string(),
            Kind::Enum(id) => name(id).unwrap_or_else(|| value.to_string()),
        }
    }

    /// Reads a roll's arguments from `name=value` text, filling in defaults.
    pub fn arguments(&self, id: RollId, given: &[Setting]) -> Result<Vec<i64>, Diagnostic> {
        let Signature { name: roll, params, span, .. } = self.signature(id);
        let names = || params.iter().map(|param| param.name.as_str());
        let (mut values, mut lists) = (vec![None; params.len()], Vec::new());
        for setting in given {
            let name = &setting.name;
            let Some(index) = names().position(|param| param == name) else {
                let error = Diagnostic::new(format!("`{roll}` has no parameter called `{name}`"))
                    .at(&self.source, span.clone());
                return Err(if self.consts.iter().any(|item| item.name == *name) {
                    error.help(format!("`{name}` is a const; change it with `--set {setting}`"))
                } else {
                    error.suggest(name, names())
                });
            };
            let at_param = |error: Diagnostic| error.at(&self.source, params[index].span.clone());
            let value = match params[index].items {
                Some(_) => {
                    lists.push((index, check::read_lots(self, &params[index], &setting.value)?));
                    0
                }
                None => setting.read(params[index].kind, &self.enums).map_err(at_param)?,
            };
            if values[index].replace(value).is_some() {
                return Err(at_param(Diagnostic::new(format!("`{name}` is given twice"))));
            }
        }
        let args = params.iter().zip(values).map(|(param, value)| {
            value.or(param.default).ok_or_else(|| {
                let example = self.example(param);
                Diagnostic::new(format!("`{roll}` needs a value for `{}`", param.name))
                    .at(&self.source, param.span.clone())
                    .help(format!("give one, as in `{}={example}`", param.name))
            })
        });
        let mut args = args.collect::<Result<Vec<_>, _>>()?;
        lists.sort_by_key(|list| list.0);
        lists.iter().for_each(|(index, lots)| write_lots(&mut args, *index, lots));
        self.check_arguments(id, &args)?;
        Ok(args)
    }

    /// An argument that a parameter would take, as it is typed.
    pub fn example(&self, param: &Param) -> String {
        let value = if param.admits(1) && param.items.is_some() { 1 } else { param.bounds.0 };
        match &param.items {
            None => self.show(param.kind, value),
            Some(items) if items.is_pool => "3d6+d8".to_owned(),
            Some(_) => format!("[{0},{0}]", self.show(param.kind, value)),
        }
    }

    #[inline]
    pub(crate) fn check_arguments(&self, id: RollId, args: &[i64]) -> Result<(), Diagnostic> {
        let Signature { name, params, span, .. } = self.signature(id);
        let has_lists = !self.code.rolls[id.index()].lists.is_empty();
        if args.len() < params.len() || args.len() > params.len() && !has_lists {
            let message = format!("`{name}` takes {} arguments, not {}", params.len(), args.len());
            return Err(Diagnostic::new(message).at(&self.source, span.clone()));
        }
        for (param, &arg) in params.iter().zip(args).filter(|it| it.0.items.is_some()) {
            param.lots(arg, args).map_err(|error| error.at(&self.source, param.span.clone()))?;
        }
        let mut numbers = params.iter().zip(args).filter(|it| it.0.items.is_none());
        match numbers.find(|&(param, &value)| !param.admits(value)) {
            None => Ok(()),
            Some((param, &value)) => {
                Err(out_of_range(&param.name, value, param.bounds)
                    .at(&self.source, param.span.clone()))
            }
        }
    }
}
