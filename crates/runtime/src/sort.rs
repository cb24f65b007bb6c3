//! Sorting that needs no comparison from the program.

/// # Safety
/// `start` points at `count` integers that nothing else is using.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_sort_integers(start: *mut i64, count: usize) {
    // SAFETY: the library passes the elements of a unique array.
    let integers = unsafe { core::slice::from_raw_parts_mut(start, count) };
    // Only the stable sort merges the runs that are there, as when a few elements were added to sorted ones.
    let has_long_runs = integers.windows(2).filter(|pair| pair[0] > pair[1]).nth(count.isqrt() / 4).is_none();
    if has_long_runs { integers.sort() } else { integers.sort_unstable() }
}
