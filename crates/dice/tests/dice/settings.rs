//! Settings written into a text, so that a saved file needs none.

use sandtable_dice::{Program, Setting, Source};

#[test]
fn settings_are_written_into_their_consts_and_nothing_else_changes() {
    let text = |men, dark, light| {
        format!(
            "enum Light {{ day, dusk }}\nconst men: 1..9 = {men} # six\nconst men_a = men + 1\n\
             # const men = 0\nconst dark = {dark}\nconst light = {light}\nroll a() {{ return d6 }}"
        )
    };
    let settings = [("light", "dusk"), ("men", "4\""), ("dark", "true")];
    let settings = settings.map(|(name, value)| Setting::new(name, value));
    let source = Source::new("rules.dice", text("(2 *\n  3)", "(1 > 2) or (2 > 3)", "day"));
    let program = Program::compile(&source, &settings).unwrap();
    assert_eq!(program.text_with(&settings), text("4", "true", "dusk"));
}
