//! Skips most rounds of a loop whose choices repeat.
//!
//! ```swift
//! for n in 1..<limit where n % 3 == 0 || n % 5 == 0 { sum += n }
//! ```
//!
//! Looked at every 15 rounds, each variable is a polynomial. So a copy of the loop runs for a few periods to take
//! samples, the formula gives the variables after the last whole period, and the original loop runs what is left.

use tcc_sil::{BinaryOp, Block, Comparison, Edge, Function, LoopId, Op, Type, Value};

use super::{newton, shapes::Shape};
use crate::{
    loops::{Nest, jump},
    prove::drop_checks_in,
    rewrite::{Copies, Emitter, ssa::Spills},
};

/// Gives a block with the parameters of the loop's header. The loop must be sure to jump back `repeats` times, and that
/// must be enough for the samples.
pub fn skip_periods(
    function: &mut Function,
    nest: &Nest,
    id: LoopId,
    shape: Shape,
    repeats: Value,
    spills: &mut Spills,
) -> Block {
    let (header, span) = (nest.header(id), nest.span(function, id));
    let types = Vec::from_iter(function.blocks[header].params.iter().map(|&param| function.ty(param)));
    let [start, sample] = [(); 2].map(|()| function.add_block(&types));
    let [rounds_left, samples_left] = [(); 2].map(|()| spills.add_variable(function, Type::INT));
    let copy = unchecked_copy(function, nest, id);

    let mut emitter = Emitter::new(function, start, span);
    let histories = Vec::from_iter(types.iter().map(|&ty| History::new(&mut emitter, spills, ty, shape.degree)));
    set(&mut emitter, samples_left, shape.degree as i128 + 1);
    emitter.jump(sample, emitter.function.blocks[start].params.clone());

    emitter.block = copy.block(nest.latch(id));
    let again = jump(emitter.function, emitter.block).clone();
    let is_sampled = count_down(&mut emitter, rounds_left);
    emitter.branch(is_sampled, Edge { target: sample, ..again.clone() }, again);

    emitter.block = sample;
    let variables = emitter.function.blocks[sample].params.clone();
    let rows = Vec::from_iter(histories.iter().zip(&variables).map(|(history, &now)| history.add(&mut emitter, now)));
    set(&mut emitter, rounds_left, shape.period);
    let (has_enough, formula) = (count_down(&mut emitter, samples_left), emitter.function.add_block(&[]));
    emitter.branch(has_enough, formula, Edge { target: copy.block(header), args: variables.into() });

    emitter.block = formula;
    let periods = emitter.binary_with(BinaryOp::UncheckedDivide, repeats, shape.period);
    let binomials = newton::binomials(&mut emitter, periods);
    let last = Vec::from_iter(rows.into_iter().map(|row| newton::extrapolate(&mut emitter, row, &binomials)));
    emitter.jump(header, last);
    start
}

/// A copy of the loop that neither traps nor ends.
fn unchecked_copy(function: &mut Function, nest: &Nest, id: LoopId) -> Copies {
    let (copies, never) = (Copies::within(function, &nest.loops[id].blocks), function.add_block(&[]));
    for &block in &nest.loops[id].blocks {
        drop_checks_in(function, copies.block(block), |_| true);
        copies.divert(function, block, |next| !nest.loops.contains(id, next), &never.into());
    }
    copies
}

/// The variables that hold the earlier samples of one of the loop's own, the oldest first.
struct History(Vec<Value>);

impl History {
    fn new(emitter: &mut Emitter, spills: &mut Spills, ty: Type, length: usize) -> Self {
        let (slots, zero) =
            (Vec::from_iter((0..length).map(|_| spills.add_variable(emitter.function, ty))), emitter.constant(0, ty));
        slots.iter().for_each(|&slot| emitter.initialize(slot, zero));
        Self(slots)
    }

    /// Gives the earlier samples and the new one, and forgets the oldest.
    fn add(&self, emitter: &mut Emitter, sample: Value) -> Vec<Value> {
        let ty = emitter.function.ty(sample);
        let row = Vec::from_iter(self.0.iter().map(|&slot| emitter.emit(Op::Load(slot), ty)).chain([sample]));
        self.0.iter().zip(&row[1..]).for_each(|(&slot, &newer)| emitter.initialize(slot, newer));
        row
    }
}

fn set(emitter: &mut Emitter, counter: Value, number: i128) {
    let number = emitter.constant(number, Type::INT);
    emitter.initialize(counter, number);
}

/// Gives whether the counter has reached zero.
fn count_down(emitter: &mut Emitter, counter: Value) -> Value {
    let left = emitter.emit(Op::Load(counter), Type::INT);
    let left = emitter.binary_with(BinaryOp::UncheckedSubtract, left, 1);
    emitter.initialize(counter, left);
    emitter.compare_with(Comparison::Equal, left, 0)
}
