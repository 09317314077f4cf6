//! The limit on a message, with the server under caps on memory and time.

use std::io::{Read, Write};
use std::net::TcpStream;

use sandtable_server::protocol::*;
use tempfile::TempDir;

use crate::caps::Caps;
use crate::client::connect;
use crate::process::Served;

const MEGABYTE: usize = 1 << 20;
/// Each thread's 64 MB of stack counts, and a busy machine starts a thread or two more than an idle one.
const CAPS: Caps = Caps { megabytes: 640, seconds: 20 };

fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &" ".repeat(bytes - text.len())
}

/// Sends `opening`, and then `more` again and again until the server hangs up, which must be long
/// before it has been sent as much as it could hold.
fn flood(stream: &mut TcpStream, opening: &[u8], more: &[u8]) {
    stream.write_all(opening).unwrap();
    let mut tries = 0..CAPS.megabytes as usize * MEGABYTE / more.len();
    assert!(tries.any(|_| stream.write_all(more).is_err()), "the server read it all");
}

#[test]
fn a_request_may_be_a_megabyte() {
    let data = TempDir::new().unwrap();
    let server = Served::start_by(CAPS.sandtable(), data.path(), &[]);
    let site = server.site;
    for route in ["POST /api/lab/check", "POST /api/text"] {
        let send = |bytes| site.send(route, &[], padded(r#"{"text":"d6"}"#, bytes).as_bytes());
        let refusal = send(MEGABYTE + 1);
        assert!(
            refusal.status == 413 && refusal.body.contains("limit of 1 MB"),
            "{}",
            refusal.body
        );

        let spaces = " ".repeat(0x10000);
        for (length, more) in [
            ("Content-Length: 10000000000", spaces.clone()),
            ("Transfer-Encoding: chunked", format!("10000\r\n{spaces}\r\n")),
        ] {
            let head = format!("{route} HTTP/1.1\r\nHost: {}\r\n{length}\r\n\r\n", site.0);
            let (mut stream, mut status) = (connect(site.0), [0; 12]);
            flood(&mut stream, head.as_bytes(), more.as_bytes());
            stream.read_exact(&mut status).unwrap();
            assert_eq!(&status, b"HTTP/1.1 413");
        }
        assert_eq!(send(MEGABYTE).status, 200);
    }
}

#[test]
fn a_message_on_a_socket_may_be_a_megabyte() {
    let data = TempDir::new().unwrap();
    let server = Served::start_by(CAPS.sandtable(), data.path(), &[]);
    let game = server.site.create(&server.site.alamo(1));
    let ping = |bytes| padded(r#"{"id":"big","type":"ping"}"#, bytes).into();
    let is_refusal =
        |heard| matches!(heard, Some(Message::Refused { reason, .. }) if reason.contains("1 MB"));

    let mut browser = server.site.join(&game.id, &[]);
    _ = browser.socket.send(ping(MEGABYTE + 1));
    assert!(is_refusal(browser.hear()), "{}", browser.last);

    // A frame's head is its kind, its length, and a mask, which here changes nothing.
    let head = |kind: u8, length: u64| [&[kind, 0xff], &length.to_be_bytes()[..], &[0; 4]].concat();
    let (whole_text, first_part, next_part, spaces) = (0x81, 0x01, 0x00, vec![b' '; 0x10000]);
    let part = |kind| [head(kind, spaces.len() as u64), spaces.clone()].concat();
    for (opening, more) in
        [(head(whole_text, 10 << 30), spaces.clone()), (part(first_part), part(next_part))]
    {
        let mut browser = server.site.join(&game.id, &[]);
        flood(browser.socket.get_mut(), &opening, &more);
        assert!(is_refusal(browser.hear()), "{}", browser.last);
    }

    let mut browser = server.site.join(&game.id, &[]);
    browser.socket.send(ping(MEGABYTE)).unwrap();
    assert!(matches!(browser.hear(), Some(Message::Done { .. })), "{}", browser.last);
}
