//! Removes an array that one loop fills only for the next to walk, or only to be counted.
//!
//! The library builds each eager result through the three calls of [`Collecting`]. The body of the loop that walks the
//! array takes the place of the call that adds an element, and is given that element.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tcc_sil::{
    BinaryOp, Block, Collecting, Comparison, Definition, Function, Inst, LoopId, Module, Op, Role, Substitution,
    Terminator, Type, Value,
};

use super::{
    Between, Scene,
    independence::{self, Side},
};
use crate::{
    Context,
    loops::{Counted, jump},
    rewrite::{Emitter, ssa::Spills},
};

fn step(module: &Module, op: &Op) -> Option<Collecting> {
    match *op {
        Op::Call { callee, .. } if let Role::Collects(step) = module.functions[callee].role => Some(step),
        _ => None,
    }
}

pub fn finishes_any(module: &Module, function: &Function) -> bool {
    function.insts().any(|inst| step(module, &inst.op) == Some(Collecting::Finish))
}

/// Gives each call of a collector a block to itself.
pub fn isolate_calls(module: &Module, function: &mut Function) {
    for block in function.blocks.keys() {
        for index in (0..function.blocks[block].insts.len()).rev() {
            if step(module, &function.blocks[block].insts[index].op).is_some() {
                function.split_block(block, index + 1);
                function.split_block(block, index);
            }
        }
    }
}

pub fn fuse_one(scene: &Scene, function: &mut Function, context: &mut Context) -> bool {
    if !finishes_any(scene.module, function) {
        return false;
    }
    let (users, inputs) = (Users::new(scene, function), param_inputs(scene, function));
    for &block in scene.nest.cfg.order() {
        let Some(array) = Array::finished_in(scene, function, &users, &inputs, block) else { continue };
        let span = function.blocks[block].insts[0].span;
        match array.plan(scene, function, &users) {
            Ok(consumer) => {
                context.applied(function, span, || match consumer {
                    Some(_) => "this step was fused with the next, so the array between them is never built".into(),
                    None => "only the count of this array is used, so it is never built".into(),
                });
                array.remove(scene, function, consumer);
                return true;
            }
            Err(None) => {}
            Err(Some(reason)) => context.declined(function, span, || {
                format!("this step builds an array, as it could not be fused with the next: {reason}")
            }),
        }
    }
    false
}

/// The instructions that use each value, by their results. `None` stands for a terminator.
struct Users(SecondaryMap<Value, SmallVec<[Option<Value>; 2]>>);

impl Users {
    fn new(scene: &Scene, function: &Function) -> Self {
        let mut users = SecondaryMap::<Value, SmallVec<_>>::new();
        for data in scene.nest.cfg.order().iter().map(|&block| &function.blocks[block]) {
            data.insts.iter().for_each(|inst| inst.op.for_each_operand(|value| users[value].push(Some(inst.result))));
            data.terminator.for_each_value(|value| users[value].push(None));
        }
        Self(users)
    }
}

/// What edges pass to each block parameter.
type Inputs = SecondaryMap<Value, SmallVec<[Value; 2]>>;

fn param_inputs(scene: &Scene, function: &Function) -> Inputs {
    let mut inputs = Inputs::new();
    for edge in scene.nest.cfg.order().iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
        function.blocks[edge.target].params.iter().zip(&edge.args).for_each(|(&param, &arg)| inputs[param].push(arg));
    }
    inputs
}

/// A collected array that is only read: the blocks of its three calls, and the loads from it.
struct Array {
    start: Block,
    add: Block,
    finish: Block,
    counts: Vec<Value>,
    /// Each with its index.
    elements: Vec<(Value, Value)>,
    /// Those loads, their addresses, and what keeps the array alive.
    readers: FxHashSet<Value>,
}

struct Consumer {
    id: LoopId,
    counted: Counted,
    path: Vec<Block>,
    between: Between,
}

fn call_args(function: &Function, block: Block) -> &[Value] {
    function.blocks[block].calls().next().expect("the block of a collector's call").1
}

impl Array {
    fn finished_in(scene: &Scene, function: &Function, users: &Users, inputs: &Inputs, finish: Block) -> Option<Self> {
        let nest = scene.nest;
        let call = function.blocks[finish].insts.first()?;
        step(scene.module, &call.op).filter(|&step| step == Collecting::Finish)?;
        let (mut counts, mut elements, mut readers) = (Vec::new(), Vec::new(), FxHashSet::default());
        for &user in &users.0[call.result] {
            let address = nest.definitions.inst(function, user?)?;
            readers.insert(address.result);
            for &load in &users.0[address.result] {
                match (nest.op(function, load?)?, &address.op) {
                    (Op::Load(_), Op::ObjectField { field: 0, .. }) => counts.push(load?),
                    (Op::Load(_), Op::Element { index, .. }) => elements.push((load?, *index)),
                    _ => return None,
                }
                readers.insert(load?);
            }
            matches!(address.op, Op::ObjectField { .. } | Op::Element { .. } | Op::KeepAlive(_)).then_some(())?;
        }
        let (start, add) = Self::sources(scene, function, inputs, call_args(function, finish)[0])?;
        Some(Self { start, add, finish, counts, elements, readers })
    }

    /// The one start and the one add that a collector has come through.
    fn sources(scene: &Scene, function: &Function, inputs: &Inputs, collector: Value) -> Option<(Block, Block)> {
        let nest = scene.nest;

        let (mut starts, mut adds) = (Vec::new(), Vec::new());
        let (mut pending, mut seen) = (vec![collector], FxHashSet::default());
        while let Some(value) = pending.pop() {
            let definition = nest.definitions.get(value)?;
            match (definition, nest.op(function, value)) {
                _ if !seen.insert(value) => {}
                (Definition::Param { block, .. }, _) if block != Block::ENTRY => pending.extend(&inputs[value]),
                (_, Some(op @ (Op::Struct(_) | Op::Field(..)))) => op.for_each_operand(|part| pending.push(part)),
                (_, op) => match step(scene.module, op?)? {
                    Collecting::Start => starts.push(definition.block()),
                    Collecting::Add => {
                        adds.push(definition.block());
                        pending.push(call_args(function, definition.block())[0]);
                    }
                    Collecting::Finish => return None,
                },
            }
        }
        (starts.len() == 1 && adds.len() == 1).then(|| (starts[0], adds[0]))
    }

    /// The blocks from the start to the finish. None if there is another way out of them.
    fn producer(&self, scene: &Scene, function: &Function) -> Option<Vec<Block>> {
        let mut inside = EntitySet::<Block>::new();
        inside.insert(self.start);
        let (mut blocks, mut pending) = (vec![self.start], vec![self.finish]);
        while let Some(block) = pending.pop() {
            if inside.insert(block) {
                blocks.push(block);
                pending.extend(scene.nest.cfg.predecessors(block));
            }
        }
        let stays = |&block: &Block| {
            function.successors(block).into_iter().all(|to| inside.contains(to) != (block == self.finish))
        };
        blocks.iter().all(stays).then_some(blocks)
    }

    /// The loop to fuse with, if the elements are read at all. The error is the reason to give, if one is worth giving.
    fn plan(
        &self,
        scene: &Scene,
        function: &Function,
        users: &Users,
    ) -> Result<Option<Consumer>, Option<&'static str>> {
        let nest = scene.nest;
        let element = call_args(function, self.add)[1];
        let is_observable = scene.summaries.observability().is_observable(function.ty(element));
        let producer = self.producer(scene, function);
        let Some(&(_, index)) = self.elements.first() else {
            return if is_observable || producer.is_none() { Err(None) } else { Ok(None) };
        };
        let id = nest.definitions.block(index).and_then(|header| nest.loops.innermost(header)).ok_or(None)?;
        let counted = Counted::new(function, nest, id).ok_or(None)?;
        let path = scene.straight_from(function, jump(function, self.finish).target);
        let blocks = &nest.loops[id].blocks;
        let [test] = &function.blocks[nest.header(id)].insts[..] else { return Err(None) };
        let is_in_loop = |value| nest.definitions.block(value).is_some_and(|block| nest.loops.contains(id, block));
        let walks_all = (counted.step, counted.lead, counted.comparison) == (1, 0, Comparison::Less)
            && nest.number(function, counted.start) == Some(0)
            && counted.test == nest.header(id)
            && users.0[test.result].len() == 1
            && self.counts.contains(&counted.bound)
            && self.elements.iter().all(|&(load, index)| index == counted.counter && is_in_loop(load));
        if !walks_all || path.last() != Some(&nest.preheader(id)) {
            return Err(None);
        }
        let producer =
            producer.filter(|_| nest.loops.exits(id, function).len() == 1).ok_or("one of them can end early")?;
        if is_observable {
            return Err(Some("its elements would be freed sooner, which the program could observe"));
        }

        let between = Between::new(function, &producer, &path, |inst| self.is_sized_by_count(scene, inst));
        let is_own = |inst: &Inst| inst.result == test.result || self.readers.contains(&inst.result);
        let waits = |&block: &Block| {
            between.terminator_waits(function, block)
                || function.blocks[block].insts.iter().any(|inst| !is_own(inst) && between.waits(inst))
        };
        if blocks.iter().any(waits)
            || between.terminator_waits(function, nest.preheader(id))
            || self.counts.iter().any(|&count| is_in_loop(count))
        {
            return Err(Some("that needs the whole array first"));
        }
        let first = Side::new(scene, function, &producer, &between.late, is_own);
        let second = Side::new(scene, function, blocks, &between.early, is_own);
        independence::check(scene, function, &first, &second, |_, _| false)?;
        Ok(Some(Consumer { id, counted, path, between }))
    }

    /// Whether it starts the next array, with room for as many elements as this one has.
    fn is_sized_by_count(&self, scene: &Scene, inst: &Inst) -> bool {
        step(scene.module, &inst.op) == Some(Collecting::Start)
            && matches!(&inst.op, Op::Call { args, .. } if self.counts.contains(&args[0]))
    }

    fn remove(&self, scene: &Scene, function: &mut Function, consumer: Option<Consumer>) {
        let element = call_args(function, self.add)[1];
        let (spills, count) = match consumer {
            Some(consumer) => self.feed(scene, function, consumer),
            None => self.count(function),
        };
        for block in [self.start, self.add, self.finish] {
            let call = function.blocks[block].insts.iter_mut().rfind(|inst| self.is_own_call(scene, inst, block));
            call.expect("the block of a collector's call").op = Op::Zero;
        }
        let mut substitution = Substitution::default();
        self.elements.iter().for_each(|&(load, _)| substitution.insert(load, element));
        for inst in function.blocks.values_mut().flat_map(|data| &mut data.insts) {
            if self.readers.contains(&inst.result) {
                inst.op = if self.counts.contains(&inst.result) { Op::Load(count) } else { Op::Zero };
            }
        }
        substitution.apply(function);
        spills.restore(function);
    }

    fn is_own_call(&self, scene: &Scene, inst: &Inst, block: Block) -> bool {
        scene.nest.definitions.block(inst.result) == Some(block) && step(scene.module, &inst.op).is_some()
    }

    /// Returns the variable that counts the elements.
    fn count(&self, function: &mut Function) -> (Spills, Value) {
        let mut spills = Spills::default();
        let count = spills.add_variable(function, Type::INT);
        let span = function.blocks[self.add].terminator_span;
        let mut emitter = Emitter::new(function, self.start, span);
        let zero = emitter.constant(0, Type::INT);
        emitter.initialize(count, zero);
        emitter.block = self.add;
        let so_far = emitter.emit(Op::Load(count), Type::INT);
        let next = emitter.binary_with(BinaryOp::UncheckedAdd, so_far, 1);
        emitter.initialize(count, next);
        (spills, count)
    }

    /// Runs one round of the consumer for each element, with its state in variables. Returns that of its counter.
    fn feed(&self, scene: &Scene, function: &mut Function, consumer: Consumer) -> (Spills, Value) {
        let Consumer { id, counted, path, mut between } = consumer;
        let nest = scene.nest;
        let (header, preheader, latch) = (nest.header(id), nest.preheader(id), nest.latch(id));
        self.resize_next(scene, function, id, &mut between.early);
        path.iter().for_each(|&block| function.blocks[block].insts.clear());
        function.blocks[preheader].insts = between.late;
        function.blocks[self.start].insts.extend(between.early);

        let params = function.blocks[header].params.clone();
        let spills = Spills::new(function, params.iter().copied(), |_, block| nest.loops.contains(id, block));
        let resume = jump(function, self.add).target;
        let span = function.blocks[header].terminator_span;
        for (source, block) in [(preheader, self.start), (latch, latch)] {
            let args = jump(function, source).args.clone();
            let mut emitter = Emitter::new(function, block, span);
            params.iter().zip(args).for_each(|(&param, arg)| emitter.initialize(spills.slot(param), arg));
        }
        let mut emitter = Emitter::new(function, self.add, span);
        let load = |&param: &Value| emitter.emit(Op::Load(spills.slot(param)), emitter.function.ty(param));
        let state: Vec<Value> = params.iter().map(load).collect();
        emitter.jump(header, state);

        let body = function.blocks[header].terminator.edges()[counted.stay].clone();
        function.blocks[header].terminator = Terminator::Jump(body);
        function.blocks[header].insts.iter_mut().for_each(|inst| inst.op = Op::Zero);
        function.blocks[latch].terminator = Terminator::Jump(resume.into());
        function.blocks[preheader].terminator = Terminator::Jump(counted.exit.into());
        let count = spills.slot(counted.counter);
        (spills, count)
    }

    /// The next array must now start before this one's count is known, so it takes this one's capacity. If that is only a
    /// hint, it must be ready to grow.
    fn resize_next(&self, scene: &Scene, function: &mut Function, id: LoopId, early: &mut [Inst]) {
        let (capacity, may_grow) = (call_args(function, self.start)[0], call_args(function, self.add)[2]);
        let mut is_resized = false;
        for inst in early.iter_mut().filter(|inst| self.is_sized_by_count(scene, inst)) {
            inst.op.for_each_operand_mut(|size| *size = capacity);
            is_resized = true;
        }
        if !is_resized || scene.nest.number(function, may_grow) == Some(0) {
            return;
        }
        let span = function.blocks[self.start].terminator_span;
        let yes = Emitter::new(function, self.start, span).constant(1, Type::Bool);
        for &block in &scene.nest.loops[id].blocks {
            for inst in &mut function.blocks[block].insts {
                if let (Some(Collecting::Add), Op::Call { args, .. }) = (step(scene.module, &inst.op), &mut inst.op) {
                    args[2] = yes;
                }
            }
        }
    }
}
