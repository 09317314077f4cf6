//! `sandtable replay`

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use sandtable_engine::{About, Event, Weight};
use sandtable_playtest::{Map, Playtest, Position, Story};
use sandtable_table::Point;
use sandtable_text::typography::plain_value;
use serde_json::{Value, json};

use super::study::outcome_key;
use crate::failure::Done;
use crate::options::{Series, whole};
use crate::output::table::Align::{Left, Right};
use crate::output::table::Table;
use crate::output::text::{hanging, heading, paragraph};
use crate::output::{Csv, Format, Out, Output, merged, object, remark, settings_json, write_json};
use crate::products::{Overwrite, Product};

#[derive(Args)]
pub(crate) struct Replay {
    /// Which game of the seed, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = whole(0..=u64::MAX))]
    game: u64,
    #[command(flatten)]
    series: Series,
    /// Tell every throw, with its dice
    #[arg(long, conflicts_with = "headlines")]
    dice: bool,
    /// Tell only the turning points
    #[arg(long)]
    headlines: bool,
    /// Draw the table in this file, instead of telling the story
    #[arg(long, value_name = "FILE.svg", conflicts_with_all = ["dice", "headlines"])]
    map: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Draw the table at the end of this turn; 0 is the deployment [default: the last]
    #[arg(long, value_name = "T", requires = "map")]
    turn: Option<u32>,
    /// Draw only the part between two corners, in the scenario's unit from the north-west
    #[arg(long, value_name = "X1,Y1,X2,Y2", requires = "map", value_parser = corners, allow_hyphen_values = true)]
    zoom: Option<(Point, Point)>,
    #[command(flatten)]
    output: Output,
}

fn corners(text: &str) -> Result<(Point, Point), String> {
    let mils = |part: &str| {
        let inches = plain_value(part).parse::<f64>().ok().filter(|inches| inches.is_finite())?;
        Some((inches * 1000.0).round() as i32)
    };
    match text.split(',').map(mils).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x1, y1, x2, y2]) => Ok((Point::mils(x1, y1), Point::mils(x2, y2))),
        _ => Err("give four numbers, such as 20,0,56,48".to_owned()),
    }
}

impl Replay {
    pub(crate) fn run(self, out: Out) -> Done {
        let playtest = self.series.playtest()?;
        if let Some(path) = &self.map {
            return self.draw(&playtest, path);
        }
        self.series.seed.report(playtest.seed(), self.output.format);
        let mut story = playtest.story(self.game)?;
        story.events.retain(|event| event.weight >= self.least_weight());
        match (self.output.format, story.fault.clone()) {
            // What led up to a fault helps a person to find it, but half a game misleads a script.
            (Format::Text, Some(fault)) => {
                self.write_events(out, &playtest, &story.events)?;
                return Err(fault.into());
            }
            (_, Some(fault)) => return Err(fault.into()),
            (Format::Text, None) => {
                self.write_events(out, &playtest, &story.events)?;
                write_ending(out, playtest.scenario().about(), &story)?;
            }
            (Format::Json, None) => self.write_json(out, &playtest, &story)?,
            (Format::Csv, None) => write_csv(out, playtest.scenario().about(), &story.events)?,
        }
        Ok(())
    }

    fn least_weight(&self) -> Weight {
        match (self.dice, self.headlines) {
            (true, _) => Weight::Detail,
            (_, true) => Weight::Headline,
            _ => Weight::Story,
        }
    }

    fn which_game(&self, playtest: &Playtest) -> String {
        let series = self.series.describe(playtest);
        format!("Game {} of seed {}. {series}", self.game, playtest.seed())
    }

    fn draw(&self, playtest: &Playtest, path: &Path) -> Done {
        let scenario = playtest.scenario();
        let Position { turn, scene, outcome } = playtest.position(self.game, self.turn)?;
        let when = match (turn, outcome) {
            (0, Some(_)) => "the end of the set-up".to_owned(),
            (_, Some(_)) => format!("the end of turn {turn}, the last"),
            (0, None) => "the deployment".to_owned(),
            (_, None) => format!("the end of turn {turn}"),
        };
        let measure = scenario.measure();
        let in_inches = |at: Point| {
            let [x, y] =
                [at.x, at.y].map(|it| (f64::from(it.as_mils()) / measure.per_inch()) as i32);
            Point::mils(x, y)
        };
        let map = Map {
            title: &format!("{}: {when}", scenario.title()),
            caption: &self.which_game(playtest),
            about: scenario.about(),
            backdrop: scenario.backdrop(),
            scene: &scene,
            zoom: self.zoom.map(|(a, b)| (in_inches(a), in_inches(b))),
            measure,
            phrase: &|words| scenario.phrase(words),
            labels_all: scenario.is_text(),
        };
        Product::Picture.save(path, &self.overwrite, map.to_svg()?)?;
        let (game, seed) = (self.game, playtest.seed());
        remark(format!("Drew game {game} of seed {seed} at {when}, in {}.", path.display()));
        Ok(())
    }

    fn write_events(&self, out: Out, playtest: &Playtest, events: &[Event]) -> io::Result<()> {
        paragraph(out, "", playtest.scenario().title())?;
        paragraph(out, "", &self.which_game(playtest))?;
        if let Some(scope) = &playtest.scenario().about().playtest_scope {
            paragraph(out, "", scope)?;
        }
        for events in events.chunk_by(|a, b| a.turn == b.turn) {
            match events[0].turn {
                0 => heading(out, "Setting up")?,
                turn => heading(out, &format!("Turn {turn}"))?,
            }
            for event in events {
                let mut words = event.text.clone();
                if let Some(side) = event.only {
                    let side = &playtest.scenario().about().sides[side.index()];
                    words += &format!(" (Secret: {} only.)", side.name);
                }
                if let Some(faces) = faces(event).filter(|faces| self.dice && !faces.is_empty()) {
                    words += &format!(" [{faces}]");
                }
                let stands_out = event.weight == Weight::Headline && !self.headlines;
                hanging(out, if stands_out { "* " } else { "  " }, 6, &words)?;
            }
        }
        Ok(())
    }

    fn write_json(&self, out: Out, playtest: &Playtest, story: &Story) -> io::Result<()> {
        let about = playtest.scenario().about();
        let metrics = about.metrics.iter().zip(&story.record.metrics);
        let game = json!({
            "game": self.game,
            "outcome": outcome_key(about, &story.record),
            "result": story.outcome.as_ref().map(|outcome| &outcome.text),
            "metrics": object(metrics.map(|(term, &value)| (&term.key, value))),
            "events": story.events.iter().map(|event| event_json(about, event)).collect::<Value>(),
        });
        write_json(out, [series_json(&self.series, playtest), game])
    }
}

/// All that is needed to play the same games again.
fn series_json(series: &Series, playtest: &Playtest) -> Value {
    let (program, about) = (playtest.scenario().program(), playtest.scenario().about());
    let bots = about.sides.iter().zip(playtest.styles());
    let banned = Vec::from_iter(playtest.bans().iter().map(ToString::to_string));
    let series = json!({
        "scenario": series.scenario,
        "seed": playtest.seed(),
        "settings": settings_json(program, &series.settings.set),
        "scope": about.playtest_scope,
        "bots": object(bots.map(|(side, style)| (&side.key, &*style.key))),
    });
    merged([series, object((!banned.is_empty()).then_some(("banned", banned)))])
}

fn faces(event: &Event) -> Option<String> {
    let faces: Vec<_> = event.dice.as_ref()?.faces.iter().map(u64::to_string).collect();
    Some(faces.join(" "))
}

fn event_json(about: &About, event: &Event) -> Value {
    let dice = event.dice.as_ref().map(|dice| {
        json!({ "roll": dice.roll, "seat": about.seats[dice.seat.index()].key, "faces": dice.faces })
    });
    json!({
        "turn": event.turn,
        "weight": event.weight,
        "secret": event.only.map(|side| &about.sides[side.index()].key),
        "text": event.text,
        "dice": dice,
    })
}

fn write_ending(out: Out, about: &About, story: &Story) -> io::Result<()> {
    heading(out, &format!("Result: {}", outcome_key(about, &story.record)))?;
    let unfinished = format!("The game was stopped after turn {}.", about.turn_limit);
    paragraph(out, "  ", story.outcome.as_ref().map_or(&unfinished, |outcome| &outcome.text))?;
    if story.record.metrics.is_empty() {
        return Ok(());
    }
    let mut table = Table::new([Left, Right, Left]);
    for (term, value) in about.metrics.iter().zip(&story.record.metrics) {
        table.row([&term.key, &value.to_string(), &term.text]);
    }
    table.write_under(out, "Metrics")
}

fn write_csv(out: Out, about: &About, events: &[Event]) -> io::Result<()> {
    let mut csv = Csv::new(out, ["turn", "weight", "secret", "text", "roll", "seat", "faces"])?;
    for event in events {
        let dice = event.dice.as_ref();
        csv.row([
            &*event.turn.to_string(),
            &event.weight.to_string(),
            event.only.map_or("", |side| &about.sides[side.index()].key),
            &event.text,
            dice.map_or("", |dice| &dice.roll),
            dice.map_or("", |dice| &about.seats[dice.seat.index()].key),
            &faces(event).unwrap_or_default(),
        ])?;
    }
    csv.finish()
}
