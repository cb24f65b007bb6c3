//! How large the stack may be.

use alloc::{ffi::CString, vec::Vec};
use core::{fmt, mem, str};

use crate::{
    process,
    trap::{self, Location, Lossy},
};

const UNITS: [(u8, u32); 3] = [(b'G', 30), (b'M', 20), (b'K', 10)];

/// A number of bytes, which displays in the largest unit that loses little.
pub struct Size(pub usize);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suits = |&&(_, shift): &&(u8, u32)| self.0.trailing_zeros() >= shift || self.0 >> shift >= 100;
        match UNITS.iter().find(suits) {
            Some(&(letter, shift)) => write!(f, "{} {}B", self.0 >> shift, char::from(letter)),
            None => write!(f, "{} bytes", self.0),
        }
    }
}

/// `TCC_STACK_SIZE`, or else the size given at build time if that is not zero, or else a quarter of usable memory.
pub fn stack_size(built_size: usize) -> usize {
    match process::environment_variable(c"TCC_STACK_SIZE") {
        Some(text @ [_, ..]) => parse_size(text).unwrap_or_else(|| {
            let text = Lossy(text);
            trap::fatal(
                format_args!("TCC_STACK_SIZE is '{text}', not a size such as 256K, 8M or 2G"),
                Location::UNKNOWN,
            )
        }),
        _ if built_size != 0 => built_size,
        _ => physical_memory().min(address_space_limit()).min(cgroup_limit().unwrap_or(usize::MAX)) / 4,
    }
}

fn parse_size(text: &[u8]) -> Option<usize> {
    let text = text.trim_ascii();
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let shift = match unit {
        [] => 0,
        [letter] | [letter, b'B' | b'b'] => UNITS.iter().find(|unit| unit.0.eq_ignore_ascii_case(letter))?.1,
        _ => return None,
    };
    str::from_utf8(digits).ok()?.parse::<usize>().ok()?.checked_mul(1 << shift)
}

fn physical_memory() -> usize {
    // SAFETY: the structure may be all zeros, and the call fills it in.
    let info = unsafe {
        let mut info: libc::sysinfo = mem::zeroed();
        libc::sysinfo(&mut info);
        info
    };
    info.totalram as usize * info.mem_unit as usize
}

fn address_space_limit() -> usize {
    let limit_on = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the pointer is to a whole `rlimit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur as usize
    };
    limit_on(libc::RLIMIT_AS).min(limit_on(libc::RLIMIT_DATA))
}

fn cgroup_limit() -> Option<usize> {
    let (mut groups, mut limit) = ([0; 2048], [0; 32]);
    let groups = read_start(b"/proc/self/cgroup".to_vec(), &mut groups)?;
    limit_files(groups).filter_map(|path| parse_size(read_start(path, &mut limit)?)).min()
}

/// The files that hold the memory limits of the process's groups and their ancestors, in either version of cgroups.
fn limit_files(groups: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let hierarchies = groups.split(|&byte| byte == b'\n').filter_map(|line| {
        let mut fields = line.splitn(3, |&byte| byte == b':').skip(1);
        let (root, file): (&[u8], &[u8]) = match fields.next()? {
            b"" => (b"/sys/fs/cgroup", b"/memory.max"),
            b"memory" => (b"/sys/fs/cgroup/memory", b"/memory.limit_in_bytes"),
            _ => return None,
        };
        let group = fields.next()?;
        Some((root, group.strip_suffix(b"/").unwrap_or(group), file))
    });
    hierarchies.flat_map(|(root, group, file)| {
        let ends = (0..=group.len()).filter(|&end| group.get(end).is_none_or(|&byte| byte == b'/'));
        ends.map(move |end| [root, &group[..end], file].concat())
    })
}

fn read_start(path: Vec<u8>, room: &mut [u8]) -> Option<&[u8]> {
    let path = CString::new(path).ok()?;
    // SAFETY: the path is a C string, and the pointer and length are a slice's.
    let length = unsafe {
        let file = libc::open(path.as_ptr(), libc::O_RDONLY);
        if file < 0 {
            return None;
        }
        let length = libc::read(file, room.as_mut_ptr().cast(), room.len());
        libc::close(file);
        length
    };
    room.get(..usize::try_from(length).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_units() {
        let sizes = ["4096", "256k", "8M", "2GB", "1000\n", "max", "", "8X", "99999999999999G"];
        let expected = [Some(4096), Some(256 << 10), Some(8 << 20), Some(2 << 30), Some(1000), None, None, None, None];
        assert_eq!(sizes.map(|text| parse_size(text.as_bytes())), expected);
        assert_eq!(
            [8 << 20, 256 << 10, 6_000_000_000].map(|size| Size(size).to_string()),
            ["8 MB", "256 KB", "5722 MB"]
        );
    }

    #[test]
    fn limits_are_sought_in_every_ancestor() {
        let files: Vec<_> =
            limit_files(b"5:cpu:/x\n4:memory:/\n0::/a/b\n").map(|path| String::from_utf8(path).unwrap()).collect();
        let expected = [
            "/sys/fs/cgroup/memory/memory.limit_in_bytes",
            "/sys/fs/cgroup/memory.max",
            "/sys/fs/cgroup/a/memory.max",
            "/sys/fs/cgroup/a/b/memory.max",
        ];
        assert_eq!(files, expected);
    }
}
