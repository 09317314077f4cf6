//! Bundles `web/` inside Cargo's output folder, to be embedded in the server.
//!
//! Without Node the rest of Sandtable is still built, and `serve` says what is missing. Where `CI`
//! or `SANDTABLE_REQUIRE_WEB` is set, that is an error instead.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const LOCK_FILE: &str = "package-lock.json";

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or(io::ErrorKind::NotFound);
    let (web, out) = (folder("CARGO_MANIFEST_DIR")?.join("../../web"), folder("OUT_DIR")?);
    let bundle = out.join("web");
    empty(&bundle)?;
    let Err(why) = build(&web, &out.join("work"), &bundle) else { return Ok(()) };
    let required = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if required("CI") || required("SANDTABLE_REQUIRE_WEB") {
        println!("cargo::error=the browser client could not be built");
        eprintln!("{why}");
    }
    println!("cargo::warning=`sandtable serve` will have no browser client:");
    why.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
    // A path that does not exist makes Cargo try again at the next build.
    println!("cargo::rerun-if-changed={}", out.join("try-again").display());
    empty(&bundle)
}

fn build(web: &Path, work: &Path, bundle: &Path) -> io::Result<()> {
    if !web.join("package.json").is_file() {
        println!("cargo::warning=web/ has no package.json, so there is no browser client");
        println!("cargo::rerun-if-changed={}", web.display());
        return Ok(());
    }
    fs::create_dir_all(work)?;
    for stale in sources(work)? {
        if stale.is_dir() { fs::remove_dir_all(stale) } else { fs::remove_file(stale) }?;
    }
    for source in sources(web)? {
        println!("cargo::rerun-if-changed={}", source.display());
        copy_into(&source, work)?;
    }
    install(work)?;
    run(Command::new("node").arg("build.mjs").arg(bundle).current_dir(work))?;
    if !bundle.join("index.html").is_file() {
        return Err(io::Error::other("build.mjs wrote no index.html"));
    }
    Ok(())
}

/// Installs the packages, unless those of this very lock file are there already.
fn install(work: &Path) -> io::Result<()> {
    let (lock, stamp) = (fs::read(work.join(LOCK_FILE))?, work.join("node_modules/.installed"));
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    run(Command::new(npm).args(["ci", "--omit=dev", "--no-audit", "--no-fund"]).current_dir(work))?;
    fs::write(stamp, lock)
}

fn run(command: &mut Command) -> io::Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| {
        io::Error::other(format!("`{name}` cannot be run ({error}); install Node 20 or later"))
    })?;
    if !output.status.success() {
        let words = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("`{name}` failed:\n{}", words.trim())));
    }
    Ok(())
}

/// What is in a folder, apart from tests, hidden things and what tools leave there.
fn sources(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if !(["node_modules", "dist", "tests"].contains(&&*name) || name.starts_with('.')) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

fn copy_into(source: &Path, folder: &Path) -> io::Result<()> {
    let copy = folder.join(source.file_name().unwrap_or_default());
    if !source.is_dir() {
        return fs::write(copy, fs::read(source)?);
    }
    fs::create_dir(&copy)?;
    sources(source)?.iter().try_for_each(|inner| copy_into(inner, &copy))
}

fn empty(folder: &Path) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)
}
