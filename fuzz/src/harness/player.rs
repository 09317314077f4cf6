//! Someone who holds every seat at a table, and is its game master too.

use sandtable_engine::Seat;
use sandtable_server::protocol::{Action, Fall, Message, Request, Welcome};
use sandtable_server::rig::Sitting;

pub(super) struct Player {
    pub(super) sitting: Sitting,
    /// Only its `status` and `you` are kept up to date.
    pub(super) table: Box<Welcome>,
    /// Each request that he has made, as it was sent.
    pub(super) sent: Vec<String>,
}

impl Player {
    /// Says hello, and lets play go on.
    pub(super) fn new(mut sitting: Sitting) -> Self {
        let hello = request("hello".to_owned(), Action::Hello { tokens: sitting.tokens() });
        let answer = sitting.send(hello.as_bytes()).last().map(|answer| read(answer));
        let Some(Message::Welcome { table, .. }) = answer else { panic!("no welcome: {answer:?}") };
        let mut player = Self { sitting, table, sent: Vec::new() };
        player.send(request("go".to_owned(), Action::Pause { paused: false }).as_bytes());
        player
    }

    /// Whatever is sent gets one answer, after any news.
    pub(super) fn send(&mut self, message: &[u8]) -> Message {
        let heard = self.sitting.send(message);
        let mut answers = self.hear(&heard);
        assert_eq!(answers.len(), 1, "{answers:?}");
        answers.remove(0)
    }

    pub(super) fn ask(&mut self, action: Action) -> Message {
        let request = request(format!("r{}", self.sent.len()), action);
        self.sent.push(request.clone());
        self.send(request.as_bytes())
    }

    pub(super) fn wait(&mut self) {
        let heard = self.sitting.wait();
        assert!(self.hear(&heard).is_empty());
    }

    /// Takes in the news, and gives what is not news.
    fn hear(&mut self, heard: &[String]) -> Vec<Message> {
        let mut answers = Vec::new();
        for message in heard {
            match read(message) {
                Message::Update { status, you, .. } => {
                    self.table.status = status;
                    you.into_iter().for_each(|you| self.table.you = *you);
                }
                Message::Reset { table } => self.table = table,
                answer => answers.push(answer),
            }
        }
        answers
    }

    pub(super) fn waited_for(&self) -> Option<Seat> {
        let mut seats = (0..=u8::MAX).map(Seat).zip(&self.table.status.seats);
        seats.find(|(_, status)| status.waiting).map(|(seat, _)| seat)
    }

    /// Enters one throw, or gives what a bot would order.
    pub(super) fn play(&mut self) {
        let Some(seat) = self.waited_for() else { return };
        if let Some(call) = self.table.status.seats[seat.index()].call.clone() {
            let sides = call.dice.iter().flat_map(|it| (0..it.count).map(|_| it.sides));
            let faces = sides.zip(self.sent.len() as u64..).map(|(sides, at)| 1 + at % sides);
            let fall = match self.sent.len() % 3 {
                0 if !call.result.is_empty() => {
                    Fall::Result { values: call.result.iter().map(|field| field.least).collect() }
                }
                _ => Fall::Faces { faces: faces.collect() },
            };
            self.ask(Action::EnterDice { seat, call: call.id, fall });
        } else if let Message::Suggestion { order, .. } =
            self.ask(Action::Suggest { seat, style: None })
        {
            let asks = self.table.you.seats.iter().filter_map(|own| own.ask.as_ref());
            let era = asks.map(|ask| ask.era).next().unwrap_or(0);
            self.ask(Action::Preview { order: order.clone() });
            self.ask(Action::Order { order, era });
        } else {
            self.wait();
        }
    }
}

fn request(id: String, action: Action) -> String {
    serde_json::to_string(&Request { id, action }).unwrap()
}

/// A table catches its own panics, and says so in these words.
fn read(message: &str) -> Message {
    assert!(!message.contains("Sandtable broke down"), "the table panicked");
    serde_json::from_str(message).expect("what the table says can be read")
}
