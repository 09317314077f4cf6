//! The temperaments. A style is a set of weights, so every bot knows the same moves.

use sandtable_engine::Term;

/// Worths are in thousandths of a hit, and shares in percent.
pub(super) struct Style {
    key: &'static str,
    text: &'static str,
    /// What a melee is worth for its own sake, over and above its odds.
    pub zeal: i64,
    /// What it would give to be one move nearer to its post.
    pub drive: i64,
    /// How heavily the enemy's threats weigh against its own chances.
    pub caution: i64,
    /// What a post off a flank is worth, over and above its odds.
    pub flanking: i64,
    /// Whether the army advances at the pace of its line.
    pub dresses: bool,
    /// What it would give to keep a general alive.
    pub general: i64,
}

pub(super) const STYLES: [Style; 3] = [
    Style {
        key: "steady",
        text: "advances in line behind its light troops, and charges when the odds favour it",
        zeal: -200,
        drive: 250,
        caution: 130,
        flanking: 0,
        dresses: true,
        general: 800,
    },
    Style {
        key: "headlong",
        text: "sends each unit at the nearest enemy as fast as it can go, the general with them",
        zeal: 1000,
        drive: 800,
        caution: 10,
        flanking: -300,
        dresses: false,
        general: 0,
    },
    Style {
        key: "wary",
        text: "waits for very good odds, works round the flanks, and seldom risks its general",
        zeal: -700,
        drive: 200,
        caution: 200,
        flanking: 300,
        dresses: true,
        general: 4000,
    },
];

pub(crate) fn styles() -> Vec<Term> {
    STYLES.iter().map(|style| Term::new(style.key, style.text)).collect()
}
