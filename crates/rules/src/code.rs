//! A checked game: what the machine runs.
//!
//! A routine is a list of steps, between any two of which play can pause. Whatever is worked out
//! within a step is a [`Node`].

use crate::outcomes::KnownOdds;
use std::ops::Range;

use sandtable_dice::syntax::Binary;
use sandtable_dice::{Mark, Program, RollId};
use sandtable_text::{Diagnostic, Span};

use crate::bots::Style;
pub(crate) use crate::kinds::Class;
use crate::kinds::{Field, Kind, Ty};
use crate::native::{Effect, Query};
pub(crate) use crate::node::{Each, Fold, Node, Rows};

pub(crate) type RoutineId = usize;
/// A place among a routine's own values.
pub(crate) type Slot = usize;

pub(crate) struct Rules {
    /// Its consts, enums and rolls.
    pub(crate) program: Program,
    pub(crate) fields: Vec<Field>,
    pub(crate) kinds: Vec<Kind>,
    /// How many values a row of each [`Class`] has.
    pub(crate) widths: [usize; 5],
    pub(crate) routines: Vec<Routine>,
    pub(crate) game: RoutineId,
    pub(crate) victory: Option<RoutineId>,
    /// A side's points.
    pub(crate) score: Option<RoutineId>,
    /// What terrain costs a unit, if that has been changed from the same for all.
    pub(crate) move_cost: Option<RoutineId>,
    /// What is sure to happen to a unit later in the turn.
    pub(crate) forecast: Option<RoutineId>,
    /// What follows the game master's change to a piece, if anything does.
    pub(crate) set_by_hand: Option<RoutineId>,
    /// Where bots try sending a piece, if the text says.
    pub(crate) makes_for: Option<RoutineId>,
    /// Whether one place can be seen from another.
    pub(crate) sees: Option<RoutineId>,
    pub(crate) metrics: Vec<RoutineId>,
    pub(crate) hints: Vec<RoutineId>,
    pub(crate) anytime: Vec<RoutineId>,
    pub(crate) examples: Vec<RoutineId>,
    /// The names of the results that a `win` can have. A plain one has none.
    pub(crate) results: Vec<String>,
    /// The sides and the troop types that the text names, which the scenario must have.
    pub(crate) sides: Vec<(String, Span)>,
    pub(crate) troops: Vec<(String, Span)>,
    /// The same for profiles, with a bit for each kind that they may be.
    pub(crate) profiles: Vec<(String, u64, Span)>,
    /// A bit for each kind that the rules name as a troop type, and so may make.
    pub(crate) made_kinds: u64,
    /// Every rule that has words, in the order written.
    pub(crate) clauses: Vec<Clause>,
    pub(crate) styles: Vec<Style>,
    /// Whether any piece is ever attached to another.
    pub(crate) attaches: bool,
    /// Whether the rules themselves keep units in contact when one loses a stand.
    pub(crate) squares_up: bool,
    /// Whether the `victory` may rest on where pieces stand.
    pub(crate) ground_decides: bool,
    /// Where in a unit's row are all the values that its costs of terrain rest on, if nothing else changes them.
    pub(crate) move_cost_reads: Option<Vec<usize>>,
    /// The consts of a copy of a built-in game that are not as they were there.
    pub(crate) edited_consts: Vec<usize>,
    /// What is named outside any routine, as by a field's first value.
    pub(crate) other_uses: Vec<Uses>,
    /// Each const that gives a field its first value, with the kinds that have the field.
    pub(crate) first_values: Vec<(u64, usize)>,
    pub(crate) odds: KnownOdds,
}

impl Rules {
    pub(crate) fn new(program: Program) -> Self {
        Self {
            program,
            fields: Vec::new(),
            kinds: Vec::new(),
            widths: [0; 5],
            routines: Vec::new(),
            game: 0,
            victory: None,
            score: None,
            move_cost: None,
            forecast: None,
            set_by_hand: None,
            makes_for: None,
            sees: None,
            metrics: Vec::new(),
            hints: Vec::new(),
            anytime: Vec::new(),
            examples: Vec::new(),
            results: Vec::new(),
            sides: Vec::new(),
            troops: Vec::new(),
            profiles: Vec::new(),
            made_kinds: 0,
            clauses: Vec::new(),
            styles: Vec::new(),
            attaches: false,
            squares_up: false,
            ground_decides: false,
            move_cost_reads: None,
            edited_consts: Vec::new(),
            other_uses: Vec::new(),
            first_values: Vec::new(),
            odds: KnownOdds::default(),
        }
    }

    /// The routines that are played or worked out though nothing calls them.
    pub(crate) fn entrances(&self) -> Vec<RoutineId> {
        let single = [
            Some(self.game),
            self.victory,
            self.score,
            self.move_cost,
            self.forecast,
            self.set_by_hand,
            self.makes_for,
        ];
        let of_kinds = self
            .kinds
            .iter()
            .flat_map(|it| it.shape.iter().flat_map(|shape| &shape.1).chain(&it.strength));
        let others = self.metrics.iter().chain(&self.hints).chain(&self.anytime).chain(of_kinds);
        single.into_iter().flatten().chain(others.copied()).collect()
    }

    /// All that some routines name, however indirectly.
    pub(crate) fn uses_of(&self, routines: impl IntoIterator<Item = RoutineId>) -> Uses {
        self.uses_without(routines, |_| false)
    }

    /// The same, but not going into some routines.
    pub(crate) fn uses_without(
        &self,
        routines: impl IntoIterator<Item = RoutineId>,
        is_left_out: impl Fn(&Routine) -> bool,
    ) -> Uses {
        let (mut all, mut open) = (Uses::default(), Vec::from_iter(routines));
        let mut is_seen = Vec::from_iter(self.routines.iter().map(is_left_out));
        while let Some(routine) = open.pop() {
            if !std::mem::replace(&mut is_seen[routine], true) {
                let uses = &self.routines[routine].uses;
                open.extend(&uses.routines);
                all.routines.push(routine);
                all.rolls.extend(uses.rolls.iter().cloned());
                all.consts.extend(&uses.consts);
                all.terrain |= uses.terrain;
                all.queries.extend(&uses.queries);
                all.fields.extend(&uses.fields);
                all.fields_of_others.extend(&uses.fields_of_others);
            }
        }
        all
    }

    /// Whether a routine, or any that it leads to, has such a step.
    pub(crate) fn ever(&self, routine: RoutineId, is_such: impl Fn(&Op) -> bool) -> bool {
        let reached = self.uses_of([routine]).routines;
        reached.iter().flat_map(|&it| &self.routines[it].steps).any(|step| is_such(&step.op))
    }

    /// The least and the greatest value of a truth or an enum.
    pub(crate) fn range_of(&self, ty: &Ty) -> Option<(i64, i64)> {
        match ty {
            Ty::Truth => Some((0, 1)),
            Ty::Enum(id) => Some((0, self.program.enumeration(*id).values.len() as i64 - 1)),
            _ => None,
        }
    }

    /// A truth or an enum's value, as it is written in a text.
    pub(crate) fn written(&self, value: i64, ty: &Ty) -> Option<String> {
        match ty {
            Ty::Truth => Some(self.program.show(sandtable_dice::Kind::Truth, value)),
            Ty::Enum(id) => Some(self.program.show(sandtable_dice::Kind::Enum(*id), value)),
            _ => None,
        }
    }

    /// A value in words, unless it takes a game in play to say what it is.
    pub(crate) fn plain(&self, value: i64, ty: &Ty) -> Option<String> {
        Some(match ty {
            Ty::Number | Ty::Die => value.to_string(),
            Ty::Facing => format!("{}°", value.rem_euclid(360)),
            Ty::Length => format!("{}\"", crate::kinds::length(value).to_tenths()),
            Ty::Truth => if value == 0 { "no" } else { "yes" }.to_owned(),
            Ty::Roll(_) => crate::words::spaced(&self.program.signature(self.roll(value)?).name),
            _ => crate::words::spaced(&self.written(value, ty)?),
        })
    }

    /// Whether a roll can stand in for another: it gives the same, and each of its parameters is one
    /// of the other's or has a default. A truth serves for a number.
    pub(crate) fn stands_in(&self, roll: RollId, usual: RollId) -> bool {
        use sandtable_dice::{Kind, Shape::Scalar};
        let [own, usual] = [roll, usual].map(|it| self.program.signature(it));
        let fits = |param: &sandtable_dice::Param| {
            let same = usual.params.iter().find(|it| it.name == param.name);
            same.map_or(param.default.is_some(), |it| it.kind == param.kind)
        };
        let serves = (&own.result, &usual.result) == (&Scalar(Kind::Truth), &Scalar(Kind::Number));
        (own.result == usual.result || serves)
            && own.params.iter().all(fits)
            && is_plain(&self.program, roll)
    }

    /// Turns the arguments of one roll into those of another, which stands in for it.
    pub(crate) fn pass_on(&self, args: &mut Vec<i64>, usual: RollId, roll: RollId) {
        let (given, usual) = (args.len(), &self.program.signature(usual).params);
        args.reserve(self.program.signature(roll).params.len());
        for param in &self.program.signature(roll).params {
            let at = usual.iter().position(|it| it.name == param.name);
            args.push(at.map(|at| args[at]).or(param.default).unwrap_or(0));
        }
        args.drain(..given);
    }

    /// The roll that a value of [`Ty::Roll`] is.
    pub(crate) fn roll(&self, value: i64) -> Option<RollId> {
        self.program.rolls().nth(value as usize)
    }

    /// Whether there is a metric for each profile of a kind.
    pub(crate) fn measures_each(&self, kind: usize) -> bool {
        let mut params = self.metrics.iter().flat_map(|&it| &self.routines[it].params);
        params.any(|it| matches!(it.ty, Ty::Profile(kinds) if kinds & 1 << kind != 0))
    }

    /// The questions that a game can come to.
    pub(crate) fn questions(&self) -> impl Iterator<Item = &Question> {
        let steps = self.routines.iter().filter(|it| it.is_reached).flat_map(|it| &it.steps);
        steps
            .filter_map(|step| if let Op::Ask(question) = &step.op { Some(question) } else { None })
    }

    pub(crate) fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.program.source().error(span, message)
    }

    pub(crate) fn fields_of(&self, class: Class) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(move |field| field.class == class)
    }

    /// The actions that a game can come to.
    pub(crate) fn actions(&self) -> impl Iterator<Item = (RoutineId, &Routine)> {
        self.routines.iter().enumerate().filter(|(_, it)| it.sort == Sort::Action && it.is_reached)
    }
}

/// A rule, as the rulebook gives it and a playtest counts it.
pub(crate) struct Clause {
    pub(crate) key: String,
    /// The heading that it stands under.
    pub(crate) chapter: String,
    /// Its name for people. It may be empty.
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) mark: Mark,
    /// The routine that it is part of.
    pub(crate) routine: Option<RoutineId>,
    /// What must be able to come into play for it to.
    pub(crate) home: Home,
    /// Whether its uses are noted.
    pub(crate) is_counted: bool,
    /// The consts that its words name.
    pub(crate) names: Vec<usize>,
    /// Where its rule is named, and where it is written itself, which for a change is elsewhere.
    pub(crate) span: Span,
    pub(crate) written: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Home {
    Anywhere,
    /// A step of its routine.
    Step(usize),
    /// Any of some kinds.
    Kinds(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    Game,
    Victory,
    Turn,
    Phase,
    Action,
    #[default]
    Rule,
    Total,
    Metric,
    Hint,
    Forecast,
    Example,
    /// Stands for an action in a question whose answer is a value.
    Answer,
}

impl Sort {
    /// Those that are written as items.
    pub(crate) const ALL: [Self; 11] = [
        Self::Game,
        Self::Victory,
        Self::Turn,
        Self::Phase,
        Self::Action,
        Self::Rule,
        Self::Total,
        Self::Metric,
        Self::Hint,
        Self::Forecast,
        Self::Example,
    ];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Victory => "victory",
            Self::Turn => "turn",
            Self::Phase => "phase",
            Self::Action => "action",
            Self::Rule => "rule",
            Self::Total => "total",
            Self::Metric => "metric",
            Self::Hint => "hint",
            Self::Forecast => "forecast",
            Self::Example => "example",
            Self::Answer => "answer",
        }
    }

    /// Whether it is a step of play, whose start and end are moments that a rule can name.
    pub(crate) fn is_moment(self) -> bool {
        matches!(self, Self::Game | Self::Turn | Self::Phase | Self::Action)
    }
}

#[derive(Default)]
pub(crate) struct Routine {
    pub(crate) name: String,
    pub(crate) sort: Sort,
    /// Where its name is written.
    pub(crate) span: Span,
    /// Its rule in words.
    pub(crate) words: String,
    pub(crate) params: Vec<Param>,
    pub(crate) gives: Ty,
    pub(crate) steps: Vec<Step>,
    pub(crate) slots: Vec<SlotInfo>,
    /// For each number of parameters, how many of its first steps are conditions that need no more.
    pub(crate) checks: Vec<usize>,
    /// Each parameter that its conditions keep within a range of its first, and that range.
    pub(crate) ranges: Vec<(Slot, Node)>,
    /// What is done when an order for it can no longer be carried out.
    pub(crate) otherwise: Option<RoutineId>,
    /// Whether it may throw dice, ask or change anything.
    pub(crate) acts: bool,
    /// Whether what may be done rests on a secret of whoever is asked.
    pub(crate) peeks: bool,
    /// Whether it stands for the `during` items.
    pub(crate) is_a_trigger: bool,
    pub(crate) is_reached: bool,
    pub(crate) uses: Uses,
    /// How deep working it out can go.
    pub(crate) depth: u32,
    /// The terrain of an example: each piece's kind, and its opposite corners.
    pub(crate) laid: Vec<(usize, [i64; 4])>,
}

impl Routine {
    /// Its name for people.
    pub(crate) fn title(&self) -> String {
        crate::words::title(&self.name)
    }
}

/// What a routine names directly.
#[derive(Clone, Default)]
pub(crate) struct Uses {
    pub(crate) routines: Vec<RoutineId>,
    /// Each roll, and which of its parameters are given.
    pub(crate) rolls: Vec<(RollId, Vec<bool>)>,
    pub(crate) consts: Vec<usize>,
    pub(crate) queries: Vec<Query>,
    /// A bit for each kind of terrain that is named by its plural.
    pub(crate) terrain: u64,
    pub(crate) fields: Vec<usize>,
    /// Those of them that are not read only of the piece that does an action.
    pub(crate) fields_of_others: Vec<usize>,
    /// The same again, each with the step that it is for.
    pub(crate) by_step: Vec<(usize, Named)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Named {
    Routine(RoutineId),
    Const(usize),
    /// With whether it is read of anything but the piece that does an action.
    Field(usize, bool),
}

pub(crate) struct SlotInfo {
    /// What it is called; nothing if it only holds part of a statement.
    pub(crate) name: Option<String>,
    pub(crate) span: Span,
    pub(crate) ty: Ty,
    /// The steps at which it holds something.
    pub(crate) live: Range<usize>,
}

pub(crate) struct Param {
    pub(crate) name: String,
    pub(crate) ty: Ty,
    pub(crate) whose: Whose,
    pub(crate) domain: Domain,
    pub(crate) default: Option<i64>,
}

/// What a player may give for a parameter.
pub(crate) enum Domain {
    /// He cannot: it must be given by the text.
    Given,
    /// One of a list, or for a group any of it.
    Among(Node),
    Range(Node, Node),
    Anywhere,
    /// A point in some terrain or zone, or in any of a list of them.
    Inside(Node),
    /// A point in the outline through a list of corners.
    Outline(Node),
    /// A point within a length of a place.
    Within(Node, Node),
    Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    Anyones,
    Mine,
    /// Its team's.
    Friends,
    Enemies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    One,
    /// Any number, carried out in order.
    Orders,
    /// Any number, from several sides at once, which come back as a list.
    Sealed,
}

pub(crate) struct Step {
    pub(crate) op: Op,
    pub(crate) span: Span,
}

pub(crate) enum Op {
    Set(Slot, Node),
    Jump(usize),
    Unless(Node, usize),
    /// Puts a list's next item in a slot, or goes to `done`. The slot after the list's counts them.
    Next {
        list: Slot,
        item: Slot,
        done: usize,
        skips_gone: bool,
    },
    /// Starts a total, or with an operator applies one of its modifiers.
    Adjust {
        slot: Slot,
        op: Option<Binary>,
        by: Node,
        total: RoutineId,
        clause: Option<usize>,
    },
    /// `is_of_sides` if it reads a field of a side or of the table, such as points to spend.
    Needs {
        condition: Node,
        words: Option<Words>,
        is_of_sides: bool,
    },
    Return(Node),
    Win {
        who: Node,
        result: usize,
        words: Option<Words>,
    },
    /// Counts a use of a clause.
    Note(usize),
    Store(Store),
    Call {
        routine: RoutineId,
        args: Box<[Node]>,
        into: Slot,
    },
    CarryOut {
        order: Node,
        into: Slot,
    },
    Stop(RoutineId),
    Effect {
        effect: Effect,
        args: Box<[Node]>,
        into: Slot,
    },
    Throw(Throw),
    /// Picks one of so many by the seed, counting from 0.
    Deal {
        count: Node,
        by: Node,
        key: u32,
        into: Slot,
    },
    Ask(Question),
    Say {
        to: Option<Node>,
        words: Words,
        is_headline: bool,
    },
    /// Names a result, for a preview to give its chance.
    Odds(Words),
    Reveal,
    /// From here changes wait, until as many `Together(false)` have been met.
    Together(bool),
    /// Begins one of the parts of a `together`. The next starts at that step.
    Part(usize),
    Dice(Node),
    /// Fails an example if the action that it has just called was refused.
    WasAllowed,
    Answer(Option<(Node, Ty)>),
    /// With the two sides of a comparison, to be shown if it fails.
    Expect(Node, Option<Words>),
}

impl Op {
    /// The values that it works out.
    pub(crate) fn nodes_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Self::Set(_, node)
            | Self::Unless(node, _)
            | Self::Adjust { by: node, .. }
            | Self::Needs { condition: node, .. }
            | Self::Return(node)
            | Self::Win { who: node, .. }
            | Self::CarryOut { order: node, .. } => vec![node],
            Self::Store(Store { row, value, .. }) => row.iter_mut().chain([value]).collect(),
            Self::Call { args, .. }
            | Self::Effect { args, .. }
            | Self::Throw(Throw { args, .. }) => args.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}

pub(crate) struct Store {
    /// The row, unless the field is the table's.
    pub(crate) row: Option<Node>,
    pub(crate) field: usize,
    pub(crate) op: Option<Binary>,
    pub(crate) value: Node,
    /// The routine at whose start, or if true end, it is undone.
    pub(crate) until: Option<(RoutineId, bool)>,
}

pub(crate) struct Throw {
    /// Its place in the program's rolls is known only once the inline dice have been added.
    pub(crate) name: String,
    pub(crate) roll: Option<RollId>,
    /// Gives the roll that stands in for that one, if a field names it.
    pub(crate) instead: Option<Node>,
    pub(crate) args: Box<[Node]>,
    /// The first of a slot for each value.
    pub(crate) into: Slot,
    /// The piece or side that throws.
    pub(crate) by: Node,
    pub(crate) is_secret: bool,
    /// Stands for the rule and the roll.
    pub(crate) key: u32,
}

pub(crate) struct Question {
    /// A list of sides.
    pub(crate) who: Node,
    pub(crate) manner: Manner,
    pub(crate) options: Vec<Offered>,
    pub(crate) may_pass: bool,
    /// Whether each side gives only one sealed order.
    pub(crate) is_single: bool,
    /// Whether it is put to several sides at once.
    pub(crate) is_of_several: bool,
    pub(crate) usually: Option<Usual>,
    pub(crate) words: Option<Words>,
    pub(crate) into: Slot,
}

/// The answer that stands unless the player takes such questions over.
pub(crate) enum Usual {
    Pass,
    /// What the bot would order, which the player is still asked to confirm.
    Suggested,
    Option(usize),
    Value(Node),
}

/// An action in a question, with its first arguments.
pub(crate) struct Offered {
    pub(crate) action: RoutineId,
    pub(crate) given: Vec<Node>,
}

pub(crate) type Words = Vec<Phrase>;

pub(crate) enum Phrase {
    Literal(String),
    Value(Node, Ty),
    /// A number, and what follows it for one and for several.
    Counted(Node, String, String),
}

/// Whether a roll takes only single values, and asks nothing.
pub(crate) fn is_plain(program: &Program, roll: RollId) -> bool {
    !program.has_choices(roll) && program.signature(roll).params.iter().all(|it| it.items.is_none())
}
