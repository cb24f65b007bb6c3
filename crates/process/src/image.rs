//! Executables that are in no folder, so that there is never a file to remove.

use std::{
    convert::Infallible,
    env,
    ffi::{CString, OsString},
    fs::File,
    io::{self, Write},
    os::{
        fd::{AsRawFd, FromRawFd},
        unix::{ffi::OsStringExt, process::CommandExt},
    },
    process::Command,
    ptr,
};

/// An executable in memory.
pub struct Image(File);

impl Image {
    pub fn new(executable: &[u8]) -> io::Result<Self> {
        // SAFETY: the name is a C string, and nothing else owns the new descriptor.
        let mut file = unsafe {
            match libc::memfd_create(c"program".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error()),
                descriptor => File::from_raw_fd(descriptor),
            }
        };
        file.write_all(executable)?;
        Ok(Self(file))
    }

    /// Starts it as a child, for as long as `self` lives.
    pub fn command(&self, name: &str) -> Command {
        let mut command = Command::new(format!("/proc/self/fd/{}", self.0.as_raw_fd()));
        command.arg0(name);
        command
    }

    /// Replaces this process with the program. The first argument is its name.
    pub fn execute(&self, arguments: impl Iterator<Item = OsString>) -> io::Result<Infallible> {
        let arguments = c_strings(arguments)?;
        let environment = c_strings(env::vars_os().map(|(name, value)| [name, value].join("=".as_ref())))?;
        let pointers =
            |strings: &[CString]| strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect::<Vec<_>>();
        // SAFETY: both lists end with null and point into strings that outlive the call. The signals that tcc ignores
        // get their default actions back, as the program would inherit the ignoring.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            libc::fexecve(self.0.as_raw_fd(), pointers(&arguments).as_ptr(), pointers(&environment).as_ptr());
        }
        Err(io::Error::last_os_error())
    }
}

fn c_strings(words: impl Iterator<Item = OsString>) -> io::Result<Vec<CString>> {
    words.map(|word| Ok(CString::new(word.into_vec())?)).collect()
}
