//! A scenario that is wrong is refused, with the place and the cause.

use super::library::{Texts, fantasy, musket};

/// `line` is part of the line that the error must point into.
#[track_caller]
fn refused(texts: Texts, cause: &str, line: &str) {
    let error = texts.try_load().err().expect("an error");
    let (source, span) = error.place().expect("a place");
    let found =
        source.text().lines().nth(source.text()[..span.start].matches('\n').count()).unwrap();
    assert!(error.to_string().contains(cause) && found.contains(line), "{error}\nin: {found}");
}

/// With these at the head of Red's army list.
fn fielding(texts: Texts, units: &str) -> Texts {
    texts.edited("units = [\n", &format!("units = [\n{units},\n"))
}

fn adding(entry: &str) -> Texts {
    let mut texts = fantasy();
    texts.scenario += entry;
    texts
}

#[test]
fn unknown_troop_type_is_refused() {
    let texts = || fielding(musket(), "{ type = 'husars', at = [40, 47] }");
    refused(texts(), "there is no troop type called `husars`", "husars");
    assert_eq!(texts().try_load().err().unwrap().advice(), ["did you mean `hussars`?"]);
}

#[test]
fn overlapping_units_are_refused() {
    let units = "{ type = 'horse', name = 'Greys', at = [40, 47] },\n{ type = 'horse', name = 'Blues', at = [44.9, 47] }";
    refused(
        fielding(musket(), units),
        "Red Blues overlaps Red Greys, which is at (40, 47)",
        "Blues",
    );
    assert!(fielding(musket(), &units.replace("44.9", "45")).try_load().is_ok());
}

#[test]
fn unit_off_the_table_in_a_river_or_wrongly_in_column_is_refused() {
    refused(
        fielding(musket(), "{ type = 'horse', at = [2, 47] }"),
        "not wholly on the table",
        "[2, 47]",
    );
    let wet = musket().edited(
        "terrain = [\n",
        "terrain = [\n{ kind = 'river', shape = [[35, 46], [45, 48]] },\n",
    );
    refused(fielding(wet, "{ type = 'horse', at = [40, 47] }"), "stands in a river", "[40, 47]");
    refused(
        fielding(musket(), "{ type = 'horse', at = [40, 44], column = true }"),
        "cannot form column",
        "[40, 44]",
    );
}

#[test]
fn spell_without_its_roll_is_refused() {
    let spell = "\n[spells.hail]\ncost = 2\ntarget = 'enemy'\neffects = ['hits']\n";
    refused(adding(spell), "`roll` is missing", "[spells.hail]");
    refused(
        adding(&format!("{spell}roll = 'hail_hits'")),
        "no roll in rules.dice called `hail_hits`",
        "hail_hits",
    );
    refused(adding(&format!("{spell}roll = 'casting'")), "must return a number", "roll casting");
}

#[test]
fn spell_that_makes_no_sense_is_refused() {
    for (keys, cause, line) in [
        ("cost = 2\neffects = ['freeze']", "`freeze` is not a choice here", "freeze"),
        ("cost = 2\neffects = []", "at least one effect", "effects = []"),
        ("cost = 2\neffects = ['summon']", "needs `summons`", "['summon']"),
        ("cost = -1\neffects = ['hits']", "must be from 0", "cost = -1"),
        (
            "cost = 'hail_cost'\neffects = ['hits']",
            "no const in rules.dice called `hail_cost`",
            "hail_cost",
        ),
    ] {
        refused(
            adding(&format!("\n[spells.hail]\ntarget = 'enemy'\nroll = 'fear_losses'\n{keys}")),
            cause,
            line,
        );
    }
}

#[test]
fn unknown_weapon_spell_or_caster_is_refused() {
    refused(
        adding("\n[troops.elves]\nkind = 'loose_foot'\nmove = 9\nweapon = 'longbows'"),
        "no weapon called",
        "longbows",
    );
    refused(adding("\n[casters.witch]\nspells = ['hex']"), "no spell called `hex`", "hex");
    refused(
        fantasy().edited("{ type = \"wizard\"", "{ type = \"wizzard\""),
        "no kind of caster",
        "wizzard",
    );
    refused(
        fantasy().edited("no_spell, ", "no_spell, hex, ").set("red_lacks=hex"),
        "no spell called `hex`",
        "red_lacks",
    );
}
