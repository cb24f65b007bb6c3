//! Goes back to the branch for a while when its outcomes turn out to repeat.
//!
//! ```swift
//! if a[i] < b[j] { i += 1 } else { j += 1 }
//! ```
//!
//! With selections, each round waits for the last to learn what to load. That beats a wrong guess in every other round,
//! but takes three times as long as a right one in each. Only the data can tell which it will be.

use tcc_diagnostics::Span;
use tcc_sil::{BinaryOp, Block, Comparison, Function, Op, Type, Value};

use crate::rewrite::{Emitter, ssa::Spills};

/// Outcomes repeat if each of the last 32 is the same as that this many before, so every divisor is covered.
const PERIOD: i128 = 12;
/// A history with no such repetition in any part.
const IRREGULAR: i128 = 0x9e37_79b9_7f4a_7c15;
/// How many rounds then take the branch, before the outcomes are watched anew.
const BRANCHING_ROUNDS: i128 = 2000;

/// The variables of one choice. They last as long as the function runs.
#[derive(Clone, Copy)]
pub struct Rhythm {
    /// A bit for each recent outcome.
    history: Value,
    rounds_left: Value,
}

impl Rhythm {
    pub fn new(function: &mut Function, spills: &mut Spills) -> Self {
        let [history, rounds_left] = [Type::WORD, Type::INT].map(|ty| spills.add_variable(function, ty));
        let mut emitter = Emitter::new(function, Block::ENTRY, Span::NONE);
        let start = emitter.constant(IRREGULAR, Type::WORD);
        emitter.initialize(history, start);
        Self { history, rounds_left }
    }

    /// Leaves for the branch while it has rounds left, and otherwise notes the outcome.
    pub fn watch(self, emitter: &mut Emitter, condition: Value, branch: Block) {
        let [watching, repeating] = [(); 2].map(|()| emitter.function.add_block(&[]));
        let left = emitter.emit(Op::Load(self.rounds_left), Type::INT);
        let left = emitter.binary_with(BinaryOp::WrappingSubtract, left, 1);
        emitter.initialize(self.rounds_left, left);
        // The code is laid out for the branch, as selections leave the processor time to spare.
        let has_some = emitter.compare_with(Comparison::Greater, left, 0);
        emitter.expect(has_some, watching);
        emitter.jump(branch, []);

        emitter.block = repeating;
        for (variable, number, ty) in
            [(self.history, IRREGULAR, Type::WORD), (self.rounds_left, BRANCHING_ROUNDS, Type::INT)]
        {
            let value = emitter.constant(number, ty);
            emitter.initialize(variable, value);
        }
        emitter.jump(branch, []);

        emitter.block = watching;
        let earlier = emitter.emit(Op::Load(self.history), Type::WORD);
        let (earlier, outcome) =
            (emitter.binary_with(BinaryOp::ShiftLeft, earlier, 1), emitter.resize(condition, Type::WORD));
        let history = emitter.binary(BinaryOp::Or, earlier, outcome);
        emitter.initialize(self.history, history);
        let before = emitter.binary_with(BinaryOp::ShiftRight, history, PERIOD);
        let changes = emitter.binary(BinaryOp::Xor, history, before);
        let recent = emitter.binary_with(BinaryOp::And, changes, u32::MAX.into());
        let is_irregular = emitter.compare_with(Comparison::NotEqual, recent, 0);
        emitter.expect(is_irregular, repeating);
    }
}
