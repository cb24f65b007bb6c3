//! Fuses two loops that follow each other and count alike.

use tcc_sil::{Block, Edge, Function, Inst, LoopId, Root, Substitution, Terminator};

use super::{
    Between, Scene,
    independence::{self, Side},
};
use crate::{
    Context,
    loops::{Counted, closed_form, jump},
    rewrite::blocks_size,
};

/// A larger loop gains nothing from sharing a counter, and runs short of registers.
const LARGEST_LOOP: usize = 80;

struct Pair {
    ids: [LoopId; 2],
    counts: [Counted; 2],
    /// From the first loop's exit to the second's preheader.
    path: Vec<Block>,
}

pub fn fuse_one(scene: &Scene, function: &mut Function, context: &mut Context) -> bool {
    for (id, _) in scene.nest.loops.iter().rev() {
        let Some(pair) = Pair::starting_with(scene, function, id) else { continue };
        let span = scene.nest.span(function, pair.ids[1]);
        match pair.check(scene, function, context.is_enabled("closed-form")) {
            Ok(between) => {
                context.applied(function, span, || "this loop and the one before it were fused into one".into());
                pair.fuse(scene, function, between);
                return true;
            }
            Err(reason) => {
                context
                    .declined(function, span, || format!("this loop and the one before it were not fused: {reason}"));
            }
        }
    }
    false
}

impl Pair {
    fn starting_with(scene: &Scene, function: &Function, first: LoopId) -> Option<Self> {
        let nest = scene.nest;
        let a = Counted::new(function, nest, first)?;
        let path = scene.straight_from(function, a.exit);
        let Terminator::Jump(entry) = &function.blocks[*path.last()?].terminator else { return None };
        let second = nest.loops.innermost(entry.target).filter(|&id| nest.preheader(id) == path[path.len() - 1])?;
        let b = Counted::new(function, nest, second)?;
        let rounds = |it: &Counted| (it.start, it.step, it.lead, it.comparison, it.bound);
        (rounds(&a) == rounds(&b)).then_some(Self { ids: [first, second], counts: [a, b], path })
    }

    fn check(&self, scene: &Scene, function: &Function, has_formulas: bool) -> Result<Between, &'static str> {
        let nest = scene.nest;
        let [first, second] = self.ids.map(|id| &nest.loops[id].blocks[..]);
        let between = Between::new(function, first, &self.path, |_| false);
        // Element `i` of each loop is still reached by the first loop first, unless that does so after its test and the
        // second before.
        let is_before_test = |inst: &Inst, side: usize| {
            let block =
                nest.definitions.block(inst.result).filter(|&block| nest.loops.contains(self.ids[side], block))?;
            let root = scene.aliases.places().of(inst.op.accessed_address()?);
            let is_own_element =
                root.is_exact && matches!(root.root, Root::Element { index, .. } if index == self.counts[side].counter);
            is_own_element
                .then(|| block == self.counts[side].test || !nest.dominators.dominates(self.counts[side].test, block))
        };
        let keeps_order = |a: &Inst, b: &Inst| {
            matches!((is_before_test(a, 0), is_before_test(b, 1)), (Some(true), Some(_)) | (Some(false), Some(false)))
        };
        let sides = [(first, &between.late), (second, &between.early)]
            .map(|(blocks, extra)| Side::new(scene, function, blocks, extra, |_| false));
        independence::check(scene, function, &sides[0], &sides[1], keeps_order)?;

        let waits = |&block: &Block| {
            between.terminator_waits(function, block)
                || function.blocks[block].insts.iter().any(|inst| between.waits(inst))
        };
        if second.iter().any(waits) || between.terminator_waits(function, nest.preheader(self.ids[1])) {
            Err("it needs a result of the first")
        } else if self.ids.iter().any(|&id| nest.loops.exits(id, function).len() > 1) {
            Err("one of them can end early")
        } else if self
            .ids
            .iter()
            .any(|&id| !nest.is_innermost(id) || blocks_size(function, &nest.loops[id].blocks) > LARGEST_LOOP)
        {
            Err("they are too large to gain from it")
        } else if has_formulas
            && self.ids.iter().filter(|&&id| closed_form::is_candidate(function, nest, id)).count() == 1
        {
            Err("one of them can become a formula by itself, which is quicker still")
        } else {
            Ok(between)
        }
    }

    /// Each round runs the parts of both loops before their tests, one test, and then the parts of both after.
    fn fuse(&self, scene: &Scene, function: &mut Function, between: Between) {
        let nest = scene.nest;
        let ([first, second], [a, b]) = (self.ids, self.counts);
        let [first_rest, second_rest] = [a, b].map(|it| function.blocks[it.test].terminator.edges()[it.stay].clone());
        // Arguments would be left behind by the test that passed them, so each part gets a block that passes them.
        let mut enter = |edge: Edge, test: Block| {
            let block = function.add_block(&[]);
            function.terminate(block, Terminator::Jump(edge), function.blocks[test].terminator_span);
            block
        };
        let [first_rest, second_rest] = [enter(first_rest, a.test), enter(second_rest, b.test)];
        let joined = |function: &Function, from: [Block; 2]| {
            let args = from.iter().flat_map(|&block| jump(function, block).args.clone()).collect();
            Terminator::Jump(Edge { target: nest.header(first), args })
        };
        let entry = joined(function, self.ids.map(|id| nest.preheader(id)));
        let again = joined(function, self.ids.map(|id| nest.latch(id)));

        let params = std::mem::take(&mut function.blocks[nest.header(second)].params);
        function.blocks[nest.header(first)].params.extend(params);
        function.blocks[nest.preheader(first)].insts.extend(between.early);
        function.blocks[nest.preheader(first)].terminator = entry;
        function.blocks[a.test].terminator = Terminator::Jump(nest.header(second).into());
        *function.blocks[b.test].terminator.edges_mut()[b.stay] = first_rest.into();
        function.blocks[nest.latch(first)].terminator = Terminator::Jump(second_rest.into());
        function.blocks[nest.latch(second)].terminator = again;
        function.blocks[b.exit].insts.splice(0..0, between.late);

        let mut substitution = Substitution::default();
        substitution.insert(b.counter, a.counter);
        substitution.apply(function);
    }
}
