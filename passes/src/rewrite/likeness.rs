//! Compares two pieces of code that may be the same but for their inputs, so that one can do the work of both.

use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::{Block, Function, Inst, Op, Position, Terminator, Value};

/// An operand that comes from outside the code, in both pieces.
#[derive(Clone, Copy)]
pub struct Input {
    /// Our block, and which of its uses this is, in the order of `for_each_use`.
    pub block: Block,
    pub position: usize,
    pub ours: Value,
    pub theirs: Value,
}

impl Input {
    pub fn replace(&self, function: &mut Function, replacement: Value) {
        let mut position = 0;
        function.blocks[self.block].for_each_use_mut(|value| {
            if position == self.position {
                *value = replacement;
            }
            position += 1;
        });
    }
}

/// Is shown both pieces in step, each block after its dominators. A step that finds a difference records nothing.
pub struct Likeness<'f> {
    ours: &'f Function,
    theirs: &'f Function,
    /// Our value for each that their piece defines.
    pub counterparts: FxHashMap<Value, Value>,
    defined: FxHashSet<Value>,
    pub inputs: Vec<Input>,
    block: Block,
    position: usize,
}

impl<'f> Likeness<'f> {
    pub fn new(ours: &'f Function, theirs: &'f Function) -> Self {
        let (counterparts, defined, inputs) = Default::default();
        Self { ours, theirs, counterparts, defined, inputs, block: Block::ENTRY, position: 0 }
    }

    pub fn enter(&mut self, ours: Block, theirs: Block) -> bool {
        (self.block, self.position) = (ours, 0);
        let (ours, theirs) = (&self.ours.blocks[ours].params, &self.theirs.blocks[theirs].params);
        let is_alike = self.have_same_types(ours, theirs);
        if is_alike {
            ours.iter().zip(theirs).for_each(|(&ours, &theirs)| self.define(ours, theirs));
        }
        is_alike
    }

    pub fn inst(&mut self, ours: &Inst, theirs: &Inst) -> bool {
        let ((our_shape, our_operands), (their_shape, their_operands)) = (take_apart(ours), take_apart(theirs));
        let is_alike = our_shape == their_shape
            && self.have_same_types(&[ours.result], &[theirs.result])
            && self.operands(&our_operands, &their_operands);
        if is_alike {
            self.define(ours.result, theirs.result);
        }
        is_alike
    }

    /// The caller first makes their targets ours, wherever it takes the two to correspond.
    pub fn terminator(&mut self, ours: &Terminator, theirs: &Terminator) -> bool {
        let [(our_shape, our_operands), (their_shape, their_operands)] = [ours, theirs].map(|terminator| {
            let (mut shape, mut operands) = (terminator.clone(), Vec::new());
            shape.for_each_value_mut(|value| operands.push(std::mem::replace(value, blank())));
            (shape, operands)
        });
        our_shape == their_shape && self.operands(&our_operands, &their_operands)
    }

    fn operands(&mut self, ours: &[Value], theirs: &[Value]) -> bool {
        let corresponds = |(ours, theirs)| match self.counterparts.get(theirs) {
            Some(counterpart) => counterpart == ours,
            None => !self.defined.contains(ours),
        };
        if !self.have_same_types(ours, theirs) || !ours.iter().zip(theirs).all(corresponds) {
            return false;
        }
        for (&ours, &theirs) in ours.iter().zip(theirs) {
            if !self.defined.contains(&ours) {
                self.inputs.push(Input { block: self.block, position: self.position, ours, theirs });
            }
            self.position += 1;
        }
        true
    }

    fn have_same_types(&self, ours: &[Value], theirs: &[Value]) -> bool {
        ours.iter().map(|&value| self.ours.ty(value)).eq(theirs.iter().map(|&value| self.theirs.ty(value)))
    }

    fn define(&mut self, ours: Value, theirs: Value) {
        self.defined.insert(ours);
        self.counterparts.insert(theirs, ours);
    }
}

/// Stands for every operand in a shape.
fn blank() -> Value {
    Value::from_u32(0)
}

fn take_apart(inst: &Inst) -> (Op, Vec<Value>) {
    let (mut shape, mut operands) = (inst.op.clone(), Vec::new());
    shape.for_each_operand_mut(|value| operands.push(std::mem::replace(value, blank())));
    if let Op::Call { position: position @ Position::Before(..), .. } = &mut shape {
        *position = Position::INNER;
    }
    (shape, operands)
}
