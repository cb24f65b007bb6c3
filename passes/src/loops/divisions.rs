//! `reduce-divisions`: multiplies in place of dividing, where LLVM does not.
//!
//! ```swift
//! for x in xs { buckets[x % size] += 1 }    // after a few rounds, a multiplication by the reciprocal of `size`
//! if n % 3 == 0 { ... }                     // one multiplication, and no quotient
//! ```
//!
//! Both give just what the division would, for every dividend. A divisor below two is left to the division itself, which
//! then traps if it should. After Barrett, and Granlund and Montgomery, "Division by invariant integers using
//! multiplication".

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tcc_diagnostics::Span;
use tcc_sil::{
    BinaryOp, Block, Comparison, Edge, Function, Inst, LoopId, Module, Op, Terminator, Type, UnaryOp, Value, use_counts,
};

use super::{Nest, transform};
use crate::{
    Context,
    rewrite::{
        Emitter,
        integers::{self, Arithmetic},
        ssa::Spills,
    },
};

/// The reciprocal costs a division too, so a loop makes this many before it asks for one. A short loop never does.
const PLAIN_DIVISIONS: i128 = 12;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |_, _, function, nest, context| {
        let (tests, divisions) = (find_tests(function, nest), find_divisions(function, nest));
        let twins: FxHashSet<Value> = divisions.values().filter_map(|division| division.twin).collect();
        let (mut reciprocals, mut variables) = (FxHashMap::default(), Spills::default());
        for key @ (id, divisor, ty) in divisions.values().map(|division| division.key) {
            let mut emitter = Emitter::new(function, nest.preheader(id), Span::NONE);
            reciprocals.entry(key).or_insert_with(|| Reciprocal::new(&mut emitter, &mut variables, divisor, ty));
        }
        for &block in nest.cfg.order() {
            function.blocks[block].insts.retain(|inst| !twins.contains(&inst.result));
            let is_wanted = |inst: &Inst| tests.contains_key(&inst.result) || divisions.contains_key(&inst.result);
            while let Some(index) = function.blocks[block].insts.iter().rposition(is_wanted) {
                let rest = function.split_block(block, index + 1);
                let inst = function.blocks[block].insts.pop().expect("it was just found");
                function.blocks[rest].params.push(inst.result);
                if let Some(Division { key, twin }) = divisions.get(&inst.result) {
                    function.blocks[rest].params.extend(twin);
                    context.applied(function, inst.span, || {
                        "the divisor is the same in every round, so this multiplies by its reciprocal".into()
                    });
                    reciprocals[key].divide(&mut Emitter::new(function, block, inst.span), inst, rest);
                } else {
                    tests[&inst.result].write(&mut Emitter::new(function, block, inst.span), rest);
                }
            }
        }
        variables.restore(function);
        !tests.is_empty() || !divisions.is_empty()
    });
}

struct Division {
    /// The outermost loop in which the divisor does not change, the divisor, and the type of the result.
    key: (LoopId, Value, Type),
    /// The remainder of a quotient or the reverse, where later code asks for it. It cannot trap if this did not.
    twin: Option<Value>,
}

/// Those by a variable.
fn find_divisions(function: &Function, nest: &Nest) -> IndexMap<Value, Division, FxBuildHasher> {
    let is_likely = |condition| matches!(nest.op(function, condition), Some(Op::Unary(UnaryOp::Likely, _)));
    let is_rare = |block: Block| {
        nest.cfg.predecessors(block).iter().all(|&from| {
            matches!(&function.blocks[from].terminator, Terminator::Branch { condition, otherwise, .. }
                if otherwise.target == block && is_likely(*condition))
        })
    };
    let mut divisions = IndexMap::<Value, Division, _>::default();
    let mut singles = FxHashMap::default();
    for &block in nest.cfg.order().iter().filter(|&&block| nest.loops.innermost(block).is_some() && !is_rare(block)) {
        for inst in &function.blocks[block].insts {
            if let Op::Binary(op, dividend, divisor) = inst.op
                && integers::is_integer(function.ty(divisor))
                && let Some(arithmetic) = integers::exact(op).filter(|arithmetic| arithmetic.divides())
                && let divisor = nest.unconverted(function, divisor)
                && nest.number(function, divisor).is_none()
                && let Some(id) = nest.loops.around(block).take_while(|&id| nest.is_invariant(id, divisor)).last()
            {
                let key = (id, divisor, function.ty(inst.result));
                let (operands, is_quotient) =
                    ((nest.unconverted(function, dividend), key), arithmetic == Arithmetic::Divide);
                match singles.remove(&(operands, !is_quotient)) {
                    Some((first, home)) if nest.dominators.dominates(home, block) => {
                        divisions[&first].twin = Some(inst.result)
                    }
                    _ => {
                        singles.insert((operands, is_quotient), (inst.result, block));
                        divisions.insert(inst.result, Division { key, twin: None });
                    }
                }
            }
        }
    }
    divisions.retain(|&result, &mut Division { key: (id, ..), twin }| {
        !std::iter::once(result).chain(twin).any(|value| shrinks_its_dividend(function, nest, id, value))
    });
    divisions
}

/// As in `n /= base`, which ends the loop too soon for a reciprocal to pay.
fn shrinks_its_dividend(function: &Function, nest: &Nest, id: LoopId, division: Value) -> bool {
    matches!(nest.op(function, division), Some(&Op::Binary(op, dividend, _))
        if integers::exact(op) == Some(Arithmetic::Divide)
            && nest.recurrence(function, id, nest.unconverted(function, dividend))
                .is_some_and(|(_, next)| nest.unconverted(function, next) == division))
}

/// All in 64 bits, with the sign of the division.
struct Reciprocal {
    divisor: Value,
    /// A variable that counts the plain divisions, and then holds `(2^64 - 1) / divisor`.
    state: Value,
}

impl Reciprocal {
    fn new(emitter: &mut Emitter, variables: &mut Spills, divisor: Value, ty: Type) -> Self {
        let wide = if integers::unsigned(ty) == ty { Type::WORD } else { Type::INT };
        let divisor = emitter.resize(divisor, ty);
        let state = variables.add_variable(emitter.function, Type::WORD);
        let count = emitter.constant(0, Type::WORD);
        emitter.initialize(state, count);
        Self { divisor: emitter.resize(divisor, wide), state }
    }

    /// `rest` takes the result, and then the twin's if it has a second parameter.
    fn divide(&self, emitter: &mut Emitter, division: Inst, rest: Block) {
        let Op::Binary(op, dividend, divisor) = division.op else { unreachable!("a division has two operands") };
        let is_quotient = integers::exact(op) == Some(Arithmetic::Divide);
        let wanted = emitter.function.blocks[rest].params.len();
        let (slow, state) = (emitter.function.add_block(&[]), emitter.emit(Op::Load(self.state), Type::WORD));
        let is_ready = emitter.compare_with(Comparison::GreaterOrEqual, state, PLAIN_DIVISIONS);
        emitter.expect(is_ready, slow);
        let (quotient, remainder) = self.multiply(emitter, dividend, state);
        let results = if is_quotient { [quotient, remainder] } else { [remainder, quotient] };
        emitter.jump(rest, results.into_iter().take(wanted));

        emitter.block = slow;
        let ops = [op, if is_quotient { BinaryOp::UncheckedRemainder } else { BinaryOp::UncheckedDivide }];
        let args = ops[..wanted].iter().map(|&op| emitter.binary(op, dividend, divisor)).collect();
        let onward = Edge { target: rest, args };
        let count = emitter.binary_with(BinaryOp::WrappingAdd, state, 1);
        emitter.initialize(self.state, count);
        let (due, is_due) =
            (emitter.function.add_block(&[]), emitter.compare_with(Comparison::Equal, count, PLAIN_DIVISIONS));
        emitter.branch(is_due, due, onward.clone());

        emitter.block = due;
        let inverse = self.invert(emitter);
        emitter.initialize(self.state, inverse);
        emitter.terminate(Terminator::Jump(onward));
    }

    /// The divisor is not zero, as it has been divided by. Any other below two starts the count again, as does
    /// one so large that its reciprocal looks like a count.
    fn invert(&self, emitter: &mut Emitter) -> Value {
        let is_usable = emitter.compare_with(Comparison::Greater, self.divisor, 1);
        let (all_ones, divisor) = (emitter.constant(-1, Type::WORD), emitter.resize(self.divisor, Type::WORD));
        let inverse = emitter.binary(BinaryOp::UncheckedDivide, all_ones, divisor);
        let restart = emitter.constant(0, Type::WORD);
        emitter.select(is_usable, inverse, restart)
    }

    /// Gives the quotient and the remainder. The first estimate is right or one too small, whatever the sign.
    fn multiply(&self, emitter: &mut Emitter, dividend: Value, inverse: Value) -> (Value, Value) {
        let (ty, wide) = (emitter.function.ty(dividend), emitter.function.ty(self.divisor));
        let (dividend, inverse) = (emitter.resize(dividend, wide), emitter.resize(inverse, wide));
        let quotient = emitter.binary(BinaryOp::MultiplyHigh, dividend, inverse);
        let product = emitter.binary(BinaryOp::WrappingMultiply, quotient, self.divisor);
        let remainder = emitter.binary(BinaryOp::WrappingSubtract, dividend, product);
        let (is_negative, one) = (emitter.compare_with(Comparison::Less, dividend, 0), emitter.constant(1, wide));
        let too_much = emitter.select(is_negative, one, self.divisor);
        let is_short = emitter.compare(Comparison::GreaterOrEqual, remainder, too_much);
        let mut mend = |estimate, op, amount| {
            let mended = emitter.binary(op, estimate, amount);
            let result = emitter.select(is_short, mended, estimate);
            emitter.resize(result, ty)
        };
        (mend(quotient, BinaryOp::WrappingAdd, one), mend(remainder, BinaryOp::WrappingSubtract, self.divisor))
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
