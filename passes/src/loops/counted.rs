//! Recognizes loops that step a counter toward a fixed bound.

use tcc_sil::{Block, Comparison, Function, LoopId, Op, Terminator, Type, Value};

use super::Nest;
use crate::rewrite::integers::{self, Arithmetic};

/// The loop goes round again just when `counter + lead` stands in `comparison` to `bound`, unless it has left by
/// another exit. The counter never wraps: its step traps first, or is known to fit.
#[derive(Clone, Copy, Debug)]
pub struct Counted {
    pub counter: Value,
    pub start: Value,
    pub step: i128,
    /// Zero, or `step` if the test is of the next value.
    pub lead: i128,
    pub comparison: Comparison,
    pub bound: Value,
    /// The block that ends in the test. It runs in every round.
    pub test: Block,
    /// Which edge of the test stays in the loop.
    pub stay: usize,
    pub exit: Block,
    /// How many of the last rounds are left out of the count.
    uncounted: i128,
}

impl Counted {
    pub fn new(function: &Function, nest: &Nest, id: LoopId) -> Option<Self> {
        Self::all(function, nest, id)
            .find(|counted| counted.comparison != Comparison::NotEqual || counted.step.abs() == 1)
    }

    /// Counts only some rounds that are sure to be followed by another, as the counter is still a step short of its bound.
    /// That suits even a counter that might step over the bound, and other tests of it that come a little sooner.
    pub fn first_rounds(function: &Function, nest: &Nest, id: LoopId) -> Option<Self> {
        let counted = Self::all(function, nest, id).next()?;
        Some(Self { uncounted: 2, ..counted })
    }

    fn all(function: &Function, nest: &Nest, id: LoopId) -> impl Iterator<Item = Self> {
        nest.tests(function, id).filter_map(move |test| Self::tested_by(function, nest, id, test))
    }

    fn tested_by(function: &Function, nest: &Nest, id: LoopId, test: Test) -> Option<Self> {
        let Test { block: test, comparison, left, right, stay, exit } = test;
        let (tested, comparison, bound) = match (nest.is_invariant(id, left), nest.is_invariant(id, right)) {
            (false, true) => (left, comparison, right),
            (true, false) => (right, integers::swapped(comparison), left),
            _ => return None,
        };
        let (counter, lead) = offset_of(function, nest, tested).unwrap_or((tested, 0));
        let index = function.blocks[nest.header(id)].params.iter().position(|&param| param == counter)?;
        let step = step_of(function, nest, id, index)?;
        let approaches = match comparison {
            Comparison::Less | Comparison::LessOrEqual => step > 0,
            Comparison::Greater | Comparison::GreaterOrEqual => step < 0,
            Comparison::NotEqual => true,
            Comparison::Equal => false,
        };
        let start = nest.first_and_next(function, id, index).0;
        (approaches && (lead == 0 || lead == step)).then_some(Self {
            counter,
            start,
            step,
            lead,
            comparison,
            bound,
            test,
            stay,
            exit,
            uncounted: 0,
        })
    }

    /// Added to the distance from the start to the bound, this makes `step` times the number of jumps back, or a
    /// little more.
    pub fn slack(&self) -> i128 {
        self.step.abs() * (1 - self.uncounted) - self.lead.abs() - i128::from(!self.includes_bound())
    }

    /// How many times the test runs, if the start and the bound are constants.
    pub fn known_rounds(&self, function: &Function, nest: &Nest) -> Option<i128> {
        let distance = (nest.number(function, self.bound)? - nest.number(function, self.start)?) * self.step.signum();
        Some((distance + self.slack()).max(0) / self.step.abs() + 1)
    }

    fn includes_bound(&self) -> bool {
        matches!(self.comparison, Comparison::LessOrEqual | Comparison::GreaterOrEqual)
    }
}

/// The constant by which a parameter of the header grows in each round, without wrapping.
pub fn step_of(function: &Function, nest: &Nest, id: LoopId, index: usize) -> Option<i128> {
    let (base, step) = offset_of(function, nest, nest.first_and_next(function, id, index).1)?;
    (base == function.blocks[nest.header(id)].params[index] && step != 0 && integers::fits(step.abs(), Type::INT))
        .then_some(step)
}

/// An integer as another plus a constant, exactly.
fn offset_of(function: &Function, nest: &Nest, value: Value) -> Option<(Value, i128)> {
    let &Op::Binary(op, base, amount) = nest.op(function, value)? else { return None };
    match integers::exact(op).filter(|_| integers::is_integer(function.ty(value)))? {
        Arithmetic::Add => Some((base, nest.number(function, amount)?)),
        Arithmetic::Subtract => Some((base, -nest.number(function, amount)?)),
        _ => None,
    }
}

/// A comparison of integers that must hold for a loop to go round again.
#[derive(Clone, Copy)]
pub struct Test {
    block: Block,
    pub comparison: Comparison,
    pub left: Value,
    pub right: Value,
    stay: usize,
    exit: Block,
}

impl Nest {
    /// The last comes first: in a rotated loop, that is the one that used to head it.
    pub fn tests(&self, function: &Function, id: LoopId) -> impl Iterator<Item = Test> {
        let above = move |&block: &Block| self.dominators.parent(block).filter(|_| block != self.header(id));
        std::iter::successors(Some(self.latch(id)), above).filter_map(move |block| {
            let Terminator::Branch { condition, then, otherwise } = &function.blocks[block].terminator else {
                return None;
            };
            let &Op::Compare(comparison, left, right) = self.op(function, *condition)? else { return None };
            let (stay, exit, comparison) = match [then, otherwise].map(|edge| self.loops.contains(id, edge.target)) {
                [true, false] => (0, otherwise.target, comparison),
                [false, true] => (1, then.target, integers::negated(comparison)),
                _ => return None,
            };
            let is_own = self.loops.innermost(block) == Some(id) && integers::is_integer(function.ty(left));
            is_own.then_some(Test { block, comparison, left, right, stay, exit })
        })
    }
}
