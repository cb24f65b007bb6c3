//! Links the command at a fixed address. Relocating LLVM's tables would otherwise be a large part of every start.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-bins=-no-pie");
}
