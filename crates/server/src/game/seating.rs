//! Who sits where, and the links that let them in.

use sandtable_engine::{About, Refusal, Scenario, Seat, refuse};

use super::Game;
use crate::protocol::{Holder, Link, Links, Timing};
use crate::store::Chair;

const LONGEST_NAME: usize = 40;
const SLOWEST_PACE_MS: u32 = 60_000;
const LONGEST_CLOCK_SECONDS: u32 = 86_400;

impl Game {
    /// A seat's link is withheld once it has been opened, so that a game master who also plays
    /// cannot look over the other side's shoulder with it.
    pub(crate) fn links(&self) -> Links {
        let watch = format!("{}/game/{}", self.services.origin, self.id);
        let link = |token: &String| Link { token: token.clone(), url: format!("{watch}#{token}") };
        let seats = self.standing.chairs.iter();
        let seats = seats.map(|chair| chair.token.as_ref().filter(|_| !chair.opened).map(link));
        Links { master: link(&self.standing.master), seats: seats.collect(), watch: watch.clone() }
    }

    pub(crate) fn chair_mut(&mut self, seat: Seat) -> Result<&mut Chair, Refusal> {
        self.standing.chairs.get_mut(seat.index()).ok_or_else(no_such_seat)
    }

    pub(crate) fn rename(&mut self, seat: Seat, name: &str) -> Result<(), Refusal> {
        self.chair_mut(seat)?.holder = Holder::Person { name: check_name(name)? };
        Ok(())
    }
}

fn no_such_seat() -> Refusal {
    Refusal::new("There is no such seat.")
}

pub(super) fn check_holders(about: &About, holders: Vec<Holder>) -> Result<Vec<Holder>, Refusal> {
    if holders.len() != about.seats.len() {
        refuse!("This scenario has {} seats, not {}.", about.seats.len(), holders.len());
    }
    about.all_seats().zip(holders).map(|(seat, it)| check_holder(about, seat, it)).collect()
}

/// The seats that throw real dice as a game begins.
pub(super) fn check_throwers(
    scenario: &Scenario,
    holders: &[Holder],
    chosen: Option<Vec<Seat>>,
) -> Result<Vec<Seat>, Refusal> {
    if chosen.iter().flatten().any(|seat| seat.index() >= holders.len()) {
        return Err(no_such_seat());
    }
    let throws = |seat: &Seat| match &chosen {
        Some(chosen) => chosen.contains(seat),
        None => {
            scenario.wants_real_dice() && matches!(holders[seat.index()], Holder::Person { .. })
        }
    };
    Ok(scenario.about().all_seats().filter(throws).collect())
}

/// Trims a person's name, and fills in a bot's style.
pub(super) fn check_holder(about: &About, seat: Seat, holder: Holder) -> Result<Holder, Refusal> {
    match holder {
        Holder::Person { name } => Ok(Holder::Person { name: check_name(&name)? }),
        Holder::Bot { style } => {
            let style = find_style(about, seat, Some(&*style).filter(|key| !key.is_empty()))?;
            let side = &about.sides[about.seats[seat.index()].side.index()];
            Ok(Holder::Bot { style: side.styles[style].key.clone() })
        }
    }
}

/// Where a style stands among those of the seat's side. With no `key`, it is the first.
pub(super) fn find_style(about: &About, seat: Seat, key: Option<&str>) -> Result<usize, Refusal> {
    let side = about.seats.get(seat.index()).and_then(|it| about.sides.get(it.side.index()));
    let styles = &side.ok_or_else(no_such_seat)?.styles;
    styles.iter().position(|style| key.is_none_or(|key| key == style.key)).ok_or_else(|| {
        let keys: Vec<_> = styles.iter().map(|style| &*style.key).collect();
        Refusal::new(format!("That side has no such bot. Its bots are: {}.", keys.join(", ")))
    })
}

pub(crate) fn check_name(name: &str) -> Result<String, Refusal> {
    check_line("A name", name, LONGEST_NAME)
}

/// Trims words that are to go in the log. `what` begins a refusal.
pub(super) fn check_line(what: &str, line: &str, longest: usize) -> Result<String, Refusal> {
    // Besides the controls, these would turn round the rest of a line in the log.
    let unfit =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let line = line.trim();
    if line.chars().count() > longest {
        refuse!("{what} can have at most {longest} characters.");
    }
    if line.contains(unfit) {
        refuse!("{what} cannot hold line breaks or other control characters.");
    }
    Ok(line.to_owned())
}

pub(super) fn check_timing(timing: Timing) -> Result<Timing, Refusal> {
    if timing.pace_ms > SLOWEST_PACE_MS {
        refuse!("The pace can be from 0 to {SLOWEST_PACE_MS} milliseconds.");
    }
    if timing.clock_seconds.is_some_and(|seconds| !(1..=LONGEST_CLOCK_SECONDS).contains(&seconds)) {
        refuse!("The clock can be from 1 to {LONGEST_CLOCK_SECONDS} seconds.");
    }
    Ok(timing)
}
