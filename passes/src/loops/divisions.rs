//! `reduce-divisions`: multiplies in place of dividing, where LLVM does not.
//!
//! ```swift
//! for x in xs { buckets[x % size] += 1 }    // one division before the loop, for the reciprocal of `size`
//! if n % 3 == 0 { ... }                     // one multiplication, and no quotient
//! ```
//!
//! Both give just what the division would, for every dividend. A divisor below two is left to the division itself, which
//! then traps if it should. After Barrett, and Granlund and Montgomery, "Division by invariant integers using
//! multiplication".

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tcc_diagnostics::Span;
use tcc_sil::{
    BinaryOp, Block, Comparison, Function, Inst, LoopId, Module, Op, Terminator, Type, UnaryOp, Value, use_counts,
};

use super::{Nest, transform};
use crate::{
    Context,
    rewrite::{
        Emitter,
        integers::{self, Arithmetic},
    },
};

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |_, _, function, nest, context| {
        let (tests, divisions) = (find_tests(function, nest), find_divisions(function, nest));
        let mut reciprocals = FxHashMap::default();
        for &key @ (id, divisor, ty) in divisions.values() {
            let mut emitter = Emitter::new(function, nest.preheader(id), Span::NONE);
            reciprocals.entry(key).or_insert_with(|| Reciprocal::new(&mut emitter, divisor, ty));
        }
        for &block in nest.cfg.order() {
            let is_wanted = |inst: &Inst| tests.contains_key(&inst.result) || divisions.contains_key(&inst.result);
            while let Some(index) = function.blocks[block].insts.iter().rposition(is_wanted) {
                let rest = function.split_block(block, index + 1);
                let inst = function.blocks[block].insts.pop().expect("it was just found");
                function.blocks[rest].params.push(inst.result);
                if let Some(key) = divisions.get(&inst.result) {
                    context.applied(function, inst.span, || {
                        "the divisor is the same in every round, so this multiplies by its reciprocal".into()
                    });
                    reciprocals[key].divide(&mut Emitter::new(function, block, inst.span), inst, rest);
                } else {
                    tests[&inst.result].write(&mut Emitter::new(function, block, inst.span), rest);
                }
            }
        }
        !tests.is_empty() || !divisions.is_empty()
    });
}

/// The divisions by a variable, each with the outermost loop in which that does not change, and its type.
fn find_divisions(function: &Function, nest: &Nest) -> IndexMap<Value, (LoopId, Value, Type), FxBuildHasher> {
    let is_likely = |condition| matches!(nest.op(function, condition), Some(Op::Unary(UnaryOp::Likely, _)));
    let is_rare = |block: Block| {
        nest.cfg.predecessors(block).iter().all(|&from| {
            matches!(&function.blocks[from].terminator, Terminator::Branch { condition, otherwise, .. }
                if otherwise.target == block && is_likely(*condition))
        })
    };
    let mut divisions = IndexMap::default();
    for &block in nest.cfg.order().iter().filter(|&&block| nest.loops.innermost(block).is_some() && !is_rare(block)) {
        for inst in &function.blocks[block].insts {
            if let Op::Binary(op, _, divisor) = inst.op
                && integers::is_integer(function.ty(divisor))
                && integers::exact(op).is_some_and(Arithmetic::divides)
                && let divisor = nest.unconverted(function, divisor)
                && nest.number(function, divisor).is_none()
                && let Some(id) = nest.loops.around(block).take_while(|&id| nest.is_invariant(id, divisor)).last()
            {
                divisions.insert(inst.result, (id, divisor, function.ty(inst.result)));
            }
        }
    }
    divisions
}

/// All in 64 bits, with the sign of the division.
struct Reciprocal {
    divisor: Value,
    /// `(2^64 - 1) / divisor`
    inverse: Value,
    is_usable: Value,
}

impl Reciprocal {
    fn new(emitter: &mut Emitter, divisor: Value, ty: Type) -> Self {
        let wide = if integers::unsigned(ty) == ty { Type::WORD } else { Type::INT };
        let divisor = emitter.resize(divisor, ty);
        let divisor = emitter.resize(divisor, wide);
        let two = emitter.constant(2, wide);
        let is_usable = emitter.compare(Comparison::GreaterOrEqual, divisor, two);
        let safe = emitter.select(is_usable, divisor, two);
        let (all_ones, safe) = (emitter.constant(-1, Type::WORD), emitter.resize(safe, Type::WORD));
        let inverse = emitter.binary(BinaryOp::UncheckedDivide, all_ones, safe);
        Self { divisor, inverse: emitter.resize(inverse, wide), is_usable }
    }

    /// The estimate of the quotient is right or one too small, whatever the dividend's sign.
    fn divide(&self, emitter: &mut Emitter, division: Inst, rest: Block) {
        let Op::Binary(op, dividend, _) = division.op else { unreachable!("a division has two operands") };
        let (ty, wide) = (emitter.function.ty(dividend), emitter.function.ty(self.divisor));
        let slow = emitter.function.add_block(&[]);
        emitter.expect(self.is_usable, slow);
        let dividend = emitter.resize(dividend, wide);
        let quotient = emitter.binary(BinaryOp::MultiplyHigh, dividend, self.inverse);
        let product = emitter.binary(BinaryOp::WrappingMultiply, quotient, self.divisor);
        let remainder = emitter.binary(BinaryOp::WrappingSubtract, dividend, product);
        let (is_negative, one) = (emitter.compare_with(Comparison::Less, dividend, 0), emitter.constant(1, wide));
        let too_much = emitter.select(is_negative, one, self.divisor);
        let is_short = emitter.compare(Comparison::GreaterOrEqual, remainder, too_much);
        let (estimate, mended) = match integers::exact(op) {
            Some(Arithmetic::Divide) => (quotient, emitter.binary(BinaryOp::WrappingAdd, quotient, one)),
            _ => (remainder, emitter.binary(BinaryOp::WrappingSubtract, remainder, self.divisor)),
        };
        let result = emitter.select(is_short, mended, estimate);
        let result = emitter.resize(result, ty);
        emitter.jump(rest, [result]);

        emitter.block = slow;
        let result = emitter.emit(division.op, ty);
        emitter.jump(rest, [result]);
    }
}

/// A comparison of `dividend % divisor` with zero.
struct Divisibility {
    dividend: Value,
    divisor: u64,
    comparison: Comparison,
}

/// Those of remainders that have no other use.
fn find_tests(function: &Function, nest: &Nest) -> FxHashMap<Value, Divisibility> {
    let mut tests = Vec::new();
    let mut tested = SecondaryMap::<Value, u32>::new();
    for inst in function.insts() {
        if let Op::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), left, zero) = inst.op
            && let Some(&Op::Binary(BinaryOp::UncheckedRemainder, dividend, divisor)) =
                nest.op(function, nest.unconverted(function, left))
            && integers::width(function.ty(left)) >= integers::width(function.ty(dividend))
            && nest.number(function, zero) == Some(0)
            && let Some(divisor) = nest.number(function, divisor).and_then(|number| u64::try_from(number).ok())
            && divisor.count_ones() > 1
        {
            tested[left] += 1;
            tests.push((inst.result, left, Divisibility { dividend, divisor, comparison }));
        }
    }
    let uses = use_counts(function, &nest.cfg);
    tests
        .into_iter()
        .filter(|&(_, left, _)| tested[left] == uses[left])
        .map(|(result, _, test)| (result, test))
        .collect()
}

impl Divisibility {
    /// Multiplying by the inverse of the divisor's odd part takes just its multiples to their quotients. A rotation
    /// then makes a large number of any that lacks the factors of two.
    fn write(&self, emitter: &mut Emitter, rest: Block) {
        let ty = emitter.function.ty(self.dividend);
        let (twos, width) = (self.divisor.trailing_zeros(), integers::width(ty));
        let odd = self.divisor >> twos;
        // Each of Newton's steps doubles the bits that are right.
        let inverse = (0..5).fold(odd, |x, _| x.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(x))));
        let (least, greatest) = integers::limits(ty);
        let [below, above] = [-least, greatest].map(|end| end / i128::from(self.divisor));

        let bits = emitter.resize(self.dividend, integers::unsigned(ty));
        let scaled = emitter.binary_with(BinaryOp::WrappingMultiply, bits, inverse.into());
        let scaled = emitter.binary_with(BinaryOp::WrappingAdd, scaled, below << twos);
        let low = emitter.binary_with(BinaryOp::ShiftRight, scaled, twos.into());
        let high = emitter.binary_with(BinaryOp::ShiftLeft, scaled, ((width - twos) % width).into());
        let rotated = emitter.binary(BinaryOp::Or, low, high);
        let comparison =
            if self.comparison == Comparison::Equal { Comparison::LessOrEqual } else { Comparison::Greater };
        let result = emitter.compare_with(comparison, rotated, below + above);
        emitter.jump(rest, [result]);
    }
}
