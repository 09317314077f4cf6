//! The suite passes a sound game, and each of its checks catches a game that is not.

use sandtable_engine::Scenario;
use sandtable_engine::conformance::{Check, Suite};

use crate::race::{Flaw, race};

#[track_caller]
fn assert_caught(flaw: Flaw, check: Check, complaint: &str) {
    let scenario = Scenario::from(race(flaw));
    let failure = Suite::new(&scenario).check(check).expect_err(&format!("{flaw:?} is missed"));
    assert!(failure.why.contains(complaint), "{flaw:?} is caught for another reason: {failure}");
}

#[test]
fn sound_game_passes() {
    let scenario = Scenario::from(race(Flaw::None));
    for seed in 1..=20 {
        Suite::new(&scenario).seed(seed).check_all().unwrap();
    }
}

#[test]
fn every_check_catches_a_dead_end_and_a_failed_audit() {
    for &check in Check::ALL {
        assert_caught(Flaw::DeadEnd, check, "a dead end");
        assert_caught(Flaw::FailedAudit, check, "the audit failed: a muddle");
    }
}

#[test]
fn bad_bots_are_caught() {
    assert_caught(Flaw::IllegalBot, Check::Bots, "not taken: Bid from 1 to 3 dice.");
    assert_caught(Flaw::BotHasAViewOnAPact, Check::Bots, "its own view");
}

#[test]
fn bad_prompts_are_caught() {
    assert_caught(Flaw::IllegalDefault, Check::Defaults, "a default is refused");
    assert_caught(Flaw::ReusedPromptId, Check::Bots, "already answered");
    assert_caught(Flaw::WordlessPrompt, Check::Bots, "asked nothing");
    assert_caught(Flaw::WaitsAfterTheEnd, Check::Bots, "still waits");
}

#[test]
fn things_that_are_offered_and_then_refused_are_caught() {
    let refused = "4 for dice is offered, and then refused: Bid from 1 to 3 dice.";
    assert_caught(Flaw::OffersTooHighABid, Check::Offers, refused);
    assert_caught(Flaw::OffersTooWideACounter, Check::Offers, "61 for the counter red is offered");
    assert_caught(Flaw::OffersToRemoveARunner, Check::Offers, "the removal of PieceId(0)");
}

#[test]
fn undeclared_things_are_caught() {
    assert_caught(Flaw::UndeclaredMetric, Check::Bots, "the metrics");
    assert_caught(Flaw::UndeclaredOutcome, Check::Bots, "the result does not fit");
    assert_caught(Flaw::UndeclaredRule, Check::Bots, "a note names");
    assert_caught(Flaw::TwinPieces, Check::Bots, "one id");
}

#[test]
fn mishandled_orders_are_caught() {
    assert_caught(Flaw::PanicsOnAWildBid, Check::WildOrders, "it panicked: a wild bid");
    assert_caught(Flaw::WordlessRefusal, Check::WildOrders, "no reason");
    assert_caught(Flaw::FickleRefusal, Check::WildOrders, "the preview said");
    assert_caught(Flaw::RefusalLeavesAMark, Check::WildOrders, "a refusal changed the game");
}

#[test]
fn mishandled_edits_are_caught() {
    assert_caught(Flaw::PanicsOnAWildEdit, Check::WildEdits, "index out of bounds");
    assert_caught(Flaw::EditBreaksTheAudit, Check::WildEdits, "the audit failed");
}

#[test]
fn unrepeatable_games_are_caught() {
    assert_caught(Flaw::RemembersOtherGames, Check::SameSeed, "two games");
    assert_caught(Flaw::FickleBot, Check::SameSeed, "two orders");
    assert_caught(Flaw::NarrationMatters, Check::SameSeed, "narrating");
    assert_caught(Flaw::EarlyBirdGains, Check::AnyoneFirst, "which seat answers first");
}

#[test]
fn mishandled_saves_are_caught() {
    assert_caught(Flaw::ForgetsWhenSaved, Check::Resuming, "another way");
    assert_caught(Flaw::TrustsSaves, Check::DamagedSaves, "in a save with /state/");
}

#[test]
fn mishandled_real_dice_are_caught() {
    assert_caught(Flaw::SwallowsHalts, Check::RealDice, "another game");
    assert_caught(Flaw::ReturnsToAStep, Check::RealDice, "two throws have one id");
}

#[test]
fn failure_names_its_check_seed_and_moment() {
    let scenario = Scenario::from(race(Flaw::DeadEnd));
    assert_eq!(
        Suite::new(&scenario).seed(7).check_all().unwrap_err().to_string(),
        "the check Bots failed with seed 7: style 0: a dead end: no result, and nobody is waited \
         for (turn 4, bidding, after 6 orders)"
    );
}

#[test]
fn golden_race() {
    let scenario = Scenario::from(race(Flaw::None));
    insta::assert_snapshot!(Suite::new(&scenario).playthrough(2).unwrap());
}
