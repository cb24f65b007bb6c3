//! Room for the stages to recurse over deep trees.

/// Only the pages that are touched cost memory. The parser's limits on nesting keep every stage within it.
const STACK_BYTES: u64 = 1 << 30;

/// Runs `work` on a stack deep enough for any program that the parser accepts. It stays on this thread, where
/// allocation is cheapest and signals can be held back.
pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    let mut address_space = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to a local that outlives the call, and `sysconf` has no preconditions.
    let memory = unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &raw mut address_space);
        (libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE)).cast_unsigned()
    };
    // The kernel refuses a mapping that the machine could never fill.
    stacker::grow(STACK_BYTES.min(address_space.rlim_cur / 4).min(memory / 2) as usize, work)
}
