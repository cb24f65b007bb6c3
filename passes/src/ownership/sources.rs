//! Where each reference comes from, and what keeps its object alive if it takes no count of its own.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use tcc_sil::{Aliases, Block, Dominators, Op, Place, Reference, Root, Type, Value};

use super::Code;

/// How many places and other references one reference may lean on. It bounds the work for each instruction.
const MOST_SUPPORTS: usize = 24;

pub(super) type Parents = SmallVec<[Reference; 2]>;

/// How a reference is made, whatever the calling conventions turn out to be.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    /// It comes with a count.
    New,
    /// It has no count, and nothing is known to keep it alive.
    Loose,
    Argument,
    /// A block parameter, and the references that its edges give.
    Merge(Block, Parents),
    /// It is alive while these are: it is one of them, or an unchanging part of one.
    Part(Parents),
    /// It is alive while the place is not written and its container, if it has one, is alive.
    Loaded(Place, Parents),
}

impl Code<'_> {
    /// By the index of each reference.
    pub(super) fn origins(&self) -> Vec<Origin> {
        let (function, references) = (self.function, self.references);
        let mut origins = Vec::with_capacity(references.len());
        for &block in self.cfg.order() {
            let data = &function.blocks[block];
            let of_param = if block == Block::ENTRY { Origin::Argument } else { Origin::Merge(block, Parents::new()) };
            origins.extend(data.params.iter().flat_map(|&param| references.of(param)).map(|_| of_param.clone()));
            for inst in &data.insts {
                let count = references.defined_by(inst.result).count() as u32;
                origins.extend((0..count).map(|leaf| self.origin(&inst.op, inst.result, leaf)));
            }
        }
        for edge in self.cfg.order().iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
            for (&arg, &param) in edge.args.iter().zip(&function.blocks[edge.target].params) {
                for (given, merged) in references.leaves(arg).iter().zip(references.of(param)) {
                    if let Origin::Merge(_, incoming) = &mut origins[merged.index()] {
                        incoming.extend(*given);
                    }
                }
            }
        }
        origins
    }

    fn origin(&self, op: &Op, result: Value, leaf: u32) -> Origin {
        let references = self.references;
        match *op {
            Op::Payload(whole, _) | Op::Project { object: whole, .. } => Origin::Part(references.of(whole).collect()),
            Op::Select { then, otherwise, .. } => Origin::Part(
                [then, otherwise].iter().filter_map(|&side| references.leaves(side)[leaf as usize]).collect(),
            ),
            Op::Load(address) => {
                let place = self.leaf_place(self.places.typed(address, self.function.ty(result)), leaf);
                let container = place.root.container().into_iter().flat_map(|object| references.of(object)).collect();
                match place.root {
                    Root::Unknown(_) => Origin::Loose,
                    _ if place.is_constant(self.module) => Origin::Part(container),
                    _ => Origin::Loaded(place, container),
                }
            }
            Op::Convert(..) => Origin::Loose,
            _ => Origin::New,
        }
    }

    pub(super) fn leaf_place(&self, mut place: Place, mut leaf: u32) -> Place {
        while let Some(Type::Struct(id)) = place.ty {
            let (field, inner) = self.shapes.field_with_leaf(id, leaf);
            (place, leaf) = (place.field(&self.module.types, id, field), inner);
        }
        place
    }

    /// Visits each pair in which the second reference outlives the function if the first does, and perhaps not
    /// otherwise. The leaves of one block parameter are counted all or none, so they depend on each other.
    pub(super) fn for_each_dependence(&self, origins: &[Origin], mut visit: impl FnMut(Reference, Reference)) {
        for (reference, origin) in (0..).map(Reference::new).zip(origins) {
            if let Origin::Merge(_, parents) | Origin::Part(parents) = origin {
                parents.iter().for_each(|&parent| visit(parent, reference));
            }
            if matches!(origin, Origin::Merge(..)) && self.references.origin(reference).1 > 0 {
                let sibling = Reference::new(reference.index() - 1);
                visit(sibling, reference);
                visit(reference, sibling);
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// It comes with a count.
    Counted,
    /// It must be retained at once.
    Loose,
    /// It outlives the function, as a borrowed parameter or a `let` global does, so nothing need follow it.
    Lasting,
    /// It needs no count while these places are not written and these references are alive.
    Backed { places: SmallVec<[Place; 1]>, parents: Parents },
}

pub(super) struct Sources(Vec<Source>);

impl std::ops::Index<Reference> for Sources {
    type Output = Source;

    fn index(&self, reference: Reference) -> &Source {
        &self.0[reference.index()]
    }
}

impl Sources {
    pub fn new(code: &Code, aliases: &Aliases) -> Self {
        let origins = code.origins();
        let is_transient = transient(code, &origins);
        let merges = origins.iter().zip(&is_transient).any(|(origin, &is)| is && matches!(origin, Origin::Merge(..)));
        let finder = merges.then(|| MergeSupports::new(code, aliases, &origins, &is_transient));

        let mut sources = Vec::with_capacity(origins.len());
        let mut weights = Vec::with_capacity(origins.len());
        for (origin, &transient) in origins.iter().zip(&is_transient) {
            let mut source = match origin {
                _ if !transient => Source::Lasting,
                Origin::New | Origin::Argument => Source::Counted,
                Origin::Loose => Source::Loose,
                Origin::Loaded(place, _) if aliases.deaths_may_write(place) => Source::Loose,
                Origin::Loaded(place, parents) => {
                    Source::Backed { places: smallvec![place.clone()], parents: parents.clone() }
                }
                Origin::Part(parents) => Source::Backed { places: SmallVec::new(), parents: parents.clone() },
                Origin::Merge(block, incoming) => {
                    finder.as_ref().and_then(|finder| finder.find(*block, incoming)).unwrap_or(Source::Counted)
                }
            };
            let mut weight = 0;
            if let Source::Backed { places, parents } = &mut source {
                parents.retain(|parent| is_transient[parent.index()]);
                weight = places.len() + parents.iter().map(|parent| 1 + weights[parent.index()]).sum::<usize>();
                if weight > MOST_SUPPORTS {
                    (source, weight) =
                        (if matches!(origin, Origin::Merge(..)) { Source::Counted } else { Source::Loose }, 0);
                }
            }
            sources.push(source);
            weights.push(weight);
        }
        Self(sources)
    }

    pub fn is_lasting(&self, reference: Reference) -> bool {
        matches!(self[reference], Source::Lasting)
    }
}

/// Which references may not outlive the function.
fn transient(code: &Code, origins: &[Origin]) -> Vec<bool> {
    let mut dependents = SecondaryMap::<Reference, Parents>::with_capacity(origins.len());
    code.for_each_dependence(origins, |parent, child| dependents[parent].push(child));
    let is_seed = |&reference: &Reference| match origins[reference.index()] {
        Origin::New | Origin::Loose | Origin::Loaded(..) => true,
        Origin::Argument => !code.function.borrowed.contains(&code.references.origin(reference).0),
        Origin::Merge(..) | Origin::Part(_) => false,
    };
    let mut pending: Vec<Reference> = (0..origins.len()).map(Reference::new).filter(is_seed).collect();
    let mut is_transient = vec![false; origins.len()];
    while let Some(reference) = pending.pop() {
        if !std::mem::replace(&mut is_transient[reference.index()], true) {
            pending.extend(&dependents[reference]);
        }
    }
    is_transient
}

/// Finds what a block parameter can lean on: all that any of its arguments does, traced back to above the block.
struct MergeSupports<'a> {
    aliases: &'a Aliases<'a>,
    origins: &'a [Origin],
    is_transient: &'a [bool],
    dominators: Dominators,
    homes: Vec<Block>,
}

impl<'a> MergeSupports<'a> {
    fn new(code: &Code, aliases: &'a Aliases, origins: &'a [Origin], is_transient: &'a [bool]) -> Self {
        Self {
            aliases,
            origins,
            is_transient,
            dominators: Dominators::new(code.function, code.cfg),
            homes: code.homes(),
        }
    }

    fn find(&self, block: Block, incoming: &[Reference]) -> Option<Source> {
        let (mut places, mut parents) = (SmallVec::new(), Parents::new());
        let mut seen = FxHashSet::default();
        let mut pending = incoming.to_vec();
        while let Some(reference) = pending.pop() {
            if !self.is_transient[reference.index()] || !seen.insert(reference) {
                continue;
            }
            let home = self.homes[reference.index()];
            match &self.origins[reference.index()] {
                _ if seen.len() > MOST_SUPPORTS => return None,
                _ if home != block && self.dominators.dominates(home, block) => parents.push(reference),
                Origin::Merge(_, above) | Origin::Part(above) if above.len() <= MOST_SUPPORTS => pending.extend(above),
                Origin::Loaded(place, above) if !self.aliases.deaths_may_write(place) => {
                    places.push(place.clone());
                    pending.extend(above);
                }
                _ => return None,
            }
        }
        Some(Source::Backed { places, parents })
    }
}

impl Code<'_> {
    /// The block that defines each reference, by its index.
    pub(super) fn homes(&self) -> Vec<Block> {
        let mut homes = Vec::with_capacity(self.references.len());
        for &block in self.cfg.order() {
            let data = &self.function.blocks[block];
            let values = data.params.iter().copied().chain(data.insts.iter().map(|inst| inst.result));
            homes.extend(values.flat_map(|value| self.references.defined_by(value)).map(|_| block));
        }
        homes
    }
}
