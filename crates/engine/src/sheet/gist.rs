//! Finds the plainest throw that has the same odds as a roll.

use sandtable_dice::{Program, RollId, Roller, Setting, Shape, SolveOptions};

/// Any throw that can be said in a few words is solved well within this.
const BUDGET: u64 = 200_000;

const MOST_DICE: i64 = 40;

/// The likeliest first.
const SIDES: [i64; 8] = [6, 3, 4, 8, 10, 12, 20, 100];

/// A roll with its arguments. Those that it does not take are passed over.
pub(super) struct Question<'a> {
    program: &'a Program,
    id: RollId,
    field: usize,
    args: Vec<i64>,
}

impl<'a> Question<'a> {
    /// `name` is a roll, or `roll.field`.
    pub(super) fn new(program: &'a Program, name: &str, given: &[Setting]) -> Option<Self> {
        let (roll, field) = name.split_once('.').unwrap_or((name, ""));
        let id = program.roll(roll)?;
        let signature = program.signature(id);
        let field = match &signature.result {
            Shape::Record(fields) => fields.iter().position(|it| it.name == field)?,
            Shape::Scalar(_) => 0,
        };
        let is_taken = |it: &&Setting| signature.params.iter().any(|param| param.name == it.name);
        let taken: Vec<_> = given.iter().filter(is_taken).cloned().collect();
        Some(Self { program, id, field, args: program.arguments(id, &taken).ok()? })
    }

    /// The least result, and the chance of each from there up, if there are no gaps.
    fn chances(&self) -> Option<(i64, Vec<f64>)> {
        let options = SolveOptions::default().budget(BUDGET);
        let solved = self.program.solve(self.id, &self.args, &options).ok()?.field(self.field);
        let values: Vec<_> = solved.outcomes().map(|(values, _)| values[0]).collect();
        let unbroken = values.windows(2).all(|pair| pair[0] + 1 == pair[1]) && solved.cut() == 0.0;
        Some((*values.first().filter(|_| unbroken)?, solved.outcomes().map(|it| it.1).collect()))
    }

    /// Its result, if chance plays no part in it.
    pub(super) fn fixed(&self) -> Option<i64> {
        self.chances().filter(|(_, chances)| chances.len() == 1).map(|(least, _)| least)
    }

    /// Such as "2", "2d6+1" or "3 dice at 5+".
    pub(super) fn gist(&self) -> Option<String> {
        let (least, chances) = self.chances()?;
        let spread = chances.len() as i64 - 1;
        if spread == 0 {
            return Some(least.to_string());
        }
        let count = |needs: i64| {
            let hit = (7 - needs) as f64 / 6.0;
            let dice = if spread == 1 { "die" } else { "dice" };
            (least == 0 && is_total(&chances, spread, &[1.0 - hit, hit]))
                .then(|| format!("{spread} {dice} at {needs}+"))
        };
        let sum = |sides: i64| {
            let (dice, die) = (spread / (sides - 1), vec![1.0 / sides as f64; sides as usize]);
            is_total(&chances, dice, &die).then(|| match least.saturating_sub(dice) {
                0 => format!("{dice}d{sides}"),
                plus => format!("{dice}d{sides}{plus:+}").replace('-', "−"),
            })
        };
        let opposed = least == 0 && is_total(&chances, 1, &[21.0 / 36.0, 15.0 / 36.0]);
        let simple = (2..=6).find_map(count).or_else(|| SIDES.into_iter().find_map(sum));
        simple.or_else(|| opposed.then(|| "win a roll-off".to_owned()))
    }

    /// Its result for each face, if it throws no more than one d6.
    pub(super) fn by_die(&self) -> Option<Vec<i64>> {
        let mut roller = Roller::with_budget(BUDGET);
        let result = |face| {
            let mut face = Some(face);
            let mut one_d6 = |sides, _| face.take().filter(|_| sides == 6);
            let thrown = roller.throw(self.program, self.id, &self.args, &mut one_d6);
            thrown.ok().map(|values| values[self.field])
        };
        (1..=6).map(result).collect()
    }
}

/// Whether these are the chances of the total of so many such dice.
fn is_total(chances: &[f64], dice: i64, die: &[f64]) -> bool {
    if dice > MOST_DICE || chances.len() != dice as usize * (die.len() - 1) + 1 {
        return false;
    }
    let add_die = |total: Vec<f64>, _| {
        let mut next = vec![0.0; total.len() + die.len() - 1];
        for (at, chance) in total.iter().enumerate() {
            next[at..].iter_mut().zip(die).for_each(|(sum, face)| *sum += chance * face);
        }
        next
    };
    let total = (0..dice).fold(vec![1.0], add_die);
    total.iter().zip(chances).all(|(ours, theirs)| (ours - theirs).abs() < 1e-9)
}
