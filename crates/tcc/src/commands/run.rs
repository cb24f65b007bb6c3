//! `tcc run`.

use std::{
    convert::Infallible,
    env,
    ffi::{CString, OsString},
    fs::File,
    io::{self, Write},
    os::{
        fd::{AsRawFd, FromRawFd},
        unix::ffi::OsStringExt,
    },
    ptr,
};

use tcc_driver::{Goal, Input, Level};

use super::build::{compile, product_name};
use crate::{arguments::Run, failure::Failure};

/// The program takes this process's place, so its input, status and signals need no passing on.
pub fn run(arguments: &Run) -> Result<(), Failure> {
    let files = &arguments.files.files;
    let options = arguments.code.options_or(Level::None)?;
    let executable = compile(Input::read_all(files)?, &options, Goal::Executable, &arguments.watching)?;
    let words = [product_name(files).into()].into_iter().chain(arguments.arguments.iter().cloned());
    let Err(error) = execute(&executable, words);
    Err(Failure::System(format!("cannot start the program: {}", tcc_driver::reason(&error))))
}

/// Runs an executable from memory, so that there is never a file to remove.
fn execute(executable: &[u8], arguments: impl Iterator<Item = OsString>) -> io::Result<Infallible> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    let mut file = unsafe {
        match libc::memfd_create(c"program".as_ptr(), libc::MFD_CLOEXEC) {
            -1 => return Err(io::Error::last_os_error()),
            descriptor => File::from_raw_fd(descriptor),
        }
    };
    file.write_all(executable)?;
    let arguments = c_strings(arguments)?;
    let environment = c_strings(env::vars_os().map(|(name, value)| [name, value].join("=".as_ref())))?;
    let pointers = |strings: &[CString]| strings.iter().map(|s| s.as_ptr()).chain([ptr::null()]).collect::<Vec<_>>();
    // SAFETY: both lists end with null and point into strings that outlive the call. The signals that tcc ignores
    // get their default actions back, as the program would inherit the ignoring.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
        libc::fexecve(file.as_raw_fd(), pointers(&arguments).as_ptr(), pointers(&environment).as_ptr());
    }
    Err(io::Error::last_os_error())
}

fn c_strings(words: impl Iterator<Item = OsString>) -> io::Result<Vec<CString>> {
    words.map(|word| Ok(CString::new(word.into_vec())?)).collect()
}
