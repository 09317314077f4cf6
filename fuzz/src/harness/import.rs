//! Imported games. An input is a `.sandtable` file.

use std::path::Path;

use sandtable_dice::Source;
use sandtable_engine::Seat;
use sandtable_server::ScenarioTexts;
use sandtable_server::protocol::Action;
use sandtable_server::rig::Rig;
use serde_json::{Value, json};

use super::json::Spares;
use super::player::Player;
use super::{Chance, Library, Target, Verdict, refused, text};

/// How many orders and throws an imported game is followed for.
const PLAY_ON: [usize; 3] = [3, 6, 20];

pub(super) struct Imports {
    rig: Rig,
    files: Vec<String>,
    spares: Spares,
}

impl Imports {
    pub(super) fn new(library: &Library, data: &Path, depths: &[usize]) -> Self {
        let (rig, files) = exports(library, data, depths);
        let mut spares = Spares::default();
        for file in files.iter().filter_map(|file| serde_json::from_str(file).ok()) {
            spares.learn("file", &file);
            state_of(&file).inspect(|state| spares.learn("saved", state));
        }
        Self { rig, files, spares }
    }
}

/// Each scenario's game after so many orders, and again when it has gone on to call for real dice.
pub(super) fn exports(library: &Library, data: &Path, depths: &[usize]) -> (Rig, Vec<String>) {
    let (rig, mut files) = (Rig::open(data, library.catalogue()).unwrap(), Vec::new());
    // A variant is stored and sent just as the game that it builds on.
    let is_variant = |rules: &Source| rules.used().iter().any(|it| it.key.starts_with("games."));
    for (name, texts) in library.scenarios.iter().filter(|it| !is_variant(&it.1.rules)) {
        let (mut player, mut played) = (begin(&rig, name, texts), 0);
        for &depth in depths {
            (played..depth).for_each(|_| player.play());
            played = depth;
            files.push(abridged(&player.sitting.export()));
        }
        let mut player = Player::new(
            rig.import(files[files.len() - depths.len().div_ceil(2)].as_bytes()).unwrap(),
        );
        for seat in (0..).map(Seat).take(player.table.status.seats.len()) {
            player.ask(Action::RealDice { seat, real: true });
        }
        for _ in 0..40 {
            if player.table.status.seats.iter().all(|seat| seat.call.is_none()) {
                player.play();
            }
        }
        files.push(abridged(&player.sitting.export()));
    }
    (rig, files)
}

fn begin(rig: &Rig, name: &str, texts: &ScenarioTexts) -> Player {
    let scenario = sandtable_games::load(texts.scenario.clone(), &texts.rules, &[]).unwrap();
    let seats = vec![json!({"kind": "person", "name": ""}); scenario.about().seats.len()];
    let new = json!({"scenario": name, "seats": seats, "real_dice": []});
    Player::new(rig.begin(texts, serde_json::from_value(new).unwrap()).unwrap())
}

/// Frames are only pictures, so a few short ones will do.
fn abridged(file: &str) -> String {
    let mut file: Value = serde_json::from_str(file).unwrap();
    let lists =
        ["/frames", "/journal", "/charter/info/rules/rolls", "/charter/info/rules/settings"];
    let changes = (0..6).flat_map(|frame| {
        ["pieces", "moved", "features"].map(|list| format!("/frames/{frame}/frame/change/{list}"))
    });
    for place in lists.map(str::to_owned).into_iter().chain(changes) {
        if let Some(Value::Array(items)) = file.pointer_mut(&place) {
            items.truncate(6);
        }
    }
    file.to_string()
}

/// The saved state, which is JSON inside a string.
fn state_of(file: &Value) -> Option<Value> {
    serde_json::from_str(file.get("state")?.as_str()?).ok()
}

impl Target for Imports {
    fn seeds(&self) -> Vec<String> {
        self.files.clone()
    }

    fn mutate(&self, input: &str, chance: &mut Chance) -> String {
        let Ok(mut file @ Value::Object(_)) = serde_json::from_str(input) else {
            return chance.pick(&self.files).cloned().unwrap_or_default();
        };
        let part = ["/charter/scenario", "/charter/rules"][chance.below(2)];
        match (chance.below(20), state_of(&file), file.pointer_mut(part)) {
            (0, _, Some(Value::String(text))) => *text = text::mutate(text, &[], chance),
            (1..16, Some(mut state), _) => {
                self.spares.mutate("saved", &mut state, chance);
                file["state"] = state.to_string().into();
            }
            _ => self.spares.mutate("file", &mut file, chance),
        }
        file.to_string()
    }

    fn run(&self, input: &[u8]) -> Verdict {
        let mut player = match self.rig.import(input) {
            Ok(sitting) => Player::new(sitting),
            Err(error) => return refused(&error),
        };
        let mut chance = Chance::of(input);
        for _ in 0..PLAY_ON[chance.below(PLAY_ON.len())] {
            match player.waited_for().filter(|_| chance.one_in(4)) {
                Some(seat) => drop(player.ask(Action::ForceDefault { seat })),
                None => player.play(),
            }
        }
        player.ask(Action::Luck);
        match chance.one_in(2) {
            true => assert!(!player.sitting.replay().frames.is_empty()),
            false => assert!(!player.sitting.export().is_empty()),
        }
        Verdict::Taken
    }
}
