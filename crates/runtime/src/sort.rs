//! The parts of sorting that need no comparison from the program.

use alloc::vec;

/// # Safety
/// `start` points at `count` integers that nothing else is using.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_sort_integers(start: *mut i64, count: usize) {
    // SAFETY: the library passes the elements of a unique array.
    sort(unsafe { core::slice::from_raw_parts_mut(start, count) });
}

fn sort(integers: &mut [i64]) {
    // Only the stable sort merges the runs that are there, as when a few elements were added to sorted ones.
    let has_at_most_runs = |most: usize| integers.windows(2).filter(|pair| pair[0] > pair[1]).nth(most - 1).is_none();
    if integers.len() < 64 {
        integers.sort_unstable();
    } else if has_at_most_runs(8) {
        integers.sort();
    } else if let Some((least, span)) = narrow_range(integers) {
        sort_by_counting(integers, least, span);
    } else if has_at_most_runs(integers.len().isqrt() / 4) {
        integers.sort();
    } else {
        integers.sort_unstable();
    }
}

/// The least value and how many lie from it to the greatest, if a count for each takes no more room than merging.
fn narrow_range(integers: &[i64]) -> Option<(i64, usize)> {
    let most = u64::from(u32::try_from(integers.len()).ok()?);
    let (least, greatest) = integers.iter().try_fold((i64::MAX, i64::MIN), |(least, greatest), &integer| {
        let (least, greatest) = (least.min(integer), greatest.max(integer));
        (greatest.abs_diff(least) < most).then_some((least, greatest))
    })?;
    Some((least, greatest.abs_diff(least) as usize + 1))
}

fn sort_by_counting(integers: &mut [i64], least: i64, span: usize) {
    /// So many copies are written whatever the count, to spare a branch that cannot be predicted.
    const EAGER: usize = 4;

    let mut counts = vec![0_u32; span];
    for integer in &*integers {
        counts[integer.abs_diff(least) as usize] += 1;
    }
    let mut rest = integers;
    for (offset, count) in counts.into_iter().map(|count| count as usize).enumerate() {
        let value = least + offset as i64;
        match rest.first_chunk_mut::<EAGER>() {
            Some(first) if count <= EAGER => first.fill(value),
            _ => rest[..count].fill(value),
        }
        rest = &mut rest[count..];
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_has_period(bits: u64) -> bool {
    (1..=16).any(|period| ((bits ^ (bits >> period)) << 16).count_ones() <= 6)
}
