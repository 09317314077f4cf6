//! Scripted players. Each weighs the table afresh at every prompt.

use sandtable_engine::{Act, Luck, Seat, Term};

use super::Tma6;
use super::agenda::{Question, WHOLE};
use super::battle::{Battle, LeaderId, Step, UnitId, enemy_of, piece};
use super::orders::aimed;

pub(super) fn styles() -> Vec<Term> {
    vec![Term::new("plain", "marches on the nearest enemy, and charges when it can")]
}

pub(super) fn order(
    game: &Tma6,
    battle: &Battle,
    seat: Seat,
    _style: usize,
    luck: &mut Luck,
) -> Vec<Act> {
    match (battle.question, battle.step) {
        (Some(Question::Orders), Step::Magic) => {
            battle.staff(seat).filter_map(|it| cast(game, battle, it, luck)).collect()
        }
        (Some(Question::Orders), Step::Movement | Step::SecondMove) => {
            game.movers(battle).filter_map(|unit| advance(game, battle, unit)).collect()
        }
        _ => game.ask(battle).default,
    }
}

fn cast(game: &Tma6, battle: &Battle, caster: LeaderId, luck: &mut Luck) -> Option<Act> {
    let spell = *luck.pick(&game.spells_of(battle, caster).collect::<Vec<_>>())?;
    let target = game
        .spell_targets(battle, caster)
        .find(|&it| game.suits(battle, caster, &game.spells[spell], it))?;
    Some(aimed(caster, target, Some(game.spell_option(spell, *game.spells[spell].cost.start()))))
}

fn advance(game: &Tma6, battle: &Battle, unit: UnitId) -> Option<Act> {
    let enemies = battle.army(enemy_of(battle[unit].seat));
    let nearest = enemies.min_by_key(|&it| battle.place_of(it).distance(battle.place_of(unit)))?;
    if game.shots_of(battle, unit).next().is_some() {
        None
    } else if game.can_charge(battle, unit)
        && game.best_attack(battle, unit, nearest.into(), WHOLE).is_some()
    {
        Some(aimed(unit, nearest, None))
    } else {
        Some(Act::Move {
            pieces: vec![piece(unit)],
            to: battle.place_of(nearest).into(),
            facing: None,
        })
    }
}
