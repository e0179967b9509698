//! The crate has the page's files in it, and so is built again when one is added or changed.

/// Names the folder of a built npm package, whose scripts and module a release has in it too.
const PACKAGE: &str = "MORRIS_WASM_PACKAGE";

fn main() {
    println!("cargo::rerun-if-changed=app\ncargo::rerun-if-changed=site\ncargo::rerun-if-env-changed={PACKAGE}");
    println!("cargo::rustc-check-cfg=cfg(has_package)");
    if let Ok(folder) = std::env::var(PACKAGE) {
        println!("cargo::rerun-if-changed={folder}\ncargo::rustc-cfg=has_package");
    }
}
