//! An order that waits for real dice, and what has been typed in for it.

use serde::{Deserialize, Serialize};

use crate::dice::Entry;
use crate::{DiceWanted, Event, Order, Refusal, Rulebook, Seat, ThrowId, refuse};

/// The most dice in a pool, and so in one request.
const MOST_DICE: u64 = 100_000;

/// The state is still as it was before the order.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Halted {
    /// None if it is the game's start that waits.
    pub(crate) order: Option<Order>,
    /// The seats that throw real dice for this order. None joins them part-way, since the dice that
    /// the seed has thrown for it may have decided what the others were asked.
    pub(crate) real: Vec<Seat>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) wanted: Vec<DiceWanted>,
    /// What everyone will be told of the order, as far as it has got.
    pub(crate) so_far: Vec<Event>,
    /// Whether the seed threw anything for it before it stopped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) seeded: bool,
}

impl Halted {
    pub(crate) fn can_be_thrown(&self, seats: usize) -> bool {
        let throwable = |dice: &DiceWanted| {
            dice.sides > 0 && (1..=MOST_DICE).contains(&dice.count) && dice.seat.index() < seats
        };
        !self.wanted.is_empty() && self.wanted.iter().all(throwable)
    }

    /// Each throw that has been seen or asked for, in the order made, with any faces that it has.
    pub(crate) fn thrown(&self) -> Vec<Entry> {
        let seen = self
            .so_far
            .iter()
            .filter_map(|event| event.dice.as_ref())
            .filter(|it| !it.faces.is_empty());
        let others = seen
            .map(|it| (it.id, it.faces.clone()))
            .chain(self.wanted.iter().map(|it| (it.id, Vec::new())));
        let mut all = self.entries.clone();
        all.extend(others.map(|(id, faces)| Entry { id, faces, result: None }));
        all.sort_by_key(|it| (it.id.turn, it.id.step, it.id.seat, it.id.nth));
        all.dedup_by_key(|it| it.id);
        all
    }

    /// Strikes a throw off the list, and gives it with its entry.
    fn take(&mut self, id: ThrowId) -> Result<(DiceWanted, &mut Entry), Refusal> {
        let Some(at) = self.wanted.iter().position(|wanted| wanted.id == id) else {
            refuse!("Those dice are not wanted now.");
        };
        let known = self.entries.iter().position(|entry| entry.id == id);
        let place = known.unwrap_or_else(|| {
            self.entries.push(Entry { id, faces: Vec::new(), result: None });
            self.entries.len() - 1
        });
        Ok((self.wanted.remove(at), &mut self.entries[place]))
    }

    pub(crate) fn with_faces(
        mut self,
        rules: &Rulebook,
        id: ThrowId,
        faces: &[u64],
    ) -> Result<Self, Refusal> {
        let (wanted, entry) = self.take(id)?;
        let mut handfuls = vec![(wanted.count, wanted.sides)];
        if faces.len() as u64 != wanted.count {
            let later = wanted.handfuls(rules.program()).into_iter().skip(1);
            handfuls.extend(later.map(|handful| (handful.count, handful.sides)));
        }
        let count: u64 = handfuls.iter().map(|handful| handful.0).sum();
        if faces.len() as u64 != count {
            let dice = if faces.len() == 1 { "die" } else { "dice" };
            refuse!("That is {} {dice}; the roll takes {count}.", faces.len());
        }
        let sides = handfuls.iter().flat_map(|&(count, sides)| (0..count).map(move |_| sides));
        if let Some((sides, face)) =
            sides.zip(faces).find(|&(sides, face)| !(1..=sides).contains(face))
        {
            refuse!("A die with {sides} sides cannot show {face}.");
        }
        entry.faces.extend(faces);
        Ok(self)
    }

    pub(crate) fn with_result(
        mut self,
        rules: &Rulebook,
        id: ThrowId,
        result: &[i64],
    ) -> Result<Self, Refusal> {
        let (wanted, entry) = self.take(id)?;
        if !wanted.thrown.is_empty() {
            refuse!("Some of this roll's faces have been entered, so enter the rest of them.");
        }
        rules.check_result(&wanted.roll, &wanted.args, result)?;
        entry.result = Some(result.to_vec());
        Ok(self)
    }

    pub(crate) fn without(mut self, seat: Seat) -> Self {
        self.real.retain(|&real| real != seat);
        self.wanted.retain(|wanted| wanted.seat != seat);
        self
    }
}
