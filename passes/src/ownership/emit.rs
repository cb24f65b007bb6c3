//! Writes a plan into its function.

use cranelift_entity::SecondaryMap;
use tcc_diagnostics::Span;
use tcc_sil::{Block, Function, Inst, Op, Reference, References, Shapes, Terminator, Type, Types, Value};

use super::plan::{Plan, Step};

pub(super) fn apply(plan: Plan, types: &Types, shapes: &Shapes, references: &References, function: &mut Function) {
    function.borrowed.extend(plan.borrowed_params);
    let mut entries = SecondaryMap::<Block, u32>::new();
    for &(block, _) in &plan.blocks {
        function.successors(block).into_iter().for_each(|next| entries[next] += 1);
    }

    let mut emitter = Emitter { types, shapes, references, function, code: Vec::new(), span: Span::NONE };
    for (block, plan) in &plan.blocks {
        let old = std::mem::take(&mut emitter.function.blocks[*block].insts);
        let last_span = emitter.function.blocks[*block].terminator_span;
        emitter.span = old.first().map_or(last_span, |inst| inst.span);
        emitter.function.blocks[*block].insts = emitter.steps(&plan.steps, old);
    }
    // An edge's steps go at the end of its source or the start of its target, if either has no other edge.
    for (block, plan) in plan.blocks {
        let mut detours = Vec::new();
        let mut needs_block = vec![false; plan.edges.len()];
        let successors = emitter.function.successors(block);
        emitter.span = emitter.function.blocks[block].terminator_span;
        for (index, steps) in plan.edges.iter().enumerate().filter(|(_, steps)| !steps.is_empty()) {
            let (code, target) = (emitter.steps(steps, Vec::new()), successors[index]);
            let blocks = &mut emitter.function.blocks;
            if matches!(blocks[block].terminator, Terminator::Jump(_)) {
                blocks[block].insts.extend(code);
            } else if entries[target] == 1 && blocks[target].params.is_empty() {
                blocks[target].insts.splice(0..0, code);
            } else {
                needs_block[index] = true;
                detours.push(code);
            }
        }
        if !detours.is_empty() {
            let added = emitter.function.split_edges(block, |index, _| needs_block[index]);
            added.into_iter().zip(detours).for_each(|(middle, code)| emitter.function.blocks[middle].insts = code);
        }
    }
}

struct Emitter<'a> {
    types: &'a Types,
    shapes: &'a Shapes,
    references: &'a References,
    function: &'a mut Function,
    code: Vec<Inst>,
    span: Span,
}

impl Emitter<'_> {
    /// The steps name the old instructions in order, each once.
    fn steps(&mut self, steps: &[Step], old: Vec<Inst>) -> Vec<Inst> {
        let references = self.references;
        let mut old = old.into_iter();
        // Counts of neighbouring leaves of one value are made together.
        let follows = |a: &Reference, b: &Reference| a < b && references.origin(*a).0 == references.origin(*b).0;
        let same_run = |a: &Step, b: &Step| match (a, b) {
            (Step::Retain(a), Step::Retain(b)) | (Step::Release(a), Step::Release(b)) => follows(a, b),
            _ => false,
        };
        for run in steps.chunk_by(same_run) {
            match &run[0] {
                Step::Retain(_) => self.count_run(run, Op::Retain),
                Step::Release(_) => self.count_run(run, Op::Release),
                &Step::Unwrap { payload, whole } => self.effect(Op::Adopt { value: payload, from: Some(whole) }),
                Step::Inst => self.keep(old.next().expect("an instruction for each step")),
                Step::Replace { heirs } => self.replace(old.next().expect("an instruction for each step"), heirs),
            }
        }
        std::mem::take(&mut self.code)
    }

    fn count_run(&mut self, run: &[Step], count: fn(Value) -> Op) {
        let origin = |step: &Step| match *step {
            Step::Retain(reference) | Step::Release(reference) => self.references.origin(reference),
            _ => unreachable!("a run of counts"),
        };
        let (value, leaves): (Value, Vec<u32>) = (origin(&run[0]).0, run.iter().map(|step| origin(step).1).collect());
        for part in self.parts(value, &leaves) {
            self.effect(count(part));
        }
    }

    fn keep(&mut self, inst: Inst) {
        self.span = inst.span;
        if !matches!(inst.op, Op::KeepAlive(_) | Op::EndLifetime(_)) {
            self.code.push(inst);
        }
    }

    /// The old value is released last, so that a `deinit` finds the new one in its place.
    fn replace(&mut self, inst: Inst, heirs: &[(u32, Reference)]) {
        self.span = inst.span;
        let (Some(address), Some(ty)) = (inst.op.accessed_address(), inst.accessed_type(self.function)) else {
            unreachable!("a store or a destroy")
        };
        let mut adopted = Vec::new();
        for &(_, heir) in heirs {
            let (value, leaf) = self.references.origin(heir);
            adopted.extend(self.parts(value, &[leaf]));
        }
        let is_orphan = |leaf: &u32| heirs.iter().all(|(inherited, _)| inherited != leaf);
        let orphans: Vec<u32> = (0..self.shapes.leaf_count(ty)).filter(is_orphan).collect();
        let mut dying = Vec::new();
        if !orphans.is_empty() {
            let old = self.value(Op::Load(address), ty);
            dying = self.parts(old, &orphans);
        }
        adopted.iter().chain(&dying).for_each(|&value| self.effect(Op::Adopt { value, from: None }));
        if let Op::Store { address, value } = inst.op {
            self.code.push(Inst { op: Op::Init { address, value }, ..inst });
        }
        dying.into_iter().for_each(|value| self.effect(Op::Release(value)));
    }

    /// The fewest fields of a value that hold just these leaves, which are in order.
    fn parts(&mut self, value: Value, mut leaves: &[u32]) -> Vec<Value> {
        let ty = self.function.ty(value);
        let (Type::Struct(id), false) = (ty, leaves.len() == self.shapes.leaf_count(ty) as usize) else {
            return vec![value];
        };
        let mut parts = Vec::new();
        while let Some(&first) = leaves.first() {
            let (field, _) = self.shapes.field_with_leaf(id, first);
            let range = self.shapes.field_leaves(id, field);
            let (inside, rest) = leaves.split_at(leaves.partition_point(|&leaf| leaf < range.end));
            let part = self.value(Op::Field(value, field), self.types.structs[id].fields[field as usize].ty);
            parts.extend(self.parts(part, &inside.iter().map(|leaf| leaf - range.start).collect::<Vec<_>>()));
            leaves = rest;
        }
        parts
    }

    fn value(&mut self, op: Op, ty: Type) -> Value {
        let inst = self.function.make_inst(op, ty, self.span);
        let result = inst.result;
        self.code.push(inst);
        result
    }

    fn effect(&mut self, op: Op) {
        self.value(op, Type::Unit);
    }
}
