//! Enums, consts and the headings of rolls.

use rustc_hash::FxHashSet;
use sandtable_text::words::inches;

use super::call::is_built_in;
use super::{Checked, Checker, Current, Global};
use crate::code::{Body, Id};
use crate::fault::out_of_range;
use crate::program::Program;
use crate::syntax::tree::{ConstItem, Expr, File, Form, Name, ParamItem, RollItem, TypeName};
use crate::{
    Const, Diagnostic, Enum, EnumId, Items, Kind, Param, Part, RollId, Setting, Signature, Source,
};

pub(crate) fn check_file<'s>(
    source: &'s Source,
    files: &[File<'s>],
    settings: &[Setting],
    lengths: &'static [&'static str],
) -> Checked<Program> {
    let mut checker = Checker { lengths, ..Checker::new(source) };
    let written = files.iter().flat_map(|file| &file.settings);
    let settings = Vec::from_iter(written.chain(settings));
    checker.check_setting_names(files, &settings)?;
    files.iter().try_for_each(|file| checker.file(file, &settings))?;
    Ok(checker.finish())
}

/// An item's name as other texts and the command line know it.
fn qualified(file: &File<'_>, name: Name<'_>) -> String {
    file.module.map_or_else(|| name.text.into(), |module| format!("{module}.{}", name.text))
}

/// The least and the greatest that a value may be.
type Bounds = (i64, i64);

impl<'s> Checker<'s> {
    fn file(&mut self, file: &File<'s>, settings: &[&Setting]) -> Checked<()> {
        let (consts, rolls) = (self.items.consts.len(), self.items.signatures.len());
        self.items.globals.clear();
        self.items.enum_names.clear();
        self.items.roll_names.clear();
        self.declare_enums(file)?;
        self.declare_consts_and_rolls(file)?;
        self.declare_values_beneath(file);
        for item in self.order(file)? {
            self.current = Current::default();
            let part = match item.checked_sub(file.consts.len()) {
                Some(index) => {
                    let item = &file.rolls[index];
                    self.roll_item(rolls + index, qualified(file, item.name), item)?;
                    Part::Roll(RollId((rolls + index) as u32))
                }
                None => {
                    let name = qualified(file, file.consts[item].name);
                    let setting = settings.iter().rfind(|setting| setting.name == name).copied();
                    let checked = self.const_item(&file.consts[item], name, setting)?;
                    self.items.consts[consts + item] = Some(checked);
                    Part::Const(consts + item)
                }
            };
            self.items.uses.insert(part, std::mem::take(&mut self.current.uses));
        }
        Ok(())
    }

    pub(super) fn twice(&self, name: Name<'_>, what: &str) -> Diagnostic {
        self.error(name.span, format!("there is already {what} called `{}`", name.text))
            .help("give one of them another name")
    }

    /// Brings another program's enums and consts into scope.
    pub(super) fn import(&mut self, outer: &'s Program) {
        for (index, Enum { name, values, .. }) in outer.enums.iter().enumerate() {
            let id = EnumId(index as u32);
            self.items.enum_names.insert(name, id);
            for (index, value) in values.iter().enumerate() {
                self.declare_value(id, value, index);
            }
        }
        for (index, item) in outer.consts.iter().enumerate() {
            self.items.globals.insert(&item.name, Global::Const(index));
        }
        self.items.enums.clone_from(&outer.enums);
        self.items.consts = outer.consts.iter().cloned().map(Some).collect();
    }

    /// False if the enum already has such a value.
    fn declare_value(&mut self, id: EnumId, name: &'s str, index: usize) -> bool {
        let global = self.items.globals.entry(name).and_modify(|global| *global = Global::Shared);
        global.or_insert(Global::Value(id, index as i64));
        self.items.enum_values.insert((id, name), index as i64).is_none()
    }

    fn declare_enums(&mut self, file: &File<'s>) -> Checked<()> {
        let first = self.items.enums.len();
        for item in &file.enums {
            let id = EnumId(self.items.enums.len() as u32);
            let namesake = self.items.enum_names.insert(item.name.text, id);
            let is_rival =
                |other: EnumId| file.enums[other.0 as usize - first].is_beneath == item.is_beneath;
            if namesake.is_some_and(is_rival) || item.name.text == "bool" {
                return Err(self.twice(item.name, "a type"));
            }
            if item.values.is_empty() {
                return Err(self.error(item.name.span, "an enum needs at least one value"));
            }
            for (index, &value) in item.values.iter().enumerate() {
                let is_new = match item.is_beneath {
                    true => self.items.enum_values.insert((id, value.text), index as i64).is_none(),
                    false => self.declare_value(id, value.text, index),
                };
                if !is_new {
                    return Err(self.twice(value, "a value"));
                }
            }
            let values = item.values.iter().map(|value| value.text.into()).collect();
            let (name, doc) = (qualified(file, item.name), item.doc.text.clone());
            self.items.enums.push(Enum { name, doc, values });
        }
        Ok(())
    }

    /// The values of the enums of texts that are built on go by any name that is still free.
    fn declare_values_beneath(&mut self, file: &File<'s>) {
        let (first, mut own) = (self.items.enums.len() - file.enums.len(), FxHashSet::default());
        for (id, item) in (first as u32..).zip(&file.enums).filter(|it| it.1.is_beneath) {
            for (index, value) in item.values.iter().enumerate() {
                if own.contains(value.text) || !self.items.globals.contains_key(value.text) {
                    own.insert(value.text);
                    self.declare_value(EnumId(id), value.text, index);
                }
            }
        }
    }

    fn declare_consts_and_rolls(&mut self, file: &File<'s>) -> Checked<()> {
        let (consts, rolls) = (self.items.consts.len(), self.items.signatures.len());
        for (index, item) in (consts..).zip(&file.consts) {
            match self.items.globals.insert(item.name.text, Global::Const(index)) {
                None => {}
                Some(Global::Const(_)) => return Err(self.twice(item.name, "a const")),
                Some(_) => return Err(self.twice(item.name, "an enum value")),
            }
        }
        for (index, item) in (rolls..).zip(&file.rolls) {
            if is_built_in(item.name.text) {
                return Err(self.twice(item.name, "a built-in function"));
            }
            if self.items.roll_names.insert(item.name.text, RollId(index as u32)).is_some() {
                return Err(self.twice(item.name, "a roll"));
            }
        }
        self.items.consts.resize(consts + file.consts.len(), None);
        self.items.signatures.resize(rolls + file.rolls.len(), Signature::default());
        self.items.call_chains.resize(rolls + file.rolls.len(), 0);
        self.code.rolls.resize(rolls + file.rolls.len(), Body::default());
        Ok(())
    }

    fn check_setting_names(&self, files: &[File<'s>], settings: &[&Setting]) -> Checked<()> {
        if settings.is_empty() {
            return Ok(());
        }
        let consts =
            files.iter().flat_map(|file| file.consts.iter().map(move |it| (file, it.name)));
        let consts = Vec::from_iter(consts.map(|(file, name)| (qualified(file, name), name.span)));
        let names = || consts.iter().map(|(name, _)| name.as_str());
        let known = FxHashSet::from_iter(names());
        let Some(Setting { name, .. }) = settings.iter().find(|it| !known.contains(&*it.name))
        else {
            return Ok(());
        };
        let mut error =
            Diagnostic::new(format!("{} has no setting called `{name}`", self.source.name()));
        let near = sandtable_text::closest(name, names());
        if let Some((_, span)) = consts.iter().find(|(name, _)| Some(&**name) == near) {
            error = error.at(self.source, span.range());
        }
        Err(error.suggest(name, names()))
    }

    /// An enum of this file, or one of a module by its whole name.
    fn find_enum(&self, name: &str) -> Option<EnumId> {
        let whole = || self.items.enums.iter().position(|it| it.name == name);
        self.items.enum_names.get(name).copied().or_else(|| Some(EnumId(whole()? as u32)))
    }

    /// Checks something that must be a constant, without working it out yet.
    fn in_constant<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = std::mem::replace(&mut self.current.constant, true);
        let checked = check(self);
        self.current.constant = outer;
        checked
    }

    fn refuse_chance(&self, id: Id) -> Checked<()> {
        if self.code[id].chance {
            return Err(self
                .error(self.code[id].span, "this must be a constant, so it cannot throw dice")
                .help("put dice in a roll: `roll name() { return ... }`"));
        }
        Ok(())
    }

    fn work_out(&mut self, id: Id) -> Checked<i64> {
        self.refuse_chance(id)?;
        match self.code.constant(id) {
            Some(value) => Ok(value),
            None => self.roller.constant(self.source, &self.code, &self.items.signatures, id),
        }
    }

    /// A constant of a known kind, which settles whose a shared value's name is.
    fn constant_expr(&mut self, expr: &Expr<'s>, kind: Kind) -> Checked<Id> {
        if let (Form::Global(name), Kind::Enum(id)) = (&*expr.form, kind)
            && let Some(&value) = self.items.enum_values.get(&(id, *name))
        {
            return Ok(self.constant(value, expr.span));
        }
        self.in_constant(|checker| checker.of_kind(expr, kind))
    }

    pub(super) fn constant_value(&mut self, expr: &Expr<'s>, kind: Kind) -> Checked<i64> {
        let id = self.constant_expr(expr, kind)?;
        self.work_out(id)
    }

    fn type_name(&mut self, ty: &TypeName<'s>) -> Checked<(Kind, (i64, i64))> {
        match ty {
            TypeName::Range(low, high) => {
                let lo = self.constant_value(low, Kind::Number)?;
                let hi = self.constant_value(high, Kind::Number)?;
                if lo > hi {
                    let message = format!("the range {lo}..{hi} has nothing in it");
                    let span = low.span.to(high.span);
                    return Err(self.error(span, message).help("write the lower end first"));
                }
                Ok((Kind::Number, (lo, hi)))
            }
            TypeName::List(_, span) => Err(self
                .error(*span, "a list cannot stand here")
                .help("a list is a parameter of a roll, or is made in one with `let`")),
            TypeName::Named(Name { text: "bool", .. }) => Ok((Kind::Truth, (0, 1))),
            TypeName::Named(Name { text, span }) => match self.find_enum(text) {
                Some(id) => Ok((Kind::Enum(id), (0, self.enumeration(id).values.len() as i64 - 1))),
                None => {
                    let names = self.items.enums.iter().map(|item| item.name.as_str());
                    let error = self.error(*span, format!("there is no type called `{text}`"));
                    Err(match sandtable_text::closest(text, names.chain(["bool"])) {
                        Some(near) => error.help(format!("did you mean `{near}`?")),
                        None => error.help("a type is a range such as `0..20`, `bool`, or an enum"),
                    })
                }
            },
        }
    }

    /// What a list or a pool holds, and whether it is a pool. Gives nothing for any other type.
    pub(super) fn list_type(&mut self, ty: &TypeName<'s>) -> Option<Checked<(Kind, Bounds, bool)>> {
        let is_word = |ty: &TypeName, word| matches!(ty, TypeName::Named(name) if name.text == word && self.find_enum(word).is_none());
        let any = (i64::MIN, i64::MAX);
        match ty {
            TypeName::List(item, _) if is_word(item, "number") || is_word(item, "die") => {
                Some(Ok((Kind::Number, any, false)))
            }
            TypeName::List(item, _) => {
                Some(self.type_name(item).map(|(kind, bounds)| (kind, bounds, false)))
            }
            _ => is_word(ty, "pool").then_some(Ok((Kind::Number, any, true))),
        }
    }

    /// The ends of a length's range, which are in inches if they are bare numbers.
    fn length_bounds(&mut self, ty: &TypeName<'s>, name: Name<'s>) -> Checked<(i64, i64)> {
        let TypeName::Range(low, high) = ty else {
            return Err(self.error(name.span, "a length's type is a range, such as `1..48`"));
        };
        let mut end = |end: &Expr<'s>| match *end.form {
            Form::Length(mils) => Ok(mils),
            _ => self.constant_value(end, Kind::Number).map(|inches| inches.saturating_mul(1000)),
        };
        Ok((end(low)?, end(high)?))
    }

    /// Its thousandths of an inch, if it is written as a length, or as another const that is one, or is taken for one.
    fn length_of(&mut self, item: &ConstItem<'s>, name: &str) -> Checked<Option<i64>> {
        if let Form::Length(mils) = *item.value.form {
            return Ok(Some(mils));
        }
        let written = &self.source.whole()[item.value_span.range()];
        let is_named = |it: &Option<Const>| {
            it.as_ref().is_some_and(|it| it.kind == Kind::Length && it.name == written)
        };
        if let Some(at) = self.items.consts.iter().position(is_named) {
            self.current.uses.push(Part::Const(at));
            return Ok(self.items.consts[at].as_ref().map(|it| it.value));
        }
        let inches =
            self.lengths.contains(&name).then(|| self.constant_value(&item.value, Kind::Number));
        Ok(inches.transpose()?.map(|it| it.saturating_mul(1000)))
    }

    fn const_item(
        &mut self,
        item: &ConstItem<'s>,
        name: String,
        setting: Option<&Setting>,
    ) -> Checked<Const> {
        let length = self.length_of(item, &name)?;
        let ty = item.ty.as_ref().map(|ty| match length {
            Some(_) => self.length_bounds(ty, item.name).map(|bounds| (Kind::Length, bounds)),
            None => self.type_name(ty),
        });
        let ty = ty.transpose()?;
        let (id, kind) = match (length, ty) {
            (Some(mils), _) => (self.constant(mils, item.value.span), Kind::Length),
            (None, Some((kind, _))) => (self.constant_expr(&item.value, kind)?, kind),
            (None, None) => self.in_constant(|checker| checker.scalar(&item.value))?,
        };
        self.refuse_chance(id)?;
        let span = item.name.span.range();
        let value = match setting {
            Some(setting) => setting
                .read(kind, &self.items.enums)
                .map_err(|error| error.at(self.source, span.clone()))?,
            None => self.work_out(id)?,
        };
        let bounds = ty.filter(|ty| matches!(ty.0, Kind::Number | Kind::Length)).map(|ty| ty.1);
        if let Some((lo, hi)) = bounds.filter(|&(lo, hi)| value < lo || value > hi) {
            let shown =
                |value: i64| if length.is_some() { inches(value) } else { value.to_string() };
            return Err(
                out_of_range(&name, shown(value), (shown(lo), shown(hi))).at(self.source, span)
            );
        }
        let (doc, mark) = (item.doc.text.clone(), item.doc.mark);
        let value_span = item.value_span.range();
        Ok(Const { name, doc, mark, kind, value, bounds, span, value_span })
    }

    fn param(&mut self, item: &ParamItem<'s>) -> Checked<Param> {
        let (kind, bounds, items) = match self.list_type(&item.ty).transpose()? {
            Some((kind, bounds, is_pool)) => (kind, bounds, Some(Items { is_pool, default: None })),
            None => self.type_name(&item.ty).map(|(kind, bounds)| (kind, bounds, None))?,
        };
        let (name, doc, mark) = (item.name.text.into(), item.doc.text.clone(), item.doc.mark);
        let span = item.name.span.range();
        let mut param = Param { name, doc, mark, kind, bounds, default: None, items, span };
        if let (Some(expr), Some(Items { is_pool, .. })) = (&item.default, param.items.clone()) {
            param.items = Some(Items { is_pool, default: Some(self.lots(expr, &param)?) });
            param.default = Some(crate::argument::DEFAULT);
        } else if let Some(expr) = &item.default {
            let value = self.constant_value(expr, kind)?;
            if !param.admits(value) {
                return Err(crate::fault::bad_argument(self.source, expr.span, &param, value));
            }
            param.default = Some(value);
        }
        Ok(param)
    }

    fn roll_item(&mut self, index: usize, name: String, item: &RollItem<'s>) -> Checked<()> {
        let mut seen = FxHashSet::default();
        if let Some(param) = item.params.iter().find(|param| !seen.insert(param.name.text)) {
            return Err(self.twice(param.name, "a parameter"));
        }
        let params: Vec<Param> =
            item.params.iter().map(|param| self.param(param)).collect::<Checked<_>>()?;
        self.code.rolls[index] = loop {
            match self.body(item, &params) {
                Err(_) if self.current.has_learnt => {
                    let Current { learnt, uses, .. } = std::mem::take(&mut self.current);
                    self.current = Current { learnt, uses, ..Current::default() };
                }
                body => break body?,
            }
        };
        self.items.call_chains[index] = self.current.call_chain;
        self.items.signatures[index] = Signature {
            name,
            doc: item.doc.text.clone(),
            mark: item.doc.mark,
            params,
            // A roll with no `return` never ends or always fails, which throwing it will say.
            result: self.current.result.take().unwrap_or_default(),
            span: item.name.span.range(),
        };
        Ok(())
    }
}
