//! Every stored value is a Zstandard frame. SQLite checks only the shape of a file, so it is the
//! frame's checksum that tells a damaged value from a sound one.

use std::io::Write;
use std::sync::{LazyLock, Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::stream::raw::CParameter;
use zstd::zstd_safe::CCtx;

use super::error::Cause;
use super::json;

/// Zstandard's levels: for what a player waits on, and for a finished game.
pub(super) const QUICK: i32 = 3;
pub(super) const TIGHT: i32 = 7;

pub(super) fn pack_text(text: &str, level: i32) -> Vec<u8> {
    let packed = zstd::bulk::Compressor::new(level).and_then(|mut packer| {
        packer.include_checksum(true)?;
        packer.compress(text.as_bytes())
    });
    packed.expect("any bytes can be packed in memory")
}

/// Packs many values as one. Only one is unpacked at a time, since a whole game's text is large.
pub(super) fn repack(values: &[Vec<u8>]) -> Result<Vec<u8>, Cause> {
    // It takes megabytes, which the allocator would keep for each thread that had made its own.
    static CONTEXT: LazyLock<Mutex<CCtx>> = LazyLock::new(Mutex::default);
    let mut context = CONTEXT.lock().unwrap_or_else(PoisonError::into_inner);
    let mut packer = zstd::Encoder::with_context(Vec::new(), &mut context);
    packer.set_parameter(CParameter::CompressionLevel(TIGHT))?;
    packer.include_checksum(true)?;
    for value in values {
        packer.write_all(unpack_text(value)?.as_bytes())?;
    }
    Ok(packer.finish()?)
}

pub(super) fn unpack_text(bytes: &[u8]) -> Result<String, Cause> {
    let unpacked = zstd::decode_all(bytes).ok().filter(|_| !bytes.is_empty());
    unpacked.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(Cause::unreadable_record)
}

pub(super) fn pack(value: &impl Serialize) -> Vec<u8> {
    pack_text(&json(value), QUICK)
}

pub(super) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    Ok(serde_json::from_str(&unpack_text(bytes)?)?)
}
