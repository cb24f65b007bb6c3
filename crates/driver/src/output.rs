//! Writing products, without ever leaving half a file or harming a source.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    sync::atomic::{AtomicI32, Ordering},
};

use crate::{
    FileError,
    input::{Identity, STANDARD_STREAM},
};

/// Where a product goes. It is chosen before compiling, so that a wrong path costs no time.
#[derive(Debug)]
pub enum Output {
    Stdout,
    /// A device or a pipe, which is written to and never replaced.
    Stream(PathBuf),
    /// A regular file, which changes in one step or not at all.
    File(PathBuf),
}

impl Output {
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, FileError> {
        if path == STANDARD_STREAM {
            return Ok(Self::Stdout);
        }
        let existing = match fs::metadata(path) {
            Ok(existing) => existing,
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                let target = link_target(path);
                let is_placed = folder_of(&target).is_dir() && !target.as_os_str().as_encoded_bytes().ends_with(b"/");
                return if is_placed { Ok(Self::File(target)) } else { Err(FileError::NoFolder(target)) };
            }
            Err(cause) => return Err(FileError::Write { path: path.to_owned(), cause }),
        };
        let identity = Some(Identity::of(&existing));
        if existing.is_dir() {
            Err(FileError::OutputIsFolder(path.to_owned()))
        } else if !existing.is_file() {
            Ok(Self::Stream(path.to_owned()))
        } else if is_swift(path) || inputs.iter().any(|input| Identity::of_source(input) == identity) {
            Err(FileError::OverwritesSource(path.to_owned()))
        } else if path.is_symlink() && Identity::of_stream(io::stdout()) == identity {
            // `/dev/stdout`, redirected to a file.
            Ok(Self::Stdout)
        } else {
            Ok(Self::File(link_target(path)))
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.write_with_mode(bytes, 0o666)
    }

    pub fn write_executable(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.write_with_mode(bytes, 0o777)
    }

    fn write_with_mode(&self, bytes: &[u8], mode: u32) -> Result<(), FileError> {
        let send = |stream: &mut dyn Write| stream.write_all(bytes).and_then(|()| stream.flush());
        let (path, result) = match self {
            Self::Stdout => (Path::new("standard output"), send(&mut io::stdout())),
            Self::Stream(path) => (&**path, File::options().write(true).open(path).and_then(|mut to| send(&mut to))),
            Self::File(path) => (&**path, replace(path, bytes, mode)),
        };
        match result {
            // A reader such as `head` that has seen enough is no failure.
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(FileError::Write { path: path.to_owned(), cause })
            }
            _ => Ok(()),
        }
    }
}

fn replace(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    without_interruption(|| {
        let mut builder = tempfile::Builder::new();
        let mut draft =
            builder.prefix(".tcc-").permissions(Permissions::from_mode(mode)).tempfile_in(folder_of(path))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    })
}

/// Holds back Ctrl-C and its kin until `work` has renamed or removed its temporary file.
fn without_interruption<T>(work: impl FnOnce() -> T) -> T {
    static HELD: AtomicI32 = AtomicI32::new(0);
    extern "C" fn hold(signal: libc::c_int) {
        HELD.store(signal, Ordering::Relaxed);
    }
    // SAFETY: the only new handler, `hold`, does nothing but an atomic store.
    let install = |signal, handler| (signal, unsafe { libc::signal(signal, handler) });
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
    let before = signals.map(|signal| install(signal, hold as *const () as libc::sighandler_t));
    let result = work();
    for (signal, handler) in before {
        install(signal, handler);
    }
    if let signal @ 1.. = HELD.swap(0, Ordering::Relaxed) {
        // SAFETY: raising a signal has no preconditions.
        unsafe { libc::raise(signal) };
    }
    result
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of symbolic links ends, whether or not a file is there yet. The system has found no loop in it.
fn link_target(path: &Path) -> PathBuf {
    fs::read_link(path).map_or_else(|_| path.to_owned(), |next| link_target(&folder_of(path).join(next)))
}

/// `tcc build -o main.swift shapes.swift` is a slip, though `main.swift` is no input.
fn is_swift(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "swift")
}
