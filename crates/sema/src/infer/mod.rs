//! Type inference for one expression.
//!
//! Walking an expression makes a [`Node`] for each part, and constraints between their types. Most constraints are
//! solved as they are made. When none can advance, [`decide`] takes the best-informed open question, tries its
//! answers in Swift's order of preference, and keeps the first that leads to a solution. Nothing compares whole
//! solutions, so a valid expression takes time near linear in its size.
//!
//! Literals, closures and leading dots have *flexible* types: they take on the type of wherever they are put.

mod arguments;
mod backjump;
mod constraint;
mod convert;
mod decide;
mod explain;
mod footing;
mod literal;
mod operator;
mod overload;
mod passing;
mod ranking;
mod unknowns;

use std::{
    collections::{BTreeSet, VecDeque},
    rc::Rc,
};

pub(crate) use arguments::{ArgSource, Argument, match_arguments};
pub(crate) use constraint::*;
use cranelift_entity::EntityRef;
use footing::Footing;
pub(crate) use literal::LiteralKind;
pub(crate) use operator::{Fixity, OperatorKey};
pub(crate) use overload::{Candidate, Choice, Picked, Source, Use, UseForm, can_open};
use tcc_diagnostics::{Diagnostic, Span};
use unknowns::Variable;

use crate::{
    LocalId, Program, Subst, Ty, TyKind, TypeVar,
    check::ClosureMemo,
    declare::{ContextId, Requirement, hole},
    typed::Expr,
};

/// An expression whose type may have unknowns, and how to make its typed form once they are solved.
#[derive(Clone)]
pub(crate) struct Node {
    pub ty: Ty,
    pub span: Span,
    pub form: Form,
    pub build: Rc<dyn Fn(&mut Solver<'_>) -> Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Other,
    Literal(LiteralKind),
    /// Arithmetic on number literals alone, all of one type.
    Arithmetic(LiteralKind),
    /// `&place`
    InOut,
}

impl Node {
    pub fn new(ty: Ty, span: Span, build: impl Fn(&mut Solver<'_>) -> Expr + 'static) -> Self {
        Self { ty, span, form: Form::Other, build: Rc::new(build) }
    }

    /// For an expression that is already checked.
    pub fn ready(expr: Expr) -> Self {
        Self::new(expr.ty, expr.span, move |_| expr.clone())
    }

    pub fn with_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub fn literal_kind(&self) -> Option<LiteralKind> {
        if let Form::Literal(kind) | Form::Arithmetic(kind) = self.form { Some(kind) } else { None }
    }
}

enum Undo {
    Bind(TypeVar),
    Stiffen(TypeVar),
    AllowAny(TypeVar),
    Watch(TypeVar, usize),
    Prune(TypeVar, Vec<ConstraintId>),
    Finish(ConstraintId),
    Postpone(ConstraintId),
}

/// A state to go back to.
#[derive(Clone, Copy)]
struct Mark {
    trail: usize,
    variables: usize,
    constraints: usize,
    open_locals: usize,
    cost: u64,
    progress: u32,
    is_far_fetched: bool,
}

/// What makes one way of typing an expression worse than another, worst first, as in Swift.
pub(crate) mod cost {
    pub const DISFAVORED: u64 = 1 << 56;
    pub const FUNCTION_CONVERSION: u64 = 1 << 48;
    /// A literal whose default type does not meet a generic parameter's requirements.
    pub const UNLIKELY_LITERAL: u64 = 1 << 44;
    pub const NON_DEFAULT_LITERAL: u64 = 1 << 36;
    pub const NON_DEFAULT_LITERALS: u64 = UNLIKELY_LITERAL - NON_DEFAULT_LITERAL;
    pub const COLLECTION_UPCAST: u64 = 1 << 28;
    pub const TO_OPTIONAL: u64 = 1 << 18;
    pub const TO_OPTIONALS: u64 = COLLECTION_UPCAST - TO_OPTIONAL;
    pub const TO_ANY: u64 = 1 << 8;
    pub const SLIGHT: u64 = 1;
}

/// Values that have nothing in common become `Any` only once every other way has failed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Widening {
    NotNeeded,
    Withheld,
    Allowed,
}

pub(crate) struct Solver<'p> {
    pub p: &'p mut Program,
    pub context: ContextId,
    variables: Vec<Variable>,
    constraints: Vec<Constraint>,
    pending: BTreeSet<ConstraintId>,
    awake: VecDeque<ConstraintId>,
    trail: Vec<Undo>,
    /// The parameters and captures of the closures that are being solved with this expression.
    pub open_locals: Vec<(LocalId, Ty)>,
    pub closure_memo: ClosureMemo,
    cost: u64,
    /// How many names and closures have been settled.
    progress: u32,
    /// A candidate is being tried: only cheap constraints advance, and failure needs no words.
    in_trial: bool,
    is_propagating: bool,
    /// The constraint being worked on.
    current: Option<ConstraintId>,
    /// The question whose answers have all just failed.
    culprit: Option<ConstraintId>,
    has_failed: bool,
    /// A poor overload is being tried, and why it fails would be no help to anyone.
    is_far_fetched: bool,
    /// No other choice could help.
    is_hopeless: bool,
    /// Roughly, how many guesses have been made.
    effort: usize,
    /// The least sure that the best of all questions has been.
    standard: Footing,
    widening: Widening,
    /// Why the attempt that got furthest failed.
    complaint: Option<(u32, Vec<Diagnostic>)>,
    /// Counts the throwing calls built, so that an autoclosure can tell whether it has any.
    pub throwing_calls: u32,
    /// The left of an assignment is being walked, where `_` may appear.
    pub is_in_assignee: bool,
}

impl<'p> Solver<'p> {
    pub fn new(p: &'p mut Program, context: ContextId) -> Self {
        Self {
            p,
            context,
            variables: Vec::new(),
            constraints: Vec::new(),
            pending: BTreeSet::new(),
            awake: VecDeque::new(),
            trail: Vec::new(),
            open_locals: Vec::new(),
            closure_memo: ClosureMemo::default(),
            cost: 0,
            progress: 0,
            in_trial: false,
            is_propagating: false,
            current: None,
            culprit: None,
            has_failed: false,
            is_far_fetched: false,
            is_hopeless: false,
            effort: 0,
            standard: Footing::Informed,
            widening: Widening::NotNeeded,
            complaint: None,
            throwing_calls: 0,
            is_in_assignee: false,
        }
    }

    /// Solves all constraints and builds the node, or reports why not.
    pub fn finish(mut self, node: &Node) -> Option<Expr> {
        if self.search_then_widen() {
            if self.variables.iter().all(|variable| variable.binding.is_some()) {
                self.settle_locals();
                return Some(self.build(node));
            }
            let error = self.explain_ambiguity(node.span);
            self.complaint = Some((0, vec![error]));
        }
        let mut complaints = self.complaint.take().map(|complaint| complaint.1).unwrap_or_default();
        if complaints.is_empty() && !self.p.has_errors() {
            complaints.push(Diagnostic::error(node.span, "cannot work out the type of this expression"));
        }
        self.p.report_any(complaints);
        None
    }

    fn search_then_widen(&mut self) -> bool {
        self.propagate();
        let mark = self.mark();
        if self.search(ConstraintId::FIRST) {
            return true;
        }
        if self.widening != Widening::Withheld || self.is_hopeless {
            return false;
        }
        self.rewind(mark);
        (self.widening, self.standard, self.effort, self.current) = (Widening::Allowed, Footing::Informed, 0, None);
        self.search(ConstraintId::FIRST)
    }

    pub fn settle_locals(&mut self) {
        for at in 0..self.open_locals.len() {
            let (local, ty) = self.open_locals[at];
            self.p.locals[local].ty = self.resolve(ty);
        }
    }

    pub fn build(&mut self, node: &Node) -> Expr {
        (node.build.clone())(self)
    }

    /// `Any`, if the unknown may be that and the solver has come to it.
    pub fn heterogeneous(&mut self, ty: Ty) -> Option<Ty> {
        let var = self.unknown(ty).filter(|var| self.variables[var.index()].allows_any)?;
        if self.widening == Widening::Allowed || self.survey(var).has_mixed_literals {
            return Some(Ty::any());
        }
        self.widening = Widening::Withheld;
        None
    }

    /// Gives each hole an unknown of its own, under the requirements of the type that holds it.
    pub fn open_holes(&mut self, ty: Ty, span: Span) -> Ty {
        if ty.has_error() {
            self.give_up();
        }
        if ty == hole() {
            return self.fresh();
        }
        if !ty.mentions(&mut |part| part == hole()) {
            return ty;
        }
        let opened = ty.map_children(|child| self.open_holes(child, span));
        if let Some((id, _)) = opened.as_nominal() {
            let (subst, site) = (self.p.type_subst(opened), Site::new(span, Purpose::Other));
            for requirement in self.p.own_requirements(self.p.nominals[id].context).iter() {
                self.require(requirement, &subst, false, &site);
            }
        }
        self.lift(opened, &Site::new(span, Purpose::Other))
    }

    /// Substitutes, with an unknown for each associated type of an unknown.
    pub fn instantiate(&mut self, ty: Ty, subst: &Subst, site: &Rc<Site>) -> Ty {
        let applied = self.p.apply(ty, subst);
        self.lift(applied, site)
    }

    fn lift(&mut self, ty: Ty, site: &Rc<Site>) -> Ty {
        match *ty.kind() {
            _ if !ty.is_abstract() => ty,
            _ if !ty.has_vars() => self.p.normalize(ty, self.context),
            TyKind::Member(base, name) => {
                let (base, result) = (self.lift(base, site), self.fresh());
                self.add(Kind::Associated { base, name, result }, site);
                result
            }
            _ => ty.map_children(|child| self.lift(child, site)),
        }
    }

    pub fn require(&mut self, requirement: &Requirement, subst: &Subst, may_open: bool, site: &Rc<Site>) {
        match requirement.map(|ty| self.instantiate(ty, subst, site)) {
            Requirement::Conforms(ty, protocol) => {
                self.add(Kind::Conforms { ty, protocol, may_open }, site);
            }
            Requirement::Subclass(ty, class) => {
                self.add(Kind::Subclass { ty, class }, site);
            }
            Requirement::Same(left, right) => self.equate(left, right, site),
        }
    }

    fn mark(&self) -> Mark {
        Mark {
            trail: self.trail.len(),
            variables: self.variables.len(),
            constraints: self.constraints.len(),
            open_locals: self.open_locals.len(),
            cost: self.cost,
            progress: self.progress,
            is_far_fetched: self.is_far_fetched,
        }
    }

    fn rewind(&mut self, mark: Mark) {
        for undo in self.trail.drain(mark.trail..).rev() {
            match undo {
                Undo::Bind(var) => self.variables[var.index()].binding = None,
                Undo::Stiffen(var) => self.variables[var.index()].is_flexible = true,
                Undo::AllowAny(var) => self.variables[var.index()].allows_any = false,
                Undo::Prune(var, watchers) => self.variables[var.index()].watchers = watchers,
                Undo::Watch(var, count) => self.variables[var.index()].watchers.truncate(count),
                Undo::Finish(id) => {
                    self.constraints[id.index()].is_done = false;
                    self.pending.insert(id);
                }
                Undo::Postpone(id) => self.constraints[id.index()].is_postponed = false,
            }
        }
        self.pending.split_off(&ConstraintId::new(mark.constraints));
        self.variables.truncate(mark.variables);
        self.constraints.truncate(mark.constraints);
        self.open_locals.truncate(mark.open_locals);
        self.awake.clear();
        self.is_far_fetched = mark.is_far_fetched;
        (self.cost, self.progress, self.has_failed) = (mark.cost, mark.progress, false);
    }

    /// Does something, looks at what came of it if it did not fail, and undoes it.
    fn trial<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> Option<(u64, T)> {
        let mark = self.mark();
        let (was_in_trial, awake) = (std::mem::replace(&mut self.in_trial, true), std::mem::take(&mut self.awake));
        let was_propagating = std::mem::take(&mut self.is_propagating);
        let result = attempt(self);
        self.propagate();
        let outcome = (!self.has_failed).then(|| (self.cost - mark.cost, result));
        self.rewind(mark);
        (self.in_trial, self.awake, self.is_propagating) = (was_in_trial, awake, was_propagating);
        outcome
    }

    pub fn charge(&mut self, cost: u64) {
        self.cost = self.cost.saturating_add(cost);
    }

    pub fn fail(&mut self, explain: impl FnOnce(&mut Self) -> Diagnostic) {
        self.fail_with(|this| vec![explain(this)]);
    }

    pub fn fail_with(&mut self, explain: impl FnOnce(&mut Self) -> Vec<Diagnostic>) {
        let is_furthest =
            self.complaint.as_ref().is_none_or(|complaint| self.progress > complaint.0 && !self.is_far_fetched);
        if !self.has_failed && !self.in_trial && is_furthest {
            self.complaint = Some((self.progress, explain(self)));
        }
        self.has_failed = true;
    }

    /// Fails for a reason that no other choice of types could mend.
    pub fn reject(&mut self, error: Diagnostic) {
        let span = error.span;
        if self.is_hopeless {
            self.complaint.get_or_insert_default().1.push(error);
        } else if !self.has_failed
            || self.complaint.as_ref().is_none_or(|complaint| complaint.1.iter().all(|other| other.span != span))
        {
            self.complaint = Some((u32::MAX, vec![error]));
        }
        (self.has_failed, self.is_hopeless) = (true, true);
    }

    /// Fails because of a mistake that has already been reported.
    pub fn give_up(&mut self) {
        if !self.is_hopeless {
            self.complaint = Some((u32::MAX, Vec::new()));
        }
        (self.has_failed, self.is_hopeless) = (true, true);
    }

    /// A node in place of one that cannot be made.
    pub fn rejected(&mut self, error: Diagnostic) -> Node {
        let span = error.span;
        self.reject(error);
        Node::ready(Expr::error(span))
    }
}
