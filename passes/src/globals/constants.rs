//! Globals whose value is known before the program runs.

use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tcc_diagnostics::Span;
use tcc_sil::{
    Block, CallGraph, Cfg, Definitions, Dominators, FuncId, Function, GlobalId, Linkage, Module, Op, Places, Position,
    Role, Root, Terminator, Type,
};

use super::{Point, Uses, global_addresses, written};
use crate::{
    inline::{Site, splice},
    rewrite::Constant,
};

/// A lazy global whose initializer only stores constants is given them at the start, and is then always ready: nothing
/// can tell when that happened. Lists the functions that changed.
pub fn initialize_early(module: &mut Module, main: FuncId) -> Vec<FuncId> {
    let early: IndexMap<FuncId, GlobalId, FxBuildHasher> =
        module.live_functions().filter_map(|(id, function)| Some((id, flag_of_plain_initializer(function)?))).collect();
    if early.is_empty() {
        return Vec::new();
    }
    let mut flags = EntitySet::new();
    flags.extend(early.values().copied());
    let mut changed = module.bodies();
    changed.retain(|&id| {
        let function = &mut module.functions[id];
        let mut addresses = global_addresses(function);
        addresses.retain(|_, &mut global| flags.contains(global));
        for inst in function.blocks.values_mut().flat_map(|data| &mut data.insts) {
            match inst.op {
                Op::Load(address) if addresses.contains_key(&address) => inst.op = Op::Const(1),
                Op::Call { callee, .. } if early.contains_key(&callee) => inst.op = Op::Zero,
                _ => {}
            }
        }
        !addresses.is_empty() || id == main
    });
    for &callee in early.keys() {
        let initializer = module.functions[callee].clone();
        module.functions[callee].remove();
        let function = &mut module.functions[main];
        let call = Op::Call { callee, args: Default::default(), position: Position::INNER };
        let call = function.make_inst(call, Type::Unit, Span::NONE);
        function.blocks[Block::ENTRY].insts.insert(0, call);
        splice(function, Site { block: Block::ENTRY, index: Some(0), callee, span: Span::NONE }, &initializer);
    }
    changed.retain(|&id| module.functions[id].has_body());
    changed
}

fn flag_of_plain_initializer(function: &Function) -> Option<GlobalId> {
    let returns_at_once = || matches!(function.blocks[Block::ENTRY].terminator, Terminator::Return(_));
    (function.role == Role::Initializer && returns_at_once()).then_some(())?;
    let (insts, addresses) = (&function.blocks[Block::ENTRY].insts, global_addresses(function));
    let stored = |inst| addresses.get(&written(inst)?).copied();
    let is_plain = insts.iter().all(|inst| inst.effects(function).is_speculatable() || stored(inst).is_some());
    insts.iter().rev().find_map(stored).filter(|_| is_plain)
}

/// A variable that is only ever given one constant is that constant, wherever the store is sure to have run. Lists the
/// functions that changed.
pub fn fold(module: &mut Module, main: FuncId, uses: &SecondaryMap<GlobalId, Uses>) -> Vec<FuncId> {
    let function = &module.functions[main];
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let constant = |(global, uses): (GlobalId, &Uses)| {
        let is_stored_once = uses.stores == 1 && (module.globals[global].is_constant || uses.all == uses.loads + 1);
        let (point, value) = uses.store.filter(|_| is_stored_once && uses.is_named_outside_main)?;
        Some((global, (point, Constant::of(function, &definitions, value)?)))
    };
    let constants: FxHashMap<GlobalId, (Point, Constant)> = uses.iter().filter_map(constant).collect();
    if constants.is_empty() {
        return Vec::new();
    }
    let dominators = Dominators::new(function, &cfg);
    let reach = calls_reaching(module, main, &dominators);
    let comes_before = |a: Point, b: Point| if a.0 == b.0 { a.1 < b.1 } else { dominators.dominates(a.0, b.0) };

    let mut changed = module.bodies();
    changed.retain(|&id| {
        let function = &mut module.functions[id];
        if !global_addresses(function).values().any(|global| constants.contains_key(global)) {
            return false;
        }
        let places = Places::new(&module.types, function, &Cfg::new(function));
        let loaded = |address, point| {
            let place = places.of(address);
            let Root::Global(global) = place.root else { return None };
            let (store, whole) = constants.get(&global).filter(|_| place.is_exact)?;
            let points = if id == main { Some([point; 2]) } else { reach[id].map(|ends| ends.map(|end| end.1)) };
            points.into_iter().flatten().all(|it| comes_before(*store, it)).then_some(())?;
            place.path.iter().try_fold(whole, |constant, &(_, field)| constant.field(field))
        };
        let mut has_changed = false;
        for block in function.blocks.keys() {
            let mut insts = Vec::new();
            for (index, inst) in std::mem::take(&mut function.blocks[block].insts).into_iter().enumerate() {
                if let Op::Load(address) = inst.op
                    && let Some(constant) =
                        loaded(address, (block, index)).filter(|it| it.ty == function.ty(inst.result))
                {
                    constant.write(function, inst.result, &mut insts);
                    has_changed = true;
                } else {
                    insts.push(inst);
                }
            }
            function.blocks[block].insts = insts;
        }
        has_changed
    });
    changed
}

/// A point of the top-level code, after its rank in the dominator tree's preorder.
type Ranked = (usize, Point);

/// For each function, the first and last calls of the top-level code that can lead to it. What dominates both dominates
/// every call between them.
fn calls_reaching(module: &Module, main: FuncId, dominators: &Dominators) -> SecondaryMap<FuncId, Option<[Ranked; 2]>> {
    let mut reach = SecondaryMap::<FuncId, Option<[Ranked; 2]>>::new();
    let widen = |ends: &mut Option<[Ranked; 2]>, [first, last]: [Ranked; 2]| {
        *ends = Some(ends.map_or([first, last], |ends| [ends[0].min(first), ends[1].max(last)]));
    };
    let exported = module.live_functions().filter(|(_, function)| function.linkage == Linkage::Exported);
    let deinits = module.types.objects.values().filter_map(|object| object.deinit);
    for id in exported.map(|(id, _)| id).chain(deinits).filter(|&id| id != main) {
        widen(&mut reach[id], [(0, (Block::ENTRY, 0)); 2]);
    }
    let function = &module.functions[main];
    for (rank, &block) in dominators.preorder().iter().enumerate() {
        for site in Site::all(function, block) {
            widen(&mut reach[site.callee], [(rank, (block, site.index.unwrap_or(usize::MAX))); 2]);
        }
    }
    let graph = CallGraph::new(module);
    for component in graph.components().iter().rev() {
        let mut shared = None;
        component.iter().filter_map(|&id| reach[id]).for_each(|ends| widen(&mut shared, ends));
        let Some(shared) = shared else { continue };
        component.iter().flat_map(|&id| graph.callees(id)).for_each(|&callee| widen(&mut reach[callee], shared));
    }
    reach
}
