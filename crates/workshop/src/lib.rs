//! A designer's own scenario folders: their versions, one file to carry each, edits that keep the
//! comments, and armies from spreadsheets. It knows no game and no HTTP.
//!
//! ```
//! use sandtable_text::Source;
//! use sandtable_workshop::{Change, Step, edited};
//!
//! let wider = Change { path: vec![Step::Key("table".into()), Step::Nth(0)], value: 60.into() };
//! let text = Source::new("scenario.toml", "table = [48, 36] # the kitchen's\n");
//! assert_eq!(edited(&text, &[wider])?, "table = [60, 36] # the kitchen's\n");
//! # Ok::<(), sandtable_text::Diagnostic>(())
//! ```

mod archive;
mod army;
mod editing;
mod files;
mod folders;
mod sheets;

pub use archive::ARCHIVE_MB;
pub use army::{blame_the_sheet, units_in, with_armies};
pub use editing::{Change, Step, edited, entry_at, outline};
pub use files::{PHOTO_MB, RULES_FILE, SCENARIO_FILE, write_whole};
pub use folders::{Folder, Folders, Revised, Version};
pub use sheets::SHEET_MB;
