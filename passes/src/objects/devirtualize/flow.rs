//! Finds the references that only ever point at one kind of object.
//!
//! Each kind is followed from where it is made, through arguments, results, globals and fields, with no regard for order
//! or for which object a field is in. A reference that comes from anywhere else could point at anything.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tcc_sil::*;

/// The values of a function whose kind is known.
pub type Kinds = FxHashMap<Value, ObjectId>;
pub type KindsByFunction = SecondaryMap<FuncId, Kinds>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Value(FuncId, Value),
    Result(FuncId),
    Memory(Region),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    One(ObjectId),
    Many,
}

pub fn find_kinds(module: &Module) -> KindsByFunction {
    let mut kinds = KindsByFunction::new();
    let followed = families_in_question(module);
    if followed.is_empty() {
        return kinds;
    }
    let mut graph = Graph { module, followed, onward: FxHashMap::default(), pending: Vec::new() };
    module.live_functions().for_each(|(id, function)| graph.add_function(id, function));
    for deinit in module.types.objects.values().filter_map(|object| object.deinit) {
        graph.open_params(deinit);
    }
    for (node, seen) in graph.solve() {
        if let (Node::Value(id, value), Seen::One(kind)) = (node, seen) {
            kinds[id].insert(value, kind);
        }
    }
    kinds
}

/// Adds the casts of the values that are known.
pub fn with_casts(function: &Function, mut kinds: Kinds) -> Kinds {
    for inst in Cfg::new(function).order().iter().flat_map(|&block| &function.blocks[block].insts) {
        if let Op::CastRef(inner) = inst.op
            && let Some(&kind) = kinds.get(&inner)
        {
            kinds.insert(inst.result, kind);
        }
    }
    kinds
}

/// The families that have a kind of object which some switch tells apart from others.
fn families_in_question(module: &Module) -> EntitySet<FamilyId> {
    let mut switched = EntitySet::new();
    for data in module.live_functions().flat_map(|(_, function)| function.blocks.values()) {
        if let Terminator::SwitchObject { cases, .. } = &data.terminator {
            switched.extend(cases.iter().map(|case| case.0));
        }
    }
    let mut families = EntitySet::new();
    let is_switched = |(_, family): &(FamilyId, &FamilyDef)| family.objects.iter().any(|&kind| switched.contains(kind));
    families.extend(module.types.families.iter().filter(is_switched).map(|(id, _)| id));
    families
}

struct Graph<'a> {
    module: &'a Module,
    followed: EntitySet<FamilyId>,
    onward: FxHashMap<Node, SmallVec<[Node; 2]>>,
    pending: Vec<(Node, Seen)>,
}

impl Graph<'_> {
    fn is_followed(&self, ty: Type) -> bool {
        matches!(ty, Type::Ref(family) if self.followed.contains(family))
    }

    fn add_function(&mut self, id: FuncId, function: &Function) {
        if !function.has_body() {
            return self.pending.push((Node::Result(id), Seen::Many));
        } else if function.linkage == Linkage::Exported {
            self.open_params(id);
        }
        let addresses: FxHashMap<Value, Region> =
            function.insts().filter_map(|inst| Some((inst.result, self.region_at(&inst.op)?))).collect();
        for data in function.blocks.values() {
            data.insts.iter().for_each(|inst| self.add_inst(id, inst, &addresses));
            for (callee, args) in data.calls() {
                self.pass(id, args, callee, self.module.functions[callee].params());
            }
            for edge in data.terminator.edges() {
                self.pass(id, &edge.args, id, &function.blocks[edge.target].params);
            }
            match data.terminator {
                Terminator::Return(value) => self.flow(id, value, Node::Result(id)),
                Terminator::TailCall { callee, .. } => self.link(Node::Result(callee), Node::Result(id)),
                _ => {}
            }
            data.terminator.for_each_value(|value| self.lose_track(addresses.get(&value)));
        }
    }

    /// The global or field that an instruction gives the address of, if it holds a reference that is followed.
    fn region_at(&self, op: &Op) -> Option<Region> {
        let (region, ty) = match *op {
            Op::GlobalAddress(global) => (Region::Global(global), self.module.globals[global].ty),
            Op::ObjectField { kind, field, .. } => {
                (self.field(kind, field), self.module.types.objects[kind].fields[field as usize].ty)
            }
            _ => return None,
        };
        self.is_followed(ty).then_some(region)
    }

    fn field(&self, kind: ObjectId, field: u32) -> Region {
        Region::Field(self.module.types.declaring_object(kind, field), field)
    }

    fn add_inst(&mut self, id: FuncId, inst: &Inst, addresses: &FxHashMap<Value, Region>) {
        let function = &self.module.functions[id];
        match inst.op {
            Op::Alloc(kind, ref fields) => {
                (0..)
                    .zip(fields)
                    .for_each(|(field, &value)| self.flow(id, value, Node::Memory(self.field(kind, field))));
                fields.iter().for_each(|value| self.lose_track(addresses.get(value)));
            }
            Op::Store { address, value } | Op::Init { address, value }
                if let Some(&region) = addresses.get(&address)
                    && self.is_followed(function.ty(value)) =>
            {
                self.flow(id, value, Node::Memory(region));
            }
            Op::Load(_) | Op::Take(_) | Op::BeginAccess(_) | Op::EndAccess(_) => {}
            ref op => op.for_each_operand(|value| self.lose_track(addresses.get(&value))),
        }

        if !self.is_followed(function.ty(inst.result)) {
            return;
        }
        let result = Node::Value(id, inst.result);
        match inst.op {
            Op::Zero => {}
            Op::Alloc(kind, _) | Op::StaticObject(kind) => self.pending.push((result, Seen::One(kind))),
            Op::CastRef(inner) if self.is_followed(function.ty(inner)) => self.flow(id, inner, result),
            Op::Call { callee, .. } => self.link(Node::Result(callee), result),
            Op::Project { kind, field, .. } => self.link(Node::Memory(self.field(kind, field)), result),
            Op::Load(address) | Op::Take(address) if let Some(&region) = addresses.get(&address) => {
                self.link(Node::Memory(region), result);
            }
            _ => self.pending.push((result, Seen::Many)),
        }
    }

    /// Anything could be stored through an address that is lent or kept.
    fn lose_track(&mut self, region: Option<&Region>) {
        self.pending.extend(region.map(|&region| (Node::Memory(region), Seen::Many)));
    }

    fn open_params(&mut self, id: FuncId) {
        let params = self.module.functions[id].params().iter();
        self.pending.extend(params.map(|&param| (Node::Value(id, param), Seen::Many)));
    }

    fn pass(&mut self, id: FuncId, args: &[Value], owner: FuncId, params: &[Value]) {
        args.iter().zip(params).for_each(|(&arg, &param)| self.flow(id, arg, Node::Value(owner, param)));
    }

    fn flow(&mut self, id: FuncId, value: Value, to: Node) {
        if self.is_followed(self.module.functions[id].ty(value)) {
            self.link(Node::Value(id, value), to);
        }
    }

    fn link(&mut self, from: Node, to: Node) {
        self.onward.entry(from).or_default().push(to);
    }

    /// Each node changes at most twice.
    fn solve(mut self) -> FxHashMap<Node, Seen> {
        let mut known = FxHashMap::default();
        while let Some((node, arriving)) = self.pending.pop() {
            let seen = if known.get(&node).is_none_or(|&seen| seen == arriving) { arriving } else { Seen::Many };
            if known.insert(node, seen) != Some(seen) {
                self.pending.extend(self.onward.get(&node).into_iter().flatten().map(|&next| (next, seen)));
            }
        }
        known
    }
}
