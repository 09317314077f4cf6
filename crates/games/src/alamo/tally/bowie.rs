//! Bowie: on his feet, or in a room that stays sealed until a Mexican walks in.

use sandtable_engine::{Choice, Context, Halt, Throw, Weight};
use sandtable_text::words::capital;

use super::counts::{Bowie, Counts, Envelope, News, TallyStep};
use super::forms::{Form, keyed, worded};
use super::reports::REPORT;
use super::{Plan, TEXIANS, Tally};

impl Tally {
    pub(super) fn patient_name(&self) -> &str {
        self.roster.patient.map_or("", |hero| &self.roster.heroes[hero])
    }

    /// If he is fit there is no room to choose, and the deployment follows.
    pub(super) fn roll_for_bowie(&self, now: &mut Counts, cx: &mut Context) -> Result<(), Halt> {
        let name = self.patient_name();
        let (fit, faces) = cx.throw_showing(Throw::new(self.rolls.bowie_fit, TEXIANS, []))?;
        let text = if fit.is_true() {
            now.step = TallyStep::Deployment;
            format!("{name} is on his feet, and will fight.")
        } else {
            now.bowie = Bowie::Hidden;
            format!("{name} lies ill in one of the rooms.")
        };
        cx.tell_throw(Weight::Headline, &fit, || text.clone());
        now.show([News::new(TEXIANS, text, &faces)]);
        Ok(())
    }

    fn rooms(&self) -> impl Iterator<Item = (usize, String)> {
        self.roster.rooms.iter().map(|room| capital(room)).enumerate()
    }

    pub(super) fn sealing_form(&self) -> Form {
        let text = format!("Choose {}'s room: out of the Mexicans' sight", self.patient_name());
        Form::new("Texians", "room", text, |_, room| Plan::Seal(room[0]))
            .about(TEXIANS)
            .asking("room", "Where does he lie?", worded(self.rooms()))
            .sent_by("Remember it: it is not shown again.", keyed([("seal", "Seal it")]))
    }

    pub(super) fn seal(
        &self,
        now: &mut Counts,
        envelope: &mut Envelope,
        room: usize,
        cx: &mut Context,
    ) -> String {
        (now.bowie, envelope.room) = (Bowie::Sealed, Some(room));
        let text = format!("{}'s room is sealed.", self.patient_name());
        now.announce(cx, Weight::Story, TEXIANS, text);
        "the sealing of the room".to_owned()
    }

    pub(super) fn search_form(&self, now: &Counts) -> Form {
        let (name, count) = (self.patient_name(), self.roster.rooms.len());
        let sealed = now.bowie == Bowie::Sealed;
        let mut options = worded(self.rooms().filter(|it| sealed && !now.searched.contains(&it.0)));
        let (question, own_up, send) = match sealed {
            true => ("Which room has a Mexican entered?", "Break the seal", "Look inside"),
            false => {
                ("Ask the Texians of each room that is entered.", "He is there", "He is found")
            }
        };
        options.push((count, Choice::new("found", own_up)));
        let search = move |_, room: &[usize]| Plan::Search((room[0] < count).then_some(room[0]));
        // The room is not the last tap, so that a slip of the thumb cannot give him away.
        Form::new(REPORT, "search", format!("Room: is {name} in?"), search)
            .asking("room", question, options)
            .sent_by("Everyone is told the answer.", keyed([("look", send)]))
    }

    pub(super) fn search(
        &self,
        now: &mut Counts,
        envelope: &Envelope,
        entered: Option<usize>,
        cx: &mut Context,
    ) -> String {
        let (name, sickroom) = (self.patient_name(), self.sickroom(now, envelope));
        if let Some(room) = entered
            && envelope.room != Some(room)
        {
            now.searched.push(room);
            let room = &self.roster.rooms[room];
            now.announce(cx, Weight::Story, TEXIANS, format!("{name} is not in {room}."));
            return format!("the search of {room}");
        }
        now.bowie = Bowie::Found;
        let place = sickroom.map(|room| format!(", in {room}")).unwrap_or_default();
        now.announce(cx, Weight::Headline, TEXIANS, format!("{name} is found in his bed{place}."));
        format!("the finding of {name}")
    }

    fn sickroom(&self, now: &Counts, envelope: &Envelope) -> Option<&str> {
        let room = envelope.room.filter(|_| now.bowie == Bowie::Sealed)?;
        Some(&self.roster.rooms[room])
    }

    pub(super) fn open_envelope_at_the_end(
        &self,
        now: &mut Counts,
        envelope: &Envelope,
        cx: &mut Context,
    ) {
        if let Some(room) = self.sickroom(now, envelope) {
            let text = format!("{} was never found. He lay in {room}.", self.patient_name());
            now.announce(cx, Weight::Headline, TEXIANS, text);
        }
    }
}
