//! Series of games, here of missions.

use sandtable_engine::Seat;
use sandtable_server::protocol::Player::{First, Second};
use sandtable_server::protocol::*;
use serde_json::json;

use crate::client::{Browser, Reply};
use crate::helpers::*;
use crate::missions::{ATTACKER, DEFENDER, mission};

pub(crate) fn ann_and_bob() -> NewSeries {
    NewSeries { players: ["Ann".into(), "Bob".into()], seats: vec![Some(First), Some(Second)] }
}

impl Club {
    fn series(&self, game: &str, tokens: &[String]) -> Option<Series> {
        self.get(&format!("/api/games/{game}/series"), tokens).json()
    }

    /// Asks as one who is not at the host's machine.
    fn post_from_afar(&self, path: &str, body: &impl serde::Serialize, tokens: &[String]) -> Reply {
        let headers = ["Via: proxy", &format!("Sandtable-Tokens: {}", tokens.join(","))];
        self.send(&format!("POST {path}"), &headers, json!(body).to_string().as_bytes())
    }

    fn swap_sides(&self, series: &Series, tokens: &[String]) -> Reply {
        let next = NextGame { scenario: "mission".into(), seats: vec![Some(Second), Some(First)] };
        self.post_from_afar(&format!("/api/series/{}/games", series.id), &next, tokens)
    }

    pub(crate) fn fight_out(&self, game: &str, tokens: &[String], loser: Seat) -> Browser {
        let mut both = self.join(game, tokens);
        both.play_to_the_battle();
        both.withdraw(loser);
        both
    }
}

#[test]
fn a_series_adds_up_each_players_points_whichever_side_he_has() {
    let club = Club::open_for_missions();
    let one = club.create(&NewGame { series: Some(ann_and_bob()), ..mission() });
    let (ann, bob) = (tokens(&one, &[ATTACKER]), tokens(&one, &[DEFENDER]));
    let series = club.series(&one.id, &[]).unwrap();
    assert_eq!((series.points, &series.games[0].result), ([0, 0], &None));
    club.swap_sides(&series, &ann).problem(409, "is not over");

    club.fight_out(&one.id, &all_tokens(&one), DEFENDER);
    let club = Club::for_missions(club.close());
    let mut waiter = club.join(&one.id, &bob);
    club.swap_sides(&series, &[]).problem(403, "only the players");
    let anns: Series = club.swap_sides(&series, &ann).json();
    while !matches!(waiter.hear().unwrap(), Message::SeriesChanged) {}
    club.swap_sides(&series, &bob).problem(409, "Game 2 of this series has begun");
    assert_eq!((anns.points, anns.games.len()), ([1, 0], 2));

    let two = anns.games[1].id.clone().unwrap();
    let way_in = |tokens: &[String]| club.series(&one.id, tokens).unwrap().games.remove(1).tokens;
    let (new_ann, new_bob) = (way_in(&ann), way_in(&bob));
    assert_eq!((way_in(&[]), &new_ann), (Vec::new(), &anns.games[1].tokens));
    for (tokens, seat, name) in [(&new_ann, DEFENDER, "Ann"), (&new_bob, ATTACKER, "Bob")] {
        let Welcome { you, status, .. } = *club.join(&two, tokens).table;
        assert_eq!((you.seats.len(), you.seats[0].seat, you.master), (1, seat, None));
        assert_eq!(status.seats[seat.index()].holder, Holder::Person { name: name.into() });
    }
    assert_eq!(way_in(&ann), new_ann, "her first link leads there from any device");

    let all = [new_ann, new_bob, way_in(&master(&one))].concat();
    let mut both = club.fight_out(&two, &all, ATTACKER);
    assert_eq!(club.series(&two, &[]).unwrap().points, [2, 0]);
    both.does(Action::Rewind { frame: both.table.bookmarks.last().unwrap().frame });
    assert_eq!(club.series(&two, &[]).unwrap().points, [1, 0], "the score follows a rewind");
}

#[test]
fn a_finished_game_can_begin_a_series_and_its_result_outlasts_it() {
    let club = Club::open_for_missions();
    let one = club.create(&mission());
    club.fight_out(&one.id, &all_tokens(&one), ATTACKER);
    assert_eq!(club.series(&one.id, &[]), None);
    let (path, bob) = (format!("/api/games/{}/series", one.id), tokens(&one, &[DEFENDER]));
    let begin = |new: &NewSeries| club.post_from_afar(&path, new, &bob);
    club.post_from_afar(&path, &ann_and_bob(), &[]).problem(403, "only the players");
    begin(&NewSeries { players: ["Al".into(), " Al".into()], ..ann_and_bob() })
        .problem(422, "name");
    begin(&NewSeries { seats: vec![Some(First), None], ..ann_and_bob() }).problem(422, "a seat");
    begin(&NewSeries { seats: Vec::new(), ..ann_and_bob() }).problem(422, "2 seats, not 0");
    let series: Series = begin(&ann_and_bob()).json();
    assert_eq!(series.points, [0, 1]);
    begin(&ann_and_bob()).problem(409, "in a series already");

    let two = club.swap_sides(&series, &bob).json::<Series>().games.remove(1).id.unwrap();
    let delete =
        |path: String| assert_eq!(club.send(&format!("DELETE {path}"), &[], b"").status, 204);
    let listed = || club.get("/api/series", &[]).json::<Vec<Series>>();
    delete(format!("/api/games/{}", one.id));
    let left = listed().remove(0);
    assert_eq!((left.points, &left.games[0].id, left.games.len()), ([0, 1], &None, 2));
    assert_eq!(club.send("GET /api/series", &["Via: proxy"], b"").status, 403);
    delete(format!("/api/series/{}", series.id));
    assert_eq!((listed(), club.series(&two, &[]), club.games().len()), (Vec::new(), None, 1));
}

/// A series whose first game Ann has won, and whose second has begun with the sides swapped.
fn in_its_second_game(club: &Club) -> (Created, Series) {
    let one = club.create(&NewGame { series: Some(ann_and_bob()), ..mission() });
    club.fight_out(&one.id, &all_tokens(&one), DEFENDER);
    let series = club.swap_sides(&club.series(&one.id, &[]).unwrap(), &all_tokens(&one)).json();
    (one, series)
}

#[test]
fn no_seat_is_reached_through_a_link_that_was_handed_over() {
    let club = Club::open_for_missions();
    let (one, series) = in_its_second_game(&club);
    let way_in = |tokens: &[String]| club.series(&one.id, tokens).unwrap().games.remove(1).tokens;
    let newcomer = || Holder::Person { name: "Cy".into() };

    let mut first = club.join(&one.id, &master(&one));
    first.does(Action::HandOver { seat: ATTACKER, holder: newcomer() });
    let forged = first.table.you.master.unwrap().seats.remove(ATTACKER.index()).unwrap().token;
    assert_eq!(way_in(&[forged]), [""; 0]);

    let bob = tokens(&one, &[DEFENDER]);
    assert_eq!(way_in(&bob).len(), 1);
    let mut second = club.join(series.games[1].id.as_ref().unwrap(), &way_in(&master(&one)));
    second.does(Action::HandOver { seat: ATTACKER, holder: newcomer() });
    assert_eq!(way_in(&bob), [""; 0]);
}

#[test]
fn an_export_carries_its_series_and_its_games_meet_again() {
    let (home, away) = (Club::open_for_missions(), Club::open_for_missions());
    let (one, series) = in_its_second_game(&home);
    let file = home.export(series.games[1].id.as_ref().unwrap(), &[]);
    assert!(!file.contains(&one.id), "a game's id is a spectator's link");
    let two: Created = away.import(&file).json();
    let carried = away.series(&two.id, &[]).unwrap();
    assert_eq!((carried.players.clone(), carried.points), (series.players, [1, 0]));
    assert_eq!(
        Vec::from_iter(carried.games.iter().map(|it| &it.id)),
        [&None, &Some(two.id.clone())]
    );

    let first: Created = away.import(&home.export(&one.id, &[])).json();
    let joined = away.get("/api/series", &[]).json::<Vec<Series>>();
    assert_eq!((joined.len(), &joined[0].games[0].id), (1, &Some(first.id)));

    away.join(&two.id, &master(&two)).does(Action::Pause { paused: false });
    away.fight_out(&two.id, &all_tokens(&two), ATTACKER);
    assert_eq!(away.series(&two.id, &[]).unwrap().points, [2, 0]);

    let again: Created = away.import(&file).json();
    assert_ne!(away.series(&again.id, &[]).unwrap().id, carried.id);
    assert_eq!(away.series(&two.id, &[]).unwrap().points, [2, 0]);
}
