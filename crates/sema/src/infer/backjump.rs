//! When a question has no good answer, other answers to unrelated questions will not help, so they are not tried.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

/// With more pending constraints than this, finding out what is related would take longer than it saves.
const MOST_CONSTRAINTS: usize = 2000;

impl Solver<'_> {
    /// The question that failed or, if it did not yet exist at the mark, the one that it grew from.
    pub(super) fn culprit_before(&self, mark: Mark) -> Option<ConstraintId> {
        std::iter::successors(self.culprit, |id| self.constraints.get(id.index())?.parent)
            .find(|id| id.index() < mark.constraints)
    }

    /// Whether a chain of pending constraints and their unknowns joins the two.
    pub(super) fn are_related(&self, first: ConstraintId, second: ConstraintId) -> bool {
        if first == second || self.constraints[second.index()].is_done {
            return true;
        }
        if self.pending.len() > MOST_CONSTRAINTS {
            return false;
        }
        let mut mentions: FxHashMap<TypeVar, Vec<ConstraintId>> = FxHashMap::default();
        for &id in &self.pending {
            self.unknowns_of(id).into_iter().for_each(|var| mentions.entry(var).or_default().push(id));
        }
        let (mut reached, mut frontier) = (FxHashSet::from_iter([first]), vec![first]);
        while let Some(id) = frontier.pop() {
            let neighbours = self.unknowns_of(id).into_iter().filter_map(|var| mentions.remove(&var)).flatten();
            frontier.extend(neighbours.filter(|&neighbour| reached.insert(neighbour)));
        }
        reached.contains(&second)
    }

    fn unknowns_of(&self, id: ConstraintId) -> Vec<TypeVar> {
        let types = match self.constraints[id.index()].kind {
            Kind::Conforms { ty, .. } | Kind::Literal { ty, .. } | Kind::Fallback { ty, .. } => vec![ty],
            Kind::Convert { from: a, to: b }
            | Kind::Subclass { ty: a, class: b }
            | Kind::Associated { base: a, result: b, .. }
            | Kind::Unwrap { optional: a, wrapped: b }
            | Kind::Flatten { inner: a, result: b }
            | Kind::MaybeUnwrap { optional: a, result: b }
            | Kind::DotResult { from: a, context: b }
            | Kind::PointerArgument(Node { ty: a, .. }, b)
            | Kind::KeyPath { ty: a, getter: b, .. } => vec![a, b],
            Kind::Collection { ty, key, element } => [ty, element].into_iter().chain(key).collect(),
            Kind::Use(ref usage) => usage.inputs().chain([usage.result]).collect(),
            Kind::ClosureShape(ref site) | Kind::ClosureBody { ref site, .. } => {
                let captured = self.open_locals[..site.outer_locals].iter().map(|local| local.1);
                captured.chain(site.params.iter().copied()).chain([site.ty, site.result]).collect()
            }
        };
        let mut unknowns = Vec::new();
        for ty in types {
            self.resolve(ty).mentions(&mut |part| {
                unknowns.extend(self.unknown(part));
                false
            });
        }
        unknowns
    }
}
