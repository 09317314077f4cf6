//! Ground in inches: lengths, shapes, levels, sight, routes and neighbours.
//!
//! Everything is in whole numbers, so a game plays the same on every machine. [`Length`],
//! [`Point`], [`Angle`] and [`Polygon`] serve any game; [`Ground`] is built-up terrain for single
//! figures, and a [`Block`] is the ground that a formed unit covers.
//!
//! ```
//! use sandtable_table::{Ground, Layout, Length, Point, Polygon, Wall};
//!
//! let barn = Polygon::rectangle(Point::mils(5000, 2000), Point::mils(7000, 10_000));
//! let ground = Ground::new(&Layout {
//!     size: Point::mils(12_000, 12_000),
//!     walls: vec![Wall { outline: barn, low: false }],
//!     ..Layout::default()
//! })?;
//! let spot = |x, y| ground.spot_at(Point::mils(x, y).into()).expect("in the open");
//! let (west, east) = (spot(2000, 6000), spot(10_000, 6000));
//! assert_eq!(ground.distance(west, east), Length::inches(8));
//! assert!(!ground.sees(west, east));
//! assert!(ground.walk(west, east).0 > Length::inches(12));
//! # Ok::<(), sandtable_table::LayoutError>(())
//! ```

mod angle;
mod block;
mod buckets;
mod crowd;
mod ground;
mod layout;
mod length;
mod point;
mod polygon;

pub use angle::Angle;
pub use block::{Block, Edge};
pub use buckets::Buckets;
pub use crowd::Crowd;
pub use ground::{
    BASE, Crossing, Exit, Ground, Lane, NEARBY, Portal, PortalId, RegionId, Route, Spot, Straight,
};
pub use layout::{Area, Layout, LayoutError, Opening, Wall};
pub use length::Length;
pub use point::{Level, Place, Point};
pub use polygon::Polygon;
