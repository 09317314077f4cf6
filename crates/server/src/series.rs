//! A series: its score, who may go on with it, and who sits where in its next game.

use sandtable_engine::{Refusal, Seat, refuse};

use crate::game::check_name;
use crate::protocol::{Holder, NewSeries, Player, ScenarioInfo, Series, SeriesGame, SeriesSeat};
use crate::store::{Chair, Enrolment, Fixture, Played, SeriesRecord};
use crate::token;

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

/// A player needs no leave of the host to begin the next game, so there must be a last.
const MOST_GAMES: usize = 100;

/// Makes a game of this scenario the first of a series.
pub(crate) fn begin(new: &NewSeries, info: &ScenarioInfo) -> Result<Enrolment, Refusal> {
    let players = [check_name(&new.players[0])?, check_name(&new.players[1])?];
    if players.iter().any(String::is_empty) || players[0] == players[1] {
        refuse!("The two players of a series need a name each, and not the same one.");
    }
    Ok(Enrolment {
        series: token::game_id(),
        players: Some(players),
        fixture: fixture(info, &new.seats)?,
    })
}

pub(crate) fn fixture(info: &ScenarioInfo, players: &[Option<Player>]) -> Result<Fixture, Refusal> {
    let seats = &info.about.seats;
    if players.len() != seats.len() {
        refuse!("This scenario has {} seats, not {}.", seats.len(), players.len());
    }
    if !PLAYERS.iter().all(|&player| players.contains(&Some(player))) {
        refuse!("Each player of a series needs a seat.");
    }
    let seats = seats
        .iter()
        .zip(players)
        .map(|(seat, &player)| SeriesSeat { name: seat.name.clone(), player });
    Ok(Fixture { scenario: info.name.clone(), title: info.title.clone(), seats: seats.collect() })
}

/// Who some tokens have shown their holder to be.
#[derive(Default)]
struct Claim {
    players: [bool; 2],
    master: bool,
}

impl Claim {
    fn add(&mut self, played: &Played, tokens: &[String]) {
        let opens =
            |chair: &Chair| chair.token.as_ref().is_some_and(|it| token::is_among(it, tokens));
        for (claimed, player) in self.players.iter_mut().zip(PLAYERS) {
            *claimed |= played.chairs_of(player).any(opens);
        }
        self.master |=
            played.game.as_ref().is_some_and(|(_, it)| token::is_among(&it.master, tokens));
    }

    /// A seat's token is withheld once it has been opened, as it is from the game master, who could
    /// otherwise come by it through a seat of an earlier game.
    fn tokens_for(&self, played: &Played) -> Vec<String> {
        let players = PLAYERS.into_iter().filter(|&player| self.players[player as usize]);
        let chairs = players.flat_map(|player| played.chairs_of(player));
        let seats = chairs.filter(|chair| !chair.opened).filter_map(|chair| chair.token.clone());
        let master = played.game.iter().filter(|_| self.master).map(|(_, it)| it.master.clone());
        seats.chain(master).collect()
    }
}

impl Played {
    /// Those of `things`, one for each seat, that are a player's.
    fn of_player<'a, T>(&'a self, player: Player, things: &'a [T]) -> impl Iterator<Item = &'a T> {
        let seats = self.fixture.seats.iter().zip(things);
        seats.filter(move |(seat, _)| seat.player == Some(player)).map(|(_, thing)| thing)
    }

    fn chairs_of(&self, player: Player) -> impl Iterator<Item = &Chair> {
        self.of_player(player, self.game.as_ref().map_or(&[], |(_, standing)| &standing.chairs))
    }

    fn points(&self) -> [i64; 2] {
        let points = self.outcome.as_ref().map_or(&[][..], |outcome| &outcome.points);
        PLAYERS.map(|player| self.of_player(player, points).copied().fold(0, i64::saturating_add))
    }
}

impl SeriesRecord {
    /// The series as the holder of these tokens may know it.
    pub(crate) fn view(&self, tokens: &[String]) -> Series {
        let mut claim = Claim::default();
        let games = self.games.iter().map(|played| {
            let Fixture { scenario, title, seats } = played.fixture.clone();
            let inherited = claim.tokens_for(played);
            claim.add(played, tokens);
            SeriesGame {
                id: played.game.as_ref().map(|(id, _)| id.clone()),
                scenario,
                title,
                seats,
                stage: played.game.as_ref().map(|(_, it)| it.stage.clone()).unwrap_or_default(),
                result: played.outcome.as_ref().map(|outcome| outcome.text.clone()),
                points: played.points(),
                tokens: inherited,
            }
        });
        let games: Vec<_> = games.collect();
        let total = |player: usize| {
            games.iter().map(|game| game.points[player]).fold(0, i64::saturating_add)
        };
        Series {
            id: self.id.clone(),
            players: self.players.clone(),
            points: [0, 1].map(total),
            games,
        }
    }

    /// Whether the tokens are a player's, or a game master's, in any of its games.
    pub(crate) fn is_open_to(&self, tokens: &[String]) -> bool {
        let mut claim = Claim::default();
        self.games.iter().for_each(|played| claim.add(played, tokens));
        claim.master || claim.players.contains(&true)
    }

    pub(crate) fn game_ids(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.games.iter().filter_map(|played| played.game.as_ref()).map(|(id, _)| id.as_str())
    }

    /// So when both players ask for the next game, only one is made.
    pub(crate) fn check_is_ready_for_another(&self) -> Result<(), Refusal> {
        if self.games.last().is_some_and(|last| last.outcome.is_none()) {
            refuse!("Game {} of this series has begun, and is not over.", self.games.len());
        }
        if self.games.len() >= MOST_GAMES {
            refuse!("A series can have at most {MOST_GAMES} games.");
        }
        Ok(())
    }

    /// The seats of the next game whose players threw real dice in the last, if either did.
    pub(crate) fn real_dice(&self, players: &[Option<Player>]) -> Option<Vec<Seat>> {
        let last = self.games.iter().rfind(|played| played.game.is_some())?;
        let threw = |player| last.chairs_of(player).any(|chair| chair.real_dice);
        let seats = (0..=u8::MAX).map(Seat).zip(players).filter(|(_, it)| it.is_some_and(threw));
        Some(Vec::from_iter(seats.map(|(seat, _)| seat))).filter(|seats| !seats.is_empty())
    }

    /// Who takes a player's seat in the next game. One who was a bot in the last is a bot again.
    pub(crate) fn holder(&self, player: Option<Player>) -> Holder {
        let last = self.games.iter().rfind(|played| played.game.is_some());
        let is_a_person = |&player: &Player| {
            last.is_none_or(|last| last.chairs_of(player).any(|chair| chair.token.is_some()))
        };
        match player.filter(is_a_person) {
            Some(player) => Holder::Person { name: self.players[player as usize].clone() },
            None => Holder::Bot { style: String::new() },
        }
    }
}
