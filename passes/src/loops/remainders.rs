//! `reduce-sums`: takes the remainder of a sum of two remainders by one subtraction, in place of a division.
//!
//! ```swift
//! ways[x] = (ways[x] + ways[x - coin]) % modulus
//! head = (head + 1) % items.count
//! total = (total + cost(i)) % modulus    // only `cost(i)` is divided, so no round waits for the last one's division
//! ```
//!
//! That the terms are remainders is a guess, made from how the function computes them. The code tests that the result
//! is below the modulus, and divides after all if it is not. So a wrong guess costs time and nothing else.

use rustc_hash::FxHashSet;
use tcc_sil::{
    BinaryOp, Block, Comparison, Definition, Function, Inst, Module, ObjectId, Op, Place, Places, Region, Value,
};

use super::{Nest, transform};
use crate::{
    Context,
    rewrite::{
        Emitter,
        integers::{self, Arithmetic},
    },
};

/// A remainder by a smaller constant is seldom modular arithmetic.
const LEAST_CONSTANT: i128 = 1 << 10;
/// The largest constant that is taken to be below a modulus which is not known.
const LARGEST_STEP: i128 = 16;
const SEARCH_DEPTH: u32 = 4;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |module, _, function, nest, context| {
        let in_loops = nest.cfg.order().iter().filter(|&&block| nest.loops.innermost(block).is_some());
        let mut sites: Vec<(Block, usize, Sum)> = Vec::new();
        let mut guesser = None;
        for &block in in_loops {
            for (index, inst) in function.blocks[block].insts.iter().enumerate() {
                if let Some((sum, modulus)) = operands(function, &inst.op, Arithmetic::Remainder)
                    && let guesser = guesser.get_or_insert_with(|| Guesser::new(module, function, nest))
                    && let Some(sum) = guesser.judge(inst.result, sum, modulus)
                {
                    sites.push((block, index, sum));
                }
            }
        }
        for &(block, index, sum) in sites.iter().rev() {
            context.applied(function, function.blocks[block].insts[index].span, || match sum {
                Sum::Small => "this remainder is a subtraction while the sum is below twice the modulus".into(),
                Sum::Running { .. } => "only the new term is divided, so no round waits for the last".into(),
            });
            subtract_first(function, block, index, sum);
        }
        !sites.is_empty()
    });
}

fn operands(function: &Function, op: &Op, wanted: Arithmetic) -> Option<(Value, Value)> {
    let &Op::Binary(op, left, right) = op else { return None };
    (integers::exact(op)? == wanted && integers::is_integer(function.ty(left))).then_some((left, right))
}

#[derive(Clone, Copy)]
enum Sum {
    /// Of two remainders.
    Small,
    /// Of the last round's result and a term of any size.
    Running { total: Value, term: Value },
}

struct Guesser<'a> {
    function: &'a Function,
    nest: &'a Nest,
    places: Places,
    /// Where the function stores remainders.
    stored: FxHashSet<Memory>,
}

/// A variable or field, or the elements of all the arrays of one type.
#[derive(PartialEq, Eq, Hash)]
enum Memory {
    Elements(ObjectId),
    Other(Place),
}

impl<'a> Guesser<'a> {
    fn new(module: &Module, function: &'a Function, nest: &'a Nest) -> Self {
        let places = Places::new(&module.types, function, &nest.cfg);
        let mut guesser = Self { function, nest, places, stored: FxHashSet::default() };
        let remainder_stored = |inst: &Inst| match inst.op {
            Op::Store { address, value } | Op::Init { address, value } => {
                guesser.operands(value, Arithmetic::Remainder).map(|_| guesser.memory(address))
            }
            _ => None,
        };
        guesser.stored = function.insts().filter_map(remainder_stored).collect();
        guesser
    }

    fn judge(&self, result: Value, sum: Value, modulus: Value) -> Option<Sum> {
        let modulus = self.unwrapped(modulus);
        let is_reduced = |term| self.is_reduced(term, modulus, SEARCH_DEPTH);
        let (left, right) = self.operands(sum, Arithmetic::Add)?;
        let divides_quickly = |constant: i128| constant < LEAST_CONSTANT || constant.count_ones() == 1;
        if self.nest.number(self.function, modulus).is_some_and(divides_quickly) {
            return None;
        }
        let is_small = if self.is_same(right, modulus) {
            // Adding the modulus is how programs mend a difference that may be negative.
            self.operands(left, Arithmetic::Subtract).or(self.operands(left, Arithmetic::Add)).is_some()
                || is_reduced(left)
        } else {
            is_reduced(left) && is_reduced(right)
        };
        let running = [(left, right), (right, left)].into_iter().find(|&(total, _)| self.becomes(total, result));
        // The terms stand for the sum if it is divided as it is, or as the unsigned number that `prove` makes of it.
        let is_exact = match self.nest.op(self.function, sum) {
            Some(&Op::Convert(_, inner)) => {
                inner == self.unwrapped(sum) && self.function.ty(sum) == integers::unsigned(self.function.ty(inner))
            }
            _ => true,
        };
        if is_small {
            Some(Sum::Small)
        } else {
            running.filter(|_| is_exact).map(|(total, term)| Sum::Running { total, term })
        }
    }

    /// Whether the result is what a loop's variable is in the next round.
    fn becomes(&self, variable: Value, result: Value) -> bool {
        let id = self.nest.definitions.block(variable).and_then(|block| self.nest.loops.innermost(block));
        let recurrence = id.and_then(|id| self.nest.recurrence(self.function, id, variable));
        recurrence.is_some_and(|(_, next)| self.unwrapped(next) == result)
    }

    fn is_reduced(&self, value: Value, modulus: Value, depth: u32) -> bool {
        let (function, nest, value) = (self.function, self.nest, self.unwrapped(value));
        if let Some(number) = nest.number(function, value) {
            return (0..=nest.number(function, modulus).unwrap_or(LARGEST_STEP)).contains(&number);
        } else if let Some((_, divisor)) = self.operands(value, Arithmetic::Remainder) {
            return self.is_same(divisor, modulus);
        }
        match (nest.definitions.get(value), nest.op(function, value)) {
            (_, Some(&Op::Load(address))) => self.stored.contains(&self.memory(address)),
            (_, Some(&Op::Field(whole, _))) => self.is_reduced(whole, modulus, depth),
            // A variable that a loop carries is judged by what it becomes.
            (Some(Definition::Param { block, index }), _) if depth > 0 => {
                let Some(&from) = nest.cfg.predecessors(block).last() else { return false };
                let first = nest.cfg.predecessors(block)[0];
                let edges = [from, first].into_iter().flat_map(|from| function.blocks[from].terminator.edges());
                let mut args = edges.filter(|edge| edge.target == block).map(|edge| edge.args[index as usize]);
                args.any(|arg| nest.number(function, arg).is_none() && self.is_reduced(arg, modulus, depth - 1))
            }
            _ => false,
        }
    }

    fn is_same(&self, a: Value, b: Value) -> bool {
        let [a, b] = [a, b].map(|value| self.unwrapped(value));
        a == b || self.nest.number(self.function, a).is_some_and(|a| Some(a) == self.nest.number(self.function, b))
    }

    fn operands(&self, value: Value, wanted: Arithmetic) -> Option<(Value, Value)> {
        operands(self.function, self.nest.op(self.function, self.unwrapped(value))?, wanted)
    }

    /// Looks through conversions, which `prove` puts round a division, and through a struct of one field.
    fn unwrapped(&self, value: Value) -> Value {
        match self.nest.op(self.function, value) {
            Some(&Op::Convert(_, inner)) if integers::is_integer(self.function.ty(inner)) => self.unwrapped(inner),
            Some(Op::Struct(fields)) if fields.len() == 1 => self.unwrapped(fields[0]),
            _ => value,
        }
    }

    fn memory(&self, address: Value) -> Memory {
        let place = self.places.of(address);
        match place.root.region() {
            Some(Region::Elements(kind)) => Memory::Elements(kind),
            _ => Memory::Other(place),
        }
    }
}

fn subtract_first(function: &mut Function, block: Block, index: usize, kind: Sum) {
    let rest = function.split_block(block, index + 1);
    let Some(Inst { result, op: op @ Op::Binary(_, mut sum, modulus), span }) = function.blocks[block].insts.pop()
    else {
        unreachable!("a site is a remainder");
    };
    function.blocks[rest].params.push(result);
    let (ty, slow) = (function.ty(result), function.add_block(&[]));

    let mut emitter = Emitter::new(function, block, span);
    // Beyond this, the modulus is negative or twice it is. Nothing is below a limit of zero.
    let [largest, zero] = [1 << (integers::width(ty) - 2), 0].map(|number| emitter.constant(number, ty));
    let is_modest = emitter.is_below(modulus, largest);
    let limit = emitter.select(is_modest, modulus, zero);
    if let Sum::Running { total, term } = kind {
        let is_natural = emitter.compare_with(Comparison::GreaterOrEqual, term, 0);
        emitter.expect(is_natural, slow);
        let [total, term] = [total, term].map(|value| emitter.resize(value, ty));
        let is_remainder = emitter.is_below(total, limit);
        emitter.expect(is_remainder, slow);
        let [term, divisor] = [term, modulus].map(|value| emitter.resize(value, integers::unsigned(ty)));
        let term = emitter.binary(BinaryOp::UncheckedRemainder, term, divisor);
        let term = emitter.resize(term, ty);
        sum = emitter.binary(BinaryOp::WrappingAdd, total, term);
    }
    let reduced = emitter.subtract_if_reached(sum, modulus);
    if let Sum::Small = kind {
        let is_done = emitter.is_below(reduced, limit);
        emitter.expect(is_done, slow);
    }
    emitter.jump(rest, [reduced]);

    emitter.block = slow;
    let divided = emitter.emit(op, ty);
    emitter.jump(rest, [divided]);
}
