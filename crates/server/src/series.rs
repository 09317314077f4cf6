//! A series: its score, who may go on with it, and who sits where in its next game.

use itertools::Itertools;
use sandtable_engine::{Refusal, Seat, refuse};

use crate::game::check_name;
use crate::protocol::{Holder, NewSeries, Player, ScenarioInfo, Series, SeriesGame, SeriesSeat};
use crate::store::{Chair, Enrolment, Fixture, Played, PortableSeries, SeriesRecord};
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
        players,
        place: None,
        fixture: fixture(info, &new.seats)?,
        others: Vec::new(),
    })
}

/// Puts an imported game in its series: the one `here` if it has room, or else a copy.
pub(crate) fn import(
    series: PortableSeries,
    info: &ScenarioInfo,
    here: Option<SeriesRecord>,
) -> Result<Enrolment, Refusal> {
    let own = series.games.get(series.place).filter(|_| series.games.len() <= MOST_GAMES);
    let Some((fixture, _)) = own else { refuse!("Its series does not have it.") };
    let seats = fixture.seats.iter().map(|seat| seat.player).collect();
    let begun = begin(&NewSeries { players: series.players.clone(), seats }, info)?;
    let joins = token::is_an_id(&series.id) && here.is_none_or(|it| it.has_room_for(&series));
    Ok(Enrolment {
        series: if joins { series.id } else { begun.series },
        place: Some(series.place),
        others: series.games,
        ..begun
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

impl Chair {
    /// All the tokens that its player has had in the series, this game's last.
    fn tokens(&self) -> impl Iterator<Item = &String> {
        self.earlier_tokens.iter().chain(&self.token)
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

    /// The seats that tokens for earlier games lead to. One that has been handed over since has
    /// none, so the game master cannot come by a seat through a finished game.
    fn seats_owed_to(&self, tokens: &[String]) -> impl Iterator<Item = String> {
        let chairs = self.game.iter().flat_map(|(_, standing)| &standing.chairs);
        let owed = |it: &&Chair| it.earlier_tokens.iter().any(|it| token::is_among(it, tokens));
        chairs.filter(owed).filter_map(|chair| chair.token.clone())
    }

    fn master(&self) -> Option<&String> {
        self.game.as_ref().map(|(_, standing)| &standing.master)
    }

    fn points(&self) -> [i64; 2] {
        let points = self.outcome.as_ref().map_or(&[][..], |outcome| &outcome.points);
        PLAYERS.map(|player| self.of_player(player, points).copied().fold(0, i64::saturating_add))
    }
}

impl SeriesRecord {
    /// The series as the holder of these tokens may know it.
    pub(crate) fn view(&self, tokens: &[String]) -> Series {
        let mut is_master = false;
        let games = self.games.iter().map(|played| {
            let Fixture { scenario, title, seats } = played.fixture.clone();
            let master = played.master().filter(|_| is_master).cloned();
            let inherited = played.seats_owed_to(tokens).chain(master).collect();
            is_master |= played.master().is_some_and(|it| token::is_among(it, tokens));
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
        self.games.iter().any(|played| {
            let chairs = PLAYERS.into_iter().flat_map(|player| played.chairs_of(player));
            let mut known = chairs.flat_map(Chair::tokens).chain(played.master());
            known.any(|it| token::is_among(it, tokens))
        })
    }

    /// For each seat of the next game, its player's tokens so far.
    pub(crate) fn earlier_tokens(&self, players: &[Option<Player>]) -> Vec<Vec<String>> {
        let last = self.games.iter().rfind(|played| played.game.is_some());
        let tokens = |player: &Option<Player>| {
            let chairs = last.zip(*player).into_iter().flat_map(|(last, it)| last.chairs_of(it));
            chairs.flat_map(Chair::tokens).cloned().sorted().dedup().collect()
        };
        players.iter().map(tokens).collect()
    }

    /// Puts a new game at the end.
    pub(crate) fn followed_by(&self, fixture: Fixture) -> Enrolment {
        let (series, players) = (self.id.clone(), self.players.clone());
        Enrolment { series, players, place: None, fixture, others: Vec::new() }
    }

    /// The series as the export of one of its games carries it. That holds no token or game's id.
    pub(crate) fn portable(&self, game: &str) -> Option<PortableSeries> {
        let games = self.games.iter().map(|it| (it.fixture.clone(), it.outcome.clone()));
        let is_it = |it: &Played| it.game.as_ref().is_some_and(|(id, _)| id == game);
        let (id, players) = (self.id.clone(), self.players.clone());
        Some(PortableSeries {
            id,
            players,
            games: games.collect(),
            place: self.games.iter().position(is_it)?,
        })
    }

    /// Whether an imported game belongs here, in a place that no game has.
    fn has_room_for(&self, imported: &PortableSeries) -> bool {
        let mut both = self.games.iter().zip(&imported.games);
        self.players == imported.players
            && both.all(|(played, (fixture, _))| played.fixture == *fixture)
            && self.games.get(imported.place).is_none_or(|played| played.game.is_none())
    }

    pub(crate) fn game_ids(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.games.iter().filter_map(|played| played.game.as_ref()).map(|(id, _)| id.as_str())
    }

    /// So when both players ask for the next game, only one is made.
    pub(crate) fn check_is_ready_for_another(&self) -> Result<(), Refusal> {
        // A record that can only be watched will never be over.
        let playable = |it: &Played| it.game.as_ref().is_some_and(|(_, it)| it.base.is_some());
        if self.games.last().is_some_and(|last| last.outcome.is_none() && playable(last)) {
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
