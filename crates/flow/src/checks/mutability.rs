//! What is assigned, passed `inout` or mutated must be able to change, and so must each value that holds it.
//!
//! ```swift
//! let origin = Point(x: 0, y: 0)
//! origin.x = 1
//! ```

use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    Access, AccessorKind, Decl, DeclKind, LocalId, LocalKind, NominalKind, Part, Ty,
    typed::{Call, Expr, ExprKind},
};

use crate::{
    places::{Change, change_by, container, for_each_target},
    unit::{Code, Context, Unit},
    walk::{call_in, unconverted},
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in &unit.codes {
        code.for_each_expr(|expr| {
            let Some((place, change)) = change_by(cx.program, expr) else { return };
            if matches!(&expr.kind, ExprKind::Assign(_, value) if matches!(value.kind, ExprKind::InitialValue(_))) {
                return;
            }
            let mut check = |place| Checker { cx, unit, code }.check(expr, place, change);
            if change == Change::Assignment { for_each_target(place, &mut check) } else { check(place) }
        });
    }
}

/// Why a place cannot change.
struct Obstacle {
    reason: String,
    declared: Option<Span>,
    help: Option<String>,
}

impl Obstacle {
    fn new(reason: String, declared: Span, help: impl Into<String>) -> Option<Self> {
        Some(Self { reason, declared: Some(declared), help: Some(help.into()) })
    }

    fn bare(reason: impl Into<String>) -> Option<Self> {
        Some(Self { reason: reason.into(), declared: None, help: None })
    }
}

struct Checker<'a, 'p> {
    cx: &'a mut Context<'p>,
    unit: &'a Unit,
    code: &'a Code,
}

impl Checker<'_, '_> {
    fn check(&mut self, by: &Expr, target: &Expr, change: Change) {
        let Some(obstacle) = self.find_obstacle(target, change) else { return };
        let name = call_in(by).map(|call| self.cx.program.full_name(call.callee.decl)).unwrap_or_default();
        let text = self.cx.program.sources.text(target.span);
        let text = if text.len() <= 40 && !text.contains('\n') { format!("'{text}'") } else { "this".to_owned() };
        let attempt = match change {
            Change::Assignment => format!("assign to {text}"),
            Change::Argument => format!("change {text}"),
            Change::MutatingMethod => format!("call the mutating method '{name}'"),
            Change::MutatingGetter => format!("read '{name}', whose getter is mutating"),
        };
        let span = if matches!(change, Change::Assignment | Change::Argument) { target.span } else { by.span };
        let mut error = Diagnostic::error(span, format!("cannot {attempt}: {}", obstacle.reason));
        if let Some(declared) = obstacle.declared.filter(|declared| !declared.contains(span)) {
            error = error.with_label(declared, "declared here");
        }
        self.cx.report(Diagnostic { help: obstacle.help, ..error });
    }

    fn find_obstacle(&mut self, mut place: &Expr, change: Change) -> Option<Obstacle> {
        // Assigning a constant, or an element of its tuple, may be giving it its first value.
        let mut may_initialize = change == Change::Assignment;
        loop {
            let obstacle = match &place.kind {
                _ if place.ty.has_error() => return None,
                ExprKind::Local(local) => self.local(*local, may_initialize),
                ExprKind::Storage(call) => self.storage(call, may_initialize),
                ExprKind::LocalProperty { setter: None, .. } => Obstacle::bare("the variable has no setter"),
                ExprKind::LocalProperty { .. } | ExprKind::Discard | ExprKind::Error => None,
                ExprKind::TupleElement(..)
                | ExprKind::ForceUnwrap(_)
                | ExprKind::BindOptional(_)
                | ExprKind::Try(..) => None,
                ExprKind::Call(_) | ExprKind::Apply(..) => Some(Obstacle {
                    reason: "the result of a call is a temporary value".to_owned(),
                    declared: None,
                    help: Some("put it in a 'var' first".to_owned()),
                }),
                ExprKind::Literal(_) | ExprKind::Array(_) => Obstacle::bare("a literal is not a variable"),
                _ => Obstacle::bare("it is a temporary value, not a variable"),
            };
            if obstacle.is_some() {
                return obstacle;
            }
            may_initialize &= matches!(place.kind, ExprKind::TupleElement(..));
            place = container(self.cx.program, place)?;
        }
    }

    fn local(&self, id: LocalId, may_initialize: bool) -> Option<Obstacle> {
        let local = self.cx.program.local(id);
        let name = local.name;
        match local.kind {
            LocalKind::Var | LocalKind::InOut => None,
            LocalKind::DeferredLet if may_initialize && self.unit.declares(self.code, id) => None,
            _ if self.unit.root().body().receiver == Some(id) => self.receiver(),
            LocalKind::Let if name == "$tmp" => Obstacle::bare("it is used on a copy here, as a function value"),
            LocalKind::Let | LocalKind::DeferredLet => {
                Obstacle::new(format!("'{name}' is a constant"), local.span, format!("declare '{name}' with 'var'"))
            }
            LocalKind::Param { .. } => Obstacle::new(
                format!("the parameter '{name}' is a constant"),
                local.span,
                format!(
                    "copy it with 'var {} = {name}', or make it 'inout' to change the caller's variable",
                    name.replace('$', "value")
                ),
            ),
        }
    }

    fn receiver(&self) -> Option<Obstacle> {
        let Code::Decl(id, part, _) = *self.unit.root() else { return None };
        let decl = self.cx.program.decl(id);
        let in_class = decl.owner.is_some_and(|owner| self.cx.program.nominal(owner).kind == NominalKind::Class);
        let help = match part {
            _ if in_class || decl.is_static => return Obstacle::bare("'self' is a constant"),
            Part::Accessor(AccessorKind::Get) => "write 'mutating get'".to_owned(),
            Part::Accessor(_) => "delete 'nonmutating'".to_owned(),
            _ => format!("write 'mutating func {}'", decl.name),
        };
        Obstacle::new(format!("'{}' is not mutating, so 'self' is a constant", decl.name), decl.span, help)
    }

    fn storage(&mut self, call: &Call, may_initialize: bool) -> Option<Obstacle> {
        let decl = self.cx.program.decl(call.callee.decl);
        let (storage, name) = (decl.storage()?, decl.name);
        if storage.is_settable && self.has_erased_type(call) {
            let reason = format!("the type of '{name}' depends on which type the value has");
            return Obstacle::new(reason, decl.span, "use a generic parameter instead of 'any'");
        }
        if storage.is_settable {
            let from = self.unit.root().decl();
            if self.cx.program.can_access(call.callee.decl, storage.setter_access, from, call.name_span.file) {
                return None;
            }
            let access = if storage.setter_access == Access::Private { "private" } else { "fileprivate" };
            let help = format!("change it through a method of its type, or delete '{access}(set)'");
            return Obstacle::new(format!("the setter of '{name}' is {access}"), decl.span, help);
        }
        let (reason, help) = match decl.kind {
            DeclKind::Subscript(_) => ("the subscript is read-only".to_owned(), "give it a 'set'".to_owned()),
            _ if !storage.is_stored => (format!("'{name}' is read-only"), "give it a 'set'".to_owned()),
            _ if !may_initialize || !self.initializes(call, &decl) => {
                (format!("'{name}' is a constant"), format!("declare '{name}' with 'var'"))
            }
            _ if storage.has_initial_value => (
                format!("the constant '{name}' already has a value"),
                "delete its initial value, or declare it with 'var'".to_owned(),
            ),
            _ => return None,
        };
        Some(Obstacle { reason, declared: Some(decl.span), help: decl.span.is_user().then_some(help) })
    }

    /// Whether this is a member of an existential whose type is `Self`, or an associated type that is not stated.
    fn has_erased_type(&mut self, call: &Call) -> bool {
        let Some(this) = call.opened else { return false };
        let stated = call.callee.subst.get(this).and_then(Ty::as_existential);
        stated.is_some_and(|bounds| bounds.hides(Ty::param(this), self.cx.program.signature(call.callee.decl).result))
    }

    /// Whether this is a property of `self`, directly in an initializer of the property's own type.
    fn initializes(&self, call: &Call, property: &Decl) -> bool {
        let Some(decl) = self.code.decl().map(|decl| self.cx.program.decl(decl)) else { return false };
        let is_self = |receiver| matches!(unconverted(receiver).kind, ExprKind::Local(local) if Some(local) == self.code.body().receiver);
        matches!(decl.kind, DeclKind::Init { .. })
            && decl.owner == property.owner
            && call.receiver.as_ref().is_some_and(is_self)
    }
}
