//! What each step asks a player, and what happens if he says nothing.

use itertools::Itertools;
use sandtable_engine::{Act, Choice, Offer, PieceId, Prompt, PromptKind, Seat, Target};
use sandtable_text::words::counted_as;

use super::aim::{Aim, Marksmanship};
use super::battle::{Battle, MEXICAN, Step, TEXIAN, enemy_of};
use super::losses::LossOrder;
use super::orders::key;
use super::reserves::fresh;
use super::{Alamo, View};

impl Alamo {
    pub(super) fn ask_in_words(&self, view: &View, seat: Seat) -> Prompt {
        let battle = view.open;
        match battle.step {
            Step::BowiesRoom => self.ask_for_room(battle),
            Step::TexianDeployment | Step::MexicanDeployment => self.ask_to_deploy(battle, seat),
            Step::SplitDice => self.ask_to_split(view),
            Step::TexianMove | Step::MexicanMove | Step::ReactionMove => {
                self.ask_to_move(view, seat)
            }
            Step::TexianFire | Step::MexicanFire if battle.losses.is_empty() => {
                self.ask_to_fire(battle, seat)
            }
            Step::TexianFire | Step::MexicanFire => self.ask_for_dead(battle, seat),
            Step::Melee => self.ask_to_pair(battle, seat),
            Step::Reserves => self.ask_to_enter(battle, seat),
            Step::Parley | Step::Over => self.ask_to_stop(battle),
        }
    }

    fn ask_for_room(&self, battle: &Battle) -> Prompt {
        let rooms = self.map.rooms.iter().enumerate();
        let options =
            rooms.map(|(key, &room)| Choice::new(key.to_string(), self.map.region_name(room)));
        let name = self.bowie().map_or("", |bowie| self.piece_name(battle, bowie));
        let text = format!("{name} is bedridden. Choose his room; the Mexicans will not be told.");
        let offers = vec![choice(key::ROOM, "His room", options.collect())];
        let default = vec![Act::choose(key::ROOM, "0")];
        let guides = self.map.rooms.iter().map(|&room| self.room_on_map(room)).collect();
        Prompt { guides, ..Prompt::new(text, PromptKind::Decision, offers, default) }
    }

    fn pieces_of(&self, battle: &Battle, seat: Seat) -> Vec<PieceId> {
        let guns = battle.guns_of(seat).map(|gun| battle.gun_piece(gun));
        self.men_of(battle, seat).map(|(id, _)| id).chain(guns).collect()
    }

    fn ask_to_deploy(&self, battle: &Battle, seat: Seat) -> Prompt {
        let text = match self.forces.column_of(seat) {
            Some(column) => format!(
                "Form up within {} of your corner. You win by taking flags{}.",
                self.deployment_reach(column).to_tenths().in_words(),
                if self.forces.heroes.is_empty() { "" } else { " and killing Heroes" }
            ),
            None => format!(
                "Post your men and guns within the walls. Hold the flags, and kill: you win at {}{}.",
                counted_as(self.settings.minor_victory, "casualty marker", "casualty markers"),
                match self.settings.hold_until_turn {
                    0 => String::new(),
                    turn => format!(", or by holding out to the end of turn {turn}"),
                }
            ),
        };
        let place = Offer::Place {
            text: "Deploy".into(),
            pieces: self.pieces_of(battle, seat),
            zone: self.deployment_zone(seat),
            most: None,
        };
        let offers = self.with_housekeeping(battle, seat, place);
        Prompt::new(text, PromptKind::Decision, offers, Vec::new())
    }

    /// Adds the standing order for losses and, for Texians, handing figures over.
    fn with_housekeeping(&self, battle: &Battle, seat: Seat, main: Offer) -> Vec<Offer> {
        let mut offers = vec![main, offer_losses()];
        let pieces = self.pieces_of(battle, seat);
        let others = self.forces.sectors.iter().enumerate().filter(|&(at, _)| at != seat.index());
        for (_, sector) in others.filter(|_| self.side_of(seat) == TEXIAN) {
            offers.push(Offer::Pick {
                key: format!("{}{}", key::HAND_TO, sector.command.key),
                text: format!("Hand over to {}", sector.command.name),
                pieces: pieces.clone(),
                min: 0,
                max: pieces.len(),
            });
        }
        offers
    }

    fn ask_to_split(&self, view: &View) -> Prompt {
        let dice = self.settings.texian_move_dice as i64;
        let kept = view.desk().and_then(|desk| desk.dice_kept).map_or(dice / 2, |it| it as i64);
        let key = || key::REACTION_DICE.to_owned();
        Prompt::new(
            format!(
                "The garrison has {}. How many do you keep for the reaction move?",
                counted_as(self.settings.texian_move_dice, "movement die", "movement dice")
            ),
            PromptKind::Decision,
            vec![Offer::Number { key: key(), text: "Dice kept".into(), min: 0, max: dice }],
            vec![Act::Number { key: key(), value: kept }],
        )
    }

    fn ask_to_move(&self, view: &View, seat: Seat) -> Prompt {
        let (battle, ground) = (view.open, &self.map.ground);
        let mut pieces = self.pieces_of(battle, seat);
        pieces.retain(|&piece| {
            battle
                .spot_of(piece)
                .is_some_and(|spot| self.check_mover(battle, (piece, spot)).is_ok())
        });
        let standing = view.desk().into_iter().flat_map(|desk| &desk.standing).cloned();
        let standing = standing.filter_map(|mut march| {
            march.pieces.retain(|id| pieces.binary_search(id).is_ok());
            (!march.pieces.is_empty()).then(|| march.into_act(ground))
        });
        let (default, reach) = (standing.collect(), battle.reach[seat.index()]);
        let verb = if battle.step == Step::ReactionMove { "React" } else { "Move" };
        Prompt::new(
            format!("{verb}: each figure may go {}.{}", reach.in_words(), self.hint(battle, seat)),
            PromptKind::Decision,
            self.with_housekeeping(battle, seat, Offer::Move { pieces, reach, most: None }),
            default,
        )
    }

    /// What a column needs to hear, until it has shown that it knows.
    fn hint(&self, battle: &Battle, seat: Seat) -> &'static str {
        let Some(column) = self.forces.column_of(seat).map(|at| &battle.columns[at]) else {
            return "";
        };
        let has_raised_one = battle.ways.iter().any(|way| way.ladder == Some(seat));
        match (battle.flags.contains(&Some(seat)), has_raised_one || column.ladders == 0) {
            (true, _) => "",
            (false, true) => " Take the flags.",
            (false, false) => " Take the flags. Tap a wall's top to raise ladders.",
        }
    }

    fn ask_to_fire(&self, battle: &Battle, seat: Seat) -> Prompt {
        let side = self.side_of(seat);
        let firers: Vec<_> = self.musketeers(battle, seat).collect();
        let ready = |&gun: &usize| !battle.guns[gun].moved && self.has_crew(battle, gun);
        let guns: Vec<_> = battle.guns_of(seat).filter(ready).collect();
        let bears = |gun: usize, spot| {
            self.bears_on(battle.guns[gun].spot, Some(battle.guns[gun].facing), spot)
        };
        let gun_bears = |spot| guns.iter().any(|&gun| bears(gun, spot));
        let enemies = self.army(battle, enemy_of(side)).filter(|&(id, spot)| {
            let by_musket = || firers.iter().any(|firer| self.in_musket_shot(firer.1, spot));
            !self.is_in_bed(battle, id) && ((side == TEXIAN && gun_bears(spot)) || by_musket())
        });
        let enemies = Vec::from_iter(enemies);
        let doors = self
            .shut_doors(battle)
            .filter(|&door| side == MEXICAN && self.door_faces(door).any(gun_bears));
        let targets = enemies
            .iter()
            .map(|&(id, _)| Target::Piece(id))
            .chain(doors.map(|door| Target::Feature(self.passage_feature(door))));
        let laid = guns.iter().filter(|&&gun| enemies.iter().any(|man| bears(gun, man.1)));
        let big_shots: usize = laid.map(|&gun| battle.guns[gun].big_shots).sum();
        let big_shot = (side == TEXIAN && big_shots > 0)
            .then(|| Choice::new(key::BIG_SHOT, format!("A big shot ({big_shots} left)")));
        let pieces =
            firers.iter().map(|firer| firer.0).chain(guns.iter().map(|&gun| battle.gun_piece(gun)));
        let default = Aim::new(self, battle, seat, Marksmanship::STANDING).choose_targets();
        let big_gun_fires = default.iter().any(|act| {
            let loaded = |&piece: &PieceId| {
                battle.gun_of(piece).is_some_and(|gun| battle.guns[gun].big_shots > 0)
            };
            side == TEXIAN && matches!(act, Act::Target { pieces, .. } if pieces.iter().any(loaded))
        });
        Prompt::new(
            "Name your targets.",
            if big_gun_fires { PromptKind::Decision } else { PromptKind::Routine },
            vec![Offer::Target {
                text: "Fire".into(),
                pieces: pieces.collect(),
                targets: targets.collect(),
                options: big_shot.into_iter().collect(),
            }],
            default,
        )
    }

    fn ask_for_dead(&self, battle: &Battle, seat: Seat) -> Prompt {
        let (mut own, count) = self.choice_of_dead(battle, seat);
        let pieces = own.iter().map(|man| man.0).collect();
        if let Some(loss) = battle.losses.front() {
            self.give_up(battle, &mut own, count, loss.firer, LossOrder::RearFirst);
        }
        let usual: Vec<_> = own[..count].iter().map(|man| man.0).sorted_unstable().collect();
        let pick = Offer::Pick {
            key: key::DEAD.into(),
            text: "Killed".into(),
            pieces,
            min: count,
            max: count,
        };
        Prompt::new(
            format!("Pick {} to lose.", counted_as(count, "figure", "figures")),
            PromptKind::Decision,
            vec![pick, offer_losses()],
            vec![Act::Pick { key: key::DEAD.into(), pieces: usual }],
        )
    }

    fn ask_to_pair(&self, battle: &Battle, seat: Seat) -> Prompt {
        let men: Vec<_> = self.men_with_a_choice(battle, seat).collect();
        let touched = men.iter().flat_map(|man| self.contacts(battle, self.side_of(seat), man.1));
        let enemies: Vec<_> = touched.map(|((id, _), _)| id).sorted_unstable().dedup().collect();
        Prompt::new(
            "Say who fights whom. Men still spread as evenly as they can.",
            PromptKind::Routine,
            vec![Offer::Target {
                text: "Fight".into(),
                pieces: men.iter().map(|man| man.0).collect(),
                targets: enemies.into_iter().map(Target::Piece).collect(),
                options: Vec::new(),
            }],
            Vec::new(),
        )
    }

    fn ask_to_enter(&self, battle: &Battle, seat: Seat) -> Prompt {
        let units = self.forces.column_of(seat).map_or(0, |column| battle.columns[column].waiting);
        let options =
            vec![Choice::new(key::ENTER, "Bring on"), Choice::new(key::HOLD_BACK, "Hold back")];
        let text = format!("{} may come on at your corner.", fresh(units));
        let offers = vec![choice(key::RESERVES, "Reserves", options)];
        Prompt::new(text, PromptKind::Routine, offers, vec![Act::choose(key::RESERVES, key::ENTER)])
    }

    fn ask_to_stop(&self, battle: &Battle) -> Prompt {
        let options =
            vec![Choice::new(key::PLAY_ON, "Play on"), Choice::new(key::STOP, "Stop here")];
        let weary = battle.quiet_turns >= self.settings.bots_stop_after;
        let turns = counted_as(battle.quiet_turns, "turn", "turns");
        let text = format!("Nothing has happened for {turns}. The game ends if everyone agrees.");
        let default = vec![Act::choose(key::PARLEY, if weary { key::STOP } else { key::PLAY_ON })];
        Prompt::new(
            text,
            PromptKind::Agreement,
            vec![choice(key::PARLEY, "Stop?", options)],
            default,
        )
    }
}

fn offer_losses() -> Offer {
    let options = LossOrder::ALL.iter().map(|&(_, key, text)| Choice::new(key, text));
    choice(key::LOSSES, "Take losses from", options.collect())
}

fn choice(key: &str, text: &str, options: Vec<Choice>) -> Offer {
    Offer::Choose { key: key.to_owned(), text: text.to_owned(), options }
}
