//! Sorting that needs no comparison from the program.

/// # Safety
/// `start` points at `count` integers that nothing else is using.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_sort_integers(start: *mut i64, count: usize) {
    // SAFETY: the library passes the elements of a unique array.
    unsafe { core::slice::from_raw_parts_mut(start, count) }.sort_unstable();
}
