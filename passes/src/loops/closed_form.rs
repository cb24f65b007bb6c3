//! `closed-form`: replaces a loop that only adds up polynomials by a formula.
//!
//! ```swift
//! for i in 1...n { total += i * i }    // total + n(n + 1)(2n + 1)/6
//! ```
//!
//! A polynomial of degree d in the round number k is the sum of its first d + 1 finite differences, each times a
//! binomial coefficient C(k, j), and that holds modulo 2^64 too. The formula is used only when a [`Guard`] shows that no
//! round would have trapped or left early. Otherwise the loop itself runs, and so traps exactly as it was written to.

use rustc_hash::FxHashMap;
use tcc_sil::{BinaryOp, Block, Definition, Effects, Function, LoopId, Module, Op, Terminator, Type, Value};

use super::{
    Counted, Nest,
    guard::{Guard, Test},
    transform,
};
use crate::{
    Context,
    rewrite::{
        Emitter, blocks_size,
        integers::{self, Arithmetic, Overflow},
    },
};

const HIGHEST_DEGREE: usize = 4;
const LARGEST_LOOP: usize = 60;
/// The inverse of three, modulo 2^64: a multiple of three is divided by multiplying with it.
const THIRD: i128 = 0xAAAA_AAAA_AAAA_AAAB;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |_, _, function, nest, context| {
        let outside_uses = nest.outside_uses(function);
        let plans: Vec<Plan> =
            nest.loops.iter().filter_map(|(id, cycle)| plan(function, nest, id, &outside_uses[cycle.header])).collect();
        for plan in &plans {
            context.applied(function, nest.span(function, plan.id), || {
                "this loop became a formula, which takes the same time for any count; \
                 the loop only runs if a value could come near overflow"
                    .into()
            });
            plan.test.install(function, nest, plan.id);
        }

        let spilled = plans.iter().flat_map(|plan| &plan.results).map(|&(value, _)| value);
        let spills = nest.spill(function, spilled);
        for plan in &plans {
            plan.test.lead_to(function, plan.formula);
            let span = nest.span(function, plan.id);
            let mut emitter = Emitter::new(function, plan.formula, span);
            plan.results.iter().for_each(|&(value, result)| emitter.initialize(spills.slot(value), result));
            emitter.jump(plan.exit, []);
        }
        spills.restore(function);
        !plans.is_empty()
    });
}

struct Plan {
    id: LoopId,
    test: Test,
    formula: Block,
    exit: Block,
    /// Each value that is used after the loop, and what the formula gives for it.
    results: Vec<(Value, Value)>,
}

fn only_computes(function: &Function, nest: &Nest, id: LoopId) -> bool {
    nest.is_innermost(id)
        && blocks_size(function, &nest.loops[id].blocks) <= LARGEST_LOOP
        && nest.insts(function, id).all(|inst| (Effects::TRAPS | Effects::GUARDED).contains(inst.effects(function)))
}

/// Whether the loop does nothing but add up polynomials.
pub fn is_candidate(function: &Function, nest: &Nest, id: LoopId) -> bool {
    let mut polynomials = Polynomials::new(nest, id);
    let mut variables = function.blocks[nest.header(id)].params.iter();
    only_computes(function, nest, id) && variables.all(|&param| polynomials.degree(function, param, None).is_some())
}

fn plan(function: &mut Function, nest: &Nest, id: LoopId, uses: &[(Value, Block)]) -> Option<Plan> {
    if !only_computes(function, nest, id) {
        return None;
    }
    let counted = Counted::new(function, nest, id)?;
    let mut side_exits = nest.loops.exits(id, function);
    side_exits.retain(|&(_, to)| to != counted.exit);
    if !side_exits.is_empty() && is_only_a_limit(function, nest, id, &counted) {
        return None;
    }

    let is_after_main_exit = |block| !side_exits.iter().any(|&(_, side)| nest.dominators.dominates(side, block));
    let mut wanted: Vec<Value> = uses.iter().filter(|it| is_after_main_exit(it.1)).map(|it| it.0).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let mut polynomials = Polynomials::new(nest, id);
    let degrees: Vec<usize> =
        wanted.iter().map(|&value| polynomials.degree(function, value, None)).collect::<Option<_>>()?;

    let never_taken = |&(from, to): &(Block, Block)| match &function.blocks[from].terminator {
        Terminator::Branch { condition, otherwise, .. } => Some((*condition, otherwise.target == to)),
        _ => None,
    };
    let conditions: Vec<(Value, bool)> = side_exits.iter().map(never_taken).collect::<Option<_>>()?;
    let mut guard = Guard::new(function, nest, id, &counted);
    guard.require_checks()?;
    conditions.into_iter().try_for_each(|(condition, wanted)| guard.require_condition(condition, wanted))?;
    let test = guard.finish();

    let params: Vec<Type> = function.blocks[nest.header(id)].params.iter().map(|&param| function.ty(param)).collect();
    let (formula, span) = (function.add_block(&params), nest.span(function, id));
    let mut emitter = Emitter::new(function, formula, span);
    let binomials = binomials(&mut emitter, test.repeats);
    let extrapolate = |(value, degree)| (value, polynomials.extrapolate(&mut emitter, value, &binomials[..degree]));
    let results = wanted.into_iter().zip(degrees).map(extrapolate).collect();
    Some(Plan { id, test, formula, exit: counted.exit, results })
}

/// Whether the counter does nothing but count to a constant. A loop with another exit is then meant to take that one.
fn is_only_a_limit(function: &Function, nest: &Nest, id: LoopId, counted: &Counted) -> bool {
    let mut uses = 0;
    nest.insts(function, id)
        .for_each(|inst| inst.op.for_each_operand(|value| uses += usize::from(value == counted.counter)));
    let own_uses = 1 + usize::from(counted.lead == 0);
    uses == own_uses && [counted.start, counted.bound].iter().all(|&end| nest.number(function, end).is_some())
}

/// C(n, 1) to C(n, 4), modulo 2^64. The powers of two are divided out of the factors before they are multiplied.
fn binomials(emitter: &mut Emitter, n: Value) -> [Value; HIGHEST_DEGREE] {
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

/// The loop's values, as functions of the round number.
struct Polynomials<'a> {
    nest: &'a Nest,
    id: LoopId,
    /// None also while a value is being worked on, which ends the search at a cycle.
    degrees: FxHashMap<(Value, Option<Value>), Option<usize>>,
    values: FxHashMap<(Value, usize), Value>,
}

impl<'a> Polynomials<'a> {
    fn new(nest: &'a Nest, id: LoopId) -> Self {
        Self { nest, id, degrees: FxHashMap::default(), values: FxHashMap::default() }
    }

    /// The degree of `value`, or of `value - less` if that is given.
    fn degree(&mut self, function: &Function, value: Value, less: Option<Value>) -> Option<usize> {
        if less == Some(value) {
            return Some(0);
        } else if self.nest.is_invariant(self.id, value) {
            return less.is_none().then_some(0);
        } else if let Some(&known) = self.degrees.get(&(value, less)) {
            return known;
        }
        self.degrees.insert((value, less), None);
        let degree = match (self.recurrence(function, value), less) {
            _ if !integers::is_integer(function.ty(value)) => return None,
            (Some((_, next)), None) => 1 + self.degree(function, next, Some(value))?,
            _ => match self.operation(function, value)? {
                (Arithmetic::Multiply, left, right) if less.is_none() => {
                    self.degree(function, left, None)? + self.degree(function, right, None)?
                }
                (Arithmetic::Multiply, ..) => return None,
                (arithmetic, left, right) => match self.degree(function, left, less) {
                    Some(degree) => degree.max(self.degree(function, right, None)?),
                    None if arithmetic == Arithmetic::Add => {
                        self.degree(function, right, less)?.max(self.degree(function, left, None)?)
                    }
                    None => return None,
                },
            },
        };
        let degree = Some(degree).filter(|&degree| degree <= HIGHEST_DEGREE);
        self.degrees.insert((value, less), degree);
        degree
    }

    /// The first and next values of a parameter of the header.
    fn recurrence(&self, function: &Function, value: Value) -> Option<(Value, Value)> {
        match self.nest.definitions.get(value)? {
            Definition::Param { block, index } if block == self.nest.header(self.id) => {
                Some(self.nest.first_and_next(function, self.id, index as usize))
            }
            _ => None,
        }
    }

    fn operation(&self, function: &Function, value: Value) -> Option<(Arithmetic, Value, Value)> {
        let &Op::Binary(op, left, right) = self.nest.op(function, value)? else { return None };
        let (arithmetic, _) = integers::classify(op)?;
        (!arithmetic.divides()).then_some((arithmetic, left, right))
    }

    /// A polynomial's value in one of the first rounds, with wrapping arithmetic.
    fn in_round(&mut self, emitter: &mut Emitter, value: Value, round: usize) -> Value {
        if let Some(&known) = self.values.get(&(value, round)) {
            return known;
        }
        let result = match (self.recurrence(emitter.function, value), self.operation(emitter.function, value)) {
            _ if self.nest.is_invariant(self.id, value) => value,
            (Some((first, _)), _) if round == 0 => first,
            (Some((_, next)), _) => self.in_round(emitter, next, round - 1),
            (_, Some((arithmetic, left, right))) => {
                let [left, right] = [left, right].map(|operand| self.in_round(emitter, operand, round));
                emitter.binary(arithmetic.op(Overflow::Wraps), left, right)
            }
            _ => unreachable!("a polynomial is made of sums and products"),
        };
        self.values.insert((value, round), result);
        result
    }

    /// Newton's forward formula, with one binomial coefficient for each degree.
    fn extrapolate(&mut self, emitter: &mut Emitter, value: Value, binomials: &[Value]) -> Value {
        let mut row: Vec<Value> = (0..=binomials.len()).map(|round| self.in_round(emitter, value, round)).collect();
        let mut total = row[0];
        for &binomial in binomials {
            row = row.windows(2).map(|pair| emitter.binary(BinaryOp::WrappingSubtract, pair[1], pair[0])).collect();
            let binomial = emitter.resize(binomial, emitter.function.ty(value));
            let term = emitter.binary(BinaryOp::WrappingMultiply, row[0], binomial);
            total = emitter.binary(BinaryOp::WrappingAdd, total, term);
        }
        total
    }
}
