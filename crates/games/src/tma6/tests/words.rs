//! What the players read: right for any name, and with nothing left out of the story.

use std::collections::BTreeSet;

use sandtable_engine::{Offer, Order, Play, Scenario, Setup, Viewer, Weight};

use super::library::Texts;
use super::rig::*;

/// Besides those that end in "ed", the words that may follow a name, be it of one or of many.
const NEUTRAL: &str = "and at in against can cannot could may must would did had came cast fell \
    fled held left set shot stood struck won";

/// The log, prompts and previews of a game, and why its pieces could not be aimed at each other.
fn all_that_is_read(play: &mut dyn Play) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    while let Some(&(seat, _)) = play.waiting().first().filter(|_| play.stage().turn <= 4) {
        let (prompt, order) = (play.prompt(seat).unwrap(), play.suggest(seat, 1).unwrap());
        texts.insert(prompt.text);
        for offer in prompt.offers {
            if let Offer::Buttons { options, .. } = offer {
                texts.extend(options.into_iter().map(|option| option.text));
            }
        }
        texts.extend(play.preview(&order).unwrap().remarks);
        let pieces = play.scene(Viewer::Umpire).pieces;
        for (piece, other) in pieces.iter().zip(pieces.iter().rev()) {
            for act in [aim(piece.id, other.id), cast(piece.id, "fireball:3", other.id)] {
                let refusal = play.preview(&Order { acts: vec![act], ..order }).err();
                texts.extend(refusal.map(|refusal| refusal.to_string()));
            }
        }
        play.submit(order).unwrap();
    }
    texts.extend(play.events(Viewer::Umpire).into_iter().map(|event| event.text.clone()));
    texts
}

fn no_verb_agrees_with_a_name(texts: Texts) {
    let mut play = Scenario::from(texts.load()).start(Setup::narrated(1, 0)).unwrap();
    let names = Vec::from_iter(play.scene(Viewer::Umpire).pieces.into_iter().map(|it| it.name));
    let mut subjects = 0;
    for text in all_that_is_read(&mut *play) {
        let clauses =
            [". ", ": ", "; ", ", "].iter().fold(text.clone(), |all, stop| all.replace(stop, "\n"));
        for clause in clauses.lines() {
            let clause = clause.trim_start_matches("Red ").trim_start_matches("Blue ");
            let rests = names.iter().filter_map(|name| clause.strip_prefix(name));
            let rest = rests.min_by_key(|rest| rest.len()).and_then(|rest| rest.strip_prefix(' '));
            let Some(word) = rest.and_then(|rest| rest.split([' ', '.']).next()) else { continue };
            assert!(word.ends_with("ed") || NEUTRAL.split(' ').any(|it| it == word), "{text}");
            subjects += 1;
        }
    }
    assert!(subjects > 100, "{subjects}");
}

#[test]
fn no_verb_agrees_with_a_name_in_a_game_with_magic() {
    no_verb_agrees_with_a_name(fantasy());
}

#[test]
fn no_verb_agrees_with_a_name_in_a_game_with_guns_and_rolled_moves() {
    no_verb_agrees_with_a_name(musket().set("variable_movement=true"));
}

#[test]
fn story_tells_every_move_and_every_miss() {
    let position = "red archers 20 32; blue reserve 20 22; red spearmen 40 30; red general 50 40";
    let (mut rig, [archers, enemy, spearmen, general]) = table(ancients(), position);
    rig.moves(&[go(archers, 20, 30), drill(key::TURN_ABOUT, spearmen), go(general, 50, 35)]);
    let events = rig.give(&[aim(archers, enemy)]).game.events(Viewer::Spectator);
    let story = events.iter().filter(|event| event.turn == 1 && event.weight >= Weight::Story);
    assert_eq!(
        Vec::from_iter(story.map(|event| &event.text)),
        [
            "Red's turn.",
            "Red Spearmen turned about.",
            "Red Archers advanced 2\".",
            "Red General moved 5\".",
            "Red Archers shot at Blue Reserve 1: no hits.",
            "Blue's turn.",
        ]
    );
}
