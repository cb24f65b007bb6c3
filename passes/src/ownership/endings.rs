//! Where a count is better not given up, because the function will not return.

use cranelift_entity::{EntityRef, EntitySet};
use tcc_sil::{Block, Dominators, Loops, Observability, Reference, Terminator};

use super::Code;
use super::sources::{Source, Sources};

pub(super) struct Endings<'a> {
    code: &'a Code<'a>,
    observability: &'a Observability,
    dead_ends: EntitySet<Block>,
    /// The loops, and the block that defines each reference, if any reference's death can be observed.
    scopes: Option<(Loops, Vec<Block>)>,
}

impl<'a> Endings<'a> {
    pub fn new(code: &'a Code, observability: &'a Observability) -> Self {
        let dead_ends = code.cfg.dead_ends(code.function);
        let is_needed =
            !dead_ends.is_empty() && code.function.value_types.values().any(|&ty| observability.is_observable(ty));
        let scopes = is_needed.then(|| (Loops::new(code.cfg, &Dominators::new(code.function, code.cfg)), code.homes()));
        Self { code, observability, dead_ends, scopes }
    }

    /// Just before a trap, a release is wasted code. And where the end of a scope is never reached, Swift never runs
    /// the `deinit`s of its variables, though nothing uses them again.
    pub fn keeps(&self, reference: Reference, sources: &Sources, block: Block) -> bool {
        if !self.dead_ends.contains(block) {
            return false;
        }
        let code = self.code;
        let is_failure = match code.function.blocks[block].terminator {
            Terminator::Trap(_) | Terminator::Unreachable => {
                code.cfg.predecessors(block).first().is_some_and(|&from| !self.dead_ends.contains(from))
            }
            _ => false,
        };
        is_failure
            || self.scopes.as_ref().is_some_and(|(loops, homes)| {
                matches!(sources[reference], Source::Counted)
                    && self.observability.is_observable(code.function.ty(code.references.origin(reference).0))
                    && loops.innermost(homes[reference.index()]).is_none_or(|home| !loops.contains(home, block))
            })
    }
}
