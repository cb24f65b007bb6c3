//! Lexical scopes: a chain of frames from a block out to the file.

use std::{
    cell::{Cell, RefCell},
    ops::Deref,
    rc::Rc,
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tcc_diagnostics::Symbol;

use crate::{
    DeclId, GenericParam, LocalId, NominalId, Ty,
    declare::{AliasId, ContextId},
    typed::Target,
};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entity {
    Local(LocalId),
    LocalProperty { getter: DeclId, setter: Option<DeclId> },
    Decl(DeclId),
    Type(TypeDecl),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeDecl {
    Nominal(NominalId),
    Alias(AliasId),
    Associated(AliasId),
    Param(GenericParam),
}

pub(crate) type Entities = SmallVec<[Entity; 2]>;

impl Entity {
    pub fn as_decl(self) -> Option<DeclId> {
        if let Self::Decl(decl) = self { Some(decl) } else { None }
    }

    pub fn as_type(self) -> Option<TypeDecl> {
        if let Self::Type(decl) = self { Some(decl) } else { None }
    }
}

/// What a frame is, beyond a holder of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Plain,
    /// The body of a type, whose members are in scope.
    Members(NominalId),
    /// The outermost frame of a function or closure.
    Routine,
    /// A statement that can be left by `break`.
    Jump {
        target: Target,
        label: Option<Symbol>,
        kind: JumpKind,
    },
    /// The body of a `do` whose catches leave no error over.
    CatchAll,
    /// The body of a `do throws(E)`.
    Throws(Ty),
    /// The body of a `defer`, where even an initializer's assignments run observers.
    Defer,
    /// The main file's statements, whose variables are global.
    TopLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JumpKind {
    Loop,
    Switch,
    /// `if` and `do`, which only a labelled `break` leaves.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoutineKind {
    TopLevel,
    Function,
    Initializer,
    Closure,
    /// An `if` or `switch` expression, whose branches yield.
    Branches,
}

/// What is known, and is being found out, about the body being checked.
#[derive(Debug)]
pub(crate) struct Routine {
    pub kind: RoutineKind,
    /// The declaration whose code this is, or holds this closure.
    pub decl: Option<DeclId>,
    /// Has holes until a `return` fills them.
    pub result: Cell<Ty>,
    /// The result is to be inferred, so a later `return` may widen it.
    pub infers_result: bool,
    /// A `return` was met before the result was settled, so the body must be checked again.
    pub needs_second_look: Cell<bool>,
    pub can_throw: Cell<bool>,
    pub calls_self_init: Cell<bool>,
    pub calls_super_init: Cell<bool>,
    /// The property whose observer this is.
    pub observed: Option<DeclId>,
}

impl Routine {
    pub fn new(kind: RoutineKind, decl: Option<DeclId>, result: Ty) -> Self {
        Self {
            kind,
            decl,
            result: Cell::new(result),
            infers_result: result.has_vars(),
            needs_second_look: Cell::new(false),
            can_throw: Cell::new(false),
            calls_self_init: Cell::new(false),
            calls_super_init: Cell::new(false),
            observed: None,
        }
    }
}

pub(crate) struct Frame {
    pub parent: Option<Scope>,
    /// The innermost declaration that can have generic parameters.
    pub context: ContextId,
    pub routine: Option<Rc<Routine>>,
    pub marker: Marker,
    names: RefCell<FxHashMap<Symbol, Entities>>,
}

#[derive(Clone)]
pub(crate) struct Scope(Rc<Frame>);

impl Deref for Scope {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.0
    }
}

impl Scope {
    fn new(parent: Option<Self>, context: ContextId, routine: Option<Rc<Routine>>, marker: Marker) -> Self {
        Self(Rc::new(Frame { parent, context, routine, marker, names: RefCell::default() }))
    }

    pub fn root(context: ContextId) -> Self {
        Self::new(None, context, None, Marker::Plain)
    }

    pub fn for_context(&self, context: ContextId, marker: Marker) -> Self {
        Self::new(Some(self.clone()), context, None, marker)
    }

    pub fn for_routine(&self, routine: Routine) -> Self {
        Self::new(Some(self.clone()), self.context, Some(Rc::new(routine)), Marker::Routine)
    }

    pub fn marked(&self, marker: Marker) -> Self {
        Self::new(Some(self.clone()), self.context, self.routine.clone(), marker)
    }

    pub fn child(&self) -> Self {
        self.marked(Marker::Plain)
    }

    /// This frame and those around it, innermost first.
    pub fn frames(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent.as_ref())
    }

    pub fn routine(&self) -> &Routine {
        self.routine.as_ref().expect("code is checked within a routine")
    }

    pub fn declare(&self, name: Symbol, entity: Entity) {
        self.names.borrow_mut().entry(name).or_default().push(entity);
    }

    /// What this frame alone declares.
    pub fn get(&self, name: Symbol) -> Entities {
        self.names.borrow().get(&name).cloned().unwrap_or_default()
    }

    pub fn names(&self) -> Vec<Symbol> {
        self.names.borrow().keys().copied().collect()
    }

    /// The innermost variable of this name, within the innermost type.
    pub fn local(&self, name: Symbol) -> Option<LocalId> {
        self.frames().take_while(|frame| !matches!(frame.marker, Marker::Members(_))).find_map(|frame| {
            frame.get(name).iter().find_map(|entity| if let Entity::Local(id) = entity { Some(*id) } else { None })
        })
    }

    pub fn is_inside(&self, nominal: NominalId) -> bool {
        self.frames().any(|frame| frame.marker == Marker::Members(nominal))
    }

    pub fn enclosing_type(&self) -> Option<NominalId> {
        self.frames().find_map(|frame| if let Marker::Members(id) = frame.marker { Some(id) } else { None })
    }

    /// Records that an error can arise here, unless something around it catches everything.
    pub fn note_throw(&self) {
        for frame in self.frames() {
            match (frame.marker, &frame.routine) {
                (Marker::CatchAll, _) => return,
                (Marker::Routine, Some(routine)) if routine.kind != RoutineKind::Branches => {
                    return routine.can_throw.set(true);
                }
                _ => {}
            }
        }
    }
}
