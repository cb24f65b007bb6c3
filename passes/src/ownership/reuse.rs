//! Takes a dying cell apart without counting, and builds the next one in its memory.
//!
//! ```swift
//! case let .node(left, x, right): return .node(left.inserting(y), x, right)
//! ```
//!
//! Lowering retains the fields and releases the cell, which releases the fields again. If the reference is the cell's
//! only one, the fields can simply take over its counts, and a later cell of the same kind can have its memory. This
//! is Perceus's drop specialization and reuse. Cells have no identity and no `deinit`, so nothing can tell.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tcc_diagnostics::Span;
use tcc_sil::*;

use crate::Context;

/// How many vacated cells may wait for a new tenant at once.
const MOST_VACANT: usize = 4;

pub fn run(module: &mut Module, context: &mut Context) {
    let shapes = Shapes::new(&module.types);
    let observability = Observability::new(&module.types);
    for id in module.bodies() {
        let (types, function) = (&module.types, &mut module.functions[id]);
        let is_cell =
            |inst: &Inst| matches!(inst.op, Op::Project { kind, .. } if types.objects[kind].kind == ObjectKind::Cell);
        if !function.insts().any(is_cell) {
            continue;
        }
        let cfg = Cfg::new(function);
        let deaths = find_deaths(types, &shapes, &observability, function, &cfg);
        if deaths.is_empty() {
            continue;
        }
        let matching = Matching::new(function, &cfg, &deaths);
        rewrite(types, &shapes, function, &cfg, deaths, &matching, context);
    }
}

/// The release of a reference that is known to be a cell of one kind.
struct Death {
    object: Value,
    kind: ObjectId,
    /// The `Retain`s of whole fields that come just before, by their results: the field, and its value.
    heirs: Vec<(Value, u32, Value)>,
    /// What the cell's memory will be called, or zero if the cell lives on.
    memory: Value,
}

/// By the result of each `Release`.
type Deaths = FxHashMap<Value, Death>;

fn find_deaths(
    types: &Types,
    shapes: &Shapes,
    observability: &Observability,
    function: &mut Function,
    cfg: &Cfg,
) -> Deaths {
    let references = References::new(shapes, function, cfg);
    let definitions = Definitions::new(function, cfg);
    let dominators = Dominators::new(function, cfg);
    let only = |value| if let [leaf] = *references.leaves(value) { leaf } else { None };
    let mut sightings = FxHashMap::<Reference, Vec<(Block, Value, ObjectId)>>::default();
    let mut deaths = Deaths::default();
    for &block in dominators.preorder() {
        let insts = &function.blocks[block].insts;
        for (index, inst) in insts.iter().enumerate() {
            let (Op::Project { object: value, .. } | Op::Release(value)) = inst.op else { continue };
            let Some(reference) = only(value) else { continue };
            let seen = sightings.entry(reference).or_default();
            while seen.last().is_some_and(|&(home, ..)| !dominators.dominates(home, block)) {
                seen.pop();
            }
            match (&inst.op, seen.last()) {
                (&Op::Project { kind, .. }, None) => seen.push((block, value, kind)),
                (Op::Release(_), Some(&(_, object, kind))) => {
                    if types.objects[kind].kind != ObjectKind::Cell || observability.is_observable(function.ty(object))
                    {
                        continue;
                    }
                    let mut heirs: Vec<(Value, u32, Value)> = Vec::new();
                    for earlier in insts[..index].iter().rev() {
                        let Op::Retain(heir) = earlier.op else { break };
                        if let Some(&Op::Project { object, field, .. }) = definitions.op(function, heir)
                            && only(object) == Some(reference)
                            && heirs.iter().all(|&(_, taken, _)| taken != field)
                        {
                            heirs.insert(0, (earlier.result, field, heir));
                        }
                    }
                    let memory = function.value_types.push(Type::Address);
                    deaths.insert(inst.result, Death { object, kind, heirs, memory });
                }
                _ => {}
            }
        }
    }
    deaths
}

/// A vacated cell: its memory and its kind.
type Vacancy = (Value, ObjectId);
type Vacancies = SmallVec<[Vacancy; MOST_VACANT]>;

/// Which allocation gets which cell's memory.
struct Matching {
    /// By the result of each `Alloc`.
    tenants: FxHashMap<Value, Value>,
    /// The memory that some path from the start of each block will still use, and from its end.
    needed_in: SecondaryMap<Block, Vacancies>,
    needed_out: SecondaryMap<Block, Vacancies>,
}

impl Matching {
    /// Memory is offered forward to where every path has it to spare, but never into a loop.
    fn new(function: &Function, cfg: &Cfg, deaths: &Deaths) -> Self {
        let mut tenants = FxHashMap::default();
        let mut spare_out = SecondaryMap::<Block, Vacancies>::new();
        for &block in cfg.order() {
            let from = cfg.predecessors(block);
            let mut spare = from.first().map(|&first| spare_out[first].clone()).unwrap_or_default();
            spare.retain(|vacancy| from.iter().all(|&other| spare_out[other].contains(vacancy)));
            for inst in &function.blocks[block].insts {
                if let Some(death) = deaths.get(&inst.result).filter(|_| spare.len() < MOST_VACANT) {
                    spare.push((death.memory, death.kind));
                } else if let Op::Alloc(kind, _) = inst.op
                    && let Some(at) = spare.iter().rposition(|&(_, vacant)| vacant == kind)
                {
                    tenants.insert(inst.result, spare.remove(at).0);
                }
            }
            spare_out[block] = spare;
        }

        let mut matching = Self { tenants, needed_in: SecondaryMap::new(), needed_out: SecondaryMap::new() };
        for &block in cfg.order().iter().rev() {
            let successors = function.successors(block);
            let mut needed = spare_out[block].clone();
            needed.retain(|vacancy| successors.iter().any(|&next| matching.needed_in[next].contains(vacancy)));
            matching.needed_out[block] = needed.clone();
            for inst in function.blocks[block].insts.iter().rev() {
                if let (Op::Alloc(kind, _), Some(&memory)) = (&inst.op, matching.tenants.get(&inst.result)) {
                    needed.push((memory, *kind));
                } else if let Some(death) = deaths.get(&inst.result) {
                    needed.retain(|&mut (memory, _)| memory != death.memory);
                }
            }
            matching.needed_in[block] = needed;
        }
        matching
    }
}

fn rewrite(
    types: &Types,
    shapes: &Shapes,
    function: &mut Function,
    cfg: &Cfg,
    mut deaths: Deaths,
    matching: &Matching,
    context: &mut Context,
) {
    let reused: FxHashSet<Value> = matching.tenants.values().copied().collect();
    deaths.retain(|_, death| !death.heirs.is_empty() || reused.contains(&death.memory));
    for &block in cfg.order() {
        free_unused(function, block, matching);
        let data = &mut function.blocks[block];
        let (insts, span) = (std::mem::take(&mut data.insts), data.terminator_span);
        let terminator = std::mem::replace(&mut data.terminator, Terminator::Unreachable);
        let mut current = block;
        for mut inst in insts {
            if let Some(death) = deaths.get(&inst.result) {
                let is_reused = reused.contains(&death.memory);
                current = take_apart(types, shapes, function, current, death, inst, is_reused);
                continue;
            }
            if let (Op::Alloc(kind, fields), Some(&memory)) = (&mut inst.op, matching.tenants.get(&inst.result)) {
                inst.op = Op::Refill { memory, kind: *kind, fields: std::mem::take(fields) };
                context.applied(function, inst.span, || {
                    "this value is built in the memory of one that has just died, whenever that was not shared"
                        .to_owned()
                });
            }
            function.blocks[current].insts.push(inst);
        }
        function.terminate(current, terminator, span);
    }
}

/// Gives memory back on the edges after which nothing will use it.
fn free_unused(function: &mut Function, block: Block, matching: &Matching) {
    if matching.needed_out[block].is_empty() {
        return;
    }
    let unused = |target: Block| {
        matching.needed_out[block].iter().filter(move |held| !matching.needed_in[target].contains(held))
    };
    for middle in function.split_edges(block, |_, edge| unused(edge.target).next().is_some()) {
        for &(memory, kind) in unused(function.successors(middle)[0]) {
            function.append(middle, Op::Free(kind, memory), Type::Unit, Span::NONE);
        }
    }
}

/// Replaces the release that would end `block` by a test and its two outcomes, and gives the block where they meet.
fn take_apart(
    types: &Types,
    shapes: &Shapes,
    function: &mut Function,
    block: Block,
    death: &Death,
    release: Inst,
    is_reused: bool,
) -> Block {
    let (&Death { object, kind, .. }, span) = (death, release.span);
    let [sole, shared, after] = [(); 3].map(|()| function.add_block(&[]));
    let is_sole = function.make_inst(Op::IsSole(object), Type::Bool, span);
    let insts = &mut function.blocks[block].insts;
    let first_retain = insts.iter().rposition(|inst| !matches!(inst.op, Op::Retain(_))).map_or(0, |at| at + 1);
    let is_heir = |inst: &mut Inst| death.heirs.iter().any(|heir| heir.0 == inst.result);
    let retains: Vec<Inst> = insts.extract_if(first_retain.., is_heir).collect();
    let condition = is_sole.result;
    insts.push(is_sole);
    function.terminate(block, Terminator::Branch { condition, then: sole.into(), otherwise: shared.into() }, span);
    function.blocks[shared].insts = retains.into_iter().chain([release]).collect();

    for (field, def) in (0..).zip(&types.objects[kind].fields).filter(|(_, def)| shapes.leaf_count(def.ty) > 0) {
        let heir = death.heirs.iter().find(|heir| heir.1 == field).map(|heir| heir.2);
        let value = heir.unwrap_or_else(|| function.append(sole, Op::Project { object, kind, field }, def.ty, span));
        function.append(sole, Op::Adopt { value, from: None }, Type::Unit, span);
        if heir.is_none() {
            function.append(sole, Op::Release(value), Type::Unit, span);
        }
    }
    let memory = function.append(sole, Op::Vacate(object), Type::Address, span);

    let (mut from_sole, mut from_shared) = (Edge::from(after), Edge::from(after));
    if is_reused {
        function.blocks[after].params.push(death.memory);
        from_sole.args.push(memory);
        from_shared.args.push(function.append(shared, Op::Zero, Type::Address, span));
    } else {
        function.append(sole, Op::Free(kind, memory), Type::Unit, span);
    }
    function.terminate(sole, Terminator::Jump(from_sole), span);
    function.terminate(shared, Terminator::Jump(from_shared), span);
    after
}
