//! Messages to a table. An input is the number of a position, and then a message on each line.
//! The line `play` gives a bot's order instead, and `wait` lets the table act by itself.

use std::path::Path;

use sandtable_engine::{Offer, Seat};
use sandtable_server::protocol::Message;
use sandtable_server::rig::Rig;
use serde_json::{Value, json};

use super::json::Spares;
use super::player::Player;
use super::{Chance, Library, Target, Verdict, dice, import, text};

const MOST_LINES: usize = 40;

pub(super) struct Sockets {
    rig: Rig,
    positions: Vec<String>,
    seeds: Vec<String>,
    spares: Spares,
}

impl Sockets {
    pub(super) fn new(library: &Library, data: &Path, depths: &[usize]) -> Self {
        let (rig, positions) = import::exports(library, data, depths);
        let (mut seeds, mut spares) = (Vec::new(), Spares::default());
        for (number, position) in positions.iter().enumerate() {
            let mut player = Player::new(rig.import(position.as_bytes()).unwrap());
            let others = others(&player, &library.systems[number % library.systems.len()].0);
            let others = Vec::from_iter(others.iter().map(Value::to_string));
            (0..3).for_each(|_| player.play());
            let orders =
                Vec::from_iter(player.sent.into_iter().filter(|it| !it.contains("\"suggest\"")));
            for line in orders.iter().chain(&others) {
                spares.learn("request", &serde_json::from_str(line).unwrap());
            }
            for lines in others.chunks(8).chain([&*orders]) {
                seeds.push(format!("{number}\n{}\nplay\nwait", lines.join("\n")));
            }
        }
        Self { rig, positions, seeds, spares }
    }
}

/// A request of each kind that plain play does not make, and an order for each offer.
fn others(player: &Player, system: &str) -> Vec<Value> {
    let (seat, table) = (player.waited_for().unwrap_or(Seat(0)), &player.table);
    let piece = table.scene.pieces.get(table.scene.pieces.len() / 2);
    let (piece, at) = (piece.map(|it| it.id), piece.map(|it| it.at));
    let roll = table.info.rules.rolls.first().map(|roll| &roll.name);
    let throw =
        |handful| json!({"type": "throw", "seat": seat, "handful": handful, "purpose": "a test"});
    let mut requests = vec![
        json!({"type": "edit", "edit": {"edit": "move", "piece": piece, "to": at}}),
        json!({"type": "edit", "edit": {"edit": "remove", "piece": piece}}),
        json!({"type": "edit", "edit": {"edit": "restore", "piece": piece, "at": at}}),
        json!({"type": "real_dice", "seat": seat, "real": true}),
        json!({"type": "force_default", "seat": seat}),
        json!({"type": "undo", "seat": seat}),
        json!({"type": "take_over", "seat": seat, "routine": true}),
        json!({"type": "suggest", "seat": seat, "style": "random"}),
        throw(json!({"kind": "expression", "text": "4d6kh3 + 2"})),
        throw(json!({"kind": "roll", "book": {"kind": "game"}, "roll": roll, "arguments": []})),
        throw(json!({"kind": "roll", "book": {"kind": "system", "name": system}, "roll": "main"})),
        json!({"type": "rename", "seat": seat, "name": "A name"}),
        json!({"type": "set_timing", "timing": {"pace_ms": 0, "clock_seconds": 86_400}}),
        json!({"type": "rewind", "frame": table.bookmarks.last().map(|it| it.frame)}),
        json!({"type": "pause", "paused": false}),
        json!({"type": "hand_over", "seat": seat, "holder": {"kind": "bot", "style": ""}}),
        json!({"type": "luck"}),
        json!({"type": "edit_offers"}),
    ];
    requests.extend(table.scene.counters.iter().take(4).map(|counter| {
        json!({"type": "edit", "edit": {"edit": "set_counter", "key": counter.key, "value": 1}})
    }));
    for (seat, ask) in
        table.you.seats.iter().filter_map(|it| Some((it.seat, it.ask.as_ref()?))).take(2)
    {
        requests.extend(ask.prompt.offers.iter().take(4).map(|offer| {
            let order = json!({"seat": seat, "prompt": ask.id, "acts": acts(offer, &json!(at))});
            json!({"type": "order", "era": ask.era, "order": order})
        }));
    }
    requests.push(json!({"type": "hello", "tokens": ["none"]}));
    (0..).zip(&mut requests).for_each(|(number, it)| it["id"] = format!("o{number}").into());
    requests
}

/// An answer of the right form for an offer.
fn acts(offer: &Offer, at: &Value) -> Vec<Value> {
    let questions = match offer {
        Offer::Form { questions, .. } => &questions[..],
        _ => &[],
    };
    let answers = questions.iter().filter_map(|it| {
        Some(json!({"act": "choose", "key": it.key, "option": it.options.last()?.key}))
    });
    [first_act(offer, at)].into_iter().chain(answers).collect()
}

fn first_act(offer: &Offer, at: &Value) -> Value {
    let all = json!(offer);
    let (key, pieces, option) = (&all["key"], &all["pieces"], &all["options"][0]["key"]);
    match offer {
        Offer::Choose { .. } | Offer::Buttons { .. } | Offer::Form { .. } => {
            json!({"act": "choose", "key": key, "option": option})
        }
        Offer::Number { min, .. } => json!({"act": "number", "key": key, "value": min}),
        Offer::Pick { .. } => json!({"act": "pick", "key": key, "pieces": pieces}),
        Offer::Move { .. } => json!({"act": "move", "pieces": [pieces[0]], "to": at}),
        Offer::Place { .. } => json!({"act": "place", "pieces": [pieces[0]], "at": at}),
        Offer::Target { .. } => {
            json!({"act": "target", "pieces": [pieces[0]], "target": all["targets"][0], "option": option})
        }
        Offer::Text { .. } => json!({"act": "text", "key": key, "text": "Words"}),
        Offer::Actions { .. } => {
            json!({"act": "do", "action": all["actions"][0]["key"], "with": all["actions"][0]["given"]})
        }
        Offer::Draw { .. } => {
            let points =
                json!([{"x": 1000, "y": 1000}, {"x": 9000, "y": 1000}, {"x": 5000, "y": 8000}]);
            json!({"act": "draw", "key": key, "pen": all["pens"][0]["key"], "points": points})
        }
    }
}

impl Target for Sockets {
    fn seeds(&self) -> Vec<String> {
        self.seeds.clone()
    }

    fn mutate(&self, input: &str, chance: &mut Chance) -> String {
        let mut lines = Vec::from_iter(input.split('\n').map(str::to_owned));
        let at = (1 + chance.below(lines.len() - 1)).min(lines.len() - 1);
        match (chance.below(12), serde_json::from_str::<Value>(&lines[at])) {
            (0, _) => {
                lines.insert(at, ["play", "play\nplay\nplay", "wait"][chance.below(3)].into())
            }
            (1, _) => drop(lines.remove(at)),
            (2 | 3, _) | (_, Err(_)) => {
                let seed = chance.pick(&self.seeds).map_or("", String::as_str);
                let others = Vec::from_iter(seed.lines().skip(1));
                let id = format!("\"id\":\"{}", chance.below(1000));
                lines.insert(at, chance.pick(&others).unwrap_or(&"").replace("\"id\":\"", &id));
            }
            (_, Ok(mut request)) => {
                match request.pointer_mut("/handful/text").filter(|_| chance.one_in(2)) {
                    Some(Value::String(it)) => {
                        *it = text::mutate(it, &text::entries(dice::DICTIONARY), chance);
                    }
                    _ => self.spares.mutate("request", &mut request, chance),
                }
                lines[at] = request.to_string();
            }
        }
        lines.join("\n")
    }

    fn run(&self, input: &[u8]) -> Verdict {
        let mut lines = input.split(|&byte| byte == b'\n');
        let number = lines.next().and_then(|it| str::from_utf8(it).ok()?.parse::<usize>().ok());
        let Some(position) = number.and_then(|number| self.positions.get(number)) else {
            return Verdict::Refused;
        };
        let mut player = Player::new(self.rig.import(position.as_bytes()).unwrap());
        let mut verdict = Verdict::Refused;
        for line in lines.take(MOST_LINES) {
            match line {
                b"play" => player.play(),
                b"wait" => player.wait(),
                _ if matches!(player.send(line), Message::Done { .. }) => verdict = Verdict::Taken,
                _ => {}
            }
        }
        let [memory, disk] = player.sitting.in_memory_and_on_disk();
        assert!(memory == disk, "a restart would change the game:\n{memory}\n{disk}");
        verdict
    }
}
