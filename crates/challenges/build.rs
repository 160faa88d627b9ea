//! Rebuilds the embedded chapters when a file is added to them or removed.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/challenges");
}
