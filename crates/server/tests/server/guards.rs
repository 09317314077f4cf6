//! Origin, Host, the host's key, and the limits on messages.

use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::helpers::*;

#[test]
fn a_name_that_is_not_the_servers_own_is_refused() {
    let club = Club::open_with(TempDir::new().unwrap(), |config| {
        config.origin = Some("https://club.example".to_owned());
    });
    let ask = |host: &str| club.send("GET /api/server", &[&format!("Host: {host}")], b"");
    for own in ["localhost:1836", "LOCALHOST", "[::1]:80", "192.168.1.5:1836", "club.example"] {
        assert_eq!(ask(own).status, 200, "{own}");
    }
    for other in
        ["other.example", "localhost.other.example", "127.0.0.1.example", "x@localhost", ""]
    {
        ask(other).problem(403, "does not answer to that name");
    }
}

#[test]
fn another_sites_page_can_neither_post_nor_open_a_socket() {
    let club = Club::open();
    let (game, new) = (club.create(&club.alamo(1)), serde_json::to_vec(&club.alamo(1)).unwrap());
    let socket = |origin: &str| {
        let headers = [
            origin,
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
        ];
        let mut stream = club.begin(&format!("GET /api/games/{}/socket", game.id), &headers, b"");
        let mut status = [0; 12];
        std::io::Read::read_exact(&mut stream, &mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into_owned()
    };
    for other in ["http://other.example", "null", "http://127.0.0.1:1"] {
        let origin = format!("Origin: {other}");
        club.send("POST /api/games", &[&origin], &new).problem(403, "another site");
        assert_eq!(socket(&origin), "403");
    }
    let own = format!("Origin: http://{}", club.0);
    assert_eq!(club.send("POST /api/games", &[&own], &new).status, 200);
    assert_eq!(socket(&own), "101");
    assert_eq!(club.games().len(), 2);
}

#[test]
fn from_another_machine_the_hosts_routes_take_his_key() {
    let club = Club::open();
    let (game, new) = (club.create(&club.alamo(1)), serde_json::to_vec(&club.alamo(1)).unwrap());
    let key = format!("Sandtable-Tokens: other, {}", club.server.key());
    let club = club.restart();
    let no_key = format!("Sandtable-Tokens: {}", all_tokens(&game).join(","));
    let delete = format!("DELETE /api/games/{}", game.id);
    for afar in ["X-Forwarded-For: 192.168.1.9", "Host: 192.168.1.5:1836"] {
        for line in ["GET /api/games", "POST /api/games", "POST /api/import", &delete] {
            club.send(line, &[afar, &no_key], &new).problem(403, "host's key");
        }
        let is_host =
            |tokens| club.send("GET /api/server", &[afar, tokens], b"").json::<ServerInfo>().host;
        assert!(is_host(&key) && !is_host(&no_key));
        assert_eq!(club.send("POST /api/games", &[afar, &key], &new).status, 200);
        assert_eq!(
            club.send(&format!("GET /api/games/{}/replay", game.id), &[afar], b"").status,
            200
        );
    }
    assert_eq!(club.games().len(), 3);
}

#[test]
fn a_request_that_cannot_be_read_is_refused_and_the_line_stays_open() {
    let club = Club::open();
    let (_, mut player) = club.hot_seat(1);
    let deep = format!(r#"{{"id":"a","type":"order","order":{}}}"#, "[".repeat(100_000));
    let wild = r#"{"id":"b","type":"order","era":0,"order":{"seat":300,"prompt":1,"acts":[]}}"#;
    let unnamed = r#"{"id":"","type":"ping"}"#;
    for (text, wanted) in
        [("", ""), (&*deep, ""), (wild, "b"), (r#"{"id":"c","type":"win"}"#, "c"), (unnamed, "")]
    {
        player.socket.send(text.into()).unwrap();
        assert!(matches!(player.hear(), Some(Message::Refused { id, .. }) if id == wanted));
    }
    player.is_refused(Action::Hello { tokens: vec![String::new(); 301] }, "at most 300");
    player.play_one();
}

#[test]
fn a_message_of_more_than_a_megabyte_is_refused() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    let padded = |text: &str, bytes: usize| text.to_owned() + &" ".repeat(bytes - text.len());
    let ping = r#"{"id":"big","type":"ping"}"#;
    player.socket.send(padded(ping, 1 << 20).into()).unwrap();
    assert!(matches!(player.hear(), Some(Message::Done { .. })));
    _ = player.socket.send(padded(ping, (1 << 20) + 1).into());
    assert!(!matches!(player.hear(), Some(Message::Done { .. })) && player.hear().is_none());
    club.join(&game.id, &all_tokens(&game)).play_one();

    let check =
        |bytes| club.send("POST /api/lab/check", &[], padded(r#"{"text":"d6"}"#, bytes).as_bytes());
    assert_eq!(check(1 << 20).status, 200);
    check((1 << 20) + 1).problem(413, "1 MB");
}

#[test]
fn a_browser_that_never_reads_holds_up_nobody() {
    let club = Club::open();
    let (game, mut player) = club.hot_seat(1);
    let mut asleep = club.join(&game.id, &[]);
    // Enough scenes to fill every buffer between the table and it.
    (0..200)
        .for_each(|_| _ = asleep.socket.send(r#"{"id":"a","type":"hello","tokens":[]}"#.into()));
    player.play_until(|it| it.turn() == 2);
}
