//! The library is embedded in the binary, so a file added to it must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=../../library");
}
