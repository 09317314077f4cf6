//! Kinds of unit, marker and terrain, and the fields of those, of sides and of the table.

use sandtable_dice::syntax::BASICS;
use sandtable_engine::scene::{Surface, Symbol};
use sandtable_text::Span;

use super::{Checked, Checker};
use crate::code::{Class, Domain, Node, Op, Param, RoutineId, Sort, Whose};
use crate::kinds::{Declared, Field, Kind, Shape, Stated, Ty, length, row};
use crate::native::Query;
use crate::scenario::look_named;
use crate::syntax::tree::{Expr, FieldItem, Form, KindItem, Name, TypeName};
use crate::words::plural;

const MOST_KINDS: usize = 60;
const MOST_FIELDS: usize = 200;

/// Names that are worked out, and are no fields to be set.
pub(super) const DERIVED: [&str; 3] = ["gone", "on_table", "in_reserve"];

/// The keys of a unit in scenario.toml.
const TAKEN: [&str; 7] = ["name", "type", "kind", "count", "seat", "look", "symbol"];

impl<'s> Checker<'s, '_> {
    pub(super) fn declare_kinds(&mut self) -> Checked<()> {
        self.add_kind(Name { text: "Open", span: Span::default() }, Class::Area, false);
        let items = &self.text.kinds;
        for KindItem { name, declares, parent, .. } in items {
            let Some((class, is_marker)) = *declares else { continue };
            match self.rules.kinds.iter().find(|kind| kind.name == name.text) {
                Some(kind) if kind.class == class && self.file_at(kind.span) == BASICS => {}
                _ if name.text == "Unit" && self.rules.kinds.iter().all(|it| it.name != "Unit") => {
                    self.add_kind(*name, class, is_marker);
                }
                _ if self.is_a_type_already(*name, class) => {
                    let error = self.error(
                        name.span,
                        format!("there is already a type called `{}`", name.text),
                    );
                    return Err(
                        error.help(format!("to add to it, write `extend {} {{ ... }}`", name.text))
                    );
                }
                _ if self.rules.kinds.len() == MOST_KINDS => {
                    return Err(self.error(
                        name.span,
                        format!("a game may have at most {MOST_KINDS} kinds of piece and terrain"),
                    ));
                }
                _ => self.add_kind(*name, class, is_marker),
            }
            parent.map_or(Ok(()), |parent| self.adopt(parent))?;
        }
        self.add_built_in_fields();
        for item in items {
            let (class, kinds) = self.extended(item)?;
            self.describe_kinds(&item.doc, item.name, class, kinds);
            let known = self.body.uses.consts.len();
            item.fields.iter().try_for_each(|field| self.add_field(class, kinds, field))?;
            let users = if class.has_kinds() { kinds } else { u64::MAX };
            self.rules
                .first_values
                .extend(self.body.uses.consts[known..].iter().map(|&it| (users, it)));
        }
        Ok(())
    }

    /// An enum may have a profile's name, to list its entries for a setting.
    fn is_a_type_already(&self, name: Name<'_>, class: Class) -> bool {
        match self.find_type(name.text) {
            Some(Ty::Enum(_)) => {
                class != Class::Profile && self.is_declared("enum", name.text, name.span)
            }
            found => found.is_some(),
        }
    }

    /// Makes the last kind a sort of another.
    fn adopt(&mut self, parent: Name<'_>) -> Checked<()> {
        let (child, earlier) =
            self.rules.kinds.split_last().map(|it| (it.0, it.1)).expect("open ground");
        let is_alike = |it: &&Kind| (it.class, it.is_marker) == (child.class, child.is_marker);
        let Some(found) = earlier.iter().position(|it| it.name == parent.text && is_alike(&it))
        else {
            let message =
                format!("no kind of the same sort is declared above this as `{}`", parent.text);
            let known = earlier.iter().filter(is_alike).map(|it| &*it.name);
            return Err(self.error(parent.span, message).suggest(parent.text, known));
        };
        let child = child.family;
        self.rules
            .kinds
            .iter_mut()
            .filter(|it| it.family & 1 << found != 0)
            .for_each(|it| it.family |= child);
        Ok(())
    }

    fn add_kind(&mut self, Name { text, span }: Name<'_>, class: Class, is_marker: bool) {
        self.rules.kinds.push(Kind {
            name: text.to_owned(),
            plural: plural(text),
            class,
            is_marker,
            family: 1 << self.rules.kinds.len(),
            span,
            shape: None,
            strength: None,
            symbol: None,
            surface: None,
            goal: None,
            is_own_goal: false,
        });
    }

    fn add_built_in_fields(&mut self) {
        let built_in = [
            ("side", Class::Piece, row::SIDE, Ty::Side),
            ("facing", Class::Piece, row::FACING, Ty::Facing),
            ("at", Class::Piece, row::AT, Ty::Point),
            ("width", Class::Piece, row::WIDTH, Ty::Length),
            ("depth", Class::Piece, row::DEPTH, Ty::Length),
            ("troop", Class::Piece, row::TROOP, Ty::Troop),
            ("host", Class::Piece, row::HOST, Ty::Piece(u64::MAX)),
            ("facing", Class::Side, row::FACING, Ty::Facing),
            ("zone", Class::Side, row::ZONE, Ty::Area(u64::MAX)),
        ];
        for (name, class, offset, ty) in built_in {
            self.rules.fields.push(Field {
                offset,
                kinds: u64::MAX,
                is_built_in: true,
                ..Field::new(name, class, ty)
            });
        }
        // The table's first value is never used, so that no row begins at 0.
        self.rules.widths = [1, row::KIND + 1, row::ZONE + 1, row::KIND + 1, row::SEAT + 1];
    }

    /// The rows that an item is about.
    fn extended(&self, item: &KindItem<'s>) -> Checked<(Class, u64)> {
        match item.name.text {
            "table" => Ok((Class::Table, 1)),
            "side" | "Side" => Ok((Class::Side, 1)),
            _ => match self.named_type(item.name)? {
                Ty::Piece(kinds) => Ok((Class::Piece, kinds)),
                Ty::Area(kinds) => Ok((Class::Area, kinds)),
                Ty::Profile(kinds) => Ok((Class::Profile, kinds)),
                _ => Err(self.error(
                    item.name.span,
                    "only pieces, terrain, profiles, sides and the table have fields",
                )),
            },
        }
    }

    fn add_field(&mut self, class: Class, kinds: u64, item: &FieldItem<'s>) -> Checked<()> {
        let Name { text: name, span } = item.name;
        // Profiles of unlike kinds share nothing, so each may use a name in its own way.
        let is_same = |it: &Field| {
            it.class == class
                && it.name == name
                && (class != Class::Profile || it.kinds & kinds != 0)
        };
        let known = self.rules.fields.iter().position(is_same);
        let is_taken = class == Class::Piece && (DERIVED.contains(&name) || TAKEN.contains(&name))
            || class == Class::Profile && name == "name";
        if is_taken || known.is_some_and(|it| self.rules.fields[it].is_built_in) {
            return Err(self
                .error(span, format!("`{name}` is built in"))
                .help("give this field another name"));
        }
        let basics = ["cover", "going", "impassable", "sight", "high"];
        let is_a_slip = |meant: &&str| {
            let sorted = |word: &str| std::collections::BTreeSet::from_iter(word.chars());
            class == Class::Area
                && known.is_none()
                && sorted(meant) == sorted(name)
                && *meant != name
        };
        if let Some(meant) = basics.into_iter().find(is_a_slip) {
            let error =
                self.error(span, format!("`{name}` is so like `{meant}` that it may be a slip"));
            return Err(error.help(format!("write `{meant}`, or give this field an unlike name")));
        }
        let going = item.default.as_ref().filter(|_| class == Class::Area && name == "going");
        if let Some(going) = going.filter(|it| self.source.slice(it.span).ends_with("cm")) {
            let error =
                self.error(going.span, "`going` is how many times as dear the ground is to cross");
            return Err(
                error.help("write `going = 2` for half speed, whatever the game is measured in")
            );
        }
        let (ty, declared) =
            self.field_type(item, known.map(|it| self.rules.fields[it].ty.clone()), kinds)?;
        if item.secret && matches!(class, Class::Area | Class::Profile) {
            let what = if class == Class::Area { "terrain" } else { "a profile" };
            return Err(self
                .error(span, format!("{what} has no secrets"))
                .help("keep it in a secret field of a side"));
        }
        if item.secret && ty.item() == &Ty::Order {
            let help = "keep its target or its point in a secret field, and give the order when that is revealed";
            return Err(self
                .error(span, "a field that holds an order cannot be a secret")
                .help(help));
        }
        let index = known.unwrap_or(self.rules.fields.len());
        if known.is_none() {
            let width = &mut self.rules.widths[class as usize];
            self.rules.fields.push(Field {
                offset: *width,
                is_secret: item.secret,
                ..Field::new(name, class, ty)
            });
            *width += 1;
        }
        if index > MOST_FIELDS {
            return Err(self.error(span, format!("a game may have at most {MOST_FIELDS} fields")));
        }
        let field = &mut self.rules.fields[index];
        if item.secret && !field.is_secret {
            return Err(
                self.error(span, format!("`{name}` is no secret where it is first declared"))
            );
        }
        field.kinds |= kinds;
        field.is_shown |= item.shown;
        field.is_sealed |= item.sealed;
        field.declared.push(Declared {
            is_required: class == Class::Profile && item.default.is_none(),
            ..declared
        });
        self.describe_kinds(&item.doc, item.name, class, kinds);
        Ok(())
    }

    fn field_type(
        &mut self,
        item: &FieldItem<'s>,
        known: Option<Ty>,
        kinds: u64,
    ) -> Checked<(Ty, Declared)> {
        let written = match &item.ty {
            Some(TypeName::Named(_, Name { text: "roll", .. })) | None => None,
            Some(name) => Some(self.type_name(name)?.0),
        };
        let hint = written.as_ref().or(known.as_ref());
        let advise = |error: sandtable_text::Diagnostic| match item.name.text {
            name @ ("strength" | "score") => {
                error.help(format!("the clause `{name}` is written with no `=`"))
            }
            _ => error,
        };
        let default = item
            .default
            .as_ref()
            .map(|it| self.expression(it, hint))
            .transpose()
            .map_err(advise)?;
        let ty = hint.cloned().or_else(|| default.as_ref().map(|it| it.ty.clone()));
        let Some(ty) = ty.filter(|ty| !matches!(ty.item(), Ty::Nothing | Ty::Record(_))) else {
            let help = format!(
                "say what it holds, as in `{0}: Unit` or `{0}: list of Unit`",
                item.name.text
            );
            return Err(self
                .error(item.name.span, "it is not clear what this field holds")
                .help(help));
        };
        if let Some(known) = known.filter(|known| *known != ty) {
            let message = format!("`{}` is {} elsewhere", item.name.text, self.in_words(&known));
            return Err(self
                .error(item.name.span, message)
                .help("one name holds one type of value, whatever has it"));
        }
        let bounds = match &item.ty {
            Some(TypeName::Range(low, high)) => {
                Some((self.constant(low, &ty)?, self.constant(high, &ty)?))
            }
            _ => None,
        };
        let span = item.default.as_ref().map_or(item.name.span, |it| it.span);
        let value = match default.map(|it| self.fit(it, &ty, span)).transpose()? {
            None if matches!(ty, Ty::List(_)) => Some(Stated::List(Vec::new())),
            None => Some(Stated::One(bounds.map_or(0, |(low, high)| 0.min(high).max(low)))),
            Some(node) => stated(&node),
        };
        let value = value.ok_or_else(|| self.not_constant(span))?;
        if let (Some((low, high)), Stated::One(value)) = (bounds, &value)
            && !(low..=high).contains(value)
        {
            return Err(self.error(span, "this is outside the field's range"));
        }
        Ok((ty, Declared { kinds, value, bounds, is_required: false }))
    }

    fn not_constant(&self, span: Span) -> sandtable_text::Diagnostic {
        self.error(span, "this must be a constant")
            .help("only numbers, lengths, consts and enum values can be used here")
    }

    pub(super) fn constant(&mut self, expr: &Expr<'s>, ty: &Ty) -> Checked<i64> {
        match stated(&self.as_type(expr, ty)?) {
            Some(Stated::One(value)) => Ok(value),
            Some(Stated::List(items)) if items.is_empty() => Ok(0),
            _ => Err(self.not_constant(expr.span)),
        }
    }

    /// The clauses such as `shape` and `strength`, which may call rules.
    pub(super) fn kind_clauses(&mut self) -> Checked<()> {
        let in_defaults = std::mem::take(&mut self.body.uses);
        for item in &self.text.kinds {
            let rows = self.extended(item)?;
            item.clauses
                .iter()
                .try_for_each(|(word, value)| self.kind_clause(rows, *word, value))?;
        }
        let in_clauses = std::mem::take(&mut self.body.uses);
        self.rules.other_uses = [in_defaults, in_clauses].into();
        Ok(())
    }

    fn kind_clause(&mut self, rows: (Class, u64), word: Name<'s>, value: &Expr<'s>) -> Checked<()> {
        let named = if let Form::Global(name) = *value.form { name } else { "" };
        let source = self.source;
        let blame = |why: sandtable_text::Diagnostic| why.at(source, value.span.range());
        let change: Box<dyn Fn(&mut Kind)> = match (word.text, rows.0) {
            ("score", Class::Side) => {
                self.rules.score = Some(self.of_row(rows, "score", value, &Ty::Number)?);
                return Ok(());
            }
            ("strength", Class::Piece) => {
                let strength = self.of_row(rows, "strength", value, &Ty::Number)?;
                Box::new(move |kind| kind.strength = Some(strength))
            }
            ("shape", Class::Piece) => {
                let shape = self.shape(rows, value)?;
                Box::new(move |kind| kind.shape = Some(shape.clone()))
            }
            ("look", Class::Piece) => {
                let symbol = look_named(named, Symbol::ALL).map_err(blame)?;
                Box::new(move |kind| kind.symbol = Some(symbol))
            }
            ("look", Class::Area) => {
                let surface = look_named(named, Surface::ALL).map_err(blame)?;
                Box::new(move |kind| kind.surface = Some(surface))
            }
            ("goal", Class::Piece | Class::Area) | ("destination", Class::Piece) => {
                let (reach, is_own) =
                    (length(self.constant(value, &Ty::Length)?), word.text != "goal");
                Box::new(move |kind| (kind.goal, kind.is_own_goal) = (Some(reach), is_own))
            }
            _ => return Err(self.error(word.span, format!("`{}` has no meaning here", word.text))),
        };
        let kinds = self.rules.kinds.iter_mut().enumerate();
        kinds.filter(|(index, _)| rows.1 & 1 << index != 0).for_each(|(_, kind)| change(kind));
        Ok(())
    }

    fn shape(&mut self, rows: (Class, u64), value: &Expr<'s>) -> Checked<(Shape, Vec<RoutineId>)> {
        let (name, args) = match &*value.form {
            Form::Call(name, args) => (name.text, &args[..]),
            _ => ("", &[][..]),
        };
        let (shape, counts) = match (name, args.len()) {
            ("figures", 1) => (Shape::Figures, 1),
            ("circle", 1) => (Shape::Circle, 0),
            ("stands", 1..=4) => (Shape::Stands, 2),
            ("hull", 2) => (Shape::Hull, 0),
            _ => {
                let help = "write `figures(men)`, `circle(across)`, `stands(files, ranks)` or `hull(length, beam)`";
                return Err(self.error(value.span, "this is no shape").help(help));
            }
        };
        let sizes = args.iter().enumerate().map(|(at, arg)| {
            self.of_row(
                rows,
                "shape",
                &arg.value,
                if at < counts { &Ty::Number } else { &Ty::Length },
            )
        });
        let sizes = sizes.collect::<Checked<Vec<_>>>()?;
        for field in self.rules.uses_of(sizes.iter().copied()).fields {
            self.rules.fields[field].reshapes = true;
        }
        Ok((shape, sizes))
    }

    /// A routine that is given a row, and in which that row's fields go by their own names.
    fn of_row(
        &mut self,
        rows: (Class, u64),
        name: &'s str,
        value: &Expr<'s>,
        ty: &Ty,
    ) -> Checked<RoutineId> {
        let id = self.add_routine(name, Sort::Rule, value.span);
        let own = if rows.0 == Class::Side { Ty::Side } else { Ty::Piece(rows.1) };
        let (whose, domain) = (Whose::Anyones, Domain::Given);
        let param = Param { name: "it".to_owned(), ty: own.clone(), whose, domain, default: None };
        self.rules.routines[id].params.push(param);
        self.within(id, name, |checker| {
            let slot = checker.slot(own, value.span);
            checker.declare("it", slot, true);
            checker.body.own_row = Some(rows);
            let node = checker.as_type(value, ty)?;
            checker.emit(Op::Return(node), value.span);
            checker.refuse_acts(0, &format!("`{name}`"))
        })?;
        Ok(id)
    }
}

/// The value of a constant, or of a list of them.
fn stated(node: &Node) -> Option<Stated> {
    let items = |node: &Node| match stated(node)? {
        Stated::One(value) => Some(vec![value]),
        Stated::List(values) => Some(values),
    };
    let joined = |nodes: &[Node]| {
        Some(Stated::List(nodes.iter().map(items).collect::<Option<Vec<_>>>()?.concat()))
    };
    match node {
        Node::Const(value) => Some(Stated::One(*value)),
        Node::List(nodes) | Node::Query(Query::Joined, nodes, _) => joined(nodes),
        Node::Query(Query::Repeated, args, _) => match args[..] {
            [Node::Const(count @ 0..=1000), Node::Const(value)] => {
                Some(Stated::List(vec![value; count as usize]))
            }
            _ => None,
        },
        _ => None,
    }
}
