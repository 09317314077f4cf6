//! What the language means, as examples that are written in it.

use crate::folders::load_texts;

#[test]
fn the_language_means_what_its_examples_say() {
    let scenario = r#"table = [24, 24]
        scenario = { format = 1, game = "rules.dice", title = "Meanings" }
        sides = { red = {}, blue = {} }"#;
    let text = include_str!("language.dice");
    let ran = load_texts(scenario, text).and_then(|it| it.run_examples());
    assert_eq!(ran.unwrap_or_else(|it| panic!("{it}")), text.matches("\nexample ").count() as u64);
}
