//! Implicit conversions between types.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use tcc_diagnostics::Symbol;

use super::{Kind, Site, Solver, Step, cost};
use crate::{Bounds, FunctionTy, NominalId, Subst, Ty, TyKind, declare::Requirement};

impl Solver<'_> {
    pub(super) fn step_convert(&mut self, from: Ty, to: Ty, site: &Rc<Site>) -> Step {
        let (from, to) = (self.head(from), self.head(to));
        match (from.kind(), to.kind()) {
            _ if from == to => Step::Solved,
            (TyKind::Var(var), _) if self.variables[var.index()].is_flexible || self.has_no_subtypes(to) => {
                self.unify(from, to).into()
            }
            (TyKind::Var(_), _) if self.unwrapped(to) == from => {
                self.charge(cost::TO_OPTIONAL);
                Step::Solved
            }
            (TyKind::Var(_), _) if to == Ty::any() => {
                self.charge(cost::TO_ANY);
                self.allow_any(from);
                Step::Solved
            }
            (_, TyKind::Var(_)) if from.has_vars() && self.resolve(from).mentions(&mut |part| part == to) => {
                Step::Failed
            }
            (TyKind::Var(_), _) | (_, TyKind::Var(_)) => Step::Waiting,
            _ => self.convert_shapes(from, to, site).into(),
        }
    }

    /// Whether only a value of this very type converts to it.
    fn has_no_subtypes(&self, ty: Ty) -> bool {
        match self.head(ty).kind() {
            TyKind::Nominal(id, args) if self.is_covariant(*id) => {
                *id != self.p.optional_id && args.iter().all(|&arg| self.has_no_subtypes(arg))
            }
            TyKind::Nominal(id, _) => !self.p.is_class(self.head(ty)) && !self.p.is_library_type(*id, "AnyHashable"),
            TyKind::Tuple(elements) => elements.is_empty(),
            _ => false,
        }
    }

    pub(super) fn is_covariant(&self, id: NominalId) -> bool {
        let nominal = &self.p.nominals[id].nominal;
        !nominal.span.is_user() && matches!(nominal.name.as_str(), "Optional" | "Array" | "Dictionary" | "Set")
    }

    fn convert_part(&mut self, from: Ty, to: Ty, site: &Rc<Site>) {
        if from != to {
            self.add(Kind::Convert { from, to }, site);
        }
    }

    /// How many optionals are known to wrap the type.
    pub fn optional_depth(&self, ty: Ty) -> usize {
        self.p.wrapped(self.head(ty)).map_or(0, |inner| 1 + self.optional_depth(inner))
    }

    /// The type within any optionals.
    pub fn unwrapped(&self, ty: Ty) -> Ty {
        let ty = self.head(ty);
        self.p.wrapped(ty).map_or(ty, |inner| self.unwrapped(inner))
    }

    fn convert_shapes(&mut self, from: Ty, to: Ty, site: &Rc<Site>) -> bool {
        if let Some(payload) = self.p.wrapped(to) {
            match self.p.wrapped(from).filter(|_| self.optional_depth(from) >= self.optional_depth(to)) {
                Some(inner) => self.convert_part(inner, payload, site),
                None => {
                    self.charge(cost::TO_OPTIONAL);
                    self.convert_part(from, payload, site);
                }
            }
            return true;
        }
        match (from.kind(), to.kind()) {
            (_, TyKind::Existential(bounds)) => self.erase(from, bounds, site),
            (TyKind::Nominal(a, from_args), TyKind::Nominal(b, to_args)) if a == b && self.is_covariant(*a) => {
                for (&from, &to) in from_args.iter().zip(to_args) {
                    let (from, to) = (self.resolve(from), self.resolve(to));
                    if from != to && !from.has_vars() && !to.has_vars() {
                        self.charge(cost::COLLECTION_UPCAST);
                    }
                    self.convert_part(from, to, site);
                }
                true
            }
            (_, TyKind::Nominal(..)) if self.p.is_class(to) => self.inherit(from, to, site),
            (_, TyKind::Nominal(id, _)) if self.p.is_library_type(*id, "AnyHashable") => {
                self.charge(cost::FUNCTION_CONVERSION);
                let hashable = self.p.library_type("Hashable");
                self.conform(from, hashable, true, site)
            }
            (TyKind::Tuple(from), TyKind::Tuple(to)) => {
                let labels_fit = from.len() == to.len()
                    && from.iter().zip(to).all(|(a, b)| a.0 == b.0 || a.0.is_none() || b.0.is_none());
                let by_label =
                    |wanted: &(Option<Symbol>, Ty)| from.iter().find(|part| part.0.is_some() && part.0 == wanted.0);
                let sources: Option<Vec<_>> =
                    if labels_fit { Some(from.iter().collect()) } else { to.iter().map(by_label).collect() };
                let sources = sources.filter(|_| from.len() == to.len());
                sources.iter().flatten().zip(to).for_each(|(from, to)| self.convert_part(from.1, to.1, site));
                sources.is_some()
            }
            (TyKind::Function(from), TyKind::Function(to)) => self.convert_function(from, to, site),
            (&TyKind::Metatype(from), &TyKind::Metatype(to)) => match (self.known(from), self.known(to)) {
                (Some(from), Some(to)) if to.as_existential().is_some() || self.p.is_class(to) => {
                    self.convert_shapes(from, to, site)
                }
                _ => self.unify(from, to),
            },
            _ => self.unify(from, to),
        }
    }

    fn erase(&mut self, from: Ty, bounds: &Bounds, site: &Rc<Site>) -> bool {
        if bounds.protocols.is_empty() && bounds.superclass.is_none() {
            self.charge(cost::TO_ANY);
        }
        let members = Bounds { protocols: Vec::new(), ..bounds.clone() };
        let conforms = bounds.protocols.iter().all(|&protocol| self.conform(from, protocol, true, site));
        if conforms {
            Requirement::of_bounds(from, &members)
                .for_each(|requirement| self.require(&requirement, &Subst::default(), false, site));
        }
        conforms
    }

    fn convert_function(&mut self, from: &FunctionTy, to: &FunctionTy, site: &Rc<Site>) -> bool {
        if from.throws && !to.throws {
            return false;
        }
        match to.params[..] {
            _ if from.params.len() == to.params.len() => {
                for (from, to) in from.params.iter().zip(&to.params) {
                    if from.is_inout != to.is_inout || from.is_variadic != to.is_variadic {
                        return false;
                    }
                    if from.is_inout {
                        self.equate(to.ty, from.ty, site)
                    } else {
                        self.convert_function_part(to.ty, from.ty, site)
                    }
                }
            }
            // A function of several arguments may take them as one tuple.
            [tuple] if !tuple.is_inout && from.params.iter().all(|param| !param.is_inout) => {
                self.charge(cost::FUNCTION_CONVERSION);
                self.convert_part(
                    tuple.ty,
                    Ty::tuple(from.params.iter().map(|param| (None, param.ty)).collect()),
                    site,
                );
            }
            _ => return false,
        }
        self.convert_function_part(from.result, to.result, site);
        true
    }

    fn convert_function_part(&mut self, from: Ty, to: Ty, site: &Rc<Site>) {
        let (resolved_from, resolved_to) = (self.resolve(from), self.resolve(to));
        if resolved_from != resolved_to && !resolved_from.has_vars() && !resolved_to.has_vars() {
            self.charge(cost::FUNCTION_CONVERSION);
        }
        self.convert_part(from, to, site);
    }

    /// The types that a value of all these types might be given, best first.
    pub(super) fn supertypes(&mut self, lower: &[Ty]) -> Vec<Ty> {
        let mut found: Vec<Ty> = Vec::new();
        let mut distinct: Vec<Ty> = Vec::new();
        for &ty in lower {
            let shape = self.with_holes(ty);
            if distinct.len() < 4 && distinct.iter().all(|&other| self.with_holes(other) != shape) {
                distinct.push(ty);
            }
        }
        distinct.sort_by_key(|&ty| std::cmp::Reverse(self.optional_depth(ty)));
        found.extend(&distinct);
        for &ty in &distinct {
            let depth = self.optional_depth(ty);
            let mut class = self.p.superclass(self.unwrapped(ty));
            while let Some(base) = class {
                found.push((0..depth).fold(base, |ty, _| self.p.optional(ty)));
                class = self.p.superclass(base);
            }
        }
        let optionals: Vec<_> =
            found.iter().filter(|&&ty| self.optional_depth(ty) == 0).map(|&ty| self.p.optional(ty)).collect();
        found.extend(optionals);
        if let Some(&first) = distinct.first() {
            let is_covariant = first.as_nominal().is_some_and(|(id, _)| self.is_covariant(id));
            if is_covariant || matches!(first.kind(), TyKind::Tuple(elements) if !elements.is_empty()) {
                found.push(first.map_children(|_| crate::declare::hole()));
            }
        }
        found
    }
}
