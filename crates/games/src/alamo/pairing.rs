//! Who fights whom: men in contact spread as evenly as they can.

use sandtable_engine::{Act, PieceId, Refusal, Seat, Target, refuse};
use sandtable_text::words::capital;
use smallvec::SmallVec;

use super::Alamo;
use super::battle::{Battle, MEXICAN, Man, TEXIAN};
use super::orders::RollCall;

/// A man, and the enemy whom his player would have him fight.
pub(super) type Wish = [PieceId; 2];

/// One man, and the one or more enemies that he fights in turn.
pub(super) struct Fight {
    pub lone: Man,
    pub enemies: Vec<Man>,
}

/// Everyone in contact with an enemy: the Texians, and then the Mexicans.
struct Contacts {
    men: Vec<Man>,
    texians: usize,
    touching: Vec<SmallVec<[usize; 8]>>,
    partner: Vec<Option<usize>>,
}

impl Alamo {
    /// A seat's men who touch more than one enemy.
    pub(super) fn men_with_a_choice(
        &self,
        battle: &Battle,
        seat: Seat,
    ) -> impl Iterator<Item = Man> {
        let side = self.side_of(seat);
        self.men_of(battle, seat).filter(move |&(_, spot)| {
            self.is_engaged(battle, side, spot)
                && self.contacts(battle, side, spot).nth(1).is_some()
        })
    }

    pub(super) fn who_may_pair(&self, battle: &Battle) -> Vec<Seat> {
        let seats = self.seats_in_turn(battle, TEXIAN).chain(self.seats_in_turn(battle, MEXICAN));
        seats.filter(|&seat| self.men_with_a_choice(battle, seat).next().is_some()).collect()
    }

    pub(super) fn check_wishes(
        &self,
        battle: &Battle,
        seat: Seat,
        acts: Vec<Act>,
    ) -> Result<Vec<Wish>, Refusal> {
        let (mut wishes, mut named) = (Vec::new(), RollCall::new(self, battle, seat));
        for act in acts {
            let Act::Target { pieces, target: Target::Piece(enemy), option: None } = act else {
                refuse!("This is the time to say who fights whom.");
            };
            for piece in pieces {
                let mut touched = self.contacts(battle, self.side_of(seat), named.call(piece)?);
                if battle.gun_of(piece).is_some() || !touched.any(|(man, _)| man.0 == enemy) {
                    refuse!(
                        "{} named there is not in a melee with that enemy.",
                        capital(self.piece_name(battle, piece))
                    );
                }
                wishes.push([piece, enemy]);
            }
        }
        Ok(wishes)
    }

    /// Makes as many pairs as can be made, starting from the wishes and undoing one only to gain a
    /// pair. Each man left over then joins the fight that was wished for him, or else the smallest
    /// that he touches, while it has room. Also gives everyone who is in contact, fighting or not.
    pub(super) fn pair_off(&self, battle: &Battle, wishes: &[Wish]) -> (Vec<Fight>, Vec<Man>) {
        let mut contacts = self.find_contacts(battle);
        let wished = contacts.grant(wishes);
        let mut visited = vec![usize::MAX; contacts.men.len()];
        for texian in 0..contacts.texians {
            if contacts.partner[texian].is_none() {
                contacts.find_partner(texian, texian, &mut visited);
            }
        }
        let Contacts { men, texians, touching, partner } = contacts;

        // Both men of a pair cannot have a spare enemy, or there would have been one more pair.
        let mut extras = vec![Vec::new(); men.len()];
        for spare in (0..men.len()).filter(|&man| partner[man].is_none()) {
            let open = touching[spare]
                .iter()
                .copied()
                .filter(|&enemy| extras[enemy].len() + 1 < self.settings.most_attackers);
            if let Some(enemy) =
                open.min_by_key(|&enemy| (!wished.contains(&[spare, enemy]), extras[enemy].len()))
            {
                extras[enemy].push(men[spare]);
            }
        }
        let pairs = (0..texians).filter_map(|texian| Some((texian, partner[texian]?)));
        let fights = pairs.map(|(texian, mexican)| {
            let (lone, first) =
                if extras[mexican].is_empty() { (texian, mexican) } else { (mexican, texian) };
            Fight { lone: men[lone], enemies: [&[men[first]], &extras[lone][..]].concat() }
        });
        (fights.collect(), men)
    }

    fn find_contacts(&self, battle: &Battle) -> Contacts {
        let mut men: Vec<_> = self
            .army(battle, TEXIAN)
            .filter(|&(_, spot)| self.is_engaged(battle, TEXIAN, spot))
            .collect();
        let texians = men.len();
        let (mut touching, mut place_of) =
            (vec![SmallVec::new(); texians], vec![0u16; battle.figures.len()]);
        for texian in 0..texians {
            for (man, _) in self.contacts(battle, TEXIAN, men[texian].1) {
                let mexican = &mut place_of[man.0.index()];
                if *mexican == 0 {
                    *mexican = men.len() as u16;
                    men.push(man);
                    touching.push(SmallVec::new());
                }
                touching[texian].push(usize::from(*mexican));
                touching[usize::from(*mexican)].push(texian);
            }
        }
        Contacts { partner: vec![None; men.len()], men, texians, touching }
    }
}

impl Contacts {
    /// Pairs the men of each wish if both are still free. Gives the wishes of men who are in contact.
    fn grant(&mut self, wishes: &[Wish]) -> Vec<[usize; 2]> {
        let place = |id: PieceId| self.men.iter().position(|man| man.0 == id);
        let found = wishes.iter().filter_map(|&[man, enemy]| Some([place(man)?, place(enemy)?]));
        let wished: Vec<_> =
            found.filter(|[man, enemy]| self.touching[*man].contains(enemy)).collect();
        for &[man, enemy] in &wished {
            if self.partner[man].is_none() && self.partner[enemy].is_none() {
                (self.partner[man], self.partner[enemy]) = (Some(enemy), Some(man));
            }
        }
        wished
    }

    /// Kuhn's method: a Texian takes a free enemy, or one whose partner can find another.
    fn find_partner(&mut self, texian: usize, search: usize, visited: &mut [usize]) -> bool {
        let free =
            self.touching[texian].iter().copied().find(|&enemy| self.partner[enemy].is_none());
        let found = free.or_else(|| {
            (0..self.touching[texian].len()).find_map(|at| {
                let enemy = self.touching[texian][at];
                let fresh = std::mem::replace(&mut visited[enemy], search) != search;
                (fresh && self.find_partner(self.partner[enemy]?, search, visited)).then_some(enemy)
            })
        });
        if let Some(enemy) = found {
            (self.partner[texian], self.partner[enemy]) = (Some(enemy), Some(texian));
        }
        found.is_some()
    }
}
