//! The parts of sorting that need no comparison from the program.

use alloc::vec;

/// # Safety
/// `start` points at `count` integers that nothing else is using.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_sort_integers(start: *mut i64, count: usize) {
    // SAFETY: the library passes the elements of a unique array.
    sort(unsafe { core::slice::from_raw_parts_mut(start, count) });
}

/// How many times the order may fall for the integers to count as nearly sorted.
const FEW_FALLS: usize = 8;
/// Up to this many integers are each put in their place by moving the others along.
const FEW_STRAYS: usize = 8;

fn sort(integers: &mut [i64]) {
    if integers.len() < 64 {
        return integers.sort_unstable();
    }
    let run_ends = || integers.windows(2).zip(1..).filter(|(pair, _)| pair[0] > pair[1]).map(|(_, end)| end);
    let mut ends = [integers.len(); FEW_FALLS + 1];
    ends.iter_mut().zip(run_ends()).for_each(|(slot, end)| *slot = end);
    if ends[FEW_FALLS] == integers.len() {
        // Only the stable sort merges the runs that are there.
        if !ends.windows(2).all(|pair| place_strays(&mut integers[..pair[1]], pair[0])) {
            integers.sort();
        }
    } else if let Some((least, span)) = narrow_range(integers) {
        sort_by_counting(integers, least, span);
    } else if run_ends().nth(integers.len().isqrt() / 4).is_none() {
        integers.sort();
    } else {
        integers.sort_unstable();
    }
}

/// Merges two runs if only a few integers of either are out of place, as when one was added to sorted ones or changed.
fn place_strays(integers: &mut [i64], middle: usize) -> bool {
    let (left, right) = integers.split_at(middle);
    let (Some(&last), Some(&first)) = (left.last(), right.first()) else { return true };
    let (start, end) = (left.partition_point(|&it| it <= first), middle + right.partition_point(|&it| it < last));
    if end - middle <= FEW_STRAYS {
        for stray in middle..end {
            let place = integers[..stray].partition_point(|&it| it <= integers[stray]);
            integers[place..=stray].rotate_right(1);
        }
    } else if middle - start <= FEW_STRAYS {
        for stray in (start..middle).rev() {
            let passed = integers[stray + 1..].partition_point(|&it| it < integers[stray]);
            integers[stray..=stray + passed].rotate_left(1);
        }
    } else {
        return false;
    }
    true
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
