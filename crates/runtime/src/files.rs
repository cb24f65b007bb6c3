//! Reading and writing by descriptor, for the standard streams and `FileHandle`; and what `FileManager` asks of paths.

use core::ffi::{c_char, c_int};
use core::{iter, mem::MaybeUninit, ptr::NonNull, slice};

use crate::array::{Array, Prototype};
use crate::text::{Lent, Text};
use crate::{input, output};

fn read(descriptor: c_int, bytes: &mut [u8]) -> usize {
    if descriptor == libc::STDIN_FILENO { input::read(bytes) } else { input::read_some(descriptor, bytes) }
}

fn write(descriptor: c_int, bytes: &[u8]) -> bool {
    if descriptor == libc::STDOUT_FILENO {
        output::write(bytes);
        return true;
    }
    output::write_all(descriptor, bytes)
}

/// # Safety
/// There must be room for `count` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_read(descriptor: c_int, bytes: *mut u8, count: usize) -> usize {
    // SAFETY: as the caller promised.
    if count == 0 { 0 } else { read(descriptor, unsafe { slice::from_raw_parts_mut(bytes, count) }) }
}

/// Reads until it has `limit` bytes or the file ends; or just once, if `stops_early`.
#[unsafe(no_mangle)]
extern "C" fn tcc_read_bytes(descriptor: c_int, limit: usize, stops_early: bool) -> Array<u8> {
    let mut bytes = Array::with_capacity(0);
    let mut chunk = [0; 1 << 16];
    while bytes.len() < limit {
        let wanted = chunk.len().min(limit - bytes.len());
        let count = read(descriptor, &mut chunk[..wanted]);
        bytes.extend_from_slice(&chunk[..count]);
        if count == 0 || stops_early {
            break;
        }
    }
    bytes
}

/// # Safety
/// There must be `count` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_write(descriptor: c_int, bytes: *const u8, count: usize) -> bool {
    // SAFETY: as the caller promised.
    count == 0 || write(descriptor, unsafe { slice::from_raw_parts(bytes, count) })
}

#[unsafe(no_mangle)]
extern "C" fn tcc_write_text(descriptor: c_int, text: Lent<Text>) -> bool {
    write(descriptor, text.as_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn tcc_flush() {
    output::flush();
}

/// The C function is variadic, and a folder is refused here rather than at the first read.
///
/// # Safety
/// The path must end in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_open(path: *const c_char, flags: c_int) -> c_int {
    // SAFETY: as the caller promised; a read of no bytes touches no memory.
    unsafe {
        let descriptor = libc::open(path, flags | libc::O_CLOEXEC, 0o666);
        if descriptor >= 0
            && libc::read(descriptor, core::ptr::null_mut(), 0) < 0
            && *libc::__errno_location() == libc::EISDIR
        {
            libc::close(descriptor);
            return -1;
        }
        descriptor
    }
}

/// The kind and permissions of a file, or -1.
///
/// # Safety
/// The path must end in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_file_mode(path: *const c_char, follows_link: bool) -> c_int {
    let mut status = MaybeUninit::uninit();
    let flags = if follows_link { 0 } else { libc::AT_SYMLINK_NOFOLLOW };
    // SAFETY: as the caller promised; the status is read only once it has been filled.
    unsafe {
        match libc::fstatat(libc::AT_FDCWD, path, status.as_mut_ptr(), flags) {
            0 => status.assume_init().st_mode as c_int,
            _ => -1,
        }
    }
}

/// The names in a folder. If there are none, `errno` is zero unless it could not be read.
///
/// # Safety
/// The path must end in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_folder_entries(path: *const c_char, empty: Prototype<Text>) -> Array<Text> {
    let mut names = empty.with_capacity(0);
    // SAFETY: as the caller promised; an entry is copied before the next is read.
    unsafe {
        let folder = libc::opendir(path);
        if !folder.is_null() {
            *libc::__errno_location() = 0;
            let entries = iter::from_fn(|| NonNull::new(libc::readdir(folder)));
            let all = entries.map(|entry| Text::from_c((&raw const (*entry.as_ptr()).d_name).cast()));
            all.filter(|name| !matches!(&**name, "." | "..")).for_each(|name| names.push(name));
            libc::closedir(folder);
        }
    }
    names
}
