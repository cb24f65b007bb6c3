//! Tests that an array is not shared once before a loop, and not at each change in it.
//!
//! ```swift
//! for j in 1..<n { table[i][j] = table[i][j - 1] + 1 }  // `table` and `table[i]` are made unique first
//! ```
//!
//! Nothing in the loop may share the array. Making it unique early cannot be observed; at worst it is a copy that a
//! loop which changes nothing would have spared.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::*;

use super::{Code, Sharing, Test};
use crate::Context;
use crate::loops::{self, Nest};
use crate::rewrite::Emitter;

/// Each round uncovers one more level of a nested array.
const MOST_ROUNDS: usize = 3;
/// How many arrays of one loop are tried. It keeps the time linear.
const MOST_ARRAYS: usize = 16;
/// How many instructions may be repeated before the loop to find an array.
const LONGEST_ROUTE: usize = 16;

pub fn run(module: &mut Module, context: &mut Context) {
    if !module.live_functions().any(|(_, function)| function.role == Role::Unshares) {
        return;
    }
    let shapes = Shapes::new(&module.types);
    let summaries = Summaries::new(module);
    for _ in 0..MOST_ROUNDS {
        let hoist = |module: &Module, id, function: &mut Function, nest: &Nest, context: &mut Context| {
            let is_test = |inst: &Inst| matches!(inst.op, Op::IsUnique(_));
            if !nest.loops.iter().any(|(id, cycle)| cycle.parent.is_none() && nest.insts(function, id).any(is_test)) {
                return false;
            }
            let aliases = Aliases::new(module, &summaries, id);
            let references = References::new(&shapes, function, &nest.cfg);
            let code = Code::new(module, &shapes, function, &nest.cfg, aliases.places(), &references);
            let sharing = Sharing::new(code, &aliases, summaries.observability());
            let hoists = Finder { code, aliases: &aliases, nest, sharing }.hoists(context);
            apply(function, nest, &hoists);
            !hoists.is_empty()
        };
        if !loops::transform(module, context, hoist) {
            break;
        }
    }
}

struct Hoist {
    id: LoopId,
    /// The instructions that give the array's address, each after its operands.
    route: Vec<Inst>,
    /// A top-level variable is empty until its declaration has run.
    may_be_empty: bool,
    tests: Vec<Test>,
}

struct Finder<'a> {
    code: Code<'a>,
    aliases: &'a Aliases<'a>,
    nest: &'a Nest,
    sharing: Sharing<'a>,
}

impl Finder<'_> {
    /// Each test goes before the outermost loop that allows it.
    fn hoists(&self, context: &mut Context) -> Vec<Hoist> {
        let function = self.code.function;
        let mut hoists = Vec::new();
        let mut done = FxHashSet::default();
        for (id, cycle) in self.nest.loops.iter().rev() {
            let mut by_place = IndexMap::<Place, Vec<Test>>::new();
            for test in cycle
                .blocks
                .iter()
                .filter(|block| !done.contains(*block))
                .filter_map(|block| self.sharing.tests.get(block))
            {
                by_place.entry(self.aliases.place(test.address, test.ty)).or_default().push(*test);
            }
            for (place, tests) in by_place.into_iter().take(MOST_ARRAYS) {
                let mut route = Vec::new();
                if self.find_route(id, tests[0].address, &mut route).is_none() {
                    continue;
                }
                if let Some(reason) = self.obstacle(id, &place) {
                    for test in tests.iter().filter(|test| self.nest.loops.innermost(test.block) == Some(id)) {
                        context.declined(function, test.span, || {
                            format!("each change tests that this array is not shared, and copies it if it is: {reason}")
                        });
                    }
                    continue;
                }
                for test in &tests {
                    done.insert(test.block);
                    context.applied(function, test.span, || {
                        "the test that this array is not shared runs once, before the loop".to_owned()
                    });
                }
                let may_be_empty = self.may_be_empty(&place, &route);
                hoists.push(Hoist { id, route, may_be_empty, tests });
            }
        }
        hoists
    }

    /// Why the array may not stay unique in the loop.
    fn obstacle(&self, id: LoopId, place: &Place) -> Option<&'static str> {
        if self.sharing.is_used_by_deinit(place) {
            return Some("a `deinit` may use it");
        }
        // What the last round loads may be copied once the loop is over.
        let is_within = |block| self.nest.loops.contains(id, block);
        let culprit = |&block: &Block| {
            self.code.function.blocks[block]
                .insts
                .iter()
                .find(|inst| self.sharing.may_share_within(block, inst, place, is_within))
        };
        self.nest.loops[id].blocks.iter().find_map(culprit).map(|inst| match inst.op {
            Op::Load(_) => "the loop also makes a copy of it",
            Op::Call { .. } => "the loop calls a function that may use it",
            _ => "the loop may also grow or replace it",
        })
    }

    /// Lists the instructions that can compute the value before the loop, if it is the same in every turn.
    fn find_route(&self, id: LoopId, value: Value, route: &mut Vec<Inst>) -> Option<()> {
        let function = self.code.function;
        let Some(inst) = self.nest.definitions.inst(function, value) else {
            let is_valid = function.ty(value) != Type::Address || function.params().contains(&value);
            return (is_valid && self.nest.is_invariant(id, value)).then_some(());
        };
        let mut inst = inst.clone();
        let is_invariant = self.nest.is_invariant(id, value);
        match inst.op {
            _ if route.iter().any(|earlier| earlier.result == value) => return Some(()),
            // These are only valid under tests, which they may have been lifted above.
            Op::CastRef(_) | Op::Convert(Conversion::Bits, _) => return None,
            Op::Element { .. } | Op::ObjectField { .. } | Op::StructField { .. } | Op::GlobalAddress(_) => {}
            Op::Slot(_) => return is_invariant.then_some(()),
            _ if function.ty(value) == Type::Address => return None,
            _ if is_invariant => return Some(()),
            Op::Load(address) if self.is_unchanged(id, &self.aliases.place(address, function.ty(value))) => {}
            // If it would trap, so will the loop before it gets to the array.
            Op::Binary(ref mut op @ BinaryOp::Add, ..) if function.ty(value) == Type::INT => {
                *op = BinaryOp::WrappingAdd
            }
            Op::Binary(ref mut op @ BinaryOp::Subtract, ..) if function.ty(value) == Type::INT => {
                *op = BinaryOp::WrappingSubtract
            }
            Op::Const(_) | Op::Field(..) => {}
            _ => return None,
        }
        if let Op::Element { buffer, kind, .. } = inst.op {
            let count = Root::Field { object: buffer, kind, field: 0 };
            self.is_unchanged(id, &Place::at(count, Some(Type::INT))).then_some(())?;
        }
        route.push(inst.clone());
        let at = route.len() - 1;
        let mut is_found = route.len() <= LONGEST_ROUTE;
        inst.op.for_each_operand(|operand| is_found = is_found && self.find_route(id, operand, route).is_some());
        route[at..].rotate_left(1);
        is_found.then_some(())
    }

    /// Whether the array, or an object on the way to it, may come from a global.
    fn may_be_empty(&self, place: &Place, route: &[Inst]) -> bool {
        let is_global = |value| {
            let origins = self.code.references.of(value).map(|reference| self.code.references.origin(reference).0);
            origins
                .filter_map(|origin| self.nest.op(self.code.function, origin)?.accessed_address())
                .any(|address| matches!(self.code.places.root(address), Root::Global(_)))
        };
        let mut containers = route.iter().filter_map(|inst| self.code.places.root(inst.result).container());
        matches!(place.root, Root::Global(_)) || containers.any(is_global)
    }

    fn is_unchanged(&self, id: LoopId, place: &Place) -> bool {
        let writes = |inst: &Inst| !matches!(inst.op, Op::IsUnique(_)) && self.aliases.may_write(inst, place);
        !self.aliases.deaths_may_write(place) && !self.nest.insts(self.code.function, id).any(writes)
    }
}

fn apply(function: &mut Function, nest: &Nest, hoists: &[Hoist]) {
    for test in hoists.iter().flat_map(|hoist| &hoist.tests) {
        function.blocks[test.block].insts[test.index].op = Op::Const(1);
    }
    let mut ends = FxHashMap::default();
    for hoist in hoists {
        let (test, block) = (hoist.tests[0], nest.preheader(hoist.id));
        let block = ends.get(&block).copied().unwrap_or(block);
        let after = function.split_block(block, function.blocks[block].insts.len());
        ends.insert(nest.preheader(hoist.id), after);
        let mut builder = Builder {
            emitter: Emitter::new(function, block, test.span),
            after,
            may_be_empty: hoist.may_be_empty,
            copies: FxHashMap::default(),
        };
        hoist.route.iter().for_each(|inst| builder.repeat(inst));
        builder.make_unique(test);
    }
}

/// Writes the code before a loop. The loop might never reach the array, so it gives up wherever there is none.
struct Builder<'f> {
    emitter: Emitter<'f>,
    after: Block,
    may_be_empty: bool,
    copies: FxHashMap<Value, Value>,
}

impl Builder<'_> {
    fn repeat(&mut self, inst: &Inst) {
        let mut op = inst.op.clone();
        op.for_each_operand_mut(|operand| *operand = self.copies.get(operand).copied().unwrap_or(*operand));
        if let Op::Element { buffer: object, .. } | Op::ObjectField { object, .. } = op {
            self.require_object(object);
        }
        if let Op::Element { buffer, kind, index } = op {
            let count = self.emitter.count(buffer, kind);
            let is_in_range = self.emitter.is_below(index, count);
            self.require(is_in_range);
        }
        let copy = self.emitter.emit(op, self.emitter.function.ty(inst.result));
        self.copies.insert(inst.result, copy);
    }

    fn make_unique(&mut self, test: Test) {
        let address = self.copies.get(&test.address).copied().unwrap_or(test.address);
        let is_unique = self.emitter.emit(Op::IsUnique(address), Type::Bool);
        let slow_path = self.emitter.function.add_block(&[]);
        self.emitter.branch(is_unique, self.after, slow_path);
        self.emitter.block = slow_path;
        let shared = self.emitter.emit(Op::Load(address), test.ty);
        self.require_object(shared);
        let call = Op::Call { callee: test.unshare, args: [shared].into_iter().collect(), position: Position::INNER };
        let value = self.emitter.emit(call, test.ty);
        self.emitter.emit(Op::Store { address, value }, Type::Unit);
        self.emitter.jump(self.after, []);
    }

    fn require_object(&mut self, reference: Value) {
        if !self.may_be_empty {
            return;
        }
        let nothing = self.emitter.emit(Op::Zero, self.emitter.function.ty(reference));
        let exists = self.emitter.compare(Comparison::NotEqual, reference, nothing);
        self.require(exists);
    }

    fn require(&mut self, condition: Value) {
        let next = self.emitter.function.add_block(&[]);
        self.emitter.branch(condition, next, self.after);
        self.emitter.block = next;
    }
}
