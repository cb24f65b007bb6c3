//! `is`, `as`, `as?` and `as!`, and the conversions that `as` makes to and from Foundation's classes.

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast::{self, CastKind};

use crate::{
    Program, Ty,
    infer::{Node, Purpose, Solver},
    scope::Scope,
    typed::{Expr, ExprKind},
};

/// The classes that stand for Swift's values.
const VALUE_CLASSES: [&str; 4] = ["NSString", "NSNumber", "NSDecimalNumber", "NSData"];

impl Program {
    /// Swift would convert between a value and its class here, where a cast only looks at the value's type.
    pub(super) fn refuse_bridging_cast(&mut self, from: Ty, to: Ty, span: Span) {
        let [from, to] = [from, to].map(|ty| self.wrapped(ty).unwrap_or(ty));
        let bridges = |class, other: Ty| self.is_one_of(class, &VALUE_CLASSES) && !self.is_class(other);
        if span.is_user() && (bridges(to, from) || bridges(from, to) && to.as_existential().is_none()) {
            let feature = format!("a run-time cast from '{}' to '{}'", self.show(from), self.show(to));
            self.report(Diagnostic::unsupported(span, feature));
        }
    }
}

impl Solver<'_> {
    pub(super) fn cast(&mut self, operand: Node, kind: CastKind, written: &ast::TypeExpr, scope: &Scope) -> Node {
        let span = operand.span.to(written.span);
        let target = self.p.resolve_with_holes(written, scope);
        let target = self.open_holes(target, written.span);
        // Every error can be cast to `NSError`.
        if kind == CastKind::As && !(span.is_user() && self.p.is_one_of(target, &["NSError"])) {
            let bridged = self.bridged(&operand, target, span);
            return bridged.unwrap_or_else(|| Node { span, ..self.converted(operand, target, Purpose::Coercion) });
        }
        // What the target leaves open, as in `as? Array`, the operand supplies.
        if target.has_vars() {
            self.convert(operand.ty, target, span, Purpose::Coercion);
        }
        let ty = match kind {
            CastKind::Is => self.p.simple_type("Bool"),
            CastKind::Conditional => self.p.optional(target),
            _ => target,
        };
        Node::new(ty, span, move |solver| {
            let (value, target) = (Box::new(solver.build(&operand)), solver.resolve(target));
            solver.p.refuse_bridging_cast(value.ty, target, span);
            let kind = match kind {
                CastKind::Is => ExprKind::Is(value, target),
                CastKind::Conditional => ExprKind::ConditionalCast(value),
                _ => ExprKind::ForcedCast(value),
            };
            Expr { kind, ty: solver.resolve(ty), span }
        })
    }

    /// `as` between a Swift value and Foundation's class for it.
    fn bridged(&mut self, operand: &Node, target: Ty, span: Span) -> Option<Node> {
        let (source, string) = (self.head(operand.ty), self.p.simple_type("String"));
        let is_value = !self.p.is_class(source) && source.as_existential().is_none();
        let operand = match target {
            _ if is_value && self.p.is_one_of(target, &["NSString"]) => {
                self.converted(operand.clone(), string, Purpose::Coercion)
            }
            _ if is_value && self.p.is_one_of(target, &VALUE_CLASSES) => operand.clone(),
            _ if target == string && self.p.is_one_of(source, &["NSString"]) => operand.clone(),
            _ if self.p.is_one_of(target, &["Data"]) && self.p.is_one_of(source, &["NSData"]) => operand.clone(),
            _ => return None,
        };
        Some(Node::new(target, span, move |solver| {
            let value = solver.build(&operand);
            let bridge = solver.p.library_function("_bridge", &[value.ty, target]);
            solver.p.plain_call(bridge, None, vec![value], target, span)
        }))
    }
}
