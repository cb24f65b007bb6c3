//! Function names, from the executable's own symbol table. It is read only to report a crash.

use core::{
    ffi::{CStr, c_char},
    ptr, slice,
};

use libc::{Elf64_Ehdr, Elf64_Shdr, Elf64_Sym};

const SYMBOL_TABLE: u32 = 2;
const FUNCTION: u8 = 2;
const TYPE_MASK: u8 = 0xF;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Function {
    pub start: usize,
    pub name: &'static [u8],
}

pub struct Symbols {
    entries: &'static [Elf64_Sym],
    names: *const c_char,
}

impl Symbols {
    /// None if the executable is stripped, or cannot be read.
    pub fn load() -> Option<Self> {
        // SAFETY: the kernel gives the path that it ran as a C string.
        let started_as = unsafe { CStr::from_ptr(libc::getauxval(libc::AT_EXECFN) as *const c_char) };
        let file = map_file(c"/proc/self/exe").or_else(|| map_file(started_as))?;
        // SAFETY: the file is the running executable, so it is well-formed ELF.
        unsafe {
            let header = &*file.cast::<Elf64_Ehdr>();
            let sections: &[Elf64_Shdr] =
                slice::from_raw_parts(file.add(header.e_shoff as usize).cast(), header.e_shnum.into());
            let table = sections.iter().find(|section| section.sh_type == SYMBOL_TABLE)?;
            let count = table.sh_size as usize / size_of::<Elf64_Sym>();
            Some(Self {
                entries: slice::from_raw_parts(file.add(table.sh_offset as usize).cast(), count),
                names: file.add(sections.get(table.sh_link as usize)?.sh_offset as usize).cast(),
            })
        }
    }

    fn functions(&self) -> impl Iterator<Item = &Elf64_Sym> {
        self.entries.iter().filter(|entry| entry.st_info & TYPE_MASK == FUNCTION && entry.st_size > 0)
    }

    /// From the start of the first function to the end of the last.
    pub fn code(&self) -> core::ops::Range<usize> {
        let start = self.functions().map(|entry| entry.st_value).min().unwrap_or(0);
        let end = self.functions().map(|entry| entry.st_value + entry.st_size).max().unwrap_or(0);
        start as usize..end as usize
    }

    pub fn function_at(&self, address: usize) -> Option<Function> {
        let entry = self.functions().find(|entry| (address as u64).wrapping_sub(entry.st_value) < entry.st_size)?;
        // SAFETY: a symbol's name is a C string in the table that its section links to.
        let name = unsafe { CStr::from_ptr(self.names.add(entry.st_name as usize)) }.to_bytes();
        Some(Function { start: entry.st_value as usize, name })
    }
}

fn map_file(path: &CStr) -> Option<*const u8> {
    // SAFETY: the path is a C string, and a new read-only mapping disturbs nothing. A bad descriptor fails each call.
    let start = unsafe {
        let file = libc::open(path.as_ptr(), libc::O_RDONLY);
        let length = usize::try_from(libc::lseek(file, 0, libc::SEEK_END)).ok()?;
        libc::mmap(ptr::null_mut(), length, libc::PROT_READ, libc::MAP_PRIVATE, file, 0)
    };
    (start != libc::MAP_FAILED).then_some(start.cast_const().cast())
}
