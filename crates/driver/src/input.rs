//! Reading sources.

use std::{
    collections::HashSet,
    fs::{self, File, Metadata},
    io::{self, Read},
    os::{fd::AsFd, unix::fs::MetadataExt},
    path::{Path, PathBuf},
};

use crate::FileError;

/// Stands for standard input or standard output where a path is expected.
pub const STANDARD_STREAM: &str = "-";
pub const MAX_SOURCE_BYTES: u64 = 64 << 20;
pub const MAX_FILES: usize = 10_000;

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
        let read_once = |path: &PathBuf| match Identity::of_source(path) {
            Some(identity) if !seen.insert(identity) => Err(FileError::Repeated(path.clone())),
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

/// The same for all the names of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity {
    device: u64,
    inode: u64,
}

impl Identity {
    pub fn of(metadata: &Metadata) -> Self {
        Self { device: metadata.dev(), inode: metadata.ino() }
    }

    pub fn of_source(path: &Path) -> Option<Self> {
        if path == STANDARD_STREAM { Self::of_stream(io::stdin()) } else { Some(Self::of(&fs::metadata(path).ok()?)) }
    }

    pub fn of_stream(stream: impl AsFd) -> Option<Self> {
        Some(Self::of(&File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?))
    }
}
