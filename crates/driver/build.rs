//! Builds the runtime as one relocatable object, for `link.rs` to embed.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

const TARGET: &str = "x86_64-unknown-linux-gnu";

fn main() {
    println!("cargo::rerun-if-changed=../runtime");
    println!("cargo::rerun-if-changed=../abi");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let archive = build_archive(&out);
    prelink(&archive, &out.join("runtime.o"));
}

fn build_archive(out: &Path) -> PathBuf {
    // `OUT_DIR` is PROFILE/build/PACKAGE/out. Beside the profiles, one build serves them all, and `clippy` too.
    let target_dir = out.ancestors().nth(4).expect("OUT_DIR is inside the target folder").join("embedded-runtime");
    let mut cargo = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"));
    cargo.args(["rustc", "--locked", "--package", "tcc-runtime", "--features", "standalone"]);
    cargo.args(["--crate-type", "staticlib", "--profile", "runtime", "--target", TARGET, "--target-dir"]);
    cargo.arg(&target_dir);
    // The flags and lints of this build are not for the runtime. Programs are not position-independent.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Crelocation-model=static").env_remove("RUSTC_WORKSPACE_WRAPPER");
    run(&mut cargo);
    target_dir.join(TARGET).join("runtime/libtcc_runtime.a")
}

/// Takes from the archive the member with the runtime in it and the arithmetic helpers that it needs, so that linking
/// a program has one small input to read. The linker is the one that Rust itself links with.
fn prelink(archive: &Path, object: &Path) {
    let mut linker = Command::new(env::var_os("RUSTC_LINKER").unwrap_or_else(|| "cc".into()));
    linker.args(["-r", "-nostdlib", "-Wl,--undefined=_start,--strip-debug,--discard-locals,--unique"]);
    run(linker.arg(archive).arg("-o").arg(object));
}

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(status.success(), "{command:?} failed");
}
