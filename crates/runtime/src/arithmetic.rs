//! Arithmetic that no one instruction does.

/// A `UInt128`, which the library passes as its two words.
#[repr(C)]
struct Wide {
    low: u64,
    high: u64,
}

/// The divisor is not zero.
#[unsafe(no_mangle)]
extern "C" fn tcc_divide_wide(dividend: Wide, divisor: Wide) -> Wide {
    let [dividend, divisor] = [dividend, divisor].map(|Wide { low, high }| u128::from(high) << 64 | u128::from(low));
    let quotient = dividend.checked_div(divisor).unwrap_or_default();
    Wide { low: quotient as u64, high: (quotient >> 64) as u64 }
}
