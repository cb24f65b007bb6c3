//! The kinds of constraint, and the loop that advances them.

use std::rc::Rc;

use cranelift_entity::{EntityRef, entity_impl};
use tcc_diagnostics::{Diagnostic, Span, Symbol};

use super::{Choice, LiteralKind, Node, Solver, Undo, Use};
use crate::{
    DeclId, NominalId, ParamTy, Subst, Ty,
    check::{ClosureShape, ClosureSite, KeyPathSite, OpenedClosure},
    declare::{Requirement, is_archetype},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConstraintId(u32);
entity_impl!(ConstraintId, "constraint");

impl ConstraintId {
    pub(super) const FIRST: Self = Self(0);
}

#[derive(Clone)]
pub(crate) enum Kind {
    Convert {
        from: Ty,
        to: Ty,
    },
    /// With `may_open`, an existential passes for the type of its value.
    Conforms {
        ty: Ty,
        protocol: NominalId,
        may_open: bool,
    },
    Subclass {
        ty: Ty,
        class: Ty,
    },
    Associated {
        base: Ty,
        name: Symbol,
        result: Ty,
    },
    Literal {
        ty: Ty,
        kind: LiteralKind,
    },
    /// An array literal or, with a key, a dictionary literal.
    Collection {
        ty: Ty,
        key: Option<Ty>,
        element: Ty,
    },
    /// `optional!`, `optional?`
    Unwrap {
        optional: Ty,
        wrapped: Ty,
    },
    /// `result` is `inner` if that is optional, and an optional of it if not.
    Flatten {
        inner: Ty,
        result: Ty,
    },
    /// A `T!`, whose `result` is the optional if that will do and its payload if not.
    MaybeUnwrap {
        optional: Ty,
        result: Ty,
    },
    /// An argument for a pointer parameter, which may turn out to be an array or a string.
    PointerArgument(Node, Ty),
    /// The element of an empty collection literal, which has this type if nothing says otherwise.
    Fallback {
        ty: Ty,
        fallback: Ty,
    },
    /// What a chain that starts with a dot gives must suit the type that the dot looked in.
    DotResult {
        from: Ty,
        context: Ty,
    },
    /// A key path, which is a class or the function `getter`.
    KeyPath {
        ty: Ty,
        getter: Ty,
        natural: Option<Ty>,
        path: Rc<KeyPathSite>,
    },
    Use(Rc<Use>),
    /// Matches a closure's parameters with the function type that is wanted.
    ClosureShape(Rc<ClosureSite>),
    /// Checks a closure's body; `shape` is the constraint above, which an `if` expression lacks.
    ClosureBody {
        site: Rc<ClosureSite>,
        shape: Option<ConstraintId>,
    },
}

#[derive(Clone)]
pub(crate) enum Outcome {
    None,
    Choice(Rc<Choice>),
    Shape(Rc<ClosureShape>),
    Closure(Rc<OpenedClosure>),
}

pub(super) struct Constraint {
    pub kind: Kind,
    pub site: Rc<Site>,
    /// The constraint whose solving made this one.
    pub parent: Option<ConstraintId>,
    pub is_done: bool,
    pub is_postponed: bool,
    /// Stale unless the constraint is done.
    pub outcome: Outcome,
}

/// Why a constraint exists, for the message if it fails.
pub(crate) struct Site {
    pub span: Span,
    pub purpose: Purpose,
    /// The whole conversion that it is a part of.
    pub conversion: Option<(Ty, Ty)>,
}

impl Site {
    pub fn new(span: Span, purpose: Purpose) -> Rc<Self> {
        Rc::new(Self { span, purpose, conversion: None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Other,
    Argument,
    Return,
    ClosureResult,
    Assignment,
    Initialization,
    Condition,
    Element,
    Branch,
    Coercion,
    Throw,
    Iteration,
    DefaultValue,
    /// What a declaration requires of its generic arguments.
    RequiredBy(DeclId),
}

pub(super) enum Step {
    Solved,
    Waiting,
    Failed,
}

impl From<bool> for Step {
    fn from(is_solved: bool) -> Self {
        if is_solved { Self::Solved } else { Self::Failed }
    }
}

impl Solver<'_> {
    pub fn add(&mut self, kind: Kind, site: &Rc<Site>) -> ConstraintId {
        let id = ConstraintId::new(self.constraints.len());
        self.constraints.push(Constraint {
            kind,
            site: site.clone(),
            parent: self.current,
            is_done: false,
            is_postponed: false,
            outcome: Outcome::None,
        });
        self.advance(id);
        if !self.constraints[id.index()].is_done {
            self.pending.insert(id);
        }
        self.propagate();
        id
    }

    pub fn convert(&mut self, from: Ty, to: Ty, span: Span, purpose: Purpose) {
        if from != to {
            self.add(Kind::Convert { from, to }, &Rc::new(Site { span, purpose, conversion: Some((from, to)) }));
        }
    }

    pub fn outcome(&self, id: ConstraintId) -> &Outcome {
        let constraint = &self.constraints[id.index()];
        if constraint.is_done { &constraint.outcome } else { &Outcome::None }
    }

    /// The closure literal, if any, whose type this unknown is.
    pub fn closure_of_type(&self, ty: Ty) -> Option<Rc<ClosureSite>> {
        self.variables[self.unknown(ty)?.index()].watchers.iter().find_map(|id| {
            match &self.constraints[id.index()].kind {
                Kind::ClosureShape(closure) => Some(closure.clone()),
                _ => None,
            }
        })
    }

    pub fn usage(&self, id: ConstraintId) -> Rc<Use> {
        let Kind::Use(usage) = &self.constraints[id.index()].kind else { unreachable!("asked only of uses") };
        usage.clone()
    }

    pub fn set_outcome(&mut self, id: ConstraintId, outcome: Outcome) {
        self.constraints[id.index()].outcome = outcome;
    }

    pub fn complete(&mut self, id: ConstraintId) {
        let constraint = &mut self.constraints[id.index()];
        if !constraint.is_done {
            constraint.is_done = true;
            self.progress += u32::from(matches!(constraint.kind, Kind::Use(_) | Kind::ClosureBody { .. }));
            self.pending.remove(&id);
            self.trail.push(Undo::Finish(id));
        }
    }

    pub(super) fn propagate(&mut self) {
        while !self.is_propagating
            && let Some(id) = self.awake.pop_front()
        {
            self.advance(id);
        }
    }

    fn advance(&mut self, id: ConstraintId) {
        let constraint = &self.constraints[id.index()];
        if constraint.is_done || self.has_failed {
            return;
        }
        let (kind, site) = (constraint.kind.clone(), constraint.site.clone());
        // What a step wakes waits until the step is over, or the constraint could be solved twice.
        let (was_propagating, outer) = (std::mem::replace(&mut self.is_propagating, true), self.current.replace(id));
        match self.step(id, &kind, &site) {
            Step::Solved => self.complete(id),
            Step::Waiting => self.watch_constraint(id, &kind),
            Step::Failed => self.fail(|this| this.explain(&kind, &site)),
        }
        (self.is_propagating, self.current) = (was_propagating, outer);
    }

    fn step(&mut self, id: ConstraintId, kind: &Kind, site: &Rc<Site>) -> Step {
        let subject = match kind {
            Kind::Convert { from, to } => return self.step_convert(*from, *to, site),
            Kind::Use(_) if self.in_trial => return Step::Waiting,
            Kind::Use(usage) => return self.step_use(id, usage),
            Kind::ClosureBody { .. } => return Step::Waiting,
            Kind::ClosureShape(closure) => closure.ty,
            Kind::PointerArgument(arg, _) => arg.ty,
            Kind::Conforms { ty, .. }
            | Kind::Subclass { ty, .. }
            | Kind::Literal { ty, .. }
            | Kind::Collection { ty, .. }
            | Kind::DotResult { context: ty, .. }
            | Kind::Fallback { ty, .. }
            | Kind::KeyPath { ty, .. }
            | Kind::Associated { base: ty, .. }
            | Kind::Unwrap { optional: ty, .. }
            | Kind::Flatten { inner: ty, .. }
            | Kind::MaybeUnwrap { result: ty, .. } => *ty,
        };
        let Some(subject) = self.known(subject) else { return Step::Waiting };
        match *kind {
            Kind::Conforms { protocol, may_open, .. } => self.conform(subject, protocol, may_open, site).into(),
            Kind::Subclass { class, .. } => self.inherit(subject, class, site).into(),
            Kind::Associated { .. } if is_archetype(subject) && self.resolve(subject).has_vars() => Step::Waiting,
            Kind::Associated { name, result, .. } => {
                let member = self.p.project(self.resolve(subject), name);
                let member = self.lift(member, site);
                if member.has_error() {
                    return Step::Failed;
                }
                self.equate(member, result, site);
                Step::Solved
            }
            Kind::Literal { kind, .. } => self.fit_literal(subject, kind, site).into(),
            Kind::Collection { key, element, .. } => self.fit_collection(subject, key, element, site).into(),
            Kind::Unwrap { wrapped, .. } => {
                let Some(payload) = self.p.wrapped(subject) else { return Step::Failed };
                self.equate(payload, wrapped, site);
                Step::Solved
            }
            Kind::Flatten { result, .. } => {
                let flat = if self.p.wrapped(subject).is_some() { subject } else { self.p.optional(subject) };
                self.equate(flat, result, site);
                Step::Solved
            }
            Kind::MaybeUnwrap { optional, .. } => {
                let payload = self.p.wrapped(optional).unwrap_or(optional);
                self.equate(if self.p.wrapped(subject).is_some() { optional } else { payload }, subject, site);
                Step::Solved
            }
            Kind::PointerArgument(ref arg, pointer) => {
                self.pass_argument(arg, ParamTy::plain(pointer), false);
                Step::Solved
            }
            Kind::DotResult { from, .. } => {
                self.convert(from, subject, site.span, Purpose::Other);
                Step::Solved
            }
            Kind::KeyPath { getter, natural, ref path, .. } => {
                self.fit_key_path(subject, getter, natural, path, site).into()
            }
            Kind::ClosureShape(ref closure) => self.fit_closure(id, closure, subject).into(),
            _ => Step::Solved,
        }
    }

    fn watch_constraint(&mut self, id: ConstraintId, kind: &Kind) {
        let mut types = smallvec::SmallVec::<[Ty; 4]>::new();
        match *kind {
            Kind::Convert { from, to } => types.extend([from, to].into_iter().filter(|&ty| self.unknown(ty).is_some())),
            Kind::Conforms { ty, .. } | Kind::Subclass { ty, .. } | Kind::Literal { ty, .. } => types.push(ty),
            Kind::MaybeUnwrap { result: ty, .. } | Kind::Fallback { ty, .. } | Kind::DotResult { context: ty, .. } => {
                types.push(ty)
            }
            Kind::Associated { base: a, result: b, .. }
            | Kind::Unwrap { optional: a, wrapped: b }
            | Kind::Flatten { inner: a, result: b }
            | Kind::KeyPath { ty: a, getter: b, .. } => types.extend([a, b]),
            Kind::Collection { ty, key, element } => types.extend([ty, element].into_iter().chain(key)),
            Kind::Use(ref usage) => {
                types.extend(usage.inputs().filter(|&ty| self.unknown(ty).is_some()).chain([usage.result]))
            }
            Kind::ClosureShape(ref closure) => types.push(closure.ty),
            Kind::PointerArgument(ref arg, _) => types.push(arg.ty),
            Kind::ClosureBody { ref site, .. } => types.push(site.result),
        }
        types.into_iter().for_each(|ty| self.watch(ty, id));
    }

    pub(super) fn conform(&mut self, ty: Ty, protocol: NominalId, may_open: bool, site: &Rc<Site>) -> bool {
        let ty = self.resolve(ty);
        if may_open && ty.as_existential().is_some() && self.p.is_bounded_by(ty, protocol, self.context) {
            return true;
        }
        if !ty.has_vars() {
            return self.p.conforms_in(ty, protocol, self.context);
        }
        let Some(conditions) = self.p.conditions(ty, protocol, self.context) else { return false };
        conditions.iter().for_each(|condition: &Requirement| self.require(condition, &Subst::default(), false, site));
        true
    }

    /// Whether `ty` is the class or below it.
    pub(super) fn inherit(&mut self, ty: Ty, class: Ty, site: &Rc<Site>) -> bool {
        let Some((id, _)) = self.head(class).as_nominal() else { return false };
        let ancestor = self.p.nominal_bound(ty, self.context).and_then(|ty| self.p.ancestor(ty, id));
        ancestor.map(|ancestor| self.lift(ancestor, site)).is_some_and(|ancestor| self.unify(ancestor, class))
    }

    pub fn fail_at(&mut self, span: Span, message: impl FnOnce(&mut Self) -> String) {
        self.fail(|this| Diagnostic::error(span, message(this)));
    }
}
