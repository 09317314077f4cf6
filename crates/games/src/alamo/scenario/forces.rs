//! The seats, Heroes and guns of a scenario.

use std::ops::Range;

use sandtable_engine::{At, ScenarioFile, Seat, Spanned};
use sandtable_table::{Angle, BASE, Level, RegionId, Spot};
use sandtable_text::Diagnostic;

use super::file::{self, File};
use super::splits::{self, Split};
use super::{Amounts, Calibre, Map, Quality, Strength};

pub(crate) const MOST_SEATS_A_SIDE: usize = 16;
pub(super) const MOST_PIECES: usize = 20_000;

/// Sectors hold the first seats, and columns the rest. Pieces are numbered Heroes first, then the
/// other Texians, then each column in turn, and last the guns.
pub(crate) struct Forces {
    pub sectors: Vec<Sector>,
    pub columns: Vec<Command>,
    pub heroes: Vec<Hero>,
    pub guns: Vec<Gun>,
    /// The Hero who may be bedridden.
    pub patient: Option<usize>,
    pub garrison: usize,
    /// Of each column.
    pub strengths: Vec<Strength>,
    /// The number of each column's first figure, and then that of the first gun.
    firsts: Vec<usize>,
}

pub(crate) struct Command {
    pub key: String,
    pub name: String,
}

pub(crate) struct Sector {
    pub command: Command,
    pub texians: usize,
    pub tennesseans: usize,
    /// Where its men stand at the start, in order along the walls.
    pub posts: Vec<Spot>,
    pub refuges: Vec<RegionId>,
}

impl Sector {
    pub(crate) fn men(&self) -> usize {
        self.texians + self.tennesseans
    }
}

pub(crate) struct Hero {
    pub name: String,
    pub seat: Seat,
    pub spot: Spot,
    pub quality: Quality,
}

pub(crate) struct Gun {
    pub name: String,
    pub calibre: Calibre,
    pub seat: Seat,
    pub spot: Spot,
    pub facing: Angle,
}

/// What every part of the reading needs.
struct Reader<'a> {
    source: &'a ScenarioFile,
    file: &'a File,
    map: &'a Map,
    split: Split,
}

impl Forces {
    pub(super) fn read(
        amounts: &Amounts,
        file: &File,
        map: &Map,
        strengths: Vec<Strength>,
    ) -> Result<Self, Diagnostic> {
        let Amounts { source, settings, rules } = *amounts;
        let mut reader = Reader { source, file, map, split: Split::new() };
        reader.check_seats()?;
        let texians = settings.plain_texians(file.heroes.len(), rules)?;
        let sectors = reader.sectors(texians, settings.tennesseans)?;
        reader.split = splits::choose(source, file, &sectors, settings.texian_players, rules)?;
        let mut firsts = vec![settings.garrison];
        strengths.iter().for_each(|it| firsts.push(firsts[firsts.len() - 1] + it.figures()));
        let column =
            |c: &file::Column| Command { key: c.key.get_ref().clone(), name: c.name.clone() };
        Ok(Self {
            sectors: reader.split.iter().map(|held| splits::joined(&sectors, held)).collect(),
            columns: file.columns.get_ref().iter().map(column).collect(),
            heroes: file.heroes.iter().map(|hero| reader.hero(hero)).collect::<Result<_, _>>()?,
            guns: file.guns.iter().map(|gun| reader.gun(gun)).collect::<Result<_, _>>()?,
            patient: reader.patient()?,
            garrison: settings.garrison,
            strengths,
            firsts,
        })
    }

    pub(crate) fn seat_count(&self) -> usize {
        self.sectors.len() + self.columns.len()
    }

    pub(crate) fn command(&self, seat: Seat) -> &Command {
        match self.column_of(seat) {
            Some(column) => &self.columns[column],
            None => &self.sectors[seat.index()].command,
        }
    }

    #[inline]
    pub(crate) fn column_of(&self, seat: Seat) -> Option<usize> {
        seat.index().checked_sub(self.sectors.len())
    }

    pub(crate) fn seat_of(&self, column: usize) -> Seat {
        Seat((self.sectors.len() + column) as u8)
    }

    /// The numbers that a seat's figures can have. Texians change hands, so share theirs.
    pub(crate) fn numbers(&self, seat: Seat) -> Range<usize> {
        self.column_of(seat).map_or(0..self.garrison, |at| self.firsts[at]..self.firsts[at + 1])
    }
}

impl Reader<'_> {
    fn check_seats(&self) -> Result<(), Diagnostic> {
        let File { sectors, columns, flags, .. } = self.file;
        let sides = [
            ("sectors", sectors.get_ref().len(), sectors.span()),
            ("columns", columns.get_ref().len(), columns.span()),
        ];
        for (what, count, span) in sides {
            if !(1..=MOST_SEATS_A_SIDE).contains(&count) {
                let message = format!("there must be from 1 to {MOST_SEATS_A_SIDE} {what}");
                return Err(self.source.blame(span, message));
            }
        }
        if flags.get_ref().is_empty() {
            return Err(self.source.blame(flags.span(), "there must be a flag to fight for"));
        }
        let sector_keys = sectors.get_ref().iter().map(|sector| &sector.key);
        let keys: Vec<_> = sector_keys.chain(columns.get_ref().iter().map(|c| &c.key)).collect();
        check_keys(self.source, &keys)
    }

    fn sectors(&self, texians: usize, tennesseans: usize) -> Result<Vec<Sector>, Diagnostic> {
        let entries = self.file.sectors.get_ref();
        let share = |file::Sector { share, .. }: &file::Sector| {
            let wrong = |_| self.source.blame(share.span(), "a share is from 0 to 65535");
            u16::try_from(*share.get_ref()).map(usize::from).map_err(wrong)
        };
        let shares = entries.iter().map(share).collect::<Result<Vec<_>, _>>()?;
        if shares.iter().all(|&share| share == 0) {
            return Err(self
                .source
                .blame(entries[0].share.span(), "some sector needs a share above 0"));
        }
        let hosts: Vec<_> = entries.iter().map(|sector| usize::from(sector.tennesseans)).collect();
        let hosts = if hosts.contains(&1) { &hosts } else { &shares };
        let (texians, tennesseans) = (apportion(texians, &shares), apportion(tennesseans, hosts));
        let sector = |(at, entry): (usize, &file::Sector)| {
            Ok(Sector {
                command: Command { key: entry.key.get_ref().clone(), name: entry.name.clone() },
                texians: texians[at],
                tennesseans: tennesseans[at],
                posts: self.posts(entry)?,
                refuges: entry
                    .refuges
                    .iter()
                    .map(|name| self.region(name))
                    .collect::<Result<_, _>>()?,
            })
        };
        entries.iter().enumerate().map(sector).collect()
    }

    fn posts(&self, sector: &file::Sector) -> Result<Vec<Spot>, Diagnostic> {
        let mut spots = Vec::new();
        for entry in sector.posts.get_ref() {
            let file::Post { from: At(from), to: At(to), level } = *entry.get_ref();
            for step in 0..=from.distance(to).as_mils() / BASE.as_mils() {
                let at = At(from.toward(to, BASE * step));
                spots.push(self.inside(
                    entry.span(),
                    at,
                    level,
                    "nobody can stand on this post",
                )?);
            }
        }
        spots.dedup();
        if spots.is_empty() {
            return Err(self.source.blame(sector.posts.span(), "a sector needs at least one post"));
        }
        Ok(spots)
    }

    /// A spot where a Texian may be set up.
    fn inside(
        &self,
        span: Range<usize>,
        at: At,
        level: Level,
        what: &str,
    ) -> Result<Spot, Diagnostic> {
        let spot = self.map.standing_room(self.source, span.clone(), at, level, what)?;
        if self.map.is_field(spot) {
            return Err(self.source.blame(span, format!("{what}: {} is outside the walls", at.0)));
        }
        Ok(spot)
    }

    fn seat(&self, key: &Spanned<String>) -> Result<Seat, Diagnostic> {
        let keys = self.file.sectors.get_ref().iter().map(|sector| sector.key.get_ref().as_str());
        let sector = self.source.find("sector", key, keys)?;
        Ok(Seat(self.split.iter().position(|it| it.contains(&sector)).unwrap_or(0) as u8))
    }

    fn region(&self, name: &Spanned<String>) -> Result<RegionId, Diagnostic> {
        let names = self.file.areas.iter().map(|area| area.get_ref().name.as_str());
        let (area, ground) = (self.source.find("area", name, names)?, &self.map.ground);
        let region = ground.regions().find(|&region| ground.area(region) == Some(area));
        region.ok_or_else(|| self.source.blame(name.span(), "nobody can stand in this area"))
    }

    fn hero(&self, entry: &Spanned<file::Hero>) -> Result<Hero, Diagnostic> {
        let hero = entry.get_ref();
        let what = format!("{} cannot stand there", hero.name);
        Ok(Hero {
            name: hero.name.clone(),
            seat: self.seat(&hero.sector)?,
            spot: self.inside(entry.span(), hero.at, hero.level, &what)?,
            quality: hero.fires_as.unwrap_or(Quality::Texian),
        })
    }

    fn gun(&self, entry: &Spanned<file::Gun>) -> Result<Gun, Diagnostic> {
        let gun = entry.get_ref();
        let what = format!("{} cannot stand there", gun.name);
        Ok(Gun {
            name: gun.name.clone(),
            calibre: gun.kind,
            seat: self.seat(&gun.sector)?,
            spot: self.inside(entry.span(), gun.at, gun.level, &what)?,
            facing: gun.facing,
        })
    }

    fn patient(&self) -> Result<Option<usize>, Diagnostic> {
        let heroes = self.file.heroes.iter().enumerate();
        let mut sick =
            heroes.filter(|(_, it)| it.get_ref().may_be_ill || it.get_ref().sickroom.is_some());
        let Some((hero, entry)) = sick.next() else { return Ok(None) };
        if let Some((_, second)) = sick.next() {
            return Err(self.source.blame(second.span(), "only one Hero may be ill"));
        }
        if self.map.rooms.is_empty() {
            let error = self.source.blame(entry.span(), "a Hero who may be ill needs a room");
            return Err(error.help("give an area `level = \"indoors\"`"));
        }
        Ok(Some(hero))
    }
}

/// Checks that each seat's key is a word of its own.
pub(crate) fn check_keys(
    source: &ScenarioFile,
    keys: &[&Spanned<String>],
) -> Result<(), Diagnostic> {
    for (at, key) in keys.iter().enumerate() {
        let word = key.get_ref();
        if word.is_empty() || !word.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(source.blame(key.span(), "a key is one word of letters, digits and `_`"));
        }
        if keys[..at].iter().any(|earlier| earlier.get_ref() == word) {
            return Err(source.blame(key.span(), format!("two seats are called `{word}`")));
        }
    }
    Ok(())
}

/// Deals `total` in proportion to the shares, giving the odd ones to the largest remainders.
pub(crate) fn apportion(total: usize, shares: &[usize]) -> Vec<usize> {
    let whole = shares.iter().sum::<usize>().max(1);
    let mut dealt: Vec<_> = shares.iter().map(|share| total * share / whole).collect();
    let mut order: Vec<_> = (0..shares.len()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse(total * shares[at] % whole));
    for at in order.into_iter().take(total - dealt.iter().sum::<usize>()) {
        dealt[at] += 1;
    }
    dealt
}
