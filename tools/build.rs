//! The command has the page's files in it, and so is built again when one is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=../page");
}
