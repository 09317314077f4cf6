//! What to tell a player who throws a roll with real dice.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Faces, Field, Kind, Program, RollId, Roller, SeededFaces, Shape, ThrowError, WithCards,
};

/// Looking ahead tries every way that the earlier dice can fall, up to this many.
const MOST_WAYS: u64 = 216;
const MOST_HANDFULS: usize = 6;
/// The steps allowed to each trial throw.
const TRIAL_STEPS: u64 = 20_000;
/// Dice with more sides, or more dice than this, are not put into words.
const MOST_READ: u64 = 400;
/// How many mixed handfuls a way of reading the dice must fit.
const TRIALS: usize = 32;
/// A result with one of these names ends its own sentence: "4 or more kills".
const VERBS: [&str; 6] = ["kills", "hits", "wounds", "saves", "misses", "pins"];

/// Dice of one kind that are thrown together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "CalledDice")]
pub struct Handful {
    /// How many.
    pub count: u64,
    /// The sides of each.
    pub sides: u64,
    /// The name that a `let` gives them, or what is made of them.
    pub name: Option<String>,
    /// How the result is read from them, such as "4 or more kills", if it is as simple as that.
    pub reading: Option<String>,
}

/// The dice that a throw stopped for: their count and sides, and where they are written.
type Want = (u64, u64, usize);

impl Program {
    /// The dice that a roll wants after the faces `thrown`: the next handful, and those after it
    /// that are wanted however it falls. There are none if the roll is finished, or fails.
    ///
    /// ```
    /// # use sandtable_dice::Program;
    /// let (program, roll) = Program::expression("count(23 of d6, 4+)")?;
    /// let first = &program.handfuls(roll, &[], &[])[0];
    /// assert_eq!((first.count, first.reading.as_deref()), (23, Some("4 or more counts")));
    /// # Ok::<(), sandtable_dice::Diagnostic>(())
    /// ```
    pub fn handfuls(&self, id: RollId, args: &[i64], thrown: &[u64]) -> Vec<Handful> {
        let mut trial = Trial { program: self, id, args, roller: Roller::with_budget(TRIAL_STEPS) };
        let (mut ways, mut handfuls) = (vec![thrown.to_vec()], Vec::new());
        while let Some((count, sides, at)) = trial.wanted_by_all(&ways) {
            handfuls.push(Handful { count, sides, name: self.name_given(at), reading: None });
            let more = u32::try_from(count).ok().and_then(|count| sides.checked_pow(count));
            let all = more.and_then(|more| more.checked_mul(ways.len() as u64));
            if count > MOST_WAYS
                || all.is_none_or(|all| all > MOST_WAYS)
                || handfuls.len() == MOST_HANDFULS
            {
                break;
            }
            for _ in 0..count {
                let onward =
                    |way: Vec<u64>| (1..=sides).map(move |face| [&way[..], &[face]].concat());
                ways = ways.into_iter().flat_map(onward).collect();
            }
        }
        if let ([only], []) = (&mut handfuls[..], thrown) {
            only.reading = trial.reading(only.count, only.sides);
        }
        handfuls
    }

    /// The name after the `let` that a place in the text follows on its line.
    fn name_given(&self, at: usize) -> Option<String> {
        let line = self.source.whole().get(..at)?.rsplit(['\n', '{', '}', ';']).next()?;
        let (name, _) = line
            .trim_start()
            .strip_prefix("let")?
            .strip_prefix(char::is_whitespace)?
            .split_once('=')?;
        Some(name.trim().to_owned())
    }
}

/// Throws one roll again and again, with chosen faces.
struct Trial<'a> {
    program: &'a Program,
    id: RollId,
    args: &'a [i64],
    roller: Roller,
}

/// A handful's faces, and the result that they give.
type Sample = (Vec<u64>, Vec<i64>);

impl Trial<'_> {
    fn throw(&mut self, faces: &[u64]) -> Result<Vec<i64>, ThrowError> {
        let mut faces = faces.iter().copied();
        // What follows a card cannot be foreseen. No card is at place 0, so that fails.
        let mut faces = WithCards(|_, _| faces.next(), |_| Some(0));
        self.roller.throw(self.program, self.id, self.args, &mut faces).map(<[i64]>::to_vec)
    }

    fn wanted_by_all(&mut self, ways: &[Vec<u64>]) -> Option<Want> {
        let mut wants = ways.iter().map(|faces| match self.throw(faces) {
            Err(ThrowError::NeedsDice { sides, count }) => {
                Some((count, sides, self.roller.stopped_at))
            }
            _ => None,
        });
        wants.all_equal_value().ok()?
    }

    /// The words are found by trying the roll, so they follow whatever its text and settings say.
    fn reading(&mut self, count: u64, sides: u64) -> Option<String> {
        if count.max(sides) > MOST_READ {
            return None;
        }
        let mut source = SeededFaces::new(0);
        let alike = (1..=sides).map(|face| vec![face; count as usize]);
        let mixed = (0..TRIALS).map(|_| (0..count).filter_map(|_| source.face(sides, 1)).collect());
        let samples =
            alike.chain(mixed).map(|faces| Some((faces.clone(), self.throw(&faces).ok()?)));
        let samples: Vec<Sample> = samples.collect::<Option<_>>()?;
        let fields = match &self.program.signature(self.id).result {
            Shape::Scalar(kind) => vec![Field { name: String::new(), kind: *kind }],
            Shape::Record(fields) => fields.clone(),
        };
        let varies = |&(at, _): &(usize, _)| samples.iter().any(|it| it.1[at] != samples[0].1[at]);
        let clauses = fields.iter().enumerate().filter(varies);
        let clauses = clauses.map(|(at, field)| self.clause(field, at, &samples, sides));
        let clauses: Vec<_> = clauses.collect::<Option<_>>()?;
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }

    /// How one field is read. The first samples are of each face in turn, on all the dice.
    fn clause(&self, field: &Field, at: usize, samples: &[Sample], sides: u64) -> Option<String> {
        let (name, count) = (field.name.replace('_', " "), samples[0].0.len());
        let all_showing = |face: u64| samples[face as usize - 1].1[at];
        let giving =
            |value: i64| Vec::from_iter((1..=sides).filter(|&face| all_showing(face) == value));
        let fits = |worth: &dyn Fn(u64) -> i64| {
            samples
                .iter()
                .all(|(faces, result)| faces.iter().map(|&it| worth(it)).sum::<i64>() == result[at])
        };
        let scoring = giving(count as i64);
        if !matches!(field.kind, Kind::Enum(_)) && fits(&|face| scoring.contains(&face).into()) {
            let faces = in_words(&scoring, sides);
            return Some(match &*name {
                "" if field.kind == Kind::Truth => format!("yes on {faces}"),
                "" => format!("{faces} counts"),
                verb if VERBS.contains(&verb) => format!("{faces} {verb}"),
                _ => format!("{name} on {faces}"),
            });
        }
        let called = if name.is_empty() { name } else { format!(" for {name}") };
        if field.kind == Kind::Number && fits(&|face| face as i64) {
            return (count > 1).then(|| format!("add them up{called}"));
        }
        let values: Vec<_> = (1..=sides).map(all_showing).dedup().collect();
        let row = |&value: &i64| {
            let shown = self.program.show(field.kind, value).replace('_', " ");
            format!("{} gives {shown}", in_words(&giving(value), sides))
        };
        (count == 1 && values.len() <= 4 && values.iter().all_unique())
            .then(|| values.iter().map(row).join(", ") + &called)
    }
}

/// Some faces of a die, lowest first.
fn in_words(faces: &[u64], sides: u64) -> String {
    match *faces {
        [only] => format!("any {only}"),
        [low, .., high] if high - low + 1 == faces.len() as u64 => match (low, high) {
            (_, high) if high == sides => format!("{low} or more"),
            (1, _) => format!("{high} or less"),
            _ => format!("{low} to {high}"),
        },
        _ => faces.iter().join(" or "),
    }
}
