//! A rule that runs away stops its own table, and no other.

use std::fs;

use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::client::Browser;
use crate::process::Served;

const SCENARIO: &str = r#"table = [24, 24]
scenario = { format = 1, game = "rules.dice", title = "Runaway" }
sides = { red = { units = [{ at = [5, 20] }] }, blue = { units = [{ at = [5, 4] }] } }"#;

const RULES: &str = "unit Man { steps = 0 }
game { repeat 3 { play() }; win sides[1] }
turn play() {
    for s in sides { ask s to go() or pass }
    while turn == 2 { }
}
action go(u: my Man) { u.steps += 1 }
";

fn hear_until(browser: &mut Browser, done: impl Fn(&Status) -> bool) {
    while !done(&browser.table.status) {
        browser.hear().expect("more news");
    }
}

#[test]
fn a_runaway_rule_gives_its_error_at_its_own_table_while_another_plays_on() {
    let data = TempDir::new().unwrap();
    let folders = [("runaway", RULES.to_owned()), ("sound", RULES.replace("== 2", "== 9"))];
    let folders = folders.map(|(name, rules)| {
        let folder = data.path().join(name);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("scenario.toml"), SCENARIO).unwrap();
        fs::write(folder.join("rules.dice"), rules).unwrap();
        folder.to_str().unwrap().to_owned()
    });
    let server = Served::start(data.path(), &[&folders[0], &folders[1]]);
    let site = server.site;
    let sit = |name: &str, first: Holder| {
        let seats = vec![first, Holder::Bot { style: String::new() }];
        let game = site.create(&NewGame { scenario: name.into(), seats, ..site.alamo(1) });
        site.join(&game.id, &crate::client::seat_tokens(&game))
    };
    let mut sound = sit("sound", crate::client::person());
    let mut runaway = sit("runaway", Holder::Bot { style: String::new() });
    hear_until(&mut runaway, |status| status.trouble.is_some());
    let trouble = runaway.table.status.trouble.clone().unwrap();
    for says in ["this loop does not end", "rules.dice:5:"] {
        assert!(trouble.contains(says), "{trouble}");
    }

    while sound.table.status.outcome.is_none() {
        match sound.suggestion() {
            Some((order, era)) => sound.does(Action::Order { order, era }),
            None => _ = sound.hear().expect("more news"),
        }
        assert_eq!(sound.table.status.trouble, None);
    }
    assert_eq!(sound.table.status.stage.turn, 3);
    runaway.does(Action::Ping);
}
