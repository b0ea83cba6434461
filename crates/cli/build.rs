//! Has the linker pack the binary's relocations where the C library can read that form. Unpacked, they are 2 MB that
//! every start reads and keeps resident.

use std::env;
use std::process::Command;

const FIRST_GLIBC: [u32; 2] = [2, 36];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native = env::var("TARGET") == env::var("HOST");
    if is_native && glibc_version().is_some_and(|version| version[..] >= FIRST_GLIBC[..]) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

/// `None` on a system that has another C library.
fn glibc_version() -> Option<Vec<u32>> {
    let answer = String::from_utf8(Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout).ok()?;
    answer.trim().strip_prefix("glibc ")?.split('.').map(|number| number.parse().ok()).collect()
}
