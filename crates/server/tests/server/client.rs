//! A browser's side of the protocol. The command line's tests and the benchmark use it too.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sandtable_engine::scene::Scene;
use sandtable_engine::{Event, Order, PromptKind, Seat};
use sandtable_server::protocol::*;
use serde_json::json;
use tungstenite::WebSocket;
use tungstenite::protocol::WebSocketConfig;

/// Long enough that only a hang can reach it.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) const UNPACED: Timing = Timing { pace_ms: 0, clock_seconds: None };

pub(crate) fn person() -> Holder {
    Holder::Person { name: String::new() }
}

pub(crate) fn request_id() -> String {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    format!("{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed))
}

pub(crate) fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Reply {
    #[track_caller]
    pub(crate) fn json<T: serde::de::DeserializeOwned>(&self) -> T {
        assert_eq!(self.status, 200, "{}{}", self.head, self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

/// A server that the test has started.
#[derive(Clone, Copy)]
pub(crate) struct Site(pub(crate) SocketAddr);

impl Site {
    /// Sends a request such as `GET /api/games`, and leaves the answer unread.
    pub(crate) fn begin(self, line: &str, headers: &[&str], body: &[u8]) -> TcpStream {
        let mut head = format!("{line} HTTP/1.1\r\nContent-Length: {}\r\n", body.len());
        for usual in [format!("Host: {}", self.0), "Connection: close".to_owned()] {
            if !headers.iter().any(|header| header.get(..5) == usual.get(..5)) {
                head += &format!("{usual}\r\n");
            }
        }
        head.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        let mut stream = connect(self.0);
        // A server that has refused a request need not read the rest of it.
        _ = stream.write_all(&[head.as_bytes(), b"\r\n", body].concat());
        stream
    }

    pub(crate) fn send(self, line: &str, headers: &[&str], body: &[u8]) -> Reply {
        let mut bytes = Vec::new();
        _ = self.begin(line, headers, body).read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").expect("an answer");
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub(crate) fn get(self, path: &str, tokens: &[String]) -> Reply {
        self.send(
            &format!("GET {path}"),
            &[&format!("Sandtable-Tokens: {}", tokens.join(","))],
            b"",
        )
    }

    pub(crate) fn post(self, path: &str, body: &impl serde::Serialize) -> Reply {
        self.send(&format!("POST {path}"), &[], &serde_json::to_vec(body).unwrap())
    }

    /// A game of the Alamo with a person in every seat and no waiting for bots.
    pub(crate) fn alamo(self, seed: u64) -> NewGame {
        let detail: ScenarioDetail = self.post("/api/scenarios/alamo", &json!({})).json();
        NewGame {
            scenario: "alamo".to_owned(),
            settings: Vec::new(),
            edits: None,
            seats: detail.info.about.seats.iter().map(|_| person()).collect(),
            timing: Some(UNPACED),
            paused: None,
            seed: Some(seed),
            real_dice: None,
            series: None,
        }
    }

    pub(crate) fn create(self, new: &NewGame) -> Created {
        self.post("/api/games", new).json()
    }

    pub(crate) fn socket(self, game: &str) -> WebSocket<TcpStream> {
        let url = format!("ws://{}/api/games/{game}/socket", self.0);
        let config = WebSocketConfig::default().read_buffer_size(8 << 10);
        tungstenite::client::client_with_config(url, connect(self.0), Some(config)).unwrap().0
    }

    pub(crate) fn join(self, game: &str, tokens: &[String]) -> Browser {
        let mut socket = self.socket(game);
        let hello = Request { id: "hello".into(), action: Action::Hello { tokens: tokens.into() } };
        socket.send(json!(hello).to_string().into()).unwrap();
        let text = socket.read().unwrap().into_text().unwrap();
        match serde_json::from_str(&text).unwrap() {
            Message::Welcome { table, .. } => Browser { socket, table, last: text.to_string() },
            other => panic!("{other:?}"),
        }
    }
}

/// Every seat's token that there is.
pub(crate) fn seat_tokens(game: &Created) -> Vec<String> {
    game.links.seats.iter().flatten().map(|link| link.token.clone()).collect()
}

/// A socket, and the table as its messages have made it.
pub(crate) struct Browser {
    pub(crate) socket: WebSocket<TcpStream>,
    pub(crate) table: Box<Welcome>,
    /// The text of the last message.
    pub(crate) last: String,
}

impl Browser {
    /// The next message, unless the line is dead.
    pub(crate) fn hear(&mut self) -> Option<Message> {
        self.last = loop {
            if let tungstenite::Message::Text(text) = self.socket.read().ok()? {
                break text.to_string();
            }
        };
        let message: Message = serde_json::from_str(&self.last).unwrap();
        match &message {
            Message::Welcome { table, .. } | Message::Reset { table } => self.table = table.clone(),
            Message::Update { frames, status, you } => {
                let Welcome { scene, log, bookmarks, .. } = &mut *self.table;
                frames.iter().for_each(|frame| apply(scene, log, frame));
                let marked = frames.iter().filter(|frame| frame.can_rewind);
                bookmarks.extend(
                    marked.map(|it| Bookmark { frame: it.number, stage: it.stage.clone() }),
                );
                self.table.status = status.clone();
                if let Some(you) = you {
                    self.table.you = You::clone(you);
                }
            }
            _ => {}
        }
        Some(message)
    }

    /// Sends a request and waits for its answer, unless the line dies.
    pub(crate) fn try_ask(&mut self, id: &str, action: Action) -> Option<Message> {
        let request = serde_json::to_string(&Request { id: id.to_owned(), action }).unwrap();
        self.socket.send(request.into()).ok()?;
        loop {
            match self.hear()? {
                Message::Update { .. } | Message::Reset { .. } | Message::SeriesChanged => {}
                answer => return Some(answer),
            }
        }
    }

    pub(crate) fn ask(&mut self, action: Action) -> Message {
        self.try_ask(&request_id(), action).expect("an answer")
    }

    /// Makes a request that must be carried out.
    #[track_caller]
    pub(crate) fn does(&mut self, action: Action) {
        let answer = self.ask(action);
        assert!(matches!(answer, Message::Done { .. }), "{answer:?}");
    }

    /// The first of its seats that is being asked, and must answer.
    pub(crate) fn asked(&self) -> Option<(Seat, &Ask)> {
        let mut asks =
            self.table.you.seats.iter().filter_map(|own| Some((own.seat, own.ask.as_ref()?)));
        asks.find(|(_, ask)| ask.prompt.kind != PromptKind::Optional)
    }

    /// What a bot would order in the first seat that is being asked.
    pub(crate) fn suggestion(&mut self) -> Option<(Order, u32)> {
        let (seat, era) = self.asked().map(|(seat, ask)| (seat, ask.era))?;
        match self.try_ask(&request_id(), Action::Suggest { seat, style: None })? {
            Message::Suggestion { order, .. } => Some((order, era)),
            other => panic!("{other:?}"),
        }
    }

    /// Has every prompt of its seats put to it.
    pub(crate) fn take_over_all(&mut self) {
        for seat in Vec::from_iter(self.table.you.seats.iter().map(|own| own.seat)) {
            self.does(Action::TakeOver { seat, routine: true });
        }
    }
}

/// Written apart from the server's own, as a check on it.
pub(crate) fn apply(scene: &mut Scene, log: &mut Vec<Event>, frame: &Frame) {
    let SceneChange { pieces, moved, gone, features, gone_features, .. } = &frame.change;
    scene.pieces.retain(|old| !gone.contains(&old.id) && pieces.iter().all(|it| it.id != old.id));
    scene.pieces.extend(pieces.iter().cloned());
    scene.pieces.sort_by_key(|piece| piece.id);
    for &(id, x, y) in moved {
        let at = scene.pieces.binary_search_by_key(&id, |piece| piece.id).unwrap();
        (scene.pieces[at].at.point.x, scene.pieces[at].at.point.y) = (x, y);
    }
    let stays = |id| !gone_features.contains(&id) && features.iter().all(|new| new.id != id);
    scene.features.retain(|old| stays(old.id));
    scene.features.extend(features.iter().cloned());
    scene.features.sort_by_key(|feature| feature.id);
    let SceneChange { counters, terrain, guides, notices, prizes, .. } = frame.change.clone();
    counters.into_iter().for_each(|all| scene.counters = all);
    terrain.into_iter().for_each(|all| scene.terrain = all);
    guides.into_iter().for_each(|all| scene.guides = all);
    notices.into_iter().for_each(|all| scene.notices = all);
    prizes.into_iter().for_each(|all| scene.prizes = all);
    log.extend(frame.events.iter().cloned());
}
