//! How the program is divided among threads. That depends on the program alone, never on the machine, so the
//! executable is always the same.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use tcc_sil::{BlockData, CallGraph, FuncId, Function, GlobalId, Module, Op, Type};

use super::Heat;
use crate::{Optimization, Options};

/// Less code than this is not worth a thread of its own.
const LEAST_OPTIMIZED_SIZE: usize = 900;
const LEAST_UNOPTIMIZED_SIZE: usize = 3000;
const MOST_UNITS_OF_A_KIND: usize = 4;
const MOST_CASES_OF_NARROW_SWITCH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    /// One unit, all of it treated alike: for reading.
    Whole,
    ForSpeed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnitId(u32);
entity_impl!(UnitId, "unit");

impl UnitId {
    /// It has the runtime's tables, the functions that free objects, and the variables that units share.
    pub const FIRST: Self = Self(0);
}

/// What becomes one LLVM module.
pub struct Unit {
    pub functions: Vec<FuncId>,
    pub effort: Effort,
}

/// This many operations on narrow integers in one block may well be those of a vector.
const FEWEST_LANES: usize = 16;

/// How hard LLVM works on a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Least,
    Full { has_lanes: bool, has_wide_switch: bool },
}

impl Unit {
    fn new(module: &Module, functions: Vec<FuncId>, is_optimized: bool) -> Self {
        let code = || functions.iter().map(|&id| &module.functions[id]);
        let has_lanes = |function: &Function| {
            let is_float = |value| matches!(function.ty(value), Type::Float32 | Type::Float64);
            let is_narrow = |value| matches!(function.ty(value), Type::Int(int) if int.bits < 64);
            function.blocks.values().any(|data| {
                let results =
                    || data.insts.iter().filter(|inst| matches!(inst.op, Op::Binary(..))).map(|inst| inst.result);
                results().any(is_float) || results().filter(|&result| is_narrow(result)).count() >= FEWEST_LANES
            })
        };
        let is_wide = |data: &BlockData| data.terminator.edges().len() > MOST_CASES_OF_NARROW_SWITCH;
        let effort = match is_optimized {
            true => Effort::Full {
                has_lanes: code().any(has_lanes),
                has_wide_switch: code().flat_map(|function| function.blocks.values()).any(is_wide),
            },
            false => Effort::Least,
        };
        Self { functions, effort }
    }
}

/// Where something is defined.
#[derive(Clone, Copy)]
pub struct Home {
    pub unit: UnitId,
    /// Whether another unit names it.
    pub is_shared: bool,
}

impl Default for Home {
    fn default() -> Self {
        Self { unit: UnitId::FIRST, is_shared: false }
    }
}

pub struct Units {
    pub all: PrimaryMap<UnitId, Unit>,
    pub function_homes: SecondaryMap<FuncId, Home>,
    pub global_homes: SecondaryMap<GlobalId, Option<Home>>,
}

impl Units {
    pub(super) fn new(module: &Module, calls: &CallGraph, heat: &Heat, options: &Options, division: Division) -> Self {
        let mut all = PrimaryMap::new();
        if division == Division::ForSpeed {
            for is_optimized in [true, false] {
                let is_wanted = |&id: &FuncId| module.functions[id].has_body() && heat.is_hot(id) == is_optimized;
                let groups: Vec<Vec<FuncId>> =
                    calls.components().iter().map(|group| group.iter().copied().filter(is_wanted).collect()).collect();
                let least_size = if is_optimized { LEAST_OPTIMIZED_SIZE } else { LEAST_UNOPTIMIZED_SIZE };
                for functions in divide(module, &groups, least_size) {
                    all.push(Unit::new(module, functions, is_optimized));
                }
            }
        }
        if all.is_empty() {
            all.push(Unit::new(module, module.bodies(), options.optimization != Optimization::None));
        }
        let mut units = Self { all, function_homes: SecondaryMap::new(), global_homes: SecondaryMap::new() };
        units.find_homes(module, calls, options);
        units
    }

    fn find_homes(&mut self, module: &Module, calls: &CallGraph, options: &Options) {
        let members =
            || self.all.iter().flat_map(|(unit, members)| members.functions.iter().map(move |&id| (unit, id)));
        for (unit, id) in members() {
            self.function_homes[id].unit = unit;
        }
        let in_tables = module.types.objects.values().filter_map(|object| object.deinit).chain(module.main);
        let called = members().flat_map(|(unit, id)| calls.callees(id).iter().map(move |&callee| (unit, callee)));
        for (user, id) in in_tables.map(|id| (UnitId::FIRST, id)).chain(called) {
            let home = &mut self.function_homes[id];
            home.is_shared |= home.unit != user;
        }

        let roots = module.globals.keys().filter(|_| options.check_memory).map(|global| (UnitId::FIRST, global));
        let used = members().flat_map(|(unit, id)| {
            let global = move |op: &Op| if let Op::GlobalAddress(global) = *op { Some((unit, global)) } else { None };
            module.functions[id].insts().filter_map(move |inst| global(&inst.op))
        });
        for (user, global) in roots.chain(used) {
            let home = self.global_homes[global].get_or_insert(Home { unit: user, is_shared: false });
            home.is_shared |= home.unit != user;
        }
    }
}

/// Cuts a list of groups into runs of about one size. Callees come just before their callers, so few calls cross a cut.
fn divide(module: &Module, groups: &[Vec<FuncId>], least_size: usize) -> Vec<Vec<FuncId>> {
    let size_of_group = |group: &[FuncId]| group.iter().map(|&id| module.functions[id].size() + 1).sum::<usize>();
    let total: usize = groups.iter().map(|group| size_of_group(group)).sum();
    let count = (total / least_size).clamp(1, MOST_UNITS_OF_A_KIND);
    let mut runs = vec![Vec::new(); count];
    let mut before = 0;
    for group in groups.iter().filter(|group| !group.is_empty()) {
        let size = size_of_group(group);
        runs[(before + size / 2) * count / total].extend_from_slice(group);
        before += size;
    }
    runs.retain(|run| !run.is_empty());
    runs
}
