//! Links object files with the C library, in this process and in memory.
//!
//! libwild is generic over its file system, so all of it is compiled here. That is slow, which is why this is a crate
//! of its own that depends on no other part of tcc.

use std::{
    borrow::Cow,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use libwild::{FileSystem, FileType, InputFileData, Linker, OsFileSystem, OutputFileData, OutputOptions};

const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";
const LIBRARY_FOLDERS: [&str; 5] =
    ["/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu", "/lib64", "/usr/lib64", "/usr/lib"];

/// The bytes of an executable. One of the objects must define `_start`.
pub fn link(objects: Vec<Cow<'static, [u8]>>) -> io::Result<Vec<u8>> {
    let inputs: Vec<_> = objects.into_iter().enumerate().map(|(index, bytes)| (format!("{index}.o"), bytes)).collect();
    let libraries = library_folder()?;

    let mut arguments = vec!["wild", "-m", "elf_x86_64", "-o", "program", "--gc-sections", "--eh-frame-hdr"];
    arguments.extend(["-z", "noexecstack", "--dynamic-linker", LOADER]);
    arguments.extend(inputs.iter().map(|(name, _)| name.as_str()));
    let (libc, libm) = (format!("{libraries}/libc.so.6"), format!("{libraries}/libm.so.6"));
    arguments.extend([&libc, "--as-needed", &libm]);
    let mut parsed = libwild::Args::new(|| arguments.iter()).map_err(failure)?;
    parsed.parse(|| arguments.iter()).map_err(failure)?;

    let output = Arc::new(Mutex::new(Vec::new()));
    let inputs = inputs.into_iter().map(|(name, bytes)| (name.into(), Arc::new(bytes))).collect();
    let files = Memory { inputs, output: Arc::clone(&output) };
    // A link this small is over before more threads could help.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(io::Error::other)?;
    pool.install(|| Linker::with_file_system(files).run(&parsed).map(drop)).map_err(failure)?;
    Ok(std::mem::take(&mut output.lock().unwrap_or_else(PoisonError::into_inner)))
}

fn failure(error: libwild::error::Error) -> io::Error {
    io::Error::other(error.to_string())
}

fn library_folder() -> io::Result<&'static str> {
    let has_libc = |folder: &&str| fs::exists(Path::new(folder).join("libc.so.6")).unwrap_or(false);
    let missing = || io::Error::new(io::ErrorKind::NotFound, format!("no libc.so.6 in {}", LIBRARY_FOLDERS.join(", ")));
    LIBRARY_FOLDERS.into_iter().find(has_libc).ok_or_else(missing)
}

/// The linker's view of files: the objects and the output are in memory, and nothing on disk is changed.
struct Memory {
    inputs: Vec<(PathBuf, Arc<Cow<'static, [u8]>>)>,
    output: Arc<Mutex<Vec<u8>>>,
}

#[derive(Debug)]
enum Input {
    Object(Arc<Cow<'static, [u8]>>),
    Library(<OsFileSystem as FileSystem>::Input),
}

struct Output {
    bytes: Vec<u8>,
    destination: Arc<Mutex<Vec<u8>>>,
}

impl Memory {
    fn object(&self, path: &Path) -> Option<&Arc<Cow<'static, [u8]>>> {
        self.inputs.iter().find(|(name, _)| name == path).map(|(_, bytes)| bytes)
    }
}

impl FileSystem for Memory {
    type Input = Input;
    type Output = Output;

    fn open_input(&self, path: &Path, prepopulate: bool) -> libwild::error::Result<(Input, Option<Arc<File>>)> {
        match self.object(path) {
            Some(bytes) => Ok((Input::Object(Arc::clone(bytes)), None)),
            None => OsFileSystem.open_input(path, prepopulate).map(|(input, file)| (Input::Library(input), file)),
        }
    }

    fn file_type(&self, path: &Path) -> libwild::error::Result<FileType> {
        if self.object(path).is_some() { Ok(FileType::File) } else { OsFileSystem.file_type(path) }
    }

    fn canonicalize(&self, path: &Path) -> libwild::error::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn remove_file(&self, _: &Path) -> libwild::error::Result {
        Ok(())
    }

    fn rename_file(&self, _: &Path, _: &Path) -> libwild::error::Result {
        Ok(())
    }

    fn create_output(&self, _: Arc<Path>, options: OutputOptions) -> libwild::error::Result<Output> {
        Ok(Output { bytes: vec![0; options.size as usize], destination: Arc::clone(&self.output) })
    }

    fn write_auxiliary(&self, _: &Path, _: &[u8]) -> libwild::error::Result {
        Ok(())
    }
}

impl InputFileData for Input {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Object(bytes) => bytes,
            Self::Library(file) => file.bytes(),
        }
    }
}

impl OutputFileData for Output {
    fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    fn finish(self) -> libwild::error::Result {
        *self.destination.lock().unwrap_or_else(PoisonError::into_inner) = self.bytes;
        Ok(())
    }
}
