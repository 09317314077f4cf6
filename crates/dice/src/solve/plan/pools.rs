//! Notes each pool and each question asked of it, to be gathered into draws at the end.

use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_text::Span;
use smallvec::smallvec;

use super::expression::Terms;
use super::planner::{Moment, Planner, VarInfo};
use super::reads::Reads;
use super::{Action, Ask, Complaint, Query, Stage, Step, Term, Test, Var, View};
use crate::code::{self, End, Id, Op, PoolSlot};
use crate::fault;
use crate::solve::meter::Solved;

#[derive(Clone)]
pub(super) enum Named {
    View(usize),
    /// The handle on its list of dice.
    Held(Term),
}

#[derive(Default)]
pub(super) struct Pools {
    pub(super) views: Vec<NotedView>,
    pub(super) asks: Vec<NotedAsk>,
    /// Each parameter, and from when it can be worked out.
    pub(super) params: Vec<(Term, Moment)>,
    pub(super) named: FxHashMap<PoolSlot, Named>,
    /// The names whose dice must be listed.
    pub(super) held: FxHashSet<PoolSlot>,
    /// Whether one more such name has been found, so that this plan is of no use.
    pub(super) spoiled: bool,
    /// Whether a loop counts some dice that were thrown before it.
    pub(super) counted_in_a_loop: bool,
    /// The pools as first thrown that have no place in the plan yet.
    pub(super) unplaced: Vec<usize>,
    /// The branch taken by each choice of pools that the plan has branched on.
    pub(super) chosen: FxHashMap<Id, Id>,
}

pub(super) struct NotedView {
    pub(super) view: View,
    pub(super) root: usize,
    pub(super) name: Option<PoolSlot>,
    pub(super) asks: Vec<usize>,
    pub(super) made: Setting,
    /// For a root, where its draw may go.
    pub(super) place: Option<(Moment, Setting)>,
}

pub(super) struct NotedAsk {
    pub(super) ask: Ask,
    pub(super) outs: Vec<Var>,
}

/// The planner's counts of open blocks, open loops and barriers passed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    pub(super) depth: usize,
    pub(super) loops: usize,
    pub(super) barriers: usize,
}

impl Pools {
    /// Whether a view, or any that it comes from, is of some kind.
    pub(super) fn descends(&self, view: usize, kind: impl Fn(&Stage) -> bool) -> bool {
        let mut line = std::iter::successors(Some(view), |&view| self.views[view].view.parent);
        line.any(|view| kind(&self.views[view].view.stage))
    }

    fn same_query(&self, a: Query, b: Query) -> bool {
        match (a, b) {
            (Query::Count(a), Query::Count(b)) => {
                let top = |test: Test| test.up_to.map(|top| &self.params[top]);
                a.compare == b.compare
                    && self.params[a.value] == self.params[b.value]
                    && top(a) == top(b)
            }
            _ => a == b,
        }
    }
}

impl Planner<'_, '_> {
    fn setting(&self) -> Setting {
        Setting { depth: self.blocks.len() - 1, loops: self.loops, barriers: self.barriers }
    }

    fn param(&mut self, term: Term) -> usize {
        let born = term.vars().iter().map(|&var| self.vars[var as usize].born).max();
        self.pools.params.push((term, born.unwrap_or_default()));
        self.pools.params.len() - 1
    }

    /// A parameter that is written in the text, with the rule that it is not negative if it has one.
    fn written_param(&mut self, id: Id, not_negative: Option<&'static str>) -> Solved<usize> {
        let (term, span) = (self.number(id)?, self.code[id].span);
        match not_negative {
            Some(what) => self.check(&term, Complaint::Negative(what), span),
            None => self.raise_errors(&term, span),
        }
        Ok(self.param(term))
    }

    fn test(&mut self, test: code::Test) -> Solved<Test> {
        let value = self.written_param(test.value, None)?;
        let up_to = test.up_to.map(|top| self.written_param(top, None)).transpose()?;
        Ok(Test { compare: test.compare, value, up_to })
    }

    fn add_view(&mut self, stage: Stage, parent: Option<usize>, span: Span) -> usize {
        let index = self.pools.views.len();
        let root = parent.map_or(index, |parent| self.pools.views[parent].root);
        self.pools.unplaced.extend(parent.is_none().then_some(index));
        let (view, made) = (View { stage, parent, span }, self.setting());
        self.pools.views.push(NotedView {
            view,
            root,
            name: None,
            asks: Vec::new(),
            made,
            place: None,
        });
        index
    }

    /// A pool is drawn as late as can be, so that as many of its tests as possible are known by
    /// then: just before the first step that needs it, in the block that threw it.
    fn place(&mut self, root: usize) -> Moment {
        if let Some((moment, _)) = self.pools.views[root].place {
            return moment;
        }
        let NotedView { view, made, .. } = &self.pools.views[root];
        let (moment, setting) = ((made.depth, self.blocks[made.depth].steps.len()), *made);
        self.blocks[made.depth].steps.push(Step::new(Action::Pending(root), view.span));
        self.pools.views[root].place =
            Some((moment, Setting { barriers: self.barriers, ..setting }));
        self.pools.unplaced.retain(|&other| other != root);
        moment
    }

    /// Places every pool thrown at this depth or deeper, since throwing it may fail.
    pub(super) fn place_pools(&mut self, depth: usize) {
        for root in self.pools.unplaced.clone() {
            if self.pools.views[root].made.depth >= depth {
                self.place(root);
            }
        }
    }

    fn ask(&mut self, view: usize, query: Query) -> Terms {
        let pools = &self.pools;
        let earlier = pools.views[view].asks.iter().map(|&ask| &pools.asks[ask]);
        if let Some(same) = earlier.take(64).find(|noted| pools.same_query(noted.ask.query, query))
        {
            return same.outs.iter().map(|&var| Term::Var(var)).collect();
        }
        let thrown_in = self.pools.views[self.pools.views[view].root].made.loops;
        self.pools.counted_in_a_loop |= self.loops > thrown_in && matches!(query, Query::Count(_));
        let mut moment = self.place(self.pools.views[view].root);
        if let Query::Beats(other) = query {
            moment = moment.max(self.place(self.pools.views[other].root));
        }
        let first = self.vars.len() as Var;
        let born = (moment.0, moment.1 + 1);
        self.vars.extend((0..query.width()).map(|_| VarInfo { born, random: true }));
        let outs = first..self.vars.len() as Var;
        self.pools.views[view].asks.push(self.pools.asks.len());
        self.pools.asks.push(NotedAsk { ask: Ask { view, query }, outs: outs.clone().collect() });
        outs.map(Term::Var).collect()
    }

    /// The variable for a named pool's total, if that has been asked for already.
    pub(super) fn known_total(&self, id: Id) -> Option<Term> {
        let Op::Total(pool) = self.code[id].op else { return None };
        let Op::Named(slot) = self.code[pool].op else { return None };
        let Some(&Named::View(view)) = self.pools.named.get(&slot) else { return None };
        let mut asks =
            self.pools.views[view].asks.iter().take(64).map(|&ask| &self.pools.asks[ask]);
        asks.find(|noted| matches!(noted.ask.query, Query::Total(1)))
            .map(|noted| Term::Var(noted.outs[0]))
    }

    /// Plans `dice - lowest(dice, n)` as one question: the total with those dice dropped.
    pub(super) fn total_of_the_rest(&mut self, whole: Id, part: Id) -> Solved<Option<Term>> {
        let code = self.code;
        let (&Op::Total(all), &Op::Total(kept)) = (&code[whole].op, &code[part].op) else {
            return Ok(None);
        };
        let Op::Keep { pool, end, count, drop } = code[kept].op else { return Ok(None) };
        if !matches!((&code[all].op, &code[pool].op), (Op::Named(a), Op::Named(b)) if a == b) {
            return Ok(None);
        }
        let parent = self.view(pool, true)?;
        let count = self.written_param(count, Some(fault::KEEP_COUNT))?;
        let rest =
            self.derive(parent, Stage::Keep { end, count, drop: !drop }, true, code[kept].span)?;
        Ok(self.ask(rest, Query::Total(1)).pop())
    }

    fn held(&mut self, handle: Term, span: Span) -> usize {
        let handle = self.param(handle);
        self.add_view(Stage::Held(handle), None, span)
    }

    /// Starts afresh from the list of a view's dice.
    fn relisted(&mut self, view: usize) -> usize {
        let handle = self.ask(view, Query::Hold).swap_remove(0);
        self.held(handle, self.pools.views[view].view.span)
    }

    /// Lists the dice of a pool.
    fn handle(&mut self, pool: Id) -> Solved<Terms> {
        self.with_choices(&[pool], &|planner| {
            let view = planner.view(pool, true)?;
            Ok(planner.ask(view, Query::Hold))
        })
    }

    pub(super) fn name_pool(&mut self, slot: PoolSlot, pool: Id) -> Solved<()> {
        let named = if self.pools.held.contains(&slot) || self.open_choice(pool)?.is_some() {
            let handle = self.handle(pool)?.swap_remove(0);
            Named::Held(self.atom(handle, self.code[pool].span))
        } else {
            let view = self.view(pool, false)?;
            self.pools.views[view].name.get_or_insert(slot);
            Named::View(view)
        };
        self.pools.named.insert(slot, named);
        Ok(())
    }

    /// The first `if` or `match` that a pool comes through whose branch is not known yet.
    fn open_choice(&mut self, mut pool: Id) -> Solved<Option<Id>> {
        loop {
            pool = match self.code[pool].op {
                Op::Only(pool, _)
                | Op::Keep { pool, .. }
                | Op::Reroll { pool, .. }
                | Op::Explode { pool, .. } => pool,
                Op::If(..) | Op::Match(..) => match self.taken_branch(pool)? {
                    Some(branch) => branch,
                    None => return Ok(Some(pool)),
                },
                _ => return Ok(None),
            };
        }
    }

    fn taken_branch(&mut self, choice: Id) -> Solved<Option<Id>> {
        match self.pools.chosen.get(&choice) {
            Some(&branch) => Ok(Some(branch)),
            None => self.settled_branch(choice),
        }
    }

    /// Branches on every choice that the pools come through, and plans the same in each branch.
    fn with_choices(
        &mut self,
        pools: &[Id],
        plan: &dyn Fn(&mut Self) -> Solved<Terms>,
    ) -> Solved<Terms> {
        for &pool in pools {
            if let Some(choice) = self.open_choice(pool)? {
                return self.choose(choice, |planner, branch| {
                    planner.pools.chosen.insert(choice, branch);
                    let terms = planner.with_choices(pools, plan);
                    planner.pools.chosen.remove(&choice);
                    terms
                });
            }
        }
        plan(self)
    }

    /// Plans a question about a pool.
    pub(super) fn question(&mut self, id: Id) -> Solved<Terms> {
        let mut pools: smallvec::SmallVec<[Id; 2]> = smallvec![];
        self.code.operands(&self.code[id].op, |operand| pools.push(operand));
        pools.truncate(if matches!(self.code[id].op, Op::Beats(..)) { 2 } else { 1 });
        self.with_choices(&pools, &|planner| planner.plain_question(id, pools[0]))
    }

    fn plain_question(&mut self, id: Id, pool: Id) -> Solved<Terms> {
        let node = &self.code[id];
        let additive = matches!(node.op, Op::Total(_) | Op::Size(_) | Op::Count(..));
        let view = self.view(pool, !additive)?;
        let query = match node.op {
            Op::Total(_) => Query::Total(node.width as usize),
            Op::Size(_) => Query::Size,
            Op::Count(_, test) => Query::Count(self.test(test)?),
            Op::Extreme(_, end) => Query::Extreme(end),
            Op::Beats(_, other) => Query::Beats(self.view(other, true)?),
            _ => Query::LargestSet,
        };
        let mut terms = self.ask(view, query);
        if let Query::Extreme(_) = query {
            self.check(&terms.remove(1), Complaint::EmptyPool, self.code[pool].span);
        }
        Ok(terms)
    }

    /// `ranked` says that what follows needs the dice in order.
    fn view(&mut self, id: Id, ranked: bool) -> Solved<usize> {
        self.spend(3)?;
        let span = self.code[id].span;
        let (parent, stage) = match self.code[id].op {
            Op::Of { count, die } => {
                let count = self.written_param(count, None)?;
                return self.thrown(count, die, span);
            }
            Op::Sided { sides, slot, die } => {
                let sides = self.number(sides)?;
                let sides = self.atom(sides, span);
                self.bind(slot, sides);
                let count = self.param(Term::Const(1));
                return self.thrown(count, die, span);
            }
            Op::Named(slot) => {
                return Ok(match self.pools.named[&slot].clone() {
                    Named::View(view) => view,
                    Named::Held(handle) => self.held(handle, span),
                });
            }
            Op::Only(pool, test) => (self.view(pool, ranked)?, Stage::Only(self.test(test)?)),
            Op::Keep { pool, end, count, drop } => {
                let parent = self.view(pool, true)?;
                let count = self.written_param(count, Some(fault::KEEP_COUNT))?;
                (parent, Stage::Keep { end, count, drop })
            }
            Op::Reroll { pool, test, again } => {
                (self.view(pool, ranked)?, Stage::Reroll(self.test(test)?, again))
            }
            Op::Explode { pool, test, limit } => {
                let (parent, test) = (self.view(pool, ranked)?, self.test(test)?);
                let limit =
                    limit.map(|limit| self.written_param(limit, Some(fault::EXPLODE_LIMIT)));
                (parent, Stage::Explode(test, limit.transpose()?))
            }
            _ => {
                let branch =
                    self.taken_branch(id)?.expect("choices are settled before their pools");
                return self.view(branch, ranked);
            }
        };
        self.derive(parent, stage, ranked, span)
    }

    /// A sweep over the faces can throw again only before it leaves any dice out, and can count from
    /// the low end only if it knows the size. Otherwise the dice are listed on the way.
    fn derive(
        &mut self,
        mut parent: usize,
        stage: Stage,
        ranked: bool,
        span: Span,
    ) -> Solved<usize> {
        let filtered = |stage: &Stage| matches!(stage, Stage::Only(_));
        let thinned =
            |stage: &Stage| matches!(stage, Stage::Keep { .. }) || ranked && filtered(stage);
        let from_low_end = matches!(stage, Stage::Keep { end: End::Low, .. });
        self.planning.meter.spend(self.pools.views.len().min(1000))?;
        if stage.throws_again() && self.pools.descends(parent, thinned)
            || from_low_end && self.pools.descends(parent, filtered)
        {
            parent = self.relisted(parent);
        }
        Ok(self.add_view(stage, Some(parent), span))
    }

    fn thrown(&mut self, count: usize, die: u32, span: Span) -> Solved<usize> {
        let reads = Reads::of(self.code, self.code.dice[die as usize].body);
        self.planning.meter.spend(30 * reads.size)?;
        let first = self.pools.params.len();
        for slot in reads.slots.keys() {
            self.param(self.slots[slot].clone());
        }
        for slot in reads.pools {
            let handle = match &self.pools.named[&slot] {
                Named::Held(handle) => handle.clone(),
                Named::View(_) => {
                    self.pools.held.insert(slot);
                    self.pools.spoiled = true;
                    Term::Const(0)
                }
            };
            self.param(handle);
        }
        let args = first..self.pools.params.len();
        Ok(self.add_view(Stage::Thrown { count: Some(count), die, args }, None, span))
    }
}
