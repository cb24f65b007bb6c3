//! The values of a loop, as functions of the round number.

use rustc_hash::FxHashMap;
use tcc_sil::{BinaryOp, Conversion, Function, LoopId, Op, Value};

use crate::{
    loops::Nest,
    rewrite::integers::{self, Arithmetic, is_integer},
};

pub const HIGHEST_DEGREE: usize = 4;
const LONGEST_PERIOD: i128 = 1 << 12;

/// Over rounds that are `period` apart, the value is a polynomial of this degree, modulo the size of its type. That holds
/// only if the loop's branches have degree zero, and their periods are counted in.
#[derive(Clone, Copy)]
pub struct Shape {
    pub degree: usize,
    pub period: i128,
    /// Its coefficients are whole numbers, so its remainders repeat as soon as those of the round number do.
    is_whole: bool,
    /// It is made of sums and products alone.
    pub is_plain: bool,
}

impl Shape {
    pub const CONSTANT: Self = Self { degree: 0, period: 1, is_whole: true, is_plain: true };

    /// That of a sum of the two, or of a choice between them.
    pub fn join(self, other: Self) -> Self {
        Self {
            degree: self.degree.max(other.degree),
            period: num_integer::lcm(self.period, other.period),
            is_whole: self.is_whole && other.is_whole,
            is_plain: self.is_plain && other.is_plain,
        }
    }

    pub fn is_within_limits(&self) -> bool {
        self.degree <= HIGHEST_DEGREE && self.period <= LONGEST_PERIOD
    }

    fn divided(self, divisor: i128, degree: usize) -> Option<Self> {
        self.is_whole.then_some(Self { degree, period: self.period * divisor, is_plain: false, ..self })
    }
}

pub struct Shapes<'a> {
    function: &'a Function,
    nest: &'a Nest,
    id: LoopId,
    /// None also while a value is being worked on, which ends the search at a cycle.
    known: FxHashMap<(Value, Option<Value>), Option<Shape>>,
    /// The shapes are right only if these values never wrap, and are never negative.
    pub naturals: Vec<Value>,
}

impl<'a> Shapes<'a> {
    pub fn new(function: &'a Function, nest: &'a Nest, id: LoopId) -> Self {
        Self { function, nest, id, known: FxHashMap::default(), naturals: Vec::new() }
    }

    pub fn of(&mut self, value: Value) -> Option<Shape> {
        self.of_difference(value, None)
    }

    /// That of a value which only repeats.
    pub fn of_periodic(&mut self, value: Value) -> Option<Shape> {
        self.of(value).filter(|shape| shape.degree == 0).map(|shape| Shape { is_plain: false, ..shape })
    }

    /// The shape of `value`, or of `value - less` if that is given.
    fn of_difference(&mut self, value: Value, less: Option<Value>) -> Option<Shape> {
        if less == Some(value) {
            return Some(Shape::CONSTANT);
        } else if self.nest.is_invariant(self.id, value) {
            return less.is_none().then_some(Shape::CONSTANT);
        } else if let Some(&known) = self.known.get(&(value, less)) {
            return known;
        }
        self.known.insert((value, less), None);
        let shape = self.find(value, less).filter(Shape::is_within_limits);
        self.known.insert((value, less), shape);
        shape
    }

    fn find(&mut self, value: Value, less: Option<Value>) -> Option<Shape> {
        let (function, nest) = (self.function, self.nest);
        if let Some((_, next)) = nest.recurrence(function, self.id, value) {
            (less.is_none() && is_integer(function.ty(value))).then_some(())?;
            let step = self.of_difference(next, Some(value))?;
            return Some(Shape { degree: step.degree + 1, is_whole: step.degree == 0, ..step });
        } else if let Some(sources) = nest.alternatives(function, self.id, value) {
            let choice = match nest.op(function, value) {
                Some(&Op::Select { condition, .. }) => self.of_periodic(condition)?,
                _ => self.of_branches()?,
            };
            return sources
                .iter()
                .try_fold(choice, |shape, &source| Some(shape.join(self.of_difference(source, less)?)));
        }
        match (ring_operation(function, nest, value), less) {
            (Some((Arithmetic::Multiply, left, right)), None) => {
                let (left, right) = (self.of(left)?, self.of(right)?);
                Some(Shape { degree: left.degree + right.degree, ..left.join(right) })
            }
            (Some((Arithmetic::Multiply, ..)) | None, Some(_)) => None,
            (Some((arithmetic, left, right)), _) => match self.of_difference(left, less) {
                Some(shape) => Some(shape.join(self.of(right)?)),
                None if arithmetic == Arithmetic::Add => Some(self.of_difference(right, less)?.join(self.of(left)?)),
                None => None,
            },
            (None, None) => self.of_other(value, nest.op(function, value)?),
        }
    }

    /// Of the branches that stay in the loop either way.
    pub fn of_branches(&mut self) -> Option<Shape> {
        let (function, loops) = (self.function, &self.nest.loops);
        let mut shape = Shape { is_plain: false, ..Shape::CONSTANT };
        for &block in &loops[self.id].blocks {
            if function.successors(block).into_iter().filter(|&next| loops.contains(self.id, next)).count() > 1 {
                shape = shape.join(self.of_periodic(function.blocks[block].terminator.operands()[0])?);
            }
        }
        Some(shape).filter(Shape::is_within_limits)
    }

    fn of_other(&mut self, value: Value, op: &Op) -> Option<Shape> {
        let mut repeating = Some(Shape { is_plain: false, ..Shape::CONSTANT });
        op.for_each_operand(|operand| repeating = repeating.and_then(|it| Some(it.join(self.of_periodic(operand)?))));
        if repeating.is_some() || !is_integer(self.function.ty(value)) {
            return repeating.filter(|_| !matches!(op, Op::Call { .. }));
        }
        let (shape, naturals) = match *op {
            Op::Convert(Conversion::Wrapping | Conversion::Checked, whole) => {
                (Shape { is_plain: false, ..self.of(whole)? }, vec![whole, value])
            }
            Op::Binary(op, whole, by) => {
                let shape = self.of(whole)?;
                let by = self.nest.number(self.function, by).filter(|by| (1..=LONGEST_PERIOD).contains(by))?;
                match (op, integers::exact(op)) {
                    (BinaryOp::And, _) => (shape.divided(2 << by.ilog2(), 0)?, Vec::new()),
                    (BinaryOp::ShiftRight, _) if by < 8 => (shape.divided(1 << by, shape.degree)?, vec![whole]),
                    (_, Some(Arithmetic::Divide)) => (shape.divided(by, shape.degree)?, vec![whole]),
                    (_, Some(Arithmetic::Remainder)) => (shape.divided(by, 0)?, vec![whole]),
                    _ => return None,
                }
            }
            _ => return None,
        };
        self.naturals.extend(naturals);
        Some(shape)
    }
}

/// A sum, difference or product of integers.
pub fn ring_operation(function: &Function, nest: &Nest, value: Value) -> Option<(Arithmetic, Value, Value)> {
    let &Op::Binary(op, left, right) = nest.op(function, value)? else { return None };
    let (arithmetic, _) = integers::classify(op)?;
    (is_integer(function.ty(value)) && !arithmetic.divides()).then_some((arithmetic, left, right))
}
