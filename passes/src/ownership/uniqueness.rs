//! Tests that an array is not shared once before a loop, and not at each change in it.
//!
//! ```swift
//! for j in 1..<n { table[i][j] = table[i][j - 1] + 1 }  // `table` and `table[i]` are made unique first
//! ```
//!
//! With the test goes the chance that the buffer moves, so its address and count can leave the loop too. An array stays
//! unique if nothing in the loop replaces it, or copies it other than to reach its elements. Making it unique early
//! cannot be observed; at worst it is a copy that a loop which changes nothing would have spared.

use cranelift_entity::EntitySet;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_diagnostics::Span;
use tcc_sil::*;

use super::liveness::Liveness;
use super::{Code, Use};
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
            let tests = find_tests(module, function, nest);
            if tests.is_empty() {
                return false;
            }
            let aliases = Aliases::new(module, &summaries, id);
            let references = References::new(&shapes, function, &nest.cfg);
            let code = Code {
                module,
                shapes: &shapes,
                function,
                cfg: &nest.cfg,
                places: aliases.places(),
                references: &references,
            };
            let copies = find_copies(&code, &aliases, summaries.observability());
            let hoists = Finder { code, aliases: &aliases, nest, tests: &tests, copies }.hoists(context);
            apply(function, nest, &hoists);
            !hoists.is_empty()
        };
        if !loops::transform(module, context, hoist) {
            break;
        }
    }
}

/// `if !_isUnique(&buffer) { buffer = unshare(buffer) }`
#[derive(Clone, Copy)]
struct Test {
    block: Block,
    index: usize,
    address: Value,
    ty: Type,
    unshare: FuncId,
    slow_path: Block,
    span: Span,
}

/// By the block that each ends, in loops only.
fn find_tests(module: &Module, function: &Function, nest: &Nest) -> FxHashMap<Block, Test> {
    let test_ending = |&block: &Block| {
        nest.loops.innermost(block)?;
        let Terminator::Branch { condition, ref otherwise, .. } = function.blocks[block].terminator else {
            return None;
        };
        let index = function.blocks[block].insts.iter().rposition(|inst| inst.result == condition)?;
        let Inst { op: Op::IsUnique(address), span, .. } = function.blocks[block].insts[index] else { return None };
        let mut steps =
            function.blocks[otherwise.target].insts.iter().filter(|inst| !inst.effects(function).is_empty());
        let (load, call, store) = (steps.next()?, steps.next()?, steps.next()?);
        let Op::Call { callee: unshare, .. } = call.op else { return None };
        let is_renewal = module.functions[unshare].role == Role::Unshares
            && matches!(load.op, Op::Load(_))
            && matches!(store.op, Op::Store { value, .. } if value == call.result)
            && steps.all(|inst| matches!(inst.op, Op::KeepAlive(_)));
        let ty = function.ty(call.result);
        is_renewal.then_some((block, Test { block, index, address, ty, unshare, slow_path: otherwise.target, span }))
    };
    nest.cfg.order().iter().filter_map(test_ending).collect()
}

/// The references that would raise a count that a test could see: they are kept, or are still in use after such a test.
fn find_copies(code: &Code, aliases: &Aliases, observability: &Observability) -> EntitySet<Reference> {
    let mut places = FxHashMap::default();
    for inst in code.function.insts() {
        let Op::Load(address) = inst.op else { continue };
        for (leaf, reference) in (0..).zip(code.references.of(inst.result)) {
            places.insert(reference, code.leaf_place(aliases.place(address, code.function.ty(inst.result)), leaf));
        }
    }
    let liveness = Liveness::new(code, |reference| places.contains_key(&reference), observability);
    let mut copies = EntitySet::new();
    for &block in code.cfg.order() {
        let data = &code.function.blocks[block];
        let mut live: FxHashSet<Reference> = liveness.live_in(block).iter().copied().collect();
        let mut deaths = liveness.deaths(block).iter().rev().peekable();
        for (index, inst) in data.insts.iter().enumerate() {
            code.for_each_use(inst, |value, how| {
                if how == Use::Consume || matches!(inst.op, Op::Select { .. } | Op::Convert(..)) {
                    code.references.of(value).for_each(|reference| _ = copies.insert(reference));
                }
            });
            if matches!(inst.op, Op::IsUnique(_)) {
                live.iter()
                    .filter(|&held| aliases.may_write(inst, &places[held]))
                    .for_each(|&held| _ = copies.insert(held));
            }
            live.extend(code.references.defined_by(inst.result).filter(|defined| places.contains_key(defined)));
            while let Some((_, dead)) = deaths.next_if(|death| death.0 <= index + 1) {
                live.remove(dead);
            }
        }
        data.terminator
            .for_each_value(|value| code.references.of(value).for_each(|reference| _ = copies.insert(reference)));
    }
    copies
}

struct Hoist {
    id: LoopId,
    /// The instructions that give the array's address, each after its operands.
    route: Vec<Inst>,
    tests: Vec<Test>,
}

struct Finder<'a> {
    code: Code<'a>,
    aliases: &'a Aliases<'a>,
    nest: &'a Nest,
    tests: &'a FxHashMap<Block, Test>,
    copies: EntitySet<Reference>,
}

impl Finder<'_> {
    /// Each test goes before the outermost loop that allows it.
    fn hoists(&self, context: &mut Context) -> Vec<Hoist> {
        let function = self.code.function;
        let mut hoists = Vec::new();
        let mut done = FxHashSet::default();
        for (id, cycle) in self.nest.loops.iter().rev() {
            let mut by_place = IndexMap::<Place, Vec<Test>>::new();
            for test in
                cycle.blocks.iter().filter(|block| !done.contains(*block)).filter_map(|block| self.tests.get(block))
            {
                by_place.entry(self.aliases.place(test.address, test.ty)).or_default().push(*test);
            }
            for (place, tests) in by_place.into_iter().take(MOST_ARRAYS) {
                let mut route = Vec::new();
                if self.find_route(id, tests[0].address, &mut route).is_none() {
                    continue;
                }
                if let Some(reason) = self.sharing(id, &place) {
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
                hoists.push(Hoist { id, route, tests });
            }
        }
        hoists
    }

    /// Why the array may not stay unique in the loop.
    fn sharing(&self, id: LoopId, place: &Place) -> Option<&'static str> {
        let (code, aliases) = (&self.code, self.aliases);
        let blocks = &self.nest.loops[id].blocks;
        let slow_paths: FxHashSet<Block> =
            blocks.iter().filter_map(|block| Some(self.tests.get(block)?.slow_path)).collect();
        let may_share = |block: Block, inst: &Inst| match inst.op {
            Op::IsUnique(_) => false,
            // If that is the same array, it gets a unique buffer.
            Op::Load(_) | Op::Store { .. } if slow_paths.contains(&block) => false,
            Op::Load(address) => (0..).zip(code.references.of(inst.result)).any(|(leaf, reference)| {
                let loaded = || code.leaf_place(aliases.place(address, code.function.ty(inst.result)), leaf);
                self.copies.contains(reference) && aliases.may_overlap(&loaded(), place)
            }),
            _ => aliases.may_read(inst, place) || aliases.may_write(inst, place),
        };
        if aliases.deaths_may_read(place) || aliases.deaths_may_write(place) {
            return Some("a `deinit` may use it");
        }
        let culprit = |&block: &Block| code.function.blocks[block].insts.iter().find(|inst| may_share(block, inst));
        blocks.iter().find_map(culprit).map(|inst| match inst.op {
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
        let mut builder =
            Builder { emitter: Emitter::new(function, block, test.span), after, copies: FxHashMap::default() };
        hoist.route.iter().for_each(|inst| builder.repeat(inst));
        builder.make_unique(test);
    }
}

/// Writes the code before a loop. The loop might never reach the array, so it gives up wherever there is none.
struct Builder<'f> {
    emitter: Emitter<'f>,
    after: Block,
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
            let count = self.emitter.emit(Op::ObjectField { object: buffer, kind, field: 0 }, Type::Address);
            let count = self.emitter.emit(Op::Load(count), Type::INT);
            let (index, count) = (self.emitter.resize(index, Type::WORD), self.emitter.resize(count, Type::WORD));
            let is_in_range = self.emitter.compare(Comparison::Less, index, count);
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

    /// A top-level variable is empty until its declaration has run.
    fn require_object(&mut self, reference: Value) {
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
