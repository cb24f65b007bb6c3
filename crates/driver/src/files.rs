//! Reading sources and writing products, without ever leaving half a file or harming an input.

use std::{
    collections::HashSet,
    fs::{self, File, Metadata, Permissions},
    io::{self, Read, Write},
    os::{
        fd::AsFd,
        unix::fs::{MetadataExt, PermissionsExt},
    },
    path::{Path, PathBuf},
    sync::atomic::{AtomicI32, Ordering},
};

/// Stands for standard input or standard output where a path is expected.
const STANDARD_STREAM: &str = "-";
const MAX_SOURCE_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 10_000;

/// A file that the caller named cannot serve.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read '{path}': {}", reason(.cause))]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write '{path}': {}", reason(.cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error("'{0}' is over the limit of {limit} MB for a source file", limit = MAX_SOURCE_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("there are more than {MAX_FILES} source files")]
    TooMany,
    #[error("'{0}' is given more than once")]
    Repeated(PathBuf),
    #[error("the output '{0}' would overwrite a source file; name another with -o")]
    OverwritesInput(PathBuf),
    #[error("the output '{0}' is a folder; name a file with -o")]
    OutputIsFolder(PathBuf),
    #[error("cannot write '{0}': its folder does not exist")]
    NoFolder(PathBuf),
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// A source file as it was stored, not yet known to be text.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Self>, FileError> {
        if paths.len() > MAX_FILES {
            return Err(FileError::TooMany);
        }
        let mut seen = HashSet::new();
        let read_once = |path: &PathBuf| match fs::metadata(path) {
            Ok(metadata) if !seen.insert(identity(&metadata)) => Err(FileError::Repeated(path.clone())),
            _ => Self::read(path),
        };
        paths.iter().map(read_once).collect()
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let failed = |cause| FileError::Read { path: path.to_owned(), cause };
        let (name, source): (_, Box<dyn Read>) = if path == STANDARD_STREAM {
            ("<stdin>".to_owned(), Box::new(io::stdin()))
        } else {
            (path.display().to_string(), Box::new(File::open(path).map_err(failed)?))
        };
        let mut bytes = Vec::new();
        if source.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > MAX_SOURCE_BYTES {
            return Err(FileError::TooLarge(path.to_owned()));
        }
        Ok(Self { name, bytes })
    }
}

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
        let Ok(existing) = fs::metadata(path) else {
            let is_placed = folder_of(path).is_dir() && !path.as_os_str().as_encoded_bytes().ends_with(b"/");
            return if is_placed { Ok(Self::File(path.to_owned())) } else { Err(FileError::NoFolder(path.to_owned())) };
        };
        let is_same = |other: io::Result<Metadata>| other.is_ok_and(|other| identity(&other) == identity(&existing));
        if existing.is_dir() {
            Err(FileError::OutputIsFolder(path.to_owned()))
        } else if !existing.is_file() {
            Ok(Self::Stream(path.to_owned()))
        } else if inputs.iter().any(|input| is_same(fs::metadata(input))) {
            Err(FileError::OverwritesInput(path.to_owned()))
        } else if path.is_symlink() && is_same(stdout_metadata()) {
            // `/dev/stdout`, redirected to a file.
            Ok(Self::Stdout)
        } else {
            // Through a link, it is the target that is replaced.
            let target = if path.is_symlink() { path.canonicalize().ok() } else { None };
            Ok(Self::File(target.unwrap_or_else(|| path.to_owned())))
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

fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

fn stdout_metadata() -> io::Result<Metadata> {
    File::from(io::stdout().as_fd().try_clone_to_owned()?).metadata()
}
