//! `sandtable roll`

use std::collections::BTreeMap;
use std::io;

use clap::Args;
use itertools::Itertools;
use sandtable_dice::{Choice, Faces, Roller, SeededFaces, ThrowError};
use sandtable_text::Diagnostic;
use sandtable_text::words::counted;
use serde_json::{Value, json};

use crate::answer::data::Report;
use crate::answer::{self, Answer, ThrowCounts};
use crate::failure::Done;
use crate::options::{Seed, Settings, whole};
use crate::output::text::{heading, paragraph};
use crate::output::{
    Csv, Format, Out, Output, merged, object, progress_bar, stream_json, write_json,
};
use crate::target::{Target, refuse_idle_settings};
use crate::words;

/// The most faces that text shows, and the most that are kept at all.
const DICE_SHOWN: usize = 500;
const DICE_KEPT: usize = 1_000_000;

/// The most values that a tally holds, counting each field of each different result.
const TALLY_VALUES: usize = 2_000_000;

#[derive(Args)]
pub(crate) struct Roll {
    /// An expression ('4d6kh3'), a file (x.dice or x.dice:volley) or a built-in roll (alamo.musket)
    target: String,
    /// The roll's arguments
    #[arg(value_name = "NAME=VALUE")]
    arguments: Vec<String>,
    /// Throw it this many times, and show the tally
    #[arg(long, value_name = "N", value_parser = whole(1..=1_000_000_000))]
    times: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

/// Dice of one kind that were thrown together.
struct Handful {
    /// Whether it is a card's place among so many.
    is_drawn: bool,
    sides: u64,
    faces: Vec<u64>,
}

/// Keeps the faces that it gives, and stops giving them once it can keep no more.
struct Tray {
    source: SeededFaces,
    handfuls: Vec<Handful>,
    dice: usize,
    /// How many dice the last handful still lacks.
    owed: u64,
}

impl Faces for Tray {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        let face = self.source.face(sides, left).filter(|_| self.dice < DICE_KEPT)?;
        match self.handfuls.last_mut() {
            Some(last) if last.sides == sides && self.owed == left => last.faces.push(face),
            _ => self.handfuls.push(Handful { is_drawn: false, sides, faces: vec![face] }),
        }
        (self.dice, self.owed) = (self.dice + 1, left.saturating_sub(1));
        Some(face)
    }

    fn card(&mut self, cards: u64) -> Option<u64> {
        let place = self.face(cards, 1)?;
        self.handfuls.last_mut()?.is_drawn = true;
        Some(place)
    }
}

fn explain(error: ThrowError) -> Diagnostic {
    match error {
        ThrowError::Failed(error) => error,
        ThrowError::NeedsDice { .. } => Diagnostic::new("this throws too many dice to show")
            .help("the limit is a million; `--times 1` gives the result without the dice"),
    }
}

impl Roll {
    pub(crate) fn run(self, out: Out) -> Done {
        let typed = [std::slice::from_ref(&self.target), &self.arguments].concat();
        let in_words = |error| words::explain(error, &typed);
        let target = Target::find(&self.target, &self.settings.set).map_err(in_words)?;
        refuse_idle_settings(std::slice::from_ref(&target), "")?;
        let args = target.arguments(&words::arguments(&self.arguments).map_err(in_words)?)?;
        let seed = self.seed.given_or_drawn()?;
        self.seed.report(seed, self.output.format);
        match self.times {
            Some(times) => self.throw_many(out, &target, &args, seed, times),
            None => self.throw_once(out, &target, &args, seed),
        }
    }

    fn throw_once(&self, out: Out, target: &Target, args: &[i64], seed: u64) -> Done {
        let mut tray =
            Tray { source: SeededFaces::new(seed), handfuls: Vec::new(), dice: 0, owed: 0 };
        let mut roller = Roller::default();
        let result = roller.throw(&target.program, target.roll, args, &mut tray);
        let result = &result.map_err(|error| with_seed(explain(error), seed))?.to_vec();
        match self.output.format {
            Format::Text => {
                answer::text::write_question(out, target, args)?;
                heading(out, &format!("Dice, with seed {seed}"))?;
                write_dice(out, &tray)?;
                write_choices(out, roller.choices())?;
                heading(out, &format!("Result: {}", answer::text::outcome(target, result)))?;
            }
            Format::Json => {
                let dice = tray.handfuls.iter();
                let dice: Value =
                    dice.map(|it| json!({ "sides": it.sides, "faces": it.faces })).collect();
                let value = answer::data::outcome_json(target, result);
                let throw = json!({ "seed": seed, "value": value, "dice": dice });
                let choices = Some(roller.choices()).filter(|it| !it.is_empty()).map(|all| {
                    let made = |it: &Choice| json!({ "player": it.player, "words": it.words, "answer": it.options[it.answer] });
                    ("choices", all.iter().map(made).collect::<Value>())
                });
                write_json(
                    out,
                    [answer::data::question_json(target, args), throw, object(choices)],
                )?;
            }
            Format::Csv => {
                let mut csv = Csv::new(out, answer::data::header(target, &["dice"]))?;
                let faces = tray.handfuls.iter().flat_map(|handful| &handful.faces).join(" ");
                csv.row(answer::data::outcome_cells(target, result).chain([faces]))?;
                csv.finish()?;
            }
        }
        Ok(())
    }

    fn throw_many(&self, out: Out, target: &Target, args: &[i64], seed: u64, times: u64) -> Done {
        let tally = tally(target, args, seed, times).map_err(|error| with_seed(error, seed))?;
        let answer = Answer::Thrown(tally);
        match self.output.format {
            Format::Text => {
                answer::text::write_question(out, target, args)?;
                paragraph(
                    out,
                    "",
                    &format!("Thrown {} with seed {seed}.", counted(times, "time")),
                )?;
                answer::text::write_answer(out, target, &answer)?;
            }
            Format::Json => {
                let question = answer::data::question_json(target, args);
                let throws = json!({ "seed": seed, "times": times });
                let report = Report::new(merged([question, throws]), target, &answer, json!({}));
                stream_json(out, report)?;
            }
            Format::Csv => answer::data::write_csv(out, target, &answer)?,
        }
        Ok(())
    }
}

fn with_seed(error: Diagnostic, seed: u64) -> Diagnostic {
    error.help(format!("this happened with seed {seed}"))
}

fn tally(target: &Target, args: &[i64], seed: u64, times: u64) -> Result<ThrowCounts, Diagnostic> {
    let (mut roller, mut faces) = (Roller::default(), SeededFaces::new(seed));
    let mut counts = BTreeMap::<Vec<i64>, u64>::new();
    let bar = progress_bar(times, "throws");
    for thrown in 1..=times {
        let result =
            roller.throw(&target.program, target.roll, args, &mut faces).map_err(explain)?;
        if let Some(count) = counts.get_mut(result) {
            *count += 1;
        } else if counts.len() * result.len() < TALLY_VALUES {
            counts.insert(result.to_vec(), 1);
        } else {
            return Err(Diagnostic::new("there are too many different results to tally")
                .help("throw it fewer times, or have the roll return less"));
        }
        if thrown % 4096 == 0 {
            bar.set_position(thrown);
        }
    }
    Ok(ThrowCounts { counts, times })
}

fn write_choices(out: Out, choices: &[Choice]) -> io::Result<()> {
    if !choices.is_empty() {
        heading(out, "Choices, each made in the best way")?;
    }
    choices.iter().try_for_each(|Choice { player, words, options, answer, .. }| {
        paragraph(out, &format!("{player:>7}:  "), &format!("{words} {}", options[*answer]))
    })
}

fn write_dice(out: Out, tray: &Tray) -> io::Result<()> {
    let mut room = DICE_SHOWN;
    for Handful { is_drawn, sides, faces } in &tray.handfuls {
        let thrown =
            if *is_drawn { format!("1 of {sides}") } else { format!("{}d{sides}", faces.len()) };
        let lead = format!("{thrown:>7}:  ");
        paragraph(out, &lead, &faces.iter().take(room).join(" "))?;
        room = room.saturating_sub(faces.len());
    }
    match tray.dice {
        0 => writeln!(out, "  none"),
        1..=DICE_SHOWN => Ok(()),
        dice => writeln!(out, "  and {} more, which `--format json` lists", dice - DICE_SHOWN),
    }
}
