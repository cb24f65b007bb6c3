//! Writes a test, to run before a counted loop, that passes only if none of the loop's checks can fail.
//!
//! It is interval arithmetic done at run time. Each value that a check depends on gets a least and a greatest value
//! over all rounds, computed in `Int` from the loop's inputs; if that computation overflows, the test fails. By
//! induction over the rounds: while no check has failed, every value is within its bounds, so the next check passes.

use rustc_hash::FxHashMap;
use tcc_sil::{
    BinaryOp, Block, Comparison, Conversion, Effects, Function, LoopId, Op, Terminator, Type, UnaryOp, Value,
};

use super::{Counted, Nest};
use crate::rewrite::{
    Emitter,
    integers::{self, Arithmetic, Overflow, is_integer, limits},
};

#[derive(Clone, Copy)]
struct Bounds {
    least: Value,
    greatest: Value,
}

impl Bounds {
    fn exactly(value: Value) -> Self {
        Self { least: value, greatest: value }
    }
}

pub struct Guard<'a> {
    nest: &'a Nest,
    id: LoopId,
    /// Writes to a block that nothing reaches yet, so an attempt may simply be dropped.
    emitter: Emitter<'a>,
    length: Length,
    fails: Value,
    repeats: Value,
    /// None also while a value is being worked on, which ends the search at a cycle.
    bounds: FxHashMap<Value, Option<Bounds>>,
    growths: FxHashMap<(Value, Value), Option<Bounds>>,
}

/// The first part of a test, which spares a short loop the rest.
#[derive(Clone, Copy)]
struct Length {
    block: Block,
    is_short: Value,
}

/// A finished test, not yet part of the function's flow.
pub struct Test {
    length: Length,
    block: Block,
    fails: Value,
    /// How many times the loop jumps back, as an `Int` that is not negative.
    pub repeats: Value,
}

impl Test {
    /// Runs the test before the loop. Both outcomes lead to the loop, until [`Self::lead_to`].
    pub fn install(&self, function: &mut Function, nest: &Nest, id: LoopId) {
        let preheader = nest.preheader(id);
        let entry = super::jump(function, preheader).clone();
        let span = function.blocks[preheader].terminator_span;
        function.blocks[preheader].terminator = Terminator::Jump(self.length.block.into());
        Emitter::new(function, self.length.block, span).branch(self.length.is_short, entry.clone(), self.block);
        Emitter::new(function, self.block, span).branch(self.fails, entry.clone(), entry);
    }

    /// Where to go if the test passes: a block with the parameters of the loop's header.
    pub fn lead_to(&self, function: &mut Function, fast: Block) {
        function.blocks[self.block].terminator.edges_mut()[1].target = fast;
    }
}

impl<'a> Guard<'a> {
    /// The test fails unless the loop jumps back at least `fewest` times.
    pub fn new(function: &'a mut Function, nest: &'a Nest, id: LoopId, counted: &Counted, fewest: i128) -> Self {
        let (block, span) = (function.add_block(&[]), nest.span(function, id));
        let mut emitter = Emitter::new(function, block, span);
        let fails = emitter.constant(0, Type::Bool);
        let (length, bounds, growths) = (Length { block, is_short: fails }, Default::default(), Default::default());
        let mut guard = Self { nest, id, emitter, length, fails, repeats: fails, bounds, growths };
        let span = guard.measure(counted);
        let least = guard.int(fewest.saturating_mul(counted.step.abs()).min(i64::MAX.into()));
        guard.length.is_short = guard.emitter.compare(Comparison::Less, span, least);
        guard.emitter.block = guard.emitter.function.add_block(&[]);
        guard.repeats = guard.emitter.binary_with(BinaryOp::UncheckedDivide, span, counted.step.abs());
        guard
    }

    pub fn finish(self) -> Test {
        Test { length: self.length, block: self.emitter.block, fails: self.fails, repeats: self.repeats }
    }

    /// The step times the number of jumps back, or a little more.
    fn measure(&mut self, counted: &Counted) -> Value {
        let (start, bound) = (self.widen(counted.start), self.widen(counted.bound));
        let (near, far) = if counted.step > 0 { (start, bound) } else { (bound, start) };
        let distance = self.compute(Arithmetic::Subtract, far, near);
        let slack = self.int(counted.slack());
        self.compute(Arithmetic::Add, distance, slack)
    }

    /// Covers every check of the loop. None if one of them depends on something that has no bounds.
    pub fn require_checks(&mut self) -> Option<()> {
        for &block in &self.nest.loops[self.id].blocks {
            for index in 0..self.emitter.function.blocks[block].insts.len() {
                let inst = &self.emitter.function.blocks[block].insts[index];
                if inst.effects(self.emitter.function).contains(Effects::TRAPS) {
                    self.require_check(inst.result)?;
                }
            }
        }
        Some(())
    }

    /// Adds what `require` asks for to the test, or else nothing. Returns whether it could.
    pub fn attempt(&mut self, require: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let before = (self.fails, self.bounds.clone(), self.growths.clone());
        let is_covered = require(self).is_some();
        if !is_covered {
            (self.fails, self.bounds, self.growths) = before;
        }
        is_covered
    }

    pub fn require_check(&mut self, result: Value) -> Option<()> {
        let block = self.nest.definitions.block(result)?;
        match *self.nest.op(self.emitter.function, result)? {
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, divisor) => {
                let divisor = self.bounds(divisor)?;
                self.require_with(Comparison::Greater, divisor.least, 0);
            }
            Op::Binary(..) | Op::Convert(..) => drop(self.bounds(result)?),
            Op::CheckIndex { index, count } if self.is_in_every_round(block) => {
                let (index, count) = (self.bounds(index)?, self.bounds(count)?);
                self.require_with(Comparison::GreaterOrEqual, index.least, 0);
                self.require(Comparison::Less, index.greatest, count.least);
            }
            Op::Check(condition, _) => self.require_in(block, condition, true)?,
            _ => return None,
        }
        Some(())
    }

    /// Makes the test fail if the value could be negative, or could wrap on its way.
    pub fn require_natural(&mut self, value: Value) -> Option<()> {
        let bounds = self.bounds(value)?;
        self.require_with(Comparison::GreaterOrEqual, bounds.least, 0);
        Some(())
    }

    /// [`Self::require_condition`], for what a check in that block needs.
    pub fn require_in(&mut self, block: Block, condition: Value, wanted: bool) -> Option<()> {
        self.is_in_every_round(block).then(|| self.require_condition(condition, wanted))?
    }

    /// An index or condition under an `if` is usually out of bounds in the rounds that the `if` skips.
    fn is_in_every_round(&self, block: Block) -> bool {
        self.nest.dominators.dominates(block, self.nest.latch(self.id))
    }

    /// Makes the test fail unless the condition is as wanted in every round.
    pub fn require_condition(&mut self, condition: Value, wanted: bool) -> Option<()> {
        if self.nest.is_invariant(self.id, condition) {
            let is_wrong = if wanted { self.emitter.not(condition) } else { condition };
            self.fail_if(is_wrong);
            return Some(());
        }
        match (self.nest.op(self.emitter.function, condition)?.clone(), wanted) {
            (Op::Unary(UnaryOp::Not, opposite), _) => self.require_condition(opposite, !wanted),
            (Op::Binary(BinaryOp::And, left, right), true) | (Op::Binary(BinaryOp::Or, left, right), false) => {
                self.require_condition(left, wanted)?;
                self.require_condition(right, wanted)
            }
            (Op::Binary(op, left, right), false) => {
                let (arithmetic, _) = integers::classify(op)?;
                self.arithmetic(arithmetic, left, right).map(drop)
            }
            (Op::Compare(comparison, left, right), _) => {
                let (left, right) = (self.bounds(left)?, self.bounds(right)?);
                match if wanted { comparison } else { integers::negated(comparison) } {
                    below @ (Comparison::Less | Comparison::LessOrEqual) => {
                        self.require(below, left.greatest, right.least)
                    }
                    Comparison::Equal => return None,
                    Comparison::NotEqual => self.require(Comparison::Greater, left.least, right.greatest),
                    above => self.require(above, left.least, right.greatest),
                }
                Some(())
            }
            _ => None,
        }
    }

    fn bounds(&mut self, value: Value) -> Option<Bounds> {
        if let Some(&known) = self.bounds.get(&value) {
            return known;
        }
        self.bounds.insert(value, None);
        let bounds = self.find_bounds(value);
        self.bounds.insert(value, bounds);
        bounds
    }

    fn find_bounds(&mut self, value: Value) -> Option<Bounds> {
        let (function, nest) = (&*self.emitter.function, self.nest);
        let ty = function.ty(value);
        if !is_integer(ty) {
            return None;
        } else if nest.is_invariant(self.id, value) {
            return Some(Bounds::exactly(self.widen(value)));
        } else if let Some((first, next)) = nest.recurrence(function, self.id, value) {
            return self.accumulated(value, first, next);
        } else if let Some(sources) = self.nest.alternatives(self.emitter.function, self.id, value) {
            return self.hull(&sources, Self::bounds);
        }
        let op = nest.op(function, value)?.clone();
        let positive = |value| nest.number(function, value).filter(|number| (1..1 << 63).contains(number));
        match op {
            Op::Binary(BinaryOp::And, _, mask) => positive(mask).map(|mask| self.constants(0, mask)),
            // Of numbers that are not negative, either is at most their sum.
            Op::Binary(BinaryOp::Or | BinaryOp::Xor, left, right) => {
                [left, right].into_iter().try_for_each(|operand| self.require_natural(operand))?;
                let (left, right) = (self.bounds(left)?, self.bounds(right)?);
                Some(Bounds {
                    least: self.int(0),
                    greatest: self.compute(Arithmetic::Add, left.greatest, right.greatest),
                })
            }
            Op::Binary(BinaryOp::ShiftRight, left, by) => {
                let by = positive(by).filter(|&by| by < integers::width(ty).into())?;
                self.monotonic(BinaryOp::ShiftRight, left, by)
            }
            Op::Binary(op, left, right) => match integers::exact(op)? {
                Arithmetic::Remainder => self.remainder(left, right),
                Arithmetic::Divide => self.monotonic(BinaryOp::UncheckedDivide, left, positive(right)?),
                arithmetic => self.arithmetic(arithmetic, left, right),
            },
            Op::Convert(conversion, operand) if conversion != Conversion::Bits => {
                let from = function.ty(operand);
                let widens = (is_integer(from) || from == Type::Bool) && integers::width(from) < integers::width(ty);
                let (least, greatest) = limits(from);
                let bounds = self.bounds(operand).or_else(|| widens.then(|| self.constants(least, greatest)))?;
                Some(self.fitted(bounds, ty))
            }
            _ => None,
        }
    }

    /// For an operation with a constant that keeps the order of its left operands.
    fn monotonic(&mut self, op: BinaryOp, left: Value, right: i128) -> Option<Bounds> {
        let Bounds { least, greatest } = self.bounds(left)?;
        let [least, greatest] = [least, greatest].map(|end| self.emitter.binary_with(op, end, right));
        Some(Bounds { least, greatest })
    }

    /// A variable that is only added to stays between its first value plus all the least and all the greatest steps.
    fn accumulated(&mut self, param: Value, first: Value, next: Value) -> Option<Bounds> {
        let step = match *self.nest.op(self.emitter.function, next).unwrap_or(&Op::Zero) {
            // A wrapping counter, such as a stride's, does not wrap if its bounds fit.
            Op::Binary(BinaryOp::WrappingAdd, base, step) if base == param && self.nest.is_invariant(self.id, step) => {
                self.bounds(step)?
            }
            _ => self.growth(next, param)?,
        };
        let ty = self.emitter.function.ty(param);
        let none = self.constants(0, 0);
        let step = self.union(step, none);
        let first = self.widen(first);
        let [least, greatest] = [step.least, step.greatest].map(|step| {
            let total = self.compute(Arithmetic::Multiply, self.repeats, step);
            self.compute(Arithmetic::Add, first, total)
        });
        Some(self.fitted(Bounds { least, greatest }, ty))
    }

    /// Bounds on `value - param`, for a value that is the parameter plus other things.
    fn growth(&mut self, value: Value, param: Value) -> Option<Bounds> {
        if value == param {
            return Some(self.constants(0, 0));
        } else if self.nest.is_invariant(self.id, value) {
            return None;
        } else if let Some(&known) = self.growths.get(&(value, param)) {
            return known;
        }
        self.growths.insert((value, param), None);
        let growth = if let Some(sources) = self.nest.alternatives(self.emitter.function, self.id, value) {
            self.hull(&sources, |guard, source| guard.growth(source, param))?
        } else {
            let &Op::Binary(op, left, right) = self.nest.op(self.emitter.function, value)? else { return None };
            let (arithmetic, so_far, term) = match (integers::exact(op)?, self.growth(left, param)) {
                (arithmetic @ (Arithmetic::Add | Arithmetic::Subtract), Some(so_far)) => (arithmetic, so_far, right),
                (Arithmetic::Add, None) => (Arithmetic::Add, self.growth(right, param)?, left),
                _ => return None,
            };
            let term = self.bounds(term)?;
            self.combine(arithmetic, so_far, term)
        };
        self.growths.insert((value, param), Some(growth));
        Some(growth)
    }

    fn remainder(&mut self, dividend: Value, divisor: Value) -> Option<Bounds> {
        let divisor = self.bounds(divisor)?;
        self.require_with(Comparison::Greater, divisor.least, 0);
        let greatest = self.emitter.binary_with(BinaryOp::WrappingSubtract, divisor.greatest, 1);
        let zero = self.int(0);
        let negative = self.emitter.binary(BinaryOp::WrappingSubtract, zero, greatest);
        let least = match self.bounds(dividend) {
            _ if limits(self.emitter.function.ty(dividend)).0 == 0 => zero,
            Some(dividend) => {
                let may_be_negative = self.emitter.compare(Comparison::Less, dividend.least, zero);
                self.emitter.select(may_be_negative, negative, zero)
            }
            None => negative,
        };
        Some(Bounds { least, greatest })
    }

    /// Also requires that the operation does not overflow.
    fn arithmetic(&mut self, arithmetic: Arithmetic, left: Value, right: Value) -> Option<Bounds> {
        let ty = self.emitter.function.ty(left);
        let (left, right) = (self.bounds(left)?, self.bounds(right)?);
        let bounds = self.combine(arithmetic, left, right);
        Some(self.fitted(bounds, ty))
    }

    fn combine(&mut self, arithmetic: Arithmetic, left: Bounds, right: Bounds) -> Bounds {
        let mut compute = |left, right| self.compute(arithmetic, left, right);
        match arithmetic {
            Arithmetic::Add => {
                Bounds { least: compute(left.least, right.least), greatest: compute(left.greatest, right.greatest) }
            }
            Arithmetic::Subtract => {
                Bounds { least: compute(left.least, right.greatest), greatest: compute(left.greatest, right.least) }
            }
            _ => {
                let ends = |bounds: Bounds| {
                    [bounds.least, bounds.greatest].into_iter().take(1 + usize::from(bounds.least != bounds.greatest))
                };
                let pairs = ends(left).flat_map(|left| ends(right).map(move |right| (left, right)));
                let corners: Vec<Value> = pairs.map(|(left, right)| compute(left, right)).collect();
                self.hull(&corners, |_, corner| Some(Bounds::exactly(corner))).expect("at least one corner")
            }
        }
    }

    fn hull(&mut self, values: &[Value], bounds: impl Fn(&mut Self, Value) -> Option<Bounds>) -> Option<Bounds> {
        let first = bounds(self, *values.first()?)?;
        values[1..].iter().try_fold(first, |so_far, &value| bounds(self, value).map(|next| self.union(so_far, next)))
    }

    fn union(&mut self, a: Bounds, b: Bounds) -> Bounds {
        let mut pick = |comparison, a, b| {
            let prefers_a = self.emitter.compare(comparison, a, b);
            self.emitter.select(prefers_a, a, b)
        };
        Bounds {
            least: pick(Comparison::Less, a.least, b.least),
            greatest: pick(Comparison::Greater, a.greatest, b.greatest),
        }
    }

    fn fitted(&mut self, bounds: Bounds, ty: Type) -> Bounds {
        let (least, greatest) = limits(ty);
        self.require_with(Comparison::GreaterOrEqual, bounds.least, least);
        self.require_with(Comparison::LessOrEqual, bounds.greatest, greatest.min(i128::from(i64::MAX)));
        bounds
    }

    fn compute(&mut self, arithmetic: Arithmetic, left: Value, right: Value) -> Value {
        let overflows = self.emitter.binary(arithmetic.op(Overflow::IsReported), left, right);
        self.fail_if(overflows);
        self.emitter.binary(arithmetic.op(Overflow::Wraps), left, right)
    }

    /// A value from outside the loop, as an `Int`.
    fn widen(&mut self, value: Value) -> Value {
        let wide = self.emitter.resize(value, Type::INT);
        if self.emitter.function.ty(value) == Type::WORD {
            self.require_with(Comparison::GreaterOrEqual, wide, 0);
        }
        wide
    }

    fn int(&mut self, number: i128) -> Value {
        self.emitter.constant(number, Type::INT)
    }

    fn constants(&mut self, least: i128, greatest: i128) -> Bounds {
        Bounds { least: self.int(least), greatest: self.int(greatest) }
    }

    fn require(&mut self, comparison: Comparison, left: Value, right: Value) {
        let is_wrong = self.emitter.compare(integers::negated(comparison), left, right);
        self.fail_if(is_wrong);
    }

    fn require_with(&mut self, comparison: Comparison, left: Value, right: i128) {
        let right = self.int(right);
        self.require(comparison, left, right);
    }

    fn fail_if(&mut self, condition: Value) {
        self.fails = self.emitter.binary(BinaryOp::Or, self.fails, condition);
    }
}
