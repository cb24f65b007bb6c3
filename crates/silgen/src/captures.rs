//! Which variables each closure and local function captures, and which variables must outlive their frame.
//!
//! Code that calls a local function captures whatever that does, so the sets are found as a fixed point. It is done
//! once for a body, however many instances that has.

use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tcc_sema::{
    DeclId, LocalId, LocalKind, Part, Program, Subst,
    typed::{Body, Closure},
};
use tcc_sil::Type;

use crate::{
    context::Context,
    mentions::{Mention, Mentions},
    objects::ObjectKey,
};

/// A closure in the source, compared by identity.
#[derive(Clone)]
pub(crate) struct ClosureRef(pub Rc<Closure>);

impl PartialEq for ClosureRef {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ClosureRef {}

impl Hash for ClosureRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

/// What a body belongs to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Main,
    Part(DeclId, Part),
    Closure(ClosureRef),
}

/// How a closure or local function is given a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CaptureMode {
    Value,
    Address,
    /// The `Variable` object that it lives in.
    Object,
}

#[derive(Default)]
pub(crate) struct Captures {
    by_owner: FxHashMap<Owner, Rc<[LocalId]>>,
    escaping: FxHashSet<LocalId>,
    used: FxHashSet<LocalId>,
}

#[derive(Default)]
struct Node {
    declared: FxHashSet<LocalId>,
    captured: IndexSet<LocalId, FxBuildHasher>,
    mentioned: Vec<Owner>,
}

type Nodes = IndexMap<Owner, Node, FxBuildHasher>;

impl Captures {
    pub fn of(&self, owner: &Owner) -> Rc<[LocalId]> {
        self.by_owner.get(owner).cloned().unwrap_or_default()
    }

    pub fn is_used(&self, local: LocalId) -> bool {
        self.used.contains(&local)
    }

    /// Covers a body and all that is nested in it.
    pub fn analyze(&mut self, program: &mut Program, owner: Owner, body: &Body) {
        if self.by_owner.contains_key(&owner) {
            return;
        }
        let mut nodes = Nodes::default();
        self.visit(program, owner, body, &mut nodes);
        while self.propagate(&mut nodes) {}
        for (owner, node) in nodes {
            if matches!(&owner, Owner::Closure(closure) if closure.0.is_escaping) {
                self.escaping.extend(&node.captured);
            }
            self.by_owner.insert(owner, node.captured.into_iter().collect());
        }
    }

    /// Adds a node after those that it mentions, so that only recursion takes more than one round to settle.
    fn visit(&mut self, program: &mut Program, owner: Owner, body: &Body, nodes: &mut Nodes) {
        self.by_owner.insert(owner.clone(), Rc::default());
        let mut node = Node::default();
        Mentions(|mention| match mention {
            Mention::Declaration(local) => _ = node.declared.insert(local),
            Mention::Use(local) => _ = node.captured.insert(local),
            Mention::Closure(closure) => node.mentioned.push(Owner::Closure(ClosureRef(Rc::clone(closure)))),
            Mention::Function(decl, part) if is_local_function(program, decl) => {
                node.mentioned.push(Owner::Part(decl, part));
            }
            Mention::Function(..) => {}
        })
        .body(body);
        self.used.extend(&node.captured);
        node.captured.retain(|local| !node.declared.contains(local) && !program.local(*local).is_global);

        for inner in &node.mentioned {
            match inner {
                _ if self.by_owner.contains_key(inner) => {}
                Owner::Closure(closure) => self.visit(program, inner.clone(), &closure.0.body, nodes),
                Owner::Part(decl, part) => {
                    if let Some(body) = program.body(*decl, *part) {
                        self.visit(program, inner.clone(), &body, nodes);
                    }
                }
                Owner::Main => {}
            }
        }
        nodes.insert(owner, node);
    }

    fn propagate(&self, nodes: &mut Nodes) -> bool {
        let mut has_changed = false;
        for index in 0..nodes.len() {
            let mut inherited = Vec::new();
            for inner in &nodes[index].mentioned {
                match nodes.get(inner) {
                    Some(inner) => inherited.extend(&inner.captured),
                    None => inherited.extend(self.of(inner).iter()),
                }
            }
            let node = &mut nodes[index];
            for local in inherited {
                has_changed |= !node.declared.contains(&local) && node.captured.insert(local);
            }
        }
        has_changed
    }
}

pub(crate) fn is_local_function(program: &Program, decl: DeclId) -> bool {
    let decl = program.decl(decl);
    decl.is_local && decl.owner.is_none()
}

impl Context<'_> {
    /// The code of a part that is known to have some, with its captures worked out.
    pub fn body(&mut self, decl: DeclId, part: Part) -> Rc<Body> {
        let Some(body) = self.program.body(decl, part) else {
            unreachable!("'{}' has no code for {part:?}", self.program.full_name(decl));
        };
        self.captures.analyze(self.program, Owner::Part(decl, part), &body);
        body
    }

    pub fn capture_mode(&self, local: LocalId) -> CaptureMode {
        match self.program.local(local).kind {
            LocalKind::Var if self.captures.escaping.contains(&local) => CaptureMode::Object,
            LocalKind::Var | LocalKind::InOut => CaptureMode::Address,
            LocalKind::Let | LocalKind::DeferredLet | LocalKind::Param { .. } => CaptureMode::Value,
        }
    }

    /// What the variable's memory holds.
    pub fn stored_type(&mut self, local: LocalId, subst: &Subst) -> Type {
        let &tcc_sema::Local { ty, ownership, .. } = self.program.local(local);
        let ty = self.program.substitute(ty, subst);
        self.lower_stored(ty, ownership)
    }

    pub fn capture_type(&mut self, local: LocalId, subst: &Subst) -> Type {
        let stored = self.stored_type(local, subst);
        match self.capture_mode(local) {
            CaptureMode::Value => stored,
            CaptureMode::Address => Type::Address,
            CaptureMode::Object => self.exact_type(ObjectKey::Variable(local, stored)),
        }
    }
}
