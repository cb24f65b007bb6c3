//! A use of a name, operator, subscript or call: what it might mean, and what follows from each meaning.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::Ident;

use super::{arguments::match_arguments, *};
use crate::{
    DeclId, DeclKind, FunctionTy, NominalId, ParamTy, Throws,
    declare::{ParamShape, Syntax},
    scope::Scope,
};

#[derive(Clone)]
pub(crate) enum Source {
    Decls(Vec<DeclId>),
    /// A member of a value of this type, which may be a metatype.
    Member(Ty),
    /// A leading dot: a static member of this type, or of what it wraps.
    Dot(Ty),
    /// With the functions of that name that are not members. It has no fixity when it is used as a value.
    Operator {
        fixity: Option<Fixity>,
        free: Vec<DeclId>,
        is_arithmetic: bool,
    },
    /// A call of a value of this type: a function, a metatype, or something with `callAsFunction`.
    Value(Ty),
}

pub(crate) struct Use {
    pub name: Ident,
    pub source: Source,
    pub args: Option<Rc<[Argument]>>,
    /// `name(a:b:)`
    pub labels: Option<Vec<Option<Symbol>>>,
    pub result: Ty,
    pub scope: Scope,
    pub span: Span,
}

impl Use {
    pub fn arguments(&self) -> &[Argument] {
        self.args.as_deref().unwrap_or_default()
    }

    pub fn base(&self) -> Option<Ty> {
        if let Source::Member(base) | Source::Dot(base) | Source::Value(base) = self.source { Some(base) } else { None }
    }

    pub fn is_operator(&self) -> bool {
        matches!(self.source, Source::Operator { .. })
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = Ty> {
        self.base().into_iter().chain(self.arguments().iter().map(|arg| arg.node.ty))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub decl: DeclId,
    /// The type that it was found on, never its metatype. It may have holes.
    pub this: Option<Ty>,
    pub form: UseForm,
    pub penalty: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum UseForm {
    /// A property, variable or case without payload. Any arguments are for its value.
    Value,
    /// Of a function, initializer, subscript or case.
    Call(Vec<ArgSource>),
    /// A function as a value.
    Reference,
    /// `Type.method`: a function from an instance to the method.
    Unbound,
}

pub(crate) struct Choice {
    pub picked: Picked,
    /// The call of the value that was picked.
    pub then: Option<ConstraintId>,
}

pub(crate) enum Picked {
    Decl {
        candidate: Candidate,
        subst: Subst,
        params: Vec<ParamTy>,
        result: Ty,
    },
    TupleElement(u32),
    Function(Vec<ArgSource>),
    /// A type, found as a member of a metatype.
    Type(Ty),
    /// This other use of the same base.
    Forwarded(ConstraintId),
}

impl Solver<'_> {
    /// Settles a use that has only one possible meaning.
    pub(super) fn step_use(&mut self, id: ConstraintId, usage: &Rc<Use>) -> Step {
        if let Source::Operator { fixity, .. } = usage.source {
            return match fixity
                .and_then(|fixity| self.plain_operator(usage, fixity))
                .or_else(|| self.range_of_literals(usage))
            {
                Some(candidate) => self.commit(id, usage, &candidate),
                None => Step::Waiting,
            };
        }
        if let Some(base) = usage.base() {
            let base = if matches!(usage.source, Source::Dot(_)) { self.unwrapped(base) } else { base };
            let is_dot_on_optional = matches!(usage.source, Source::Dot(outer) if self.optional_depth(outer) > 0)
                && matches!(usage.name.name.as_str(), "some" | "none");
            match self.known(base) {
                Some(base) if base.instance().is_some_and(|instance| self.unknown(instance).is_some()) => {
                    self.watch(base, id);
                    return Step::Waiting;
                }
                Some(base) => {
                    if let Some(step) = self.structural_use(id, usage, base) {
                        return step;
                    }
                }
                None if is_dot_on_optional => {}
                None => {
                    self.watch(base, id);
                    return Step::Waiting;
                }
            }
        }
        match &self.candidates(usage)[..] {
            [] => self.forward(id, usage),
            [only] => self.commit(id, usage, only),
            several => {
                self.share_result(usage, several);
                Step::Waiting
            }
        }
    }

    /// Settles a use that names no member as the dynamic one that it is short for.
    fn forward(&mut self, id: ConstraintId, usage: &Use) -> Step {
        let Some(longhand) = self.dynamic_use(usage) else { return Step::Failed };
        let value = self.usage(longhand).result;
        let then = if value == usage.result { None } else { self.yield_value(usage, value, false) };
        self.set_outcome(id, Outcome::Choice(Rc::new(Choice { picked: Picked::Forwarded(longhand), then })));
        Step::Solved
    }

    /// Overloads that agree on their result need not be told apart to know it.
    fn share_result(&mut self, usage: &Use, candidates: &[Candidate]) {
        if !matches!(usage.source, Source::Decls(_))
            || candidates.iter().any(|candidate| !matches!(candidate.form, UseForm::Call(_)))
        {
            return;
        }
        let result = self.p.signature(candidates[0].decl).result;
        if self.p.is_uninhabited(result)
            && candidates.iter().all(|candidate| self.p.signature(candidate.decl).result == result)
        {
            self.equate(usage.result, result, &Site::new(usage.span, Purpose::Other));
        }
    }

    /// Uses that name no declaration: tuple elements, calls of functions, and nested types.
    fn structural_use(&mut self, id: ConstraintId, usage: &Rc<Use>, base: Ty) -> Option<Step> {
        let name = usage.name.name;
        let (picked, then) = match (&usage.source, base.kind()) {
            (Source::Value(_), TyKind::Function(function)) => return Some(self.call_function(id, usage, function)),
            (Source::Member(_), TyKind::Tuple(elements)) => {
                let at = elements.iter().position(|element| element.0 == Some(name)).or_else(|| name.parse().ok())?;
                (Picked::TupleElement(at as u32), self.yield_value(usage, elements.get(at)?.1, false))
            }
            (Source::Member(_), &TyKind::Metatype(instance)) if name.starts_with(char::is_uppercase) => {
                let ty = self.p.nested_type(self.resolve(instance), usage.name, &[], &usage.scope)?;
                let ty = self.open_holes(ty, usage.span).metatype();
                (Picked::Type(ty), self.yield_value(usage, ty, false))
            }
            _ => return None,
        };
        self.set_outcome(id, Outcome::Choice(Rc::new(Choice { picked, then })));
        Some(Step::Solved)
    }

    fn call_function(&mut self, id: ConstraintId, usage: &Use, function: &FunctionTy) -> Step {
        let shape = |param: &ParamTy| ParamShape { label: None, has_default: false, is_variadic: param.is_variadic };
        let shapes: Vec<_> = function.params.iter().map(shape).collect();
        let Ok(sources) = match_arguments(&shapes, usage.arguments(), |_| false) else { return Step::Failed };
        self.pass_arguments(usage, &function.params, &sources);
        self.equate(function.result, usage.result, &Site::new(usage.span, Purpose::Other));
        self.set_outcome(id, Outcome::Choice(Rc::new(Choice { picked: Picked::Function(sources), then: None })));
        Step::Solved
    }

    /// Makes a value the use's result, or calls it if the use has arguments.
    fn yield_value(&mut self, usage: &Use, ty: Ty, is_implicitly_unwrapped: bool) -> Option<ConstraintId> {
        let site = Site::new(usage.span, Purpose::Other);
        if usage.args.is_none() {
            self.yield_result(usage, ty, is_implicitly_unwrapped);
            return None;
        }
        let callee = if is_implicitly_unwrapped { self.unwrapped(ty) } else { ty };
        let call = Use {
            source: Source::Value(callee),
            args: usage.args.clone(),
            labels: None,
            scope: usage.scope.clone(),
            ..*usage
        };
        Some(self.add(Kind::Use(Rc::new(call)), &site))
    }

    fn yield_result(&mut self, usage: &Use, ty: Ty, is_implicitly_unwrapped: bool) {
        let site = Rc::new(Site { span: usage.span, purpose: Purpose::Other, conversion: Some((ty, usage.result)) });
        if is_implicitly_unwrapped {
            self.add(Kind::MaybeUnwrap { optional: ty, result: usage.result }, &site);
        } else {
            self.equate(ty, usage.result, &site);
        }
    }

    /// The declarations of the use's name that are members of `base` or, if it is a metatype, of its instance.
    pub fn members_of(&mut self, usage: &Use, base: Ty) -> (Ty, Vec<DeclId>) {
        let this = self.head(self.head(base).instance().unwrap_or(base));
        let name = match usage.source {
            Source::Value(_) if self.head(base).instance().is_some() => "init".into(),
            Source::Value(_) => "callAsFunction".into(),
            _ => usage.name.name,
        };
        (this, self.p.members(this, name, usage.name.span, self.context))
    }

    /// The declarations that fit the use's labels.
    pub(super) fn candidates(&mut self, usage: &Use) -> Vec<Candidate> {
        let mut found = Vec::new();
        match &usage.source {
            Source::Decls(decls) => {
                found.extend(decls.iter().filter_map(|&decl| self.candidate(usage, decl, None, false)))
            }
            &Source::Member(base) | &Source::Value(base) => self.add_members(usage, base, 0, &mut found),
            &Source::Dot(context) => {
                let mut ty = Some(context);
                let mut penalty = 0;
                while let Some(known) = ty.and_then(|ty| self.known(ty)) {
                    let conformers = known
                        .as_existential()
                        .map(|bounds| self.types_with_dot_member(bounds.protocols.clone(), usage.name.name));
                    for holder in conformers.filter(|types| !types.is_empty()).unwrap_or_else(|| vec![known]) {
                        self.add_members(usage, holder.metatype(), penalty, &mut found);
                    }
                    ty = self.p.wrapped(known);
                    penalty += cost::FUNCTION_CONVERSION;
                }
                found.retain(|candidate| candidate.form != UseForm::Unbound);
            }
            Source::Operator { free, .. } => {
                let holders = self.operator_holders(usage);
                found = self.operator_candidates(usage, free, &holders);
            }
        }
        // A property wins over methods of its name when nothing is called, and loses when something is.
        let is_value = |candidate: &Candidate| candidate.form == UseForm::Value;
        if found.iter().any(is_value) && !found.iter().all(is_value) {
            found.retain(|candidate| match is_value(candidate) {
                true => usage.args.is_none() || self.p.signature(candidate.decl).result.as_function().is_some(),
                false => usage.args.is_some(),
            });
        }
        found
    }

    /// The `T` of each `extension P where Self == T` that has a member of this name.
    pub(super) fn types_with_dot_member(&mut self, protocols: Vec<NominalId>, name: Symbol) -> Vec<Ty> {
        let mut found = Vec::new();
        for protocol in self.p.with_refined(protocols) {
            let this = self.p.declared_type(protocol);
            for decl in self.p.own_decls(protocol, name) {
                for requirement in self.p.use_requirements(decl) {
                    if let Requirement::Same(left, right) = requirement
                        && left == this
                    {
                        found.push(if right.is_abstract() { right.map_children(|_| hole()) } else { right });
                    }
                }
            }
        }
        found
    }

    fn add_members(&mut self, usage: &Use, base: Ty, penalty: u64, found: &mut Vec<Candidate>) {
        let is_on_type = self.head(base).instance().is_some();
        let (this, decls) = self.members_of(usage, base);
        for decl in decls {
            let is_static = self.p.decls[decl].decl.is_static;
            if (is_on_type || !is_static)
                && let Some(candidate) = self.candidate(usage, decl, Some(this), is_on_type && !is_static)
            {
                found.push(Candidate { penalty: candidate.penalty + penalty, ..candidate });
            }
        }
    }

    pub(super) fn candidate(
        &mut self,
        usage: &Use,
        id: DeclId,
        this: Option<Ty>,
        is_unbound: bool,
    ) -> Option<Candidate> {
        let info = &self.p.decls[id];
        let decl = info.decl.clone();
        if !self.p.is_accessible(id, info.access, &usage.scope, usage.name.span.file)
            || decl.attributes.has("_unboxed") && usage.args.is_some()
        {
            return None;
        }
        let is_value = matches!(decl.kind, DeclKind::Var(_))
            || matches!(&info.syntax, Syntax::Case(case) if case.payload.is_empty());
        if usage.labels.as_ref().is_some_and(|labels| is_value || *labels != self.p.labels(id)) {
            return None;
        }
        let form = match &usage.args {
            _ if is_unbound => matches!(decl.kind, DeclKind::Func).then_some(UseForm::Unbound)?,
            _ if is_value => UseForm::Value,
            Some(args) if usage.labels.is_none() => {
                let shapes = self.p.shapes(id);
                let is_hidden = usage.span.is_user()
                    && !decl.span.is_user()
                    && args.first().and_then(|arg| arg.label).is_some_and(|label| label.starts_with('_'));
                UseForm::Call(
                    match_arguments(&shapes, args, |at| self.takes_closure(id, at)).ok().filter(|_| !is_hidden)?,
                )
            }
            _ => UseForm::Reference,
        };
        let is_disfavored = is_unbound
            || decl.attributes.has("_disfavoredOverload")
            || decl.attributes.has("_unsupported")
            || decl.attributes.is_unavailable();
        Some(Candidate { decl: id, this, form, penalty: if is_disfavored { cost::DISFAVORED } else { 0 } })
    }

    pub fn takes_closure(&mut self, decl: DeclId, at: usize) -> bool {
        let param = self.p.signature(decl).params[at].ty;
        self.unwrapped(self.p.argument_type(param)).as_function().is_some()
    }

    pub(super) fn commit(&mut self, id: ConstraintId, usage: &Use, candidate: &Candidate) -> Step {
        self.complete(id);
        let decl = self.p.decl(candidate.decl);
        if usage.span.is_user() && decl.attributes.has("_unsupported") {
            let name = self.p.full_name(candidate.decl);
            self.reject(Diagnostic::unsupported(usage.name.span, format_args!("'{name}'")));
        }
        let is_excused =
            || usage.scope.routine().decl.is_some_and(|user| self.p.decl(user).attributes.is_unavailable());
        if decl.attributes.is_unavailable() && usage.span.is_user() && !is_excused() {
            let error =
                Diagnostic::error(usage.name.span, format!("'{}' is unavailable", self.p.full_name(candidate.decl)));
            self.fail(|_| error.with_label(decl.span, "it is marked so here"));
        }
        let choice = self.apply_candidate(usage, candidate);
        self.constraints[id.index()].outcome = Outcome::Choice(Rc::new(choice));
        Step::Solved
    }

    /// Gives unknowns to a declaration's generic parameters, under its requirements.
    pub(super) fn open_decl(&mut self, id: DeclId, this: Option<Ty>, site: &Rc<Site>) -> Subst {
        let (decl, signature) = (self.p.decl(id), self.p.signature(id));
        let mut subst = match (decl.owner, this) {
            (Some(owner), Some(this)) if self.p.is_protocol(owner) => self.p.owner_subst(owner, this),
            (Some(owner), Some(this)) => {
                let holder = self.p.nominal_bound(this, self.context).unwrap_or(this);
                self.p.owner_subst(owner, holder)
            }
            _ => self.p.identity_subst(id),
        };
        let receiver = decl.owner.filter(|&owner| self.p.is_protocol(owner)).map(|owner| self.p.declared_type(owner));
        for &param in &signature.generics {
            subst.insert(param, self.fresh());
        }
        for requirement in self.p.use_requirements(id) {
            let may_open = matches!(requirement, Requirement::Conforms(subject, _) if Some(subject) == receiver || can_open(&signature, subject));
            self.require(&requirement, &subst, may_open, site);
        }
        subst
    }

    pub(super) fn apply_candidate(&mut self, usage: &Use, candidate: &Candidate) -> Choice {
        let (decl, signature) = (self.p.decl(candidate.decl), self.p.signature(candidate.decl));
        if signature.types().any(Ty::has_error) {
            self.give_up();
        }
        self.charge(candidate.penalty);
        let site = Site::new(usage.name.span, Purpose::RequiredBy(candidate.decl));
        let this = candidate.this.map(|this| self.open_holes(this, usage.span));
        let subst = self.open_decl(candidate.decl, this, &site);
        if let (Some(owner), Some(this)) = (decl.owner, this) {
            self.check_existential_use(usage, candidate, owner, this);
        }
        let params: Vec<_> = signature
            .params
            .iter()
            .map(|param| ParamTy { ty: self.instantiate(param.ty.ty, &subst, &site), ..param.ty })
            .collect();
        let mut result = self.instantiate(signature.result, &subst, &site);
        if let Some(this) = this.filter(|_| signature.returns_self || matches!(decl.kind, DeclKind::Init { .. })) {
            let is_optional = matches!(decl.kind, DeclKind::Init { is_failable: true })
                || signature.returns_self && self.p.wrapped(result).is_some();
            result = if is_optional { self.p.optional(this) } else { this };
        }
        if decl.attributes.argument("_builtin") == Some("type_of") {
            self.equate(result, params[0].ty.metatype(), &site);
        }
        let mut then = None;
        match &candidate.form {
            UseForm::Value => then = self.yield_value(usage, result, signature.is_implicitly_unwrapped),
            UseForm::Call(sources) => {
                self.pass_arguments(usage, &params, sources);
                self.yield_result(usage, result, signature.is_implicitly_unwrapped);
            }
            UseForm::Reference | UseForm::Unbound => {
                let taken = self.parameters_taken(usage, candidate, &params);
                let mut ty = Ty::function(params[..taken].to_vec(), signature.throws != Throws::No, result);
                if let (UseForm::Unbound, Some(this)) = (&candidate.form, this) {
                    ty = Ty::function(vec![ParamTy::plain(this)], false, ty);
                }
                if usage.args.is_some() {
                    then = self.yield_value(usage, ty, false);
                } else if self.unknown(usage.result).is_some() {
                    self.yield_result(usage, ty, false);
                } else {
                    let ty = self.as_wanted(ty, usage.result, signature.throws);
                    self.convert(ty, usage.result, usage.span, Purpose::Argument);
                }
            }
        }
        Choice {
            picked: Picked::Decl { candidate: Candidate { this, ..candidate.clone() }, subst, params, result },
            then,
        }
    }

    /// `&&` and its like, used as values, take their last operand ready-made and so do not throw.
    fn as_wanted(&self, ty: Ty, wanted: Ty, throws: Throws) -> Ty {
        match (ty.as_function(), self.unwrapped(wanted).as_function()) {
            (Some(function), Some(wanted)) if throws == Throws::Rethrows && !wanted.throws => {
                Ty::function(function.params.clone(), false, function.result)
            }
            _ => ty,
        }
    }

    /// How many parameters a function used as a value takes: the rest keep their defaults.
    pub fn parameters_taken(&mut self, usage: &Use, candidate: &Candidate, params: &[ParamTy]) -> usize {
        let signature = self.p.signature(candidate.decl);
        if signature.params.iter().any(|param| param.label.is_some()) && usage.labels.is_none() {
            self.charge(cost::SLIGHT);
        }
        let wanted = self
            .unwrapped(usage.result)
            .as_function()
            .filter(|_| usage.args.is_none() && candidate.form == UseForm::Reference);
        match wanted.map(|function| function.params.len()) {
            Some(count)
                if count > 0
                    && count < params.len()
                    && signature.params[count..].iter().all(|param| param.has_default) =>
            {
                self.charge(cost::SLIGHT * 2);
                count
            }
            _ => params.len(),
        }
    }

    /// A protocol's member cannot take `Self` through an existential, which does not say what that is.
    fn check_existential_use(&mut self, usage: &Use, candidate: &Candidate, owner: NominalId, this: Ty) {
        let Some(bounds) = this.as_existential().filter(|_| self.p.is_protocol(owner)) else { return };
        let unknown = self.p.declared_type(owner);
        if self.p.signature(candidate.decl).params.iter().any(|param| bounds.hides(unknown, param.ty.ty)) {
            self.fail(|s| {
                let message =
                    format!("member '{}' cannot be used on a value of type '{}'", usage.name.name, s.p.show(this));
                Diagnostic::error(usage.name.span, message).with_help("use a generic parameter instead")
            });
        }
    }
}

/// Whether a generic parameter is the type of exactly one parameter, so that an existential given there can be opened.
pub(crate) fn can_open(signature: &crate::Signature, subject: Ty) -> bool {
    let mut uses = signature.params.iter().filter(|param| param.ty.ty.mentions(&mut |part| part == subject));
    matches!(subject.kind(), TyKind::Param(param) if signature.generics.contains(param))
        && uses.next().is_some_and(|param| param.ty.ty == subject || param.ty.ty.instance() == Some(subject))
        && uses.next().is_none()
}
