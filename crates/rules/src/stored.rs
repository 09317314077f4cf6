//! A position as it is saved. It names fields, variables and places in the game's own text, and
//! nothing of how that was compiled, so any later version can read it.

use sandtable_text::Span;
use serde_json::{Map, Value, json};

use crate::book::Book;
use crate::code::{Class, Op, Routine, RoutineId, Sort};
use crate::kinds::{Stated, Ty, is_point, mils, pack, row, unpack};
use crate::table::{MOST_PIECES, Values};
use crate::words::digest;
use crate::world::{Change, Ending, Frame, NOWHERE, Timer, World};

type Read<T> = Result<T, String>;

const STATUSES: [&str; 3] = ["in reserve", "on the table", "gone"];

/// Adds a sum by which damage is known. Rules may well fail on values that they could never have made.
pub(crate) fn sealed(body: Value) -> Value {
    json!({ "check": digest(&body.to_string()), "body": body })
}

pub(crate) fn unsealed(sealed: &Value) -> Read<&Value> {
    let is_whole = sealed["check"].as_u64() == Some(digest(&sealed["body"].to_string()).into());
    is_whole.then_some(&sealed["body"]).ok_or_else(|| "its check sum is wrong".to_owned())
}

pub(crate) fn list(value: &Value) -> Read<&Vec<Value>> {
    value.as_array().ok_or_else(|| "a list is missing".to_owned())
}

pub(crate) fn number<T: TryFrom<i64>>(value: &Value) -> Read<T> {
    value
        .as_i64()
        .and_then(|it| it.try_into().ok())
        .ok_or_else(|| "a number is missing, or too large".to_owned())
}

impl Book {
    pub(crate) fn write_value(&self, world: &World, value: i64, ty: &Ty) -> Value {
        let table = &self.table;
        match ty {
            Ty::List(item) => {
                world.items(value).iter().map(|&it| self.write_value(world, it, item)).collect()
            }
            Ty::Roll(_) => self
                .rules
                .program
                .rolls()
                .nth(value as usize)
                .map(|it| &*self.rules.program.signature(it).name)
                .into(),
            _ if let Some(word) = self.rules.written(value, ty) => word.into(),
            _ if !ty.may_be_nothing() => value.into(),
            _ if value == 0 => Value::Null,
            Ty::Troop => json!(table.troops[value as usize - 1].key),
            Ty::Order => {
                let (order, action) =
                    (world.items(value), &self.rules.routines[world.items(value)[0] as usize]);
                let with = Vec::from_iter(
                    action
                        .params
                        .iter()
                        .zip(&order[2..])
                        .map(|(param, &it)| self.write_value(world, it, &param.ty)),
                );
                json!({ "action": self.routine_name(action), "side": self.write_value(world, order[1], &Ty::Side), "with": with })
            }
            _ if is_point(value) => json!([mils(unpack(value).x), mils(unpack(value).y)]),
            _ => match table.class_of(value as usize) {
                Class::Piece => {
                    format!("piece {}", table.index(Class::Piece, value as usize)).into()
                }
                Class::Area => {
                    format!("terrain {}", table.index(Class::Area, value as usize)).into()
                }
                Class::Profile => json!(table.profile(value).key),
                _ => json!(table.side(value).key),
            },
        }
    }

    /// `pieces` is how many there are, which the world may not have yet.
    pub(crate) fn read_value(
        &self,
        world: &mut World,
        pieces: usize,
        value: &Value,
        ty: &Ty,
    ) -> Read<i64> {
        let (table, program, word) =
            (&self.table, &self.rules.program, value.as_str().unwrap_or_default());
        let numbered = |prefix, class, count| {
            let index = word.strip_prefix(prefix)?.parse().ok().filter(|index| *index < count)?;
            Some(table.row(class, index) as i64)
        };
        let (piece, area) = (
            || numbered("piece ", Class::Piece, pieces),
            || numbered("terrain ", Class::Area, table.patches.len()),
        );
        let point = || {
            Some(pack(sandtable_table::Point::mils(
                number(&value[0]).ok()?,
                number(&value[1]).ok()?,
            )))
        };
        let read = match ty {
            Ty::List(item) => {
                let items = list(value)?
                    .iter()
                    .map(|it| self.read_value(world, pieces, it, item))
                    .collect::<Read<Vec<_>>>()?;
                Some(world.list(items))
            }
            _ if ty.may_be_nothing() && value.is_null() => Some(0),
            Ty::Order => {
                let (id, with) = (self.routine_named(&value["action"])?, list(&value["with"])?);
                let action = Some(&self.rules.routines[id])
                    .filter(|it| it.sort == Sort::Action && it.params.len() == with.len());
                let types = [&Ty::Side].into_iter().chain(
                    action
                        .ok_or("an order does not fit its action")?
                        .params
                        .iter()
                        .map(|it| &it.ty),
                );
                let parts = types
                    .zip([&value["side"]].into_iter().chain(with))
                    .map(|(ty, it)| self.read_value(world, pieces, it, ty));
                let parts = parts.collect::<Read<Vec<_>>>()?;
                Some(world.list([id as i64].into_iter().chain(parts)))
            }
            Ty::Truth => ["false", "true"].iter().position(|it| *it == word).map(|it| it as i64),
            Ty::Enum(id) => {
                program.enumeration(*id).values.iter().position(|it| it == word).map(|it| it as i64)
            }
            Ty::Roll(_) => program.roll(word).map(|roll| roll.index() as i64),
            Ty::Troop => table
                .troops
                .iter()
                .position(|it| it.key == word && self.rules.kinds[it.kind].class == Class::Piece)
                .map(|it| it as i64 + 1),
            Ty::Side => table
                .sides
                .iter()
                .position(|it| it.key == word)
                .map(|side| table.row(Class::Side, side) as i64),
            Ty::Piece(_) => piece(),
            Ty::Area(_) => area(),
            Ty::Profile(kinds) => {
                table.profiles_of(*kinds).find(|it| it.1.key == word).map(|it| it.0)
            }
            Ty::Point => point(),
            Ty::Place => point().or_else(piece).or_else(area),
            Ty::Nothing => None,
            _ => value.as_i64(),
        };
        read.ok_or_else(|| format!("{value:.40} is not a value that can stand where it does"))
    }

    /// A place in one of the game's texts: its key, and the bytes from its start.
    fn place(&self, span: Span) -> String {
        let (bytes, used) = (span.range(), self.rules.program.source().used_at(span.range().start));
        let (key, start) = used.map_or(("rules", 0), |used| (&used.key, used.span.range().start));
        format!("{key}:{}-{}", bytes.start - start, bytes.end - start)
    }

    fn routine_name(&self, routine: &Routine) -> String {
        format!("{} {}", routine.name, self.place(routine.span))
    }

    fn routine_named(&self, name: &Value) -> Read<RoutineId> {
        let is_it = |routine: &Routine| {
            name.as_str().is_some_and(|name| {
                name.starts_with(&routine.name) && name == self.routine_name(routine)
            })
        };
        self.rules
            .routines
            .iter()
            .position(is_it)
            .ok_or_else(|| format!("the rules have no {name:.60}"))
    }

    /// What each step that can be waited at is called. Two that are written in one place are numbered.
    fn step_names(&self, routine: &Routine) -> Vec<(usize, String)> {
        let steps = routine.steps.iter().enumerate().filter_map(|(at, step)| match step.op {
            Op::Ask(_) => Some((at, format!("question {}", self.place(step.span)))),
            Op::Call { .. } | Op::CarryOut { .. } => {
                Some((at, format!("call {}", self.place(step.span))))
            }
            _ => None,
        });
        numbered(steps.collect())
    }

    fn slot_names(&self, routine: &Routine, step: usize) -> Vec<(usize, String)> {
        let live = routine.slots.iter().enumerate().filter(|(_, slot)| slot.live.contains(&step));
        numbered(
            live.map(|(at, slot)| {
                (
                    at,
                    format!(
                        "{} {}",
                        slot.name.as_deref().unwrap_or("value"),
                        self.place(slot.span)
                    ),
                )
            })
            .collect(),
        )
    }

    fn write_row(&self, world: &World, at: usize) -> Value {
        let class = self.table.class_of(at);
        let is_kept = |field: &&crate::kinds::Field| {
            class == Class::Piece && !["width", "depth"].contains(&&*field.name)
                || field.is_changed
                || field.is_shown
        };
        let is_its_own = |field: &&crate::kinds::Field| {
            class != Class::Profile || field.kinds & 1 << world.values[at + row::KIND] != 0
        };
        let fields = self.rules.fields_of(class).filter(is_kept).filter(is_its_own);
        Value::Object(
            fields
                .map(|it| {
                    (it.name.clone(), self.write_value(world, world.values[at + it.offset], &it.ty))
                })
                .collect(),
        )
    }

    pub(crate) fn write_world(&self, world: &World) -> Value {
        let rows = |class| {
            Vec::from_iter(
                self.table.rows(class, world.values.len()).map(|at| self.write_row(world, at)),
            )
        };
        let piece = |at: usize| {
            let (status, seat) =
                (STATUSES[world.values[at + row::STATUS] as usize], world.values[at + row::SEAT]);
            json!({ "status": status, "seat": seat, "fields": self.write_row(world, at) })
        };
        let timer = |Timer { routine, at_end, undo }: &Timer| {
            let field = &self.rules.fields[undo.field.unwrap_or_default()];
            let (row, value) = (
                self.write_value(world, undo.row as i64, &Ty::Place),
                self.write_value(world, undo.value, &field.ty),
            );
            let moment = self.routine_name(&self.rules.routines[*routine]);
            json!({ "moment": moment, "at_end": at_end, "of": row, "field": field.name, "sign": undo.sign, "value": value })
        };
        let ending = world.ending.as_ref().map(|it| json!({ "winners": it.winners, "as": self.rules.results.get(it.result), "words": it.words }));
        let mut stored = json!({
            "turn": world.turn,
            "table": rows(Class::Table), "profiles": rows(Class::Profile),
        "sides": rows(Class::Side), "terrain": rows(Class::Area),
            "pieces": Vec::from_iter(world.pieces(&self.table).map(piece)),
            "playing": Vec::from_iter((0..world.frames.len()).map(|at| self.write_frame(world, at))),
            "lasting": Vec::from_iter(world.timers.iter().map(timer)),
            "ending": ending,
        });
        if let shapes @ [_, ..] = world.country.shapes() {
            stored["generated"] = json!(shapes);
        }
        stored
    }

    /// A frame is `at` a question that is still to be answered, or else `in` a step that has begun.
    fn write_frame(&self, world: &World, at: usize) -> Value {
        let (frame, above) = (&world.frames[at], world.frames.get(at + 1));
        let routine = &self.rules.routines[frame.routine];
        let waits =
            above.is_none_or(|it| it.into == NOWHERE && self.rules.anytime.contains(&it.routine));
        let step = self
            .step_names(routine)
            .into_iter()
            .find(|it| it.0 + usize::from(!waits) == frame.step)
            .map(|it| it.1);
        let value = |(slot, name): (usize, String)| {
            (name, self.write_value(world, world.stack[frame.base + slot], &routine.slots[slot].ty))
        };
        let names = Map::from_iter(self.slot_names(routine, frame.step).into_iter().map(value));
        let side = self.write_value(world, frame.me, &Ty::Side);
        json!({ "rule": self.routine_name(routine), "step": step, "waits": waits, "side": side, "names": names })
    }

    pub(crate) fn read_world(&self, stored: &Value) -> Read<World> {
        let (mut world, pieces) = (self.table.world.clone(), list(&stored["pieces"])?);
        if !(world.pieces(&self.table).len()..=MOST_PIECES).contains(&pieces.len()) {
            return Err("its pieces are not the scenario's".to_owned());
        }
        if let Some(shapes) = stored.get("generated") {
            let shapes = serde::Deserialize::deserialize(shapes).map_err(|it| it.to_string())?;
            world.country = crate::country::Country::new(&self.table, shapes);
        }
        world.values.resize(self.table.row(Class::Piece, 0));
        for (class, key) in [
            (Class::Table, "table"),
            (Class::Profile, "profiles"),
            (Class::Side, "sides"),
            (Class::Area, "terrain"),
        ] {
            let mut rows =
                self.table.rows(class, 0).zip(stored[key].as_array().into_iter().flatten());
            rows.try_for_each(|(at, fields)| self.read_row(&mut world, pieces.len(), at, fields))?;
        }
        pieces.iter().try_for_each(|piece| self.read_piece(&mut world, pieces.len(), piece))?;
        let mut machine = self.machine(world);
        machine.world.pieces(&self.table).for_each(|piece| machine.reshape(piece));
        let mut world = machine.world;
        let frames = list(&stored["playing"])?;
        frames
            .iter()
            .try_fold(None, |below, frame| self.read_frame(&mut world, frame, below).map(Some))?;
        if frames.last().is_some_and(|frame| frame["waits"] != true) {
            return Err("it waits at no question".to_owned());
        }
        world.timers = list(&stored["lasting"])?
            .iter()
            .map(|timer| self.read_timer(&mut world, timer))
            .collect::<Read<_>>()?;
        world.turn = number::<i32>(&stored["turn"])?.unsigned_abs();
        let ending = Some(&stored["ending"]).filter(|it| !it.is_null()).map(|ending| {
            let result = self.rules.results.iter().position(|it| ending["as"] == **it).unwrap_or(0);
            number(&ending["winners"]).map(|winners| {
                Box::new(Ending {
                    winners,
                    result,
                    words: ending["words"].as_str().unwrap_or_default().to_owned(),
                })
            })
        });
        world.ending = ending.transpose()?;
        world.tidy(&self.rules, &self.table);
        Ok(world)
    }

    fn read_row(&self, world: &mut World, pieces: usize, at: usize, fields: &Value) -> Read<()> {
        for field in self.rules.fields_of(self.table.class_of(at)) {
            if let Some(value) = fields.get(&field.name) {
                world.values[at + field.offset] =
                    self.read_value(world, pieces, value, &field.ty)?;
            }
        }
        Ok(())
    }

    fn read_piece(&self, world: &mut World, pieces: usize, stored: &Value) -> Read<()> {
        let troop = self.read_value(world, pieces, &stored["fields"]["troop"], &Ty::Troop)?;
        let kind = self
            .table
            .troops
            .get((troop as usize).wrapping_sub(1))
            .ok_or("a piece has no troop type")?
            .kind;
        let at = crate::table::add_row(world, &self.rules, Class::Piece, kind, &Values::new());
        self.read_row(world, pieces, at, &stored["fields"])?;
        let status =
            STATUSES.iter().position(|it| stored["status"] == *it).ok_or("a piece is nowhere")?
                as i64;
        let (values, seat) = (&mut (*world.values)[at..], number::<u8>(&stored["seat"])?);
        (values[row::KIND], values[row::STATUS], values[row::SEAT]) =
            (kind as i64, status, seat.into());
        let is_seated = self.table.seats.get(usize::from(seat)).is_some_and(|it| {
            [0, self.table.row(Class::Side, it.2) as i64].contains(&values[row::SIDE])
        });
        let is_sound = is_seated
            && (values[row::SIDE] != 0 || self.rules.kinds[kind].is_marker)
            && (status != row::ON_TABLE || values[row::AT] != 0);
        is_sound.then_some(()).ok_or_else(|| "a piece has no side, or no place".to_owned())
    }

    /// `below` is the step that the frame beneath is at or in, and whether it waits there.
    fn read_frame<'a>(
        &'a self,
        world: &mut World,
        stored: &Value,
        below: Option<(&'a Op, bool)>,
    ) -> Read<(&'a Op, bool)> {
        let (id, pieces) = (self.routine_named(&stored["rule"])?, world.pieces(&self.table).len());
        let (routine, base, under) = (
            &self.rules.routines[id],
            world.stack.len(),
            world.frames.last().map_or(0, |it| it.base),
        );
        let into = match below {
            None if id == self.rules.game => NOWHERE,
            Some((Op::Ask(_), true)) if self.rules.anytime.contains(&id) => NOWHERE,
            Some((Op::Ask(question), false))
                if question.options.iter().any(|it| it.action == id)
                    && question.manner == crate::code::Manner::One =>
            {
                under + question.into
            }
            Some((Op::Call { routine, into, .. }, false)) if *routine == id => under + into,
            Some((Op::CarryOut { into, .. }, false)) if routine.sort == Sort::Action => {
                under + into
            }
            Some((Op::CarryOut { .. }, false)) if routine.name == "otherwise" => NOWHERE,
            _ => return Err(format!("nothing there leads to `{}`", routine.name)),
        };
        let at = self
            .step_names(routine)
            .into_iter()
            .find(|it| stored["step"] == it.1)
            .ok_or("it waits at no place in the rules")?
            .0;
        let waits = stored["waits"] == true && matches!(routine.steps[at].op, Op::Ask(_));
        if stored["waits"] != waits {
            return Err("it waits at no question".to_owned());
        }
        let (step, me) =
            (at + usize::from(!waits), self.read_value(world, pieces, &stored["side"], &Ty::Side)?);
        world.frames.push(Frame { routine: id, step, base, me, into, together: 0 });
        world.stack.resize(base + routine.slots.len(), 0);
        for (slot, name) in self.slot_names(routine, step) {
            if let Some(value) = stored["names"].get(&name) {
                world.stack[base + slot] =
                    self.read_value(world, pieces, value, &routine.slots[slot].ty)?;
            }
        }
        Ok((&routine.steps[at].op, waits))
    }

    fn read_timer(&self, world: &mut World, stored: &Value) -> Read<Timer> {
        let (row, field) = self.read_field(world, stored)?;
        let (ty, sign) = (&self.rules.fields[field].ty, number::<i8>(&stored["sign"])?);
        if ty.is_long() || sign != 0 && !(ty.is_number() || *ty == Ty::Length) {
            return Err("a lasting change does not fit its field".to_owned());
        }
        let value =
            self.read_value(world, world.pieces(&self.table).len(), &stored["value"], ty)?;
        let undo = Change { row, field: Ok(field), sign: sign.signum(), value };
        Ok(Timer {
            routine: self.routine_named(&stored["moment"])?,
            at_end: stored["at_end"] == true,
            undo,
        })
    }

    /// The row that something is `of`, and its `field`.
    fn read_field(&self, world: &mut World, stored: &Value) -> Read<(usize, usize)> {
        let pieces = world.pieces(&self.table).len();
        let mut read = |ty| self.read_value(world, pieces, &stored["of"], &ty);
        let row = read(Ty::Side)
            .or_else(|_| read(Ty::Piece(0)))
            .or_else(|_| read(Ty::Area(0)))
            .or_else(|_| read(Ty::Profile(u64::MAX)))? as usize;
        let is_it = |field: &crate::kinds::Field| {
            field.class == self.table.class_of(row)
                && stored["field"] == field.name
                && field.is_changed | field.is_secret
        };
        Ok((row, self.rules.fields.iter().position(is_it).ok_or("the rules have no such field")?))
    }

    pub(crate) fn write_secret(&self, (row, field, value): &(usize, usize, Stated)) -> Value {
        let (mut world, field) = (World::default(), &self.rules.fields[*field]);
        let value = world.take_in(value);
        json!({ "of": self.write_value(&world, *row as i64, &Ty::Place), "field": field.name, "value": self.write_value(&world, value, &field.ty) })
    }

    pub(crate) fn read_secret(
        &self,
        world: &World,
        stored: &Value,
    ) -> Read<(usize, usize, Stated)> {
        let mut scratch = World { values: world.values.clone(), ..World::default() };
        let (row, field) = self.read_field(&mut scratch, stored)?;
        let ty = &Some(&self.rules.fields[field])
            .filter(|it| it.is_secret)
            .ok_or("a secret is none")?
            .ty;
        let value =
            self.read_value(&mut scratch, world.pieces(&self.table).len(), &stored["value"], ty)?;
        Ok((row, field, scratch.stated(value, ty)))
    }
}

fn numbered(mut names: Vec<(usize, String)>) -> Vec<(usize, String)> {
    for at in (1..names.len()).rev() {
        let earlier = names[..at].iter().filter(|it| it.1 == names[at].1).count();
        if earlier > 0 {
            names[at].1 += &format!(" ({})", earlier + 1);
        }
    }
    names
}
