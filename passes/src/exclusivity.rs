//! Keeps a run-time check of exclusive access only where two accesses could overlap.
//!
//! ```swift
//! var total = 0
//! func add(to x: inout Int) { x += total }
//! add(to: &total)  // traps: `total` is read while it is being modified
//! ```
//!
//! silgen brackets each modification of a global or a field that spans calls. If nothing that runs inside the brackets
//! names the same global or field, no overlap is possible and they go. Otherwise they stay, and every access to it that
//! can run inside gets a pair of its own, which traps if the address is already being modified.

use cranelift_entity::EntitySet;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::{Block, Cfg, FuncId, Function, Inst, Module, Op, Places, Region, Summaries, Type, Value};

use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) {
    let begins = |&id: &FuncId| module.functions[id].insts().any(|inst| matches!(inst.op, Op::BeginAccess(_)));
    let bracketing: Vec<FuncId> = module.bodies().into_iter().filter(begins).collect();
    if bracketing.is_empty() {
        return;
    }

    let summaries = Summaries::new(module);
    let mut checks = Checks::default();
    for &id in &bracketing {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let places = Places::new(&module.types, function, &cfg);
        for &block in cfg.order() {
            for (index, inst) in function.blocks[block].insts.iter().enumerate() {
                let Op::BeginAccess(address) = inst.op else { continue };
                let Some(region) = places.root(address).region() else { continue };
                let access = Access { module, summaries: &summaries, id, places: &places, address, region };
                if access.find_rivals(block, index, &mut checks) {
                    checks.kept.entry(id).or_default().insert(address);
                    context.declined(function, inst.span, || {
                        "exclusive access is checked at run time, as code that runs during this change may use the \
                         same variable"
                            .to_owned()
                    });
                }
            }
        }
    }

    let regions = checks.spread(module, &summaries);
    for id in module.bodies() {
        if bracketing.binary_search(&id).is_ok() || regions.contains_key(&id) {
            let (kept, direct) = (checks.kept.remove(&id), checks.direct.remove(&id));
            let wanted = Wanted {
                kept: kept.unwrap_or_default(),
                direct: direct.unwrap_or_default(),
                regions: regions.get(&id).map_or(&[], Vec::as_slice),
            };
            rewrite(module, id, &wanted);
        }
    }
}

#[derive(Default)]
struct Checks {
    /// The addresses whose brackets stay.
    kept: FxHashMap<FuncId, FxHashSet<Value>>,
    /// The instructions that access a region inside brackets of their own function.
    direct: FxHashMap<FuncId, FxHashSet<Value>>,
    /// The functions that are called inside brackets and name their region.
    callees: IndexMap<Region, Vec<FuncId>>,
}

impl Checks {
    /// For each function, the regions that may be under modification while it runs.
    fn spread(&mut self, module: &Module, summaries: &Summaries) -> FxHashMap<FuncId, Vec<Region>> {
        let deinits: Vec<FuncId> = module.types.objects.values().filter_map(|object| object.deinit).collect();
        let mut regions = FxHashMap::<FuncId, Vec<Region>>::default();
        for (region, mut pending) in self.callees.drain(..) {
            pending.extend(&deinits);
            let mut seen = EntitySet::new();
            while let Some(id) = pending.pop() {
                if summaries.names(id, region) && seen.insert(id) {
                    regions.entry(id).or_default().push(region);
                    pending.extend(module.functions[id].callees());
                }
            }
        }
        regions
    }
}

struct Access<'a> {
    module: &'a Module,
    summaries: &'a Summaries,
    id: FuncId,
    places: &'a Places,
    address: Value,
    region: Region,
}

impl Access<'_> {
    /// Notes whatever may touch the region between the `BeginAccess` here and its ends, and tells if there is any.
    fn find_rivals(&self, block: Block, index: usize, checks: &mut Checks) -> bool {
        let function = &self.module.functions[self.id];
        // The addresses that belong to this access.
        let mut own = FxHashSet::from_iter([self.address]);
        let mut found = false;
        let mut seen = FxHashSet::default();
        let mut pending = vec![(block, index + 1)];
        'paths: while let Some((block, start)) = pending.pop() {
            for inst in &function.blocks[block].insts[start..] {
                match inst.op {
                    Op::EndAccess(address) if address == self.address => continue 'paths,
                    Op::StructField { base, .. } if own.contains(&base) => _ = own.insert(inst.result),
                    Op::Call { callee, .. } if self.summaries.names(callee, self.region) => {
                        checks.callees.entry(self.region).or_default().push(callee);
                        found = true;
                    }
                    Op::BeginAccess(address) if self.is_rival(address, &own) => {
                        checks.kept.entry(self.id).or_default().insert(address);
                        found = true;
                    }
                    ref op if op.accessed_address().is_some_and(|address| self.is_rival(address, &own)) => {
                        checks.direct.entry(self.id).or_default().insert(inst.result);
                        found = true;
                    }
                    _ => {}
                }
            }
            pending
                .extend(function.successors(block).into_iter().filter(|&next| seen.insert(next)).map(|next| (next, 0)));
        }
        found
    }

    fn is_rival(&self, address: Value, own: &FxHashSet<Value>) -> bool {
        !own.contains(&address) && self.places.root(address).region() == Some(self.region)
    }
}

struct Wanted<'a> {
    kept: FxHashSet<Value>,
    direct: FxHashSet<Value>,
    regions: &'a [Region],
}

fn rewrite(module: &mut Module, id: FuncId, wanted: &Wanted) {
    let function = &mut module.functions[id];
    let cfg = Cfg::new(function);
    let places = Places::new(&module.types, function, &cfg);
    let is_contested = |address| places.root(address).region().is_some_and(|region| wanted.regions.contains(&region));
    // The run-time check goes by the address of the whole variable.
    let mut wholes = FxHashMap::default();
    let mut bracketed = FxHashSet::default();
    for &block in cfg.order() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            let whole_of = |address| wholes.get(&address).copied().unwrap_or(address);
            match inst.op {
                Op::StructField { base, .. } => _ = wholes.insert(inst.result, whole_of(base)),
                Op::BeginAccess(address) | Op::EndAccess(address) => {
                    if !wanted.kept.contains(&address) && !is_contested(address) {
                        continue;
                    }
                    bracketed.insert(address);
                }
                ref op => {
                    let unbracketed = op.accessed_address().map(whole_of).filter(|whole| !bracketed.contains(whole));
                    if let Some(whole) =
                        unbracketed.filter(|&whole| is_contested(whole) || wanted.direct.contains(&inst.result))
                    {
                        append_check(function, block, whole, &inst);
                    }
                }
            }
            function.blocks[block].insts.push(inst);
        }
    }
}

fn append_check(function: &mut Function, block: Block, address: Value, access: &Inst) {
    function.append(block, Op::BeginAccess(address), Type::Unit, access.span);
    function.append(block, Op::EndAccess(address), Type::Unit, access.span);
}
