//! Games such as a user would write, whose turns are unlike those of any that is built in.

use std::fs;

use crate::desk::{Desk, repository};

#[test]
fn each_passes_its_examples_and_is_played_to_its_end() {
    for folder in fs::read_dir(repository("crates/rules/tests/games")).unwrap() {
        let (desk, folder) = (Desk::new(), folder.unwrap().path());
        fs::create_dir(desk.path("mine")).unwrap();
        for file in fs::read_dir(&folder).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), desk.path("mine").join(file.file_name())).unwrap();
        }
        assert_ne!(desk.json("check mine")["examples"], 0, "{}", folder.display());
        let playtest = desk.json("playtest mine --games 4 --seed 1 --report mine.html");
        assert_eq!(playtest["unfinished"], 0, "{}", folder.display());
        desk.out("replay mine --seed 1 --map mine.svg");
        assert!(!desk.words_in("mine.svg").is_empty());
        desk.out("sheet mine --out mine.pdf");
    }
}

#[test]
fn an_army_is_read_from_its_sheet_which_a_copy_has_too() {
    let desk = Desk::new();
    desk.out("new starter mine");
    let units = r#"[0, 31], [48, 36]]
units = [{ type = "rifles", count = 3 }, { type = "scouts" }]"#;
    desk.edit("mine/scenario.toml", units, "[0, 31], [48, 36]]\narmy = \"red.csv\"");
    desk.write("mine/red.csv", "Name;Type\r\nOld Guard;Rifles\r\n");
    desk.out("new mine copy");
    assert!(desk.out("replay copy --seed 1").contains("Old Guard"));
}
