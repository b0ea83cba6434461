fn main() {
    // `include_dir!` cannot tell cargo what it read.
    println!("cargo::rerun-if-changed=../../playground");
}
