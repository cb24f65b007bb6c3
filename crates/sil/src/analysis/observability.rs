//! Which values the program could see die.

use cranelift_entity::EntitySet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ObjectDef, ObjectKind, Type, Types};

/// A value's death is observable if it could run a `deinit`, clear a weak reference or change a count that the program
/// asks about. It then lives as long as in Swift; any other value may die at its last use.
#[derive(Clone, Debug)]
pub struct Observability {
    observable: FxHashSet<Type>,
    finalized: FxHashSet<Type>,
}

impl Observability {
    pub fn new(types: &Types) -> Self {
        let has_deinit = |object: &ObjectDef| object.deinit.is_some();
        let is_watched = |object: &ObjectDef| object.is_weakly_referenced || object.has_observed_count;
        Self {
            observable: types_reaching(types, |object| has_deinit(object) || is_watched(object)),
            finalized: types_reaching(types, has_deinit),
        }
    }

    pub fn is_observable(&self, ty: Type) -> bool {
        self.observable.contains(&ty)
    }

    /// Whether the death of such a value could run a `deinit`.
    pub fn may_run_deinit(&self, ty: Type) -> bool {
        self.finalized.contains(&ty)
    }
}

/// The types whose values can keep alive an object that `is_target` picks, or a subclass of one.
fn types_reaching(types: &Types, is_target: impl Fn(&ObjectDef) -> bool) -> FxHashSet<Type> {
    let mut targets = EntitySet::new();
    for id in types.objects.keys() {
        let mut lineage = std::iter::successors(Some(id), |&id| types.objects[id].base);
        if lineage.any(|id| is_target(&types.objects[id])) {
            targets.insert(id);
        }
    }
    let mut reached = FxHashSet::default();
    if targets.is_empty() {
        return reached;
    }

    let mut holders = FxHashMap::<Type, Vec<Type>>::default();
    let mut hold = |part, holder| holders.entry(part).or_default().push(holder);
    let mut pending = Vec::new();
    for (id, def) in &types.structs {
        def.fields.iter().for_each(|field| hold(field.ty, Type::Struct(id)));
    }
    for (id, def) in &types.enums {
        def.cases.iter().for_each(|&(_, payload)| hold(payload, Type::Enum(id)));
    }
    for (id, family) in &types.families {
        for &object in &family.objects {
            let def = &types.objects[object];
            def.fields.iter().for_each(|field| hold(field.ty, Type::Ref(id)));
            if let ObjectKind::Buffer(element) = def.kind {
                hold(element, Type::Ref(id));
            }
            if targets.contains(object) {
                pending.push(Type::Ref(id));
            }
        }
    }
    while let Some(ty) = pending.pop() {
        if reached.insert(ty) {
            pending.extend(holders.get(&ty).into_iter().flatten());
        }
    }
    reached
}
