//! Watching a game again, and a game as one file.

use std::sync::Arc;

use sandtable_engine::{Outcome, Seat, Weight};
use sandtable_text::Diagnostic;
use serde::{Deserialize, Serialize};

use super::{Game, Services, seating};
use crate::picture::{FullFrame, Picture, Sides};
use crate::protocol::{Holder, Replay, Timing};
use crate::store::{GameSetup, JournalEntry, PortableSeries, Record, Standing, json};
use crate::{VERSION, series, token};

/// The newest version of the file that this build reads, and the one that it writes.
const FORMAT: u32 = 1;

/// No game has more seats or sides than their ids can count.
const MOST_SEATS: usize = 256;

/// An exported game. It holds no token.
#[derive(Serialize, Deserialize)]
struct Archive {
    sandtable_game: u32,
    /// The version of Sandtable that wrote it.
    written_by: String,
    #[serde(rename = "charter")]
    setup: GameSetup,
    holders: Vec<Holder>,
    timing: Timing,
    outcome: Option<Outcome>,
    frames: Vec<FullFrame>,
    /// Empty if the asker may not know every side's orders.
    journal: Vec<JournalEntry>,
    /// What an unfinished game goes on from, if the asker may know every side's secrets.
    state: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    series: Option<PortableSeries>,
}

/// Plays the stored frames, and runs no rules.
pub(crate) fn replay(record: Record, tokens: &[String]) -> Replay {
    let (sides, mut picture) = (record.sides_of(tokens), Picture::default());
    let frames = record.frames.iter().map(|full| {
        let frame = picture.next_frame(full, &sides);
        picture.advance(full);
        frame
    });
    Replay {
        frames: frames.collect(),
        info: record.setup.info,
        holders: record.standing.holders(),
        outcome: record.standing.outcome,
    }
}

/// The game as a file, with no more in it than the tokens may know, and no seed until it is over.
pub(crate) fn export(
    services: Arc<Services>,
    id: &str,
    mut record: Record,
    tokens: &[String],
) -> String {
    let everyone = Sides::all(record.setup.info.about.sides.len());
    let whole =
        record.sides_of(tokens) == everyone || hides_nothing_from(&services, &record, tokens);
    let sides = if whole { everyone } else { record.sides_of(tokens) };
    let mut archive = Archive {
        sandtable_game: FORMAT,
        written_by: VERSION.to_owned(),
        setup: record.setup.clone(),
        holders: record.standing.holders(),
        timing: record.standing.timing,
        outcome: record.standing.outcome.clone(),
        frames: record.frames.clone(),
        journal: if whole { std::mem::take(&mut record.journal) } else { Vec::new() },
        state: None,
        series: services.store.series_of(id).ok().flatten().and_then(|series| series.portable(id)),
    };
    archive.frames.iter_mut().for_each(|full| full.censor(&sides));
    if whole && archive.outcome.is_none() {
        for entry in &mut archive.journal {
            if let JournalEntry::Seed { seed } = entry {
                *seed = None;
            }
        }
        archive.state = Game::resume(services, id, record).engine.ok().map(|mut engine| {
            engine.play.reseed(0);
            engine.play.save()
        });
    }
    json(&archive)
}

/// Whether the whole of an unfinished game would tell the asker nothing that another person hides.
///
/// A bot's secrets go to someone who is all the players, or else is their game master and on each
/// of their sides. Any other player could use them against the rest.
fn hides_nothing_from(services: &Services, record: &Record, tokens: &[String]) -> bool {
    let Record { setup, standing, .. } = record;
    let (held, is_master) = (standing.seats_of(tokens), token::is_among(&standing.master, tokens));
    let side = |seat: &Seat| setup.info.about.seats[seat.index()].side;
    let mut people = standing.seats().filter(|(_, chair)| chair.token.is_some());
    people
        .all(|(seat, _)| held.iter().any(|it| *it == seat || is_master && side(it) == side(&seat)))
        || (has_read_the_whole_log(record, tokens)
            && setup.load(&services.catalogue).is_ok_and(|scenario| scenario.hides_nothing()))
}

/// What a game has told one side alone is in its state too, even if it keeps no secret apart.
fn has_read_the_whole_log(record: &Record, tokens: &[String]) -> bool {
    let sides = record.sides_of(tokens);
    let mut logs = record.frames.iter().map(|full| &full.frame.events);
    logs.all(|events| sides.events(events).len() == events.len())
}

/// Makes a new game, with new links and new dice, from a file. It is not yet in the store.
pub(crate) fn import(services: Arc<Services>, file: &[u8]) -> Result<Game, Diagnostic> {
    let archive = read(file)?;
    check(&archive).map_err(|why| damaged(&why))?;
    let Archive { setup, holders, timing, outcome, frames, journal, state, series, .. } = archive;
    let holders = seating::check_holders(&setup.info.about, holders);
    let seating = holders.and_then(|holders| Ok((holders, seating::check_timing(timing)?)));
    let (holders, timing) = seating.map_err(|why| damaged(&why.to_string()))?;
    let state = state.filter(|_| outcome.is_none());
    let standing = Standing { outcome, ..Standing::new(holders, timing, state.is_some()) };
    let mut game = Game::new(services, token::game_id(), setup, standing);
    if let Some(series) = series {
        let here = game.services.store.series(&series.id).ok().flatten();
        let enrolment = series::import(series, &game.setup.info, here);
        game.enrol(enrolment.map_err(|why| damaged(&why.to_string()))?);
    }
    for mut full in frames {
        full.frame.can_rewind = false;
        game.history.add(&full);
        game.standing.stage.clone_from(&full.frame.stage);
        game.unsaved.frames.push(full);
    }
    game.unsaved.journal = journal;
    match state.map(|state| game.engine_from(&state)) {
        Some(Ok(mut engine)) => {
            let seed = token::seed();
            engine.play.reseed(seed);
            game.standing.set_real_dice(engine.play.real_dice());
            engine.play.set_real_dice(&game.standing.real_dice());
            game.engine = Ok(engine);
            game.unsaved.journal.push(JournalEntry::Seed { seed: Some(seed) });
            let mut draft = game.draft_frame();
            draft.tell(Weight::Headline, "The game is taken up from a file, with new dice.");
            game.record(draft, true);
        }
        Some(Err(error)) if archive.written_by == VERSION => return Err(damaged(error.message())),
        // What another version wrote may be past playing on, but it can still be watched.
        Some(Err(_)) | None => {}
    }
    Ok(game)
}

fn read(file: &[u8]) -> Result<Archive, Diagnostic> {
    #[derive(Deserialize)]
    struct Version {
        sandtable_game: Option<u32>,
    }
    let file = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file);
    let foreign = || {
        Diagnostic::new("this file is not a game exported from Sandtable")
            .help("such a file's name ends in .sandtable")
    };
    let opening = file.iter().filter(|byte| !byte.is_ascii_whitespace());
    let begins_as_ours = opening.zip(b"{\"sandtable_game\"").all(|(byte, ours)| byte == ours);
    match serde_json::from_slice(file) {
        _ if !file.trim_ascii_start().starts_with(b"{") => Err(foreign()),
        Ok(Version { sandtable_game: Some(1..=FORMAT) }) => {
            serde_json::from_slice(file).map_err(|error| damaged(&error.to_string()))
        }
        Ok(Version { sandtable_game: Some(2..) }) => {
            Err(Diagnostic::new("this game was exported by a newer version of Sandtable"))
        }
        Err(error) if error.is_eof() && begins_as_ours => {
            Err(Diagnostic::new(format!("this file is cut short, after {} bytes", file.len()))
                .help("its download or copying stopped part-way; fetch or export it again"))
        }
        Err(error) if begins_as_ours => Err(damaged(&error.to_string())),
        _ => Err(foreign()),
    }
}

fn damaged(why: &str) -> Diagnostic {
    Diagnostic::new(format!("this file is damaged: {why}"))
}

/// Sees that everything that the file counts is there, so that a browser can draw it.
fn check(Archive { setup, outcome, frames, .. }: &Archive) -> Result<(), String> {
    let about = &setup.info.about;
    let (seats, sides) = (about.seats.len(), about.sides.len());
    let seated = |seat: Seat| seat.index() < seats;
    if !(1..=MOST_SEATS).contains(&seats)
        || sides > MOST_SEATS
        || about.seats.iter().any(|seat| seat.side.index() >= sides)
    {
        return Err("its seats and sides do not fit together".to_owned());
    }
    let fits = |it: &Outcome| {
        it.kind < about.outcomes.len()
            && it.points.len() == seats
            && it.winners.iter().copied().all(seated)
    };
    if !outcome.as_ref().is_none_or(fits) {
        return Err("its result is not one of its scenario's".to_owned());
    }
    if frames.is_empty() {
        return Err("it has no frames".to_owned());
    }
    for (number, FullFrame { frame, secrets }) in (0..).zip(frames) {
        let named = secrets.iter().chain([&frame.change]).flat_map(|change| {
            let features = change.features.iter().filter_map(|feature| feature.seat);
            let counters = change.counters.iter().flatten().filter_map(|counter| counter.seat);
            change.pieces.iter().map(|piece| piece.seat).chain(features).chain(counters)
        });
        let throwers = frame.events.iter().filter_map(|event| Some(event.dice.as_ref()?.seat));
        if frame.number != number || frame.rewound_to.is_some_and(|to| to >= number) {
            return Err(format!("frame {number} is out of order"));
        }
        if secrets.len() != sides || !named.chain(throwers).all(seated) {
            return Err(format!("frame {number} names a seat or a side that the game lacks"));
        }
    }
    Ok(())
}
