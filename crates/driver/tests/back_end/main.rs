//! Runs programs that are written in lowered SIL, to reach what Swift programs seldom or never do.

mod layouts;
mod memory_checks;

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Output},
    sync::{Mutex, PoisonError},
};

use tcc_diagnostics::{Origin, Sources};
use tcc_irgen::{Optimization, Options};

/// With memory checked, in a small stack.
fn run_at_each_level(text: &str) -> [Output; 2] {
    // A process that starts while another thread is writing an executable keeps that file busy.
    static TURN: Mutex<()> = Mutex::new(());
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, "test.sil", text.to_owned());
    let module = tcc_sil::parse(text, file).unwrap();
    [Optimization::None, Optimization::Speed].map(|optimization| {
        let options = Options { optimization, check_memory: true, stack_size: Some(256 << 10), ..Options::default() };
        let executable = tcc_driver::link(tcc_irgen::compile(&module, &sources, &options).unwrap().files).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("program");
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        fs::write(&path, executable).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        Command::new(&path).output().unwrap()
    })
}
