//! `tcc run`.

use tcc_driver::{Goal, Level};
use tcc_process::Image;

use super::{
    build::{compile, product_name},
    read_program,
};
use crate::{arguments::Run, failure::Failure};

/// The program takes this process's place, so its input, status and signals need no passing on.
pub fn run(arguments: &Run) -> Result<(), Failure> {
    let files = &arguments.files.files;
    let options = arguments.code.options_or(Level::None)?;
    let executable = compile(read_program(files)?, &options, Goal::Executable, &arguments.watching)?;
    let words = [product_name(files).into()].into_iter().chain(arguments.arguments.iter().cloned());
    let Err(error) = Image::new(&executable).and_then(|image| image.execute(words));
    Err(Failure::System(format!("cannot start the program: {}", tcc_driver::reason(&error))))
}
