//! Routes between regions. One search from the goal serves a whole group, wherever its figures are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::{Ground, PortalId, RegionId, Spot};
use crate::Length;

/// The ends of portals that are in one region.
#[derive(Default)]
pub(super) struct Mouths {
    /// Each as twice its portal's number, plus one for an inner end; in rising order.
    ends: Vec<u16>,
    /// The length of the walk between each pair.
    between: Vec<Length>,
}

/// A way out of a region that leads nearer the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The portal.
    pub portal: PortalId,
    /// Whether it is crossed from its outer end to its inner.
    pub inward: bool,
    /// The near end of its first lane.
    pub mouth: Spot,
    /// The cost from that mouth to the goal, by this portal.
    pub onward: Length,
}

/// One end of a usable portal.
#[derive(Clone, Copy)]
struct Node {
    /// Its place among the [`Mouths`] of its region.
    local: u16,
    /// The node at the portal's other end.
    partner: u16,
    region: RegionId,
    end: u16,
    spot: Spot,
    /// Where its partner is.
    beyond: Spot,
    toll: Length,
}

/// The portals that some kind of traveller can use, and his best ways through them to a goal.
pub struct Route {
    /// Grouped by region.
    nodes: Vec<Node>,
    /// Where each region's nodes start.
    starts: Vec<u16>,
    costs: Vec<Length>,
}

impl Ground {
    pub(super) fn measure_between_mouths(&mut self) {
        self.mouths = self.portals.iter().flat_map(|portal| portal.lanes[0]).collect();
        for end in 0..2 * self.portals.len() as u16 {
            let region = self.region(self.mouth(end));
            self.regions[region.index()].mouths.ends.push(end);
        }
        for region in 0..self.regions.len() {
            let ends = &self.regions[region].mouths.ends;
            let count = ends.len();
            let mut between = vec![Length::ZERO; count * count];
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let (length, _) = self.walk(self.mouth(ends[a]), self.mouth(ends[b]));
                (between[a * count + b], between[b * count + a]) = (length, length);
            }
            self.regions[region].mouths.between = between;
        }
    }

    fn mouth(&self, end: u16) -> Spot {
        self.mouths[usize::from(end)]
    }

    /// The portals for which `toll` gives a cost of crossing, ready for [`Route::aim`].
    pub fn route(&self, toll: impl Fn(PortalId) -> Option<Length>) -> Route {
        let tolls: Vec<_> = (0..self.portals.len() as u16).map(PortalId).map(toll).collect();
        let (mut nodes, mut starts) = (Vec::with_capacity(2 * tolls.len()), vec![0]);
        starts.reserve(self.regions.len());
        let mut node_at = vec![0; 2 * tolls.len()];
        for region in self.regions() {
            for (local, &end) in self.regions[region.index()].mouths.ends.iter().enumerate() {
                if let Some(toll) = tolls[usize::from(end / 2)] {
                    node_at[usize::from(end)] = nodes.len() as u16;
                    // A toll above nothing is what makes every exit lead strictly nearer.
                    let (spot, toll) = (self.mouth(end), toll.max(Length::mils(1)));
                    let (local, beyond) = (local as u16, self.mouth(end ^ 1));
                    nodes.push(Node { local, partner: 0, region, end, spot, beyond, toll });
                }
            }
            starts.push(nodes.len() as u16);
        }
        for node in &mut nodes {
            node.partner = node_at[usize::from(node.end ^ 1)];
        }
        Route { costs: vec![Length::MAX; nodes.len()], nodes, starts }
    }
}

/// Nodes to go on from, the most promising first. Promise and node are packed into one number,
/// since much of a search's time goes in comparing them.
type Frontier = BinaryHeap<Reverse<u64>>;

/// Marks a node of the goal's own region, whose walk to the goal has not been measured yet.
const UNMEASURED: u64 = 1 << 16;

/// The sum of two lengths that are not negative, if it is less than `limit`.
#[inline]
fn sum_below(a: Length, b: Length, limit: Length) -> Option<Length> {
    let sum = a.as_mils() as u32 + b.as_mils() as u32;
    (sum < limit.as_mils() as u32).then_some(Length::mils(sum as i32))
}

impl Route {
    /// Finds the cheapest way to `goal` from every portal.
    pub fn aim(&mut self, ground: &Ground, goal: Spot) {
        self.search(ground, goal, None);
    }

    /// Finds the ways to `goal` for a traveller at `from`, in another region, that cost no more
    /// than `slack` over the cheapest. Only [`Route::exits`] of his region mean anything after it,
    /// and those beyond the slack may be missing or overpriced.
    pub fn aim_from(&mut self, ground: &Ground, goal: Spot, from: Spot, slack: Length) {
        self.search(ground, goal, Some((from, slack)));
    }

    /// Works back from the goal: by Dijkstra's method or, given a traveller, by A*.
    ///
    /// Walks inside a region are already the shortest, so a node reached on foot has nothing to
    /// offer its region, and only those reached through a portal are spread from.
    fn search(&mut self, ground: &Ground, goal: Spot, traveller: Option<(Spot, Length)>) {
        self.costs.fill(Length::MAX);
        let to_go = |spot| traveller.map_or(Length::ZERO, |(from, _)| ground.distance(from, spot));
        let entry = |promise: Length, node: u64| Reverse((promise.as_mils() as u64) << 17 | node);
        let mut home = Vec::with_capacity(self.nodes.len());
        home.extend(self.within(ground.region(goal)).map(|node| {
            let spot = self.nodes[node].spot;
            entry(ground.distance(spot, goal) + to_go(spot), UNMEASURED | node as u64)
        }));
        let (mut frontier, mut bound) = (Frontier::from(home), Length::MAX);
        let mut improved = Vec::with_capacity(self.nodes.len());
        while let Some(Reverse(packed)) = frontier.pop() {
            let (promise, at) = (Length::mils((packed >> 17) as i32), packed as u16 as usize);
            let (Node { spot, region, .. }, cost) = (self.nodes[at], self.costs[at]);
            if promise > bound {
                break;
            } else if packed & UNMEASURED != 0 {
                self.costs[at] = cost.min(ground.walk(spot, goal).0);
                improved.push(at);
            } else if let Some((from, slack)) = traveller.filter(|it| ground.region(it.0) == region)
            {
                if promise + slack < bound {
                    let walk = ground.walk(from, spot).0;
                    bound = bound.min(cost + walk + slack);
                    // If he has to go round something, there may be a short cut through it.
                    if walk > to_go(spot) {
                        self.spread(ground, at, &mut improved);
                    }
                }
            } else if cost + to_go(spot) == promise {
                self.spread(ground, at, &mut improved);
            }
            for &node in &improved {
                let Node { partner, toll, beyond, .. } = self.nodes[node];
                let cost = self.costs[node];
                let known = &mut self.costs[usize::from(partner)];
                let Some(cost) = sum_below(cost, toll, *known) else { continue };
                *known = cost;
                if let Some(promise) = sum_below(cost, to_go(beyond), bound + Length::mils(1)) {
                    frontier.push(entry(promise, partner.into()));
                }
            }
            improved.clear();
        }
    }

    /// Walks from a node to the others of its region, and lists those for which that is better.
    fn spread(&mut self, ground: &Ground, from: usize, improved: &mut Vec<usize>) {
        let (Node { local, region, .. }, cost) = (self.nodes[from], self.costs[from]);
        let (mouths, within) = (&ground.regions[region.index()].mouths, self.within(region));
        let walks = &mouths.between[usize::from(local) * mouths.ends.len()..];
        let others = self.nodes[within.clone()].iter().zip(&mut self.costs[within.clone()]);
        for (index, (node, known)) in within.zip(others) {
            if let Some(cost) = sum_below(cost, walks[usize::from(node.local)], *known) {
                *known = cost;
                improved.push(index);
            }
        }
    }

    fn within(&self, region: RegionId) -> Range<usize> {
        usize::from(self.starts[region.index()])..usize::from(self.starts[region.index() + 1])
    }

    /// The ways out of a region whose far end is nearer the goal than their near end. There are
    /// none if the goal cannot be reached.
    pub fn exits(&self, region: RegionId) -> impl Iterator<Item = Exit> {
        let (nodes, costs) = (&self.nodes[self.within(region)], &self.costs[self.within(region)]);
        nodes.iter().zip(costs).filter_map(|(node, &cost)| {
            let beyond = self.costs[usize::from(node.partner)];
            (beyond < cost).then(|| Exit {
                portal: PortalId(node.end / 2),
                inward: node.end.is_multiple_of(2),
                mouth: node.spot,
                onward: beyond + node.toll,
            })
        })
    }
}
