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
        self.portals[usize::from(end / 2)].lanes[0][usize::from(end % 2)]
    }

    /// The portals for which `toll` gives a cost of crossing, ready for [`Route::aim`].
    pub fn route(&self, toll: impl Fn(PortalId) -> Option<Length>) -> Route {
        let tolls: Vec<_> = (0..self.portals.len() as u16).map(PortalId).map(toll).collect();
        let (mut nodes, mut starts) = (Vec::new(), vec![0]);
        let mut node_at = vec![0; 2 * tolls.len()];
        for region in self.regions() {
            for (local, &end) in self.regions[region.index()].mouths.ends.iter().enumerate() {
                if let Some(toll) = tolls[usize::from(end / 2)] {
                    node_at[usize::from(end)] = nodes.len() as u16;
                    // A toll above nothing is what makes every exit lead strictly nearer.
                    let (spot, toll) = (self.mouth(end), toll.max(Length::mils(1)));
                    nodes.push(Node { local: local as u16, partner: 0, region, end, spot, toll });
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

/// Nodes that have been reached by crossing their portal, cheapest first. Cost and node are packed
/// into one number, since most of a search's time goes in comparing them.
type Frontier = BinaryHeap<Reverse<u64>>;

impl Route {
    /// Finds the cheapest way to `goal` from every portal, by Dijkstra's method.
    ///
    /// Walks inside a region are already the shortest, so a node reached on foot has nothing to
    /// offer its region, and only those reached through a portal are spread from.
    pub fn aim(&mut self, ground: &Ground, goal: Spot) {
        self.costs.fill(Length::MAX);
        let mut frontier = Frontier::with_capacity(self.nodes.len());
        let home = ground.region(goal);
        for node in self.within(home) {
            self.costs[node] = ground.walk(self.nodes[node].spot, goal).0;
        }
        let mut improved: Vec<_> = self.within(home).collect();
        loop {
            improved.drain(..).for_each(|node| self.cross_from(node, &mut frontier));
            let Some(Reverse(packed)) = frontier.pop() else { return };
            let (cost, entry) = (Length::mils((packed >> 16) as i32), packed as u16 as usize);
            if self.costs[entry] < cost {
                continue;
            }
            let Node { local, region, .. } = self.nodes[entry];
            let (mouths, within) = (&ground.regions[region.index()].mouths, self.within(region));
            let walks = &mouths.between[usize::from(local) * mouths.ends.len()..];
            let others = self.nodes[within.clone()].iter().zip(&mut self.costs[within.clone()]);
            for (index, (node, known)) in within.zip(others) {
                let walk = walks[usize::from(node.local)];
                if walk.as_mils() < known.as_mils() - cost.as_mils() {
                    *known = cost + walk;
                    improved.push(index);
                }
            }
        }
    }

    #[inline]
    fn cross_from(&mut self, node: usize, frontier: &mut Frontier) {
        let Node { partner, toll, .. } = self.nodes[node];
        let cost = self.costs[node] + toll;
        if cost < self.costs[usize::from(partner)] {
            self.costs[usize::from(partner)] = cost;
            frontier.push(Reverse((cost.as_mils() as u64) << 16 | u64::from(partner)));
        }
    }

    fn within(&self, region: RegionId) -> Range<usize> {
        usize::from(self.starts[region.index()])..usize::from(self.starts[region.index() + 1])
    }

    /// The ways out of a region whose far end is nearer the goal than their near end. There are
    /// none if the goal cannot be reached.
    pub fn exits(&self, region: RegionId) -> impl Iterator<Item = Exit> {
        self.within(region).filter_map(|index| {
            let node = self.nodes[index];
            let beyond = self.costs[usize::from(node.partner)];
            (beyond < self.costs[index]).then(|| Exit {
                portal: PortalId(node.end / 2),
                inward: node.end.is_multiple_of(2),
                mouth: node.spot,
                onward: beyond + node.toll,
            })
        })
    }
}
