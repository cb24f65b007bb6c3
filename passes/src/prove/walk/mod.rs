//! One walk down the dominator tree, which gathers facts and notes what they prove.

mod boundary;
mod instructions;

use cranelift_entity::SecondaryMap;
use tcc_sil::{BinaryOp, Block, Comparison, Function, LoopId, Op, Terminator, Type, Types, UnaryOp, Value};

use super::{
    calls::{Boundary, Passed},
    facts::Facts,
    range::{Range, include},
};
use crate::{
    loops::{Counted, Nest, step_of},
    rewrite::integers::{self, is_integer},
};

/// Of a loop, from the last. Each is matched with each variable.
const MOST_TESTS: usize = 3;
/// How deep a condition is taken apart, through `!`, `&` and `|`.
const CONDITION_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    CannotTrap,
    CannotWrap,
    Constant(i128),
    /// The remainder, by a constant, of a number that is not negative and has a quotient of this many bits at most.
    SmallQuotient {
        bits: u32,
    },
    /// Neither operand is negative, the divisor is not zero, and both fit this many bits.
    NaturalDivision {
        bits: u8,
    },
}

/// For each parameter that a backward edge feeds, the range of what such edges pass.
pub type Carried = SecondaryMap<Value, Option<Range>>;

#[derive(Default)]
pub struct Outcome {
    /// What was assumed of those parameters, forward edges included.
    pub assumed: Vec<(Value, Range)>,
    /// What the backward edges passed, if so.
    pub carried: Carried,
    pub proofs: Proofs,
    /// To other functions.
    pub passed: Vec<Passed>,
}

#[derive(Default)]
pub struct Proofs {
    pub insts: SecondaryMap<Value, Option<Proof>>,
    /// The blocks that always leave by one edge of their branch, each with its index.
    pub branches: Vec<(Block, usize)>,
}

pub struct Subject<'a> {
    pub types: &'a Types,
    pub function: &'a Function,
    pub nest: &'a Nest,
    pub boundary: Boundary,
}

/// `assume` is given such a parameter and its range on the forward edges, and says what range to take it to have.
pub fn walk(subject: &Subject, assume: impl Fn(Value, Range) -> Range) -> Outcome {
    let &Subject { types, function, nest, ref boundary } = subject;
    let mut walk = Walk {
        types,
        function,
        nest,
        boundary,
        facts: Facts::new(function),
        arriving: Carried::new(),
        entrances: SecondaryMap::new(),
        outcome: Outcome::default(),
    };
    boundary.params.iter().for_each(|&(param, range)| walk.arriving[param] = Some(range));
    for &(_, result) in &boundary.results {
        walk.guess(result, Range::exactly(0), &assume);
    }
    let mut open = Vec::new();
    for &block in nest.dominators.preorder() {
        while let Some((_, mark)) = open.pop_if(|(above, _)| !nest.dominators.dominates(*above, block)) {
            walk.facts.forget_since(mark);
        }
        open.push((block, walk.facts.mark()));
        walk.enter(block, &assume);
        function.blocks[block].insts.iter().for_each(|inst| walk.visit(inst));
        walk.leave(block);
    }
    walk.outcome
}

struct Walk<'a> {
    types: &'a Types,
    function: &'a Function,
    nest: &'a Nest,
    boundary: &'a Boundary,
    facts: Facts<'a>,
    /// The ranges that forward edges pass to each parameter.
    arriving: Carried,
    /// Which edge of its predecessor leads to each block.
    entrances: SecondaryMap<Block, usize>,
    outcome: Outcome,
}

impl Walk<'_> {
    fn enter(&mut self, block: Block, assume: &impl Fn(Value, Range) -> Range) {
        if let &[from] = self.nest.cfg.predecessors(block) {
            self.take_edge(from, self.entrances[block]);
        }
        let is_cycle_target = self.nest.cfg.is_cycle_target(block) || (block == Block::ENTRY && self.boundary.recurs);
        for &param in &self.function.blocks[block].params {
            match self.arriving[param] {
                Some(range) if is_cycle_target => self.guess(param, range, assume),
                Some(range) => self.facts.define(param, range),
                None => {}
            }
        }
        if let Some(id) = self.nest.loops.innermost(block).filter(|&id| self.nest.header(id) == block) {
            self.learn_induction(id);
            self.learn_tests(id);
        }
    }

    fn guess(&mut self, variable: Value, arriving: Range, assume: &impl Fn(Value, Range) -> Range) {
        let range = assume(variable, arriving);
        self.outcome.assumed.push((variable, range));
        self.facts.define(variable, range);
    }

    /// A counter stays on one side of its start. It also stays short of its bound, if it starts so.
    fn learn_induction(&mut self, id: LoopId) {
        let (function, nest) = (self.function, self.nest);
        if let Some(counted) = Counted::new(function, nest, id) {
            let Counted { counter, start, bound, .. } = counted;
            let reach = counted.slack();
            let toward = |value| if counted.step > 0 { (value, bound) } else { (bound, value) };
            let (near, far) = toward(start);
            if self.facts.is_at_most(near, far, reach) {
                let (near, far) = toward(counter);
                self.facts.learn_at_most(near, far, reach);
            }
        }
        for (index, &param) in function.blocks[nest.header(id)].params.iter().enumerate() {
            if let Some(step) = step_of(function, nest, id, index) {
                let comparison = if step > 0 { Comparison::GreaterOrEqual } else { Comparison::LessOrEqual };
                self.facts.learn(comparison, param, nest.first_and_next(function, id, index).0);
            }
        }
    }

    /// What a loop tests before each further round holds of its variables, if it does when they start.
    fn learn_tests(&mut self, id: LoopId) {
        let (function, nest) = (self.function, self.nest);
        let params = &function.blocks[nest.header(id)].params;
        let first_and_now = |next| match nest.is_invariant(id, next) {
            true => Some((next, next)),
            false => (0..params.len()).find_map(|index| {
                let ends = nest.first_and_next(function, id, index);
                (ends.1 == next).then_some((ends.0, params[index]))
            }),
        };
        for test in nest.tests(function, id).take(MOST_TESTS) {
            if let (Some(left), Some(right)) = (first_and_now(test.left), first_and_now(test.right))
                && self.facts.decide(test.comparison, left.0, right.0) == Some(true)
            {
                self.facts.learn(test.comparison, left.1, right.1);
            }
        }
    }

    fn leave(&mut self, block: Block) {
        let function = self.function;
        match function.blocks[block].terminator {
            Terminator::Return(value) => self.give(Some(value)),
            Terminator::TailCall { callee, ref args } => {
                self.pass(callee, args);
                self.give(None);
            }
            _ => {}
        }
        if let Terminator::Branch { condition, .. } = function.blocks[block].terminator
            && let Some(holds) = self.facts.range(condition).constant()
        {
            self.outcome.proofs.branches.push((block, usize::from(holds == 0)));
        }
        for (index, edge) in function.blocks[block].terminator.edges().into_iter().enumerate() {
            self.entrances[edge.target] = index;
            let mark = self.facts.mark();
            if !edge.args.is_empty() {
                self.take_edge(block, index);
            }
            let is_backward = self.nest.cfg.position(edge.target) <= self.nest.cfg.position(block);
            let table = if is_backward { &mut self.outcome.carried } else { &mut self.arriving };
            for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
                if matches!(function.ty(arg), Type::Int(_) | Type::Bool) {
                    include(&mut table[param], self.facts.range(arg));
                }
            }
            self.facts.forget_since(mark);
        }
    }

    fn take_edge(&mut self, from: Block, index: usize) {
        match &self.function.blocks[from].terminator {
            Terminator::Branch { condition, .. } => self.assume(*condition, index == 0, CONDITION_DEPTH),
            Terminator::Switch { value, cases, .. } if let Some(&(bits, _)) = cases.get(index) => {
                self.facts.learn_range(*value, Range::exactly(integers::decode(bits, self.function.ty(*value))));
            }
            _ => {}
        }
    }

    fn assume(&mut self, condition: Value, holds: bool, depth: u32) {
        self.facts.define(condition, Range::exactly(i128::from(holds)));
        match (self.nest.op(self.function, condition).filter(|_| depth > 0), holds) {
            (Some(&Op::Compare(comparison, a, b)), _) if is_integer(self.function.ty(a)) => {
                self.facts.learn(if holds { comparison } else { integers::negated(comparison) }, a, b);
            }
            (Some(&Op::Unary(UnaryOp::Not, opposite)), _) => self.assume(opposite, !holds, depth - 1),
            (Some(&Op::Binary(BinaryOp::And, a, b)), true) | (Some(&Op::Binary(BinaryOp::Or, a, b)), false) => {
                self.assume(a, holds, depth - 1);
                self.assume(b, holds, depth - 1);
            }
            _ => {}
        }
    }
}
