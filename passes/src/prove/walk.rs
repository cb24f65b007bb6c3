//! One walk down the dominator tree, which gathers facts and notes what they prove.

use cranelift_entity::SecondaryMap;
use tcc_sil::{
    BinaryOp, Block, Comparison, Conversion, FuncId, Function, Inst, LoopId, ObjectKind, Op, Terminator, Type, Types,
    UnaryOp, Value,
};

use super::{
    calls::{Boundary, Passed},
    facts::Facts,
    range::{Range, include},
};
use crate::{
    loops::{Counted, Nest, step_of},
    rewrite::integers::{self, Arithmetic, Overflow, is_integer},
};

/// No buffer has more elements than there are addresses.
const LARGEST_COUNT: i128 = 1 << 56;
/// Up to this quotient, subtracting is quicker than multiplying by a reciprocal.
const LARGEST_SUBTRACTED: i128 = 3;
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

    /// Notes what a call is given.
    fn pass(&mut self, callee: FuncId, args: &[Value]) {
        for (index, &arg) in args.iter().enumerate().filter(|&(_, &arg)| is_integer(self.function.ty(arg))) {
            let mut range = self.facts.range(arg);
            if callee != self.boundary.id {
                self.outcome.passed.push((callee, index, range));
                continue;
            }
            // An argument that is no greater than its parameter cannot raise that one's bound.
            let param = self.function.params()[index];
            if let Some(first) = self.arriving[param].filter(|_| self.facts.is_at_most(arg, param, 0)) {
                range.greatest = first.greatest.clamp(range.least, range.greatest);
            }
            include(&mut self.outcome.carried[param], range);
        }
    }

    /// Notes what the function gives back. None stands for whatever another function does.
    fn give(&mut self, whole: Option<Value>) {
        for &(field, result) in &self.boundary.results {
            let op = whole.and_then(|whole| self.nest.op(self.function, whole));
            let range = match (whole, field, op) {
                (Some(whole), None, _) => self.facts.range(whole),
                (_, Some(field), Some(Op::Struct(fields))) => self.facts.range(fields[field as usize]),
                _ => Range::of(self.function.ty(result)),
            };
            include(&mut self.outcome.carried[result], range);
        }
    }

    /// The range of what a call of the function itself gives, or of a field of that.
    fn own_result(&self, call: &Op, wanted: Option<u32>) -> Option<Range> {
        let &(_, result) = self.boundary.results.iter().find(|&&(field, _)| field == wanted)?;
        matches!(*call, Op::Call { callee, .. } if callee == self.boundary.id).then(|| self.facts.range(result))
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

    fn visit(&mut self, inst: &Inst) {
        let (result, ty) = (inst.result, self.function.ty(inst.result));
        if let Op::Call { callee, ref args, .. } = inst.op {
            self.pass(callee, args);
        }
        match inst.op {
            Op::Check(condition, _) => {
                self.prove_if(self.facts.range(condition).least == 1, result, Proof::CannotTrap);
                self.assume(condition, true, CONDITION_DEPTH);
            }
            Op::CheckIndex { index, count } => {
                self.facts.learn_range(count, Range::new(0, Range::of(Type::INT).greatest));
                let is_inside = self.facts.range(index).is_natural() && self.facts.is_at_most(index, count, -1);
                self.prove_if(is_inside, result, Proof::CannotTrap);
                self.facts.learn_range(index, Range::new(0, Range::of(Type::INT).greatest));
                self.facts.learn_at_most(index, count, -1);
            }
            Op::Compare(comparison, a, b) if is_integer(self.function.ty(a)) => {
                if let Some(holds) = self.facts.decide(comparison, a, b) {
                    self.settle(result, i128::from(holds));
                }
            }
            Op::Binary(op, a, b) if is_integer(self.function.ty(a)) => match integers::classify(op) {
                Some((arithmetic, overflow)) if arithmetic.divides() => self.divide(result, arithmetic, overflow, a, b),
                Some((arithmetic, overflow)) => self.compute(result, arithmetic, overflow, a, b),
                None => self.bitwise(result, op, a, b),
            },
            Op::Convert(conversion, operand) if is_integer(ty) => self.convert(result, conversion, operand),
            _ if is_integer(ty) || ty == Type::Bool => {
                if let Some(range) = self.plain_range(&inst.op, ty) {
                    self.facts.define(result, range);
                }
            }
            _ => {}
        }
    }

    fn prove_if(&mut self, is_proved: bool, result: Value, proof: Proof) {
        if is_proved {
            self.outcome.proofs.insts[result] = Some(proof);
        }
    }

    fn settle(&mut self, result: Value, number: i128) {
        self.outcome.proofs.insts[result] = Some(Proof::Constant(number));
        self.facts.define(result, Range::exactly(number));
    }

    fn plain_range(&self, op: &Op, ty: Type) -> Option<Range> {
        match *op {
            Op::Const(bits) => Some(Range::exactly(integers::decode(bits, ty))),
            Op::Select { then, otherwise, .. } => Some(self.facts.range(then).union(self.facts.range(otherwise))),
            Op::Unary(UnaryOp::CountOnes | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros, _) => {
                Some(Range::new(0, i128::from(integers::width(ty))))
            }
            Op::Call { .. } => self.own_result(op, None),
            Op::Field(whole, field) => self.own_result(self.nest.op(self.function, whole)?, Some(field)),
            Op::Tag(value) => match self.function.ty(value) {
                Type::Enum(id) => Some(Range::new(0, self.types.enums[id].cases.len() as i128 - 1)),
                _ => None,
            },
            Op::Load(address) => match *self.nest.op(self.function, address)? {
                Op::ObjectField { kind, .. } if matches!(self.types.objects[kind].kind, ObjectKind::Buffer(_)) => {
                    Some(Range::new(0, LARGEST_COUNT))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A sum, difference or product.
    fn compute(&mut self, result: Value, arithmetic: Arithmetic, overflow: Overflow, a: Value, b: Value) {
        let (left, right) = (self.facts.range(a), self.facts.range(b));
        let mut range = left.apply(arithmetic, right);
        if arithmetic == Arithmetic::Subtract && range.least < 1 && right.constant().is_none() {
            range.least = [1, 0].into_iter().find(|&gap| self.facts.is_at_most(b, a, -gap)).unwrap_or(range.least);
        }
        let fits = range.is_within(Range::of(self.function.ty(a)));
        match overflow {
            Overflow::IsReported if fits => return self.settle(result, 0),
            Overflow::IsReported => return,
            Overflow::Wraps if !fits => return,
            // Only for a counter's step, which the loop passes can then follow.
            Overflow::Wraps => self.prove_if(
                arithmetic != Arithmetic::Multiply && right.constant().is_some(),
                result,
                Proof::CannotWrap,
            ),
            Overflow::Traps => self.prove_if(fits, result, Proof::CannotTrap),
            Overflow::Impossible => {}
        }
        self.facts.define(result, range);
        match (arithmetic, right.constant()) {
            (Arithmetic::Add, Some(amount)) => self.facts.define_offset(result, a, amount),
            (Arithmetic::Subtract, Some(amount)) => self.facts.define_offset(result, a, -amount),
            (Arithmetic::Subtract, None) if right.is_natural() => self.facts.relate(result, a, -right.least),
            (Arithmetic::Add, None) if right.is_natural() => self.facts.relate(a, result, -right.least),
            _ => {}
        }
    }

    fn divide(&mut self, result: Value, arithmetic: Arithmetic, overflow: Overflow, a: Value, b: Value) {
        let (left, right) = (self.facts.range(a), self.facts.range(b));
        let all = Range::of(self.function.ty(a));
        let may_overflow = right.contains(-1) && left.contains(all.least);
        let is_safe = !right.contains(0) && !may_overflow;
        self.prove_if(is_safe && overflow == Overflow::Traps, result, Proof::CannotTrap);
        self.facts.define(result, left.apply(arithmetic, right));
        if left.is_natural() && right.is_natural() {
            let bits = if left.union(right).greatest < 1 << 32 { 32 } else { 64 };
            let proof = match right.constant().filter(|divisor| divisor.count_ones() > 1).map(|by| left.greatest / by) {
                Some(most @ ..=LARGEST_SUBTRACTED) if arithmetic == Arithmetic::Remainder => {
                    Proof::SmallQuotient { bits: i128::BITS - most.leading_zeros() }
                }
                _ => Proof::NaturalDivision { bits },
            };
            self.prove_if(is_safe || overflow == Overflow::Impossible, result, proof);
            self.facts.relate(result, a, 0);
        }
        if arithmetic == Arithmetic::Remainder && right.is_natural() {
            self.facts.relate(result, b, -1);
        }
    }

    fn bitwise(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let (left, right) = (self.facts.range(a), self.facts.range(b));
        let ty = self.function.ty(a);
        let is_amount = right.is_within(Range::new(0, i128::from(integers::width(ty)) - 1));
        let factors = || Range::new(1 << right.least, 1 << right.greatest);
        let range = match op {
            BinaryOp::And => {
                for (operand, range) in [(a, left), (b, right)].into_iter().filter(|(_, range)| range.is_natural()) {
                    self.facts.define(result, Range::new(0, range.greatest));
                    self.facts.relate(result, operand, 0);
                }
                return;
            }
            BinaryOp::Or | BinaryOp::Xor if left.union(right).is_natural() => left.union(right).filled(),
            BinaryOp::ShiftRight if is_amount => {
                let [least, greatest] =
                    [left.least, left.greatest].map(|end| [end >> right.least, end >> right.greatest]);
                Range::new(least[0].min(least[1]), greatest[0].max(greatest[1]))
            }
            BinaryOp::ShiftRight => left.union(Range::exactly(0)),
            BinaryOp::ShiftLeft if is_amount => left.apply(Arithmetic::Multiply, factors()),
            _ => return,
        };
        if range.is_within(Range::of(ty)) {
            self.facts.define(result, range);
        }
    }

    fn convert(&mut self, result: Value, conversion: Conversion, operand: Value) {
        let from = self.function.ty(operand);
        if !is_integer(from) && from != Type::Bool {
            return;
        }
        let range = self.facts.range(operand);
        let fits = range.is_within(Range::of(self.function.ty(result)));
        self.prove_if(fits && conversion == Conversion::Checked, result, Proof::CannotTrap);
        if fits || conversion == Conversion::Checked {
            self.facts.define(result, range);
            self.facts.define_offset(result, operand, 0);
        }
    }
}
