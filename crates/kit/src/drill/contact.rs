//! How a block charges: one wheel and a straight run, and then it squares up.

use sandtable_table::{Block, Edge, Length};

use super::{Leg, March, Marcher, Stop};

impl Marcher<'_> {
    /// The cheapest charge that reaches a mark, as far as the first touch. If it must `square_up`, there
    /// must be room to do so against the edge that its middle is off.
    ///
    /// The mark must be in reach between the nearest points, so a free turn gains nothing.
    pub fn run_at(&self, mark: &Block, square_up: bool) -> Option<March> {
        let start = self.start;
        if !start.is_within(mark, self.allowance + Block::SLACK) {
            return None;
        }
        let wall = mark.faced(mark.edge_toward(start.centre));
        let square = self.face(wall.turned(180).facing);
        let aims = [self.aim(mark.nearest(start.centre)), self.aim(mark.centre), Some(square)];
        let mut turns = vec![Leg::Wheel(0)];
        for turn in aims.into_iter().flatten().filter(|_| !start.is_within(mark, Block::SLACK)) {
            if !turns.contains(&turn) {
                turns.push(turn);
            }
        }
        let charges = turns.into_iter().filter_map(|turn| self.turn_and_run(turn, mark));
        let mut charges = Vec::from_iter(charges);
        charges.sort_by_key(|charge| charge.spent);
        charges.into_iter().find(|it| !square_up || self.square_up(&it.block, &wall).is_some())
    }

    /// A line is seldom dressed exactly, so a charge that another piece stops within a quarter of a
    /// stand has arrived.
    fn turn_and_run(&self, turn: Leg, mark: &Block) -> Option<March> {
        let mut march = self.follow(&[turn]);
        if march.stop.is_some() && matches!(turn, Leg::Pivot(_)) {
            return None;
        }
        let run = march.block.clear_run(mark, Length::ZERO, self.allowance + Length::INCH);
        self.make(&mut march, Leg::Go(Edge::Front, run));
        let near =
            if march.stop == Some(Stop::Piece) { self.drill.stand / 4 } else { Block::SLACK };
        march.block.is_within(mark, near).then_some(march)
    }

    /// Where a block stands against the front of a `wall`, from where it touched. Its middle goes against
    /// the wall if there is room, and otherwise it slides as little as it can while a stand still touches.
    pub fn square_up(&self, touching: &Block, wall: &Block) -> Option<Block> {
        let stand = self.drill.stand;
        let wanted = wall.locate(touching.front()).0.clamp(-wall.width / 2, wall.width / 2);
        let widest = ((wall.width + touching.width) / 2 - stand).max(Length::ZERO);
        let slides = 0..=(widest * 2 + stand).as_mils() / (stand / 4).as_mils().max(1) * 2;
        let squared = |slide: Length| Block {
            centre: wall
                .point((wanted + slide).clamp(-widest, widest), (wall.depth + touching.depth) / 2),
            facing: wall.turned(180).facing,
            ..*touching
        };
        let offsets = slides.map(|nth| stand / 4 * ((nth + 1) / 2) * (1 - nth % 2 * 2));
        offsets.map(squared).find(|block| self.has_room(block))
    }
}
