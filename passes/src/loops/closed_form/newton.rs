//! Extrapolates a polynomial from its first values.
//!
//! A polynomial of degree d in k is the sum of its first d + 1 finite differences, each times a binomial coefficient
//! C(k, j), and that holds modulo 2^64 too.

use tcc_sil::{BinaryOp, Type, Value};

use super::shapes::HIGHEST_DEGREE;
use crate::rewrite::Emitter;

/// The inverse of three, modulo 2^64: a multiple of three is divided by multiplying with it.
const THIRD: i128 = 0xAAAA_AAAA_AAAA_AAAB;

/// C(n, 1) to C(n, 4), modulo 2^64. The powers of two are divided out of the factors before they are multiplied.
pub fn binomials(emitter: &mut Emitter, n: Value) -> [Value; HIGHEST_DEGREE] {
    use BinaryOp::{Or, ShiftRight, WrappingMultiply, WrappingSubtract};
    let [less_one, less_two] = [1, 2].map(|amount| emitter.binary_with(WrappingSubtract, n, amount));
    // Of the last four numbers up to n: the two that are odd, half of the one that is 2 modulo 4, a quarter of the last.
    let odd = emitter.binary_with(Or, less_one, 1);
    let lower_odd = emitter.binary_with(WrappingSubtract, odd, 2);
    let half_even = emitter.binary_with(ShiftRight, less_two, 1);
    let half_even = emitter.binary_with(Or, half_even, 1);
    let [half, quarter] = [1, 2].map(|amount| emitter.binary_with(ShiftRight, n, amount));
    let third = emitter.constant(THIRD, Type::INT);
    let mut product =
        |factors: &[Value]| factors[1..].iter().fold(factors[0], |a, &b| emitter.binary(WrappingMultiply, a, b));
    let pairs = product(&[half, odd]);
    [n, pairs, product(&[pairs, less_two, third]), product(&[odd, lower_odd, half_even, quarter, third])]
}

/// Newton's forward formula, for a row of the values at 0, 1, 2... that is one longer than the degree.
pub fn extrapolate(emitter: &mut Emitter, mut row: Vec<Value>, binomials: &[Value]) -> Value {
    let mut total = row[0];
    for &binomial in &binomials[..row.len() - 1] {
        row = row.windows(2).map(|pair| emitter.binary(BinaryOp::WrappingSubtract, pair[1], pair[0])).collect();
        let binomial = emitter.resize(binomial, emitter.function.ty(total));
        let term = emitter.binary(BinaryOp::WrappingMultiply, row[0], binomial);
        total = emitter.binary(BinaryOp::WrappingAdd, total, term);
    }
    total
}
