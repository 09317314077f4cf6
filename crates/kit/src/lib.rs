//! Pieces, terrain, sight, movement, generated tables and patrols for any game.
//! The kit knows geometry, and no rule.
//!
//! ```
//! use sandtable_kit::{Area, Base, Field, Land, Walk};
//! use sandtable_table::{Length, Point, Polygon};
//!
//! let outline = Polygon::rectangle(Point::mils(10_000, 0), Point::mils(14_000, 24_000));
//! let sight = Some(Length::inches(2));
//! let wood = Area { outline, kind: 1, sight, ..Area::default() };
//! let land = Land::new(Point::mils(24_000, 24_000), vec![wood]);
//! let (west, east) = (Point::mils(6000, 9000), Point::mils(20_000, 9000));
//! assert!(!land.lets_see(west, east));
//!
//! // The wood costs double, so of a 6" move the last 2" take a man only 1" into it.
//! let field = Field { land: &land, costs: &[1000, 2000], others: &[] };
//! let walk = Walk { goal: east, reach: Length::inches(6), facing: None, keep: Length::INCH };
//! let end = field.walk(&Base::round(west, Length::INCH), &walk);
//! assert_eq!(end.block.centre, Point::mils(11_000, 9000));
//! ```

mod base;
mod cells;
mod contact;
mod drill;
mod field;
mod land;
pub mod landscape;
mod outline;
pub mod patrol;
pub mod plane;
mod route;
pub mod zone;

pub use base::{Base, Form};
pub use cells::{CELL, clamped};
pub use drill::{Drill, March, Marcher, Obstacle, stands_of};
pub use field::{Field, Other, Walk};
pub use land::{Area, Land, Run};
pub use outline::{Drawn, mirrored};
pub use route::Ways;
