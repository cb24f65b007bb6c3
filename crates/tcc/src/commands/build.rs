//! `tcc build` and `tcc check`.

use std::path::{Path, PathBuf};

use tcc_driver::{Goal, Input, Level, Options, Output};

use super::{conclude, watch::Watcher};
use crate::{
    arguments::{Build, Files, Watching},
    failure::Failure,
};

pub fn build(arguments: &Build) -> Result<(), Failure> {
    let files = &arguments.files.files;
    let goal = arguments.product.goal();
    let options = arguments.code.options_or(Level::None)?;
    let inputs = Input::read_all(files)?;
    let output = match (&arguments.output, goal) {
        (Some(path), _) => Output::new(path, files)?,
        (None, Goal::Executable) => Output::new(&product_name(files), files)?,
        (None, Goal::Object) => Output::new(&product_name(files).with_added_extension("o"), files)?,
        (None, Goal::Dump(_) | Goal::Check) => Output::Stdout,
    };
    let product = compile(inputs, &options, goal, &arguments.watching)?;
    Ok(if goal == Goal::Executable { output.write_executable(&product) } else { output.write(&product) }?)
}

pub fn check(arguments: &Files) -> Result<(), Failure> {
    compile(Input::read_all(&arguments.files)?, &Options::new(Level::None), Goal::Check, &Watching::default()).map(drop)
}

pub fn check_library() -> Result<(), Failure> {
    conclude(&mut tcc_driver::check_library()).map(drop)
}

pub fn compile(inputs: Vec<Input>, options: &Options, goal: Goal, watching: &Watching) -> Result<Vec<u8>, Failure> {
    let mut watcher = Watcher::new(watching, options)?;
    let mut compilation = tcc_driver::compile(inputs, options, goal, &mut watcher);
    watcher.finish();
    conclude(&mut compilation)
}

/// As swiftc names it: after the only source file, or else `main`.
pub fn product_name(files: &[PathBuf]) -> PathBuf {
    match files {
        [file] if file != Path::new("-") => file.file_stem().map_or_else(|| "main".into(), PathBuf::from),
        _ => "main".into(),
    }
}
