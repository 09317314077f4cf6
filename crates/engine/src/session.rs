use std::sync::Arc;

use sandtable_table::{Length, Point};
use sandtable_text::Diagnostic;
use serde::Serialize;

use crate::context::Journal;
use crate::dice::{DiceStreams, Entry, Purpose};
use crate::halted::Halted;
use crate::saved::{Saved, Versions, damaged};
use crate::scene::Scene;
use crate::{
    Act, Context, DiceWanted, Edit, EditOffers, Event, FieldOfFire, Game, Halt, Loaded, Luck, Note,
    Order, Outcome, Play, PlayError, Preview, Prompt, PromptId, Refusal, Seat, Setup, Stage, State,
    ThrowId, View, Viewer, Weight, random, refuse,
};

/// One game of `G` in play. Code that names no game uses it as a [`Play`].
pub struct Session<G: Game> {
    loaded: Arc<Loaded<G>>,
    state: State<G>,
    streams: DiceStreams,
    journal: Journal,
    halted: Option<Halted>,
    /// The fault that left a playtest game half-changed.
    spoiled: Option<Diagnostic>,
    /// Its own copy of the texts that it uses, if it must keep one.
    texts: Vec<(String, String)>,
    /// For each side, the actions that its bots are not to take.
    bans: Arc<[Vec<String>]>,
}

impl<G: Game> Session<G> {
    /// Begins a game, and plays to its first prompt or request for real dice.
    pub fn start(loaded: Arc<Loaded<G>>, setup: Setup) -> Result<Self, Diagnostic> {
        let open = match &setup.units {
            Some(units) => loaded.game.set_up_with(units),
            None => loaded.game.set_up(),
        };
        let mut session = Self::at(loaded, setup, open);
        match session.begin(None) {
            Ok(()) => Ok(session),
            Err(PlayError::Fault(fault)) => Err(fault),
            Err(PlayError::Refused(refusal)) => Err(Diagnostic::new(refusal.to_string())),
        }
    }

    /// Takes up a game at a position, with no secrets and empty desks.
    pub fn at(loaded: Arc<Loaded<G>>, setup: Setup, open: G::Open) -> Self {
        let state = State {
            open,
            secrets: vec![G::Secret::default(); loaded.secrets()],
            desks: vec![G::Desk::default(); loaded.about.seats.len()],
        };
        let Setup { narrated, playtest, .. } = setup;
        let journal = Journal { narrated, playtest, ..Journal::default() };
        let mut streams = DiceStreams::new(setup.seed, setup.game, setup.real_dice);
        streams.dealt_by = setup.dealt_by;
        Self {
            loaded,
            state,
            streams,
            journal,
            halted: None,
            spoiled: None,
            bans: setup.bans,
            texts: Vec::new(),
        }
    }

    /// Goes on with a game from [`Play::save`], keeping events from there on.
    pub fn resume(loaded: Arc<Loaded<G>>, saved: &str) -> Result<Self, Diagnostic> {
        let loaded = crate::saved::with_its_texts(loaded, saved)?;
        let Saved { streams, halted, mut state, texts, is_migrated, .. } =
            Saved::read(&loaded, saved)?;
        let about = &loaded.about;
        if state.secrets.len() != loaded.secrets() || state.desks.len() != about.seats.len() {
            return Err(damaged("its seats are not the scenario's".to_owned()));
        }
        loaded.game.resume(&mut state).map_err(damaged)?;
        loaded.game.audit(&state).map_err(damaged)?;
        let journal = Journal { narrated: true, ..Journal::default() };
        let mut session = Self {
            loaded,
            state,
            streams,
            journal,
            halted,
            spoiled: None,
            bans: Arc::default(),
            texts,
        };
        session.check_halt().map_err(|why| damaged(why.to_string()))?;
        if is_migrated {
            session.throw_again().map_err(|why| damaged(why.to_string()))?;
        }
        Ok(session)
    }

    /// A migrated game names its throws anew. So an order that waits for real dice is given again, and
    /// each seat's throws are given the faces that they had, in their turn.
    fn throw_again(&mut self) -> Result<(), PlayError> {
        let Some(old) = self.halted.take() else { return Ok(()) };
        let (mut thrown, mut entries) = (old.thrown(), Vec::new());
        let (seats, before) = (
            Vec::from_iter(self.loaded.about.all_seats()),
            (self.state.clone(), self.streams.clone()),
        );
        loop {
            self.run(old.order.clone(), seats.clone(), entries.clone())?;
            let (known, wanted) =
                (entries.len(), self.halted.take().map_or(Vec::new(), |it| it.wanted));
            let mut is_whole = true;
            for dice in wanted.iter().filter(|dice| dice.thrown.is_empty()) {
                let next = thrown
                    .iter()
                    .position(|it| it.id.seat == dice.seat)
                    .map(|at| thrown.remove(at));
                let next =
                    next.filter(|it| it.result.is_some() || it.faces.len() as u64 >= dice.count);
                is_whole &= next.is_some();
                entries.extend(next.map(|it| Entry { id: dice.id, ..it }));
            }
            (self.state, self.streams) = before.clone();
            self.journal.events.clear();
            if entries.len() == known || !is_whole {
                return self.run(old.order, old.real, entries);
            }
        }
    }

    /// Checks that typing in the dice that a saved game waits for would let it go on.
    fn check_halt(&self) -> Result<(), Refusal> {
        let Some(halted) = &self.halted else {
            if self.waiting().is_empty() && self.outcome().is_none() {
                refuse!("it is not over, but waits for nobody");
            }
            return Ok(());
        };
        if !halted.can_be_thrown(self.loaded.about.seats.len()) {
            refuse!("it waits for dice that cannot be thrown");
        }
        match &halted.order {
            Some(order) => self.plan(order.clone()).map(drop),
            None if json(&self.state.open) == json(&self.loaded.game.set_up()) => Ok(()),
            None => refuse!("it waits to begin, but is not at its set-up"),
        }
    }

    /// The whole state, secrets included.
    pub fn state(&self) -> &State<G> {
        &self.state
    }

    /// The state, to be arranged by hand, as a rule's test does.
    pub fn state_mut(&mut self) -> &mut State<G> {
        &mut self.state
    }

    fn view_of(&self, viewer: Viewer) -> View<'_, G> {
        View::new(&self.state, &self.loaded.about, viewer)
    }

    fn can_hear(&self, seat: Seat) -> bool {
        let seated = seat.index() < self.loaded.about.seats.len();
        seated && self.halted.is_none() && self.spoiled.is_none()
    }

    fn asked(&self, seat: Seat) -> Option<PromptId> {
        if self.can_hear(seat) { self.loaded.game.waiting(&self.state.open, seat) } else { None }
    }

    fn heard(&self, seat: Seat) -> Option<PromptId> {
        let idle = self.can_hear(seat) && self.asked(seat).is_none();
        if idle { self.loaded.game.listening(&self.state.open, seat) } else { None }
    }

    fn check_point(&self, point: Point) -> Result<(), Refusal> {
        let size = self.loaded.backdrop.size;
        if point.x.min(point.y) < Length::ZERO || point.x > size.x || point.y > size.y {
            refuse!("{point} is off the table, which is {} by {} inches.", size.x, size.y);
        }
        Ok(())
    }

    fn check_not_halted(&self) -> Result<(), Refusal> {
        if self.halted.is_some() {
            refuse!("The game is waiting for dice to be thrown.");
        }
        Ok(())
    }

    fn check_editable(&self) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            refuse!("The game is over.");
        }
        self.check_not_halted()
    }

    /// The state as an edit would leave it, and the words for the log.
    fn edited(&self, edit: &Edit) -> Result<(State<G>, String), Refusal> {
        self.check_editable()?;
        edit.point().map_or(Ok(()), |point| self.check_point(point))?;
        let mut edited = self.state.clone();
        let text = self.loaded.game.edit(&mut edited, edit)?;
        Ok((edited, text))
    }

    fn plan(&self, order: Order) -> Result<G::Plan, Refusal> {
        let Loaded { game, about, .. } = &*self.loaded;
        if order.seat.index() >= about.seats.len() {
            refuse!("There is no such seat.");
        }
        let open = &self.state.open;
        match game.waiting(open, order.seat).or_else(|| game.listening(open, order.seat)) {
            Some(prompt) if prompt == order.prompt => {}
            Some(_) => refuse!("That order is out of date: the game has moved on."),
            None if self.outcome().is_some() => refuse!("The game is over."),
            None => refuse!("The game is not waiting for an order from you."),
        }
        order.acts.iter().flat_map(Act::points).try_for_each(|&point| self.check_point(point))?;
        game.plan(&self.view_of(Viewer::Seat(order.seat)), order.seat, order.acts)
    }

    /// A copy of the order that waits, to be added to.
    fn halt(&self) -> Result<Halted, Refusal> {
        self.halted.clone().ok_or_else(|| Refusal::new("Those dice are not wanted now."))
    }

    fn go_on(&mut self, halted: Halted) -> Result<(), PlayError> {
        if halted.wanted.is_empty() {
            return self.run(halted.order, halted.real, halted.entries);
        }
        self.halted = Some(halted);
        Ok(())
    }

    fn phrased<T: Serialize + serde::de::DeserializeOwned>(&self, said: T) -> T {
        self.loaded.rules.comparison.phrasing.all(said)
    }

    fn begin(&mut self, order: Option<Order>) -> Result<(), PlayError> {
        self.run(order, self.streams.real.clone(), Vec::new())
    }

    /// Applies an order, or starts the game, with the real dice typed in so far.
    fn run(
        &mut self,
        order: Option<Order>,
        real: Vec<Seat>,
        entries: Vec<Entry>,
    ) -> Result<(), PlayError> {
        let careful = self.journal.narrated || !real.is_empty();
        let kept = if careful { order.clone() } else { None };
        let plan = order.map(|order| self.plan(order)).transpose()?;
        if let Some(lack) = plan.as_ref().and_then(|plan| self.loaded.game.lack(plan)) {
            return Err(lack.into());
        }
        self.journal.revealed = false;
        let before = careful.then(|| (self.state.clone(), self.streams.clone()));
        let (events, notes) = (self.journal.events.len(), self.journal.notes.len());

        let Loaded { game, rules, .. } = &*self.loaded;
        let (streams, journal) = (&mut self.streams, &mut self.journal);
        let mut cx = Context { rules, streams, real: &real, entries: &entries, journal };
        let result = match plan {
            Some(plan) => game.apply(&mut self.state, plan, &mut cx),
            None => game.start(&mut self.state, &mut cx),
        };
        let told = cx.journal.events.len();
        cx.tell_the_untold();

        let Err(halt) = result else {
            self.halted = None;
            return Ok(());
        };
        let mut thrown = self.journal.events[events..].iter().filter_map(|it| it.dice.as_ref());
        let seeded = thrown.any(|thrown| !thrown.real);
        self.journal.events.truncate(told);
        let mut so_far = self.journal.events.split_off(events);
        so_far.retain(|event| event.only.is_none());
        self.journal.notes.truncate(notes);
        if let Some(before) = before {
            (self.state, self.streams) = before;
        }
        match halt {
            Halt::Dice(wanted) => {
                self.halted = Some(Halted { order: kept, real, entries, wanted, so_far, seeded });
                Ok(())
            }
            Halt::Fault(fault) => {
                self.spoiled = (!careful).then(|| fault.clone());
                Err(PlayError::Fault(fault))
            }
        }
    }
}

impl<G: Game> Play for Session<G> {
    fn stage(&self) -> Stage {
        self.phrased(self.loaded.game.stage(&self.state.open))
    }

    fn waiting(&self) -> Vec<(Seat, PromptId)> {
        self.loaded.about.all_seats().filter_map(|seat| Some((seat, self.asked(seat)?))).collect()
    }

    fn listening(&self) -> Vec<(Seat, PromptId)> {
        self.loaded.about.all_seats().filter_map(|seat| Some((seat, self.heard(seat)?))).collect()
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt> {
        self.asked(seat).or_else(|| self.heard(seat))?;
        let game = &self.loaded.game;
        let prompt = self.phrased(game.prompt(&self.view_of(Viewer::Seat(seat)), seat));
        match game.asks_a_secret(&self.state.open, seat) {
            true => Some(Prompt { default: self.suggest(seat, 0)?.acts, ..prompt }),
            false => Some(prompt),
        }
    }

    fn fields_of_fire(&self, seat: Seat) -> Vec<FieldOfFire> {
        if seat.index() >= self.loaded.about.seats.len() {
            return Vec::new();
        }
        self.loaded.game.fields_of_fire(&self.view_of(Viewer::Seat(seat)), seat)
    }

    fn advise(&self, seat: Seat, style: usize) -> Option<(Order, Option<String>)> {
        let prompt = self.asked(seat)?;
        let Loaded { game, about, backdrop, .. } = &*self.loaded;
        let side = about.seats[seat.index()].side.index();
        let view =
            self.view_of(Viewer::Seat(seat)).banning(self.bans.get(side).map_or(&[], |it| it));
        let stream = u64::from(prompt.0) << 8 | u64::from(seat.0);
        let mut luck = Luck::new(self.streams.key(Purpose::Bots), stream);
        let random = about.sides[side].styles.len() - 1;
        let (acts, why) = if style < random {
            game.advise(&view, seat, style, &mut luck)
        } else if let Some(acts) = game.random(&view, seat, &mut luck) {
            (acts, None)
        } else {
            let legal = |acts: &[_]| {
                !game.breaks_a_ban(&view, seat, acts)
                    && self.plan(Order { seat, prompt, acts: acts.to_vec() }).is_ok()
            };
            (random::answer(game.prompt(&view, seat), backdrop.size, &mut luck, legal), None)
        };
        Some((Order { seat, prompt, acts }, self.phrased(why)))
    }

    fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.check_not_halted()?;
        let plan = self.plan(order.clone()).map_err(|it| self.phrased(it))?;
        let view = self.view_of(Viewer::Seat(order.seat));
        Ok(self.phrased(self.loaded.game.preview(&view, &plan, &self.loaded.rules)))
    }

    fn submit(&mut self, order: Order) -> Result<(), PlayError> {
        if let Some(fault) = &self.spoiled {
            return Err(PlayError::Fault(fault.clone()));
        }
        self.check_not_halted()?;
        self.begin(Some(order)).map_err(|error| match error {
            PlayError::Refused(why) => PlayError::Refused(self.phrased(why)),
            fault => fault,
        })
    }

    fn has_revealed(&self) -> Option<bool> {
        G::IS_TEXT.then_some(self.journal.revealed)
    }

    fn dice_wanted(&self) -> &[DiceWanted] {
        self.halted.as_ref().map_or(&[], |halted| &halted.wanted)
    }

    fn events_so_far(&self) -> &[Event] {
        self.halted.as_ref().map_or(&[], |halted| &halted.so_far)
    }

    fn has_begun_to_throw(&self) -> bool {
        self.halted.as_ref().is_some_and(|halted| halted.seeded || !halted.entries.is_empty())
    }

    fn withdraw(&mut self) -> Result<(), Refusal> {
        let withdrawn = self.halted.take_if(|halted| halted.order.is_some());
        withdrawn.map(drop).ok_or_else(|| Refusal::new("No order is waiting for dice."))
    }

    fn enter_dice(&mut self, id: ThrowId, faces: &[u64]) -> Result<(), PlayError> {
        self.go_on(self.halt()?.with_faces(&self.loaded.rules, id, faces)?)
    }

    fn enter_result(&mut self, id: ThrowId, result: &[i64]) -> Result<(), PlayError> {
        self.go_on(self.halt()?.with_result(&self.loaded.rules, id, result)?)
    }

    fn throw_for(&mut self, seat: Seat) -> Result<(), PlayError> {
        self.go_on(self.halt()?.without(seat))
    }

    fn real_dice(&self) -> &[Seat] {
        &self.streams.real
    }

    fn set_real_dice(&mut self, seats: &[Seat]) {
        self.streams.real = seats.to_vec();
    }

    fn edit_offers(&self) -> EditOffers {
        match self.check_editable() {
            Ok(()) => self.phrased(self.loaded.game.edit_offers(&self.state.open)),
            Err(why) => EditOffers { wait: Some(why.to_string()), ..EditOffers::default() },
        }
    }

    fn check_edit(&self, edit: &Edit) -> Result<(), Refusal> {
        self.edited(edit).map(drop).map_err(|it| self.phrased(it))
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        let (edited, text) = self.edited(edit).map_err(|it| self.phrased(it))?;
        let text = self.phrased(text);
        self.state = edited;
        let (turn, weight) = (self.streams.turn, Weight::Headline);
        self.journal.events.push(Event { turn, weight, only: None, text, dice: None });
        Ok(())
    }

    fn scene(&self, viewer: Viewer) -> Scene {
        self.phrased(self.loaded.game.scene(&self.view_of(viewer)))
    }

    fn view(&self, viewer: Viewer) -> String {
        json(&self.view_of(viewer))
    }

    fn events(&self, viewer: Viewer) -> Vec<&Event> {
        let view = self.view_of(viewer);
        let told = |event: &&Event| event.only.is_none_or(|side| view.secret(side).is_some());
        self.journal.events.iter().filter(told).collect()
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.journal.events)
    }

    fn reseed(&mut self, seed: u64) {
        self.streams.seed = seed;
    }

    fn notes(&self) -> &[Note] {
        &self.journal.notes
    }

    fn outcome(&self) -> Option<Outcome> {
        self.loaded.game.outcome(&self.state.open).map(|it| self.phrased(it))
    }

    fn metrics(&self) -> Vec<i64> {
        self.loaded.game.metrics(&self.state.open)
    }

    fn fork(&self) -> Box<dyn Play> {
        let Journal { narrated, playtest, .. } = self.journal;
        Box::new(Self {
            loaded: Arc::clone(&self.loaded),
            state: self.state.clone(),
            streams: self.streams.clone(),
            journal: Journal { narrated, playtest, ..Journal::default() },
            halted: self.halted.clone(),
            spoiled: self.spoiled.clone(),
            texts: self.texts.clone(),
            bans: Arc::clone(&self.bans),
        })
    }

    fn save(&self) -> String {
        json(&Saved {
            versions: Versions::of(&self.loaded),
            streams: self.streams.clone(),
            halted: self.halted.clone(),
            state: &self.state,
            texts: self.texts.clone(),
            is_migrated: false,
        })
    }

    fn audit(&self) -> Result<(), String> {
        self.loaded.game.audit(&self.state)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a game's state has no map with keys other than text")
}
