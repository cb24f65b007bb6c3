//! Drops the test that an array is not shared where it is sure to pass.
//!
//! ```swift
//! var marks = [Bool](repeating: false, count: n)  // new, and so unique
//! for i in 0..<n { marks[i] = true }              // no test
//! heap.swapAt(0, last); heap.removeLast()         // only the first is tested
//! ```
//!
//! An array is unique after a test, and after a new buffer is stored in its place. That holds onward for as long as it
//! does on every path. Loops are first assumed to keep it, and are walked again if they do not.

use cranelift_entity::SecondaryMap;
use tcc_sil::*;

use super::{Code, Sharing};
use crate::Context;
use crate::simplify::Tidy;

/// How many arrays are followed at once. It keeps the time linear.
const MOST_ARRAYS: usize = 12;
/// A function whose loops have not settled by then is left alone.
const MOST_WALKS: usize = 6;

pub fn run(module: &mut Module, context: &mut Context) {
    let is_test = |inst: &Inst| matches!(inst.op, Op::IsUnique(_));
    let testing: Vec<FuncId> =
        module.bodies().into_iter().filter(|&id| module.functions[id].insts().any(is_test)).collect();
    if testing.is_empty() {
        return;
    }
    let (shapes, summaries, tidy) = (Shapes::new(&module.types), Summaries::new(module), Tidy::new(module, context));
    for id in testing {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let aliases = Aliases::with_cfg(module, &summaries, id, &cfg);
        let references = References::new(&shapes, function, &cfg);
        let code = Code::new(module, &shapes, function, &cfg, aliases.places(), &references);
        let mut walk = Walk {
            sharing: Sharing::new(code, &aliases, summaries.observability()),
            loops: Loops::new(&cfg, &Dominators::new(function, &cfg)),
            unique_in: SecondaryMap::new(),
        };
        walk.unique_in[Block::ENTRY] = Some(Vec::new());
        let passing = (0..MOST_WALKS).find_map(|_| walk.find_passing_tests()).unwrap_or_default();

        let function = &mut module.functions[id];
        for &(block, index) in &passing {
            function.blocks[block].insts[index].op = Op::Const(1);
        }
        if !passing.is_empty() {
            tidy.run(&module.types, function);
        }
    }
}

struct Walk<'a> {
    sharing: Sharing<'a>,
    loops: Loops,
    /// The places whose arrays are unique at the start of each block, once a path to it has been seen.
    unique_in: SecondaryMap<Block, Option<Vec<Place>>>,
}

impl Walk<'_> {
    /// One walk. None if it showed that something assumed of a loop was false.
    fn find_passing_tests(&mut self) -> Option<Vec<(Block, usize)>> {
        let code = self.sharing.code;
        let mut passing = Vec::new();
        let mut is_settled = true;
        for &block in code.cfg.order() {
            let Some(mut unique) = self.unique_in[block].clone() else { continue };
            for (index, inst) in code.function.blocks[block].insts.iter().enumerate() {
                if matches!(inst.op, Op::IsUnique(address) if is_among(&code.places.of(address), &unique)) {
                    passing.push((block, index));
                }
                unique.retain(|place| !self.sharing.may_share(block, inst, place));
                if matches!(inst.op, Op::Store { .. } | Op::Init { .. }) {
                    let stored = self.sharing.moved_by(inst).into_iter();
                    stored
                        .filter(|&(buffer, _)| self.is_sole(buffer, block))
                        .for_each(|(_, place)| self.add(place, &mut unique));
                }
            }

            let mut successors = code.function.successors(block);
            if let Some(&test) = self.sharing.tests.get(&block) {
                // The slow path is walked only if it can run.
                if passing.last() != Some(&(block, test.index)) {
                    is_settled &= self.reach(block, test.slow_path, &unique);
                    let later = &code.function.blocks[block].insts[test.index..];
                    let place = self.sharing.aliases.place(test.address, test.ty);
                    if !later.iter().any(|inst| self.sharing.may_share(block, inst, &place)) {
                        self.add(place, &mut unique);
                    }
                }
                successors.truncate(1);
            }
            successors.into_iter().for_each(|next| is_settled &= self.reach(block, next, &unique));
        }
        is_settled.then_some(passing)
    }

    /// Whether the one store of a new buffer, in this block, gives its place the only count that matters.
    fn is_sole(&self, buffer: Reference, block: Block) -> bool {
        let sharing = &self.sharing;
        let home = sharing.definitions.block(sharing.code.references.origin(buffer).0);
        sharing.takers[buffer].len() == 1
            && !sharing.seen_by_test.contains(buffer)
            && home.is_some_and(|home| self.loops.innermost(home) == self.loops.innermost(block))
    }

    fn add(&self, place: Place, unique: &mut Vec<Place>) {
        if place.is_exact && !is_among(&place, unique) && !self.sharing.is_used_by_deinit(&place) {
            if unique.len() == MOST_ARRAYS {
                unique.remove(0);
            }
            unique.push(place);
        }
    }

    /// Follows an edge. False if it changes what was assumed of a block that this walk has passed.
    fn reach(&mut self, from: Block, to: Block, unique: &[Place]) -> bool {
        let cfg = self.sharing.code.cfg;
        let count = self.unique_in[to].as_ref().map(Vec::len);
        let assumed = self.unique_in[to].get_or_insert_with(|| unique.to_vec());
        assumed.retain(|place| is_among(place, unique));
        count == Some(assumed.len()) || cfg.position(to) > cfg.position(from)
    }
}

fn is_among(place: &Place, places: &[Place]) -> bool {
    places.iter().any(|other| other.contains(place) && place.contains(other))
}
