//! Who fights whom: men in contact spread as evenly as they can.

use super::Alamo;
use super::battle::{Battle, Man, TEXIAN};

/// One man, and the one or more enemies that he fights in turn.
pub(super) struct Fight {
    pub lone: Man,
    pub enemies: Vec<Man>,
}

/// Everyone in contact with an enemy: the Texians, and then the Mexicans.
struct Contacts {
    men: Vec<Man>,
    texians: usize,
    touching: Vec<Vec<usize>>,
    partner: Vec<Option<usize>>,
}

impl Alamo {
    /// Makes as many pairs as can be made; each man left over then joins the smallest fight that he
    /// touches, while it has room. Also gives everyone who is in contact, fighting or not.
    pub(super) fn pair_off(&self, battle: &Battle) -> (Vec<Fight>, Vec<Man>) {
        let mut contacts = self.find_contacts(battle);
        let mut visited = vec![usize::MAX; contacts.men.len()];
        for texian in 0..contacts.texians {
            contacts.find_partner(texian, texian, &mut visited);
        }
        let Contacts { men, texians, touching, partner } = contacts;

        // Both men of a pair cannot have a spare enemy, or there would have been one more pair.
        let mut extras = vec![Vec::new(); men.len()];
        for spare in (0..men.len()).filter(|&man| partner[man].is_none()) {
            let smallest = touching[spare].iter().copied().min_by_key(|&enemy| extras[enemy].len());
            if let Some(enemy) =
                smallest.filter(|&enemy| extras[enemy].len() + 1 < self.settings.most_attackers)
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
            (vec![Vec::new(); texians], vec![0; battle.figures.len()]);
        for texian in 0..texians {
            for (man, _) in self.contacts(battle, TEXIAN, men[texian].1) {
                let mexican = &mut place_of[man.0.index()];
                if *mexican == 0 {
                    *mexican = men.len();
                    men.push(man);
                    touching.push(Vec::new());
                }
                touching[texian].push(*mexican);
                touching[*mexican].push(texian);
            }
        }
        Contacts { partner: vec![None; men.len()], men, texians, touching }
    }
}

impl Contacts {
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
