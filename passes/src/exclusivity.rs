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
//!
//! Where a property is only known at run time, the address in the brackets is the result of a dispatcher, and stands for
//! each field that this may give. That call goes when its brackets do.

use cranelift_entity::EntitySet;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tcc_sil::{Block, Cfg, FuncId, Function, Inst, Module, Op, Places, Region, Role, Summaries, Type, Value};

use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) {
    let begins = |&id: &FuncId| module.functions[id].insts().any(|inst| matches!(inst.op, Op::BeginAccess(_)));
    let bracketing: Vec<FuncId> = module.bodies().into_iter().filter(begins).collect();
    if bracketing.is_empty() {
        return;
    }

    let summaries = Summaries::new(module);
    let located = located_regions(module);
    let mut checks = Checks::default();
    for &id in &bracketing {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let places = Places::new(&module.types, function, &cfg);
        let targets = Targets::new(function, places, &located);
        for &block in cfg.order() {
            for (index, inst) in function.blocks[block].insts.iter().enumerate() {
                let Op::BeginAccess(address) = inst.op else { continue };
                let regions = targets.regions(address);
                let access =
                    Access { module, summaries: &summaries, id, targets: &targets, address, regions: &regions };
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
            rewrite(module, id, &wanted, &located);
        }
    }
}

/// For each dispatcher that gives the address of a property, what that may be.
type Located = FxHashMap<FuncId, Vec<Region>>;

fn located_regions(module: &Module) -> Located {
    let regions = |function: &Function| {
        let places = Places::new(&module.types, function, &Cfg::new(function));
        function.insts().filter_map(|inst| places.root(inst.result).region()).collect()
    };
    let locates = |function: &Function| function.role == Role::Dispatcher && function.result == Type::Address;
    module.live_functions().filter(|(_, it)| locates(it)).map(|(id, function)| (id, regions(function))).collect()
}

/// Which globals and fields the addresses of a function may be in.
struct Targets<'a> {
    places: Places,
    dispatched: FxHashMap<Value, &'a [Region]>,
}

impl<'a> Targets<'a> {
    fn new(function: &Function, places: Places, located: &'a Located) -> Self {
        let dispatched = function.insts().filter_map(|inst| match inst.op {
            Op::Call { callee, .. } => Some((inst.result, &located.get(&callee)?[..])),
            _ => None,
        });
        Self { places, dispatched: dispatched.collect() }
    }

    fn regions(&self, address: Value) -> SmallVec<[Region; 1]> {
        match self.dispatched.get(&address) {
            Some(&regions) => regions.into(),
            None => self.places.root(address).region().into_iter().collect(),
        }
    }

    fn may_be_in(&self, address: Value, regions: &[Region]) -> bool {
        self.regions(address).iter().any(|region| regions.contains(region))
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
    targets: &'a Targets<'a>,
    address: Value,
    regions: &'a [Region],
}

impl Access<'_> {
    /// Notes whatever may touch the regions between the `BeginAccess` here and its ends, and tells if there is any.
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
                    Op::Call { callee, .. } => {
                        for &region in self.regions.iter().filter(|&&region| self.summaries.names(callee, region)) {
                            checks.callees.entry(region).or_default().push(callee);
                            found = true;
                        }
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
        !own.contains(&address) && self.targets.may_be_in(address, self.regions)
    }
}

struct Wanted<'a> {
    kept: FxHashSet<Value>,
    direct: FxHashSet<Value>,
    regions: &'a [Region],
}

fn rewrite(module: &mut Module, id: FuncId, wanted: &Wanted, located: &Located) {
    let function = &mut module.functions[id];
    let cfg = Cfg::new(function);
    let targets = Targets::new(function, Places::new(&module.types, function, &cfg), located);
    let is_contested = |address| targets.may_be_in(address, wanted.regions);
    let is_dropped = |address| !wanted.kept.contains(&address) && !is_contested(address);
    // The run-time check goes by the address of the whole variable.
    let mut wholes = FxHashMap::default();
    let mut bracketed = FxHashSet::default();
    for &block in cfg.order() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            let whole_of = |address| wholes.get(&address).copied().unwrap_or(address);
            match inst.op {
                Op::StructField { base, .. } => _ = wholes.insert(inst.result, whole_of(base)),
                Op::Call { .. } if targets.dispatched.contains_key(&inst.result) && is_dropped(inst.result) => continue,
                Op::BeginAccess(address) | Op::EndAccess(address) if is_dropped(address) => continue,
                Op::BeginAccess(address) | Op::EndAccess(address) => _ = bracketed.insert(address),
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
