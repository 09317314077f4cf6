//! Terrain that is generated in play, and lies under whatever the scenario draws.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sandtable_engine::scene::Terrain;
use sandtable_kit::{Area, Land};

use crate::table::Table;

struct Generated {
    /// Those of its shapes that are of a kind that the rules have, and then the scenario's own.
    land: Land,
    /// The patch of each of the land's areas. All that are generated of one kind share one.
    patches: Vec<usize>,
    shapes: Vec<Terrain>,
}

/// A game's generated terrain, if it has any yet. It never changes, so forks share it.
#[derive(Clone, Default)]
pub(crate) struct Country(Option<Arc<Generated>>);

impl Country {
    /// Each shape is of the first kind of terrain that has its look. Any other is only scenery.
    pub(crate) fn new(table: &Table, shapes: Vec<Terrain>) -> Self {
        let of_a_kind = |shape: &Terrain| {
            let (_, patch, area) = table.generated.iter().find(|it| it.0 == shape.surface)?;
            Some((*patch, Area { outline: shape.outline.clone(), ..area.clone() }))
        };
        let drawn = (1..).zip(table.land.areas().iter().cloned());
        let (patches, areas) = shapes.iter().filter_map(of_a_kind).chain(drawn).unzip();
        let land = Land::new(table.land.size(), areas);
        Self(Some(Arc::new(Generated { land, patches, shapes })))
    }

    #[inline]
    pub(crate) fn land<'t>(&'t self, table: &'t Table) -> &'t Land {
        self.0.as_ref().map_or(&table.land, |it| &it.land)
    }

    /// The patch that one of the land's areas is, or is part of.
    #[inline]
    pub(crate) fn patch(&self, area: usize) -> usize {
        self.0.as_ref().map_or(area + 1, |it| it.patches[area])
    }

    /// What was generated, in the order that it is painted.
    pub(crate) fn shapes(&self) -> &[Terrain] {
        self.0.as_ref().map_or(&[], |it| &it.shapes)
    }

    #[inline]
    pub(crate) fn copy(&mut self, other: &Self) {
        if self != other {
            self.clone_from(other);
        }
    }

    fn address(&self) -> Option<*const Generated> {
        self.0.as_ref().map(Arc::as_ptr)
    }
}

impl PartialEq for Country {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Country {}

/// Worlds that are compared are of one game, so this adds nothing to tell them apart.
impl Hash for Country {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl std::fmt::Debug for Country {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} shapes", self.shapes().len())
    }
}
