//! What the benchmarks share.

pub mod chart;
pub mod shapes;

use std::{path::PathBuf, process::Command};

use tcc_driver::{Goal, Input, Observer, Options};

/// A path under `benches/`.
pub fn path(relative: &str) -> PathBuf {
    tcc_cases::repository().join("benches").join(relative)
}

/// Compiles in this process.
///
/// # Panics
/// If the program has errors.
pub fn compile(inputs: Vec<Input>, options: &Options, goal: Goal, observer: &mut dyn Observer) -> Vec<u8> {
    let compilation = tcc_driver::on_large_stack(|| tcc_driver::compile(inputs, options, goal, observer));
    let diagnostics = compilation.render_diagnostics(false);
    compilation.product.unwrap_or_else(|stop| panic!("a benchmark does not build: {stop:?}\n{diagnostics}"))
}

/// The release build of the command, which the recipes make first. Benchmarks are built into `deps/` beside it.
pub fn tcc() -> PathBuf {
    let benchmark = std::env::current_exe().expect("a benchmark knows its own path");
    benchmark.ancestors().nth(2).expect("a benchmark is built into deps/").join("tcc")
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
