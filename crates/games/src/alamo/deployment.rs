//! The default deployment, and the players' changes to it.

use sandtable_engine::{Context, PieceId, Rulebook, Seat, Weight};
use sandtable_table::{Crowd, Length, Spot};
use sandtable_text::Diagnostic;

use super::Alamo;
use super::battle::{Battle, Column, Figure, Gun, Rank, Way};
use super::orders::{March, Sealed};
use super::scenario::{Calibre, Strength};

impl Alamo {
    pub(super) fn default_deployment(&self, rules: &Rulebook) -> Result<Battle, Diagnostic> {
        let mut battle = self.unplaced_battle();
        let no_room =
            |setting| rules.blame(setting, "there is no room to set up that many figures");
        self.set_up_garrison(&mut battle).ok_or_else(|| no_room("garrison"))?;
        for column in 0..self.forces.columns.len() {
            let men = self.forces.numbers(self.forces.seat_of(column)).map(|id| PieceId(id as u16));
            if !self.enter_at_corner(&mut battle, column, &men.collect::<Vec<_>>()) {
                return Err(no_room(self.settings.column_sizer()));
            }
        }
        Ok(battle)
    }

    /// Every piece, with no figure on the table yet.
    pub(super) fn unplaced_battle(&self) -> Battle {
        let (forces, settings) = (&self.forces, &self.settings);
        let mut figures: Vec<_> =
            forces.heroes.iter().map(|hero| Figure::new(Rank::Hero, hero.seat, 0)).collect();
        let mut add = |count, rank, seat, unit| {
            figures.extend(std::iter::repeat_n(Figure::new(rank, seat, unit), count))
        };
        for (seat, sector) in (0..).map(Seat).zip(&forces.sectors) {
            add(sector.texians, Rank::Texian, seat, 0);
            add(sector.tennesseans, Rank::Tennessean, seat, 0);
        }
        for (column, strength) in forces.strengths.iter().enumerate() {
            let (seat, units) = (forces.seat_of(column), strength.units as u16);
            add(strength.sappers, Rank::Sapper, seat, 0);
            for unit in 1..=units {
                add(1, Rank::Officer, seat, unit);
                add(settings.unit_men, Rank::Regular, seat, unit);
            }
            add(strength.regulars - strength.units * settings.unit_men, Rank::Regular, seat, units);
        }
        let guns = forces.guns.iter().map(|gun| Gun {
            spot: gun.spot,
            facing: gun.facing,
            seat: gun.seat,
            moved: false,
            big_shots: if gun.calibre == Calibre::EighteenPounder {
                settings.eighteen_pounder_shots
            } else {
                0
            },
        });
        let ways = self
            .map
            .passages
            .iter()
            .map(|way| Way { open: way.kind.starts_open(), ..Way::default() });
        let column = |it: &Strength| Column {
            ladders: it.ladders,
            units: it.units as u16,
            ..Column::default()
        };
        Battle {
            figures,
            guns: guns.collect(),
            ways: ways.collect(),
            flags: vec![None; self.map.flags.len()],
            columns: forces.strengths.iter().map(column).collect(),
            reach: vec![Length::ZERO; forces.seat_count()],
            searched: vec![false; self.map.ground.regions().len()],
            crowd: Crowd::new(&self.map.ground),
            ..Battle::default()
        }
    }

    fn set_up_garrison(&self, battle: &mut Battle) -> Option<()> {
        for gun in 0..battle.guns.len() {
            let spot = self.room_within_walls(battle, battle.guns[gun].spot)?;
            battle.guns[gun].spot = spot;
            battle.crowd.put(&self.map.ground, battle.gun_piece(gun).0, None, spot);
        }
        let post = |battle: &mut Battle, id: usize, spot: Spot| {
            let spot = self.room_within_walls(battle, spot)?;
            self.set_down(battle, PieceId(id as u16), spot);
            Some(())
        };
        for (id, hero) in self.forces.heroes.iter().enumerate() {
            post(battle, id, hero.spot)?;
        }
        let mut next = self.forces.heroes.len();
        for (seat, sector) in (0..).map(Seat).zip(&self.forces.sectors) {
            let mut men = next..next + sector.men();
            next = men.end;
            let crew =
                |gun: usize| std::iter::repeat_n(battle.guns[gun].spot, self.crew_needed(gun));
            let crews: Vec<_> = battle.guns_of(seat).flat_map(crew).collect();
            for (spot, id) in crews.into_iter().zip(men.by_ref()) {
                post(battle, id, spot)?;
            }
            let count = men.len();
            for (nth, id) in men.enumerate() {
                post(battle, id, sector.posts[(2 * nth + 1) * sector.posts.len() / (2 * count)])?;
            }
        }
        Some(())
    }

    /// The free spot nearest this one in its region or, if that is full, anywhere within the walls.
    fn room_within_walls(&self, battle: &Battle, spot: Spot) -> Option<Spot> {
        let ground = &self.map.ground;
        let free = |spot: &Spot| battle.crowd.is_free(*spot);
        self.map.ground.beside(spot, sandtable_table::NEARBY).find(free).or_else(|| {
            let inside = ground.regions().filter(|&region| ground.area(region).is_some());
            let spots = inside.flat_map(|region| ground.spots(region)).copied().filter(free);
            spots.min_by_key(|&other| ground.distance(spot, other))
        })
    }

    /// Fills the free ground nearest a column's corner, if there is enough. The first named stand
    /// in front, and each unit takes a slice of the arc, so that its men are together.
    pub(super) fn enter_at_corner(
        &self,
        battle: &mut Battle,
        column: usize,
        men: &[PieceId],
    ) -> bool {
        let (corner, ground) = (&self.map.corners[column], &self.map.ground);
        let free = corner.ground.iter().copied().filter(|&spot| battle.crowd.is_free(spot));
        let mut spots: Vec<_> = free.take(men.len()).collect();
        if spots.len() < men.len() {
            return false;
        }
        spots.sort_by_cached_key(|&spot| {
            let point = ground.point(spot);
            let gap = |a: Length, b: Length| i64::from(a.as_mils().abs_diff(b.as_mils()));
            let (across, down) = (gap(point.x, corner.point.x), gap(point.y, corner.point.y));
            1000 * across / (across + down).max(1)
        });
        for (&id, spot) in men.iter().zip(spots) {
            self.set_down(battle, id, spot);
        }
        true
    }

    pub(super) fn deploy(&self, battle: &mut Battle, orders: &[(Seat, Sealed)], cx: &mut Context) {
        for (seat, order) in orders {
            let Sealed::Moves { marches, gifts } = order else { continue };
            marches.iter().for_each(|march| self.place(battle, *seat, march));
            self.hand_over(battle, *seat, gifts, cx);
        }
        let side = if battle.step.side() == super::battle::TEXIAN {
            "garrison takes its posts"
        } else {
            "columns form up"
        };
        cx.tell(Weight::Story, || format!("The {side}."));
    }

    /// Sets pieces down as near the goal as they fit. Any that do not fit stay where they were.
    pub(super) fn place(&self, battle: &mut Battle, seat: Seat, march: &March) {
        let mut spots =
            self.map.ground.spread(march.goal).filter(|&spot| self.may_deploy_at(seat, spot));
        for &piece in &march.pieces {
            let Some(here) = battle.spot_of(piece) else { continue };
            if let Some(spot) = spots.find(|&spot| spot == here || battle.crowd.is_free(spot)) {
                self.set_down(battle, piece, spot);
            }
            if let (Some(gun), Some(facing)) = (battle.gun_of(piece), march.facing) {
                battle.guns[gun].facing = facing;
            }
        }
    }
}
