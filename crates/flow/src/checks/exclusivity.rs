//! While a call changes a variable, nothing else in that call may use it.
//!
//! ```swift
//! swap(&items[i], &items[j])
//! items.removeAll { $0 == items.count }
//! ```
//!
//! Overlaps that depend on which object a reference holds, or on what a function does, are found at run time.

use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    DeclId, LocalId, Modifiers, NominalKind, Program,
    typed::{Expr, ExprKind},
};

use crate::{
    places::{Change, change_by, container},
    unit::{Context, Unit},
    walk::{Node, call_in, unconverted},
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in &unit.codes {
        code.for_each_expr(|expr| match &expr.kind {
            ExprKind::Call(call) => check_call(cx, expr, &call.args),
            ExprKind::Apply(_, args) => check_call(cx, expr, args),
            _ => {}
        });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    Local(LocalId),
    /// A global or static variable.
    Global(DeclId),
    /// A stored property of the object that a local refers to, where no subclass can compute it instead.
    Property(LocalId, DeclId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Field(DeclId),
    Element(u32),
}

/// The memory that using a place holds on to.
struct Access {
    root: Root,
    steps: Vec<Step>,
    /// False once an accessor has taken over: it has the whole of its receiver.
    is_exact: bool,
    span: Span,
}

impl Access {
    fn of(program: &Program, place: &Expr) -> Option<Self> {
        let rooted = |root| Some(Self { root, steps: Vec::new(), is_exact: true, span: place.span });
        let mut base = container(program, place);
        let step = match &place.kind {
            ExprKind::Local(local) => return rooted(Root::Local(*local)),
            ExprKind::TupleElement(_, index) => Some(Step::Element(*index)),
            ExprKind::Storage(call) => {
                let (id, decl) = (call.callee.decl, program.decl(call.callee.decl));
                let is_memory = decl.storage().is_some_and(|storage| storage.is_stored && storage.accessors.is_empty())
                    && !decl.attributes.is(Modifiers::LAZY);
                let in_class = decl.owner.is_some_and(|owner| program.nominal(owner).kind == NominalKind::Class);
                match call.receiver.as_ref().filter(|_| !decl.is_static).map(|receiver| &receiver.kind) {
                    None if is_memory => return rooted(Root::Global(id)),
                    Some(ExprKind::Local(object)) if in_class && is_memory && !decl.is_overridable => {
                        return rooted(Root::Property(*object, id));
                    }
                    _ if is_memory && !in_class => {
                        // A `let` has no setter, but is a part of its value all the same.
                        base = call.receiver.as_ref();
                        Some(Step::Field(id))
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let mut access = Self::of(program, base?)?;
        access.is_exact &= step.is_some();
        access.steps.extend(step.filter(|_| access.is_exact));
        Some(Self { span: place.span, ..access })
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.root == other.root && self.steps.iter().zip(&other.steps).all(|(mine, theirs)| mine == theirs)
    }
}

fn check_call(cx: &mut Context<'_>, call: &Expr, args: &[Expr]) {
    let receiver =
        change_by(cx.program, call).filter(|(_, change)| *change == Change::MutatingMethod).map(|(place, _)| place);
    let lent = args.iter().filter_map(|arg| if let ExprKind::InOut(place) = &arg.kind { Some(&**place) } else { None });
    let places: Vec<_> = receiver.into_iter().chain(lent).collect();
    let changes: Vec<_> = places.iter().filter_map(|place| Access::of(cx.program, place)).collect();
    for (index, change) in changes.iter().enumerate() {
        if let Some(other) = changes[index + 1..].iter().find(|other| change.overlaps(other)) {
            let is_swap =
                call_in(call).is_some_and(|call| cx.program.decl(call.callee.decl).name == "swap") && !change.is_exact;
            let help = if is_swap {
                "to swap two elements of a collection, call its 'swapAt(_:_:)'"
            } else {
                "copy one of them to a variable of its own"
            };
            return report(cx, change, other.span, "and this is changed at the same time", help);
        }
        // A closure's use of a global or of an object is checked when it runs.
        let is_private = matches!(change.root, Root::Local(local) if !cx.program.local(local).is_global);
        if is_private
            && let Some(span) = args.iter().find_map(|arg| use_in_closure(cx.program, unconverted(arg), change))
        {
            return report(
                cx,
                change,
                span,
                "and the closure uses it meanwhile",
                "copy what the closure needs to a constant before the call",
            );
        }
    }
}

fn report(cx: &mut Context<'_>, change: &Access, other: Span, label: &str, help: &str) {
    let name = match change.root {
        Root::Local(local) => cx.program.local(local).name,
        Root::Global(decl) | Root::Property(_, decl) => cx.program.decl(decl).name,
    };
    let error =
        Diagnostic::error(change.span, format!("overlapping accesses to '{name}': a change needs exclusive access"));
    cx.report(error.with_label(change.span, "the call changes this").with_label(other, label).with_help(help));
}

fn use_in_closure(program: &Program, arg: &Expr, change: &Access) -> Option<Span> {
    match &arg.kind {
        ExprKind::Closure(closure) if !closure.is_escaping => {
            first_use(program, Node::Block(&closure.body.block), change)
        }
        _ => None,
    }
}

fn first_use(program: &Program, node: Node<'_>, change: &Access) -> Option<Span> {
    if let Node::Expr(expr) = node {
        if let Some(access) = stored_path(program, expr) {
            return access.overlaps(change).then_some(access.span);
        }
        if let Some(span) = use_in_closure(program, expr, change) {
            return Some(span);
        }
    }
    let mut found = None;
    node.for_each_child(&mut |child| found = found.or_else(|| first_use(program, child, change)));
    found
}

/// The access, if the expression is only a local and stored properties or elements of it.
fn stored_path(program: &Program, expr: &Expr) -> Option<Access> {
    Access::of(program, expr).filter(|access| access.is_exact && matches!(access.root, Root::Local(_)))
}
