//! One table of scenario.toml, whose keys are partly the rules' own fields.

use std::collections::BTreeMap;

use sandtable_engine::{At, Inches, ScenarioFile, Spanned};
use sandtable_text::Diagnostic;
use serde::de::DeserializeOwned;
use toml::Value;

use crate::code::{Class, Rules};
use crate::kinds::{Field, Stated, Ty, mils, pack};
use crate::table::Values;

pub(super) type Keys = BTreeMap<Spanned<String>, Spanned<Value>>;

pub(super) struct Reader<'a> {
    pub(super) file: &'a ScenarioFile,
    pub(super) rules: &'a Rules,
    pub(super) sides: Vec<String>,
    pub(super) troops: Vec<String>,
    /// The key and the kind of each profile.
    pub(super) profiles: Vec<(String, usize)>,
    pub(super) named: super::Named,
}

pub(super) struct Entry<'a> {
    pub(super) keys: &'a Keys,
    pub(super) span: std::ops::Range<usize>,
}

impl Reader<'_> {
    pub(super) fn get<T: DeserializeOwned>(
        &self,
        entry: &Entry,
        key: &str,
    ) -> Result<Option<Spanned<T>>, Diagnostic> {
        let Some(value) = entry.keys.get(key) else { return Ok(None) };
        let read =
            value.get_ref().clone().try_into().map(|it| Some(Spanned::new(value.span(), it)));
        read.map_err(|error| self.file.blame(value.span(), error.message()))
    }

    pub(super) fn plain<T: DeserializeOwned>(
        &self,
        entry: &Entry,
        key: &str,
    ) -> Result<Option<T>, Diagnostic> {
        Ok(self.get(entry, key)?.map(Spanned::into_inner))
    }

    /// A misspelt key is looked for first, or it would be reported as a key that is missing.
    pub(super) fn refuse_strange_keys(
        &self,
        entry: &Entry,
        class: Class,
        own: &[&str],
    ) -> Result<(), Diagnostic> {
        entry.keys.keys().try_for_each(|key| {
            let fields =
                self.rules.fields_of(class).map(|it| &*it.name).filter(|it| !own.contains(it));

            self.file.find("key", key, fields.chain(own.iter().copied())).map(drop)
        })
    }

    /// The values of the fields that an entry gives. Its other keys must be among `own`.
    pub(super) fn values(
        &mut self,
        entry: &Entry,
        class: Class,
        kind: usize,
        own: &[&str],
    ) -> Result<Values, Diagnostic> {
        let rules = self.rules;
        let fields = rules.fields.iter().enumerate();
        let fields = Vec::from_iter(fields.filter(|(_, it)| {
            it.class == class && it.declared(kind).is_some() && !own.contains(&&*it.name)
        }));
        let mut values = Values::new();
        for (key, value) in
            entry.keys.iter().filter(|(key, _)| !own.contains(&key.get_ref().as_str()))
        {
            let known = fields.iter().map(|(_, field)| &*field.name).chain(own.iter().copied());
            let Some(&(index, field)) = fields.get(self.file.find("key", key, known)?) else {
                continue;
            };
            if class == Class::Area && crate::check::FIXED_TERRAIN.contains(&&*field.name) {
                let error = self
                    .file
                    .blame(key.span(), format!("`{key}` is the same for all terrain of a kind"));
                return Err(error.help("declare another kind of `terrain` in rules.dice"));
            }
            values.push((index, self.stated(value, field, kind)?));
        }
        Ok(values)
    }

    fn stated(
        &mut self,
        value: &Spanned<Value>,
        field: &Field,
        kind: usize,
    ) -> Result<Stated, Diagnostic> {
        let stated = match (value.get_ref(), &field.ty) {
            (Value::Array(items), Ty::List(ty)) => {
                let items = items
                    .iter()
                    .map(|item| self.one(&Spanned::new(value.span(), item.clone()), ty));
                Stated::List(items.collect::<Result<_, _>>()?)
            }
            (_, Ty::List(_)) => {
                return Err(self.file.blame(
                    value.span(),
                    format!("`{}` is a list, in square brackets", field.name),
                ));
            }
            (_, ty) => Stated::One(self.one(value, ty)?),
        };
        match (&stated, field.bounds(kind)) {
            (Stated::One(found), Some((low, high))) if !(low..=high).contains(found) => {
                let [low, high] =
                    [low, high].map(|end| self.rules.plain(end, &field.ty).unwrap_or_default());
                Err(self
                    .file
                    .blame(value.span(), format!("`{}` must be from {low} to {high}", field.name)))
            }
            _ => Ok(stated),
        }
    }

    /// The name of a const that is of an enum stands for the name of its value.
    pub(super) fn word_of(&mut self, word: Spanned<String>) -> Spanned<String> {
        let program = &self.rules.program;
        let is_meant = |it: &sandtable_dice::Const| {
            it.name == *word.get_ref() && matches!(it.kind, sandtable_dice::Kind::Enum(_))
        };
        let Some(index) = program.consts().iter().position(is_meant) else { return word };
        self.named.consts.push(index);
        Spanned::new(
            word.span(),
            program.show(program.consts()[index].kind, program.consts()[index].value),
        )
    }

    /// Wherever a number or a truth belongs, the name of a const may stand for it.
    pub(super) fn one(&mut self, value: &Spanned<Value>, ty: &Ty) -> Result<i64, Diagnostic> {
        let (file, program) = (self.file, &self.rules.program);
        let blame = |wanted: &str| file.blame(value.span(), format!("{wanted} is wanted here"));
        let word = value.get_ref().as_str().map(|word| Spanned::new(value.span(), word.to_owned()));
        let is_no_key =
            |word: &Spanned<String>| self.profiles.iter().all(|it| it.0 != *word.get_ref());
        let word = match word {
            Some(word) if matches!(ty, Ty::Profile(_)) && is_no_key(&word) => {
                Some(self.word_of(word))
            }
            word => word,
        };
        let among = |what: &str, known: &[String]| {
            let word = word.as_ref().ok_or_else(|| blame("a name in quotes"))?;
            file.find(what, word, known.iter().map(String::as_str)).map(|at| at as i64)
        };
        let name = word.as_ref().map(|it| it.get_ref().trim());
        let is_an_amount = ty.is_number() || *ty == Ty::Length;
        let is_meant = |it: &sandtable_dice::Const| {
            Some(&*it.name) == name && (is_an_amount || crate::check::of_kind(it.kind) == *ty)
        };
        if let Some(index) = program.consts().iter().position(is_meant) {
            self.named.consts.push(index);
            let item = &program.consts()[index];
            return match (crate::check::of_kind(item.kind), ty) {
                (Ty::Number, Ty::Length) => Ok(item.value.saturating_mul(1000)),
                (Ty::Number, Ty::Facing | Ty::Die) => Ok(item.value),
                (found, _) if found == *ty => Ok(item.value),
                _ => Err(blame("a const of another type")),
            };
        }
        let width = |class: Class| self.rules.widths[class as usize] as i64;
        let profile_row = |nth: usize| width(Class::Table) + nth as i64 * width(Class::Profile);
        match (ty, value.get_ref()) {
            (Ty::Number | Ty::Die, Value::Integer(number)) => Ok(*number),
            (Ty::Number | Ty::Die, _) if let Some(Ok(number)) = name.map(str::parse) => Ok(number),
            (Ty::Number | Ty::Length, _)
                if name.is_some_and(|it| it.starts_with(char::is_alphabetic)) =>
            {
                let consts = Vec::from_iter(program.consts().iter().map(|it| it.name.clone()));
                among("const in rules.dice", &consts).and(Err(blame("a number")))
            }
            (Ty::Facing, Value::Integer(degrees)) => Ok(degrees.rem_euclid(360)),
            (Ty::Number | Ty::Die | Ty::Facing, _) => {
                Err(blame("a whole number, or the name of a const,"))
            }
            (Ty::Truth, other) => {
                other.as_bool().map(i64::from).ok_or_else(|| blame("`true` or `false`"))
            }
            (Ty::Length, other) => other
                .clone()
                .try_into()
                .map(|Inches(it)| mils(it))
                .map_err(|error| file.blame(value.span(), error.message())),
            (Ty::Point, other) => other
                .clone()
                .try_into()
                .map(|At(it)| pack(it))
                .map_err(|error| file.blame(value.span(), error.message())),
            (Ty::Enum(id), _) => among("value", &program.enumeration(*id).values),
            (Ty::Troop, _) => among("troop type", &self.troops).map(|troop| troop + 1),
            // The profiles' rows come straight after the table's, and then the sides'.
            (Ty::Side, _) => among("side", &self.sides)
                .map(|side| profile_row(self.profiles.len()) + side * width(Class::Side)),
            (Ty::Profile(kinds), _) => {
                let own = self.profiles.iter().enumerate().filter(|(_, it)| kinds & 1 << it.1 != 0);
                let (places, keys): (Vec<_>, Vec<_>) =
                    own.map(|(at, it)| (at, it.0.clone())).unzip();
                let what =
                    crate::words::snake(&self.rules.kinds[kinds.trailing_zeros() as usize].name);
                among(&what.replace('_', " "), &keys).map(|at| profile_row(places[at as usize]))
            }
            (Ty::Roll(usual), _) => {
                let names = Vec::from_iter(
                    program.rolls().map(|roll| program.signature(roll).name.clone()),
                );
                let at = among("roll in rules.dice", &names)?;
                match self.rules.roll(at).filter(|&roll| self.rules.stands_in(roll, *usual)) {
                    Some(roll) => self.named.rolls.push((roll, *usual)),
                    None => {
                        let usual = program.signature(*usual);
                        let params =
                            Vec::from_iter(usual.params.iter().map(|it| format!("`{}`", it.name)));
                        let takes = if params.is_empty() {
                            "nothing".to_owned()
                        } else {
                            format!("any of {}", params.join(", "))
                        };
                        let help = format!(
                            "it may take {takes}, as that does, and any other parameter needs a default"
                        );
                        let message = format!("this roll cannot stand in for `{}`", usual.name);
                        return Err(file
                            .blame(value.span(), message)
                            .help("it must give the same kind of result")
                            .help(help));
                    }
                }
                Ok(at)
            }
            _ => Err(file.blame(value.span(), "only the rules can set this field")),
        }
    }
}
