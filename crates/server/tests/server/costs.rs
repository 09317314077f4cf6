//! The room that games take, and the bytes that are sent. `web/tests/traffic.test.ts` has a phone's.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use flate2::write::DeflateEncoder;
use sandtable_server::protocol::*;

use crate::client::{Browser, UNPACED, connect};
use crate::helpers::*;

fn room(folder: &Path, name: &str) -> u64 {
    let length = |ending| fs::metadata(folder.join(format!("{name}{ending}"))).map(|it| it.len());
    length("").unwrap() + length("-wal").unwrap_or(0)
}

#[test]
fn a_finished_game_is_small_and_deleting_it_gives_the_room_back() {
    let club = Club::open();
    let game = club.against_bots(&[], UNPACED);
    let mut master = club.join(&game.id, &master(&game));
    master.wait_until(Browser::is_over);
    for file in ["games.sqlite", "spare.sqlite"] {
        let bytes = room(club.folder.path(), file);
        assert!((100_000..500_000).contains(&bytes), "{file} takes {bytes} bytes");
    }

    let replay = |headers: &[&str]| {
        let (line, mut answer) = (format!("GET /api/games/{}/replay", game.id), Vec::new());
        club.begin(&line, headers, b"").read_to_end(&mut answer).unwrap();
        answer.len()
    };
    let (plain, packed) = (replay(&[]), replay(&["Accept-Encoding: gzip"]));
    assert!(plain > 1_000_000 && packed * 6 < plain, "{packed} of {plain}");

    let middle = master.table.bookmarks[master.table.bookmarks.len() / 2].clone();
    master.does(Action::Rewind { frame: middle.frame });
    assert_eq!(master.table.status.stage, middle.stage);

    assert_eq!(club.send(&format!("DELETE /api/games/{}", game.id), &[], b"").status, 204);
    for file in ["games.sqlite", "spare.sqlite"] {
        assert!(room(club.folder.path(), file) < 60_000, "{file}");
    }
}

#[test]
fn a_small_message_that_inflates_past_the_limit_is_refused() {
    let club = Club::open();
    let (game, mut wire) = (club.create(&club.alamo(1)), connect(club.0));
    let head = format!(
        "GET /api/games/{}/socket HTTP/1.1\r\nHost: {}\r\nConnection: Upgrade\r\n\
         Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\
         Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n",
        game.id, club.0
    );
    wire.write_all(head.as_bytes()).unwrap();
    let mut answer = Vec::new();
    while !answer.ends_with(b"\r\n\r\n") {
        let mut byte = [0];
        wire.read_exact(&mut byte).unwrap();
        answer.extend(byte);
    }
    assert!(String::from_utf8_lossy(&answer).contains("permessage-deflate"));

    let mut packer = DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&vec![b' '; 20 << 20]).and_then(|()| packer.flush()).unwrap();
    let body = packer.get_ref().strip_suffix(&[0, 0, 0xff, 0xff]).unwrap();
    // A whole text, compressed; its length; and a mask that changes nothing.
    let length = u16::try_from(body.len()).unwrap().to_be_bytes();
    wire.write_all(&[&[0xc1, 0xfe], &length[..], &[0; 4], body].concat()).unwrap();
    _ = wire.read_to_end(&mut answer);
    assert!(String::from_utf8_lossy(&answer).contains("limit of 1 MB"));
}
