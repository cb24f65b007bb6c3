//! Unknown types: what they are bound to, and which constraints wake when that changes.

use super::*;

/// With more watchers than this, an unknown drops those that are done, and keeps one of each kind of literal.
const CROWD: usize = 32;

pub(super) struct Variable {
    pub binding: Option<Ty>,
    pub is_flexible: bool,
    /// It is the element of a collection literal, or goes into an `Any`, so it may be `Any` if nothing else will do.
    pub allows_any: bool,
    pub watchers: Vec<ConstraintId>,
}

impl Solver<'_> {
    fn add_variable(&mut self, is_flexible: bool) -> Ty {
        self.variables.push(Variable { binding: None, is_flexible, allows_any: false, watchers: Vec::new() });
        Ty::new(TyKind::Var(TypeVar::new(self.variables.len() - 1)))
    }

    pub fn fresh(&mut self) -> Ty {
        self.add_variable(false)
    }

    pub fn flexible(&mut self) -> Ty {
        self.add_variable(true)
    }

    pub fn allow_any(&mut self, ty: Ty) {
        if let Some(var) = self.unknown(ty)
            && !std::mem::replace(&mut self.variables[var.index()].allows_any, true)
        {
            self.trail.push(Undo::AllowAny(var));
        }
    }

    /// Follows bindings until the outermost shape is known or there are none. A hole has none.
    pub fn head(&self, mut ty: Ty) -> Ty {
        while let TyKind::Var(var) = ty.kind()
            && let Some(bound) = self.variables.get(var.index()).and_then(|it| it.binding)
        {
            ty = bound;
        }
        ty
    }

    pub fn unknown(&self, ty: Ty) -> Option<TypeVar> {
        if let TyKind::Var(var) = *self.head(ty).kind() {
            Some(var).filter(|var| var.index() < self.variables.len())
        } else {
            None
        }
    }

    /// The outermost shape, if it is known.
    pub fn known(&self, ty: Ty) -> Option<Ty> {
        Some(self.head(ty)).filter(|ty| !matches!(ty.kind(), TyKind::Var(_)))
    }

    pub fn resolve(&self, ty: Ty) -> Ty {
        let ty = self.head(ty);
        if ty.has_vars() { ty.map_children(|child| self.resolve(child)) } else { ty }
    }

    /// The type with a hole for each unknown, to hand to another solver.
    pub fn with_holes(&self, ty: Ty) -> Ty {
        match self.known(ty) {
            Some(ty) if ty.has_vars() => ty.map_children(|child| self.with_holes(child)),
            known => known.unwrap_or_else(hole),
        }
    }

    pub fn equate(&mut self, left: Ty, right: Ty, site: &Rc<Site>) {
        if !self.has_failed && !self.unify(left, right) {
            self.fail(|this| this.explain_mismatch(left, right, site));
        }
        self.propagate();
    }

    pub fn unify(&mut self, left: Ty, right: Ty) -> bool {
        let (left, right) = (self.head(left), self.head(right));
        match (left.kind(), right.kind()) {
            _ if left == right => true,
            (&TyKind::Var(a), &TyKind::Var(b)) => {
                self.merge(a, b);
                true
            }
            (&TyKind::Var(var), _) => self.bind(var, right),
            (_, &TyKind::Var(var)) => self.bind(var, left),
            (TyKind::Nominal(a, left), TyKind::Nominal(b, right)) => {
                a == b && self.unify_all(left.iter().copied(), right.iter().copied())
            }
            (TyKind::Opaque(a, left), TyKind::Opaque(b, right)) => {
                a == b && self.unify_all(left.iter().copied(), right.iter().copied())
            }
            (TyKind::Metatype(a), TyKind::Metatype(b)) => self.unify(*a, *b),
            (TyKind::Tuple(a), TyKind::Tuple(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && self.unify(a.1, b.1))
            }
            (TyKind::Function(a), TyKind::Function(b)) => {
                a.params.len() == b.params.len()
                    && a.throws == b.throws
                    && a.params.iter().zip(&b.params).all(|(a, b)| a.is_inout == b.is_inout && self.unify(a.ty, b.ty))
                    && self.unify(a.result, b.result)
            }
            (TyKind::Existential(a), TyKind::Existential(b)) => {
                a.protocols == b.protocols
                    && a.members.len() == b.members.len()
                    && a.superclass.is_some() == b.superclass.is_some()
                    && self.unify_all(
                        a.members.iter().map(|m| m.1).chain(a.superclass),
                        b.members.iter().map(|m| m.1).chain(b.superclass),
                    )
            }
            _ => false,
        }
    }

    fn unify_all(&mut self, left: impl Iterator<Item = Ty>, right: impl Iterator<Item = Ty>) -> bool {
        left.zip(right).all(|(left, right)| self.unify(left, right))
    }

    fn bind(&mut self, var: TypeVar, ty: Ty) -> bool {
        let whole = self.resolve(ty);
        let span = self.current.and_then(|id| self.constraints.get(id.index())).map_or(Span::NONE, |it| it.site.span);
        if let Some(error) = whole.size_error(span) {
            self.reject(error);
            return false;
        }
        if whole.has_vars() && whole.mentions(&mut |part| *part.kind() == TyKind::Var(var)) {
            return false;
        }
        self.set_binding(var, ty);
        true
    }

    fn set_binding(&mut self, var: TypeVar, ty: Ty) {
        let variable = &mut self.variables[var.index()];
        variable.binding = Some(ty);
        self.awake.extend(&variable.watchers);
        self.trail.push(Undo::Bind(var));
    }

    /// Only the constraints on the less watched unknown look again, so merging many into one stays linear.
    fn merge(&mut self, a: TypeVar, b: TypeVar) {
        let watchers = |var: TypeVar| self.variables[var.index()].watchers.len();
        let (gone, kept) = if watchers(a) <= watchers(b) { (a, b) } else { (b, a) };
        if self.variables[kept.index()].is_flexible && !self.variables[gone.index()].is_flexible {
            self.variables[kept.index()].is_flexible = false;
            self.trail.push(Undo::Stiffen(kept));
        }
        if self.variables[gone.index()].allows_any {
            self.allow_any(Ty::new(TyKind::Var(kept)));
        }
        for id in self.variables[gone.index()].watchers.clone() {
            if self.repeats_literal(id, kept) {
                self.complete(id);
            } else if !self.constraints[id.index()].is_done {
                self.watch_variable(kept, id);
            }
        }
        self.set_binding(gone, Ty::new(TyKind::Var(kept)));
    }

    /// Whether this asks a much watched unknown to be a literal of a kind that it must be already.
    fn repeats_literal(&self, id: ConstraintId, var: TypeVar) -> bool {
        let kind = |id: &ConstraintId| match self.constraints[id.index()] {
            Constraint { kind: Kind::Literal { kind, .. }, is_done: false, .. } => Some(kind),
            _ => None,
        };
        let watchers = &self.variables[var.index()].watchers;
        watchers.len() > CROWD
            && kind(&id).is_some()
            && watchers.iter().take(CROWD).any(|other| *other != id && kind(other) == kind(&id))
    }

    fn watch_variable(&mut self, var: TypeVar, id: ConstraintId) {
        let watchers = &mut self.variables[var.index()].watchers;
        if watchers.len() > CROWD && watchers.len().is_power_of_two() {
            self.trail.push(Undo::Prune(var, watchers.clone()));
            watchers.retain(|id| !self.constraints[id.index()].is_done);
        }
        if !watchers.iter().rev().take(8).any(|&other| other == id) {
            self.trail.push(Undo::Watch(var, watchers.len()));
            watchers.push(id);
        }
    }

    /// Wakes the constraint when any unknown within the type is bound.
    pub(super) fn watch(&mut self, ty: Ty, id: ConstraintId) {
        let ty = self.head(ty);
        match ty.kind() {
            TyKind::Var(var) => self.watch_variable(*var, id),
            _ if ty.has_vars() => ty.for_each_child(|child| self.watch(child, id)),
            _ => {}
        }
    }
}
