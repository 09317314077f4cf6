//! Gathers all the questions about the same dice into one draw.
//!
//! That draw comes before the first of them, so it works only if the later ones can be put by then.
//! If not, the pool's name is marked to have its dice listed, and the roll is planned again.

use std::collections::BTreeMap;

use super::planner::{Moment, Planner};
use super::pools::{Pools, Setting};
use super::{Ask, Chance, Draw, Query, Question, Stage, Term, Test, View};
use crate::solve::meter::Solved;

/// The draw, if any, for the place kept for each view.
pub(super) type Draws = Vec<Option<Box<Draw>>>;

impl Planner<'_, '_> {
    pub(super) fn gather_pools(&mut self) -> Solved<Option<Draws>> {
        let mut draws: Draws = self.pools.views.iter().map(|_| None).collect();
        if self.pools.spoiled {
            return Ok(None);
        }
        for views in self.pools.groups().into_values() {
            self.planning.meter.spend(5 * views.len() * views.len())?;
            let id = self.planning.next_draw();
            let pools = &mut self.pools;
            let places = views.iter().filter_map(|&view| Some((pools.views[view].place?, view)));
            let ((moment, setting), root) =
                places.min_by_key(|place| place.0.0).expect("every pool is placed by the end");
            let (draw, ready) = pools.draw(id, &views);
            if ready <= moment && pools.can_throw_at(&views, setting) && is_answerable(&draw) {
                draws[root] = Some(Box::new(draw));
                continue;
            }
            let name = views.iter().find_map(|&view| pools.views[view].name);
            pools
                .held
                .insert(name.expect("a pool with no name has one question, put in its place"));
            pools.spoiled = true;
        }
        Ok((!self.pools.spoiled).then_some(draws))
    }
}

impl Pools {
    /// The views that share dice, or are compared with each other.
    fn groups(&self) -> BTreeMap<usize, Vec<usize>> {
        let mut leader: Vec<usize> = self.views.iter().map(|view| view.root).collect();
        let find = |leader: &[usize], mut view: usize| {
            while leader[view] != view {
                view = leader[view];
            }
            view
        };
        for noted in &self.asks {
            if let Query::Beats(other) = noted.ask.query {
                let (a, b) = (find(&leader, noted.ask.view), find(&leader, other));
                leader[a.max(b)] = a.min(b);
            }
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        (0..leader.len())
            .for_each(|view| groups.entry(find(&leader, view)).or_default().push(view));
        groups
    }

    /// Dice that a loop throws afresh cannot be thrown once before it. Nor can dice that might fail
    /// be thrown before it is sure that they will be thrown at all.
    fn can_throw_at(&self, views: &[usize], place: Setting) -> bool {
        views.iter().map(|&view| &self.views[view]).all(|noted| match noted.view.stage {
            Stage::Thrown { .. } | Stage::Explode(..) => {
                noted.made.depth == place.depth && noted.made.barriers <= place.barriers
            }
            Stage::Reroll(..) => noted.made.loops == place.loops,
            _ => true,
        })
    }

    /// The draw for a group, and from when its parameters can be worked out.
    fn draw(&self, id: i64, views: &[usize]) -> (Draw, Moment) {
        let mut params = Params { pools: self, terms: Vec::new(), ready: Moment::default() };
        let renumber = |view: usize| views.partition_point(|&other| other < view);
        let asks =
            || views.iter().flat_map(|&view| &self.views[view].asks).map(|&ask| &self.asks[ask]);
        let keeps =
            views.iter().any(|&view| matches!(self.views[view].view.stage, Stage::Keep { .. }));
        let additive = !keeps && asks().all(|noted| noted.ask.query.is_additive());
        let mut question = Question { additive, ..Question::default() };
        let mut copies = None;
        for &view in views {
            let View { mut stage, parent, span } = self.views[view].view.clone();
            if let (Stage::Thrown { count, .. }, true) = (&mut stage, additive) {
                copies = count.take().map(|count| params.term(count));
            }
            question.views.push(View {
                stage: params.stage(stage),
                parent: parent.map(renumber),
                span,
            });
        }
        for noted in asks() {
            let query = match noted.ask.query {
                Query::Count(test) => Query::Count(params.test(test)),
                Query::Beats(other) => Query::Beats(renumber(other)),
                query => query,
            };
            question.asks.push(Ask { view: renumber(noted.ask.view), query });
        }
        let outs = asks().flat_map(|noted| &noted.outs).copied().collect();
        (
            Draw { id, source: Chance::Pools(question), params: params.terms, copies, outs },
            params.ready,
        )
    }
}

/// Collects the parameters of one draw, and renumbers them.
struct Params<'a> {
    pools: &'a Pools,
    terms: Vec<Term>,
    ready: Moment,
}

impl Params<'_> {
    fn term(&mut self, param: usize) -> Term {
        let (term, ready) = &self.pools.params[param];
        self.ready = self.ready.max(*ready);
        term.clone()
    }

    fn add(&mut self, param: usize) -> usize {
        let term = self.term(param);
        self.terms.push(term);
        self.terms.len() - 1
    }

    fn test(&mut self, test: Test) -> Test {
        Test { value: self.add(test.value), up_to: test.up_to.map(|top| self.add(top)), ..test }
    }

    fn stage(&mut self, stage: Stage) -> Stage {
        match stage {
            Stage::Thrown { count, die, args } => {
                let (count, first) = (count.map(|count| self.add(count)), self.terms.len());
                for arg in args {
                    self.add(arg);
                }
                Stage::Thrown { count, die, args: first..self.terms.len() }
            }
            Stage::Held(handle) => Stage::Held(self.add(handle)),
            Stage::Only(test) => Stage::Only(self.test(test)),
            Stage::Keep { end, count, drop } => Stage::Keep { end, count: self.add(count), drop },
            Stage::Reroll(test, again) => Stage::Reroll(self.test(test), again),
            Stage::Explode(test, limit) => {
                Stage::Explode(self.test(test), limit.map(|limit| self.add(limit)))
            }
        }
    }
}

/// A sweep needs all throwing to be over before any dice are looked at or left out.
fn is_answerable(draw: &Draw) -> bool {
    let Chance::Pools(question) = &draw.source else { return false };
    let is_looked_at = |view: usize| {
        let asked =
            |ask: &Ask| ask.view == view || matches!(ask.query, Query::Beats(b) if b == view);
        question.asks.iter().any(asked) || question.children(view).count() > 1
    };
    let parents = question.views.iter().filter(|view| view.stage.throws_again());
    question.additive
        || parents.filter_map(|view| view.parent).all(|parent| {
            let thinned =
                matches!(question.views[parent].stage, Stage::Only(_) | Stage::Keep { .. });
            !thinned && !is_looked_at(parent)
        })
}
