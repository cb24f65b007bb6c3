//! The loop passes, and the shape of loop that they all work on.

pub mod closed_form;
mod counted;
pub mod divisions;
pub mod fusion;
mod guard;
pub mod hoist_checks;
pub mod if_convert;
pub mod licm;
pub mod remainders;
pub mod rotate;
pub mod unroll;

use cranelift_entity::SecondaryMap;
use tcc_diagnostics::Span;
use tcc_sil::{
    Block, BlockData, Cfg, Conversion, Definition, Definitions, Dominators, Edge, Effects, FuncId, Function, Inst,
    LoopId, Loops, Module, ObjectId, ObjectKind, Op, Terminator, Type, Types, Value,
};

pub use self::counted::{Counted, step_of};
use crate::{
    Context,
    rewrite::{integers, ssa::Spills},
    simplify::Tidy,
};

/// Shows `change` each function that has loops, in canonical form. If it returns true the function is cleaned up, and
/// otherwise put back as it was.
pub fn transform(
    module: &mut Module,
    context: &mut Context,
    mut change: impl FnMut(&Module, FuncId, &mut Function, &Nest, &mut Context) -> bool,
) -> bool {
    let tidy = Tidy::new(module, context);
    let mut has_changed = false;
    for id in module.bodies() {
        let cfg = Cfg::new(&module.functions[id]);
        if !cfg.has_cycle() {
            continue;
        }
        let mut function = module.functions[id].clone();
        let nest = Nest::canonical(&mut function, cfg);
        if change(module, id, &mut function, &nest, context) {
            tidy.run(&module.types, &mut function);
            module.functions[id] = function;
            has_changed = true;
        }
    }
    has_changed
}

/// A function's loops. Each is entered by one jump and closed by another, and each of its exits leads, with no
/// arguments, to a block of its own.
pub struct Nest {
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub loops: Loops,
    pub definitions: Definitions,
}

impl Nest {
    pub fn canonical(function: &mut Function, cfg: Cfg) -> Self {
        function.clear_unreachable_blocks(&cfg);
        let loops = Loops::new(&cfg, &Dominators::new(function, &cfg));
        let mut exits = Vec::new();
        for &block in cfg.order() {
            let Some(id) = loops.innermost(block) else { continue };
            let is_shared_exit = |edge: &&Edge| {
                !loops.contains(id, edge.target) && (cfg.predecessors(edge.target).len() > 1 || !edge.args.is_empty())
            };
            let shared: Vec<bool> = function.blocks[block].terminator.edges().iter().map(is_shared_exit).collect();
            exits.push((block, shared));
        }
        for (id, cycle) in loops.iter() {
            let mut sources = cfg.predecessors(cycle.header).to_vec();
            sources.dedup();
            let (inside, outside): (Vec<_>, Vec<_>) = sources.into_iter().partition(|&from| loops.contains(id, from));
            funnel(function, &outside, cycle.header);
            funnel(function, &inside, cycle.header);
        }
        for (block, shared) in exits {
            function.split_edges(block, |index, _| shared[index]);
        }

        let cfg = Cfg::new(function);
        let dominators = Dominators::new(function, &cfg);
        Self { loops: Loops::new(&cfg, &dominators), definitions: Definitions::new(function, &cfg), cfg, dominators }
    }

    pub fn header(&self, id: LoopId) -> Block {
        self.loops[id].header
    }

    pub fn latch(&self, id: LoopId) -> Block {
        self.loops[id].latches[0]
    }

    pub fn preheader(&self, id: LoopId) -> Block {
        self.cfg.predecessors(self.header(id))[0]
    }

    /// What a parameter of the header is on entry, and on the next time round.
    pub fn first_and_next(&self, function: &Function, id: LoopId, index: usize) -> (Value, Value) {
        (jump(function, self.preheader(id)).args[index], jump(function, self.latch(id)).args[index])
    }

    /// The same, for a value that is such a parameter.
    pub fn recurrence(&self, function: &Function, id: LoopId, value: Value) -> Option<(Value, Value)> {
        match self.definitions.get(value)? {
            Definition::Param { block, index } if block == self.header(id) => {
                Some(self.first_and_next(function, id, index as usize))
            }
            _ => None,
        }
    }

    /// The values that a selection, or a merge within a round of the loop, is between.
    pub fn alternatives(&self, function: &Function, id: LoopId, value: Value) -> Option<Vec<Value>> {
        match self.definitions.get(value)? {
            Definition::Param { block, index } if block != self.header(id) => {
                Some(function.arguments_for(&self.cfg, block, index as usize).collect())
            }
            _ => match *self.op(function, value)? {
                Op::Select { then, otherwise, .. } => Some(vec![then, otherwise]),
                _ => None,
            },
        }
    }

    pub fn is_invariant(&self, id: LoopId, value: Value) -> bool {
        self.definitions.block(value).is_some_and(|block| !self.loops.contains(id, block))
    }

    pub fn is_innermost(&self, id: LoopId) -> bool {
        self.loops[id].is_innermost(&self.cfg)
    }

    pub fn insts<'a>(&'a self, function: &'a Function, id: LoopId) -> impl Iterator<Item = &'a Inst> {
        self.loops[id].blocks.iter().flat_map(|&block| &function.blocks[block].insts)
    }

    /// For each header, the values of its loop's own blocks that are used outside the loop, with the blocks that do.
    pub fn outside_uses(&self, function: &Function) -> SecondaryMap<Block, Vec<(Value, Block)>> {
        let mut uses = SecondaryMap::<Block, Vec<_>>::new();
        for &block in self.cfg.order() {
            function.blocks[block].for_each_use(|value| {
                let id = self.definitions.block(value).and_then(|home| self.loops.innermost(home));
                if let Some(id) = id.filter(|&id| !self.loops.contains(id, block)) {
                    uses[self.header(id)].push((value, block));
                }
            });
        }
        uses
    }

    /// Passes values of innermost loops through memory to their uses outside, so that a loop can get a stand-in.
    pub fn spill(&self, function: &mut Function, values: impl IntoIterator<Item = Value>) -> Spills {
        let loop_of = |block| self.loops.innermost(block);
        Spills::new(function, values, |value, block| self.definitions.block(value).and_then(loop_of) == loop_of(block))
    }

    /// Whether the loop only computes, checks, reads, and stores plain data.
    pub fn is_plain(&self, types: &Types, function: &Function, id: LoopId) -> bool {
        self.insts(function, id).all(|inst| match inst.op {
            Op::KeepAlive(_) => true,
            Op::Store { value, .. } | Op::Init { value, .. } => types.is_trivial(function.ty(value)),
            _ => (Effects::TRAPS | Effects::READS | Effects::GUARDED).contains(inst.effects(function)),
        })
    }

    /// Whether the loop has more than one way out, apart from those that stop the program.
    pub fn can_end_early(&self, function: &Function, id: LoopId) -> bool {
        self.loops.exits(id, function).into_iter().filter(|&(_, to)| !is_failure(function, to)).count() > 1
    }

    /// Whether an address is among a loop's [`Self::outside_uses`], which then cannot be spilled.
    pub fn lends_place(&self, function: &Function, uses: &[(Value, Block)]) -> bool {
        uses.iter().any(|&(value, _)| self.op(function, value).is_some_and(Op::is_place))
    }

    /// The place in the source to speak of the loop at.
    pub fn span(&self, function: &Function, id: LoopId) -> Span {
        let blocks = || self.loops[id].blocks.iter().map(|&block| &function.blocks[block]);
        let leaves = |data: &&BlockData| {
            data.terminator
                .edges()
                .iter()
                .any(|edge| !self.loops.contains(id, edge.target) && !is_failure(function, edge.target))
        };
        let tests = blocks().filter(leaves).map(|data| data.terminator_span);
        tests.chain(self.insts(function, id).map(|inst| inst.span)).find(|span| span.is_user()).unwrap_or(Span::NONE)
    }

    pub fn op<'f>(&self, function: &'f Function, value: Value) -> Option<&'f Op> {
        self.definitions.op(function, value)
    }

    /// Looks through the conversion that `prove` puts on each side of a division.
    pub fn unconverted(&self, function: &Function, value: Value) -> Value {
        match self.op(function, value) {
            Some(&Op::Convert(Conversion::Wrapping, inner)) if integers::is_integer(function.ty(inner)) => inner,
            _ => value,
        }
    }

    pub fn number(&self, function: &Function, value: Value) -> Option<i128> {
        let bits = self.definitions.constant(function, value)?;
        Some(integers::decode(bits, function.ty(value)))
    }
}

/// Whether the program stops soon after the block starts, as it does when a `precondition` fails.
pub fn is_failure(function: &Function, block: Block) -> bool {
    let stops =
        |block: Block| matches!(function.blocks[block].terminator, Terminator::Trap(_) | Terminator::Unreachable);
    stops(block) || matches!(&function.blocks[block].terminator, Terminator::Jump(edge) if stops(edge.target))
}

/// Whether it is a kind of buffer that no reference holds in its own bits, as that of a short string does.
pub fn is_never_inline(types: &Types, kind: ObjectId) -> bool {
    match types.objects[kind].kind {
        ObjectKind::Buffer(Type::Int(int)) => int.is_signed,
        kind => matches!(kind, ObjectKind::Buffer(_)),
    }
}

/// The edge of a block that is known to end in a jump.
pub fn jump(function: &Function, block: Block) -> &Edge {
    match &function.blocks[block].terminator {
        Terminator::Jump(edge) => edge,
        _ => unreachable!("a preheader or latch ends in a jump"),
    }
}

/// Leads every edge from `sources` to `target` through one block that jumps there.
fn funnel(function: &mut Function, sources: &[Block], target: Block) {
    if matches!(sources, &[only] if matches!(function.blocks[only].terminator, Terminator::Jump(_))) {
        return;
    }
    let edges = sources.iter().flat_map(|&from| function.blocks[from].terminator.edges());
    let incoming: Vec<&Edge> = edges.filter(|edge| edge.target == target).collect();
    let mut onward = incoming[0].clone();
    let varies = |&index: &usize| incoming.iter().any(|edge| edge.args[index] != onward.args[index]);
    let varying: Vec<usize> = (0..onward.args.len()).filter(varies).collect();

    let middle = function.add_block(&[]);
    for &index in &varying {
        onward.args[index] = function.add_param(middle, function.ty(onward.args[index]));
    }
    function.terminate(middle, Terminator::Jump(onward), function.blocks[sources[0]].terminator_span);
    for &from in sources {
        for edge in function.blocks[from].terminator.edges_mut().into_iter().filter(|edge| edge.target == target) {
            *edge = Edge { target: middle, args: varying.iter().map(|&index| edge.args[index]).collect() };
        }
    }
}
