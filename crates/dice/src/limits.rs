//! The limits that the manual states.

/// How deep brackets, blocks and operators may nest, and how long a chain of calls may be.
pub(crate) const NESTING: u32 = 200;

/// How deep a roll may go once the rolls that it calls are counted. This bounds the stack.
pub(crate) const COMBINED_NESTING: u32 = 1000;

/// The most dice in one pool.
pub(crate) const POOL_DICE: i64 = 100_000;

/// The most fields in one record.
pub(crate) const RECORD_FIELDS: usize = 200;

/// The steps that one throw may take unless told otherwise.
pub(crate) const THROW_STEPS: u64 = 50_000_000;

/// The most parts in a file's checked form.
pub(crate) const CHECKED_SIZE: usize = 3_000_000;

/// The most answers to one question.
pub(crate) const OPTIONS: usize = 100_000;
