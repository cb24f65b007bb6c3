//! Orders overloads: by the conversions that each needs, then by which is the more specific.

use std::cmp::Ordering;

use super::{arguments::positions, *};
use crate::{DeclId, DeclKind, DeclRef, declare::ContextKind};

pub(super) struct Ranked {
    pub candidate: Candidate,
    pub cost: u64,
    /// With holes for what is still unknown.
    pub result: Ty,
    /// An operator whose operands are of one type.
    pub is_homogeneous: bool,
}

impl Solver<'_> {
    /// The candidates that can work with what is known, best first.
    pub(super) fn rank(&mut self, usage: &Use, candidates: Vec<Candidate>) -> Vec<Ranked> {
        let mut viable: Vec<Ranked> =
            candidates.into_iter().filter_map(|candidate| self.try_candidate(usage, candidate)).collect();
        viable.sort_by_key(|ranked| ranked.cost);
        // Specificity is only a partial order, so this is a selection sort. Later places are seldom tried.
        for start in 0..viable.len().min(3) {
            let mut best = start;
            for next in start + 1..viable.len() {
                if viable[next].cost == viable[start].cost
                    && self.compare_candidates(&viable[next].candidate, &viable[best].candidate).is_lt()
                {
                    best = next;
                }
            }
            viable[start..=best].rotate_right(1);
        }
        viable
    }

    fn try_candidate(&mut self, usage: &Use, candidate: Candidate) -> Option<Ranked> {
        let (cost, (result, is_homogeneous)) = self.trial(|this| {
            let first_new = this.variables.len();
            let choice = this.apply_candidate(usage, &candidate);
            this.settle_from(first_new);
            usage.inputs().for_each(|ty| this.charge_for_defaults(ty, first_new));
            let is_homogeneous = usage.is_operator()
                && matches!(&choice.picked, Picked::Decl { params, .. } if params.len() == 2 && this.resolve(params[0].ty) == this.resolve(params[1].ty));
            (this.with_holes(usage.result), is_homogeneous)
        })?;
        // Beside a value, a literal of that value's type is as good as a default one.
        let has_value = self.operands(usage).into_iter().any(|ty| self.known(ty).is_some());
        let cost = if is_homogeneous && has_value { cost & !cost::NON_DEFAULT_LITERALS } else { cost };
        Some(Ranked { candidate, cost, result, is_homogeneous })
    }

    /// Binds the unknowns made since `first` to the types of the values that flow into them.
    fn settle_from(&mut self, first: usize) {
        let mut at = first;
        while at < self.variables.len() && !self.has_failed {
            let ty = Ty::new(TyKind::Var(TypeVar::new(at)));
            at += 1;
            let Some(survey) = self.unknown(ty).map(|var| self.survey(var)) else { continue };
            if survey.lower.is_empty() || survey.has_unknown_source {
                continue;
            }
            let options = self
                .supertypes(&survey.lower)
                .into_iter()
                .chain(survey.upper.iter().copied())
                .chain(self.heterogeneous(ty));
            let works = options.collect::<Vec<_>>().into_iter().any(|option| {
                let mark = self.mark();
                self.assume(ty, option);
                let works = !self.has_failed;
                if !works {
                    self.rewind(mark);
                }
                works
            });
            self.has_failed = !works;
        }
    }

    /// A literal that meets a generic parameter costs nothing if its default type would do.
    fn charge_for_defaults(&mut self, ty: Ty, first_new: usize) {
        let Some(var) = self.unknown(ty) else {
            let ty = self.head(ty);
            if ty.has_vars() {
                ty.for_each_child(|child| self.charge_for_defaults(child, first_new));
            }
            return;
        };
        if self.closure_of_type(ty).is_some() {
            let void = Ty::function(Vec::new(), false, Ty::void());
            self.has_failed |= self.survey(var).protocols.into_iter().any(|protocol| !self.p.conforms(void, protocol));
        } else if let Some(default) = self.default_of(var).filter(|_| !self.has_failed) {
            let outcome = self.trial(|this| {
                this.assume(ty, default);
                this.settle_from(first_new);
            });
            self.charge(outcome.map_or(cost::UNLIKELY_LITERAL, |(cost, ())| cost));
        }
    }

    /// Whether two of the user's overloads are as good as each other, with nothing left to learn that could part them.
    pub(super) fn is_toss_up(&mut self, usage: &Use, best: &Ranked, rival: &Ranked) -> bool {
        let is_unconstrained = self.unknown(usage.result).is_some_and(|var| {
            self.variables[var.index()].watchers.iter().filter(|id| !self.constraints[id.index()].is_done).count() == 1
        });
        best.cost == rival.cost
            && best.candidate.decl != rival.candidate.decl
            && [best, rival].iter().all(|ranked| {
                self.p.decl(ranked.candidate.decl).span.is_user() && !self.p.decl(ranked.candidate.decl).is_requirement
            })
            && usage
                .arguments()
                .iter()
                .all(|arg| arg.node.literal_kind().is_some() || !self.resolve(arg.node.ty).has_vars())
            && usage.base().is_none_or(|base| !self.resolve(base).has_vars())
            && (usage.args.is_some() && best.result == rival.result && !best.result.has_vars() || is_unconstrained)
            && self.compare_candidates(&best.candidate, &rival.candidate).is_eq()
    }

    fn compare_candidates(&mut self, a: &Candidate, b: &Candidate) -> Ordering {
        let mut describe = |candidate: &Candidate| match &candidate.form {
            UseForm::Call(sources) => {
                let count = |test: fn(&ArgSource) -> bool| sources.iter().filter(|source| test(source)).count();
                (
                    positions(sources),
                    (
                        count(|source| matches!(source, ArgSource::Variadic(_))),
                        count(|source| *source == ArgSource::Default),
                    ),
                )
            }
            _ => ((0..self.p.labels(candidate.decl).len()).collect(), (0, 0)),
        };
        let ((a_positions, a_extras), (b_positions, b_extras)) = (describe(a), describe(b));
        let is_library = |candidate: &Candidate| {
            self.p.decls[candidate.decl].decl.span.file.origin == tcc_diagnostics::Origin::Library
        };
        let by_origin = is_library(a).cmp(&is_library(b));
        self.p
            .compare_overloads((a.decl, &a_positions), (b.decl, &b_positions))
            .then(a_extras.cmp(&b_extras))
            .then(by_origin)
    }

    /// The candidate as a witness for a requirement, if its type is the one required.
    pub fn match_witness(mut self, requirement: &DeclRef, candidate: DeclId, conformer: Ty) -> Option<DeclRef> {
        self.in_trial = true;
        let site = Site::new(Span::NONE, Purpose::Other);
        let (required, given) = (self.p.signature(requirement.decl), self.p.signature(candidate));
        if given.types().any(Ty::has_error) {
            return Some(DeclRef { decl: candidate, subst: Subst::default() });
        }
        let subst = self.open_decl(candidate, Some(conformer), &site);
        for (required, given) in required.params.iter().zip(&given.params) {
            let wanted = self.p.apply_in(required.ty.ty, &requirement.subst, self.context);
            let taken = self.instantiate(given.ty.ty, &subst, &site);
            self.has_failed |=
                required.ty.is_inout != given.ty.is_inout || required.ty.is_variadic != given.ty.is_variadic;
            if self.p.is_class(wanted) && required.ty.ty.is_abstract() && self.known(taken).is_some() {
                self.convert(wanted, taken, Span::NONE, Purpose::Other);
            } else {
                self.equate(wanted, taken, &site);
            }
        }
        if !matches!(self.p.decl(candidate).kind, DeclKind::Init { .. }) && !given.returns_self {
            let wanted = self.p.apply_in(required.result, &requirement.subst, self.context);
            let result = self.instantiate(given.result, &subst, &site);
            self.equate(wanted, result, &site);
        }
        let is_match = self.search(ConstraintId::FIRST);
        let subst = subst.map(|ty| self.resolve(ty));
        (is_match && subst.iter().all(|(_, ty)| !ty.has_vars())).then_some(DeclRef { decl: candidate, subst })
    }

    /// Whether `b` accepts whatever `a` does. The solver's context is `a`'s.
    fn accepts_all(mut self, a: (DeclId, &[usize]), b: (DeclId, &[usize])) -> bool {
        self.in_trial = true;
        let site = Site::new(Span::NONE, Purpose::Other);
        let (a_owner, b_owner) = (self.p.decl(a.0).owner, self.p.decl(b.0).owner);
        let a_this = a_owner.map(|owner| self.p.self_type(owner, self.context));
        let b_this = match (a_this, b_owner) {
            (_, None) => None,
            (Some(this), Some(owner)) if self.p.is_protocol(owner) || self.p.ancestor(this, owner).is_some() => {
                Some(this)
            }
            (Some(this), Some(owner))
                if self.p.ancestor(self.p.declared_type(owner), this.as_nominal().map_or(owner, |n| n.0)).is_some() =>
            {
                return false;
            }
            (_, Some(owner)) => {
                let open = if self.p.is_protocol(owner) {
                    hole()
                } else {
                    self.p.declared_type(owner).map_children(|_| hole())
                };
                Some(self.open_holes(open, Span::NONE))
            }
        };
        let subst = self.open_decl(b.0, b_this, &site);
        let (a_signature, b_signature) = (self.p.signature(a.0), self.p.signature(b.0));

        for (&from, &to) in a.1.iter().zip(b.1) {
            let (from, to) =
                (self.p.argument_type(a_signature.params[from].ty), self.p.argument_type(b_signature.params[to].ty));
            let to = self.instantiate(to, &subst, &site);
            self.convert(from, to, Span::NONE, Purpose::Other);
        }
        self.settle_from(0);
        !self.has_failed && self.cost & cost::TO_OPTIONALS == 0
    }
}

impl Program {
    /// `Less` if `a` is the more specific. Each comes with the parameter that takes each argument.
    pub(crate) fn compare_overloads(&mut self, a: (DeclId, &[usize]), b: (DeclId, &[usize])) -> Ordering {
        if a.0 == b.0 {
            return Ordering::Equal;
        }
        let key = (a.0, b.0, [a.1, b.1].concat());
        if let Some(&known) = self.overload_order.get(&key) {
            return known;
        }
        let order = self.is_as_specific(b, a).cmp(&self.is_as_specific(a, b));
        self.overload_order.insert(key, order);
        order
    }

    fn is_as_specific(&mut self, a: (DeclId, &[usize]), b: (DeclId, &[usize])) -> bool {
        let (a_is_generic, b_is_generic) =
            (!self.signature(a.0).generics.is_empty(), !self.signature(b.0).generics.is_empty());
        if a_is_generic != b_is_generic {
            return b_is_generic;
        }
        let in_protocol_extension = |decl: DeclId| matches!(self.contexts[self.decls[decl].container].kind, ContextKind::Extension(owner) if self.is_protocol(owner));
        match (in_protocol_extension(a.0), in_protocol_extension(b.0)) {
            (true, true) => {
                let (a_is_narrower, b_is_narrower) =
                    (self.extension_implies(a.0, b.0), self.extension_implies(b.0, a.0));
                if a_is_narrower != b_is_narrower {
                    return a_is_narrower;
                }
            }
            (false, false) => {}
            (_, b_is_default) => return b_is_default,
        }
        let (a_decl, b_decl) = (self.decl(a.0), self.decl(b.0));
        if a_decl.is_requirement != b_decl.is_requirement && a_decl.owner.is_some() && b_decl.owner.is_some() {
            return b_decl.is_requirement;
        }
        let context = self.decls[a.0].context;
        Solver::new(self, context).accepts_all(a, b)
    }

    /// Whether every type that has `a`'s protocol extension has `b`'s.
    fn extension_implies(&mut self, a: DeclId, b: DeclId) -> bool {
        let (context, other) = (self.decls[a].container, self.decls[b].container);
        let (Some(a_owner), Some(b_owner)) = (self.contexts[context].owner(), self.contexts[other].owner()) else {
            return false;
        };
        let this = self.self_type(a_owner, context);
        let subst = self.owner_subst(b_owner, this);
        self.conforms_in(this, b_owner, context)
            && self.own_requirements(other).iter().all(|requirement| self.holds(requirement, &subst, context))
    }
}
