//! Choosing how many patrol markers to use, and setting them out.

use sandtable_engine::scene::Tone;
use sandtable_engine::{Act, Context, Halt, Preview, Prompt, PromptKind, Refusal, Weight, refuse};

use crate::missions::buttons::{self, Group, provided};
use crate::missions::orders::{Plan, ending_at};
use crate::missions::pieces::Thing;
use crate::missions::scene::guide;
use crate::missions::situation::{Marker, Situation, Step};
use crate::missions::words::inches;
use crate::missions::{Role, Umpire};

impl Umpire {
    /// The side that moves first sets out first, since the other has the harder task of answering.
    pub(crate) fn begin_markers(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        self.settle_first_move(now, cx)?;
        self.offer_markers(now, now.patrol.first);
        Ok(())
    }

    fn offer_markers(&self, now: &mut Situation, role: Role) {
        let most = *self.mission(now).forces[role].markers.end();
        now.forces[role].markers = self.line_up(now, role, most);
        now.begin(Step::Markers, role);
    }

    /// `count` markers for each chain, in a row along the front of its zone.
    pub(crate) fn line_up(&self, now: &Situation, role: Role, count: usize) -> Vec<Marker> {
        let home = self.home(now, role);
        // A little slack in the links leaves each marker free to move.
        let gap = self.settings.chain_link * 3 / 4;
        let rows = home.starts.iter().enumerate().flat_map(|(group, zone)| {
            let front = zone.side(home.nearest_edge(self.table, zone.middle()).opposite());
            front.row(count, gap).into_iter().map(move |at| Marker { group, at })
        });
        rows.collect()
    }

    pub(crate) fn marker_buttons(&self, now: &Situation, role: Role) -> Vec<Group> {
        let present = now.forces[role].markers.len() / self.home(now, role).starts.len();
        let counts = self.mission(now).forces[role].markers.clone();
        vec![counts.fold(Group::open("markers", "Markers"), |group, count| {
            let allowed = provided(count != present, "You have that many markers already.");
            let text = format!("Use {count} markers");
            group.with_if(allowed, &count.to_string(), text, Plan::MarkerCount(count))
        })]
    }

    pub(crate) fn ask_markers(&self, now: &Situation, role: Role) -> Prompt {
        let (starts, markers) = (&self.home(now, role).starts, &now.forces[role].markers);
        let offers = starts.iter().enumerate().map(|(group, &zone)| {
            let chain = (0..markers.len()).filter(|&nth| markers[nth].group == group);
            self.placing_in(zone, chain.map(|nth| Thing::Marker(role, nth).id()).collect())
        });
        let offers = offers.chain(buttons::offers(self.marker_buttons(now, role))).collect();
        let text = format!(
            "Set out your patrol markers, each within {} of the next{}.",
            inches(self.settings.chain_link),
            if starts.len() > 1 { " in its group" } else { "" }
        );
        let guides = starts.iter().map(|zone| guide("Start", zone.shape(), Tone::Allowed, role));
        let prompt = Prompt::new(text, PromptKind::Decision, offers, Vec::new());
        Prompt { guides: guides.collect(), ..prompt }
    }

    /// Each goes to the place in its zone that is nearest to where it is wanted.
    pub(crate) fn check_markers(
        &self,
        now: &Situation,
        role: Role,
        acts: &[Act],
    ) -> Result<Vec<Marker>, Refusal> {
        let mut markers = now.forces[role].markers.clone();
        for (thing, wanted) in now.wishes(acts, |thing| now.own_marker(role, thing).map(drop))? {
            let marker = &mut markers[now.own_marker(role, thing)?];
            marker.at = self.home(now, role).starts[marker.group].nearest(wanted);
        }
        self.check_chain(&markers)?;
        Ok(markers)
    }

    pub(crate) fn check_chain(&self, markers: &[Marker]) -> Result<(), Refusal> {
        if self.is_broken(markers) {
            let link = inches(self.settings.chain_link);
            refuse!("That breaks the chain: no link between markers may be longer than {link}.");
        }
        Ok(())
    }

    pub(crate) fn foresee_markers(&self, role: Role, markers: &[Marker]) -> Preview {
        let places = markers.iter().enumerate().map(|(nth, it)| (Thing::Marker(role, nth), it.at));
        Preview { guides: self.links(role, markers), ..ending_at(places) }
    }

    pub(crate) fn place_markers(
        &self,
        now: &mut Situation,
        role: Role,
        markers: Vec<Marker>,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        cx.tell(Weight::Story, || format!("The {role} sets out {} patrol markers.", markers.len()));
        now.forces[role].markers = markers;
        if role == now.patrol.first {
            self.offer_markers(now, role.enemy());
            return Ok(());
        }
        self.begin_patrol(now, cx)
    }
}

impl Situation {
    /// Which of the side's markers the thing is.
    pub(super) fn own_marker(&self, role: Role, thing: Thing) -> Result<usize, Refusal> {
        match thing {
            Thing::Marker(owner, nth) if owner == role && self.place_of(thing).is_some() => Ok(nth),
            _ => refuse!("That is not one of your patrol markers."),
        }
    }
}
