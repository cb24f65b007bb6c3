//! Turns stack slots into values, after Cytron et al., "Efficiently computing static single assignment form"; and
//! values into slots for a while, which lets a pass copy and rewire blocks with no thought for dominance.

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use tcc_diagnostics::Span;
use tcc_sil::{Block, Cfg, Dominators, Function, Inst, Op, Substitution, Type, Value};

use crate::dead_code;

/// How many edge arguments promotion may add, beyond one for each of the function's values, with no questions asked.
const FREE_ARGUMENTS: usize = 20_000;
/// Past that, how many a variable may need for each block that writes it.
const ARGUMENTS_PER_WRITE: usize = 16;

/// Values that travel through memory until [`Spills::restore`].
#[derive(Default)]
pub struct Spills {
    slots: IndexMap<Value, Value, FxBuildHasher>,
    variables: Vec<Value>,
    types: Vec<Type>,
}

impl Spills {
    /// Stores each value where it is defined, and loads it in each block that uses it and is not `near` it.
    pub fn new(
        function: &mut Function,
        values: impl IntoIterator<Item = Value>,
        is_near: impl Fn(Value, Block) -> bool,
    ) -> Self {
        let mut spills = Self::default();
        for value in values {
            if !spills.slots.contains_key(&value) {
                let slot = spills.add_variable(function, function.ty(value));
                spills.slots.insert(value, slot);
            }
        }
        if !spills.slots.is_empty() {
            for block in function.blocks.keys() {
                spills.rewrite(function, block, |value| is_near(value, block));
            }
        }
        spills
    }

    fn rewrite(&self, function: &mut Function, block: Block, is_near: impl Fn(Value) -> bool) {
        let load = |function: &mut Function, value: &mut Value, span| {
            if let Some(&slot) = self.slots.get(value).filter(|_| !is_near(*value)) {
                *value = function.append(block, Op::Load(slot), function.ty(*value), span);
            }
        };
        let store = |function: &mut Function, value| {
            if let Some(&address) = self.slots.get(&value) {
                function.append(block, Op::Init { address, value }, Type::Unit, Span::NONE);
            }
        };
        let insts = std::mem::take(&mut function.blocks[block].insts);
        for param in function.blocks[block].params.clone() {
            store(function, param);
        }
        for mut inst in insts {
            inst.op.for_each_operand_mut(|value| load(function, value, inst.span));
            let result = inst.result;
            function.blocks[block].insts.push(inst);
            store(function, result);
        }
        let mut terminator = function.blocks[block].terminator.clone();
        terminator.for_each_value_mut(|value| load(function, value, Span::NONE));
        function.blocks[block].terminator = terminator;
    }

    /// A slot for the pass's own use, through `Load` and `Init`.
    pub fn add_variable(&mut self, function: &mut Function, ty: Type) -> Value {
        let slot = function.value_types.push(Type::Address);
        self.variables.push(slot);
        self.types.push(ty);
        slot
    }

    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    pub fn slot(&self, value: Value) -> Value {
        self.slots[&value]
    }

    pub fn restore(self, function: &mut Function) {
        if !self.is_empty() {
            self.declare(function);
            promote(function, &self.variables, Thrift::PromoteAll);
        }
    }

    /// Leaves the values in memory, if called in place of [`Self::restore`].
    pub fn declare(&self, function: &mut Function) {
        let declare = |(&result, &ty)| Inst { result, op: Op::Slot(ty), span: Span::NONE };
        function.blocks[Block::ENTRY].insts.splice(0..0, self.variables.iter().zip(&self.types).map(declare));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thrift {
    PromoteAll,
    /// Where a thousand variables meet a thousand edges, each edge would pass them all. Those stay in memory.
    StayLinear,
}

/// Each slot must be used only as the address of a whole `Load`, `Take`, `Store`, `Init` or `Destroy`. Returns whether
/// any went.
pub fn promote(function: &mut Function, slots: &[Value], thrift: Thrift) -> bool {
    let cfg = Cfg::new(function);
    function.clear_unreachable_blocks(&cfg);
    let dominators = Dominators::new(function, &cfg);
    let mut numbers = SecondaryMap::<Value, Option<u32>>::with_capacity(function.value_types.len());
    (0..).zip(slots).for_each(|(number, &slot)| numbers[slot] = Some(number));

    let variables = find_accesses(function, &cfg, &numbers, slots.len());
    let joins = find_joins(&cfg, &dominators, &variables);
    let arguments = |joins: &[Block]| joins.iter().map(|&join| cfg.predecessors(join).len()).sum::<usize>();
    let is_crowded = thrift == Thrift::StayLinear
        && joins.iter().map(|joins| arguments(joins)).sum::<usize>() > FREE_ARGUMENTS + function.value_types.len();
    let mut merges = Merges::new();
    for (number, (variable, joins)) in variables.iter().zip(&joins).enumerate() {
        if is_crowded && arguments(joins) > ARGUMENTS_PER_WRITE * variable.writers.len() {
            numbers[slots[number]] = None;
        } else {
            joins.iter().for_each(|&join| merges[join].push((number, function.add_param(join, variable.ty))));
        }
    }
    if slots.iter().all(|&slot| numbers[slot].is_none()) {
        return false;
    }
    let renamer = Renamer { numbers, variables, merges, substitution: Substitution::default(), undo: Vec::new() };
    renamer.run(function, &dominators);
    // A parameter that nothing reads would keep its references alive.
    dead_code::sweep(function);
    true
}

#[derive(Clone)]
struct Variable {
    ty: Type,
    /// The block of its `Slot`, outside whose dominance it does not exist.
    home: Block,
    writers: SmallVec<[Block; 4]>,
    /// The position of the last block that reads it.
    last_read: usize,
    current: Option<Value>,
}

/// For each block, the variables that it takes as new parameters.
type Merges = SecondaryMap<Block, SmallVec<[(usize, Value); 2]>>;

fn find_accesses(
    function: &Function,
    cfg: &Cfg,
    numbers: &SecondaryMap<Value, Option<u32>>,
    count: usize,
) -> Vec<Variable> {
    let blank = Variable { ty: Type::Unit, home: Block::ENTRY, writers: SmallVec::new(), last_read: 0, current: None };
    let mut variables = vec![blank; count];
    for &block in cfg.order() {
        for inst in &function.blocks[block].insts {
            let address = match inst.op {
                Op::Slot(_) => inst.result,
                Op::Store { address, .. } | Op::Init { address, .. } | Op::Take(address) | Op::Load(address) => address,
                _ => continue,
            };
            let Some(number) = numbers[address] else { continue };
            let variable = &mut variables[number as usize];
            if matches!(inst.op, Op::Load(_) | Op::Take(_)) {
                variable.last_read = cfg.position(block);
            }
            match inst.op {
                Op::Slot(ty) => (variable.ty, variable.home) = (ty, block),
                Op::Load(_) => {}
                _ if variable.writers.last() == Some(&block) => {}
                _ => variable.writers.push(block),
            }
        }
    }
    variables
}

fn dominance_frontiers(cfg: &Cfg, dominators: &Dominators) -> SecondaryMap<Block, SmallVec<[Block; 2]>> {
    let mut frontiers = SecondaryMap::<Block, SmallVec<[Block; 2]>>::new();
    for &join in cfg.order().iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
        for &predecessor in cfg.predecessors(join) {
            let mut at = Some(predecessor);
            while let Some(block) = at.filter(|_| at != dominators.parent(join)) {
                if frontiers[block].last() == Some(&join) {
                    break;
                }
                frontiers[block].push(join);
                at = dominators.parent(block);
            }
        }
    }
    frontiers
}

/// For each variable, the blocks where different values of it meet.
fn find_joins(cfg: &Cfg, dominators: &Dominators, variables: &[Variable]) -> Vec<SmallVec<[Block; 4]>> {
    let (frontiers, cycles) = (dominance_frontiers(cfg, dominators), cfg.cycle_starts());
    let mut last_merged = SecondaryMap::<Block, Option<usize>>::new();
    let joins_of = |(number, variable): (usize, &Variable)| {
        let (mut joins, mut pending) = (SmallVec::new(), variable.writers.clone());
        while let Some(writer) = pending.pop() {
            for &join in &frontiers[writer] {
                let is_in_scope = join != variable.home && dominators.dominates(variable.home, join);
                let may_be_read = variable.last_read >= cfg.position(cycles[join].unwrap_or(join));
                if is_in_scope && may_be_read && last_merged[join].replace(number) != Some(number) {
                    joins.push(join);
                    pending.push(join);
                }
            }
        }
        joins
    };
    variables.iter().enumerate().map(joins_of).collect()
}

struct Renamer {
    numbers: SecondaryMap<Value, Option<u32>>,
    variables: Vec<Variable>,
    merges: Merges,
    substitution: Substitution,
    /// What each assignment replaced, for when the walk leaves the blocks that it dominates.
    undo: Vec<(usize, Option<Value>)>,
}

impl Renamer {
    fn run(mut self, function: &mut Function, dominators: &Dominators) {
        let mut open: Vec<(Block, usize)> = Vec::new();
        for &block in dominators.preorder() {
            while let Some((_, mark)) = open.pop_if(|(above, _)| !dominators.dominates(*above, block)) {
                for (number, earlier) in self.undo.drain(mark..).rev() {
                    self.variables[number].current = earlier;
                }
            }
            open.push((block, self.undo.len()));
            self.rename(function, block);
        }
        self.substitution.apply(function);
    }

    fn rename(&mut self, function: &mut Function, block: Block) {
        for (number, param) in self.merges[block].clone() {
            self.assign(number, param);
        }
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            let address = match inst.op {
                Op::Load(address) | Op::Take(address) | Op::Destroy(address, _) => address,
                Op::Store { address, .. } | Op::Init { address, .. } => address,
                _ => inst.result,
            };
            let Some(number) = self.numbers[address].map(|number| number as usize) else {
                function.blocks[block].insts.push(inst);
                continue;
            };
            if let Op::Load(_) | Op::Take(_) = inst.op {
                self.substitution.insert(inst.result, self.current(number));
            } else if inst.result != address {
                // The `()` that a store gives may be in use.
                function.blocks[block].insts.push(Inst { op: Op::Zero, ..inst });
            }
            match inst.op {
                Op::Store { value, .. } | Op::Init { value, .. } => self.assign(number, value),
                Op::Slot(_) | Op::Take(_) => {
                    let zero = function.append(block, Op::Zero, self.variables[number].ty, inst.span);
                    self.assign(number, zero);
                }
                _ => {}
            }
        }
        for edge in function.blocks[block].terminator.edges_mut() {
            edge.args.extend(self.merges[edge.target].iter().map(|&(number, _)| self.current(number)));
        }
    }

    fn current(&self, number: usize) -> Value {
        self.variables[number].current.expect("a slot dominates its uses")
    }

    fn assign(&mut self, number: usize, value: Value) {
        self.undo.push((number, self.variables[number].current.replace(value)));
    }
}
